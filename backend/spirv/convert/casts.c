// casts.c: lowers the casts of arith, which is where emulated values get their high bits and their rounding.
#include "spirv/convert/lowering.h"

#include "support/float.h"

// A cast whose types have been converted.
typedef struct cast {
  weft_builder builder;
  weft_value *source;
  const weft_type *from, *to; // as written
  const weft_type *type;      // of the result
} cast;

// The source is NULL unless both sides are scalars or vectors of SPIR-V.
static cast cast_of(weft_conversion *conversion, weft_op *op) {
  cast self = {weft_conversion_before(conversion, op), .from = op->operands->value->type, .to = op->results->type};
  self.type = weft_conversion_type(conversion, self.to);
  if (self.type && self.type->kind != WEFT_TYPE_DIALECT)
    self.source = weft_spirv_operand(conversion, op, 0);
  return self;
}

static bool is_float(const weft_type *type) { return weft_type_element(type)->kind == WEFT_TYPE_FLOAT; }
static weft_float_format format_of(const weft_type *type) { return (weft_float_format)weft_type_element(type)->number; }

// ---- Integers

static bool is_unsigned(const weft_op *op) {
  return weft_op_is(op, &weft_arith_extui_info) || weft_op_is(op, &weft_arith_index_castui_info) ||
         weft_op_is(op, &weft_arith_uitofp_info);
}

bool weft_to_spirv_from_boolean_lower(weft_conversion *conversion, weft_op *op) {
  cast self = cast_of(conversion, op);
  if (!self.source || is_float(self.to) != is_float(self.type))
    return false;
  weft_value *one = is_unsigned(op) ? NULL : weft_spirv_splat(&self.builder, self.type, -1);
  weft_value *zero = weft_spirv_splat(&self.builder, self.type, 0);
  one = is_unsigned(op) ? weft_spirv_splat(&self.builder, self.type, 1) : one; // the order is mlir-opt's
  return weft_spirv_replace(conversion, op, weft_spirv_choose(&self.builder, self.source, one, zero));
}

bool weft_to_spirv_to_boolean_lower(weft_conversion *conversion, weft_op *op) {
  cast self = cast_of(conversion, op);
  if (!self.source)
    return false;
  const weft_builder *builder = &self.builder;
  weft_value *one = weft_spirv_splat(builder, self.source->type, 1);
  weft_value *bit = weft_spirv_binary(builder, &weft_spirv_bitwise_and_info, self.source, one);
  weft_value *is_set = weft_spirv_binary(builder, &weft_spirv_i_equal_info, bit, one);
  weft_value *no = weft_spirv_splat(builder, self.type, 0), *yes = weft_spirv_splat(builder, self.type, 1);
  return weft_spirv_replace(conversion, op, weft_spirv_choose(builder, is_set, yes, no));
}

bool weft_to_spirv_resize_lower(weft_conversion *conversion, weft_op *op) {
  cast self = cast_of(conversion, op);
  if (!self.source)
    return false;
  weft_value *value = self.source;
  if (weft_spirv_bits(self.from) < weft_spirv_bits(self.to))
    value = weft_spirv_extend(&self.builder, value, weft_spirv_bits(self.from), !is_unsigned(op));
  else if (value->type == self.type && weft_op_is(op, &weft_arith_trunci_info))
    value = weft_spirv_extend(&self.builder, value, weft_spirv_bits(self.to), false);
  return weft_spirv_replace(conversion, op, weft_spirv_resize(&self.builder, value, self.type, !is_unsigned(op)));
}

// ---- Floats

// The bits of some f32s.
enum { F32_FRACTION_BITS = 23, F32_ONE = 0x3f800000, F32_INFINITY = 0x7f800000, F32_QUIET = 0x00400000 };
enum { F16_GREATEST = 0x477fe000, F16_LEAST_NORMAL = 0x38800000, F16_LEAST = 0x33800000 };

// The i32s that have the shape of a value.
static const weft_type *words_like(const weft_builder *builder, const weft_value *value) {
  return weft_type_with_element(builder->context, value->type, weft_type_integer(builder->context, 32, WEFT_SIGNLESS));
}

