#include "support/real.h"

#include "support/float_format.h"

enum {
  WIDTH = WEFT_REAL_WIDTH,
  PRECISION = 120, // of a finite real
  HEADROOM = 130,  // a significand can move this far left, which puts it wholly above another
};

static const weft_real not_a_number = {.kind = WEFT_REAL_NAN};

static weft_real special(weft_real_kind kind, bool negative) { return (weft_real){.kind = kind, .negative = negative}; }

// The real that is words * 2^exponent, with a sign. Overwrites `words`.
static weft_real normalize(uint64_t *words, uint32_t width, int exponent, bool negative) {
  int excess = (int)weft_bigint_active_bits(words, width) - PRECISION;
  if (excess == -PRECISION)
    return special(WEFT_REAL_ZERO, negative);
  weft_real real = {.kind = WEFT_REAL_FINITE, .negative = negative, .exponent = exponent + excess};
  bool is_inexact = false;
  for (int bit = 0; bit < excess && !is_inexact; bit++)
    is_inexact = weft_bigint_bit(words, (uint32_t)bit);
  weft_bigint_shift_right(words, excess > 0 ? (uint32_t)excess : 0, width, false);
  weft_bigint_resize(real.significand, WIDTH, words, width, false);
  weft_bigint_shift_left(real.significand, excess < 0 ? (uint32_t)-excess : 0, WIDTH);
  real.significand[0] |= is_inexact;
  return real;
}

// ---- Conversions

// What a number that is too great becomes.
static bool pack_overflow(weft_float_format format, bool negative, uint64_t bits[2]) {
  return weft_float_encode(format, &(weft_binary){weft_wide_of(1), weft_float_range(format), negative}, true, bits);
}

weft_real weft_real_unpack(weft_float_format format, const uint64_t *bits) {
  weft_wide pattern = {bits[0], weft_float_width(format) > 64 ? bits[1] : 0};
  weft_binary number;
  if (weft_float_decode(format, pattern, &number)) {
    uint64_t words[] = {number.significand.low, number.significand.high};
    return normalize(words, 128, number.exponent, number.negative);
  }
  uint64_t infinity[2];
  bool is_infinite = weft_float_has_infinity(format) && pack_overflow(format, number.negative, infinity) &&
                     weft_wide_equal(pattern, (weft_wide){infinity[0], infinity[1]});
  return special(is_infinite ? WEFT_REAL_INFINITE : WEFT_REAL_NAN, number.negative);
}

void weft_real_quieten(weft_float_format format, uint64_t *bits) {
  int quiet_bit = weft_float_precision(format) - 2;
  if (weft_float_has_infinity(format))
    bits[quiet_bit / 64] |= UINT64_C(1) << quiet_bit % 64;
}

bool weft_real_pack(weft_real real, weft_float_format format, uint64_t bits[2]) {
  weft_binary number = {{real.significand[0], real.significand[1]}, real.exponent, real.negative};
  if (real.kind <= WEFT_REAL_FINITE)
    return weft_float_encode(format, &number, true, bits);
  if (!pack_overflow(format, real.negative, bits))
    return false;
  if (real.kind == WEFT_REAL_NAN)
    weft_real_quieten(format, bits);
  return weft_real_unpack(format, bits).kind >= real.kind;
}

weft_real weft_real_of_integer(uint64_t *words, uint32_t width, bool is_signed) {
  bool negative = is_signed && weft_bigint_is_negative(words, width);
  if (negative)
    weft_bigint_negate(words, width);
  return normalize(words, width, 0, negative);
}

bool weft_real_to_integer(weft_real real, uint64_t *words, uint32_t width, bool is_signed) {
  if (real.kind > WEFT_REAL_FINITE || (real.kind == WEFT_REAL_FINITE && real.exponent + PRECISION > (int)width))
    return false;
  if (real.exponent < 0)
    weft_bigint_shift_right(real.significand, real.exponent < -WIDTH ? WIDTH : (uint32_t)-real.exponent, WIDTH, false);
  weft_bigint_resize(words, width, real.significand, WIDTH, false);
  if (real.exponent > 0)
    weft_bigint_shift_left(words, (uint32_t)real.exponent, width);
  if (real.negative)
    weft_bigint_negate(words, width);
  return weft_bigint_is_zero(words, width) || real.negative == (is_signed && weft_bigint_is_negative(words, width));
}

