// isa_property.c: which properties each declaration of a machine takes, and how to read their parts.
//
// The grammar gives every property one shape, `keyword list : type in places = value as text`, with each part optional.
// Once a declaration has passed the table here, the other files rely on the parts that it requires.
#include "model/isa_check.h"

#include <inttypes.h>

enum {
  ONE = 1 << 0,  // the list has a term
  MORE = 1 << 1, // and a second
  TYPE = 1 << 2,
  PLACES = 1 << 3,
  VALUE = 1 << 4,
  TEXT = 1 << 5,
  AGAIN = 1 << 6, // an earlier property has the same keyword
};

static const struct shape {
  weft_decl_kind owner; // a family takes those of an instruction
  const char *keyword;
  unsigned required, allowed;
  const char *usage;
} shapes[] = {
    {WEFT_DECL_REGISTER, "count", ONE, 0, " NUMBER"},
    {WEFT_DECL_REGISTER, "prefix", ONE, 0, " \"TEXT\""},
    {WEFT_DECL_REGISTER, "code", ONE, 0, " NUMBER"},
    {WEFT_DECL_REGISTER, "align", ONE, 0, " NUMBER"},
    {WEFT_DECL_REGISTER, "scalar", 0, 0, ""},
    {WEFT_DECL_REGISTER, "move", ONE, 0, " INSTRUCTION"},
    {WEFT_DECL_DATA, "inline", ONE | VALUE, TEXT | AGAIN, " CONSTANT = CODE [as \"TEXT\"]"},
    {WEFT_DECL_DATA, "literal", ONE, 0, " CODE"},
    {WEFT_DECL_PROCESSOR, "wave", ONE, MORE, " SIZE, ..."},
    {WEFT_DECL_INST, "result", ONE | TYPE | PLACES, MORE | AGAIN, " NAME, ...: DATA in CLASS, ..."},
    {WEFT_DECL_INST, "operand", ONE | TYPE | PLACES, MORE | AGAIN, " NAME, ...: DATA in CLASS, ..."},
    {WEFT_DECL_INST, "immediate", ONE | TYPE, MORE | VALUE | TEXT | AGAIN,
     " NAME, ...: range(LEAST, MOST) [= DEFAULT] [as \"TEXT\"]"},
    {WEFT_DECL_INST, "reads", ONE, MORE | AGAIN, " CLASS, ..."},
    {WEFT_DECL_INST, "writes", ONE, MORE | AGAIN, " CLASS, ..."},
    {WEFT_DECL_INST, "effects", ONE, MORE | AGAIN, " EFFECT, ..."},
    {WEFT_DECL_INST, "needs", ONE, MORE | AGAIN, " FEATURE, ..."},
    {WEFT_DECL_INST, "scalar_limit", ONE, 0, " NUMBER"},
    {WEFT_DECL_INST, "commutative", 0, 0, ""},
    {WEFT_DECL_INST, "form", ONE, TEXT | AGAIN, " ENCODING(FIELD = VALUE, ...) [as \"SUFFIX\"]"},
    {WEFT_DECL_INST, "key", ONE, AGAIN, " \"NAME\"(OPERAND, ...)"},
    {WEFT_DECL_INST, "const", ONE, AGAIN, " \"NAME\"(OPERAND, ...)"},
    {WEFT_DECL_INST, "alias", ONE, MORE | AGAIN, " NAME, ..."},
    {WEFT_DECL_CONVENTION, "arguments", ONE, MORE, " CLASS(FIRST, LAST), ..."},
    {WEFT_DECL_CONVENTION, "results", ONE, MORE, " CLASS(FIRST, LAST), ..."},
    {WEFT_DECL_CONVENTION, "preserved", ONE, MORE, " CLASS(FIRST, LAST), ..."},
    {WEFT_DECL_CONVENTION, "entry", ONE, MORE, " INSTRUCTION(OPERAND = VALUE, ...), ..."},
    {WEFT_DECL_CONVENTION, "exit", ONE, MORE, " INSTRUCTION(OPERAND = VALUE, ...), ..."},
};

