// lexer.re: the tokens of MLIR text.
#include "text/lexer.h"

#include "support/text.h"

/*!re2c
re2c:define:YYCTYPE = "unsigned char";
re2c:define:YYCURSOR = next;
re2c:define:YYLIMIT = limit;
re2c:define:YYMARKER = marker;
re2c:yyfill:enable = 0;

word        = [a-zA-Z_] [a-zA-Z0-9_$.]*;
suffix      = [0-9]+ | [a-zA-Z_$.-] [a-zA-Z0-9_$.-]*;
hex         = [0-9a-fA-F];
open_string = ["] ([^"\\\n\v\f] | "\\" (["\\nt] | hex{2}))*;
*/

enum { NO_TOKEN = -1 };

// Scans what may have a NUL inside it, and so has to watch for the end of the text.
static int scan_with_care(const unsigned char **cursor, const unsigned char *limit) {
  const unsigned char *next = *cursor, *marker;
  int kind = WEFT_TOKEN_ERROR;
  do {
    /*!local:re2c
    re2c:eof = 0;

    $                     { kind = WEFT_TOKEN_END; break; }
    "\x00" | "//" [^\r\n]* { kind = NO_TOKEN; break; }
    "/"                   { kind = '/'; break; }
    "@" open_string ["]   { kind = WEFT_TOKEN_SYMBOL; break; }
    open_string ["]       { kind = WEFT_TOKEN_STRING; break; }
    "@"? open_string      { break; }
    *                     { break; }
    */
  } while (false);
  *cursor = next;
  return kind;
}

// No other token can hold a NUL, so the one after the text ends them all, and their loops need no other test.
void weft_lex(const char *cursor, const char *end, weft_token *token) {
  const unsigned char *next = (const unsigned char *)cursor, *start, *marker;
  int kind;
  for (;;) {
    while (*next == ' ' || *next == '\n')
      next++;
    start = next;
    /*!local:re2c
    re2c:bit-vectors = 1;

    [\t\r]                                 { continue; }
    word                                   { kind = WEFT_TOKEN_WORD; break; }
    "%" suffix                             { kind = WEFT_TOKEN_VALUE; break; }
    "^" suffix                             { kind = WEFT_TOKEN_BLOCK; break; }
    "#" suffix                             { kind = WEFT_TOKEN_HASH; break; }
    "!" suffix                             { kind = WEFT_TOKEN_BANG; break; }
    "@" word                               { kind = WEFT_TOKEN_SYMBOL; break; }
    [0-9]+ | "0x" hex+                     { kind = WEFT_TOKEN_INTEGER; break; }
    [0-9]+ "." [0-9]* ([eE] [+-]? [0-9]+)? { kind = WEFT_TOKEN_FLOAT; break; }
    "->"                                   { kind = WEFT_TOKEN_ARROW; break; }
    "..."                                  { kind = WEFT_TOKEN_ELLIPSIS; break; }
    "{-#"                                  { kind = WEFT_TOKEN_METADATA_OPEN; break; }
    "#-}"                                  { kind = WEFT_TOKEN_METADATA_CLOSE; break; }
    [()[\]{}<>,:=+*?|-]                    { kind = *start; break; }
    * {
      const unsigned char *after = start;
      kind = scan_with_care(&after, (const unsigned char *)end);
      next = after;
      if (kind != NO_TOKEN)
        break;
      continue;
    }
    */
  }
  *token = (weft_token){kind, {(const char *)start, (size_t)(next - start)}};
}

const char *weft_lexer_problem(weft_token token, const char *end) {
  const char *after = token.text.data + token.text.size;
  if (memchr(token.text.data, '"', token.text.size)) {
    if (after == end || (*after == '\\' && end - after <= 2 && !strchr(after, '\n')))
      return "the file ends inside this string; was it cut short?";
    if (weft_str_find(token.text, WEFT_STR("\xe2\x80\x9d")))
      return "this string ends with a curly quote; use a straight one (\")";
    return *after == '\\' ? "this string has an unknown escape; there are \\\", \\\\, \\n, \\t and \\ with two hex digits"
                          : "this string is not closed on its line";
  }
  if (strchr("%^#!@", *token.text.data) && *token.text.data && (after == end || (unsigned char)*after >= 0x80))
    return after == end ? "the file ends inside this name; was it cut short?" : weft_describe_stray(weft_str_between(after, end));
  switch (*token.text.data) {
  case '%': return "expected the name of a value after '%'";
  case '^': return "expected the name of a block after '^'";
  case '#': return "expected the name of an attribute after '#'";
  case '!': return "expected the name of a type after '!'";
  case '@': return "expected a letter, '_' or a string after '@'";
  case '.': return "unexpected '.'";
  default: return weft_describe_stray(weft_str_between(token.text.data, end));
  }
}

bool weft_is_word(weft_str text) {
  for (size_t i = 0; i < text.size; i++) {
    char c = text.data[i];
    bool is_letter = weft_is_letter(c) || c == '_';
    if (!is_letter && !(i && (weft_is_digit(c) || c == '$' || c == '.')))
      return false;
  }
  return text.size > 0;
}
