// expr_search.c: questions about what a checked expression reads.
#include "model/check.h"

static bool constraint_contains(const weft_constraint *constraint, bool (*matches)(const weft_expr *, const void *),
                                const void *state) {
  if (!constraint)
    return false;
  bool has_expr = constraint->kind == WEFT_IS_SUCH_THAT || constraint->kind == WEFT_IS_EQUAL;
  return (has_expr && weft_expr_contains(constraint->expr, matches, state)) ||
         constraint_contains(constraint->first, matches, state) ||
         constraint_contains(constraint->second, matches, state);
}

bool weft_expr_contains(const weft_expr *expr, bool (*matches)(const weft_expr *node, const void *state),
                        const void *state) {
  for (uint32_t i = 0; i < expr->arguments.count; i++)
    if (weft_expr_contains(expr->arguments.items[i], matches, state))
      return true;
  return matches(expr, state) || (expr->kind == WEFT_EXPR_IS && constraint_contains(expr->constraint, matches, state));
}

bool weft_expr_is_call(const weft_expr *node, weft_function function) {
  return node->kind == WEFT_EXPR_CALL && node->number == function;
}

bool weft_expr_is_own_field(const weft_expr *node, weft_field_kind kind) {
  return node->kind == WEFT_EXPR_FIELD && !node->arguments.count && node->field.kind == kind;
}

bool weft_expr_reads_ir(const weft_expr *node) {
  return node->kind == WEFT_EXPR_SELF || (node->kind == WEFT_EXPR_FIELD && node->field.kind != WEFT_SLOT) ||
         weft_expr_is_call(node, WEFT_FUNCTION_RESOLVE);
}
