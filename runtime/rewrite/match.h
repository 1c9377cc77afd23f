// match.h: finds what a rule would make of an op, without changing anything.
//
// Matching binds the variables of the pattern; drafting then works out the types, constants and attributes of the
// result. A rule applies only if all of that is well typed, so it needs no guard for what the ops already declare.
#ifndef WEFT_REWRITE_MATCH_H
#define WEFT_REWRITE_MATCH_H

#include "rewrite/formula.h"

// A value that a rewrite needs: one that exists, a constant, or the result of a new op. All zero, it is unused.
typedef struct weft_draft {
  const weft_type *type;
  weft_value *value;
  const weft_attr *constant;
  const weft_op_kind *kind;
  struct weft_draft *operands;
  const weft_attr **slots;
} weft_draft;

// The variables of a rule, once it has matched `root`.
typedef struct weft_match {
  weft_context *context;
  const weft_op *root;
  weft_value *values[WEFT_RULE_LIMIT];  // NULL for an attribute
  weft_scalar scalars[WEFT_RULE_LIMIT]; // of a value that is not a constant, only the type
} weft_match;

// `op` is of the kind that the rules are for. Returns what the first that applies makes of each result, in the scratch
// arena, or NULL if none does.
const weft_draft *weft_rules_match(weft_context *context, const weft_rule *rules, uint32_t count, weft_op *op);

// ---- constants.c

// A constant in no block, made by an op of the dialect of `user`. NULL if none can hold it, or if memory runs out.
weft_op *weft_constant_create(weft_context *context, const weft_op *user, const weft_attr *attr, const weft_type *type);

// ---- draft.c

const weft_draft *weft_draft_results(const weft_match *match, weft_formulas results);
// The field of a place.
const weft_field *weft_place_field(const weft_op_info *op, uint32_t place);
// The operand or result whose type that of a place is declared to repeat; else the place itself.
uint32_t weft_place_type_source(const weft_op_info *op, uint32_t place);
// The attribute of a field that holds `number`. It is NULL for a flag that is off, and if memory runs out.
const weft_attr *weft_slot_of_number(weft_context *context, const weft_field *field, int64_t number);

#endif
