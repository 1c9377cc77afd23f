// names.c: what a name refers to.
//
// A name is, in this order, a parameter or variable, a field of the subject, or something declared in the unit or in
// one that it imports. A dialect's name may be put in front of the last, as in `func.func`.
#include "model/check.h"

#include "ir/context.h"
#include "support/text.h"

weft_str weft_term_path(weft_model *model, const weft_term *term) {
  if (term->kind == WEFT_TERM_NAME)
    return term->text;
  weft_str outer = term->kind == WEFT_TERM_MEMBER ? weft_term_path(model, term->first) : WEFT_STR("");
  const char *path = outer.size ? weft_arena_format(&model->arena, "%s.%s", outer.data, term->text.data) : NULL;
  return weft_str_of(path ? path : "");
}

// ---- Parameters

const weft_binding *weft_env_binding(weft_env env, weft_str name) {
  const weft_binding *binding = env.bindings;
  while (binding && !weft_str_equal(binding->name, name))
    binding = binding->outer;
  return binding;
}

const weft_term *weft_env_substitute(const weft_term *term, weft_env *env) {
  while (term && term->kind == WEFT_TERM_NAME) {
    const weft_binding *binding = weft_env_binding(*env, term->text);
    if (!binding || binding->is_variable)
      break;
    term = binding->term;
    *env = binding->env;
  }
  return term;
}

// An argument is expanded where it was written, so `f(f(x))` is not inside `f`.
static bool is_inside(weft_env env, const weft_entity *macro) {
  const weft_binding *binding = env.bindings;
  while (binding && binding->macro != macro)
    binding = binding->macro ? binding->env.bindings : binding->outer;
  return binding != NULL;
}

bool weft_env_bind(weft_model *model, weft_entity *callee, const weft_term *use, weft_env caller, weft_env *inside) {
  if (use && !callee->is_recursive && is_inside(caller, callee)) {
    bool is_class = callee->decl->kind == WEFT_DECL_CLASS;
    weft_model_error(model, is_class ? use->loc : callee->decl->names->loc,
                     is_class ? "the class '%s' derives from itself" : "'%s' is defined in terms of itself",
                     callee->name);
    callee->is_recursive = true;
  }
  weft_binding *origin = callee->is_recursive ? NULL : WEFT_MODEL_NEW(model, weft_binding);
  if (!origin) {
    model->failures++;
    return false;
  }
  *origin = (weft_binding){.name = WEFT_STR(""), .env = caller, .macro = callee};
  const weft_term *argument = use ? weft_term_arguments(use) : NULL;
  uint32_t wanted = weft_term_count(callee->decl->parameters), given = weft_term_count(argument);
  if (use && wanted != given) {
    if (weft_report_argument_count(model, use->loc, weft_str_of(callee->name), wanted, given))
      weft_report(model->context, WEFT_NOTE, callee->decl->names->loc, "it is declared here");
    return false;
  }
  weft_check_unlabelled(model, argument, callee->name);
  *inside = (weft_env){.unit = callee->unit, .bindings = origin};
  for (const weft_term *parameter = callee->decl->parameters; parameter; parameter = parameter->next) {
    if (weft_env_binding(*inside, parameter->text))
      weft_model_error(model, parameter->loc, "there is already a parameter '%s'", parameter->text.data);
    weft_binding *binding = WEFT_MODEL_NEW(model, weft_binding);
    if (!binding)
      return false;
    *binding = (weft_binding){.name = parameter->text, .term = argument, .env = caller, .outer = inside->bindings};
    inside->bindings = binding;
    argument = argument ? argument->next : NULL;
  }
  return true;
}

// ---- Declarations

static bool is_among(const weft_entity *entity, uint32_t kinds) { return entity && (kinds >> entity->decl->kind & 1); }

static weft_entity *find_in(const weft_unit *unit, weft_str name, uint32_t kinds) {
  weft_entity *op = weft_map_get_text(&unit->ops, name), *other = weft_map_get_text(&unit->others, name);
  return is_among(op, kinds) ? op : is_among(other, kinds) ? other : NULL;
}

static weft_entity *find_qualified(const weft_unit *unit, weft_str path, uint32_t kinds) {
  weft_str dialect = weft_str_of(unit->dialect.name);
  bool has_prefix = weft_str_starts_with(path, dialect) && path.data[dialect.size] == '.';
  return has_prefix ? find_in(unit, weft_str_after(path, dialect.size + 1), kinds) : NULL;
}

