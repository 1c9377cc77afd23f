// float.h: the floating-point formats, as text and back.
//
// A float is its bit pattern, stored as a bigint of the format's width. All arithmetic is on integers and exact, so
// nothing depends on the host's floating point or on its locale.
#ifndef WEFT_SUPPORT_FLOAT_H
#define WEFT_SUPPORT_FLOAT_H

#include "support/bigint.h"
#include "weft/attr.h"

// MLIR's keyword for the type: "f16", "f8E4M3FN"...
const char *weft_float_name(weft_float_format format);
// Returns false if `name` is not such a keyword.
bool weft_float_find(weft_str name, weft_float_format *format);
// In bits; that of tf32 is 19.
uint32_t weft_float_width(weft_float_format format);
// The bits of a significand, counting the leading one.
int weft_float_precision(weft_float_format format);

// `text` is an unsigned decimal literal: [0-9]+ ('.' [0-9]*)? ([eE] [-+]? [0-9]+)?. It is rounded once, to the nearest
// value of the format, with ties to even. No number of digits and no exponent makes it slow.
//
// Overflow gives an infinity; in a format without one, the NaN; in a format with neither, the greatest magnitude. Where
// there is no -0 it becomes 0, and where there is no 0 (f8E8M0FNU) it becomes the least value. Only a negative value of
// that format, which has no sign, is out of range.
weft_number_status weft_float_parse(uint64_t bits[2], weft_float_format format, bool negative, weft_str text,
                                    weft_arena *scratch);

// Prints the value of a float attribute as MLIR does, without its type, and sets `out->failed` if memory runs out.
// Returns true if it printed the bit pattern in hexadecimal. Reads only the words that the format's width needs.
bool weft_float_print(weft_buffer *out, weft_arena *scratch, weft_float_format format, const uint64_t *bits);

#endif
