// text.h: reads and writes MLIR text.
#ifndef WEFT_TEXT_H
#define WEFT_TEXT_H

#include "weft/dialect.h"

// Past a limit, the parser or the verifier reports an error.
enum {
  WEFT_NESTING_LIMIT = 1024,     // levels of regions; also of types and attributes
  WEFT_NUMBER_LIMIT = 100000,    // characters of an integer or float literal
  WEFT_EXPANSION_LIMIT = 1 << 24 // terms in a type or attribute once its aliases are written out
};

// Appends the ops of a source to `block`. On failure it reports one error and leaves `block` as it was. It does not
// verify.
bool weft_parse_source(weft_context *context, const weft_source *source, weft_block *block);
// Reads a source that is one type or attribute and nothing else.
const weft_attr *weft_parse_source_attr(weft_context *context, const weft_source *source);

// All zero is mlir-opt's default output.
typedef struct weft_print_options {
  bool generic;     // the custom form is only for ops that verify
  bool locations;   // of every op and block argument
  bool local_scope; // no aliases or file metadata
  bool elides_elements;
  size_t most_elements; // if it does, what is larger and not a splat is left out
} weft_print_options;

// `options` may be NULL. Returns false if the sink fails or memory runs out.
bool weft_op_write(weft_context *context, const weft_op *op, const weft_print_options *options, weft_sink sink);
bool weft_attr_write(weft_context *context, const weft_attr *attr, weft_sink sink);

// A type or attribute as text for a message, cut short if it is long. Valid until the next diagnostic is reported.
const char *weft_attr_text(weft_context *context, const weft_attr *attr);

// ---- For the hooks of a .def. A parsing function that fails has reported why.

weft_context *weft_parser_context(const weft_parser *parser);
// Takes the next token if it is this word or punctuation.
bool weft_parser_accept_text(weft_parser *parser, const char *text);
// Reports "expected WHAT" at the end of the token before, and returns false.
bool weft_parser_expected(weft_parser *parser, const char *what);
const weft_type *weft_parse_type(weft_parser *parser);
// If `type` is given, an attribute that has a type gets that one, and does not show it.
const weft_attr *weft_parse_attr(weft_parser *parser, const weft_type *type);

void weft_print_text(weft_printer *printer, const char *text);
// Prints a type too.
void weft_print_attr(weft_printer *printer, const weft_attr *attr);
// Leaves out the `: type` that the attribute would end with.
void weft_print_untyped(weft_printer *printer, const weft_attr *attr);

#endif
