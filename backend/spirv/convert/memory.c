// memory.c: lowers the ops that read and write the elements of a memref or tensor, which is flat by then.
#include "spirv/convert/lowering.h"

#include "ir/layout.h"

// `start` plus each index times its stride.
static weft_value *linearize(weft_conversion *conversion, const weft_builder *at, weft_operands indices,
                             const int64_t *strides, int64_t start) {
  const weft_type *type = weft_conversion_type(conversion, weft_type_index(at->context));
  weft_value *sum = start || !indices.count ? weft_spirv_splat(at, type, start) : NULL;
  for (uint32_t i = 0; i < indices.count; i++) {
    weft_value *term = weft_conversion_value(conversion, indices.items[i].value);
    term = strides[i] == 1 ? term : weft_spirv_with(at, &weft_spirv_i_mul_info, term, strides[i]);
    sum = i || start ? weft_spirv_binary(at, &weft_spirv_i_add_info, term, sum) : term;
  }
  return sum;
}

static const weft_type *element_of(const weft_type *array) {
  if (array->kind != WEFT_TYPE_DIALECT)
    return array;
  return array->info == &weft_spirv_rtarray_type_info ? weft_spirv_rtarray_type_element(array)
                                                      : weft_spirv_fixed_array_type_element(array);
}

// The array that a converted memref points to or, if its length is unknown in OpenCL, the element.
static const weft_type *array_behind(const weft_type *pointer) {
  const weft_type *pointee = weft_spirv_ptr_type_pointee(pointer);
  if (pointee->kind != WEFT_TYPE_DIALECT || pointee->info != &weft_spirv_struct_type_info)
    return pointee;
  return weft_spirv_member_attr_content(*weft_spirv_struct_type_members(pointee)->children);
}

static weft_value *point_at(const weft_builder *at, weft_value *base, weft_value *index) {
  if (!base || !index)
    return NULL;
  const weft_type *array = array_behind(base->type), *element = element_of(array);
  const weft_type *type = weft_spirv_ptr_type_get(
      at->context, element, weft_spirv_number(at->context, weft_spirv_ptr_type_storage(base->type)));
  if (array == element)
    return weft_op_result(weft_spirv_ptr_access_chain_build(at, base, (weft_value_list){&index, 1}, type));
  if (array == weft_spirv_ptr_type_pointee(base->type))
    return weft_op_result(weft_spirv_access_chain_build(at, base, (weft_value_list){&index, 1}, type));
  weft_value *path[] = {weft_spirv_splat(at, weft_type_integer(at->context, 32, WEFT_SIGNLESS), 0), index};
  return weft_op_result(weft_spirv_access_chain_build(at, base, (weft_value_list){path, 2}, type));
}

// ---- Memrefs

// Where an element is.
typedef struct place {
  weft_value *pointer; // NULL if it cannot be reached
  const weft_type *stored;
  uint32_t bits;     // of the element
  weft_value *shift; // if it shares the word with others, its lowest bit; else NULL
} place;

static place refuse(weft_conversion *conversion, const char *reason) {
  weft_conversion_refuse(conversion, "%s", reason);
  return (place){0};
}

static place locate(weft_conversion *conversion, const weft_builder *at, weft_value *memref, weft_operands indices) {
  const weft_type *element = memref->type->type;
  weft_value *base = weft_conversion_value(conversion, memref);
  if (!base || !weft_conversion_type(conversion, element))
    return (place){0};
  weft_layout layout = weft_layout_of(at->context, memref->type);
  if (!weft_layout_is_static(layout, indices.count))
    return refuse(conversion, "a pointer does not carry the strides or the offset of its memref");
  place found = {.stored = element_of(array_behind(base->type)),
                 .bits = weft_type_is_signless(element, 1) ? 8 : weft_spirv_bits(element)};
  bool is_packed = element->kind != WEFT_TYPE_COMPLEX && weft_type_element(element)->kind != WEFT_TYPE_INDEX &&
                   found.bits < weft_spirv_bits(found.stored);
  if (is_packed && (found.stored->kind != WEFT_TYPE_INTEGER || element->kind == WEFT_TYPE_VECTOR))
    return refuse(conversion, "its elements are packed, and are not integers");
  weft_value *index = linearize(conversion, at, indices, layout.strides, layout.offset);
  if (is_packed) {
    uint32_t sharers = weft_type_width(found.stored) / found.bits;
    weft_value *position = weft_spirv_with(at, &weft_spirv_u_mod_info, index, sharers);
    found.shift = weft_spirv_with(at, &weft_spirv_i_mul_info, position, found.bits);
    index = found.shift ? weft_spirv_with(at, &weft_spirv_u_div_info, index, sharers) : NULL;
  }
  found.pointer = point_at(at, base, index);
  return found;
}

// Between the type in memory and that of a value, either of which may be the emulated one.
static weft_value *fit(const weft_builder *at, weft_value *value, const weft_type *type) {
  if (!value || value->type == type)
    return value;
  if (weft_type_element(type)->kind == WEFT_TYPE_FLOAT)
    return weft_spirv_unary(at, &weft_spirv_f_convert_info, value, type);
  return weft_spirv_resize(at, value, type, weft_type_signedness(weft_type_element(type)) == WEFT_SIGNED);
}

// The type that a byte is computed with.
static const weft_type *byte_type(weft_conversion *conversion) {
  const weft_type *type = weft_conversion_type(conversion, weft_type_integer(conversion->context, 8, WEFT_SIGNLESS));
  return type ? type : weft_type_integer(conversion->context, 32, WEFT_SIGNLESS);
}

