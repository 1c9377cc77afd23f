// isa_instruction.c: checks an instruction.
//
// A family is a macro: an instruction has the properties of its families, with their parameters replaced, and then its
// own. Operands come first, since forms and keys refer to them.
#include "model/isa_check.h"

enum { FAMILY_LIMIT = 64 }; // that one instruction expands to

// ---- Families

static bool gather(weft_isa_checker *checker, weft_isa_row *row, const weft_decl *decl, const weft_isa_scope *scope);

static bool gather_family(weft_isa_checker *checker, weft_isa_row *row, const weft_term *use,
                          const weft_isa_scope *outer) {
  const weft_isa_name *family = weft_isa_require(checker, WEFT_DECL_FAMILY, weft_term_head(use), outer);
  weft_isa_scope *scope = WEFT_MODEL_NEW(checker->model, weft_isa_scope);
  if (!family || !scope)
    return false;
  *scope = (weft_isa_scope){family->decl->parameters, weft_term_arguments(use), outer};
  uint32_t wanted = weft_term_count(scope->parameters), given = weft_term_count(scope->arguments);
  if (given != wanted)
    return weft_isa_error(checker, use->loc, "'%s' takes %u argument%s, but is given %u", family->term->text.data,
                          wanted, wanted == 1 ? "" : "s", given);
  for (const weft_term *argument = scope->arguments; argument; argument = argument->next)
    if (argument->label)
      return weft_isa_error(checker, argument->label->loc, "the arguments of a family have no labels");
  if (++row->family_count > FAMILY_LIMIT)
    return weft_isa_error(checker, use->loc, "this makes more than %d families; does '%s' extend itself?", FAMILY_LIMIT,
                          family->term->text.data);
  return gather(checker, row, family->decl, scope);
}

static bool gather(weft_isa_checker *checker, weft_isa_row *row, const weft_decl *decl, const weft_isa_scope *scope) {
  for (const weft_term *use = decl->types; use; use = use->next)
    if (!gather_family(checker, row, use, scope))
      return false;
  for (const weft_decl *property = decl->body; property; property = property->next)
    if (!WEFT_MODEL_PUSH(checker->model, row->properties, (weft_isa_property){property, scope}))
      return false;
  return true;
}

// ---- Operands

// Of the classes that are listed, an operand gets those that can hold its data, so one list serves every width.
static bool read_register_operand(weft_isa_checker *checker, weft_isa_property property, weft_isa_operand *operand) {
  const weft_isa_name *data = weft_isa_require(checker, WEFT_DECL_DATA, property.decl->types, property.scope);
  if (!data)
    return false;
  operand->data = &checker->data[data->index];
  uint32_t choices = 0;
  for (const weft_term *place = property.decl->parameters; place; place = place->next) {
    if (weft_term_is_name(place, "constant")) {
      if (operand->role == WEFT_ISA_RESULT)
        return weft_isa_error(checker, place->loc, "a result cannot be a constant");
      operand->takes_constant = true;
      continue;
    }
    const weft_isa_name *name = weft_isa_require(checker, WEFT_DECL_REGISTER, place, property.scope);
    if (!name)
      return false;
    const weft_isa_class *registers = &checker->classes[name->index];
    if (operand->data->bits % registers->bits == 0 && weft_isa_units(operand, registers) <= registers->count) {
      operand->classes |= UINT32_C(1) << name->index;
      choices += registers->count;
    }
  }
  operand->is_implicit = choices == 1 && !operand->takes_constant;
  const weft_term *places = property.decl->parameters;
  return choices || weft_isa_error(checker, (places ? places : property.decl->types)->loc,
                                   "none of these register classes can hold '%s'", operand->data->name);
}

static bool read_immediate(weft_isa_checker *checker, weft_isa_property property, weft_isa_operand *operand) {
  const weft_decl *decl = property.decl;
  if (!weft_isa_interval(checker, decl->types, property.scope, INT32_MIN, UINT32_MAX, &operand->least, &operand->most))
    return false;
  if (operand->least > operand->most)
    return weft_isa_error(checker, decl->types->loc, "this range is empty");
  operand->has_default = decl->value != NULL;
  if (decl->value &&
      !weft_isa_number(checker, decl->value, property.scope, operand->least, operand->most, &operand->fallback))
    return false;
  if (!decl->details)
    return true;
  operand->spelling = decl->details->text.data;
  if (!strstr(operand->spelling, "{}"))
    return weft_isa_error(checker, decl->details->loc, "a spelling needs '{}', where the value goes");
  return weft_isa_check_spelling(checker, decl->details, "_:(){}");
}

typedef struct operand_list {
  WEFT_VECTOR(weft_isa_operand) operands;
  const weft_term *names[WEFT_ISA_OPERAND_LIMIT];
} operand_list;

static bool add_operand(weft_isa_checker *checker, operand_list *list, const weft_term *name,
                        weft_isa_operand operand) {
  if (name->kind != WEFT_TERM_NAME || weft_term_is_name(name, "opcode"))
    return weft_isa_error(checker, name->loc, "expected a name for the operand, other than 'opcode'");
  operand.name = name->text.data;
  for (uint32_t i = 0; i < list->operands.count; i++)
    if (weft_str_equal(list->names[i]->text, name->text))
      return weft_isa_twice(checker, name, list->names[i], "operand", operand.name);
  if (list->operands.count == WEFT_ISA_OPERAND_LIMIT)
    return weft_isa_error(checker, name->loc, "this operand is past the limit of %d", WEFT_ISA_OPERAND_LIMIT);
  list->names[list->operands.count] = name;
  return WEFT_MODEL_PUSH(checker->model, list->operands, operand);
}

