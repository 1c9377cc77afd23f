// arithmetic.h: makes the ops of `arith` that passes and lowerings need most.
//
// As with the builders, NULL stands for a failure, and is accepted where a value or a type is wanted.
#ifndef WEFT_PASSES_ARITHMETIC_H
#define WEFT_PASSES_ARITHMETIC_H

#include "arith.def.h"
#include "ir/attr.h"

// A constant integer or index, or a vector or tensor that has it in every place.
static inline weft_value *weft_make_integer(const weft_builder *builder, const weft_type *type, int64_t number) {
  const weft_attr *value = weft_attr_integer_splat(builder->context, type, number);
  return value ? weft_op_result(weft_arith_constant_build(builder, value)) : NULL;
}

static inline weft_value *weft_make_index(const weft_builder *builder, int64_t number) {
  return weft_make_integer(builder, weft_type_index(builder->context), number);
}

static inline weft_value *weft_make_comparison(const weft_builder *builder, weft_arith_int_predicate predicate,
                                               weft_value *lhs, weft_value *rhs) {
  const weft_attr *attr = weft_attr_signless(builder->context, 64, predicate);
  return attr ? weft_op_result(weft_arith_cmpi_build(builder, attr, lhs, rhs)) : NULL;
}

#endif
