// entity.c: the object of each kind of entity. Classes are expanded, and all objects of a kind have the same keys.
#include "emit/json/json.h"

// ---- Terms

// One string of the terms from `term` up to `end`, with spaces between.
static void put_joined(weft_json *json, const char *key, const weft_term *term, const weft_term *end, weft_env env) {
  weft_buffer text = {.heap = json->out->heap};
  for (; term != end; term = term->next) {
    weft_buffer_put_text(&text, text.size ? " " : "");
    weft_put_term(&text, term, env);
  }
  weft_json_string(json, key, weft_buffer_text(&text));
  weft_buffer_free(&text);
}

void weft_json_term(weft_json *json, const char *key, const weft_term *term, weft_env env) {
  if (term)
    put_joined(json, key, term, term->next, env);
  else
    weft_json_null(json, key);
}

void weft_json_terms(weft_json *json, const char *key, const weft_term *list, weft_env env) {
  weft_json_open(json, key, '[');
  for (; list; list = list->next)
    weft_json_term(json, NULL, list, env);
  weft_json_close(json, ']');
}

// The value of a string, or null.
static void put_string(weft_json *json, const char *key, const weft_term *term, weft_env env) {
  term = weft_env_meaning(env, term);
  if (term)
    weft_json_string(json, key, term->text);
  else
    weft_json_null(json, key);
}

// An object with a key for each `label = term`.
static void put_labelled(weft_json *json, const char *key, const weft_term *list, weft_env env) {
  weft_json_open(json, key, '{');
  for (; list; list = list->next)
    weft_json_term(json, list->label->text.data, list, env);
  weft_json_close(json, '}');
}

void weft_json_open_named(weft_json *json, weft_str name, weft_str doc) {
  weft_json_open(json, NULL, '{');
  weft_json_string(json, "name", name);
  weft_json_string(json, "doc", doc);
}

// ---- Items

typedef void term_writer(weft_json *json, const char *key, const weft_term *term, weft_env env);

// An array of what all the items of a kind list.
static void put_all(weft_json *json, const char *key, const weft_entity *entity, weft_decl_kind kind,
                    term_writer *put) {
  weft_json_open(json, key, '[');
  for (uint32_t i = 0; i < entity->items.count; i++) {
    const weft_item *item = &entity->items.items[i];
    for (const weft_term *term = item->decl->names; term && item->decl->kind == kind; term = term->next)
      put(json, NULL, term, item->env);
  }
  weft_json_close(json, ']');
}

// For the kinds of which only the last item counts. `put` takes its list; with no such item, the value is null.
static void put_last(weft_json *json, const char *key, const weft_entity *entity, weft_decl_kind kind,
                     term_writer *put) {
  const weft_item *item = weft_entity_item(entity, kind);
  if (item)
    put(json, key, item->decl->names, item->env);
  else
    weft_json_null(json, key);
}

static void put_syntax(weft_json *json, const char *key, const weft_term *elements, weft_env env) {
  put_joined(json, key, elements, NULL, env);
}

static void put_strings(weft_json *json, const char *key, const weft_term *list, weft_env env) {
  weft_json_open(json, key, '[');
  for (; list; list = list->next)
    put_string(json, NULL, list, env);
  weft_json_close(json, ']');
}

static void put_symbol(weft_json *json, const char *key, const weft_term *line, weft_env env) {
  weft_json_open(json, key, '{');
  weft_json_term(json, "kind", weft_term_head(line), env);
  put_labelled(json, "properties", weft_term_arguments(line), env);
  weft_json_close(json, '}');
}

static void put_full_names(weft_json *json, const char *key, const weft_entities *entities) {
  weft_json_open(json, key, '[');
  for (uint32_t i = 0; i < entities->count; i++)
    weft_json_text(json, NULL, entities->items[i]->full_name);
  weft_json_close(json, ']');
}

