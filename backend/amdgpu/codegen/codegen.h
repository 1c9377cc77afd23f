// codegen.h: takes a verified `low` function or kernel to machine code.
//
// Each step reports its own errors, and what it cannot compile correctly, it refuses. The first four work on SSA:
//
//   lower_abi   loads a kernel's arguments, and pins what the hardware gives it
//   schedule    orders the instructions of each block
//   allocate    gives each value a place, in its type, which leaves ordinary IR with `allocation(assigned)`
//   expand      turns that into instructions: moves, spills, calls, branches, prologue and epilogue
//
// The rest work on those instructions, and are in code.h.
#ifndef WEFT_AMDGPU_CODEGEN_H
#define WEFT_AMDGPU_CODEGEN_H

#include "amdgpu/mc/usage.h"
#include "low.def.h"
#include "weft/internal/low.h"
#include "weft/symbol.h"
#include "weft/verify.h"

typedef struct weft_kernel_abi weft_kernel_abi;

// The most registers that a function's values need at once, and where the vector ones first reach that.
typedef struct weft_amdgpu_pressure {
  uint32_t vectors, scalars;
  weft_loc loc;
} weft_amdgpu_pressure;

// A function or a kernel that is being compiled.
typedef struct weft_amdgpu_function {
  weft_context *context;
  weft_arena *arena; // for what lasts as long as the module is being compiled
  weft_symbols *symbols;
  weft_op *op;
  weft_region *body;
  weft_block *entry;
  bool is_kernel;
  weft_low_target low;
  weft_isa_target target;
  weft_mc_pipeline pipeline;
  const weft_isa_convention *convention;
  const weft_isa_class *vector, *scalar; // the classes that most values are in; NULL if there is none
  weft_map keys, runs;                   // what has been looked up, by attribute
  weft_kernel_abi *abi;                  // of a kernel, once it is lowered
  weft_amdgpu_pressure *peak;            // if not NULL, compiling it fills this in
} weft_amdgpu_function;

// ---- function.c

// For a function that has its first four members. Refuses one whose header asks for what cannot be done.
bool weft_amdgpu_open(weft_amdgpu_function *function);
// These are weft_low_key_of and weft_low_run_of, with their answers kept.
const weft_isa_key *weft_amdgpu_key(weft_amdgpu_function *function, const weft_op *op);
weft_low_run weft_amdgpu_run(weft_amdgpu_function *function, const weft_type *type);
// The instruction that does a job; NULL, with an error at `op`, if the machine has none.
const weft_isa_instruction *weft_amdgpu_job(const weft_amdgpu_function *function, weft_isa_job job, weft_loc loc);
// Whether an instruction changes which lanes are active.
bool weft_amdgpu_changes_lanes(const weft_amdgpu_function *function, const weft_isa_key *key);
// Whether it may write its result before it has read all of its sources, so that they must be apart.
bool weft_amdgpu_writes_early(const weft_amdgpu_function *function, const weft_isa_key *key);
bool weft_amdgpu_is_locked(const weft_amdgpu_function *function);
// Whether an op only renames or copies values, so that they may be anywhere, and it may come to no code.
bool weft_amdgpu_only_moves(const weft_op *op);
// Whether an op is a copy, and the only use, of an untied result of the instruction before it. If the copy is in a
// slot, that stands in for the result's registers, and only its active lanes are written.
bool weft_amdgpu_takes_fresh_result(weft_amdgpu_function *function, const weft_op *op);

// How many waves a SIMD holds if each has that many vector registers, and the reverse.
uint32_t weft_amdgpu_occupancy(const weft_amdgpu_function *function, uint32_t vector_registers);
uint32_t weft_amdgpu_registers_for(const weft_amdgpu_function *function, uint32_t waves);
// How many work-items a kernel's `workgroup_size` comes to, up to one more than can be; 0 if it has none.
uint32_t weft_amdgpu_workgroup_items(const weft_amdgpu_function *function);
// The most work-items in a workgroup whose waves each have that many vector registers.
uint32_t weft_amdgpu_largest_workgroup(const weft_amdgpu_function *function, uint32_t vector_registers);
// How many waves a SIMD holds if each workgroup of that many work-items has that much LDS, which is not 0.
uint32_t weft_amdgpu_lds_occupancy(const weft_amdgpu_function *function, uint32_t lds_bytes, uint32_t items);
// The most vector registers that it can have and still be started: a whole workgroup must fit at once.
uint32_t weft_amdgpu_vector_limit(const weft_amdgpu_function *function);

// ---- convention.c

// The registers that carry one argument or result, one for each of its units. They need not be consecutive.
typedef const weft_isa_value *weft_passage;

// A passage for each of the arguments or results of `op`, which is the function or a call in it. NULL after an error.
const weft_passage *weft_amdgpu_passages(weft_amdgpu_function *function, const weft_op *op, weft_type_list types,
                                         bool are_results);
// Those of the operands or the results of a call or a return.
const weft_passage *weft_amdgpu_passages_at(weft_amdgpu_function *function, const weft_op *op, bool of_results);
bool weft_amdgpu_is_among(weft_isa_ranges ranges, const weft_isa_class *registers, uint32_t number);

// ---- The steps

bool weft_amdgpu_lower_abi(weft_amdgpu_function *function);
bool weft_amdgpu_schedule(weft_amdgpu_function *function);
bool weft_amdgpu_allocate(weft_amdgpu_function *function);

// Before values with no place are added: checks what `allocation(fixed)` promises, and turns it into `assigned`.
bool weft_amdgpu_unfix(weft_amdgpu_function *function);
bool weft_amdgpu_find_peak(weft_amdgpu_function *function, weft_amdgpu_pressure *found);

#endif
