// operand.c: checks the operands of an instruction.
//
// One family serves many instructions because an operand can fall away: its type is `none`, or its `if` is false. Its
// name then stays as a ghost, which every form, rule and statement takes for a constant.
#include "model/isa/check.h"

// ---- Names

int weft_isa_find_operand(const weft_isa_checker *checker, const weft_term *term, int64_t *value) {
  const weft_isa_row *row = checker->row;
  if (!row || term->kind != WEFT_TERM_NAME)
    return WEFT_ISA_UNKNOWN;
  for (uint32_t i = 0; i < row->instruction->operands.count; i++)
    if (*term->text.data == *row->operands[i].name && strcmp(term->text.data, row->operands[i].name) == 0)
      return (int)i;
  for (uint32_t i = 0; i < row->ghosts.count; i++) {
    if (weft_str_equal(term->text, row->ghosts.items[i].name->text)) {
      *value = row->ghosts.items[i].value;
      return WEFT_ISA_GHOST;
    }
  }
  return WEFT_ISA_UNKNOWN;
}

int weft_isa_require_operand(weft_isa_checker *checker, const weft_isa_instruction *instruction,
                             const weft_term *term) {
  for (uint32_t i = 0; i < instruction->operands.count; i++)
    if (weft_term_is_name(term, instruction->operands.items[i]->name))
      return (int)i;
  weft_suggestion suggestion = {.typed = term->span};
  for (uint32_t i = 0; i < instruction->operands.count; i++)
    weft_suggest_consider(&suggestion, weft_str_of(instruction->operands.items[i]->name));
  weft_model_error(checker->model, term->loc, "'%s' has no operand '%.*s'%s", instruction->mnemonic,
                   WEFT_STR_ARG(term->span), weft_suggest_text(&suggestion));
  return WEFT_ISA_UNKNOWN;
}

int weft_isa_name_operand(weft_isa_checker *checker, weft_isa_ref ref, int64_t *value) {
  const weft_term *term = weft_isa_choose(checker, ref).term;
  int index = term ? weft_isa_find_operand(checker, term, value) : WEFT_ISA_UNKNOWN;
  if (term && !checker->row)
    weft_model_error(checker->model, term->loc, "there are no operands here");
  else if (term && index == WEFT_ISA_UNKNOWN)
    weft_isa_require_operand(checker, checker->row->instruction, term);
  return index;
}

uint32_t weft_isa_item_count(const weft_isa_row *row, int index) {
  const weft_isa_operand *operand = &row->operands[index];
  bool is_known = row->sized >> index & 1 && !operand->counts;
  return is_known ? operand->data->bits / weft_isa_item(operand->data)->bits * operand->count : 0;
}

bool weft_isa_check_item(weft_isa_checker *checker, weft_loc loc, int index, const weft_isa_expr *item) {
  uint32_t count = weft_isa_item_count(checker->row, index);
  return !count || item->function != WEFT_ISA_NUMBER_FUNCTION || (item->number >= 0 && item->number < count) ||
         weft_isa_error(checker, loc, "the items of '%s' go from 0 to %u", checker->row->operands[index].name,
                        count - 1);
}

// ---- Results and sources

bool weft_isa_read_type(weft_isa_checker *checker, weft_isa_ref ref, weft_isa_type *type) {
  *type = (weft_isa_type){0};
  ref = weft_isa_choose(checker, ref);
  if (!ref.term || weft_term_is_name(ref.term, "none"))
    return ref.term != NULL;
  if (weft_term_is_binary(ref.term, "*")) {
    type->count = weft_isa_beside(ref, ref.term->first->next);
    ref.term = ref.term->first;
  }
  const weft_isa_name *name = weft_isa_require(checker, WEFT_DECL_DATA, ref);
  type->data = name ? &checker->data[name->index] : NULL;
  return name != NULL;
}

static bool can_hold(const weft_isa_class *registers, const weft_isa_operand *operand) {
  uint32_t bits = operand->data->kind == WEFT_ISA_MASK ? 32 : operand->data->bits * operand->count;
  if (registers->bits < 32)
    return bits == registers->bits;
  if (registers->has_any_size)
    return true;
  uint32_t words = (bits + 31) / 32;
  return bits >= 8 && words <= weft_isa_class_words(registers) &&
         (words * 32 % registers->bits == 0 || (words == 1 && registers->halves[0]));
}

