// memref_access.c: lowers the ops that read a descriptor, or make one out of another.
#include "llvm/convert/memref.h"

#include "ir/layout.h"

bool weft_llvm_memref_open(weft_llvm_memref *self, weft_conversion *conversion, weft_op *op, const weft_type *type) {
  weft_context *context = conversion->context;
  *self = (weft_llvm_memref){conversion, weft_conversion_before(conversion, op), type,
                             .descriptor = weft_conversion_type(conversion, type)};
  if (!self->descriptor)
    return false;
  self->element = weft_conversion_type(conversion, type->type);
  self->pointer = weft_llvm_element_pointer(context, type);
  self->index = weft_llvm_state_of(conversion)->index;
  if (!self->pointer) {
    weft_conversion_refuse(conversion, "its memory space is not a number");
    return false;
  }
  if (type->kind == WEFT_TYPE_UNRANKED_MEMREF)
    return true;
  self->shape = weft_type_shape(type);
  self->layout = weft_layout_of(context, type);
  return self->layout.strides != NULL;
}

weft_value *weft_llvm_memref_advance(const weft_llvm_memref *self, weft_value *base, const weft_type *type,
                                     weft_value *count) {
  return weft_llvm_make_offset(&self->builder, base, type, count, WEFT_LLVM_DYNAMIC_INDEX, WEFT_LLVM_NO_WRAP_NONE);
}

weft_value *weft_llvm_memref_field(const weft_llvm_memref *self, weft_value *ranked, uint32_t field) {
  weft_context *context = self->builder.context;
  const weft_type *fields[] = {self->pointer, self->pointer, self->index};
  const weft_type *start = weft_llvm_struct(context, (weft_type_list){fields, WEFT_COUNT(fields)});
  const weft_attr *indices = weft_attr_i32_array(context, (uint32_t[]){0, field}, 2);
  if (!start || !indices)
    return NULL;
  return weft_op_result(
      weft_llvm_getelementptr_build(&self->builder, ranked, (weft_value_list){0}, indices, start, NULL));
}

// `known` if that is not dynamic, and else what the descriptor has at a position.
static weft_value *known_or_read(const weft_llvm_memref *self, int64_t known, weft_value *descriptor,
                                 weft_llvm_position position) {
  return known == WEFT_DYNAMIC ? weft_llvm_make_extract(&self->builder, descriptor, position)
                               : weft_llvm_memref_index(self, known);
}

// ---- Elements

// A layout's dynamic stride may be negative too.
static bool only_goes_up(const weft_llvm_memref *self) {
  for (uint32_t i = 0; weft_type_layout(self->type) && i < self->shape.rank; i++)
    if (self->layout.strides[i] < 0)
      return false;
  return true;
}

static weft_value *element_address(const weft_llvm_memref *self, weft_value *memref, weft_operands operands) {
  const weft_builder *builder = &self->builder;
  weft_value *descriptor = weft_conversion_value(self->conversion, memref), *sum = NULL;
  weft_value_list indices = weft_conversion_values(self->conversion, operands);
  bool goes_up = only_goes_up(self);
  const weft_attr *flags =
      weft_attr_signless(builder->context, 32, WEFT_LLVM_OVERFLOW_NSW | (goes_up ? WEFT_LLVM_OVERFLOW_NUW : 0));
  weft_value *base = weft_llvm_make_extract(builder, descriptor, WEFT_LLVM_AT(WEFT_LLVM_ALIGNED));
  if (self->layout.offset)
    base =
        weft_llvm_memref_advance(self, base, self->element,
                                 known_or_read(self, self->layout.offset, descriptor, WEFT_LLVM_AT(WEFT_LLVM_OFFSET)));
  if (!indices.count)
    return indices.items ? base : NULL;
  for (uint32_t i = 0; i < self->shape.rank; i++) {
    weft_value *term = indices.items[i];
    if (self->layout.strides[i] != 1) {
      weft_value *stride = known_or_read(self, self->layout.strides[i], descriptor, WEFT_LLVM_AT(WEFT_LLVM_STRIDES, i));
      term = weft_op_result(weft_llvm_mul_build(builder, term, stride, flags));
    }
    sum = i ? weft_op_result(weft_llvm_add_build(builder, sum, term, flags)) : term;
  }
  return weft_llvm_make_offset(builder, base, self->element, sum, WEFT_LLVM_DYNAMIC_INDEX,
                               WEFT_LLVM_NO_WRAP_INBOUNDS | (goes_up ? WEFT_LLVM_NO_WRAP_NUW : 0));
}

