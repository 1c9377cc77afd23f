#include "support/natural.h"

// The greatest powers of five and of ten that fit in half a word, as a divisor must.
enum { HALF_WORD_FIVES = 13, HALF_WORD_DIGITS = 9, BILLION = 1000000000 };

// clang-format off
const uint64_t weft_powers_of_five[WEFT_WORD_FIVES + 1] = {
    1, 5, 25, 125, 625, 3125, 15625, 78125, 390625, 1953125, 9765625, 48828125, 244140625, 1220703125, 6103515625,
    30517578125, 152587890625, 762939453125, 3814697265625, 19073486328125, 95367431640625, 476837158203125,
    2384185791015625, 11920928955078125, 59604644775390625, 298023223876953125, 1490116119384765625,
    7450580596923828125};
// clang-format on

// Returns false if the result outgrows the capacity. `factor` is not zero.
static inline bool multiply_add(weft_natural *number, uint64_t factor, uint64_t addend) {
  uint64_t *words = number->words, carry = addend;
  size_t count = number->count;
  for (size_t i = 0; i < count; i++) {
    weft_wide sum = weft_wide_add(weft_wide_product(words[i], factor), weft_wide_of(carry));
    words[i] = sum.low;
    carry = sum.high;
  }
  if (carry && count == number->capacity)
    return false;
  if (carry)
    words[number->count++] = carry;
  return true;
}

// Returns the remainder. It is inline so that a constant divisor becomes a multiplication.
static inline uint64_t divide(weft_natural *number, uint32_t divisor) {
  uint64_t remainder = 0;
  for (size_t i = number->count; i--;) {
    uint64_t high = remainder << 32 | number->words[i] >> 32;
    uint64_t low = high % divisor << 32 | (uint32_t)number->words[i];
    number->words[i] = high / divisor << 32 | low / divisor;
    remainder = low % divisor;
  }
  weft_natural_trim(number);
  return remainder;
}

bool weft_natural_append_digits(weft_natural *number, weft_str digits) {
  for (size_t start = 0; start < digits.size; start += WEFT_WORD_DIGITS) {
    size_t size = digits.size - start < WEFT_WORD_DIGITS ? digits.size - start : WEFT_WORD_DIGITS;
    uint64_t group = weft_word_append_digits(0, (weft_str){digits.data + start, size});
    if (!multiply_add(number, weft_powers_of_five[size] << size, group))
      return false;
  }
  return true;
}

static void insert_low_words(weft_natural *number, size_t count) {
  memmove(number->words + count, number->words, number->count * sizeof(uint64_t));
  memset(number->words, 0, count * sizeof(uint64_t));
  number->count += count;
  weft_natural_trim(number);
}

// Returns true if they were all zero.
static bool remove_low_words(weft_natural *number, size_t count) {
  uint64_t lost = 0;
  for (size_t i = 0; i < number->count; i++) {
    if (i < count)
      lost |= number->words[i];
    else
      number->words[i - count] = number->words[i];
  }
  number->count -= count < number->count ? count : number->count;
  return !lost;
}

// A shift either way is one to the left by less than a word, then a move of whole words. Returns true if it was exact.
static bool scale_by_twos(weft_natural *number, int twos) {
  int bits = (int)((unsigned)twos % 64), words = (twos - bits) / 64;
  if (bits)
    multiply_add(number, UINT64_C(1) << bits, 0);
  if (words > 0)
    insert_low_words(number, (size_t)words);
  return words >= 0 || remove_low_words(number, (size_t)-words);
}

// Dividing in steps loses nothing, because floor(floor(n / a) / b) is floor(n / (a * b)).
bool weft_natural_scale(weft_natural *number, int twos, int fives) {
  for (int left = fives; left > 0; left -= WEFT_WORD_FIVES)
    multiply_add(number, weft_powers_of_five[left < WEFT_WORD_FIVES ? left : WEFT_WORD_FIVES], 0);
  bool exact = scale_by_twos(number, twos);
  for (; fives <= -HALF_WORD_FIVES; fives += HALF_WORD_FIVES)
    exact &= !divide(number, (uint32_t)weft_powers_of_five[HALF_WORD_FIVES]);
  if (fives < 0)
    exact &= !divide(number, (uint32_t)weft_powers_of_five[-fives]);
  return exact;
}

char *weft_natural_take_digits(weft_natural *number, char *end) {
  while (number->count > 1) {
    uint64_t group = divide(number, BILLION);
    for (int i = 0; i < HALF_WORD_DIGITS; i++, group /= 10)
      *--end = (char)('0' + group % 10);
  }
  for (uint64_t rest = number->count ? number->words[0] : 0; rest; rest /= 10)
    *--end = (char)('0' + rest % 10);
  number->count = 0;
  return end;
}
