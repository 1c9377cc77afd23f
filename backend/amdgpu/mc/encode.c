// encode.c: packs the bits of a packet.
//
// A source field holds an operand code: a register, a constant that the hardware knows, or the mark of a literal, which
// is one more word after the instruction.
#include "amdgpu/mc/mc.h"

static int64_t place_of(weft_isa_binding binding, const weft_isa_operand *operand, const weft_isa_value *value) {
  if (value->flags & WEFT_ISA_OFF)
    return operand->fallback;
  if (value->registers) {
    int64_t half = binding.folds_half && value->flags & WEFT_ISA_HIGH ? value->registers->count / 2 : 0;
    return value->number + half + (binding.part == WEFT_ISA_PART_CODE ? value->registers->code : 0);
  }
  uint32_t code = (uint32_t)operand->data->literal;
  if (!(value->flags & WEFT_ISA_LITERAL))
    weft_isa_find_inline(operand->data, value->number, &code);
  return code;
}

static int64_t field_value(const weft_isa_step *step, weft_isa_binding binding) {
  const weft_isa_value *value = &step->values[binding.operand];
  switch (binding.part) {
  case WEFT_ISA_PART_VALUE: return value->number;
  case WEFT_ISA_PART_FLAG: return (value->flags & binding.detail) != 0;
  case WEFT_ISA_PART_PRESENT: return !(value->flags & WEFT_ISA_OFF);
  default: return place_of(binding, step->instruction->operands.items[binding.operand], value);
  }
}

static void put_word(uint8_t *bytes, uint32_t word) {
  for (int i = 0; i < 4; i++)
    bytes[i] = (uint8_t)(word >> 8 * i);
}

const weft_isa_value *weft_mc_literal(const weft_mc_instruction *instruction) {
  for (uint32_t i = 0; i < instruction->form->listed.count; i++) {
    const weft_isa_value *value = &instruction->step.values[instruction->form->listed.items[i]];
    if (value->flags & WEFT_ISA_LITERAL)
      return value;
  }
  return NULL;
}

uint32_t weft_mc_encode(const weft_mc_packet *packet, uint8_t bytes[WEFT_MC_BYTE_LIMIT]) {
  const weft_isa_value *literal = NULL;
  weft_isa_bits bits = {0};
  for (uint32_t item = 0; item < packet->count; item++) {
    const weft_isa_step *step = &packet->items[item].step;
    const weft_isa_form *form = packet->items[item].form;
    for (uint32_t i = 0; i < form->size; i++)
      bits.words[i] |= form->fixed.words[i];
    weft_isa_deposit(&bits, form->opcode, step->instruction->opcode + form->opcode_offset);
    for (uint32_t i = 0; i < form->bindings.count; i++) {
      weft_isa_binding binding = form->bindings.items[i];
      weft_isa_deposit(&bits, binding.field, (uint64_t)field_value(step, binding) >> binding.shift);
    }
    literal = literal ? literal : weft_mc_literal(&packet->items[item]);
  }
  size_t size = packet->items[0].form->size;
  for (size_t i = 0; i < size; i++)
    put_word(bytes + 4 * i, bits.words[i]);
  if (literal)
    put_word(bytes + 4 * size++, (uint32_t)literal->number);
  return (uint32_t)(4 * size);
}
