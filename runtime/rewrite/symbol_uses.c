// One walk finds the uses, and enters only the attributes and types that have a reference somewhere inside. They are
// linked afterwards, when the array that holds them has stopped moving.
#include "rewrite/symbol_uses.h"

#include "ir/symbol.h"
#include "rewrite/analysis.h"

// ---- Finding

typedef struct finder {
  weft_symbol_uses *uses;
  weft_arena *arena;
  weft_symbols symbols;
  weft_map last_user; // of each term, so that one that is shared is visited once for each op
} finder;

// Where references are looked up.
typedef struct scope {
  const weft_op *table; // NULL if it is outside the root
  bool is_plain;
} scope;

static bool find_in_reference(finder *self, scope where, weft_op *user, const weft_attr *reference) {
  uint32_t start = self->uses->all.count;
  const weft_op *table = where.table;
  for (uint32_t i = 0; i < reference->count; i++) {
    bool is_table = table && weft_op_has(table, WEFT_TRAIT_SYMBOL_TABLE);
    if (is_table && !weft_symbols_index(&self->symbols, table))
      return false;
    weft_op *symbol = weft_symbols_find(&self->symbols, table, reference->children[i]);
    if (!symbol) {
      self->uses->all.count = start;
      break;
    }
    weft_symbol_use use = {
        .user = user, .symbol = symbol, .reference = reference, .position = i, .is_plain = where.is_plain};
    if (!WEFT_PUSH(self->arena, self->uses->all, use))
      return false;
    table = symbol;
  }
  return true;
}

static bool find_in_attr(finder *self, scope where, weft_op *user, const weft_attr *attr) {
  if (!weft_attr_mentions_symbols(attr))
    return true;
  if (attr->kind == WEFT_ATTR_SYMBOL)
    return find_in_reference(self, where, user, attr);
  if (weft_map_get(&self->last_user, attr) == user)
    return true;
  where.is_plain &= !weft_attr_is_type(attr);
  for (uint32_t i = 0; i < attr->count; i++)
    if (!find_in_attr(self, where, user, attr->children[i]))
      return false;
  return find_in_attr(self, where, user, attr->type) &&
         weft_map_set(&self->last_user, &self->symbols.arena, attr, user);
}

typedef struct search {
  finder *finder;
  scope where;
  weft_op *user;
} search;

static bool find_in_place(void *state, const weft_attr **place) {
  const search *self = state;
  return find_in_attr(self->finder, self->where, self->user, *place);
}

static bool find_inside(finder *self, scope where, const weft_op *parent) {
  if (weft_op_has(parent, WEFT_TRAIT_SYMBOL_TABLE))
    where = (scope){parent, true};
  where.is_plain &= !weft_op_may_be_table(parent);
  for (weft_op *op = weft_walk_next(parent, parent); op; op = weft_walk_skip(parent, op)) {
    if (!weft_op_visit_mentions(op, find_in_place, &(search){self, where, op}) ||
        (op->has_control && !find_inside(self, where, op)))
      return false;
  }
  return true;
}

static bool link_uses(weft_symbol_uses *uses, weft_arena *arena) {
  for (uint32_t i = uses->all.count; i-- > 0;) {
    weft_symbol_use *use = &uses->all.items[i];
    use->next_of_symbol = weft_symbol_uses_of(uses, use->symbol);
    use->next_of_user = weft_symbol_uses_by(uses, use->user);
    if (!weft_map_set(&uses->by_symbol, arena, use->symbol, use) ||
        !weft_map_set(&uses->by_user, arena, use->user, use))
      return false;
  }
  return true;
}

weft_symbol_uses *weft_symbol_uses_compute(weft_context *context, const weft_op *root, weft_arena *arena) {
  finder self = {.uses = WEFT_NEW(arena, weft_symbol_uses, 1),
                 .arena = arena,
                 .symbols = {.context = context, .arena.heap = &context->heap}};
  bool succeeded = self.uses && find_inside(&self, (scope){0}, root) && link_uses(self.uses, arena);
  weft_arena_free(&self.symbols.arena);
  return succeeded ? self.uses : NULL;
}

const weft_symbol_use *weft_symbol_uses_of(const weft_symbol_uses *uses, const weft_op *symbol) {
  return weft_map_get(&uses->by_symbol, symbol);
}

const weft_symbol_use *weft_symbol_uses_by(const weft_symbol_uses *uses, const weft_op *user) {
  return weft_map_get(&uses->by_user, user);
}

static void *compute_for_pass(weft_pass *pass, weft_arena *arena) {
  return weft_symbol_uses_compute(pass->context, pass->op, arena);
}

const weft_symbol_uses *weft_pass_symbol_uses(weft_pass *pass) {
  return weft_pass_analysis(pass, WEFT_ANALYSIS_SYMBOL_USES, compute_for_pass);
}

// ---- Redirecting

// The changes to one op.
typedef struct substitution {
  weft_reference_rewriter rewriter;
  weft_map names; // from each reference that changes to an array with its new names, and NULL for the others
} substitution;

static bool record_name(substitution *self, const weft_symbol_use *use, const weft_attr *name) {
  const weft_attr **names = weft_map_get(&self->names, use->reference);
  if (!names) {
    names = WEFT_NEW(self->rewriter.arena, const weft_attr *, use->reference->count);
    if (!names || !weft_map_set(&self->names, self->rewriter.arena, use->reference, names))
      return false;
  }
  names[use->position] = name;
  return true;
}

static void rename_reference(void *state, const weft_attr *reference, const weft_attr **names) {
  const substitution *self = state;
  const weft_attr *const *changed = weft_map_get(&self->names, reference);
  for (uint32_t i = 0; changed && i < reference->count; i++)
    names[i] = changed[i] ? changed[i] : names[i];
}

static bool substitute(void *state, const weft_attr **place) {
  const weft_attr *attr = weft_attr_rewrite_references(state, *place);
  if (attr)
    *place = attr;
  return attr != NULL;
}

static bool redirect_user(weft_context *context, const weft_symbol_use *first, const weft_map *new_names) {
  substitution self = {.rewriter = {context, &context->scratch, rename_reference, .state = &self}};
  for (const weft_symbol_use *use = first; use; use = use->next_of_user) {
    const weft_attr *name = weft_map_get(new_names, use->symbol);
    if (name && !record_name(&self, use, name))
      return false;
  }
  return !self.names.count || weft_op_visit_mentions(first->user, substitute, &self.rewriter);
}

bool weft_symbol_uses_redirect(weft_context *context, const weft_symbol_uses *uses, const weft_map *new_names) {
  bool succeeded = true;
  for (uint32_t i = 0; succeeded && i < uses->all.count; i++) {
    const weft_symbol_use *use = &uses->all.items[i];
    if (i > 0 && use[-1].user == use->user)
      continue;
    weft_arena_mark mark = weft_arena_save(&context->scratch);
    succeeded = redirect_user(context, use, new_names);
    weft_arena_rewind(&context->scratch, mark);
  }
  return succeeded;
}
