// float_format.c: the table of formats, and rounding.
//
// Number the magnitudes of a format from zero upwards. That "rank" is the exponent field followed by the fraction, as
// IEEE 754 lays them out (clause 3.4). Rounding works on ranks, where a carry out of the fraction and the step from
// subnormal to normal are both just an increment. Only two formats store something other than the rank: f80 also stores
// the leading bit, and f8E8M0FNU, which has no zero, stores one less.
#include "support/float_format.h"

// Which patterns are not numbers.
typedef enum special_values {
  IEEE,            // those with the greatest exponent field: the infinities, then NaNs
  NAN_AT_TOP,      // the greatest magnitude
  NAN_AT_NEGATIVE, // the one that would be -0
  NO_SPECIALS,
} special_values;

typedef struct float_layout {
  const char *name;
  int exponent_bits, fraction_bits, bias;
  special_values specials;
  bool stores_leading_bit;
  bool positive_only; // it has neither a sign nor a zero
} float_layout;

// clang-format off
#define ROW(keyword, exponent, fraction, exponent_bias, ...) \
  {.name = keyword, .exponent_bits = exponent, .fraction_bits = fraction, .bias = exponent_bias, .specials = __VA_ARGS__}

static const float_layout layouts[WEFT_FLOAT_FORMAT_COUNT] = {
    [WEFT_F16]           = ROW("f16",            5,  10,    15, IEEE),
    [WEFT_BF16]          = ROW("bf16",           8,   7,   127, IEEE),
    [WEFT_TF32]          = ROW("tf32",           8,  10,   127, IEEE),
    [WEFT_F32]           = ROW("f32",            8,  23,   127, IEEE),
    [WEFT_F64]           = ROW("f64",           11,  52,  1023, IEEE),
    [WEFT_F80]           = ROW("f80",           15,  63, 16383, IEEE, .stores_leading_bit = true),
    [WEFT_F128]          = ROW("f128",          15, 112, 16383, IEEE),
    [WEFT_F8E5M2]        = ROW("f8E5M2",         5,   2,    15, IEEE),
    [WEFT_F8E4M3]        = ROW("f8E4M3",         4,   3,     7, IEEE),
    [WEFT_F8E4M3FN]      = ROW("f8E4M3FN",       4,   3,     7, NAN_AT_TOP),
    [WEFT_F8E5M2FNUZ]    = ROW("f8E5M2FNUZ",     5,   2,    16, NAN_AT_NEGATIVE),
    [WEFT_F8E4M3FNUZ]    = ROW("f8E4M3FNUZ",     4,   3,     8, NAN_AT_NEGATIVE),
    [WEFT_F8E4M3B11FNUZ] = ROW("f8E4M3B11FNUZ",  4,   3,    11, NAN_AT_NEGATIVE),
    [WEFT_F8E3M4]        = ROW("f8E3M4",         3,   4,     3, IEEE),
    [WEFT_F8E8M0FNU]     = ROW("f8E8M0FNU",      8,   0,   127, NAN_AT_TOP, .positive_only = true),
    [WEFT_F6E2M3FN]      = ROW("f6E2M3FN",       2,   3,     1, NO_SPECIALS),
    [WEFT_F6E3M2FN]      = ROW("f6E3M2FN",       3,   2,     3, NO_SPECIALS),
    [WEFT_F4E2M1FN]      = ROW("f4E2M1FN",       2,   1,     1, NO_SPECIALS),
};
// clang-format on

// The bits below the sign.
static int magnitude_bits(const float_layout *layout) {
  return layout->exponent_bits + layout->stores_leading_bit + layout->fraction_bits;
}

// The magnitude of rank 1 is 2 to this power.
static int least_exponent(const float_layout *layout) {
  return 1 - layout->positive_only - layout->bias - layout->fraction_bits;
}

static weft_wide placed(uint64_t field, int position) { return weft_wide_shift_left(weft_wide_of(field), position); }

// The first rank that is not a number.
static weft_wide rank_limit(const float_layout *layout) {
  uint64_t fields = UINT64_C(1) << layout->exponent_bits;
  if (layout->specials == NAN_AT_TOP)
    return weft_wide_of((fields << layout->fraction_bits) - 1 + layout->positive_only);
  return placed(fields - (layout->specials == IEEE), layout->fraction_bits);
}

const char *weft_float_name(weft_float_format format) { return layouts[format].name; }

bool weft_float_find(weft_str name, weft_float_format *format) {
  for (int i = 0; i < WEFT_FLOAT_FORMAT_COUNT; i++) {
    if (weft_str_is(name, layouts[i].name)) {
      *format = (weft_float_format)i;
      return true;
    }
  }
  return false;
}

