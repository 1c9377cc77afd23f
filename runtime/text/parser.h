// parser.h: the state of the MLIR parser, and what its files need of each other.
//
// It is a recursive-descent parser with one token of lookahead, and stops at its first error. A function that fails
// returns NULL or false, having reported why unless memory ran out. Nothing is cleaned up on the way out: the entry
// point rewinds the arenas.
#ifndef WEFT_TEXT_PARSER_H
#define WEFT_TEXT_PARSER_H

#include "ir/context.h"
#include "ir/lists.h"
#include "support/map.h"
#include "text/lexer.h"
#include "weft/text.h"

typedef WEFT_VECTOR(weft_named_attr) weft_entry_vector;

struct weft_parser {
  weft_context *context;
  const weft_source *source;
  weft_token token;         // the next one, not yet taken
  const char *previous_end; // of the last one taken
  bool failed;              // an error has been reported, and no other will be

  weft_arena arena;    // lasts until the end of the source
  weft_arena *scratch; // rewound after each op
  uint32_t attr_depth, region_depth;
  bool keeps_names; // inside an op with that trait

  const weft_dialect_info *custom_dialect;  // of the op whose custom form this is; its Bare types need no prefix
  const weft_dialect_info *default_dialect; // of op names that have no prefix
  struct weft_op_draft *draft;              // the innermost op that is being read in custom form
  const struct weft_op_draft *asm_owner;    // the op whose region this is, if that is written `asm {...}`
  struct weft_names *names;                 // of values and blocks
  struct weft_definitions *definitions;     // aliases, distinct attributes and resources; NULL until there is one
  weft_map bare_types;                      // those that have been read, by spelling
};

// ---- parser.c: fragments

// Makes up what a fragment uses and does not define. The names have their sigils.
typedef struct weft_supplier {
  weft_value *(*value)(void *state, weft_str name, const weft_type *type);
  bool (*block)(void *state, weft_str name, weft_block *block); // must put the block in the fragment's region
  void *state;
} weft_supplier;

// Reads ops into `block`, and labelled blocks after it in its region. After a failure that region is not to be used.
bool weft_parse_fragment(weft_context *context, const weft_source *source, weft_block *block,
                         const weft_supplier *supplier);

// ---- parser.c: tokens and errors

static inline void weft_parser_advance(weft_parser *parser) {
  parser->previous_end = parser->token.text.data + parser->token.text.size;
  weft_lex(parser->previous_end, parser->source->text.data + parser->source->text.size, &parser->token);
}

// Carries on from `position`, which may be inside the current token, as in `4xf32`.
static inline void weft_parser_resume_at(weft_parser *parser, const char *position) {
  parser->token.text = (weft_str){position, 0};
  weft_parser_advance(parser);
}

static inline bool weft_parser_at(const weft_parser *parser, int kind) { return parser->token.kind == kind; }
static inline bool weft_parser_at_word(const weft_parser *parser, const char *word) {
  return parser->token.kind == WEFT_TOKEN_WORD && weft_str_is(parser->token.text, word);
}

static inline bool weft_parser_accept(weft_parser *parser, int kind) {
  if (!weft_parser_at(parser, kind))
    return false;
  weft_parser_advance(parser);
  return true;
}

static inline bool weft_parser_accept_word(weft_parser *parser, const char *word) {
  return weft_parser_at_word(parser, word) && weft_parser_accept(parser, WEFT_TOKEN_WORD);
}

// `what` completes "expected ...", as in "')' to end the list of operands".
static inline bool weft_parser_expect(weft_parser *parser, int kind, const char *what) {
  if (weft_parser_accept(parser, kind))
    return true;
  weft_parser_expected(parser, what);
  return false;
}

static inline const char *weft_parser_position(const weft_parser *parser) { return parser->token.text.data; }
static inline weft_loc weft_parser_loc(const weft_parser *parser, const char *position) {
  return parser->source->start + (weft_loc)(position - parser->source->text.data);
}

// Reports an error at a position in the source, and yields false. If the current token is malformed, it reports that
// instead, as the likelier cause.
void weft_parser_report(weft_parser *parser, const char *position, const char *format, ...) WEFT_PRINTF(3, 4);
#define weft_parser_error(parser, ...) (weft_parser_report(parser, __VA_ARGS__), false)
// Like weft_parser_expected, but at the current token: for one that stands in the place of the right one.
bool weft_parser_expected_here(weft_parser *parser, const char *what);

// Brackets a recursive step into a type, attribute, location or affine expression.
bool weft_parser_enter(weft_parser *parser);
static inline void weft_parser_leave(weft_parser *parser) { parser->attr_depth--; }

// The text that a string token stands for. It may be in the scratch arena; `data` is NULL if memory ran out.
weft_str weft_parser_unquote(weft_parser *parser, weft_str quoted);
// Reads `@name` or `@"name"` as a string.
const weft_attr *weft_parse_symbol_name(weft_parser *parser);

// ---- Builtin types and attributes. weft_parse_type and weft_parse_attr are in weft/text.h.

// Whether the current token can start a type; an attribute.
bool weft_parser_at_type(const weft_parser *parser);
bool weft_parser_at_attr(const weft_parser *parser);
// Appends one or more types with commas between them. `types` grows in the scratch arena, as do the vectors below.
bool weft_parse_types(weft_parser *parser, weft_attr_vector *types);
// Appends what may follow `->`: a list in parentheses, or one type that is not a function type.
bool weft_parse_result_types(weft_parser *parser, weft_attr_vector *types);
// Reads a bare number, `true` or `false` as a value of an integer, index or float type.
const weft_attr *weft_parse_scalar(weft_parser *parser, const weft_type *type);
// Reads `{name = value, flag}`, and appends its entries in the order written. A repeated name is an error.
bool weft_parse_entries(weft_parser *parser, weft_entry_vector *entries);
// The same, with another reader for the values.
bool weft_parse_entries_with(weft_parser *parser, weft_entry_vector *entries,
                             const weft_attr *(*parse_value)(weft_parser *parser));
// If `loc(...)` follows, reads it into `loc`. It may name an alias that is defined later.
bool weft_parse_trailing_loc(weft_parser *parser, weft_loc *loc);

// Whether the current token starts an alias definition or file metadata; reads one.
bool weft_parser_at_definition(const weft_parser *parser);
bool weft_parse_definition(weft_parser *parser);
// At the end of the source: settles the locations that named an alias before its definition.
bool weft_parser_finish_definitions(weft_parser *parser);

// ---- Declared types and attributes

// Reads what follows `!dialect.name` or `#dialect.name`, and verifies the result. `position` is where the name starts.
const weft_attr *weft_parse_declared(weft_parser *parser, const weft_attr_info *info, const char *position);
// The Bare type that the current token is the name of, or NULL.
const weft_attr_info *weft_parser_bare_type(const weft_parser *parser);

#endif
