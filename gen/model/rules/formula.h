// formula.h: what the files that check `eval` and `rule` need of each other.
#ifndef WEFT_GEN_MODEL_RULES_FORMULA_H
#define WEFT_GEN_MODEL_RULES_FORMULA_H

#include "model/check.h"
#include "rewrite/match.h"

// What a formula computes. The letters are those of WEFT_OPERATIONS.
typedef struct weft_value_sort {
  char letter;                       // 'i', 'f', 'a' or 'n'; 0 for an attribute that holds no number
  const weft_enum_info *enumeration; // whose cases a number is made of, or NULL
} weft_value_sort;

typedef struct weft_checked_formula {
  const weft_formula *formula; // NULL after an error
  weft_value_sort sort;
} weft_checked_formula;

typedef struct weft_formula_variable {
  weft_str name;
  uint32_t number;
  weft_value_sort sort;
  bool is_known;          // a formula can read its value, and not only its type
  const weft_op_info *op; // in a rule, the first op that it is a value of, or NULL
  uint32_t place;         // of that op
} weft_formula_variable;

typedef struct weft_formula_scope {
  weft_model *model;
  weft_env env;
  WEFT_VECTOR(weft_formula_variable) variables;
} weft_formula_scope;

// ---- formula.c

// Returns NULL if memory runs out.
const weft_formula *weft_formula_new(weft_model *model, weft_formula parts);
// Returns NULL if there is no such variable.
weft_formula_variable *weft_formula_find(const weft_formula_scope *scope, weft_str name);
// The `let` that a term uses, or NULL.
weft_entity *weft_formula_let(const weft_formula_scope *scope, const weft_term *term);
// Whether a name that is no variable has a meaning where something of the sort `wanted` is expected.
bool weft_formula_knows(weft_str name, weft_value_sort wanted);
// Whether an operation has a value for all arguments, in every type.
bool weft_operation_is_total(weft_operation operation);
void weft_formula_suggest(weft_suggestion *suggestion);
// The same, of the names that need no arguments.
void weft_formula_suggest_constants(weft_suggestion *suggestion);
// Reports an error unless something of the sort `given` can stand where `wanted` is expected.
bool weft_check_value_sort(weft_model *model, const weft_term *term, weft_value_sort given, weft_value_sort wanted);
weft_checked_formula weft_check_formula(weft_formula_scope *scope, const weft_term *term, weft_value_sort wanted);

// ---- algebra.c

weft_value_sort weft_place_sort(weft_model *model, const weft_op_info *op, uint32_t place);
// The same for an attribute: it has no letter unless it holds a plain number.
weft_value_sort weft_slot_sort(const weft_constraint *constraint);
// Whether there may be a type that suits a place of one op, and a place of another.
bool weft_places_may_agree(weft_model *model, const weft_op_info *a, uint32_t a_place, const weft_op_info *b,
                           uint32_t b_place);
// Whether an op is one that formulas can describe; if not, reports that at `loc`.
bool weft_require_plain_op(weft_model *model, const weft_entity *op, weft_loc loc);

// ---- rule.c and rule_overlap.c

// Returns false after an error.
bool weft_check_rule(weft_model *model, const weft_unit *unit, const weft_decl *decl, weft_rule *rule);
bool weft_rule_has_false_guard(weft_context *context, const weft_rule *rule);
// Whether the `eval` of its op is sure to fold whatever it matches.
bool weft_rule_is_folded_first(const weft_rule *rule);
// Whether `earlier` is sure to apply wherever `later` would.
bool weft_rule_hides(const weft_rule *earlier, const weft_rule *later);

#endif
