// symbol.c: the properties of symbols, and looking them up.
#include "ir/symbol.h"

#include "ir/eval.h"

static const char *const visibility_names[] = {
    [WEFT_PUBLIC] = "public", [WEFT_PRIVATE] = "private", [WEFT_NESTED] = "nested"};

// An op that declares no symbol may be one by MLIR's convention, with these attributes.
#define CONVENTIONAL_NAME WEFT_STR("sym_name")
#define CONVENTIONAL_VISIBILITY WEFT_STR("sym_visibility")

const weft_attr *weft_symbol_name(const weft_op *op) {
  const weft_symbol_info *symbol = op->kind->info->symbol;
  const weft_attr *name = symbol ? weft_op_slots(op)[symbol->name] : weft_op_attr(op, CONVENTIONAL_NAME);
  return weft_attr_is(name, WEFT_ATTR_STRING) ? name : NULL;
}

bool weft_symbol_set_name(weft_context *context, weft_op *op, const weft_attr *name) {
  const weft_symbol_info *symbol = op->kind->info->symbol;
  weft_str attr_name = symbol ? weft_attr_bytes(op->kind->slot_names[symbol->name]) : CONVENTIONAL_NAME;
  return weft_op_set_attr(context, op, attr_name, name);
}

bool weft_symbol_read_visibility(const weft_op *op, weft_visibility *visibility) {
  const weft_symbol_info *symbol = op->kind->info->symbol;
  const weft_attr *stated = symbol && symbol->visibility != WEFT_NO_FIELD ? weft_op_slots(op)[symbol->visibility]
                                                                          : weft_op_attr(op, CONVENTIONAL_VISIBILITY);
  *visibility = symbol ? symbol->usual_visibility : WEFT_PUBLIC;
  for (size_t i = 0; weft_attr_is(stated, WEFT_ATTR_STRING) && i < WEFT_COUNT(visibility_names); i++) {
    if (weft_str_is(weft_attr_bytes(stated), visibility_names[i])) {
      *visibility = (weft_visibility)i;
      return true;
    }
  }
  return !stated;
}

weft_visibility weft_symbol_visibility(const weft_op *op) {
  weft_visibility visibility;
  weft_symbol_read_visibility(op, &visibility);
  return visibility;
}

bool weft_symbol_set_visibility(weft_context *context, weft_op *op, weft_visibility visibility) {
  const weft_symbol_info *symbol = op->kind->info->symbol;
  bool is_usual = visibility == (symbol ? symbol->usual_visibility : WEFT_PUBLIC);
  const weft_attr *stated = is_usual ? NULL : weft_attr_string(context, weft_str_of(visibility_names[visibility]));
  if (!is_usual && !stated)
    return false;
  if (!symbol)
    return weft_op_set_attr(context, op, CONVENTIONAL_VISIBILITY, stated);
  if (symbol->visibility == WEFT_NO_FIELD)
    return is_usual && weft_op_set_attr(context, op, CONVENTIONAL_VISIBILITY, NULL);

  weft_arena_mark mark = weft_arena_save(&context->scratch);
  weft_scope scope = weft_op_scope(context, op, NULL);
  const weft_field *field = &op->kind->info->definition.slots.items[symbol->visibility];
  bool is_allowed = is_usual || weft_satisfies(&scope, field->constraint, stated);
  weft_arena_rewind(&context->scratch, mark);
  if (is_allowed)
    weft_op_slots(op)[symbol->visibility] = stated;
  return is_allowed;
}

static bool holds(weft_context *context, const weft_op *op, const weft_expr *condition) {
  weft_arena_mark mark = weft_arena_save(&context->scratch);
  weft_scope scope = weft_op_scope(context, op, NULL);
  bool result = condition && weft_datum_holds(weft_eval(&scope, condition));
  weft_arena_rewind(&context->scratch, mark);
  return result;
}

bool weft_symbol_is_declaration(weft_context *context, const weft_op *op) {
  return op->kind->info->symbol && holds(context, op, op->kind->info->symbol->is_declaration);
}

bool weft_symbol_is_retained(weft_context *context, const weft_op *op) {
  return op->kind->info->symbol && holds(context, op, op->kind->info->symbol->is_retained);
}

bool weft_symbol_is_external(weft_context *context, const weft_op *op) {
  return weft_symbol_is_declaration(context, op) ||
         (op->kind->info->symbol && holds(context, op, op->kind->info->symbol->is_external));
}

