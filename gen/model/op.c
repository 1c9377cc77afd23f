// op.c: what only an op has: parents, a symbol, effects, names for its results, and regions with terminators.
#include "model/check.h"

#include "ir/eval.h"
#include "text/lexer.h"
#include "verify/verifier.h"

void weft_declare_parents(weft_model *model, weft_entity *entity) {
  const weft_item *item = weft_entity_item(entity, WEFT_ITEM_PARENT);
  WEFT_VECTOR(const weft_op_info *) parents = {0};
  for (const weft_term *name = item ? item->decl->names : NULL; name; name = name->next) {
    const weft_entity *parent = weft_unit_require(model, item->env, name, WEFT_AMONG_OPS, "op");
    if (parent)
      WEFT_MODEL_PUSH(model, parents, parent->op);
    else
      entity->lacks_traits = true;
  }
  WEFT_SET_TABLE(entity->op->parents, parents);
}

// ---- Items

const char *const weft_visibility_names[] = {
    [WEFT_PUBLIC] = "public", [WEFT_PRIVATE] = "private", [WEFT_NESTED] = "nested", NULL};

static uint8_t string_slot(weft_model *model, const weft_entity *entity, const weft_term *name) {
  const weft_part *part = weft_entity_require_part(model, entity, name);
  const weft_constraint *constraint = part ? part->field->constraint : NULL;
  if (part && (part->ref.kind != WEFT_SLOT || (constraint && constraint->kinds != WEFT_KIND(ATTR_STRING))))
    weft_model_error(model, name->loc, "'%s' must be an attribute that is stored as a string", part->name);
  return part ? part->ref.index : WEFT_NO_FIELD;
}

static void check_symbol(weft_model *model, weft_entity *entity, const weft_item *item) {
  enum { NAME, VISIBILITY, USUAL, DECLARATION, EXTERNAL, RETAINED };
  static const char *const labels[] = {"name", "visibility", "usual", "declaration", "external", "retained", NULL};
  const weft_term *use = item->decl->names;
  const weft_sort truth = {.base = WEFT_SORT_BOOL};
  weft_symbol_info *symbol = WEFT_MODEL_NEW(model, weft_symbol_info);
  if (!symbol)
    return;
  *symbol = (weft_symbol_info){.name = WEFT_NO_FIELD, .visibility = WEFT_NO_FIELD};
  size_t failures = model->failures;
  for (const weft_term *value = weft_term_arguments(use); value; value = value->next) {
    if (!value->label)
      weft_model_error(model, value->loc, "say which property this is, as in 'name = sym_name'");
    switch (value->label ? weft_term_choice(model, value->label, labels, "property of a symbol") : -1) {
    case NAME: symbol->name = string_slot(model, entity, value); break;
    case VISIBILITY: symbol->visibility = string_slot(model, entity, value); break;
    case USUAL:
      symbol->usual_visibility = (weft_visibility)weft_term_choice(model, value, weft_visibility_names, "visibility");
      break;
    case DECLARATION: symbol->is_declaration = weft_check_expr_as(model, value, item->env, truth); break;
    case EXTERNAL: symbol->is_external = weft_check_expr_as(model, value, item->env, truth); break;
    case RETAINED: symbol->is_retained = weft_check_expr_as(model, value, item->env, truth); break;
    default: break;
    }
  }
  if (model->failures == failures && !entity->lacks_items &&
      (use->next || symbol->name == WEFT_NO_FIELD || weft_term_head(use)->kind != WEFT_TERM_NAME))
    weft_model_error(model, use->loc, "expected one kind of symbol and its name, as in 'function(name = sym_name)'");
  entity->op->symbol = symbol;
}

static weft_effect check_effect(weft_model *model, const weft_entity *entity, const weft_term *term,
                                weft_effect_kind kind) {
  const weft_term *name = weft_term_arguments(term);
  const weft_part *part = name ? weft_entity_require_part(model, entity, name) : NULL;
  if (part && (name->next || kind == WEFT_EFFECT_RECURSIVE || part->ref.kind > WEFT_SLOT))
    weft_model_error(model, name->loc, "an effect is on one operand, result or attribute, or on memory at large");
  return (weft_effect){kind, part != NULL, part ? part->ref : (weft_field_ref){0}};
}

static void check_effects(weft_model *model, weft_entity *entity) {
  static const char *const kinds[] = {"read", "write", "allocate", "free", "recursive", "none", NULL};
  bool is_pure = entity->definition->traits & WEFT_TRAIT_PURE;
  const weft_term *none = NULL;
  WEFT_VECTOR(weft_effect) effects = {0};
  entity->op->declares_effects = is_pure;
  for (uint32_t i = 0; i < entity->items.count; i++) {
    const weft_decl *decl = entity->items.items[i].decl;
    for (const weft_term *term = decl->names; term && decl->kind == WEFT_ITEM_EFFECTS; term = term->next) {
      int kind = weft_term_choice(model, weft_term_head(term), kinds, "effect");
      entity->op->declares_effects = true;
      none = kind > WEFT_EFFECT_RECURSIVE ? term : none;
      if (kind < 0 || kind > WEFT_EFFECT_RECURSIVE)
        continue;
      if (is_pure)
        weft_model_error(model, term->loc, "'%s' is Pure, so it has no effects", entity->name);
      WEFT_MODEL_PUSH(model, effects, check_effect(model, entity, term, (weft_effect_kind)kind));
    }
  }
  if (none && effects.count)
    weft_model_error(model, none->loc, "'%s' has other effects, so it cannot say 'none'", entity->name);
  WEFT_SET_TABLE(entity->op->effects, effects);
}

