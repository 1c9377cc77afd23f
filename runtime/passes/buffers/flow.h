// flow.h: how tensors or buffers move through functions. Both passes of this folder work on this graph.
//
// A *node* is a value with all its views. Each operand that names one is a *use*, and a use that hands its node to
// another (a block argument, a result of a region op or of a select) is also an edge between the two. Facts spread
// along those edges. Ops are numbered in order, with the blocks of a region in reverse postorder and its op round them.
//
// Nothing here names an op: builtin/buffers.def has the traits and interfaces that it asks for.
#ifndef WEFT_PASSES_BUFFERS_FLOW_H
#define WEFT_PASSES_BUFFERS_FLOW_H

#include "ir/lists.h"
#include "support/map.h"
#include "weft/op.h"

typedef struct weft_flow_block weft_flow_block;
typedef struct weft_flow_node weft_flow_node;
typedef struct weft_flow_site weft_flow_site;
typedef struct weft_flow_use weft_flow_use;

// A run of operands that is handed on together: along an edge, into a loop, or out of a region.
typedef struct weft_flow_passage {
  weft_flow_site *site;
  uint32_t first, count;
  weft_edge *edge;         // NULL unless it is along one
  weft_flow_block *target; // of the edge
  weft_block *detour;      // the block that splits the edge, once one is needed
  weft_value_vector added; // what it is to hand on besides
  uint32_t stamp;          // free for a pass
} weft_flow_passage;

// An op that matters: it has a node as an operand or result, has regions, or ends a block.
struct weft_flow_site {
  weft_op *op;
  weft_flow_block *block;
  uint32_t start, end;
  bool is_return;      // it leaves the function
  bool lets_nodes_end; // a node from outside can have its last use in one of its regions
  WEFT_VECTOR(weft_flow_use *) uses;
  weft_flow_passage *passages;
  uint32_t passage_count;
};

// How far into an op a node is needed.
typedef enum weft_flow_need { WEFT_NEEDED_AS_OPERAND, WEFT_NEEDED_INSIDE, WEFT_NEEDED_THROUGHOUT } weft_flow_need;

// What one block knows of the node that was last traced.
typedef struct weft_flow_life {
  uint32_t stamp; // the rest is stale unless this is the graph's
  bool is_live_in, is_live_out;
  bool can_end;         // nothing outside the block's region needs the node afterwards
  bool hands_on;        // free for a pass
  weft_flow_site *last; // the last op of the block that defines or uses it, at any depth
  weft_flow_need need;  // by that op
  // If this is not NULL, the node is live and unused in every block from here to that one.
  const weft_flow_block *passes_to;
} weft_flow_life;

struct weft_flow_block {
  weft_block *block;
  weft_flow_site *parent; // NULL directly in a function
  weft_flow_site *last;   // NULL if it is empty
  uint32_t start, end;
  uint32_t position; // in its region
  bool starts_cycle;
  struct {
    weft_flow_block *previous, *jump; // the start of the stretch before this block, or NULL; and of an earlier one
    uint32_t depth;
  } chain;
  WEFT_VECTOR(weft_flow_block *) predecessors;
  weft_flow_life life;
};

// What a use does. Each is a bit, so that a set of them can say where a fact spreads.
typedef enum weft_flow_kind {
  WEFT_FLOW_MOVE = 1,   // the node is not needed afterwards
  WEFT_FLOW_SHARE = 2,  // it is
  WEFT_FLOW_TWIN = 4,   // no operand: from an argument of a loop's region to the result that gets the same operands
  WEFT_FLOW_HOLD = 8,   // no operand: it keeps the node alive to the end of the op, or until the function returns
  WEFT_FLOW_FIXED = 16, // this and the bits above are for a pass. Tracing leaves such a use as it is.
} weft_flow_kind;

struct weft_flow_use {
  weft_flow_node *from, *to; // `to` may be NULL
  weft_flow_site *site;      // NULL if it is only an edge
  weft_flow_passage *passage;
  uint32_t operand;
  uint32_t kind;
};

