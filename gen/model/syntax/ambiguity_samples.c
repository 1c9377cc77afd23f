// ambiguity_samples.c: how the text of an element can start and end.
//
// A FIRST set is a list of sample texts, so that the parser's own tests can be put to it, and an error can show it.
#include "model/syntax/ambiguity.h"

#include "ir/context.h"
#include "text/declared.h"
#include "text/lexer.h"

// One row for each token that a type or attribute can start with.
static const struct {
  uint64_t kinds;
  const char *text;
  weft_family family;
} terms[] = {
    {WEFT_KIND(TYPE_INTEGER), "i32", WEFT_FAMILY_SIZED_TYPE},
    {WEFT_KIND(TYPE_INTEGER), "si32", WEFT_FAMILY_ALONE},
    {WEFT_KIND(TYPE_INTEGER), "ui32", WEFT_FAMILY_ALONE},
    {WEFT_KIND(TYPE_FLOAT), "f32", WEFT_FAMILY_SIZED_TYPE},
    {WEFT_KIND(TYPE_FLOAT), "bf16", WEFT_FAMILY_ALONE},
    {WEFT_KIND(TYPE_FLOAT), "tf32", WEFT_FAMILY_ALONE},
    {WEFT_KIND(TYPE_INDEX), "index", WEFT_FAMILY_ALONE},
    {WEFT_KIND(TYPE_NONE), "none", WEFT_FAMILY_ALONE},
    {WEFT_KIND(TYPE_COMPLEX), "complex<f32>", WEFT_FAMILY_ALONE},
    {WEFT_KIND(TYPE_FUNCTION), "(i32) -> i32", WEFT_FAMILY_ALONE},
    {WEFT_KIND(TYPE_TUPLE), "tuple<>", WEFT_FAMILY_ALONE},
    {WEFT_KIND(TYPE_VECTOR), "vector<4xf32>", WEFT_FAMILY_ALONE},
    {WEFT_KIND(TYPE_TENSOR) | WEFT_KIND(TYPE_UNRANKED_TENSOR), "tensor<4xf32>", WEFT_FAMILY_ALONE},
    {WEFT_KIND(TYPE_MEMREF) | WEFT_KIND(TYPE_UNRANKED_MEMREF), "memref<4xf32>", WEFT_FAMILY_ALONE},
    {WEFT_KIND(TYPE_OPAQUE) | WEFT_KIND(TYPE_DIALECT) | WEFT_KIND(TYPE_TUPLE), "!some.type", WEFT_FAMILY_ALONE},
    {WEFT_KIND(ATTR_INTEGER) | WEFT_KIND(ATTR_FLOAT), "1", WEFT_FAMILY_ALONE},
    {WEFT_KIND(ATTR_INTEGER) | WEFT_KIND(ATTR_FLOAT), "-1", WEFT_FAMILY_ALONE},
    {WEFT_KIND(ATTR_INTEGER), "true", WEFT_FAMILY_ALONE},
    {WEFT_KIND(ATTR_INTEGER), "false", WEFT_FAMILY_ALONE},
    {WEFT_KIND(ATTR_STRING), "\"text\"", WEFT_FAMILY_ALONE},
    {WEFT_KIND(ATTR_UNIT), "unit", WEFT_FAMILY_ALONE},
    {WEFT_KIND(ATTR_ARRAY), "[1]", WEFT_FAMILY_ALONE},
    {WEFT_KIND(ATTR_DICT), "{key}", WEFT_FAMILY_ALONE},
    {WEFT_KIND(ATTR_SYMBOL), "@name", WEFT_FAMILY_ALONE},
    {WEFT_KIND(ATTR_DENSE_ARRAY), "array<i32>", WEFT_FAMILY_ALONE},
    {WEFT_KIND(ATTR_DENSE) | WEFT_KIND(ATTR_DENSE_STRINGS), "dense<...>", WEFT_FAMILY_ALONE},
    {WEFT_KIND(ATTR_SPARSE), "sparse<...>", WEFT_FAMILY_ALONE},
    {WEFT_KIND(ATTR_RESOURCE) | WEFT_KIND(ATTR_DENSE) | WEFT_KIND(ATTR_SPARSE), "dense_resource<...>",
     WEFT_FAMILY_ALONE},
    {WEFT_KIND(ATTR_AFFINE_MAP), "affine_map<...>", WEFT_FAMILY_ALONE},
    {WEFT_KIND(ATTR_AFFINE_SET), "affine_set<...>", WEFT_FAMILY_ALONE},
    {WEFT_KIND(ATTR_STRIDED), "strided<[1]>", WEFT_FAMILY_ALONE},
    {WEFT_KIND(ATTR_DISTINCT), "distinct[0]<>", WEFT_FAMILY_ALONE},
    {WEFT_LOCATION_KINDS, "loc(unknown)", WEFT_FAMILY_ALONE},
    {WEFT_KIND(ATTR_OPAQUE) | WEFT_KIND(ATTR_DIALECT) | WEFT_KIND(ATTR_AFFINE_MAP) | WEFT_KIND(ATTR_AFFINE_SET) |
         WEFT_KIND(ATTR_DISTINCT) | WEFT_LOCATION_KINDS,
     "#some.attribute", WEFT_FAMILY_ALONE},
};

