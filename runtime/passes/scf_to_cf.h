// scf_to_cf.h: the part of convert-scf-to-cf that a target with loops of its own needs too.
#ifndef WEFT_PASSES_SCF_TO_CF_H
#define WEFT_PASSES_SCF_TO_CF_H

#include "weft/ir.h"

// Replaces a `scf.parallel` with a nest of `scf.for`. Returns false if memory runs out.
bool weft_scf_expand_parallel(weft_context *context, weft_op *op);

#endif
