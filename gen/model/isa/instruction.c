// instruction.c: checks an instruction.
//
// A family is a macro: an instruction has the properties of its families, with their parameters replaced, and then its
// own. Operands come first, since all else refers to them.
#include "model/isa/check.h"

enum { FAMILY_LIMIT = 64 }; // that one instruction expands to

// ---- Families

static bool gather(weft_isa_checker *checker, const weft_decl *decl, const weft_isa_scope *scope);

static bool gather_family(weft_isa_checker *checker, weft_isa_ref use) {
  const weft_isa_name *family =
      weft_isa_require(checker, WEFT_DECL_FAMILY, weft_isa_beside(use, weft_term_head(use.term)));
  weft_isa_scope *scope = WEFT_MODEL_NEW(checker->model, weft_isa_scope);
  if (!family || !scope ||
      !weft_check_arguments(checker->model, use.term, family->term->text.data,
                            weft_term_count(family->decl->parameters)))
    return false;
  *scope = (weft_isa_scope){family->decl->parameters, weft_term_arguments(use.term), use.scope};
  if (++checker->row->family_count > FAMILY_LIMIT)
    return weft_isa_error(checker, use.term->loc, "this makes more than %d families; does '%s' extend itself?",
                          FAMILY_LIMIT, family->term->text.data);
  return gather(checker, family->decl, scope);
}

static bool gather(weft_isa_checker *checker, const weft_decl *decl, const weft_isa_scope *scope) {
  weft_isa_refs families;
  if (!weft_isa_flatten(checker, (weft_isa_ref){decl->types, scope}, &families))
    return false;
  for (uint32_t i = 0; i < families.count; i++)
    if (!gather_family(checker, families.items[i]))
      return false;
  for (const weft_decl *property = decl->body; property; property = property->next)
    if (!WEFT_MODEL_PUSH(checker->model, checker->row->properties, (weft_isa_property){property, scope}))
      return false;
  return true;
}

// ---- How it is written

// Gives a trait to each operand that a property lists.
static bool mark_operands(weft_isa_checker *checker, weft_isa_property property, uint32_t trait) {
  for (weft_isa_ref name = WEFT_ISA_PART(property, names); name.term; name.term = name.term->next) {
    int index = weft_isa_name_operand(checker, name, &(int64_t){0});
    if (index == WEFT_ISA_UNKNOWN)
      return false;
    if (index != WEFT_ISA_GHOST)
      checker->row->operands[index].traits |= trait;
  }
  return true;
}

static bool read_always(weft_isa_checker *checker, weft_isa_property property) {
  return mark_operands(checker, property, WEFT_ISA_IS_ALWAYS_SHOWN);
}
static bool read_no_comma(weft_isa_checker *checker, weft_isa_property property) {
  return mark_operands(checker, property, WEFT_ISA_HAS_NO_COMMA);
}
static bool read_group(weft_isa_checker *checker, weft_isa_property property) {
  return mark_operands(checker, property, WEFT_ISA_IS_GROUPED);
}

static bool read_key_fresh(weft_isa_checker *checker, weft_isa_property property) {
  int index = weft_isa_name_operand(checker, WEFT_ISA_PART(property, names), &(int64_t){0});
  checker->row->fresh |= index >= 0 ? UINT32_C(1) << index : 0;
  return index != WEFT_ISA_UNKNOWN;
}

static bool read_separator(weft_isa_checker *checker, weft_isa_property property) {
  checker->row->instruction->separator = property.decl->names->text.data;
  return weft_isa_check_spelling(checker, property.decl->names, " |&,");
}

static bool read_needs_modifier(weft_isa_checker *checker, weft_isa_property property) {
  (void)property;
  return checker->row->instruction->needs_modifier = true;
}

static bool add_alias(weft_isa_checker *checker, const weft_term *name) {
  if (name->kind != WEFT_TERM_NAME)
    return weft_isa_error(checker, name->loc, "expected a name");
  const weft_isa_name *instruction = weft_isa_find(checker, WEFT_DECL_INST, name);
  const weft_term *first = instruction ? instruction->term : weft_map_get_text(&checker->alias_places, name->text);
  if (first)
    return weft_isa_twice(checker, name, first, "mnemonic", name->text.data);
  return weft_map_set_text(&checker->alias_places, &checker->model->arena, name->text, name) &&
         WEFT_MODEL_PUSH(checker->model, checker->row->aliases, name) &&
         WEFT_MODEL_PUSH(checker->model, checker->aliases,
                         (weft_isa_alias){name->text.data, checker->row->instruction});
}

