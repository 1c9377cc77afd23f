// items.c: gathers the items of a declaration and of its classes, and checks what is expanded where it is used.
#include "model/check.h"

#define ITEM(name) (UINT64_C(1) << WEFT_ITEM_##name)

static uint64_t allowed_items(weft_decl_kind kind) {
  const uint64_t shared = ITEM(TRAITS) | ITEM(IMPLEMENTS) | ITEM(VERIFY) | ITEM(SYNTAX) | ITEM(HOOK) | ITEM(EXAMPLE);
  const uint64_t of_passes = ITEM(OPTION) | ITEM(SCOPE) | ITEM(NEEDS) | ITEM(KEEPS);
  switch (kind) {
  case WEFT_DECL_PASS: return of_passes | ITEM(HOOK);
  case WEFT_DECL_TRAIT: return ITEM(VERIFY);
  case WEFT_DECL_INTERFACE: return ITEM(VERIFY) | ITEM(MEMBER);
  case WEFT_DECL_TYPE:
  case WEFT_DECL_ATTRIBUTE: return shared | ITEM(PARAM) | (kind == WEFT_DECL_ATTRIBUTE ? ITEM(SHORT) : 0);
  case WEFT_DECL_OP: return ~(ITEM(PARAM) | ITEM(MEMBER) | ITEM(SHORT) | of_passes);
  default: return ~(ITEM(MEMBER) | of_passes);
  }
}

// A body has at most one of these, which replaces any from a class.
static bool is_singular(weft_decl_kind kind) {
  return (ITEM(SYNTAX) | ITEM(SHORT) | ITEM(SYMBOL) | ITEM(NAMES) | ITEM(PHASE) | ITEM(PARENT) | ITEM(SCOPE) |
          ITEM(EVAL)) >>
             kind &
         1;
}

static void gather_class(weft_model *model, weft_entity *entity, const weft_term *use, weft_env env) {
  weft_entity *class = weft_unit_require(model, env, weft_term_head(use), 1 << WEFT_DECL_CLASS, "class");
  weft_env inside;
  if (!class || !weft_env_bind(model, class, use, env, &inside))
    return;
  if (class->progress == WEFT_STARTED) {
    weft_model_error(model, use->loc, "the class '%s' derives from itself", class->name);
  } else if (weft_model_enter(model, use->loc)) {
    inside.subject = entity;
    class->progress = WEFT_STARTED;
    weft_gather_items(model, entity, class->decl, inside);
    class->progress = WEFT_FINISHED;
    weft_model_leave(model);
  }
}

void weft_gather_items(weft_model *model, weft_entity *entity, const weft_decl *decl, weft_env env) {
  for (const weft_term *parent = decl->types; parent && !entity->trait && !entity->interface; parent = parent->next)
    gather_class(model, entity, parent, env);
  uint64_t seen = 0;
  for (const weft_decl *item = decl->body; item; item = item->next) {
    if (!(allowed_items(entity->decl->kind) >> item->kind & 1))
      weft_model_error(model, item->loc, "%s cannot have '%.*s'", weft_decl_noun(entity->decl->kind),
                       WEFT_STR_ARG(item->keyword));
    else if (is_singular(item->kind) && (seen >> item->kind & 1))
      weft_model_error(model, item->loc, "there is already a '%.*s' here", WEFT_STR_ARG(item->keyword));
    else
      WEFT_MODEL_PUSH(model, entity->items, (weft_item){item, env});
    seen |= UINT64_C(1) << item->kind;
  }
}

// Whether expanding `term` would come back to `macro`. `visited` holds the macros that are known not to.
static bool leads_to(weft_model *model, const weft_entity *macro, const weft_entity *inside, const weft_term *term,
                     weft_map *visited) {
  for (; term; term = term->next) {
    bool is_parameter = false;
    for (const weft_term *parameter = inside->decl->parameters; parameter; parameter = parameter->next)
      is_parameter |= weft_term_is_name(term, parameter->text.data);
    const weft_entity *named =
        term->kind == WEFT_TERM_NAME && !is_parameter ? weft_map_get_text(&macro->unit->others, term->text) : NULL;
    if (named == macro)
      return true;
    bool is_new = named && named->decl->value && !weft_map_get(visited, named) &&
                  weft_map_set(visited, &model->arena, named, named);
    if (!weft_model_enter(model, term->loc))
      return false;
    bool found = (is_new && leads_to(model, macro, named, named->decl->value, visited)) ||
                 leads_to(model, macro, inside, term->first, visited) ||
                 leads_to(model, macro, inside, term->second, visited) ||
                 leads_to(model, macro, inside, term->third, visited);
    weft_model_leave(model);
    if (found)
      return true;
  }
  return false;
}

void weft_check_macro(weft_model *model, weft_entity *entity) {
  weft_env env;
  if (!weft_env_bind(model, entity, NULL, (weft_env){0}, &env))
    return;
  if (entity->decl->kind == WEFT_DECL_CLASS) {
    // The rest of a class may rely on what the op that uses it declares.
    weft_gather_items(model, entity, entity->decl, env);
    weft_gather_concepts(model, entity);
  } else if (leads_to(model, entity, entity, entity->decl->value, &(weft_map){0})) {
    weft_model_error(model, entity->decl->names->loc, "'%s' is defined in terms of itself", entity->name);
  } else if (entity->decl->kind == WEFT_DECL_LET) {
    weft_check_expr(model, entity->decl->value, env);
  } else {
    weft_check_constraint(model, entity->decl->value, env);
  }
}