// ---- Arithmetic

static bool is_smaller(const weft_real *a, const weft_real *b) {
  if (a->kind != b->kind)
    return a->kind < b->kind;
  return a->exponent != b->exponent ? a->exponent < b->exponent
                                    : weft_bigint_less(a->significand, b->significand, WIDTH);
}

bool weft_real_less(weft_real a, weft_real b) {
  if (a.negative != b.negative)
    return a.negative && (a.kind != WEFT_REAL_ZERO || b.kind != WEFT_REAL_ZERO);
  return a.negative ? is_smaller(&b, &a) : is_smaller(&a, &b);
}

weft_real weft_real_add(weft_real a, weft_real b) {
  if (is_smaller(&a, &b))
    return weft_real_add(b, a);
  if (a.negative != b.negative && !is_smaller(&b, &a))
    return a.kind == WEFT_REAL_INFINITE ? not_a_number : special(WEFT_REAL_ZERO, false);
  if (a.kind != WEFT_REAL_FINITE || b.kind != WEFT_REAL_FINITE)
    return a;
  // Once `b` is wholly below `a`, how far below makes no difference to the rounding.
  int distance = a.exponent - b.exponent < HEADROOM ? a.exponent - b.exponent : HEADROOM;
  weft_bigint_shift_left(a.significand, (uint32_t)distance, WIDTH);
  (a.negative == b.negative ? weft_bigint_add : weft_bigint_subtract)(a.significand, b.significand, WIDTH);
  return normalize(a.significand, WIDTH, a.exponent - distance, a.negative);
}

weft_real weft_real_multiply(weft_real a, weft_real b) {
  bool negative = a.negative != b.negative;
  if (a.kind == WEFT_REAL_INFINITE || b.kind == WEFT_REAL_INFINITE)
    return a.kind == WEFT_REAL_ZERO || b.kind == WEFT_REAL_ZERO ? not_a_number : special(WEFT_REAL_INFINITE, negative);
  uint64_t product[WIDTH / 64];
  weft_bigint_multiply(product, a.significand, b.significand, WIDTH);
  return normalize(product, WIDTH, a.exponent + b.exponent, negative);
}

weft_real weft_real_divide(weft_real a, weft_real b) {
  bool negative = a.negative != b.negative;
  if (a.kind != b.kind)
    return special(a.kind > b.kind ? WEFT_REAL_INFINITE : WEFT_REAL_ZERO, negative);
  if (a.kind != WEFT_REAL_FINITE)
    return not_a_number;
  uint64_t quotient[WIDTH / 64], remainder[WIDTH / 64];
  weft_bigint_shift_left(a.significand, HEADROOM, WIDTH);
  weft_bigint_divide(quotient, remainder, a.significand, b.significand, WIDTH);
  quotient[0] |= !weft_bigint_is_zero(remainder, WIDTH);
  return normalize(quotient, WIDTH, a.exponent - HEADROOM - b.exponent, negative);
}

weft_real weft_real_remainder(weft_real a, weft_real b) {
  if (a.kind == WEFT_REAL_INFINITE || b.kind == WEFT_REAL_ZERO)
    return not_a_number;
  if (is_smaller(&a, &b))
    return a;
  for (;; a.exponent--) {
    if (!weft_bigint_less(a.significand, b.significand, WIDTH))
      weft_bigint_subtract(a.significand, b.significand, WIDTH);
    if (a.exponent == b.exponent)
      return normalize(a.significand, WIDTH, a.exponent, a.negative);
    weft_bigint_shift_left(a.significand, 1, WIDTH);
  }
}
