// lower.h: brings a module to what the writer takes: `emitc`, `c11`, and the ops that C has statements for.
#ifndef WEFT_C_LOWER_LOWER_H
#define WEFT_C_LOWER_LOWER_H

#include "support/map.h"
#include "weft/ir.h"

// Afterwards every block can be reached, and nothing is computed in vain.
bool weft_c_lower(weft_context *context, weft_op *module);

// A bit of its own for each type of number, and all of them for any other type.
static inline uint32_t weft_c_element_bits(const weft_type *type) {
  uint32_t bytes = weft_type_width(type) / 8;
  return type->kind > WEFT_TYPE_FLOAT || bytes > 8 ? UINT32_MAX : 1U << (9 * type->kind + bytes);
}

// The `state` of the conversion.
typedef struct weft_c_lowering {
  uint32_t viewed; // the weft_c_element_bits of the types that some bytes are seen as
  weft_arena arena;
  weft_map alloca_lists; // by the op whose end frees them
} weft_c_lowering;

#endif
