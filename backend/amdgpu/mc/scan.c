#include "amdgpu/mc/scan.h"

// clang-format off
#define LETTERS 7, 6, 5, 4, 3, 2, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1
const uint8_t weft_mc_characters[UINT8_MAX + 1] = {
    ['$'] = 1, ['.'] = 1, ['0'] = 17, 16, 15, 14, 13, 12, 11, 10, 9, 8, ['A'] = LETTERS, ['_'] = 1, ['a'] = LETTERS,
};
// clang-format on

const char *weft_mc_skip_comments(const char *text) {
  for (const char *end; text[0] == '/' && text[1] == '*' && (end = strstr(text + 2, "*/"));)
    text = end + 2 + strspn(end + 2, " \t");
  return text;
}

const char *weft_mc_scan_number(const char *text, int64_t *value) {
  unsigned base = *text != '0' ? 10 : (text[1] | 0x20) == 'x' ? 16 : (text[1] | 0x20) == 'b' ? 2 : 8;
  const char *digits = text += base == 16 || base == 2 ? 2 : 0;
  uint64_t number = 0;
  for (unsigned digit; (digit = weft_mc_digit_value(*text)) < base; text++) {
    if (number >> 59 && number > (UINT64_MAX - digit) / base)
      return NULL;
    number = number * base + digit;
  }
  *value = (int64_t)number;
  return text == digits ? NULL : text;
}

static bool continues_expression(const char *text, bool in_bars) {
  if (weft_mc_is_word_part(*text))
    return true;
  text = weft_mc_skip_spaces(text);
  switch (*text) {
  case '|': return !in_bars;
  case '/': return text[1] != '/';
  case '+':
  case '-':
  case '*':
  case '%':
  case '&':
  case '^':
  case '<':
  case '>':
  case '=':
  case '!': return true;
  default: return false;
  }
}

weft_mc_knowledge weft_mc_scan_integer(const weft_mc_parser *parser, const char **cursor, bool in_bars,
                                       int64_t *value) {
  if (weft_mc_is_digit(**cursor) && ((*cursor)[1] == ',' || (*cursor)[1] == ']')) // as in a list of lanes
    return *value = *(*cursor)++ - '0', WEFT_MC_KNOWN;
  bool is_negative = **cursor == '-';
  const char *end = weft_mc_scan_number(*cursor + is_negative, value);
  if (end && !continues_expression(end, in_bars)) {
    *value = is_negative ? (int64_t) - (uint64_t)*value : *value;
    *cursor = end;
    return WEFT_MC_KNOWN;
  }
  return parser->read_expression ? parser->read_expression(parser->state, cursor, in_bars, value)
                                 : WEFT_MC_NO_EXPRESSION;
}