static bool read_aliases(weft_isa_checker *checker, weft_isa_property property) {
  weft_isa_refs names;
  bool ok = weft_isa_flatten(checker, WEFT_ISA_PART(property, names), &names);
  for (uint32_t i = 0; i < names.count; i++)
    ok &= add_alias(checker, names.items[i].term);
  return ok;
}

// ---- What it does and needs

static bool read_small_set(weft_isa_checker *checker, weft_isa_property property, weft_decl_kind kind, uint32_t *bits) {
  uint64_t set = 0;
  bool ok = weft_isa_require_set(checker, kind, WEFT_ISA_PART(property, names), &set);
  *bits |= (uint32_t)set;
  return ok;
}

static bool read_reads(weft_isa_checker *checker, weft_isa_property property) {
  return read_small_set(checker, property, WEFT_DECL_REGISTER, &checker->row->instruction->reads);
}
static bool read_writes(weft_isa_checker *checker, weft_isa_property property) {
  return read_small_set(checker, property, WEFT_DECL_REGISTER, &checker->row->instruction->writes);
}
static bool read_categories(weft_isa_checker *checker, weft_isa_property property) {
  return read_small_set(checker, property, WEFT_DECL_CATEGORY, &checker->row->instruction->categories);
}
static bool read_needs(weft_isa_checker *checker, weft_isa_property property) {
  return weft_isa_require_set(checker, WEFT_DECL_FEATURE, WEFT_ISA_PART(property, names),
                              &checker->row->instruction->features);
}

static bool read_effects(weft_isa_checker *checker, weft_isa_property property) {
#define EFFECT_NAME(constant, name) #name,
  static const char *const names[] = {WEFT_ISA_EFFECTS(EFFECT_NAME) NULL};
  weft_isa_refs effects;
  bool ok = weft_isa_flatten(checker, WEFT_ISA_PART(property, names), &effects);
  for (uint32_t i = 0; i < effects.count; i++) {
    int effect = weft_term_choice(checker->model, effects.items[i].term, names, "effect");
    if (effect < 0)
      return false;
    checker->row->instruction->effects |= UINT32_C(1) << effect;
  }
  return ok;
}

static bool read_lanes(weft_isa_checker *checker, weft_isa_property property) {
  static const char *const names[] = {
      [WEFT_ISA_ONCE] = "once", [WEFT_ISA_ACTIVE_LANES] = "active", [WEFT_ISA_ALL_LANES] = "all", NULL};
  const weft_term *word = weft_isa_choose(checker, WEFT_ISA_PART(property, names)).term;
  int lanes = word ? weft_term_choice(checker->model, word, names, "set of lanes") : -1;
  checker->row->instruction->lanes = (uint8_t)lanes;
  return lanes >= 0;
}

static bool read_scalar_limit(weft_isa_checker *checker, weft_isa_property property) {
  int64_t limit = 0;
  bool ok = weft_isa_number(checker, WEFT_ISA_PART(property, names), 1, WEFT_ISA_OPERAND_LIMIT, &limit);
  checker->row->instruction->scalar_limit = (uint8_t)limit;
  return ok;
}

static bool read_bank(weft_isa_checker *checker, weft_isa_property property) {
  int64_t count;
  int index = weft_isa_name_operand(checker, WEFT_ISA_PART(property, names), &count);
  if (index < 0 || !weft_isa_number(checker, WEFT_ISA_PART(property, value), 2, WEFT_ISA_REGISTER_LIMIT, &count) ||
      !weft_isa_check_spelling(checker, property.decl->details, " _"))
    return index == WEFT_ISA_GHOST;
  weft_isa_row *row = checker->row;
  weft_isa_bank bank = {property.decl->details->text.data, (uint32_t)index, (uint32_t)count};
  bool ok = WEFT_MODEL_PUSH(checker->model, row->banks, bank);
  WEFT_SET_TABLE(row->instruction->banks, row->banks);
  return ok;
}

static bool read_dual_of(weft_isa_checker *checker, weft_isa_property property) {
  const weft_isa_name *single = weft_isa_require(checker, WEFT_DECL_INST, WEFT_ISA_PART(property, names));
  checker->row->instruction->dual_of = single ? &checker->instructions[single->index] : NULL;
  return single != NULL;
}

// The mirror's mnemonic has either part in place of the other. An instruction that has neither is not concerned.
static bool read_mirror(weft_isa_checker *checker, weft_isa_property property) {
  weft_isa_instruction *instruction = checker->row->instruction;
  const weft_term *one = property.decl->names, *other = property.decl->details;
  if (!weft_isa_check_spelling(checker, one, "_") || !weft_isa_check_spelling(checker, other, "_"))
    return false;
  const char *name = weft_isa_respell(checker, instruction->mnemonic, one->text, other->text);
  if (!name && !(name = weft_isa_respell(checker, instruction->mnemonic, other->text, one->text)))
    return true;
  const weft_isa_name *mirror =
      weft_map_get_text(&weft_machine_names(checker->machine, WEFT_DECL_INST)->by_text, weft_str_of(name));
  instruction->mirror = mirror ? &checker->instructions[mirror->index] : NULL;
  return mirror || weft_isa_error(checker, property.decl->loc, "there is no '%s' to be the mirror of '%s'", name,
                                  instruction->mnemonic);
}

