// analysis.h: facts about the op that a pass runs on.
//
// Each is computed when a pass first asks, and is kept for the passes after it as long as each says in its .def that it
// `keeps` it. It describes the IR as it was then, so ask before making changes. The pipeline frees it.
#ifndef WEFT_ANALYSIS_H
#define WEFT_ANALYSIS_H

#include "weft/pass.h"

// ---- Dominance

// The subtree of a block in the dominator tree is a run of its preorder. An unreachable block has a `size` of 0.
typedef struct weft_dominance_node {
  uint32_t start, size;
} weft_dominance_node;

typedef struct weft_dominance {
  const weft_dominance_node *nodes; // NULL if memory ran out
} weft_dominance;

// The dominator tree of a region inside the pass's op, which has a block. It sets the marks of the region's blocks to
// their positions, and the queries need them so. A pass that has changed a region's blocks or edges must not ask for
// it.
weft_dominance weft_pass_dominance(weft_pass *pass, const weft_region *region);

static inline bool weft_is_reachable(weft_dominance tree, const weft_block *block) {
  return tree.nodes[block->mark].size != 0;
}

// Whether every path from the entry to `b` goes through `a`, which is true if there is none.
static inline bool weft_dominates(weft_dominance tree, const weft_block *a, const weft_block *b) {
  weft_dominance_node outer = tree.nodes[a->mark], inner = tree.nodes[b->mark];
  return !inner.size || inner.start - outer.start < outer.size;
}

// ---- Symbol uses
//
// These cover the attributes and the types of values inside the pass's op, and the tables from that op inwards.
// `@a::@b` is a use of both symbols, and a reference that leads nowhere is a use of none.

typedef struct weft_symbol_uses weft_symbol_uses;

typedef struct weft_symbol_use {
  weft_op *user, *symbol; // the user of a block argument's type is the op that has the block
  const weft_attr *reference;
  uint32_t position; // of the symbol's name in the reference
  bool is_plain;     // false if the reference is in a type, or under an unregistered op that might be a table
  const struct weft_symbol_use *next_of_symbol, *next_of_user;
} weft_symbol_use;

// NULL if memory runs out. It is valid until a user or a symbol is added or erased.
const weft_symbol_uses *weft_pass_symbol_uses(weft_pass *pass);
// The first use of a symbol, and the first by an op; NULL if there is none.
const weft_symbol_use *weft_symbol_uses_of(const weft_symbol_uses *uses, const weft_op *symbol);
const weft_symbol_use *weft_symbol_uses_by(const weft_symbol_uses *uses, const weft_op *user);

// ---- The call graph
//
// The nodes are the outermost callables inside the pass's op. Any mention of one in another is an edge, whether by a
// call or by an op that takes its address. So the order still holds after an indirect call has been made direct.

typedef struct weft_call_graph weft_call_graph;

typedef struct weft_call_nodes {
  const struct weft_call_node *const *items;
  uint32_t count;
} weft_call_nodes;

typedef struct weft_call_node {
  weft_op *callable;
  weft_call_nodes callees; // one for each mention
  uint32_t position;       // in the bottom-up order
  bool is_recursive;       // it is on a cycle
} weft_call_node;

// NULL if memory runs out. `callable` is `&weft_builtin_callable_info`, which the engines cannot name, as they link
// with no generated code.
const weft_call_graph *weft_pass_call_graph(weft_pass *pass, const weft_interface_info *callable);
// The nodes of a strongly connected component are together, after those of every component that they lead to.
weft_call_nodes weft_call_graph_bottom_up(const weft_call_graph *graph);
// NULL if `op` is not a node.
const weft_call_node *weft_call_graph_node(const weft_call_graph *graph, const weft_op *op);

#endif
