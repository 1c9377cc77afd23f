// lowering.h: what the hooks of to_spirv.def share.
//
// An integer of a width that the environment lacks is *emulated*: it is held in the low bits of a wider one, whose
// other bits are unspecified. An emulated float is held exactly, in an f32.
#ifndef WEFT_SPIRV_LOWERING_H
#define WEFT_SPIRV_LOWERING_H

#include "ir/context.h"
#include "spirv/convert/convert.h"
#include "to_spirv.def.h"

// The `state` of the conversion.
typedef struct weft_spirv_target {
  weft_spirv_options options; // with a triple
  bool is_shader, is_kernel;
} weft_spirv_target;

static inline const weft_spirv_target *weft_spirv_target_of(const weft_conversion *conversion) {
  return conversion->state;
}

const weft_type *weft_spirv_convert_type(weft_conversion *conversion, const weft_type *type);

static inline uint32_t weft_spirv_bits(const weft_type *type) { return weft_type_width(weft_type_element(type)); }
static inline bool weft_spirv_is_boolean(const weft_type *type) {
  return weft_type_is_signless(weft_type_element(type), 1);
}
// Whether a scalar or vector is held in a wider one of its kind.
bool weft_spirv_is_emulated(weft_conversion *conversion, const weft_type *type);

// ---- Making ops, of any dialect. Each gives NULL if something that it is given is NULL.

static inline const weft_attr *weft_spirv_number(weft_context *context, int64_t number) {
  return weft_attr_signless(context, 32, number);
}

// A spirv.Constant of a scalar or vector type, integer or float, whose elements are all `number`.
weft_value *weft_spirv_splat(const weft_builder *builder, const weft_type *type, int64_t number);
// An op with one operand, and a result of the given type.
weft_value *weft_spirv_unary(const weft_builder *builder, const weft_op_info *info, weft_value *operand,
                             const weft_type *type);
// An op with two operands, and a result whose type follows.
weft_value *weft_spirv_binary(const weft_builder *builder, const weft_op_info *info, weft_value *lhs, weft_value *rhs);
// The same, with a constant of the type of `lhs` on the right.
weft_value *weft_spirv_with(const weft_builder *builder, const weft_op_info *info, weft_value *lhs, int64_t rhs);
weft_value *weft_spirv_choose(const weft_builder *builder, weft_value *condition, weft_value *yes, weft_value *no);
weft_value *weft_spirv_part(const weft_builder *builder, weft_value *composite, int64_t index);
// Gives the op that defines a value a discardable attribute, and returns the value.
weft_value *weft_spirv_decorate(const weft_builder *builder, weft_value *value, weft_str name, const weft_attr *attr);
// An integer, converted to another integer type unless it has that one.
weft_value *weft_spirv_resize(const weft_builder *builder, weft_value *value, const weft_type *type, bool is_signed);
// An integer whose low `bits` are kept, and whose others are zeros or copies of the sign.
weft_value *weft_spirv_extend(const weft_builder *builder, weft_value *value, uint32_t bits, bool is_signed);

// The converted operand at `index`.
static inline weft_value *weft_spirv_operand(weft_conversion *conversion, const weft_op *op, uint32_t index) {
  return weft_conversion_value(conversion, op->operands[index].value);
}
// Replaces an op that has one result.
static inline bool weft_spirv_replace(weft_conversion *conversion, weft_op *op, weft_value *value) {
  return weft_conversion_replace(conversion, op, &value);
}

#endif
