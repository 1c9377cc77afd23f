// expr.c: checks an expression of a machine, and works out how early its value is known.
//
// An arm that a constant condition rules out is not checked, so a family can do one thing for floats and another for
// integers.
#include "model/isa/expr.h"

static const weft_isa_typed failure = {0};

// ---- Nodes

static weft_isa_stage stage_of(weft_isa_function function) {
  if (function > WEFT_ISA_COUNT_ONES_FUNCTION)
    return WEFT_ISA_RUNNING;
  return function == WEFT_ISA_NUMBER_FUNCTION || function >= WEFT_ISA_IF_FUNCTION ? WEFT_ISA_CONSTANT : WEFT_ISA_STATIC;
}

// Whether 64 bits are sure to be enough for a node whose arguments are numbers.
static bool can_fold(const weft_isa_expr *expr) {
  for (uint32_t i = 0; i < WEFT_ISA_ARGUMENT_LIMIT && expr->arguments[i]; i++) {
    const weft_isa_expr *argument = expr->arguments[i];
    int64_t most = i && expr->function == WEFT_ISA_SHIFT_LEFT_FUNCTION ? 32 : INT32_MAX;
    if (argument->function != WEFT_ISA_NUMBER_FUNCTION || argument->number > most || argument->number < -most)
      return false;
  }
  return true;
}

weft_isa_typed weft_isa_node(weft_isa_checker *checker, weft_isa_expr parts, const weft_isa_typed *arguments,
                             uint32_t count, char sort) {
  weft_isa_typed value = {.sort = sort, .stage = sort == 'i' ? stage_of(parts.function) : WEFT_ISA_RUNNING};
  for (uint32_t i = 0; i < count; i++) {
    if (!(parts.arguments[i] = arguments[i].expr))
      return failure;
    value.stage = arguments[i].stage > value.stage ? arguments[i].stage : value.stage;
  }
  parts.is_real = sort == 'r';
  if (value.stage == WEFT_ISA_CONSTANT && can_fold(&parts))
    parts = (weft_isa_expr){.function = WEFT_ISA_NUMBER_FUNCTION, .number = weft_isa_compute(NULL, NULL, &parts)};
  weft_isa_expr *expr = WEFT_MODEL_NEW(checker->model, weft_isa_expr);
  if (expr)
    *expr = parts;
  value.expr = expr;
  return value;
}

weft_isa_typed weft_isa_constant(weft_isa_checker *checker, int64_t number) {
  return weft_isa_node(checker, (weft_isa_expr){.function = WEFT_ISA_NUMBER_FUNCTION, .number = number}, NULL, 0, 'i');
}

static weft_isa_typed leaf(weft_isa_checker *checker, weft_isa_function function, int64_t number) {
  return weft_isa_node(checker, (weft_isa_expr){.function = (uint8_t)function, .number = number}, NULL, 0, 'i');
}

static weft_isa_typed each(weft_isa_checker *checker, int64_t variable, weft_isa_typed count, weft_isa_typed item) {
  weft_isa_typed list = weft_isa_node(checker, (weft_isa_expr){.function = WEFT_ISA_EACH_FUNCTION, .number = variable},
                                      (weft_isa_typed[]){count, item}, 2, item.sort);
  list.is_list = true;
  return list;
}

weft_isa_typed weft_isa_convert(weft_isa_checker *checker, weft_loc loc, weft_isa_typed value, char sort) {
  if (!value.expr || value.sort == sort || (sort == 'n' && value.sort != 'v'))
    return value;
  if (value.sort != 'i') {
    weft_model_error(checker->model, loc, "%s",
                     value.sort == 'v' ? "this has no value"
                                       : "expected an integer, but this is a real; convert it with a type of data");
    return failure;
  }
  if (!value.is_list)
    return weft_isa_node(checker, (weft_isa_expr){.function = WEFT_ISA_REAL_FUNCTION}, &value, 1, 'r');
  weft_isa_typed count = {value.expr->arguments[0], 'i', false, WEFT_ISA_RUNNING}, item = count;
  item.expr = value.expr->arguments[1];
  return each(checker, value.expr->number, count, weft_isa_convert(checker, loc, item, sort));
}

