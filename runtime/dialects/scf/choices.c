// choices.c: the patterns of `scf.if` and `scf.index_switch`.
#include "dialects/scf/patterns.h"

#include "arith.def.h"
#include "ir/lists.h"
#include "ub.def.h"

// Joining two `if`s copies their results, so a long row of them is joined only this far.
enum { JOINED_RESULT_LIMIT = 64 };
// How many ops back a condition is searched for a source of poison.
enum { POISON_SEARCH_DEPTH = 4 };
enum { THEN, ELSE };

static weft_region *side(const weft_op *op, uint32_t index) { return &weft_op_regions(op).items[index]; }

static bool drop_unused_results(weft_rewriter *rewriter, weft_op *op) {
  bool drops_any = false;
  for (uint32_t i = 0; i < op->result_count; i++) {
    op->results[i].mark = op->results[i].uses != NULL;
    drops_any |= !op->results[i].mark;
  }
  if (!drops_any)
    return false;
  weft_value_list results = weft_result_values(weft_rewriter_context(rewriter), op);
  for (uint32_t i = 0; i < weft_op_regions(op).count; i++)
    if (!weft_scf_keep_operands(rewriter, weft_scf_end(side(op, i)), results))
      return false;
  return weft_scf_keep_results(rewriter, op);
}

bool weft_scf_index_switch_canonicalize(weft_rewriter *rewriter, weft_op *op) {
  const weft_attr *argument = weft_value_constant(weft_scf_index_switch_argument(op));
  if (!weft_attr_is(argument, WEFT_ATTR_INTEGER))
    return drop_unused_results(rewriter, op);
  weft_regions cases = weft_scf_index_switch_case_regions(op);
  for (uint32_t i = 0; i < cases.count; i++)
    if (weft_attr_int_item(weft_scf_index_switch_cases(op), i) == weft_attr_int(argument))
      return weft_scf_inline(rewriter, op, &cases.items[i]);
  return weft_scf_inline(rewriter, op, weft_scf_index_switch_default_region(op));
}

// ---- One if

static bool take_constant(weft_rewriter *rewriter, weft_op *op) {
  const weft_attr *condition = weft_value_constant(weft_scf_if_condition(op));
  return weft_attr_is(condition, WEFT_ATTR_INTEGER) &&
         weft_scf_inline(rewriter, op, side(op, weft_attr_int(condition) ? THEN : ELSE));
}

// The value that a condition is the negation of, or NULL.
static weft_value *negated(const weft_value *condition) {
  const weft_op *op = weft_value_op(condition);
  const weft_attr *mask = weft_op_is(op, &weft_arith_xori_info) ? weft_value_constant(weft_arith_xori_rhs(op)) : NULL;
  return weft_attr_is(mask, WEFT_ATTR_INTEGER) && weft_attr_int(mask) ? weft_arith_xori_lhs(op) : NULL;
}

static void swap_sides(const weft_op *op) {
  weft_block *then_block = side(op, THEN)->first;
  weft_region_take(side(op, THEN), side(op, ELSE));
  weft_block_move(then_block, side(op, ELSE), NULL);
}

static bool drop_negation(weft_rewriter *rewriter, weft_op *op) {
  weft_value *plain = negated(weft_scf_if_condition(op));
  if (!plain || !side(op, ELSE)->first)
    return false;
  swap_sides(op);
  weft_rewriter_set_operand(rewriter, op->operands, plain);
  return true;
}

static bool assume_condition(weft_rewriter *rewriter, weft_op *op, uint32_t index) {
  const weft_value *condition = weft_scf_if_condition(op);
  const weft_block *block = side(op, index)->first;
  bool changed = false;
  for (weft_op *top = block && condition->uses->next ? block->first : NULL; top; top = top->next) {
    for (weft_op *user = top; user; user = weft_walk_next(top, user)) {
      for (uint32_t i = 0; i < user->operand_count; i++) {
        if (user->operands[i].value != condition)
          continue;
        const weft_attr *holds = weft_attr_bool(weft_rewriter_context(rewriter), index == THEN);
        weft_value *known = weft_rewriter_constant(rewriter, op, holds, condition->type);
        if (!known)
          return changed;
        weft_rewriter_set_operand(rewriter, &user->operands[i], known);
        changed = true;
      }
    }
  }
  return changed;
}

static bool is_made_inside(const weft_value *value, const weft_op *op) {
  return weft_block_owner(weft_value_block(value)) == op;
}

// A result that is one of two values from outside needs only a select.
static bool select_results(weft_rewriter *rewriter, weft_op *op) {
  weft_builder builder = weft_rewriter_before(rewriter, op);
  bool changed = false;
  for (uint32_t i = 0; i < op->result_count; i++) {
    weft_value *yes = weft_scf_yielded(side(op, THEN), i), *no = weft_scf_yielded(side(op, ELSE), i);
    if (!op->results[i].uses || is_made_inside(yes, op) || is_made_inside(no, op))
      continue;
    weft_value *chosen = yes;
    if (yes != no)
      chosen = weft_rewriter_result(rewriter, weft_arith_select_build(&builder, weft_scf_if_condition(op), yes, no));
    if (!chosen)
      break;
    weft_rewriter_replace_uses(rewriter, &op->results[i], chosen);
    weft_rewriter_touch(rewriter, op);
    changed = true;
  }
  return changed;
}

static bool drop_empty_else(weft_rewriter *rewriter, weft_op *op) {
  weft_region *region = side(op, ELSE);
  if (op->result_count || !region->first || !weft_scf_is_empty(region))
    return false;
  weft_rewriter_erase(rewriter, weft_scf_end(region));
  weft_block_erase(weft_rewriter_context(rewriter), region->first);
  return true;
}