// Returns false if `place` is not one of the words that can stand among classes.
static bool read_place_word(weft_isa_checker *checker, weft_isa_ref place, weft_isa_operand *operand, bool *ok) {
  const weft_term *term = place.term;
  uint32_t constants = weft_term_is_name(term, "constant")  ? WEFT_ISA_TAKES_INLINE | WEFT_ISA_TAKES_LITERAL
                       : weft_term_is_name(term, "inline")  ? WEFT_ISA_TAKES_INLINE
                       : weft_term_is_name(term, "literal") ? WEFT_ISA_TAKES_LITERAL
                                                            : 0;
  if (constants && operand->role == WEFT_ISA_RESULT)
    *ok = weft_isa_error(checker, term->loc, "a result cannot be a constant");
  operand->traits |= constants;
  if (!weft_term_is_name(weft_term_head(term), "off"))
    return constants;
  operand->traits |= WEFT_ISA_TAKES_OFF | (term->kind == WEFT_TERM_CALL ? WEFT_ISA_HAS_OFF_CODE : 0);
  if (term->kind == WEFT_TERM_CALL)
    *ok &= weft_check_arguments(checker->model, term, "off", 1) &&
           weft_isa_number(checker, weft_isa_beside(place, term->second), 0, WEFT_ISA_CODE_LIMIT, &operand->fallback);
  return true;
}

// Of the classes that are listed, an operand gets those that can hold its data, so one list serves every width.
static bool read_places(weft_isa_checker *checker, weft_isa_property property, weft_isa_operand *operand) {
  weft_isa_refs places;
  bool ok = weft_isa_flatten(checker, WEFT_ISA_PART(property, parameters), &places);
  uint32_t choices = 0;
  for (uint32_t i = 0; ok && i < places.count; i++) {
    if (read_place_word(checker, places.items[i], operand, &ok))
      continue;
    const weft_isa_name *name = weft_isa_require(checker, WEFT_DECL_REGISTER, places.items[i]);
    ok = name != NULL;
    if (name && can_hold(&checker->classes[name->index], operand)) {
      operand->classes |= UINT32_C(1) << name->index;
      choices += checker->classes[name->index].count;
    }
  }
  if (operand->data->literal < 0)
    operand->traits &= ~(uint32_t)WEFT_ISA_TAKES_LITERAL;
  if (choices == 1 && !(operand->traits & ~(uint32_t)WEFT_ISA_IS_UPDATED))
    operand->traits |= WEFT_ISA_IS_IMPLICIT;
  return ok && (choices || (places.count == 1 && operand->traits == WEFT_ISA_TAKES_LITERAL) ||
                weft_isa_error(checker, property.decl->parameters->loc, "none of these register classes can hold '%s'",
                               operand->data->name));
}

// A size may depend on any immediate, so it waits until all are declared.
static bool read_size(weft_isa_checker *checker, weft_isa_ref count, weft_isa_operand *operand) {
  if (!count.term)
    return true;
  weft_isa_typed value = weft_isa_check_integer(checker, count, WEFT_ISA_STATIC);
  int64_t number = 1;
  if (value.expr && operand->data->kind == WEFT_ISA_MASK)
    return weft_isa_error(checker, count.term->loc, "an operand is only one mask");
  if (value.stage == WEFT_ISA_STATIC)
    operand->counts = value.expr;
  else if (!value.expr || !weft_isa_number(checker, count, 1, WEFT_ISA_REGISTER_LIMIT, &number))
    return false;
  operand->count = (uint32_t)number;
  return true;
}

// ---- Immediates

static bool read_immediate(weft_isa_checker *checker, weft_isa_property property, weft_isa_operand *operand) {
  const weft_decl *decl = property.decl;
  if (!weft_isa_interval(checker, WEFT_ISA_PART(property, types), INT32_MIN, UINT32_MAX, &operand->least,
                         &operand->most))
    return false;
  if (operand->least > operand->most)
    return weft_isa_error(checker, decl->types->loc, "this range is empty");
  operand->traits |= decl->value ? WEFT_ISA_HAS_DEFAULT : 0;
  operand->fallback = operand->least - 1;
  if (decl->value && !weft_term_is_name(decl->value, "absent") &&
      !weft_isa_number(checker, WEFT_ISA_PART(property, value), operand->least, operand->most, &operand->fallback))
    return false;
  weft_term plain = {.kind = WEFT_TERM_STRING, .text = WEFT_STR("{}")};
  operand->notation =
      weft_isa_read_notation(checker, decl->details ? WEFT_ISA_PART(property, details) : weft_isa_global(&plain));
  return operand->notation != NULL;
}

// ---- Declarations

// Where each operand was declared, and how many of its data it has.
typedef struct declaration {
  const weft_term *name;
  weft_isa_property property;
  weft_isa_ref count;
} declaration;

static bool add_operand(weft_isa_checker *checker, declaration *all, declaration declared, weft_isa_operand operand) {
  weft_isa_row *row = checker->row;
  uint32_t *count = &row->instruction->operands.count;
  const weft_term *name = declared.name;
  operand.name = name->text.data;
  for (uint32_t i = 0; i < *count; i++)
    if (all[i].name && weft_str_equal(all[i].name->text, name->text))
      return weft_isa_twice(checker, name, all[i].name, "operand", operand.name);
  if (*count == WEFT_ISA_OPERAND_LIMIT)
    return weft_isa_error(checker, name->loc, "this operand is past the limit of %d", WEFT_ISA_OPERAND_LIMIT);
  if (weft_isa_property_is(declared.property.decl, "flag") &&
      !(operand.notation = weft_isa_flag_notation(checker, name)))
    return false;
  all[*count] = declared;
  row->operands[(*count)++] = operand;
  return true;
}

