// inline_call.h: replaces one call by a copy of its callee's body. It knows what is possible, and not what is wise.
#ifndef WEFT_PASSES_INLINE_CALL_H
#define WEFT_PASSES_INLINE_CALL_H

#include "support/arena.h"
#include "weft/op.h"

// What there is to know about a callable's body, until it is changed.
typedef struct weft_callee {
  weft_op *op;
  const weft_op_kind *jump; // what its returns become; NULL if it has one block
  uint32_t size;            // in ops
  uint32_t height;          // how deep the regions of those ops nest
  bool is_inlinable;
  bool has_its_type; // its body takes and returns exactly what its type says
} weft_callee;

typedef WEFT_VECTOR(weft_op *) weft_calls;

weft_callee weft_callee_examine(weft_context *context, weft_op *callable);

// Whether the region that a call is in may have more blocks.
bool weft_call_has_room_for_blocks(const weft_op *call);
// It can in an unreachable block. A callee that returned that argument would leave the result with no definition.
bool weft_call_uses_own_result(const weft_op *call);
bool weft_call_can_inline(weft_context *context, const weft_op *call, const weft_callee *callee);
// Erases a call that can be inlined, and leaves the callee as it is. Unless `copied` is NULL, the new calls are added
// to it as by weft_calls_collect. It takes time in proportion to the callee, and if that has several blocks, to what
// follows the call in its block.
bool weft_call_inline(weft_context *context, weft_op *call, const weft_callee *callee, weft_calls *copied,
                      weft_arena *arena);

// Adds the calls in a callable, the first one last. Those in a symbol table of their own are left out.
bool weft_calls_collect(weft_calls *calls, weft_arena *arena, const weft_op *callable);

#endif
