// descriptor.c: builds and takes apart the structs that memrefs become.
//
//   ranked:    { allocated pointer, aligned pointer, offset, sizes[rank], strides[rank] }
//   unranked:  { rank, pointer to a ranked one }
#include "llvm/convert/convert.h"

#include "ir/layout.h"

// ---- Parts

static uint32_t rank_of(const weft_type *descriptor) {
  const weft_type *sizes = weft_llvm_part_type(descriptor, WEFT_LLVM_SIZES);
  return sizes ? (uint32_t)weft_llvm_array_of_type_count(sizes) : 0;
}

static uint32_t part_count(const weft_type *descriptor) {
  uint32_t rank = rank_of(descriptor);
  return rank ? WEFT_LLVM_SIZES + 2 * rank : weft_llvm_struct_type_fields(descriptor)->count;
}

// `indices` has room for two.
static weft_llvm_position position_of(const weft_type *descriptor, uint32_t part, int64_t *indices) {
  uint32_t rank = part < WEFT_LLVM_SIZES ? 0 : rank_of(descriptor);
  indices[0] = rank ? WEFT_LLVM_SIZES + (part - WEFT_LLVM_SIZES) / rank : part;
  indices[1] = rank ? (part - WEFT_LLVM_SIZES) % rank : 0;
  return (weft_llvm_position){indices, rank ? 2 : 1};
}

weft_type_list weft_llvm_descriptor_part_types(weft_context *context, const weft_type *descriptor) {
  uint32_t count = descriptor ? part_count(descriptor) : 0;
  const weft_type **types = descriptor ? WEFT_NEW(&context->scratch, const weft_type *, count) : NULL;
  for (uint32_t i = 0; types && i < count; i++)
    types[i] = weft_llvm_part_type(descriptor, i < WEFT_LLVM_OFFSET ? i : WEFT_LLVM_OFFSET);
  return (weft_type_list){types, types ? count : 0};
}

weft_value *weft_llvm_descriptor_pack(const weft_builder *builder, const weft_type *descriptor, weft_value_list parts) {
  weft_value *whole = parts.items ? weft_llvm_make_poison(builder, descriptor) : NULL;
  int64_t indices[2];
  for (uint32_t i = 0; whole && i < parts.count; i++) {
    uint32_t later = i - WEFT_LLVM_SIZES; // each size goes in with its stride
    uint32_t part = i < WEFT_LLVM_SIZES ? i : WEFT_LLVM_SIZES + later / 2 + later % 2 * rank_of(descriptor);
    whole = weft_llvm_make_insert(builder, whole, parts.items[part], position_of(descriptor, part, indices));
  }
  return whole;
}

weft_value_list weft_llvm_descriptor_unpack(const weft_builder *builder, weft_value *descriptor) {
  uint32_t count = descriptor ? part_count(descriptor->type) : 0;
  weft_value **parts = descriptor ? WEFT_NEW(&builder->context->scratch, weft_value *, count) : NULL;
  int64_t indices[2];
  for (uint32_t i = 0; parts && i < count; i++)
    if (!(parts[i] = weft_llvm_make_extract(builder, descriptor, position_of(descriptor->type, i, indices))))
      return (weft_value_list){0};
  return (weft_value_list){parts, parts ? count : 0};
}

// ---- Static memrefs

bool weft_llvm_is_static_memref(weft_context *context, const weft_type *memref) {
  return memref->kind == WEFT_TYPE_MEMREF && weft_shape_is_static(weft_type_shape(memref)) &&
         weft_layout_is_static(weft_layout_of(context, memref), weft_type_shape(memref).rank);
}

static weft_value *with_number(weft_conversion *conversion, const weft_builder *builder, weft_value *whole,
                               int64_t number, weft_llvm_position position) {
  return weft_llvm_make_insert(builder, whole, weft_llvm_make_index(conversion, builder, number), position);
}

weft_value *weft_llvm_descriptor_of_static(weft_conversion *conversion, const weft_builder *builder,
                                           const weft_type *memref, weft_value *allocated, weft_value *aligned) {
  if (!weft_llvm_is_static_memref(conversion->context, memref))
    return NULL;
  weft_layout layout = weft_layout_of(conversion->context, memref);
  if (!layout.strides)
    return NULL;
  weft_shape shape = weft_type_shape(memref);
  weft_value *whole = weft_llvm_descriptor_pack(builder, weft_conversion_type(conversion, memref),
                                                (weft_value_list){(weft_value *[]){allocated, aligned}, 2});
  whole = with_number(conversion, builder, whole, layout.offset, WEFT_LLVM_AT(WEFT_LLVM_OFFSET));
  for (uint32_t i = 0; i < shape.rank; i++) {
    whole = with_number(conversion, builder, whole, shape.sizes[i], WEFT_LLVM_AT(WEFT_LLVM_SIZES, i));
    whole = with_number(conversion, builder, whole, layout.strides[i], WEFT_LLVM_AT(WEFT_LLVM_STRIDES, i));
  }
  return whole;
}

// ---- Unranked memrefs

// 2 * sizeof(pointer) + (2 * rank + 1) * sizeof(index)
weft_value *weft_llvm_descriptor_size(weft_conversion *conversion, const weft_builder *builder, const weft_type *memref,
                                      weft_value *unranked) {
  const weft_llvm_state *state = weft_llvm_state_of(conversion);
  const weft_type *pointer = weft_llvm_element_pointer(conversion->context, memref);
  if (!pointer)
    return NULL;
  uint32_t pointer_width = weft_llvm_layout_pointer_width(state->root, weft_llvm_ptr_type_address_space(pointer));
  weft_value *one = weft_llvm_make_index(conversion, builder, 1);
  weft_value *two = weft_llvm_make_index(conversion, builder, 2);
  weft_value *index_size = weft_llvm_make_index(conversion, builder, (weft_type_width(state->index) + 7) / 8);
  weft_value *pointer_size = weft_llvm_make_index(conversion, builder, (pointer_width + 7) / 8);
  weft_value *pointers = weft_llvm_make_binary(builder, &weft_llvm_mul_info, two, pointer_size);
  weft_value *numbers = weft_llvm_make_extract(builder, unranked, WEFT_LLVM_AT(WEFT_LLVM_RANK));
  numbers = weft_llvm_make_binary(builder, &weft_llvm_mul_info, two, numbers);
  numbers = weft_llvm_make_binary(builder, &weft_llvm_add_info, numbers, one);
  numbers = weft_llvm_make_binary(builder, &weft_llvm_mul_info, numbers, index_size);
  return weft_llvm_make_binary(builder, &weft_llvm_add_info, pointers, numbers);
}
