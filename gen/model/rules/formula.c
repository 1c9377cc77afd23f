// formula.c: checks the value expressions of `eval` and `rule`.
//
// The sort that is wanted flows inwards, and from the left of an operator to its right. That is what says which enum a
// bare name such as `nsw` is a case of.
#include "model/rules/formula.h"

#include "support/text.h"

typedef struct signature {
  const char *name, *parameters;
  char result;
} signature;

#define SIGNATURE(constant, name, parameters, result) {name, parameters, result},
static const signature signatures[] = {WEFT_OPERATIONS(SIGNATURE)};

static const weft_checked_formula failure = {0};
static const weft_value_sort truth = {.letter = 'i'};

const weft_formula *weft_formula_new(weft_model *model, weft_formula parts) {
  weft_formula *formula = WEFT_MODEL_NEW(model, weft_formula);
  if (formula)
    *formula = parts;
  return formula;
}

static weft_checked_formula make(weft_model *model, weft_formula parts, const weft_checked_formula *arguments,
                                 uint32_t count, weft_value_sort sort) {
  const weft_formula **items = WEFT_NEW(&model->arena, const weft_formula *, count);
  for (uint32_t i = 0; items && i < count; i++) {
    items[i] = arguments[i].formula;
    if (!items[i])
      return failure;
  }
  parts.arguments = (weft_formulas){items, count};
  return (weft_checked_formula){items ? weft_formula_new(model, parts) : NULL, sort};
}

static weft_checked_formula leaf(weft_model *model, weft_formula_kind kind, int64_t number, weft_value_sort sort) {
  return (weft_checked_formula){weft_formula_new(model, (weft_formula){.kind = kind, .number = number}), sort};
}

static weft_checked_formula plain(weft_model *model, int64_t number) {
  return leaf(model, WEFT_FORMULA_NUMBER, number, (weft_value_sort){.letter = 'n'});
}

// ---- Sorts

static const char *sort_text(weft_value_sort sort) {
  return sort.enumeration ? sort.enumeration->name : sort.letter == 'f' ? "a float" : "an integer";
}

bool weft_check_value_sort(weft_model *model, const weft_term *term, weft_value_sort given, weft_value_sort wanted) {
  bool clashes =
      given.letter == 'f' ? wanted.letter == 'i' || wanted.letter == 'n' : given.letter == 'i' && wanted.letter == 'f';
  clashes |= given.enumeration && wanted.enumeration && given.enumeration != wanted.enumeration;
  if (clashes)
    weft_model_error(model, term->loc, "expected %s, but this is %s", sort_text(wanted), sort_text(given));
  return !clashes;
}

// What two sorts that do not clash have in common.
static weft_value_sort join(weft_value_sort a, weft_value_sort b) {
  return (weft_value_sort){a.letter == 'n' ? b.letter : a.letter, a.enumeration ? a.enumeration : b.enumeration};
}

// ---- Names

static int find_operation(weft_str name) {
  for (int i = 0; i < WEFT_OPERATION_COUNT; i++)
    if (weft_str_is(name, signatures[i].name))
      return i;
  return -1;
}

static const weft_enum_case *find_case(const weft_enum_info *enumeration, weft_str name) {
  return enumeration ? weft_enum_find(enumeration, name) : NULL;
}

weft_formula_variable *weft_formula_find(const weft_formula_scope *scope, weft_str name) {
  bool is_in_let = scope->env.bindings && !scope->env.subject; // which sees only its parameters
  for (uint32_t i = 0; i < scope->variables.count && !is_in_let; i++)
    if (weft_str_equal(name, scope->variables.items[i].name))
      return &scope->variables.items[i];
  return NULL;
}

weft_entity *weft_formula_let(const weft_formula_scope *scope, const weft_term *term) {
  return weft_unit_find(scope->model, scope->env.unit, weft_term_head(term), 1 << WEFT_DECL_LET);
}

bool weft_formula_knows(weft_str name, weft_value_sort wanted) {
  return find_case(wanted.enumeration, name) || find_operation(name) >= 0 || weft_str_is(name, "true") ||
         weft_str_is(name, "false") || weft_str_is(name, "poison") || weft_str_is(name, "undefined");
}

bool weft_operation_is_total(weft_operation operation) {
  bool divides_or_shifts = operation >= WEFT_OPERATION_SDIV && operation <= WEFT_OPERATION_ASHR;
  return operation < WEFT_OPERATION_FADD && operation != WEFT_OPERATION_REINTERPRET && !divides_or_shifts;
}

