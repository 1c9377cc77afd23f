// verify.h: checks IR against the rules of SSA and against what the .def files say of each op.
#ifndef WEFT_VERIFY_H
#define WEFT_VERIFY_H

#include "weft/dialect.h"

// Checks `op` and everything in it. Reports the first error in each op that is isolated from above.
bool weft_verify(weft_context *context, weft_op *op);

// For verifier hooks: reports "'NAME' op MESSAGE" at the op, and yields false.
bool weft_op_report(weft_context *context, const weft_op *op, const char *format, ...) WEFT_PRINTF(3, 4);
#define weft_op_error(context, ...) (weft_op_report(context, __VA_ARGS__), false)

#endif
