// symbol_rename.c: renames a symbol and the references to it.
//
// From its own table a symbol is `@s`; from the table round that, `@t::@s`, and so on outwards. A reference that starts
// with one of those paths, in the matching scope, changes. All new attributes are made before any is stored, so that
// running out of memory changes nothing.
#include "ir/symbol.h"

typedef struct change {
  const weft_attr **place;
  const weft_attr *attr;
} change;

typedef struct renamer {
  weft_context *context;
  weft_arena arena;
  const weft_attr *new_name;
  WEFT_VECTOR(const weft_attr *) path; // to the symbol from the current scope, innermost name first
  weft_reference_rewriter rewriter;    // for the current scope
  WEFT_VECTOR(change) changes;
} renamer;

static void rename_reference(void *state, const weft_attr *reference, const weft_attr **names) {
  const renamer *self = state;
  uint32_t length = self->path.count;
  for (uint32_t i = 0; i < length; i++)
    if (reference->count < length || names[i] != self->path.items[length - 1 - i])
      return;
  names[length - 1] = self->new_name;
}

static bool plan_place(void *state, const weft_attr **place) {
  renamer *self = state;
  const weft_attr *attr = weft_attr_rewrite_references(&self->rewriter, *place);
  return attr && (attr == *place || WEFT_PUSH(&self->arena, self->changes, (change){place, attr}));
}

static bool plan_scope(renamer *self, const weft_op *table) {
  self->rewriter = (weft_reference_rewriter){self->context, &self->arena, rename_reference, .state = self};
  for (weft_op *op = weft_walk_next(table, table); op;) {
    if (!weft_op_visit_mentions(op, plan_place, self))
      return false;
    bool is_scope = weft_op_has(op, WEFT_TRAIT_SYMBOL_TABLE) || weft_op_may_be_table(op);
    op = is_scope ? weft_walk_skip(table, op) : weft_walk_next(table, op);
  }
  return true;
}

// Plans the scopes round `symbol`, a table on the path, as far as each table has a name in the next.
static bool plan_outwards(renamer *self, const weft_op *symbol) {
  for (const weft_op *table; weft_symbol_name(symbol) && (table = weft_op_parent(symbol)); symbol = table) {
    if (!weft_op_has(table, WEFT_TRAIT_SYMBOL_TABLE))
      break;
    if (!WEFT_PUSH(&self->arena, self->path, weft_symbol_name(symbol)) || !plan_scope(self, table))
      return false;
  }
  return true;
}

static bool rename_in(weft_symbols *symbols, renamer *self, weft_op *symbol) {
  weft_context *context = self->context;
  const weft_op *table = weft_op_parent(symbol);
  const weft_attr *old_name = weft_symbol_name(symbol);
  if (!old_name || !table || !weft_op_has(table, WEFT_TRAIT_SYMBOL_TABLE))
    return weft_error(context, symbol->loc, "cannot rename '%s', which is not a symbol in a table",
                      weft_op_name(symbol));
  weft_map *index = weft_symbols_index(symbols, table);
  if (!index || !self->new_name)
    return false;
  const weft_op *holder = weft_map_get(index, self->new_name);
  if (holder == symbol)
    return true;
  if (holder) {
    weft_report(context, WEFT_ERROR, symbol->loc, "cannot rename @%s to @%s, which is taken",
                weft_attr_bytes(old_name).data, weft_attr_bytes(self->new_name).data);
    return weft_note(context, holder->loc, "it is defined here");
  }

  // Renaming comes first because it can change a dictionary that also holds references. Undoing it needs no memory.
  const weft_attr *old_extra = symbol->extra, *old_slots[WEFT_FIELD_LIMIT];
  size_t slots_size = symbol->kind->slot_count * sizeof(weft_attr *);
  memcpy(old_slots, weft_op_slots(symbol), slots_size);
  if (!WEFT_PUSH(&self->arena, self->path, old_name) || !weft_symbol_set_name(context, symbol, self->new_name))
    return false;
  if (!plan_scope(self, table) || !plan_outwards(self, table) ||
      !weft_map_set(index, &symbols->arena, self->new_name, symbol)) {
    memcpy(weft_op_slots(symbol), old_slots, slots_size);
    symbol->extra = old_extra;
    return false;
  }
  for (uint32_t i = 0; i < self->changes.count; i++)
    *self->changes.items[i].place = self->changes.items[i].attr;
  return weft_map_set(index, &symbols->arena, old_name, NULL);
}

bool weft_symbols_rename(weft_symbols *symbols, weft_op *symbol, weft_str name) {
  weft_context *context = symbols->context;
  renamer self = {.context = context, .arena.heap = &context->heap, .new_name = weft_attr_string(context, name)};
  bool renamed = rename_in(symbols, &self, symbol);
  weft_arena_free(&self.arena);
  return weft_context_finish(context, renamed);
}
