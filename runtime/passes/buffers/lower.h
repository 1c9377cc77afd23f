// lower.h: both passes of this folder, for an output that knows only buffers.
#ifndef WEFT_PASSES_BUFFERS_LOWER_H
#define WEFT_PASSES_BUFFERS_LOWER_H

#include "weft/ir.h"

// If a value or a function of a verified module has a tensor in its type, bufferizes the module and frees the buffers
// of its tensors. The memrefs that it already has are left to the program. Any other module stays as it is.
bool weft_buffers_lower(weft_context *context, weft_op *module);

#endif
