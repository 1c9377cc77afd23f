// reader.h: what the lexer, the grammar and its actions share.
//
// If memory runs out, a constructor returns a spare node so that no action need check; the tree is then thrown away.
#ifndef WEFT_GEN_READER_H
#define WEFT_GEN_READER_H

#include "support/text.h"
#include "syntax/ast.h"

enum { WEFT_DEF_NESTING_LIMIT = 200 };

typedef struct weft_reader {
  weft_context *context;
  weft_arena *arena;
  const weft_source *source;
  const char *cursor;
  weft_decl *decls;
  const char *last_error; // its position, or NULL
  bool failed;
  weft_term spare_term;
  weft_decl spare_decl;
} weft_reader;

// Bison's location type.
typedef struct weft_extent {
  const char *begin, *end;
} weft_extent;

typedef struct weft_terms {
  weft_term *first, *last;
} weft_terms;

typedef struct weft_decls {
  weft_decl *first, *last;
} weft_decls;

void weft_reader_error(weft_reader *reader, const char *position, const char *format, ...) WEFT_PRINTF(3, 4);

// The values of tokens.
weft_term *weft_read_name(weft_reader *reader, weft_extent extent);
weft_term *weft_read_integer(weft_reader *reader, weft_extent extent);
weft_term *weft_read_string(weft_reader *reader, weft_extent extent);
weft_term *weft_read_text_block(weft_reader *reader, weft_extent extent);
weft_str weft_read_doc(weft_reader *reader, weft_extent extent);

// A term made of `parts` that covers `whole`, and is located at the token `focus`.
weft_term *weft_make_term(weft_reader *reader, weft_extent whole, weft_extent focus, weft_term parts);
// `right` is NULL for a prefix operator.
weft_term *weft_make_operator(weft_reader *reader, weft_extent whole, weft_extent symbol, weft_term *left,
                              weft_term *right);
weft_term *weft_make_each(weft_reader *reader, weft_extent whole, weft_term *item, weft_term *variables,
                          weft_term *lists, weft_term *filter);
// `left.right` as one name.
weft_term *weft_make_path(weft_reader *reader, weft_extent whole, const weft_term *left, const weft_term *right);
weft_decl *weft_make_decl(weft_reader *reader, weft_extent keyword, weft_decl parts);

static inline weft_term *weft_with_label(weft_term *term, weft_term *label) {
  term->label = label;
  return term;
}

static inline weft_term *weft_in_parentheses(weft_term *term, weft_extent whole) {
  term->span = weft_str_between(whole.begin, whole.end);
  term->is_parenthesized = true;
  return term;
}

static inline weft_decl *weft_with_doc(weft_decl *decl, weft_str doc) {
  decl->doc = doc;
  return decl;
}

static inline weft_terms weft_add_term(weft_terms list, weft_term *term) {
  *(list.last ? &list.last->next : &list.first) = term;
  return (weft_terms){list.first, term};
}

static inline weft_decls weft_add_decl(weft_decls list, weft_decl *decl) {
  *(list.last ? &list.last->next : &list.first) = decl;
  return (weft_decls){list.first, decl};
}

#endif
