// load.c: gives a context the tables that the model has built, in place of compiled ones.
#include "weft/load.h"

#include "ir/context.h"
#include "load/relink.h"

#define PAIR_TABLES(model, twins, ours, theirs)                                                                        \
  for (uint32_t index = 0; index < (ours).count && index < (theirs).count; index++)                                    \
  weft_map_set(twins, &(model)->arena, (ours).items[index], (theirs).items[index])

// Notes what stands for each table of a unit that the context has already. The same text gives the same lists.
static bool pair_with(weft_model *model, const weft_unit *unit, const weft_dialect_info *known, weft_map *twins) {
  const weft_dialect_info *ours = &unit->dialect;
  if (ours->fingerprint != known->fingerprint)
    return weft_error(model->context, unit->decl->names->loc,
                      "there is already a dialect '%s', and it was made from other text than this", ours->name);
  PAIR_TABLES(model, twins, ours->ops, known->ops);
  PAIR_TABLES(model, twins, ours->attrs, known->attrs);
  PAIR_TABLES(model, twins, ours->traits, known->traits);
  PAIR_TABLES(model, twins, ours->interfaces, known->interfaces);
  return weft_map_set(twins, &model->arena, ours, known) && !model->arena.heap->exhausted;
}

static void warn_of_hooks(weft_context *context, const weft_entity *entity) {
  for (uint32_t i = 0; i < entity->hooks.count; i++) {
    const weft_hook *hook = &entity->hooks.items[i];
    const char *without = weft_hook_infos[hook->kind].without;
    if (without)
      weft_report(context, WEFT_WARNING, hook->loc, "a loaded dialect has no C hooks, so without '%s', '%s' %s",
                  hook->name, entity->full_name, without);
  }
}

static const weft_dialect_info *load(weft_model *model, const char *path, const char *const *folders) {
  weft_context *context = model->context;
  for (; *folders; folders++)
    if (!weft_model_add_directory(model, *folders))
      return NULL;
  const weft_unit *root = weft_model_load(model, path);
  if (!root)
    return NULL;
  weft_map twins = {0};
  for (uint32_t i = 0; i < model->units.count; i++) {
    const weft_unit *unit = model->units.items[i];
    const weft_dialect_info *known = weft_context_find_dialect(context, weft_str_of(unit->dialect.name));
    if (known && !pair_with(model, unit, known, &twins))
      return NULL;
  }
  for (uint32_t i = 0; i < model->units.count; i++) {
    weft_unit *unit = model->units.items[i];
    if (weft_map_get(&twins, &unit->dialect))
      continue;
    weft_relink_unit(unit, &twins);
    for (uint32_t k = 0; k < unit->entities.count; k++)
      warn_of_hooks(context, unit->entities.items[k]);
    warn_of_hooks(context, &unit->lowering_hooks);
  }
  const weft_dialect_info *known = weft_map_get(&twins, &root->dialect);
  return known ? known : weft_context_add_dialect(context, &root->dialect) ? &root->dialect : NULL;
}

const weft_dialect_info *weft_load_dialect(weft_context *context, const char *path, const char *const *folders) {
  weft_model model = {.context = context, .arena.heap = &context->heap};
  const weft_dialect_info *dialect = load(&model, path, folders);
  weft_arena_hand_over(&model.arena, &context->arena); // even after a failure, interned terms may point into it
  return weft_context_finish(context, dialect) ? dialect : NULL;
}
