// interpreter.c: finds a script, and takes its steps in order. The first that fails ends the pass.
#include "passes/transform/interpreter.h"

#include "support/text.h"
#include "verify/verifier.h"
#include "weft/pass.h"

static const struct {
  const weft_op_info *op;
  weft_script_step *run;
} steps[] = {
    {&weft_transform_structured_match_info, weft_script_match},
    {&weft_transform_get_parent_op_info, weft_script_get_parent_op},
    {&weft_transform_get_result_info, weft_script_get_result},
    {&weft_transform_get_operand_info, weft_script_get_operand},
    {&weft_transform_get_defining_op_info, weft_script_get_defining_op},
    {&weft_transform_get_producer_of_operand_info, weft_script_get_producer},
    {&weft_transform_split_handle_info, weft_script_split},
    {&weft_transform_merge_handles_info, weft_script_merge},
    {&weft_transform_cast_info, weft_script_cast},
    {&weft_transform_debug_emit_remark_at_info, weft_script_remark},
    {&weft_transform_apply_dce_info, weft_script_erase_dead_ops},
    {&weft_transform_func_cast_and_call_info, weft_script_cast_and_call},
    {&weft_transform_func_replace_func_signature_info, weft_script_replace_signature},
    {&weft_transform_func_deduplicate_func_args_info, weft_script_deduplicate_arguments},
    {&weft_transform_apply_conversion_patterns_info, weft_script_convert},
};

static weft_script_step *action_of(const weft_op *op) {
  for (size_t i = 0; i < WEFT_COUNT(steps); i++)
    if (weft_op_is(op, steps[i].op))
      return steps[i].run;
  return NULL;
}

// ---- What a step may change

static bool is_within(const weft_op *op, const weft_op *outer) {
  while (op && op != outer)
    op = weft_op_parent(op);
  return op != NULL;
}

static bool report_self_edit(const weft_script *self, const weft_op *op) {
  return weft_script_error_about(self, op->loc, "cannot change the script that is running, or an op that holds it");
}

bool weft_script_check_outside(const weft_script *self, const weft_op *op) {
  return !is_within(op, self->sequence) || report_self_edit(self, op);
}

bool weft_script_check_targets(weft_script *self, const weft_handle *targets) {
  for (uint32_t i = 0; i < targets->list.count; i++) {
    const weft_op *target = targets->list.items[i].op;
    if (is_within(self->sequence, target) || is_within(target, self->sequence))
      return report_self_edit(self, target);
  }
  if (self->may_be_invalid && !weft_verify_inside(self->context, self->root))
    return weft_note(self->context, self->step->loc, "the payload must be valid before this step");
  self->may_be_invalid = false;
  return true;
}

// ---- Running

static bool consume(weft_script *self, const weft_value *value) {
  const weft_attr *attrs = weft_transform_named_sequence_arg_attrs(self->sequence);
  if (value->is_argument && attrs && weft_dict_get(attrs->children[value->index], WEFT_STR("transform.readonly")))
    return weft_op_error(self->context, self->sequence, "marks its argument as read-only, but consumes it") ||
           weft_note(self->context, self->step->loc, "it is consumed here");
  weft_handle *handle = weft_map_get(&self->handles, value);
  handle->consumer = self->step;
  for (uint32_t i = 0; i < handle->list.count; i++)
    if (!weft_script_expire_tree(self, handle->list.items[i].op))
      return false;
  return self->has_changed = true;
}

static bool take_step(weft_script *self, const weft_op *step) {
  self->step = step;
  for (uint32_t i = 0; i < step->operand_count; i++)
    if (!weft_handle_check(self, step->operands[i].value))
      return false;
  for (uint32_t i = 0; i < step->result_count; i++)
    if (!weft_handle_create(self, &step->results[i]))
      return false;
  if (weft_op_has_trait(step, &weft_transform_consumes_info) && !consume(self, step->operands->value))
    return false;
  return !step->next || action_of(step)(self, step);
}

// Looks at the whole script first, so that one that cannot be finished is not started.
static bool check_runnable(const weft_script *self, const weft_block *body) {
  if (!body)
    return weft_script_error(self, "has no body to run");
  const weft_type *type = body->argument_count == 1 ? body->arguments[0]->type : NULL;
  if (!weft_attr_is_a(type, &weft_transform_any_op_type_info) && !weft_attr_is_a(type, &weft_transform_op_type_info))
    return weft_script_error(self, "must take one handle to ops, as it is the entry point");
  for (const weft_op *step = body->first; step; step = step->next)
    if (step->next ? !action_of(step) : !weft_op_is(step, &weft_transform_yield_info))
      return weft_op_error(self->context, step, "is not a step that the transform interpreter can take");
  return true;
}

static bool run(weft_script *self, weft_op *payload) {
  const weft_block *body = weft_transform_named_sequence_body(self->sequence)->first;
  self->step = self->sequence;
  if (!check_runnable(self, body) || !weft_handle_create(self, body->arguments[0]) ||
      !weft_handle_add_op(self, body->arguments[0], payload))
    return false;
  for (const weft_op *step = body->first; step; step = step->next)
    if (!take_step(self, step))
      return false;
  return true;
}

// ---- Starting. These return NULL after an error.

static const weft_op *find_sequence(const weft_pass *pass, const weft_attr *name) {
  weft_loc loc = pass->op->loc;
  for (const weft_op *op = pass->op; op; op = weft_walk_next(pass->op, op))
    if (weft_op_is(op, &weft_transform_named_sequence_info) && weft_transform_named_sequence_sym_name(op) == name)
      return op;
  weft_report(pass->context, WEFT_ERROR, loc, "could not find a nested named sequence with name: %s",
              weft_attr_bytes(name).data);
  return NULL;
}

static weft_op *find_payload(const weft_pass *pass, const weft_attr *tag) {
  weft_op *found = tag->size ? NULL : pass->op;
  for (weft_op *op = pass->op; op && tag->size; op = weft_walk_next(pass->op, op)) {
    if (weft_dict_get(op->extra, WEFT_STR("transform.target_tag")) != tag)
      continue;
    if (found) {
      weft_op_report(pass->context, op, "is not the first to have the tag %s", weft_attr_text(pass->context, tag));
      return NULL;
    }
    found = op;
  }
  if (!found)
    weft_report(pass->context, WEFT_ERROR, pass->op->loc, "no op has the attribute transform.target_tag = %s",
                weft_attr_text(pass->context, tag));
  return found;
}

bool weft_transform_transform_interpreter_run(weft_pass *pass) {
  weft_script self = {.context = pass->context, .root = pass->op, .arena.heap = &pass->context->heap};
  self.sequence = find_sequence(pass, weft_transform_transform_interpreter_entry_point(pass->options));
  const weft_attr *tag = weft_transform_transform_interpreter_debug_payload_root_tag(pass->options);
  weft_op *payload = self.sequence ? find_payload(pass, tag) : NULL;
  bool succeeded = payload && run(&self, payload);
  pass->changed_nothing = !self.has_changed;
  weft_arena_free(&self.arena);
  return succeeded;
}
