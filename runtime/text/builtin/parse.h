// parse.h: what the readers of builtin types, attributes and locations need of each other. Private to this folder.
//
// A reader is called at the first token of its construct, and follows the conventions of text/parser.h. Those that take
// a `type` treat it as weft_parse_attr does. They use the scratch arena freely: weft_parse_nested rewinds it.
#ifndef WEFT_TEXT_BUILTIN_PARSE_H
#define WEFT_TEXT_BUILTIN_PARSE_H

#include "text/parser.h"

// As weft_parser_error and weft_parser_expected, for functions that return a term.
#define weft_parser_reject(parser, ...) (weft_parser_report(parser, __VA_ARGS__), (const weft_attr *)NULL)
static inline const weft_attr *weft_parser_missing(weft_parser *parser, const char *what) {
  weft_parser_expected(parser, what);
  return NULL;
}

// Reports "expected WHAT" at the current token, which is the one at fault, and returns false.
static inline bool weft_parser_unexpected(weft_parser *parser, const char *what) {
  if (weft_parser_at(parser, WEFT_TOKEN_END))
    return weft_parser_expected(parser, what);
  return weft_parser_error(parser, weft_parser_position(parser), "expected %s", what);
}

// Takes the keyword that a construct starts with, and the '<' after it.
bool weft_parser_open(weft_parser *parser);

// ---- parse_attr.c

typedef const weft_attr *weft_reader(weft_parser *parser, const weft_type *type);

// Calls the reader of a term that may hold others: one level deeper, and with its own use of the scratch arena.
const weft_attr *weft_parse_nested(weft_parser *parser, weft_reader *read, const weft_type *type);
// Returns `term`, or reports at `position` that it is too deep or too large. Aliases and operators can build a term
// that is far beyond its text.
const weft_attr *weft_parser_check_limits(weft_parser *parser, const weft_attr *term, const char *position);
// Reads a string token as an attribute with no type.
const weft_attr *weft_parse_string(weft_parser *parser);
// Reads `: type` into `type`, unless that is known already or no colon follows. `none` is the same as no type.
bool weft_parse_optional_type(weft_parser *parser, const weft_type **type);

// ---- parse_shaped.c

// Reads `2x3x` as an `array<i64>`.
const weft_attr *weft_parse_static_sizes(weft_parser *parser);
weft_reader weft_parse_vector, weft_parse_tensor, weft_parse_memref, weft_parse_strided;
// Refuses a tensor type that a syntax has put together, if it could not have been written.
bool weft_parser_check_implied_tensor(weft_parser *parser, const weft_type *type, const char *position);

// ---- parse_scalar.c

// A number, `true` or `false`, whose type may not be known yet.
typedef struct weft_numeral {
  weft_token token;
  bool negative;
} weft_numeral;

static inline bool weft_parser_at_number(const weft_parser *parser) {
  return weft_parser_at(parser, WEFT_TOKEN_INTEGER) || weft_parser_at(parser, WEFT_TOKEN_FLOAT);
}
static inline bool weft_parser_at_bool(const weft_parser *parser) {
  return weft_parser_at_word(parser, "true") || weft_parser_at_word(parser, "false");
}

bool weft_parse_numeral(weft_parser *parser, weft_numeral *numeral);
// Returns room in the scratch arena for the bits of an integer, index or float type, or NULL.
uint64_t *weft_parser_allocate_bits(weft_parser *parser, const weft_type *type);
// Converts a numeral to the bits of a value of `type`, or reports why it is not one.
bool weft_numeral_convert(weft_parser *parser, const weft_numeral *numeral, const weft_type *type, uint64_t *bits);
// Reads a number and its optional `: type`.
weft_reader weft_parse_number;
// Reads an integer with no sign that is at most `most`. `what` names it in errors, as in "a line number".
bool weft_parse_natural(weft_parser *parser, uint64_t most, const char *what, uint64_t *value);
// Decodes the string token `"0x..."` into the scratch arena. `data` is NULL on failure.
weft_str weft_parser_decode_hex(weft_parser *parser, weft_token token);

// ---- parse_elements.c

weft_reader weft_parse_dense, weft_parse_sparse, weft_parse_dense_resource, weft_parse_dense_array;

// ---- parse_affine.c

weft_reader weft_parse_affine_map, weft_parse_affine_set;

// ---- parse_location.c

// Reads `loc(...)`.
weft_reader weft_parse_location_attr;

// ---- parse_extended.c

// Whether the current token, which starts with '#' or '!', is the use of an alias.
bool weft_parser_at_alias(const weft_parser *parser);
// Reads what starts with '#' or '!': an alias, or a type or attribute of a dialect.
weft_reader weft_parse_extended;

// ---- parse_definitions.c

// Reads the use of an alias that is already defined.
const weft_attr *weft_parse_alias(weft_parser *parser);
// Reads the use of an alias for a location, which may be defined later.
bool weft_parse_location_alias(weft_parser *parser, weft_loc *loc);
weft_reader weft_parse_distinct;

// ---- parse_metadata.c

bool weft_parse_metadata(weft_parser *parser);
// Reads a word or a string. The text may be in the scratch arena.
bool weft_parse_resource_key(weft_parser *parser, weft_str *key);

#endif
