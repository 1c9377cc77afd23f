// bigint.h: integers of any fixed width, as text and back.
//
// An integer is `uint64_t words[weft_bigint_words(width)]`, lowest first and zero above the width, which may be
// anything from 0 to 2^24 - 1. It has no signedness of its own: a signed one is in two's complement.
#ifndef WEFT_SUPPORT_BIGINT_H
#define WEFT_SUPPORT_BIGINT_H

#include "support/arena.h"
#include "support/buffer.h"

typedef enum weft_number_status { WEFT_NUMBER_OK, WEFT_NUMBER_OUT_OF_RANGE, WEFT_NUMBER_NO_MEMORY } weft_number_status;

// At least 1.
static inline size_t weft_bigint_words(uint32_t width) { return width ? ((size_t)width + 63) / 64 : 1; }

// `digits` is decimal digits, or "0x" and hexadecimal digits; it has no sign. It is out of range if it needs more than
// `width` bits, and `words` then holds nothing useful. Apart from clearing `words`, the cost depends only on the
// digits.
weft_number_status weft_bigint_parse(uint64_t *words, uint32_t width, weft_str digits);

void weft_bigint_negate(uint64_t *words, uint32_t width);
bool weft_bigint_is_zero(const uint64_t *words, uint32_t width);
// Whether the top bit is set.
bool weft_bigint_is_negative(const uint64_t *words, uint32_t width);
// The least width that holds the value, taken as unsigned.
uint32_t weft_bigint_active_bits(const uint64_t *words, uint32_t width);

// Decimal digits take quadratic time to find, and may be too many for a literal where hexadecimal ones are not.
enum { WEFT_MOST_DECIMAL_BITS = 16384 };

// Prints in decimal, or in hexadecimal if the magnitude has more bits than that. Sets `out->failed` if memory runs out.
// Apart from a scan of `words`, the cost depends only on the magnitude.
void weft_bigint_print(weft_buffer *out, weft_arena *scratch, const uint64_t *words, uint32_t width, bool is_signed);

#endif
