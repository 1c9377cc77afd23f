// merge_blocks.h: makes one block of several that do the same to different values.
#ifndef WEFT_REWRITE_MERGE_BLOCKS_H
#define WEFT_REWRITE_MERGE_BLOCKS_H

#include "weft/op.h"

// Merges such blocks in every region inside `root`, none of which has an unreachable block, and replaces each block
// argument that always gets one value. Blocks that become alike only by this wait for the next call. Overwrites marks,
// and returns whether anything changed; if memory runs out, the context's heap says so.
bool weft_merge_blocks(weft_context *context, weft_op *root);

#endif
