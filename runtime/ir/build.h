// build.h: makes an op from its fields, working out the types and sizes that its .def implies. The parser and the
// generated builders both end here.
#ifndef WEFT_IR_BUILD_H
#define WEFT_IR_BUILD_H

#include "ir/eval.h"

// The types of an op's results, field after field, and how many each field has. `items` is in the scratch arena, and is
// NULL if a type can be neither found in the scope nor derived; `*culprit` is then the field.
weft_type_list weft_derive_results(const weft_scope *scope, uint32_t *sizes, const weft_field **culprit);

// Fills the slot that holds the sizes of some fields, if they have one.
static inline bool weft_store_sizes(weft_context *context, const weft_fields *fields, const uint32_t *sizes,
                                    const weft_attr **slots) {
  return fields->flexible_count < 2 || (slots[fields->flexible] = weft_attr_i32_array(context, sizes, fields->count));
}

#endif
