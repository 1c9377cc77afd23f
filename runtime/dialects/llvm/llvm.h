// llvm.h: what the hooks of llvm.def share with each other and with the LLVM back end.
#ifndef WEFT_DIALECTS_LLVM_LLVM_H
#define WEFT_DIALECTS_LLVM_LLVM_H

#include "llvm.def.h"

// In the `rawConstantIndices` of a getelementptr, the place of an operand.
#define WEFT_LLVM_DYNAMIC_INDEX INT32_MIN

// The type of one part of an array or a struct. NULL if there is no such part, or `aggregate` is NULL.
const weft_type *weft_llvm_part_type(const weft_type *aggregate, int64_t index);
// The same, for the `position` of an extractvalue or an insertvalue.
const weft_type *weft_llvm_type_at(const weft_type *aggregate, const weft_attr *position);

const weft_type *weft_llvm_pointer(weft_context *context, int64_t address_space);
// An !llvm.func. `result` is NULL for none.
const weft_type *weft_llvm_function(weft_context *context, weft_type_list inputs, const weft_type *result,
                                    bool is_variadic);
// `!llvm.array<count x element>`.
const weft_type *weft_llvm_array(weft_context *context, int64_t count, const weft_type *element);
// A struct with no name that is not packed.
const weft_type *weft_llvm_struct(weft_context *context, weft_type_list fields);

#endif
