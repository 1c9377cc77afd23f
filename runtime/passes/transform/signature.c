// signature.c: `func.replace_func_signature` and `func.deduplicate_func_args`.
//
// Both choose a new order for the parameters and the results of a function, and then apply it in the same way. The
// function is changed in place, so it keeps its attributes.
#include "passes/transform/interpreter.h"

#include "ir/lists.h"
#include "weft/symbol.h"

// A new order for a list, in which several items may become one.
typedef struct order {
  uint32_t *old_of; // for each new position
  uint32_t *new_of; // for each old one
  uint32_t count;   // of new positions
} order;

typedef struct editor {
  weft_script *script;
  weft_op *module, *function;
  const char *name; // of the function, for messages
  WEFT_VECTOR(weft_op *) calls;
  const weft_op *other_user; // the first op that names the function and is not a call, such as a `func.constant`
  order inputs, results;
} editor;

static bool start_order(editor *self, order *list, weft_type_list old) {
  list->old_of = WEFT_NEW(&self->script->arena, uint32_t, old.count);
  list->new_of = WEFT_NEW(&self->script->arena, uint32_t, old.count);
  return list->old_of && list->new_of;
}

static void append(order *list, uint32_t old) {
  list->new_of[old] = list->count;
  list->old_of[list->count++] = old;
}

// ---- Finding the function

static bool find_function(editor *self, const weft_op *step, const weft_attr *name) {
  weft_script *script = self->script;
  if (!(self->module = weft_handle_single(script, step->operands->value, "module")))
    return false;
  if (!weft_op_is(self->module, &weft_builtin_module_info))
    return weft_script_error_about(script, self->module->loc, "needs a handle to a module");
  self->name = weft_arena_format(&script->arena, "%s", weft_attr_text(script->context, name));
  for (weft_op *op = weft_builtin_module_body(self->module)->first->first; op && name->count == 1; op = op->next)
    if (weft_op_is(op, &weft_func_func_info) && weft_symbol_name(op) == name->children[0])
      self->function = op;
  const char *verb =
      weft_op_is(step, &weft_transform_func_deduplicate_func_args_info) ? "is " : ""; // as mlir-opt has it
  if (!self->name || !self->function)
    return self->name && weft_script_error(script, "function with name '%s' %snot found", self->name, verb);
  if (!weft_func_func_body(self->function)->first)
    return weft_script_error_about(script, self->function->loc, "cannot change '%s', which has no body", self->name);
  const weft_type *type = weft_func_func_function_type(self->function);
  return start_order(self, &self->inputs, weft_type_inputs(type)) &&
         start_order(self, &self->results, weft_type_results(type));
}

static bool has_in_a_field(const weft_op *op, const weft_attr *name) {
  for (uint32_t i = 0; i < op->kind->slot_count; i++)
    if (weft_op_slot(op, i) == name)
      return true;
  return false;
}

static bool find_calls(editor *self, const weft_attr *name) {
  for (weft_op *op = weft_walk_next(self->module, self->module); op;) {
    bool is_call = weft_op_is(op, &weft_func_call_info) && weft_func_call_callee(op) == name;
    if (is_call && !WEFT_PUSH(&self->script->arena, self->calls, op))
      return false;
    if (!is_call && !self->other_user && op->kind->dialect != self->script->step->kind->dialect &&
        has_in_a_field(op, name))
      self->other_user = op;
    op = (weft_op_has(op, WEFT_TRAIT_SYMBOL_TABLE) ? weft_walk_skip : weft_walk_next)(self->module, op);
  }
  return true;
}

// ---- Applying the order

// `items` is NULL if memory runs out.
static weft_attr_list reorder(editor *self, const weft_attr *const *old, order list) {
  const weft_attr **items = WEFT_NEW(&self->script->arena, const weft_attr *, list.count);
  for (uint32_t i = 0; items && i < list.count; i++)
    items[i] = old[list.old_of[i]];
  return (weft_attr_list){items, list.count};
}

