// print_blocks.h: the text of a region, one block at a time.
#ifndef WEFT_TEXT_PRINT_BLOCKS_H
#define WEFT_TEXT_PRINT_BLOCKS_H

#include "weft/ir.h"

// Calls `take` with the label and ops of each block, in local scope and with the names that printing the region's owner
// would give. The mark of each block is its position by then. Returns false if memory runs out.
bool weft_print_blocks(weft_context *context, const weft_region *region,
                       void (*take)(void *state, const weft_block *block, weft_str text), void *state);

#endif
