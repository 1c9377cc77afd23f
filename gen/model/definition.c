// definition.c: checks an op, a type or an attribute, and the items of it that no other file does.
#include "model/check.h"

#include "ir/eval.h"
#include "text/lexer.h"
#include "verify/verifier.h"
#include "text/parser.h"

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

// ---- Items

static uint8_t string_slot(weft_model *model, const weft_entity *entity, const weft_term *name) {
  const weft_part *part = weft_entity_require_part(model, entity, name);
  const weft_constraint *constraint = part ? part->field->constraint : NULL;
  if (part && (part->ref.kind != WEFT_SLOT || (constraint && constraint->kinds != WEFT_KIND_BIT(WEFT_ATTR_STRING))))
    weft_model_error(model, name->loc, "'%s' must be an attribute that is stored as a string", part->name);
  return part ? part->ref.index : WEFT_NO_FIELD;
}

static void check_symbol(weft_model *model, weft_entity *entity, const weft_item *item) {
  enum { NAME, VISIBILITY, USUAL, DECLARATION, EXTERNAL, RETAINED };
  static const char *const labels[] = {"name", "visibility", "usual", "declaration", "external", "retained", NULL};
  static const char *const visibilities[] = {
      [WEFT_PUBLIC] = "public", [WEFT_PRIVATE] = "private", [WEFT_NESTED] = "nested", NULL};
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
      symbol->usual_visibility = (weft_visibility)weft_term_choice(model, value, visibilities, "visibility");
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

// What tables that are not compiled have for the `syntax` hook.
static bool refuse_rest(weft_parser *parser) {
  return weft_parser_error(parser, weft_parser_position(parser),
                           "reading this needs the C hook that continues the syntax, so the dialect must be compiled");
}

void weft_check_hook(weft_model *model, weft_entity *entity, const weft_term *name) {
  static const char *const op_hooks[] = {"verify", "name", "canonicalize", "effects", "inline", "asm", "syntax", NULL};
  static const char *const attr_hooks[] = {"verify", NULL};
  int hook = weft_term_choice(model, name, entity->op ? op_hooks : attr_hooks, "hook");
  const weft_hook_kind kinds[] = {entity->op ? WEFT_HOOK_VERIFY_OP : WEFT_HOOK_VERIFY_ATTR,
                                  WEFT_HOOK_NAME,
                                  WEFT_HOOK_CANONICALIZE,
                                  WEFT_HOOK_EFFECTS,
                                  WEFT_HOOK_CAN_INLINE,
                                  WEFT_HOOK_ASM,
                                  WEFT_HOOK_PARSE_REST};
  if (hook < 0 || weft_entity_hook(entity, kinds[hook]))
    return;
  if (kinds[hook] == WEFT_HOOK_ASM || kinds[hook] == WEFT_HOOK_PARSE_REST)
    weft_claim_slots(model, entity, name->loc);
  weft_declare_hook(model, entity, kinds[hook], entity->c_name, name->loc);
  if (kinds[hook] == WEFT_HOOK_CAN_INLINE)
    weft_declare_hook(model, entity, WEFT_HOOK_FIT_CALLEE, entity->c_name, name->loc);
  if (entity->op && kinds[hook] == WEFT_HOOK_PARSE_REST) {
    weft_declare_hook(model, entity, WEFT_HOOK_PRINT_REST, entity->c_name, name->loc);
    entity->op->lacks_syntax_hook = true;
    entity->op->parse_rest = refuse_rest;
    if (!entity->lacks_items && !weft_entity_item(entity, WEFT_ITEM_SYNTAX))
      weft_model_error(model, name->loc, "the 'syntax' hook continues a syntax, and this op has none");
  }
  if (entity->op && !entity->lacks_items && kinds[hook] == WEFT_HOOK_NAME &&
      (entity->op->results.count != 1 || entity->op->results.flexible_count))
    weft_model_error(model, name->loc, "the 'name' hook is for an op with one result");
}

static void check_lists(weft_model *model, weft_entity *entity, const weft_decl *decl) {
  for (const weft_term *term = decl->names; term; term = term->next) {
    if (decl->kind == WEFT_ITEM_HOOK)
      weft_check_hook(model, entity, term);
    else if (decl->kind == WEFT_ITEM_EXAMPLE && term->kind != WEFT_TERM_STRING)
      weft_model_error(model, term->loc, "an example is text in quotes");
    else if (decl->kind == WEFT_ITEM_PHASE && (term->kind != WEFT_TERM_NAME || term->next))
      weft_model_error(model, term->loc, "a phase is one word, such as 'executable'");
  }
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

static bool is_one_integer(const weft_fields *slots) {
  if (slots->count != 1 || slots->items[0].cardinality != WEFT_SINGLE)
    return false;
  const weft_constraint *core = weft_constraint_core(slots->items[0].constraint);
  return core->kind == WEFT_IS_KIND && core->kinds == WEFT_KIND_BIT(WEFT_ATTR_INTEGER) &&
         core->first->kind == WEFT_IS_EXACT;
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

static bool reads_ir(const weft_expr *node, const void *state) {
  (void)state;
  return node->kind == WEFT_EXPR_SELF || (node->kind == WEFT_EXPR_FIELD && node->field.kind != WEFT_SLOT) ||
         (node->kind == WEFT_EXPR_CALL && node->number == WEFT_FUNCTION_RESOLVE);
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

static void check_op(weft_model *model, weft_entity *entity) {
  const weft_item *symbol = weft_entity_item(entity, WEFT_ITEM_SYMBOL),
                  *names = weft_entity_item(entity, WEFT_ITEM_NAMES);
  if (symbol)
    check_symbol(model, entity, symbol);
  if (names)
    check_result_names(model, entity, names);
  check_effects(model, entity);
}

void weft_check_definition(weft_model *model, weft_entity *entity) {
  bool has_parts = true;
  for (uint32_t i = 0; i < entity->parts.count; i++)
    has_parts &= weft_check_part(model, entity, entity->parts.items[i]);
  for (uint32_t i = 0; i < entity->items.count; i++)
    check_lists(model, entity, entity->items.items[i].decl);
  if (entity->op)
    check_op(model, entity);
  else
    check_spelling(model, entity);
  weft_check_implementations(model, entity);
  entity->definition->conditions = weft_check_conditions(model, entity);
  if (!has_parts || entity->lacks_items || model->arena.heap->exhausted)
    return;
  for (uint32_t i = 0; i < entity->variables.count; i++)
    if (!entity->variables.items[i].source)
      weft_report_sourceless(model, entity, &entity->variables.items[i]);

  for (uint32_t i = 0; i < entity->parts.count; i++) {
    weft_part *part = entity->parts.items[i];
    if (part->ref.kind == WEFT_REGION)
      check_terminator(model, entity, part);
    if (part->ref.kind == WEFT_RESULT)
      part->implies_type = weft_part_types_follow(entity, part, false, is_operand);
  }
  if (entity->op)
    entity->op->checks_only_types = checks_only_types(entity);
  check_traits(model, entity);
  weft_check_syntax(model, entity);
}

// ---- Defaults

// A default must satisfy its own constraint, which the engine is the best judge of.
static void check_default(weft_model *model, const weft_entity *entity, const weft_part *part) {
  const weft_field *field = part->field;
  weft_context *context = model->context;
  const weft_attr *value = weft_literal_attr(context, field->fallback);
  if (!value)
    return;
  if (!field->constraint->reads_fields &&
      !weft_satisfies_slowly(&(weft_scope){.context = context}, field->constraint, value))
    weft_model_error(model, part->loc, "the default of '%s' in '%s' is not %s", part->name, entity->name,
                     field->constraint->summary);
  else if (weft_attr_definition(value) && !weft_verify_declared(context, value, part->loc))
    model->failures++;
}

void weft_check_defaults(weft_model *model, weft_entity *entity) {
  weft_arena_mark mark = weft_arena_save(&model->context->scratch);
  for (uint32_t i = 0; i < entity->parts.count; i++)
    if (entity->parts.items[i]->field->fallback)
      check_default(model, entity, entity->parts.items[i]);
  weft_arena_rewind(&model->context->scratch, mark);
}
