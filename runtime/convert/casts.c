// casts.c: keeps the two sides of a conversion well typed while it runs.
//
// A value that is replaced by others of different types lives on as the result of a *source* cast of those, which
// lowered users see through. A value that is not yet replaced gets a *target* cast for them. Settling removes both
// kinds wherever the two sides have met. Casts go straight after what they convert, where mlir-opt puts them.
#include "convert/converter.h"

#include "convert/reconcile.h"
#include "ir/fields.h"
#include "ir/lists.h"

// ---- Bridges

static weft_bridge *bridge_of(const weft_converter *self, const weft_value *value) {
  weft_bridge *bridge = value->mark < self->bridges.count ? &self->bridges.items[value->mark] : NULL;
  return bridge && bridge->value == value ? bridge : NULL;
}

static weft_bridge *add_bridge(weft_converter *self, weft_value *value) {
  value->mark = self->bridges.count;
  return WEFT_PUSH(&self->arena, self->bridges, (weft_bridge){.value = value}) ? bridge_of(self, value) : NULL;
}

static bool stands_for_argument(const weft_bridge *bridge) {
  return bridge->source && bridge->source->operand_count && bridge->source->operands->value->is_argument;
}

// The bridge of a value that a lowered op is asking for. That of a replaced argument goes to the end of the list the
// first time, so that the parts of arguments are joined in the order of their uses.
static weft_bridge *ask_for(weft_converter *self, weft_value *value) {
  weft_bridge *old = bridge_of(self, value);
  if (old && (old->target || !stands_for_argument(old)))
    return old;
  weft_op *source = old ? old->source : NULL;
  if (old)
    *old = (weft_bridge){0};
  weft_bridge *bridge = add_bridge(self, value);
  if (bridge)
    bridge->source = source;
  return bridge;
}

static weft_op *make_cast(const weft_converter *self, weft_loc loc, weft_value_list inputs, const weft_type *type) {
  return weft_op_create(
      self->context,
      &(weft_op_parts){.kind = self->cast_kind, .loc = loc, .operands = inputs, .result_types = {&type, 1}});
}

static void move_after(weft_op *cast, const weft_value *value) {
  weft_block *block = weft_value_block(value);
  weft_op *definition = weft_value_op(value), *next = definition ? definition->next : block->first;
  if (next != cast && definition != cast)
    weft_op_move(cast, block, next);
}

// Gives the uses of `value`, which is about to be freed, to `parts`. A cast that is needed goes before `next`.
static bool hand_over(weft_converter *self, weft_value *value, weft_value_list parts, weft_op *next) {
  weft_bridge *old = bridge_of(self, value);
  if (old)
    old->value = NULL;
  bool passes_name = value->is_named && parts.count == 1 && !parts.items[0]->is_named && !parts.items[0]->uses;
  if (passes_name && !weft_value_set_name(self->context, parts.items[0], weft_value_name(self->context, value)))
    return false;
  if (parts.count == 1 && parts.items[0]->type == value->type) {
    weft_value_replace_uses(value, parts.items[0]);
    return true;
  }
  if (!value->uses)
    return true;
  weft_op *cast = make_cast(self, weft_value_loc(value), parts, value->type);
  if (!cast)
    return false;
  weft_op_move(cast, weft_value_block(value), next);
  weft_value_replace_uses(value, cast->results);
  weft_bridge *bridge = add_bridge(self, cast->results);
  return bridge && (bridge->source = cast);
}

// ---- Values

weft_operands weft_conversion_parts(weft_conversion *conversion, const weft_value *value) {
  const weft_bridge *bridge = bridge_of(conversion->converter, value);
  const weft_op *cast = bridge ? bridge->source : NULL;
  return cast ? weft_op_operands(cast) : (weft_operands){0};
}