static void check_result_names(weft_model *model, weft_entity *entity, const weft_item *item) {
  const weft_fields *results = &entity->op->results;
  uint32_t count = weft_term_count(item->decl->names);
  if (!entity->lacks_items && (count != results->count || results->flexible_count))
    weft_model_error(model, item->decl->loc,
                     "'names' gives one name to each result, so their number must be fixed at %u", count);
  const char **names = WEFT_NEW(&model->arena, const char *, count);
  entity->op->result_names = names;
  for (const weft_term *name = item->decl->names; names && name; name = name->next) {
    if (name->kind != WEFT_TERM_STRING || !weft_is_word(name->text))
      weft_model_error(model, name->loc, "expected a word in quotes, such as \"sum\"");
    *names++ = name->text.data;
  }
}

void weft_check_op_items(weft_model *model, weft_entity *entity) {
  const weft_item *symbol = weft_entity_item(entity, WEFT_ITEM_SYMBOL),
                  *names = weft_entity_item(entity, WEFT_ITEM_NAMES);
  if (symbol)
    check_symbol(model, entity, symbol);
  if (names)
    check_result_names(model, entity, names);
  check_effects(model, entity);
}

// ---- What must agree across items

static bool is_operand(const weft_part *part) { return part->ref.kind == WEFT_OPERAND; }

// The parser can make an op from nothing if every field of it may be missing.
static bool needs_nothing(const weft_entity *op) {
  for (uint32_t i = 0; i < op->parts.count; i++) {
    const weft_part *part = op->parts.items[i];
    bool has_default = part->ref.kind == WEFT_SLOT && part->field->fallback;
    if (part->ref.kind != WEFT_ARGUMENT && part->field->cardinality == WEFT_SINGLE && !has_default)
      return false;
  }
  return true;
}

static bool may_be_in(const weft_op_info *op, const weft_op_info *parent) {
  for (uint32_t i = 0; i < op->parents.count; i++)
    if (op->parents.items[i] == parent)
      return true;
  return !op->parents.count;
}

static void check_terminator(weft_model *model, const weft_entity *entity, const weft_part *part) {
  const weft_region_info *region = part->field->region;
  weft_entity *end = region->terminator ? weft_model_entity(model, region->terminator) : NULL;
  for (uint32_t i = 0; end && i < end->parts.count; i++)
    weft_check_part(model, end, end->parts.items[i]);
  if (!end || end->lacks_traits)
    return;
  if (!(end->definition->traits & WEFT_TRAIT_TERMINATOR))
    weft_model_error(model, part->loc, "'%s' cannot end with '%s', which is not a Terminator", part->name, end->name);
  else if (!may_be_in(end->op, entity->op))
    weft_model_error(model, part->loc, "'%s' cannot end with '%s', whose 'parent' does not list '%s'", part->name,
                     end->name, entity->name);
  else if (weft_region_is(region, WEFT_REGION_IMPLIES_END) && !needs_nothing(end))
    weft_model_error(model, part->loc, "'%s' cannot imply '%s', which has fields that cannot be left out", part->name,
                     end->name);
}

static bool reads_ir(const weft_expr *node, const void *state) {
  (void)state;
  return weft_expr_reads_ir(node);
}

static bool checks_only_types(const weft_entity *entity) {
  for (uint32_t i = 0; i < entity->parts.count; i++) {
    weft_expr test = {WEFT_EXPR_IS, .constraint = entity->parts.items[i]->field->constraint};
    if (!test.constraint || weft_expr_contains(&test, reads_ir, NULL))
      return false;
  }
  for (uint32_t set = 0; set < weft_condition_sets(entity->definition); set++) {
    weft_conditions conditions = weft_condition_set(entity->definition, set);
    for (uint32_t i = 0; i < conditions.count; i++)
      if (conditions.items[i].phase == WEFT_BEFORE_REGIONS &&
          (!conditions.items[i].holds || weft_expr_contains(conditions.items[i].holds, reads_ir, NULL)))
        return false;
  }
  return true;
}

void weft_finish_op(weft_model *model, weft_entity *entity) {
  for (uint32_t i = 0; i < entity->parts.count; i++) {
    weft_part *part = entity->parts.items[i];
    if (part->ref.kind == WEFT_REGION)
      check_terminator(model, entity, part);
    if (part->ref.kind == WEFT_RESULT)
      part->implies_type = weft_part_types_follow(entity, part, false, is_operand);
  }
  entity->op->checks_only_types = checks_only_types(entity);
}
