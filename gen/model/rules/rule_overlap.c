// rule_overlap.c: finds a rule that can never apply, because of its guard, the folder, or an earlier rule.
//
// An earlier pattern is matched against the later one as if that were IR, and guards are compared as lists of the
// conditions that `&&` joins. Every answer errs towards "it may apply".
#include "model/rules/formula.h"

// The part of the later pattern that each variable of the earlier one stands for.
typedef struct substitution {
  const weft_formula *parts[WEFT_RULE_LIMIT];
} substitution;

static bool is_variable(const weft_formula *formula) {
  return formula->kind == WEFT_FORMULA_VARIABLE || formula->kind == WEFT_FORMULA_CONSTANT;
}

static bool is_constant(const weft_formula *pattern) {
  return pattern->kind == WEFT_FORMULA_CONSTANT || pattern->kind == WEFT_FORMULA_NUMBER ||
         pattern->kind == WEFT_FORMULA_CALL;
}

static bool is_number(const weft_formula *formula, int64_t number) {
  return formula->kind == WEFT_FORMULA_NUMBER && formula->number == number;
}

static bool is_call(const weft_formula *formula, weft_operation operation) {
  return formula->kind == WEFT_FORMULA_CALL && formula->number == operation;
}

// Whether two formulas are written alike, once the variables of `a` are replaced as `bound` says, if that is given.
static bool is_same(const substitution *bound, const weft_formula *a, const weft_formula *b) {
  if (!a || !b)
    return a == b;
  if (is_variable(a) && bound) // a matched op is not a new one that is written alike
    return !bound->parts[a->number]->op && is_same(NULL, bound->parts[a->number], b);
  if (is_variable(a))
    return is_variable(b) && a->number == b->number;
  bool same = a->kind == b->kind && a->number == b->number && a->op == b->op;
  for (uint32_t i = 0; same && i < a->arguments.count; i++)
    same = is_same(bound, a->arguments.items[i], b->arguments.items[i]);
  return same;
}

// ---- Guards

enum { CONDITION_LIMIT = 64 };

typedef struct conditions {
  const weft_formula *items[CONDITION_LIMIT];
  uint32_t count;
  bool has_more; // than there is room for
} conditions;

// Adds what must hold for a guard to. `c ? x : 0` needs both `c` and `x`, and is how `&&` is stored.
static void add_conditions(conditions *all, const weft_formula *guard) {
  if (!guard || is_number(guard, 1))
    return;
  if (guard->kind == WEFT_FORMULA_IF && is_number(guard->arguments.items[2], 0)) {
    add_conditions(all, guard->arguments.items[0]);
    add_conditions(all, guard->arguments.items[1]);
  } else if (all->count < CONDITION_LIMIT) {
    all->items[all->count++] = guard;
  } else {
    all->has_more = true;
  }
}

static conditions conditions_of(const weft_formula *guard) {
  conditions all = {0};
  add_conditions(&all, guard);
  return all;
}

// The variables of a pattern that stand for attributes, as bits.
static uint32_t slot_variables(const weft_formula *pattern) {
  uint32_t variables = 0;
  for (uint32_t i = 0; pattern->op && i < weft_first_result_place(pattern->op); i++) {
    const weft_formula *place = pattern->arguments.items[i];
    if (i < pattern->op->operands.count)
      variables |= slot_variables(place);
    else if (place && is_variable(place))
      variables |= 1U << place->number;
  }
  return variables;
}

static bool contradicts(const weft_formula *a, const weft_formula *b, uint32_t slots) {
  const weft_formula *const *these = a->arguments.items, *const *those = b->arguments.items;
  if (is_call(a, WEFT_OPERATION_NOT))
    return is_same(NULL, these[0], b);
  if (!is_call(a, WEFT_OPERATION_EQUAL) || b->arguments.count != 2 || !is_same(NULL, these[0], those[0]))
    return false;
  if (is_call(b, WEFT_OPERATION_UNEQUAL))
    return is_same(NULL, these[1], those[1]);
  if (!is_call(b, WEFT_OPERATION_EQUAL) || these[1]->kind != WEFT_FORMULA_NUMBER ||
      those[1]->kind != WEFT_FORMULA_NUMBER)
    return false;
  // A value may have just one bit, and then only that is compared.
  bool is_plain = is_call(these[0], WEFT_OPERATION_WIDTH) || (is_variable(these[0]) && slots >> these[0]->number & 1);
  return (these[1]->number ^ those[1]->number) & (is_plain ? -1 : 1);
}

// Whether a formula reads no variable, and does not depend on the type of what it is wanted for.
static bool is_closed(const weft_formula *formula) {
  bool closed = !is_variable(formula) && (formula->kind != WEFT_FORMULA_CALL || is_call(formula, WEFT_OPERATION_NOT) ||
                                          formula->arguments.count == 2);
  for (uint32_t i = 0; closed && i < formula->arguments.count; i++)
    closed = is_closed(formula->arguments.items[i]);
  return closed;
}

static bool is_false(weft_context *context, const weft_formula *condition) {
  if (is_call(condition, WEFT_OPERATION_UNEQUAL) &&
      is_same(NULL, condition->arguments.items[0], condition->arguments.items[1]))
    return true;
  weft_arena_mark mark = weft_arena_save(&context->scratch);
  bool fails =
      is_closed(condition) && !weft_scalar_holds(weft_formula_value(&(weft_frame){.context = context}, condition));
  weft_arena_rewind(&context->scratch, mark);
  return fails;
}

