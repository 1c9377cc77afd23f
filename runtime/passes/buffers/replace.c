#include "passes/buffers/replace.h"

#include "ir/attr.h"
#include "ir/context.h"
#include "memref.def.h"
#include "passes/arithmetic.h"
#include "passes/buffers/copies.h"
#include "passes/buffers/edit.h"
#include "rewrite/formula.h"
#include "scf.def.h"
#include "tensor.def.h"
#include "weft/symbol.h"
#include "weft/verify.h"

#include <assert.h>

static bool replace_with(const weft_replacer *self, weft_op *op, weft_value *value) {
  if (!value)
    return false;
  weft_value_replace_uses(op->results, value);
  weft_op_erase(self->context, op);
  return true;
}

// ---- Ops that name their replacement

static weft_op *build_alike(weft_replacer *self, weft_op *op, const weft_op_kind *kind, uint32_t first_result) {
  const weft_op_info *from = op->kind->info, *to = kind->info;
  weft_value_list operands[WEFT_FIELD_LIMIT] = {0};
  weft_type_list results[WEFT_FIELD_LIMIT] = {0};
  const weft_attr *slots[WEFT_FIELD_LIMIT] = {0};
  const weft_type *const *types = weft_result_types(self->context, op).items;
  for (uint32_t i = 0; i < from->operands.count; i++)
    operands[i] = weft_operand_values(self->context, weft_op_operand_group(op, i));
  for (uint32_t i = first_result; types && i < from->results.count; i++) {
    weft_results group = weft_op_result_group(op, i);
    results[i - first_result] = (weft_type_list){types + (group.items - op->results), group.count};
  }
  if (to == &weft_memref_alloc_info)
    slots[weft_op_kind_find_slot(kind, WEFT_STR("alignment"))] = self->alignment;
  for (uint32_t i = 0; i < op->kind->slot_count; i++) {
    int slot = weft_op_kind_find_slot(kind, weft_attr_bytes(op->kind->slot_names[i]));
    if (slot >= 0 && weft_op_slots(op)[i])
      slots[slot] = weft_op_slots(op)[i];
  }
  weft_builder builder = weft_builder_before(self->context, op);
  return self->context->heap.exhausted
             ? NULL
             : weft_op_build(&builder, to, &(weft_op_fields){operands, results, slots, NULL, 0});
}

static bool fits(const weft_op *op, const weft_op_kind *kind, uint32_t first_result) {
  const weft_op_info *from = op->kind->info, *to = kind->info;
  for (uint32_t i = 0; i < to->operands.count; i++) {
    uint32_t count = i < from->operands.count ? weft_op_operand_group(op, i).count : 0;
    if (to->operands.items[i].cardinality != WEFT_VARIADIC && count != 1 &&
        (count || to->operands.items[i].cardinality != WEFT_OPTIONAL))
      return false;
  }
  return kind->dialect && !op->has_control && !to->regions.count && !to->successors.count &&
         from->operands.count <= to->operands.count && from->results.count == to->results.count + first_result &&
         op->result_count >= first_result;
}

static bool replace_as_declared(weft_replacer *self, weft_op *op) {
  weft_context *context = self->context;
  const weft_attr *name = weft_builtin_bufferizable_becomes(context, op);
  const weft_use *destination = weft_destination_of(context, op);
  uint32_t first = destination != NULL;
  if (!name)
    return true;
  if (weft_op_is(op, &weft_tensor_cast_info) && op->operands->value->type == op->results->type)
    return replace_with(self, op, op->operands->value);
  const weft_op_kind *kind = weft_op_kind_named(context, weft_attr_bytes(name));
  if (!kind)
    return false;
  if (!fits(op, kind, first))
    return weft_op_error(context, op, "cannot become '%s', which %s", weft_attr_bytes(name).data,
                         kind->dialect ? "has other operands or results" : "is not a known op");
  weft_arena_mark mark = weft_arena_save(&context->scratch);
  weft_op *made = build_alike(self, op, kind, first);
  weft_arena_rewind(&context->scratch, mark);
  if (!made)
    return false;
  if (made->result_count + first != op->result_count)
    return weft_op_error(context, op, "cannot become '%s', which has other results", weft_attr_bytes(name).data);
  for (uint32_t i = 0; i < op->result_count; i++)
    weft_value_replace_uses(&op->results[i], i < first ? destination->value : &made->results[i - first]);
  weft_op_erase(context, op);
  return true;
}

