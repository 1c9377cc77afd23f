// float.c: between doubles and the bits of narrower floats, done on integers so that no NaN changes on the way.
#include "support/float.h"
#include "amdgpu/sim/number.h"

#include <float.h>
#include <math.h>

enum { DOUBLE_FRACTION = 52, DOUBLE_BIAS = 1023, DOUBLE_TOP = 2047 };

static uint64_t bits_of(double real) {
  uint64_t bits;
  memcpy(&bits, &real, sizeof bits);
  return bits;
}

static double real_of(uint64_t bits) {
  double real;
  memcpy(&real, &bits, sizeof real);
  return real;
}

// The host converts the commonest floats.
typedef union single {
  uint32_t bits;
  float real;
} single;

typedef struct layout {
  uint32_t sign, fraction; // the position of the one, and the width of the other
  int top, bias;           // exponents: that of the infinities, and that of 1
} layout;

static layout layout_of(const weft_isa_data *data) {
  uint32_t fraction = data->bits == 32 ? 23 : (uint32_t)weft_float_precision((weft_float_format)data->format) - 1;
  int top = (int)weft_sim_ones(data->bits - 1 - fraction);
  return (layout){data->bits - 1, fraction, top, top / 2};
}

double weft_sim_decode_float(const weft_isa_data *data, uint64_t bits) {
  if (data->bits == 64)
    return real_of(bits);
  single narrow = {.bits = (uint32_t)bits};
  if (data->bits == 32 && !isnan(narrow.real))
    return narrow.real;
  layout format = layout_of(data);
  uint64_t sign = bits >> format.sign << 63, fraction = bits & weft_sim_ones(format.fraction);
  int exponent = (int)(bits >> format.fraction) & format.top;
  if (exponent == 0) {
    double unit = real_of((uint64_t)(DOUBLE_BIAS + 1 - format.bias - (int)format.fraction) << DOUBLE_FRACTION);
    return real_of(sign | bits_of((double)fraction * unit));
  }
  exponent = exponent == format.top ? DOUBLE_TOP : exponent - format.bias + DOUBLE_BIAS;
  return real_of(sign | (uint64_t)exponent << DOUBLE_FRACTION | fraction << (DOUBLE_FRACTION - format.fraction));
}

uint64_t weft_sim_encode_float(const weft_isa_data *data, double real, bool towards_zero) {
  uint64_t bits = bits_of(real);
  if (data->bits == 64)
    return bits;
  if (data->bits == 32 && !towards_zero && fabs(real) <= FLT_MAX)
    return (single){.real = (float)real}.bits;
  layout format = layout_of(data);
  uint64_t sign = bits >> 63 << format.sign, fraction = bits & weft_sim_ones(DOUBLE_FRACTION);
  uint64_t infinity = (uint64_t)format.top << format.fraction;
  int exponent = (int)(bits >> DOUBLE_FRACTION) & DOUBLE_TOP;
  uint32_t dropped = DOUBLE_FRACTION - format.fraction;
  if (exponent == DOUBLE_TOP) {
    uint64_t payload = fraction >> dropped;
    return sign | infinity | (fraction && !payload ? UINT64_C(1) << (format.fraction - 1) : payload);
  }
  exponent += format.bias - DOUBLE_BIAS;
  if (exponent < 1) {
    dropped += (uint32_t)(1 - exponent);
    exponent = 1;
  }
  if (dropped > DOUBLE_FRACTION + 1)
    return sign;
  uint64_t significand = fraction | UINT64_C(1) << DOUBLE_FRACTION;
  if (!towards_zero)
    significand += weft_sim_ones(dropped - 1) + (significand >> dropped & 1);
  // The leading one, and a carry out of the rounding, add themselves to the exponent.
  uint64_t magnitude = ((uint64_t)(exponent - 1) << format.fraction) + (significand >> dropped);
  return sign | (magnitude < infinity ? magnitude : infinity - towards_zero);
}

uint64_t weft_sim_flush(const weft_isa_data *data, uint64_t bits) {
  layout format = layout_of(data);
  return bits >> format.fraction & (uint64_t)format.top ? bits : bits & UINT64_C(1) << format.sign;
}

// An inexact sum is rounded to odd, after which rounding to fewer bits is as good as rounding once (Boldo and
// Melquiond).
double weft_sim_fma(const weft_isa_data *data, double a, double b, double c) {
  if (data->bits == 64)
    return fma(a, b, c);
  double product = a * b, sum = product + c;
  double from_c = sum - product, error = (product - (sum - from_c)) + (c - from_c);
  if (!isfinite(sum) || error == 0 || bits_of(sum) & 1)
    return sum;
  return real_of((error > 0) == (sum > 0) ? bits_of(sum) + 1 : bits_of(sum) - 1);
}
