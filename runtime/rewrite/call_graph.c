// call_graph.c: which callables may call which, and an order that puts callees first.
//
// The components are found by Tarjan's algorithm, which completes each after all that it leads to. The path of the
// search is a chain of links in the nodes, so a long chain of calls needs no stack.
#include "weft/analysis.h"

#include "ir/context.h"
#include "rewrite/analysis.h"
#include "weft/op.h"

typedef WEFT_VECTOR(const weft_call_node *) node_vector;

struct weft_call_graph {
  node_vector bottom_up;
  weft_map by_callable;
};

weft_call_nodes weft_call_graph_bottom_up(const weft_call_graph *graph) {
  return (weft_call_nodes){graph->bottom_up.items, graph->bottom_up.count};
}

const weft_call_node *weft_call_graph_node(const weft_call_graph *graph, const weft_op *op) {
  return op ? weft_map_get(&graph->by_callable, op) : NULL;
}

// A node, and what the search knows of it.
typedef struct vertex {
  weft_call_node node;
  struct vertex *parent; // on the path of the search
  struct vertex *below;  // on the stack of open vertices
  uint32_t number;       // in the order of discovery, from 1
  uint32_t low;          // the least number of an open vertex that it is known to lead to
  uint32_t next_callee;
  bool is_open; // discovered, and in no component yet
} vertex;

typedef struct builder {
  weft_call_graph *graph;
  weft_arena *arena;
  WEFT_VECTOR(vertex *) vertices;
  vertex *open;
  uint32_t discovered;
} builder;

static bool add_nodes(builder *self, const weft_op *root, const weft_interface_info *callable) {
  for (weft_op *op = weft_walk_next(root, root); op;) {
    if (!weft_op_implements(op, callable)) {
      op = weft_walk_next(root, op);
      continue;
    }
    vertex *added = WEFT_NEW(self->arena, vertex, 1);
    if (!added || !WEFT_PUSH(self->arena, self->vertices, added) ||
        !weft_map_set(&self->graph->by_callable, self->arena, op, added))
      return false;
    added->node.callable = op;
    op = weft_walk_skip(root, op);
  }
  return true;
}

static bool add_edges(builder *self, const weft_symbol_uses *uses, weft_call_node *caller) {
  node_vector callees = {0};
  for (const weft_op *op = caller->callable; op; op = weft_walk_next(caller->callable, op)) {
    for (const weft_symbol_use *use = weft_symbol_uses_by(uses, op); use; use = use->next_of_user) {
      const weft_call_node *callee = weft_call_graph_node(self->graph, use->symbol);
      if (callee && !WEFT_PUSH(self->arena, callees, callee))
        return false;
      caller->is_recursive |= callee == caller;
    }
  }
  caller->callees = (weft_call_nodes){callees.items, callees.count};
  return true;
}

static vertex *discover(builder *self, vertex *found, vertex *parent) {
  found->parent = parent;
  found->below = self->open;
  found->number = found->low = ++self->discovered;
  found->is_open = true;
  return self->open = found;
}

// Makes a component of the open vertices down to `first`.
static bool close_component(builder *self, const vertex *first) {
  bool is_cycle = self->open != first;
  for (vertex *member = self->open; member && member != first->below; member = member->below) {
    member->is_open = false;
    member->node.is_recursive |= is_cycle;
    member->node.position = self->graph->bottom_up.count;
    if (!WEFT_PUSH(self->arena, self->graph->bottom_up, &member->node))
      return false;
  }
  self->open = first->below;
  return true;
}

static bool search_from(builder *self, vertex *start) {
  for (vertex *at = discover(self, start, NULL); at;) {
    if (at->next_callee >= at->node.callees.count) {
      if (at->low == at->number && !close_component(self, at))
        return false;
      at = at->parent;
      continue;
    }
    vertex *callee = (vertex *)at->node.callees.items[at->next_callee];
    if (!callee->number) {
      at = discover(self, callee, at); // this edge is looked at again on the way back
      continue;
    }
    if (callee->is_open && callee->low < at->low)
      at->low = callee->low;
    at->next_callee++;
  }
  return true;
}

static bool build(builder *self, weft_pass *pass, const weft_interface_info *callable) {
  const weft_symbol_uses *uses = weft_pass_symbol_uses(pass);
  if (!uses || !add_nodes(self, pass->op, callable))
    return false;
  for (uint32_t i = 0; i < self->vertices.count; i++)
    if (!add_edges(self, uses, &self->vertices.items[i]->node))
      return false;
  for (uint32_t i = 0; i < self->vertices.count; i++)
    if (!self->vertices.items[i]->number && !search_from(self, self->vertices.items[i]))
      return false;
  return true;
}

static void *start_graph(weft_pass *pass, weft_arena *arena) {
  (void)pass;
  return WEFT_NEW(arena, weft_call_graph, 1);
}

const weft_call_graph *weft_pass_call_graph(weft_pass *pass, const weft_interface_info *callable) {
  builder self = {.graph = weft_pass_analysis(pass, WEFT_ANALYSIS_CALL_GRAPH, start_graph),
                  .arena = &pass->analyses->cached[WEFT_ANALYSIS_CALL_GRAPH].arena};
  if (self.graph && (self.graph->bottom_up.count || build(&self, pass, callable)))
    return self.graph;
  weft_analyses_keep(pass->analyses, ~(1U << WEFT_ANALYSIS_CALL_GRAPH));
  return NULL;
}
