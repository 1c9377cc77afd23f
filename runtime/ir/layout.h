// layout.h: where the elements of a ranked memref are.
#ifndef WEFT_IR_LAYOUT_H
#define WEFT_IR_LAYOUT_H

#include "weft/attr.h"

// In elements. WEFT_DYNAMIC stands for a number that is not a known constant.
typedef struct weft_layout {
  const int64_t *strides; // one for each dimension, in the scratch arena
  int64_t offset;
} weft_layout;

// It has no `strides` if the memref's layout is not strided, or if memory runs out.
weft_layout weft_layout_of(weft_context *context, const weft_type *memref);
// Whether the layout of a memref of that rank has its strides and offset, and they are all known.
bool weft_layout_is_static(weft_layout layout, uint32_t rank);
// Whether every size is known.
bool weft_shape_is_static(weft_shape shape);
// Whether the results of a map are its dimensions, in order.
bool weft_affine_map_is_identity(const weft_attr *map);

#endif
