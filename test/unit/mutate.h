// mutate.h: makes one random edit to the text of a .def file.
//
// The text is cut into pieces of several grains, from tokens to declarations. An edit deletes, doubles, swaps or
// replaces pieces of one grain, so that most mutants get past the grammar and reach the checks.
#ifndef WEFT_TEST_MUTATE_H
#define WEFT_TEST_MUTATE_H

#include "check.h"
#include "support/arena.h"
#include "support/buffer.h"
#include "support/text.h"

#include <ctype.h>

// SplitMix64, which is the same on every host. Returns a number below `bound`, which has 32 bits.
static inline uint32_t random_below(uint64_t *state, uint64_t bound) {
  uint64_t bits = *state += 0x9e3779b97f4a7c15U;
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
  return (uint32_t)((bits >> 32) * bound >> 32);
}

typedef enum grain { TOKENS, NAMES, NUMBERS, STRINGS, ITEMS, DECLARATIONS, GRAIN_COUNT } grain;
typedef WEFT_VECTOR(weft_str) pieces;

static inline bool is_word_character(char c) { return isalnum((unsigned char)c) || c == '_'; }

// Takes the next token off a text that ends with a NUL. It is empty at the end.
static inline weft_str take_token(const char **cursor) {
  const char *begin = *cursor + strspn(*cursor, " \t\r\n");
  while (begin[0] == '/' && begin[1] == '/') {
    begin += strcspn(begin, "\n");
    begin += strspn(begin, " \t\r\n");
  }
  const char *end = begin + (*begin != '\0');
  if (strncmp(begin, "\"\"\"", 3) == 0 && strstr(begin + 3, "\"\"\"")) {
    end = strstr(begin + 3, "\"\"\"") + 3;
  } else if (*begin == '"') {
    while (*end && *end != '"')
      end += *end == '\\' && end[1] ? 2 : 1;
    end += *end != '\0';
  } else if (is_word_character(*begin)) {
    while (is_word_character(*end))
      end++;
  } else if (*begin && strchr("=!<>|&+", *begin)) {
    end += strspn(end, "=>|&+");
  }
  *cursor = end;
  return weft_str_between(begin, end);
}

static inline void cut(weft_arena *arena, const char *text, pieces grains[GRAIN_COUNT]) {
  const char *declaration = NULL, *item = NULL;
  int depth = 0;
  for (weft_str token; (token = take_token(&text)).size;) {
    char first = *token.data;
    WEFT_PUSH(arena, grains[TOKENS], token);
    if (is_word_character(first) || first == '"')
      WEFT_PUSH(arena, grains[first == '"' ? STRINGS : isdigit((unsigned char)first) ? NUMBERS : NAMES], token);
    declaration = declaration ? declaration : token.data;
    item = item || !depth ? item : token.data;
    depth += (first == '{') - (first == '}');
    if (first == ';' && depth == 1 && item) {
      WEFT_PUSH(arena, grains[ITEMS], weft_str_between(item, text));
      item = NULL;
    } else if ((first == ';' || first == '}') && !depth) {
      WEFT_PUSH(arena, grains[DECLARATIONS], weft_str_between(declaration, text));
      declaration = item = NULL;
    }
  }
}

// Writes `text` with `a` and `b`, which are in it and in that order, replaced.
static inline void splice(weft_buffer *out, weft_str text, weft_str a, weft_str new_a, weft_str b, weft_str new_b) {
  weft_buffer_format(out, "%.*s%.*s%.*s %.*s%s", WEFT_STR_ARG(weft_str_between(text.data, a.data)), WEFT_STR_ARG(new_a),
                     WEFT_STR_ARG(weft_str_between(a.data + a.size, b.data)), WEFT_STR_ARG(new_b), b.data + b.size);
}

// Appends a mutant of `text`, which ends with a NUL and has a declaration. Returns the declaration that it edited.
static inline weft_str mutate(uint64_t *random, weft_arena *arena, weft_str text, weft_buffer *out) {
  enum { DELETE, DOUBLE, SWAP, REPLACE, INSERT, EDIT_COUNT, NEARBY = 12 };
  static const grain weighted[] = {TOKENS, TOKENS, NAMES, NAMES, NAMES, NUMBERS, STRINGS, ITEMS, ITEMS, DECLARATIONS};
  static const char *const numbers[] = {"0",  "1",   "2",   "3",     "31",         "32",         "63",
                                        "64", "255", "256", "65536", "2147483647", "4294967296", "9223372036854775807"};
  pieces grains[GRAIN_COUNT] = {0};
  cut(arena, text.data, grains);
  grain chosen = weighted[random_below(random, WEFT_COUNT(weighted))];
  chosen = grains[chosen].count ? chosen : TOKENS;
  if (!CHECK(grains[chosen].items != NULL))
    return text;
  uint32_t count = grains[chosen].count, index = random_below(random, count);
  uint32_t distance = random_below(random, 2) ? random_below(random, count) : count * NEARBY - NEARBY / 2;
  weft_str piece = grains[chosen].items[index], nothing = {piece.data + piece.size, 0};
  weft_str other = grains[chosen].items[(index + distance + random_below(random, NEARBY)) % count];
  bool is_word = chosen == NAMES || chosen == NUMBERS;
  uint32_t edit = is_word ? SWAP + random_below(random, 2) : random_below(random, EDIT_COUNT);
  if (chosen == NUMBERS && edit == REPLACE)
    other = weft_str_of(numbers[random_below(random, WEFT_COUNT(numbers))]);

  if (edit == SWAP && piece.data < other.data)
    splice(out, text, piece, other, other, piece);
  else if (edit == DELETE || edit == SWAP || edit == REPLACE)
    splice(out, text, piece, edit == DELETE ? nothing : other, nothing, nothing);
  else
    splice(out, text, piece, piece, nothing, edit == DOUBLE ? piece : other);

  weft_str edited = piece;
  for (uint32_t i = 0; i < grains[DECLARATIONS].count && grains[DECLARATIONS].items[i].data <= piece.data; i++)
    edited = grains[DECLARATIONS].items[i];
  return edited;
}

#endif
