// scf_to_cf.h: the parts of convert-scf-to-cf that back ends need too.
#ifndef WEFT_PASSES_SCF_TO_CF_H
#define WEFT_PASSES_SCF_TO_CF_H

#include "weft/pass.h"

// Does what the pass does. With `spares_single_blocks` it leaves the ops whose region may have only one block.
bool weft_scf_to_branches(weft_pass *pass, bool spares_single_blocks);

// A loop whose header and body still lack their branches. The lists are in the scratch arena.
typedef struct weft_scf_loop {
  weft_block *body;
  weft_value *goes_on;         // computed in the header
  weft_value_list first, next; // the arguments of the header on the first trip, and on the next
} weft_scf_loop;

// Takes a `scf.for` apart. Its block, which the caller has moved, keeps its arguments and becomes the header; its ops
// go to a new block after that. Returns false if memory runs out.
bool weft_scf_open_for(weft_context *context, const weft_op *op, weft_block *header, weft_scf_loop *loop);

#endif