// `bits`, rounded to a multiple of 2 to the `spare`, with ties to even.
static weft_value *round_off(const weft_builder *builder, weft_value *bits, weft_value *spare) {
  weft_value *one = weft_spirv_splat(builder, bits ? bits->type : NULL, 1);
  weft_value *kept = weft_spirv_binary(builder, &weft_spirv_shift_right_logical_info, bits, spare);
  weft_value *odd = weft_spirv_binary(builder, &weft_spirv_bitwise_and_info, kept, one);
  weft_value *unit = weft_spirv_binary(builder, &weft_spirv_shift_left_logical_info, one, spare);
  weft_value *bias = weft_spirv_binary(builder, &weft_spirv_shift_right_logical_info, unit, one);
  bias = weft_spirv_binary(builder, &weft_spirv_i_sub_info, bias, one);
  bias = weft_spirv_binary(builder, &weft_spirv_i_add_info, bias, odd);
  bits = weft_spirv_binary(builder, &weft_spirv_i_add_info, bits, bias);
  bits = weft_spirv_binary(builder, &weft_spirv_shift_right_logical_info, bits, spare);
  return weft_spirv_binary(builder, &weft_spirv_shift_left_logical_info, bits, spare);
}

// `yes` where `test` holds of `tested` and `limit`, and `no` elsewhere.
static weft_value *replace_where(const weft_builder *builder, const weft_op_info *test, weft_value *tested,
                                 int64_t limit, int64_t yes, weft_value *no) {
  weft_value *holds = weft_spirv_with(builder, test, tested, limit);
  return no ? weft_spirv_choose(builder, holds, weft_spirv_splat(builder, no->type, yes), no) : NULL;
}

// An f16 has fewer exponents than an f32: below its least normal value, each halving loses one more bit.
static weft_value *round_magnitude_to_f16(const weft_builder *builder, weft_value *bits) {
  const weft_op_info *less = &weft_spirv_s_less_than_info, *greater = &weft_spirv_s_greater_than_info;
  int usual = F32_FRACTION_BITS + 1 - weft_float_precision(WEFT_F16);
  weft_value *wide = replace_where(builder, less, bits, F16_LEAST, F16_LEAST, bits);
  weft_value *exponent = weft_spirv_with(builder, &weft_spirv_shift_right_logical_info, wide, F32_FRACTION_BITS);
  weft_value *top = weft_spirv_splat(builder, bits->type, (F16_LEAST >> F32_FRACTION_BITS) + F32_FRACTION_BITS);
  weft_value *spare = weft_spirv_binary(builder, &weft_spirv_i_sub_info, top, exponent);
  weft_value *rounded = round_off(builder, wide, replace_where(builder, less, spare, usual, usual, spare));
  rounded = replace_where(builder, greater, rounded, F16_GREATEST, F32_INFINITY, rounded);
  return replace_where(builder, less, bits, F16_LEAST - (1 << F32_FRACTION_BITS) + 1, 0, rounded);
}

// The f16 or bf16 that is nearest to an f32, as an f32. It works on the bits, which a driver cannot simplify away.
static weft_value *round_to(const weft_builder *builder, weft_value *value, weft_float_format format) {
  const weft_type *words = words_like(builder, value);
  weft_value *bits = weft_spirv_unary(builder, &weft_spirv_bitcast_info, value, words);
  weft_value *sign = weft_spirv_with(builder, &weft_spirv_bitwise_and_info, bits, INT32_MIN);
  weft_value *magnitude = weft_spirv_binary(builder, &weft_spirv_bitwise_xor_info, bits, sign);
  if (!magnitude)
    return NULL;
  weft_value *rounded = format == WEFT_F16 ? round_magnitude_to_f16(builder, magnitude)
                                           : round_off(builder, magnitude, weft_spirv_splat(builder, words, 16));
  weft_value *is_nan = weft_spirv_with(builder, &weft_spirv_s_greater_than_info, magnitude, F32_INFINITY);
  rounded = weft_spirv_binary(builder, &weft_spirv_bitwise_or_info, rounded, sign);
  weft_value *quiet = weft_spirv_with(builder, &weft_spirv_bitwise_or_info, bits, F32_QUIET); // which both formats keep
  return weft_spirv_unary(builder, &weft_spirv_bitcast_info, weft_spirv_choose(builder, is_nan, quiet, rounded),
                          value->type);
}

