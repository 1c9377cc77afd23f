// definition.c: declares and checks what ops, types and attributes have in common, and runs the other checks of each.
#include "model/check.h"

#include "text/lexer.h"

// ---- Declaring

static void declare_traits(weft_model *model, weft_entity *entity) {
  const weft_item *symbol = weft_entity_item(entity, WEFT_ITEM_SYMBOL);
  weft_term implied = {
      .kind = WEFT_TERM_NAME, .loc = symbol ? symbol->decl->loc : 0, .text = WEFT_STR("builtin.SymbolDefine")};
  weft_entity *trait = symbol ? weft_unit_require(model, symbol->env, &implied, 1 << WEFT_DECL_TRAIT, "trait") : NULL;
  if (trait)
    weft_add_concept(model, entity, trait, implied.loc);
  entity->lacks_traits |= symbol && !trait;
  weft_gather_concepts(model, entity);
  WEFT_VECTOR(const weft_trait_info *) traits = {0};
  for (uint32_t i = 0; i < entity->traits.count; i++) {
    entity->definition->traits |= entity->traits.items[i]->trait_bit;
    WEFT_MODEL_PUSH(model, traits, entity->traits.items[i]->trait);
  }
  WEFT_SET_TABLE(entity->definition->all_traits, traits);
}

// A type or attribute may have another name in IR than in the .def, where that one may be taken.
static void declare_spelling(weft_model *model, weft_entity *entity) {
  const weft_item *item = weft_entity_item(entity, WEFT_ITEM_NAMES);
  const weft_term *name = item ? item->decl->names : NULL;
  if (!name)
    return;
  if (name->kind != WEFT_TERM_STRING || !weft_is_word(name->text) || name->next) {
    weft_model_error(model, name->loc, "expected one word in quotes, such as \"array\"");
    return;
  }
  const char *spelling = weft_arena_format(&model->arena, "%s.%s", entity->unit->dialect.name, name->text.data);
  entity->definition->name = spelling ? spelling : entity->full_name;
}

void weft_declare_definition(weft_model *model, weft_entity *entity) {
  entity->definition->name = entity->full_name;
  weft_model_claim(model, entity->decl->names->loc, "%s_%s", entity->c_name, entity->op ? "build" : "get");
  weft_gather_items(model, entity, entity->decl, (weft_env){entity->unit, entity, NULL});
  weft_declare_parts(model, entity);
  declare_traits(model, entity);
  if (entity->op) {
    weft_declare_parents(model, entity);
  } else {
    entity->attr->is_type = entity->decl->kind == WEFT_DECL_TYPE;
    declare_spelling(model, entity);
  }
}

// ---- Checking

static void check_spelling(weft_model *model, const weft_entity *entity) {
  const weft_item *item = weft_entity_item(entity, WEFT_ITEM_NAMES);
  for (uint32_t i = 0; item && i < entity->unit->entities.count; i++) {
    const weft_attr_info *other = entity->unit->entities.items[i]->attr;
    if (other && other != entity->attr && other->is_type == entity->attr->is_type && other->definition.name &&
        !strcmp(other->definition.name, entity->definition->name))
      weft_model_error(model, item->decl->loc, "there is already %s '%s'", weft_decl_noun(entity->decl->kind),
                       other->definition.name);
  }
}

static void check_lists(weft_model *model, weft_entity *entity, weft_item item) {
  const weft_decl *decl = item.decl;
  for (const weft_term *term = decl->names; term; term = term->next) {
    if (decl->kind == WEFT_ITEM_HOOK)
      weft_check_hook(model, entity, term, item.env);
    else if (decl->kind == WEFT_ITEM_EXAMPLE && term->kind != WEFT_TERM_STRING)
      weft_model_error(model, term->loc, "an example is text in quotes");
    else if (decl->kind == WEFT_ITEM_PHASE && (term->kind != WEFT_TERM_NAME || term->next))
      weft_model_error(model, term->loc, "a phase is one word, such as 'executable'");
  }
}

static bool is_one_integer(const weft_fields *slots) {
  return slots->count == 1 && slots->items[0].cardinality == WEFT_SINGLE &&
         weft_constraint_integer_type(weft_constraint_core(slots->items[0].constraint));
}

static void check_traits(weft_model *model, const weft_entity *entity) {
  const weft_op_info *op = entity->op;
  const weft_fields *slots = &entity->definition->slots;
  uint32_t traits = entity->definition->traits;
  const char *problem = NULL;
  if (op && op->successors.count && !(traits & WEFT_TRAIT_TERMINATOR))
    problem = "has successors, so it must be a Terminator";
  else if (op && traits & WEFT_TRAIT_SYMBOL_DEFINE && !op->symbol)
    problem = "needs a 'symbol' line to have the trait SymbolDefine";
  else if (op && traits & WEFT_TRAIT_CONSTANT_LIKE &&
           (op->operands.count || op->results.count != 1 || op->results.flexible_count || !slots->count ||
            slots->items[0].cardinality != WEFT_SINGLE))
    problem = "is ConstantLike, so it has no operands, one result, and its value as its first attribute";
  else if (op && traits & WEFT_TRAIT_COMMUTATIVE && op->operands.count < 2 && !op->operands.flexible_count)
    problem = "is Commutative, so it has at least two operands";
  else if (traits & WEFT_TRAIT_NAMES_ARGUMENT && !is_one_integer(slots))
    problem = "has the trait NamesArgument, so it has one parameter, an integer";
  if (problem && !entity->lacks_traits)
    weft_model_error(model, entity->decl->names->loc, "'%s' %s", entity->name, problem);
}

void weft_check_definition(weft_model *model, weft_entity *entity) {
  bool has_parts = true;
  for (uint32_t i = 0; i < entity->parts.count; i++)
    has_parts &= weft_check_part(model, entity, entity->parts.items[i]);
  for (uint32_t i = 0; i < entity->items.count; i++)
    check_lists(model, entity, entity->items.items[i]);
  if (entity->op)
    weft_check_op_items(model, entity);
  else
    check_spelling(model, entity);
  weft_check_implementations(model, entity);
  entity->definition->conditions = weft_check_conditions(model, entity);
  if (!has_parts || entity->lacks_items || model->arena.heap->exhausted)
    return;
  for (uint32_t i = 0; i < entity->variables.count; i++)
    if (!entity->variables.items[i].source)
      weft_report_sourceless(model, entity, &entity->variables.items[i]);
  if (entity->op)
    weft_finish_op(model, entity);
  check_traits(model, entity);
  weft_check_syntax(model, entity);
}