static const struct shape *require_shape(weft_isa_checker *checker, const weft_decl *decl, const weft_decl *property) {
  weft_decl_kind owner = decl->kind == WEFT_DECL_FAMILY ? WEFT_DECL_INST : decl->kind;
  for (size_t i = 0; i < WEFT_COUNT(shapes); i++)
    if (shapes[i].owner == owner && weft_isa_property_is(property, shapes[i].keyword))
      return &shapes[i];
  weft_suggestion suggestion = {.typed = property->keyword};
  for (size_t i = 0; i < WEFT_COUNT(shapes); i++)
    if (shapes[i].owner == owner)
      weft_suggest_consider(&suggestion, weft_str_of(shapes[i].keyword));
  weft_model_error(checker->model, property->loc, "'%.*s' has no property '%.*s'%s", WEFT_STR_ARG(decl->keyword),
                   WEFT_STR_ARG(property->keyword), weft_suggest_text(&suggestion));
  return NULL;
}

static unsigned parts_of(const weft_decl *property) {
  return (property->names ? ONE : 0) | (property->names && property->names->next ? MORE : 0) |
         (property->types ? TYPE : 0) | (property->parameters ? PLACES : 0) | (property->value ? VALUE : 0) |
         (property->details ? TEXT : 0);
}

bool weft_isa_check_properties(weft_isa_checker *checker, const weft_decl *decl) {
  bool ok = true, seen[WEFT_COUNT(shapes)] = {false};
  for (const weft_decl *property = decl->body; property; property = property->next) {
    const struct shape *shape = require_shape(checker, decl, property);
    if (!shape)
      ok = false;
    else if ((parts_of(property) & ~shape->allowed) != shape->required)
      ok = weft_isa_error(checker, property->loc, "expected '%s%s;'", shape->keyword, shape->usage);
    else if (seen[shape - shapes] && !(shape->allowed & AGAIN))
      ok = weft_isa_error(checker, property->loc, "'%s' is given twice", shape->keyword);
    else
      seen[shape - shapes] = true;
  }
  return ok;
}

const weft_decl *weft_isa_find_property(const weft_decl *decl, const char *keyword) {
  const weft_decl *property = decl->body;
  while (property && !weft_isa_property_is(property, keyword))
    property = property->next;
  return property;
}

// ---- Terms

// What `term` stands for, or NULL if it is not a parameter.
static const weft_term *argument_for(const weft_term *term, const weft_isa_scope *scope) {
  const weft_term *argument = scope->arguments;
  for (const weft_term *parameter = scope->parameters; parameter; parameter = parameter->next) {
    if (weft_term_is_name(term, parameter->text.data))
      return argument;
    argument = argument->next;
  }
  return NULL;
}

const weft_term *weft_isa_substitute(const weft_term *term, const weft_isa_scope *scope) {
  for (const weft_term *argument; scope && (argument = argument_for(term, scope)); scope = scope->outer)
    term = argument;
  return term;
}

bool weft_isa_number(weft_isa_checker *checker, const weft_term *term, const weft_isa_scope *scope, int64_t least,
                     int64_t most, int64_t *number) {
  term = weft_isa_substitute(term, scope);
  bool is_negated = term->kind == WEFT_TERM_OPERATOR && weft_str_is(term->text, "-") && !term->first->next;
  const weft_term *digits = is_negated ? term->first : term;
  if (digits->kind != WEFT_TERM_INTEGER)
    return weft_isa_error(checker, term->loc, "expected a number");
  *number = is_negated ? -digits->number : digits->number;
  return (*number >= least && *number <= most) ||
         weft_isa_error(checker, term->loc, "expected a number from %" PRId64 " to %" PRId64 ", but this is %" PRId64,
                        least, most, *number);
}

bool weft_isa_is_call(const weft_term *term, const char *name) {
  return term->kind == WEFT_TERM_CALL && weft_term_is_name(term->first, name);
}

bool weft_isa_interval(weft_isa_checker *checker, const weft_term *term, const weft_isa_scope *scope, int64_t least,
                       int64_t most, int64_t *first, int64_t *last) {
  if (!weft_isa_is_call(term, "range") || weft_term_count(term->second) != 2)
    return weft_isa_error(checker, term->loc, "expected 'range(FIRST, LAST)'");
  return weft_isa_number(checker, term->second, scope, least, most, first) &&
         weft_isa_number(checker, term->second->next, scope, least, most, last);
}

bool weft_isa_check_spelling(weft_isa_checker *checker, const weft_term *string, const char *others) {
  if (string->kind != WEFT_TERM_STRING || !string->text.size)
    return weft_isa_error(checker, string->loc, "expected a string that is not empty");
  for (const char *c = string->text.data; *c; c++)
    if (!(*c >= '0' && *c <= '9') && !((*c | 0x20) >= 'a' && (*c | 0x20) <= 'z') && !strchr(others, *c))
      return weft_isa_error(checker, string->loc, "this may have only letters, digits and any of '%s'", others);
  return true;
}
