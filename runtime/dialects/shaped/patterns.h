// patterns.h: what the patterns of `memref` and `tensor` share. Most move what is known of a shape to where it is used.
#ifndef WEFT_DIALECTS_SHAPED_PATTERNS_H
#define WEFT_DIALECTS_SHAPED_PATTERNS_H

#include "weft/rewriter.h"

// The value of a constant index that is not negative, or -1.
int64_t weft_shaped_known_index(const weft_value *value);
// Replaces an op that has one result. Returns false if `value` is NULL.
bool weft_shaped_replace(weft_rewriter *rewriter, weft_op *op, weft_value *value);
// What a value is a cast of, if that has a rank; or NULL.
weft_value *weft_shaped_cast_source(const weft_value *value);
// Makes an operand that is such a cast its source instead.
bool weft_shaped_skip_cast(weft_rewriter *rewriter, weft_use *use);
// Whether two ranked types differ only where one has a dynamic size.
bool weft_shaped_differ_only_in_sizes(const weft_type *a, const weft_type *b);
// The pattern of `memref.dim` and `tensor.dim`.
bool weft_shaped_simplify_dim(weft_rewriter *rewriter, weft_op *op);
// Moves the constant sizes of a tensor, or of a memref without a layout, into its type, and casts back to the old one.
bool weft_shaped_make_sizes_static(weft_rewriter *rewriter, weft_op *op);

// What a value is a `tensor.cast` of, if the cast does nothing but forget some sizes; or NULL.
weft_value *weft_tensor_sharper_source(const weft_value *value);

#endif