void weft_formula_suggest_constants(weft_suggestion *suggestion) {
  static const char *const words[] = {"true", "false", "poison", "undefined"};
  for (size_t i = 0; i < WEFT_COUNT(words); i++)
    weft_suggest_consider(suggestion, weft_str_of(words[i]));
  for (int i = 0; i < WEFT_OPERATION_COUNT; i++)
    if (!*signatures[i].parameters)
      weft_suggest_consider(suggestion, weft_str_of(signatures[i].name));
}

void weft_formula_suggest(weft_suggestion *suggestion) {
  weft_formula_suggest_constants(suggestion);
  for (int i = 0; i < WEFT_OPERATION_COUNT; i++)
    if (weft_is_lower(signatures[i].name[0]))
      weft_suggest_consider(suggestion, weft_str_of(signatures[i].name));
}

static weft_checked_formula report_unknown(weft_formula_scope *scope, const weft_term *name, weft_value_sort wanted) {
  weft_suggestion suggestion = {.typed = name->span};
  for (uint32_t i = 0; i < scope->variables.count; i++)
    weft_suggest_consider(&suggestion, scope->variables.items[i].name);
  if (wanted.enumeration)
    weft_enum_suggest(wanted.enumeration, &suggestion);
  weft_formula_suggest(&suggestion);
  weft_unit_suggest(scope->env.unit, 1 << WEFT_DECL_LET, &suggestion);
  if (name->kind == WEFT_TERM_NAME && weft_function_exists(name->text))
    weft_model_error(scope->model, name->loc, "'%s' cannot be used in 'eval' or a rule", name->text.data);
  else
    weft_model_error(scope->model, name->loc, "unknown name '%.*s'%s", WEFT_STR_ARG(name->span),
                     weft_suggest_text(&suggestion));
  return failure;
}

static weft_checked_formula check_variable(weft_formula_scope *scope, const weft_term *name,
                                           const weft_formula_variable *variable) {
  if (variable->is_known && variable->sort.letter)
    return leaf(scope->model, WEFT_FORMULA_VARIABLE, variable->number, variable->sort);
  weft_model_error(scope->model, name->loc, "'%s' is not %s, so there is no value to compute with", name->text.data,
                   variable->is_known ? "a number" : "a constant");
  return failure;
}

// ---- Calls

// The argument of an operation that reads only a type.
static weft_checked_formula check_measured(weft_formula_scope *scope, const weft_term *term) {
  weft_formula_scope outside = *scope;
  const weft_term *name = weft_env_substitute(term, &outside.env);
  const weft_formula_variable *variable =
      name && name->kind == WEFT_TERM_NAME ? weft_formula_find(&outside, name->text) : NULL;
  if (variable && variable->sort.letter != 'n')
    return leaf(scope->model, WEFT_FORMULA_VARIABLE, variable->number, variable->sort);
  weft_model_error(scope->model, term->loc, "expected the name of a value");
  return failure;
}

static weft_checked_formula check_call(weft_formula_scope *scope, const weft_term *name, const weft_term *argument,
                                       weft_value_sort wanted) {
  int operation = find_operation(name->text);
  if (operation < 0 || name->kind == WEFT_TERM_MEMBER)
    return report_unknown(scope, name, wanted);
  const signature *callee = &signatures[operation];
  uint32_t count = (uint32_t)strlen(callee->parameters), given = weft_term_count(argument);
  if (count != given) {
    weft_report_argument_count(scope->model, name->loc, name->text, count, given);
    return failure;
  }
  weft_checked_formula arguments[2] = {0};
  weft_value_sort sort = {callee->parameters[0], callee->result == 'n' ? NULL : wanted.enumeration};
  for (uint32_t i = 0; argument; i++, argument = argument->next) {
    if (i && !arguments[0].formula && argument->kind == WEFT_TERM_NAME)
      return failure; // it may be a case of whatever the first was meant to be
    arguments[i] = sort.letter == 't' ? check_measured(scope, argument) : weft_check_formula(scope, argument, sort);
    sort = arguments[i].formula ? join(arguments[i].sort, sort) : sort;
  }
  return make(scope->model, (weft_formula){.kind = WEFT_FORMULA_CALL, .number = operation}, arguments, count,
              (weft_value_sort){callee->result, callee->result == 'n' ? NULL : sort.enumeration});
}

// A name or a call that is no variable and no case.
static weft_checked_formula check_use(weft_formula_scope *scope, const weft_term *use, weft_value_sort wanted) {
  weft_entity *let = weft_formula_let(scope, use);
  if (!let)
    return check_call(scope, weft_term_head(use), weft_term_arguments(use), wanted);
  weft_formula_scope inside = *scope;
  return weft_env_bind(scope->model, let, use, scope->env, &inside.env)
             ? weft_check_formula(&inside, let->decl->value, wanted)
             : failure;
}