// A dialect's declaration hides those of the dialects that it imports, and those of `builtin`, also for its own
// importers. So a library can gain a name that its users already have.
static bool is_hidden(const weft_unit *user, const weft_entity *entity, weft_str name, uint32_t kinds) {
  weft_str home = weft_str_of(entity->unit->dialect.name);
  for (uint32_t i = 1; i < user->visible.count; i++) {
    const weft_unit *other = user->visible.items[i];
    if (other != entity->unit && find_in(other, name, kinds) &&
        (weft_str_is(home, "builtin") || weft_unit_visible(other, home)))
      return true;
  }
  return false;
}

static weft_entity *find_visible(weft_model *model, const weft_unit *unit, const weft_term *name, uint32_t kinds) {
  weft_str path = weft_term_path(model, name);
  weft_entity *found = find_in(unit, path, kinds);
  for (uint32_t i = 0; i < unit->visible.count && !found; i++)
    found = find_qualified(unit->visible.items[i], path, kinds);
  if (found)
    return found;
  for (uint32_t i = 1; i < unit->visible.count; i++) {
    weft_entity *other = find_in(unit->visible.items[i], path, kinds);
    if (!other || is_hidden(unit, other, path, kinds))
      continue;
    if (found)
      weft_model_error(model, name->loc, "'%s' could be '%s' or '%s'; say which", path.data, found->full_name,
                       other->full_name);
    found = found ? found : other;
  }
  return found;
}

weft_entity *weft_unit_find(weft_model *model, const weft_unit *unit, const weft_term *name, uint32_t kinds) {
  weft_entity *found = find_visible(model, unit, name, kinds);
  if (found)
    weft_map_set(&model->meanings, &model->arena, name, found);
  return found;
}

const weft_unit *weft_unit_visible(const weft_unit *unit, weft_str name) {
  for (uint32_t i = 0; i < unit->visible.count; i++)
    if (weft_str_is(name, unit->visible.items[i]->dialect.name))
      return unit->visible.items[i];
  return NULL;
}

const weft_unit *weft_unit_require_dialect(weft_model *model, const weft_unit *unit, const weft_term *name) {
  const weft_unit *found = name->kind == WEFT_TERM_NAME ? weft_unit_visible(unit, name->text) : NULL;
  if (found)
    return found;
  weft_suggestion suggestion = {.typed = name->span};
  for (uint32_t i = 0; i < unit->visible.count; i++)
    weft_suggest_consider(&suggestion, weft_str_of(unit->visible.items[i]->dialect.name));
  weft_model_error(model, name->loc, "this file imports no dialect '%.*s'%s", WEFT_STR_ARG(name->span),
                   weft_suggest_text(&suggestion));
  return NULL;
}

void weft_unit_suggest(const weft_unit *unit, uint32_t kinds, weft_suggestion *suggestion) {
  for (uint32_t i = 0; i < unit->visible.count; i++) {
    const weft_entities *entities = &unit->visible.items[i]->entities;
    for (uint32_t k = 0; k < entities->count; k++) {
      if (is_among(entities->items[k], kinds)) {
        weft_suggest_consider(suggestion, weft_str_of(entities->items[k]->name));
        weft_suggest_consider(suggestion, weft_str_of(entities->items[k]->full_name));
      }
    }
  }
}

weft_entity *weft_unit_require(weft_model *model, weft_env env, const weft_term *name, uint32_t kinds,
                               const char *noun) {
  name = weft_env_substitute(name, &env);
  weft_entity *entity = name ? weft_unit_find(model, env.unit, name, kinds) : NULL;
  if (entity || !name)
    return entity;
  weft_suggestion suggestion = {.typed = weft_term_path(model, name)};
  if (suggestion.typed.size)
    weft_report_unknown(model, env, name, noun, kinds, &suggestion);
  else
    weft_model_error(model, name->loc, "expected the name of the %s%s", noun,
                     name->kind == WEFT_TERM_LIST ? ", with no brackets" : "");
  return NULL;
}

// ---- The insides of a declaration

static weft_part *own_part(const weft_entity *entity, weft_str name) {
  for (uint32_t i = 0; i < entity->parts.count; i++)
    if (weft_str_is(name, entity->parts.items[i]->name))
      return entity->parts.items[i];
  return NULL;
}

