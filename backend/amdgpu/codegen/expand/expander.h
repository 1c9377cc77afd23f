// expander.h: turns IR whose values all have places into machine instructions.
//
//   expand.c   goes through the ops
//   machine.c  writes the instructions as IR, and reads them back
//   lanes.c    finds what a function does to its caller's mask of active lanes
//   moves.c    copies words between registers, lanes and memory, several at once
//   pseudo.c   gives pseudo-instructions real ones
//   frame.c    finds spare registers and scratch memory, and writes what starts and ends a function
//
// A frame has the slots of spilled vectors, then the author's storage, then the registers that must be given back. A
// kernel's is at address 0. A function's is at the stack pointer, which moves only for the length of a call.
#ifndef WEFT_AMDGPU_EXPANDER_H
#define WEFT_AMDGPU_EXPANDER_H

#include "amdgpu/codegen/code.h"

typedef enum weft_word_kind { WEFT_IN_REGISTER, WEFT_IN_LANE, WEFT_IN_MEMORY, WEFT_IN_CONSTANT } weft_word_kind;

// Where one word is.
typedef struct weft_word {
  weft_word_kind kind;
  const weft_isa_class *registers;
  int64_t number; // of the register's word or of the lane; the offset in the frame; the value
} weft_word;

typedef struct weft_move {
  weft_word to, from;
} weft_move;

typedef WEFT_VECTOR(weft_move) weft_moves;

// What spare registers are wanted for. Each is found when it is first needed.
typedef enum weft_purpose {
  WEFT_SCALAR_RELAY, // between two places that no one instruction joins
  WEFT_VECTOR_RELAY,
  WEFT_SCALAR_SIDING, // for a word that waits while others change places
  WEFT_VECTOR_SIDING,
  WEFT_CURRENT_LANES, // the mask of active lanes, while all are
  WEFT_ENTRY_LANES,   // the mask that a function was called with
  WEFT_PURPOSE_COUNT
} weft_purpose;

typedef struct weft_code_position {
  weft_code_block *block;
  weft_code_op *next; // NULL for the end
  weft_loc loc;
} weft_code_position;

typedef struct weft_expander {
  weft_amdgpu_function *function;
  weft_code *code;
  weft_code_position at; // where instructions go
  bool lanes_may_be_off; // there, of those that the function started with
  bool has_calls;
  bool turns_lanes_on;       // it may, among those that its caller had off
  bool leaves_lanes_changed; // it may reach a return with other lanes active than it started with
  bool is_at_edge;           // the instructions go at the start or the end, where the condition code holds nothing
  uint64_t used[2][WEFT_ISA_REGISTER_LIMIT / 64]; // the scalar and the vector registers that anything is ever in
  weft_word spares[WEFT_PURPOSE_COUNT];
  WEFT_VECTOR(weft_word) lane_holders;      // the vector registers whose lanes are the slots of scalars
  weft_map storage;                         // from each reservation to its offset, plus one
  WEFT_VECTOR(weft_code_position) exits;    // before what ends the function
  WEFT_VECTOR(weft_code_position) calls[2]; // before each call, and its last instruction
} weft_expander;

static inline weft_word weft_register_word(const weft_isa_class *registers, int64_t number) {
  return (weft_word){WEFT_IN_REGISTER, registers, number};
}
static inline weft_word weft_constant_word(int64_t value) { return (weft_word){WEFT_IN_CONSTANT, NULL, value}; }
static inline weft_word weft_first_word(weft_isa_ranges ranges) {
  return weft_register_word(ranges.items->registers, ranges.items->first);
}

// All of these return false or NULL after an error.

// ---- expand.c and machine.c

// Ends the block with the jumps to its successors.
bool weft_put_branch(weft_expander *self);
// Fills the blocks from a function that is already expanded.
bool weft_read_machine_ops(weft_expander *self);

// ---- lanes.c

// Sets `turns_lanes_on` and `leaves_lanes_changed`.
bool weft_track_lanes(weft_expander *self);

// ---- moves.c

// Adds an instruction, whose first operands are the `count` registers or constants given.
weft_code_op *weft_put_instruction(weft_expander *self, const weft_isa_instruction *instruction,
                                   const weft_word *operands, uint32_t count);
weft_code_op *weft_put_job(weft_expander *self, weft_isa_job job, const weft_word *operands, uint32_t count);
#define WEFT_PUT_JOB(self, job, ...)                                                                                   \
  weft_put_job(self, WEFT_ISA_JOB_##job, (weft_word[]){__VA_ARGS__},                                                   \
               sizeof((weft_word[]){__VA_ARGS__}) / sizeof(weft_word))

bool weft_move_stack_pointer(weft_expander *self, int64_t distance);
// Copies one word, in the active lanes.
bool weft_put_move(weft_expander *self, weft_word to, weft_word from);
// Copies a mask of lanes, which has a bit for each.
bool weft_put_mask_move(weft_expander *self, weft_word to, weft_word from);
// Makes all the moves as if at once; no two have one destination. With `in_all_lanes`, in the inactive ones too.
bool weft_put_moves(weft_expander *self, weft_moves moves, bool in_all_lanes);

// ---- pseudo.c

// Puts the address of a symbol that `op` names in two scalar registers, and returns the first instruction of that.
weft_code_op *weft_put_address(weft_expander *self, weft_word low, const weft_op *op, const weft_attr *symbol);
// `step` is what `op` comes to, and its instruction has no form.
bool weft_put_pseudo(weft_expander *self, const weft_op *op, const weft_isa_step *step);

// ---- frame.c

// Notes the registers, slots and storage that the function's IR has.
bool weft_survey_frame(weft_expander *self);
bool weft_find_spare(weft_expander *self, weft_purpose purpose, weft_word *spare);
// The register and the lane that are the slot of a scalar.
bool weft_find_lane(weft_expander *self, int64_t slot, weft_word *holder, weft_word *lane);
// The offset of some storage in its space, with the `offset` of a dictionary added.
int64_t weft_storage_offset(const weft_expander *self, const weft_value *storage, const weft_attr *layout);
// Once the body is there, adds what saves and restores registers, and moves the stack pointer.
bool weft_finish_frame(weft_expander *self);

#endif
