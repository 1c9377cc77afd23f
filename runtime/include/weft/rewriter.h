// rewriter.h: the changes that a pattern makes, told to the driver that is applying patterns.
//
// A pattern looks at one op and either leaves everything as it is or makes the program simpler, so that applying
// patterns always ends. It changes the IR through these functions, or tells of what it changed by hand; the driver then
// looks again at whatever might now match.
#ifndef WEFT_REWRITER_H
#define WEFT_REWRITER_H

#include "weft/op.h"

// What a pattern allocates in this context's scratch arena is freed when the pattern returns.
weft_context *weft_rewriter_context(const weft_rewriter *rewriter);

// A value of `type` that is the constant `attr` and can be used by `user`. Equal constants are made once, by a
// ConstantLike op that can hold `attr`: that of the user's dialect if it has one. NULL if there is no such op, or if
// memory runs out.
weft_value *weft_rewriter_constant(weft_rewriter *rewriter, const weft_op *user, const weft_attr *attr,
                                   const weft_type *type);
// Tells of an op that is new, or whose operands or attributes have changed.
void weft_rewriter_touch(weft_rewriter *rewriter, weft_op *op);
// Gives the uses of an op's results to other values, one for each, and erases the op.
void weft_rewriter_replace(weft_rewriter *rewriter, weft_op *op, weft_value *const *values);
// Erases an op whose results have no uses. It can no longer be reached, but its memory outlasts the pattern.
void weft_rewriter_erase(weft_rewriter *rewriter, weft_op *op);
void weft_rewriter_set_operand(weft_rewriter *rewriter, weft_use *use, weft_value *value);
void weft_rewriter_replace_uses(weft_rewriter *rewriter, weft_value *value, weft_value *replacement);
// Gives the uses of an op's results to those of a new op, and erases it. Returns false if `replacement` is NULL, as it
// is from a builder that has run out of memory.
bool weft_rewriter_replace_op(weft_rewriter *rewriter, weft_op *op, weft_op *replacement);
// Erases a branch, and appends to its block the one successor, which has no other predecessor and gets `arguments`.
void weft_rewriter_join(weft_rewriter *rewriter, weft_op *branch, weft_block *successor, weft_operands arguments);
// Puts off the op that a pattern is looking at until the end of the round, when the deferred ops are offered once more
// and no other is. That keeps a costly change from alternating with one that undoes it. Returns false if it is that
// time.
bool weft_rewriter_defer(weft_rewriter *rewriter, weft_op *op);

// A builder of ops just before `op`, at its location. Each new op must be touched.
static inline weft_builder weft_rewriter_before(const weft_rewriter *rewriter, weft_op *op) {
  return weft_builder_before(weft_rewriter_context(rewriter), op);
}
// Touches a new op and returns its first result, or NULL if `op` is NULL.
weft_value *weft_rewriter_result(weft_rewriter *rewriter, weft_op *op);

// The pattern that a .def states with `eval`, `rule` and the trait Commutative. Like any pattern, it returns whether it
// changed something; if memory runs out, the context's heap says so.
bool weft_rewrite_by_rules(weft_rewriter *rewriter, weft_op *op);

#endif
