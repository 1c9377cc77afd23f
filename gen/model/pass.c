// pass.c: checks the declaration of a pass. Its options are parts, as an attribute's parameters are.
#include "model/check.h"

void weft_declare_pass(weft_model *model, weft_entity *entity) {
  weft_model_claim(model, entity->decl->names->loc, "%s_pass", entity->c_name);
  weft_declare_hook(model, entity, WEFT_HOOK_RUN, entity->c_name, entity->decl->names->loc);
  entity->definition->name = entity->full_name;
  weft_gather_items(model, entity, entity->decl, (weft_env){entity->unit, entity, NULL});
  weft_declare_parts(model, entity);
}

static const char *replaced(weft_model *model, weft_str text, char old, char new) {
  char *copy = weft_arena_copy(&model->arena, text);
  for (char *found = copy; found && (found = strchr(found, old));)
    *found = new;
  return copy;
}

// The first paragraph of a doc comment on one line, less its full stop.
static const char *summary_of(weft_model *model, weft_str doc) {
  weft_str paragraph = weft_doc_summary(doc);
  paragraph.size -= paragraph.size && paragraph.data[paragraph.size - 1] == '.';
  return replaced(model, paragraph, '\n', ' ');
}

static bool is_scalar(const weft_constraint *constraint) {
  const weft_constraint *core = weft_constraint_core(constraint);
  if (core->kind == WEFT_IS_ENUM)
    return !core->enumeration->separator;
  return core->kind == WEFT_IS_UNTYPED || weft_constraint_integer_type(core);
}

static void check_option(weft_model *model, const weft_part *option) {
  const weft_constraint *core = weft_constraint_core(option->field->constraint);
  if (!is_scalar(core->kind == WEFT_IS_LIST ? core->first : core))
    weft_model_error(model, option->type->loc,
                     "an option is a bool, an integer, a string, an enum, or a list of one of these");
  else if (option->field->cardinality == WEFT_SINGLE && !option->item.decl->value)
    weft_model_error(model, option->loc, "'%s' may be left out, so it needs a default or to be optional", option->name);
}

static void check_scope(weft_model *model, weft_entity *entity, const weft_item *item) {
  const weft_term *name = item->decl->names;
  const weft_entity *scope =
      weft_unit_require(model, item->env, name, WEFT_AMONG_OPS | WEFT_AMONG_CONCEPTS, "op, trait or interface");
  if (scope && (name->next || weft_entity_subject(scope) != WEFT_DECL_OP))
    weft_model_error(model, name->loc, "the scope of a pass is one op, or one trait or interface of ops");
  if (!scope)
    return;
  entity->pass->op = scope->op;
  entity->pass->trait = scope->trait;
  entity->pass->interface = scope->interface;
  entity->pass->scope = scope->op ? scope->full_name : scope->name;
}

static void check_lists(weft_model *model, weft_entity *entity, weft_item item) {
#define ANALYSIS_NAME(constant, name) #name,
  static const char *const analyses[] = {WEFT_ANALYSES(ANALYSIS_NAME) NULL};
  for (const weft_term *name = item.decl->names; name; name = name->next) {
    int analysis = item.decl->kind == WEFT_ITEM_KEEPS ? weft_term_choice(model, name, analyses, "analysis") : -1;
    entity->pass->keeps |= analysis < 0 ? 0 : 1U << analysis;
    if (item.decl->kind ==
        WEFT_ITEM_NEEDS) // a context registers a dialect with its imports, so importing one is enough
      weft_unit_require_dialect(model, entity->unit, name);
    else if (item.decl->kind == WEFT_ITEM_HOOK)
      weft_check_hook(model, entity, name, item.env);
  }
}

// Flags have no dialect in front, so one must differ from all that the unit can see.
static void name_flag(weft_model *model, weft_entity *entity) {
  entity->pass->flag = replaced(model, weft_str_of(entity->name), '_', '-');
  for (uint32_t i = 1; i < entity->unit->visible.count; i++) {
    const weft_entity *other = weft_map_get_text(&entity->unit->visible.items[i]->others, weft_str_of(entity->name));
    if (other && other->pass &&
        weft_model_error(model, entity->decl->names->loc, "there is already a pass '%s'", entity->name))
      weft_report(model->context, WEFT_NOTE, other->decl->names->loc, "it is declared here");
  }
}

void weft_check_pass(weft_model *model, weft_entity *entity) {
  weft_option_help *help = WEFT_NEW(&model->arena, weft_option_help, entity->parts.count);
  entity->pass = help ? WEFT_MODEL_NEW(model, weft_pass_info) : NULL;
  if (!entity->pass)
    return;
  *entity->pass =
      (weft_pass_info){.options = entity->attr, .summary = summary_of(model, entity->decl->doc), .option_help = help};
  name_flag(model, entity);
  for (uint32_t i = 0; i < entity->parts.count; i++) {
    weft_part *option = entity->parts.items[i];
    help[i] = (weft_option_help){replaced(model, weft_str_of(option->name), '_', '-'),
                                 summary_of(model, option->item.decl->doc)};
    if (weft_check_part(model, entity, option))
      check_option(model, option);
  }
  for (uint32_t i = 0; i < entity->items.count; i++)
    check_lists(model, entity, entity->items.items[i]);
  const weft_item *scope = weft_entity_item(entity, WEFT_ITEM_SCOPE);
  if (scope)
    check_scope(model, entity, scope);
}
