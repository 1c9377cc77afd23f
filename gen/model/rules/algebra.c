// algebra.c: gives each op of a unit its `eval` and its rules.
#include "model/rules/formula.h"

// ---- The places of an op

weft_value_sort weft_slot_sort(const weft_constraint *constraint) {
  if (constraint->kind == WEFT_IS_DECLARED && constraint->declared->definition.slots.count == 1)
    constraint = constraint->declared->definition.slots.items[0].constraint;
  if (constraint->kind == WEFT_IS_ENUM && constraint->first)
    return (weft_value_sort){'n', constraint->enumeration};
  bool is_number = weft_constraint_integer_type(constraint) || constraint->kinds == WEFT_KIND(ATTR_UNIT);
  return (weft_value_sort){.letter = is_number ? 'n' : 0};
}

static const weft_constraint *type_constraint(const weft_op_info *op, uint32_t place) {
  return weft_place_field(op, weft_place_type_source(op, place))->constraint;
}

bool weft_places_may_agree(weft_model *model, const weft_op_info *a, uint32_t a_place, const weft_op_info *b,
                           uint32_t b_place) {
  return weft_constraints_may_agree(model, type_constraint(a, a_place), type_constraint(b, b_place));
}

// The engine is the best judge of a constraint, so it is asked about some common types.
weft_value_sort weft_place_sort(weft_model *model, const weft_op_info *op, uint32_t place) {
  if (place >= op->operands.count && place < weft_first_result_place(op))
    return weft_slot_sort(weft_place_field(op, place)->constraint);
  const weft_constraint *constraint = type_constraint(op, place);
  weft_context *context = model->context;
  bool integers = false, floats = false;
  for (uint32_t width = 1; width <= 64 && !constraint->reads_fields; width *= 2)
    integers |= weft_constraint_allows(context, constraint, weft_type_integer(context, width, WEFT_SIGNLESS));
  for (int format = 0; format <= WEFT_F64 && !constraint->reads_fields; format++)
    floats |= weft_constraint_allows(context, constraint, weft_type_float(context, (weft_float_format)format));
  return (weft_value_sort){.letter = integers == floats ? 'a' : integers ? 'i' : 'f'};
}

bool weft_require_plain_op(weft_model *model, const weft_entity *op, weft_loc loc) {
  const weft_op_info *info = op->op;
  const char *problem = NULL;
  if (info->operands.flexible_count || info->results.flexible_count || !info->results.count)
    problem = "a fixed number of operands, and of one or more results";
  else if (info->regions.count || info->successors.count)
    problem = "no regions or successors";
  else if (!info->declares_effects || info->effects.count)
    problem = "no effects, which 'traits Pure;' says";
  if (problem && weft_model_is_first(model, "%p is not plain", (const void *)op))
    weft_model_error(model, loc, "to have an 'eval' or be in a rule, '%s' must have %s", op->name, problem);
  return !problem;
}

// ---- eval

// The operands that a formula reads other than as a whole arm of a choice, as bits.
static uint64_t strict_operands(const weft_op_info *op, const weft_formula *formula) {
  if (formula->kind == WEFT_FORMULA_VARIABLE)
    return formula->number < op->operands.count ? UINT64_C(1) << formula->number : 0;
  uint64_t operands = 0;
  for (uint32_t i = 0; i < formula->arguments.count; i++) {
    const weft_formula *argument = formula->arguments.items[i];
    if (formula->kind != WEFT_FORMULA_IF || i == 0 || argument->kind != WEFT_FORMULA_VARIABLE)
      operands |= strict_operands(op, argument);
  }
  return operands;
}

