// scf_loops.c: the patterns of `scf.for`, `scf.parallel` and `scf.while`.
#include "dialects/scf_patterns.h"

#include "arith.def.h"

#include "ir/build.h"

typedef enum trips { UNKNOWN_TRIPS, NO_TRIP, ONE_TRIP, SEVERAL_TRIPS } trips;

// Reads a constant as a number that orders as it does. One bit has no positive step, and is not worth the care.
static bool read_bound(const weft_value *value, bool is_unsigned, uint64_t *number) {
  const weft_attr *attr = weft_value_constant(value);
  if (!weft_attr_is(attr, WEFT_ATTR_INTEGER) || weft_type_width(attr->type) < 2 || weft_type_width(attr->type) > 64)
    return false;
  *number = is_unsigned ? weft_attr_words(attr)[0] : (uint64_t)weft_attr_int(attr) ^ UINT64_C(1) << 63;
  return true;
}

static trips count_trips(const weft_value *lower, const weft_value *upper, const weft_value *step, bool is_unsigned) {
  uint64_t from, to, stride;
  if (lower == upper)
    return NO_TRIP;
  if (!read_bound(lower, is_unsigned, &from) || !read_bound(upper, is_unsigned, &to))
    return UNKNOWN_TRIPS;
  if (from >= to)
    return NO_TRIP;
  if (!read_bound(step, true, &stride) || weft_attr_int(weft_value_constant(step)) <= 0)
    return UNKNOWN_TRIPS;
  return to - from <= stride ? ONE_TRIP : SEVERAL_TRIPS;
}

// Gives the uses of a block argument and of the result that goes with it to other values.
static void forward(weft_rewriter *rewriter, weft_value *argument, weft_value *inside, weft_value *result,
                    weft_value *outside) {
  weft_rewriter_replace_uses(rewriter, argument, inside);
  weft_rewriter_replace_uses(rewriter, result, outside);
}

// Marks the arguments and the results of `op` where either has uses. Returns whether any is left unmarked.
static bool mark_used(weft_op *op, weft_value_list arguments) {
  bool has_unused = false;
  for (uint32_t i = 0; i < arguments.count; i++) {
    arguments.items[i]->mark = op->results[i].mark = arguments.items[i]->uses || op->results[i].uses;
    has_unused |= !op->results[i].mark;
  }
  return has_unused;
}

// The first argument that was given with the same two values, which is `argument` if there is none.
static weft_value *first_with(weft_arena *scratch, weft_map *seen, const weft_value *a, const weft_value *b,
                              weft_value *argument) {
  const weft_value **pair = WEFT_NEW(scratch, const weft_value *, 2);
  if (!pair)
    return argument;
  pair[0] = a;
  pair[1] = b;
  weft_str key = {(const char *)pair, 2 * sizeof *pair};
  weft_value *first = weft_map_get_text(seen, key);
  if (!first)
    weft_map_set_text(seen, scratch, key, argument);
  return first ? first : argument;
}

// ---- scf.for

static bool inline_only_trip(weft_rewriter *rewriter, weft_op *op) {
  weft_value_list carried = weft_scf_for_carried(op);
  weft_rewriter_replace_uses(rewriter, weft_scf_for_induction(op), weft_scf_for_lower_bound(op));
  for (uint32_t i = 0; i < carried.count; i++)
    weft_rewriter_replace_uses(rewriter, carried.items[i], weft_scf_for_inits(op).items[i].value);
  return weft_scf_inline(rewriter, op, weft_scf_for_body(op));
}

static bool only_yields_outer_values(const weft_region *body) {
  for (uint32_t i = 0; i < weft_scf_end(body)->operand_count; i++)
    if (weft_value_block(weft_scf_yielded(body, i)) == body->first)
      return false;
  return weft_scf_is_empty(body);
}

// Drops the carried values that never change, that repeat another, or that nothing uses.
static bool drop_carried(weft_rewriter *rewriter, weft_op *op) {
  weft_context *context = weft_rewriter_context(rewriter);
  const weft_region *body = weft_scf_for_body(op);
  weft_value_list carried = weft_scf_for_carried(op);
  weft_map seen = {0};
  for (uint32_t i = 0; i < carried.count; i++) {
    weft_value *argument = carried.items[i], *init = weft_scf_for_inits(op).items[i].value;
    const weft_value *next = weft_scf_yielded(body, i);
    if (next == argument || next == init) {
      forward(rewriter, argument, init, &op->results[i], init);
    } else {
      weft_value *first = first_with(&context->scratch, &seen, init, next, argument);
      forward(rewriter, argument, first, &op->results[i], &op->results[first->index - 1]);
    }
  }
  if (!mark_used(op, carried) || !weft_scf_keep_operands(rewriter, weft_scf_end(body), carried) ||
      !weft_scf_keep_operands(rewriter, op, carried))
    return false;
  body->first->arguments[0]->mark = true;
  weft_block_keep_marked_arguments(context, body->first);
  return weft_scf_keep_results(rewriter, op);
}

