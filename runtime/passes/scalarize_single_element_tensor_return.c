// scalarize_single_element_tensor_return.c: returns the element of a one-element tensor in place of the tensor.
//
// A candidate may change once all the candidates that call it may, so a topological sort from callers to callees finds
// those that do, and never reaches a cycle. They are rewritten callees first, so that a result that is only passed on
// is not wrapped and unwrapped again.
#include "boundaries.def.h"

#include "arith.def.h"
#include "func.def.h"
#include "ir/context.h"
#include "passes/arithmetic.h"
#include "rewrite/symbol_uses.h"
#include "tensor.def.h"

typedef struct candidate {
  weft_op *function;
  uint32_t obstacles;                      // its uses that block it, or that are in a candidate not yet chosen
  WEFT_VECTOR(struct candidate *) callees; // one for each call
} candidate;

typedef struct scalarizer {
  weft_context *context;
  const weft_symbol_uses *uses;
  weft_arena arena;
  weft_map by_function;
  WEFT_VECTOR(candidate *) candidates, chosen;
} scalarizer;

// ---- Choosing

static bool is_candidate(const weft_op *op) {
  if (!weft_op_is(op, &weft_func_func_info) || weft_symbol_visibility(op) != WEFT_PRIVATE)
    return false;
  weft_type_list results = weft_type_results(weft_func_func_function_type(op));
  if (results.count != 1 || results.items[0]->kind != WEFT_TYPE_TENSOR ||
      weft_type_element_count(results.items[0]) != 1)
    return false;
  for (const weft_block *block = weft_func_func_body(op)->first; block; block = block->next)
    if (weft_op_is(block->last, &weft_func_return_info))
      return true;
  return false;
}

static bool find_candidates(scalarizer *self, const weft_op *module) {
  for (weft_op *op = weft_walk_next(module, module); op; op = weft_walk_skip(module, op)) {
    if (!is_candidate(op))
      continue;
    candidate *found = WEFT_NEW(&self->arena, candidate, 1);
    if (!found || !weft_map_set(&self->by_function, &self->arena, op, found) ||
        !WEFT_PUSH(&self->arena, self->candidates, found))
      return false;
    found->function = op;
  }
  return true;
}

static const weft_op *enclosing_function(const weft_op *op) {
  while (op && !weft_op_is(op, &weft_func_func_info))
    op = weft_op_parent(op);
  return op;
}

static bool is_call(const weft_symbol_use *use) {
  return use->is_plain && weft_op_is(use->user, &weft_func_call_info) &&
         weft_func_call_callee(use->user) == use->reference;
}

static bool count_obstacles(scalarizer *self, candidate *callee) {
  for (const weft_symbol_use *use = weft_symbol_uses_of(self->uses, callee->function); use; use = use->next_of_symbol) {
    const weft_op *function = enclosing_function(use->user);
    candidate *caller = function ? weft_map_get(&self->by_function, function) : NULL;
    bool blocks = !is_call(use) || (function && weft_symbol_visibility(function) == WEFT_PUBLIC);
    callee->obstacles += blocks || caller;
    if (!blocks && caller && !WEFT_PUSH(&self->arena, caller->callees, callee))
      return false;
  }
  return callee->obstacles || WEFT_PUSH(&self->arena, self->chosen, callee);
}

static bool choose(scalarizer *self) {
  for (uint32_t i = 0; i < self->candidates.count; i++)
    if (!count_obstacles(self, self->candidates.items[i]))
      return false;
  for (uint32_t i = 0; i < self->chosen.count; i++) {
    const candidate *caller = self->chosen.items[i];
    for (uint32_t k = 0; k < caller->callees.count; k++)
      if (--caller->callees.items[k]->obstacles == 0 &&
          !WEFT_PUSH(&self->arena, self->chosen, caller->callees.items[k]))
        return false;
  }
  return true;
}

// ---- Rewriting