// ---- References

bool weft_op_visit_mentions(weft_op *op, weft_mention_visitor *visit, void *state) {
  for (uint32_t i = 0; i < op->kind->slot_count; i++)
    if (weft_attr_mentions_symbols(weft_op_slots(op)[i]) && !visit(state, &weft_op_slots(op)[i]))
      return false;
  if (weft_attr_mentions_symbols(op->extra) && !visit(state, &op->extra))
    return false;
  for (uint32_t i = 0; i < op->result_count; i++)
    if (weft_attr_mentions_symbols(op->results[i].type) && !visit(state, &op->results[i].type))
      return false;
  weft_regions regions = weft_op_regions(op);
  for (uint32_t i = 0; i < regions.count; i++)
    for (const weft_block *block = regions.items[i].first; block; block = block->next)
      for (uint32_t k = 0; k < block->argument_count; k++)
        if (weft_attr_mentions_symbols(block->arguments[k]->type) && !visit(state, &block->arguments[k]->type))
          return false;
  return true;
}

const weft_attr *weft_attr_rewrite_references(weft_reference_rewriter *self, const weft_attr *attr) {
  const weft_attr *result = weft_map_get(&self->rewritten, attr);
  if (result)
    return result;
  const weft_attr **children = WEFT_NEW(self->arena, const weft_attr *, attr->count);
  if (!children)
    return NULL;
  for (uint32_t i = 0; i < attr->count; i++) {
    children[i] = attr->children[i];
    if (weft_attr_mentions_symbols(children[i]) && !(children[i] = weft_attr_rewrite_references(self, children[i])))
      return NULL;
  }
  if (attr->kind == WEFT_ATTR_SYMBOL)
    self->rename(self->state, attr, children);
  weft_attr_parts parts = weft_attr_parts_of(attr);
  parts.children.items = children;
  if (weft_attr_mentions_symbols(parts.type) && !(parts.type = weft_attr_rewrite_references(self, parts.type)))
    return NULL;
  result = weft_attr_intern(self->context, &parts);
  return result && weft_map_set(&self->rewritten, self->arena, attr, result) ? result : NULL;
}

// ---- Tables

weft_op *weft_symbol_scope(const weft_op *op) {
  weft_op *table = weft_op_parent(op);
  for (; table && !weft_op_has(table, WEFT_TRAIT_SYMBOL_TABLE); table = weft_op_parent(table))
    if (weft_op_may_be_table(table))
      return NULL;
  return table;
}

weft_symbols *weft_symbols_create(weft_context *context) {
  weft_symbols *symbols = weft_heap_zeroed(&context->heap, 1, sizeof *symbols);
  if (symbols)
    *symbols = (weft_symbols){.context = context, .arena.heap = &context->heap};
  return symbols;
}

void weft_symbols_destroy(weft_symbols *symbols) {
  if (!symbols)
    return;
  weft_arena_free(&symbols->arena);
  weft_heap_free(&symbols->context->heap, symbols);
}

weft_map *weft_symbols_index(weft_symbols *symbols, const weft_op *table) {
  weft_map *index = weft_map_get(&symbols->indexes, table);
  if (index)
    return index;
  index = WEFT_NEW(&symbols->arena, weft_map, 1);
  for (weft_op *op = weft_walk_next(table, table); index && op; op = weft_walk_skip(table, op)) {
    const weft_attr *name = weft_symbol_name(op);
    if (name && !weft_map_get(index, name) && !weft_map_set(index, &symbols->arena, name, op))
      return NULL;
  }
  return index && weft_map_set(&symbols->indexes, &symbols->arena, table, index) ? index : NULL;
}

weft_op *weft_symbols_find(weft_symbols *symbols, const weft_op *table, const weft_attr *name) {
  const weft_map *index =
      table && weft_op_has(table, WEFT_TRAIT_SYMBOL_TABLE) ? weft_symbols_index(symbols, table) : NULL;
  return index && name ? weft_map_get(index, name) : NULL;
}

weft_op *weft_symbols_resolve(weft_symbols *symbols, const weft_op *user, const weft_attr *reference) {
  if (!weft_attr_is(reference, WEFT_ATTR_SYMBOL))
    return NULL;
  weft_op *found = weft_symbol_scope(user);
  for (uint32_t i = 0; i < reference->count; i++)
    found = weft_symbols_find(symbols, found, reference->children[i]);
  return found;
}
