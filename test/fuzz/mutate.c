#include "mutate.h"

#include "fuzz.h"
#include "support/text.h"

#include <ctype.h>

typedef enum grain { TOKENS, NAMES, LABELS, TYPES, NUMBERS, STRINGS, LINES, ITEMS, DECLARATIONS, GRAIN_COUNT } grain;
typedef WEFT_VECTOR(weft_str) pieces;

static bool is_word_character(char c) { return isalnum((unsigned char)c) || c == '_'; }

// Takes the next token off a text that ends with a NUL. It is empty at the end. `previous` starts the token before.
static weft_str take_token(const char **cursor, char previous) {
  const char *begin = *cursor + strspn(*cursor, " \t\r\n");
  while (begin[0] == '/' && begin[1] == '/') {
    begin += strcspn(begin, "\n");
    begin += strspn(begin, " \t\r\n");
  }
  const char *end = begin + (*begin != '\0');
  bool is_in_shape = *begin == 'x' && begin == *cursor && strchr("0123456789?*", previous);
  if (strncmp(begin, "\"\"\"", 3) == 0 && strstr(begin + 3, "\"\"\"")) {
    end = strstr(begin + 3, "\"\"\"") + 3;
  } else if (*begin == '"') {
    while (*end && *end != '"')
      end += *end == '\\' && end[1] ? 2 : 1;
    end += *end != '\0';
  } else if (isdigit((unsigned char)*begin) && strncmp(begin, "0x", 2) != 0) {
    end += strspn(end, "0123456789");
  } else if (is_word_character(*begin) && !is_in_shape) {
    while (is_word_character(*end))
      end++;
  } else if (*begin && strchr("=!<>|&+", *begin)) {
    end += strspn(end, "=>|&+");
  }
  *cursor = end;
  return weft_str_between(begin, end);
}

static bool is_scalar_type(weft_str word) {
  return weft_str_is(word, "index") ||
         (word.size > 1 && strchr("if", *word.data) && isdigit((unsigned char)word.data[1]));
}

