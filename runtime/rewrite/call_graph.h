// call_graph.h: which callables may call which, and an order that puts callees first.
//
// The nodes are the outermost callables inside the pass's op. Any mention of one in another is an edge, whether by a
// call or by an op that takes its address. So the order still holds after an indirect call has been made direct.
#ifndef WEFT_REWRITE_CALL_GRAPH_H
#define WEFT_REWRITE_CALL_GRAPH_H

#include "support/map.h"
#include "weft/pass.h"

typedef struct weft_call_node {
  weft_op *callable;
  WEFT_VECTOR(struct weft_call_node *) callees; // one for each mention
  uint32_t position;                            // in `bottom_up`
  bool is_recursive;                            // it is on a cycle
} weft_call_node;

typedef struct weft_call_graph {
  // The nodes of a strongly connected component are together, after those of every component that they lead to.
  WEFT_VECTOR(weft_call_node *) bottom_up;
  weft_map by_callable;
} weft_call_graph;

// Cached between passes; NULL if memory runs out. `callable` is builtin's interface Callable, which the engines cannot
// name, as they link with no generated code.
const weft_call_graph *weft_pass_call_graph(weft_pass *pass, const weft_interface_info *callable);

// NULL if `op` is not a node.
static inline weft_call_node *weft_call_graph_node(const weft_call_graph *graph, const weft_op *op) {
  return op ? weft_map_get(&graph->by_callable, op) : NULL;
}

#endif
