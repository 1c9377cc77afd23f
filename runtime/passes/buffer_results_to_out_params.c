// buffer_results_to_out_params.c: makes callers allocate the buffers that functions used to return.
//
// Each memref result becomes a parameter after the others. A `return` copies into it, unless what it returns is an
// allocation that the parameter can stand in for. All functions change first, since that tells calls what to allocate.
#include "boundaries.def.h"

#include "func.def.h"
#include "ir/context.h"
#include "ir/layout.h"
#include "ir/lists.h"
#include "memref.def.h"
#include "rewrite/symbol_uses.h"

typedef struct converter {
  weft_context *context;
  const weft_attr *options;
  const weft_symbol_uses *uses;
  weft_arena arena;
  // For each function that has changed, an array with a list for each of its old results: the parameters that give the
  // dynamic sizes. A list is empty if they are not known.
  weft_map sizes;
} converter;

static bool is_buffer(const weft_type *type) { return type->kind == WEFT_TYPE_MEMREF; }
static bool is_return(const weft_op *op) { return weft_op_is(op, &weft_func_return_info); }

// Whether a plain allocation can be cast to the type, whatever its shape.
static bool has_general_layout(const weft_type *buffer) {
  const weft_attr *layout = weft_type_layout(buffer);
  if (!weft_attr_is(layout, WEFT_ATTR_STRIDED))
    return !layout;
  const int64_t *strides = weft_attr_data(layout);
  for (uint32_t i = 0; i < weft_type_shape(buffer).rank; i++)
    if (strides[i] != WEFT_DYNAMIC)
      return false;
  return layout->number == WEFT_DYNAMIC;
}

// ---- Signatures

// Parameters or results.
typedef struct side {
  weft_attr_vector types, dicts;
  bool has_attrs;
} side;

static const weft_attr *dict_at(const weft_attr *dicts, uint32_t index) {
  return dicts && index < dicts->count ? dicts->children[index] : NULL;
}

// `dict` may be NULL.
static bool append(converter *self, side *list, const weft_type *type, const weft_attr *dict) {
  list->has_attrs |= weft_dict_count(dict) > 0;
  dict = dict ? dict : weft_attr_dict(self->context, NULL, 0);
  return dict && WEFT_PUSH(&self->arena, list->types, type) && WEFT_PUSH(&self->arena, list->dicts, dict);
}

static weft_attr_list list_of(weft_attr_vector vector) { return (weft_attr_list){vector.items, vector.count}; }

static bool store_dicts(converter *self, weft_op *op, weft_str name, const side *list) {
  const weft_attr *dicts = list->has_attrs ? weft_attr_array(self->context, list_of(list->dicts)) : NULL;
  return (dicts || !list->has_attrs) && weft_op_set_attr(self->context, op, name, dicts);
}

// Moves the attributes of the buffers that a function or call of the old `type` returns to its new parameters, adding
// the name `marker` if that is given. Returns the new type, or NULL if memory runs out.
static const weft_type *convert_signature(converter *self, weft_op *op, const weft_type *type,
                                          const weft_attr *marker) {
  const weft_attr *input_dicts = weft_op_attr(op, WEFT_STR("arg_attrs"));
  const weft_attr *result_dicts = weft_op_attr(op, WEFT_STR("res_attrs")), *unit = weft_attr_unit(self->context);
  weft_type_list old_inputs = weft_type_inputs(type), old_results = weft_type_results(type);
  side inputs = {0}, results = {0};
  bool succeeded = unit != NULL;
  for (uint32_t i = 0; succeeded && i < old_inputs.count; i++)
    succeeded = append(self, &inputs, old_inputs.items[i], dict_at(input_dicts, i));
  for (uint32_t i = 0; succeeded && i < old_results.count; i++) {
    const weft_attr *dict = dict_at(result_dicts, i);
    bool moves = is_buffer(old_results.items[i]);
    if (moves && marker && !(dict = weft_dict_with(self->context, dict, marker, unit)))
      return NULL;
    succeeded = append(self, moves ? &inputs : &results, old_results.items[i], dict);
  }
  succeeded = succeeded && store_dicts(self, op, WEFT_STR("arg_attrs"), &inputs) &&
              store_dicts(self, op, WEFT_STR("res_attrs"), &results);
  return succeeded ? weft_type_function(self->context, list_of(inputs.types), list_of(results.types)) : NULL;
}

