// dominance.h: which blocks of a region dominate which.
//
// It numbers the blocks through their marks, and is valid while those and the edges stay as they are.
#ifndef WEFT_IR_DOMINANCE_H
#define WEFT_IR_DOMINANCE_H

#include "support/arena.h"
#include "weft/analysis.h"

// For a region that has a block. The result lives in `arena`.
weft_dominance weft_dominance_compute(const weft_region *region, weft_arena *arena);

#endif
