// convert.h: conversions to emitc: their options and their types.
#ifndef WEFT_C_CONVERT_H
#define WEFT_C_CONVERT_H

#include "emitc.def.h"
#include "support/map.h"
#include "weft/conversion.h"

// The `state` of a conversion to emitc.
typedef struct weft_emitc_state {
  bool lowers_to_cpp;    // several results are refused, and not packed in a structure; headers have C++'s names
  bool keeps_index;      // `index` does not become `size_t`
  bool includes_headers; // the module gets an `include` for the library functions that are called

  // While it runs:
  weft_arena arena;
  weft_map structures; // for each symbol table, what has a name that a structure of results might want
} weft_emitc_state;

static inline weft_emitc_state *weft_emitc_state_of(const weft_conversion *conversion) { return conversion->state; }

// The types that C has stay. A memref of static shape becomes an array or, if its rank is 0, a pointer.
const weft_type *weft_emitc_convert_type(weft_conversion *conversion, const weft_type *type);

// Runs a conversion whose `context` and `state` are filled in. `convert_type` may be left out for the function above.
bool weft_emitc_convert(weft_conversion *conversion, weft_op *root);

#endif
