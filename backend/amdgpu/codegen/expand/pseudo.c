// pseudo.c: expands the pseudo-instructions, each of which is known by its job.
#include "amdgpu/codegen/expand/expander.h"

// A register of the operand of that name, or the operand itself if it is a number.
static weft_word word_of(const weft_isa_step *step, const char *name, uint32_t index) {
  int operand = weft_mc_find_operand(step->instruction, name);
  weft_isa_value value = operand < 0 ? (weft_isa_value){0} : step->values[operand];
  return value.registers ? weft_register_word(value.registers, value.number + index) : weft_constant_word(value.number);
}

weft_code_op *weft_put_address(weft_expander *self, weft_word low, const weft_op *op, const weft_attr *symbol) {
  weft_word high = weft_register_word(low.registers, low.number + 1);
  weft_word distance = weft_constant_word(INT32_MAX); // a literal, until the linker says which
  weft_code_op *start = WEFT_PUT_JOB(self, NEXT_ADDRESS, low);
  if (!start || !WEFT_PUT_JOB(self, ADD, low, low, distance) || !WEFT_PUT_JOB(self, ADD_CARRY, high, high, distance))
    return NULL;
  for (weft_code_op *half = start->next; half; half = half->next) {
    half->is_bound = true;
    half->reference = half->next ? WEFT_CODE_LOW_HALF : WEFT_CODE_HIGH_HALF;
    half->symbol = weft_symbols_resolve(self->function->symbols, op, symbol);
  }
  return start;
}

static bool put_symbol_address(weft_expander *self, const weft_op *op, const weft_isa_step *step) {
  weft_code_op *start = weft_put_address(self, word_of(step, "dst", 0), op, weft_low_symbol_of(op));
  for (weft_code_op *half = start ? start->next : NULL; half; half = half->next) {
    half->is_address = true;
    half->addend = (int32_t)word_of(step, "byte_offset", 0).number;
  }
  return start != NULL;
}

// The result may overlap the sources. An address has 48 bits, and the 16 above them are a stride, which must be 0.
static bool put_buffer_resource(weft_expander *self, const weft_isa_step *step) {
  weft_move items[] = {{word_of(step, "dst", 0), word_of(step, "base", 0)},
                       {word_of(step, "dst", 1), word_of(step, "base", 1)},
                       {word_of(step, "dst", 2), word_of(step, "size", 0)}};
  bool has_size = items[2].from.kind == WEFT_IN_REGISTER;
  weft_moves moves = {0};
  for (uint32_t i = 0; i < 2U + has_size; i++)
    if (!WEFT_PUSH(self->function->arena, moves, items[i]))
      return false;
  return weft_put_moves(self, moves, false) &&
         WEFT_PUT_JOB(self, PACK_HALVES, items[1].to, items[1].to, weft_constant_word(0)) &&
         (has_size || weft_put_move(self, items[2].to, word_of(step, "extent", 0))) &&
         weft_put_move(self, word_of(step, "dst", 3), word_of(step, "flags", 0));
}

bool weft_put_pseudo(weft_expander *self, const weft_op *op, const weft_isa_step *step) {
  const weft_isa_instruction *const *jobs = self->function->convention->jobs;
  if (step->instruction == jobs[WEFT_ISA_JOB_BUFFER_RESOURCE])
    return put_buffer_resource(self, step);
  if (step->instruction == jobs[WEFT_ISA_JOB_SYMBOL_ADDRESS] && weft_low_symbol_of(op))
    return put_symbol_address(self, op, step);
  return weft_op_error(self->function->context, op, "cannot be compiled: nothing expands the pseudo-instruction '%s'",
                       step->instruction->mnemonic);
}