typedef struct sampler {
  const weft_ambiguity_search *search;
  weft_samples samples;
  const char *role, *advice;
} sampler;

static void add_family(sampler *self, const char *text, weft_family family) {
  WEFT_MODEL_PUSH(self->search->model, self->samples,
                  (weft_sample){text, family, .role = self->role, .advice = self->advice});
}

static void add(sampler *self, const char *text) { add_family(self, text, WEFT_FAMILY_ALONE); }

static void add_terms(sampler *self, uint64_t kinds) {
  for (size_t i = 0; i < WEFT_COUNT(terms); i++)
    if (terms[i].kinds & kinds)
      add_family(self, terms[i].text, terms[i].family);
  const weft_dialect_info *dialect = &self->search->entity->unit->dialect;
  for (uint32_t i = 0; kinds & WEFT_KIND(TYPE_DIALECT) && i < dialect->attrs.count; i++)
    if (dialect->attrs.items[i]->definition.traits & WEFT_TRAIT_BARE)
      add(self, weft_bare_name(&dialect->attrs.items[i]->definition));
}

// ---- Starts

static void add_attr(sampler *self, const weft_syntax *element) {
  const weft_constraint *constraint = element->constraint;
  switch (element->form) {
  case WEFT_FORM_UNSIGNED: add(self, "1"); break;
  case WEFT_FORM_UNTYPED: {
    bool may_be_bool = constraint->kind != WEFT_IS_EXACT ||
                       (constraint->kinds == WEFT_KIND(TYPE_INTEGER) && weft_exact_width(constraint) == 1);
    add_terms(self, may_be_bool ? WEFT_KIND(ATTR_INTEGER) : WEFT_KIND(ATTR_FLOAT));
    break;
  }
  case WEFT_FORM_BRACKETS: add_terms(self, WEFT_KIND(ATTR_ARRAY)); break;
  case WEFT_FORM_QUOTED: add_terms(self, WEFT_KIND(ATTR_STRING)); break;
  case WEFT_FORM_SYMBOL: add_terms(self, WEFT_KIND(ATTR_SYMBOL)); break;
  case WEFT_FORM_KEYWORD:
    for (uint32_t i = 0; i < constraint->enumeration->cases.count; i++)
      add(self, constraint->enumeration->cases.items[i].name);
    break;
  case WEFT_FORM_WORD:
    add_family(self, "word", WEFT_FAMILY_ANY_WORD);
    add(self, "\"two words\"");
    break;
  default:
    add_terms(self, constraint->kinds);
    if (weft_text_starts_element(self->search, "%argument", element))
      add(self, "%?");
  }
}

static uint64_t kinds_of_types(const weft_syntax *element, const weft_field *field) {
  return element->field.kind == WEFT_SLOT ? WEFT_TYPE_KINDS : field->constraint->kinds & WEFT_TYPE_KINDS;
}

static void add_types(sampler *self, const weft_syntax *element, const weft_field *field) {
  uint64_t kinds = kinds_of_types(element, field);
  if (element->form != WEFT_FORM_PARENTHESIZED)
    add_terms(self, kinds);
  if (element->form == WEFT_FORM_PARENTHESIZED || (element->form && field->cardinality != WEFT_SINGLE))
    add(self, "(i32)");
  if (element->has_ties)
    add(self, "%? as i32");
}

