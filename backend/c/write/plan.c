// plan.c: decides which values get a variable.
//
// A value is written inside the expression of its user if it has only that one, in its own block, and the author has
// not named it. Each block is gone through backwards: an op offers room to its operands, and their ops take it or not.
#include "c/write/writer.h"

#include "c11.def.h"
#include "ir/dominance.h"

enum { STATEMENT_ROOM = 14, OPERATOR_ROOM = 3, CAST_ROOM = 1 };

static bool add_plan(weft_c_writer *self, weft_value *value) {
  value->mark = self->plans.count;
  return WEFT_PUSH(&self->locals, self->plans, (weft_c_plan){0});
}

// Whether C gives the op's expression the value that a variable of the result's type would have.
static bool needs_no_conversion(const weft_op *op, const weft_c_form *form) {
  const weft_type *type = op->results->type;
  if (form->role != WEFT_C_CLOSED && form->role != WEFT_C_PROMOTING)
    return true;
  bool is_shift =
      weft_op_is(op, &weft_emitc_bitwise_left_shift_info) || weft_op_is(op, &weft_emitc_bitwise_right_shift_info);
  for (uint32_t i = 0; i < (is_shift ? 1 : op->operand_count); i++)
    if (op->operands[i].value->type != type)
      return false;
  return weft_type_width(type) >= 32 || weft_c_integer_width(type) >= (form->role == WEFT_C_CLOSED ? 8 : 32);
}

// C may fuse a product with a sum in the same expression, and round only once.
static bool may_contract(const weft_op *op, const weft_op *user) {
  return weft_op_is(op, &weft_emitc_mul_info) && op->results->type->kind == WEFT_TYPE_FLOAT && user->result_count &&
         !weft_op_is(user, &weft_emitc_mul_info) && !weft_op_is(user, &weft_emitc_div_info);
}

// GCC makes `-x` of `0.0 - x` if it sees that x is a converted integer or a choice of constants, though x may be 0.
static bool may_mistake_zero(const weft_op *op, const weft_op *user) {
  return op->results->type->kind == WEFT_TYPE_FLOAT && op->operand_count &&
         weft_c_integer_width(op->operands->value->type) && user->result_count &&
         user->results->type->kind == WEFT_TYPE_FLOAT;
}

// A compiler that sees a narrower range in a comparison's operand may warn that the outcome is foregone.
static bool hides_its_range(const weft_op *op, const weft_c_form *form) {
  return form->role == WEFT_C_READ || weft_op_is(op, &weft_c11_part_info) ||
         (weft_op_is(op, &weft_emitc_cast_info) &&
          weft_c_integer_width(op->operands->value->type) == weft_c_integer_width(op->results->type));
}

static bool is_inline(const weft_c_writer *self, const weft_op *op, const weft_c_form *form, uint32_t effects_after) {
  if (form->role == WEFT_C_STATEMENT || op->result_count != 1)
    return false;
  if (form->role == WEFT_C_AT_USES || weft_op_is(weft_op_parent(op), &weft_emitc_expression_info))
    return true;
  const weft_value *value = op->results;
  const weft_c_plan *plan = weft_c_plan_of(self, value);
  if (!plan->room || value->uses->next || weft_c_given_name(self, value).size)
    return false;
  const weft_op *user = value->uses->owner;
  if (form->role == WEFT_C_EFFECT)
    return user == op->next && user->operand_count == 1 && weft_op_has(user, WEFT_TRAIT_RETURN_LIKE) &&
           weft_op_has(weft_op_parent(op), WEFT_TRAIT_ISOLATED_FROM_ABOVE) &&
           !weft_op_attr(op, WEFT_STR("do_not_inline"));
  return (form->role != WEFT_C_READ || plan->effects_after == effects_after) && needs_no_conversion(op, form) &&
         !may_contract(op, user) && !may_mistake_zero(op, user) && (!plan->is_compared || hides_its_range(op, form)) &&
         !(weft_op_is(op, &weft_c11_describe_info) && user->result_count);
}

// Whether an op's operand is written just once, and evaluated before anything that the op does.
static bool takes_expression(const weft_op *op, uint32_t operand) {
  if (weft_op_is(op, &weft_scf_for_info) || weft_op_is(op, &weft_emitc_for_info))
    return operand != 1 && operand != 2;
  return !weft_op_is(op, &weft_scf_parallel_info) && !weft_op_is(op, &weft_scf_reduce_info) &&
         !weft_op_is(op, &weft_emitc_expression_info) && !weft_op_is(op, &weft_emitc_call_opaque_info) &&
         !weft_op_is(op, &weft_emitc_verbatim_info);
}

