// while.c: the patterns of `scf.while`.
#include "dialects/scf/patterns.h"

#include "arith.def.h"

// Whether a carried value is its initial one on every trip.
static bool is_invariant(const weft_op *op, uint32_t index) {
  const weft_value *init = op->operands[index].value, *next = weft_scf_yielded(weft_scf_while_after(op), index);
  if (next->is_argument && weft_value_block(next) == weft_scf_while_after(op)->first)
    next = weft_scf_condition_values(weft_scf_end(weft_scf_while_before(op))).items[next->index].value;
  return next == init || next == weft_scf_while_carried(op).items[index];
}

// Drops the arguments of `before` that never change, that repeat another, or that nothing uses.
static bool drop_invariant(weft_rewriter *rewriter, weft_op *op) {
  weft_value_list carried = weft_scf_while_carried(op);
  weft_arena *scratch = &weft_rewriter_context(rewriter)->scratch;
  weft_map seen = {0};
  for (uint32_t i = 0; i < carried.count; i++) {
    weft_value *same = op->operands[i].value;
    if (!is_invariant(op, i))
      same = weft_scf_first_with(scratch, &seen, same, weft_scf_yielded(weft_scf_while_after(op), i), carried.items[i]);
    weft_rewriter_replace_uses(rewriter, carried.items[i], same);
  }
  bool has_unused = false;
  for (uint32_t i = 0; i < carried.count; i++) {
    carried.items[i]->mark = carried.items[i]->uses != NULL;
    has_unused |= !carried.items[i]->mark;
  }
  if (!has_unused || !weft_scf_keep_operands(rewriter, weft_scf_end(weft_scf_while_after(op)), carried) ||
      !weft_scf_keep_operands(rewriter, op, carried))
    return false;
  weft_block_keep_marked_arguments(weft_rewriter_context(rewriter), weft_scf_while_before(op)->first);
  return true;
}

// Drops the values that the condition forwards which come from outside, repeat another, or are not used.
static bool drop_forwarded(weft_rewriter *rewriter, weft_op *op) {
  weft_context *context = weft_rewriter_context(rewriter);
  weft_op *condition = weft_scf_end(weft_scf_while_before(op));
  weft_value_list forwarded = weft_scf_while_forwarded(op);
  weft_map seen = {0};
  for (uint32_t i = 0; i < forwarded.count; i++) {
    weft_value *value = weft_scf_condition_values(condition).items[i].value, *argument = forwarded.items[i];
    if (weft_value_block(value) != condition->block) {
      weft_scf_forward(rewriter, argument, value, &op->results[i], value);
    } else {
      weft_value *first = weft_scf_first_with(&context->scratch, &seen, value, NULL, argument);
      weft_scf_forward(rewriter, argument, first, &op->results[i], &op->results[first->index]);
    }
  }
  if (!weft_scf_mark_used(op, forwarded) || !weft_scf_keep_operands(rewriter, condition, forwarded))
    return false;
  weft_block_keep_marked_arguments(context, weft_scf_while_after(op)->first);
  return weft_scf_keep_results(rewriter, op);
}

// If the condition forwards the arguments of `before` in another order, the results in the order of those; else NULL.
static weft_value **results_in_carried_order(weft_arena *scratch, weft_op *op) {
  const weft_op *condition = weft_scf_end(weft_scf_while_before(op));
  weft_value **results =
      op->result_count == op->operand_count ? WEFT_NEW(scratch, weft_value *, op->result_count) : NULL;
  bool is_in_order = true;
  for (uint32_t i = 0; results && i < op->result_count; i++) {
    const weft_value *value = weft_scf_condition_values(condition).items[i].value;
    if (!value->is_argument || weft_value_block(value) != condition->block || results[value->index])
      return NULL;
    results[value->index] = &op->results[i];
    is_in_order &= value->index == i;
  }
  return is_in_order ? NULL : results;
}