// ---- Two ifs

// Whether arithmetic near a value may have made it poison. What comes from an argument, memory or a call is trusted.
static bool may_be_poison(const weft_value *value, uint32_t depth) {
  const weft_op *op = weft_value_op(value);
  if (!op || !op->kind->info->algebra)
    return weft_op_is(op, &weft_ub_poison_info);
  bool is_total = weft_op_is(op, &weft_arith_cmpi_info) || weft_op_is(op, &weft_arith_andi_info) ||
                  weft_op_is(op, &weft_arith_ori_info) || weft_op_is(op, &weft_arith_xori_info);
  return !is_total || !depth || may_be_poison(op->operands[0].value, depth - 1) ||
         may_be_poison(op->operands[1].value, depth - 1);
}

// The `if` that is all that `op` does, provided that the two give the same when either condition fails; or NULL.
static weft_op *only_inner_if(const weft_op *op) {
  weft_op *inner = side(op, THEN)->first->first;
  if (!weft_op_is(inner, &weft_scf_if_info) || inner->next->next || !weft_scf_is_empty(side(op, ELSE)) ||
      !weft_scf_is_empty(side(inner, ELSE)))
    return NULL;
  for (uint32_t i = 0; i < op->result_count; i++) {
    const weft_value *value = weft_scf_yielded(side(op, THEN), i);
    if (weft_value_op(value) == inner &&
        weft_scf_yielded(side(inner, ELSE), value->index) != weft_scf_yielded(side(op, ELSE), i))
      return NULL;
  }
  return inner;
}

static bool join_nested(weft_rewriter *rewriter, weft_op *op) {
  weft_op *inner = only_inner_if(op);
  // The outer condition may be all that keeps the program from branching on poison.
  if (!inner || may_be_poison(weft_scf_if_condition(inner), POISON_SEARCH_DEPTH))
    return false;
  weft_builder builder = weft_rewriter_before(rewriter, op);
  weft_op *both = weft_arith_andi_build(&builder, weft_scf_if_condition(op), weft_scf_if_condition(inner));
  if (!both)
    return false;
  select_results(rewriter, op); // these depend on the outer condition alone
  weft_rewriter_set_operand(rewriter, op->operands, weft_rewriter_result(rewriter, both));
  return weft_scf_inline(rewriter, inner, side(inner, THEN));
}

// The region of `op` that holds `inner`, or NULL.
static const weft_region *region_holding(const weft_op *op, const weft_op *inner) {
  while (inner && weft_op_parent(inner) != op)
    inner = weft_op_parent(inner);
  return inner ? inner->block->region : NULL;
}

// Inside `second`, a result of `first` is what the same side of `first` yields.
static void forward_results(weft_rewriter *rewriter, const weft_op *first, const weft_op *second) {
  for (uint32_t i = 0; i < first->result_count; i++) {
    for (weft_use *use = first->results[i].uses, *next; use; use = next) {
      next = use->next;
      const weft_region *region = region_holding(second, use->owner);
      if (region)
        weft_rewriter_set_operand(rewriter, use,
                                  weft_scf_yielded(side(first, region == side(second, THEN) ? THEN : ELSE), i));
    }
  }
}

// Moves the ops of `from` to the end of `region`, which then yields the values of both.
static bool append_side(weft_rewriter *rewriter, weft_region *region, weft_region *from) {
  weft_context *context = weft_rewriter_context(rewriter);
  if (!region->first || !from->first) {
    weft_region_take(region, from);
    return true;
  }
  weft_op *early = weft_scf_end(region), *late = weft_scf_end(from);
  uint32_t count = early->operand_count + late->operand_count;
  weft_value **values = WEFT_NEW(&context->scratch, weft_value *, count);
  for (uint32_t i = 0; values && i < count; i++)
    values[i] = i < early->operand_count ? early->operands[i].value : late->operands[i - early->operand_count].value;
  if (!values || !weft_op_set_operands(context, late, (weft_value_list){values, count}))
    return false;
  weft_rewriter_erase(rewriter, early);
  weft_block_join(context, region->first, from->first);
  return true;
}

// Joins `op` to an `if` just before it that has the same condition, or the opposite one.
static bool join_previous(weft_rewriter *rewriter, weft_op *op) {
  weft_op *first = op->previous;
  if (!weft_op_is(first, &weft_scf_if_info) || first->result_count + op->result_count > JOINED_RESULT_LIMIT)
    return false;
  const weft_value *early = weft_scf_if_condition(first), *late = weft_scf_if_condition(op);
  if (early != late && negated(early) != late && negated(late) != early)
    return false;
  if (early != late)
    swap_sides(op);
  forward_results(rewriter, first, op);
  weft_value *results[JOINED_RESULT_LIMIT];
  uint32_t count = first->result_count + op->result_count;
  for (uint32_t i = 0; i < count; i++)
    results[i] = i < first->result_count ? &first->results[i] : &op->results[i - first->result_count];
  if (!append_side(rewriter, side(first, THEN), side(op, THEN)) ||
      !append_side(rewriter, side(first, ELSE), side(op, ELSE)) ||
      !weft_scf_retype(rewriter, first, (weft_value_list){results, count}))
    return false;
  weft_rewriter_erase(rewriter, op);
  return true;
}

bool weft_scf_if_canonicalize(weft_rewriter *rewriter, weft_op *op) {
  return take_constant(rewriter, op) || drop_negation(rewriter, op) || join_previous(rewriter, op) ||
         join_nested(rewriter, op) || assume_condition(rewriter, op, THEN) || assume_condition(rewriter, op, ELSE) ||
         select_results(rewriter, op) || drop_empty_else(rewriter, op) || drop_unused_results(rewriter, op);
}
