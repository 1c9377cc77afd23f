// type.c: constructors and properties of the builtin types.
#include "ir/context.h"
#include "support/float.h"

static const weft_type *simple_type(weft_context *context, weft_attr_kind kind, int64_t number) {
  return weft_attr_intern(context, &(weft_attr_parts){.kind = kind, .number = number});
}

// The commonest types skip the hash table.
static const weft_type *cached_type(weft_context *context, const weft_type **cache, weft_attr_kind kind,
                                    int64_t number) {
  if (!*cache)
    *cache = simple_type(context, kind, number);
  return *cache;
}

static bool all_present(weft_type_list types) {
  for (uint32_t i = 0; i < types.count; i++)
    if (!types.items[i])
      return false;
  return true;
}

const weft_type *weft_type_integer(weft_context *context, uint32_t width, weft_signedness signedness) {
  if (signedness != WEFT_SIGNLESS || width >= WEFT_CACHED_WIDTHS)
    return simple_type(context, WEFT_TYPE_INTEGER, width + ((int64_t)signedness << 24));
  return cached_type(context, &context->signless[width], WEFT_TYPE_INTEGER, width);
}

const weft_type *weft_type_index(weft_context *context) {
  return cached_type(context, &context->index, WEFT_TYPE_INDEX, 0);
}
const weft_type *weft_type_none(weft_context *context) { return simple_type(context, WEFT_TYPE_NONE, 0); }

const weft_type *weft_type_float(weft_context *context, weft_float_format format) {
  return cached_type(context, &context->floats[format], WEFT_TYPE_FLOAT, format);
}

const weft_type *weft_type_function(weft_context *context, weft_type_list inputs, weft_type_list results) {
  weft_arena_mark mark = weft_arena_save(&context->scratch);
  weft_type_list both = {.count = inputs.count + results.count};
  const weft_type **items = WEFT_NEW(&context->scratch, const weft_type *, both.count);
  for (uint32_t i = 0; items && i < both.count; i++)
    items[i] = i < inputs.count ? inputs.items[i] : results.items[i - inputs.count];
  both.items = items;
  weft_attr_parts parts = {.kind = WEFT_TYPE_FUNCTION, .number = inputs.count, .children = both};
  const weft_type *type = items && all_present(both) ? weft_attr_intern(context, &parts) : NULL;
  weft_arena_rewind(&context->scratch, mark);
  return type;
}

const weft_type *weft_type_tuple(weft_context *context, weft_type_list elements) {
  weft_attr_parts parts = {.kind = WEFT_TYPE_TUPLE, .children = elements};
  return all_present(elements) ? weft_attr_intern(context, &parts) : NULL;
}

static const weft_type *container(weft_context *context, weft_attr_kind kind, const weft_type *element,
                                  weft_shape shape, weft_attr_list children) {
  weft_attr_parts parts = {.kind = kind,
                           .number = shape.rank,
                           .type = element,
                           .children = children,
                           .bytes = {(const char *)shape.sizes, shape.rank * sizeof *shape.sizes}};
  return element ? weft_attr_intern(context, &parts) : NULL;
}

const weft_type *weft_type_complex(weft_context *context, const weft_type *element) {
  return container(context, WEFT_TYPE_COMPLEX, element, (weft_shape){0}, (weft_attr_list){0});
}

const weft_type *weft_type_vector(weft_context *context, weft_shape shape, const bool *scalable,
                                  const weft_type *element) {
  weft_arena_mark mark = weft_arena_save(&context->scratch);
  size_t size = shape.rank * (sizeof(int64_t) + sizeof(bool));
  int64_t *sizes = weft_arena_allocate(&context->scratch, size);
  for (uint32_t i = 0; sizes && i < shape.rank; i++) {
    sizes[i] = shape.sizes[i];
    ((bool *)(sizes + shape.rank))[i] = scalable && scalable[i];
  }
  weft_attr_parts parts = {
      .kind = WEFT_TYPE_VECTOR, .number = shape.rank, .type = element, .bytes = {(const char *)sizes, size}};
  const weft_type *type = sizes && element ? weft_attr_intern(context, &parts) : NULL;
  weft_arena_rewind(&context->scratch, mark);
  return type;
}

const weft_type *weft_type_tensor(weft_context *context, weft_shape shape, const weft_type *element,
                                  const weft_attr *encoding) {
  return container(context, WEFT_TYPE_TENSOR, element, shape, (weft_attr_list){&encoding, 1});
}

// Memory space 0 is the default one.
static const weft_attr *unless_default(const weft_attr *space) {
  bool is_zero = weft_attr_is(space, WEFT_ATTR_INTEGER) &&
                 weft_bigint_is_zero(weft_attr_words(space), weft_type_width(space->type));
  return is_zero ? NULL : space;
}

const weft_type *weft_type_memref(weft_context *context, weft_shape shape, const weft_type *element,
                                  const weft_attr *layout, const weft_attr *space) {
  const weft_attr *children[] = {unless_default(space), layout};
  return container(context, WEFT_TYPE_MEMREF, element, shape, (weft_attr_list){children, 2});
}

const weft_type *weft_type_unranked_tensor(weft_context *context, const weft_type *element) {
  return container(context, WEFT_TYPE_UNRANKED_TENSOR, element, (weft_shape){0}, (weft_attr_list){0});
}

const weft_type *weft_type_unranked_memref(weft_context *context, const weft_type *element, const weft_attr *space) {
  space = unless_default(space);
  return container(context, WEFT_TYPE_UNRANKED_MEMREF, element, (weft_shape){0}, (weft_attr_list){&space, 1});
}

const weft_type *weft_type_with_element(weft_context *context, const weft_type *type, const weft_type *element) {
  if (!type || !element)
    return NULL;
  if (!weft_type_is_shaped(type))
    return element;
  weft_attr_parts parts = weft_attr_parts_of(type);
  parts.type = element;
  return weft_attr_intern(context, &parts);
}

uint32_t weft_type_width(const weft_type *type) {
  switch (type->kind) {
  case WEFT_TYPE_INTEGER: return (uint32_t)(type->number & WEFT_INTEGER_WIDTH_LIMIT);
  case WEFT_TYPE_INDEX: return WEFT_INDEX_WIDTH;
  case WEFT_TYPE_FLOAT: return weft_float_width((weft_float_format)type->number);
  default: return 0;
  }
}

size_t weft_type_storage_size(const weft_type *element) {
  bool is_complex = element->kind == WEFT_TYPE_COMPLEX;
  size_t size = (weft_type_width(is_complex ? element->type : element) + 7) / 8;
  return is_complex ? 2 * size : size;
}

int64_t weft_type_element_count(const weft_type *ranked) {
  weft_shape shape = weft_type_shape(ranked);
  int64_t count = 1;
  for (uint32_t i = 0; i < shape.rank; i++) {
    int64_t size = shape.sizes[i];
    if (size < 0)
      return -1;
    count = size && (count < 0 || count > INT64_MAX / size) ? -1 : count * size; // a later 0 undoes an overflow
  }
  return count;
}
