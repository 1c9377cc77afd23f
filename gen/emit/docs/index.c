// index.c: finds what refers to each entity, so that the reference can link backwards.
//
// It quotes every term as a page would, and listens for the names. So a class's items count for each of its users.
#include "emit/docs/docs.h"

#include <stdlib.h>

typedef struct indexer {
  weft_reference reference;
  weft_arena *arena;
  weft_page_topic user; // whose terms are being read
  weft_buffer quoted;
} indexer;

weft_users weft_reference_users(const weft_reference *reference, const weft_entity *entity) {
  const weft_users *users = weft_map_get(&reference->users, entity);
  return users ? *users : (weft_users){0};
}

static bool ends_with(weft_page_topics topics, const weft_decl *decl) {
  return topics.count && topics.items[topics.count - 1].decl == decl;
}

// Returns NULL if the current user need not be listed: it is the entity itself, or is listed already.
static weft_users *users_to_join(indexer *self, const weft_entity *entity) {
  weft_users *users = weft_map_get(&self->reference.users, entity);
  if (!users) {
    users = WEFT_NEW(self->arena, weft_users, 1);
    if (!users || !weft_map_set(&self->reference.users, self->arena, entity, users))
      return NULL;
  }
  const weft_decl *user = self->user.decl;
  bool is_listed = ends_with(users->heirs, user) || ends_with(users->holders, user) || ends_with(users->rules, user) ||
                   ends_with(users->others, user);
  return is_listed || user == entity->decl ? NULL : users;
}

static void hear(void *state, const weft_entity *entity, size_t start) {
  indexer *self = state;
  (void)start;
  weft_users *users = users_to_join(self, entity);
  if (!users)
    return;
  weft_page_topics *list = entity->op && self->user.decl->kind == WEFT_DECL_RULE ? &users->rules : &users->others;
  WEFT_PUSH(self->arena, *list, self->user);
}

static void read_terms(indexer *self, const weft_term *list, weft_env env) {
  for (; list; list = list->next) {
    self->quoted.size = 0;
    weft_put_term_telling(&self->quoted, list, env, &(weft_mention_listener){self->reference.model, hear, self});
  }
}

static void read_decl(indexer *self, const weft_decl *decl, weft_env env) {
  const weft_term *const lists[] = {decl->names, decl->types, decl->details, decl->value};
  for (size_t i = 0; i < WEFT_COUNT(lists); i++)
    read_terms(self, lists[i], env);
  for (const weft_decl *argument = decl->body; argument; argument = argument->next)
    read_terms(self, argument->types, env);
}

static void read_concepts(indexer *self, const weft_entities *concepts, bool extends) {
  for (uint32_t i = 0; i < concepts->count; i++) {
    weft_users *users = users_to_join(self, concepts->items[i]);
    if (!users)
      continue;
    weft_page_topics *list = extends ? &users->heirs : &users->holders;
    WEFT_PUSH(self->arena, *list, self->user);
  }
}

static void read_unit(indexer *self, const weft_unit *unit) {
  for (uint32_t i = 0; i < unit->entities.count; i++) {
    const weft_entity *entity = unit->entities.items[i];
    if (entity->decl->kind == WEFT_DECL_CLASS)
      continue;
    self->user = (weft_page_topic){unit, entity->decl};
    read_concepts(self, &entity->traits, !entity->definition);
    read_concepts(self, &entity->interfaces, !entity->definition);
    read_terms(self, entity->decl->value, (weft_env){0});
    for (uint32_t k = 0; k < entity->items.count; k++)
      read_decl(self, entity->items.items[k].decl, entity->items.items[k].env);
  }
  for (uint32_t i = 0; i < unit->decls.count; i++) {
    self->user = (weft_page_topic){unit, unit->decls.items[i]};
    if (self->user.decl->kind == WEFT_DECL_RULE || self->user.decl->kind == WEFT_DECL_ANNOTATION)
      read_decl(self, self->user.decl, (weft_env){0});
  }
}

static int compare_units(const void *a, const void *b) {
  return strcmp((*(const weft_unit *const *)a)->dialect.name, (*(const weft_unit *const *)b)->dialect.name);
}

weft_reference weft_reference_index(const weft_model *model, weft_arena *arena, const weft_unit *const *units,
                                    uint32_t count) {
  indexer self = {.reference.model = model, .arena = arena, .quoted.heap = arena->heap};
  const weft_unit **sorted = WEFT_NEW(arena, const weft_unit *, count);
  if (!sorted)
    return self.reference;
  for (uint32_t i = 0; i < count; i++)
    sorted[i] = units[i];
  qsort(sorted, count, sizeof(const weft_unit *), compare_units);
  for (uint32_t i = 0; i < count; i++)
    if (!i || sorted[i] != sorted[i - 1]) // a file may be named twice
      read_unit(&self, sorted[i]);
  weft_buffer_free(&self.quoted);
  return self.reference;
}
