// parallel.c: the patterns of `scf.parallel`.
#include "dialects/scf/patterns.h"

#include "ir/build.h"

// Replaces a loop over one point with its body, and each reduction with one use of its region.
static bool inline_only_point(weft_rewriter *rewriter, weft_op *op) {
  weft_op *reduce = weft_scf_end(weft_scf_parallel_body(op));
  weft_scf_hoist(rewriter, op, reduce->block);
  for (uint32_t i = 0; i < op->result_count; i++) {
    const weft_region *reduction = &weft_scf_reduce_reductions(reduce).items[i];
    weft_rewriter_replace_uses(rewriter, reduction->first->arguments[0], weft_scf_parallel_inits(op).items[i].value);
    weft_rewriter_replace_uses(rewriter, reduction->first->arguments[1], reduce->operands[i].value);
    weft_scf_hoist(rewriter, op, reduction->first);
    weft_rewriter_replace_uses(rewriter, &op->results[i], weft_scf_yielded(reduction, 0));
  }
  weft_rewriter_erase(rewriter, op);
  return true;
}

// Gives a loop new operands, for `count` dimensions.
static bool set_dimensions(weft_rewriter *rewriter, weft_op *op, uint32_t count, weft_value_list operands) {
  weft_context *context = weft_rewriter_context(rewriter);
  const uint32_t sizes[] = {count, count, count, op->result_count};
  weft_rewriter_touch(rewriter, op);
  return !context->heap.exhausted && weft_store_sizes(context, &op->kind->info->operands, sizes, weft_op_slots(op)) &&
         weft_op_set_operands(context, op, operands);
}

// Keeps the `count` dimensions whose variables are marked.
static bool keep_dimensions(weft_rewriter *rewriter, weft_op *op, uint32_t count) {
  weft_context *context = weft_rewriter_context(rewriter);
  weft_value_list variables = weft_scf_parallel_inductions(op);
  WEFT_VECTOR(weft_value *) kept = {0};
  for (uint32_t i = 0; i < op->operand_count; i++) // the bounds, the steps, and then the initial values
    if (i >= 3 * variables.count || variables.items[i % variables.count]->mark)
      WEFT_PUSH(&context->scratch, kept, op->operands[i].value);
  if (!set_dimensions(rewriter, op, count, (weft_value_list){kept.items, kept.count}))
    return false;
  weft_block_keep_marked_arguments(context, weft_scf_parallel_body(op)->first);
  return true;
}

// The loop that is all that `op` does, provided that the two span a box and neither has results or attributes; or NULL.
static weft_op *only_inner_loop(const weft_op *op) {
  weft_op *inner = weft_scf_parallel_body(op)->first->first;
  if (!weft_op_is(inner, &weft_scf_parallel_info) || inner->next->next || op->result_count || inner->result_count ||
      op->extra || inner->extra)
    return NULL;
  for (uint32_t i = 0; i < inner->operand_count; i++)
    if (weft_value_block(inner->operands[i].value) == inner->block)
      return NULL;
  return inner;
}

static bool join_nested(weft_rewriter *rewriter, weft_op *op) {
  weft_context *context = weft_rewriter_context(rewriter);
  weft_op *inner = only_inner_loop(op);
  if (!inner)
    return false;
  WEFT_VECTOR(weft_value *) operands = {0};
  for (uint32_t group = 0; group < 3; group++) { // the lower bounds, the upper bounds and the steps
    const weft_operands parts[] = {weft_op_operand_group(op, group), weft_op_operand_group(inner, group)};
    for (uint32_t part = 0; part < WEFT_COUNT(parts); part++)
      for (uint32_t i = 0; i < parts[part].count; i++)
        WEFT_PUSH(&context->scratch, operands, parts[part].items[i].value);
  }
  weft_value_list variables = weft_scf_parallel_inductions(inner);
  for (uint32_t i = 0; i < variables.count; i++) {
    weft_value *old = variables.items[i];
    weft_value *variable = weft_block_add_argument(context, inner->block, old->type, weft_value_loc(old));
    if (!variable)
      return false;
    weft_rewriter_replace_uses(rewriter, old, variable);
  }
  if (!set_dimensions(rewriter, op, inner->block->argument_count, (weft_value_list){operands.items, operands.count}))
    return false;
  weft_scf_hoist(rewriter, inner, weft_scf_parallel_body(inner)->first);
  weft_rewriter_erase(rewriter, inner);
  return true;
}

bool weft_scf_parallel_canonicalize(weft_rewriter *rewriter, weft_op *op) {
  weft_operands lower = weft_scf_parallel_lower_bounds(op), upper = weft_scf_parallel_upper_bounds(op);
  weft_operands steps = weft_scf_parallel_steps(op);
  weft_value_list variables = weft_scf_parallel_inductions(op);
  uint32_t kept = 0;
  for (uint32_t i = 0; i < variables.count; i++) {
    weft_scf_trips count =
        weft_scf_count_trips(lower.items[i].value, upper.items[i].value, steps.items[i].value, false);
    if (count == WEFT_SCF_NO_TRIP)
      return weft_scf_replace(rewriter, op, weft_scf_parallel_inits(op));
    if (count == WEFT_SCF_ONE_TRIP)
      weft_rewriter_replace_uses(rewriter, variables.items[i], lower.items[i].value);
    kept += variables.items[i]->mark = count != WEFT_SCF_ONE_TRIP;
  }
  if (kept == variables.count)
    return join_nested(rewriter, op);
  return kept ? keep_dimensions(rewriter, op, kept) : inline_only_point(rewriter, op);
}