static weft_checked_formula check_name(weft_formula_scope *scope, const weft_term *name, weft_value_sort wanted) {
  const weft_value_sort number = {'n', wanted.enumeration};
  const weft_enum_case *named = find_case(wanted.enumeration, name->text);
  const weft_formula_variable *variable = weft_formula_find(scope, name->text);
  if (variable)
    return check_variable(scope, name, variable);
  if (named)
    return leaf(scope->model, WEFT_FORMULA_NUMBER, named->value, number);
  if (weft_term_is_truth(name))
    return plain(scope->model, weft_term_is_name(name, "true"));
  if (weft_term_is_name(name, "poison"))
    return leaf(scope->model, WEFT_FORMULA_POISON, 0, number);
  if (weft_term_is_name(name, "undefined"))
    return leaf(scope->model, WEFT_FORMULA_UNDEFINED, 0, number);
  return check_use(scope, name, wanted);
}

// ---- Operators

static weft_checked_formula choice(weft_model *model, weft_checked_formula condition, weft_checked_formula then,
                                   weft_checked_formula otherwise) {
  return make(model, (weft_formula){.kind = WEFT_FORMULA_IF}, (weft_checked_formula[]){condition, then, otherwise}, 3,
              join(then.sort, otherwise.sort));
}

static weft_checked_formula check_if(weft_formula_scope *scope, const weft_term *term, weft_value_sort wanted) {
  weft_checked_formula condition = weft_check_formula(scope, term->first, truth);
  weft_checked_formula then = weft_check_formula(scope, term->second, wanted);
  return choice(scope->model, condition, then,
                weft_check_formula(scope, term->third, then.formula ? join(then.sort, wanted) : wanted));
}

// `a && b` is `a ? !!b : 0`, and `a || b` is `a ? 1 : !!b`.
static weft_checked_formula check_logic(weft_formula_scope *scope, const weft_term *term, bool is_and) {
  weft_model *model = scope->model;
  weft_checked_formula left = weft_check_formula(scope, term->first, truth), no = plain(model, 0),
                       yes = plain(model, 1);
  weft_checked_formula right = choice(model, weft_check_formula(scope, term->first->next, truth), yes, no);
  return is_and ? choice(model, left, right, no) : choice(model, left, yes, right);
}

static weft_checked_formula check_negation(weft_formula_scope *scope, const weft_term *operand) {
  if (operand->kind == WEFT_TERM_INTEGER)
    return plain(scope->model, -operand->number);
  weft_checked_formula arguments[] = {plain(scope->model, 0), weft_check_formula(scope, operand, truth)};
  return make(scope->model, (weft_formula){.kind = WEFT_FORMULA_CALL, .number = WEFT_OPERATION_SUBTRACT}, arguments, 2,
              truth);
}

static weft_checked_formula check_operator(weft_formula_scope *scope, const weft_term *term, weft_value_sort wanted) {
  if (weft_str_is(term->text, "&&") || weft_str_is(term->text, "||"))
    return check_logic(scope, term, weft_str_is(term->text, "&&"));
  if (weft_term_is_unary(term, "-"))
    return check_negation(scope, term->first);
  if (find_operation(term->text) >= 0)
    return check_call(scope, term, term->first, wanted);
  const char *advice = weft_str_is(term->text, "<<")   ? "'shl'"
                       : weft_str_is(term->text, ">>") ? "'lshr' or 'ashr'"
                       : weft_str_is(term->text, "~")  ? "'^' with -1"
                                                       : "a function such as 'slt' or 'udiv'";
  weft_model_error(scope->model, term->loc, "'%.*s' does not say how it reads values; use %s", WEFT_STR_ARG(term->text),
                   advice);
  return failure;
}

static weft_checked_formula check_term(weft_formula_scope *scope, const weft_term *term, weft_value_sort wanted) {
  switch (term->kind) {
  case WEFT_TERM_INTEGER: return plain(scope->model, term->number);
  case WEFT_TERM_NAME: return check_name(scope, term, wanted);
  case WEFT_TERM_CALL: return check_use(scope, term, wanted);
  case WEFT_TERM_IF: return check_if(scope, term, wanted);
  case WEFT_TERM_OPERATOR: return check_operator(scope, term, wanted);
  default: weft_model_error(scope->model, term->loc, "expected an expression over integers and floats"); return failure;
  }
}

weft_checked_formula weft_check_formula(weft_formula_scope *scope, const weft_term *term, weft_value_sort wanted) {
  weft_formula_scope inside = *scope;
  term = weft_env_substitute(term, &inside.env);
  if (!term || !weft_model_enter(scope->model, term->loc))
    return failure;
  weft_checked_formula checked = check_term(&inside, term, wanted);
  weft_model_leave(scope->model);
  return checked.formula && weft_check_value_sort(scope->model, term, checked.sort, wanted) ? checked : failure;
}
