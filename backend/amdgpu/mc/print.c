// print.c: writes packets in the syntax of llvm-mc.
#include "amdgpu/mc/notation.h"

// For a letter or two, this is quicker than measuring them.
static inline void put_letters(weft_buffer *out, const char *text) {
  for (; *text; text++)
    weft_buffer_put_char(out, *text);
}

static void print_registers(const weft_isa_operand *operand, const weft_isa_value *value, uint32_t words,
                            weft_buffer *out) {
  const weft_isa_class *registers = value->registers;
  put_letters(out, registers->prefix);
  if (registers->count == 1) {
    if (words < weft_isa_class_words(registers) && registers->halves[0])
      put_letters(out, registers->halves[value->number]);
  } else if (words == 1) {
    weft_buffer_put_unsigned(out, (uint64_t)value->number);
    if (operand->data->picks_half && registers->halves[0])
      put_letters(out, registers->halves[(value->flags & WEFT_ISA_HIGH) != 0]);
  } else {
    weft_buffer_put_char(out, '[');
    weft_buffer_put_unsigned(out, (uint64_t)value->number);
    weft_buffer_put_char(out, ':');
    weft_buffer_put_unsigned(out, (uint64_t)value->number + words - 1);
    weft_buffer_put_char(out, ']');
  }
}

// llvm-mc reads a real that fills this many registers as a double, so it needs the digits of one.
enum { WORDS_READ_AS_DOUBLE = 8 };

static const char *spelling_as_double(const weft_isa *isa, const weft_isa_inline *run) {
  for (const weft_isa_data *data = isa->data.items; data < isa->data.items + isa->data.count; data++)
    for (uint32_t i = 0; data->bits == 64 && i < data->inlines.count; i++)
      if (data->inlines.items[i].code == run->code && data->inlines.items[i].text)
        return data->inlines.items[i].text;
  return run->text;
}

// A literal that would be read back as an inline constant, or refused as wider than its operand, is marked with `lit`.
static void print_literal(const weft_isa_operand *operand, uint32_t word, weft_buffer *out) {
  uint32_t code;
  bool is_too_wide = operand->data->bits < 32 && word >> operand->data->bits;
  bool is_marked =
      is_too_wide || (operand->traits & WEFT_ISA_TAKES_INLINE && weft_isa_find_inline(operand->data, word, &code));
  weft_buffer_put_text(out, is_marked ? "lit(" : "");
  weft_mc_print_hex(word, out);
  weft_buffer_put_text(out, is_marked ? ")" : "");
}

static void print_constant(const weft_isa *isa, const weft_isa_operand *operand, const weft_isa_value *value,
                           uint32_t words, weft_buffer *out) {
  const weft_isa_data *data = operand->data;
  uint32_t code;
  const weft_isa_inline *run =
      value->flags & WEFT_ISA_LITERAL ? NULL : weft_isa_find_inline(data, value->number, &code);
  if (!run)
    print_literal(operand, (uint32_t)value->number, out);
  else if (run->text)
    weft_buffer_put_text(out, words < WORDS_READ_AS_DOUBLE ? run->text : spelling_as_double(isa, run));
  else
    weft_buffer_put_signed(out, weft_isa_wrap(operand->data, value->number));
}

static void print_operand(const weft_isa_target *target, const weft_isa_step *step, uint32_t index, weft_buffer *out) {
  const weft_isa_operand *operand = step->instruction->operands.items[index];
  const weft_isa_value *value = &step->values[index];
  if (!operand->data) {
    weft_mc_print_immediate(operand->notation, value->number, out);
    return;
  }
  // `-1` is a constant of its own, and not 1 negated.
  bool has_bars = value->flags & WEFT_ISA_ABSOLUTE,
       has_call = value->flags & WEFT_ISA_NEGATED && !has_bars && !value->registers;
  if (value->flags & WEFT_ISA_NEGATED)
    weft_buffer_put(out, has_call ? WEFT_STR("neg(") : WEFT_STR("-"));
  if (has_bars)
    weft_buffer_put_char(out, '|');
  if (value->registers)
    print_registers(operand, value, weft_isa_words(target, step, index), out);
  else if (value->flags & WEFT_ISA_OFF)
    weft_buffer_put(out, WEFT_STR("off"));
  else
    print_constant(target->isa, operand, value, weft_isa_words(target, step, index), out);
  if (has_bars || has_call)
    weft_buffer_put_char(out, has_bars ? '|' : ')');
}

static void print_listed(const weft_isa_target *target, const weft_mc_instruction *instruction, weft_buffer *out) {
  const weft_isa_step *step = &instruction->step;
  uint32_t previous = WEFT_ISA_HAS_NO_COMMA; // the traits of the last operand that was shown
  for (uint32_t i = 0; i < instruction->form->listed.count; i++) {
    uint32_t index = instruction->form->listed.items[i], traits = step->instruction->operands.items[index]->traits;
    if (traits & WEFT_ISA_IS_GROUPED && step->values[index].flags & WEFT_ISA_OFF)
      continue;
    if (previous & ~traits & WEFT_ISA_IS_GROUPED)
      weft_buffer_put_char(out, ']');
    if (previous & WEFT_ISA_HAS_NO_COMMA)
      weft_buffer_put_char(out, ' ');
    else
      weft_buffer_put(out, WEFT_STR(", "));
    if (traits & ~previous & WEFT_ISA_IS_GROUPED)
      weft_buffer_put_char(out, '[');
    print_operand(target, step, index, out);
    previous = traits;
  }
  if (previous & WEFT_ISA_IS_GROUPED)
    weft_buffer_put_char(out, ']');
}

// Returns how many it printed.
static uint32_t print_modifiers(const weft_mc_instruction *instruction, bool with_defaults, weft_buffer *out) {
  const weft_isa_instruction *row = instruction->step.instruction;
  uint32_t count = 0;
  for (uint32_t i = 0; i < instruction->form->modifiers.count; i++) {
    const weft_isa_operand *operand = row->operands.items[instruction->form->modifiers.items[i]];
    int64_t value = instruction->step.values[instruction->form->modifiers.items[i]].number;
    if (value == operand->fallback && !with_defaults && !(operand->traits & WEFT_ISA_IS_ALWAYS_SHOWN))
      continue;
    if (count++ && row->separator)
      put_letters(out, row->separator);
    else
      weft_buffer_put_char(out, ' ');
    weft_mc_print_immediate(operand->notation, value, out);
  }
  return count;
}

void weft_mc_print(const weft_isa_target *target, const weft_mc_packet *packet, weft_buffer *out) {
  for (const weft_mc_instruction *instruction = packet->items; instruction < packet->items + packet->count;
       instruction++) {
    if (instruction != packet->items)
      weft_buffer_put(out, WEFT_STR(" :: "));
    weft_buffer_put_text(out, instruction->step.instruction->mnemonic);
    weft_buffer_put_text(out, instruction->form->suffix);
    print_listed(target, instruction, out);
    if (!print_modifiers(instruction, false, out) && instruction->step.instruction->needs_modifier)
      print_modifiers(instruction, true, out);
  }
}
