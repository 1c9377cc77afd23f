// memref_storage.c: lowers the ops that give a memref its memory: on the heap, on the stack, or in a global.
#include "llvm/convert/memref.h"

#include "weft/symbol.h"

// What the descriptor of a global has in place of an allocation, so that freeing it fails at once.
#define NOT_ALLOCATED INT64_C(0xdeadbeef)

// The shape and layout of a new buffer, as values.
typedef struct extent {
  weft_value **sizes, **strides;
  weft_value *offset; // NULL for the type's own
  weft_value *count;  // of the elements that it needs room for
} extent;

// The size of a type is where its second value would be in an array at address 0.
static weft_value *bytes_up_to(const weft_llvm_memref *self, weft_value *count, int32_t constant) {
  const weft_builder *builder = &self->builder;
  weft_value *null = weft_op_result(weft_llvm_mlir_zero_build(builder, weft_llvm_state_of(self->conversion)->pointer));
  weft_value *end = weft_llvm_make_offset(builder, null, self->element, count, constant, WEFT_LLVM_NO_WRAP_NONE);
  return weft_llvm_make_cast(builder, &weft_llvm_ptrtoint_info, end, self->index);
}

weft_value *weft_llvm_memref_element_bytes(const weft_llvm_memref *self) { return bytes_up_to(self, NULL, 1); }

static weft_value *compute(const weft_llvm_memref *self, weft_value *lhs, const weft_op_info *info, weft_value *rhs) {
  return weft_llvm_make_binary(&self->builder, info, lhs, rhs);
}

// ---- Extents

static void lay_out_rows(const weft_llvm_memref *self, extent *room) {
  int64_t known = 1;
  room->count = weft_llvm_memref_index(self, known);
  for (uint32_t i = self->shape.rank; i--;) {
    bool was_one = known == 1;
    int64_t size = self->shape.sizes[i];
    room->strides[i] = room->count;
    if (known == WEFT_DYNAMIC || size == WEFT_DYNAMIC || __builtin_mul_overflow(known, size, &known))
      known = WEFT_DYNAMIC;
    room->count = was_one                 ? room->sizes[i]
                  : known == WEFT_DYNAMIC ? compute(self, room->count, &weft_llvm_mul_info, room->sizes[i])
                                          : weft_llvm_memref_index(self, known);
  }
}

// A symbol stands for each `?` of the layout, the offset first. There is room up to the element that is furthest on.
static void lay_out_strides(const weft_llvm_memref *self, extent *room, weft_value *const *symbols) {
  weft_value *zero = weft_llvm_memref_index(self, 0), *one = weft_llvm_memref_index(self, 1);
  room->offset = self->layout.offset == WEFT_DYNAMIC ? *symbols++ : weft_llvm_memref_index(self, self->layout.offset);
  room->count = compute(self, room->offset, &weft_llvm_add_info, one);
  for (uint32_t i = 0; i < self->shape.rank; i++) {
    room->strides[i] =
        self->layout.strides[i] == WEFT_DYNAMIC ? *symbols++ : weft_llvm_memref_index(self, self->layout.strides[i]);
    weft_value *last = compute(self, room->sizes[i], &weft_llvm_sub_info, one);
    weft_value *reach = compute(self, last, &weft_llvm_mul_info, room->strides[i]);
    room->count =
        compute(self, room->count, &weft_llvm_add_info, compute(self, reach, &weft_llvm_intr_smax_info, zero));
  }
}

// The operands of `op` are the dynamic sizes, and then the symbols.
static bool measure(const weft_llvm_memref *self, const weft_op *op, extent *room) {
  weft_arena *scratch = &self->builder.context->scratch;
  const weft_attr *layout = weft_type_layout(self->type);
  if (layout && layout->kind != WEFT_ATTR_STRIDED && !weft_layout_is_static(self->layout, self->shape.rank)) {
    weft_conversion_refuse(self->conversion, "a layout with symbols must be written as strided<...>");
    return false;
  }
  weft_value *const *next = weft_conversion_values(self->conversion, weft_op_operands(op)).items;
  *room = (extent){.sizes = WEFT_NEW(scratch, weft_value *, self->shape.rank),
                   .strides = WEFT_NEW(scratch, weft_value *, self->shape.rank)};
  if (!next || !room->sizes || !room->strides)
    return false;
  for (uint32_t i = 0; i < self->shape.rank; i++)
    room->sizes[i] =
        self->shape.sizes[i] == WEFT_DYNAMIC ? *next++ : weft_llvm_memref_index(self, self->shape.sizes[i]);
  if (layout)
    lay_out_strides(self, room, next);
  else
    lay_out_rows(self, room);
  return room->count != NULL;
}

