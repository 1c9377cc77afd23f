// code.h: a function as machine instructions, with their registers.
//
// This is what expand/ makes of allocated IR, and what the last steps work on. As IR it is blocks of `low.machine` ops.
#ifndef WEFT_AMDGPU_CODE_H
#define WEFT_AMDGPU_CODE_H

#include "amdgpu/codegen/codegen.h"

typedef struct weft_code_block weft_code_block;

// Which half of the distance to `symbol` an instruction's literal is. The distance is from the end of the instruction
// before the one that has the low half, which reads that address.
typedef enum weft_code_reference {
  WEFT_CODE_NO_REFERENCE,
  WEFT_CODE_LOW_HALF,
  WEFT_CODE_HIGH_HALF
} weft_code_reference;

typedef struct weft_code_op {
  struct weft_code_op *previous, *next;
  weft_loc loc;
  uint32_t offset;    // in bytes from the start of the function, once it is laid out
  bool is_bound;      // nothing may come between it and the op before
  bool follows_fence; // it must not be moved before, or issued with, an earlier op
  weft_code_reference reference;
  weft_op *symbol;              // the function or declaration that `reference` is to
  bool is_address;              // that is not for a call
  int32_t addend;               // to such an address
  weft_code_block *target;      // of a branch, whose immediate is 0 until the code is laid out
  struct weft_code_op *partner; // the second half, if this is the first of a pair; it is in no list
  weft_mc_instruction instruction;
  bool has_usage; // see weft_code_usage; to be cleared by what changes the instruction or the partner
  weft_mc_usage usage;
} weft_code_op;

// A block ends with its branches, if it has any, and else falls through to the next or leaves the function.
struct weft_code_block {
  uint32_t index, offset; // in the layout
  weft_code_op *first, *last;
  uint32_t successor_count;
  weft_code_block *successors[2];
  WEFT_VECTOR(weft_code_block *) predecessors;
};

typedef struct weft_code {
  weft_amdgpu_function *function;
  WEFT_VECTOR(weft_code_block) blocks; // in the order of the layout; the first is the entry
  uint32_t size;                       // in bytes, once it is laid out
  uint32_t settled_counters; // for waits.c: a bit for each that is 0 once a function has started, and when it returns
  // What it needs for itself, without its callees.
  uint32_t frame_bytes, lds_bytes;       // scratch memory for each lane; LDS for each workgroup
  uint32_t vector_spills, scalar_spills; // words of slots
  WEFT_VECTOR(weft_op *) callees;        // one for each call
} weft_code;

// Returns NULL after an error. Every value of the function has a place, or else it is already expanded.
weft_code *weft_amdgpu_expand(weft_amdgpu_function *function);
// Makes code that has not been laid out the body of its function, which is then expanded.
bool weft_code_write_back(const weft_code *code);
bool weft_amdgpu_is_expanded(const weft_amdgpu_function *function);

// ---- finish/: the last steps, in their order. Each returns false after an error, and does nothing the second time.

// In a wave of 32, joins nearby vector instructions that can be issued at once.
bool weft_code_pair(weft_code *code);
// Separates the instructions that the hardware would get wrong together.
bool weft_code_avoid_hazards(weft_code *code);
// Waits for each result of memory before it is used, as late and as loosely as is safe.
bool weft_code_insert_waits(weft_code *code);
// Adds hints of what each instruction depends on, to the blocks that have none.
bool weft_code_insert_delays(weft_code *code);
// Removes needless jumps, and adds blocks that relay the far ones. Sets every offset, and the immediates of branches.
bool weft_code_lay_out(weft_code *code);

// ---- compile.c

// Inlines the calls that ask for it, in all of a module's functions. That must be done before any is changed.
// It may erase functions, so a cache of symbols must be made after it.
bool weft_amdgpu_inline_calls(weft_context *context, weft_op *module);
// Lowers its ABI, and schedules it unless that has been done.
bool weft_amdgpu_order(weft_amdgpu_function *function);
// Takes an open function through the steps that come before expansion, unless it is already expanded.
bool weft_amdgpu_prepare(weft_amdgpu_function *function);
// Takes an open function through all the steps. Returns NULL after an error.
weft_code *weft_amdgpu_compile(weft_amdgpu_function *function);

// ---- code.c

// A step for the instruction that does a job, with every operand at its default. False, with an error, if there is
// none.
bool weft_code_start(const weft_code *code, weft_isa_job job, weft_loc loc, weft_isa_step *step);
// Sets the operand of that name. Returns false if there is none.
bool weft_code_set(weft_isa_step *step, const char *name, weft_isa_value value);
// The same for an immediate that it must have: if it has not, that is an error.
bool weft_code_require(const weft_code *code, weft_isa_step *step, const char *name, int64_t number, weft_loc loc);
// Gives a step its shortest form, and puts it before `next`, or last in the block if that is NULL. Returns NULL, with
// an error at `loc`, if no form can hold it.
weft_code_op *weft_code_insert(weft_code *code, weft_code_block *block, weft_code_op *next, const weft_isa_step *step,
                               weft_loc loc);
// The same for a packet that has passed its checks.
weft_code_op *weft_code_insert_packet(weft_code *code, weft_code_block *block, weft_code_op *next,
                                      const weft_mc_packet *packet, weft_loc loc);
// Says at `loc` why an instruction cannot be encoded, and returns false.
bool weft_code_report(const weft_amdgpu_function *function, const weft_mc_problem *problem, weft_loc loc);
void weft_code_remove(weft_code_block *block, weft_code_op *op);
// An op with its partner.
void weft_code_packet(const weft_code_op *op, weft_mc_packet *packet);
// That of the packet, worked out once.
const weft_mc_usage *weft_code_usage(const weft_code *code, weft_code_op *op);

#endif
