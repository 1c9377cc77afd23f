// bufferize.c: the pass `one-shot-bufferize`.
//
// Once copies.c has decided what to copy, every tensor type becomes a memref type where it stands. That is all that
// branches, calls and region ops need. Then the copies are made, and each op on tensors is replaced.
#include "buffers.def.h"

#include "ir/context.h"
#include "ir/defined.h"
#include "ir/fields.h"
#include "passes/buffers/copies.h"
#include "passes/buffers/edit.h"
#include "passes/buffers/replace.h"
#include "weft/symbol.h"
#include "weft/text.h"
#include "weft/verify.h"

enum { UNDEFINED = 1 }; // a fact: the tensor has no elements worth copying

typedef struct bufferizer {
  weft_context *context;
  weft_flow flow;
  weft_map types; // what each has become
  weft_replacer replacer;
} bufferizer;

// ---- Types

static const weft_type *convert_type(bufferizer *self, const weft_type *type, weft_loc loc);

static const weft_type *convert_function_type(bufferizer *self, const weft_type *type, weft_loc loc) {
  const weft_type **parts = WEFT_NEW(&self->flow.arena, const weft_type *, type->count);
  for (uint32_t i = 0; i < type->count; i++)
    if (!parts || !(parts[i] = convert_type(self, type->children[i], loc)))
      return NULL;
  weft_attr_parts converted = weft_attr_parts_of(type);
  converted.children.items = parts;
  return weft_attr_intern(self->context, &converted);
}

static const weft_type *convert_type(bufferizer *self, const weft_type *type, weft_loc loc) {
  weft_context *context = self->context;
  const weft_type *converted = type->kinds & WEFT_TENSOR_KINDS ? weft_map_get(&self->types, type) : type;
  if (converted)
    return converted;
  if (type->kind == WEFT_TYPE_FUNCTION)
    converted = convert_function_type(self, type, loc);
  else if (!weft_type_is_tensor(type))
    converted = type;
  else if (type->type->kind == WEFT_TYPE_OPAQUE || type->type->kind == WEFT_TYPE_DIALECT)
    weft_report(context, WEFT_ERROR, loc, "no memref can hold the elements of a %s", weft_attr_text(context, type));
  else if (type->kind == WEFT_TYPE_UNRANKED_TENSOR)
    converted = weft_type_unranked_memref(context, type->type, NULL);
  else if (weft_type_encoding(type))
    weft_report(context, WEFT_ERROR, loc, "no memref has the encoding of a %s", weft_attr_text(context, type));
  else
    converted = weft_type_memref(context, weft_type_shape(type), type->type, NULL, NULL);
  return converted && weft_map_set(&self->types, &self->flow.arena, type, converted) ? converted : NULL;
}

static bool retype(bufferizer *self, weft_value *value) {
  const weft_type *type = convert_type(self, value->type, weft_value_loc(value));
  value->type = type ? type : value->type;
  return type != NULL;
}

static bool retype_signature(bufferizer *self, weft_op *function, bool is_allowed) {
  const weft_type *old = weft_builtin_callable_function_type(self->context, function);
  const weft_type *type = old ? convert_type(self, old, function->loc) : NULL;
  if (type == old || !type)
    return type == old;
  if (!is_allowed)
    return weft_op_error(self->context, function,
                         "takes or returns a tensor, which needs the option 'bufferize-function-boundaries'");
  for (uint32_t i = 0; i < function->kind->slot_count; i++)
    if (weft_op_slots(function)[i] == old)
      weft_op_slots(function)[i] = type;
  return true;
}

static bool retype_op(bufferizer *self, weft_op *op, bool changes_signatures) {
  for (weft_defined at = {.op = op}; weft_defined_next(&at);)
    if (!retype(self, at.value))
      return false;
  return !weft_op_implements(op, &weft_builtin_callable_info) || retype_signature(self, op, changes_signatures);
}

// ---- Ops

static bool has_tensor_result(const weft_op *op) {
  for (uint32_t i = 0; i < op->result_count; i++)
    if (weft_type_is_tensor(op->results[i].type))
      return true;
  return false;
}

// Whether an op only hands its tensors on, so that it works as well on memrefs.
static bool only_hands_on(const weft_flow_site *site) {
  if (site->is_return || weft_op_implements(site->op, &weft_builtin_call_like_info))
    return true;
  for (uint32_t i = 0; i < site->uses.count; i++)
    if (!site->uses.items[i]->passage)
      return false;
  return weft_op_regions(site->op).count || !has_tensor_result(site->op);
}

static bool has_tensor(const weft_op *op) {
  for (uint32_t i = 0; i < op->operand_count; i++)
    if (weft_type_is_tensor(op->operands[i].value->type))
      return true;
  return has_tensor_result(op);
}

