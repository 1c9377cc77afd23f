// allocator.h: gives each value of a function a place.
//
// A value stays in one place for as long as it lives, so it behaves as if it had registers of its own, in the lanes
// that are not active too. The work goes in rounds, and each starts afresh from the IR:
//
//   liveness.c   when each value is live, in ticks that count through the blocks as they are laid out
//   masks.c      in the first round, moves lane masks to `vcc` where that makes instructions shorter
//   webs.c       joins values that should share registers, tuples with their parts included, unless they interfere
//   demands.c    keeps some webs to the lower registers, and refuses pins that an instruction cannot work with
//   assign.c     fits the webs into the registers, first by when they start; if that fails, by how busy they are
//   repair.c     rewrites the IR for what did not fit: a web goes to a slot, with a copy at each instruction
//
// A round in which all fits is the last, and allocate.c writes its places into the types.
#ifndef WEFT_AMDGPU_ALLOCATOR_H
#define WEFT_AMDGPU_ALLOCATOR_H

#include "amdgpu/codegen/codegen.h"

typedef struct weft_web weft_web;

// The ticks from `start` to `end`, both included. Two with one `content` hold the same bits, and so can overlap.
typedef struct weft_range {
  uint32_t start, end, content;
} weft_range;

typedef WEFT_VECTOR(weft_range) weft_ranges; // in order, and apart

// What a round knows of a value. The value's mark is its position among them.
typedef struct weft_life {
  weft_value *value;
  weft_low_run run; // has no class if it is not in registers
  weft_ranges ranges;
  uint32_t *contents;    // of each unit
  uint64_t traffic;      // about how often it is written and read
  uint32_t lanes_change; // the next tick in its block at which the active lanes change; or 0
  weft_web *web;
  uint32_t offset; // in its web
  struct weft_life *next_in_web;
} weft_life;

// A place that would save a move: `offset` from that of `web`, or from the first register if that is NULL.
typedef struct weft_hint {
  const weft_web *web;
  int32_t offset;
  const struct weft_hint *next;
} weft_hint;

// Values that have one place between them, each at its offset.
struct weft_web {
  const weft_isa_class *registers;
  uint32_t width, alignment;
  uint32_t end;       // the register that it must stay below; 0 if there is none
  weft_ranges *units; // when each of its registers is taken
  weft_life *members; // NULL once it has joined another
  uint32_t member_count, start;
  uint64_t traffic, length;
  const weft_hint *hints;
  int32_t place;
  bool is_pinned, is_spilled;
  bool is_brief; // it only carries a spilled value to or from an instruction, and spilling it would not help
};

typedef struct weft_block_span {
  uint32_t start, end; // the tick of its arguments, and its last
  uint32_t depth;      // of the loops round it
  bool changes_lanes;
} weft_block_span;

typedef struct weft_allocation {
  weft_amdgpu_function *function;
  weft_context *context;
  weft_map fates;           // of the values that earlier rounds made: the address of one of the two below
  uint32_t spilled_classes; // those that an earlier round has spilled from

  weft_arena round; // has all that follows
  WEFT_VECTOR(weft_life) lives;
  weft_block_span *blocks; // by their marks
  uint32_t tick_count;
  bool has_calls;
  WEFT_VECTOR(weft_web *) webs;
  WEFT_VECTOR(weft_use *) loose_ties; // the operands that cannot be where their results are
  WEFT_VECTOR(weft_web *) homeless;   // the webs that did not fit
} weft_allocation;

extern const char weft_spilled_fate[], weft_brief_fate[];

static inline weft_life *weft_life_of(const weft_allocation *self, const weft_value *value) {
  return &self->lives.items[value->mark];
}

// An op reads at the tick in its `order`, and writes at the next. In between, a call overwrites what is not preserved.
static inline uint32_t weft_write_tick(const weft_op *op) {
  return op->order + (weft_op_is(op, &weft_low_func_call_info) ? 2 : 1);
}

// Whether an op overwrites the registers of a class that are not preserved, with no result to show for it.
bool weft_overwrites(weft_amdgpu_function *function, const weft_op *op, const weft_isa_class *registers);

// These return false after an error, or if memory runs out.
bool weft_find_lives(weft_allocation *self);
bool weft_choose_masks(weft_allocation *self);
bool weft_weave_webs(weft_allocation *self);
bool weft_meet_demands(weft_allocation *self);
bool weft_assign_webs(weft_allocation *self);
bool weft_repair_ties(weft_allocation *self);
bool weft_spill_homeless(weft_allocation *self);

// Numbers of registers.
typedef struct weft_demand {
  int32_t vectors, scalars;
} weft_demand;

static inline void weft_demand_add(weft_demand *sum, weft_demand more, int32_t times) {
  sum->vectors += more.vectors * times;
  sum->scalars += more.scalars * times;
}

weft_demand weft_demand_of(const weft_amdgpu_function *function, weft_low_run run);
// Finds the lives, and returns what they need at each tick; NULL after an error. By webs is slower, but counts a
// tuple and its slices once.
weft_demand *weft_find_pressure(weft_allocation *self, bool by_webs, weft_demand *peak);

// Adds a range, joining it to those that it overlaps, or touches and has the content of.
bool weft_ranges_add(weft_arena *arena, weft_ranges *ranges, weft_range range);

#endif
