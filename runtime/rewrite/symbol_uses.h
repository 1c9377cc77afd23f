// symbol_uses.h: the symbol uses of weft/analysis.h, for use outside a pass and for renaming.
#ifndef WEFT_REWRITE_SYMBOL_USES_H
#define WEFT_REWRITE_SYMBOL_USES_H

#include "support/map.h"
#include "weft/analysis.h"
#include "weft/internal/tables.h"
#include "weft/symbol.h"

struct weft_symbol_uses {
  WEFT_VECTOR(weft_symbol_use) all; // in the order of a walk
  weft_map by_symbol, by_user;
};

// The uses inside `root`, allocated in `arena`; NULL if memory runs out.
weft_symbol_uses *weft_symbol_uses_compute(weft_context *context, const weft_op *root, weft_arena *arena);

// Changes the references to many symbols at once; `new_names` maps symbols to strings. The symbols keep their names,
// and `uses` is out of date afterwards. If memory runs out, it returns false with some references changed.
bool weft_symbol_uses_redirect(weft_context *context, const weft_symbol_uses *uses, const weft_map *new_names);

// Whether an op has a name and its .def calls it a symbol. Passes leave other ops with a `sym_name` alone.
static inline bool weft_op_defines_symbol(const weft_op *op) { return op->kind->info->symbol && weft_symbol_name(op); }

#endif
