// memref_copy.c: lowers memref.copy, to one memcpy if both buffers are contiguous.
//
// Otherwise it calls a private function that it adds to the module, so that the program needs no library, and no block
// has to be split. In C that would be:
//
//   void copy(index rank, index bytes, index *sizes, char *from, index *from_strides, char *to, index *to_strides) {
//     if (rank == 0)
//       memcpy(to, from, bytes);
//     else
//       for (index i = 0; i < *sizes; i++)
//         copy(rank - 1, bytes, sizes + 1, from + i * bytes * *from_strides, from_strides + 1,
//              to + i * bytes * *to_strides, to_strides + 1);
//   }
#include "llvm/convert/memref.h"

#include "ir/lists.h"
#include "weft/symbol.h"

// Its parameters. Each address is followed by its strides.
enum { RANK, BYTES, SIZES, FROM, FROM_STRIDES, TO, TO_STRIDES, PARAMETER_COUNT };

// ---- Contiguous buffers

static bool is_contiguous(const weft_llvm_memref *self) {
  if (self->type->kind != WEFT_TYPE_MEMREF)
    return false;
  int64_t stride = 1;
  for (uint32_t i = weft_type_layout(self->type) ? self->shape.rank : 0; i--;) {
    int64_t size = self->shape.sizes[i];
    if (size == WEFT_DYNAMIC || (size != 1 && self->layout.strides[i] != stride) ||
        __builtin_mul_overflow(stride, size, &stride))
      return false;
  }
  return true;
}

static weft_value *first_element(const weft_llvm_memref *self, weft_value *descriptor) {
  weft_value *aligned = weft_llvm_make_extract(&self->builder, descriptor, WEFT_LLVM_AT(WEFT_LLVM_ALIGNED));
  weft_value *offset = weft_llvm_make_extract(&self->builder, descriptor, WEFT_LLVM_AT(WEFT_LLVM_OFFSET));
  return weft_llvm_memref_advance(self, aligned, self->element, offset);
}

static weft_op *copy_at_once(const weft_llvm_memref *self, weft_value *source, weft_value *target) {
  const weft_builder *builder = &self->builder;
  weft_value *count = weft_llvm_memref_index(self, 1);
  for (uint32_t i = 0; i < self->shape.rank; i++)
    count = weft_llvm_make_binary(builder, &weft_llvm_mul_info, count,
                                  weft_llvm_make_extract(builder, source, WEFT_LLVM_AT(WEFT_LLVM_SIZES, i)));
  weft_value *bytes = weft_llvm_make_binary(builder, &weft_llvm_mul_info, count, weft_llvm_memref_element_bytes(self));
  weft_value *from = first_element(self, source);
  return weft_llvm_make_memcpy(builder, first_element(self, target), from, bytes);
}

// ---- The function

static weft_value *next_index(const weft_llvm_memref *self, weft_value *address) {
  return weft_llvm_make_offset(&self->builder, address, self->index, NULL, 1, WEFT_LLVM_NO_WRAP_NONE);
}

static bool branch_if(const weft_builder *builder, weft_value *lhs, weft_llvm_int_predicate predicate, weft_value *rhs,
                      weft_block *then, weft_block *otherwise, weft_value_list passed_otherwise) {
  const weft_attr *how = weft_attr_signless(builder->context, 64, predicate);
  weft_value *holds = how ? weft_op_result(weft_llvm_icmp_build(builder, how, lhs, rhs)) : NULL;
  return weft_llvm_cond_br_build(builder, holds, NULL, then, (weft_value_list){0}, otherwise, passed_otherwise);
}

