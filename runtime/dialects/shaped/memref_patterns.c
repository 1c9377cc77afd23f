// memref_patterns.c: the patterns of the `memref` ops.
#include "dialects/shaped/patterns.h"

#include "memref.def.h"

bool weft_memref_cast_canonicalize(weft_rewriter *rewriter, weft_op *op) {
  const weft_value *source = weft_shaped_cast_source(op->operands[0].value);
  if (op->operands[0].value->type == op->results[0].type)
    return weft_shaped_replace(rewriter, op, op->operands[0].value);
  return source && weft_shaped_differ_only_in_sizes(source->type, op->results[0].type) &&
         weft_shaped_skip_cast(rewriter, op->operands);
}

// For an op whose first operand is a memref, which it needs no particular type for.
bool weft_memref_user_canonicalize(weft_rewriter *rewriter, weft_op *op) {
  return weft_shaped_skip_cast(rewriter, op->operands);
}

bool weft_memref_store_canonicalize(weft_rewriter *rewriter, weft_op *op) {
  return weft_shaped_skip_cast(rewriter, op->operands + 1);
}

bool weft_memref_copy_canonicalize(weft_rewriter *rewriter, weft_op *op) {
  if (weft_memref_copy_source(op) != weft_memref_copy_target(op))
    return false;
  weft_rewriter_erase(rewriter, op);
  return true;
}

bool weft_memref_dim_canonicalize(weft_rewriter *rewriter, weft_op *op) {
  return weft_shaped_simplify_dim(rewriter, op);
}

bool weft_memref_view_canonicalize(weft_rewriter *rewriter, weft_op *op) {
  const weft_value *source = weft_shaped_cast_source(weft_memref_view_source(op));
  return weft_shaped_make_sizes_static(rewriter, op) ||
         (source && !weft_type_layout(source->type) && weft_shaped_skip_cast(rewriter, op->operands));
}

// Erases memory that is never read, with the ops that write and free it.
static bool erase_unread(weft_rewriter *rewriter, weft_op *op) {
  const weft_value *memref = op->results;
  for (const weft_use *use = memref->uses; use; use = use->next)
    if (!weft_op_is(use->owner, &weft_memref_dealloc_info) &&
        !(weft_op_is(use->owner, &weft_memref_store_info) && weft_memref_store_value(use->owner) != memref))
      return false;
  while (memref->uses)
    weft_rewriter_erase(rewriter, memref->uses->owner);
  weft_rewriter_erase(rewriter, op);
  return true;
}

bool weft_memref_allocation_canonicalize(weft_rewriter *rewriter, weft_op *op) {
  return erase_unread(rewriter, op) || weft_shaped_make_sizes_static(rewriter, op);
}
