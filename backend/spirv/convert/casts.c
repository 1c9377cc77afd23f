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

bool weft_to_spirv_bitcast_lower(weft_conversion *conversion, weft_op *op) {
  cast self = cast_of(conversion, op);
  if (!self.source)
    return false;
  const weft_type *from = self.source->type;
  if (self.from == self.to || (!is_float(from) && !is_float(self.type)))
    return weft_spirv_replace(conversion, op, weft_spirv_resize(&self.builder, self.source, self.type, false));
  if ((is_float(from) && weft_spirv_is_emulated(conversion, self.from)) ||
      (is_float(self.type) && weft_spirv_is_emulated(conversion, self.to)) ||
      weft_spirv_bits(from) != weft_spirv_bits(self.type))
    return weft_conversion_refuse(conversion, "one of its types is emulated, and so has other bits");
  return weft_spirv_replace(conversion, op,
                            weft_spirv_unary(&self.builder, &weft_spirv_bitcast_info, self.source, self.type));
}

// ---- Floats

// The bits of some f32s.
enum { F32_FRACTION_BITS = 23, F32_INFINITY = 0x7f800000, F16_GREATEST = 0x477fe000, F16_LEAST = 0x33800000 };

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
  weft_context *context = builder->context;
  const weft_type *words = weft_type_with_element(context, value->type, weft_type_integer(context, 32, WEFT_SIGNLESS));
  weft_value *bits = weft_spirv_unary(builder, &weft_spirv_bitcast_info, value, words);
  weft_value *sign = weft_spirv_with(builder, &weft_spirv_bitwise_and_info, bits, INT32_MIN);
  weft_value *magnitude = weft_spirv_binary(builder, &weft_spirv_bitwise_xor_info, bits, sign);
  if (!magnitude)
    return NULL;
  weft_value *rounded = format == WEFT_F16 ? round_magnitude_to_f16(builder, magnitude)
                                           : round_off(builder, magnitude, weft_spirv_splat(builder, words, 16));
  weft_value *is_nan = weft_spirv_with(builder, &weft_spirv_s_greater_than_info, magnitude, F32_INFINITY);
  rounded = weft_spirv_binary(builder, &weft_spirv_bitwise_or_info, rounded, sign);
  return weft_spirv_unary(builder, &weft_spirv_bitcast_info, weft_spirv_choose(builder, is_nan, bits, rounded),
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
    value = round_to(&self.builder, value, (weft_float_format)weft_type_element(self.to)->number);
  return weft_spirv_replace(conversion, op, value);
}