bool weft_to_llvm_memref_load_lower(weft_conversion *conversion, weft_op *op) {
  weft_llvm_memref self;
  if (!weft_llvm_memref_open(&self, conversion, op, weft_memref_load_memref(op)->type))
    return false;
  weft_value *address = element_address(&self, weft_memref_load_memref(op), weft_memref_load_indices(op));
  const weft_attr *hint = weft_memref_load_nontemporal(op) ? weft_attr_unit(conversion->context) : NULL;
  return weft_conversion_replace_op(
      conversion, op,
      weft_llvm_load_build(&self.builder, weft_memref_load_alignment(op), NULL, hint, NULL, address, self.element));
}

bool weft_to_llvm_memref_store_lower(weft_conversion *conversion, weft_op *op) {
  weft_llvm_memref self;
  if (!weft_llvm_memref_open(&self, conversion, op, weft_memref_store_memref(op)->type))
    return false;
  weft_value *value = weft_conversion_value(conversion, weft_memref_store_value(op));
  weft_value *address = element_address(&self, weft_memref_store_memref(op), weft_memref_store_indices(op));
  const weft_attr *hint = weft_memref_store_nontemporal(op) ? weft_attr_unit(conversion->context) : NULL;
  return weft_conversion_replace_op(
      conversion, op,
      weft_llvm_store_build(&self.builder, weft_memref_store_alignment(op), NULL, hint, NULL, value, address));
}

// ---- Sizes

static weft_value *size_of(const weft_llvm_memref *self, weft_value *descriptor, uint32_t dimension) {
  return known_or_read(self, self->shape.sizes[dimension], descriptor, WEFT_LLVM_AT(WEFT_LLVM_SIZES, dimension));
}

// A choice among all the sizes needs no room on the stack, which a loop would use up.
static weft_value *ranked_size(const weft_llvm_memref *self, weft_value *descriptor, weft_value *dimension) {
  const weft_builder *builder = &self->builder;
  const weft_attr *equal = weft_attr_signless(builder->context, 64, WEFT_LLVM_INT_PREDICATE_EQ);
  weft_value *size = equal ? size_of(self, descriptor, 0) : NULL;
  for (uint32_t i = 1; size && i < self->shape.rank; i++) {
    weft_value *is_it =
        weft_op_result(weft_llvm_icmp_build(builder, equal, dimension, weft_llvm_memref_index(self, i)));
    size = weft_op_result(weft_llvm_select_build(builder, NULL, is_it, size_of(self, descriptor, i), size));
  }
  return size;
}

// The sizes follow the offset.
static weft_value *unranked_size(const weft_llvm_memref *self, weft_value *descriptor, weft_value *dimension) {
  const weft_builder *builder = &self->builder;
  weft_value *ranked = weft_llvm_make_extract(builder, descriptor, WEFT_LLVM_AT(WEFT_LLVM_RANKED));
  weft_value *offset = weft_llvm_memref_field(self, ranked, WEFT_LLVM_OFFSET);
  weft_value *distance =
      weft_llvm_make_binary(builder, &weft_llvm_add_info, weft_llvm_memref_index(self, 1), dimension);
  return weft_llvm_make_load(builder, self->index, weft_llvm_memref_advance(self, offset, self->index, distance));
}

bool weft_to_llvm_memref_dim_lower(weft_conversion *conversion, weft_op *op) {
  weft_llvm_memref self;
  if (!weft_llvm_memref_open(&self, conversion, op, weft_memref_dim_source(op)->type))
    return false;
  weft_value *descriptor = weft_conversion_value(conversion, weft_memref_dim_source(op));
  weft_value *dimension = weft_conversion_value(conversion, weft_memref_dim_index(op)), *size;
  if (!dimension)
    return false;
  const weft_attr *constant = weft_op_is(weft_value_op(dimension), &weft_llvm_mlir_constant_info)
                                  ? weft_llvm_mlir_constant_value(weft_value_op(dimension))
                                  : weft_value_constant(weft_memref_dim_index(op));
  if (self.type->kind == WEFT_TYPE_UNRANKED_MEMREF)
    size = unranked_size(&self, descriptor, dimension);
  else if (weft_attr_is(constant, WEFT_ATTR_INTEGER) && (uint64_t)weft_attr_int(constant) < self.shape.rank)
    size = size_of(&self, descriptor, (uint32_t)weft_attr_int(constant));
  else
    size = ranked_size(&self, descriptor, dimension);
  return weft_conversion_replace(conversion, op, &size);
}

