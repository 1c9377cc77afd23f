// build.c: makes the small ops that lowerings are put together from.
#include "spirv/convert/lowering.h"

#include "ir/attr.h"
#include "support/real.h"

static const weft_attr *scalar_attr(weft_context *context, const weft_type *type, int64_t number) {
  if (type->kind != WEFT_TYPE_FLOAT)
    return weft_attr_integer(context, type, number);
  uint64_t word = (uint64_t)number, bits[2];
  weft_real_pack(weft_real_of_integer(&word, 64, true), (weft_float_format)type->number, bits);
  return weft_attr_of_bits(context, type, bits);
}

weft_value *weft_spirv_splat(const weft_builder *builder, const weft_type *type, int64_t number) {
  const weft_attr *scalar = type ? scalar_attr(builder->context, weft_type_element(type), number) : NULL;
  const weft_attr *value = weft_attr_splat(builder->context, type, scalar);
  return value ? weft_op_result(weft_spirv_constant_build(builder, value)) : NULL;
}

static const weft_attr *const no_attributes[2];

weft_value *weft_spirv_unary(const weft_builder *builder, const weft_op_info *info, weft_value *operand,
                             const weft_type *type) {
  weft_op_fields fields = {&(weft_value_list){&operand, 1}, &(weft_type_list){&type, 1}, .slots = no_attributes};
  return weft_op_result(weft_op_build(builder, info, &fields));
}

weft_value *weft_spirv_binary(const weft_builder *builder, const weft_op_info *info, weft_value *lhs, weft_value *rhs) {
  weft_op_fields fields = {(weft_value_list[]){{&lhs, 1}, {&rhs, 1}}, &(weft_type_list){0}, .slots = no_attributes};
  return weft_op_result(weft_op_build(builder, info, &fields));
}

weft_value *weft_spirv_with(const weft_builder *builder, const weft_op_info *info, weft_value *lhs, int64_t rhs) {
  return lhs ? weft_spirv_binary(builder, info, lhs, weft_spirv_splat(builder, lhs->type, rhs)) : NULL;
}

weft_value *weft_spirv_choose(const weft_builder *builder, weft_value *condition, weft_value *yes, weft_value *no) {
  return weft_op_result(weft_spirv_select_build(builder, condition, yes, no));
}

weft_value *weft_spirv_part(const weft_builder *builder, weft_value *composite, int64_t index) {
  const weft_attr *position = weft_spirv_number(builder->context, index);
  const weft_attr *indices = position ? weft_attr_array(builder->context, (weft_attr_list){&position, 1}) : NULL;
  return indices ? weft_op_result(weft_spirv_composite_extract_build(builder, composite, indices)) : NULL;
}

weft_value *weft_spirv_decorate(const weft_builder *builder, weft_value *value, weft_str name, const weft_attr *attr) {
  return value && attr && weft_op_set_attr(builder->context, weft_value_op(value), name, attr) ? value : NULL;
}

weft_value *weft_spirv_resize(const weft_builder *builder, weft_value *value, const weft_type *type, bool is_signed) {
  if (!value || value->type == type)
    return value;
  return weft_spirv_unary(builder, is_signed ? &weft_spirv_s_convert_info : &weft_spirv_u_convert_info, value, type);
}

weft_value *weft_spirv_extend(const weft_builder *builder, weft_value *value, uint32_t bits, bool is_signed) {
  if (!value || bits >= weft_spirv_bits(value->type))
    return value;
  if (!is_signed)
    return weft_spirv_with(builder, &weft_spirv_bitwise_and_info, value, (int64_t)((UINT64_C(1) << bits) - 1));
  weft_value *spare = weft_spirv_splat(builder, value->type, weft_spirv_bits(value->type) - bits);
  value = weft_spirv_binary(builder, &weft_spirv_shift_left_logical_info, value, spare);
  return weft_spirv_binary(builder, &weft_spirv_shift_right_arithmetic_info, value, spare);
}
