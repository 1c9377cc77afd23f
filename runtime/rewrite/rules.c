// rules.c: the pattern that a .def states with `eval`, `rule` and the trait Commutative.
#include "rewrite/rewriter.h"

// Moves a constant to the right of a commutative op, where rules look for it.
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

bool weft_rewrite_by_rules(weft_rewriter *rewriter, weft_op *op) { return commute(rewriter, op); }