// ---- Functions

// The value that every `return` gives as one result, or NULL.
static weft_value *common_result(const weft_region *body, uint32_t index) {
  weft_value *common = NULL;
  for (const weft_block *block = body->first; block; block = block->next) {
    if (!is_return(block->last))
      continue;
    if (common && common != block->last->operands[index].value)
      return NULL;
    common = block->last->operands[index].value;
  }
  return common;
}

// The allocation that defines `value`, if the options allow it to be hoisted; else NULL.
static weft_op *hoistable(const converter *self, const weft_value *value) {
  weft_op *op = weft_value_op(value);
  bool is_wanted = weft_shape_is_static(weft_type_shape(value->type))
                       ? weft_boundaries_buffer_results_to_out_params_hoist_static_allocs(self->options)
                       : weft_boundaries_buffer_results_to_out_params_hoist_dynamic_allocs(self->options);
  return is_wanted && (weft_op_is(op, &weft_memref_alloc_info) || weft_op_is(op, &weft_memref_alloca_info)) ? op : NULL;
}

// Notes the dynamic sizes of an allocation, if they are all arguments of `entry`.
static bool note_sizes(converter *self, const weft_op *allocation, const weft_block *entry, weft_value_vector *sizes) {
  weft_operands operands = weft_memref_alloc_dynamic_sizes(allocation); // an alloca has the same fields
  for (uint32_t i = 0; i < operands.count; i++) {
    weft_value *size = operands.items[i].value;
    if (!size->is_argument || weft_value_block(size) != entry) {
      sizes->count = 0;
      break;
    }
    if (!WEFT_PUSH(&self->arena, *sizes, size))
      return false;
  }
  return true;
}

static void hoist(weft_context *context, weft_op *allocation, weft_value *parameter) {
  weft_value_replace_uses(allocation->results, parameter);
  weft_op_erase(context, allocation);
}

// Whether a path leads from a block back to it. Running out of memory counts as one.
static bool is_on_cycle(converter *self, const weft_block *start) {
  weft_arena *scratch = &self->context->scratch;
  weft_arena_mark mark = weft_arena_save(scratch);
  WEFT_VECTOR(const weft_block *) pending = {0};
  weft_map seen = {0};
  bool found = start->incoming && !WEFT_PUSH(scratch, pending, start);
  while (!found && pending.count) {
    weft_edges edges = weft_block_edges(pending.items[--pending.count]);
    for (uint32_t i = 0; !found && i < edges.count; i++) {
      const weft_block *next = edges.items[i].block;
      found = next == start || (!weft_map_get(&seen, next) &&
                                !(weft_map_set(&seen, scratch, next, next) && WEFT_PUSH(scratch, pending, next)));
    }
  }
  weft_arena_rewind(scratch, mark);
  return found;
}

// Makes each `return` leave one result in `parameter`. Two buffers that are live at once must not share it, so an
// allocation is hoisted only if every `return` gives it and it is in no loop, or if it is in the block that returns it.
static bool fill_parameter(converter *self, const weft_region *body, uint32_t index, weft_value *parameter,
                           weft_value_vector *sizes) {
  const weft_value *common = common_result(body, index);
  const weft_op *shared = common ? hoistable(self, common) : NULL;
  if (shared && !note_sizes(self, shared, body->first, sizes))
    return false;
  bool hoists_shared = shared && !is_on_cycle(self, shared->block);
  for (weft_block *block = body->first; block; block = block->next) {
    weft_op *end = block->last;
    if (!is_return(end) || end->operands[index].value == parameter)
      continue;
    weft_value *result = end->operands[index].value;
    weft_op *allocation = hoistable(self, result);
    if (allocation && (hoists_shared || allocation->block == block))
      hoist(self->context, allocation, parameter);
    else if (!weft_memref_copy_build(&(weft_builder){self->context, block, end, end->loc}, result, parameter))
      return false;
  }
  return true;
}

