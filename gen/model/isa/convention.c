// convention.c: checks a calling convention: where values are passed, what is kept, and how a function starts and
// ends.
#include "model/isa/check.h"

// Reads `class(first, last)` or `class(only)`.
static bool read_range(weft_isa_checker *checker, const weft_term *term, weft_isa_range *range) {
  const weft_term *bounds = weft_term_arguments(term);
  if (!bounds || weft_term_count(bounds) > 2)
    return weft_isa_error(checker, term->loc, "expected registers, written 'CLASS(FIRST, LAST)' or 'CLASS(NUMBER)'");
  const weft_isa_name *name = weft_isa_require(checker, WEFT_DECL_REGISTER, weft_isa_global(term->first));
  if (!name)
    return false;
  const weft_isa_class *registers = &checker->classes[name->index];
  int64_t first, last;
  if (!weft_isa_number(checker, weft_isa_global(bounds), 0, registers->count - 1, &first) ||
      !weft_isa_number(checker, weft_isa_global(bounds->next ? bounds->next : bounds), first, registers->count - 1,
                       &last))
    return false;
  *range = (weft_isa_range){registers, (uint32_t)first, (uint32_t)last};
  return true;
}

static const weft_term *list_of(const weft_decl *decl, const char *keyword) {
  const weft_decl *property = weft_isa_find_property(decl, keyword);
  return property ? property->names : NULL;
}

static bool overlaps(weft_isa_ranges ranges, weft_isa_range range) {
  for (const weft_isa_range *other = ranges.items; ranges.count--; other++)
    if (other->registers == range.registers && other->first <= range.last && range.first <= other->last)
      return true;
  return false;
}

// None of the registers may be among those that are `preserved`.
static bool read_ranges(weft_isa_checker *checker, const weft_term *list, weft_isa_ranges preserved,
                        weft_isa_ranges *table) {
  WEFT_VECTOR(weft_isa_range) ranges = {0};
  bool ok = true;
  for (weft_isa_range range; list; list = list->next) {
    if (!read_range(checker, list, &range))
      ok = false;
    else if (overlaps(*table, range) || overlaps(preserved, range))
      ok = weft_isa_error(checker, list->loc, "some of these registers are %s",
                          overlaps(preserved, range) ? "preserved, so they cannot pass values" : "listed twice");
    else
      ok &= WEFT_MODEL_PUSH(checker->model, ranges, range);
    WEFT_SET_TABLE(*table, ranges);
  }
  return ok;
}

static bool read_value(weft_isa_checker *checker, const weft_term *term, const weft_isa_operand *operand,
                       weft_isa_value *value) {
  if (operand->role == WEFT_ISA_IMMEDIATE)
    return weft_isa_number(checker, weft_isa_global(term), operand->least, operand->most, &value->number);
  weft_isa_range range;
  if (!read_range(checker, term, &range))
    return false;
  uint32_t units = weft_isa_units(operand, range.registers);
  *value = (weft_isa_value){.registers = range.registers, .number = range.first};
  return (operand->classes & weft_isa_class_bit(&checker->machine->isa, range.registers) && range.first == range.last &&
          range.first % weft_isa_alignment(range.registers, units) == 0 &&
          range.first + units <= range.registers->count) ||
         weft_isa_error(checker, term->loc, "'%s' cannot start at this register", operand->name);
}

// Reads `mnemonic(operand = value, ...)`.
static bool read_step(weft_isa_checker *checker, const weft_term *use, weft_isa_step *step) {
  const weft_isa_name *name = weft_isa_require(checker, WEFT_DECL_INST, weft_isa_global(weft_term_head(use)));
  if (!name)
    return false;
  *step = (weft_isa_step){0};
  weft_isa_step_start(step, &checker->machine->isa, &checker->instructions[name->index]);
  const weft_isa_operand *const *operands = step->instruction->operands.items;
  uint32_t given = 0;
  for (const weft_term *argument = weft_term_arguments(use); argument; argument = argument->next) {
    if (!argument->label)
      return weft_isa_error(checker, argument->loc, "expected 'OPERAND = VALUE'");
    int index = weft_isa_require_operand(checker, step->instruction, argument->label);
    if (index < 0)
      return false;
    if (given >> index & 1)
      return weft_isa_error(checker, argument->label->loc, "'%s' is given twice", operands[index]->name);
    if (!read_value(checker, argument, operands[index], &step->values[index]))
      return false;
    given |= UINT32_C(1) << index;
  }
  for (uint32_t i = 0; i < step->instruction->operands.count; i++)
    if (!(given >> i & 1) && !(operands[i]->traits & (WEFT_ISA_HAS_DEFAULT | WEFT_ISA_IS_IMPLICIT)))
      return weft_isa_error(checker, use->loc, "the operand '%s' is not given", operands[i]->name);
  return true;
}

static bool read_steps(weft_isa_checker *checker, const weft_term *list, weft_isa_steps *table) {
  WEFT_VECTOR(weft_isa_step) steps = {0};
  bool ok = true;
  for (weft_isa_step step; list; list = list->next)
    ok &= read_step(checker, list, &step) && WEFT_MODEL_PUSH(checker->model, steps, step);
  WEFT_SET_TABLE(*table, steps);
  return ok;
}

static bool read_job(weft_isa_checker *checker, const weft_decl *property, weft_isa_convention *convention) {
#define JOB_NAME(constant, name) #name,
  static const char *const jobs[] = {WEFT_ISA_JOBS(JOB_NAME) NULL};
  int job = weft_term_choice(checker->model, property->names, jobs, "job");
  const weft_isa_name *name = weft_isa_require(checker, WEFT_DECL_INST, weft_isa_global(property->value));
  if (job < 0 || !name)
    return false;
  if (convention->jobs[job])
    return weft_isa_error(checker, property->names->loc, "'%s' is given twice", jobs[job]);
  convention->jobs[job] = &checker->instructions[name->index];
  return true;
}

bool weft_isa_check_convention(weft_isa_checker *checker, const weft_isa_name *name) {
  weft_isa_convention *convention = &checker->conventions[name->index];
  const weft_decl *decl = name->decl;
  convention->name = name->term->text.data;
  bool ok = read_ranges(checker, list_of(decl, "preserved"), (weft_isa_ranges){0}, &convention->preserved);
  ok &= read_ranges(checker, list_of(decl, "arguments"), convention->preserved, &convention->arguments);
  ok &= read_ranges(checker, list_of(decl, "results"), convention->preserved, &convention->results);
  ok &= read_ranges(checker, list_of(decl, "link"), (weft_isa_ranges){0}, &convention->link);
  ok &= read_ranges(checker, list_of(decl, "stack"), (weft_isa_ranges){0}, &convention->stack);
  ok &= read_ranges(checker, list_of(decl, "lanes"), (weft_isa_ranges){0}, &convention->lanes);
  for (const weft_decl *property = decl->body; property; property = property->next)
    ok &= !weft_isa_property_is(property, "job") || read_job(checker, property, convention);
  ok &= read_steps(checker, list_of(decl, "entry"), &convention->entry);
  ok &= read_steps(checker, list_of(decl, "exit"), &convention->exit);
  return ok;
}
