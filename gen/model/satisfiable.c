// satisfiable.c: finds constraints that nothing can satisfy.
//
// It errs towards "may be": it compares kinds and structure, and asks the engine where a constraint names one type.
#include "model/check.h"

#include "ir/eval.h"

// Two constraints are compared branch by branch, so past this many steps the answer is "may be".
enum { STEP_LIMIT = 10000 };

typedef struct solver {
  weft_context *context;
  uint32_t steps;
} solver;

bool weft_constraint_allows(weft_context *context, const weft_constraint *constraint, const weft_type *type) {
  weft_arena_mark mark = weft_arena_save(&context->scratch);
  bool is_allowed = type && weft_satisfies_slowly(&(weft_scope){.context = context}, constraint, type);
  weft_arena_rewind(&context->scratch, mark);
  return is_allowed;
}

// Whether `exact` names one type, and `other` refuses it.
static bool refuses(const solver *self, const weft_constraint *other, const weft_constraint *exact) {
  return exact->kind == WEFT_IS_EXACT && !other->reads_fields &&
         !weft_constraint_allows(self->context, other,
                                 weft_literal_attr(self->context, &(weft_literal){.constraint = exact})) &&
         !self->context->heap.exhausted;
}

static bool is_compound(const weft_constraint *constraint) {
  return constraint->kind == WEFT_IS_EITHER || constraint->kind == WEFT_IS_BOTH ||
         constraint->kind == WEFT_IS_SUCH_THAT;
}

// Whether `negation` is `!C`, where C takes everything of certain kinds, and those are all of `kinds`.
static bool excludes(const weft_constraint *negation, uint64_t kinds) {
  const weft_constraint *negated = negation->first;
  return negation->kind == WEFT_IS_NOT && negated->kind == WEFT_IS_KIND && !negated->first &&
         !(kinds & ~negated->kinds);
}

static bool may_agree(solver *self, const weft_constraint *a, const weft_constraint *b) {
  if (self->steps++ >= STEP_LIMIT)
    return true;
  if (!(a->kinds & b->kinds) || refuses(self, a, b) || refuses(self, b, a))
    return false;
  if (a->kind == WEFT_IS_EITHER)
    return may_agree(self, a->first, b) || may_agree(self, a->second, b);
  if (is_compound(a))
    return may_agree(self, a->first, b) && (!a->second || may_agree(self, a->second, b));
  if (is_compound(b))
    return may_agree(self, b, a);
  if (a->kind == WEFT_IS_DECLARED && b->kind == WEFT_IS_DECLARED)
    return a->declared == b->declared;
  if (a->kind == WEFT_IS_KIND && b->kind == WEFT_IS_KIND && a->first && b->first)
    return may_agree(self, a->first, b->first);
  return !excludes(a, b->kinds) && !excludes(b, a->kinds);
}

bool weft_constraints_may_agree(weft_model *model, const weft_constraint *a, const weft_constraint *b) {
  return may_agree(&(solver){.context = model->context}, a, b);
}

// What the elements of a type of these kinds can be.
static uint64_t element_kinds(uint64_t kinds) {
  const uint64_t numbers = WEFT_KIND(TYPE_INTEGER) | WEFT_KIND(TYPE_FLOAT);
  if (kinds == WEFT_KIND(TYPE_COMPLEX))
    return numbers;
  return kinds == WEFT_KIND(TYPE_VECTOR) ? numbers | WEFT_KIND(TYPE_INDEX) | WEFT_KIND(TYPE_DIALECT) : WEFT_ALL_KINDS;
}

static bool may_hold(solver *self, const weft_constraint *constraint) {
  const weft_constraint *first = constraint->first, *second = constraint->second;
  switch (constraint->kind) {
  case WEFT_IS_KIND: return !first || (first->kinds & element_kinds(constraint->kinds) && may_hold(self, first));
  case WEFT_IS_EITHER: return may_hold(self, first) || may_hold(self, second);
  case WEFT_IS_BOTH: return may_hold(self, first) && may_hold(self, second) && may_agree(self, first, second);
  case WEFT_IS_NOT: return !excludes(constraint, constraint->kinds);
  case WEFT_IS_SUCH_THAT:
    return may_hold(self, first) && !refuses(self, constraint, weft_constraint_core(first)) &&
           (constraint->expr->kind != WEFT_EXPR_INTEGER || constraint->expr->number);
  default: return true;
  }
}

void weft_check_satisfiable(weft_model *model, const weft_term *term, weft_env env, const weft_constraint *constraint) {
  if (!constraint || may_hold(&(solver){.context = model->context}, constraint))
    return;
  // A named constraint that is at fault is reported where it is declared, and a class's argument where it is given.
  term = weft_env_substitute(term, &env);
  if (term && weft_model_is_first(model, "%p unsatisfiable %s", (const void *)env.unit, constraint->summary))
    weft_model_error(model, term->loc, "nothing can satisfy '%s'", weft_term_text(model, term, env));
}