static void put_implementations(weft_json *json, const weft_model *model, const weft_entity *entity) {
  weft_json_open(json, "implementations", '[');
  for (uint32_t i = 0; i < entity->items.count; i++) {
    const weft_item *item = &entity->items.items[i];
    for (const weft_term *use = item->decl->names; use && item->decl->kind == WEFT_ITEM_IMPLEMENTS; use = use->next) {
      const weft_entity *interface = weft_map_get(&model->meanings, weft_env_meaning(item->env, weft_term_head(use)));
      weft_json_open(json, NULL, '{');
      weft_json_text(json, "interface", interface ? interface->full_name : NULL);
      put_labelled(json, "members", weft_term_arguments(use), item->env);
      weft_json_close(json, '}');
    }
  }
  weft_json_close(json, ']');
}

static void put_conditions(weft_json *json, const weft_entity *entity) {
  weft_json_open(json, "conditions", '[');
  for (uint32_t i = 0; i < entity->items.count; i++) {
    const weft_item *item = &entity->items.items[i];
    const weft_decl *decl = item->decl;
    if (decl->kind != WEFT_ITEM_VERIFY)
      continue;
    weft_json_open(json, NULL, '{');
    weft_json_string(json, "doc", decl->doc);
    weft_json_term(json, "condition", decl->value, item->env);
    put_string(json, "message", decl->details, item->env);
    weft_json_terms(json, "values", decl->details ? decl->details->next : NULL, item->env);
    weft_json_term(json, "at", decl->types, item->env);
    weft_json_close(json, '}');
  }
  weft_json_close(json, ']');
}

// ---- Fields

static void put_field(weft_json *json, const weft_entity *entity, const weft_part *part) {
  static const char *const kinds[] = {
      [WEFT_OPERAND] = "operand", [WEFT_RESULT] = "result",       [WEFT_SLOT] = "attr",
      [WEFT_REGION] = "region",   [WEFT_SUCCESSOR] = "successor", [WEFT_ARGUMENT] = "argument"};
  static const char *const cardinalities[] = {
      [WEFT_SINGLE] = "single", [WEFT_OPTIONAL] = "optional", [WEFT_VARIADIC] = "variadic"};
  const weft_field *field = part->field;
  const weft_decl *decl = part->item.decl;
  weft_json_open_named(json, weft_str_of(part->name), part->is_sizes ? WEFT_STR("") : decl->doc);
  weft_json_text(json, "cardinality", cardinalities[weft_shown_cardinality(field)]);
  weft_json_term(json, "constraint", part->type, part->item.env);
  weft_json_term(json, "default", part->type ? decl->value : NULL, part->item.env);
  if (entity->op) {
    const weft_op_info *op = entity->op;
    weft_json_text(json, "kind", kinds[part->ref.kind]);
    weft_json_bool(json, "holds_sizes", part->is_sizes);
    weft_json_terms(json, "properties", field->region ? decl->types : NULL, part->item.env);
    weft_json_text(json, "region", part->ref.kind == WEFT_ARGUMENT ? op->regions.items[part->ref.region].name : NULL);
    weft_json_text(json, "passes", field->passes_operands ? op->operands.items[field->operands].name : NULL);
  }
  weft_json_close(json, '}');
}

static void put_fields(weft_json *json, const char *key, const weft_entity *entity) {
  weft_json_open(json, key, '[');
  for (uint32_t i = 0; i < entity->parts.count; i++)
    put_field(json, entity, entity->parts.items[i]);
  weft_json_close(json, ']');
}

static void put_variables(weft_json *json, const weft_entity *entity) {
  weft_json_open(json, "type_variables", '[');
  for (uint32_t i = 0; i < entity->variables.count; i++) {
    const weft_variable *variable = &entity->variables.items[i];
    weft_json_open_named(json, variable->name->text, variable->item.decl->doc);
    weft_json_term(json, "constraint", variable->item.decl->types, variable->item.env);
    weft_json_term(json, "default", variable->item.decl->value, variable->item.env);
    weft_json_close(json, '}');
  }
  weft_json_close(json, ']');
}

// ---- Entities

