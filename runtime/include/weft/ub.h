// ub.h: recognises poison, whichever dialect's attribute or constant spells it.
//
// Each function returns the attribute that implements PoisonAttrInterface, or NULL. Its argument may be NULL.
#ifndef WEFT_UB_H
#define WEFT_UB_H

#include "weft/ir.h"

const weft_attr *weft_ub_match_attr(const weft_attr *attr);
// Matches the result of a ConstantLike op whose value is poison.
const weft_attr *weft_ub_match_value(const weft_value *value);
// Matches such an op.
const weft_attr *weft_ub_match_op(const weft_op *op);

#endif
