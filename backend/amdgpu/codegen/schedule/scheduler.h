// scheduler.h: orders the instructions of each block, to hide latency within a budget of registers.
//
// The author's order is the starting point:
//
//   bounds.c     how far up or down each op may go, apart from what values demand
//   relieve.c    if the values do not fit, looks for an order in which fewer are live at once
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
  uint32_t bound;    // everything up to this position comes before it
  uint32_t gate;     // the `low.schedule.phase` that comes before it, if that is in its block; or 0
  uint32_t opening;  // if it is such a marker: where the phase that it ends began, if that is in its block; or 0
  uint32_t deadline; // it comes before this position; 0 if it is never to move down
  uint32_t latency;  // in cycles; 0 if it is no instruction
  uint32_t spaces;   // a bit for each that it reads or writes
  bool is_load;      // it only reads them
  bool is_wall;      // a fence, or any marker of a scope
  bool is_placed;
  uint64_t finish; // the cycle when its results are there, once it is placed
} weft_task;

// Fills in a task for each op of the function, at its position. Returns false if memory runs out.
bool weft_find_bounds(weft_allocation *lives, weft_task *tasks);
// Then sets their deadlines.
bool weft_find_deadlines(weft_allocation *lives, weft_task *tasks);

// How many registers are wanted beyond the limit, summed over some ticks.
uint64_t weft_excess(const weft_demand *pressure, uint32_t first, uint32_t last, weft_demand limit);
// Reorders the blocks that have an excess. That outdates the lives, and of each task all but its op.
bool weft_relieve(weft_allocation *lives, weft_task *tasks, const weft_demand *pressure, weft_demand limit);

// Moves an op before `next`, or to the end if that is NULL. It keeps its position, by which its task is found.
static inline void weft_move_in_block(weft_op *op, weft_op *next) {
  uint32_t position = op->order;
  weft_op_move(op, op->block, next);
  op->order = position;
}

#endif
