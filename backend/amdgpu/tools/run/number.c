// number.c: the items of a buffer, as text and back.
#include "amdgpu/tools/run/run.h"

#include "support/float.h"
#include "support/text.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

bool weft_run_type_exists(weft_run_type type) {
  bool is_integer = type.letter == 'i' || type.letter == 'u';
  return (is_integer && type.size == 1) ||
         ((is_integer || type.letter == 'f') && (type.size == 2 || type.size == 4 || type.size == 8));
}

static uint64_t sign_bit(weft_run_type type) { return UINT64_C(1) << (8 * type.size - 1); }

static weft_float_format format_of(weft_run_type type) {
  return type.size == 2 ? WEFT_F16 : type.size == 4 ? WEFT_F32 : WEFT_F64;
}

static int fraction_bits(weft_run_type type) { return weft_float_precision(format_of(type)) - 1; }
static uint64_t infinity_of(weft_run_type type) { return sign_bit(type) - (UINT64_C(1) << fraction_bits(type)); }

// ---- Reading

// Takes characters of a set off the start of the text, up to `most` of them, and returns how many.
static size_t take_any(weft_str *text, const char *set, size_t most) {
  size_t count = 0;
  while (count < text->size && count < most && text->data[count] && strchr(set, text->data[count]))
    count++;
  *text = weft_str_after(*text, count);
  return count;
}

static bool take_digits(weft_str *text) { return take_any(text, "0123456789", SIZE_MAX); }
static bool is_hexadecimal(weft_str text) { return weft_str_starts_with(text, WEFT_STR("0x")); }

bool weft_run_parse_unsigned(weft_str text, uint64_t most, uint64_t *value) {
  weft_str rest = weft_str_after(text, is_hexadecimal(text) ? 2 : 0);
  bool has_digits = is_hexadecimal(text) ? take_any(&rest, "0123456789abcdefABCDEF", SIZE_MAX) : take_digits(&rest);
  return has_digits && !rest.size && weft_bigint_parse(value, 64, text) == WEFT_NUMBER_OK && *value <= most;
}

static bool is_decimal_real(weft_str text) {
  if (!take_digits(&text))
    return false;
  if (take_any(&text, ".", 1))
    take_digits(&text);
  if (!take_any(&text, "eE", 1))
    return !text.size;
  take_any(&text, "+-", 1);
  return take_digits(&text) && !text.size;
}

// Reads a float that has no sign.
static bool parse_magnitude(weft_run_type type, weft_str text, weft_arena *scratch, uint64_t *bits) {
  uint64_t words[2] = {infinity_of(type)};
  bool ok = true;
  if (weft_str_is(text, "nan"))
    words[0] |= UINT64_C(1) << (fraction_bits(type) - 1);
  else if (!weft_str_is(text, "inf"))
    ok = is_decimal_real(text) && weft_float_parse(words, format_of(type), false, text, scratch) == WEFT_NUMBER_OK &&
         words[0] != infinity_of(type);
  *bits = words[0];
  return ok;
}

bool weft_run_parse_number(weft_run_type type, weft_str text, weft_arena *scratch, uint64_t *bits) {
  uint64_t sign = sign_bit(type), all = 2 * sign - 1;
  if (type.letter == 'u' || is_hexadecimal(text))
    return weft_run_parse_unsigned(text, all, bits);
  bool is_negative = take_any(&text, "-", 1), is_float = type.letter == 'f';
  if (!(is_float ? parse_magnitude(type, text, scratch, bits)
                 : weft_run_parse_unsigned(text, sign - !is_negative, bits)))
    return false;
  if (is_negative)
    *bits = is_float ? *bits | sign : -*bits & all;
  return true;
}

// ---- Printing

// A number that is `digits` times ten to the `exponent`.
typedef struct decimal {
  uint64_t digits;
  int exponent;
} decimal;

static double value_of(weft_run_type type, uint64_t magnitude) {
  int shift = fraction_bits(type), bias = (int)(infinity_of(type) >> shift) / 2, exponent = (int)(magnitude >> shift);
  uint64_t one = UINT64_C(1) << shift, significand = magnitude % one + (exponent ? one : 0);
  return ldexp((double)significand, (exponent ? exponent : 1) - bias - shift);
}

static decimal round_to_digits(double value, int count) {
  char text[32];
  snprintf(text, sizeof text, "%.*e", count - 1, value);
  decimal result = {0};
  const char *cursor = text;
  for (; *cursor != 'e'; cursor++)
    if (*cursor != '.')
      result.digits = 10 * result.digits + (uint64_t)(*cursor - '0');
  result.exponent = (int)strtol(cursor + 1, NULL, 10) - (count - 1);
  return result;
}

static bool reads_back(weft_run_type type, decimal number, uint64_t magnitude, weft_arena *scratch) {
  char text[32];
  uint64_t bits;
  snprintf(text, sizeof text, "%" PRIu64 "e%d", number.digits, number.exponent);
  return parse_magnitude(type, weft_str_of(text), scratch, &bits) && bits == magnitude;
}

// Floats are further apart above a power of two than below it, so the decimal above may do where the nearest does not.
static decimal shortest_decimal(weft_run_type type, uint64_t magnitude, weft_arena *scratch) {
  enum { ALWAYS_ENOUGH = 17 };
  bool is_power_of_two = magnitude % (UINT64_C(1) << fraction_bits(type)) == 0;
  for (int count = 1;; count++) {
    decimal nearest = round_to_digits(value_of(type, magnitude), count), above = {nearest.digits + 1, nearest.exponent};
    if (count == ALWAYS_ENOUGH || reads_back(type, nearest, magnitude, scratch))
      return nearest;
    if (is_power_of_two && reads_back(type, above, magnitude, scratch))
      return above;
  }
}

// Whole numbers are printed exactly, as long as they need no exponent.
static void print_finite(weft_run_type type, uint64_t magnitude, weft_arena *scratch, weft_buffer *out) {
  double value = value_of(type, magnitude);
  if (value < 1e16 && value == floor(value)) {
    weft_buffer_put_unsigned(out, (uint64_t)value);
    return;
  }
  decimal number = shortest_decimal(type, magnitude, scratch);
  char digits[24];
  int count = snprintf(digits, sizeof digits, "%" PRIu64, number.digits), whole = count + number.exponent;
  if (whole < -3 || number.exponent >= 0 || value >= 1e16)
    weft_buffer_format(out, "%c%s%se%+03d", digits[0], count > 1 ? "." : "", digits + 1, whole - 1);
  else if (whole > 0)
    weft_buffer_format(out, "%.*s.%s", whole, digits, digits + whole);
  else
    weft_buffer_format(out, "0.%.*s%s", -whole, "000", digits);
}

void weft_run_print_number(weft_run_type type, uint64_t bits, weft_arena *scratch, weft_buffer *out) {
  uint64_t sign = sign_bit(type), magnitude = bits & (sign - 1);
  bool is_negative = type.letter != 'u' && bits & sign, is_nan = type.letter == 'f' && magnitude > infinity_of(type);
  if (is_negative && !is_nan)
    weft_buffer_put_char(out, '-');
  if (type.letter != 'f')
    weft_buffer_put_unsigned(out, is_negative ? sign - magnitude : bits);
  else if (magnitude >= infinity_of(type))
    weft_buffer_put_text(out, is_nan ? "nan" : "inf");
  else
    print_finite(type, magnitude, scratch, out);
}
