// verifier.h: what the files of the verifier need of each other. A check that fails has reported why.
#ifndef WEFT_VERIFY_VERIFIER_H
#define WEFT_VERIFY_VERIFIER_H

#include "ir/eval.h"
#include "weft/text.h"
#include "weft/verify.h"

static inline bool weft_verify_excuses(const weft_scope *scope, const weft_condition *condition) {
  return scope->context->excuses && scope->op && scope->context->excuses(scope->op, scope->symbols, condition);
}

// ---- verify.c: the two halves of weft_verify, for a pipeline that works on several siblings at once

// Checks all but the references that lead out of `op`.
bool weft_verify_inside(weft_context *context, weft_op *op);
// Checks the symbols and references in an op that is otherwise known to be valid.
bool weft_verify_symbol_uses(weft_context *context, weft_op *op);

// Checks the fields of a registered op, and the conditions that read nothing but the op and its regions.
bool weft_verify_alone(const weft_scope *scope);

// ---- fields.c: the counts, attributes and types of an op against its .def

bool weft_verify_fields(const weft_scope *scope);

// ---- traits.c: where an op may stand, and what its traits and its symbol ask

bool weft_verify_place(const weft_scope *scope);
bool weft_verify_elementwise(weft_context *context, const weft_op *op);

// The attributes that any op, registered or not, carries under the prefix of a dialect.
bool weft_verify_annotations(const weft_scope *scope);

// ---- conditions.c

// Checks the `verify` lines of an op, its traits and its interfaces that belong to one phase.
bool weft_verify_conditions(const weft_scope *scope, weft_phase phase);
// Whether an expression, which may be NULL, calls a function.
bool weft_expr_calls(const weft_expr *expr, weft_function function);
// Checks an instance of a declared type or attribute, but not those inside it.
bool weft_verify_declared(weft_context *context, const weft_attr *attr, weft_loc loc);
// A value of an expression as text for a message.
const char *weft_datum_text(weft_context *context, weft_datum datum);

#endif