static weft_isa_typed choice(weft_isa_checker *checker, weft_loc loc, weft_isa_typed condition, weft_isa_typed then,
                             weft_isa_typed otherwise) {
  char sort = then.sort == 'r' || otherwise.sort == 'r' ? 'r' : 'i';
  weft_isa_typed arguments[] = {condition, weft_isa_convert(checker, loc, then, sort),
                                weft_isa_convert(checker, loc, otherwise, sort)};
  return weft_isa_node(checker, (weft_isa_expr){.function = WEFT_ISA_IF_FUNCTION}, arguments, 3, sort);
}

static weft_isa_typed compare(weft_isa_checker *checker, weft_isa_function function, weft_isa_typed a, int64_t b) {
  return weft_isa_node(checker, (weft_isa_expr){.function = (uint8_t)function},
                       (weft_isa_typed[]){a, weft_isa_constant(checker, b)}, 2, 'i');
}

// ---- Names

// `item` has no `expr` if the operand is named with no index.
static weft_isa_typed read_operand(weft_isa_checker *checker, const weft_term *name, int index, weft_isa_typed item) {
  const weft_isa_operand *operand = &checker->row->operands[index];
  if (!operand->data) {
    weft_isa_typed value = leaf(checker, WEFT_ISA_IMMEDIATE_FUNCTION, index);
    if (!item.expr)
      return value;
    value = weft_isa_node(checker, (weft_isa_expr){.function = WEFT_ISA_SHIFT_RIGHT_FUNCTION},
                          (weft_isa_typed[]){value, item}, 2, 'i');
    return compare(checker, WEFT_ISA_AND_FUNCTION, value, 1);
  }
  const char *problem = NULL;
  if (!item.expr && weft_isa_has_items(operand))
    problem = "has several items; say which, as in 'x[0]'";
  else if (operand->role == WEFT_ISA_RESULT && !(operand->traits & WEFT_ISA_IS_UPDATED) &&
           !(checker->row->assigned >> index & 1))
    problem = "has no value yet; a result that is read too is declared with 'update'";
  if (problem) {
    weft_model_error(checker->model, name->loc, "'%s' %s", operand->name, problem);
    return failure;
  }
  const weft_isa_data *data = weft_isa_item(operand->data);
  if (item.expr && !weft_isa_check_item(checker, name->loc, index, item.expr))
    return failure;
  item = item.expr ? item : weft_isa_constant(checker, 0);
  return weft_isa_node(checker, (weft_isa_expr){.function = WEFT_ISA_READ_FUNCTION, .number = index, .data = data},
                       &item, 1, weft_isa_data_sort(data));
}

static weft_isa_typed check_name(weft_isa_expr_checker *self, const weft_term *name) {
  weft_isa_checker *checker = self->checker;
  for (uint32_t i = self->variable_count; i--;)
    if (self->variables[i] && weft_str_equal(self->variables[i]->text, name->text))
      return leaf(checker, WEFT_ISA_VARIABLE_FUNCTION, i);
  if (self->old && weft_term_is_name(name, "old"))
    return weft_isa_node(checker, (weft_isa_expr){.function = WEFT_ISA_OLD_FUNCTION, .data = self->old}, NULL, 0,
                         weft_isa_data_sort(self->old));
  int64_t ghost = 0;
  int index = weft_isa_find_operand(checker, name, &ghost);
  if (index != WEFT_ISA_UNKNOWN)
    return index == WEFT_ISA_GHOST ? weft_isa_constant(checker, ghost) : read_operand(checker, name, index, failure);
  if (weft_term_is_truth(name))
    return weft_isa_constant(checker, weft_term_is_name(name, "true"));
  return weft_isa_check_call(self, name, (weft_isa_ref){0});
}

// An item of a result or a source, or a bit of an immediate.
static weft_isa_typed check_item(weft_isa_expr_checker *self, weft_isa_ref ref) {
  weft_isa_checker *checker = self->checker;
  const weft_term *name = ref.term->first;
  int64_t ghost = 0;
  int index = weft_isa_name_operand(checker, weft_isa_beside(ref, name), &ghost);
  weft_isa_typed item = weft_isa_check_scalar(self, weft_isa_beside(ref, name->next), 'i');
  if (index == WEFT_ISA_UNKNOWN || !item.expr)
    return failure;
  if (index != WEFT_ISA_GHOST)
    return read_operand(checker, name, index, item);
  weft_isa_typed bits = weft_isa_constant(checker, ghost);
  if (ghost)
    bits = weft_isa_node(checker, (weft_isa_expr){.function = WEFT_ISA_SHIFT_RIGHT_FUNCTION},
                         (weft_isa_typed[]){bits, item}, 2, 'i');
  return compare(checker, WEFT_ISA_AND_FUNCTION, bits, 1);
}