static void put_op(weft_json *json, const weft_entity *entity) {
  put_variables(json, entity);
  weft_json_open(json, "parents", '[');
  for (uint32_t i = 0; i < entity->op->parents.count; i++)
    weft_json_text(json, NULL, entity->op->parents.items[i]->definition.name);
  weft_json_close(json, ']');
  put_all(json, "effects", entity, WEFT_ITEM_EFFECTS, weft_json_term);
  put_last(json, "symbol", entity, WEFT_ITEM_SYMBOL, put_symbol);
  put_last(json, "names", entity, WEFT_ITEM_NAMES, put_strings);
  put_last(json, "phase", entity, WEFT_ITEM_PHASE, weft_json_term);
  put_last(json, "eval", entity, WEFT_ITEM_EVAL, weft_json_terms);
}

static void put_definition(weft_json *json, const weft_model *model, const weft_entity *entity) {
  put_fields(json, entity->op ? "fields" : "parameters", entity);
  put_full_names(json, "traits", &entity->traits);
  put_full_names(json, "interfaces", &entity->interfaces);
  put_implementations(json, model, entity);
  put_conditions(json, entity);
  put_last(json, "syntax", entity, WEFT_ITEM_SYNTAX, put_syntax);
  put_all(json, "hooks", entity, WEFT_ITEM_HOOK, weft_json_term);
  put_all(json, "examples", entity, WEFT_ITEM_EXAMPLE, put_string);
  if (entity->op)
    put_op(json, entity);
  else if (!entity->attr->is_type)
    put_last(json, "short", entity, WEFT_ITEM_SHORT, put_syntax);
}

static void put_concept(weft_json *json, const weft_entity *entity) {
  weft_decl_kind subject = weft_entity_subject(entity);
  weft_json_text(json, "for", subject == WEFT_DECL_OP ? "op" : subject == WEFT_DECL_TYPE ? "type" : "attribute");
  put_full_names(json, "extends", entity->trait ? &entity->traits : &entity->interfaces);
  put_conditions(json, entity);
  if (entity->interface)
    put_fields(json, "members", entity);
}

static void put_enum(weft_json *json, const weft_entity *entity) {
  const weft_enum_case *option = entity->enumeration->cases.items;
  weft_json_term(json, "storage", entity->decl->types, (weft_env){0});
  if (entity->enumeration->separator)
    weft_json_text(json, "separator", entity->enumeration->separator);
  weft_json_open(json, "cases", '[');
  for (const weft_decl *decl = entity->decl->body; decl; decl = decl->next, option++) {
    weft_json_open_named(json, weft_str_of(option->name), decl->doc);
    weft_json_number(json, "value", option->value);
    weft_json_close(json, '}');
  }
  weft_json_close(json, ']');
}

static void put_pass(weft_json *json, const weft_model *model, const weft_entity *entity) {
  const weft_item *item = weft_entity_item(entity, WEFT_ITEM_SCOPE);
  const weft_entity *scope =
      item ? weft_map_get(&model->meanings, weft_env_meaning(item->env, item->decl->names)) : NULL;
  weft_json_text(json, "flag", entity->pass->flag);
  weft_json_text(json, "scope", scope ? scope->full_name : NULL);
  put_fields(json, "options", entity);
  put_all(json, "needs", entity, WEFT_ITEM_NEEDS, weft_json_term);
  put_all(json, "keeps", entity, WEFT_ITEM_KEEPS, weft_json_term);
}

static void put_macro(weft_json *json, const weft_decl *decl) {
  weft_json_terms(json, "parameters", decl->parameters, (weft_env){0});
  weft_json_term(json, "value", decl->value, (weft_env){0});
  if (decl->kind == WEFT_DECL_CONSTRAINT)
    put_string(json, "summary", decl->details, (weft_env){0});
}

void weft_json_entity(weft_json *json, const weft_model *model, const weft_entity *entity) {
  weft_json_open_named(json, weft_str_of(entity->name), entity->decl->doc);
  if (entity->pass)
    put_pass(json, model, entity);
  else if (entity->definition)
    put_definition(json, model, entity);
  else if (entity->trait || entity->interface)
    put_concept(json, entity);
  else if (entity->enumeration)
    put_enum(json, entity);
  else
    put_macro(json, entity->decl);
  weft_json_close(json, '}');
}
