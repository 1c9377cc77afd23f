// branches.h: changes the values that any terminator passes to its successors.
//
// All memory is in the context's scratch arena, which the caller rewinds.
#ifndef WEFT_REWRITE_BRANCHES_H
#define WEFT_REWRITE_BRANCHES_H

#include "weft/op.h"

// Makes `op` pass `passed[i]` to its successor i, wherever its .def says that it passes anything, and updates the
// attributes that hold the sizes of its operand groups.
bool weft_branch_set_operands(weft_context *context, weft_op *op, const weft_value_list *passed);
// Stops `op` passing values to the block arguments whose mark is 0.
bool weft_branch_keep_marked(weft_context *context, weft_op *op);

#endif