weft_samples weft_samples_of_element(const weft_ambiguity_search *search, const weft_syntax *element,
                                     const weft_field *field) {
  const char *noun = element->kind == WEFT_SYNTAX_TYPES ? "the type of " : "";
  bool has_field = weft_syntax_has_field(element);
  sampler self = {search,
                  .role = has_field ? weft_ambiguity_format(search, "be %s'%s'", noun, field->name) : "be 'attrs'"};
  switch (element->kind) {
  case WEFT_SYNTAX_TOKEN:
  case WEFT_SYNTAX_FLAG: {
    const char *text = weft_ambiguity_format(search, "%.*s", WEFT_STR_ARG(element->text));
    bool runs_on = element->glued_after && weft_is_word(element->text);
    WEFT_MODEL_PUSH(search->model, self.samples,
                    (weft_sample){text, runs_on ? WEFT_FAMILY_LONGER_WORD : WEFT_FAMILY_ALONE, element->glued_before,
                                  .is_literal = true,
                                  has_field ? self.role : weft_ambiguity_format(search, "be the later \"%s\"", text)});
    break;
  }
  case WEFT_SYNTAX_VALUES: add(&self, "%?"); break;
  case WEFT_SYNTAX_TYPES: add_types(&self, element, field); break;
  case WEFT_SYNTAX_ATTR: add_attr(&self, element); break;
  case WEFT_SYNTAX_REGION: add(&self, "{...}"); break;
  case WEFT_SYNTAX_SUCCESSOR: add(&self, "^block"); break;
  case WEFT_SYNTAX_PARAMETERS:
    add(&self, "%?: i32");
    add_terms(&self, WEFT_TYPE_KINDS);
    break;
  default: add_terms(&self, WEFT_KIND(ATTR_DICT));
  }
  return self.samples;
}

// An op whose name has no dot is not among these: the printer gives it its prefix where it could be misread.
static void add_after_op(sampler *self) {
  if (!(self->search->entity->definition->traits & WEFT_TRAIT_TERMINATOR)) { // else it is the last of its block
    self->role = "start the next op";
    add(self, "%? = next.op");
    add_family(self, "next.op", WEFT_FAMILY_OP_NAME);
    add(self, "\"next.op\"()");
  }
  self->role = "be the label of the next block";
  add(self, "^next:");
  self->role = "end the region";
  add(self, "}");
  self->role = "be the op's location";
  add(self, "loc(unknown)");
}

weft_samples weft_samples_after(const weft_ambiguity_search *search) {
  static const char *const others[] = {",", ":", "::", "|", "*", "+",  "-",  "/",   "?",     "=",
                                       "<", ">", ")",  "]", "}", "%?", "->", "...", "^block"};
  sampler self = {search, .role = "belong to what comes after it"};
  if (search->entity->op) {
    add_after_op(&self);
    return self.samples;
  }
  self.advice = "end the syntax with its closing bracket";
  for (size_t i = 0; i < WEFT_COUNT(others); i++)
    add(&self, others[i]);
  add_family(&self, "word", WEFT_FAMILY_ANY_WORD);
  add_terms(&self, WEFT_ALL_KINDS);
  return self.samples;
}

// ---- Ends

// Whether what satisfies a constraint can be a string or an unknown dialect's attribute with no `: type`.
static bool may_lack_type(const weft_constraint *constraint) {
  switch (constraint->kind) {
  case WEFT_IS_EITHER: return may_lack_type(constraint->first) || may_lack_type(constraint->second);
  case WEFT_IS_BOTH: return may_lack_type(constraint->first) && may_lack_type(constraint->second);
  case WEFT_IS_SUCH_THAT: return may_lack_type(constraint->first);
  default:
    return constraint->kinds & (WEFT_KIND(ATTR_STRING) | WEFT_KIND(ATTR_OPAQUE)) &&
           !(constraint->kind == WEFT_IS_KIND && constraint->first);
  }
}