// Makes a condition that only permutes the arguments of `before` forward them as they come.
static bool align_forwarded(weft_rewriter *rewriter, weft_op *op) {
  weft_context *context = weft_rewriter_context(rewriter);
  weft_value **results = results_in_carried_order(&context->scratch, op);
  if (!results)
    return false;
  weft_op *condition = weft_scf_end(weft_scf_while_before(op));
  weft_block *after = weft_scf_while_after(op)->first;
  for (uint32_t i = 0; i < op->result_count; i++) {
    weft_value *old = after->arguments[results[i]->index];
    weft_value *argument = weft_block_add_argument(context, after, old->type, weft_value_loc(old));
    if (!argument)
      return false;
    old->mark = false;
    argument->mark = true;
    weft_rewriter_replace_uses(rewriter, old, argument);
    weft_rewriter_set_operand(rewriter, &weft_scf_condition_values(condition).items[i], condition->block->arguments[i]);
  }
  weft_block_keep_marked_arguments(context, after);
  return weft_scf_retype(rewriter, op, (weft_value_list){results, op->result_count}) != NULL;
}

// In `after`, the condition is known to hold.
static bool assume_condition(weft_rewriter *rewriter, weft_op *op) {
  const weft_op *end = weft_scf_end(weft_scf_while_before(op));
  const weft_value *condition = weft_scf_condition_condition(end);
  weft_value_list forwarded = weft_scf_while_forwarded(op);
  weft_value *known = NULL;
  for (uint32_t i = 0; i < forwarded.count; i++) {
    if (weft_scf_condition_values(end).items[i].value != condition || !forwarded.items[i]->uses)
      continue;
    known =
        weft_rewriter_constant(rewriter, op, weft_attr_bool(weft_rewriter_context(rewriter), true), condition->type);
    if (known)
      weft_rewriter_replace_uses(rewriter, forwarded.items[i], known);
  }
  return known != NULL;
}

static bool are_opposite(weft_arith_int_predicate a, weft_arith_int_predicate b) {
  static const weft_arith_int_predicate pairs[][2] = {{WEFT_ARITH_INT_PREDICATE_EQ, WEFT_ARITH_INT_PREDICATE_NE},
                                                      {WEFT_ARITH_INT_PREDICATE_SLT, WEFT_ARITH_INT_PREDICATE_SGE},
                                                      {WEFT_ARITH_INT_PREDICATE_SLE, WEFT_ARITH_INT_PREDICATE_SGT},
                                                      {WEFT_ARITH_INT_PREDICATE_ULT, WEFT_ARITH_INT_PREDICATE_UGE},
                                                      {WEFT_ARITH_INT_PREDICATE_ULE, WEFT_ARITH_INT_PREDICATE_UGT}};
  for (uint32_t i = 0; i < WEFT_COUNT(pairs); i++)
    if ((pairs[i][0] == a && pairs[i][1] == b) || (pairs[i][0] == b && pairs[i][1] == a))
      return true;
  return false;
}

// Folds the comparisons that repeat or deny `test`, which holds, with `argument` for its operand `side`.
static bool fold_comparisons(weft_rewriter *rewriter, const weft_op *test, uint32_t side, const weft_value *argument) {
  bool changed = false;
  for (const weft_use *use = argument->uses, *next; use; use = next) {
    next = use->next;
    weft_op *user = use->owner;
    if (user->kind != test->kind || user->operands[!side].value != test->operands[!side].value)
      continue;
    weft_arith_int_predicate known = weft_arith_cmpi_predicate(test), asked = weft_arith_cmpi_predicate(user);
    if (known != asked && !are_opposite(known, asked))
      continue;
    const weft_attr *answer = weft_attr_bool(weft_rewriter_context(rewriter), known == asked);
    weft_value *constant = weft_rewriter_constant(rewriter, user, answer, user->results[0].type);
    if (constant)
      weft_rewriter_replace(rewriter, user, &constant);
    changed |= constant != NULL;
  }
  return changed;
}

static bool assume_comparison(weft_rewriter *rewriter, weft_op *op) {
  const weft_op *end = weft_scf_end(weft_scf_while_before(op)),
                *test = weft_value_op(weft_scf_condition_condition(end));
  weft_value_list forwarded = weft_scf_while_forwarded(op);
  bool changed = false;
  for (uint32_t i = 0; weft_op_is(test, &weft_arith_cmpi_info) && i < forwarded.count; i++)
    for (uint32_t side = 0; side < 2; side++)
      if (weft_scf_condition_values(end).items[i].value == test->operands[side].value)
        changed |= fold_comparisons(rewriter, test, side, forwarded.items[i]);
  return changed;
}

bool weft_scf_while_canonicalize(weft_rewriter *rewriter, weft_op *op) {
  return drop_invariant(rewriter, op) || drop_forwarded(rewriter, op) || assume_condition(rewriter, op) ||
         assume_comparison(rewriter, op) || align_forwarded(rewriter, op);
}