// A label is a name of a value, block or symbol. An item ends with a semicolon, in the braces of a declaration.
static void cut(weft_arena *arena, const char *text, pieces grains[GRAIN_COUNT]) {
  for (const char *line = text, *end; (end = strchr(line, '\n')); line = end + 1)
    if (end > line)
      WEFT_PUSH(arena, grains[LINES], weft_str_between(line, end + 1));
  const char *declaration = NULL, *item = NULL;
  int depth = 0;
  char previous = ' ';
  for (weft_str token; (token = take_token(&text, previous)).size; previous = *token.data) {
    char first = *token.data;
    WEFT_PUSH(arena, grains[TOKENS], token);
    grain word = strchr("%^@", previous) ? LABELS : isdigit((unsigned char)first) ? NUMBERS : NAMES;
    pieces *alike = &grains[first == '"' ? STRINGS : word];
    if (first == '"' || is_word_character(first))
      WEFT_PUSH(arena, *alike, token);
    if (is_scalar_type(token))
      WEFT_PUSH(arena, grains[TYPES], token);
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

// `text`, with a piece of it replaced.
static weft_str splice(weft_arena *arena, weft_str text, weft_str piece, weft_str replacement) {
  return weft_str_of(weft_arena_format(arena, "%.*s%.*s%s", WEFT_STR_ARG(weft_str_between(text.data, piece.data)),
                                       WEFT_STR_ARG(replacement), piece.data + piece.size));
}

// Replaces each of `all` that is the same as `word`, which keeps most programs consistent.
static weft_str rename_all(weft_arena *arena, weft_str text, pieces all, weft_str word, weft_str replacement) {
  const char *start = text.data;
  for (uint32_t i = all.count; i--;)
    if (weft_str_equal(all.items[i], word))
      text = splice(arena, text, (weft_str){text.data + (all.items[i].data - start), word.size}, replacement);
  return text;
}

static weft_str edit_pieces(uint64_t *random, weft_arena *arena, weft_str text, grain chosen, pieces all) {
  enum { DELETE, DOUBLE, INSERT, SWAP, REPLACE, RENAME, EDIT_COUNT, NEARBY = 12 };
  static const char *const types[] = {"i0",
                                      "i1",
                                      "i3",
                                      "i8",
                                      "i32",
                                      "i64",
                                      "i65",
                                      "ui16",
                                      "index",
                                      "f16",
                                      "f64",
                                      "f80",
                                      "f8E5M2",
                                      "complex<f32>",
                                      "vector<i32>",
                                      "vector<2xi1>",
                                      "vector<2x3xf32>",
                                      "vector<[4]xindex>",
                                      "tensor<i32>",
                                      "tensor<0xf32>",
                                      "tensor<?xi32>",
                                      "tensor<*xf32>",
                                      "memref<?xi32>",
                                      "memref<*xf32>",
                                      "tuple<>",
                                      "none"};
  static const char *const numbers[] = {"0",  "1",   "2",   "3",     "31",         "32",         "63",
                                        "64", "255", "256", "65536", "2147483647", "4294967296", "9223372036854775807"};
  uint32_t index = random_below(random, all.count);
  uint32_t distance = random_below(random, 2) ? random_below(random, all.count) : all.count * NEARBY - NEARBY / 2;
  weft_str piece = all.items[index], other = all.items[(index + distance + random_below(random, NEARBY)) % all.count];
  bool is_word = chosen == NAMES || chosen == LABELS || chosen == TYPES || chosen == NUMBERS;
  uint32_t edit = is_word ? SWAP + random_below(random, EDIT_COUNT - SWAP) : random_below(random, RENAME);
  if (edit == DELETE)
    return splice(arena, text, piece, WEFT_STR(""));
  if (edit == DOUBLE || edit == INSERT) {
    weft_str added = edit == DOUBLE ? piece : other;
    return splice(arena, text, piece,
                  weft_str_of(weft_arena_format(arena, "%.*s %.*s", WEFT_STR_ARG(piece), WEFT_STR_ARG(added))));
  }
  if (edit == SWAP && other.data < piece.data) {
    weft_str half = splice(arena, text, piece, other); // `other` is still at its offset
    return splice(arena, half, (weft_str){half.data + (other.data - text.data), other.size}, piece);
  }
  if (chosen == NUMBERS)
    other = weft_str_of(numbers[random_below(random, WEFT_COUNT(numbers))]);
  if (chosen == TYPES)
    other = weft_str_of(types[random_below(random, WEFT_COUNT(types))]);
  return edit == RENAME || chosen == TYPES ? rename_all(arena, text, all, piece, other)
                                           : splice(arena, text, piece, other);
}

static weft_str edit_bytes(uint64_t *random, char *bytes, size_t size) {
  enum { FLIP, STEP, FILL, COPY, RANDOM, SHORTEN, EDIT_COUNT };
  size_t at = random_below(random, size), width = (size_t)1 << random_below(random, 4);
  width = width < size - at ? width : size - at;
  switch (random_below(random, EDIT_COUNT)) {
  case FLIP: bytes[at] = (char)(bytes[at] ^ 1 << random_below(random, 8)); break;
  case STEP: bytes[at] = (char)(bytes[at] + (random_below(random, 2) ? 1 : -1)); break;
  case FILL: memset(bytes + at, random_below(random, 2) ? 0 : 0xff, width); break;
  case COPY: memmove(bytes + at, bytes + random_below(random, size - width + 1), width); break;
  case RANDOM: bytes[at] = (char)random_below(random, 256); break;
  default: size = at;
  }
  return (weft_str){bytes, size};
}

weft_str mutate(uint64_t *random, weft_arena *arena, weft_str input) {
  static const grain weighted[] = {TYPES,  TYPES,   TOKENS,  TOKENS, NAMES, NAMES, NAMES, LABELS,
                                   LABELS, NUMBERS, STRINGS, LINES,  LINES, ITEMS, ITEMS, DECLARATIONS};
  enum { BYTE_EDIT_INTERVAL = 16 }; // in text
  char *copy = weft_arena_copy(arena, input);
  REQUIRE(copy);
  pieces grains[GRAIN_COUNT] = {0};
  if (strlen(copy) == input.size && random_below(random, BYTE_EDIT_INTERVAL))
    cut(arena, copy, grains);
  if (!grains[TOKENS].count)
    return edit_bytes(random, copy, input.size);
  grain chosen;
  do
    chosen = weighted[random_below(random, WEFT_COUNT(weighted))];
  while (!grains[chosen].count);
  return edit_pieces(random, arena, (weft_str){copy, input.size}, chosen, grains[chosen]);
}
