// canonicalize.h: applies patterns and erases dead code until nothing changes.
#ifndef WEFT_REWRITE_CANONICALIZE_H
#define WEFT_REWRITE_CANONICALIZE_H

#include "weft/op.h"

typedef struct weft_canonicalize_options {
  bool is_bottom_up;
  bool keeps_dead_cycles; // and dead block arguments
  bool merges_blocks;
  uint64_t max_rounds;
  uint64_t max_rewrites; // in one round, which also has a limit in proportion to the number of ops
} weft_canonicalize_options;

#define WEFT_CANONICALIZE_DEFAULTS ((weft_canonicalize_options){.max_rounds = 10, .max_rewrites = UINT64_MAX})

// Each outcome after the first outweighs those before it.
typedef enum weft_canonicalize_result {
  WEFT_CANONICALIZE_FAILED, // memory ran out, and the IR can only be erased
  WEFT_CANONICALIZE_UNCHANGED,
  WEFT_CANONICALIZE_CONVERGED,
  WEFT_CANONICALIZE_STOPPED, // the last round that was allowed still changed something
} weft_canonicalize_result;

// Simplifies what is inside `root`, which is valid and uses no value from outside. Overwrites marks.
weft_canonicalize_result weft_canonicalize(weft_context *context, weft_op *root, weft_canonicalize_options options);

#endif
