// draft.c: works out the result of a rule that has matched, and checks it against the declarations of its ops.
//
// Types flow inwards from the result that is replaced, and sideways between the places of an op that share a type.
#include "rewrite/match.h"

#include "ir/build.h"

const weft_field *weft_place_field(const weft_op_info *op, uint32_t place) {
  if (place < op->operands.count)
    return &op->operands.items[place];
  uint32_t first_result = weft_first_result_place(op);
  return place < first_result ? &op->definition.slots.items[place - op->operands.count]
                              : &op->results.items[place - first_result];
}

uint32_t weft_place_type_source(const weft_op_info *op, uint32_t place) {
  const weft_constraint *constraint = weft_place_field(op, place)->constraint;
  if (constraint->kind != WEFT_IS_EQUAL || constraint->expr->kind != WEFT_EXPR_TYPES)
    return place;
  weft_field_ref source = constraint->expr->field;
  return source.kind == WEFT_RESULT ? weft_first_result_place(op) + source.index : source.index;
}

const weft_attr *weft_slot_of_number(weft_context *context, const weft_field *field, int64_t number) {
  if (field->constraint->kinds == WEFT_KIND_BIT(WEFT_ATTR_UNIT))
    return number ? weft_attr_unit(context) : NULL;
  return weft_literal_attr(context, &(weft_literal){.constraint = field->constraint, .number = number});
}

static bool draft_value(const weft_match *match, const weft_formula *formula, weft_draft *draft);

static weft_scalar compute(const weft_match *match, const weft_formula *formula, const weft_type *type) {
  return weft_formula_value(&(weft_frame){match->context, match->scalars, weft_type_element(type), false}, formula);
}

// The type of an operand of a new op, if it can have only one, or one that it must equal is known by now; else NULL.
static const weft_type *shared_type(weft_context *context, const weft_draft *draft, uint32_t operand) {
  const weft_op_info *op = draft->kind->info;
  uint32_t source = weft_place_type_source(op, operand);
  const weft_constraint *constraint = weft_place_field(op, source)->constraint;
  if (constraint->kind == WEFT_IS_EXACT)
    return weft_literal_attr(context, &(weft_literal){.constraint = constraint});
  for (uint32_t i = 0; i < op->operands.count; i++)
    if (draft->operands[i].type && weft_place_type_source(op, i) == source)
      return draft->operands[i].type;
  return weft_place_type_source(op, weft_first_result_place(op)) == source ? draft->type : NULL;
}

// Variables go first, since they bring their types with them.
static bool draft_operands(const weft_match *match, const weft_formula *formula, weft_draft *draft) {
  for (int round = 0; round < 2; round++) {
    for (uint32_t i = 0; i < formula->op->operands.count; i++) {
      if ((formula->arguments.items[i]->kind == WEFT_FORMULA_VARIABLE) != (round == 0))
        continue;
      draft->operands[i].type = shared_type(match->context, draft, i);
      if (!draft_value(match, formula->arguments.items[i], &draft->operands[i]))
        return false;
    }
  }
  return true;
}

static bool draft_slots(const weft_match *match, const weft_formula *formula, weft_draft *draft) {
  const weft_fields *slots = &formula->op->definition.slots;
  for (uint32_t i = 0; i < slots->count; i++) {
    const weft_formula *given = formula->arguments.items[formula->op->operands.count + i];
    weft_scalar number = given ? compute(match, given, match->root->results[0].type) : WEFT_UNDEFINED;
    if (number.words)
      draft->slots[i] = weft_slot_of_number(match->context, &slots->items[i], (int64_t)number.words[0]);
    else if (given)
      return false;
    else if (slots->items[i].cardinality == WEFT_SINGLE)
      draft->slots[i] = draft->kind->slot_defaults[i];
  }
  return !match->context->heap.exhausted;
}

static bool is_valid(const weft_scope *scope, const weft_draft *draft) {
  const weft_op_info *op = draft->kind->info;
  for (uint32_t i = 0; i < weft_place_count(op); i++) {
    const weft_attr *term = i < op->operands.count            ? draft->operands[i].type
                            : i < weft_first_result_place(op) ? draft->slots[i - op->operands.count]
                                                              : draft->type;
    if (term && !weft_satisfies(scope, weft_place_field(op, i)->constraint, term))
      return false;
  }
  for (uint32_t i = 0; i < op->definition.conditions.count; i++)
    if (!weft_datum_holds(weft_eval(scope, op->definition.conditions.items[i].holds)))
      return false;
  return true;
}

// Gives a new op the type that its operands imply, if it has none yet, and returns whether the op would be valid.
static bool settle_type(weft_context *context, weft_draft *draft) {
  weft_type_list operands[WEFT_FIELD_LIMIT], result = {0};
  for (uint32_t i = 0; i < draft->kind->info->operands.count; i++)
    operands[i] = (weft_type_list){&draft->operands[i].type, 1};
  weft_scope scope = {.context = context, .kind = draft->kind, .slots = draft->slots, .types = {operands, &result}};
  if (!draft->type) {
    uint32_t size;
    const weft_field *culprit;
    weft_type_list derived = weft_derive_results(&scope, &size, &culprit);
    if (!derived.items)
      return false;
    draft->type = derived.items[0];
  }
  result = (weft_type_list){&draft->type, 1};
  return is_valid(&scope, draft);
}

static bool draft_op(const weft_match *match, const weft_formula *formula, weft_draft *draft) {
  weft_context *context = match->context;
  draft->kind = weft_op_kind_of(context, formula->op);
  draft->operands = WEFT_NEW(&context->scratch, weft_draft, formula->op->operands.count);
  draft->slots = WEFT_NEW(&context->scratch, const weft_attr *, formula->op->definition.slots.count);
  return draft->kind && draft->operands && draft->slots && draft_operands(match, formula, draft) &&
         draft_slots(match, formula, draft) && settle_type(context, draft);
}

// Fills in a draft, which already has its type if that is known from outside.
static bool draft_value(const weft_match *match, const weft_formula *formula, weft_draft *draft) {
  if (formula->kind == WEFT_FORMULA_OP)
    return draft_op(match, formula, draft);
  if (formula->kind == WEFT_FORMULA_VARIABLE && match->values[formula->number]) {
    draft->value = match->values[formula->number];
    draft->type = draft->type ? draft->type : draft->value->type;
    // In a graph region or in unreachable code, an op may feed itself.
    return draft->type == draft->value->type && weft_value_op(draft->value) != match->root;
  }
  if (draft->type)
    draft->constant = weft_scalar_constant(match->context, compute(match, formula, draft->type), draft->type);
  return draft->constant != NULL;
}

const weft_draft *weft_draft_results(const weft_match *match, weft_formulas results) {
  weft_draft *drafts = WEFT_NEW(&match->context->scratch, weft_draft, results.count);
  for (uint32_t i = 0; drafts && i < results.count; i++) {
    const weft_value *old = &match->root->results[i];
    bool is_unused = results.items[i]->kind == WEFT_FORMULA_UNUSED;
    drafts[i].type = is_unused ? NULL : old->type;
    if (is_unused ? old->uses != NULL : !draft_value(match, results.items[i], &drafts[i]))
      return NULL;
  }
  return drafts;
}