static bool check_operands(weft_isa_checker *checker, const weft_isa_row *row) {
  operand_list list = {0};
  bool ok = true;
  for (uint32_t i = 0; i < row->properties.count; i++) {
    weft_isa_property property = row->properties.items[i];
    weft_isa_operand operand = {0};
    if (weft_isa_property_is(property.decl, "result"))
      operand.role = WEFT_ISA_RESULT;
    else if (weft_isa_property_is(property.decl, "operand"))
      operand.role = WEFT_ISA_SOURCE;
    else if (weft_isa_property_is(property.decl, "immediate"))
      operand.role = WEFT_ISA_IMMEDIATE;
    else
      continue;
    ok &= (operand.role == WEFT_ISA_IMMEDIATE ? read_immediate : read_register_operand)(checker, property, &operand);
    for (const weft_term *name = property.decl->names; name; name = name->next)
      ok &= add_operand(checker, &list, name, operand);
  }
  WEFT_SET_TABLE(row->instruction->operands, list.operands);
  return ok;
}

int weft_isa_require_operand(weft_isa_checker *checker, const weft_isa_instruction *instruction,
                             const weft_term *term) {
  for (uint32_t i = 0; i < instruction->operands.count; i++)
    if (weft_term_is_name(term, instruction->operands.items[i].name))
      return (int)i;
  weft_suggestion suggestion = {.typed = term->span};
  for (uint32_t i = 0; i < instruction->operands.count; i++)
    weft_suggest_consider(&suggestion, weft_str_of(instruction->operands.items[i].name));
  weft_model_error(checker->model, term->loc, "'%s' has no operand '%.*s'%s", instruction->mnemonic,
                   WEFT_STR_ARG(term->span), weft_suggest_text(&suggestion));
  return -1;
}

// ---- Everything else that it does and needs

static bool read_classes(weft_isa_checker *checker, weft_isa_property property, uint32_t *classes) {
  uint64_t set = 0;
  bool ok = weft_isa_require_set(checker, WEFT_DECL_REGISTER, property.decl->names, property.scope, &set);
  *classes |= (uint32_t)set;
  return ok;
}

static bool read_effects(weft_isa_checker *checker, weft_isa_property property, uint32_t *effects) {
#define EFFECT_NAME(constant, name) #name,
  static const char *const names[] = {WEFT_ISA_EFFECTS(EFFECT_NAME) NULL};
#undef EFFECT_NAME
  for (const weft_term *term = property.decl->names; term; term = term->next) {
    int effect = weft_term_choice(checker->model, weft_isa_substitute(term, property.scope), names, "effect");
    if (effect < 0)
      return false;
    *effects |= UINT32_C(1) << effect;
  }
  return true;
}

static bool check_commutative(weft_isa_checker *checker, weft_isa_instruction *instruction, weft_loc loc) {
  const weft_isa_operand *first = NULL;
  for (uint32_t i = 0; i < instruction->operands.count; i++) {
    const weft_isa_operand *operand = &instruction->operands.items[i];
    if (operand->role != WEFT_ISA_SOURCE)
      continue;
    if (first) {
      instruction->is_commutative = first->data == operand->data && first->classes == operand->classes &&
                                    first->takes_constant == operand->takes_constant;
      break;
    }
    first = operand;
  }
  return instruction->is_commutative ||
         weft_isa_error(checker, loc, "to be commutative, '%s' must start with two operands that are alike",
                        instruction->mnemonic);
}

static bool check_behaviour(weft_isa_checker *checker, weft_isa_instruction *instruction, weft_isa_property property) {
  const weft_decl *decl = property.decl;
  if (weft_isa_property_is(decl, "reads"))
    return read_classes(checker, property, &instruction->reads);
  if (weft_isa_property_is(decl, "writes"))
    return read_classes(checker, property, &instruction->writes);
  if (weft_isa_property_is(decl, "effects"))
    return read_effects(checker, property, &instruction->effects);
  if (weft_isa_property_is(decl, "needs"))
    return weft_isa_require_set(checker, WEFT_DECL_FEATURE, decl->names, property.scope, &instruction->features);
  if (weft_isa_property_is(decl, "commutative"))
    return check_commutative(checker, instruction, decl->loc);
  if (weft_isa_property_is(decl, "scalar_limit")) {
    int64_t limit;
    if (!weft_isa_number(checker, decl->names, property.scope, 1, WEFT_ISA_OPERAND_LIMIT, &limit))
      return false;
    instruction->scalar_limit = (uint32_t)limit;
  }
  return true;
}

static bool check_available(weft_isa_checker *checker, const weft_isa_row *row) {
  const weft_isa_names *sets = weft_machine_names(checker->machine, WEFT_DECL_DESCRIPTORS);
  for (uint32_t i = 0; i < sets->in_order.count; i++)
    if (sets->in_order.items[i]->failed || !(row->instruction->features & ~checker->sets[i].features))
      return true;
  return weft_isa_error(checker, row->name->term->loc, "no descriptor set has the features that '%s' needs",
                        row->instruction->mnemonic);
}

bool weft_isa_check_instruction(weft_isa_checker *checker, const weft_isa_name *name) {
  weft_isa_row row = {.name = name, .instruction = &checker->instructions[name->index]};
  row.instruction->mnemonic = name->term->text.data;
  row.instruction->opcode = (uint32_t)name->decl->value->number; // each form checks that it fits
  if (!gather(checker, &row, name->decl, NULL) || !check_operands(checker, &row))
    return false;
  bool ok = true;
  for (uint32_t i = 0; i < row.properties.count; i++)
    ok &= check_behaviour(checker, row.instruction, row.properties.items[i]);
  ok &= check_available(checker, &row);
  ok &= weft_isa_check_forms(checker, &row);
  ok &= weft_isa_check_keys(checker, &row);
  return ok;
}
