// constants.c: lowers arith.constant. Each element is converted to the type that holds it.
#include "spirv/convert/lowering.h"

#include "support/real.h"

static const weft_attr *convert_element(weft_conversion *conversion, const weft_attr *value, const weft_type *type) {
  if (!value || value->type == type)
    return value;
  if (type->kind == WEFT_TYPE_FLOAT) {
    uint64_t bits[2];
    weft_real_pack(weft_real_unpack((weft_float_format)value->type->number, weft_attr_words(value)),
                   (weft_float_format)type->number, bits);
    return weft_attr_of_bits(conversion->context, type, bits);
  }
  int64_t number = value->kind == WEFT_ATTR_FLOAT ? (int64_t)*weft_attr_words(value) : weft_attr_int(value);
  if (weft_type_width(type) == 32 && (number < INT32_MIN || number > UINT32_MAX)) {
    weft_conversion_refuse(conversion, "its value does not fit in 32 bits");
    return NULL;
  }
  return weft_attr_integer(conversion->context, type, number);
}

static weft_value *make_scalar(weft_conversion *conversion, const weft_builder *builder, const weft_attr *value,
                               const weft_type *type) {
  value = convert_element(conversion, value, type);
  return value ? weft_op_result(weft_spirv_constant_build(builder, value)) : NULL;
}

static weft_value *make_vector(weft_conversion *conversion, const weft_builder *builder, const weft_attr *dense,
                               const weft_type *type) {
  const weft_attr *items[16];
  uint32_t count = (uint32_t)weft_type_element_count(type);
  for (uint32_t i = 0; i < count; i++)
    if (!(items[i] = convert_element(conversion, weft_attr_item(conversion->context, dense, i), type->type)))
      return NULL;
  dense = weft_attr_dense_of(conversion->context, type, (weft_attr_list){items, count});
  return dense ? weft_op_result(weft_spirv_constant_build(builder, dense)) : NULL;
}

// An instruction has at most 65,535 words (SPIR-V 1.6, section 2.3), of which three are not constituents.
enum { MOST_CONSTITUENTS = 65532 };

static weft_value *make_array(weft_conversion *conversion, const weft_builder *builder, const weft_attr *dense,
                              const weft_type *type) {
  uint32_t count = (uint32_t)weft_spirv_fixed_array_type_count(type);
  if (count > MOST_CONSTITUENTS) {
    weft_conversion_refuse(conversion, "it has more than %d elements", MOST_CONSTITUENTS);
    return NULL;
  }
  weft_value **parts = WEFT_NEW(&conversion->context->scratch, weft_value *, count);
  const weft_attr *previous = NULL;
  for (uint32_t i = 0; parts && i < count; i++) {
    const weft_attr *item = weft_attr_item(conversion->context, dense, i);
    parts[i] = i && item == previous
                   ? parts[i - 1]
                   : make_scalar(conversion, builder, item, weft_spirv_fixed_array_type_element(type));
    previous = item;
  }
  return parts ? weft_op_result(weft_spirv_composite_construct_build(builder, (weft_value_list){parts, count}, type))
               : NULL;
}

bool weft_to_spirv_constant_lower(weft_conversion *conversion, weft_op *op) {
  const weft_attr *value = weft_arith_constant_value(op);
  const weft_type *type = weft_conversion_type(conversion, value->type);
  weft_builder builder = weft_conversion_before(conversion, op);
  if (!type)
    return false;
  if (!weft_type_is_shaped(value->type))
    return weft_spirv_replace(conversion, op, make_scalar(conversion, &builder, value, type));
  if (value->kind != WEFT_ATTR_DENSE || value->type->kind == WEFT_TYPE_MEMREF)
    return weft_conversion_refuse(conversion, "its value is not a dense vector or tensor");
  weft_value *made = type->kind == WEFT_TYPE_DIALECT ? make_array(conversion, &builder, value, type)
                     : type->kind == WEFT_TYPE_VECTOR
                         ? make_vector(conversion, &builder, value, type)
                         : make_scalar(conversion, &builder, weft_attr_item(conversion->context, value, 0), type);
  return weft_spirv_replace(conversion, op, made);
}
