// patterns.c: the folds of the `memref` and `tensor` ops. Most move what is known of a shape to where it is
// used.
#include "dialects/shaped/patterns.h"

#include "memref.def.h"
#include "tensor.def.h"

#include "ir/context.h"
#include "rewrite/branches.h"
#include "weft/rewriter.h"

// The value of a constant index that is not negative, or -1.
static int64_t known_index(const weft_value *value) {
  const weft_attr *attr = weft_value_constant(value);
  return weft_attr_is(attr, WEFT_ATTR_INTEGER) && weft_attr_int(attr) >= 0 ? weft_attr_int(attr) : -1;
}

// Returns false if `value` is NULL.
static bool replace(weft_rewriter *rewriter, weft_op *op, weft_value *value) {
  if (value)
    weft_rewriter_replace(rewriter, op, &value);
  return value != NULL;
}

// ---- Casts

// What a value is a cast of, if that has a rank; or NULL.
static weft_value *cast_source(const weft_value *value) {
  const weft_op *op = weft_value_op(value);
  if (!weft_op_is(op, &weft_memref_cast_info) && !weft_op_is(op, &weft_tensor_cast_info))
    return NULL;
  return weft_type_is_ranked(op->operands[0].value->type) ? op->operands[0].value : NULL;
}

static bool skip_cast(weft_rewriter *rewriter, weft_use *use) {
  weft_value *source = cast_source(use->value);
  if (source)
    weft_rewriter_set_operand(rewriter, use, source);
  return source != NULL;
}

// Whether two ranked types differ only where one has a dynamic size.
static bool differ_only_in_sizes(const weft_type *a, const weft_type *b) {
  if (a->kind != b->kind || a->number != b->number ||
      memcmp(a->children, b->children, a->count * sizeof *a->children) != 0)
    return false;
  const int64_t *left = weft_type_shape(a).sizes, *right = weft_type_shape(b).sizes;
  for (uint32_t i = 0; i < weft_type_shape(a).rank; i++)
    if (left[i] != right[i] && left[i] != WEFT_DYNAMIC && right[i] != WEFT_DYNAMIC)
      return false;
  return true;
}