static bool copy_slice(const weft_llvm_memref *self, const weft_op *function, weft_value *counter, weft_value *one) {
  const weft_builder *builder = &self->builder;
  weft_value *const *outer = weft_llvm_func_parameters(function).items, *inner[PARAMETER_COUNT];
  inner[RANK] = weft_llvm_make_binary(builder, &weft_llvm_sub_info, outer[RANK], one);
  inner[BYTES] = outer[BYTES];
  inner[SIZES] = next_index(self, outer[SIZES]);
  weft_value *scale = weft_llvm_make_binary(builder, &weft_llvm_mul_info, counter, outer[BYTES]);
  for (int side = FROM; side <= TO; side += TO - FROM) {
    weft_value *stride = weft_llvm_make_load(builder, self->index, outer[side + 1]);
    weft_value *distance = weft_llvm_make_binary(builder, &weft_llvm_mul_info, scale, stride);
    inner[side] =
        weft_llvm_memref_advance(self, outer[side], weft_type_integer(builder->context, 8, WEFT_SIGNLESS), distance);
    inner[side + 1] = next_index(self, outer[side + 1]);
  }
  return weft_llvm_make_call(builder, weft_symbol_name(function), (weft_value_list){inner, PARAMETER_COUNT}, NULL);
}

static bool define(weft_llvm_memref self, weft_op *function, const weft_type *const *types) {
  enum { ENTRY, ELEMENT, TEST, SLICE, EXIT, BLOCK_COUNT };
  weft_builder *builder = &self.builder;
  weft_context *context = builder->context;
  weft_block *blocks[BLOCK_COUNT];
  for (int i = 0; i < BLOCK_COUNT; i++)
    if (!(blocks[i] = weft_block_create(context, weft_op_regions(function).items)))
      return false;
  if (!weft_block_add_arguments(context, blocks[ENTRY], (weft_type_list){types, PARAMETER_COUNT}, builder->loc))
    return false;
  weft_value *const *given = blocks[ENTRY]->arguments;
  weft_value *counter = weft_block_add_argument(context, blocks[TEST], self.index, builder->loc);
  weft_op_slots(function)[WEFT_LLVM_FUNC_LINKAGE_SLOT] = weft_llvm_linkage_of(context, WEFT_LLVM_LINKAGE_PRIVATE);

  *builder = (weft_builder){context, blocks[ENTRY], NULL, builder->loc};
  weft_value *zero = weft_llvm_memref_index(&self, 0), *one = weft_llvm_memref_index(&self, 1);
  bool ok = zero && branch_if(builder, given[RANK], WEFT_LLVM_INT_PREDICATE_EQ, zero, blocks[ELEMENT], blocks[TEST],
                              (weft_value_list){&zero, 1});
  builder->block = blocks[ELEMENT];
  ok = ok && weft_llvm_make_memcpy(builder, given[TO], given[FROM], given[BYTES]) &&
       weft_llvm_return_build(builder, NULL);
  builder->block = blocks[TEST];
  ok = ok &&
       branch_if(builder, counter, WEFT_LLVM_INT_PREDICATE_SLT, weft_llvm_make_load(builder, self.index, given[SIZES]),
                 blocks[SLICE], blocks[EXIT], (weft_value_list){0});
  builder->block = blocks[SLICE];
  ok = ok && copy_slice(&self, function, counter, one) &&
       (counter = weft_llvm_make_binary(builder, &weft_llvm_add_info, counter, one)) &&
       weft_llvm_br_build(builder, blocks[TEST], (weft_value_list){&counter, 1});
  builder->block = blocks[EXIT];
  return ok && weft_llvm_return_build(builder, NULL);
}

// There is one for each pair of address spaces.
static const char *find_or_define(const weft_llvm_memref *from, const weft_llvm_memref *to, const weft_op *op) {
  weft_conversion *conversion = from->conversion;
  const char *name = weft_arena_format(&conversion->context->scratch, "weft.copy.p%u.p%u",
                                       (unsigned)weft_llvm_ptr_type_address_space(from->pointer),
                                       (unsigned)weft_llvm_ptr_type_address_space(to->pointer));
  if (!name || weft_llvm_find_symbol(conversion, op, weft_attr_string(conversion->context, weft_str_of(name))))
    return name;
  const weft_type *pointer = weft_llvm_state_of(conversion)->pointer;
  const weft_type *types[] = {from->index, from->index, pointer, from->pointer, pointer, to->pointer, pointer};
  if (!weft_llvm_declare_library(conversion, op, name, (weft_type_list){types, PARAMETER_COUNT}, NULL))
    return NULL;
  while (!weft_op_has(op, WEFT_TRAIT_SYMBOL_TABLE))
    op = weft_op_parent(op);
  return define(*from, weft_op_region_group(op, 0).items->first->first, types) ? name : NULL;
}

