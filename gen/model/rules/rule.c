// rule.c: checks one rule: its pattern, which declares the variables, then its guard and its results.
#include "model/rules/formula.h"

typedef struct rule_checker {
  weft_formula_scope scope;
  weft_model *model;
  const weft_decl *decl;
  uint32_t op_count; // in the pattern
} rule_checker;

// An op as a rule writes it: the term for each of its places, or NULL, and the formulas that they become.
typedef struct op_use {
  const weft_entity *entity;
  const weft_op_info *op;
  const weft_term **terms;
  const weft_formula **places;
} op_use;

// ---- Ops

// Whether a term is an op, as is any call but one of a function. An op hides a `let` of its name.
static bool is_op(const rule_checker *self, const weft_term *term) {
  if (term->kind != WEFT_TERM_CALL ||
      (term->first->kind == WEFT_TERM_NAME && weft_formula_knows(term->first->text, (weft_value_sort){0})))
    return false;
  return weft_unit_find(self->model, self->scope.env.unit, term->first, WEFT_AMONG_OPS) ||
         !weft_formula_let(&self->scope, term);
}

// What is not an op may have been meant as a function.
static const weft_entity *require_op(rule_checker *self, const weft_term *name) {
  weft_suggestion suggestion = {.typed = weft_term_path(self->model, name)};
  if (!suggestion.typed.size || weft_unit_find(self->model, self->scope.env.unit, name, WEFT_AMONG_OPS))
    return weft_unit_require(self->model, self->scope.env, name, WEFT_AMONG_OPS, "op");
  weft_unit_suggest(self->scope.env.unit, WEFT_AMONG_OPS | 1 << WEFT_DECL_LET, &suggestion);
  weft_suggest_consider(&suggestion, WEFT_STR("constant"));
  weft_formula_suggest(&suggestion);
  weft_report_unknown(self->model, self->scope.env, name, "op", WEFT_AMONG_OPS, &suggestion);
  return NULL;
}

static bool place_labelled(rule_checker *self, op_use *use, const weft_term *argument) {
  const weft_part *part = weft_entity_require_part(self->model, use->entity, argument->label);
  if (!part)
    return false;
  uint32_t place =
      part->ref.index + (part->ref.kind == WEFT_SLOT ? use->op->operands.count : weft_first_result_place(use->op));
  const char *problem = NULL;
  if (part->ref.kind == WEFT_OPERAND)
    problem = "is an operand, so it is given by its position";
  else if (use->terms[place])
    problem = "is already given";
  else if (!weft_place_sort(self->model, use->op, place).letter)
    problem = "is not an integer, an enum or a flag, so a rule cannot name it";
  else
    use->terms[place] = argument;
  if (problem)
    weft_model_error(self->model, argument->label->loc, "'%s' %s", part->name, problem);
  return !problem;
}

// Finds the op that a call names, and puts its arguments in their places.
static bool open_op(rule_checker *self, const weft_term *call, bool is_nested, op_use *use) {
  weft_model *model = self->model;
  use->entity = require_op(self, weft_term_head(call));
  if (!use->entity || !weft_require_plain_op(model, use->entity, call->loc))
    return false;
  use->op = use->entity->op;
  use->terms = WEFT_NEW(&model->arena, const weft_term *, weft_place_count(use->op));
  use->places = WEFT_NEW(&model->arena, const weft_formula *, weft_place_count(use->op));
  if (!use->terms || !use->places)
    return false;
  uint32_t given = 0, wanted = use->op->operands.count;
  for (const weft_term *argument = weft_term_arguments(call); argument; argument = argument->next) {
    if (argument->label && !place_labelled(self, use, argument))
      return false;
    if (!argument->label && given++ < wanted)
      use->terms[given - 1] = argument;
  }
  if (given != wanted)
    weft_model_error(model, call->loc, "'%s' takes %u operand%s, but is given %u", use->entity->name, wanted,
                     wanted == 1 ? "" : "s", given);
  else if (is_nested && use->op->results.count != 1)
    weft_model_error(model, call->loc, "'%s' has several results, so it cannot stand for a value", use->entity->name);
  else
    return true;
  return false;
}

