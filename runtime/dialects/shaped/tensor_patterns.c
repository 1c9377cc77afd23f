// tensor_patterns.c: the patterns of the `tensor` ops.
#include "dialects/shaped/patterns.h"

#include "tensor.def.h"

#include "ir/context.h"
#include "ir/lists.h"

// ---- Shapes

// Whether `sharp` is the ranked type `vague` with more of its sizes known.
static bool is_sharper(const weft_type *sharp, const weft_type *vague) {
  if (sharp == vague || !weft_type_is_ranked(sharp) || !weft_type_is_ranked(vague) ||
      !weft_shaped_differ_only_in_sizes(sharp, vague))
    return false;
  for (uint32_t i = 0; i < weft_type_shape(sharp).rank; i++)
    if (weft_type_shape(sharp).sizes[i] == WEFT_DYNAMIC && weft_type_shape(vague).sizes[i] != WEFT_DYNAMIC)
      return false;
  return true;
}

weft_value *weft_tensor_sharper_source(const weft_value *value) {
  const weft_op *op = weft_value_op(value);
  bool forgets = weft_op_is(op, &weft_tensor_cast_info) && is_sharper(weft_tensor_cast_source(op)->type, value->type);
  return forgets ? weft_tensor_cast_source(op) : NULL;
}

// An empty tensor that is cast to a sharper type can be made with that type.
static bool sharpen_empty(weft_rewriter *rewriter, weft_op *cast) {
  const weft_op *empty = weft_value_op(weft_tensor_cast_source(cast));
  const weft_type *type = cast->results[0].type;
  if (!weft_op_is(empty, &weft_tensor_empty_info) || !is_sharper(type, empty->results[0].type))
    return false;
  weft_builder builder = weft_rewriter_before(rewriter, cast);
  weft_value **sizes = WEFT_NEW(&builder.context->scratch, weft_value *, empty->operand_count);
  uint32_t count = 0;
  for (uint32_t i = 0, next = 0; sizes && i < weft_type_shape(type).rank; i++) {
    if (weft_type_shape(type).sizes[i] == WEFT_DYNAMIC)
      sizes[count++] = empty->operands[next].value;
    next += weft_type_shape(empty->results[0].type).sizes[i] == WEFT_DYNAMIC;
  }
  return sizes && weft_rewriter_replace_op(rewriter, cast,
                                           weft_tensor_empty_build(&builder, (weft_value_list){sizes, count}, type));
}

bool weft_tensor_cast_canonicalize(weft_rewriter *rewriter, weft_op *op) {
  weft_value *operand = op->operands[0].value, *source = weft_shaped_cast_source(operand);
  if (operand->type == op->results[0].type)
    return weft_shaped_replace(rewriter, op, operand);
  return source && source->type == op->results[0].type ? weft_shaped_replace(rewriter, op, source)
                                                       : sharpen_empty(rewriter, op);
}

bool weft_tensor_dim_canonicalize(weft_rewriter *rewriter, weft_op *op) {
  if (weft_shaped_simplify_dim(rewriter, op))
    return true;
  const weft_op *insert = weft_value_op(weft_tensor_dim_source(op));
  if (!weft_op_is(insert, &weft_tensor_insert_info) || weft_tensor_insert_tensor(insert) == insert->results)
    return false;
  weft_rewriter_set_operand(rewriter, op->operands, weft_tensor_insert_tensor(insert));
  return true;
}

bool weft_tensor_empty_canonicalize(weft_rewriter *rewriter, weft_op *op) {
  return weft_shaped_make_sizes_static(rewriter, op);
}

// ---- Elements

// The row-major position that constant indices name in a static shape, or -1.
static int64_t flat_index(const weft_type *type, weft_operands indices) {
  int64_t flat = weft_type_element_count(type) > 0 ? 0 : -1;
  for (uint32_t i = 0; i < indices.count && flat >= 0; i++) {
    int64_t index = weft_shaped_known_index(indices.items[i].value), size = weft_type_shape(type).sizes[i];
    flat = index >= 0 && index < size ? flat * size + index : -1;
  }
  return flat;
}

// The number that every element of a constant tensor is, or NULL.
static const weft_attr *splat_element(weft_context *context, const weft_value *tensor) {
  const weft_attr *constant = weft_value_constant(tensor);
  bool is_splat = weft_attr_is(constant, WEFT_ATTR_DENSE) && weft_attr_is_sequence(constant) &&
                  weft_attr_length(constant) &&
                  weft_attr_bytes(constant).size == weft_type_storage_size(tensor->type->type);
  return is_splat ? weft_attr_item(context, constant, 0) : NULL;
}

bool weft_tensor_extract_canonicalize(weft_rewriter *rewriter, weft_op *op) {
  const weft_value *tensor = weft_tensor_extract_tensor(op);
  const weft_attr *constant = weft_value_constant(tensor);
  bool is_splat = splat_element(weft_rewriter_context(rewriter), tensor) != NULL;
  int64_t flat = is_splat ? 0 : flat_index(tensor->type, weft_tensor_extract_indices(op));
  if (flat >= 0 && weft_op_is(weft_value_op(tensor), &weft_tensor_from_elements_info))
    return weft_shaped_replace(rewriter, op, weft_value_op(tensor)->operands[flat].value);
  if (flat < 0 || !weft_attr_is(constant, WEFT_ATTR_DENSE) || !weft_attr_is_sequence(constant))
    return weft_shaped_skip_cast(rewriter, op->operands);
  const weft_attr *element = weft_attr_item(weft_rewriter_context(rewriter), constant, (size_t)flat);
  return weft_shaped_replace(rewriter, op, weft_rewriter_constant(rewriter, op, element, op->results[0].type));
}

bool weft_tensor_insert_canonicalize(weft_rewriter *rewriter, weft_op *op) {
  weft_builder builder = weft_rewriter_before(rewriter, op);
  weft_value *scalar = weft_tensor_insert_scalar(op), *tensor = weft_tensor_insert_tensor(op);
  const weft_attr *element = splat_element(builder.context, tensor);
  if (element && element == weft_value_constant(scalar))
    return weft_shaped_replace(rewriter, op, tensor);
  weft_value *source = weft_tensor_sharper_source(tensor);
  if (!source)
    return false;
  weft_value_list indices = weft_operand_values(builder.context, weft_tensor_insert_indices(op));
  weft_op *made = indices.items ? weft_tensor_insert_build(&builder, scalar, source, indices) : NULL;
  if (!made)
    return false;
  made->extra = op->extra;
  return weft_rewriter_replace_op(rewriter, op,
                                  weft_tensor_cast_build(&builder, weft_rewriter_result(rewriter, made), tensor->type));
}

bool weft_tensor_from_elements_canonicalize(weft_rewriter *rewriter, weft_op *op) {
  weft_context *context = weft_rewriter_context(rewriter);
  const weft_attr **elements = WEFT_NEW(&context->scratch, const weft_attr *, op->operand_count);
  if (!elements || !op->operand_count)
    return false;
  for (uint32_t i = 0; i < op->operand_count; i++) {
    elements[i] = weft_value_constant(op->operands[i].value);
    if (!weft_attr_is(elements[i], WEFT_ATTR_INTEGER) && !weft_attr_is(elements[i], WEFT_ATTR_FLOAT))
      return false;
    if (elements[i]->type != op->operands[i].value->type)
      return false;
  }
  const weft_type *type = op->results[0].type;
  const weft_attr *dense = weft_attr_dense_of(context, type, (weft_attr_list){elements, op->operand_count});
  return weft_shaped_replace(rewriter, op, weft_rewriter_constant(rewriter, op, dense, type));
}
