// concept.c: traits and interfaces, how definitions implement them, and the conditions that any of these state.
#include "model/check.h"

#include "support/text.h"
#include "weft/internal/functions.h"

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

// ---- Conditions

static bool calls(const weft_expr *node, const void *function) {
  return node->kind == WEFT_EXPR_CALL && node->number == *(const weft_function *)function;
}

static weft_phase phase_of(const weft_expr *expr) {
  if (weft_expr_contains(expr, calls, &(weft_function){WEFT_FUNCTION_RESOLVE}))
    return WEFT_AFTER_SYMBOLS;
  bool reads_ops = weft_expr_contains(expr, calls, &(weft_function){WEFT_FUNCTION_OPS}) ||
                   weft_expr_contains(expr, calls, &(weft_function){WEFT_FUNCTION_TERMINATOR});
  return reads_ops ? WEFT_AFTER_REGIONS : WEFT_BEFORE_REGIONS;
}

uint32_t weft_count_holes(weft_str message) {
  uint32_t count = 0;
  for (const char *hole; (hole = weft_str_find(message, WEFT_STR("{}"))); count++)
    message = weft_str_between(hole + 2, message.data + message.size);
  return count;
}

static void check_message(weft_model *model, weft_item item, weft_condition *condition) {
  if (!item.decl->details) {
    // The condition speaks for itself. A "{}" in it has no detail to show, and stays as it is.
    condition->message =
        weft_arena_format(&model->arena, "fails the condition %s", weft_term_text(model, item.decl->value, item.env));
    return;
  }
  const weft_term *message = weft_env_meaning(item.env, item.decl->details), *shown = item.decl->details->next;
  uint32_t count = weft_term_count(shown);
  if (!message)
    return;
  if (message->kind != WEFT_TERM_STRING)
    weft_model_error(model, message->loc, "expected a message in quotes");
  else if (weft_count_holes(message->text) != count)
    weft_model_error(model, message->loc, "this message has %u '{}' for %u value%s", weft_count_holes(message->text),
                     count, count == 1 ? "" : "s");
  const weft_expr **details = WEFT_NEW(&model->arena, const weft_expr *, count);
  condition->message = message->text.data;
  condition->details.items = details;
  for (const weft_term *detail = shown; details && detail; detail = detail->next)
    details[condition->details.count++] = weft_check_expr(model, detail, item.env).expr;
}

static weft_condition check_condition(weft_model *model, weft_item item) {
  weft_condition condition = {
      .holds = weft_check_expr_as(model, item.decl->value, item.env, (weft_sort){.base = WEFT_SORT_BOOL})};
  condition.phase = condition.holds ? phase_of(condition.holds) : WEFT_BEFORE_REGIONS;
  check_message(model, item, &condition);
  if (item.decl->types)
    condition.culprit = weft_check_expr_as(model, item.decl->types, item.env, (weft_sort){.base = WEFT_SORT_OP});
  return condition;
}

// What `symbol(target)` asks beyond the form of the attribute: `!present(part) || resolve(part) is target`.
static weft_condition target_condition(weft_model *model, weft_entity *entity, weft_part *part) {
  const weft_entity *target = part->sort.entity;
  const weft_sort truth = {.base = WEFT_SORT_BOOL};
  weft_typed reference = weft_expr_of_part(model, entity, part);
  weft_typed found = weft_expr_convert(model, reference, (weft_sort){.base = WEFT_SORT_OP});
  weft_expr test = target->op ? (weft_expr){.kind = WEFT_EXPR_IS_OP, .op = target->op}
                              : (weft_expr){.kind = WEFT_EXPR_IMPLEMENTS, .interface = target->interface};
  weft_typed branches[] = {
      weft_expr_call(model, part->loc, WEFT_STR("present"), &reference, 1),
      weft_expr_new(model, test, &found, 1, truth),
      weft_expr_new(model, (weft_expr){.kind = WEFT_EXPR_INTEGER, .number = true}, NULL, 0, truth)};
  weft_typed details = weft_expr_new(model, (weft_expr){.kind = WEFT_EXPR_LIST}, &reference, 1, truth);
  if (!entity->op)
    weft_model_error(model, part->loc, "only an op's attribute can name what its symbol must be");
  return (weft_condition){.phase = WEFT_AFTER_SYMBOLS,
                          .holds = weft_expr_new(model, (weft_expr){.kind = WEFT_EXPR_IF}, branches, 3, truth).expr,
                          .message = weft_arena_format(&model->arena,
                                                       "refers to {}, but the symbol table has no %s of that name",
                                                       target->op ? target->full_name : target->name),
                          .details = details.expr ? details.expr->arguments : (weft_exprs){0}};
}

weft_conditions weft_check_conditions(weft_model *model, weft_entity *entity) {
  WEFT_VECTOR(weft_condition) conditions = {0};
  for (uint32_t i = 0; i < entity->parts.count; i++)
    if (entity->parts.items[i]->sort.entity)
      WEFT_MODEL_PUSH(model, conditions, target_condition(model, entity, entity->parts.items[i]));
  for (uint32_t i = 0; i < entity->items.count; i++)
    if (entity->items.items[i].decl->kind == WEFT_ITEM_VERIFY)
      WEFT_MODEL_PUSH(model, conditions, check_condition(model, entity->items.items[i]));
  return (weft_conditions){conditions.items, conditions.count};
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
           (expr->kind != WEFT_EXPR_FIELD || expr->field.kind != WEFT_OPERAND || expr->arguments.count))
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
