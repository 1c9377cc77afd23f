// concept.c: traits and interfaces, and how definitions implement them.
#include "model/check.h"

// ---- Declaring

static uint32_t engine_bit(const weft_entity *trait) {
#define TRAIT_NAME(constant, name) "builtin." #name,
  static const char *const names[] = {WEFT_TRAITS(TRAIT_NAME)};
  for (size_t i = 0; i < WEFT_COUNT(names); i++)
    if (strcmp(trait->full_name, names[i]) == 0)
      return 1U << i;
  return 0;
}

static bool includes(const weft_entities *entities, const weft_entity *entity) {
  for (uint32_t i = 0; i < entities->count; i++)
    if (entities->items[i] == entity)
      return true;
  return false;
}

void weft_add_concept(weft_model *model, weft_entity *entity, weft_entity *concept, weft_loc loc) {
  if (concept->progress == WEFT_STARTED) {
    weft_model_error(model, loc, "'%s' extends itself", concept->name);
    return;
  }
  if (!weft_model_enter(model, loc))
    return;
  weft_declare_concept(model, concept);
  weft_model_leave(model);
  if (entity->decl->kind != WEFT_DECL_CLASS && !concept->lacks_items &&
      weft_entity_subject(concept) != weft_entity_subject(entity)) {
    weft_model_error(model, loc, "'%s' is for %s, not %s", concept->name, weft_decl_noun(weft_entity_subject(concept)),
                     weft_decl_noun(weft_entity_subject(entity)));
    return;
  }
  weft_entities *list = concept->trait ? &entity->traits : &entity->interfaces;
  const weft_entities *extended = concept->trait ? &concept->traits : &concept->interfaces;
  for (uint32_t i = 0; i <= extended->count; i++) {
    weft_entity *next = i < extended->count ? extended->items[i] : concept;
    if (!includes(list, next))
      WEFT_MODEL_PUSH(model, *list, next);
  }
}

static void add_named(weft_model *model, weft_entity *entity, const weft_term *name, weft_env env, bool is_trait) {
  weft_entity *concept = weft_unit_require(model, env, name, 1 << (is_trait ? WEFT_DECL_TRAIT : WEFT_DECL_INTERFACE),
                                           is_trait ? "trait" : "interface");
  if (concept)
    weft_add_concept(model, entity, concept, name->loc);
  entity->lacks_traits |= !concept || concept->lacks_traits;
  // The members of an interface include those of its parents.
  entity->lacks_items |= entity->interface && (!concept || concept->lacks_items);
}

void weft_gather_concepts(weft_model *model, weft_entity *entity) {
  for (uint32_t i = 0; i < entity->items.count; i++) {
    weft_item item = entity->items.items[i];
    bool is_trait = item.decl->kind == WEFT_ITEM_TRAITS;
    for (const weft_term *term = item.decl->names; term && (is_trait || item.decl->kind == WEFT_ITEM_IMPLEMENTS);
         term = term->next)
      add_named(model, entity, is_trait ? term : weft_term_head(term), item.env, is_trait);
  }
}

void weft_declare_concept(weft_model *model, weft_entity *entity) {
  static const char *const subjects[] = {"op", "type", "attribute", NULL};
  if (entity->progress != WEFT_NOT_STARTED)
    return;
  entity->progress = WEFT_STARTED;
  weft_env env = {entity->unit, entity, NULL};
  entity->lacks_items =
      entity->decl->details && weft_term_choice(model, entity->decl->details, subjects, "subject") < 0;
  for (const weft_term *parent = entity->decl->types; parent; parent = parent->next)
    add_named(model, entity, parent, env, entity->trait != NULL);
  entity->trait_bit = entity->trait ? engine_bit(entity) : 0;
  weft_gather_items(model, entity, entity->decl, env);
  weft_declare_parts(model, entity);
  entity->progress = WEFT_FINISHED;
}

// ---- Implementations

static const weft_expr *default_of(weft_model *model, const weft_part *member) {
  return weft_check_expr_as(model, member->item.decl->value, (weft_env){.unit = member->item.env.unit}, member->sort);
}