// ---- Constants

typedef struct constants {
  weft_map globals; // by value
  weft_op *last;
  uint32_t next_number;
} constants;

static weft_op *add_global(weft_replacer *self, const weft_op *table, constants *known, const weft_op *op) {
  weft_context *context = self->context;
  const weft_attr *name;
  do
    name = weft_attr_format(context, "__constant_%u", known->next_number++);
  while (name && weft_symbols_find(self->symbols, table, name));
  const weft_attr *visibility = weft_attr_string(context, WEFT_STR("private")), *unit = weft_attr_unit(context);
  assert(table->has_control && "a symbol table has a region");
  weft_block *block = weft_op_entry(table);
  weft_builder builder = {context, block, known->last ? known->last->next : block->first, op->loc};
  if (!name || !visibility || !unit)
    return NULL;
  return known->last = weft_memref_global_build(&builder, name, visibility, op->results->type,
                                                weft_elements_of(op->results), unit, self->alignment);
}

static bool replace_constant(weft_replacer *self, weft_op *op) {
  const weft_op *table = weft_symbol_scope(op);
  if (!table || weft_type_element_count(op->results->type) < 0)
    return weft_op_error(self->context, op, "cannot become a global here");
  constants *known = weft_map_get(&self->tables, table);
  if (!known &&
      !((known = WEFT_NEW(self->arena, constants, 1)) && weft_map_set(&self->tables, self->arena, table, known)))
    return false;
  const weft_attr *value = weft_elements_of(op->results);
  const weft_op *global = weft_map_get(&known->globals, value);
  if (!global &&
      !((global = add_global(self, table, known, op)) && weft_map_set(&known->globals, self->arena, value, global)))
    return false;
  weft_builder builder = weft_builder_before(self->context, op);
  const weft_attr *name = weft_attr_symbol(self->context, weft_symbol_name(global));
  return name &&
         replace_with(self, op, weft_op_result(weft_memref_get_global_build(&builder, name, op->results->type)));
}

// Any buffer will do. What its type leaves open is as small as can be.
static bool replace_poison(weft_replacer *self, weft_op *op) {
  weft_builder builder = weft_builder_before(self->context, op);
  const weft_type *type = op->results->type;
  if (type->kind == WEFT_TYPE_MEMREF)
    return replace_with(self, op, weft_buffers_allocate(&builder, type, NULL, self->alignment));
  const weft_type *ranked = weft_type_memref(self->context, (weft_shape){0}, type->type, NULL, NULL);
  weft_value *buffer = weft_buffers_allocate(&builder, ranked, NULL, self->alignment);
  return replace_with(self, op, weft_op_result(weft_memref_cast_build(&builder, buffer, type)));
}

// ---- Ops that fill a buffer

static bool replace_from_elements(weft_replacer *self, weft_op *op) {
  weft_builder builder = weft_builder_before(self->context, op);
  weft_value *buffer = weft_buffers_allocate(&builder, op->results->type, NULL, self->alignment);
  weft_shape shape = weft_type_shape(op->results->type);
  weft_value **indices = WEFT_NEW(self->arena, weft_value *, shape.rank);
  weft_value **numbers = WEFT_NEW(self->arena, weft_value *, op->operand_count);
  for (uint32_t i = 0; indices && numbers && i < op->operand_count; i++) {
    for (uint32_t k = shape.rank, rest = i; k--; rest /= (uint32_t)shape.sizes[k]) {
      uint32_t index = rest % (uint32_t)shape.sizes[k];
      indices[k] = numbers[index] = numbers[index] ? numbers[index] : weft_make_index(&builder, index);
    }
    if (!weft_memref_store_build(&builder, op->operands[i].value, buffer, (weft_value_list){indices, shape.rank}, NULL,
                                 NULL))
      return false;
  }
  return indices && numbers && replace_with(self, op, buffer);
}

