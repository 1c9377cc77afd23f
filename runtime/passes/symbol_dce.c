// symbol_dce.c: erases the symbols that nothing live refers to.
//
// It marks and sweeps the ops that are directly inside tables. In a live table, the roots are the ops that are not
// symbols, and the symbols that are retained or can be seen from outside the pass's op.
#include "builtin.def.h"

#include "ir/fields.h"
#include "ir/symbol.h"
#include "rewrite/symbol_uses.h"

typedef struct collector {
  weft_pass *pass;
  const weft_symbol_uses *uses;
  weft_arena arena;
  weft_map live;
  WEFT_VECTOR(const weft_op *) pending; // live, and not yet looked into
} collector;

static bool mark(collector *self, const weft_op *op) {
  return weft_map_get(&self->live, op) ||
         (weft_map_set(&self->live, &self->arena, op, op) && WEFT_PUSH(&self->arena, self->pending, op));
}

// Whether no op outside `root` can refer into `table`.
static bool is_hidden(const weft_op *root, const weft_op *table) {
  for (; weft_op_defines_symbol(table) && weft_symbol_visibility(table) != WEFT_PRIVATE; table = weft_op_parent(table))
    if (table == root)
      return !weft_op_parent(root);
  return true;
}

// A symbol that also has results stays while they are used.
static bool is_root(weft_context *context, const weft_op *op, bool is_table_hidden) {
  if (!weft_op_defines_symbol(op) || weft_symbol_is_retained(context, op) || !weft_op_is_unused(op))
    return true;
  weft_visibility visibility = weft_symbol_visibility(op);
  return visibility == WEFT_PUBLIC || (visibility == WEFT_NESTED && !is_table_hidden);
}

static bool mark_roots(collector *self, const weft_op *table) {
  bool is_table_hidden = is_hidden(self->pass->op, table);
  for (const weft_op *op = weft_walk_next(table, table); op; op = weft_walk_skip(table, op))
    if (is_root(self->pass->context, op, is_table_hidden) && !mark(self, op))
      return false;
  return true;
}

static bool refuse(weft_context *context, const weft_op *live, const weft_op *unknown) {
  weft_report(context, WEFT_ERROR, live->loc, "cannot tell which symbols '%s' uses", weft_op_name(live));
  return weft_note(context, unknown->loc, "'%s' is unregistered and has one region, so it might be a symbol table",
                   weft_op_name(unknown));
}

// Marks what a live op and the ops in it refer to. The tables among them are live too, but only their roots.
static bool trace(collector *self, const weft_op *live) {
  for (const weft_op *op = live; op;) {
    if (weft_op_may_be_table(op))
      return refuse(self->pass->context, live, op);
    for (const weft_symbol_use *use = weft_symbol_uses_by(self->uses, op); use; use = use->next_of_user)
      if (!mark(self, use->symbol))
        return false;
    bool is_table = weft_op_has(op, WEFT_TRAIT_SYMBOL_TABLE);
    if (is_table && !mark_roots(self, op))
      return false;
    op = is_table ? weft_walk_skip(live, op) : weft_walk_next(live, op);
  }
  return true;
}

static void sweep(collector *self) {
  weft_op *root = self->pass->op;
  self->pass->changed_nothing = true;
  for (weft_op *op = weft_walk_next(root, root), *next; op; op = next) {
    bool is_dead = weft_op_has(weft_op_parent(op), WEFT_TRAIT_SYMBOL_TABLE) && !weft_map_get(&self->live, op);
    next = is_dead ? weft_walk_skip(root, op) : weft_walk_next(root, op);
    if (is_dead) {
      weft_op_erase(self->pass->context, op);
      self->pass->changed_nothing = false;
    }
  }
}

bool weft_builtin_symbol_dce_run(weft_pass *pass) {
  collector self = {.pass = pass, .uses = weft_pass_symbol_uses(pass), .arena.heap = &pass->context->heap};
  bool succeeded = self.uses && mark_roots(&self, pass->op);
  while (succeeded && self.pending.count)
    succeeded = trace(&self, self.pending.items[--self.pending.count]);
  if (succeeded)
    sweep(&self);
  weft_arena_free(&self.arena);
  return succeeded;
}
