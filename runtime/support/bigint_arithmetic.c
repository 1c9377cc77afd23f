// bigint_arithmetic.c: schoolbook arithmetic on integers of a fixed width.
#include "support/bigint.h"

#include "support/wide.h"

// Clears the bits above the width.
static void wrap(uint64_t *words, uint32_t width) {
  if (width % 64 || !width)
    words[width / 64] &= (UINT64_C(1) << width % 64) - 1;
}

// Sets the bits from `first` up to the width.
static void fill(uint64_t *words, uint32_t first, uint32_t width) {
  for (size_t i = first / 64; i < weft_bigint_words(width); i++)
    words[i] |= i == first / 64 ? UINT64_MAX << first % 64 : UINT64_MAX;
  wrap(words, width);
}

bool weft_bigint_less(const uint64_t *a, const uint64_t *b, uint32_t width) {
  size_t i = weft_bigint_words(width) - 1;
  while (i && a[i] == b[i])
    i--;
  return a[i] < b[i];
}

void weft_bigint_resize(uint64_t *words, uint32_t width, const uint64_t *from, uint32_t from_width, bool is_signed) {
  for (size_t i = 0; i < weft_bigint_words(width); i++)
    words[i] = i < weft_bigint_words(from_width) ? from[i] : 0;
  if (is_signed && weft_bigint_is_negative(from, from_width))
    fill(words, from_width, width);
  wrap(words, width);
}

void weft_bigint_add(uint64_t *words, const uint64_t *addend, uint32_t width) {
  bool carry = false;
  for (size_t i = 0; i < weft_bigint_words(width); i++) {
    uint64_t sum = words[i] + addend[i] + carry;
    carry = carry ? sum <= words[i] : sum < words[i];
    words[i] = sum;
  }
  wrap(words, width);
}

void weft_bigint_subtract(uint64_t *words, const uint64_t *subtrahend, uint32_t width) {
  bool borrow = false;
  for (size_t i = 0; i < weft_bigint_words(width); i++) {
    uint64_t difference = words[i] - subtrahend[i] - borrow;
    borrow = borrow ? words[i] <= subtrahend[i] : words[i] < subtrahend[i];
    words[i] = difference;
  }
  wrap(words, width);
}

void weft_bigint_shift_left(uint64_t *words, uint32_t count, uint32_t width) {
  size_t skipped = count / 64;
  for (size_t i = weft_bigint_words(width); i-- > 0;) {
    weft_wide pair = {i > skipped ? words[i - skipped - 1] : 0, i >= skipped ? words[i - skipped] : 0};
    words[i] = weft_wide_shift_left(pair, (int)(count % 64)).high;
  }
  wrap(words, width);
}

void weft_bigint_shift_right(uint64_t *words, uint32_t count, uint32_t width, bool is_signed) {
  bool fills = is_signed && weft_bigint_is_negative(words, width);
  size_t size = weft_bigint_words(width);
  for (size_t i = 0, from = count / 64; i < size; i++, from++) {
    weft_wide pair = {from < size ? words[from] : 0, from + 1 < size ? words[from + 1] : 0};
    words[i] = weft_wide_shift_right(pair, (int)(count % 64)).low;
  }
  if (fills)
    fill(words, width - count, width);
}

void weft_bigint_multiply(uint64_t *product, const uint64_t *a, const uint64_t *b, uint32_t width) {
  size_t size = weft_bigint_words(width);
  memset(product, 0, size * sizeof *product);
  for (size_t i = 0; i < size; i++) {
    weft_wide sum = {0};
    for (size_t k = 0; i + k < size; k++) {
      sum = weft_wide_add(weft_wide_of(sum.high), weft_wide_of(product[i + k]));
      sum = weft_wide_add(sum, weft_wide_product(a[i], b[k]));
      product[i + k] = sum.low;
    }
  }
  wrap(product, width);
}

void weft_bigint_divide(uint64_t *quotient, uint64_t *remainder, const uint64_t *a, const uint64_t *b, uint32_t width) {
  if (width <= 64) {
    *quotient = *a / *b;
    *remainder = *a % *b;
    return;
  }
  memset(quotient, 0, weft_bigint_words(width) * sizeof *quotient);
  memset(remainder, 0, weft_bigint_words(width) * sizeof *remainder);
  // The remainder never has more bits than have been brought down, so doubling it cannot wrap.
  for (uint32_t bit = weft_bigint_active_bits(a, width); bit-- > 0;) {
    weft_bigint_shift_left(remainder, 1, width);
    remainder[0] |= weft_bigint_bit(a, bit);
    if (!weft_bigint_less(remainder, b, width)) {
      weft_bigint_subtract(remainder, b, width);
      quotient[bit / 64] |= UINT64_C(1) << bit % 64;
    }
  }
}
