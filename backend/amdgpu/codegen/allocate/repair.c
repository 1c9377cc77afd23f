// repair.c: adds the copies that let the next round succeed where this one has not.
#include "amdgpu/codegen/allocate/allocator.h"

const char weft_spilled_fate[] = "spilled", weft_brief_fate[] = "brief";

// Copies `source` just before `next`. `fate` may be NULL.
static weft_value *insert_copy(weft_allocation *self, weft_value *source, const weft_type *type, weft_op *next,
                               weft_loc loc, const char *fate) {
  weft_op *copy = weft_low_copy_build(&(weft_builder){self->context, next->block, next, loc}, source, type, NULL);
  return copy && weft_map_set(&self->fates, self->function->arena, copy->results, fate) ? copy->results : NULL;
}

// ---- Ties

bool weft_repair_ties(weft_allocation *self) {
  for (uint32_t i = 0; i < self->loose_ties.count; i++) {
    weft_use *use = self->loose_ties.items[i];
    weft_op *op = use->owner;
    const weft_isa_key *key = weft_amdgpu_key(self->function, op);
    uint32_t result = 0;
    while (weft_low_tied_operand(op, key, result) != use - op->operands)
      result++;
    if (weft_map_get(&self->fates, use->value) == weft_brief_fate && use->value->type == op->results[result].type &&
        !use->value->uses->next && weft_value_op(use->value)->next == op)
      return weft_op_error(self->context, op, "cannot have its result in the registers of operand #%td",
                           use - op->operands);
    weft_value *copy = insert_copy(self, use->value, op->results[result].type, op, op->loc, weft_brief_fate);
    if (!copy)
      return false;
    weft_use_set(use, copy);
  }
  return true;
}

// ---- Spills

// Whether an op's values can be in slots, since all that it does with them is to move them.
static bool takes_slots(const weft_op *op) {
  const weft_op_info *info = op->kind->info;
  return weft_amdgpu_only_moves(op) || info == &weft_low_br_info || info == &weft_low_return_info ||
         info == &weft_low_func_call_info || info == &weft_low_spill_info || info == &weft_low_reload_info;
}

// Makes `value` brief, and returns the copy of it that takes over its uses.
static weft_value *store(weft_allocation *self, weft_value *value, const weft_type *type, const char *fate) {
  weft_op *definition = weft_value_op(value), *next = definition ? definition->next : weft_value_block(value)->first;
  weft_value *kept = insert_copy(self, value, type, next, weft_value_loc(value), fate);
  if (!kept || !weft_map_set(&self->fates, self->function->arena, value, weft_brief_fate))
    return NULL;
  weft_value_replace_uses(value, kept);
  weft_use_set(weft_value_op(kept)->operands, value);
  return kept;
}

// Whether a use can have `kept` as it is, in a slot or else in scalar registers.
static bool takes_as_it_is(const weft_use *use, const weft_value *kept, bool is_slot) {
  const weft_op *op = use->owner;
  if (is_slot)
    return takes_slots(op);
  if (weft_op_is(op, &weft_low_br_info))
    return weft_low_br_dest(op)->arguments[use - op->operands]->type == kept->type;
  return weft_op_is(op, &weft_low_copy_info) && op->results->type == kept->type;
}

// Gives each op that needs it a brief copy of `kept`.
static bool reload(weft_allocation *self, weft_value *kept, const weft_type *type, bool is_slot) {
  WEFT_VECTOR(weft_use *) uses = {0};
  for (weft_use *use = kept->uses; use; use = use->next)
    if (!takes_as_it_is(use, kept, is_slot) && !WEFT_PUSH(&self->round, uses, use))
      return false;
  for (uint32_t i = 0; i < uses.count; i++) {
    weft_op *user = uses.items[i]->owner;
    if (uses.items[i]->value != kept)
      continue;
    weft_value *copy = insert_copy(self, kept, type, user, user->loc, weft_brief_fate);
    if (!copy)
      return false;
    for (uint32_t k = 0; k < user->operand_count; k++)
      if (user->operands[k].value == kept && !takes_as_it_is(&user->operands[k], kept, is_slot))
        weft_use_set(&user->operands[k], copy);
  }
  return true;
}

static bool spill_to_slot(weft_allocation *self, weft_value *value) {
  const weft_op *definition = weft_value_op(value);
  weft_value *kept = value;
  if (definition && !takes_slots(definition))
    kept = store(self, value, value->type, weft_spilled_fate);
  else if (!weft_map_set(&self->fates, self->function->arena, value, weft_spilled_fate))
    return false;
  return kept && reload(self, kept, value->type, true);
}

// Whether the value is an allocator's copy, made for the sake of one op, of another that is of this type.
static bool is_reload_of(const weft_allocation *self, const weft_value *value, const weft_type *type) {
  const weft_op *op = weft_value_op(value);
  return weft_map_get(&self->fates, value) == weft_brief_fate && weft_op_is(op, &weft_low_copy_info) &&
         op->operands->value->type == type;
}

// Changes the type of a block's argument, and has each branch convert what it passes.
static weft_value *convert_argument(weft_allocation *self, weft_value *argument, const weft_type *type) {
  argument->type = type;
  for (const weft_edge *edge = weft_value_block(argument)->incoming; edge; edge = edge->next) {
    weft_op *branch = edge->owner;
    weft_use *use = &branch->operands[argument->index];
    weft_value *passed = use->value, *converted;
    if (passed->type == type)
      continue;
    bool is_reload = is_reload_of(self, passed, type);
    if (is_reload)
      converted = weft_value_op(passed)->operands->value;
    else if (!(converted = insert_copy(self, passed, type, branch, branch->loc, NULL)))
      return NULL;
    weft_use_set(use, converted);
    if (is_reload && !passed->uses) {
      weft_map_set(&self->fates, self->function->arena, passed, NULL);
      weft_op_erase(self->context, weft_value_op(passed));
    }
  }
  return argument;
}

// A value whose class has only one register waits in scalar ones. A block may have several such arguments, so they
// never pass through that register.
static bool spill_to_scalars(weft_allocation *self, const weft_life *life) {
  const weft_isa_class *scalar = self->function->scalar;
  if (!scalar)
    return weft_error(self->context, weft_value_loc(life->value), "there is nowhere to keep this value");
  const weft_type *own = life->value->type;
  const weft_type *type = weft_low_type_like(self->context, own, scalar, weft_isa_class_words(life->run.registers));
  weft_value *kept = !type                        ? NULL
                     : weft_value_op(life->value) ? store(self, life->value, type, NULL)
                                                  : convert_argument(self, life->value, type);
  return kept && reload(self, kept, own, false);
}

bool weft_spill_homeless(weft_allocation *self) {
  for (uint32_t i = 0; i < self->homeless.count; i++) {
    for (const weft_life *life = self->homeless.items[i]->members; life; life = life->next_in_web) {
      if (!(life->run.registers->count == 1 ? spill_to_scalars(self, life) : spill_to_slot(self, life->value)))
        return false;
    }
  }
  return true;
}
