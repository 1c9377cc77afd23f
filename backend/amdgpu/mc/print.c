// print.c: writes instructions and symbols in the syntax of llvm-mc.
#include "amdgpu/mc/mc.h"

#include "support/text.h"

// ---- Instructions

static void print_registers(const weft_isa_operand *operand, weft_isa_value value, weft_buffer *out) {
  uint32_t units = weft_isa_units(operand, value.registers);
  weft_buffer_put_text(out, value.registers->prefix);
  if (value.registers->count == 1)
    return;
  if (units == 1) {
    weft_buffer_put_signed(out, value.number);
    return;
  }
  weft_buffer_put_char(out, '[');
  weft_buffer_put_signed(out, value.number);
  weft_buffer_put_char(out, ':');
  weft_buffer_put_signed(out, value.number + units - 1);
  weft_buffer_put_char(out, ']');
}

static void print_constant(const weft_isa_data *data, int64_t value, weft_buffer *out) {
  uint32_t code;
  const weft_isa_inline *run = weft_isa_find_inline(data, value, &code);
  if (!run)
    weft_buffer_format(out, "0x%x", (unsigned)(uint32_t)value);
  else if (run->text)
    weft_buffer_put_text(out, run->text);
  else
    weft_buffer_put_signed(out, weft_isa_wrap(data, value));
}

// Prints the operands that stand in a list, and returns how many there are.
static uint32_t print_operands(const weft_isa_step *step, weft_buffer *out) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < step->instruction->operands.count; i++) {
    const weft_isa_operand *operand = &step->instruction->operands.items[i];
    if (operand->is_implicit || operand->spelling)
      continue;
    weft_buffer_put_text(out, count++ ? ", " : " ");
    if (operand->role == WEFT_ISA_IMMEDIATE)
      weft_buffer_put_signed(out, step->values[i].number);
    else if (step->values[i].registers)
      print_registers(operand, step->values[i], out);
    else
      print_constant(operand->data, step->values[i].number, out);
  }
  return count;
}

// The same for the immediates that have a spelling of their own.
static uint32_t print_modifiers(const weft_isa_step *step, bool with_defaults, weft_buffer *out) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < step->instruction->operands.count; i++) {
    const weft_isa_operand *operand = &step->instruction->operands.items[i];
    if (!operand->spelling || (!with_defaults && operand->has_default && step->values[i].number == operand->fallback))
      continue;
    const char *hole = strstr(operand->spelling, "{}");
    weft_buffer_put_char(out, ' ');
    weft_buffer_put(out, weft_str_between(operand->spelling, hole));
    weft_buffer_put_signed(out, step->values[i].number);
    weft_buffer_put_text(out, hole + strlen("{}"));
    count++;
  }
  return count;
}

void weft_mc_print(const weft_mc_instruction *instruction, weft_buffer *out) {
  const weft_isa_step *step = &instruction->step;
  weft_buffer_put_text(out, step->instruction->mnemonic);
  weft_buffer_put_text(out, instruction->form->suffix);
  uint32_t count = print_operands(step, out);
  if (count + print_modifiers(step, false, out) == 0) // the assembler wants something
    print_modifiers(step, true, out);
}

// ---- Symbols

const char *weft_mc_symbol_problem(weft_str name) {
  if (!name.size)
    return "it is empty";
  if (name.data[0] == '.' || weft_str_starts_with(name, WEFT_STR("UC_VERSION_")))
    return "the assembler keeps such names for itself";
  for (size_t i = 0; i < name.size; i++)
    if ((unsigned char)name.data[i] < ' ' || name.data[i] == 0x7f)
      return "it has a control character";
  return NULL;
}

static bool is_identifier(weft_str name) {
  for (size_t i = 0; i < name.size; i++) {
    char c = name.data[i];
    if (c != '_' && !((c | 0x20) >= 'a' && (c | 0x20) <= 'z') && !(i && c >= '0' && c <= '9'))
      return false;
  }
  return true;
}

void weft_mc_print_symbol(weft_str name, weft_buffer *out) {
  if (is_identifier(name)) {
    weft_buffer_put(out, name);
    return;
  }
  weft_buffer_put_char(out, '"');
  for (size_t i = 0; i < name.size; i++) {
    if (name.data[i] == '"' || name.data[i] == '\\')
      weft_buffer_put_char(out, '\\');
    weft_buffer_put_char(out, name.data[i]);
  }
  weft_buffer_put_char(out, '"');
}
