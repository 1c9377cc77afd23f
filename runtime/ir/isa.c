// isa.c: searches the tables of a machine. Only keys are many; the generator has sorted them.
#include "weft/internal/isa.h"

// As strcmp would order them.
static int compare(weft_str name, const char *other) {
  for (size_t i = 0; i < name.size; i++)
    if (!other[i] || name.data[i] != other[i])
      return other[i] ? (unsigned char)name.data[i] - (unsigned char)other[i] : 1;
  return other[name.size] ? -1 : 0;
}

const weft_isa_key *weft_isa_find_key(const weft_isa *isa, weft_str name) {
  for (uint32_t low = 0, high = isa->keys.count; low < high;) {
    uint32_t middle = low + (high - low) / 2;
    int order = compare(name, isa->keys.items[middle].name);
    if (order == 0)
      return &isa->keys.items[middle];
    if (order < 0)
      high = middle;
    else
      low = middle + 1;
  }
  return NULL;
}

const weft_isa_class *weft_isa_find_class(const weft_isa *isa, weft_str name) {
  for (uint32_t i = 0; i < isa->classes.count; i++)
    if (compare(name, isa->classes.items[i].name) == 0 && !isa->classes.items[i].is_special)
      return &isa->classes.items[i];
  return NULL;
}

const weft_isa_set *weft_isa_find_set(const weft_isa *isa, weft_str name) {
  for (uint32_t i = 0; i < isa->sets.count; i++)
    if (compare(name, isa->sets.items[i].name) == 0)
      return &isa->sets.items[i];
  return NULL;
}

static bool spells(weft_str name, const char *processor) {
  for (size_t i = 0; i < name.size; i++)
    if (!processor[i] || (name.data[i] != processor[i] && (name.data[i] != '_' || processor[i] != '-')))
      return false;
  return !processor[name.size];
}

const weft_isa_processor *weft_isa_find_processor(const weft_isa *isa, weft_str name) {
  for (uint32_t i = 0; i < isa->processors.count; i++)
    if (spells(name, isa->processors.items[i].name))
      return &isa->processors.items[i];
  return NULL;
}

int64_t weft_isa_wrap(const weft_isa_data *data, int64_t value) {
  if (data->bits >= 64)
    return value;
  int64_t sign = INT64_C(1) << (data->bits - 1);
  return (value & (sign - 1)) - (value & sign);
}

const weft_isa_inline *weft_isa_find_inline(const weft_isa_data *data, int64_t value, uint32_t *code) {
  if (data->kind == WEFT_ISA_FLOAT || data->bits >= 32)
    value = weft_isa_wrap(data, value);
  for (uint32_t i = 0; i < data->inlines.count; i++) {
    const weft_isa_inline *run = &data->inlines.items[i];
    bool rises = run->first <= value && value <= run->last, falls = run->first >= value && value >= run->last;
    if (rises || falls) {
      *code = run->code + (uint32_t)(rises ? value - run->first : run->first - value);
      return run;
    }
  }
  return NULL;
}

void weft_isa_step_start(weft_isa_step *step, const weft_isa *isa, const weft_isa_instruction *instruction) {
  step->instruction = instruction;
  for (uint32_t i = 0; i < instruction->operands.count; i++) {
    const weft_isa_operand *operand = instruction->operands.items[i];
    weft_isa_value *value = &step->values[i];
    if (operand->role == WEFT_ISA_IMMEDIATE) {
      *value = (weft_isa_value){.number = operand->fallback};
    } else if (operand->traits & WEFT_ISA_IS_IMPLICIT) {
      *value = (weft_isa_value){.registers = isa->classes.items};
      for (uint32_t classes = operand->classes; classes > 1; classes >>= 1)
        value->registers++;
    } else {
      *value = (weft_isa_value){.flags = WEFT_ISA_OFF};
    }
  }
}
