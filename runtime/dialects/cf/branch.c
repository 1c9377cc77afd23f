// branch.c: the patterns of `cf.assert`, `cf.br` and `cf.cond_br`.
#include "dialects/cf/patterns.h"

#include "arith.def.h"
#include "ub.def.h"

#include "ir/context.h"
#include "ir/lists.h"

bool weft_cf_same_values(weft_operands a, weft_operands b) {
  for (uint32_t i = 0; a.count == b.count && i < a.count; i++)
    if (a.items[i].value != b.items[i].value)
      return false;
  return a.count == b.count;
}

static bool replace_with_br(weft_rewriter *rewriter, weft_op *op, weft_block *dest, weft_value_list values) {
  weft_builder builder = weft_rewriter_before(rewriter, op);
  return values.items && weft_rewriter_replace_op(rewriter, op, weft_cf_br_build(&builder, dest, values));
}

bool weft_cf_take_successor(weft_rewriter *rewriter, weft_op *op, uint32_t successor) {
  for (weft_branch branch = {.op = op}; weft_branch_next(&branch);)
    if (!successor--)
      return replace_with_br(rewriter, op, branch.edge->block,
                             weft_operand_values(weft_rewriter_context(rewriter), branch.operands));
  return false;
}

bool weft_cf_assert_canonicalize(weft_rewriter *rewriter, weft_op *op) {
  const weft_attr *condition = weft_value_constant(weft_cf_assert_condition(op));
  if (!weft_attr_is(condition, WEFT_ATTR_INTEGER) || !weft_attr_int(condition))
    return false;
  weft_rewriter_erase(rewriter, op);
  return true;
}

// ---- cf.br

static bool join_successor(weft_rewriter *rewriter, weft_op *op) {
  weft_block *dest = weft_cf_br_dest(op);
  weft_operands operands = weft_cf_br_dest_operands(op);
  if (dest == op->block || !weft_cf_only_edge(dest))
    return false;
  // Only in an unreachable cycle can a block be passed its own values by its one predecessor.
  for (uint32_t i = 0; i < operands.count; i++)
    if (weft_value_block(operands.items[i].value) == dest)
      return false;
  weft_rewriter_join(rewriter, op, dest, operands);
  return true;
}

bool weft_cf_br_canonicalize(weft_rewriter *rewriter, weft_op *op) {
  return join_successor(rewriter, op) || weft_cf_skip_empty_blocks(rewriter, op);
}

// ---- cf.cond_br

enum { TRUE_SUCCESSOR, FALSE_SUCCESSOR };

static bool take_constant(weft_rewriter *rewriter, weft_op *op) {
  const weft_attr *condition = weft_value_constant(weft_cf_cond_br_condition(op));
  return weft_attr_is(condition, WEFT_ATTR_INTEGER) &&
         weft_cf_take_successor(rewriter, op, weft_attr_int(condition) ? TRUE_SUCCESSOR : FALSE_SUCCESSOR);
}

static bool has_other_predecessor(const weft_block *block, const weft_op *branch) {
  const weft_edge *edge = block->incoming;
  while (edge && edge->owner == branch)
    edge = edge->next;
  return edge != NULL;
}

// With one destination, the choice is only between values. Selects make it, if the blocks can then be joined.
static bool select_operands(weft_rewriter *rewriter, weft_op *op) {
  weft_block *dest = weft_cf_cond_br_true_dest(op);
  weft_operands yes = weft_cf_cond_br_true_operands(op), no = weft_cf_cond_br_false_operands(op);
  if (!dest || dest != weft_cf_cond_br_false_dest(op) ||
      (!weft_cf_same_values(yes, no) && has_other_predecessor(dest, op)))
    return false;
  weft_builder builder = weft_rewriter_before(rewriter, op);
  weft_value **values = WEFT_NEW(&builder.context->scratch, weft_value *, yes.count);
  for (uint32_t i = 0; values && i < yes.count; i++) {
    weft_value *a = yes.items[i].value, *b = no.items[i].value, *condition = weft_cf_cond_br_condition(op);
    values[i] = a == b ? a : weft_rewriter_result(rewriter, weft_arith_select_build(&builder, condition, a, b));
  }
  return replace_with_br(rewriter, op, dest, (weft_value_list){values, yes.count});
}

// In a block that only one side of the branch leads to, the condition is known.
static bool assume_condition(weft_rewriter *rewriter, weft_op *op, const weft_block *dest, bool holds) {
  const weft_value *condition = weft_cf_cond_br_condition(op);
  if (!weft_cf_only_edge(dest) || !condition->uses->next)
    return false;
  weft_value *known = NULL;
  for (weft_op *user = dest->first; user; user = user->next) {
    for (uint32_t i = 0; i < user->operand_count; i++) {
      if (user->operands[i].value != condition)
        continue;
      known =
          weft_rewriter_constant(rewriter, op, weft_attr_bool(weft_rewriter_context(rewriter), holds), condition->type);
      if (known)
        weft_rewriter_set_operand(rewriter, &user->operands[i], known);
    }
  }
  return known != NULL;
}

static bool propagate_condition(weft_rewriter *rewriter, weft_op *op) {
  bool changed = assume_condition(rewriter, op, weft_cf_cond_br_true_dest(op), true);
  return assume_condition(rewriter, op, weft_cf_cond_br_false_dest(op), false) || changed;
}

static bool avoid_unreachable(weft_rewriter *rewriter, weft_op *op) {
  if (weft_op_is(weft_cf_cond_br_true_dest(op)->first, &weft_ub_unreachable_info))
    return weft_cf_take_successor(rewriter, op, FALSE_SUCCESSOR);
  return weft_op_is(weft_cf_cond_br_false_dest(op)->first, &weft_ub_unreachable_info) &&
         weft_cf_take_successor(rewriter, op, TRUE_SUCCESSOR);
}

bool weft_cf_cond_br_canonicalize(weft_rewriter *rewriter, weft_op *op) {
  return take_constant(rewriter, op) || weft_cf_skip_empty_blocks(rewriter, op) || select_operands(rewriter, op) ||
         propagate_condition(rewriter, op) || avoid_unreachable(rewriter, op);
}
