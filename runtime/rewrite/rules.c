// rules.c: the pattern that a .def states with `eval`, `rule` and the trait Commutative.
//
// An op is folded if it can be. Failing that its constant moves right, and failing that its first rule that applies is
// carried out.
#include "rewrite/match.h"
#include "weft/rewriter.h"

// Moves a constant to the right of a commutative op.
static bool commute(weft_rewriter *rewriter, weft_op *op) {
  if (!weft_op_has(op, WEFT_TRAIT_COMMUTATIVE) || op->operand_count != 2)
    return false;
  weft_value *left = op->operands[0].value, *right = op->operands[1].value;
  if (!weft_value_constant(left) || weft_value_constant(right))
    return false;
  weft_use_set(&op->operands[0], right);
  weft_use_set(&op->operands[1], left);
  weft_rewriter_touch(rewriter, op);
  return true;
}

// Makes the value that a draft describes, just before `user`. Returns NULL if it cannot.
static weft_value *build(weft_rewriter *rewriter, weft_op *user, const weft_draft *draft) {
  if (!draft->kind)
    return draft->value ? draft->value : weft_rewriter_constant(rewriter, user, draft->constant, draft->type);
  weft_value *operands[WEFT_FIELD_LIMIT];
  uint32_t count = draft->kind->info->operands.count;
  for (uint32_t i = 0; i < count; i++) {
    operands[i] = build(rewriter, user, &draft->operands[i]);
    if (!operands[i])
      return NULL;
  }
  weft_op_parts parts = {.kind = draft->kind,
                         .loc = user->loc,
                         .operands = {operands, count},
                         .result_types = {&draft->type, 1},
                         .slots = draft->slots};
  weft_op *op = weft_op_create(weft_rewriter_context(rewriter), &parts);
  if (!op)
    return NULL;
  weft_op_move(op, user->block, user);
  weft_rewriter_touch(rewriter, op);
  return op->results;
}

// Replaces an op by a draft for each result. Any of the new values will do for a result that is unused.
static bool replace(weft_rewriter *rewriter, weft_op *op, const weft_draft *drafts) {
  weft_value *values[WEFT_FIELD_LIMIT], *last = NULL;
  uint32_t count = op->result_count;
  for (uint32_t i = 0; i < count; i++) {
    if (drafts[i].type)
      last = values[i] = build(rewriter, op, &drafts[i]);
    if (drafts[i].type && !last)
      return false;
  }
  for (uint32_t i = 0; i < count; i++)
    if (!drafts[i].type)
      values[i] = last;
  weft_rewriter_replace(rewriter, op, values);
  return true;
}

static bool fold(weft_rewriter *rewriter, weft_op *op) {
  weft_context *context = weft_rewriter_context(rewriter);
  const weft_attr *constants[WEFT_FIELD_LIMIT];
  if (!op->kind->info->algebra->eval.count || !weft_fold(context, op, constants))
    return false;
  weft_draft *drafts = WEFT_NEW(&context->scratch, weft_draft, op->result_count);
  for (uint32_t i = 0; drafts && i < op->result_count; i++)
    drafts[i] = (weft_draft){.type = op->results[i].type, .constant = constants[i]};
  return drafts && replace(rewriter, op, drafts);
}

// Rules shorten a cycle of ops down to one. Matching that as both the outer and the inner op would never end.
static bool uses_itself(const weft_op *op) {
  for (uint32_t i = 0; i < op->operand_count; i++)
    if (weft_value_op(op->operands[i].value) == op)
      return true;
  return false;
}

static bool apply_rules(weft_rewriter *rewriter, weft_op *op) {
  if (uses_itself(op))
    return false;
  const weft_algebra *algebra = op->kind->info->algebra;
  const weft_draft *drafts =
      weft_rules_match(weft_rewriter_context(rewriter), algebra->rules.items, algebra->rules.count, op);
  return drafts && replace(rewriter, op, drafts);
}

bool weft_rewrite_by_rules(weft_rewriter *rewriter, weft_op *op) {
  if (!op->kind->info->algebra)
    return commute(rewriter, op);
  weft_arena *scratch = &weft_rewriter_context(rewriter)->scratch;
  weft_arena_mark mark = weft_arena_save(scratch);
  bool changed = fold(rewriter, op) || commute(rewriter, op) || apply_rules(rewriter, op);
  weft_arena_rewind(scratch, mark);
  return changed;
}
