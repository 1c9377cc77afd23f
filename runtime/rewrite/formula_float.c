// formula_float.c: the operations of formulas on floats. A result that its format has no bits for is undefined.
#include "rewrite/formula.h"

#include "support/real.h"

static weft_float_format format_of(weft_scalar value) { return (weft_float_format)value.type->number; }
static weft_real unpack(weft_scalar value) { return weft_real_unpack(format_of(value), value.words); }

static weft_scalar pack(weft_context *context, weft_real real, const weft_type *type) {
  weft_scalar result = weft_scalar_zero(context, type);
  return weft_scalar_is_float(result) && weft_real_pack(real, format_of(result), result.words) ? result
                                                                                               : WEFT_UNDEFINED;
}

// The first operand that is a NaN is the result, made quiet (IEEE 754, clause 6.2.3).
static weft_scalar arithmetic(weft_context *context, weft_operation operation, weft_scalar a, weft_scalar b) {
  weft_real x = unpack(a), y = unpack(b);
  if (x.kind == WEFT_REAL_NAN || y.kind == WEFT_REAL_NAN) {
    weft_scalar result = weft_scalar_copy(context, x.kind == WEFT_REAL_NAN ? a : b);
    if (result.words)
      weft_real_quieten(format_of(a), result.words);
    return result;
  }
  switch (operation) {
  case WEFT_OPERATION_FADD: return pack(context, weft_real_add(x, y), a.type);
  case WEFT_OPERATION_FSUB: return pack(context, weft_real_add(x, weft_real_negate(y)), a.type);
  case WEFT_OPERATION_FMUL: return pack(context, weft_real_multiply(x, y), a.type);
  case WEFT_OPERATION_FDIV: return pack(context, weft_real_divide(x, y), a.type);
  default: return pack(context, weft_real_remainder(x, y), a.type);
  }
}

// A NaN keeps its payload. In a format whose one NaN is where -0 would be, it keeps its sign too.
static weft_scalar negate(weft_context *context, weft_scalar value) {
  weft_real real = unpack(value);
  if (real.kind != WEFT_REAL_NAN)
    return pack(context, weft_real_negate(real), value.type);
  weft_scalar result = weft_scalar_copy(context, value);
  if (!result.words)
    return result;
  uint32_t sign = weft_scalar_width(value) - 1;
  result.words[sign / 64] ^= UINT64_C(1) << sign % 64;
  return unpack(result).kind == WEFT_REAL_NAN ? result : value;
}

static bool compare(weft_operation operation, weft_real a, weft_real b) {
  if (a.kind == WEFT_REAL_NAN || b.kind == WEFT_REAL_NAN)
    return false;
  return operation == WEFT_OPERATION_FLT ? weft_real_less(a, b) : !weft_real_less(a, b) && !weft_real_less(b, a);
}

static bool converts_exactly(const weft_frame *frame, weft_scalar value) {
  weft_scalar converted = pack(frame->context, unpack(value), frame->target);
  return converted.words && weft_scalar_same(value, pack(frame->context, unpack(converted), value.type));
}

static weft_scalar from_integer(const weft_frame *frame, weft_scalar value, bool is_signed) {
  weft_scalar copy = weft_scalar_copy(frame->context, value);
  if (!copy.words || weft_scalar_is_float(value))
    return WEFT_UNDEFINED;
  return pack(frame->context, weft_real_of_integer(copy.words, weft_scalar_width(copy), is_signed), frame->target);
}

// It is poison if it does not fit.
static weft_scalar to_integer(const weft_frame *frame, weft_scalar value, bool is_signed) {
  weft_scalar result = weft_scalar_zero(frame->context, frame->target);
  if (!result.words || weft_scalar_is_float(result))
    return WEFT_UNDEFINED;
  return weft_real_to_integer(unpack(value), result.words, weft_scalar_width(result), is_signed) ? result : WEFT_POISON;
}

// The fewest bits that hold a number's whole part with its sign, counted as far as is past every format's precision.
static weft_scalar signed_width(weft_context *context, weft_real real) {
  enum { WIDTH_LIMIT = 128 };
  uint64_t words[WIDTH_LIMIT / 64];
  if (real.kind == WEFT_REAL_NAN)
    return WEFT_UNDEFINED;
  uint32_t width = 1;
  while (width < WIDTH_LIMIT && !weft_real_to_integer(real, memset(words, 0, sizeof words), width, true))
    width++;
  return weft_scalar_of_number(context, width);
}

// A zero or an infinity, if the type has it.
static weft_scalar special(weft_context *context, weft_real real, const weft_type *type) {
  weft_scalar result = pack(context, real, type);
  return result.words && unpack(result).kind == real.kind ? result : WEFT_UNDEFINED;
}

weft_scalar weft_float_operation(const weft_frame *frame, weft_operation operation, weft_scalar a, weft_scalar b) {
  weft_context *context = frame->context;
  if (operation == WEFT_OPERATION_FROM_SIGNED || operation == WEFT_OPERATION_FROM_UNSIGNED)
    return from_integer(frame, a, operation == WEFT_OPERATION_FROM_SIGNED);
  if (!weft_scalar_is_float(a))
    return WEFT_UNDEFINED;
  switch (operation) {
  case WEFT_OPERATION_FNEG: return negate(context, a);
  case WEFT_OPERATION_FLT:
  case WEFT_OPERATION_FEQ: return weft_scalar_of_number(context, compare(operation, unpack(a), unpack(b)));
  case WEFT_OPERATION_IS_NAN: return weft_scalar_of_number(context, unpack(a).kind == WEFT_REAL_NAN);
  case WEFT_OPERATION_IS_NEGATIVE: return weft_scalar_of_number(context, unpack(a).negative);
  case WEFT_OPERATION_SIGNED_WIDTH: return signed_width(context, unpack(a));
  case WEFT_OPERATION_CONVERT: return pack(context, unpack(a), frame->target);
  case WEFT_OPERATION_CONVERTS_EXACTLY: return weft_scalar_of_number(context, converts_exactly(frame, a));
  case WEFT_OPERATION_TO_SIGNED: return to_integer(frame, a, true);
  case WEFT_OPERATION_TO_UNSIGNED: return to_integer(frame, a, false);
  case WEFT_OPERATION_INFINITY: return special(context, (weft_real){.kind = WEFT_REAL_INFINITE}, a.type);
  case WEFT_OPERATION_NEGATIVE_ZERO:
    return special(context, (weft_real){.kind = WEFT_REAL_ZERO, .negative = true}, a.type);
  default: return arithmetic(context, operation, a, b);
  }
}
