// flow.h: finds what may be unfinished at the start of each block, for the steps that put in waits.
//
// A state is an array of bytes, each saying how much care something needs: 0 for none. So where paths meet, each byte
// is the greatest that any path brings. A step walks a block in the same way whether it is only learning or also
// editing, and both times counts on the waits that it would add. More care at the start of a block may then mean less
// at its end, but no state at a start ever falls, so the search ends, with states that cover every path.
#ifndef WEFT_AMDGPU_FLOW_H
#define WEFT_AMDGPU_FLOW_H

#include "amdgpu/codegen/code.h"

// Takes `state` from the start of a block to its end. Returns false after an error.
typedef bool weft_code_walker(weft_code *code, weft_code_block *block, void *state, bool edits);

// Walks the blocks until their states settle, and then each once more to edit it. `state` starts as that of the entry.
bool weft_code_flow(weft_code *code, weft_code_walker *walk, void *state, size_t size);

// graphics.c: the last part of weft_code_avoid_hazards.
bool weft_code_avoid_graphics_hazards(weft_code *code);

static inline bool weft_code_does(const weft_code *code, const weft_code_op *op, weft_isa_job job) {
  return op && op->instruction.step.instruction == code->function->convention->jobs[job];
}

#endif
