// encode.c: chooses the form of an instruction, and packs its bits.
//
// A source field holds an operand code: a register, a constant that the hardware knows, or the mark of a literal, which
// is one more word after the instruction.
#include "amdgpu/mc/mc.h"

// ---- The rules that hold in every form

static bool is_literal(const weft_isa_operand *operand, weft_isa_value value) {
  uint32_t code;
  return operand->role == WEFT_ISA_SOURCE && !value.registers &&
         !weft_isa_find_inline(operand->data, value.number, &code);
}

// Whether source `index` is a scalar register that no earlier source reads.
static bool is_new_scalar(const weft_isa_step *step, uint32_t index) {
  const weft_isa_operand *operands = step->instruction->operands.items;
  weft_isa_value value = step->values[index];
  if (operands[index].role != WEFT_ISA_SOURCE || !value.registers || !value.registers->is_scalar)
    return false;
  for (uint32_t i = 0; i < index; i++)
    if (operands[i].role == WEFT_ISA_SOURCE && step->values[i].registers == value.registers &&
        step->values[i].number == value.number && operands[i].data->bits == operands[index].data->bits)
      return false;
  return true;
}

static weft_mc_problem check_sources(const weft_isa_step *step) {
  const weft_isa_instruction *row = step->instruction;
  const weft_isa_value *literal = NULL;
  uint32_t scalars = 0;
  for (uint32_t i = 0; i < row->operands.count; i++) {
    scalars += is_new_scalar(step, i);
    if (!is_literal(&row->operands.items[i], step->values[i]))
      continue;
    if (literal && (uint32_t)literal->number != (uint32_t)step->values[i].number)
      return WEFT_MC_TWO_LITERALS;
    literal = &step->values[i];
  }
  return row->scalar_limit && scalars + (literal != NULL) > row->scalar_limit ? WEFT_MC_CONSTANT_BUS : WEFT_MC_FINE;
}

// ---- Forms

static bool fits(const weft_isa_form *form, const weft_isa_step *step) {
  for (uint32_t i = 0; i < form->bindings.count; i++) {
    const weft_isa_binding *binding = &form->bindings.items[i];
    if (binding->only && binding->only != step->values[binding->operand].registers)
      return false;
  }
  return true;
}

static void swap_sources(weft_isa_step *step) {
  weft_isa_value *sources[2];
  for (uint32_t i = 0, found = 0; found < 2; i++)
    if (step->instruction->operands.items[i].role == WEFT_ISA_SOURCE)
      sources[found++] = &step->values[i];
  weft_isa_value first = *sources[0];
  *sources[0] = *sources[1];
  *sources[1] = first;
}

// Leaves the sources swapped if that makes the form fit.
static bool fits_swapped(const weft_isa_form *form, weft_isa_step *step) {
  swap_sources(step);
  if (fits(form, step))
    return true;
  swap_sources(step);
  return false;
}

weft_mc_problem weft_mc_choose_form(weft_mc_instruction *instruction) {
  weft_isa_step *step = &instruction->step;
  weft_mc_problem problem = check_sources(step);
  if (problem != WEFT_MC_FINE)
    return problem;
  for (uint32_t i = 0; i < step->instruction->forms.count; i++) {
    instruction->form = &step->instruction->forms.items[i];
    if (fits(instruction->form, step) || (step->instruction->is_commutative && fits_swapped(instruction->form, step)))
      return WEFT_MC_FINE;
  }
  return WEFT_MC_NO_FORM;
}

// ---- Bits

static int64_t field_value(const weft_isa_binding *binding, const weft_isa_operand *operand, weft_isa_value value) {
  if (binding->only || operand->role == WEFT_ISA_IMMEDIATE)
    return value.number;
  if (value.registers)
    return value.registers->code + value.number;
  uint32_t code;
  return weft_isa_find_inline(operand->data, value.number, &code) ? (int64_t)code : operand->data->literal;
}

static void put_word(weft_buffer *out, uint32_t word) {
  for (int shift = 0; shift < 32; shift += 8)
    weft_buffer_put_char(out, (char)(word >> shift));
}

void weft_mc_encode(const weft_mc_instruction *instruction, weft_buffer *out) {
  const weft_isa_instruction *row = instruction->step.instruction;
  const weft_isa_form *form = instruction->form;
  const weft_isa_value *literal = NULL;
  weft_isa_bits bits = form->fixed;
  weft_isa_deposit(&bits, form->opcode, row->opcode + form->opcode_offset);
  for (uint32_t i = 0; i < form->bindings.count; i++) {
    const weft_isa_binding *binding = &form->bindings.items[i];
    const weft_isa_operand *operand = &row->operands.items[binding->operand];
    const weft_isa_value *value = &instruction->step.values[binding->operand];
    weft_isa_deposit(&bits, binding->field, (uint64_t)field_value(binding, operand, *value));
    literal = is_literal(operand, *value) ? value : literal;
  }
  for (uint32_t i = 0; i < form->size; i++)
    put_word(out, bits.words[i]);
  if (literal)
    put_word(out, (uint32_t)literal->number);
}
