// output.h: `--emit=spirv`.
#ifndef WEFT_SPIRV_WRITE_OUTPUT_H
#define WEFT_SPIRV_WRITE_OUTPUT_H

#include "weft/ir.h"

// Lowers a verified module, and writes it as a binary. The sink gets nothing unless all of it can be written.
bool weft_spirv_emit(weft_context *context, weft_op *module, weft_sink sink);

#endif
