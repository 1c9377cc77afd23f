// declared.h: what the parser, the printer and weft-gen's search for ambiguity agree on about a syntax.
#ifndef WEFT_TEXT_DECLARED_H
#define WEFT_TEXT_DECLARED_H

#include "support/text.h"
#include "weft/internal/tables.h"

#define WEFT_LOCATION_KINDS (WEFT_KIND_BIT(WEFT_ATTR_LOC_FUSED + 1) - WEFT_KIND_BIT(WEFT_ATTR_LOC_UNKNOWN))

// What the items of a dense array can be.
#define WEFT_ARRAY_ITEMS "a dense array holds i1, or integers or floats of whole bytes"
static inline bool weft_type_is_array_item(const weft_type *type) {
  uint32_t width = weft_type_width(type);
  return (type->kind == WEFT_TYPE_INTEGER || type->kind == WEFT_TYPE_FLOAT) && (width == 1 || width % 8 == 0);
}

static inline bool weft_syntax_is_group(const weft_syntax *element) {
  return element->kind == WEFT_SYNTAX_OPTIONAL || element->kind == WEFT_SYNTAX_REPEAT;
}

static inline bool weft_syntax_has_field(const weft_syntax *element) {
  return element->kind >= WEFT_SYNTAX_VALUES && element->kind <= WEFT_SYNTAX_PARAMETERS;
}

// The element after this one and all that is inside it.
static inline const weft_syntax *weft_syntax_next(const weft_syntax *element) { return element + 1 + element->span; }

// The element that the parser knows a group by, if no group inside it comes first. NULL if it holds only groups.
static inline const weft_syntax *weft_syntax_leader(const weft_syntax *group) {
  for (const weft_syntax *element = group + 1; element != weft_syntax_next(group); element = weft_syntax_next(element))
    if (element->kind != WEFT_SYNTAX_SPACE && !weft_syntax_is_group(element))
      return element;
  return NULL;
}

// Whether this is an optional group that starts with a type, and is there only if the literal after the type is too.
static inline bool weft_syntax_looks_past_type(const weft_syntax *group) {
  return group->kind == WEFT_SYNTAX_OPTIONAL && group->span > 1 && group[1].kind == WEFT_SYNTAX_TYPES &&
         group[2].kind == WEFT_SYNTAX_TOKEN && group[1].cardinality == WEFT_SINGLE && !group[1].form &&
         group[1].field.kind != WEFT_SLOT;
}

// Whether this is an optional group that an earlier field decides, and not the next token.
static inline bool weft_syntax_looks_back(const weft_syntax *group) {
  return group->form == WEFT_FORM_DECIDED || group->form == WEFT_FORM_ABSENT;
}

// Whether this is a group that starts with a region and, once printed, looks for no other. If `attrs` comes next and
// the group is left out, a dictionary would be taken for that region, so such an op is printed in generic form.
static inline bool weft_syntax_hides_attrs(const weft_syntax *group) {
  return weft_syntax_is_group(group) && group->span && group[1].kind == WEFT_SYNTAX_REGION &&
         (group->kind == WEFT_SYNTAX_OPTIONAL || group->text.size);
}

// After `#dialect.name` MLIR allows only `<...>`, so a syntax that has no such brackets of its own is put in a pair.
static inline bool weft_syntax_has_brackets(const weft_syntax *syntax) {
  syntax += syntax->kind == WEFT_SYNTAX_OPTIONAL;
  return syntax->kind == WEFT_SYNTAX_TOKEN && *syntax->text.data == '<';
}

// What a Bare type is called in the custom form of its dialect's ops.
static inline const char *weft_bare_name(const weft_definition *type) {
  return type->traits & WEFT_TRAIT_QUALIFIED ? type->name : strchr(type->name, '.') + 1;
}

// Whether a character can be in what `word(...)` shows with no quotes.
static inline bool weft_is_key_character(char c) {
  return weft_is_alphanumeric(c) || c == '_' || c == '.' || c == '$' || c == '-';
}

#endif
