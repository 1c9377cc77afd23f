// check.c: refuses what a form cannot hold and what the hardware cannot do.
#include "amdgpu/mc/notation.h"

static bool fail(weft_mc_problem *problem, weft_mc_fault fault, const weft_isa_step *step, uint32_t operand) {
  *problem = (weft_mc_problem){fault, step->instruction, operand, step->values[operand].number, NULL, NULL};
  return false;
}

// ---- Forms

static bool has_default(const weft_isa_operand *operand, const weft_isa_value *value) {
  return operand->data ? value->flags & WEFT_ISA_OFF || operand->traits & WEFT_ISA_IS_IMPLICIT
                       : value->number == operand->fallback;
}

static bool is_given(const weft_isa_value *given, const weft_isa_value *value) {
  return given->flags == value->flags && given->registers == value->registers &&
         (given->number == value->number || given->flags & WEFT_ISA_LITERAL);
}

static weft_mc_fault binding_fault(const weft_isa_target *target, const weft_mc_instruction *instruction,
                                   weft_isa_binding binding) {
  const weft_isa_operand *operand = instruction->step.instruction->operands.items[binding.operand];
  const weft_isa_value *value = &instruction->step.values[binding.operand];
  if (binding.part == WEFT_ISA_PART_VALUE)
    return value->number >= operand->least && value->number <= operand->most ? WEFT_MC_FINE : WEFT_MC_NOT_IN_FORM;
  if (value->flags & WEFT_ISA_OFF)
    return operand->traits & WEFT_ISA_TAKES_OFF ? WEFT_MC_FINE : WEFT_MC_NOT_IN_FORM;
  if (binding.part == WEFT_ISA_PART_NUMBER && value->registers != &target->isa->classes.items[binding.detail])
    return WEFT_MC_NOT_IN_FORM;
  if (!value->registers)
    return value->flags & WEFT_ISA_LITERAL && instruction->form->refuses_literal ? WEFT_MC_NO_LITERAL : WEFT_MC_FINE;
  if (binding.folds_half && value->registers->is_per_lane && value->number >= value->registers->count / 2)
    return WEFT_MC_NOT_IN_FORM;
  // The second half of a pair has the other value of the bits that it lacks, which its banks see to.
  int64_t code = value->number + (binding.part == WEFT_ISA_PART_CODE ? value->registers->code : 0);
  return code & ((INT64_C(1) << binding.shift) - 1) && instruction->form->slot != 2 ? WEFT_MC_MISALIGNED : WEFT_MC_FINE;
}

static bool check_form(const weft_isa_target *target, const weft_mc_instruction *instruction,
                       weft_mc_problem *problem) {
  const weft_isa_step *step = &instruction->step;
  const weft_isa_form *form = instruction->form;
  uint8_t held[WEFT_ISA_OPERAND_LIMIT] = {0}; // the flags of each operand that the form has bits for
  for (uint32_t i = 0; i < form->bindings.count; i++) {
    weft_isa_binding binding = form->bindings.items[i];
    weft_mc_fault fault =
        binding.part < WEFT_ISA_PART_FLAG ? binding_fault(target, instruction, binding) : WEFT_MC_FINE;
    if (fault)
      return fail(problem, fault, step, binding.operand);
    held[binding.operand] |= binding.part == WEFT_ISA_PART_FLAG ? binding.detail
                             : binding.folds_half               ? WEFT_ISA_HIGH
                                                                : 0;
  }
  for (uint32_t i = 0; i < form->givens.count; i++)
    if (!is_given(&form->givens.items[i].value, &step->values[form->givens.items[i].operand]))
      return fail(problem, WEFT_MC_NOT_IN_FORM, step, form->givens.items[i].operand);
  for (uint32_t i = 0; i < step->instruction->operands.count; i++) {
    if (!(form->bound >> i & 1) && !has_default(step->instruction->operands.items[i], &step->values[i]))
      return fail(problem, WEFT_MC_NOT_IN_FORM, step, i);
    if (step->values[i].flags & ~(uint32_t)held[i] & (WEFT_ISA_NEGATED | WEFT_ISA_ABSOLUTE))
      return fail(problem, WEFT_MC_NO_SIGN_MODIFIER, step, i);
  }
  return true;
}

// ---- Instructions

