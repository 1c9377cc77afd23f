// natural.h: the arithmetic behind decimal conversion, on natural numbers of any length. Private to support/.
//
// Ten is two times five, so a conversion only ever multiplies and divides by powers of those. That can be done a word
// at a time, in place, and needs neither long multiplication nor long division.
#ifndef WEFT_SUPPORT_NATURAL_H
#define WEFT_SUPPORT_NATURAL_H

#include "support/arena.h"
#include "support/wide.h"

enum {
  WEFT_WORD_DIGITS = 19, // so many decimal digits always fit in a word
  WEFT_WORD_FIVES = 27,  // and so does this power of five
};

extern const uint64_t weft_powers_of_five[WEFT_WORD_FIVES + 1];

typedef struct weft_natural {
  uint64_t *words;        // lowest first
  size_t count, capacity; // the last of `count` words is not zero
} weft_natural;

// Returns a zero that can grow to `bits` bits. Its `words` are NULL if memory ran out.
static inline weft_natural weft_natural_allocate(weft_arena *arena, size_t bits) {
  size_t capacity = bits / 64 + 1;
  return (weft_natural){weft_arena_allocate(arena, capacity * sizeof(uint64_t)), 0, capacity};
}

// The least width that holds `number`.
static inline size_t weft_natural_bits(const weft_natural *number) {
  return number->count ? 64 * (number->count - 1) + (size_t)weft_word_bits(number->words[number->count - 1]) : 0;
}

// Lowers `count` past any words of zero.
static inline void weft_natural_trim(weft_natural *number) {
  while (number->count && !number->words[number->count - 1])
    number->count--;
}

// The value of `value`'s decimal digits followed by `digits`, which must fit in a word.
static inline uint64_t weft_word_append_digits(uint64_t value, weft_str digits) {
  for (size_t i = 0; i < digits.size; i++)
    value = value * 10 + (uint64_t)(digits.data[i] - '0');
  return value;
}

// The same for a natural. Returns false if it outgrows its capacity.
bool weft_natural_append_digits(weft_natural *number, weft_str digits);

// Multiplies by 2^twos * 5^fives and rounds down. Returns true if that was exact. There must be room for the product
// with the positive powers alone, and for one word more.
bool weft_natural_scale(weft_natural *number, int twos, int fives);

// Writes the decimal digits of `number` so that they stop just before `end`, and returns where they start. Zero has no
// digits. Leaves `number` zero.
char *weft_natural_take_digits(weft_natural *number, char *end);

#endif
