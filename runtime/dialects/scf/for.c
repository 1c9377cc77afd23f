// for.c: the patterns of `scf.for`.
#include "dialects/scf/patterns.h"

#include "tensor.def.h"

#include "dialects/shaped/patterns.h"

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
  weft_scf_trips count = weft_scf_count_trips(weft_scf_for_lower_bound(op), weft_scf_for_upper_bound(op),
                                              weft_scf_for_step(op), weft_scf_for_unsigned_cmp(op));
  if (count == WEFT_SCF_NO_TRIP)
    return weft_scf_replace(rewriter, op, weft_scf_for_inits(op));
  if (count == WEFT_SCF_ONE_TRIP)
    return inline_only_trip(rewriter, op);
  if (count == WEFT_SCF_SEVERAL_TRIPS && only_yields_outer_values(body))
    return weft_scf_inline(rewriter, op, body);
  return drop_carried(rewriter, op) || carry_sharper_types(rewriter, op);
}
