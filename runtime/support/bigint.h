// bigint.h: integers of any fixed width: their arithmetic, and their text.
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

// ---- Arithmetic. It wraps round at the width, and its first argument takes the result.

static inline bool weft_bigint_bit(const uint64_t *words, uint32_t index) {
  return words[index / 64] >> index % 64 & 1;
}
// Whether `a` is less than `b`, both taken as unsigned.
bool weft_bigint_less(const uint64_t *a, const uint64_t *b, uint32_t width);
// Copies an integer of another width, cutting it or extending it.
void weft_bigint_resize(uint64_t *words, uint32_t width, const uint64_t *from, uint32_t from_width, bool is_signed);
void weft_bigint_add(uint64_t *words, const uint64_t *addend, uint32_t width);
void weft_bigint_subtract(uint64_t *words, const uint64_t *subtrahend, uint32_t width);
// `count` is at most the width.
void weft_bigint_shift_left(uint64_t *words, uint32_t count, uint32_t width);
void weft_bigint_shift_right(uint64_t *words, uint32_t count, uint32_t width, bool is_signed);
// These take quadratic time, and no two of their arguments overlap. Division is unsigned, and not by zero.
void weft_bigint_multiply(uint64_t *product, const uint64_t *a, const uint64_t *b, uint32_t width);
void weft_bigint_divide(uint64_t *quotient, uint64_t *remainder, const uint64_t *a, const uint64_t *b, uint32_t width);

// ---- Printing

// Decimal digits take quadratic time to find, and may be too many for a literal where hexadecimal ones are not.
enum { WEFT_MOST_DECIMAL_BITS = 16384 };

// Prints in decimal, or in hexadecimal if the magnitude has more bits than that. Sets `out->failed` if memory runs out.
// Apart from a scan of `words`, the cost depends only on the magnitude.
void weft_bigint_print(weft_buffer *out, weft_arena *scratch, const uint64_t *words, uint32_t width, bool is_signed);

#endif
