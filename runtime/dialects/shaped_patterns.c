// shaped_patterns.c: the folds of the `memref` and `tensor` ops. Most move what is known of a shape to where it is
// used.
#include "memref.def.h"
#include "tensor.def.h"

#include "ir/context.h"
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
  return source && source->type == op->results[0].type && replace(rewriter, op, source);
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
bool weft_tensor_dim_canonicalize(weft_rewriter *rewriter, weft_op *op) { return simplify_dim(rewriter, op); }

// A copy of `op` that has the result `type`, and only `sizes` as its dynamic sizes. It is put before `op`.
static weft_op *resized(weft_context *context, weft_op *op, const weft_type *type, weft_value_list sizes) {
  weft_builder builder = {context, op->block, op, op->loc};
  if (weft_op_is(op, &weft_memref_view_info))
    return weft_memref_view_build(&builder, weft_memref_view_source(op), weft_memref_view_byte_shift(op), sizes, type);
  if (weft_op_is(op, &weft_memref_alloc_info))
    return weft_memref_alloc_build(&builder, sizes, (weft_value_list){0}, weft_memref_alloc_alignment(op), type);
  return weft_memref_alloca_build(&builder, sizes, (weft_value_list){0}, weft_memref_alloca_alignment(op), type);
}

// Moves the constant sizes of a memref without a layout into its type, and casts back to the type that it had.
static bool make_sizes_static(weft_rewriter *rewriter, weft_op *op) {
  weft_builder builder = weft_rewriter_before(rewriter, op);
  const weft_type *type = op->results[0].type;
  weft_shape shape = weft_type_shape(type);
  weft_operands given = dynamic_sizes(op);
  int64_t *sizes = WEFT_NEW(&builder.context->scratch, int64_t, shape.rank);
  weft_value **left = WEFT_NEW(&builder.context->scratch, weft_value *, given.count);
  if (!sizes || !left || !given.count || weft_type_layout(type))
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
  const weft_type *known = weft_type_memref(builder.context, (weft_shape){sizes, shape.rank}, type->type, NULL,
                                            weft_type_memory_space(type));
  weft_op *made = resized(builder.context, op, known, (weft_value_list){left, left_count});
  if (made)
    made->extra = op->extra;
  return weft_rewriter_replace_op(rewriter, op,
                                  weft_memref_cast_build(&builder, weft_rewriter_result(rewriter, made), type));
}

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

bool weft_tensor_extract_canonicalize(weft_rewriter *rewriter, weft_op *op) {
  const weft_value *tensor = weft_tensor_extract_tensor(op);
  const weft_attr *constant = weft_value_constant(tensor);
  int64_t flat = flat_index(tensor->type, weft_tensor_extract_indices(op));
  if (flat >= 0 && weft_op_is(weft_value_op(tensor), &weft_tensor_from_elements_info))
    return replace(rewriter, op, weft_value_op(tensor)->operands[flat].value);
  if (flat < 0 || !weft_attr_is(constant, WEFT_ATTR_DENSE) || !weft_attr_is_sequence(constant))
    return skip_cast(rewriter, op->operands);
  const weft_attr *element = weft_attr_item(weft_rewriter_context(rewriter), constant, (size_t)flat);
  return replace(rewriter, op, weft_rewriter_constant(rewriter, op, element, op->results[0].type));
}
