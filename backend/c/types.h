// types.h: the types that C has as they are, on which the conversions, the lowering and the writer agree.
#ifndef WEFT_C_TYPES_H
#define WEFT_C_TYPES_H

#include "support/text.h"
#include "weft/internal/tables.h"

// Whether a type is an integer that `bool` or <stdint.h> has.
static inline bool weft_c_has_integer(const weft_type *type) {
  uint32_t width = type->kind == WEFT_TYPE_INTEGER ? weft_type_width(type) : 0;
  return width == 1 || width == 8 || width == 16 || width == 32 || width == 64;
}

static inline bool weft_c_is_of_emitc(const weft_type *type) {
  return type->kind == WEFT_TYPE_DIALECT &&
         weft_str_starts_with(weft_str_of(type->info->definition.name), WEFT_STR("emitc."));
}

#endif
