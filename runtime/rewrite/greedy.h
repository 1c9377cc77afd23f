// greedy.h: the state of one round of the greedy driver, shared by the files that make it up.
#ifndef WEFT_REWRITE_GREEDY_H
#define WEFT_REWRITE_GREEDY_H

#include "ir/context.h"
#include "weft/rewriter.h"

struct weft_rewriter {
  weft_context *context;
  weft_op *root;
  weft_arena arena;
  bool changed;

  // The worklist is two stacks. An op that is costly to look at waits on the second until the first is empty, so that
  // many small changes near it cost one look. An entry counts only while its op `is_queued`.
  WEFT_VECTOR(weft_op *) soon, later;
  WEFT_VECTOR(weft_op *) deferred; // see weft_rewriter_defer; these count in the same way
  bool is_closing;                 // the deferred ops are having their turn
  // Erased ops wait here until the round ends, so that the stacks and the table of constants never dangle.
  weft_block *erased;

  weft_map constants;
  WEFT_VECTOR(const weft_op_kind *) constant_kinds; // listed when first needed
};

// Puts an op on the worklist, unless it is there.
void weft_rewriter_enqueue(weft_rewriter *rewriter, weft_op *op);
// Hoists a constant to the start of its scope, or replaces it with an equal one that is there. Ignores other ops.
void weft_rewriter_share_constant(weft_rewriter *rewriter, weft_op *op);

#endif