// Those of a call need not be one for each item, and are then left alone.
static bool reorder_attrs(editor *self, weft_op *op, weft_str name, order list, uint32_t old_count) {
  const weft_attr *old = weft_op_attr(op, name);
  if (!old || old->count != old_count)
    return true;
  weft_attr_list items = reorder(self, old->children, list);
  const weft_attr *array = items.items ? weft_attr_array(self->script->context, items) : NULL;
  return array && weft_op_set_attr(self->script->context, op, name, array);
}

static bool reorder_all_attrs(editor *self, weft_op *op, const weft_type *old) {
  return reorder_attrs(self, op, WEFT_STR("arg_attrs"), self->inputs, weft_type_inputs(old).count) &&
         reorder_attrs(self, op, WEFT_STR("res_attrs"), self->results, weft_type_results(old).count);
}

static bool reorder_operands(editor *self, weft_op *op, order list) {
  weft_value **values = WEFT_NEW(&self->script->arena, weft_value *, list.count);
  for (uint32_t i = 0; values && i < list.count; i++)
    values[i] = op->operands[list.old_of[i]].value;
  return values && weft_op_set_operands(self->script->context, op, (weft_value_list){values, list.count});
}

static bool reorder_arguments(editor *self, weft_block *entry) {
  weft_context *context = self->script->context;
  uint32_t old_count = entry->argument_count;
  for (uint32_t i = 0; i < self->inputs.count; i++) {
    const weft_value *old = entry->arguments[self->inputs.old_of[i]];
    weft_value *added = weft_block_add_argument(context, entry, old->type, weft_value_loc(old));
    if (!added)
      return false;
    added->mark = true;
  }
  for (uint32_t i = 0; i < old_count; i++) {
    weft_value_replace_uses(entry->arguments[i], entry->arguments[old_count + self->inputs.new_of[i]]);
    entry->arguments[i]->mark = false;
  }
  weft_block_keep_marked_arguments(context, entry);
  return true;
}

static bool rewrite_call(editor *self, weft_op *call, const weft_type *old_type) {
  weft_context *context = self->script->context;
  weft_value **values = WEFT_NEW(&self->script->arena, weft_value *, self->inputs.count);
  const weft_type **types = WEFT_NEW(&self->script->arena, const weft_type *, call->result_count);
  if (!values || !types || !reorder_all_attrs(self, call, old_type))
    return false;
  for (uint32_t i = 0; i < self->inputs.count; i++)
    values[i] = call->operands[self->inputs.old_of[i]].value;
  for (uint32_t i = 0; i < call->result_count; i++)
    types[i] = call->results[self->results.old_of[i]].type;
  weft_op_parts parts = {
      call->kind,          call->loc,           {values, self->inputs.count}, {types, call->result_count},
      weft_op_slots(call), .extra = call->extra};
  weft_op *made = weft_op_remake(context, call, &parts);
  if (!made)
    return false;
  for (uint32_t i = 0; i < call->result_count; i++)
    weft_value_replace_uses(&call->results[i], &made->results[self->results.new_of[i]]);
  weft_op_erase(context, call);
  return true;
}

static bool rewrite_function(editor *self, const weft_type *old) {
  weft_context *context = self->script->context;
  weft_type_list inputs = reorder(self, weft_type_inputs(old).items, self->inputs);
  weft_type_list results = reorder(self, weft_type_results(old).items, self->results);
  const weft_type *type = inputs.items && results.items ? weft_type_function(context, inputs, results) : NULL;
  weft_block *entry = weft_func_func_body(self->function)->first;
  if (!type || !reorder_arguments(self, entry))
    return false;
  for (const weft_block *block = entry; block; block = block->next)
    if (weft_op_is(block->last, &weft_func_return_info) && !reorder_operands(self, block->last, self->results))
      return false;
  return reorder_all_attrs(self, self->function, old) &&
         weft_op_set_attr(context, self->function, WEFT_STR("function_type"), type);
}

static bool is_unchanged(order list, weft_type_list old) {
  for (uint32_t i = 0; i < old.count; i++)
    if (list.new_of[i] != i)
      return false;
  return true;
}

