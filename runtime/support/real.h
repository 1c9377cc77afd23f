// real.h: floating-point arithmetic in any format, done on integers.
//
// A float is unpacked to a weft_real, which belongs to no format. The arithmetic keeps enough bits that packing the
// result rounds it correctly, to nearest with ties to even, as IEEE 754 asks (clause 4.3.1).
#ifndef WEFT_SUPPORT_REAL_H
#define WEFT_SUPPORT_REAL_H

#include "support/float.h"

// In order of magnitude.
typedef enum weft_real_kind { WEFT_REAL_ZERO, WEFT_REAL_FINITE, WEFT_REAL_INFINITE, WEFT_REAL_NAN } weft_real_kind;

enum { WEFT_REAL_WIDTH = 256 };

// A finite one is significand * 2^exponent. The significand always has the same number of bits, which is more than any
// format has, and is odd if bits below it were lost.
typedef struct weft_real {
  weft_real_kind kind;
  bool negative;
  int exponent;
  uint64_t significand[WEFT_REAL_WIDTH / 64];
} weft_real;

weft_real weft_real_unpack(weft_float_format format, const uint64_t *bits);
// Overflow is as in weft_float_parse, and a NaN has no payload. Returns false if the format lacks the sign or the NaN.
bool weft_real_pack(weft_real real, weft_float_format format, uint64_t bits[2]);
// Makes the bits of a NaN those of a quiet one.
void weft_real_quieten(weft_float_format format, uint64_t *bits);

// Overwrites `words`.
weft_real weft_real_of_integer(uint64_t *words, uint32_t width, bool is_signed);
// Rounds towards zero. Returns false if the result does not fit.
bool weft_real_to_integer(weft_real real, uint64_t *words, uint32_t width, bool is_signed);

// The operands of these are unpacked floats, and not NaNs.
weft_real weft_real_add(weft_real a, weft_real b);
weft_real weft_real_multiply(weft_real a, weft_real b);
weft_real weft_real_divide(weft_real a, weft_real b);
// As C's fmod.
weft_real weft_real_remainder(weft_real a, weft_real b);
bool weft_real_less(weft_real a, weft_real b);

static inline weft_real weft_real_negate(weft_real real) {
  real.negative = !real.negative;
  return real;
}

#endif
