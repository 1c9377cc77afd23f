// codegen.h: takes a verified `low.func.def` to machine instructions.
//
// Three steps, each of which reports its own errors. What a step cannot compile correctly, it refuses.
//
//   admit      checks that the function is within reach, and finds where the convention passes its values
//   allocate   gives each value a place, in its type, which leaves ordinary IR with `allocation(assigned)`
//   emit       turns that IR into instructions, between the convention's entry and exit
#ifndef WEFT_AMDGPU_CODEGEN_H
#define WEFT_AMDGPU_CODEGEN_H

#include "amdgpu/mc/mc.h"
#include "support/arena.h"
#include "weft/low.h"
#include "weft/verify.h"

// The registers that carry one argument or result, one for each of its units. They need not be consecutive.
typedef const weft_isa_value *weft_passage;

typedef struct weft_amdgpu_function {
  weft_context *context;
  weft_arena *arena; // for what lasts as long as the function is being compiled
  weft_op *op;
  // The rest is set when it is admitted.
  weft_block *body;
  weft_low_target target;
  const weft_isa_convention *convention;
  const weft_passage *arguments, *results;
} weft_amdgpu_function;

// Where instructions go, as bytes or as text.
typedef struct weft_amdgpu_stream {
  void (*put)(const weft_isa_target *target, const weft_mc_packet *packet, weft_buffer *out);
  weft_buffer *out;
} weft_amdgpu_stream;

bool weft_amdgpu_admit(weft_amdgpu_function *function, weft_symbols *symbols);
bool weft_amdgpu_allocate(const weft_amdgpu_function *function);
bool weft_amdgpu_emit(const weft_amdgpu_function *function, weft_amdgpu_stream stream);

// ---- convention.c

// Sets `arguments` and `results`.
bool weft_amdgpu_find_passages(weft_amdgpu_function *function);
bool weft_amdgpu_is_preserved(const weft_amdgpu_function *function, const weft_isa_class *registers, uint32_t number);

// ---- moves.c

// The copy of one register.
typedef struct weft_move {
  weft_isa_value to, from;
} weft_move;

typedef WEFT_VECTOR(weft_move) weft_moves;

// Appends to `sequence` moves that, one after another, do what those of `parallel` would do at once. No two of these
// have one destination, and afterwards only their destinations hold anything of value. Errors are reported at `op`.
bool weft_amdgpu_order_moves(const weft_amdgpu_function *function, const weft_op *op, weft_moves parallel,
                             weft_moves *sequence);

#endif
