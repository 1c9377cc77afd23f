#include "dialects/shaped/patterns.h"

#include "memref.def.h"
#include "tensor.def.h"

#include "ir/context.h"

int64_t weft_shaped_known_index(const weft_value *value) {
  const weft_attr *attr = weft_value_constant(value);
  return weft_attr_is(attr, WEFT_ATTR_INTEGER) && weft_attr_int(attr) >= 0 ? weft_attr_int(attr) : -1;
}

bool weft_shaped_replace(weft_rewriter *rewriter, weft_op *op, weft_value *value) {
  if (value)
    weft_rewriter_replace(rewriter, op, &value);
  return value != NULL;
}

// ---- Casts

weft_value *weft_shaped_cast_source(const weft_value *value) {
  const weft_op *op = weft_value_op(value);
  if (!weft_op_is(op, &weft_memref_cast_info) && !weft_op_is(op, &weft_tensor_cast_info))
    return NULL;
  return weft_type_is_ranked(op->operands[0].value->type) ? op->operands[0].value : NULL;
}

bool weft_shaped_skip_cast(weft_rewriter *rewriter, weft_use *use) {
  weft_value *source = weft_shaped_cast_source(use->value);
  if (source)
    weft_rewriter_set_operand(rewriter, use, source);
  return source != NULL;
}

bool weft_shaped_differ_only_in_sizes(const weft_type *a, const weft_type *b) {
  if (a->kind != b->kind || a->number != b->number ||
      memcmp(a->children, b->children, a->count * sizeof *a->children) != 0)
    return false;
  const int64_t *left = weft_type_shape(a).sizes, *right = weft_type_shape(b).sizes;
  for (uint32_t i = 0; i < weft_type_shape(a).rank; i++)
    if (left[i] != right[i] && left[i] != WEFT_DYNAMIC && right[i] != WEFT_DYNAMIC)
      return false;
  return true;
}

// ---- Sizes

// The operands that give the dynamic sizes of an op's result; none for most ops.
static weft_operands dynamic_sizes(const weft_op *op) {
  if (weft_op_is(op, &weft_memref_alloc_info) || weft_op_is(op, &weft_memref_alloca_info) ||
      weft_op_is(op, &weft_tensor_empty_info))
    return weft_op_operand_group(op, 0);
  return weft_op_is(op, &weft_memref_view_info) ? weft_memref_view_sizes(op) : (weft_operands){0};
}

static bool fold_dim(weft_rewriter *rewriter, weft_op *op) {
  const weft_value *source = op->operands[0].value;
  int64_t index = weft_shaped_known_index(op->operands[1].value);
  if (!weft_type_is_ranked(source->type) || index < 0 || index >= weft_type_shape(source->type).rank)
    return false;
  const int64_t *sizes = weft_type_shape(source->type).sizes;
  if (sizes[index] != WEFT_DYNAMIC) {
    const weft_attr *size = weft_attr_integer(weft_rewriter_context(rewriter), op->results[0].type, sizes[index]);
    return weft_shaped_replace(rewriter, op, weft_rewriter_constant(rewriter, op, size, op->results[0].type));
  }
  uint32_t position = 0;
  for (int64_t i = 0; i < index; i++)
    position += sizes[i] == WEFT_DYNAMIC;
  weft_operands given = dynamic_sizes(weft_value_op(source));
  return position < given.count && weft_shaped_replace(rewriter, op, given.items[position].value);
}

bool weft_shaped_simplify_dim(weft_rewriter *rewriter, weft_op *op) {
  const weft_value *source = weft_shaped_cast_source(op->operands[0].value);
  return fold_dim(rewriter, op) ||
         (source && weft_type_shape(source->type).rank && weft_shaped_skip_cast(rewriter, op->operands));
}

// A copy of `op` that has the result `type`, and only `sizes` as its dynamic sizes. It is put before `op`.
static weft_op *resized(weft_context *context, weft_op *op, const weft_type *type, weft_value_list sizes) {
  weft_builder builder = weft_builder_before(context, op);
  if (weft_op_is(op, &weft_tensor_empty_info))
    return weft_tensor_empty_build(&builder, sizes, type);
  if (weft_op_is(op, &weft_memref_view_info))
    return weft_memref_view_build(&builder, weft_memref_view_source(op), weft_memref_view_byte_shift(op), sizes, type);
  if (weft_op_is(op, &weft_memref_alloc_info))
    return weft_memref_alloc_build(&builder, sizes, (weft_value_list){0}, weft_memref_alloc_alignment(op), type);
  return weft_memref_alloca_build(&builder, sizes, (weft_value_list){0}, weft_memref_alloca_alignment(op), type);
}

bool weft_shaped_make_sizes_static(weft_rewriter *rewriter, weft_op *op) {
  weft_builder builder = weft_rewriter_before(rewriter, op);
  const weft_type *type = op->results[0].type;
  weft_shape shape = weft_type_shape(type);
  weft_operands given = dynamic_sizes(op);
  int64_t *sizes = WEFT_NEW(&builder.context->scratch, int64_t, shape.rank);
  weft_value **left = WEFT_NEW(&builder.context->scratch, weft_value *, given.count);
  bool is_tensor = weft_op_is(op, &weft_tensor_empty_info);
  if (!sizes || !left || !given.count || (!is_tensor && weft_type_layout(type)))
    return false;
  uint32_t left_count = 0;
  for (uint32_t i = 0, next = 0; i < shape.rank; i++) {
    weft_value *size = shape.sizes[i] == WEFT_DYNAMIC ? given.items[next++].value : NULL;
    sizes[i] = size && weft_shaped_known_index(size) >= 0 ? weft_shaped_known_index(size) : shape.sizes[i];
    if (sizes[i] == WEFT_DYNAMIC)
      left[left_count++] = size;
  }
  if (left_count == given.count)
    return false;
  shape.sizes = sizes;
  const weft_type *known =
      is_tensor ? weft_type_tensor(builder.context, shape, type->type, weft_type_encoding(type))
                : weft_type_memref(builder.context, shape, type->type, NULL, weft_type_memory_space(type));
  weft_op *made = resized(builder.context, op, known, (weft_value_list){left, left_count});
  if (made)
    made->extra = op->extra;
  weft_value *value = weft_rewriter_result(rewriter, made);
  return weft_rewriter_replace_op(rewriter, op,
                                  (is_tensor ? weft_tensor_cast_build : weft_memref_cast_build)(&builder, value, type));
}