// An emulated type has only the first.
static const uint8_t rounding_modes[] = {
    [WEFT_ARITH_ROUNDING_MODE_TO_NEAREST_EVEN] = WEFT_SPIRV_ROUNDING_RTE,
    [WEFT_ARITH_ROUNDING_MODE_DOWNWARD] = WEFT_SPIRV_ROUNDING_RTN,
    [WEFT_ARITH_ROUNDING_MODE_UPWARD] = WEFT_SPIRV_ROUNDING_RTP,
    [WEFT_ARITH_ROUNDING_MODE_TOWARD_ZERO] = WEFT_SPIRV_ROUNDING_RTZ,
};

bool weft_to_spirv_resize_float_lower(weft_conversion *conversion, weft_op *op) {
  cast self = cast_of(conversion, op);
  if (!self.source)
    return false;
  if (!is_float(self.source->type) || !is_float(self.type))
    return weft_conversion_refuse(conversion, "a float of 8 bits can be held, but not computed with");
  const weft_attr *mode = weft_op_is(op, &weft_arith_truncf_info) ? weft_arith_truncf_roundingmode(op) : NULL;
  bool is_emulated = weft_spirv_is_emulated(conversion, self.to);
  if (mode && weft_attr_int(mode) >= (is_emulated ? 1 : (int64_t)WEFT_COUNT(rounding_modes)))
    return weft_conversion_refuse(conversion, "it cannot round to its type in that mode");
  weft_value *value = self.source;
  if (value->type != self.type)
    value = weft_spirv_unary(&self.builder, &weft_spirv_f_convert_info, value, self.type);
  if (mode && !is_emulated) {
    mode = weft_spirv_number(conversion->context, rounding_modes[weft_attr_int(mode)]);
    value = weft_spirv_decorate(&self.builder, value, WEFT_STR("fp_rounding_mode"),
                                weft_spirv_fp_rounding_mode_attr_get(conversion->context, mode));
  }
  if (value && is_emulated)
    value = round_to(&self.builder, value, format_of(self.to));
  return weft_spirv_replace(conversion, op, value);
}

// ---- Bits

// The encoding of an f16, and how far its fraction and its exponent are from those of an f32. A subnormal one is the
// integer that counts how many times it holds F16_LEAST.
enum { HALF_SIGN = 0x8000, HALF_INFINITY = 0x7c00, HALF_LEAST_NORMAL = 0x0400, HALF_SHIFT = 13 };
enum { HALF_REBIAS = F16_LEAST_NORMAL - (HALF_LEAST_NORMAL << HALF_SHIFT) };

// The encoding of an emulated f16 or bf16, in the low half of an i32.
static weft_value *encode(const weft_builder *builder, weft_value *value, weft_float_format format) {
  const weft_type *words = words_like(builder, value);
  weft_value *bits = weft_spirv_unary(builder, &weft_spirv_bitcast_info, value, words);
  weft_value *top = weft_spirv_with(builder, &weft_spirv_shift_right_logical_info, bits, 16);
  if (format == WEFT_BF16)
    return top;
  weft_value *magnitude = weft_spirv_with(builder, &weft_spirv_bitwise_and_info, bits, INT32_MAX);
  weft_value *is_finite = weft_spirv_with(builder, &weft_spirv_s_less_than_info, magnitude, F32_INFINITY);
  weft_value *normal = weft_spirv_with(builder, &weft_spirv_i_sub_info, magnitude, HALF_REBIAS);
  weft_value *large = weft_spirv_choose(builder, is_finite, normal, magnitude);
  large = weft_spirv_with(builder, &weft_spirv_shift_right_logical_info, large, HALF_SHIFT);
  large = weft_spirv_with(builder, &weft_spirv_bitwise_and_info, large, HALF_SIGN - 1);
  weft_value *small =
      replace_where(builder, &weft_spirv_s_greater_than_info, magnitude, F16_LEAST_NORMAL, 0, magnitude);
  small = weft_spirv_with(builder, &weft_spirv_i_add_info, small, F32_ONE - F16_LEAST);
  small = weft_spirv_unary(builder, &weft_spirv_bitcast_info, small, value->type);
  small = weft_spirv_unary(builder, &weft_spirv_convert_f_to_u_info, small, words);
  weft_value *is_small = weft_spirv_with(builder, &weft_spirv_s_less_than_info, magnitude, F16_LEAST_NORMAL);
  weft_value *sign = weft_spirv_with(builder, &weft_spirv_bitwise_and_info, top, HALF_SIGN);
  return weft_spirv_binary(builder, &weft_spirv_bitwise_or_info, weft_spirv_choose(builder, is_small, small, large),
                           sign);
}