// The variable that a term is, if it is one and stands for a value; else NULL.
static weft_formula_variable *value_variable(const rule_checker *self, const weft_term *term) {
  weft_formula_variable *variable = term->kind == WEFT_TERM_NAME ? weft_formula_find(&self->scope, term->text) : NULL;
  return variable && variable->sort.letter != 'n' ? variable : NULL;
}

// Reports an op or a variable that can never have a type that suits a place of `user`. A variable is known by the first
// place that it is checked against.
static bool check_fit(rule_checker *self, const weft_term *term, const weft_formula *formula, const weft_op_info *user,
                      uint32_t place) {
  const weft_op_info *op = formula->op;
  uint32_t own_place = op ? weft_first_result_place(op) : 0;
  weft_formula_variable *variable = value_variable(self, term);
  if (variable) {
    variable->place = variable->op ? variable->place : place;
    op = variable->op = variable->op ? variable->op : user;
    own_place = variable->place;
  }
  if (!op || weft_places_may_agree(self->model, op, own_place, user, place))
    return true;
  weft_model_error(self->model, term->loc, "%s'%s' can never have the type of '%s' in '%s'",
                   formula->op ? "the result of " : "",
                   formula->op ? op->definition.name : weft_term_text(self->model, term, self->scope.env),
                   weft_place_field(user, place)->name, user->definition.name);
  return false;
}

static const weft_formula *close_op(rule_checker *self, const weft_term *call, const op_use *use,
                                    weft_value_sort wanted) {
  for (uint32_t i = 0; i < use->op->operands.count; i++)
    if (!check_fit(self, use->terms[i], use->places[i], use->op, i))
      return NULL;
  weft_value_sort sort = weft_place_sort(self->model, use->op, weft_first_result_place(use->op));
  weft_formula parts = {.kind = WEFT_FORMULA_OP, .arguments = {use->places, weft_place_count(use->op)}, .op = use->op};
  return weft_check_value_sort(self->model, call, sort, wanted) ? weft_formula_new(self->model, parts) : NULL;
}

// ---- Patterns

static bool is_within_limit(rule_checker *self, const weft_term *term, uint32_t count, const char *noun) {
  if (count > WEFT_RULE_LIMIT)
    weft_model_error(self->model, term->loc, "this pattern is past the limit of %d %s", WEFT_RULE_LIMIT, noun);
  return count <= WEFT_RULE_LIMIT;
}

// Declares a variable, or uses it again.
static const weft_formula *bind(rule_checker *self, const weft_term *name, weft_formula_kind kind,
                                weft_value_sort sort) {
  weft_formula_scope *scope = &self->scope;
  weft_formula_variable fresh = {name->text, scope->variables.count, sort,
                                 .is_known = kind == WEFT_FORMULA_CONSTANT || sort.letter == 'n'};
  const weft_formula_variable *variable = weft_formula_find(scope, name->text);
  if (!variable) {
    variable = &fresh;
    if (!is_within_limit(self, name, fresh.number + 1, "variables") ||
        !WEFT_MODEL_PUSH(self->model, scope->variables, fresh))
      return NULL;
  }
  if (variable->is_known != fresh.is_known || (variable->sort.letter == 'n') != (sort.letter == 'n')) {
    weft_model_error(self->model, name->loc, "'%s' already stands for another kind of thing", name->text.data);
    return NULL;
  }
  if (!weft_check_value_sort(self->model, name, variable->sort, sort))
    return NULL;
  return weft_formula_new(self->model, (weft_formula){.kind = kind, .number = variable->number});
}

static const weft_formula *check_binder(rule_checker *self, const weft_term *call, weft_value_sort sort) {
  const weft_term *name = call->second;
  if (name && name->kind == WEFT_TERM_NAME && !name->next && !name->label)
    return bind(self, name, WEFT_FORMULA_CONSTANT, sort);
  weft_model_error(self->model, call->loc, "expected one variable, as in 'constant(c)'");
  return NULL;
}

static const weft_formula *check_pattern(rule_checker *self, const weft_term *term, weft_value_sort sort,
                                         bool is_operand);

