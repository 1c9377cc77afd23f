// name.c: finds the machine that a name belongs to.
#include "dialects/low/low.h"

#include "ir/context.h"
#include "support/text.h"

#include <stdio.h>

weft_low_name weft_low_split(const weft_context *context, const weft_attr *string) {
  weft_str text = weft_attr_bytes(string);
  const char *dot = memchr(text.data, '.', text.size);
  const weft_dialect_info *dialect = dot ? weft_context_find_dialect(context, weft_str_between(text.data, dot)) : NULL;
  if (!dialect)
    return (weft_low_name){0};
  return (weft_low_name){dialect->isa, weft_str_between(dot + 1, text.data + text.size)};
}

weft_low_set weft_low_set_of(const weft_context *context, const weft_op *function) {
  weft_low_name name = weft_low_split(context, weft_low_set_key(function));
  return (weft_low_set){name.isa, name.isa ? weft_isa_find_set(name.isa, name.name) : NULL};
}

weft_suggestion weft_low_suggest(const weft_context *context, const weft_attr *string, weft_low_names *names) {
  weft_suggestion suggestion = {.typed = weft_attr_bytes(string)};
  for (uint32_t i = 0; i < context->dialects.count; i++) {
    const weft_dialect_info *dialect = context->dialects.items[i];
    for (uint32_t j = 0; dialect->isa && names(dialect->isa, j); j++) {
      char full[WEFT_SUGGEST_LONGEST + 2]; // one that is cut short is too long to be considered
      snprintf(full, sizeof full, "%s.%s", dialect->name, names(dialect->isa, j));
      if (weft_str_is(suggestion.typed, names(dialect->isa, j))) { // only the prefix is missing
        snprintf(suggestion.text, sizeof suggestion.text, "; did you mean '%s'?", full);
        return suggestion;
      }
      weft_suggest_consider(&suggestion, weft_str_of(full));
    }
  }
  return suggestion;
}

bool weft_low_is_jump(const weft_isa *isa, weft_str name) {
  for (uint32_t i = 0; i < isa->instructions.count; i++)
    if (isa->instructions.items[i].effects & WEFT_ISA_JUMP && weft_str_is(name, isa->instructions.items[i].mnemonic))
      return true;
  return false;
}
