// formula_integer.c: the operations of formulas on integers.
#include "rewrite/formula.h"

#include "support/bigint.h"

// Multiplying and dividing take quadratic time, so past this width they are left to the program.
enum { QUADRATIC_WIDTH_LIMIT = 1 << 16 };

static bool is_negative(weft_scalar value) { return weft_bigint_is_negative(value.words, weft_scalar_width(value)); }

static bool is_less(weft_scalar a, weft_scalar b, bool is_signed) {
  if (is_signed && is_negative(a) != is_negative(b))
    return is_negative(a);
  return weft_bigint_less(a.words, b.words, weft_scalar_width(a));
}

static weft_scalar resize(weft_context *context, weft_scalar value, const weft_type *type, bool is_signed) {
  weft_scalar result = weft_attr_is(type, WEFT_TYPE_FLOAT) ? WEFT_UNDEFINED : weft_scalar_zero(context, type);
  if (result.words)
    weft_bigint_resize(result.words, weft_scalar_width(result), value.words, weft_scalar_width(value), is_signed);
  return result;
}

// The half of the whole product that starts at the bit `start`.
static weft_scalar multiply(weft_context *context, weft_scalar a, weft_scalar b, uint32_t start, bool is_signed) {
  uint32_t width = weft_scalar_width(a), whole = start + width;
  size_t size = weft_bigint_words(whole);
  uint64_t *product = width <= QUADRATIC_WIDTH_LIMIT ? WEFT_NEW(&context->scratch, uint64_t, 3 * size) : NULL;
  if (!product)
    return WEFT_UNDEFINED;
  weft_bigint_resize(product + size, whole, a.words, width, is_signed);
  weft_bigint_resize(product + 2 * size, whole, b.words, width, is_signed);
  weft_bigint_multiply(product, product + size, product + 2 * size, whole);
  weft_bigint_shift_right(product, start, whole, false);
  return (weft_scalar){WEFT_SCALAR_KNOWN, a.type, product};
}

static weft_scalar product_overflows(weft_context *context, weft_scalar a, weft_scalar b) {
  weft_scalar low = multiply(context, a, b, 0, true), high = multiply(context, a, b, weft_scalar_width(a), true);
  if (!low.words || !high.words)
    return WEFT_UNDEFINED;
  weft_bigint_shift_right(low.words, weft_scalar_width(a), weft_scalar_width(a), true);
  return weft_scalar_of_number(context, !weft_scalar_same(low, high));
}

static weft_scalar negate_if(weft_context *context, weft_scalar value, bool negates) {
  weft_scalar result = weft_scalar_copy(context, value);
  if (result.words && negates)
    weft_bigint_negate(result.words, weft_scalar_width(result));
  return result;
}

// Rounds towards zero. It is undefined if the divisor is zero, or if the quotient is wanted and does not fit.
static weft_scalar divide(weft_context *context, weft_scalar a, weft_scalar b, bool is_signed, bool wants_quotient) {
  bool a_negative = is_signed && is_negative(a), b_negative = is_signed && is_negative(b);
  weft_scalar dividend = negate_if(context, a, a_negative), divisor = negate_if(context, b, b_negative);
  weft_scalar quotient = weft_scalar_zero(context, a.type), remainder = weft_scalar_zero(context, a.type);
  uint32_t width = weft_scalar_width(a);
  if (!dividend.words || !weft_scalar_holds(divisor) || !quotient.words || !remainder.words ||
      width > QUADRATIC_WIDTH_LIMIT)
    return WEFT_UNDEFINED;
  weft_bigint_divide(quotient.words, remainder.words, dividend.words, divisor.words, width);
  if (!wants_quotient)
    return negate_if(context, remainder, a_negative);
  if (a_negative && b_negative && is_negative(quotient))
    return WEFT_UNDEFINED;
  return negate_if(context, quotient, a_negative != b_negative);
}

// A shift by the width or more is poison.
static weft_scalar shift(weft_context *context, weft_operation operation, weft_scalar a, weft_scalar count) {
  uint32_t width = weft_scalar_width(a);
  if (weft_bigint_active_bits(count.words, width) > 32 || count.words[0] >= width)
    return WEFT_POISON;
  weft_scalar result = weft_scalar_copy(context, a);
  if (result.words && operation == WEFT_OPERATION_SHL)
    weft_bigint_shift_left(result.words, (uint32_t)count.words[0], width);
  else if (result.words)
    weft_bigint_shift_right(result.words, (uint32_t)count.words[0], width, operation == WEFT_OPERATION_ASHR);
  return result;
}