static bool drop_returned_buffers(converter *self, weft_op *end) {
  weft_value_vector kept = {0};
  for (uint32_t i = 0; i < end->operand_count; i++)
    if (!is_buffer(end->operands[i].value->type) && !WEFT_PUSH(&self->arena, kept, end->operands[i].value))
      return false;
  return weft_op_set_operands(self->context, end, (weft_value_list){kept.items, kept.count});
}

static bool convert_body(converter *self, const weft_op *function, weft_type_list results) {
  const weft_region *body = weft_func_func_body(function);
  weft_value_vector *sizes = WEFT_NEW(&self->arena, weft_value_vector, results.count);
  if (!sizes || !weft_map_set(&self->sizes, &self->arena, function, sizes))
    return false;
  for (uint32_t i = 0; i < results.count; i++) {
    if (!is_buffer(results.items[i]))
      continue;
    if (!has_general_layout(results.items[i]))
      return weft_error(self->context, function->loc, "cannot create out param for result with unsupported layout");
    weft_value *parameter = weft_block_add_argument(self->context, body->first, results.items[i], function->loc);
    if (!parameter || !fill_parameter(self, body, i, parameter, &sizes[i]))
      return false;
  }
  for (const weft_block *block = body->first; block; block = block->next)
    if (is_return(block->last) && !drop_returned_buffers(self, block->last))
      return false;
  return true;
}

static bool convert_function(converter *self, weft_op *function) {
  const weft_type *type = weft_func_func_function_type(function);
  const weft_attr *marker = NULL;
  if (weft_boundaries_buffer_results_to_out_params_add_result_attr(self->options) &&
      !(marker = weft_attr_string(self->context, WEFT_STR("bufferize.result"))))
    return false;
  return convert_body(self, function, weft_type_results(type)) &&
         (type = convert_signature(self, function, type, marker)) &&
         weft_op_set_attr(self->context, function, WEFT_STR("function_type"), type);
}

static bool should_convert(const converter *self, const weft_op *op) {
  if (!weft_op_is(op, &weft_func_func_info) || !weft_func_func_body(op)->first)
    return false;
  if (weft_symbol_visibility(op) == WEFT_PUBLIC &&
      !weft_boundaries_buffer_results_to_out_params_modify_public_functions(self->options))
    return false;
  for (const weft_symbol_use *use = weft_symbol_uses_of(self->uses, op); use; use = use->next_of_symbol)
    if (weft_op_is(use->user, &weft_func_constant_info))
      return false;
  weft_type_list results = weft_type_results(weft_func_func_function_type(op));
  for (uint32_t i = 0; i < results.count; i++)
    if (is_buffer(results.items[i]))
      return true;
  return false;
}

// ---- Calls

// A buffer for one result of a call, or NULL. `parameters` are those of the callee that give its dynamic sizes.
static weft_value *allocate(converter *self, weft_op *call, const weft_type *type, weft_value_vector parameters) {
  if (!weft_shape_is_static(weft_type_shape(type)) && !parameters.count) {
    weft_report(self->context, WEFT_ERROR, call->loc, "cannot create out param for dynamically shaped result");
    return NULL;
  }
  weft_value **sizes = WEFT_NEW(&self->arena, weft_value *, parameters.count);
  if (!sizes)
    return NULL;
  for (uint32_t i = 0; i < parameters.count; i++)
    sizes[i] = call->operands[parameters.items[i]->index].value;
  weft_builder builder = weft_builder_before(self->context, call);
  const weft_type *plain =
      weft_type_memref(self->context, weft_type_shape(type), type->type, NULL, weft_type_memory_space(type));
  weft_op *made =
      weft_memref_alloc_build(&builder, (weft_value_list){sizes, parameters.count}, (weft_value_list){0}, NULL, plain);
  if (made && plain != type)
    made = weft_memref_cast_build(&builder, made->results, type);
  return weft_op_result(made);
}