bool weft_mc_check_registers(const weft_isa_target *target, const weft_mc_instruction *instruction,
                             weft_mc_problem *problem) {
  const weft_isa_step *step = &instruction->step;
  for (uint32_t i = 0; i < instruction->form->listed.count; i++) {
    uint32_t index = instruction->form->listed.items[i];
    const weft_isa_value *value = &step->values[index];
    if (!value->registers || value->registers->has_any_size)
      continue;
    uint32_t words = weft_isa_words(target, step, index);
    if (!words || value->number + words > weft_isa_class_words(value->registers))
      return fail(problem, WEFT_MC_PAST_LAST_REGISTER, step, index);
    uint32_t alignment = weft_isa_alignment(value->registers, words);
    if (value->number & (alignment - 1))
      return fail(problem, WEFT_MC_MISALIGNED, step, index);
  }
  return true;
}

bool weft_mc_check(const weft_isa_target *target, const weft_mc_instruction *instruction, weft_mc_problem *problem) {
  const weft_isa_step *step = &instruction->step;
  const weft_isa_instruction *row = step->instruction;
  if (!check_form(target, instruction, problem) || !weft_mc_check_registers(target, instruction, problem))
    return false;
  for (uint32_t i = 0; i < row->rules.count; i++) {
    if (!weft_isa_compute(target, step, row->rules.items[i].holds)) {
      *problem = (weft_mc_problem){WEFT_MC_BROKEN_RULE, row, .detail = row->rules.items[i].message};
      return false;
    }
  }
  if (row->features & ~target->features)
    *problem = (weft_mc_problem){.fault = WEFT_MC_LACKS_FEATURE, .instruction = row};
  return !(row->features & ~target->features);
}

// ---- Packets

// The scalar values that a packet reads.
typedef struct bus {
  uint64_t runs[2 * WEFT_ISA_OPERAND_LIMIT]; // the code and the size of each
  uint32_t count;
  const weft_isa_value *literal;
} bus;

static void add_run(bus *self, uint64_t run) {
  for (uint32_t i = 0; i < self->count; i++)
    if (self->runs[i] == run)
      return;
  self->runs[self->count++] = run;
}

static bool load_bus(const weft_isa_target *target, const weft_isa_step *step, bus *self, weft_mc_problem *problem) {
  const weft_isa_instruction *row = step->instruction;
  for (uint32_t i = 0; i < row->operands.count; i++) {
    const weft_isa_value *value = &step->values[i];
    if (value->flags & WEFT_ISA_LITERAL) {
      if (self->literal && (uint32_t)self->literal->number != (uint32_t)value->number)
        return fail(problem, WEFT_MC_TWO_LITERALS, step, i);
      self->literal = value;
    } else if (value->registers && value->registers->is_scalar && row->operands.items[i]->role == WEFT_ISA_SOURCE) {
      // As in llvm-mc, an implicit operand is its whole register, even in a wave that uses only half.
      uint32_t words = row->operands.items[i]->traits & WEFT_ISA_IS_IMPLICIT ? weft_isa_class_words(value->registers)
                                                                             : weft_isa_words(target, step, i);
      add_run(self, (uint64_t)(value->registers->code + value->number) << 32 | words);
    } else {
      continue;
    }
    if (row->scalar_limit && self->count + (self->literal != NULL) > row->scalar_limit)
      return fail(problem, WEFT_MC_CONSTANT_BUS, step, i);
  }
  return true;
}

static bool share_bank(const weft_isa_value *a, const weft_isa_value *b, uint32_t count) {
  return a->registers && a->registers->is_per_lane && a->registers == b->registers &&
         (a->number - b->number) % count == 0;
}

static bool check_banks(const weft_isa_step *first, const weft_isa_step *second, weft_mc_problem *problem) {
  for (uint32_t i = 0; i < first->instruction->banks.count; i++) {
    for (uint32_t k = 0; k < second->instruction->banks.count; k++) {
      weft_isa_bank bank = first->instruction->banks.items[i], other = second->instruction->banks.items[k];
      if (strcmp(bank.name, other.name) == 0 &&
          share_bank(&first->values[bank.operand], &second->values[other.operand], bank.count)) {
        *problem =
            (weft_mc_problem){WEFT_MC_SAME_BANK, second->instruction, other.operand, bank.count, bank.name, NULL};
        return false;
      }
    }
  }
  return true;
}

bool weft_mc_check_packet(const weft_isa_target *target, const weft_mc_packet *packet, weft_mc_problem *problem) {
  bus scalars;
  scalars.count = 0;
  scalars.literal = NULL;
  for (uint32_t i = 0; i < packet->count; i++)
    if (!load_bus(target, &packet->items[i].step, &scalars, problem))
      return false;
  return packet->count == 1 || check_banks(&packet->items[0].step, &packet->items[1].step, problem);
}