static bool apply(editor *self, const weft_op *step) {
  const weft_type *old = weft_func_func_function_type(self->function);
  // Where the types stay the same, no verifier would notice that an indirect call passes the old order.
  if (self->other_user &&
      !(is_unchanged(self->inputs, weft_type_inputs(old)) && is_unchanged(self->results, weft_type_results(old))))
    return weft_script_error_about(self->script, self->other_user->loc,
                                   "cannot adjust every call of '%s', as a '%s' also refers to it", self->name,
                                   weft_op_name(self->other_user));
  self->script->may_be_invalid = true;
  for (uint32_t i = 0; i < self->calls.count; i++)
    if (!rewrite_call(self, self->calls.items[i], old))
      return false;
  return rewrite_function(self, old) && weft_handle_add_op(self->script, &step->results[0], self->module) &&
         weft_handle_add_op(self->script, &step->results[1], self->function);
}

// ---- Choosing the order

// `short_noun` is how the interchange is called.
static bool read_interchange(editor *self, const weft_attr *interchange, order *list, weft_type_list old,
                             const char *noun, const char *short_noun) {
  if (weft_attr_length(interchange) != old.count)
    return weft_script_error(self->script, "function with name '%s' has %u %s, but %zu %s interchange were given",
                             self->name, old.count, noun, weft_attr_length(interchange), short_noun);
  for (uint32_t i = 0; i < old.count; i++) {
    int64_t position = weft_attr_int_item(interchange, i);
    if (position < 0 || position >= old.count)
      return weft_script_error(self->script,
                               "%s interchange index %lld is out of bounds for function with name '%s' with %u %s",
                               short_noun, (long long)position, self->name, old.count, noun);
    if (i && list->old_of[list->new_of[position]] == position)
      return weft_script_error(self->script, "%s interchange must be unique", short_noun);
    append(list, (uint32_t)position);
  }
  return true;
}

bool weft_script_replace_signature(weft_script *self, const weft_op *step) {
  editor edit = {.script = self};
  const weft_attr *name = weft_transform_func_replace_func_signature_function_name(step);
  if (!find_function(&edit, step, name))
    return false;
  const weft_type *type = weft_func_func_function_type(edit.function);
  return read_interchange(&edit, weft_transform_func_replace_func_signature_args_interchange(step), &edit.inputs,
                          weft_type_inputs(type), "arguments", "args") &&
         read_interchange(&edit, weft_transform_func_replace_func_signature_results_interchange(step), &edit.results,
                          weft_type_results(type), "results", "results") &&
         (!weft_transform_func_replace_func_signature_adjust_func_calls(step) || find_calls(&edit, name)) &&
         apply(&edit, step);
}

static bool merge_equal_operands(editor *self, const weft_op *call) {
  weft_map first_uses = {0};
  for (uint32_t i = 0; i < call->operand_count; i++) {
    const weft_use *first = weft_map_get(&first_uses, call->operands[i].value);
    if (first)
      self->inputs.new_of[i] = self->inputs.new_of[first - call->operands];
    else if (weft_map_set(&first_uses, &self->script->arena, call->operands[i].value, &call->operands[i]))
      append(&self->inputs, i);
    else
      return false;
  }
  for (uint32_t i = 0; i < call->result_count; i++)
    append(&self->results, i);
  return true;
}

static bool refuse_deduplication(const editor *self, const char *reason) {
  return weft_script_error(self->script, "failed to deduplicate function arguments of function %s: %s",
                           weft_attr_bytes(weft_symbol_name(self->function)).data, reason);
}

bool weft_script_deduplicate_arguments(weft_script *self, const weft_op *step) {
  editor edit = {.script = self};
  const weft_attr *name = weft_transform_func_deduplicate_func_args_function_name(step);
  if (!find_function(&edit, step, name) || !find_calls(&edit, name))
    return false;
  if (edit.calls.count != 1)
    return refuse_deduplication(&edit, edit.calls.count ? "it is called more than once" : "it is never called");
  if (!merge_equal_operands(&edit, edit.calls.items[0]))
    return false;
  if (edit.inputs.count == edit.calls.items[0]->operand_count)
    return refuse_deduplication(&edit, "its call passes no value twice");
  return apply(&edit, step);
}
