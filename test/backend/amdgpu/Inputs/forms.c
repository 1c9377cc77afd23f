// forms.c: writes every form of every instruction, those that the compiler never chooses too. With an argument it
// writes their bytes, and else their text.
#include "amdgpu.def.h"
#include "amdgpu/mc/mc.h"

#include <stdio.h>

// A value that differs from those of the other operands, so that two fields cannot be mixed up unseen.
static weft_isa_value sample(const weft_isa *isa, const weft_isa_operand *operand, uint32_t position) {
  weft_isa_value value = {NULL, operand->most - position - 1};
  for (uint32_t i = 0; i < isa->classes.count; i++) {
    const weft_isa_class *registers = &isa->classes.items[i];
    if (operand->classes >> i & 1 && (!value.registers || registers->count > value.registers->count))
      value = (weft_isa_value){registers, registers->count > 1 ? registers->count - 2 - 22 * position : 0};
  }
  return value;
}

int main(int argc, char **argv) {
  (void)argv;
  const weft_isa *isa = weft_amdgpu_dialect.isa;
  weft_heap heap = {0};
  weft_buffer out = {.heap = &heap};
  for (uint32_t i = 0; i < isa->instructions.count; i++) {
    const weft_isa_instruction *row = &isa->instructions.items[i];
    weft_mc_instruction instruction = {.step.instruction = row};
    for (uint32_t j = 0; j < row->operands.count; j++)
      instruction.step.values[j] = sample(isa, &row->operands.items[j], j);
    for (uint32_t j = 0; j < row->forms.count; j++) {
      instruction.form = &row->forms.items[j];
      (argc > 1 ? weft_mc_encode : weft_mc_print)(&instruction, &out);
      weft_buffer_put_text(&out, argc > 1 ? "" : "\n");
    }
  }
  bool ok = !out.failed && fwrite(out.data, 1, out.size, stdout) == out.size;
  weft_buffer_free(&out);
  return !ok;
}
