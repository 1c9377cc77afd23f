// scheduler.h: orders the instructions of each block, to hide latency within a budget of registers.
//
// The author's order is the starting point, and an op only ever moves up from it:
//
//   bounds.c     how far up each op may go, apart from what its operands demand
//   schedule.c   goes down the block as the hardware would, and brings up loads, and work to do during stalls
//
// A position is a tick of the allocator's liveness, which also says how many registers are taken at each.
#ifndef WEFT_AMDGPU_SCHEDULER_H
#define WEFT_AMDGPU_SCHEDULER_H

#include "amdgpu/codegen/allocate/allocator.h"

// Accesses to different spaces never touch the same bytes.
typedef enum weft_space { WEFT_GLOBAL_SPACE, WEFT_SHARED_SPACE, WEFT_SPACE_COUNT } weft_space;

// What the scheduler knows of an op.
typedef struct weft_task {
  weft_op *op;
  uint32_t bound;   // everything up to this position comes before it
  uint32_t latency; // in cycles; 0 if it is no instruction
  uint32_t spaces;  // a bit for each that it reads or writes
  bool is_load;     // it only reads them
  bool is_placed;
  uint64_t finish; // the cycle when its results are there, once it is placed
} weft_task;

// Fills in a task for each op of the function, at its position. Returns false if memory runs out.
bool weft_find_bounds(weft_allocation *lives, weft_task *tasks);

#endif