static const weft_formula *check_op_pattern(rule_checker *self, const weft_term *call, weft_value_sort sort) {
  op_use use;
  if (!is_within_limit(self, call, ++self->op_count, "ops") || !open_op(self, call, self->op_count > 1, &use))
    return NULL;
  for (uint32_t i = 0; i < weft_place_count(use.op); i++) {
    if (use.terms[i])
      use.places[i] =
          check_pattern(self, use.terms[i], weft_place_sort(self->model, use.op, i), i < use.op->operands.count);
    if (use.terms[i] && !use.places[i])
      return NULL;
  }
  return close_op(self, call, &use, sort);
}

static uint32_t count_mentions(const weft_term *list, weft_str name) {
  uint32_t count = 0;
  for (const weft_term *term = list; term; term = term->next)
    count += (term->kind == WEFT_TERM_NAME && weft_str_equal(term->text, name)) + count_mentions(term->first, name) +
             count_mentions(term->second, name) + count_mentions(term->third, name);
  return count;
}

// A misspelt case or constant would be a variable, and match anything. It shows by never being used again.
static bool is_misspelt(rule_checker *self, const weft_term *name, weft_value_sort sort) {
  weft_suggestion suggestion = {.typed = name->text};
  if (sort.enumeration)
    weft_enum_suggest(sort.enumeration, &suggestion);
  weft_formula_suggest_constants(&suggestion);
  const weft_decl *rule = self->decl;
  if (!*weft_suggest_text(&suggestion) || (suggestion.distance > 1 && !sort.enumeration) ||
      count_mentions(rule->types, name->text) + count_mentions(rule->details, name->text) +
              count_mentions(rule->value, name->text) >
          1)
    return false;
  weft_model_error(self->model, name->loc, "'%s' is a variable that matches anything and is never used%s",
                   name->text.data, weft_suggest_text(&suggestion));
  return true;
}

static const weft_formula *check_pattern(rule_checker *self, const weft_term *term, weft_value_sort sort,
                                         bool is_operand) {
  const weft_entity *let = weft_formula_let(&self->scope, term);
  if (term->kind == WEFT_TERM_NAME && !weft_formula_knows(term->text, sort) && (!let || let->decl->parameters))
    return is_misspelt(self, term, sort) ? NULL : bind(self, term, WEFT_FORMULA_VARIABLE, sort);
  if (is_operand && is_op(self, term))
    return (weft_term_is_name(term->first, "constant") ? check_binder : check_op_pattern)(self, term, sort);
  return weft_check_formula(&(weft_formula_scope){.model = self->model, .env = self->scope.env}, term, sort).formula;
}

// ---- Results

// Whether the engine will know the type of an operand of a new op before it looks at it; see rewrite/draft.c.
static bool has_shared_type(const rule_checker *self, const op_use *use, uint32_t operand, bool has_type) {
  uint32_t source = weft_place_type_source(use->op, operand);
  if (weft_place_field(use->op, source)->constraint->kind == WEFT_IS_EXACT)
    return true;
  for (uint32_t i = 0; i < use->op->operands.count; i++)
    if (weft_place_type_source(use->op, i) == source && (i < operand || value_variable(self, use->terms[i])))
      return true;
  return has_type && weft_place_type_source(use->op, weft_first_result_place(use->op)) == source;
}

static const weft_formula *report_untyped(rule_checker *self, const weft_term *term) {
  weft_model_error(self->model, term->loc, "nothing says what type this has");
  return NULL;
}

static bool check_new_slot(rule_checker *self, const weft_term *call, op_use *use, uint32_t place) {
  const weft_field *field = weft_place_field(use->op, place);
  if (use->terms[place]) {
    weft_value_sort sort = weft_place_sort(self->model, use->op, place);
    use->places[place] = weft_check_formula(&self->scope, use->terms[place], sort).formula;
    return use->places[place] != NULL;
  }
  bool is_needed = field->cardinality == WEFT_SINGLE && !field->fallback;
  if (is_needed)
    weft_model_error(self->model, call->loc, "a new '%s' needs its '%s'", use->entity->name, field->name);
  return !is_needed;
}

static const weft_formula *check_result(rule_checker *self, const weft_term *term, weft_value_sort sort, bool has_type);

