// call.c: `func.cast_and_call`. Whether the inputs reach the call, and its results their uses, is left to the verifier.
#include "passes/transform/interpreter.h"

#include "ir/fields.h"
#include "weft/symbol.h"

typedef struct call_site {
  weft_script *script;
  weft_op *point, *function;
  const weft_handle *inputs, *outputs;
  weft_builder builder;
  bool casts_tensors, sharpens_inputs; // what the type conversions allow
  weft_map is_new;                     // the call and the casts of its inputs, which keep using the old values
} call_site;

// ---- Checking

// An unknown op is one if it ends a block that needs one.
static bool is_terminator(const weft_op *op) {
  const weft_region *region = op->block->region;
  if (weft_op_is_registered(op) || op->next)
    return weft_op_has(op, WEFT_TRAIT_TERMINATOR);
  return weft_op_edges(op).count || weft_region_needs_terminator(region, weft_region_info_of(region));
}

static bool check_point(const call_site *self, bool is_after) {
  weft_script *script = self->script;
  if (self->point == script->root || (is_after && is_terminator(self->point)))
    return weft_script_error_about(script, self->point->loc,
                                   "cannot put a call outside the root or after a terminator");
  return weft_script_check_outside(script, self->point);
}

// A call can only name a function of its own symbol table.
static bool find_function(call_site *self, const weft_op *step, weft_symbols *symbols) {
  weft_script *script = self->script;
  const weft_attr *name = weft_transform_func_cast_and_call_function_name(step);
  const weft_op *scope = weft_symbol_scope(self->point), *above = scope;
  while (above && above != script->root)
    above = weft_op_parent(above);
  if (!above)
    return weft_error(script->context, self->point->loc,
                      "a call here would have no symbol table to find a function in");
  self->function = name ? weft_symbols_resolve(symbols, self->point, name)
                        : weft_handle_single(script, weft_transform_func_cast_and_call_callee(step), "function");
  if (!self->function)
    return name && weft_script_error(script, "cannot find the symbol %s", weft_attr_text(script->context, name));
  if (!weft_op_is(self->function, &weft_func_func_info))
    return weft_script_error_about(script, self->function->loc, "can only call a 'func.func'");
  return weft_op_parent(self->function) == scope ||
         weft_error(script->context, self->point->loc, "a call here cannot name a function of another symbol table");
}

static bool check_count(const call_site *self, const weft_handle *handle, weft_type_list types, const char *noun) {
  weft_context *context = self->script->context;
  return handle->list.count == types.count ||
         weft_op_error(context, self->function, "has %u %s, but the script gives %u values for them", types.count, noun,
                       handle->list.count) ||
         weft_note(context, self->script->step->loc, "it is called here");
}

static bool check_outputs(const call_site *self) {
  weft_map seen = {0};
  for (uint32_t i = 0; i < self->outputs->list.count; i++) {
    weft_payload output = self->outputs->list.items[i];
    if (weft_map_get(&seen, output.value))
      return weft_script_error_about(self->script, weft_value_loc(output.value), "lists one output twice");
    if (output.op == self->script->root && !output.value->is_argument)
      return weft_script_error_about(self->script, output.op->loc, "cannot replace a result of the root");
    if (!weft_script_check_outside(self->script, output.op) ||
        !weft_map_set(&seen, &self->script->arena, output.value, output.value))
      return false;
  }
  for (uint32_t i = 0; i < self->inputs->list.count; i++)
    if (!weft_script_check_outside(self->script, self->inputs->list.items[i].op))
      return false;
  return true;
}

// ---- Casting

static bool can_cast(const weft_type *from, const weft_type *to, bool may_sharpen) {
  if (!weft_type_is_tensor(from) || !weft_type_is_tensor(to) || weft_type_element(from) != weft_type_element(to))
    return false;
  if (!weft_type_is_ranked(from) || !weft_type_is_ranked(to))
    return may_sharpen;
  weft_shape old = weft_type_shape(from), wanted = weft_type_shape(to);
  for (uint32_t i = 0; old.rank == wanted.rank && i < old.rank; i++)
    if (old.sizes[i] != wanted.sizes[i] && wanted.sizes[i] != WEFT_DYNAMIC &&
        !(may_sharpen && old.sizes[i] == WEFT_DYNAMIC))
      return false;
  return old.rank == wanted.rank && (may_sharpen || weft_type_encoding(from) == weft_type_encoding(to));
}

