// symbol_uses.h: which ops refer to which symbols.
//
// It covers the attributes of the ops inside a root, and the tables from that root inwards. `@a::@b` is a use of both
// symbols, and a reference that leads nowhere is a use of none. It is valid until a user or a symbol is added or
// erased.
#ifndef WEFT_REWRITE_SYMBOL_USES_H
#define WEFT_REWRITE_SYMBOL_USES_H

#include "support/map.h"
#include "weft/pass.h"
#include "weft/symbol.h"

typedef struct weft_symbol_use {
  weft_op *user, *symbol;
  const weft_attr *reference;
  uint32_t position; // of the symbol's name in the reference
  // False if the reference is in a type, where it cannot be changed, or under an unregistered op that might be a table.
  bool is_plain;
  const struct weft_symbol_use *next_of_symbol, *next_of_user;
} weft_symbol_use;

typedef struct weft_symbol_uses {
  WEFT_VECTOR(weft_symbol_use) all; // in the order of a walk
  weft_map by_symbol, by_user;
} weft_symbol_uses;

// These return NULL if memory runs out. The first allocates in `arena`, and the second is cached between passes.
weft_symbol_uses *weft_symbol_uses_compute(weft_context *context, const weft_op *root, weft_arena *arena);
const weft_symbol_uses *weft_pass_symbol_uses(weft_pass *pass);

// The first use of a symbol, and the first in the attributes of an op; NULL if there is none.
static inline const weft_symbol_use *weft_symbol_uses_of(const weft_symbol_uses *uses, const weft_op *symbol) {
  return weft_map_get(&uses->by_symbol, symbol);
}
static inline const weft_symbol_use *weft_symbol_uses_by(const weft_symbol_uses *uses, const weft_op *user) {
  return weft_map_get(&uses->by_user, user);
}

// Changes the references to many symbols at once; `new_names` maps symbols to strings. The symbols keep their names,
// and `uses` is out of date afterwards. If memory runs out, it returns false with some references changed.
bool weft_symbol_uses_redirect(weft_context *context, const weft_symbol_uses *uses, const weft_map *new_names);

// Whether an op has a name and its .def calls it a symbol. Passes leave other ops with a `sym_name` alone.
static inline bool weft_op_defines_symbol(const weft_op *op) { return op->kind->info->symbol && weft_symbol_name(op); }

#endif
