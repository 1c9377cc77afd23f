// text.h: characters and pieces of strings, and what to say of text that an editor or another tool has mangled.
#ifndef WEFT_SUPPORT_TEXT_H
#define WEFT_SUPPORT_TEXT_H

#include "weft/base.h"

// A message for the character that `rest` starts with, which no token can start with.
const char *weft_describe_stray(weft_str rest);

// A message if a file's contents are plainly not UTF-8 text, and else NULL.
const char *weft_describe_encoding(weft_str contents);

// These know only ASCII, whatever the locale.
static inline bool weft_is_digit(char c) { return c >= '0' && c <= '9'; }
static inline bool weft_is_lower(char c) { return c >= 'a' && c <= 'z'; }
static inline bool weft_is_letter(char c) { return weft_is_lower((char)(c | 0x20)); }
static inline bool weft_is_alphanumeric(char c) { return weft_is_letter(c) || weft_is_digit(c); }

// The value of a hexadecimal digit, or 16 for any other character.
static inline unsigned weft_hex_digit(char c) {
  unsigned decimal = (unsigned)(c - '0'), letter = (unsigned)((c | 0x20) - 'a');
  return decimal < 10 ? decimal : letter < 6 ? letter + 10 : 16;
}

static inline bool weft_str_starts_with(weft_str text, weft_str prefix) {
  return text.size >= prefix.size && weft_str_equal((weft_str){text.data, prefix.size}, prefix);
}

static inline weft_str weft_str_between(const char *begin, const char *end) {
  return (weft_str){begin, (size_t)(end - begin)};
}

static inline weft_str weft_str_after(weft_str text, size_t count) {
  return (weft_str){text.data + count, text.size - count};
}

// The first place where `part` is in `text`, or NULL.
const char *weft_str_find(weft_str text, weft_str part);
// Without the spaces, tabs and line endings at either end.
weft_str weft_str_trim(weft_str text);
// Takes the first line off `text`, and returns it without its line ending.
weft_str weft_str_take_line(weft_str *text);

#endif