void weft_check_concept(weft_model *model, weft_entity *entity) {
  for (uint32_t i = 0; i < entity->parts.count; i++) {
    weft_part *member = entity->parts.items[i];
    if (weft_check_part(model, entity, member) && member->item.decl->value)
      default_of(model, member);
  }
  weft_conditions conditions = weft_check_conditions(model, entity);
  if (entity->trait)
    *entity->trait = (weft_trait_info){entity->full_name, conditions};
  else
    *entity->interface = (weft_interface_info){entity->full_name, conditions};
}

// What an `implements` line says of a member.
typedef struct assignment {
  const weft_term *use, *value;
  weft_env env;
} assignment;

// Notes each `member = value` under its member. Returns false if one names none.
static bool read_assignments(weft_model *model, weft_item item, const weft_term *use, weft_map *assignments) {
  const weft_entity *interface =
      weft_unit_require(model, item.env, weft_term_head(use), 1 << WEFT_DECL_INTERFACE, "interface");
  bool has_all = true;
  for (const weft_term *value = weft_term_arguments(use); interface && value; value = value->next) {
    if (!value->label)
      weft_model_error(model, value->loc, "say which member this is, as in 'member = value'");
    const weft_part *member = value->label ? weft_entity_require_part(model, interface, value->label) : NULL;
    has_all &= member != NULL;
    const assignment *earlier = member ? weft_map_get(assignments, member) : NULL;
    if (earlier && earlier->use == use)
      weft_model_error(model, value->label->loc, "'%s' is already given", member->name);
    assignment *given = member ? WEFT_MODEL_NEW(model, assignment) : NULL;
    if (given && weft_map_set(assignments, &model->arena, member, given))
      *given = (assignment){use, value, item.env};
  }
  return has_all;
}

static bool is_member(const weft_expr *node, const void *state) {
  (void)state;
  return node->kind == WEFT_EXPR_MEMBER;
}

// A member is what `implements` says, or else the field of its name, or else its default.
static const weft_expr *implement(weft_model *model, weft_entity *entity, const weft_part *member,
                                  const assignment *given) {
  weft_part *field = weft_entity_find_part(entity, weft_str_of(member->name));
  weft_term name = {.kind = WEFT_TERM_NAME, .loc = field ? field->loc : 0, .text = weft_str_of(member->name)};
  if (!given && !field) {
    if (member->item.decl->value)
      return default_of(model, member);
    if (member->field->cardinality != WEFT_OPTIONAL && !entity->lacks_items)
      weft_model_error(model, entity->decl->names->loc, "'%s' implements %s, but does not say what its '%s' is",
                       entity->name, member->item.env.subject->name, member->name);
    return NULL;
  }
  const weft_term *term = given ? given->value : &name;
  const weft_expr *expr =
      weft_check_expr_as(model, term, given ? given->env : (weft_env){entity->unit, entity, NULL}, member->sort);
  if (expr && weft_expr_contains(expr, is_member, NULL))
    weft_model_error(model, term->loc, "a member cannot be computed from another, which might lead back to it");
  else if (expr && member->sort.depth && member->sort.base == WEFT_SORT_VALUE &&
           !weft_expr_is_own_field(expr, WEFT_OPERAND))
    weft_model_error(model, term->loc, "'%s' must be a variadic operand of the op", member->name);
  return expr;
}

void weft_check_implementations(weft_model *model, weft_entity *entity) {
  weft_map assignments = {0};
  bool has_all = true;
  for (uint32_t i = 0; i < entity->items.count; i++) {
    weft_item item = entity->items.items[i];
    for (const weft_term *use = item.decl->names; use && item.decl->kind == WEFT_ITEM_IMPLEMENTS; use = use->next)
      has_all &= read_assignments(model, item, use, &assignments);
  }
  WEFT_VECTOR(weft_implementation) implementations = {0};
  for (uint32_t i = 0; i < entity->interfaces.count; i++) {
    weft_entity *interface = entity->interfaces.items[i];
    const weft_expr **members = WEFT_NEW(&model->arena, const weft_expr *, interface->parts.count);
    for (uint32_t k = 0; members && k < interface->parts.count; k++) {
      weft_part *member = interface->parts.items[k];
      if (weft_check_part(model, interface, member) && (has_all || weft_map_get(&assignments, member)))
        members[k] = implement(model, entity, member, weft_map_get(&assignments, member));
    }
    WEFT_MODEL_PUSH(model, implementations,
                    (weft_implementation){interface->interface, {members, interface->parts.count}});
  }
  WEFT_SET_TABLE(entity->definition->implementations, implementations);
}