// `operand is class`, or a list of classes.
static weft_isa_typed check_is(weft_isa_checker *checker, weft_isa_ref ref) {
  weft_term only = *ref.term->second;
  only.next = NULL;
  uint64_t classes = 0;
  int index = weft_isa_name_operand(checker, weft_isa_beside(ref, ref.term->first), &(int64_t){0});
  if (index == WEFT_ISA_UNKNOWN ||
      !weft_isa_require_set(checker, WEFT_DECL_REGISTER, weft_isa_beside(ref, &only), &classes))
    return failure;
  weft_isa_typed set = weft_isa_constant(checker, index == WEFT_ISA_GHOST ? 0 : (int64_t)classes);
  return index == WEFT_ISA_GHOST
             ? set
             : weft_isa_node(checker, (weft_isa_expr){.function = WEFT_ISA_IS_IN_FUNCTION, .number = index}, &set, 1,
                             'i');
}

// ---- Choices and lists

static weft_isa_typed check_if(weft_isa_expr_checker *self, weft_isa_ref ref) {
  const weft_term *term = ref.term;
  weft_isa_typed condition = weft_isa_check_scalar(self, weft_isa_beside(ref, term->first), 'i');
  if (!condition.expr)
    return failure;
  if (condition.stage == WEFT_ISA_CONSTANT)
    return weft_isa_check_term(self,
                               weft_isa_beside(ref, weft_isa_constant_value(condition) ? term->second : term->third));
  weft_isa_typed then = weft_isa_check_scalar(self, weft_isa_beside(ref, term->second), 'n');
  return choice(self->checker, term->loc, condition, then,
                weft_isa_check_scalar(self, weft_isa_beside(ref, term->third), 'n'));
}

// `a && b` is `a ? b != 0 : 0`, and `a || b` is `a ? 1 : b != 0`.
static weft_isa_typed check_logic(weft_isa_expr_checker *self, weft_isa_ref ref, bool is_and) {
  weft_isa_checker *checker = self->checker;
  weft_isa_typed left = weft_isa_check_scalar(self, weft_isa_beside(ref, ref.term->first), 'i');
  weft_isa_typed decided = weft_isa_constant(checker, !is_and);
  if (!left.expr || (left.stage == WEFT_ISA_CONSTANT && (weft_isa_constant_value(left) != 0) != is_and))
    return left.expr ? decided : failure;
  weft_isa_typed right = compare(checker, WEFT_ISA_UNEQUAL_FUNCTION,
                                 weft_isa_check_scalar(self, weft_isa_beside(ref, ref.term->first->next), 'i'), 0);
  if (!right.expr || left.stage == WEFT_ISA_CONSTANT)
    return right;
  if (right.stage == WEFT_ISA_CONSTANT && (weft_isa_constant_value(right) != 0) != is_and)
    return decided;
  return choice(checker, ref.term->loc, left, is_and ? right : decided, is_and ? decided : right);
}

static bool enter_variable(weft_isa_expr_checker *self, const weft_term *list, const weft_term *variable) {
  if (self->variable_count == WEFT_ISA_VARIABLE_LIMIT)
    return weft_isa_error(self->checker, list->loc, "lists are nested past the limit of %d levels",
                          WEFT_ISA_VARIABLE_LIMIT);
  self->variables[self->variable_count++] = variable;
  return true;
}

// `[item for variable in count]`
static weft_isa_typed check_each(weft_isa_expr_checker *self, weft_isa_ref ref) {
  const weft_term *term = ref.term;
  if (term->second->next || term->third) {
    weft_model_error(self->checker->model, term->loc, "expected '[ITEM for VARIABLE in COUNT]'");
    return failure;
  }
  weft_isa_typed count = weft_isa_check_scalar(self, weft_isa_beside(ref, term->second), 'i');
  if (!count.expr || !enter_variable(self, term, term->second->label))
    return failure;
  weft_isa_typed item = weft_isa_check_term(self, weft_isa_beside(ref, term->first));
  self->variable_count--;
  if (item.is_list && item.sort != 'v')
    weft_model_error(self->checker->model, term->first->loc, "the items of a list are not lists");
  return item.is_list && item.sort != 'v' ? failure : each(self->checker, self->variable_count, count, item);
}

