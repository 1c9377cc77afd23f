// output.h: --emit=c.
#ifndef WEFT_C_WRITE_OUTPUT_H
#define WEFT_C_WRITE_OUTPUT_H

#include "weft/ir.h"

// Lowers a verified module, and writes it as one translation unit. The sink gets nothing unless all of it can be.
bool weft_c_write(weft_context *context, weft_op *module, weft_sink sink);

#endif
