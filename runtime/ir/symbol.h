// symbol.h: the inside of a cache of symbol tables, for renaming and for the verifier.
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

// Nothing says that an unregistered op with one region is not a symbol table.
static inline bool weft_op_may_be_table(const weft_op *op) {
  return !weft_op_is_registered(op) && weft_op_regions(op).count == 1;
}

#endif
