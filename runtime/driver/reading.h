// reading.h: turns a source into one op, and checks that an op's text turns back into it.
#ifndef WEFT_DRIVER_READING_H
#define WEFT_DRIVER_READING_H

#include "weft/ir.h"

// The source's one module, or a new one round its ops. With `takes_one_op`, its one op of any kind.
weft_op *weft_read_top_op(weft_context *context, const weft_source *source, bool takes_one_op);

// Prints a verified op in each form, reads that in a context of its own, and compares what prints then.
bool weft_verify_round_trip(weft_context *context, const weft_op *op);

#endif
