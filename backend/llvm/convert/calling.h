// calling.h: how values cross the boundary of a function, for the files that lower definitions, calls and returns.
#ifndef WEFT_LLVM_CALLING_H
#define WEFT_LLVM_CALLING_H

#include "llvm/convert/convert.h"

// A function type, lowered. The lists are in the scratch arena.
typedef struct weft_llvm_signature {
  const weft_type *original;
  bool is_bare;                // each memref is one pointer
  const weft_type_list *parts; // for each of the original parameters
  weft_type_list inputs;       // all of those
  const weft_type *result;     // a struct if there were several; NULL if there were none
} weft_llvm_signature;

// Whether a function with these discardable attributes takes bare pointers.
bool weft_llvm_is_bare(const weft_conversion *conversion, const weft_attr *attrs);
// The one type that a value is returned as. Refuses if there is none.
const weft_type *weft_llvm_whole_type(weft_conversion *conversion, const weft_type *type, bool is_bare);
// Fills in the rest from the first two members. Refuses if it cannot.
bool weft_llvm_lower_signature(weft_conversion *conversion, weft_llvm_signature *signature);

// Gives an op each entry of a dictionary, but for those with the names in `dropped`, which ends with NULL.
bool weft_llvm_give_attrs(weft_context *context, weft_op *op, const weft_attr *attrs, const char *const *dropped);
// Reports those of `original` that the finished `op` cannot have, such as a linkage that needs a body.
bool weft_llvm_check_attrs(weft_context *context, const weft_op *op, const weft_op *original);

// ---- wrappers.c

// Adds the function for C after `function`, which `original` has been lowered to.
bool weft_llvm_add_wrapper(weft_conversion *conversion, const weft_op *original, weft_op *function,
                           const weft_llvm_signature *signature);

#endif
