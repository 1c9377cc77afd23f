// ub.c: the poison matcher. It asks the interface and the trait, so it also knows the poison of other dialects.
#include "weft/ub.h"

#include "ub.def.h"

const weft_attr *weft_ub_match_attr(const weft_attr *attr) {
  return attr && weft_attr_implements(attr, &weft_ub_poison_attr_interface_info) ? attr : NULL;
}

const weft_attr *weft_ub_match_value(const weft_value *value) {
  return value ? weft_ub_match_attr(weft_value_constant(value)) : NULL;
}

const weft_attr *weft_ub_match_op(const weft_op *op) {
  return op && op->result_count == 1 ? weft_ub_match_value(&op->results[0]) : NULL;
}
