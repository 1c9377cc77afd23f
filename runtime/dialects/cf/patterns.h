// patterns.h: what the patterns of the branches share.
#ifndef WEFT_DIALECTS_CF_PATTERNS_H
#define WEFT_DIALECTS_CF_PATTERNS_H

#include "cf.def.h"

#include "weft/rewriter.h"

// The one edge that leads to a block, or NULL.
static inline const weft_edge *weft_cf_only_edge(const weft_block *block) {
  return block->incoming && !block->incoming->next ? block->incoming : NULL;
}

bool weft_cf_same_values(weft_operands a, weft_operands b);
// Replaces a branch with a `cf.br` to its successor of that number.
bool weft_cf_take_successor(weft_rewriter *rewriter, weft_op *op, uint32_t successor);
// Sends a branch past the blocks that hold nothing but a `cf.br`.
bool weft_cf_skip_empty_blocks(weft_rewriter *rewriter, weft_op *op);

#endif
