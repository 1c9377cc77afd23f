// jumps.c: removes the jumps that are not needed. Allocation leaves many: most blocks that it puts on edges stay empty.
#include "amdgpu/codegen/finish/layout.h"

typedef struct node {
  weft_code_block *destination; // the first block that does something, of those that control goes through from here
  bool is_target;
} node;

static bool only_jumps(const weft_code *code, const weft_code_block *block) {
  return block->first == block->last && weft_code_does(code, block->first, WEFT_ISA_JOB_JUMP);
}

// Where a block goes if it does nothing else, or NULL.
static weft_code_block *onward(const weft_code *code, weft_code_block *block) {
  if (!block->first)
    return weft_code_falls_through(code, block) ? block + 1 : NULL;
  return only_jumps(code, block) ? block->first->target : NULL;
}

// Each block on the way is its own destination meanwhile, so a loop that does nothing ends the search.
static void find_destination(const weft_code *code, node *nodes, weft_code_block *start) {
  weft_code_block *end = start;
  uint32_t steps = 0;
  for (; !nodes[end->index].destination; steps++) {
    weft_code_block *next = onward(code, end);
    nodes[end->index].destination = end;
    end = next ? next : end;
  }
  weft_code_block *destination = nodes[end->index].destination;
  for (weft_code_block *block = start; steps--; block = onward(code, block))
    nodes[block->index].destination = destination;
}

static void aim_at_destinations(const weft_code *code, node *nodes) {
  weft_code_block *end = code->blocks.items + code->blocks.count;
  for (weft_code_block *block = code->blocks.items; block < end; block++)
    find_destination(code, nodes, block);
  for (weft_code_block *block = code->blocks.items; block < end; block++) {
    for (weft_code_op *op = block->last; op && op->target; op = op->previous) {
      op->target = nodes[op->target->index].destination;
      nodes[op->target->index].is_target = true;
    }
  }
}

static void remove_unreached(const weft_code *code, const node *nodes) {
  bool is_reached = true;
  for (weft_code_block *block = code->blocks.items; block < code->blocks.items + code->blocks.count; block++) {
    is_reached |= nodes[block->index].is_target;
    if (!is_reached && only_jumps(code, block))
      weft_code_remove(block, block->first);
    is_reached = (is_reached || block->first) && weft_code_falls_through(code, block);
  }
}

// Turns a conditional branch over a jump into the opposite branch, to the jump's target. Returns whether it could.
static bool invert(const weft_code *code, weft_code_op *branch, const weft_code_op *jump) {
  bool holds = weft_code_does(code, branch, WEFT_ISA_JOB_JUMP_IF);
  const weft_isa_instruction *opposite =
      code->function->convention->jobs[holds ? WEFT_ISA_JOB_JUMP_UNLESS : WEFT_ISA_JOB_JUMP_IF];
  if (!opposite || !(holds || weft_code_does(code, branch, WEFT_ISA_JOB_JUMP_UNLESS)))
    return false;
  branch->instruction.step.instruction = opposite;
  branch->instruction.form = opposite->forms.items;
  branch->target = jump->target;
  return true;
}

// `next` is the first block after `block` that has any code.
static void remove_short_jumps(const weft_code *code, const node *nodes, weft_code_block *block,
                               const weft_code_block *next) {
  for (weft_code_op *last; (last = block->last) && last->target; weft_code_remove(block, last)) {
    if (last->target > block && last->target <= next)
      continue;
    weft_code_op *before = last->previous;
    if (!before && block->index && !nodes[block->index].is_target)
      before = block[-1].last;
    if (!weft_code_does(code, last, WEFT_ISA_JOB_JUMP) || !before || before->target != next ||
        !invert(code, before, last))
      return;
  }
}

bool weft_code_thread_jumps(weft_code *code) {
  node *nodes = WEFT_NEW(code->function->arena, node, code->blocks.count);
  if (!nodes)
    return false;
  aim_at_destinations(code, nodes);
  remove_unreached(code, nodes);
  const weft_code_block *next = &code->blocks.items[code->blocks.count - 1];
  for (uint32_t i = code->blocks.count - 1; i--;) {
    remove_short_jumps(code, nodes, &code->blocks.items[i], next);
    if (code->blocks.items[i].first)
      next = &code->blocks.items[i];
  }
  return true;
}