static bool replace_by_descriptor(const weft_llvm_memref *self, weft_op *op, const extent *room, weft_value *allocated,
                                  weft_value *aligned) {
  const weft_builder *builder = &self->builder;
  weft_value *value = weft_llvm_make_poison(builder, self->descriptor);
  value = weft_llvm_make_insert(builder, value, allocated, WEFT_LLVM_AT(WEFT_LLVM_ALLOCATED));
  value = weft_llvm_make_insert(builder, value, aligned, WEFT_LLVM_AT(WEFT_LLVM_ALIGNED));
  value = weft_llvm_make_insert(builder, value, room->offset ? room->offset : weft_llvm_memref_index(self, 0),
                                WEFT_LLVM_AT(WEFT_LLVM_OFFSET));
  for (uint32_t i = 0; i < self->shape.rank; i++)
    value = weft_llvm_make_insert(builder, value, room->sizes[i], WEFT_LLVM_AT(WEFT_LLVM_SIZES, i));
  for (uint32_t i = 0; i < self->shape.rank; i++)
    value = weft_llvm_make_insert(builder, value, room->strides[i], WEFT_LLVM_AT(WEFT_LLVM_STRIDES, i));
  return weft_conversion_replace(self->conversion, op, &value);
}

// ---- The heap

static weft_value *in_space_of(const weft_llvm_memref *self, weft_value *address, const weft_type *pointer) {
  return address && address->type != pointer
             ? weft_llvm_make_cast(&self->builder, &weft_llvm_addrspacecast_info, address, pointer)
             : address;
}

static weft_value *align_up(const weft_llvm_memref *self, weft_value *address, weft_value *alignment) {
  weft_value *number = weft_llvm_make_cast(&self->builder, &weft_llvm_ptrtoint_info, address, self->index);
  weft_value *slack = compute(self, alignment, &weft_llvm_sub_info, weft_llvm_memref_index(self, 1));
  weft_value *beyond = compute(self, number, &weft_llvm_add_info, slack);
  weft_value *aligned =
      compute(self, beyond, &weft_llvm_sub_info, compute(self, beyond, &weft_llvm_urem_info, alignment));
  return weft_llvm_make_cast(&self->builder, &weft_llvm_inttoptr_info, aligned, self->pointer);
}

// `malloc` aligns for any scalar. Anything else is aligned to its size, unless the op says otherwise.
bool weft_to_llvm_memref_alloc_lower(weft_conversion *conversion, weft_op *op) {
  weft_llvm_memref self;
  extent room;
  if (!weft_llvm_memref_open(&self, conversion, op, op->results->type) || !measure(&self, op, &room))
    return false;
  weft_value *bytes = bytes_up_to(&self, room.count, WEFT_LLVM_DYNAMIC_INDEX), *alignment = NULL;
  const weft_attr *stated = weft_memref_alloc_alignment(op);
  if (stated || self.type->type->kind > WEFT_TYPE_FLOAT) {
    alignment = stated ? weft_llvm_memref_index(&self, weft_attr_int(stated)) : weft_llvm_memref_element_bytes(&self);
    bytes = compute(&self, bytes, &weft_llvm_add_info, alignment);
  }
  weft_op *call = weft_llvm_call_library(conversion, &self.builder, "malloc", (weft_value_list){&bytes, 1},
                                         weft_llvm_state_of(conversion)->pointer);
  weft_value *allocated = in_space_of(&self, weft_op_result(call), self.pointer);
  return allocated && replace_by_descriptor(&self, op, &room, allocated,
                                            alignment ? align_up(&self, allocated, alignment) : allocated);
}