static bool are_alike(const weft_isa_operand *a, const weft_isa_operand *b) {
  return a->role == b->role && a->data == b->data && a->classes == b->classes && a->traits == b->traits;
}

// Whether it has two sources, and the first two could change places.
static bool can_swap(const weft_isa_instruction *instruction) {
  const weft_isa_operand *first = NULL;
  for (uint32_t i = 0; i < instruction->operands.count; i++) {
    const weft_isa_operand *operand = instruction->operands.items[i];
    if (operand->role != WEFT_ISA_SOURCE)
      continue;
    if (first)
      return are_alike(first, operand);
    first = operand;
  }
  return false;
}

// With a list, it concerns only the instructions whose mnemonics have one of those parts.
static bool read_commutative(weft_isa_checker *checker, weft_isa_property property) {
  weft_isa_instruction *instruction = checker->row->instruction;
  bool is_concerned = !property.decl->names;
  for (const weft_term *part = property.decl->names; part; part = part->next) {
    if (!weft_isa_check_spelling(checker, part, "_"))
      return false;
    is_concerned |= strstr(instruction->mnemonic, part->text.data) != NULL;
  }
  if (!is_concerned)
    return true;
  instruction->is_commutative = can_swap(instruction);
  return instruction->is_commutative ||
         weft_isa_error(checker, property.decl->loc,
                        "to be commutative, '%s' must start with two operands that are alike", instruction->mnemonic);
}

static bool read_property(weft_isa_checker *checker, weft_isa_property property) {
  static const struct {
    const char *keyword;
    bool (*read)(weft_isa_checker *checker, weft_isa_property property);
  } readers[] = {
      {"always", read_always},       {"no_comma", read_no_comma},
      {"group", read_group},         {"separator", read_separator},
      {"alias", read_aliases},       {"needs_modifier", read_needs_modifier},
      {"reads", read_reads},         {"category", read_categories},
      {"writes", read_writes},       {"scalar_limit", read_scalar_limit},
      {"needs", read_needs},         {"commutative", read_commutative},
      {"effects", read_effects},     {"lanes", read_lanes},
      {"bank", read_bank},           {"dual_of", read_dual_of},
      {"key_fresh", read_key_fresh}, {"mirror", read_mirror},
  };
  for (size_t i = 0; i < WEFT_COUNT(readers); i++)
    if (weft_isa_property_is(property.decl, readers[i].keyword))
      return readers[i].read(checker, property);
  return true;
}

// ---- Rules and counters

static bool check_rules(weft_isa_checker *checker) {
  const weft_isa_row *row = checker->row;
  WEFT_VECTOR(weft_isa_rule) rules = {0};
  bool ok = true;
  for (uint32_t i = 0; i < row->properties.count; i++) {
    weft_isa_property property = row->properties.items[i];
    if (!weft_isa_property_is(property.decl, "verify"))
      continue;
    weft_isa_typed holds = weft_isa_check_integer(checker, WEFT_ISA_PART(property, names), WEFT_ISA_STATIC);
    const weft_term *message = weft_isa_choose(checker, WEFT_ISA_PART(property, details)).term;
    if (!holds.expr || !message)
      ok = false;
    else if (message->kind != WEFT_TERM_STRING)
      ok = weft_isa_error(checker, message->loc, "a message is text in quotes");
    else if (holds.stage != WEFT_ISA_CONSTANT)
      ok &= WEFT_MODEL_PUSH(checker->model, rules, (weft_isa_rule){holds.expr, message->text.data});
    else if (!weft_isa_constant_value(holds))
      ok = weft_isa_error(checker, property.decl->loc, "this never holds of '%s'", row->instruction->mnemonic);
  }
  WEFT_SET_TABLE(row->instruction->rules, rules);
  return ok;
}

