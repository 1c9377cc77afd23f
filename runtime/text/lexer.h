// lexer.h: the tokens of MLIR text.
#ifndef WEFT_TEXT_LEXER_H
#define WEFT_TEXT_LEXER_H

#include "weft/base.h"

// Punctuation of one character is its own kind: '(' ')' '[' ']' '{' '}' '<' '>' ',' ':' '=' '+' '-' '*' '/' '?' '|'.
enum {
  WEFT_TOKEN_END = 0,
  WEFT_TOKEN_WORD = 256,     // a bare identifier or keyword
  WEFT_TOKEN_VALUE,          // %name
  WEFT_TOKEN_BLOCK,          // ^name
  WEFT_TOKEN_SYMBOL,         // @name or @"name"
  WEFT_TOKEN_HASH,           // #name
  WEFT_TOKEN_BANG,           // !name
  WEFT_TOKEN_INTEGER,        // decimal, or 0x and hexadecimal; never signed
  WEFT_TOKEN_FLOAT,          //
  WEFT_TOKEN_STRING,         // with its quotes, and with escapes that are known to be well formed
  WEFT_TOKEN_ARROW,          // ->
  WEFT_TOKEN_ELLIPSIS,       // ...
  WEFT_TOKEN_METADATA_OPEN,  // {-#
  WEFT_TOKEN_METADATA_CLOSE, // #-}
  WEFT_TOKEN_ERROR,          // see weft_lexer_problem
};

typedef struct weft_token {
  int kind;
  weft_str text;
} weft_token;

// Finds the first token at or after `cursor`, in text that has a NUL at `end`.
void weft_lex(const char *cursor, const char *end, weft_token *token);
// What is wrong at a WEFT_TOKEN_ERROR.
const char *weft_lexer_problem(weft_token token, const char *end);
// Whether `text` is one WEFT_TOKEN_WORD.
bool weft_is_word(weft_str text);

#endif
