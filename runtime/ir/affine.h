// affine.h: affine expressions, and what the maps built from them say about memrefs.
//
// An expression is a term of kind WEFT_ATTR_AFFINE_EXPR. Its `number` is the value of a constant or the position of a
// dimension or symbol, its children are the operands of an operator, and its bytes are a weft_affine_facts.
//
// Expressions are simplified as they are built, by the local rules that MLIR applies, so that the same text gives the
// same expression in both. No constant is ever INT64_MIN, so each can be negated and written as a literal; arithmetic
// that would leave that range stays unfolded.
#ifndef WEFT_IR_AFFINE_H
#define WEFT_IR_AFFINE_H

#include "weft/attr.h"

typedef enum weft_affine_kind {
  WEFT_AFFINE_CONSTANT,
  WEFT_AFFINE_DIMENSION,
  WEFT_AFFINE_SYMBOL,
  WEFT_AFFINE_ADD,
  WEFT_AFFINE_MUL,
  WEFT_AFFINE_FLOORDIV,
  WEFT_AFFINE_CEILDIV,
  WEFT_AFFINE_MOD,
} weft_affine_kind;

// What the rules ask of an operand. It is worked out once, so that no rule has to walk an expression.
typedef struct weft_affine_facts {
  int64_t divisor;         // the largest that is known to divide every value; 0 if every value is 0
  uint32_t kind;           // a weft_affine_kind
  uint32_t uses_dimension; // a bool, in a width that leaves no padding to be hashed
} weft_affine_facts;

static inline const weft_affine_facts *weft_affine_facts_of(const weft_attr *expr) { return weft_attr_data(expr); }
static inline weft_affine_kind weft_affine_kind_of(const weft_attr *expr) { return weft_affine_facts_of(expr)->kind; }
static inline bool weft_affine_is(const weft_attr *expr, weft_affine_kind kind) {
  return weft_affine_kind_of(expr) == kind;
}
// Whether `expr` applies that operator with a constant on its right.
static inline bool weft_affine_is_by_constant(const weft_attr *expr, weft_affine_kind kind) {
  return weft_affine_is(expr, kind) && weft_affine_is(expr->children[1], WEFT_AFFINE_CONSTANT);
}

// Of a map or a set.
static inline uint32_t weft_affine_dimension_count(const weft_attr *map) { return (uint32_t)map->number; }
static inline uint32_t weft_affine_symbol_count(const weft_attr *map) { return (uint32_t)(map->number >> 32); }

// Like other constructors, these return NULL if memory runs out or an operand is NULL.

// A constant, or the dimension or symbol at that position.
const weft_attr *weft_affine_leaf(weft_context *context, weft_affine_kind kind, int64_t number);
// An operator, simplified. It recurses as deep as its operands are.
const weft_attr *weft_affine_binary(weft_context *context, weft_affine_kind kind, const weft_attr *left,
                                    const weft_attr *right);
const weft_attr *weft_affine_negate(weft_context *context, const weft_attr *expr);

// These return false if the result would be outside the range of constants.
bool weft_affine_checked_add(int64_t a, int64_t b, int64_t *sum);
bool weft_affine_checked_multiply(int64_t a, int64_t b, int64_t *product);

#endif