// Fills in what all the operands that a property declares have in common. Returns false if it declares none.
static bool start_operand(const weft_decl *decl, weft_isa_operand *operand) {
  static const struct {
    const char *keyword;
    weft_isa_operand operand;
  } kinds[] = {
      {"result", {.role = WEFT_ISA_RESULT, .count = 1}},
      {"update", {.role = WEFT_ISA_RESULT, .count = 1, .traits = WEFT_ISA_IS_UPDATED}},
      {"operand", {.role = WEFT_ISA_SOURCE, .count = 1}},
      {"immediate", {.role = WEFT_ISA_IMMEDIATE}},
      {"modifier", {.role = WEFT_ISA_IMMEDIATE, .traits = WEFT_ISA_IS_MODIFIER}},
      {"flag", {.role = WEFT_ISA_IMMEDIATE, .traits = WEFT_ISA_IS_MODIFIER | WEFT_ISA_HAS_DEFAULT, .most = 1}},
  };
  for (size_t i = 0; i < WEFT_COUNT(kinds); i++)
    if (weft_isa_property_is(decl, kinds[i].keyword))
      return *operand = kinds[i].operand, true;
  return false;
}

static bool declare(weft_isa_checker *checker, declaration *all, weft_isa_property property, bool is_there) {
  weft_isa_operand operand;
  weft_isa_type type = {0};
  if (!start_operand(property.decl, &operand))
    return true;
  if (operand.role == WEFT_ISA_IMMEDIATE) {
    if (property.decl->types && !read_immediate(checker, property, &operand))
      return false;
  } else if (is_there && !weft_isa_read_type(checker, WEFT_ISA_PART(property, types), &type)) {
    return false;
  } else {
    is_there = (operand.data = type.data) != NULL;
  }
  bool ok = true;
  for (const weft_term *written = property.decl->names; written; written = written->next) {
    const weft_term *name = weft_isa_resolve(checker, (weft_isa_ref){written, property.scope}).term;
    if (!name || name->kind != WEFT_TERM_NAME || weft_term_is_name(name, "opcode"))
      ok =
          weft_isa_error(checker, written->loc, "expected a name for the operand, other than 'opcode' or a definition");
    else if (is_there)
      ok &= add_operand(checker, all, (declaration){name, property, type.count}, operand);
    else
      ok &= WEFT_MODEL_PUSH(checker->model, checker->row->ghosts, (weft_isa_ghost){name, operand.fallback});
  }
  return ok;
}

static void set_operands(weft_isa_row *row, weft_isa_operand *operands, const weft_isa_operand **pointers,
                         uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    pointers[i] = &operands[i];
  row->operands = operands;
  row->instruction->operands.items = pointers;
}

// Moves the row's operands from the stack to the model. If there is no room, it is left with none.
static bool keep_operands(weft_isa_checker *checker) {
  weft_isa_row *row = checker->row;
  uint32_t count = row->instruction->operands.count;
  weft_isa_operand *operands = WEFT_NEW(&checker->model->arena, weft_isa_operand, count);
  const weft_isa_operand **pointers = WEFT_NEW(&checker->model->arena, const weft_isa_operand *, count);
  if (operands && pointers)
    memcpy(operands, row->operands, count * sizeof *operands);
  else
    row->instruction->operands.count = 0;
  set_operands(row, operands, pointers, row->instruction->operands.count);
  return operands && pointers;
}

bool weft_isa_check_operands(weft_isa_checker *checker) {
  weft_isa_row *row = checker->row;
  declaration all[WEFT_ISA_OPERAND_LIMIT] = {0};
  weft_isa_operand operands[WEFT_ISA_OPERAND_LIMIT] = {0};
  const weft_isa_operand *pointers[WEFT_ISA_OPERAND_LIMIT];
  set_operands(row, operands, pointers, WEFT_ISA_OPERAND_LIMIT);
  row->instruction->operands.count = 0;
  bool ok = true;
  uint32_t kept = 0;
  for (uint32_t i = 0; i < row->properties.count; i++) {
    weft_isa_property property = row->properties.items[i];
    int64_t holds = 1;
    if (property.decl->condition && !weft_isa_has_guard(property.decl))
      ok &= weft_isa_number(checker, WEFT_ISA_PART(property, condition), INT64_MIN, INT64_MAX, &holds);
    ok &= declare(checker, all, property, holds);
    if (holds)
      row->properties.items[kept++] = property;
  }
  row->properties.count = kept;
  uint32_t count = row->instruction->operands.count;
  for (uint32_t i = 0; ok && i < count; i++) {
    ok = !operands[i].data ||
         (read_size(checker, all[i].count, &operands[i]) && read_places(checker, all[i].property, &operands[i]));
    row->sized |= UINT32_C(1) << i;
  }
  return keep_operands(checker) && ok;
}