// Whether `sharp` is the ranked type `vague` with more of its sizes known.
static bool is_sharper(const weft_type *sharp, const weft_type *vague) {
  if (sharp == vague || !weft_type_is_ranked(sharp) || !weft_type_is_ranked(vague) ||
      !differ_only_in_sizes(sharp, vague))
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

bool weft_memref_cast_canonicalize(weft_rewriter *rewriter, weft_op *op) {
  const weft_value *source = cast_source(op->operands[0].value);
  if (op->operands[0].value->type == op->results[0].type)
    return replace(rewriter, op, op->operands[0].value);
  return source && differ_only_in_sizes(source->type, op->results[0].type) && skip_cast(rewriter, op->operands);
}

bool weft_tensor_cast_canonicalize(weft_rewriter *rewriter, weft_op *op) {
  weft_value *operand = op->operands[0].value, *source = cast_source(operand);
  if (operand->type == op->results[0].type)
    return replace(rewriter, op, operand);
  return source && source->type == op->results[0].type ? replace(rewriter, op, source) : sharpen_empty(rewriter, op);
}

bool weft_memref_dealloc_canonicalize(weft_rewriter *rewriter, weft_op *op) {
  return skip_cast(rewriter, op->operands);
}
bool weft_memref_load_canonicalize(weft_rewriter *rewriter, weft_op *op) { return skip_cast(rewriter, op->operands); }
bool weft_memref_store_canonicalize(weft_rewriter *rewriter, weft_op *op) {
  return skip_cast(rewriter, op->operands + 1);
}

bool weft_memref_copy_canonicalize(weft_rewriter *rewriter, weft_op *op) {
  if (weft_memref_copy_source(op) != weft_memref_copy_target(op))
    return false;
  weft_rewriter_erase(rewriter, op);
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
  int64_t index = known_index(op->operands[1].value);
  if (!weft_type_is_ranked(source->type) || index < 0 || index >= weft_type_shape(source->type).rank)
    return false;
  const int64_t *sizes = weft_type_shape(source->type).sizes;
  if (sizes[index] != WEFT_DYNAMIC) {
    const weft_attr *size = weft_attr_integer(weft_rewriter_context(rewriter), op->results[0].type, sizes[index]);
    return replace(rewriter, op, weft_rewriter_constant(rewriter, op, size, op->results[0].type));
  }
  uint32_t position = 0;
  for (int64_t i = 0; i < index; i++)
    position += sizes[i] == WEFT_DYNAMIC;
  weft_operands given = dynamic_sizes(weft_value_op(source));
  return position < given.count && replace(rewriter, op, given.items[position].value);
}

static bool simplify_dim(weft_rewriter *rewriter, weft_op *op) {
  const weft_value *source = cast_source(op->operands[0].value);
  return fold_dim(rewriter, op) || (source && weft_type_shape(source->type).rank && skip_cast(rewriter, op->operands));
}

bool weft_memref_dim_canonicalize(weft_rewriter *rewriter, weft_op *op) { return simplify_dim(rewriter, op); }

bool weft_tensor_dim_canonicalize(weft_rewriter *rewriter, weft_op *op) {
  if (simplify_dim(rewriter, op))
    return true;
  const weft_op *insert = weft_value_op(weft_tensor_dim_source(op));
  if (!weft_op_is(insert, &weft_tensor_insert_info) || weft_tensor_insert_tensor(insert) == insert->results)
    return false;
  weft_rewriter_set_operand(rewriter, op->operands, weft_tensor_insert_tensor(insert));
  return true;
}

// A copy of `op` that has the result `type`, and only `sizes` as its dynamic sizes. It is put before `op`.
static weft_op *resized(weft_context *context, weft_op *op, const weft_type *type, weft_value_list sizes) {
  weft_builder builder = {context, op->block, op, op->loc};
  if (weft_op_is(op, &weft_tensor_empty_info))
    return weft_tensor_empty_build(&builder, sizes, type);
  if (weft_op_is(op, &weft_memref_view_info))
    return weft_memref_view_build(&builder, weft_memref_view_source(op), weft_memref_view_byte_shift(op), sizes, type);
  if (weft_op_is(op, &weft_memref_alloc_info))
    return weft_memref_alloc_build(&builder, sizes, (weft_value_list){0}, weft_memref_alloc_alignment(op), type);
  return weft_memref_alloca_build(&builder, sizes, (weft_value_list){0}, weft_memref_alloca_alignment(op), type);
}

// Moves the constant sizes of a tensor, or of a memref without a layout, into its type, and casts back to the old one.
static bool make_sizes_static(weft_rewriter *rewriter, weft_op *op) {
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
    sizes[i] = size && known_index(size) >= 0 ? known_index(size) : shape.sizes[i];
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

bool weft_tensor_empty_canonicalize(weft_rewriter *rewriter, weft_op *op) { return make_sizes_static(rewriter, op); }

bool weft_memref_view_canonicalize(weft_rewriter *rewriter, weft_op *op) {
  const weft_value *source = cast_source(weft_memref_view_source(op));
  return make_sizes_static(rewriter, op) ||
         (source && !weft_type_layout(source->type) && skip_cast(rewriter, op->operands));
}

// ---- Allocations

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

bool weft_memref_alloc_canonicalize(weft_rewriter *rewriter, weft_op *op) {
  return erase_unread(rewriter, op) || make_sizes_static(rewriter, op);
}
bool weft_memref_alloca_canonicalize(weft_rewriter *rewriter, weft_op *op) {
  return erase_unread(rewriter, op) || make_sizes_static(rewriter, op);
}

// ---- Elements

// The row-major position that constant indices name in a static shape, or -1.
static int64_t flat_index(const weft_type *type, weft_operands indices) {
  int64_t flat = weft_type_element_count(type) > 0 ? 0 : -1;
  for (uint32_t i = 0; i < indices.count && flat >= 0; i++) {
    int64_t index = known_index(indices.items[i].value), size = weft_type_shape(type).sizes[i];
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
    return replace(rewriter, op, weft_value_op(tensor)->operands[flat].value);
  if (flat < 0 || !weft_attr_is(constant, WEFT_ATTR_DENSE) || !weft_attr_is_sequence(constant))
    return skip_cast(rewriter, op->operands);
  const weft_attr *element = weft_attr_item(weft_rewriter_context(rewriter), constant, (size_t)flat);
  return replace(rewriter, op, weft_rewriter_constant(rewriter, op, element, op->results[0].type));
}

bool weft_tensor_insert_canonicalize(weft_rewriter *rewriter, weft_op *op) {
  weft_builder builder = weft_rewriter_before(rewriter, op);
  weft_value *scalar = weft_tensor_insert_scalar(op), *tensor = weft_tensor_insert_tensor(op);
  const weft_attr *element = splat_element(builder.context, tensor);
  if (element && element == weft_value_constant(scalar))
    return replace(rewriter, op, tensor);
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
  return replace(rewriter, op, weft_rewriter_constant(rewriter, op, dense, type));
}
