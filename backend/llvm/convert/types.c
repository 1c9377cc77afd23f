// types.c: what each builtin type becomes in the llvm dialect.
#include "llvm/convert/convert.h"

#include "ir/layout.h"

static const weft_type *convert_float(weft_context *context, const weft_type *type) {
  if (type->number > WEFT_F128) // LLVM lacks the small ones, so only their bits are kept
    return weft_type_integer(context, weft_type_width(type), WEFT_SIGNLESS);
  return type->number == WEFT_TF32 ? NULL : type;
}

// LLVM's vectors have one dimension. The others become arrays, which cannot be scalable.
static const weft_type *convert_vector(weft_conversion *conversion, const weft_type *type) {
  const weft_type *element = weft_conversion_type(conversion, type->type);
  weft_shape shape = weft_type_shape(type);
  if (!element || (element->kind > WEFT_TYPE_FLOAT && !weft_attr_is_a(element, &weft_llvm_ptr_type_info)))
    return NULL;
  if (!shape.rank)
    return weft_type_vector(conversion->context, (weft_shape){&(int64_t){1}, 1}, NULL, element);
  uint32_t last = shape.rank - 1;
  const bool *scalable = weft_type_scalable(type);
  const weft_type *converted =
      weft_type_vector(conversion->context, (weft_shape){shape.sizes + last, 1}, scalable + last, element);
  for (uint32_t i = last; converted && i--;)
    converted = scalable[i] ? NULL : weft_llvm_array(conversion->context, shape.sizes[i], converted);
  return converted;
}

const weft_type *weft_llvm_element_pointer(weft_context *context, const weft_type *memref) {
  const weft_attr *space = weft_type_memory_space(memref);
  if (space && (space->kind != WEFT_ATTR_INTEGER || (uint64_t)weft_attr_int(space) >> 24))
    return NULL;
  return weft_llvm_pointer(context, space ? weft_attr_int(space) : 0);
}

static const weft_type *convert_memref(weft_conversion *conversion, const weft_type *type) {
  weft_context *context = conversion->context;
  const weft_type *pointer = weft_llvm_element_pointer(context, type), *index = weft_llvm_state_of(conversion)->index;
  uint32_t rank = weft_type_shape(type).rank;
  if (!pointer || !weft_layout_of(context, type).strides || !weft_conversion_type(conversion, type->type))
    return NULL;
  const weft_type *each = weft_llvm_array(context, rank, index), *fields[] = {pointer, pointer, index, each, each};
  return each ? weft_llvm_struct(context, (weft_type_list){fields, rank ? WEFT_COUNT(fields) : WEFT_LLVM_SIZES}) : NULL;
}

static const weft_type *pair_of(weft_context *context, const weft_type *first, const weft_type *second) {
  return first && second ? weft_llvm_struct(context, (weft_type_list){(const weft_type *[]){first, second}, 2}) : NULL;
}

const weft_type *weft_llvm_convert_type(weft_conversion *conversion, const weft_type *type) {
  const weft_llvm_state *state = weft_llvm_state_of(conversion);
  weft_context *context = conversion->context;
  switch (type->kind) {
  case WEFT_TYPE_INTEGER: return weft_type_integer(context, weft_type_width(type), WEFT_SIGNLESS);
  case WEFT_TYPE_INDEX: return state->index;
  case WEFT_TYPE_FLOAT: return convert_float(context, type);
  case WEFT_TYPE_COMPLEX:
    return pair_of(context, weft_conversion_type(conversion, type->type), weft_conversion_type(conversion, type->type));
  case WEFT_TYPE_FUNCTION: return state->pointer;
  case WEFT_TYPE_VECTOR: return convert_vector(conversion, type);
  case WEFT_TYPE_MEMREF: return convert_memref(conversion, type);
  case WEFT_TYPE_UNRANKED_MEMREF:
    return weft_conversion_type(conversion, type->type) ? pair_of(context, state->index, state->pointer) : NULL;
  default:
    return weft_attr_is_a(type, &weft_llvm_ptr_type_info) || weft_attr_is_a(type, &weft_llvm_array_of_type_info) ||
                   weft_attr_is_a(type, &weft_llvm_struct_type_info)
               ? type
               : NULL;
  }
}
