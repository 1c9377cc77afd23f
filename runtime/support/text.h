// text.h: says what is wrong with text that an editor, a word processor or another tool has had its way with.
#ifndef WEFT_SUPPORT_TEXT_H
#define WEFT_SUPPORT_TEXT_H

#include "weft/base.h"

// A message for the character that `rest` starts with, which no token can start with.
const char *weft_describe_stray(weft_str rest);

// A message if a file's contents are plainly not UTF-8 text, and else NULL.
const char *weft_describe_encoding(weft_str contents);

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
