// property.c: which properties each declaration of a machine takes.
//
// The grammar gives every property one shape, `keyword list : type in places = value as text if condition`, with each
// part optional. Once a declaration has passed the table here, the other files rely on the parts that it requires.
#include "model/isa/check.h"

enum {
  ONE = 1 << 0,  // the list has a term
  MORE = 1 << 1, // and a second
  TYPE = 1 << 2,
  PLACES = 1 << 3,
  VALUE = 1 << 4,
  TEXT = 1 << 5,
  IF = 1 << 6,
  AGAIN = 1 << 7, // an earlier property has the same keyword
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
    {WEFT_DECL_REGISTER, "per_lane", 0, 0, ""},
    {WEFT_DECL_REGISTER, "special", 0, 0, ""},
    {WEFT_DECL_REGISTER, "hidden", 0, 0, ""},
    {WEFT_DECL_REGISTER, "any_size", 0, 0, ""},
    {WEFT_DECL_REGISTER, "halves", ONE | MORE, 0, " \"LOW\", \"HIGH\""},
    {WEFT_DECL_REGISTER, "move", ONE, 0, " INSTRUCTION"},
    {WEFT_DECL_DATA, "signed", 0, 0, ""},
    {WEFT_DECL_DATA, "float", ONE, 0, " FORMAT"},
    {WEFT_DECL_DATA, "mask", 0, 0, ""},
    {WEFT_DECL_DATA, "reals", ONE, 0, " FORMAT"},
    {WEFT_DECL_DATA, "items", ONE, 0, " DATA"},
    {WEFT_DECL_DATA, "half", 0, 0, ""},
    {WEFT_DECL_DATA, "modifiers", 0, 0, ""},
    {WEFT_DECL_DATA, "constants", ONE, 0, " DATA"},
    {WEFT_DECL_DATA, "inline", ONE | VALUE, TEXT | AGAIN, " CONSTANT = CODE [as \"TEXT\"]"},
    {WEFT_DECL_DATA, "literal", ONE, 0, " CODE"},
    {WEFT_DECL_DATA, "high_literal", ONE, 0, " CODE"},
    {WEFT_DECL_PROCESSOR, "wave", ONE, MORE, " SIZE, ..."},
    {WEFT_DECL_PROCESSOR, "elf_flags", ONE, 0, " NUMBER"},
    {WEFT_DECL_PROCESSOR, "register_file", ONE, 0, " NUMBER"},
    {WEFT_DECL_PROCESSOR, "granule", ONE, 0, " NUMBER"},
    {WEFT_DECL_CATEGORY, "latency", ONE, 0, " CYCLES"},
    {WEFT_DECL_CATEGORY, "hazards", 0, 0, ""},
    {WEFT_DECL_CATEGORY, "unordered", 0, 0, ""},
    {WEFT_DECL_COUNTER, "most", ONE, 0, " NUMBER"},
    {WEFT_DECL_NOTATION, "text", ONE, MORE | VALUE | AGAIN, " \"SPELLING\", ... [= VALUE]"},
    {WEFT_DECL_INST, "result", ONE | TYPE | PLACES, MORE | AGAIN, " NAME, ...: DATA in CLASS, ..."},
    {WEFT_DECL_INST, "update", ONE | TYPE | PLACES, MORE | AGAIN, " NAME, ...: DATA in CLASS, ..."},
    {WEFT_DECL_INST, "operand", ONE | TYPE | PLACES, MORE | AGAIN, " NAME, ...: DATA in CLASS, ..."},
    {WEFT_DECL_INST, "immediate", ONE | TYPE, MORE | VALUE | TEXT | AGAIN,
     " NAME, ...: range(LEAST, MOST) [= DEFAULT] [as SPELLING]"},
    {WEFT_DECL_INST, "modifier", ONE | TYPE | VALUE | TEXT, AGAIN, " NAME: range(LEAST, MOST) = DEFAULT as SPELLING"},
    {WEFT_DECL_INST, "flag", ONE, MORE | AGAIN, " NAME, ..."},
    {WEFT_DECL_INST, "always", ONE, MORE | AGAIN, " MODIFIER, ..."},
    {WEFT_DECL_INST, "no_comma", ONE, MORE | AGAIN, " OPERAND, ..."},
    {WEFT_DECL_INST, "group", ONE, MORE | AGAIN, " OPERAND, ..."},
    {WEFT_DECL_INST, "bank", ONE | VALUE | TEXT, AGAIN, " OPERAND = COUNT as \"NAME\""},
    {WEFT_DECL_INST, "dual_of", ONE, 0, " INSTRUCTION"},
    {WEFT_DECL_INST, "separator", ONE, 0, " \"TEXT\""},
    {WEFT_DECL_INST, "needs_modifier", 0, 0, ""},
    {WEFT_DECL_INST, "pseudo", 0, 0, ""},
    {WEFT_DECL_INST, "reads", ONE, MORE | AGAIN, " CLASS, ..."},
    {WEFT_DECL_INST, "writes", ONE, MORE | AGAIN, " CLASS, ..."},
    {WEFT_DECL_INST, "effects", ONE, MORE | AGAIN, " EFFECT, ..."},
    {WEFT_DECL_INST, "needs", ONE, MORE | AGAIN, " FEATURE, ..."},
    {WEFT_DECL_INST, "category", ONE, MORE | AGAIN, " CATEGORY, ..."},
    {WEFT_DECL_INST, "counts", ONE, MORE | AGAIN, " COUNTER, ..."},
    {WEFT_DECL_INST, "scalar_limit", ONE, 0, " NUMBER"},
    {WEFT_DECL_INST, "commutative", 0, ONE | MORE, " [\"PART\", ...]"},
    {WEFT_DECL_INST, "mirror", ONE | TEXT, AGAIN, " \"PART\" as \"OTHER\""},
    {WEFT_DECL_INST, "verify", ONE | TEXT, AGAIN, " CONDITION else \"MESSAGE\""},
    {WEFT_DECL_INST, "form", ONE, MORE | TEXT | AGAIN, " ENCODING(FIELD = VALUE, ...), ... [as \"SUFFIX\"]"},
    {WEFT_DECL_INST, "lanes", ONE, 0, " active | all"},
    {WEFT_DECL_INST, "before", ONE, VALUE | AGAIN, " [OPERAND =] EXPRESSION"},
    {WEFT_DECL_INST, "eval", 0, ONE | VALUE | AGAIN, " [[OPERAND =] EXPRESSION]"},
    {WEFT_DECL_INST, "after", ONE, VALUE | AGAIN, " [OPERAND =] EXPRESSION"},
    {WEFT_DECL_INST, "key", ONE, AGAIN, " \"NAME\"(OPERAND, ...)"},
    {WEFT_DECL_INST, "const", ONE, AGAIN, " \"NAME\"(OPERAND, ...)"},
    {WEFT_DECL_INST, "key_fresh", ONE, AGAIN, " OPERAND"},
    {WEFT_DECL_INST, "key_alias", ONE | TEXT, AGAIN, " \"FROM\" as \"TO\""},
    {WEFT_DECL_INST, "alias", ONE, MORE | AGAIN, " NAME, ..."},
    {WEFT_DECL_CONVENTION, "arguments", ONE, MORE, " CLASS(FIRST, LAST), ..."},
    {WEFT_DECL_CONVENTION, "results", ONE, MORE, " CLASS(FIRST, LAST), ..."},
    {WEFT_DECL_CONVENTION, "preserved", ONE, MORE, " CLASS(FIRST, LAST), ..."},
    {WEFT_DECL_CONVENTION, "link", ONE, 0, " CLASS(FIRST, LAST)"},
    {WEFT_DECL_CONVENTION, "stack", ONE, 0, " CLASS(FIRST, LAST)"},
    {WEFT_DECL_CONVENTION, "lanes", ONE, 0, " CLASS(NUMBER)"},
    {WEFT_DECL_CONVENTION, "job", ONE | VALUE, AGAIN, " JOB = INSTRUCTION"},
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
         (property->details ? TEXT : 0) | (property->condition ? IF : 0);
}

bool weft_isa_check_properties(weft_isa_checker *checker, const weft_decl *decl) {
  bool ok = true, seen[WEFT_COUNT(shapes)] = {false};
  for (const weft_decl *property = decl->body; property; property = property->next) {
    const struct shape *shape = require_shape(checker, decl, property);
    if (!shape)
      ok = false;
    else if ((parts_of(property) & ~(shape->allowed | (shape->owner == WEFT_DECL_INST ? IF : 0))) != shape->required)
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
