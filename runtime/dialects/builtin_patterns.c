// builtin_patterns.c: folds a conversion cast that changes no type, or that undoes another.
#include "builtin.def.h"

#include "rewrite/branches.h"
#include "weft/rewriter.h"

// Replaces a cast with the inputs of `source`, if they have the types that it gives.
static bool forward_inputs(weft_rewriter *rewriter, weft_op *op, const weft_op *source) {
  if (source->operand_count != op->result_count)
    return false;
  for (uint32_t i = 0; i < op->result_count; i++)
    if (source->operands[i].value->type != op->results[i].type)
      return false;
  weft_value_list values =
      weft_operand_values(weft_rewriter_context(rewriter), weft_builtin_unrealized_conversion_cast_inputs(source));
  if (values.items)
    weft_rewriter_replace(rewriter, op, values.items);
  return values.items != NULL;
}

// The cast whose results are exactly the inputs of `op`, or NULL.
static const weft_op *previous_cast(const weft_op *op) {
  const weft_op *previous = op->operand_count ? weft_value_op(op->operands[0].value) : NULL;
  if (!previous || previous->kind != op->kind || previous->result_count != op->operand_count)
    return NULL;
  for (uint32_t i = 0; i < op->operand_count; i++)
    if (op->operands[i].value != &previous->results[i])
      return NULL;
  return previous;
}

bool weft_builtin_unrealized_conversion_cast_canonicalize(weft_rewriter *rewriter, weft_op *op) {
  const weft_op *previous = previous_cast(op);
  return forward_inputs(rewriter, op, op) || (previous && forward_inputs(rewriter, op, previous));
}
