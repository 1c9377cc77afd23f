// unit.c: makes an entity of each of a dialect's declarations, and runs the checks in order.
#include "model/check.h"

#include "ir/context.h"
#include "model/isa/isa.h"
#include "model/rules/formula.h"
#include "support/text.h"

// ---- Declarations

static void name_dialect(weft_model *model, weft_unit *unit) {
  const weft_term *name = unit->decl->names;
  static const char *const properties[] = {"partial", "inlinable", NULL};
  unit->dialect.name = name->text.data;
  for (const weft_term *property = unit->decl->types; property; property = property->next) {
    int choice = weft_term_choice(model, property, properties, "property of a dialect");
    unit->dialect.is_partial |= choice == 0;
    unit->dialect.is_inlinable |= choice == 1;
  }
  bool is_lower_case = strspn(name->text.data, "abcdefghijklmnopqrstuvwxyz0123456789_") == name->text.size;
  if (!is_lower_case)
    weft_model_error(model, name->loc, "the name of a dialect is in lower case");
  else if (weft_is_reserved_prefix(model, name->text.data))
    weft_model_error(model, name->loc, "a dialect cannot be called '%s': its C names would mix with Weft's own",
                     name->text.data);
  for (uint32_t i = 0; i < model->units.count; i++) {
    const weft_unit *other = model->units.items[i];
    if (other != unit && other->dialect.name && weft_str_is(name->text, other->dialect.name) &&
        weft_model_error(model, name->loc, "there is already a dialect '%s'", name->text.data))
      weft_report(model->context, WEFT_NOTE, other->decl->names->loc, "it is declared here");
  }
}

// Makes the table that an entity will fill, so that others can point at it before then. Returns NULL if it has none.
static const void *create_table(weft_model *model, weft_entity *entity) {
  switch (entity->decl->kind) {
  case WEFT_DECL_OP:
    entity->op = WEFT_MODEL_NEW(model, weft_op_info);
    entity->definition = entity->op ? &entity->op->definition : NULL;
    return entity->op;
  case WEFT_DECL_PASS:
  case WEFT_DECL_TYPE:
  case WEFT_DECL_ATTRIBUTE:
    entity->attr = WEFT_MODEL_NEW(model, weft_attr_info);
    entity->definition = entity->attr ? &entity->attr->definition : NULL;
    return entity->attr;
  case WEFT_DECL_TRAIT: return entity->trait = WEFT_MODEL_NEW(model, weft_trait_info);
  case WEFT_DECL_INTERFACE: return entity->interface = WEFT_MODEL_NEW(model, weft_interface_info);
  case WEFT_DECL_ENUM:
  case WEFT_DECL_FLAGS: return entity->enumeration = WEFT_MODEL_NEW(model, weft_enum_info);
  default: return NULL;
  }
}

static void declare(weft_model *model, weft_unit *unit, const weft_decl *decl) {
  const weft_term *name = decl->names;
  weft_map *names = decl->kind == WEFT_DECL_OP ? &unit->ops : &unit->others;
  const weft_entity *other = weft_map_get_text(names, name->text);
  if (other) {
    if (weft_model_error(model, name->loc, "there is already %s '%s'", weft_decl_noun(other->decl->kind), other->name))
      weft_report(model->context, WEFT_NOTE, other->decl->names->loc, "it is declared here");
    return;
  }
  if (decl->kind == WEFT_DECL_LET
          ? weft_function_exists(name->text) || weft_formula_knows(name->text, (weft_value_sort){0})
          : decl->kind != WEFT_DECL_OP && weft_is_primitive(name->text))
    weft_model_error(model, name->loc, "'%s' is built in; choose another name", name->text.data);
  weft_str dialect = weft_str_of(unit->dialect.name);
  if (weft_str_starts_with(name->text, dialect) && name->text.data[dialect.size] == '.')
    weft_model_error(model, name->loc, "the dialect's name is put in front for you; write '%s'",
                     name->text.data + dialect.size + 1);

  weft_entity *entity = WEFT_MODEL_NEW(model, weft_entity);
  const char *full_name = weft_arena_format(&model->arena, "%s.%s", unit->dialect.name, name->text.data);
  if (!entity || !full_name)
    return;
  *entity = (weft_entity){.name = name->text.data, .full_name = full_name, .decl = decl, .unit = unit};
  const void *table = create_table(model, entity);
  if (table) {
    const char *suffix = decl->kind == WEFT_DECL_TYPE ? "_type" : decl->kind == WEFT_DECL_ATTRIBUTE ? "_attr" : "";
    entity->c_name = weft_model_claim(model, name->loc, "weft_%s%s", full_name, suffix);
    weft_model_claim(model, name->loc, "%s_info", entity->c_name);
    weft_map_set(&model->entities, &model->arena, table, entity);
  }
  if (weft_map_set_text(names, &model->arena, name->text, entity))
    WEFT_MODEL_PUSH(model, unit->entities, entity);
}

