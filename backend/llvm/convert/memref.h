// memref.h: what the lowerings of memref ops share. The ops that they make come in the order of mlir-opt's.
#ifndef WEFT_LLVM_CONVERT_MEMREF_H
#define WEFT_LLVM_CONVERT_MEMREF_H

#include "ir/layout.h"
#include "memref.def.h"
#include "to_llvm.def.h"
#include "llvm/convert/convert.h"

// A memref type, at the op that is being lowered.
typedef struct weft_llvm_memref {
  weft_conversion *conversion;
  weft_builder builder;
  const weft_type *type;
  const weft_type *descriptor, *element, *pointer, *index; // converted
  // If it is ranked:
  weft_shape shape;
  weft_layout layout;
} weft_llvm_memref;

// Returns false if the type has no equivalent.
bool weft_llvm_memref_open(weft_llvm_memref *self, weft_conversion *conversion, weft_op *op, const weft_type *type);

static inline weft_value *weft_llvm_memref_index(const weft_llvm_memref *self, int64_t value) {
  return weft_llvm_make_index(self->conversion, &self->builder, value);
}
weft_value *weft_llvm_memref_element_bytes(const weft_llvm_memref *self);
// The address `count` values of `type` after `base`.
weft_value *weft_llvm_memref_advance(const weft_llvm_memref *self, weft_value *base, const weft_type *type,
                                     weft_value *count);
// The address of WEFT_LLVM_ALIGNED or WEFT_LLVM_OFFSET in the descriptor at `ranked`, which may have any rank.
weft_value *weft_llvm_memref_field(const weft_llvm_memref *self, weft_value *ranked, uint32_t field);

#endif
