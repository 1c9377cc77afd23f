// rewriter.c: makes the changes that patterns ask for, and queues the ops that each change may have given a match: the
// op itself, the op round it, and those whose results have lost a use.
#include "rewrite/greedy.h"

// An op with more operands and successors than this is costly to look at.
enum { NARROW_OP_LIMIT = 32 };

weft_context *weft_rewriter_context(const weft_rewriter *rewriter) { return rewriter->context; }

void weft_rewriter_enqueue(weft_rewriter *rewriter, weft_op *op) {
  if (!op || op == rewriter->root || op->is_queued || op->block == rewriter->erased)
    return;
  if (weft_op_regions(op).count || op->operand_count + weft_op_edges(op).count > NARROW_OP_LIMIT)
    op->is_queued = WEFT_PUSH(&rewriter->arena, rewriter->later, op);
  else
    op->is_queued = WEFT_PUSH(&rewriter->arena, rewriter->soon, op);
}

void weft_rewriter_touch(weft_rewriter *rewriter, weft_op *op) {
  rewriter->changed = true;
  weft_rewriter_enqueue(rewriter, op);
  weft_rewriter_enqueue(rewriter, weft_op_parent(op));
}

bool weft_rewriter_defer(weft_rewriter *rewriter, weft_op *op) {
  if (!rewriter->is_closing)
    op->is_queued = WEFT_PUSH(&rewriter->arena, rewriter->deferred, op);
  return !rewriter->is_closing;
}

// Ends a use. With no other the value may be dead, and with one it may be merged into its user.
static void release(weft_rewriter *rewriter, weft_use *use) {
  const weft_value *value = use->value;
  weft_use_set(use, NULL);
  if (value && (!value->uses || !value->uses->next))
    weft_rewriter_enqueue(rewriter, weft_value_op(value));
}

void weft_rewriter_set_operand(weft_rewriter *rewriter, weft_use *use, weft_value *value) {
  release(rewriter, use);
  weft_use_set(use, value);
  weft_rewriter_touch(rewriter, use->owner);
}

void weft_rewriter_replace_uses(weft_rewriter *rewriter, weft_value *value, weft_value *replacement) {
  while (value->uses && value != replacement) {
    weft_rewriter_touch(rewriter, value->uses->owner);
    weft_use_set(value->uses, replacement);
  }
}

void weft_rewriter_erase(weft_rewriter *rewriter, weft_op *op) {
  rewriter->changed = true;
  weft_rewriter_enqueue(rewriter, weft_op_parent(op));
  for (weft_op *inner = op; inner; inner = weft_walk_next(op, inner))
    for (uint32_t i = 0; i < inner->operand_count; i++)
      release(rewriter, &inner->operands[i]);
  for (weft_op *inner = op; inner; inner = weft_walk_next(op, inner))
    inner->is_queued = false;
  weft_op_drop_references(op);
  weft_op_move(op, rewriter->erased, NULL);
}

void weft_rewriter_replace(weft_rewriter *rewriter, weft_op *op, weft_value *const *values) {
  // In a graph region or an unreachable block an op can use its own result, and so fold to it.
  for (uint32_t i = 0; i < op->result_count; i++)
    if (weft_value_op(values[i]) == op)
      return;
  for (uint32_t i = 0; i < op->result_count; i++)
    weft_rewriter_replace_uses(rewriter, &op->results[i], values[i]);
  weft_rewriter_erase(rewriter, op);
}

bool weft_rewriter_replace_op(weft_rewriter *rewriter, weft_op *op, weft_op *replacement) {
  if (!replacement)
    return false;
  weft_rewriter_touch(rewriter, replacement);
  for (uint32_t i = 0; i < op->result_count; i++)
    weft_rewriter_replace_uses(rewriter, &op->results[i], &replacement->results[i]);
  weft_rewriter_erase(rewriter, op);
  return true;
}

void weft_rewriter_join(weft_rewriter *rewriter, weft_op *branch, weft_block *successor, weft_operands arguments) {
  weft_block *block = branch->block;
  for (uint32_t i = 0; i < arguments.count; i++)
    weft_rewriter_replace_uses(rewriter, successor->arguments[i], arguments.items[i].value);
  weft_rewriter_erase(rewriter, branch);
  weft_rewriter_touch(rewriter, weft_block_join(rewriter->context, block, successor)->last);
}

weft_value *weft_rewriter_result(weft_rewriter *rewriter, weft_op *op) {
  if (!op)
    return NULL;
  weft_rewriter_touch(rewriter, op);
  return op->results;
}
