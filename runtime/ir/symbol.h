// symbol.h: the inside of a cache of symbol tables, and finding and changing the references in an op.
#ifndef WEFT_IR_SYMBOL_H
#define WEFT_IR_SYMBOL_H

#include "ir/context.h"
#include "weft/symbol.h"

struct weft_symbols {
  weft_context *context;
  weft_arena arena;
  weft_map indexes; // from each table that has been used to a weft_map from names to ops
};

// NULL if memory runs out.
weft_map *weft_symbols_index(weft_symbols *symbols, const weft_op *table);

// Returns false if the op states a visibility that is none of the three.
bool weft_symbol_read_visibility(const weft_op *op, weft_visibility *visibility);
// Changes the name alone.
bool weft_symbol_set_name(weft_context *context, weft_op *op, const weft_attr *name);

static inline bool weft_attr_mentions_symbols(const weft_attr *attr) {
  return attr && (attr->kinds & WEFT_KIND_BIT(WEFT_ATTR_SYMBOL));
}

// Calls `visit`, until it fails, with each place that has a reference somewhere inside: among an op's attributes, the
// types of its results, and those of the arguments of its blocks.
typedef bool weft_mention_visitor(void *state, const weft_attr **place);
bool weft_op_visit_mentions(weft_op *op, weft_mention_visitor *visit, void *state);

typedef struct weft_reference_rewriter {
  weft_context *context;
  weft_arena *arena;
  // May change `names`, which starts as a copy of the children of `reference`.
  void (*rename)(void *state, const weft_attr *reference, const weft_attr **names);
  void *state;
  weft_map rewritten; // so that a shared term is visited once
} weft_reference_rewriter;

// An attribute or type with the references in it renamed; NULL if memory runs out.
const weft_attr *weft_attr_rewrite_references(weft_reference_rewriter *self, const weft_attr *attr);

// Nothing says that an unregistered op with one region is not a symbol table.
static inline bool weft_op_may_be_table(const weft_op *op) {
  return !weft_op_is_registered(op) && weft_op_regions(op).count == 1;
}

#endif
