// scf_parallel.h: runs the trips of a `scf.parallel` in order.
#ifndef WEFT_PASSES_SCF_PARALLEL_H
#define WEFT_PASSES_SCF_PARALLEL_H

#include "weft/ir.h"

// Builds a nest of `scf.for` just before the op, which takes its body and its uses. The op is then the caller's to
// erase. Returns false if memory runs out.
bool weft_scf_nest_parallel(weft_context *context, weft_op *op);

#endif