// ---- The steps

static void for_each(weft_model *model, weft_unit *unit, uint32_t kinds, void (*step)(weft_model *, weft_entity *)) {
  for (uint32_t i = 0; i < unit->entities.count && !model->arena.heap->exhausted; i++) {
    model->budget = 0;
    if (kinds >> unit->entities.items[i]->decl->kind & 1)
      step(model, unit->entities.items[i]);
  }
}

static void fill_dialect(weft_model *model, weft_unit *unit) {
  WEFT_VECTOR(const weft_dialect_info *) imports = {0};
  WEFT_VECTOR(const weft_op_info *) ops = {0};
  WEFT_VECTOR(const weft_attr_info *) attrs = {0};
  WEFT_VECTOR(const weft_trait_info *) traits = {0};
  WEFT_VECTOR(const weft_interface_info *) interfaces = {0};
  WEFT_VECTOR(const weft_pass_info *) passes = {0};
  for (uint32_t i = 0; i < unit->imports.count; i++)
    WEFT_MODEL_PUSH(model, imports, &unit->imports.items[i]->dialect);
  for (uint32_t i = 0; i < unit->entities.count; i++) {
    const weft_entity *entity = unit->entities.items[i];
    if (entity->op)
      WEFT_MODEL_PUSH(model, ops, entity->op);
    if (entity->trait)
      WEFT_MODEL_PUSH(model, traits, entity->trait);
    if (entity->interface)
      WEFT_MODEL_PUSH(model, interfaces, entity->interface);
    if (entity->pass)
      WEFT_MODEL_PUSH(model, passes, entity->pass);
    else if (entity->attr)
      WEFT_MODEL_PUSH(model, attrs, entity->attr);
  }
  WEFT_SET_TABLE(unit->dialect.imports, imports);
  WEFT_SET_TABLE(unit->dialect.ops, ops);
  WEFT_SET_TABLE(unit->dialect.attrs, attrs);
  WEFT_SET_TABLE(unit->dialect.traits, traits);
  WEFT_SET_TABLE(unit->dialect.interfaces, interfaces);
  WEFT_SET_TABLE(unit->dialect.passes, passes);
}

// Everything is declared before anything is checked, so the order of a file does not matter.
void weft_check_unit(weft_model *model, weft_unit *unit) {
  size_t failures = model->failures;
  name_dialect(model, unit);
  weft_model_claim(model, unit->decl->names->loc, "weft_%s_dialect", unit->dialect.name);
  for (uint32_t i = 0; i < unit->decls.count; i++)
    if (unit->decls.items[i]->kind <= WEFT_DECL_ATTRIBUTE && unit->decls.items[i]->kind != WEFT_DECL_ANNOTATION)
      declare(model, unit, unit->decls.items[i]);
  for_each(model, unit, WEFT_AMONG_ENUMS, weft_check_enum);
  if (!model->arena.heap->exhausted)
    weft_check_isa(model, unit);
  if (unit->machine)
    weft_model_claim(model, unit->decl->names->loc, "weft_%s_semantics", unit->dialect.name);
  for_each(model, unit, WEFT_AMONG_CONCEPTS, weft_declare_concept);
  for_each(model, unit, WEFT_AMONG_OPS | WEFT_AMONG_DECLARED, weft_declare_definition);
  for_each(model, unit, 1 << WEFT_DECL_PASS, weft_declare_pass);
  for_each(model, unit, 1 << WEFT_DECL_CONSTRAINT | 1 << WEFT_DECL_LET | 1 << WEFT_DECL_CLASS, weft_check_macro);
  for_each(model, unit, WEFT_AMONG_CONCEPTS, weft_check_concept);
  for_each(model, unit, WEFT_AMONG_DECLARED, weft_check_definition);
  for_each(model, unit, WEFT_AMONG_OPS, weft_check_definition);
  for_each(model, unit, 1 << WEFT_DECL_PASS, weft_check_pass);
  weft_check_annotations(model, unit);
  if (model->failures == failures) // the engines run only on tables with no holes
    for_each(model, unit, WEFT_AMONG_OPS | WEFT_AMONG_DECLARED | 1 << WEFT_DECL_PASS, weft_check_defaults);
  if (model->failures == failures)
    weft_check_algebra(model, unit);
  if (model->failures == failures)
    weft_check_lowerings(model, unit);
  for_each(model, unit, 1 << WEFT_DECL_ATTRIBUTE, weft_check_left_recursion);
  fill_dialect(model, unit);
  if (model->failures == failures && !model->arena.heap->exhausted)
    for_each(model, unit, WEFT_AMONG_OPS | WEFT_AMONG_DECLARED, weft_check_ambiguity);
}
