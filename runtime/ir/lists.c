#include "ir/lists.h"

#include "ir/context.h"

// Room for a list of values, types or blocks.
static void *new_items(weft_context *context, size_t count) {
  return weft_arena_allocate(&context->scratch, count * sizeof(void *));
}

weft_value_list weft_operand_values(weft_context *context, weft_operands operands) {
  weft_value **values = new_items(context, operands.count);
  for (uint32_t i = 0; values && i < operands.count; i++)
    values[i] = operands.items[i].value;
  return (weft_value_list){values, values ? operands.count : 0};
}

weft_value_list weft_operand_values_after(weft_context *context, weft_value *first, weft_operands rest) {
  weft_value **values = first ? new_items(context, 1 + (size_t)rest.count) : NULL;
  for (uint32_t i = 0; values && i <= rest.count; i++)
    values[i] = i ? rest.items[i - 1].value : first;
  return (weft_value_list){values, values ? 1 + rest.count : 0};
}

weft_value_list weft_result_values(weft_context *context, weft_op *op) {
  weft_value **values = new_items(context, op->result_count);
  for (uint32_t i = 0; values && i < op->result_count; i++)
    values[i] = &op->results[i];
  return (weft_value_list){values, values ? op->result_count : 0};
}

weft_type_list weft_operand_types(weft_context *context, const weft_op *op) {
  const weft_type **types = new_items(context, op->operand_count);
  for (uint32_t i = 0; types && i < op->operand_count; i++)
    types[i] = op->operands[i].value->type;
  return (weft_type_list){types, types ? op->operand_count : 0};
}

weft_type_list weft_result_types(weft_context *context, const weft_op *op) {
  const weft_type **types = new_items(context, op->result_count);
  for (uint32_t i = 0; types && i < op->result_count; i++)
    types[i] = op->results[i].type;
  return (weft_type_list){types, types ? op->result_count : 0};
}

weft_type_list weft_value_types(weft_context *context, weft_value_list values) {
  const weft_type **types = new_items(context, values.count);
  for (uint32_t i = 0; types && i < values.count; i++) {
    if (!values.items[i])
      return (weft_type_list){0};
    types[i] = values.items[i]->type;
  }
  return (weft_type_list){types, types ? values.count : 0};
}

weft_block_list weft_successor_blocks(weft_context *context, const weft_op *op) {
  weft_edges edges = weft_op_edges(op);
  weft_block **blocks = new_items(context, edges.count);
  for (uint32_t i = 0; blocks && i < edges.count; i++)
    blocks[i] = edges.items[i].block;
  return (weft_block_list){blocks, blocks ? edges.count : 0};
}

// ---- Ops

weft_op_parts weft_op_parts_of(weft_context *context, const weft_op *op) {
  return (weft_op_parts){.kind = op->kind,
                         .loc = op->loc,
                         .operands = weft_operand_values(context, weft_op_operands(op)),
                         .result_types = weft_result_types(context, op),
                         .slots = weft_op_slots(op),
                         .extra = op->extra,
                         .successors = weft_successor_blocks(context, op),
                         .region_count = weft_op_regions(op).count};
}

weft_op *weft_op_remake(weft_context *context, weft_op *old, const weft_op_parts *parts) {
  weft_op *op = context->heap.exhausted ? NULL : weft_op_create(context, parts);
  if (!op)
    return NULL;
  weft_op_move(op, old->block, old);
  weft_regions regions = weft_op_regions(old);
  for (uint32_t i = 0; i < regions.count; i++)
    weft_region_take(&weft_op_regions(op).items[i], &regions.items[i]);
  return op;
}

// ---- Blocks

bool weft_block_add_arguments(weft_context *context, weft_block *block, weft_type_list types, weft_loc loc) {
  for (uint32_t i = 0; block && i < types.count; i++)
    if (!weft_block_add_argument(context, block, types.items[i], loc))
      return false;
  return block && !context->heap.exhausted;
}

bool weft_block_take_results(weft_context *context, weft_block *block, weft_op *op) {
  for (uint32_t i = 0; i < op->result_count; i++) {
    weft_value *argument = weft_block_add_argument(context, block, op->results[i].type, op->loc);
    if (!argument)
      return false;
    weft_value_replace_uses(&op->results[i], argument);
  }
  return true;
}