weft_value *weft_conversion_value(weft_conversion *conversion, weft_value *value) {
  weft_converter *self = conversion->converter;
  const weft_type *type = value ? weft_conversion_type(conversion, value->type) : NULL;
  if (!type || type == value->type)
    return type ? value : NULL;
  weft_operands parts = weft_conversion_parts(conversion, value);
  if (parts.count == 1 && parts.items->value->type == type)
    return parts.items->value;
  weft_bridge *bridge = ask_for(self, value);
  if (!bridge)
    return NULL;
  if (!bridge->target && (bridge->target = make_cast(self, weft_value_loc(value), (weft_value_list){&value, 1}, type)))
    move_after(bridge->target, value);
  return bridge->target ? bridge->target->results : NULL;
}

weft_value_list weft_conversion_values(weft_conversion *conversion, weft_operands operands) {
  weft_value **values = WEFT_NEW(&conversion->context->scratch, weft_value *, operands.count);
  for (uint32_t i = 0; values && i < operands.count; i++)
    if (!(values[i] = weft_conversion_value(conversion, operands.items[i].value)))
      return (weft_value_list){0};
  return (weft_value_list){values, values ? operands.count : 0};
}

// ---- Replacing

bool weft_conversion_replace(weft_conversion *conversion, weft_op *op, weft_value *const *values) {
  // In a graph region or in unreachable code, an op may feed itself.
  for (uint32_t i = 0; i < op->result_count; i++)
    if (!values || !values[i] || weft_value_op(values[i]) == op)
      return false;
  for (uint32_t i = 0; i < op->result_count; i++)
    if (!hand_over(conversion->converter, &op->results[i], (weft_value_list){&values[i], 1}, op))
      return false;
  weft_op_erase(conversion->context, op);
  return true;
}

bool weft_conversion_replace_op(weft_conversion *conversion, weft_op *op, weft_op *replacement) {
  if (!replacement || replacement->result_count != op->result_count)
    return false;
  return weft_conversion_replace(conversion, op, weft_result_values(conversion->context, replacement).items);
}

static bool add_parts(weft_converter *self, weft_block *block, weft_value *argument, weft_type_list types) {
  if (!weft_block_add_arguments(self->context, block, types, weft_value_loc(argument)))
    return false;
  weft_value_list parts = {block->arguments + block->argument_count - types.count, types.count};
  return hand_over(self, argument, parts, block->first);
}

// Each branch to a block asks for it to be converted. That must happen once, even if its new types have lowerings too.
static bool note_if_unstable(weft_converter *self, const weft_block *block) {
  for (uint32_t i = 0; i < block->argument_count; i++)
    if (weft_conversion_type(self->conversion, block->arguments[i]->type) != block->arguments[i]->type)
      return weft_map_set(&self->converted_blocks, &self->arena, block, block->arguments[0]);
  return true;
}

bool weft_conversion_block(weft_conversion *conversion, weft_block *block, const weft_type_list *parts) {
  uint32_t count = block->argument_count;
  if (count && !parts && weft_map_get(&conversion->converter->converted_blocks, block) == block->arguments[0])
    return true;
  bool changes = parts != NULL;
  for (uint32_t i = 0; !parts && i < count; i++) {
    const weft_type *type = weft_conversion_type(conversion, block->arguments[i]->type);
    if (!type)
      return false;
    changes |= type != block->arguments[i]->type;
  }
  for (uint32_t i = 0; changes && i < count; i++) {
    const weft_type *type = parts ? NULL : weft_conversion_type(conversion, block->arguments[i]->type);
    if (!add_parts(conversion->converter, block, block->arguments[i], parts ? parts[i] : (weft_type_list){&type, 1}))
      return false;
  }
  if (!changes)
    return true;
  for (uint32_t i = 0; i < block->argument_count; i++)
    block->arguments[i]->mark = i >= count;
  weft_block_keep_marked_arguments(conversion->context, block);
  return parts || note_if_unstable(conversion->converter, block);
}

// ---- Settling

