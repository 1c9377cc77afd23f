// reference.c: the functions of ../run.mlir, for the host.
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

uint64_t checksum(uint64_t seed);

static uint64_t gcd(uint64_t x, uint64_t y) { return y ? gcd(y, x % y) : x; }

static uint32_t irreducible(uint32_t x, bool odd) {
  uint32_t fuel = 7;
  if (!odd)
    x ^= fuel;
  while (fuel > 1)
    x = x * 3 ^ --fuel;
  return x;
}

static uint16_t narrow(int8_t x, uint16_t y) {
  int key = x % 5;
  if (key == 1)
    return (uint8_t)x / 5;
  uint32_t z = key == -3 || key == 2 ? (uint32_t)(int8_t)(x * x) : y;
  return (uint16_t)(z * y);
}

static float single(int16_t x) {
  float scaled = (float)x * 0.25F;
  return scaled < -10.5F ? -scaled : scaled + 10.5F;
}

static uint32_t lane(uint32_t start, uint32_t trips, bool pick) {
  uint32_t value = start;
  for (uint32_t i = 0; i < trips; i++)
    value = value * 7 + (pick ? 0 : start);
  return (int32_t)value > 7 ? value : 7;
}

static uint64_t parallel(uint64_t rows) { return rows > 4 ? rows * (rows - 1) / 2 * (1 + 2 + 3) : rows; }

uint64_t checksum(uint64_t seed) {
  bool odd = seed & 1;
  uint32_t count = seed & 15;
  float real = single((int16_t)seed);
  double square = (double)real * real;
  uint64_t square_bits;
  memcpy(&square_bits, &square, sizeof square);
  uint64_t parts[] = {irreducible((uint32_t)seed, odd),
                      narrow((int8_t)seed, (uint16_t)seed),
                      (uint64_t)(int64_t)real,
                      square_bits,
                      lane((uint32_t)-2, count, odd) + lane(3, count, odd),
                      parallel(count)};
  uint64_t total = gcd(seed, 963761198400);
  for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
    total = total * 1000003 + parts[i];
  return total;
}
