// notation.h: writes and reads an immediate in the spellings that its row gives it.
#ifndef WEFT_AMDGPU_MC_NOTATION_H
#define WEFT_AMDGPU_MC_NOTATION_H

#include "amdgpu/mc/mc.h"

// The first spelling that can show a value, or NULL.
const weft_isa_spelling *weft_mc_find_spelling(const weft_isa_notation *notation, uint64_t value);
// A value that has no spelling is written as a number.
void weft_mc_print_immediate(const weft_isa_notation *notation, int64_t value, weft_buffer *out);
void weft_mc_print_hex(uint64_t value, weft_buffer *out);

typedef struct weft_mc_reading {
  const char *end; // NULL if no spelling matches
  int64_t value;
  const char *pending; // where a label is, if its place is not known
  const char *failure; // the furthest that any spelling got
} weft_mc_reading;

// Reads the spelling that matches the most text.
weft_mc_reading weft_mc_read_immediate(const weft_mc_parser *parser, const weft_isa_notation *notation,
                                       const char *text);

// False if the first two characters of a text already rule out a spelling.
static inline bool weft_mc_may_spell(const weft_isa_spelling *spelling, const char *text) {
  weft_str first = spelling->pieces.items[0].text;
  return !first.size || *first.data == ' ' ||
         (*first.data == *text &&
          (first.size == 1 || first.data[1] == text[1] || first.data[1] == ' ' || text[1] <= '/'));
}

static inline bool weft_mc_may_read(const weft_isa_notation *notation, const char *text) {
  for (uint32_t i = 0; i < notation->spellings.count; i++)
    if (weft_mc_may_spell(&notation->spellings.items[i], text))
      return true;
  return false;
}

#endif
