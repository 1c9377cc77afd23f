// rule_overlap.c: finds a rule that an earlier one leaves nothing to do.
//
// The earlier pattern is matched against the later one as if that were IR. The answer errs towards "no": a rule with a
// guard, or with ops whose types may differ, hides nothing.
#include "model/formula.h"

// The part of the later pattern that each variable of the earlier one stands for.
typedef struct substitution {
  const weft_formula *parts[WEFT_RULE_LIMIT];
} substitution;

// Whether two parts of one pattern are written alike.
static bool is_same(const weft_formula *a, const weft_formula *b) {
  if (!a || !b)
    return a == b;
  bool same = a->kind == b->kind && a->number == b->number && a->op == b->op;
  for (uint32_t i = 0; same && i < a->arguments.count; i++)
    same = is_same(a->arguments.items[i], b->arguments.items[i]);
  return same;
}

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
  if (general->kind != WEFT_FORMULA_VARIABLE && general->kind != WEFT_FORMULA_CONSTANT)
    return is_same(general, special);
  bool is_constant = special->kind == WEFT_FORMULA_CONSTANT || special->kind == WEFT_FORMULA_NUMBER ||
                     special->kind == WEFT_FORMULA_CALL;
  const weft_formula **part = &bound->parts[general->number];
  if (*part) // ops that are written alike may still be two ops
    return special->kind != WEFT_FORMULA_OP && is_same(*part, special);
  *part = special;
  return general->kind == WEFT_FORMULA_VARIABLE || is_constant;
}

// Whether a pattern or a result has one type throughout, and nothing in it can fail.
static bool is_unconditional(const weft_formula *formula) {
  const weft_op_info *op = formula->op;
  if (!op)
    return formula->kind <= WEFT_FORMULA_VARIABLE || formula->kind == WEFT_FORMULA_CONSTANT;
  uint32_t source = weft_place_type_source(op, weft_first_result_place(op));
  for (uint32_t i = 0; i < op->operands.count; i++)
    if (weft_place_type_source(op, i) != source || !is_unconditional(formula->arguments.items[i]))
      return false;
  return !op->definition.conditions.count;
}

bool weft_rule_hides(const weft_rule *earlier, const weft_rule *later) {
  bool always_applies = !earlier->guard && is_unconditional(earlier->pattern);
  for (uint32_t i = 0; i < earlier->results.count; i++)
    always_applies &= is_unconditional(earlier->results.items[i]);
  return always_applies && covers(&(substitution){0}, earlier->pattern, later->pattern);
}
