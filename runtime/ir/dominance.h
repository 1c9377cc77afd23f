// dominance.h: which blocks of a region dominate which.
//
// It numbers the blocks through their marks, and is valid while those and the edges stay as they are.
#ifndef WEFT_IR_DOMINANCE_H
#define WEFT_IR_DOMINANCE_H

#include "support/arena.h"
#include "weft/ir.h"

// The subtree of a block in the dominator tree is a run of its preorder. An unreachable block has a `size` of 0.
typedef struct weft_dominance_node {
  uint32_t start, size;
} weft_dominance_node;

typedef struct weft_dominance {
  const weft_dominance_node *nodes; // NULL if memory ran out
} weft_dominance;

// For a region that has a block. The result lives in `arena`.
weft_dominance weft_dominance_compute(const weft_region *region, weft_arena *arena);

static inline bool weft_is_reachable(weft_dominance tree, const weft_block *block) {
  return tree.nodes[block->mark].size != 0;
}

// Whether every path from the entry to `b` goes through `a`, which is true if there is none.
static inline bool weft_dominates(weft_dominance tree, const weft_block *a, const weft_block *b) {
  weft_dominance_node outer = tree.nodes[a->mark], inner = tree.nodes[b->mark];
  return !inner.size || inner.start - outer.start < outer.size;
}

#endif