static void offer_room(const weft_c_writer *self, const weft_op *op, weft_c_plan offer) {
  for (uint32_t i = 0; i < op->operand_count; i++) {
    const weft_value *operand = op->operands[i].value;
    if (!operand->is_argument && weft_value_block(operand) == op->block && takes_expression(op, i))
      *weft_c_plan_of(self, operand) = offer;
  }
}

static void plan_block(weft_c_writer *self, const weft_block *block) {
  uint32_t effects_after = 0;
  for (const weft_op *op = block->last; op; op = op->previous) {
    const weft_c_form *form = weft_c_form_of(self, op);
    effects_after += form->role <= WEFT_C_EFFECT;
    weft_c_plan offer = {.effects_after = effects_after, .room = STATEMENT_ROOM};
    bool is_cast = weft_op_is(op, &weft_emitc_cast_info);
    if (is_inline(self, op, form, effects_after)) {
      weft_c_plan *plan = weft_c_plan_of(self, op->results);
      uint8_t used = is_cast || form->level == WEFT_C_POSTFIX ? CAST_ROOM : OPERATOR_ROOM;
      if (form->role != WEFT_C_EFFECT)
        offer.effects_after = plan->effects_after;
      offer.room = plan->room > used && !op->results->uses->next ? (uint8_t)(plan->room - used) : 0;
      offer.is_compared = is_cast && plan->is_compared;
      plan->is_inline = true;
    }
    offer.is_compared |= weft_op_is(op, &weft_emitc_cmp_info) && weft_c_integer_width(op->operands->value->type);
    offer_room(self, op, offer);
  }
}

// ---- The order of blocks

// If so, each block comes after those that dominate it, and each variable is declared before it is used.
static bool is_entered_from_above(const weft_region *region) {
  uint32_t position = 0;
  for (weft_block *block = region->first; block; block = block->next)
    block->mark = position++;
  for (const weft_block *block = region->first->next; block; block = block->next) {
    const weft_edge *edge = block->incoming;
    while (edge && edge->owner->block->mark >= block->mark)
      edge = edge->next;
    if (!edge)
      return false;
  }
  return true;
}

// Every block can be reached.
static bool order_blocks(weft_c_writer *self, weft_region *region) {
  if (!region->first || is_entered_from_above(region))
    return true;
  weft_dominance tree = weft_dominance_compute(region, &self->locals);
  uint32_t count = region->last->mark + 1;
  weft_block **blocks = WEFT_NEW(&self->locals, weft_block *, count + 1);
  if (!tree.nodes || !blocks)
    return false;
  for (weft_block *block = region->first; block; block = block->next)
    blocks[tree.nodes[block->mark].start - tree.nodes[0].start] = block;
  for (uint32_t i = 0; i < count; i++)
    weft_block_move(blocks[i], region, NULL);
  return true;
}

// ---- A function

static bool add_plans(weft_c_writer *self, weft_op *op) {
  for (uint32_t i = 0; i < op->result_count; i++)
    if (!add_plan(self, &op->results[i]))
      return false;
  weft_regions regions = weft_op_regions(op);
  for (uint32_t i = 0; i < regions.count; i++) {
    if (!order_blocks(self, &regions.items[i]))
      return false;
    for (const weft_block *block = regions.items[i].first; block; block = block->next)
      for (uint32_t k = 0; k < block->argument_count; k++)
        if (!add_plan(self, block->arguments[k]))
          return false;
  }
  return true;
}

bool weft_c_plan_function(weft_c_writer *self, weft_op *function) {
  for (weft_op *op = function; op; op = weft_walk_next(function, op)) {
    if (op != function && !weft_c_form_of(self, op)) {
      self->op = op;
      weft_c_fail(self, "it has no place in a function");
    }
    if (self->has_failed || !add_plans(self, op))
      return false;
  }
  for (const weft_op *op = function; op; op = weft_walk_next(function, op))
    for (uint32_t i = 0; i < weft_op_regions(op).count; i++)
      for (const weft_block *block = weft_op_regions(op).items[i].first; block; block = block->next)
        plan_block(self, block);
  return true;
}
