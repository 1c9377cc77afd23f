// layout.c: the strides and offset that the layout of a memref stands for.
//
// All arithmetic here is on numbers that may be WEFT_DYNAMIC. A result that would overflow is dynamic too.
#include "ir/layout.h"

#include "ir/affine.h"
#include "ir/context.h"

bool weft_affine_map_is_identity(const weft_attr *map) {
  for (uint32_t i = 0; i < map->count; i++)
    if (!weft_affine_is(map->children[i], WEFT_AFFINE_DIMENSION) || map->children[i]->number != i)
      return false;
  return map->count == weft_affine_dimension_count(map);
}

static int64_t plus(int64_t a, int64_t b) {
  return a != WEFT_DYNAMIC && b != WEFT_DYNAMIC && weft_affine_checked_add(a, b, &a) ? a : WEFT_DYNAMIC;
}

static int64_t times(int64_t a, int64_t b) {
  return a != WEFT_DYNAMIC && b != WEFT_DYNAMIC && weft_affine_checked_multiply(a, b, &a) ? a : WEFT_DYNAMIC;
}

static int64_t value_of(const weft_attr *symbolic) {
  return weft_affine_is(symbolic, WEFT_AFFINE_CONSTANT) ? symbolic->number : WEFT_DYNAMIC;
}

// Adds `expr * factor` to the strides and offset. Returns false if it is not linear in the dimensions.
static bool accumulate(const weft_attr *expr, int64_t factor, int64_t *strides, int64_t *offset) {
  if (!weft_affine_facts_of(expr)->uses_dimension) {
    *offset = plus(*offset, times(value_of(expr), factor));
    return true;
  }
  switch (weft_affine_kind_of(expr)) {
  case WEFT_AFFINE_DIMENSION: strides[expr->number] = plus(strides[expr->number], factor); return true;
  case WEFT_AFFINE_ADD:
    return accumulate(expr->children[0], factor, strides, offset) &&
           accumulate(expr->children[1], factor, strides, offset);
  case WEFT_AFFINE_MUL:
    return !weft_affine_facts_of(expr->children[1])->uses_dimension &&
           accumulate(expr->children[0], times(factor, value_of(expr->children[1])), strides, offset);
  default: return false;
  }
}

// Elements lie one after another, and the last dimension varies fastest.
static void find_row_major_strides(weft_shape shape, int64_t *strides) {
  int64_t stride = 1;
  for (uint32_t i = shape.rank; i-- > 0;) {
    strides[i] = stride;
    stride = shape.sizes[i] > 0 ? times(stride, shape.sizes[i]) : WEFT_DYNAMIC;
  }
}

static bool find_strides(const weft_type *memref, int64_t *strides, int64_t *offset) {
  weft_shape shape = weft_type_shape(memref);
  const weft_attr *layout = weft_type_layout(memref);
  bool is_strided = weft_attr_is(layout, WEFT_ATTR_STRIDED);
  *offset = is_strided ? layout->number : 0;
  for (uint32_t i = 0; i < shape.rank; i++)
    strides[i] = is_strided ? ((const int64_t *)weft_attr_data(layout))[i] : 0;
  if (!layout)
    find_row_major_strides(shape, strides);
  if (!layout || is_strided)
    return true;
  return layout->kind == WEFT_ATTR_AFFINE_MAP && layout->count == 1 &&
         accumulate(layout->children[0], 1, strides, offset);
}

weft_layout weft_layout_of(weft_context *context, const weft_type *memref) {
  int64_t *strides = WEFT_NEW(&context->scratch, int64_t, weft_type_shape(memref).rank), offset;
  return strides && find_strides(memref, strides, &offset) ? (weft_layout){strides, offset} : (weft_layout){0};
}

bool weft_shape_is_static(weft_shape shape) {
  for (uint32_t i = 0; i < shape.rank; i++)
    if (shape.sizes[i] == WEFT_DYNAMIC)
      return false;
  return true;
}

bool weft_layout_is_static(weft_layout layout, uint32_t rank) {
  return layout.strides && layout.offset != WEFT_DYNAMIC && weft_shape_is_static((weft_shape){layout.strides, rank});
}