static const weft_formula *check_new_op(rule_checker *self, const weft_term *call, weft_value_sort sort,
                                        bool has_type) {
  op_use use;
  if (!open_op(self, call, true, &use))
    return NULL;
  uint32_t result = weft_first_result_place(use.op);
  if (use.terms[result]) {
    weft_model_error(self->model, use.terms[result]->label->loc, "only a pattern can name a result");
    return NULL;
  }
  if (!has_type && !weft_entity_part(use.entity, (weft_field_ref){.kind = WEFT_RESULT})->implies_type)
    return report_untyped(self, call);
  for (uint32_t i = 0; i < use.op->operands.count; i++) {
    use.places[i] = check_result(self, use.terms[i], weft_place_sort(self->model, use.op, i),
                                 has_shared_type(self, &use, i, has_type));
    if (!use.places[i])
      return NULL;
  }
  for (uint32_t i = use.op->operands.count; i < result; i++)
    if (!check_new_slot(self, call, &use, i))
      return NULL;
  return close_op(self, call, &use, sort);
}

static const weft_formula *check_result(rule_checker *self, const weft_term *term, weft_value_sort sort,
                                        bool has_type) {
  if (is_op(self, term))
    return check_new_op(self, term, sort, has_type);
  const weft_formula_variable *variable = value_variable(self, term);
  if (!variable) {
    const weft_formula *constant = weft_check_formula(&self->scope, term, sort).formula;
    return has_type || !constant ? constant : report_untyped(self, term);
  }
  if (!weft_check_value_sort(self->model, term, variable->sort, sort))
    return NULL;
  return weft_formula_new(self->model, (weft_formula){.kind = WEFT_FORMULA_VARIABLE, .number = variable->number});
}

static bool check_results(rule_checker *self, const weft_decl *decl, const weft_entity *root, weft_rule *rule) {
  uint32_t count = root->op->results.count, place = weft_first_result_place(root->op);
  if (weft_term_count(decl->value) != count) {
    weft_model_error(self->model, decl->names->loc, "a rule gives one value to each result, and '%s' has %u",
                     root->name, count);
    return false;
  }
  WEFT_VECTOR(const weft_formula *) results = {0};
  for (const weft_term *term = decl->value; term; term = term->next, place++) {
    const weft_formula *result = weft_term_is_name(term, "unused")
                                     ? weft_formula_new(self->model, (weft_formula){.kind = WEFT_FORMULA_UNUSED})
                                     : check_result(self, term, weft_place_sort(self->model, root->op, place), true);
    if (!result || !check_fit(self, term, result, root->op, place) || !WEFT_MODEL_PUSH(self->model, results, result))
      return false;
  }
  WEFT_SET_TABLE(rule->results, results);
  for (uint32_t i = 0; i < results.count; i++)
    if (results.items[i]->kind != WEFT_FORMULA_UNUSED)
      return true;
  weft_model_error(self->model, decl->names->loc, "an op whose results are all unused is erased, and needs no rule");
  return false;
}

// Whether a result makes again just what a pattern matched. An attribute that it does not name may change.
static bool repeats(const weft_formula *result, const weft_formula *pattern) {
  if (!result || !pattern || result->kind != pattern->kind || result->op != pattern->op ||
      result->number != pattern->number)
    return false;
  uint32_t count = result->op ? weft_first_result_place(result->op) : result->arguments.count;
  for (uint32_t i = 0; i < count; i++)
    if (!repeats(result->arguments.items[i], pattern->arguments.items[i]))
      return false;
  return true;
}

bool weft_check_rule(weft_model *model, const weft_unit *unit, const weft_decl *decl, weft_rule *rule) {
  rule_checker self = {.scope = {.model = model, .env.unit = unit}, .model = model, .decl = decl};
  rule->name = decl->names->text.data;
  rule->pattern = check_op_pattern(&self, decl->types, (weft_value_sort){.letter = 'a'});
  if (!rule->pattern)
    return false;
  const weft_entity *root = weft_model_entity(model, rule->pattern->op);
  if (root->unit != unit) {
    weft_model_error(model, decl->types->loc, "a rule for '%s' belongs in that op's dialect", root->full_name);
    return false;
  }
  if (decl->details)
    rule->guard = weft_check_formula(&self.scope, decl->details, (weft_value_sort){.letter = 'i'}).formula;
  if (!check_results(&self, decl, root, rule))
    return false;
  if (repeats(rule->results.items[0], rule->pattern))
    weft_model_error(model, decl->names->loc, "'%s' gives back its own pattern, so it would apply for ever",
                     rule->name);
  return rule->guard || !decl->details;
}
