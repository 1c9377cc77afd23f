// context.c: the life of a context, and its registry of dialects and op names.
#include "ir/context.h"

#include "ir/eval.h"

weft_context *weft_context_create(const weft_allocator *allocator) {
  weft_heap heap = {.allocator = allocator ? *allocator : (weft_allocator){0}};
  weft_context *context = weft_heap_zeroed(&heap, 1, sizeof *context);
  if (!context)
    return NULL;
  if (pthread_mutex_init(&context->lock, NULL) != 0) {
    weft_heap_free(&heap, context);
    return NULL;
  }
  context->heap = heap;
  context->arena.heap = context->scratch.heap = context->messages.heap = context->pool.arena.heap = &context->heap;
  return context;
}

void weft_context_destroy(weft_context *context) {
  if (!context)
    return;
  for (uint32_t i = 0; i < context->workers.count; i++)
    weft_context_destroy(context->workers.items[i]);
  pthread_mutex_destroy(&context->lock);
  weft_sources_free(context);
  weft_heap_free(&context->heap, context->interned);
  weft_arena_free(&context->pool.arena);
  weft_arena_free(&context->messages);
  weft_arena_free(&context->scratch);
  weft_arena_free(&context->arena);
  weft_heap heap = context->heap;
  weft_heap_free(&heap, context);
}

void weft_context_allow_unregistered(weft_context *context, bool allow) { context->allows_unregistered = allow; }

// ---- Op kinds

static uint32_t phases_of(weft_conditions conditions) {
  uint32_t phases = 0;
  for (uint32_t i = 0; i < conditions.count; i++)
    phases |= 1U << conditions.items[i].phase;
  return phases;
}

static weft_op_kind *create_kind(weft_context *context, weft_str name, const weft_op_info *info) {
  const weft_definition *definition = &info->definition;
  weft_op_kind *kind = WEFT_NEW(&context->arena, weft_op_kind, 1);
  if (!kind)
    return NULL;
  *kind = (weft_op_kind){.info = info,
                         .name = weft_attr_string(context, name),
                         .traits = definition->traits,
                         .phases = info->verify ? 1U << WEFT_AFTER_SYMBOLS : 0,
                         .slot_count = definition->slots.count,
                         .slot_names = WEFT_NEW(&context->arena, const weft_attr *, definition->slots.count),
                         .slot_order = WEFT_NEW(&context->arena, uint8_t, definition->slots.count),
                         .slot_defaults = WEFT_NEW(&context->arena, const weft_attr *, definition->slots.count)};
  if (!kind->name || !kind->slot_names || !kind->slot_order || !kind->slot_defaults)
    return NULL;
  for (uint32_t i = 0; i < weft_condition_sets(definition); i++)
    kind->phases |= phases_of(weft_condition_set(definition, i));
  for (uint32_t i = 0; i < kind->slot_count; i++) {
    const weft_field *slot = &definition->slots.items[i];
    kind->slot_names[i] = weft_attr_string(context, weft_str_of(slot->name));
    kind->slot_defaults[i] = slot->fallback ? weft_literal_attr(context, slot->fallback) : NULL;
    if (!kind->slot_names[i] || (slot->fallback && !kind->slot_defaults[i]))
      return NULL;
    uint32_t rank = 0;
    for (uint32_t k = 0; k < kind->slot_count; k++)
      rank += strcmp(definition->slots.items[k].name, slot->name) < 0;
    kind->slot_order[rank] = (uint8_t)i;
  }
  return weft_map_set_text(&context->kinds_by_name, &context->arena, weft_attr_bytes(kind->name), kind) ? kind : NULL;
}

const weft_op_kind *weft_op_kind_of(weft_context *context, const weft_op_info *info) {
  return weft_map_get(&context->kinds_by_info, info);
}

static const weft_op_kind *find_or_create_kind(weft_context *context, weft_str name) {
  static const weft_field any[] = {{.name = "", .cardinality = WEFT_VARIADIC}};
  static const weft_field properties[] = {{.name = "", .cardinality = WEFT_OPTIONAL}};
  static const weft_op_info unregistered = {.definition = {.name = "", .slots = {properties, 1, 0, 0}},
                                            .operands = {any, 1, 1, 0},
                                            .results = {any, 1, 1, 0},
                                            .regions = {any, 1, 1, 0},
                                            .successors = {any, 1, 1, 0}};
  const weft_op_kind *kind = weft_map_get_text(&context->kinds_by_name, name);
  return kind ? kind : create_kind(context, name, &unregistered);
}

const weft_op_kind *weft_op_kind_named(weft_context *context, weft_str name) {
  const weft_op_kind *result = find_or_create_kind(weft_shared_enter(context), name);
  weft_shared_leave(context);
  return result;
}

// ---- Dialects

const weft_dialect_info *weft_context_find_dialect(const weft_context *context, weft_str name) {
  for (uint32_t i = 0; i < context->dialects.count; i++)
    if (name.size && *name.data == *context->dialects.items[i]->name &&
        weft_str_is(name, context->dialects.items[i]->name))
      return context->dialects.items[i];
  return NULL;
}

static bool add_dialect(weft_context *context, const weft_dialect_info *dialect) {
  const weft_dialect_info *known = weft_context_find_dialect(context, weft_str_of(dialect->name));
  if (known)
    return known == dialect ||
           weft_error(context, WEFT_LOC_UNKNOWN, "two different dialects are called '%s'", dialect->name);
  for (uint32_t i = 0; i < dialect->imports.count; i++)
    if (!add_dialect(context, dialect->imports.items[i]))
      return false;
  for (uint32_t i = 0; i < dialect->ops.count; i++) {
    const weft_op_info *info = dialect->ops.items[i];
    weft_op_kind *kind = create_kind(context, weft_str_of(info->definition.name), info);
    if (!kind)
      return false;
    kind->dialect = dialect;
    if (!weft_map_set(&context->kinds_by_info, &context->arena, info, kind))
      return false;
  }
  return WEFT_PUSH(&context->arena, context->dialects, dialect);
}

bool weft_context_add_dialect(weft_context *context, const weft_dialect_info *dialect) {
  return weft_context_finish(context, add_dialect(context, dialect));
}

const weft_attr_info *weft_dialect_find_attr(const weft_dialect_info *dialect, weft_str name, bool is_type) {
  for (uint32_t i = 0; i < dialect->attrs.count; i++) {
    const weft_attr_info *info = dialect->attrs.items[i];
    if (info->is_type == is_type && weft_str_is(name, weft_definition_short_name(&info->definition)))
      return info;
  }
  return NULL;
}
