// graph.h: the control-flow graph of a region, in the form that lift-cf-to-scf structures.
//
// Each loop has two nodes besides its blocks. Jumps into it go to its `head`, and jumps that start another trip go to
// its `latch`. So the nodes directly inside one loop, or outside all of them, form a graph with no cycle.
#ifndef WEFT_PASSES_LIFT_GRAPH_H
#define WEFT_PASSES_LIFT_GRAPH_H

#include "support/arena.h"
#include "weft/op.h"

typedef struct weft_lift_node weft_lift_node;
typedef struct weft_lift_loop weft_lift_loop;
typedef WEFT_VECTOR(weft_lift_node *) weft_lift_nodes;

// One successor of a branch.
typedef struct weft_lift_jump {
  weft_lift_node *destination; // the block that the branch names
  weft_lift_node *target;      // the same, or the head or latch of a loop that it is an entry of
  weft_operands operands;
  struct weft_lift_jump *earlier_arrival;
} weft_lift_jump;

struct weft_lift_node {
  weft_block *block;     // NULL for a head or a latch
  weft_lift_loop *loop;  // the innermost that it is inside, or NULL
  weft_lift_loop *heads; // the loop that it is the head of, or NULL
  weft_lift_jump *jumps;
  uint32_t jump_count;
  uint32_t predecessor_count; // of the jumps that have it as their target
  bool is_exit;               // of the region

  // The rest is filled in as the structured code is written.
  uint32_t arrival_count, first_arrival_time;
  weft_lift_jump *last_arrival;
  weft_lift_node *next_ready;
  weft_value *label, *selector;
  struct weft_lift_variable **parameters; // one for each argument of `block`
};

struct weft_lift_loop {
  weft_lift_node head, latch;
  weft_lift_nodes entries; // one block; or if the loop is irreducible, several blocks or heads of natural loops
};

// The block of a node, or for a head, that of the loop's first entry.
static inline weft_block *weft_lift_first_block(const weft_lift_node *node) {
  while (node->heads)
    node = node->heads->entries.items[0];
  return node->block;
}

typedef struct weft_lift_graph {
  weft_context *context;
  weft_arena *arena;
  weft_region *region;
  weft_lift_node *nodes; // of the blocks, in their order
  uint32_t node_count;
  uint32_t exit_count; // the last blocks, each of which holds just one way to leave the region
} weft_lift_graph;

// graph.c: fills in a graph that has its context, arena and region. This erases the unreachable blocks and merges the
// exits that are alike. It reports a branch that cannot be lifted.
bool weft_lift_read_graph(weft_lift_graph *graph);
// loops.c: finds the loops, and gives every jump its target.
bool weft_lift_find_loops(weft_lift_graph *graph);
// structure.c: rewrites the region, which uses up the graph. Both report loops that are nested past the limit.
bool weft_lift_structure(weft_lift_graph *graph);

// pass.c: takes the three steps for a region of several blocks; and afterwards, checks how deeply an op's regions nest.
bool weft_lift_region(weft_context *context, weft_region *region);
bool weft_lift_check_depth(weft_context *context, const weft_op *op);
// Reports that lifting would nest what is at `loc` too deeply, and returns false.
bool weft_lift_report_depth(weft_context *context, weft_loc loc);

#endif