// Returns NULL after an error.
static weft_value *convert(call_site *self, weft_value *value, const weft_type *type, bool may_sharpen) {
  weft_context *context = self->script->context;
  if (value->type == type)
    return value;
  if (!self->casts_tensors || !can_cast(value->type, type, may_sharpen)) {
    weft_op_report(context, self->script->step, "has no type conversion from %s to %s",
                   weft_attr_text(context, value->type), weft_attr_text(context, type));
    return NULL;
  }
  weft_builder builder = self->builder;
  builder.loc = weft_value_loc(value);
  weft_op *cast = weft_tensor_cast_build(&builder, value, type);
  return cast && weft_map_set(&self->is_new, &self->script->arena, cast, cast) ? cast->results : NULL;
}

// ---- Calling

static weft_op *build_call(call_site *self, const weft_type *type) {
  weft_script *script = self->script;
  weft_type_list types = weft_type_inputs(type);
  weft_value **arguments = WEFT_NEW(&script->arena, weft_value *, types.count);
  const weft_attr *callee = weft_attr_symbol(script->context, weft_symbol_name(self->function));
  if (!arguments || !callee)
    return NULL;
  for (uint32_t i = 0; i < types.count; i++)
    if (!(arguments[i] = convert(self, self->inputs->list.items[i].value, types.items[i], self->sharpens_inputs)))
      return NULL;
  weft_op *call = weft_func_call_build(&self->builder, NULL, NULL, callee, false,
                                       (weft_value_list){arguments, types.count}, weft_type_results(type));
  return call && weft_map_set(&self->is_new, &script->arena, call, call) ? call : NULL;
}

static bool redirect_outputs(call_site *self, weft_op *call) {
  for (uint32_t i = 0; i < call->result_count; i++) {
    weft_value *old = self->outputs->list.items[i].value,
               *replacement = convert(self, &call->results[i], old->type, true);
    if (!replacement)
      return false;
    for (weft_use *use = old->uses, *next; use; use = next) {
      next = use->next;
      if (!weft_map_get(&self->is_new, use->owner))
        weft_use_set(use, replacement);
    }
  }
  return true;
}

static void read_conversions(call_site *self, const weft_block *conversions) {
  for (const weft_op *op = conversions ? conversions->first : NULL; op; op = op->next) {
    self->casts_tensors = true;
    self->sharpens_inputs |= weft_transform_type_conversion_tensor_cast_shape_dynamic_dims_ignore_dynamic_info(op);
  }
}

bool weft_script_cast_and_call(weft_script *self, const weft_op *step) {
  call_site site = {.script = self,
                    .point = weft_handle_single(self, step->operands->value, "insertion point"),
                    .inputs = weft_handle_of(self, weft_transform_func_cast_and_call_inputs(step)),
                    .outputs = weft_handle_of(self, weft_transform_func_cast_and_call_outputs(step))};
  bool is_after = weft_transform_func_cast_and_call_insert_after(step);
  weft_symbols *symbols = site.point && check_point(&site, is_after) ? weft_symbols_create(self->context) : NULL;
  if (!symbols)
    return false;
  bool is_found = find_function(&site, step, symbols);
  weft_symbols_destroy(symbols);
  const weft_type *type = is_found ? weft_func_func_function_type(site.function) : NULL;
  if (!type || !check_count(&site, site.inputs, weft_type_inputs(type), "parameters") ||
      !check_count(&site, site.outputs, weft_type_results(type), "results") || !check_outputs(&site))
    return false;
  read_conversions(&site, weft_transform_func_cast_and_call_conversions(step)->first);
  site.builder =
      (weft_builder){self->context, site.point->block, is_after ? site.point->next : site.point, site.point->loc};
  self->has_changed = self->may_be_invalid = true;
  weft_op *call = build_call(&site, type);
  return call && redirect_outputs(&site, call) && weft_handle_add_op(self, step->results, call);
}
