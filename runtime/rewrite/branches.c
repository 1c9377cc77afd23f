#include "rewrite/branches.h"

#include "ir/build.h"
#include "ir/lists.h"

static void append(weft_context *context, weft_value_vector *all, weft_value_list values) {
  for (uint32_t i = 0; i < values.count; i++)
    WEFT_PUSH(&context->scratch, *all, values.items[i]);
}

// The successor field that passes an operand field, or WEFT_NO_FIELD.
static uint32_t successor_passing(const weft_op_info *info, uint32_t operand_field) {
  for (uint32_t i = 0; i < info->successors.count; i++)
    if (info->successors.items[i].passes_operands && info->successors.items[i].operands == operand_field)
      return i;
  return WEFT_NO_FIELD;
}

// Appends what the edges of a successor field are to pass, and records how much that is for each.
static void append_passed(weft_context *context, weft_value_vector *all, weft_op *op, uint32_t successor,
                          const weft_value_list *passed) {
  const weft_field *field = &op->kind->info->successors.items[successor];
  weft_edges edges = weft_op_successor_group(op, successor);
  uint32_t *sizes = WEFT_NEW(&context->scratch, uint32_t, edges.count);
  for (uint32_t i = 0; sizes && i < edges.count; i++) {
    weft_value_list values = passed[&edges.items[i] - weft_op_edges(op).items];
    append(context, all, values);
    sizes[i] = values.count;
  }
  if (sizes && field->cardinality == WEFT_VARIADIC)
    weft_op_slots(op)[field->sizes] = weft_attr_i32_array(context, sizes, edges.count);
}

bool weft_branch_set_operands(weft_context *context, weft_op *op, const weft_value_list *passed) {
  const weft_op_info *info = op->kind->info;
  weft_value_vector all = {0};
  uint32_t sizes[WEFT_FIELD_LIMIT];
  for (uint32_t i = 0; i < info->operands.count; i++) {
    uint32_t start = all.count, successor = successor_passing(info, i);
    if (successor == WEFT_NO_FIELD)
      append(context, &all, weft_operand_values(context, weft_op_operand_group(op, i)));
    else
      append_passed(context, &all, op, successor, passed);
    sizes[i] = all.count - start;
  }
  return !context->heap.exhausted && weft_store_sizes(context, &info->operands, sizes, weft_op_slots(op)) &&
         weft_op_set_operands(context, op, (weft_value_list){all.items, all.count});
}

bool weft_branch_keep_marked(weft_context *context, weft_op *op) {
  weft_value_list *passed = WEFT_NEW(&context->scratch, weft_value_list, weft_op_edges(op).count), *list = passed;
  weft_value **kept = WEFT_NEW(&context->scratch, weft_value *, op->operand_count);
  if (!passed || !kept)
    return false;
  bool drops_any = false;
  for (weft_branch branch = {.op = op}; weft_branch_next(&branch); kept += list++->count) {
    list->items = kept;
    for (uint32_t i = 0; i < branch.operands.count; i++)
      if (branch.edge->block->arguments[i]->mark)
        kept[list->count++] = branch.operands.items[i].value;
    drops_any |= list->count != branch.operands.count;
  }
  return !drops_any || weft_branch_set_operands(context, op, passed);
}
