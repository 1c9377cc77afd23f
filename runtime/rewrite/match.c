// match.c: matches the pattern of a rule.
//
// Each commutative op of a pattern is a choice between two orders. An attempt follows the choices in `swaps`; when it
// fails, the last choice that it reached and that has another order left takes that one, and it starts again.
#include "rewrite/match.h"

typedef struct matcher {
  weft_match match;
  uint32_t bound;        // bit i: variable i has a value
  uint32_t swaps;        // bit i: the operands of the i-th commutative op are taken in reverse
  uint32_t choice_count; // that this attempt has reached
} matcher;

static bool match_op(matcher *self, const weft_formula *pattern, weft_op *op);

// Gives a variable a value, or checks that it has that one.
static bool bind(matcher *self, int64_t variable, weft_value *value, weft_scalar scalar) {
  weft_match *match = &self->match;
  if (self->bound >> variable & 1)
    return value ? match->values[variable] == value : weft_scalar_same(match->scalars[variable], scalar);
  self->bound |= 1U << variable;
  match->values[variable] = value;
  match->scalars[variable] = scalar;
  return true;
}

static bool match_literal(matcher *self, const weft_formula *literal, weft_scalar value) {
  weft_frame frame = {.context = self->match.context, .target = value.type};
  return value.words &&
         weft_scalar_same(value, weft_scalar_as(frame.context, weft_formula_value(&frame, literal), value.type));
}

static weft_scalar uniform_value(matcher *self, const weft_value *value) {
  const weft_attr *constant = weft_value_constant(value);
  return weft_constant_is_uniform(constant) ? weft_scalar_of_element(self->match.context, constant, 0) : WEFT_UNDEFINED;
}

static bool match_value(matcher *self, const weft_formula *pattern, weft_value *value) {
  switch (pattern->kind) {
  case WEFT_FORMULA_VARIABLE:
    return bind(self, pattern->number, value, (weft_scalar){.type = weft_type_element(value->type)});
  case WEFT_FORMULA_CONSTANT: {
    weft_scalar scalar = uniform_value(self, value);
    return scalar.words && bind(self, pattern->number, value, scalar);
  }
  case WEFT_FORMULA_POISON: return weft_constant_is_poison(weft_value_constant(value));
  case WEFT_FORMULA_OP: return match_op(self, pattern, weft_value_op(value));
  default: return match_literal(self, pattern, uniform_value(self, value));
  }
}

static bool match_slot(matcher *self, const weft_formula *pattern, const weft_attr *attr) {
  weft_scalar number = weft_scalar_of_slot(self->match.context, attr);
  return pattern->kind == WEFT_FORMULA_VARIABLE ? bind(self, pattern->number, NULL, number)
                                                : match_literal(self, pattern, number);
}

static bool match_op(matcher *self, const weft_formula *pattern, weft_op *op) {
  if (!weft_op_is(op, pattern->op))
    return false;
  bool commutes = weft_op_has(op, WEFT_TRAIT_COMMUTATIVE) && op->operand_count == 2;
  uint32_t swap = commutes ? self->swaps >> self->choice_count++ & 1 : 0;
  const weft_formula *const *place = pattern->arguments.items;
  for (uint32_t i = 0; i < op->operand_count; i++, place++)
    if (!match_value(self, *place, op->operands[i ^ swap].value))
      return false;
  for (uint32_t i = 0; i < pattern->op->definition.slots.count; i++, place++)
    if (*place && !match_slot(self, *place, weft_op_slot(op, i)))
      return false;
  for (uint32_t i = 0; i < op->result_count; i++, place++)
    if (*place && !match_value(self, *place, &op->results[i]))
      return false;
  return true;
}

// Prepares the next attempt. Returns false if there is none.
static bool backtrack(matcher *self) {
  while (self->choice_count) {
    uint32_t choice = 1U << --self->choice_count;
    self->swaps ^= choice;
    if (self->swaps & choice)
      return true;
  }
  return false;
}

static bool passes_guard(const weft_match *match, const weft_formula *guard) {
  weft_frame frame = {match->context, match->scalars, weft_type_element(match->root->results[0].type), false};
  return !guard || weft_scalar_holds(weft_formula_value(&frame, guard));
}

static bool has_source_for(const weft_formula *pattern, const weft_op *op) {
  for (uint32_t i = 0; i < op->operand_count; i++) {
    const weft_op *source = weft_value_op(op->operands[i].value);
    if (source && (pattern->kind == WEFT_FORMULA_OP ? source->kind->info == pattern->op
                                                    : weft_op_has(source, WEFT_TRAIT_CONSTANT_LIKE)))
      return true;
  }
  return false;
}

// A quick test that most attempts fail: each op or constant that the pattern asks for must be among the operands.
static bool may_match(const weft_formula *pattern, const weft_op *op) {
  for (uint32_t i = 0; i < op->operand_count; i++)
    if (pattern->arguments.items[i]->kind != WEFT_FORMULA_VARIABLE && !has_source_for(pattern->arguments.items[i], op))
      return false;
  return true;
}

static const weft_draft *match_rule(weft_context *context, const weft_rule *rule, weft_op *op) {
  matcher self; // `bound` says which variables are set, so they are not cleared
  self.match.context = context;
  self.match.root = op;
  self.swaps = 0;
  do {
    self.bound = self.choice_count = 0;
    bool matches = match_op(&self, rule->pattern, op) && passes_guard(&self.match, rule->guard);
    const weft_draft *drafts = matches ? weft_draft_results(&self.match, rule->results) : NULL;
    if (drafts)
      return drafts;
  } while (backtrack(&self));
  return NULL;
}

const weft_draft *weft_rules_match(weft_context *context, const weft_rule *rules, uint32_t count, weft_op *op) {
  const weft_draft *drafts = NULL;
  for (uint32_t i = 0; i < count && !drafts; i++)
    if (may_match(rules[i].pattern, op))
      drafts = match_rule(context, &rules[i], op);
  return drafts;
}
