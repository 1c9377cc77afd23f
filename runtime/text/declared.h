// declared.h: what reading and printing agree on about the text of declared types and attributes.
#ifndef WEFT_TEXT_DECLARED_H
#define WEFT_TEXT_DECLARED_H

#include "weft/tables.h"

// After `#dialect.name` MLIR allows only `<...>`, so a syntax that has no such brackets of its own is put in a pair.
static inline bool weft_syntax_has_brackets(const weft_syntax *syntax) {
  syntax += syntax->kind == WEFT_SYNTAX_OPTIONAL;
  return syntax->kind == WEFT_SYNTAX_TOKEN && *syntax->text.data == '<';
}

// Whether a character can be in what `word(...)` shows with no quotes.
static inline bool weft_is_key_character(char c) {
  return ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || (c >= '0' && c <= '9') || c == '_' || c == '.' || c == '$' ||
         c == '-';
}

#endif
