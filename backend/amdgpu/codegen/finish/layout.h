// layout.h: what the parts of the layout share. They edit branches freely, and then work out the edges afresh.
#ifndef WEFT_AMDGPU_LAYOUT_H
#define WEFT_AMDGPU_LAYOUT_H

#include "amdgpu/codegen/finish/flow.h"

// Whether control can pass from the end of a block to the start of the next.
bool weft_code_falls_through(const weft_code *code, const weft_code_block *block);

// Aims each branch at where it ends up, and removes those that are not needed. Returns false if memory runs out.
bool weft_code_thread_jumps(weft_code *code);
// For code that has its offsets: takes each branch of more than `reach` bytes through jumps on the way. This moves the
// blocks, and the offsets are then stale.
bool weft_code_relay_branches(weft_code *code, uint32_t reach);

#endif
