// dead_code.h: finds and erases what cannot affect a program.
//
// The functions that erase work on every region inside `root`, overwrite marks, and return whether they changed
// anything. If memory runs out, the context's heap says so.
#ifndef WEFT_REWRITE_DEAD_CODE_H
#define WEFT_REWRITE_DEAD_CODE_H

#include "weft/op.h"

// Whether an op matters only for its results: it at most reads memory, or allocates what it returns.
bool weft_op_is_removable(weft_context *context, const weft_op *op);
// Whether it is removable, and its results have no uses.
bool weft_op_is_dead(weft_context *context, const weft_op *op);

bool weft_erase_unreachable_blocks(weft_context *context, weft_op *root);
// Erases the block arguments and removable ops that no other op depends on, even if they use each other.
bool weft_erase_dead_cycles(weft_context *context, weft_op *root);

#endif
