// echoes.c: callees come first, so that a function can echo a parameter by way of another.
#include "passes/buffers/echoes.h"

#include "builtin.def.h"
#include "ir/context.h"
#include "passes/buffers/flow.h"
#include "weft/analysis.h"
#include "weft/symbol.h"

// The `facts` of a node are its *origin*: one of these, or FIRST_PARAMETER plus the index of the one that it always is.
enum { UNKNOWN, OTHER, FIRST_PARAMETER };

typedef struct finder {
  weft_context *context;
  const weft_symbol_uses *uses;
  weft_arena *arena;
  weft_map *echoes;
} finder;

static uint32_t merge(uint32_t origin, uint32_t another) {
  return origin == UNKNOWN || origin == another ? another : OTHER;
}

// A node's origin changes at most twice.
static bool find_origins(weft_flow *flow) {
  WEFT_VECTOR(weft_flow_node *) pending = {0};
  for (uint32_t i = 0; i < flow->nodes.count; i++) {
    weft_flow_node *node = flow->nodes.items[i];
    if (node->sources.count)
      continue;
    node->facts = weft_flow_is_parameter(node) ? FIRST_PARAMETER + node->value->index : OTHER;
    WEFT_PUSH(&flow->arena, pending, node);
  }
  while (pending.count) {
    const weft_flow_node *node = pending.items[--pending.count];
    for (uint32_t i = 0; i < node->uses.count; i++) {
      weft_flow_node *to = node->uses.items[i]->to;
      if (to && to->facts != merge(to->facts, node->facts)) {
        to->facts = merge(to->facts, node->facts);
        WEFT_PUSH(&flow->arena, pending, to);
      }
    }
  }
  return !flow->context->heap.exhausted;
}

static uint32_t result_count(weft_context *context, const weft_op *function) {
  return weft_type_results(weft_builtin_callable_function_type(context, function)).count;
}

static bool has_only_plain_calls(const finder *self, const weft_op *function) {
  const weft_region *body = weft_flow_body(self->context, function);
  const weft_symbol_use *use = weft_symbol_uses_of(self->uses, function);
  if (!body || !use || weft_symbol_visibility(function) != WEFT_PRIVATE)
    return false;
  for (; use; use = use->next_of_symbol) {
    const weft_op *call = use->user;
    if (!weft_op_implements(call, &weft_builtin_call_like_info) || weft_op_regions(call).count ||
        weft_builtin_call_like_callee(self->context, call) != use->reference ||
        weft_builtin_call_like_arguments(self->context, call).count != body->first->argument_count ||
        call->result_count != result_count(self->context, function))
      return false;
  }
  return true;
}

static bool note_calls(const finder *self, const weft_op *function, const uint32_t *origins) {
  for (const weft_symbol_use *use = weft_symbol_uses_of(self->uses, function); use; use = use->next_of_symbol) {
    weft_op *call = use->user;
    weft_use *arguments = weft_builtin_call_like_arguments(self->context, call).items;
    for (uint32_t i = 0; i < call->result_count; i++)
      if (origins[i] >= FIRST_PARAMETER &&
          !weft_map_set(self->echoes, self->arena, &call->results[i], &arguments[origins[i] - FIRST_PARAMETER]))
        return false;
  }
  return true;
}

static bool examine(const finder *self, weft_flow *flow, weft_op *function) {
  uint32_t count = result_count(self->context, function);
  uint32_t *origins = WEFT_NEW(&flow->arena, uint32_t, count);
  WEFT_VECTOR(const weft_flow_use *) returned = {0};
  if (!origins || !weft_flow_add_function(flow, function) || !find_origins(flow))
    return false;
  for (uint32_t i = 0; i < flow->sites.count; i++) {
    const weft_flow_site *site = flow->sites.items[i];
    for (uint32_t k = 0; site->is_return && k < site->uses.count && site->uses.items[k]->operand < count; k++) {
      const weft_flow_use *use = site->uses.items[k];
      origins[use->operand] = merge(origins[use->operand], use->from->facts);
      if (!WEFT_PUSH(&flow->arena, returned, use))
        return false;
    }
  }
  for (uint32_t i = 0; i < returned.count; i++) {
    weft_use *operand = weft_flow_operand(returned.items[i]);
    if (origins[returned.items[i]->operand] >= FIRST_PARAMETER &&
        !weft_map_set(self->echoes, self->arena, operand, operand))
      return false;
  }
  return note_calls(self, function, origins);
}

bool weft_find_echoes(weft_pass *pass, weft_arena *arena, weft_map *echoes) {
  finder self = {pass->context, weft_pass_symbol_uses(pass), arena, echoes};
  const weft_call_graph *graph = self.uses ? weft_pass_call_graph(pass, &weft_builtin_callable_info) : NULL;
  weft_call_nodes nodes = graph ? weft_call_graph_bottom_up(graph) : (weft_call_nodes){0};
  bool ok = graph != NULL;
  for (uint32_t i = 0; ok && i < nodes.count; i++) {
    weft_flow flow = {pass->context, .arena.heap = &pass->context->heap, .echoes = echoes};
    weft_op *function = nodes.items[i]->callable;
    ok = !has_only_plain_calls(&self, function) || examine(&self, &flow, function);
    weft_arena_free(&flow.arena);
  }
  return ok;
}
