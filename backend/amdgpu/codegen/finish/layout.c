// layout.c: gives each instruction its offset, and each branch the distance to its target.
#include "amdgpu/codegen/code.h"

static uint32_t size_of(const weft_code_op *op) {
  weft_mc_packet packet;
  uint8_t bytes[WEFT_MC_BYTE_LIMIT];
  weft_code_packet(op, &packet);
  return weft_mc_encode(&packet, bytes);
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

// The distance is in words, from the end of the branch.
static bool aim(const weft_code *code, weft_code_op *branch) {
  int64_t distance = ((int64_t)branch->target->offset - branch->offset - size_of(branch)) / 4;
  branch->instruction.step.values[0].number = distance;
  return (distance >= INT16_MIN && distance <= INT16_MAX) ||
         weft_error(code->function->context, branch->loc, "this branch is too far from its target");
}

bool weft_code_lay_out(weft_code *code) {
  find_offsets(code);
  for (const weft_code_block *block = code->blocks.items; block < code->blocks.items + code->blocks.count; block++)
    for (weft_code_op *op = block->first; op; op = op->next)
      if (op->target && !aim(code, op))
        return false;
  return true;
}
