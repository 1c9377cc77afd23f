// allocate.c: runs the rounds of the allocator, and writes what the last has found into the IR.
#include "amdgpu/codegen/allocate/allocator.h"

#include "ir/context.h"
#include "ir/lists.h"
#include "rewrite/dead_code.h"

// Each round spills more, and two or three are usual.
enum { ROUND_LIMIT = 64 };

static bool is_fixed(const weft_op *function) {
  const weft_attr *mode = weft_op_attr(function, WEFT_STR("allocation"));
  return weft_enum_value(&weft_low_low_allocation_mode_info, mode) == WEFT_LOW_LOW_ALLOCATION_MODE_FIXED;
}

static bool check_values(const weft_allocation *self) {
  weft_isa_ranges lanes = self->function->convention->lanes;
  bool needs_places = is_fixed(self->function->op);
  for (const weft_life *life = self->lives.items; life < self->lives.items + self->lives.count; life++) {
    if (needs_places && life->run.registers && life->run.place == WEFT_LOW_UNPLACED && life->run.registers->count > 1)
      return weft_error(self->context, weft_value_loc(life->value),
                        "this value has no place, which 'allocation(fixed)' requires; add 'at NUMBER' to its type");
    if (lanes.count && life->run.registers && life->run.registers == lanes.items->registers)
      return weft_error(self->context, weft_value_loc(life->value),
                        "no value can live in '%s'; use the keys that read and write it", life->run.registers->name);
  }
  return true;
}

static bool mark_assigned(weft_context *context, weft_op *function) {
  const weft_attr *assigned = weft_attr_signless(context, 32, WEFT_LOW_LOW_ALLOCATION_MODE_ASSIGNED);
  return assigned && weft_op_set_attr(context, function, WEFT_STR("allocation"), assigned);
}

bool weft_amdgpu_unfix(weft_amdgpu_function *function) {
  if (!is_fixed(function->op))
    return true;
  weft_erase_unreachable_blocks(function->context, function->op);
  weft_allocation self = {.function = function, .context = function->context, .round.heap = &function->context->heap};
  bool ok = weft_find_lives(&self) && check_values(&self) && mark_assigned(function->context, function->op);
  weft_arena_free(&self.round);
  return ok;
}

// The results of a `low.assume` must be where its operands are, which those of a shuffle only would like to be.
static bool drop_assumptions(weft_context *context, const weft_op *root) {
  for (weft_op *op = weft_walk_next(root, root), *next; op; op = next) {
    next = weft_walk_skip(root, op);
    if (!weft_op_is(op, &weft_low_assume_info))
      continue;
    weft_arena_mark mark = weft_arena_save(&context->scratch);
    weft_value_list sources = weft_operand_values(context, weft_low_assume_sources(op));
    const weft_type **types = sources.items ? WEFT_NEW(&context->scratch, const weft_type *, sources.count) : NULL;
    for (uint32_t i = 0; types && i < sources.count; i++)
      types[i] = sources.items[i]->type;
    weft_builder builder = weft_builder_before(context, op);
    weft_op *shuffle = types ? weft_low_shuffle_build(&builder, sources, (weft_type_list){types, sources.count}) : NULL;
    weft_arena_rewind(&context->scratch, mark);
    if (!shuffle)
      return false;
    for (uint32_t i = 0; i < op->result_count; i++)
      weft_value_replace_uses(&op->results[i], &shuffle->results[i]);
    weft_op_erase(context, op);
  }
  return true;
}

// ---- The result

// A branch passes values of exactly its block's types, so those that are elsewhere are moved first.
static bool shuffle_before(weft_allocation *self, weft_op *branch) {
  weft_value *const *arguments = weft_low_br_dest(branch)->arguments;
  weft_value **sources = WEFT_NEW(&self->round, weft_value *, branch->operand_count);
  const weft_type **types = WEFT_NEW(&self->round, const weft_type *, branch->operand_count);
  uint32_t count = 0;
  for (uint32_t i = 0; sources && types && i < branch->operand_count; i++) {
    if (branch->operands[i].value->type != arguments[i]->type) {
      sources[count] = branch->operands[i].value;
      types[count++] = arguments[i]->type;
    }
  }
  if (!count)
    return sources && types;
  weft_op *shuffle = weft_low_shuffle_build(&(weft_builder){self->context, branch->block, branch, branch->loc},
                                            (weft_value_list){sources, count}, (weft_type_list){types, count});
  for (uint32_t i = 0, moved = 0; shuffle && i < branch->operand_count; i++)
    if (branch->operands[i].value->type != arguments[i]->type)
      weft_use_set(&branch->operands[i], &shuffle->results[moved++]);
  return shuffle != NULL;
}

static bool record_signature(weft_allocation *self) {
  weft_context *context = self->context;
  weft_op *op = self->function->op;
  const weft_block *entry = self->function->entry;
  const weft_type **inputs = WEFT_NEW(&self->round, const weft_type *, entry->argument_count);
  for (uint32_t i = 0; inputs && i < entry->argument_count; i++)
    inputs[i] = entry->arguments[i]->type;
  weft_type_list results = weft_type_results(weft_op_attr(op, WEFT_STR("function_type")));
  const weft_type *signature =
      inputs ? weft_type_function(context, (weft_type_list){inputs, entry->argument_count}, results) : NULL;
  return signature && weft_op_set_attr(context, op, WEFT_STR("function_type"), signature) &&
         (is_fixed(op) || mark_assigned(context, op));
}

static bool record_places(weft_allocation *self) {
  for (const weft_life *life = self->lives.items; life < self->lives.items + self->lives.count; life++) {
    if (!life->web || life->web->is_pinned)
      continue;
    const weft_type *type = weft_low_place(self->context, life->value->type, (uint32_t)life->web->place + life->offset,
                                           life->web->is_spilled);
    if (!type)
      return false;
    life->value->type = type;
  }
  for (const weft_block *block = self->function->body->first; block; block = block->next)
    if (weft_op_is(block->last, &weft_low_br_info) && !shuffle_before(self, block->last))
      return false;
  return record_signature(self);
}

// ---- Rounds

typedef enum outcome { FAILED, REPAIRED, FINISHED } outcome;

static outcome run_round(weft_allocation *self, bool is_first) {
  if (!weft_find_lives(self) || (is_first && !(check_values(self) && weft_choose_masks(self))) ||
      !weft_weave_webs(self) || !weft_meet_demands(self))
    return FAILED;
  if (self->loose_ties.count)
    return weft_repair_ties(self) ? REPAIRED : FAILED;
  if (!weft_assign_webs(self))
    return FAILED;
  if (self->homeless.count)
    return weft_spill_homeless(self) ? REPAIRED : FAILED;
  return record_places(self) ? FINISHED : FAILED;
}

bool weft_amdgpu_allocate(weft_amdgpu_function *function) {
  weft_context *context = function->context;
  weft_erase_unreachable_blocks(context, function->op);
  if (!drop_assumptions(context, function->op))
    return false;
  weft_allocation self = {0};
  outcome result = REPAIRED;
  for (uint32_t round = 0; result == REPAIRED && round < ROUND_LIMIT; round++) {
    self = (weft_allocation){function, context, self.fates, self.spilled_classes, .round.heap = &context->heap};
    result = run_round(&self, round == 0);
    weft_arena_free(&self.round);
  }
  return result == REPAIRED ? weft_op_error(context, function->op, "needs more registers than spilling can free")
                            : result == FINISHED;
}