bool weft_to_llvm_memref_dealloc_lower(weft_conversion *conversion, weft_op *op) {
  weft_llvm_memref self;
  if (!weft_llvm_memref_open(&self, conversion, op, weft_memref_dealloc_memref(op)->type))
    return false;
  const weft_builder *builder = &self.builder;
  weft_value *descriptor = weft_conversion_value(conversion, weft_memref_dealloc_memref(op));
  weft_value *allocated =
      self.type->kind == WEFT_TYPE_MEMREF
          ? weft_llvm_make_extract(builder, descriptor, WEFT_LLVM_AT(WEFT_LLVM_ALLOCATED))
          : weft_llvm_make_load(builder, self.pointer,
                                weft_llvm_make_extract(builder, descriptor, WEFT_LLVM_AT(WEFT_LLVM_RANKED)));
  allocated = in_space_of(&self, allocated, weft_llvm_state_of(conversion)->pointer);
  return weft_conversion_replace_op(
      conversion, op, weft_llvm_call_library(conversion, builder, "free", (weft_value_list){&allocated, 1}, NULL));
}

// ---- The stack

bool weft_to_llvm_memref_alloca_lower(weft_conversion *conversion, weft_op *op) {
  weft_llvm_memref self;
  extent room;
  if (!weft_llvm_memref_open(&self, conversion, op, op->results->type) || !measure(&self, op, &room))
    return false;
  weft_value *start = weft_op_result(
      weft_llvm_alloca_build(&self.builder, room.count, self.element, weft_memref_alloca_alignment(op), self.pointer));
  return replace_by_descriptor(&self, op, &room, start, start);
}

// ---- Globals

static bool open_global(weft_llvm_memref *self, weft_conversion *conversion, weft_op *op, const weft_type *type) {
  return weft_llvm_memref_open(self, conversion, op, type) &&
         (!weft_type_layout(type) || weft_conversion_refuse(conversion, "a global cannot have a layout"));
}

static const weft_type *nested_arrays(const weft_llvm_memref *self) {
  const weft_type *type = self->element;
  for (uint32_t i = self->shape.rank; type && i--;)
    type = weft_llvm_array(self->builder.context, self->shape.sizes[i], type);
  return type;
}

static bool leave_undefined(const weft_llvm_memref *self, weft_op *global) {
  weft_builder inside = self->builder;
  inside.block = weft_block_create(inside.context, weft_op_regions(global).items);
  inside.next = NULL;
  weft_op *undefined =
      inside.block ? weft_llvm_mlir_undef_build(&inside, weft_llvm_mlir_global_global_type(global)) : NULL;
  return undefined && weft_llvm_return_build(&inside, undefined->results);
}

bool weft_to_llvm_memref_global_lower(weft_conversion *conversion, weft_op *op) {
  weft_context *context = conversion->context;
  weft_llvm_memref self;
  if (!open_global(&self, conversion, op, weft_memref_global_type(op)))
    return false;
  const weft_attr *value = weft_memref_global_initial_value(op);
  bool is_undefined = weft_attr_is(value, WEFT_ATTR_UNIT);
  bool is_private = value && weft_symbol_visibility(op) != WEFT_PUBLIC;
  if (value && !self.shape.rank && weft_attr_is_sequence(value))
    value = weft_attr_item(context, value, 0);
  weft_op *global = weft_llvm_make_global(
      &self.builder, weft_symbol_name(op), nested_arrays(&self), is_undefined ? NULL : value,
      is_private ? WEFT_LLVM_LINKAGE_PRIVATE : WEFT_LLVM_LINKAGE_EXTERNAL, weft_memref_global_constant(op));
  if (!global)
    return false;
  weft_op_slots(global)[WEFT_LLVM_MLIR_GLOBAL_ALIGNMENT_SLOT] = weft_memref_global_alignment(op);
  weft_op_slots(global)[WEFT_LLVM_MLIR_GLOBAL_ADDR_SPACE_SLOT] =
      weft_attr_signless(context, 32, weft_llvm_ptr_type_address_space(self.pointer));
  return (!is_undefined || leave_undefined(&self, global)) && weft_conversion_replace_op(conversion, op, global);
}

bool weft_to_llvm_memref_get_global_lower(weft_conversion *conversion, weft_op *op) {
  weft_llvm_memref self;
  extent room;
  if (!open_global(&self, conversion, op, op->results->type) || !measure(&self, op, &room))
    return false;
  const weft_builder *builder = &self.builder;
  weft_value *start =
      weft_op_result(weft_llvm_mlir_addressof_build(builder, weft_memref_get_global_name(op), self.pointer));
  weft_value *allocated = weft_llvm_make_cast(builder, &weft_llvm_inttoptr_info,
                                              weft_llvm_memref_index(&self, NOT_ALLOCATED), self.pointer);
  return replace_by_descriptor(&self, op, &room, allocated, start);
}
