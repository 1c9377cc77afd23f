// poly_runtime.h: what the C that `polyc` writes calls.
//
// Coefficients wrap round at 64 bits, which gives the right low bits for any narrower type.
#include <stdint.h>
#include <stdlib.h>

enum { POLY_LIMIT = 32 }; // a polynomial with more coefficients stops the program

typedef struct poly {
  int64_t size;
  uint64_t items[POLY_LIMIT]; // lowest power first, and 0 from `size` on
} poly;

static inline int64_t poly_size(poly p) { return p.size; }
static inline int64_t poly_at(poly p, int64_t power) { return (int64_t)p.items[power]; }

static inline poly poly_with(poly p, int64_t power, uint64_t coefficient) {
  if (power >= POLY_LIMIT)
    abort();
  p.items[power] = coefficient;
  p.size = power < p.size ? p.size : power + 1;
  return p;
}

// The first item is not a coefficient: it is there so that there may be none.
static inline poly poly_of(const int64_t *items, size_t count) {
  poly p = {0};
  for (size_t i = 1; i < count; i++)
    p = poly_with(p, p.size, (uint64_t)items[i]);
  return p;
}
#define POLY(...) poly_of((int64_t[]){0, __VA_ARGS__}, sizeof((int64_t[]){0, __VA_ARGS__}) / sizeof(int64_t))

static inline poly poly_add(poly p, poly q) {
  for (int64_t i = 0; i < q.size; i++)
    p = poly_with(p, i, p.items[i] + q.items[i]);
  return p;
}

static inline poly poly_mul(poly p, poly q) {
  poly product = {0};
  for (int64_t i = 0; i < p.size; i++)
    for (int64_t k = 0; k < q.size; k++)
      product = poly_add(product, poly_with((poly){0}, i + k, p.items[i] * q.items[k]));
  return product;
}

static inline poly poly_neg(poly p) { return poly_mul(p, POLY(-1)); }

static inline int64_t poly_eval(poly p, int64_t point) {
  uint64_t value = 0;
  for (int64_t i = p.size; i-- > 0;)
    value = value * (uint64_t)point + p.items[i];
  return (int64_t)value;
}
