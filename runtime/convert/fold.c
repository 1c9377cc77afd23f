// fold.c: simplifies ops before they are lowered, as far as mlir-opt's conversions do.
//
// That is by `eval`, by moving a constant to the right, and by the rules that make no op, or that only reorder
// the operands of their own or change its one operand.
//
// Users are folded before what they use, so each op is judged by its operands as they were written, and only once.
#include "convert/converter.h"

#include "convert/verdict.h"
#include "ir/fields.h"
#include "rewrite/match.h"

static bool has_op(weft_formulas formulas) {
  for (uint32_t i = 0; i < formulas.count; i++)
    if (formulas.items[i] && formulas.items[i]->kind >= WEFT_FORMULA_OP &&
        formulas.items[i]->kind != WEFT_FORMULA_CONSTANT)
      return true;
  return false;
}

bool weft_rule_is_fold(const weft_rule *rule) {
  const weft_formula *first = *rule->results.items;
  const weft_op_info *op = rule->pattern->op;
  bool remakes_op = rule->results.count == 1 && first->op == op && !has_op(first->arguments);
  return !has_op(rule->results) || (remakes_op && (op->operands.count == 1 || !has_op(rule->pattern->arguments)));
}

static bool replace(weft_converter *self, weft_op *op, const weft_draft *drafts, bool is_source) {
  weft_value *values[WEFT_FIELD_LIMIT];
  for (uint32_t i = 0; i < op->result_count; i++) // a constant is made only if it is going to be lowered
    if (drafts[i].value ? weft_value_op(drafts[i].value) == op
                        : !is_source || !weft_conversion_type(self->conversion, drafts[i].type))
      return false;
  for (uint32_t i = 0; i < op->result_count; i++) {
    weft_op *constant =
        drafts[i].value ? NULL : weft_constant_create(self->context, op, drafts[i].constant, drafts[i].type);
    if (!drafts[i].value && !constant)
      return false;
    if (constant)
      weft_op_move(constant, op->block, op);
    values[i] = constant ? constant->results : drafts[i].value;
  }
  self->conversion->changed = true;
  return weft_conversion_replace(self->conversion, op, values);
}

// The draft is of the op's own kind, and is carried out in place if its operands exist.
static void update(const weft_converter *self, weft_op *op, const weft_draft *draft) {
  weft_value *operands[WEFT_FIELD_LIMIT];
  for (uint32_t i = 0; i < op->operand_count; i++) {
    operands[i] = draft->operands[i].value;
    for (uint32_t k = 0; !operands[i] && k < op->operand_count; k++)
      if (weft_value_constant(op->operands[k].value) == draft->operands[i].constant)
        operands[i] = op->operands[k].value;
    if (!operands[i])
      return;
  }
  self->conversion->changed = true;
  for (uint32_t i = 0; i < op->operand_count; i++)
    weft_use_set(&op->operands[i], operands[i]);
  for (uint32_t i = 0; i < op->kind->slot_count; i++)
    weft_op_slots(op)[i] = draft->slots[i] ? draft->slots[i] : op->kind->slot_defaults[i];
}

static bool evaluate(weft_converter *self, weft_op *op) {
  const weft_attr *constants[WEFT_FIELD_LIMIT];
  weft_draft *drafts = WEFT_NEW(&self->context->scratch, weft_draft, op->result_count);
  if (!drafts || !weft_fold(self->context, op, constants))
    return false;
  for (uint32_t i = 0; i < op->result_count; i++)
    drafts[i] = (weft_draft){.type = op->results[i].type, .constant = constants[i]};
  return replace(self, op, drafts, true);
}

static void fold(weft_converter *self, weft_op *op, const weft_treatment *how) {
  uint32_t constants = 0;
  for (uint32_t i = 0; i < op->operand_count; i++)
    constants += weft_value_constant(op->operands[i].value) != NULL;
  if (how->is_source && constants == op->operand_count && op->kind->info->algebra->eval.count && evaluate(self, op))
    return;
  if (constants == 1 && op->operand_count == 2 && weft_op_has(op, WEFT_TRAIT_COMMUTATIVE) &&
      weft_value_constant(op->operands->value)) {
    weft_value *constant = op->operands[0].value;
    weft_use_set(&op->operands[0], op->operands[1].value);
    weft_use_set(&op->operands[1], constant);
    self->conversion->changed = true;
  }
  for (uint32_t i = 0; i < how->folds.count; i++) {
    const weft_draft *drafts = weft_rules_match(self->context, how->folds.items[i], 1, op);
    if (drafts && drafts->kind)
      update(self, op, drafts);
    else if (drafts && replace(self, op, drafts, how->is_source))
      return;
  }
}

static void fold_block(weft_converter *self, const weft_block *block) {
  for (weft_op *op = block->last, *previous; op; op = previous) {
    previous = op->previous;
    if (op->has_control && !weft_op_stands_alone(op))
      weft_converter_fold_inside(self, op);
    if (!op->kind->info->algebra)
      continue;
    const weft_treatment *how = weft_converter_treatment(self, op->kind);
    weft_arena_mark mark = weft_arena_save(&self->context->scratch);
    if (how && !how->is_legal && weft_verdict_of(self->context, op) != WEFT_VERDICT_SPARED)
      fold(self, op, how);
    weft_arena_rewind(&self->context->scratch, mark);
  }
}

void weft_converter_fold_inside(weft_converter *self, const weft_op *op) {
  weft_regions regions = weft_op_regions(op);
  for (uint32_t i = 0; self->conversion->folds && i < regions.count; i++)
    for (const weft_block *block = regions.items[i].last; block; block = block->previous)
      fold_block(self, block);
}