static bool check_counts(weft_isa_checker *checker) {
  const weft_isa_row *row = checker->row;
  WEFT_VECTOR(weft_isa_count) counts = {0};
  bool ok = true;
  for (uint32_t i = 0; i < row->properties.count; i++) {
    weft_isa_property property = row->properties.items[i];
    const weft_isa_expr *guard = NULL;
    uint32_t counters = 0;
    bool can_hold = false;
    if (weft_isa_property_is(property.decl, "counts"))
      ok &= weft_isa_read_guard(checker, property, WEFT_ISA_STATIC, &guard, &can_hold) &&
            read_small_set(checker, property, WEFT_DECL_COUNTER, &counters);
    for (uint32_t counter = 0; can_hold && counter < WEFT_ISA_CLASS_LIMIT; counter++)
      if (counters >> counter & 1)
        ok &= WEFT_MODEL_PUSH(checker->model, counts, (weft_isa_count){counter, guard});
  }
  WEFT_SET_TABLE(row->instruction->counts, counts);
  return ok;
}

// ---- The whole

static bool check_available(weft_isa_checker *checker, const weft_isa_row *row) {
  const weft_isa_names *sets = weft_machine_names(checker->machine, WEFT_DECL_DESCRIPTORS);
  for (uint32_t i = 0; i < sets->in_order.count; i++)
    if (sets->in_order.items[i]->failed || !(row->instruction->features & ~checker->sets[i].features))
      return true;
  return weft_isa_error(checker, row->name->term->loc, "no descriptor set has the features that '%s' needs",
                        row->instruction->mnemonic);
}

static bool check_row(weft_isa_checker *checker, const weft_isa_row *row) {
  if (!gather(checker, row->name->decl, NULL) || !weft_isa_check_operands(checker))
    return false;
  bool ok = true;
  for (uint32_t i = 0; i < row->properties.count; i++)
    ok &= read_property(checker, row->properties.items[i]);
  ok &= check_available(checker, row);
  ok &= check_rules(checker);
  ok &= check_counts(checker);
  ok &= weft_isa_check_forms(checker);
  ok &= weft_isa_check_eval(checker);
  ok &= weft_isa_check_keys(checker, row);
  return ok;
}

bool weft_isa_check_instruction(weft_isa_checker *checker, const weft_isa_name *name) {
  weft_isa_row row = {.name = name, .instruction = &checker->instructions[name->index]};
  row.instruction->mnemonic = name->term->text.data;
  row.instruction->opcode = (uint32_t)name->decl->value->number; // each form checks that it fits
  checker->row = &row;
  bool ok = check_row(checker, &row);
  checker->row = NULL;
  return ok;
}

// ---- Mirrors

bool weft_isa_check_mirror(weft_isa_checker *checker, const weft_isa_name *name) {
  const weft_isa_instruction *own = &checker->instructions[name->index], *mirror = own->mirror;
  const weft_isa_names *names = weft_machine_names(checker->machine, WEFT_DECL_INST);
  if (!mirror || names->in_order.items[mirror - checker->instructions]->failed)
    return true;
  bool ok = can_swap(own) && own->operands.count == mirror->operands.count;
  for (uint32_t i = 0; ok && i < own->operands.count; i++)
    ok = are_alike(own->operands.items[i], mirror->operands.items[i]);
  return ok || weft_isa_error(checker, name->term->loc,
                              "'%s' must have the operands of its mirror '%s', with the first two sources alike",
                              own->mnemonic, mirror->mnemonic);
}

// ---- Halves of pairs

// The next result or source from `*index` on, or NULL.
static const weft_isa_operand *next_with_data(const weft_isa_instruction *instruction, uint32_t *index) {
  while (*index < instruction->operands.count) {
    const weft_isa_operand *operand = instruction->operands.items[(*index)++];
    if (operand->data)
      return operand;
  }
  return NULL;
}

static bool can_stand_for(const weft_isa_operand *half, const weft_isa_operand *single) {
  return half->role == single->role && !((half->traits ^ single->traits) & WEFT_ISA_IS_UPDATED) &&
         half->data->bits == single->data->bits && half->data->kind == single->data->kind &&
         half->count == single->count;
}

bool weft_isa_check_dual(weft_isa_checker *checker, const weft_isa_name *name) {
  const weft_isa_instruction *half = &checker->instructions[name->index], *single = half->dual_of;
  const weft_isa_names *names = weft_machine_names(checker->machine, WEFT_DECL_INST);
  if (!single || names->in_order.items[single - checker->instructions]->failed)
    return true;
  for (uint32_t i = 0, k = 0;;) {
    const weft_isa_operand *ours = next_with_data(half, &i), *theirs = next_with_data(single, &k);
    if (!ours || !theirs)
      return ours == theirs ||
             weft_isa_error(checker, name->term->loc, "'%s' must have as many results and sources as '%s'",
                            half->mnemonic, single->mnemonic);
    if (!can_stand_for(ours, theirs))
      return weft_isa_error(checker, name->term->loc, "'%s' of '%s' must have the role and the type of '%s' of '%s'",
                            ours->name, half->mnemonic, theirs->name, single->mnemonic);
  }
}
