// dead_ops.c: `apply_dce`, which expires only the ops that it erases.
#include "passes/transform/interpreter.h"

#include "rewrite/dead_code.h"

typedef struct sweeper {
  weft_script *script;
  weft_map is_inside;              // the ops strictly inside a target
  WEFT_VECTOR(weft_op *) worklist; // no op is made meanwhile, so one that was erased is known by its address
} sweeper;

static bool gather(sweeper *self, weft_op *target) {
  weft_arena *arena = &self->script->arena;
  for (weft_op *op = weft_walk_next(target, target); op;) {
    bool is_new = !weft_map_get(&self->is_inside, op);
    if (is_new && (!weft_map_set(&self->is_inside, arena, op, op) || !WEFT_PUSH(arena, self->worklist, op)))
      return false;
    op = is_new ? weft_walk_next(target, op) : weft_walk_skip(target, op);
  }
  return true;
}

static bool erase(sweeper *self, weft_op *dead) {
  for (const weft_op *op = dead; op; op = weft_walk_next(dead, op))
    for (uint32_t i = 0; i < op->operand_count; i++) {
      weft_op *source = weft_value_op(op->operands[i].value);
      if (source && weft_map_get(&self->is_inside, source) && !WEFT_PUSH(&self->script->arena, self->worklist, source))
        return false;
    }
  if (!weft_script_expire_tree(self->script, dead))
    return false;
  weft_op_erase(self->script->context, dead);
  return self->script->has_changed = true;
}

bool weft_script_erase_dead_ops(weft_script *self, const weft_op *step) {
  const weft_handle *targets = weft_handle_of(self, step->operands->value);
  sweeper sweep = {.script = self};
  bool succeeded = weft_script_check_targets(self, targets);
  for (uint32_t i = 0; succeeded && i < targets->list.count; i++)
    succeeded = gather(&sweep, targets->list.items[i].op);
  while (succeeded && sweep.worklist.count) {
    weft_op *op = sweep.worklist.items[--sweep.worklist.count];
    if (!weft_script_has_just_expired(self, op) && weft_op_is_dead(self->context, op))
      succeeded = erase(&sweep, op);
  }
  return succeeded;
}
