// float_format.h: between the bit pattern of a float and the number that it means. Private to support/.
//
// Everything that makes one format differ from another is behind this header; parsing and printing see only numbers.
#ifndef WEFT_SUPPORT_FLOAT_FORMAT_H
#define WEFT_SUPPORT_FLOAT_FORMAT_H

#include "support/float.h"
#include "support/wide.h"

// The number significand * 2^exponent, with a sign.
typedef struct weft_binary {
  weft_wide significand;
  int exponent;
  bool negative;
} weft_binary;

// Every nonzero magnitude of the format, and half the least one, lies between 2^-range and 2^range.
int weft_float_range(weft_float_format format);

bool weft_float_has_infinity(weft_float_format format);

// Returns false if no number is encoded as `bits`: it is an infinity, a NaN, or an f80 with the wrong leading bit.
bool weft_float_decode(weft_float_format format, weft_wide bits, weft_binary *number);

// Rounds to nearest, with ties to even. If `exact` is false, the true significand has a fraction too; the one given
// must then have more bits than the precision. Returns false for a negative number in a format without a sign.
bool weft_float_encode(weft_float_format format, const weft_binary *number, bool exact, uint64_t bits[2]);

#endif