// Builds a loop for each dimension of a buffer, and moves the builder into the innermost.
static bool enter_loops(weft_builder *builder, weft_value *buffer, weft_value **indices) {
  uint32_t rank = weft_type_shape(buffer->type).rank;
  weft_value *zero = rank ? weft_make_index(builder, 0) : NULL, *one = rank ? weft_make_index(builder, 1) : NULL;
  for (uint32_t i = 0; i < rank; i++)
    indices[i] = weft_buffers_size(builder, buffer, i);
  for (uint32_t i = 0; i < rank; i++) {
    weft_op *loop = weft_scf_for_build(builder, zero, indices[i], one, (weft_value_list){0},
                                       (weft_type_list){&buffer->type, 0}, NULL);
    builder->block = loop ? weft_block_create(builder->context, weft_scf_for_body(loop)) : NULL;
    builder->next = NULL;
    if (!builder->block || !(builder->next = weft_scf_yield_build(builder, (weft_value_list){0})) ||
        !(indices[i] = weft_block_add_argument(builder->context, builder->block, zero->type, builder->loc)))
      return false;
  }
  return true;
}

// The op itself moves into the loops, where it works on one element.
static bool replace_elementwise(weft_replacer *self, weft_op *op) {
  enum { RANK_LIMIT = 32 };
  weft_value *model = NULL, *indices[RANK_LIMIT];
  for (uint32_t i = 0; !model && i < op->operand_count; i++)
    model = weft_type_is_memref(op->operands[i].value->type) ? op->operands[i].value : NULL;
  if (!model || model->type->kind != WEFT_TYPE_MEMREF || weft_type_shape(model->type).rank > RANK_LIMIT)
    return weft_op_error(self->context, op, "can only be bufferized with a known rank of up to %d", RANK_LIMIT);
  weft_value_list at = {indices, weft_type_shape(model->type).rank};
  weft_builder outside = weft_builder_before(self->context, op), inside = outside;
  weft_value **buffers = WEFT_NEW(self->arena, weft_value *, op->result_count);
  for (uint32_t i = 0; i < op->result_count; i++) {
    if (op->results[i].type->kind != WEFT_TYPE_MEMREF)
      return weft_op_error(self->context, op, "can only be bufferized if its results are ranked tensors");
    if (!buffers || !(buffers[i] = weft_buffers_allocate(&outside, op->results[i].type, model, self->alignment)))
      return false;
    weft_value_replace_uses(&op->results[i], buffers[i]);
    op->results[i].type = op->results[i].type->type;
  }
  if (!enter_loops(&inside, model, indices))
    return false;
  for (weft_use *use = op->operands; use < op->operands + op->operand_count; use++) {
    weft_value *element = use->value;
    if (weft_type_is_memref(element->type) &&
        !(element = weft_op_result(weft_memref_load_build(&inside, element, at, NULL, NULL))))
      return false;
    weft_use_set(use, element);
  }
  if (at.count)
    weft_op_move(op, inside.block, inside.next);
  inside.next = op->next;
  for (uint32_t i = 0; i < op->result_count; i++)
    if (!weft_memref_store_build(&inside, &op->results[i], buffers[i], at, NULL, NULL))
      return false;
  return true;
}

weft_replacement weft_replacement_for(const weft_op *op) {
  if (weft_op_is(op, &weft_tensor_from_elements_info))
    return replace_from_elements;
  if (weft_op_implements(op, &weft_builtin_bufferizable_info))
    return replace_as_declared;
  if (weft_op_has(op, WEFT_TRAIT_CONSTANT_LIKE) && weft_elements_of(op->results))
    return replace_constant;
  if (weft_op_has(op, WEFT_TRAIT_CONSTANT_LIKE) && weft_constant_is_poison(weft_value_constant(op->results)))
    return replace_poison;
  return weft_op_has(op, WEFT_TRAIT_ELEMENTWISE) ? replace_elementwise : NULL;
}