struct weft_flow_node {
  weft_value *value;
  weft_flow_block *block;
  weft_flow_site *site;                       // NULL for an argument
  WEFT_VECTOR(weft_flow_use *) uses, sources; // the first are in the order of their ops
  bool is_carried;                            // it is an argument at the start of a loop
  uint32_t index;                             // among the nodes of the graph
  uint32_t facts;                             // bits, for a pass
};

// The caller fills in the first four. Running out of memory is left for it to find in the context's heap.
typedef struct weft_flow {
  weft_context *context;
  weft_arena arena;
  bool is_of_tensors; // else of memrefs, whose last use can only be where there is a place to free them on every path
  const weft_map *echoes; // NULL, or the results of calls that are views: see echoes.h
  WEFT_VECTOR(weft_flow_node *) nodes;
  WEFT_VECTOR(weft_flow_site *) sites; // in order
  // The blocks where the node that was last traced is defined or live, less those that it passes over.
  WEFT_VECTOR(weft_flow_block *) touched;
  WEFT_VECTOR(weft_flow_block *) pending;
  WEFT_VECTOR(uint32_t) times; // of the definition and uses of that node, in order, once they are needed
  weft_map records;            // the node of each value, and the record of each block
  uint32_t clock, stamp;
} weft_flow;

#define WEFT_TENSOR_KINDS (WEFT_KIND_BIT(WEFT_TYPE_TENSOR) | WEFT_KIND_BIT(WEFT_TYPE_UNRANKED_TENSOR))

static inline weft_flow_node *weft_flow_node_of(const weft_flow *flow, const weft_value *value) {
  return weft_map_get(&flow->records, value);
}
static inline weft_flow_block *weft_flow_block_of(const weft_flow *flow, const weft_block *block) {
  return weft_map_get(&flow->records, block);
}
static inline bool weft_flow_is_parameter(const weft_flow_node *node) {
  return node->value && !node->site && !node->block->parent && !node->block->block->previous;
}
static inline weft_use *weft_flow_operand(const weft_flow_use *use) { return &use->site->op->operands[use->operand]; }

// ---- flow.c

// The body of a Callable, if it has one; else NULL.
weft_region *weft_flow_body(weft_context *context, const weft_op *op);
// Whether an op is a SelectLike that chooses a whole value.
bool weft_flow_is_select(weft_context *context, const weft_op *op);
// Adds a function to the graph, less the isolated ops inside it. Its unreachable blocks are erased if it has any node.
bool weft_flow_add_function(weft_flow *flow, weft_op *function);
// These return NULL if memory runs out. A node without a value only joins others.
weft_flow_node *weft_flow_add_node(weft_flow *flow, weft_value *value, weft_flow_block *block, weft_flow_site *site);
weft_flow_use *weft_flow_add_use(weft_flow *flow, weft_flow_use use);
// Makes a use an edge.
bool weft_flow_connect(weft_flow *flow, weft_flow_use *use, weft_flow_node *to);
// Gives a fact to every node that one with it leads to, along edges of the kinds `forward` and against `backward`.
void weft_flow_spread(weft_flow *flow, uint32_t fact, uint32_t forward, uint32_t backward);

// ---- stretches.c

// Fills in the `chain` of each block of a region. They are given in order, and have their predecessors.
bool weft_flow_find_stretches(weft_flow *flow, weft_flow_block *const *blocks, uint32_t count);
// The earliest block of the chain that leads to `block` that starts after `time`; or else `block`.
weft_flow_block *weft_flow_first_stretch(weft_flow_block *block, uint32_t time);

// ---- life.c

// Fills in `touched` and the `life` of those blocks, and makes each use of the node a move or a share. Of several uses
// by one op or along one edge, only the last can be a move.
bool weft_flow_trace(weft_flow *flow, const weft_flow_node *node);
static inline bool weft_flow_is_live_in(const weft_flow *flow, const weft_flow_block *block) {
  return block->life.stamp == flow->stamp && block->life.is_live_in;
}

#endif
