// layout.c: gives each instruction its offset, and each branch the distance to its target.
#include "amdgpu/codegen/finish/layout.h"

enum {
  // Relays take room, so they are put in for branches that only nearly fail, and another round is seldom needed.
  SAFE_REACH = 4 * INT16_MAX / 8 * 7,
  ROUND_LIMIT = 8,
};

bool weft_code_falls_through(const weft_code *code, const weft_code_block *block) {
  const weft_code_op *last = block->last;
  if (block == &code->blocks.items[code->blocks.count - 1])
    return false;
  if (!last || !(last->instruction.step.instruction->effects & WEFT_ISA_JUMP))
    return true;
  return last->target ? !weft_code_does(code, last, WEFT_ISA_JOB_JUMP) : weft_code_does(code, last, WEFT_ISA_JOB_CALL);
}

// Of two successors, the first is where the condition holds.
static void find_successors(const weft_code *code, weft_code_block *block) {
  const weft_code_op *branch = block->last && block->last->target ? block->last : NULL;
  weft_code_block *otherwise = weft_code_falls_through(code, block) ? block + 1 : NULL;
  if (weft_code_does(code, branch, WEFT_ISA_JOB_JUMP)) {
    otherwise = branch->target;
    branch = branch->previous && branch->previous->target ? branch->previous : NULL;
  }
  bool is_reversed = otherwise && weft_code_does(code, branch, WEFT_ISA_JOB_JUMP_UNLESS);
  block->successor_count = (branch != NULL) + (otherwise != NULL);
  block->successors[branch && !is_reversed] = otherwise;
  if (branch)
    block->successors[is_reversed] = branch->target;
}

static bool find_edges(weft_code *code) {
  weft_code_block *end = code->blocks.items + code->blocks.count;
  for (weft_code_block *block = code->blocks.items; block < end; block++)
    block->predecessors.count = 0;
  for (weft_code_block *block = code->blocks.items; block < end; block++) {
    find_successors(code, block);
    for (uint32_t i = 0; i < block->successor_count; i++)
      if (!WEFT_PUSH(code->function->arena, block->successors[i]->predecessors, block))
        return false;
  }
  return true;
}

static uint32_t size_of(const weft_code_op *op) {
  bool has_literal = weft_mc_literal(&op->instruction) || (op->partner && weft_mc_literal(&op->partner->instruction));
  return 4 * (op->instruction.form->size + (uint32_t)has_literal);
}

static void find_offsets(weft_code *code) {
  code->size = 0;
  for (weft_code_block *block = code->blocks.items; block < code->blocks.items + code->blocks.count; block++) {
    block->offset = code->size;
    for (weft_code_op *op = block->first; op; op = op->next) {
      op->offset = code->size;
      code->size += size_of(op);
    }
  }
}

// A distance is in words, from the end of the branch. Returns one that cannot reach its target, or NULL.
static const weft_code_op *aim_branches(const weft_code *code) {
  for (const weft_code_block *block = code->blocks.items; block < code->blocks.items + code->blocks.count; block++) {
    for (weft_code_op *op = block->last; op && op->target; op = op->previous) {
      int64_t distance = ((int64_t)op->target->offset - op->offset - size_of(op)) / 4;
      if (distance < INT16_MIN || distance > INT16_MAX)
        return op;
      op->instruction.step.values[0].number = distance;
    }
  }
  return NULL;
}

bool weft_code_lay_out(weft_code *code) {
  if (!weft_code_thread_jumps(code))
    return false;
  for (uint32_t round = 0;; round++) {
    find_offsets(code);
    const weft_code_op *stranded = aim_branches(code);
    if (!stranded)
      return find_edges(code);
    if (round == ROUND_LIMIT)
      return weft_error(code->function->context, stranded->loc,
                        "this branch cannot reach its target: too many others go as far");
    if (!weft_code_relay_branches(code, SAFE_REACH))
      return false;
  }
}