bool weft_scf_for_canonicalize(weft_rewriter *rewriter, weft_op *op) {
  const weft_region *body = weft_scf_for_body(op);
  trips count = count_trips(weft_scf_for_lower_bound(op), weft_scf_for_upper_bound(op), weft_scf_for_step(op),
                            weft_scf_for_unsigned_cmp(op));
  if (count == NO_TRIP)
    return weft_scf_replace(rewriter, op, weft_scf_for_inits(op));
  if (count == ONE_TRIP)
    return inline_only_trip(rewriter, op);
  if (count == SEVERAL_TRIPS && only_yields_outer_values(body))
    return weft_scf_inline(rewriter, op, body);
  return drop_carried(rewriter, op);
}

// ---- scf.parallel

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

// Keeps the `count` dimensions whose variables are marked.
static bool keep_dimensions(weft_rewriter *rewriter, weft_op *op, uint32_t count) {
  weft_context *context = weft_rewriter_context(rewriter);
  weft_value_list variables = weft_scf_parallel_inductions(op);
  WEFT_VECTOR(weft_value *) kept = {0};
  for (uint32_t i = 0; i < op->operand_count; i++) // the bounds, the steps, and then the initial values
    if (i >= 3 * variables.count || variables.items[i % variables.count]->mark)
      WEFT_PUSH(&context->scratch, kept, op->operands[i].value);
  const uint32_t sizes[] = {count, count, count, op->result_count};
  if (context->heap.exhausted || !weft_store_sizes(context, &op->kind->info->operands, sizes, weft_op_slots(op)) ||
      !weft_op_set_operands(context, op, (weft_value_list){kept.items, kept.count}))
    return false;
  weft_block_keep_marked_arguments(context, weft_scf_parallel_body(op)->first);
  weft_rewriter_touch(rewriter, op);
  return true;
}

bool weft_scf_parallel_canonicalize(weft_rewriter *rewriter, weft_op *op) {
  weft_operands lower = weft_scf_parallel_lower_bounds(op), upper = weft_scf_parallel_upper_bounds(op);
  weft_operands steps = weft_scf_parallel_steps(op);
  weft_value_list variables = weft_scf_parallel_inductions(op);
  uint32_t kept = 0;
  for (uint32_t i = 0; i < variables.count; i++) {
    trips count = count_trips(lower.items[i].value, upper.items[i].value, steps.items[i].value, false);
    if (count == NO_TRIP)
      return weft_scf_replace(rewriter, op, weft_scf_parallel_inits(op));
    if (count == ONE_TRIP)
      weft_rewriter_replace_uses(rewriter, variables.items[i], lower.items[i].value);
    kept += variables.items[i]->mark = count != ONE_TRIP;
  }
  return kept < variables.count && (kept ? keep_dimensions(rewriter, op, kept) : inline_only_point(rewriter, op));
}

// ---- scf.while

// Whether a carried value is its initial one on every trip.
static bool is_invariant(const weft_op *op, uint32_t index) {
  const weft_value *init = op->operands[index].value, *next = weft_scf_yielded(weft_scf_while_after(op), index);
  if (next->is_argument && weft_value_block(next) == weft_scf_while_after(op)->first)
    next = weft_scf_condition_values(weft_scf_end(weft_scf_while_before(op))).items[next->index].value;
  return next == init || next == weft_scf_while_carried(op).items[index];
}

// Drops the arguments of `before` that never change, or that nothing uses.
static bool drop_invariant(weft_rewriter *rewriter, weft_op *op) {
  weft_value_list carried = weft_scf_while_carried(op);
  bool has_unused = false;
  for (uint32_t i = 0; i < carried.count; i++) {
    if (is_invariant(op, i))
      weft_rewriter_replace_uses(rewriter, carried.items[i], op->operands[i].value);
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
      forward(rewriter, argument, value, &op->results[i], value);
    } else {
      weft_value *first = first_with(&context->scratch, &seen, value, NULL, argument);
      forward(rewriter, argument, first, &op->results[i], &op->results[first->index]);
    }
  }
  if (!mark_used(op, forwarded) || !weft_scf_keep_operands(rewriter, condition, forwarded))
    return false;
  weft_block_keep_marked_arguments(context, weft_scf_while_after(op)->first);
  return weft_scf_keep_results(rewriter, op);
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
         assume_comparison(rewriter, op);
}
