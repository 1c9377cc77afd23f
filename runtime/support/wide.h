// wide.h: unsigned integers of 128 bits, which hold the bits or the significand of any float. Private to support/.
#ifndef WEFT_SUPPORT_WIDE_H
#define WEFT_SUPPORT_WIDE_H

#include "weft/base.h"

typedef struct weft_wide {
  uint64_t low, high;
} weft_wide;

// The least width that holds `word`.
static inline int weft_word_bits(uint64_t word) {
#if defined(__GNUC__)
  return word ? 64 - __builtin_clzll(word) : 0;
#else
  int bits = 0;
  for (; word; word >>= 1)
    bits++;
  return bits;
#endif
}

static inline weft_wide weft_wide_of(uint64_t word) { return (weft_wide){word, 0}; }
static inline bool weft_wide_is_zero(weft_wide a) { return !(a.low | a.high); }
static inline bool weft_wide_equal(weft_wide a, weft_wide b) { return a.low == b.low && a.high == b.high; }
static inline bool weft_wide_less(weft_wide a, weft_wide b) {
  return a.high != b.high ? a.high < b.high : a.low < b.low;
}
static inline int weft_wide_bits(weft_wide a) { return a.high ? 64 + weft_word_bits(a.high) : weft_word_bits(a.low); }

// `a` is not zero.
static inline int weft_wide_trailing_zeros(weft_wide a) {
  return a.low ? weft_word_bits(a.low & -a.low) - 1 : 63 + weft_word_bits(a.high & -a.high);
}

static inline weft_wide weft_wide_add(weft_wide a, weft_wide b) {
  return (weft_wide){a.low + b.low, a.high + b.high + (a.low + b.low < a.low)};
}

static inline weft_wide weft_wide_product(uint64_t a, uint64_t b) {
  uint64_t a_low = (uint32_t)a, a_high = a >> 32, b_low = (uint32_t)b, b_high = b >> 32;
  uint64_t first = a_high * b_low + (a_low * b_low >> 32);
  uint64_t second = a_low * b_high + (uint32_t)first;
  return (weft_wide){a * b, a_high * b_high + (first >> 32) + (second >> 32)};
}

// In these three, `count` is from 0 to 127.
static inline weft_wide weft_wide_shift_left(weft_wide a, int count) {
  if (count >= 64)
    return (weft_wide){0, a.low << (count - 64)};
  return (weft_wide){a.low << count, a.high << count | a.low >> 1 >> (63 - count)};
}

static inline weft_wide weft_wide_shift_right(weft_wide a, int count) {
  if (count >= 64)
    return (weft_wide){a.high >> (count - 64), 0};
  return (weft_wide){a.low >> count | a.high << 1 << (63 - count), a.high >> count};
}

static inline weft_wide weft_wide_low_bits(weft_wide a, int count) {
  uint64_t mask = (UINT64_C(1) << count % 64) - 1;
  return count >= 64 ? (weft_wide){a.low, a.high & mask} : (weft_wide){a.low & mask, 0};
}

#endif
