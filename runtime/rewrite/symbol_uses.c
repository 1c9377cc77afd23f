// One walk finds the uses, and enters only the attributes that have a reference somewhere inside. They are linked
// afterwards, when the array that holds them has stopped moving.
#include "rewrite/symbol_uses.h"

#include "ir/symbol.h"
#include "rewrite/analysis.h"

static bool mentions_symbols(const weft_attr *attr) { return attr && (attr->kinds & WEFT_KIND_BIT(WEFT_ATTR_SYMBOL)); }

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
  if (!mentions_symbols(attr))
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

static bool find_inside(finder *self, scope where, const weft_op *parent) {
  if (weft_op_has(parent, WEFT_TRAIT_SYMBOL_TABLE))
    where = (scope){parent, true};
  where.is_plain &= !weft_op_may_be_table(parent);
  for (weft_op *op = weft_walk_next(parent, parent); op; op = weft_walk_skip(parent, op)) {
    for (uint32_t i = 0; i < op->kind->slot_count; i++)
      if (!find_in_attr(self, where, op, weft_op_slots(op)[i]))
        return false;
    if (!find_in_attr(self, where, op, op->extra) || (op->has_control && !find_inside(self, where, op)))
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

static void *compute_for_pass(weft_pass *pass, weft_arena *arena) {
  return weft_symbol_uses_compute(pass->context, pass->op, arena);
}

const weft_symbol_uses *weft_pass_symbol_uses(weft_pass *pass) {
  return weft_pass_analysis(pass, WEFT_ANALYSIS_SYMBOL_USES, compute_for_pass);
}

// ---- Redirecting

// The changes to the attributes of one op.
typedef struct substitution {
  weft_context *context;
  weft_arena *arena;
  weft_map terms; // from old to new: first the references, then each term that has been visited
} substitution;

// Returns a copy of the children of a term that may be changed, or NULL.
static const weft_attr **copy_children(substitution *self, const weft_attr *attr) {
  const weft_attr **children = WEFT_NEW(self->arena, const weft_attr *, attr->count);
  return children ? memcpy(children, attr->children, attr->count * sizeof *children) : NULL;
}

// Records that `attr` is to have other children.
static bool record(substitution *self, const weft_attr *attr, const weft_attr *const *children) {
  weft_attr_parts parts = weft_attr_parts_of(attr);
  parts.children.items = children;
  const weft_attr *changed = weft_attr_intern(self->context, &parts);
  return changed && weft_map_set(&self->terms, self->arena, attr, changed);
}

static bool record_name(substitution *self, const weft_symbol_use *use, const weft_attr *name) {
  const weft_attr *so_far = weft_map_get(&self->terms, use->reference);
  const weft_attr **names = copy_children(self, so_far ? so_far : use->reference);
  if (names)
    names[use->position] = name;
  return names && record(self, use->reference, names);
}

static bool substitute(substitution *self, const weft_attr **place) {
  const weft_attr *attr = *place;
  if (!mentions_symbols(attr) || weft_attr_is_type(attr))
    return true;
  if (!weft_map_get(&self->terms, attr)) {
    const weft_attr **children = copy_children(self, attr);
    for (uint32_t i = 0; children && i < attr->count; i++)
      if (!substitute(self, &children[i]))
        return false;
    if (!children || !record(self, attr, children))
      return false;
  }
  *place = weft_map_get(&self->terms, attr);
  return true;
}

static bool redirect_user(substitution *self, const weft_symbol_use *first, const weft_map *new_names) {
  for (const weft_symbol_use *use = first; use; use = use->next_of_user) {
    const weft_attr *name = weft_map_get(new_names, use->symbol);
    if (name && !record_name(self, use, name))
      return false;
  }
  if (!self->terms.count)
    return true;
  for (uint32_t i = 0; i < first->user->kind->slot_count; i++)
    if (!substitute(self, &weft_op_slots(first->user)[i]))
      return false;
  return substitute(self, &first->user->extra);
}

bool weft_symbol_uses_redirect(weft_context *context, const weft_symbol_uses *uses, const weft_map *new_names) {
  bool succeeded = true;
  for (uint32_t i = 0; succeeded && i < uses->all.count; i++) {
    const weft_symbol_use *use = &uses->all.items[i];
    if (i > 0 && use[-1].user == use->user)
      continue;
    weft_arena_mark mark = weft_arena_save(&context->scratch);
    succeeded = redirect_user(&(substitution){.context = context, .arena = &context->scratch}, use, new_names);
    weft_arena_rewind(&context->scratch, mark);
  }
  return succeeded;
}
