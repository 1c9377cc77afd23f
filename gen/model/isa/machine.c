// machine.c: checks what instructions run on: register classes, categories, counters, processors and descriptor
// sets.
#include "model/isa/check.h"

enum { WAVE_LIMIT = 1024 };

static bool read_power_of_two(weft_isa_checker *checker, const weft_term *term, int64_t most, int64_t *number) {
  return weft_isa_number(checker, weft_isa_global(term), 1, most, number) &&
         ((*number & (*number - 1)) == 0 || weft_isa_error(checker, term->loc, "expected a power of two"));
}

// ---- Registers

bool weft_isa_check_class(weft_isa_checker *checker, const weft_isa_name *name) {
  const weft_decl *decl = name->decl;
  const weft_decl *prefix = weft_isa_find_property(decl, "prefix"), *align = weft_isa_find_property(decl, "align");
  int64_t bits = 0, count = 1, code = -1, alignment = 1;
  bool ok = weft_isa_number(checker, weft_isa_global(decl->types), 1, WEFT_ISA_BIT_LIMIT, &bits);
  ok &= weft_isa_property_number(checker, decl, "count", 1, WEFT_ISA_REGISTER_LIMIT, &count);
  ok &= weft_isa_property_number(checker, decl, "code", 0, WEFT_ISA_CODE_LIMIT, &code);
  ok &= !align || read_power_of_two(checker, align->names, WEFT_ISA_REGISTER_LIMIT, &alignment);
  ok &= !prefix || weft_isa_check_spelling(checker, prefix->names, "_");
  checker->classes[name->index] = (weft_isa_class){
      .name = name->term->text.data,
      .prefix = (prefix ? prefix->names : name->term)->text.data,
      .bits = (uint32_t)bits,
      .count = (uint32_t)count,
      .code = (int32_t)code,
      .alignment = (uint32_t)alignment,
      .is_scalar = weft_isa_find_property(decl, "scalar") != NULL,
      .is_per_lane = weft_isa_find_property(decl, "per_lane") != NULL,
      .is_special = weft_isa_find_property(decl, "special") != NULL,
      .is_hidden = weft_isa_find_property(decl, "hidden") != NULL,
      .has_any_size = weft_isa_find_property(decl, "any_size") != NULL,
  };
  const weft_decl *halves = weft_isa_find_property(decl, "halves");
  if (halves && weft_term_count(halves->names) != 2)
    return weft_isa_error(checker, halves->loc, "a register has two halves");
  for (const weft_term *half = halves ? halves->names : NULL; half; half = half->next) {
    ok &= weft_isa_check_spelling(checker, half, "_.");
    checker->classes[name->index].halves[half != halves->names] = half->text.data;
  }
  return ok;
}

static bool holds_one(const weft_isa_operand *operand, weft_isa_role role, const weft_isa_class *registers,
                      uint32_t index) {
  return operand->role == role && operand->classes >> index & 1 && weft_isa_units(operand, registers) == 1;
}

bool weft_isa_check_move(weft_isa_checker *checker, const weft_isa_name *name) {
  const weft_decl *property = weft_isa_find_property(name->decl, "move");
  const weft_isa_name *move =
      property ? weft_isa_require(checker, WEFT_DECL_INST, weft_isa_global(property->names)) : NULL;
  if (!move)
    return true;
  weft_isa_class *registers = &checker->classes[name->index];
  registers->move = &checker->instructions[move->index];
  const weft_isa_operand *const *operands = registers->move->operands.items;
  uint32_t count = registers->move->operands.count;
  while (count > 2 && operands[count - 1]->traits & WEFT_ISA_HAS_DEFAULT)
    count--;
  if (count != 2 || registers->move->writes || registers->move->effects ||
      !holds_one(operands[0], WEFT_ISA_RESULT, registers, name->index) ||
      !holds_one(operands[1], WEFT_ISA_SOURCE, registers, name->index))
    weft_model_error(checker->model, property->names->loc, "a move must take one '%s' to another, and do nothing else",
                     registers->name);
  return true; // the class itself is sound
}

// ---- Categories and counters

bool weft_isa_check_category(weft_isa_checker *checker, const weft_isa_name *name) {
  int64_t latency = 0;
  bool ok = weft_isa_property_number(checker, name->decl, "latency", 1, WEFT_ISA_CODE_LIMIT, &latency);
  checker->categories[name->index] = (weft_isa_category){name->term->text.data, (uint32_t)latency,
                                                         weft_isa_find_property(name->decl, "hazards") != NULL,
                                                         weft_isa_find_property(name->decl, "unordered") != NULL};
  return ok;
}

bool weft_isa_check_counter(weft_isa_checker *checker, const weft_isa_name *name) {
  int64_t most = 0;
  bool ok = weft_isa_property_number(checker, name->decl, "most", 1, WEFT_ISA_CODE_LIMIT, &most);
  checker->counters[name->index] = (weft_isa_counter){name->term->text.data, (uint32_t)most};
  return ok && (most || weft_isa_error(checker, name->term->loc, "a counter says how far it counts, as in 'most 63;'"));
}

// ---- Processors

bool weft_isa_check_processor(weft_isa_checker *checker, const weft_isa_name *name) {
  weft_isa_processor *processor = &checker->processors[name->index];
  *processor = (weft_isa_processor){.name = name->term->text.data};
  bool ok = name->term->kind == WEFT_TERM_NAME || weft_isa_check_spelling(checker, name->term, "_-");
  ok &= weft_isa_require_set(checker, WEFT_DECL_FEATURE, weft_isa_global(name->decl->types), &processor->features);
  int64_t flags = 0, file = 0, granule = 1;
  ok &= weft_isa_property_number(checker, name->decl, "elf_flags", 0, UINT32_MAX, &flags);
  ok &= weft_isa_property_number(checker, name->decl, "register_file", 1, WEFT_ISA_CODE_LIMIT, &file);
  ok &= weft_isa_property_number(checker, name->decl, "granule", 1, WEFT_ISA_REGISTER_LIMIT, &granule);
  processor->elf_flags = (uint32_t)flags;
  processor->register_file = (uint32_t)file;
  processor->granule = (uint32_t)granule;
  const weft_decl *wave = weft_isa_find_property(name->decl, "wave");
  for (const weft_term *term = wave ? wave->names : NULL; term; term = term->next) {
    int64_t size = 0;
    ok &= read_power_of_two(checker, term, WAVE_LIMIT, &size);
    processor->wave_size = term == wave->names ? (uint32_t)size : processor->wave_size;
    processor->wave_sizes |= (uint32_t)size;
  }
  return ok;
}

bool weft_isa_check_set(weft_isa_checker *checker, const weft_isa_name *name) {
  const weft_isa *isa = &checker->machine->isa;
  weft_isa_set *set = &checker->sets[name->index];
  set->name = name->term->text.data;
  bool ok = weft_isa_require_set(checker, WEFT_DECL_FEATURE, weft_isa_global(name->decl->types), &set->features);
  for (const weft_term *term = name->decl->details; term; term = term->next) {
    const weft_isa_name *processor = weft_isa_require(checker, WEFT_DECL_PROCESSOR, weft_isa_global(term));
    if (!processor)
      continue;
    set->processors |= UINT64_C(1) << processor->index;
    uint64_t lacking = set->features & ~isa->processors.items[processor->index].features;
    for (uint32_t i = 0; i < isa->features.count; i++)
      if (lacking >> i & 1)
        ok = weft_isa_error(checker, term->loc, "'%s' lacks the feature '%s', which this set has", term->text.data,
                            isa->features.items[i]);
  }
  return ok;
}
