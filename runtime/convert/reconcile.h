// reconcile.h: removes the casts that conversions leave between each other.
#ifndef WEFT_CONVERT_RECONCILE_H
#define WEFT_CONVERT_RECONCILE_H

#include "weft/op.h"

// NULL if memory runs out.
static inline const weft_op_kind *weft_cast_kind(weft_context *context) {
  return weft_op_kind_named(context, WEFT_STR("builtin.unrealized_conversion_cast"));
}

// The start of a chain of casts that ends in `cast`, whose operands have the types that `cast` gives; or NULL.
const weft_op *weft_cast_origin(const weft_op *cast);
// Hands the uses of a cast to the operands of its origin, if it has one.
void weft_cast_bypass(weft_op *cast);
// Does that for every cast in `root`, and erases those that nothing else needs.
bool weft_reconcile_casts(weft_context *context, weft_op *root);

#endif