// The one element of a tensor, or NULL if memory runs out.
static weft_value *extract(const weft_builder *builder, weft_value *tensor, weft_value_list zeros) {
  const weft_op *source = weft_value_op(tensor);
  const weft_attr *constant = weft_value_constant(tensor);
  if (weft_op_is(source, &weft_tensor_from_elements_info))
    return source->operands[0].value;
  const weft_type *element = tensor->type->type;
  if (!weft_attr_is(constant, WEFT_ATTR_DENSE) || !weft_type_width(element) ||
      weft_type_signedness(element) != WEFT_SIGNLESS)
    return weft_op_result(weft_tensor_extract_build(builder, tensor, zeros));
  const weft_attr *item = weft_attr_item(builder->context, constant, 0);
  return item ? weft_op_result(weft_arith_constant_build(builder, item)) : NULL;
}

// One index for each dimension, defined at the start of a function. `items` is NULL if memory runs out.
static weft_value_list make_zeros(scalarizer *self, const weft_op *function, uint32_t rank) {
  weft_value **zeros = WEFT_NEW(&self->arena, weft_value *, rank);
  if (!zeros)
    return (weft_value_list){0};
  weft_block *entry = weft_func_func_body(function)->first;
  weft_builder builder = {self->context, entry, entry->first, function->loc};
  for (uint32_t i = 0; i < rank; i++)
    if (!(zeros[i] = i ? zeros[0] : weft_make_index(&builder, 0)))
      return (weft_value_list){0};
  return (weft_value_list){zeros, rank};
}

static bool rewrite_returns(scalarizer *self, const weft_op *function, const weft_type *tensor) {
  weft_value_list zeros = make_zeros(self, function, weft_type_shape(tensor).rank);
  for (weft_block *block = weft_func_func_body(function)->first; zeros.items && block; block = block->next) {
    weft_op *end = block->last;
    if (!weft_op_is(end, &weft_func_return_info))
      continue;
    weft_value *element = extract(&(weft_builder){self->context, block, end, end->loc}, end->operands->value, zeros);
    if (!element)
      return false;
    weft_use_set(end->operands, element);
  }
  return zeros.items != NULL;
}

static bool rewrite_call(weft_context *context, weft_op *call) {
  weft_value *result = call->results;
  const weft_type *tensor = result->type;
  result->type = tensor->type;
  if (!result->uses)
    return true;
  weft_builder builder = {context, call->block, call->next, call->loc};
  weft_op *wrapped = weft_tensor_from_elements_build(&builder, (weft_value_list){&result, 1}, tensor);
  if (wrapped) {
    weft_value_replace_uses(result, wrapped->results);
    weft_use_set(wrapped->operands, result);
  }
  return wrapped != NULL;
}

static bool rewrite(scalarizer *self, weft_op *function) {
  const weft_type *type = weft_func_func_function_type(function), *tensor = weft_type_results(type).items[0];
  type = weft_type_function(self->context, weft_type_inputs(type), (weft_type_list){&tensor->type, 1});
  if (!type || !rewrite_returns(self, function, tensor))
    return false;
  for (const weft_symbol_use *use = weft_symbol_uses_of(self->uses, function); use; use = use->next_of_symbol)
    if (use->user->results->type == tensor && !rewrite_call(self->context, use->user)) // a call may name it twice
      return false;
  return weft_op_set_attr(self->context, function, WEFT_STR("function_type"), type);
}

bool weft_boundaries_scalarize_single_element_tensor_return_run(weft_pass *pass) {
  scalarizer self = {.context = pass->context, .uses = weft_pass_symbol_uses(pass), .arena.heap = &pass->context->heap};
  bool succeeded = self.uses && find_candidates(&self, pass->op) && choose(&self);
  for (uint32_t i = self.chosen.count; succeeded && i-- > 0;)
    succeeded = rewrite(&self, self.chosen.items[i]->function);
  pass->changed_nothing = !self.chosen.count;
  weft_arena_free(&self.arena);
  return succeeded;
}
