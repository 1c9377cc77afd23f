// copies.h: decides which operands must be copied, so that every other write can be made in place.
#ifndef WEFT_PASSES_BUFFERS_COPIES_H
#define WEFT_PASSES_BUFFERS_COPIES_H

#include "passes/buffers/flow.h"
#include "weft/pass.h"

enum { WEFT_FLOW_COPY = WEFT_FLOW_FIXED }; // the kind of such a use

// Adds the functions inside the pass's op to a graph of tensors, and marks the uses.
bool weft_find_copies(weft_pass *pass, weft_flow *flow, bool copies_always);
// The operand of a Bufferizable op that it writes to, or NULL.
weft_use *weft_destination_of(weft_context *context, const weft_op *op);
// The elements of a constant tensor; NULL for any other, and for poison.
const weft_attr *weft_elements_of(const weft_value *value);

#endif