static bool follow_blocks(weft_converter *self, const weft_op *op) {
  for (weft_branch branch = {.op = op}; weft_branch_next(&branch);) {
    const weft_block *block = branch.edge->block;
    for (uint32_t i = 0; i < branch.operands.count && i < block->argument_count; i++) {
      weft_use *use = &branch.operands.items[i];
      if (use->value->type == block->arguments[i]->type)
        continue;
      weft_value *converted = weft_conversion_value(self->conversion, use->value);
      if (!converted)
        return false;
      weft_use_set(use, converted);
    }
  }
  return true;
}

static void erase_if_unused(const weft_converter *self, weft_op **cast) {
  if (*cast && weft_op_is_unused(*cast)) {
    weft_op_erase(self->context, *cast);
    *cast = NULL;
  }
}

// The one value of the converted type that the operands of a source cast come to, made before `next`; or NULL.
static weft_value *join(const weft_converter *self, const weft_op *source, weft_op *next) {
  weft_conversion *conversion = self->conversion;
  const weft_type *original = source->results->type;
  if (source->operand_count == 1 && source->operands->value->type == weft_conversion_type(conversion, original))
    return source->operands->value;
  if (!conversion->join)
    return NULL;
  weft_value_list parts = weft_operand_values(self->context, weft_op_operands(source));
  weft_builder builder = {self->context, next->block, next, source->loc};
  return parts.items ? conversion->join(conversion, &builder, parts, original) : NULL;
}

// Gives the uses of a target cast to `joined` or, if that is NULL, to what the cast undoes.
static void redirect(weft_op *target, weft_value *joined) {
  if (joined && joined != target->results)
    weft_value_replace_uses(target->results, joined);
  else
    weft_cast_bypass(target);
}

static void settle_target(weft_converter *self, weft_bridge *bridge) {
  erase_if_unused(self, &bridge->target);
  weft_op *cast = bridge->target;
  if (cast && stands_for_argument(bridge)) {
    move_after(cast, bridge->source->operands->value);
    move_after(bridge->source, bridge->source->operands->value);
  }
  if (!cast || (bridge->source && bridge->source->results->uses->next)) // both sides share what the source joins
    return;
  const weft_bridge *input = bridge_of(self, cast->operands->value);
  redirect(cast, input && input->source ? join(self, input->source, cast) : NULL);
  erase_if_unused(self, &bridge->target);
}

static bool settle_source(weft_converter *self, weft_bridge *bridge) {
  erase_if_unused(self, &bridge->source);
  weft_op *cast = bridge->source;
  if (!cast)
    return true;
  if (stands_for_argument(bridge) ? !bridge->target : cast->operand_count == 1)
    move_after(cast, cast->operands->value);
  weft_value *joined = join(self, cast, cast);
  if (joined && !weft_op_set_operands(self->context, cast, (weft_value_list){&joined, 1}))
    return false;
  if (bridge->target)
    redirect(bridge->target, joined);
  weft_cast_bypass(cast);
  return true;
}

bool weft_converter_settle(weft_converter *self, uint32_t first_bridge, uint32_t first_branch) {
  weft_arena_mark mark = weft_arena_save(&self->context->scratch);
  bool ok = true;
  for (uint32_t i = first_branch; ok && i < self->branches.count; i++)
    ok = follow_blocks(self, self->branches.items[i]);
  for (uint32_t i = first_bridge; ok && i < self->bridges.count; i++)
    settle_target(self, &self->bridges.items[i]);
  for (uint32_t i = first_bridge; ok && i < self->bridges.count; i++)
    ok = settle_source(self, &self->bridges.items[i]);
  for (uint32_t i = self->bridges.count; i-- > first_bridge;) {
    erase_if_unused(self, &self->bridges.items[i].target);
    erase_if_unused(self, &self->bridges.items[i].source);
  }
  self->bridges.count = first_bridge;
  self->branches.count = first_branch;
  weft_arena_rewind(&self->context->scratch, mark);
  return ok && !self->context->heap.exhausted;
}
