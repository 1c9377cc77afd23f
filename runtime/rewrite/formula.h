// formula.h: computes the value expressions of `eval` and `rule`, on one element at a time.
//
// Values are made in the context's scratch arena, which the caller rewinds. If memory runs out they are undefined.
#ifndef WEFT_REWRITE_FORMULA_H
#define WEFT_REWRITE_FORMULA_H

#include "ir/context.h"
#include "weft/internal/rules.h"
#include "weft/op.h"

typedef enum weft_scalar_state { WEFT_SCALAR_UNDEFINED, WEFT_SCALAR_POISON, WEFT_SCALAR_KNOWN } weft_scalar_state;

// An integer, a float, or a plain number: one of 64 bits that takes the type of whatever it is combined with.
typedef struct weft_scalar {
  weft_scalar_state state;
  const weft_type *type; // NULL for a plain number
  uint64_t *words;       // a bigint if it is known, and else NULL
} weft_scalar;

#define WEFT_UNDEFINED ((weft_scalar){.state = WEFT_SCALAR_UNDEFINED})
#define WEFT_POISON ((weft_scalar){.state = WEFT_SCALAR_POISON})

typedef struct weft_frame {
  weft_context *context;
  const weft_scalar *variables;
  const weft_type *target; // what conversions convert to
  bool refines_poison;     // `c ? poison : x` is x, which is as good a value as any
} weft_frame;

// ---- scalar.c

static inline uint32_t weft_scalar_width(weft_scalar value) { return value.type ? weft_type_width(value.type) : 64; }
static inline bool weft_scalar_is_float(weft_scalar value) { return weft_attr_is(value.type, WEFT_TYPE_FLOAT); }

// A value with no bit set, whose words are the caller's to fill. It has at least two.
weft_scalar weft_scalar_zero(weft_context *context, const weft_type *type);
weft_scalar weft_scalar_copy(weft_context *context, weft_scalar value);
weft_scalar weft_scalar_of_number(weft_context *context, int64_t number);
// Gives a plain number a type. A known value of any other type is undefined.
weft_scalar weft_scalar_as(weft_context *context, weft_scalar value, const weft_type *type);
// Whether it is known and has a bit set; whether both are known and have the same bits.
bool weft_scalar_holds(weft_scalar value);
bool weft_scalar_same(weft_scalar a, weft_scalar b);

// Whether the attribute of a constant has the trait Poison.
bool weft_constant_is_poison(const weft_attr *constant);
// Whether it is a number, or dense elements that are all one.
bool weft_constant_is_uniform(const weft_attr *constant);
// An element of a constant; undefined if that is NULL, or is neither poison nor made of numbers.
weft_scalar weft_scalar_of_element(weft_context *context, const weft_attr *constant, size_t index);
// The plain number in an attribute that may be NULL: an integer, a flag, or an attribute with one such parameter.
weft_scalar weft_scalar_of_slot(weft_context *context, const weft_attr *attr);
// The constant of `type` whose every element is `value`; NULL if there is none.
const weft_attr *weft_scalar_constant(weft_context *context, weft_scalar value, const weft_type *type);

// ---- formula.c, and the operations that it calls, whose arguments are known and of one type

weft_scalar weft_formula_value(const weft_frame *frame, const weft_formula *formula);
weft_scalar weft_integer_operation(const weft_frame *frame, weft_operation operation, weft_scalar a, weft_scalar b);
weft_scalar weft_float_operation(const weft_frame *frame, weft_operation operation, weft_scalar a, weft_scalar b);

// ---- fold.c

// What `eval` gives for a result of an op, whose places are the frame's variables.
weft_scalar weft_eval_result(weft_frame frame, const weft_op_info *op, uint32_t result);
// Finds the constant that each result of an op with an `eval` is. Returns false if one is not known.
bool weft_fold(weft_context *context, const weft_op *op, const weft_attr **results);

#endif