weft_part *weft_entity_find_part(const weft_entity *entity, weft_str name) {
  weft_part *part = entity ? own_part(entity, name) : NULL;
  for (uint32_t i = 0; entity && entity->interface && !part && i < entity->interfaces.count; i++)
    part = own_part(entity->interfaces.items[i], name);
  return part;
}

weft_part *weft_entity_part(const weft_entity *entity, weft_field_ref ref) {
  for (uint32_t i = 0; i < entity->parts.count; i++) {
    weft_part *part = entity->parts.items[i];
    if (part->ref.kind == ref.kind && part->ref.index == ref.index &&
        (ref.kind != WEFT_ARGUMENT || part->ref.region == ref.region))
      return part;
  }
  return NULL;
}

weft_variable *weft_entity_find_variable(const weft_entity *entity, weft_str name) {
  for (uint32_t i = 0; entity && i < entity->variables.count; i++)
    if (weft_str_equal(name, entity->variables.items[i].name->text))
      return &entity->variables.items[i];
  return NULL;
}

void weft_entity_suggest(const weft_entity *entity, weft_suggestion *suggestion) {
  for (uint32_t i = 0; entity && i < entity->parts.count; i++)
    weft_suggest_consider(suggestion, weft_str_of(entity->parts.items[i]->name));
  for (uint32_t i = 0; entity && i < entity->variables.count; i++)
    weft_suggest_consider(suggestion, entity->variables.items[i].name->text);
  for (uint32_t i = 0; entity && entity->interface && i < entity->interfaces.count; i++)
    for (uint32_t k = 0; k < entity->interfaces.items[i]->parts.count; k++)
      weft_suggest_consider(suggestion, weft_str_of(entity->interfaces.items[i]->parts.items[k]->name));
}

void weft_env_suggest(weft_env env, weft_suggestion *suggestion) {
  static const char *const words[] = {"true", "false", "self"};
  weft_entity_suggest(env.subject, suggestion);
  for (const weft_binding *binding = env.bindings; binding; binding = binding->outer)
    weft_suggest_consider(suggestion, binding->name);
  for (size_t i = 0; i < WEFT_COUNT(words); i++)
    weft_suggest_consider(suggestion, weft_str_of(words[i]));
}

weft_part *weft_entity_require_part(weft_model *model, const weft_entity *entity, const weft_term *name) {
  const char *noun = entity->interface ? "member" : entity->attr ? "parameter" : "field";
  if (name->kind != WEFT_TERM_NAME) {
    weft_model_error(model, name->loc, "expected the name of a %s", noun);
    return NULL;
  }
  weft_part *part = weft_entity_find_part(entity, name->text);
  if (!part && !entity->lacks_items &&
      weft_model_is_first(model, "%p part %s", (const void *)entity, name->text.data)) {
    weft_suggestion suggestion = {.typed = name->text};
    weft_entity_suggest(entity, &suggestion);
    weft_model_error(model, name->loc, "'%s' has no %s '%s'%s", entity->name, noun, name->text.data,
                     weft_suggest_text(&suggestion));
  }
  return part;
}

const weft_item *weft_entity_item(const weft_entity *entity, weft_decl_kind kind) {
  for (uint32_t i = entity->items.count; i-- > 0;)
    if (entity->items.items[i].decl->kind == kind)
      return &entity->items.items[i];
  return NULL;
}

weft_decl_kind weft_entity_subject(const weft_entity *entity) {
  if (!entity->trait && !entity->interface)
    return entity->decl->kind == WEFT_DECL_CLASS ? WEFT_DECL_OP : entity->decl->kind;
  const weft_term *subject = entity->decl->details;
  if (!subject || weft_term_is_name(subject, "op"))
    return WEFT_DECL_OP;
  return weft_term_is_name(subject, "type") ? WEFT_DECL_TYPE : WEFT_DECL_ATTRIBUTE;
}

int weft_term_choice(weft_model *model, const weft_term *name, const char *const *choices, const char *noun) {
  weft_buffer all = {.heap = model->arena.heap};
  for (int i = 0; choices[i]; i++) {
    if (weft_term_is_name(name, choices[i])) {
      weft_buffer_free(&all);
      return i;
    }
    weft_buffer_format(&all, "%s'%s'", !i ? "" : choices[i + 1] ? ", " : " or ", choices[i]);
  }
  weft_model_error(model, name->loc, "unknown %s '%.*s'; expected %.*s", noun, WEFT_STR_ARG(name->span),
                   WEFT_STR_ARG(weft_buffer_text(&all)));
  weft_buffer_free(&all);
  return -1;
}
