// symbol.h: symbols, and the tables that hold them.
//
// An op with the SymbolTable trait is a scope for the named ops directly inside it. `@a` is looked up in the nearest
// table round the op that mentions it, and nowhere else; `@a::@b` then looks for `b` in the table `a`.
#ifndef WEFT_SYMBOL_H
#define WEFT_SYMBOL_H

#include "weft/dialect.h"

// The string that names a symbol, or NULL if `op` is not one. An op that declares no symbol is one all the same if it
// has a `sym_name`.
const weft_attr *weft_symbol_name(const weft_op *op);
weft_visibility weft_symbol_visibility(const weft_op *op);
// Returns false if memory runs out or the op has no way to state that visibility.
bool weft_symbol_set_visibility(weft_context *context, weft_op *op, weft_visibility visibility);
// Whether the symbol is only declared here; whether it must be kept even if nothing refers to it.
bool weft_symbol_is_declaration(weft_context *context, const weft_op *op);
bool weft_symbol_is_retained(weft_context *context, const weft_op *op);
// Whether another module is to define it: it is a declaration, or its .def calls it `external`.
bool weft_symbol_is_external(weft_context *context, const weft_op *op);

// The table that the references in `op` are looked up in. NULL if there is none, or if an unregistered op that might be
// a table stands in between.
weft_op *weft_symbol_scope(const weft_op *op);

// A cache of tables, each indexed when it is first used. It knows of no change made to them behind its back.
weft_symbols *weft_symbols_create(weft_context *context);
void weft_symbols_destroy(weft_symbols *symbols);

// The first symbol called `name` (a string) directly inside `table`, or NULL.
weft_op *weft_symbols_find(weft_symbols *symbols, const weft_op *table, const weft_attr *name);
// The symbol that `reference` denotes in an attribute of `user`, or NULL.
weft_op *weft_symbols_resolve(weft_symbols *symbols, const weft_op *user, const weft_attr *reference);

// Renames a symbol and every reference to it in an attribute or a type, those from outer tables included. If the name
// is taken or memory runs out, it reports an error and changes nothing.
bool weft_symbols_rename(weft_symbols *symbols, weft_op *symbol, weft_str name);

#endif
