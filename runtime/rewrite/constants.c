// constants.c: keeps one op for each constant, at the start of its scope, where it dominates every use.
//
// A scope is a region that may be isolated from above. No op is named here: a new constant is made by whichever
// ConstantLike op accepts its value and type.
#include "ir/eval.h"
#include "rewrite/greedy.h"
#include "rewrite/match.h"

typedef struct constant_key {
  weft_region *scope;
  const weft_op_kind *kind;
  const weft_attr *attr;
  const weft_type *type;
} constant_key;

// Whether ops of a kind say nothing but their value, and may stand anywhere.
static bool is_plain_constant(const weft_op_info *info) {
  return info->definition.traits & WEFT_TRAIT_CONSTANT_LIKE && info->definition.slots.count == 1 &&
         info->results.count == 1 && !info->operands.count && !info->regions.count && !info->parents.count;
}

static weft_region *scope_of(const weft_rewriter *self, const weft_op *op) {
  for (const weft_op *owner = weft_op_parent(op);; op = owner, owner = weft_op_parent(op))
    if (owner == self->root || weft_op_has(owner, WEFT_TRAIT_ISOLATED_FROM_ABOVE) || !weft_op_is_registered(owner))
      return op->block->region;
}

static weft_op *find(const weft_rewriter *self, const constant_key *key) {
  weft_op *op = weft_map_get_text(&self->constants, (weft_str){(const char *)key, sizeof *key});
  return op && op->block == key->scope->first ? op : NULL;
}

static bool remember(weft_rewriter *self, const constant_key *key, const weft_op *op) {
  constant_key *kept = WEFT_NEW(&self->arena, constant_key, 1);
  if (!kept)
    return false;
  *kept = *key;
  return weft_map_set_text(&self->constants, &self->arena, (weft_str){(const char *)kept, sizeof *kept}, op);
}

// A shared constant belongs to no one place in the source.
static void hoist(weft_op *op, weft_block *entry) {
  weft_op_move(op, entry, entry->first);
  op->loc = WEFT_LOC_UNKNOWN;
}

void weft_rewriter_share_constant(weft_rewriter *rewriter, weft_op *op) {
  if (!weft_op_has(op, WEFT_TRAIT_CONSTANT_LIKE) || !is_plain_constant(op->kind->info))
    return;
  constant_key key = {scope_of(rewriter, op), op->kind, weft_op_slot(op, 0), op->results[0].type};
  weft_op *known = find(rewriter, &key);
  if (known && known != op) {
    known->loc = WEFT_LOC_UNKNOWN;
    weft_rewriter_replace(rewriter, op, (weft_value *[]){known->results});
    return;
  }
  if (known || !remember(rewriter, &key, op))
    return;
  if (op->block != key.scope->first || (op->previous && !is_plain_constant(op->previous->kind->info))) {
    hoist(op, key.scope->first);
    rewriter->changed = true;
  }
}

// ---- New constants

static void list_constant_kinds(weft_rewriter *self) {
  for (uint32_t i = 0; i < self->context->dialects.count; i++) {
    const weft_dialect_info *dialect = self->context->dialects.items[i];
    for (uint32_t k = 0; k < dialect->ops.count; k++)
      if (is_plain_constant(dialect->ops.items[k]))
        WEFT_PUSH(&self->arena, self->constant_kinds, weft_op_kind_of(self->context, dialect->ops.items[k]));
  }
}

// Whether a new constant would verify, as far as that can be told without its surroundings.
static bool is_valid(weft_context *context, const weft_op *op) {
  const weft_definition *definition = &op->kind->info->definition;
  weft_scope scope = weft_op_scope(context, op, NULL);
  if (!weft_satisfies(&scope, definition->slots.items[0].constraint, weft_op_slot(op, 0)) ||
      !weft_satisfies(&scope, op->kind->info->results.items[0].constraint, op->results[0].type))
    return false;
  for (uint32_t i = 0; i < definition->conditions.count; i++) {
    const weft_condition *condition = &definition->conditions.items[i];
    if (condition->phase != WEFT_AFTER_SYMBOLS && !weft_datum_holds(weft_eval(&scope, condition->holds)))
      return false;
  }
  return true;
}

// NULL if the key's kind of op cannot hold the constant.
static weft_op *create_if_valid(weft_context *context, const constant_key *key, weft_loc loc) {
  weft_op_parts parts = {key->kind, loc, .result_types = {&key->type, 1}, .slots = &key->attr};
  weft_op *op = key->kind ? weft_op_create(context, &parts) : NULL;
  if (!op || is_valid(context, op))
    return op;
  weft_op_erase(context, op);
  return NULL;
}

weft_op *weft_constant_create(weft_context *context, const weft_op *user, const weft_attr *attr,
                              const weft_type *type) {
  const weft_dialect_info *dialect = user->kind->dialect;
  weft_op *op = NULL;
  for (uint32_t i = 0; !op && attr && i < dialect->ops.count; i++)
    if (is_plain_constant(dialect->ops.items[i]))
      op = create_if_valid(context, &(constant_key){NULL, weft_op_kind_of(context, dialect->ops.items[i]), attr, type},
                           user->loc);
  return op;
}

static weft_op *create(weft_rewriter *self, const constant_key *key) {
  weft_op *op = create_if_valid(self->context, key, WEFT_LOC_UNKNOWN);
  if (!op)
    return NULL;
  if (!remember(self, key, op)) {
    weft_op_erase(self->context, op);
    return NULL;
  }
  hoist(op, key->scope->first);
  weft_rewriter_enqueue(self, op);
  return op;
}

// Tries the ops of one dialect, or of all if that is NULL.
static weft_op *find_or_create(weft_rewriter *self, constant_key key, const weft_dialect_info *dialect) {
  weft_op *op = NULL;
  for (uint32_t i = 0; !op && i < self->constant_kinds.count; i++) {
    key.kind = self->constant_kinds.items[i];
    if ((!dialect || key.kind->dialect == dialect) && !(op = find(self, &key)))
      op = create(self, &key);
  }
  return op;
}

weft_value *weft_rewriter_constant(weft_rewriter *rewriter, const weft_op *user, const weft_attr *attr,
                                   const weft_type *type) {
  if (!attr || !type)
    return NULL;
  if (!rewriter->constant_kinds.count)
    list_constant_kinds(rewriter);
  constant_key key = {scope_of(rewriter, user), NULL, attr, type};
  weft_op *op = find_or_create(rewriter, key, user->kind->dialect);
  op = op ? op : find_or_create(rewriter, key, NULL);
  return weft_op_result(op);
}
