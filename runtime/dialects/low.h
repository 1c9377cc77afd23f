// low.h: what the hooks of the `low` dialect need of each other.
#ifndef WEFT_DIALECTS_LOW_H
#define WEFT_DIALECTS_LOW_H

#include "low.def.h"
#include "support/suggest.h"
#include "weft/low.h"
#include "weft/verify.h"

// A string `dialect.name`, taken apart.
typedef struct weft_low_name {
  const weft_isa *isa; // NULL unless the dialect is registered and describes a machine
  weft_str name;
} weft_low_name;

weft_low_name weft_low_split(const weft_context *context, const weft_attr *string);

// The name of an item of one of a machine's tables; NULL past the last.
typedef const char *weft_low_names(const weft_isa *isa, uint32_t index);
// Looks for what `string` was meant to be among those names, in every machine that is registered.
weft_suggestion weft_low_suggest(const weft_context *context, const weft_attr *string, weft_low_names *names);

// Checks that no two values that are live at once in a block have the same place.
bool weft_low_verify_places(weft_context *context, const weft_op *function, const weft_isa *isa);

#endif
