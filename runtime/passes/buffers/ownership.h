// ownership.h: decides which values of a function own their buffers, and where each gives its buffer up.
#ifndef WEFT_PASSES_BUFFERS_OWNERSHIP_H
#define WEFT_PASSES_BUFFERS_OWNERSHIP_H

#include "passes/buffers/flow.h"

// The facts of a node.
enum {
  WEFT_MAY_OWN = 1,
  WEFT_MAY_BORROW = 2,
  WEFT_COUNTED = 4, // several values may own its buffer at once
  WEFT_MANUAL = 8,  // the program looks after its buffer itself
  WEFT_OWNERSHIP_FACTS_END = 16,
};

// The kind of a use that hands on a buffer without its ownership.
enum { WEFT_FLOW_LEND = WEFT_FLOW_FIXED };

// A place where a node is no longer needed, and has not moved: on a passage, or else just after an op (before it, if it
// is a return), or else at the start of a block.
typedef struct weft_death {
  const weft_flow_node *node;
  weft_flow_passage *passage;
  const weft_flow_site *site;
  weft_block *block;
} weft_death;
typedef WEFT_VECTOR(weft_death) weft_death_vector;

// For the graph of one function's buffers. It lists the deaths of the nodes that may own, which no key of `manual`
// does.
bool weft_find_ownership(weft_flow *flow, const weft_map *manual, weft_death_vector *deaths);

#endif
