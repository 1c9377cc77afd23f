// execute_region.c: merges an `scf.execute_region` into the region round it.
//
// A region of several blocks splits the block that it stands in, at the cost of moving the ops that follow it. So all
// those of one block go together, the last first, and only at the end of a round, when no branch can join the pieces
// again in between. No op is then moved twice.
#include "dialects/scf/patterns.h"

#include "cf.def.h"
#include "ub.def.h"

#include "ir/fields.h"
#include "ir/lists.h"
#include "passes/inline_call.h"

// Whether a terminator means the same outside the region, or can be made to.
static bool is_movable(const weft_op *end) {
  return weft_op_is(end, &weft_scf_yield_info) || weft_op_is(end, &weft_ub_unreachable_info) ||
         weft_op_edges(end).count;
}

static bool can_inline_blocks(const weft_op *op) {
  if (!weft_op_is(op, &weft_scf_execute_region_info) || weft_scf_execute_region_no_inline(op))
    return false;
  const weft_region *region = weft_scf_execute_region_region(op);
  for (const weft_block *block = region->first; block; block = block->next)
    if (!is_movable(block->last))
      return false;
  return region->first != region->last;
}

static bool has_room_for_blocks(const weft_op *op) {
  const weft_op *owner = weft_op_parent(op);
  return weft_call_has_room_for_blocks(op) &&
         !weft_op_region_is_graph(owner, (uint32_t)(op->block->region - weft_op_regions(owner).items));
}

// Replaces the last op of a block with a branch that passes its operands.
static bool end_with_branch(weft_rewriter *rewriter, weft_op *end, weft_block *dest) {
  weft_builder builder = weft_rewriter_before(rewriter, end);
  weft_value_list values = weft_operand_values(builder.context, weft_op_operands(end));
  if (!values.items || !weft_cf_br_build(&builder, dest, values))
    return false;
  weft_rewriter_erase(rewriter, end);
  return true;
}

// The ops after `op` become a block, which its yields branch to.
static bool inline_blocks(weft_rewriter *rewriter, weft_op *op) {
  weft_context *context = weft_rewriter_context(rewriter);
  const weft_region *region = weft_scf_execute_region_region(op);
  weft_block *entry = region->first, *rest = weft_block_split(context, op->block, op->next);
  if (!rest)
    return false;
  for (uint32_t i = 0; i < op->result_count; i++) {
    weft_value *argument = weft_block_add_argument(context, rest, op->results[i].type, op->loc);
    if (!argument)
      return false;
    weft_rewriter_replace_uses(rewriter, &op->results[i], argument);
  }
  for (weft_block *block; (block = region->first);) {
    weft_block_move(block, rest->region, rest);
    if (weft_op_is(block->last, &weft_scf_yield_info) && !end_with_branch(rewriter, block->last, rest))
      return false;
  }
  return end_with_branch(rewriter, op, entry);
}

bool weft_scf_execute_region_canonicalize(weft_rewriter *rewriter, weft_op *op) {
  const weft_region *region = weft_scf_execute_region_region(op);
  if (region->first == region->last)
    return !weft_scf_execute_region_no_inline(op) && weft_op_is(weft_scf_end(region), &weft_scf_yield_info) &&
           weft_scf_inline(rewriter, op, region);
  if (!has_room_for_blocks(op) || !can_inline_blocks(op) || weft_rewriter_defer(rewriter, op))
    return false;
  for (weft_op *each = op->block->last, *previous; each; each = previous) {
    previous = each->previous;
    if (can_inline_blocks(each) && !inline_blocks(rewriter, each))
      return false;
  }
  return true;
}