bool weft_to_spirv_load_lower(weft_conversion *conversion, weft_op *op) {
  weft_builder at = weft_conversion_before(conversion, op);
  place source = locate(conversion, &at, weft_memref_load_memref(op), weft_memref_load_indices(op));
  const weft_type *type = weft_conversion_type(conversion, op->results->type);
  if (!source.pointer || !type)
    return false;
  weft_value *value = weft_op_result(weft_spirv_load_build(&at, source.pointer));
  if (source.shift)
    value = weft_spirv_binary(&at, &weft_spirv_shift_right_logical_info, value, source.shift);
  if (!weft_spirv_is_boolean(type))
    return weft_spirv_replace(conversion, op, fit(&at, value, type));
  value = weft_spirv_extend(&at, fit(&at, value, byte_type(conversion)), source.bits, false);
  return weft_spirv_replace(conversion, op, weft_spirv_with(&at, &weft_spirv_i_not_equal_info, value, 0));
}

// The word at a place, with one element changed.
static weft_value *merge(const weft_builder *at, const place *target, weft_value *value) {
  weft_value *word = weft_op_result(weft_spirv_load_build(at, target->pointer));
  weft_value *old = weft_spirv_binary(at, &weft_spirv_shift_right_logical_info, word, target->shift);
  weft_value *change =
      weft_spirv_extend(at, weft_spirv_binary(at, &weft_spirv_bitwise_xor_info, old, value), target->bits, false);
  change = weft_spirv_binary(at, &weft_spirv_shift_left_logical_info, change, target->shift);
  return weft_spirv_binary(at, &weft_spirv_bitwise_xor_info, word, change);
}

bool weft_to_spirv_store_lower(weft_conversion *conversion, weft_op *op) {
  weft_builder at = weft_conversion_before(conversion, op);
  place target = locate(conversion, &at, weft_memref_store_memref(op), weft_memref_store_indices(op));
  weft_value *value = target.pointer ? weft_spirv_operand(conversion, op, 0) : NULL;
  if (!value)
    return false;
  weft_spirv_storage_class storage = weft_spirv_ptr_type_storage(target.pointer->type);
  if (target.shift && storage != WEFT_SPIRV_STORAGE_CLASS_FUNCTION && storage != WEFT_SPIRV_STORAGE_CLASS_PRIVATE)
    return weft_conversion_refuse(conversion, "its element shares a word with others, which other threads may write");
  if (weft_spirv_is_boolean(value->type)) {
    weft_value *zero = weft_spirv_splat(&at, byte_type(conversion), 0);
    value = weft_spirv_choose(&at, value, weft_spirv_splat(&at, byte_type(conversion), 1), zero);
  }
  value = fit(&at, value, target.stored);
  value = target.shift ? merge(&at, &target, value) : value;
  return weft_conversion_replace_op(conversion, op, weft_spirv_store_build(&at, target.pointer, value));
}

// ---- Tensors

// The position of the element if the indices are constants, and in range; else -1.
static int64_t constant_position(weft_conversion *conversion, weft_operands indices, weft_shape shape) {
  int64_t position = 0;
  for (uint32_t i = 0; i < indices.count; i++) {
    weft_operands parts = weft_conversion_parts(conversion, indices.items[i].value);
    const weft_attr *index = weft_value_constant(parts.count ? parts.items->value : indices.items[i].value);
    if (!weft_attr_is(index, WEFT_ATTR_INTEGER) || weft_attr_int(index) < 0 || weft_attr_int(index) >= shape.sizes[i])
      return -1;
    position = position * shape.sizes[i] + weft_attr_int(index);
  }
  return position;
}

// An array can be indexed by a value only in memory.
static weft_value *spill(const weft_builder *at, weft_value *array) {
  const weft_attr *storage = weft_spirv_number(at->context, WEFT_SPIRV_STORAGE_CLASS_FUNCTION);
  const weft_type *type = weft_spirv_ptr_type_get(at->context, array->type, storage);
  weft_value *variable = weft_op_result(weft_spirv_variable_build(at, NULL, type, NULL));
  return weft_spirv_store_build(at, variable, array) ? variable : NULL;
}

bool weft_to_spirv_extract_lower(weft_conversion *conversion, weft_op *op) {
  weft_builder at = weft_conversion_before(conversion, op);
  weft_operands indices = weft_tensor_extract_indices(op);
  weft_value *array = weft_spirv_operand(conversion, op, 0);
  int64_t *strides = WEFT_NEW(&at.context->scratch, int64_t, indices.count);
  if (!array || !strides || element_of(array->type) != weft_conversion_type(conversion, op->results->type))
    return false;
  weft_shape shape = weft_type_shape(op->operands->value->type);
  int64_t position = constant_position(conversion, indices, shape);
  if (position >= 0)
    return weft_spirv_replace(conversion, op, weft_spirv_part(&at, array, position));
  for (uint32_t i = shape.rank; i--;)
    strides[i] = i + 1 == shape.rank ? 1 : strides[i + 1] * shape.sizes[i + 1];
  weft_value *variable = spill(&at, array);
  weft_value *pointer = point_at(&at, variable, linearize(conversion, &at, indices, strides, 0));
  return weft_spirv_replace(conversion, op, weft_op_result(weft_spirv_load_build(&at, pointer)));
}

// It does not apply to small floats that are held as i8 by themselves, but as i32 in an array.
bool weft_to_spirv_gather_lower(weft_conversion *conversion, weft_op *op) {
  weft_builder at = weft_conversion_before(conversion, op);
  const weft_type *array = weft_conversion_type(conversion, op->results->type);
  weft_value_list elements = weft_conversion_values(conversion, weft_op_operands(op));
  if (!array || !elements.items || !elements.count || elements.items[0]->type != element_of(array))
    return false;
  return weft_conversion_replace_op(conversion, op, weft_spirv_composite_construct_build(&at, elements, array));
}