// Whether it can end in an alias, or in the name of a dialect's type or attribute whose `<...>` may be left out.
static bool may_end_in_name(const weft_constraint *constraint, uint64_t kinds) {
  const weft_constraint *core = weft_constraint_core(constraint);
  if (core->kind == WEFT_IS_DECLARED)
    return core->declared->definition.syntax && core->declared->definition.syntax->kind == WEFT_SYNTAX_OPTIONAL &&
           weft_syntax_has_brackets(core->declared->definition.syntax);
  return kinds &
         (WEFT_KIND(TYPE_OPAQUE) | WEFT_KIND(TYPE_DIALECT) | WEFT_KIND(TYPE_FUNCTION) | WEFT_KIND(TYPE_TUPLE) |
          WEFT_KIND(ATTR_STRING) | WEFT_KIND(ATTR_OPAQUE) | WEFT_KIND(ATTR_DIALECT) | WEFT_KIND(ATTR_AFFINE_MAP) |
          WEFT_KIND(ATTR_AFFINE_SET) | WEFT_KIND(ATTR_DISTINCT) | WEFT_LOCATION_KINDS);
}

// No token takes in more characters than the name of a value does, so that stands for all that end in a name.
static const weft_ending name_ending = {.boundaries = {"%name"}};

static weft_ending ending_of_term(const weft_syntax *element) {
  const weft_constraint *constraint = element->constraint;
  if (constraint->kinds == WEFT_KIND(ATTR_STRING) ||
      !(constraint->kinds & ~(WEFT_KIND(ATTR_ARRAY) | WEFT_KIND(ATTR_DICT))))
    return (weft_ending){0};
  weft_ending ending = name_ending;
  const char **next = ending.continuations;
  bool implies_type =
      element->form == WEFT_FORM_PLAIN && constraint->kinds & (WEFT_KIND(ATTR_INTEGER) | WEFT_KIND(ATTR_FLOAT));
  if (implies_type || may_lack_type(constraint))
    *next++ = ":";
  if (constraint->kinds & WEFT_KIND(ATTR_SYMBOL))
    *next++ = "::";
  if (may_end_in_name(constraint, constraint->kinds))
    *next = "<";
  return ending;
}

static weft_ending ending_of_attr(const weft_syntax *element) {
  switch (element->form) {
  case WEFT_FORM_USUAL:
  case WEFT_FORM_PLAIN: return ending_of_term(element);
  case WEFT_FORM_UNSIGNED: return (weft_ending){.boundaries = {"0"}};
  case WEFT_FORM_UNTYPED: {
    const weft_constraint *type = element->constraint;
    if (type->kind != WEFT_IS_EXACT || (type->kinds == WEFT_KIND(TYPE_INTEGER) && weft_exact_width(type) == 1))
      return (weft_ending){.boundaries = {"true"}};
    return (weft_ending){.boundaries = {"0", type->kinds == WEFT_KIND(TYPE_FLOAT) ? "0x7F800000" : NULL}};
  }
  case WEFT_FORM_QUOTED:
  case WEFT_FORM_BRACKETS: return (weft_ending){0};
  case WEFT_FORM_KEYWORD: {
    const char *separator = element->constraint->enumeration->separator;
    return (weft_ending){{!separator ? NULL : strchr(separator, ',') ? "," : "|"}, {"word"}};
  }
  default: return name_ending;
  }
}

static weft_ending ending_of_types(const weft_syntax *element, const weft_field *field) {
  if (element->form == WEFT_FORM_PARENTHESIZED)
    return (weft_ending){0};
  weft_ending ending = name_ending;
  const char **next = ending.continuations;
  if (may_end_in_name(field->constraint, kinds_of_types(element, field)))
    *next++ = "<";
  if (element->has_attrs && !element->form)
    *next = "{";
  return ending;
}

weft_ending weft_ending_of_element(const weft_syntax *element, const weft_field *field) {
  weft_ending ending = name_ending;
  switch (element->kind) {
  case WEFT_SYNTAX_VALUES: ending.continuations[0] = element->field.kind == WEFT_ARGUMENT ? "loc" : NULL; break;
  case WEFT_SYNTAX_SUCCESSOR:
    ending.continuations[0] = field->passes_operands && element->form != WEFT_FORM_LABEL ? "(" : NULL;
    break;
  case WEFT_SYNTAX_TYPES: return ending_of_types(element, field);
  case WEFT_SYNTAX_ATTR: return ending_of_attr(element);
  default: return (weft_ending){0};
  }
  return ending;
}