static weft_scalar bitwise(weft_context *context, weft_operation operation, weft_scalar a, weft_scalar b) {
  weft_scalar result = weft_scalar_zero(context, a.type);
  for (size_t i = 0; result.words && i < weft_bigint_words(weft_scalar_width(a)); i++) {
    uint64_t x = a.words[i], y = b.words[i];
    result.words[i] = operation == WEFT_OPERATION_AND ? x & y : operation == WEFT_OPERATION_OR ? x | y : x ^ y;
  }
  return result;
}

static weft_scalar add(weft_context *context, weft_scalar a, weft_scalar b, bool subtracts) {
  weft_scalar result = weft_scalar_copy(context, a);
  if (result.words)
    (subtracts ? weft_bigint_subtract : weft_bigint_add)(result.words, b.words, weft_scalar_width(a));
  return result;
}

// A step overflows if it moves `a` away from zero and yet changes its sign.
static weft_scalar sum_overflows(weft_context *context, weft_scalar a, weft_scalar b, bool subtracts) {
  weft_scalar sum = add(context, a, b, subtracts);
  bool moves_away = (is_negative(a) == is_negative(b)) != subtracts;
  return sum.words ? weft_scalar_of_number(context, moves_away && is_negative(sum) != is_negative(a)) : sum;
}

static weft_scalar signed_limit(weft_context *context, const weft_type *type, bool is_greatest) {
  weft_scalar limit = weft_scalar_as(context, weft_scalar_of_number(context, -is_greatest), type);
  uint32_t sign = weft_scalar_width(limit) - 1;
  if (limit.words && weft_scalar_width(limit))
    limit.words[sign / 64] ^= UINT64_C(1) << sign % 64;
  return limit;
}

weft_scalar weft_integer_operation(const weft_frame *frame, weft_operation operation, weft_scalar a, weft_scalar b) {
  weft_context *context = frame->context;
  if (weft_scalar_is_float(a))
    return WEFT_UNDEFINED;
  switch (operation) {
  case WEFT_OPERATION_ADD: return add(context, a, b, false);
  case WEFT_OPERATION_SUBTRACT: return add(context, a, b, true);
  case WEFT_OPERATION_MULTIPLY: return multiply(context, a, b, 0, false);
  case WEFT_OPERATION_AND:
  case WEFT_OPERATION_OR:
  case WEFT_OPERATION_XOR: return bitwise(context, operation, a, b);
  case WEFT_OPERATION_SMULH: return multiply(context, a, b, weft_scalar_width(a), true);
  case WEFT_OPERATION_UMULH: return multiply(context, a, b, weft_scalar_width(a), false);
  case WEFT_OPERATION_SDIV: return divide(context, a, b, true, true);
  case WEFT_OPERATION_UDIV: return divide(context, a, b, false, true);
  case WEFT_OPERATION_SREM: return divide(context, a, b, true, false);
  case WEFT_OPERATION_UREM: return divide(context, a, b, false, false);
  case WEFT_OPERATION_SHL:
  case WEFT_OPERATION_LSHR:
  case WEFT_OPERATION_ASHR: return shift(context, operation, a, b);
  case WEFT_OPERATION_SLT: return weft_scalar_of_number(context, is_less(a, b, true));
  case WEFT_OPERATION_ULT: return weft_scalar_of_number(context, is_less(a, b, false));
  case WEFT_OPERATION_SADD_OVERFLOWS: return sum_overflows(context, a, b, false);
  case WEFT_OPERATION_SSUB_OVERFLOWS: return sum_overflows(context, a, b, true);
  case WEFT_OPERATION_SMUL_OVERFLOWS: return product_overflows(context, a, b);
  case WEFT_OPERATION_ZEXT:
  case WEFT_OPERATION_TRUNC: return resize(context, a, frame->target, false);
  case WEFT_OPERATION_SEXT: return resize(context, a, frame->target, true);
  case WEFT_OPERATION_SIGNED_MIN: return signed_limit(context, frame->target, false);
  case WEFT_OPERATION_SIGNED_MAX: return signed_limit(context, frame->target, true);
  default: return WEFT_UNDEFINED;
  }
}