// ---- Choosing a form

void weft_mc_swap_sources(weft_isa_step *step) {
  weft_isa_value *sources[2];
  for (uint32_t i = 0, found = 0; found < 2; i++)
    if (step->instruction->operands.items[i]->role == WEFT_ISA_SOURCE)
      sources[found++] = &step->values[i];
  weft_isa_value first = *sources[0];
  *sources[0] = *sources[1];
  *sources[1] = first;
}

// Tries the first form with the sources swapped, and leaves them so if it fits. Later forms have modifiers, such as
// `dpp_ctrl` and `op_sel`, that speak of a source by its position.
static bool fits_swapped(const weft_isa_target *target, weft_mc_instruction *instruction) {
  const weft_isa_instruction *row = instruction->step.instruction, *mirror = row->is_commutative ? row : row->mirror;
  if (!mirror)
    return false;
  instruction->step.instruction = mirror;
  instruction->form = mirror->forms.items;
  weft_mc_swap_sources(&instruction->step);
  if (weft_mc_check(target, instruction, &(weft_mc_problem){0}))
    return true;
  weft_mc_swap_sources(&instruction->step);
  instruction->step.instruction = row;
  return false;
}

// Makes a constant what the assembler would: inline if it may be, and else a literal with no more bits than its data.
static void settle_constant(const weft_isa_operand *operand, weft_isa_value *value) {
  uint32_t code, ways = operand->traits & (WEFT_ISA_TAKES_INLINE | WEFT_ISA_TAKES_LITERAL);
  if (ways != WEFT_ISA_TAKES_LITERAL && weft_isa_find_inline(operand->data, value->number, &code))
    return;
  value->flags |= WEFT_ISA_LITERAL;
  if (operand->data->bits < 32)
    value->number &= (INT64_C(1) << operand->data->bits) - 1;
}

static bool settle_numbers(weft_isa_step *step, weft_mc_problem *problem) {
  for (uint32_t i = 0; i < step->instruction->operands.count; i++) {
    const weft_isa_operand *operand = step->instruction->operands.items[i];
    weft_isa_value *value = &step->values[i];
    if (value->registers || value->flags & WEFT_ISA_OFF)
      continue;
    if (operand->data)
      settle_constant(operand, value);
    else if (!has_default(operand, value) && !weft_mc_find_spelling(operand->notation, (uint64_t)value->number))
      return fail(problem, WEFT_MC_RESERVED, step, i);
  }
  return true;
}

// Whether an immediate sets the bit of the form that is at `position`.
static bool sets_bit(const weft_mc_instruction *instruction, uint32_t position) {
  for (uint32_t i = 0; i < instruction->form->bindings.count; i++) {
    weft_isa_binding binding = instruction->form->bindings.items[i];
    uint32_t bit = position - binding.field.position;
    if (binding.part == WEFT_ISA_PART_VALUE && bit < binding.field.width)
      return instruction->step.values[binding.operand].number >> (binding.shift + bit) & 1;
  }
  return false;
}

// `op_sel` and the `.h` of a register are one bit, so they must agree.
static void name_halves(weft_mc_instruction *instruction) {
  for (uint32_t i = 0; i < instruction->form->bindings.count; i++) {
    weft_isa_binding binding = instruction->form->bindings.items[i];
    weft_isa_value *value = &instruction->step.values[binding.operand];
    if (binding.part == WEFT_ISA_PART_FLAG && binding.detail == WEFT_ISA_HIGH && value->registers &&
        instruction->step.instruction->operands.items[binding.operand]->data->picks_half &&
        sets_bit(instruction, binding.field.position))
      value->flags |= WEFT_ISA_HIGH;
  }
}

bool weft_mc_choose_form(const weft_isa_target *target, weft_mc_packet *packet, weft_mc_problem *problem) {
  weft_mc_instruction *instruction = &packet->items[0];
  const weft_isa_instruction *row = instruction->step.instruction;
  *problem = (weft_mc_problem){0};
  if (!settle_numbers(&instruction->step, problem))
    return false;
  for (uint32_t i = 0; i < row->forms.count; i++) {
    weft_mc_problem found = {0};
    instruction->form = &row->forms.items[i];
    if (weft_mc_check(target, instruction, &found) || (!i && fits_swapped(target, instruction))) {
      name_halves(instruction);
      return weft_mc_check_packet(target, packet, problem);
    }
    *problem = found.fault > problem->fault ? found : *problem;
  }
  return false;
}