bool weft_rule_has_false_guard(weft_context *context, const weft_rule *rule) {
  conditions all = conditions_of(rule->guard);
  uint32_t slots = slot_variables(rule->pattern);
  bool fails = false;
  for (uint32_t i = 0; i < all.count; i++) {
    fails |= is_false(context, all.items[i]);
    for (uint32_t k = 0; k < all.count; k++)
      fails |= contradicts(all.items[i], all.items[k], slots);
  }
  return fails;
}

static bool is_guard_implied(const substitution *bound, const weft_rule *earlier, const weft_rule *later) {
  conditions needed = conditions_of(earlier->guard), known = conditions_of(later->guard);
  bool is_implied = !needed.has_more;
  for (uint32_t i = 0; is_implied && i < needed.count; i++) {
    is_implied = false;
    for (uint32_t k = 0; k < known.count; k++)
      is_implied |= is_same(bound, needed.items[i], known.items[k]);
  }
  return is_implied;
}

// ---- The folder

// Whether a formula has a value whenever its variables have. The folder takes `x` for `c ? poison : x`.
static bool is_total(const weft_formula *formula, bool is_folded) {
  const weft_formula *const *arguments = formula->arguments.items;
  if (formula->kind == WEFT_FORMULA_IF && is_folded && arguments[1]->kind == WEFT_FORMULA_POISON)
    return is_total(arguments[2], is_folded);
  bool total = formula->kind != WEFT_FORMULA_POISON && formula->kind != WEFT_FORMULA_UNDEFINED &&
               (formula->kind != WEFT_FORMULA_CALL || weft_operation_is_total((weft_operation)formula->number));
  for (uint32_t i = 0; total && i < formula->arguments.count; i++)
    total = is_total(arguments[i], is_folded);
  return total;
}

bool weft_rule_is_folded_first(const weft_rule *rule) {
  const weft_op_info *op = rule->pattern->op;
  weft_formulas eval = op->algebra ? op->algebra->eval : (weft_formulas){0};
  bool is_folded = eval.count;
  for (uint32_t i = 0; i < op->operands.count; i++)
    is_folded &= is_constant(rule->pattern->arguments.items[i]);
  for (uint32_t i = 0; i < eval.count; i++)
    is_folded &= is_total(eval.items[i], true);
  return is_folded;
}

// ---- Earlier rules

static bool covers(substitution *bound, const weft_formula *general, const weft_formula *special);

// `swap` is 1 to take two operands in reverse. Binds nothing if it fails.
static bool covers_places(substitution *bound, const weft_formula *general, const weft_formula *special,
                          uint32_t swap) {
  substitution attempt = *bound;
  for (uint32_t i = 0; i < general->arguments.count; i++)
    if (!covers(&attempt, general->arguments.items[i], special->arguments.items[i < 2 ? i ^ swap : i]))
      return false;
  *bound = attempt;
  return true;
}

// Whether `general` matches all that `special` does. A place that is not given matches anything.
static bool covers(substitution *bound, const weft_formula *general, const weft_formula *special) {
  if (!general || !special)
    return !general;
  if (general->kind == WEFT_FORMULA_OP) {
    bool commutes = general->op->definition.traits & WEFT_TRAIT_COMMUTATIVE && general->op->operands.count == 2;
    return general->op == special->op &&
           (covers_places(bound, general, special, 0) || (commutes && covers_places(bound, general, special, 1)));
  }
  if (!is_variable(general))
    return is_same(NULL, general, special);
  const weft_formula **part = &bound->parts[general->number];
  if (*part) // ops that are written alike may still be two ops
    return special->kind != WEFT_FORMULA_OP && is_same(NULL, *part, special);
  *part = special;
  return general->kind == WEFT_FORMULA_VARIABLE || is_constant(special);
}

// The variables of a pattern that must have the type of one of its op's places, as bits.
static uint32_t variables_typed_as(const weft_formula *pattern, uint32_t place) {
  if (!pattern->op)
    return is_variable(pattern) ? 1U << pattern->number : 0;
  uint32_t variables = 0, source = weft_place_type_source(pattern->op, place);
  for (uint32_t i = 0; i < pattern->op->operands.count; i++) {
    const weft_formula *operand = pattern->arguments.items[i];
    if (weft_place_type_source(pattern->op, i) == source)
      variables |= variables_typed_as(operand, operand->op ? weft_first_result_place(operand->op) : 0);
  }
  return variables;
}

// Whether a result can always be made: it has one type throughout, that of the variables in `typed`.
static bool is_unconditional(const weft_formula *result, uint32_t typed) {
  const weft_op_info *op = result->op;
  if (is_variable(result))
    return typed >> result->number & 1;
  if (!op)
    return result->kind != WEFT_FORMULA_UNUSED && is_total(result, false);
  uint32_t source = weft_place_type_source(op, weft_first_result_place(op));
  for (uint32_t i = 0; i < op->operands.count; i++)
    if (weft_place_type_source(op, i) != source || !is_unconditional(result->arguments.items[i], typed))
      return false;
  return !op->definition.conditions.count;
}

bool weft_rule_hides(const weft_rule *earlier, const weft_rule *later) {
  substitution bound = {0};
  bool hides = covers(&bound, earlier->pattern, later->pattern) && is_guard_implied(&bound, earlier, later);
  for (uint32_t i = 0; hides && i < earlier->results.count; i++) {
    uint32_t typed = variables_typed_as(earlier->pattern, weft_first_result_place(earlier->pattern->op) + i);
    hides = is_unconditional(earlier->results.items[i], typed) ||
            is_same(&bound, earlier->results.items[i], later->results.items[i]);
  }
  return hides;
}
