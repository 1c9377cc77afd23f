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
  case WEFT_DECL_ATTRIBUTE: return shared | ITEM(PARAM) | ITEM(NAMES) | (kind == WEFT_DECL_ATTRIBUTE ? ITEM(SHORT) : 0);
  case WEFT_DECL_OP: return ~(ITEM(PARAM) | ITEM(MEMBER) | ITEM(SHORT) | of_passes);
  default: return ~ITEM(MEMBER);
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
  if (!class || !weft_env_bind(model, class, use, env, &inside) || !weft_model_enter(model, use->loc)) {
    entity->lacks_items = entity->lacks_traits = true;
    return;
  }
  inside.subject = entity;
  class->progress = WEFT_FINISHED; // it is checked as part of `entity`
  weft_gather_items(model, entity, class->decl, inside);
  weft_model_leave(model);
}

// The word to use for the field that `item` declares, if `entity` has such fields by another name.
static const char *advice_on(const weft_entity *entity, const weft_decl *item) {
  if (!((ITEM(ATTR) | ITEM(PARAM) | ITEM(OPTION) | ITEM(MEMBER)) >> item->kind & 1) || entity->trait)
    return "";
  return entity->op                             ? "; write 'attr'"
         : entity->interface                    ? "; write 'member'"
         : entity->decl->kind == WEFT_DECL_PASS ? "; write 'option'"
                                                : "; write 'param'";
}

void weft_gather_items(weft_model *model, weft_entity *entity, const weft_decl *decl, weft_env env) {
  for (const weft_term *parent = decl->types; parent && !entity->trait && !entity->interface; parent = parent->next)
    gather_class(model, entity, parent, env);
  uint64_t seen = 0;
  for (const weft_decl *item = decl->body; item; item = item->next) {
    bool is_allowed = allowed_items(entity->decl->kind) >> item->kind & 1;
    entity->lacks_items |= !is_allowed && item->kind <= WEFT_ITEM_SUCCESSOR;
    if (!is_allowed)
      weft_model_error(model, item->loc, "%s cannot have '%.*s'%s", weft_decl_noun(entity->decl->kind),
                       WEFT_STR_ARG(item->keyword), advice_on(entity, item));
    else if (is_singular(item->kind) && (seen >> item->kind & 1))
      weft_model_error(model, item->loc, "there is already a '%.*s' here", WEFT_STR_ARG(item->keyword));
    else
      WEFT_MODEL_PUSH(model, entity->items, (weft_item){item, env});
    seen |= UINT64_C(1) << item->kind;
  }
}

// Checks a class that nothing uses as an op, attribute or pass that has other items, which the class may rely on. One
// that would suit several has no fields, and only its traits can be checked.
static void check_unused_class(weft_model *model, weft_entity *class, weft_env env) {
  weft_gather_items(model, class, class->decl, env);
  weft_gather_concepts(model, class);
  uint64_t items = 0;
  for (uint32_t i = 0; i < class->items.count; i++)
    items |= UINT64_C(1) << class->items.items[i].decl->kind;
  bool is_pass = items & allowed_items(WEFT_DECL_PASS) & ~ITEM(HOOK);
  bool is_op = !is_pass && items & ~allowed_items(WEFT_DECL_ATTRIBUTE);
  if (!is_op && !is_pass && !(items & ITEM(PARAM)))
    return;
  struct stand_in {
    weft_entity entity;
    weft_decl decl;
    weft_op_info op;
    weft_attr_info attr;
  } *user = WEFT_MODEL_NEW(model, struct stand_in);
  const char *c_name = weft_arena_format(&model->arena, "weft_%s_user", class->full_name);
  if (!user || !c_name)
    return;
  user->decl = *class->decl;
  user->decl.kind = is_op ? WEFT_DECL_OP : is_pass ? WEFT_DECL_PASS : WEFT_DECL_ATTRIBUTE;
  user->entity = (weft_entity){class->name,
                               class->full_name,
                               c_name,
                               &user->decl,
                               class->unit,
                               .lacks_items = true,
                               .definition = is_op ? &user->op.definition : &user->attr.definition,
                               .op = is_op ? &user->op : NULL,
                               .attr = is_op ? NULL : &user->attr};
  env.subject = &user->entity;
  weft_gather_items(model, &user->entity, class->decl, env);
  weft_declare_parts(model, &user->entity);
  for (uint32_t i = 0; !is_op && i < user->entity.parts.count; i++)
    weft_check_part(model, &user->entity, user->entity.parts.items[i]);
  if (is_op) {
    weft_declare_parents(model, &user->entity);
    weft_check_definition(model, &user->entity);
  }
}

void weft_check_macro(weft_model *model, weft_entity *entity) {
  weft_env env;
  if (!weft_env_bind(model, entity, NULL, (weft_env){0}, &env))
    return;
  if (entity->decl->kind == WEFT_DECL_CLASS) {
    if (entity->progress == WEFT_NOT_STARTED)
      check_unused_class(model, entity, env);
  } else if (entity->decl->kind == WEFT_DECL_LET) {
    model->is_in_lone_let = true;
    weft_check_expr(model, entity->decl->value, env);
    model->is_in_lone_let = false;
  } else {
    weft_check_satisfiable(model, entity->decl->value, env,
                           weft_check_constraint(model, entity->decl->value, env).constraint);
    const weft_term *summary = entity->decl->details;
    if (summary && weft_count_holes(summary->text) > weft_term_count(entity->decl->parameters))
      weft_model_error(model, summary->loc, "this has more '{}' than '%s' has parameters", entity->name);
  }
}
