// attr.h: more constructors of attributes, for the runtime's own use. They treat NULL as those of weft/attr.h do.
#ifndef WEFT_IR_ATTR_H
#define WEFT_IR_ATTR_H

#include "weft/attr.h"

// A string, as `printf` would write it.
const weft_attr *weft_attr_format(weft_context *context, const char *format, ...) WEFT_PRINTF(2, 3);
// A scalar as a value of `type`: in every place if that is shaped, and else as it is.
const weft_attr *weft_attr_splat(weft_context *context, const weft_type *type, const weft_attr *scalar);
// The same for a number, and a type of integers or indices.
const weft_attr *weft_attr_integer_splat(weft_context *context, const weft_type *type, int64_t number);

#endif