static void check_eval(weft_model *model, const weft_entity *entity, const weft_item *item, weft_algebra *algebra) {
  const weft_op_info *op = entity->op;
  if (!weft_require_plain_op(model, entity, item->decl->loc))
    return;
  if (weft_term_count(item->decl->names) != op->results.count) {
    weft_model_error(model, item->decl->loc, "'eval' gives one value to each result, and '%s' has %u", entity->name,
                     op->results.count);
    return;
  }
  weft_formula_scope scope = {.model = model, .env = item->env};
  uint32_t place = weft_first_result_place(op);
  for (uint32_t i = 0; i < weft_place_count(op); i++) {
    weft_formula_variable variable = {weft_str_of(weft_place_field(op, i)->name), i, weft_place_sort(model, op, i),
                                      .is_known = i < place};
    if (!WEFT_MODEL_PUSH(model, scope.variables, variable))
      return;
  }
  WEFT_VECTOR(const weft_formula *) results = {0};
  for (const weft_term *term = item->decl->names; term; term = term->next) {
    const weft_formula *result = weft_check_formula(&scope, term, weft_place_sort(model, op, place++)).formula;
    if (result && WEFT_MODEL_PUSH(model, results, result))
      algebra->strict |= strict_operands(op, result);
  }
  WEFT_SET_TABLE(algebra->eval, results);
}

// ---- Rules

typedef struct declared_rule {
  const weft_term *name;
  weft_rule rule;
} declared_rule;

typedef WEFT_VECTOR(declared_rule) declared_rules;

static void compare_rules(weft_model *model, const declared_rule *earlier, const declared_rule *later) {
  bool is_reported = false;
  if (weft_str_equal(earlier->name->text, later->name->text))
    is_reported = weft_model_error(model, later->name->loc, "there is already a rule '%s'", later->rule.name);
  else if (weft_rule_hides(&earlier->rule, &later->rule))
    is_reported = weft_model_error(model, later->name->loc, "'%s' can never apply, because '%s' always does first",
                                   later->rule.name, earlier->rule.name);
  if (is_reported)
    weft_report(model->context, WEFT_NOTE, earlier->name->loc, "it is declared here");
}

static void check_chances(weft_model *model, const declared_rule *declared) {
  const weft_rule *rule = &declared->rule;
  if (weft_rule_has_false_guard(model->context, rule))
    weft_model_error(model, declared->name->loc, "'%s' can never apply, because its guard never holds", rule->name);
  else if (weft_rule_is_folded_first(rule))
    weft_model_error(model, declared->name->loc, "'%s' can never apply, because 'eval' folds constants first",
                     rule->name);
}

static declared_rules check_rules(weft_model *model, const weft_unit *unit) {
  declared_rules rules = {0};
  for (uint32_t i = 0; i < unit->decls.count; i++) {
    const weft_decl *decl = unit->decls.items[i];
    declared_rule declared = {.name = decl->names};
    model->budget = 0;
    if (decl->kind != WEFT_DECL_RULE || !weft_check_rule(model, unit, decl, &declared.rule))
      continue;
    for (uint32_t k = 0; k < rules.count; k++)
      compare_rules(model, &rules.items[k], &declared);
    WEFT_MODEL_PUSH(model, rules, declared);
  }
  return rules;
}

static void fill_algebra(weft_model *model, const weft_entity *entity, declared_rules all) {
  WEFT_VECTOR(weft_rule) rules = {0};
  for (uint32_t i = 0; i < all.count; i++)
    if (all.items[i].rule.pattern->op == entity->op)
      WEFT_MODEL_PUSH(model, rules, all.items[i].rule);
  const weft_item *eval = weft_entity_item(entity, WEFT_ITEM_EVAL);
  weft_algebra *algebra = eval || rules.count ? WEFT_MODEL_NEW(model, weft_algebra) : NULL;
  if (!algebra)
    return;
  entity->op->algebra = algebra;
  WEFT_SET_TABLE(algebra->rules, rules);
  model->budget = 0;
  if (eval)
    check_eval(model, entity, eval, algebra);
}

void weft_check_algebra(weft_model *model, weft_unit *unit) {
  if (model->arena.heap->exhausted)
    return;
  declared_rules rules = check_rules(model, unit);
  for (uint32_t i = 0; i < unit->entities.count; i++)
    if (unit->entities.items[i]->op)
      fill_algebra(model, unit->entities.items[i], rules);
  for (uint32_t i = 0; i < rules.count; i++)
    check_chances(model, &rules.items[i]);
}
