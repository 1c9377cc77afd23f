// isa_machine.c: checks what instructions run on: register classes, types of data, processors and descriptor sets.
#include "model/isa_check.h"

enum { BIT_LIMIT = 1024, CODE_LIMIT = UINT16_MAX, WAVE_LIMIT = 1024 };

// Reads the number of a property into `number`, which stays as it is if there is no such property.
static bool read_number(weft_isa_checker *checker, const weft_decl *decl, const char *keyword, int64_t least,
                        int64_t most, int64_t *number) {
  const weft_decl *property = weft_isa_find_property(decl, keyword);
  return !property || weft_isa_number(checker, property->names, NULL, least, most, number);
}

static bool read_power_of_two(weft_isa_checker *checker, const weft_term *term, int64_t most, int64_t *number) {
  return weft_isa_number(checker, term, NULL, 1, most, number) &&
         ((*number & (*number - 1)) == 0 || weft_isa_error(checker, term->loc, "expected a power of two"));
}

// ---- Registers

bool weft_isa_check_class(weft_isa_checker *checker, const weft_isa_name *name) {
  const weft_decl *decl = name->decl;
  const weft_decl *prefix = weft_isa_find_property(decl, "prefix"), *align = weft_isa_find_property(decl, "align");
  int64_t bits = 0, count = 1, code = -1, alignment = 1;
  bool ok = weft_isa_number(checker, decl->types, NULL, 1, BIT_LIMIT, &bits);
  ok &= read_number(checker, decl, "count", 1, WEFT_ISA_REGISTER_LIMIT, &count);
  ok &= read_number(checker, decl, "code", 0, CODE_LIMIT, &code);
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
  };
  return ok;
}

static bool holds_one(const weft_isa_operand *operand, weft_isa_role role, const weft_isa_class *registers,
                      uint32_t index) {
  return operand->role == role && operand->classes >> index & 1 && weft_isa_units(operand, registers) == 1;
}

bool weft_isa_check_move(weft_isa_checker *checker, const weft_isa_name *name) {
  const weft_decl *property = weft_isa_find_property(name->decl, "move");
  const weft_isa_name *move = property ? weft_isa_require(checker, WEFT_DECL_INST, property->names, NULL) : NULL;
  if (!move)
    return true;
  weft_isa_class *registers = &checker->classes[name->index];
  registers->move = &checker->instructions[move->index];
  const weft_isa_operand *operands = registers->move->operands.items;
  if (registers->move->operands.count != 2 || registers->move->writes || registers->move->effects ||
      !holds_one(&operands[0], WEFT_ISA_RESULT, registers, name->index) ||
      !holds_one(&operands[1], WEFT_ISA_SOURCE, registers, name->index))
    weft_model_error(checker->model, property->names->loc, "a move must take one '%s' to another, and do nothing else",
                     registers->name);
  return true; // the class itself is sound
}

// ---- Data

static bool read_inline(weft_isa_checker *checker, const weft_isa_data *data, const weft_decl *property,
                        weft_isa_inline *run) {
  int64_t least = data->bits < 63 ? -(INT64_C(1) << (data->bits - 1)) : -INT64_MAX, code;
  int64_t most = data->bits < 63 ? (INT64_C(1) << data->bits) - 1 : INT64_MAX;
  if (property->names->kind == WEFT_TERM_CALL) {
    int64_t bound = least < -CODE_LIMIT ? CODE_LIMIT : -least - 1;
    if (!weft_isa_interval(checker, property->names, NULL, -bound - 1, bound, &run->first, &run->last))
      return false;
    if (property->details)
      return weft_isa_error(checker, property->details->loc, "only a single constant can have a spelling");
  } else {
    if (!weft_isa_number(checker, property->names, NULL, least, most, &run->first) ||
        (property->details && !weft_isa_check_spelling(checker, property->details, "_.-")))
      return false;
    run->first = run->last = weft_isa_wrap(data, run->first);
    run->text = property->details ? property->details->text.data : NULL;
  }
  if (!weft_isa_number(checker, property->value, NULL, 0, CODE_LIMIT, &code))
    return false;
  run->code = (uint32_t)code;
  return true;
}

bool weft_isa_check_data(weft_isa_checker *checker, const weft_isa_name *name) {
  weft_isa_data *data = &checker->data[name->index];
  int64_t bits, literal = -1;
  if (!weft_isa_number(checker, name->decl->types, NULL, 1, BIT_LIMIT, &bits))
    return false;
  bool ok = read_number(checker, name->decl, "literal", 0, CODE_LIMIT, &literal);
  if (ok && literal >= 0 && bits > 32)
    ok = weft_isa_error(checker, weft_isa_find_property(name->decl, "literal")->loc,
                        "a literal has 32 bits, too few for this data");
  *data = (weft_isa_data){.name = name->term->text.data, .bits = (uint32_t)bits, .literal = (int32_t)literal};

  WEFT_VECTOR(weft_isa_inline) inlines = {0};
  for (const weft_decl *property = name->decl->body; property; property = property->next) {
    weft_isa_inline run = {0};
    if (weft_isa_property_is(property, "inline"))
      ok &= read_inline(checker, data, property, &run) && WEFT_MODEL_PUSH(checker->model, inlines, run);
  }
  WEFT_SET_TABLE(data->inlines, inlines);
  return ok;
}

// ---- Processors

bool weft_isa_check_processor(weft_isa_checker *checker, const weft_isa_name *name) {
  weft_isa_processor *processor = &checker->processors[name->index];
  *processor = (weft_isa_processor){.name = name->term->text.data};
  bool ok = name->term->kind == WEFT_TERM_NAME || weft_isa_check_spelling(checker, name->term, "_-");
  ok &= weft_isa_require_set(checker, WEFT_DECL_FEATURE, name->decl->types, NULL, &processor->features);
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
  bool ok = weft_isa_require_set(checker, WEFT_DECL_FEATURE, name->decl->types, NULL, &set->features);
  for (const weft_term *term = name->decl->details; term; term = term->next) {
    const weft_isa_name *processor = weft_isa_require(checker, WEFT_DECL_PROCESSOR, term, NULL);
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
