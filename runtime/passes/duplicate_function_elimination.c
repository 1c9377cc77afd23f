// duplicate_function_elimination.c: in each table, keeps the first of the functions that differ only in name.
//
// All functions are compared before any reference changes, so two that become equal by this pass are left for the next.
#include "builtin.def.h"

#include "ir/context.h"
#include "rewrite/equivalence.h"
#include "rewrite/symbol_uses.h"

typedef struct merger {
  weft_context *context;
  const weft_symbol_uses *uses;
  weft_arena arena;
  weft_op_set originals;             // of one table
  weft_map new_names;                // from each duplicate to the name of its original
  WEFT_VECTOR(weft_op *) duplicates; // each comes before any that contains it
} merger;

static bool is_function_definition(weft_context *context, const weft_op *op) {
  if (!weft_op_defines_symbol(op) || !weft_op_implements(op, &weft_builtin_func_like_info))
    return false;
  const weft_region *body = weft_builtin_callable_body(context, op);
  return body && body->first && !weft_symbol_is_declaration(context, op);
}

static bool can_go(const merger *self, const weft_op *function) {
  for (const weft_symbol_use *use = weft_symbol_uses_of(self->uses, function); use; use = use->next_of_symbol)
    if (!use->is_plain)
      return false;
  return !function->result_count && !weft_symbol_is_retained(self->context, function);
}

static bool classify(merger *self, weft_op *function) {
  weft_op_match match;
  if (!weft_op_set_find(&self->originals, function, &match))
    return false;
  if (!match.op)
    return weft_op_set_add(&self->originals, function, match);
  return !can_go(self, function) ||
         (weft_map_set(&self->new_names, &self->arena, function, weft_symbol_name(match.op)) &&
          WEFT_PUSH(&self->arena, self->duplicates, function));
}

static bool find_duplicates(merger *self, const weft_op *table) {
  weft_op_set_rewind(&self->originals, NULL);
  for (weft_op *op = weft_walk_next(table, table); op; op = weft_walk_skip(table, op))
    if (is_function_definition(self->context, op) && !classify(self, op))
      return false;
  return true;
}

bool weft_builtin_duplicate_function_elimination_run(weft_pass *pass) {
  merger self = {.context = pass->context, .uses = weft_pass_symbol_uses(pass), .arena.heap = &pass->context->heap};
  self.originals.arena = &self.arena;
  bool succeeded = self.uses != NULL;
  for (weft_op *op = weft_walk_up_first(pass->op); succeeded && op; op = weft_walk_up_next(pass->op, op))
    succeeded = !weft_op_has(op, WEFT_TRAIT_SYMBOL_TABLE) || find_duplicates(&self, op);
  succeeded = succeeded && weft_symbol_uses_redirect(pass->context, self.uses, &self.new_names);
  for (uint32_t i = 0; succeeded && i < self.duplicates.count; i++)
    weft_op_erase(pass->context, self.duplicates.items[i]);
  pass->changed_nothing = !self.duplicates.count;
  weft_arena_free(&self.arena);
  return succeeded;
}