// The items from `position` on, as a choice by the innermost variable.
static weft_isa_typed check_items(weft_isa_expr_checker *self, weft_isa_ref items, int64_t position) {
  weft_isa_checker *checker = self->checker;
  weft_isa_typed item = weft_isa_check_scalar(self, items, 'n');
  if (!item.expr || !items.term->next || !weft_model_enter(checker->model, items.term->loc))
    return items.term->next ? failure : item;
  weft_isa_typed rest = check_items(self, weft_isa_beside(items, items.term->next), position + 1);
  weft_model_leave(checker->model);
  weft_isa_typed variable = leaf(checker, WEFT_ISA_VARIABLE_FUNCTION, self->variable_count - 1);
  return choice(checker, items.term->loc, compare(checker, WEFT_ISA_EQUAL_FUNCTION, variable, position), item, rest);
}

static weft_isa_typed check_list(weft_isa_expr_checker *self, weft_isa_ref ref) {
  if (!ref.term->first)
    weft_model_error(self->checker->model, ref.term->loc, "this list is empty");
  if (!ref.term->first || !enter_variable(self, ref.term, NULL))
    return failure;
  weft_isa_typed items = check_items(self, weft_isa_beside(ref, ref.term->first), 0);
  return each(self->checker, --self->variable_count, weft_isa_constant(self->checker, weft_term_count(ref.term->first)),
              items);
}

// ---- Terms

static weft_isa_typed check_resolved(weft_isa_expr_checker *self, weft_isa_ref ref) {
  const weft_term *term = ref.term;
  switch (term->kind) {
  case WEFT_TERM_INTEGER: return weft_isa_constant(self->checker, term->number);
  case WEFT_TERM_NAME: return check_name(self, term);
  case WEFT_TERM_IF: return check_if(self, ref);
  case WEFT_TERM_IS: return check_is(self->checker, ref);
  case WEFT_TERM_LIST: return check_list(self, ref);
  case WEFT_TERM_EACH: return check_each(self, ref);
  case WEFT_TERM_CALL: {
    const weft_term *name = weft_isa_choose(self->checker, weft_isa_beside(ref, term->first)).term;
    return name ? weft_isa_check_call(self, name, weft_isa_beside(ref, term->second)) : failure;
  }
  case WEFT_TERM_OPERATOR:
    if (weft_str_is(term->text, "&&") || weft_str_is(term->text, "||"))
      return check_logic(self, ref, weft_str_is(term->text, "&&"));
    return weft_str_is(term->text, "[]") ? check_item(self, ref)
                                         : weft_isa_check_call(self, term, weft_isa_beside(ref, term->first));
  default: weft_model_error(self->checker->model, term->loc, "expected a number"); return failure;
  }
}

weft_isa_typed weft_isa_check_term(weft_isa_expr_checker *self, weft_isa_ref ref) {
  ref = weft_isa_resolve(self->checker, ref);
  if (!ref.term || !weft_model_enter(self->checker->model, ref.term->loc))
    return failure;
  weft_isa_typed value = check_resolved(self, ref);
  weft_model_leave(self->checker->model);
  return value;
}

weft_isa_typed weft_isa_check_scalar(weft_isa_expr_checker *self, weft_isa_ref ref, char sort) {
  weft_isa_typed value = weft_isa_check_term(self, ref);
  if (!value.expr || !value.is_list)
    return value.expr ? weft_isa_convert(self->checker, ref.term->loc, value, sort) : failure;
  weft_model_error(self->checker->model, ref.term->loc, "expected one number, but this is a list");
  return failure;
}

weft_isa_typed weft_isa_check_expr(weft_isa_checker *checker, weft_isa_ref ref) {
  return weft_isa_check_term(&(weft_isa_expr_checker){.checker = checker}, ref);
}

weft_isa_typed weft_isa_check_integer(weft_isa_checker *checker, weft_isa_ref ref, weft_isa_stage stage) {
  weft_isa_typed value = weft_isa_check_scalar(&(weft_isa_expr_checker){.checker = checker}, ref, 'i');
  if (!value.expr || value.stage <= stage)
    return value;
  weft_model_error(checker->model, ref.term->loc, "%s",
                   stage == WEFT_ISA_CONSTANT ? "expected a constant" : "this is known only when the instruction runs");
  return failure;
}
