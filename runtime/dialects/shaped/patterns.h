// patterns.h: what the patterns of other dialects need to know of tensors.
#ifndef WEFT_DIALECTS_SHAPED_PATTERNS_H
#define WEFT_DIALECTS_SHAPED_PATTERNS_H

#include "weft/ir.h"

// What a value is a `tensor.cast` of, if the cast does nothing but forget some sizes; or NULL.
weft_value *weft_tensor_sharper_source(const weft_value *value);

#endif
