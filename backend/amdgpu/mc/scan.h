// scan.h: the characters and numbers of assembly text, which ends with a NUL.
#ifndef WEFT_AMDGPU_MC_SCAN_H
#define WEFT_AMDGPU_MC_SCAN_H

#include "amdgpu/mc/mc.h"

static inline bool weft_mc_is_digit(char c) { return c >= '0' && c <= '9'; }

// For each character, 0 if it is no part of a word, and else 17 less its value as a digit.
extern const uint8_t weft_mc_characters[UINT8_MAX + 1];

static inline bool weft_mc_is_word_part(char c) { return weft_mc_characters[(uint8_t)c]; }
// From 0 to 15, or more if it is no digit in any base.
static inline unsigned weft_mc_digit_value(char c) { return 17U - weft_mc_characters[(uint8_t)c]; }

const char *weft_mc_skip_comments(const char *text);

// Passes spaces, tabs and /* comments */.
static inline const char *weft_mc_skip_spaces(const char *text) {
  if (*text > '/')
    return text;
  while (*text == ' ' || *text == '\t')
    text++;
  return *text == '/' && text[1] == '*' ? weft_mc_skip_comments(text) : text;
}

static inline const char *weft_mc_skip_word(const char *text) {
  while (weft_mc_is_word_part(*text))
    text++;
  return text;
}

// Whether a line, the text or a statement ends here.
static inline bool weft_mc_at_end(const char *text) {
  return *text == '\n' || !*text || *text == ';' || *text == '\r' || (*text == '/' && text[1] == '/');
}

// Returns where `part` ends if the text starts with it, and else NULL.
static inline const char *weft_mc_skip_text(const char *text, const char *part) {
  for (; *part; part++, text++)
    if (*text != *part)
      return NULL;
  return text;
}

// Reads digits: decimal, or after 0x, 0b or 0 in another base. Returns NULL if there are none, or too many for 64 bits.
const char *weft_mc_scan_number(const char *text, int64_t *value);
// Reads an integer, by itself if it is a plain number and else through the parser's `read_expression`.
weft_mc_knowledge weft_mc_scan_integer(const weft_mc_parser *parser, const char **cursor, bool in_bars, int64_t *value);

#endif
