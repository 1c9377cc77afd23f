// lexer.re: the tokens of MLIR text.
#include "text/lexer.h"

#include "support/text.h"

/*!re2c
re2c:define:YYCTYPE = "unsigned char";
re2c:define:YYCURSOR = next;
re2c:define:YYLIMIT = limit;
re2c:define:YYMARKER = marker;
re2c:yyfill:enable = 0;
re2c:eof = 0;

word        = [a-zA-Z_] [a-zA-Z0-9_$.]*;
suffix      = [0-9]+ | [a-zA-Z_$.-] [a-zA-Z0-9_$.-]*;
hex         = [0-9a-fA-F];
open_string = ["] ([^"\\\n\v\f] | "\\" (["\\nt] | hex{2}))*;
*/

void weft_lex(const char *cursor, const char *end, weft_token *token) {
  const unsigned char *next = (const unsigned char *)cursor, *limit = (const unsigned char *)end, *start, *marker;
  int kind;
  for (;;) {
    while (*next == ' ') // quicker than a trip through the automaton; the NUL at `limit` stops it
      next++;
    start = next;
    /*!re2c
    $                                       { kind = WEFT_TOKEN_END; break; }
    [ \t\r\n\x00]+ | "//" [^\r\n]*          { continue; }
    word                                    { kind = WEFT_TOKEN_WORD; break; }
    "%" suffix                              { kind = WEFT_TOKEN_VALUE; break; }
    "^" suffix                              { kind = WEFT_TOKEN_BLOCK; break; }
    "#" suffix                              { kind = WEFT_TOKEN_HASH; break; }
    "!" suffix                              { kind = WEFT_TOKEN_BANG; break; }
    "@" (word | open_string ["])            { kind = WEFT_TOKEN_SYMBOL; break; }
    [0-9]+ | "0x" hex+                      { kind = WEFT_TOKEN_INTEGER; break; }
    [0-9]+ "." [0-9]* ([eE] [+-]? [0-9]+)?  { kind = WEFT_TOKEN_FLOAT; break; }
    open_string ["]                         { kind = WEFT_TOKEN_STRING; break; }
    "->"                                    { kind = WEFT_TOKEN_ARROW; break; }
    "..."                                   { kind = WEFT_TOKEN_ELLIPSIS; break; }
    "{-#"                                   { kind = WEFT_TOKEN_METADATA_OPEN; break; }
    "#-}"                                   { kind = WEFT_TOKEN_METADATA_CLOSE; break; }
    [()[\]{}<>,:=+*/?|-]                    { kind = *start; break; }
    "@"? open_string                        { kind = WEFT_TOKEN_ERROR; break; }
    *                                       { kind = WEFT_TOKEN_ERROR; break; }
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
    bool is_letter = ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '_';
    if (!is_letter && !(i && ((c >= '0' && c <= '9') || c == '$' || c == '.')))
      return false;
  }
  return text.size > 0;
}