// ---- Other views of a buffer

bool weft_to_llvm_memref_cast_lower(weft_conversion *conversion, weft_op *op) {
  weft_llvm_memref self;
  const weft_type *from = weft_memref_cast_source(op)->type;
  weft_value *value = weft_conversion_value(conversion, weft_memref_cast_source(op));
  if (!value || !weft_llvm_memref_open(&self, conversion, op, op->results->type))
    return false;
  const weft_builder *builder = &self.builder;
  if (from->kind == WEFT_TYPE_UNRANKED_MEMREF) {
    value = weft_llvm_make_load(builder, self.descriptor,
                                weft_llvm_make_extract(builder, value, WEFT_LLVM_AT(WEFT_LLVM_RANKED)));
  } else if (self.type->kind == WEFT_TYPE_UNRANKED_MEMREF) {
    weft_value *ranked = weft_llvm_make_alloca(builder, value->type, weft_llvm_make_wide_index(builder, 1));
    weft_value *rank =
        weft_llvm_make_store(builder, value, ranked) ? weft_llvm_memref_index(&self, weft_type_shape(from).rank) : NULL;
    value = weft_llvm_descriptor_pack(builder, self.descriptor, (weft_value_list){(weft_value *[]){rank, ranked}, 2});
  }
  return weft_conversion_replace(conversion, op, &value);
}

static weft_value *with_view_shape(const weft_llvm_memref *self, weft_value *view, weft_value_list dynamic_sizes) {
  const weft_builder *builder = &self->builder;
  weft_value *size = NULL, *stride = NULL;
  for (uint32_t i = self->shape.rank; i--;) {
    weft_value *inner_size = size;
    size = self->shape.sizes[i] == WEFT_DYNAMIC ? dynamic_sizes.items[--dynamic_sizes.count]
                                                : weft_llvm_memref_index(self, self->shape.sizes[i]);
    view = weft_llvm_make_insert(builder, view, size, WEFT_LLVM_AT(WEFT_LLVM_SIZES, i));
    stride = self->layout.strides[i] == WEFT_DYNAMIC
                 ? weft_llvm_make_binary(builder, &weft_llvm_mul_info, stride, inner_size)
                 : weft_llvm_memref_index(self, self->layout.strides[i]);
    view = weft_llvm_make_insert(builder, view, stride, WEFT_LLVM_AT(WEFT_LLVM_STRIDES, i));
  }
  return view;
}

bool weft_to_llvm_memref_view_lower(weft_conversion *conversion, weft_op *op) {
  weft_llvm_memref self;
  weft_value *source = weft_conversion_value(conversion, weft_memref_view_source(op));
  weft_value *shift = weft_conversion_value(conversion, weft_memref_view_byte_shift(op));
  weft_value_list sizes = weft_conversion_values(conversion, weft_memref_view_sizes(op));
  if (!sizes.items || !weft_llvm_memref_open(&self, conversion, op, op->results->type))
    return false;
  const weft_builder *builder = &self.builder;
  weft_value *view = weft_llvm_make_poison(builder, self.descriptor);
  weft_value *allocated = weft_llvm_make_extract(builder, source, WEFT_LLVM_AT(WEFT_LLVM_ALLOCATED));
  view = weft_llvm_make_insert(builder, view, allocated, WEFT_LLVM_AT(WEFT_LLVM_ALLOCATED));
  weft_value *aligned = weft_llvm_make_extract(builder, source, WEFT_LLVM_AT(WEFT_LLVM_ALIGNED));
  aligned = weft_llvm_memref_advance(&self, aligned, weft_memref_view_source(op)->type->type, shift);
  view = weft_llvm_make_insert(builder, view, aligned, WEFT_LLVM_AT(WEFT_LLVM_ALIGNED));
  view = weft_llvm_make_insert(builder, view, weft_llvm_memref_index(&self, 0), WEFT_LLVM_AT(WEFT_LLVM_OFFSET));
  view = with_view_shape(&self, view, sizes);
  return weft_conversion_replace(conversion, op, &view);
}
