// loops.c: the patterns of `scf.for` and `scf.parallel`.
#include "dialects/scf/patterns.h"

#include "tensor.def.h"

#include "dialects/shaped/patterns.h"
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
      weft_scf_forward(rewriter, argument, init, &op->results[i], init);
    } else {
      weft_value *first = weft_scf_first_with(&context->scratch, &seen, init, next, argument);
      weft_scf_forward(rewriter, argument, first, &op->results[i], &op->results[first->index - 1]);
    }
  }
  if (!weft_scf_mark_used(op, carried) || !weft_scf_keep_operands(rewriter, weft_scf_end(body), carried) ||
      !weft_scf_keep_operands(rewriter, op, carried))
    return false;
  body->first->arguments[0]->mark = true;
  weft_block_keep_marked_arguments(context, body->first);
  return weft_scf_keep_results(rewriter, op);
}

// Whether a trip that gets a tensor of the shape of `type` as `argument` must yield one too, as `next`. Following only
// values with one use keeps the searches for different arguments apart.
static bool keeps_shape(const weft_value *argument, const weft_value *next, const weft_type *type) {
  while (weft_op_is(weft_value_op(next), &weft_tensor_insert_info) && !next->uses->next)
    next = weft_tensor_insert_tensor(weft_value_op(next));
  const weft_value *source = weft_tensor_sharper_source(next);
  return next == argument || (source && source->type == type);
}

// Gives a tensor another type, and its users a cast back, which `builder` makes.
static bool sharpen(weft_rewriter *rewriter, weft_builder builder, weft_value *value, const weft_type *type) {
  weft_op *cast = weft_tensor_cast_build(&builder, value, value->type);
  if (!cast)
    return false;
  weft_rewriter_replace_uses(rewriter, value, cast->results);
  weft_use_set(cast->operands, value);
  value->type = type;
  return true;
}

// Carries a tensor with the sizes that a cast before the loop forgets, if no trip can change them.
static bool carry_sharper_types(weft_rewriter *rewriter, weft_op *op) {
  weft_context *context = weft_rewriter_context(rewriter);
  weft_block *body = weft_scf_for_body(op)->first;
  weft_value_list carried = weft_scf_for_carried(op);
  bool changed = false;
  for (uint32_t i = 0; i < carried.count; i++) {
    weft_use *init = &weft_scf_for_inits(op).items[i], *next = &body->last->operands[i];
    weft_value *source = weft_tensor_sharper_source(init->value);
    if (!source || !keeps_shape(carried.items[i], next->value, source->type))
      continue;
    if (!sharpen(rewriter, weft_rewriter_before(rewriter, body->first), carried.items[i], source->type) ||
        !sharpen(rewriter, (weft_builder){context, op->block, op->next, op->loc}, &op->results[i], source->type))
      break;
    weft_builder builder = weft_rewriter_before(rewriter, body->last);
    weft_value *cast = weft_rewriter_result(rewriter, weft_tensor_cast_build(&builder, next->value, source->type));
    if (!cast)
      break;
    weft_rewriter_set_operand(rewriter, next, cast);
    weft_rewriter_set_operand(rewriter, init, source);
    changed = true;
  }
  return changed;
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
  return drop_carried(rewriter, op) || carry_sharper_types(rewriter, op);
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
    trips count = count_trips(lower.items[i].value, upper.items[i].value, steps.items[i].value, false);
    if (count == NO_TRIP)
      return weft_scf_replace(rewriter, op, weft_scf_parallel_inits(op));
    if (count == ONE_TRIP)
      weft_rewriter_replace_uses(rewriter, variables.items[i], lower.items[i].value);
    kept += variables.items[i]->mark = count != ONE_TRIP;
  }
  if (kept == variables.count)
    return join_nested(rewriter, op);
  return kept ? keep_dimensions(rewriter, op, kept) : inline_only_point(rewriter, op);
}
