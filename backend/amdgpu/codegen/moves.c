// moves.c: puts parallel moves in order.
//
// A move can be made once no other still needs what its destination holds. When none can, the rest form cycles, and one
// is broken by setting a value aside in a spare register. The searches are plain loops, since there are never more
// moves than the convention has registers.
#include "amdgpu/codegen/codegen.h"

static bool same(weft_isa_value a, weft_isa_value b) { return a.registers == b.registers && a.number == b.number; }

// A move that has been made is left as one from its destination to itself.
static bool is_pending(const weft_move *move) { return !same(move->to, move->from); }

static bool is_needed(weft_moves moves, weft_isa_value place) {
  for (uint32_t i = 0; i < moves.count; i++)
    if (is_pending(&moves.items[i]) && same(moves.items[i].from, place))
      return true;
  return false;
}

static bool is_destination(weft_moves moves, weft_isa_value place) {
  for (uint32_t i = 0; i < moves.count; i++)
    if (same(moves.items[i].to, place))
      return true;
  return false;
}

// The first pending move that can be made now, or else any that is pending; NULL if none is.
static weft_move *choose(weft_moves moves) {
  weft_move *blocked = NULL;
  for (uint32_t i = 0; i < moves.count; i++) {
    if (!is_pending(&moves.items[i]))
      continue;
    if (!is_needed(moves, moves.items[i].to))
      return &moves.items[i];
    blocked = &moves.items[i];
  }
  return blocked;
}

// In a cycle every source is a destination too, so any other register that may be overwritten is spare.
static bool find_spare(const weft_amdgpu_function *function, weft_moves moves, weft_isa_value *spare) {
  for (spare->number = 0; spare->number < spare->registers->count; spare->number++)
    if (!is_destination(moves, *spare) &&
        !weft_amdgpu_is_preserved(function, spare->registers, (uint32_t)spare->number))
      return true;
  return false;
}

bool weft_amdgpu_order_moves(const weft_amdgpu_function *function, const weft_op *op, weft_moves parallel,
                             weft_moves *sequence) {
  for (weft_move *move; (move = choose(parallel));) {
    weft_move next = *move;
    if (is_needed(parallel, move->to)) {
      next.to.registers = move->from.registers;
      if (!find_spare(function, parallel, &next.to))
        return weft_op_error(function->context, op, "cannot be compiled: no '%s' is spare for exchanging registers",
                             next.to.registers->name);
    }
    if (!next.to.registers->move)
      return weft_op_error(function->context, op, "cannot be compiled: '%s' has no move", next.to.registers->name);
    if (!WEFT_PUSH(function->arena, *sequence, next))
      return false;
    move->from = next.to;
  }
  return true;
}