// ---- Its call

// The room for a descriptor is made at the start of the function, so that a loop does not use up the stack.
static weft_value *spill(const weft_llvm_memref *self, weft_value *descriptor) {
  weft_llvm_memref start = *self;
  const weft_op *owner = weft_block_owner(self->builder.block);
  while (!weft_op_has(owner, WEFT_TRAIT_ISOLATED_FROM_ABOVE) && weft_op_parent(owner))
    owner = weft_op_parent(owner);
  if (weft_op_regions(owner).count == 1 && !weft_op_has(owner, WEFT_TRAIT_SYMBOL_TABLE)) {
    start.builder.block = weft_op_entry(owner);
    start.builder.next = start.builder.block->first;
  }
  weft_value *room = weft_llvm_make_alloca(&start.builder, self->descriptor, weft_llvm_memref_index(&start, 1));
  return weft_llvm_make_store(&self->builder, descriptor, room) ? room : NULL;
}

// Sets the arguments at `side`, and those for the shape.
static void describe(const weft_llvm_memref *self, weft_value *descriptor, weft_value **arguments, int side) {
  const weft_builder *builder = &self->builder;
  bool is_ranked = self->type->kind == WEFT_TYPE_MEMREF;
  arguments[RANK] = is_ranked ? weft_llvm_memref_index(self, self->shape.rank)
                              : weft_llvm_make_extract(builder, descriptor, WEFT_LLVM_AT(WEFT_LLVM_RANK));
  weft_value *ranked =
      is_ranked ? spill(self, descriptor) : weft_llvm_make_extract(builder, descriptor, WEFT_LLVM_AT(WEFT_LLVM_RANKED));
  weft_value *aligned =
      weft_llvm_make_load(builder, self->pointer, weft_llvm_memref_field(self, ranked, WEFT_LLVM_ALIGNED));
  weft_value *offset = weft_llvm_memref_field(self, ranked, WEFT_LLVM_OFFSET);
  arguments[side] =
      weft_llvm_memref_advance(self, aligned, self->element, weft_llvm_make_load(builder, self->index, offset));
  arguments[SIZES] = next_index(self, offset);
  arguments[side + 1] = weft_llvm_memref_advance(self, arguments[SIZES], self->index, arguments[RANK]);
}

bool weft_to_llvm_memref_copy_lower(weft_conversion *conversion, weft_op *op) {
  weft_llvm_memref from, to;
  if (!weft_llvm_memref_open(&from, conversion, op, weft_memref_copy_source(op)->type) ||
      !weft_llvm_memref_open(&to, conversion, op, weft_memref_copy_target(op)->type))
    return false;
  weft_value *source = weft_conversion_value(conversion, weft_memref_copy_source(op));
  weft_value *target = weft_conversion_value(conversion, weft_memref_copy_target(op)), *arguments[PARAMETER_COUNT];
  if (is_contiguous(&from) && is_contiguous(&to))
    return weft_conversion_replace_op(conversion, op, copy_at_once(&from, source, target));
  const char *name = find_or_define(&from, &to, op);
  if (!name)
    return false;
  describe(&from, source, arguments, FROM);
  describe(&to, target, arguments, TO);
  arguments[BYTES] = weft_llvm_memref_element_bytes(&from);
  return weft_conversion_replace_op(
      conversion, op,
      weft_llvm_call_library(conversion, &from.builder, name, (weft_value_list){arguments, PARAMETER_COUNT}, NULL));
}