// The reverse of `encode`, which gives the f32s of `type`. It ignores the high half.
static weft_value *decode(const weft_builder *builder, weft_value *bits, weft_float_format format,
                          const weft_type *type) {
  weft_value *top = weft_spirv_with(builder, &weft_spirv_shift_left_logical_info, bits, 16);
  if (!top || format == WEFT_BF16)
    return weft_spirv_unary(builder, &weft_spirv_bitcast_info, top, type);
  weft_value *magnitude = weft_spirv_with(builder, &weft_spirv_bitwise_and_info, bits, HALF_SIGN - 1);
  weft_value *moved = weft_spirv_with(builder, &weft_spirv_shift_left_logical_info, magnitude, HALF_SHIFT);
  weft_value *is_finite = weft_spirv_with(builder, &weft_spirv_s_less_than_info, magnitude, HALF_INFINITY);
  weft_value *normal = weft_spirv_with(builder, &weft_spirv_i_add_info, moved, HALF_REBIAS);
  weft_value *special = weft_spirv_with(builder, &weft_spirv_bitwise_or_info, moved, F32_INFINITY);
  weft_value *large = weft_spirv_choose(builder, is_finite, normal, special);
  weft_value *small = weft_spirv_unary(builder, &weft_spirv_convert_u_to_f_info, magnitude, type);
  small = weft_spirv_unary(builder, &weft_spirv_bitcast_info, small, top->type);
  small = weft_spirv_with(builder, &weft_spirv_i_sub_info, small, F32_ONE - F16_LEAST);
  small = replace_where(builder, &weft_spirv_i_equal_info, magnitude, 0, 0, small);
  weft_value *is_small = weft_spirv_with(builder, &weft_spirv_s_less_than_info, magnitude, HALF_LEAST_NORMAL);
  weft_value *sign = weft_spirv_with(builder, &weft_spirv_bitwise_and_info, top, INT32_MIN);
  bits =
      weft_spirv_binary(builder, &weft_spirv_bitwise_or_info, weft_spirv_choose(builder, is_small, small, large), sign);
  return weft_spirv_unary(builder, &weft_spirv_bitcast_info, bits, type);
}

// Where a float is emulated, the cast goes by way of whatever holds an i16.
static bool recode(weft_conversion *conversion, weft_op *op, const cast *self) {
  const weft_builder *builder = &self->builder;
  const weft_type *i16 = weft_type_integer(builder->context, 16, WEFT_SIGNLESS);
  const weft_type *halves = weft_type_with_element(builder->context, self->type, i16);
  const weft_type *held = halves ? weft_conversion_type(conversion, halves) : NULL;
  weft_value *value = self->source;
  if (!held)
    return false;
  bool from_native = is_float(value->type) && !weft_spirv_is_emulated(conversion, self->from);
  bool to_native = is_float(self->type) && !weft_spirv_is_emulated(conversion, self->to);
  if ((from_native || to_native) && held != halves)
    return weft_conversion_refuse(conversion, "the bits of its float need the capability Int16");
  if (from_native)
    value = weft_spirv_unary(builder, &weft_spirv_bitcast_info, value, halves);
  else if (is_float(value->type))
    value = encode(builder, value, format_of(self->from));
  if (to_native)
    value = weft_spirv_unary(builder, &weft_spirv_bitcast_info, weft_spirv_resize(builder, value, halves, false),
                             self->type);
  else if (is_float(self->type))
    value = decode(builder, weft_spirv_resize(builder, value, words_like(builder, self->source), false),
                   format_of(self->to), self->type);
  else
    value = weft_spirv_resize(builder, value, self->type, false);
  return weft_spirv_replace(conversion, op, value);
}

bool weft_to_spirv_bitcast_lower(weft_conversion *conversion, weft_op *op) {
  cast self = cast_of(conversion, op);
  if (!self.source)
    return false;
  if (self.from == self.to || (!is_float(self.source->type) && !is_float(self.type)))
    return weft_spirv_replace(conversion, op, weft_spirv_resize(&self.builder, self.source, self.type, false));
  if (weft_spirv_is_emulated(conversion, self.from) || weft_spirv_is_emulated(conversion, self.to))
    return recode(conversion, op, &self);
  return weft_spirv_replace(conversion, op,
                            weft_spirv_unary(&self.builder, &weft_spirv_bitcast_info, self.source, self.type));
}