uint32_t weft_float_width(weft_float_format format) {
  return (uint32_t)(magnitude_bits(&layouts[format]) + !layouts[format].positive_only);
}

int weft_float_precision(weft_float_format format) { return layouts[format].fraction_bits + 1; }

int weft_float_range(weft_float_format format) { return 2 - least_exponent(&layouts[format]); }

bool weft_float_has_infinity(weft_float_format format) { return layouts[format].specials == IEEE; }

bool weft_float_decode(weft_float_format format, weft_wide bits, weft_binary *number) {
  const float_layout *layout = &layouts[format];
  weft_wide fraction = weft_wide_low_bits(bits, layout->fraction_bits);
  uint64_t above = weft_wide_shift_right(bits, layout->fraction_bits).low;
  uint64_t sign_and_field = above >> layout->stores_leading_bit;
  uint64_t field = (sign_and_field & ((1U << layout->exponent_bits) - 1)) + layout->positive_only;
  bool normal = field != 0;
  number->significand = weft_wide_add(placed(normal, layout->fraction_bits), fraction);
  number->exponent = least_exponent(layout) + (int)field - normal;
  number->negative = sign_and_field >> layout->exponent_bits;
  if (layout->stores_leading_bit && (above & 1) != normal)
    return false;
  if (layout->specials == NAN_AT_NEGATIVE && number->negative && weft_wide_is_zero(number->significand))
    return false;
  return weft_wide_less(weft_wide_add(placed(field, layout->fraction_bits), fraction), rank_limit(layout));
}

// Rounds away the low `count` bits of a significand that is not zero. `count` is at least 1.
static weft_wide round_off(weft_wide significand, int count, bool exact) {
  if (count > weft_wide_bits(significand))
    return weft_wide_of(0);
  weft_wide halves = weft_wide_shift_right(significand, count - 1), kept = weft_wide_shift_right(halves, 1);
  bool more_below = !exact || weft_wide_trailing_zeros(significand) < count - 1;
  return weft_wide_add(kept, weft_wide_of(halves.low & (more_below | kept.low) & 1));
}

// The rank of the nearest magnitude, or one that is at least the limit.
static weft_wide nearest_rank(const float_layout *layout, const weft_binary *number, bool exact) {
  if (weft_wide_is_zero(number->significand))
    return weft_wide_of(0);
  int least = least_exponent(layout);
  int last_place = number->exponent + weft_wide_bits(number->significand) - 1 - layout->fraction_bits;
  if (last_place < least)
    last_place = least;
  if (last_place - least >= 1 << layout->exponent_bits)
    return rank_limit(layout);
  int excess = last_place - number->exponent;
  weft_wide significand =
      excess > 0 ? round_off(number->significand, excess, exact) : weft_wide_shift_left(number->significand, -excess);
  // The leading bit of a normal significand adds the last 1 to the exponent field.
  return weft_wide_add(placed((uint64_t)(last_place - least), layout->fraction_bits), significand);
}

// What stands below the sign for a rank. Where there is no zero, the least magnitude takes its place.
static weft_wide store_rank(const float_layout *layout, weft_wide rank) {
  if (layout->positive_only)
    return weft_wide_of(rank.low ? rank.low - 1 : 0);
  if (!layout->stores_leading_bit)
    return rank;
  uint64_t field = weft_wide_shift_right(rank, layout->fraction_bits).low;
  return weft_wide_add(placed(field << 1 | (field != 0), layout->fraction_bits),
                       weft_wide_low_bits(rank, layout->fraction_bits));
}

bool weft_float_encode(weft_float_format format, const weft_binary *number, bool exact, uint64_t bits[2]) {
  const float_layout *layout = &layouts[format];
  weft_wide rank = nearest_rank(layout, number, exact), limit = rank_limit(layout);
  bool sign = number->negative && !layout->positive_only, zero = weft_wide_is_zero(rank);
  if (weft_wide_less(rank, limit)) {
    if (layout->positive_only && number->negative && !zero)
      return false;
    sign = sign && !(zero && layout->specials == NAN_AT_NEGATIVE);
  } else if (layout->specials == NAN_AT_NEGATIVE) {
    rank = weft_wide_of(0);
    sign = true;
  } else {
    // An infinity if there is one, else the NaN, else the greatest number.
    rank = layout->specials == NO_SPECIALS ? weft_wide_of(limit.low - 1) : limit;
  }
  weft_wide pattern = weft_wide_add(placed(sign, magnitude_bits(layout)), store_rank(layout, rank));
  bits[0] = pattern.low;
  bits[1] = pattern.high;
  return true;
}