// Finds how each op is to be replaced, while types still tell tensors from memrefs.
static bool plan(bufferizer *self, weft_op *root, weft_replacement *replacements) {
  for (uint32_t i = 0; i < self->flow.sites.count; i++) {
    const weft_flow_site *site = self->flow.sites.items[i];
    if (!has_tensor(site->op) || weft_flow_is_select(self->context, site->op))
      continue;
    replacements[i] = weft_replacement_for(site->op);
    if (!replacements[i] && !only_hands_on(site))
      return weft_op_error(self->context, site->op, "works on tensors, but is not Bufferizable");
  }
  for (weft_op *op = root; op; op = (weft_flow_body(self->context, op) ? weft_walk_skip : weft_walk_next)(root, op))
    if (has_tensor_result(op))
      return weft_op_error(self->context, op, "makes a tensor outside any function");
  return true;
}

static bool is_undefined(weft_context *context, const weft_flow_node *node) {
  const weft_op *op = node->site ? node->site->op : NULL;
  if (weft_op_implements(op, &weft_builtin_bufferizable_info))
    return weft_builtin_bufferizable_is_undefined(context, op);
  return op && weft_value_constant(node->value) && !weft_elements_of(node->value);
}

static bool make_copies(bufferizer *self, const weft_flow_site *site) {
  for (uint32_t i = 0; i < site->uses.count; i++) {
    const weft_flow_use *use = site->uses.items[i];
    weft_builder builder = weft_builder_before(self->context, site->op);
    if (use->kind != WEFT_FLOW_COPY)
      continue;
    if (use->passage && !weft_passage_builder(&self->flow, use->passage, &builder))
      return false;
    weft_value *copy = weft_buffers_clone(&builder, weft_flow_operand(use)->value, !(use->from->facts & UNDEFINED),
                                          self->replacer.alignment);
    if (!copy)
      return false;
    weft_use_set(weft_flow_operand(use), copy);
  }
  return weft_site_finish(&self->flow, site);
}

static bool bufferize(bufferizer *self, weft_pass *pass) {
  weft_flow *flow = &self->flow;
  if (!weft_find_copies(pass, flow, weft_buffers_one_shot_bufferize_copy_before_write(pass->options)))
    return false;
  weft_replacement *replacements = WEFT_NEW(&flow->arena, weft_replacement, flow->sites.count);
  if (!replacements || !plan(self, pass->op, replacements))
    return false;
  for (uint32_t i = 0; i < flow->nodes.count; i++)
    flow->nodes.items[i]->facts = is_undefined(self->context, flow->nodes.items[i]) ? UNDEFINED : 0;
  bool changes_signatures = weft_buffers_one_shot_bufferize_bufferize_function_boundaries(pass->options);
  for (weft_op *op = pass->op; op; op = weft_walk_next(pass->op, op))
    if (!retype_op(self, op, changes_signatures))
      return false;
  for (uint32_t i = 0; i < flow->sites.count; i++) {
    const weft_flow_site *site = flow->sites.items[i];
    if (!make_copies(self, site) || (replacements[i] && !replacements[i](&self->replacer, site->op)))
      return false;
  }
  return true;
}

bool weft_buffers_one_shot_bufferize_run(weft_pass *pass) {
  weft_context *context = pass->context;
  if (!context->root && !(context->interned_kinds & WEFT_TENSOR_KINDS))
    return pass->changed_nothing = true;
  bufferizer self = {context, .flow = {context, .arena.heap = &context->heap, .is_of_tensors = true}};
  self.replacer = (weft_replacer){context, &self.flow.arena, .symbols = weft_symbols_create(context)};
  int64_t alignment = weft_buffers_one_shot_bufferize_buffer_alignment(pass->options);
  if (alignment)
    self.replacer.alignment = weft_attr_signless(context, 64, alignment);
  bool ok = self.replacer.symbols && bufferize(&self, pass) && !context->heap.exhausted;
  if (self.replacer.symbols)
    weft_symbols_destroy(self.replacer.symbols);
  weft_arena_free(&self.flow.arena);
  return ok;
}

static bool check_layout(weft_context *context, const weft_attr *layout, weft_loc loc) {
  return !layout || weft_str_is(weft_attr_bytes(layout), "identity-layout-map") ||
         weft_str_is(weft_attr_bytes(layout), "infer-layout-map") ||
         weft_error(context, loc, "'one-shot-bufferize' makes only identity layouts, not %s",
                    weft_attr_text(context, layout));
}

bool weft_buffers_one_shot_bufferize_verify(weft_context *context, const weft_attr *options, weft_loc loc) {
  int64_t alignment = weft_buffers_one_shot_bufferize_buffer_alignment(options);
  if (alignment < 0 || (alignment & (alignment - 1)))
    return weft_error(context, loc, "'buffer-alignment' must be 0 or a power of two");
  return check_layout(context, weft_buffers_one_shot_bufferize_function_boundary_type_conversion(options), loc) &&
         check_layout(context, weft_buffers_one_shot_bufferize_unknown_type_conversion(options), loc);
}
