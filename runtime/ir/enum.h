// enum.h: finds the cases of an enum or of a set of flags.
#ifndef WEFT_IR_ENUM_H
#define WEFT_IR_ENUM_H

#include "support/suggest.h"
#include "weft/internal/tables.h"

// The case of that name, or NULL.
static inline const weft_enum_case *weft_enum_find(const weft_enum_info *enumeration, weft_str name) {
  for (uint32_t i = 0; name.size && i < enumeration->cases.count; i++) {
    const weft_enum_case *option = &enumeration->cases.items[i];
    if (*name.data == *option->name && weft_str_is(name, option->name))
      return option;
  }
  return NULL;
}

// The name of the case with that value; empty if there is none.
static inline const char *weft_enum_name(const weft_enum_info *enumeration, int64_t value) {
  for (uint32_t i = 0; i < enumeration->cases.count; i++)
    if (enumeration->cases.items[i].value == value)
      return enumeration->cases.items[i].name;
  return "";
}

// Whether a case is one flag, and not none or several.
static inline bool weft_enum_case_is_bit(const weft_enum_case *option) {
  return option->value && !(option->value & (option->value - 1));
}

static inline void weft_enum_suggest(const weft_enum_info *enumeration, weft_suggestion *suggestion) {
  for (uint32_t i = 0; i < enumeration->cases.count; i++)
    weft_suggest_consider(suggestion, weft_str_of(enumeration->cases.items[i].name));
}

#endif
