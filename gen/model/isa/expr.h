// expr.h: an expression of a machine that is being checked. expr.c follows its shape, and call.c checks the
// functions and operators in it.
#ifndef WEFT_GEN_MODEL_ISA_EXPR_H
#define WEFT_GEN_MODEL_ISA_EXPR_H

#include "model/isa/check.h"

typedef struct weft_isa_expr_checker {
  weft_isa_checker *checker;
  const weft_term *variables[WEFT_ISA_VARIABLE_LIMIT]; // of the comprehensions round this term; NULL for a hidden one
  uint32_t variable_count;
  const weft_isa_data *old; // what `old` is, inside `atomic`
} weft_isa_expr_checker;

// These return a value with no `expr` after an error.

weft_isa_typed weft_isa_check_term(weft_isa_expr_checker *self, weft_isa_ref ref);
// The same for one number. `sort` is 'i', 'r', or 'n' for either.
weft_isa_typed weft_isa_check_scalar(weft_isa_expr_checker *self, weft_isa_ref ref, char sort);
// Makes a node, or a number if it has only small ones as arguments. It fails if one of those has.
weft_isa_typed weft_isa_node(weft_isa_checker *checker, weft_isa_expr parts, const weft_isa_typed *arguments,
                             uint32_t count, char sort);

// `name` is a function, an operator or a type of data; `arguments` may have no term.
weft_isa_typed weft_isa_check_call(weft_isa_expr_checker *self, const weft_term *name, weft_isa_ref arguments);

#endif