// Gathers the operands of the new call, and the old inputs and results as one list of types.
static bool gather_call(converter *self, weft_op *call, const weft_value_vector *sizes, weft_value_vector *operands,
                        weft_attr_vector *types) {
  for (uint32_t i = 0; i < call->operand_count; i++)
    if (!WEFT_PUSH(&self->arena, *operands, call->operands[i].value) ||
        !WEFT_PUSH(&self->arena, *types, call->operands[i].value->type))
      return false;
  for (uint32_t i = 0; i < call->result_count; i++) {
    const weft_type *type = call->results[i].type;
    if (!WEFT_PUSH(&self->arena, *types, type))
      return false;
    weft_value *buffer = is_buffer(type) ? allocate(self, call, type, sizes[i]) : NULL;
    if (is_buffer(type) && (!buffer || !WEFT_PUSH(&self->arena, *operands, buffer)))
      return false;
  }
  return true;
}

static bool convert_call(converter *self, weft_op *call, const weft_value_vector *sizes) {
  weft_value_vector operands = {0};
  weft_attr_vector types = {0};
  if (!gather_call(self, call, sizes, &operands, &types))
    return false;
  const weft_type *type = weft_attr_intern(
      self->context,
      &(weft_attr_parts){.kind = WEFT_TYPE_FUNCTION, .number = call->operand_count, .children = list_of(types)});
  if (!type || !(type = convert_signature(self, call, type, NULL)))
    return false;
  weft_op_parts parts = {
      call->kind,          call->loc,           {operands.items, operands.count}, weft_type_results(type),
      weft_op_slots(call), .extra = call->extra};
  weft_op *converted = weft_op_remake(self->context, call, &parts);
  if (!converted)
    return false;
  for (uint32_t i = 0, operand = call->operand_count, result = 0; i < call->result_count; i++)
    weft_value_replace_uses(&call->results[i], is_buffer(call->results[i].type) ? converted->operands[operand++].value
                                                                                : &converted->results[result++]);
  weft_op_erase(self->context, call);
  return true;
}

// The use by which `op` calls a function, or NULL.
static const weft_symbol_use *find_callee(const converter *self, const weft_op *op) {
  const weft_symbol_use *use = weft_op_is(op, &weft_func_call_info) ? weft_symbol_uses_by(self->uses, op) : NULL;
  while (use && use->reference != weft_func_call_callee(op))
    use = use->next_of_user;
  return use;
}

static bool convert_module(converter *self, weft_op *module) {
  for (weft_op *op = weft_walk_next(module, module); op; op = weft_walk_skip(module, op))
    if (should_convert(self, op) && !convert_function(self, op))
      return false;
  for (weft_op *op = module, *next; op; op = next) {
    next = weft_walk_next(module, op);
    const weft_symbol_use *use = find_callee(self, op);
    const weft_value_vector *sizes = use ? weft_map_get(&self->sizes, use->symbol) : NULL;
    if (sizes && !convert_call(self, op, sizes))
      return false;
  }
  return true;
}

bool weft_boundaries_buffer_results_to_out_params_run(weft_pass *pass) {
  converter self = {.context = pass->context,
                    .options = pass->options,
                    .uses = weft_pass_symbol_uses(pass),
                    .arena.heap = &pass->context->heap};
  bool succeeded = self.uses && convert_module(&self, pass->op);
  pass->changed_nothing = !self.sizes.count;
  weft_arena_free(&self.arena);
  return succeeded;
}
