// sequence.c: dense arrays and dense elements, and reading any sequence item by item.
#include "ir/context.h"
#include "support/bigint.h"

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "dense data is little-endian, and is copied to and from words as it is"
#endif

// Packs scalar attributes into the scratch arena. `data` is NULL if an item is, or if memory runs out.
static weft_str pack(weft_context *context, const weft_type *element, weft_attr_list items) {
  size_t size = weft_type_storage_size(element);
  char *data = weft_arena_allocate(&context->scratch, items.count * size);
  for (uint32_t i = 0; data && i < items.count; i++) {
    if (!items.items[i])
      return (weft_str){0};
    memcpy(data + i * size, weft_attr_words(items.items[i]), size);
  }
  return (weft_str){data, items.count * size};
}

static const weft_attr *dense_array(weft_context *context, const weft_type *element, uint32_t count, weft_str data) {
  weft_attr_parts parts = {.kind = WEFT_ATTR_DENSE_ARRAY, .number = count, .type = element, .bytes = data};
  return element ? weft_attr_intern(context, &parts) : NULL;
}

const weft_attr *weft_attr_dense_array(weft_context *context, const weft_type *element, weft_attr_list items) {
  weft_arena_mark mark = weft_arena_save(&context->scratch);
  weft_str data = element ? pack(context, element, items) : (weft_str){0};
  const weft_attr *attr = data.data ? dense_array(context, element, items.count, data) : NULL;
  weft_arena_rewind(&context->scratch, mark);
  return attr;
}

const weft_attr *weft_attr_i32_array(weft_context *context, const uint32_t *items, uint32_t count) {
  weft_str data = {(const char *)items, count * sizeof *items};
  return dense_array(context, weft_type_integer(context, 32, WEFT_SIGNLESS), count, data);
}

const weft_attr *weft_attr_dense(weft_context *context, const weft_type *type, weft_str data) {
  if (!type)
    return NULL;
  size_t size = weft_type_storage_size(type->type);
  // Data that equals itself shifted by one element repeats that element.
  if (data.size > size && memcmp(data.data, data.data + size, data.size - size) == 0)
    data.size = size;
  return weft_attr_intern(context, &(weft_attr_parts){.kind = WEFT_ATTR_DENSE, .type = type, .bytes = data});
}

const weft_attr *weft_attr_dense_of(weft_context *context, const weft_type *type, weft_attr_list items) {
  weft_arena_mark mark = weft_arena_save(&context->scratch);
  weft_str data = type ? pack(context, type->type, items) : (weft_str){0};
  const weft_attr *attr = data.data ? weft_attr_dense(context, type, data) : NULL;
  weft_arena_rewind(&context->scratch, mark);
  return attr;
}

static const weft_type *item_type(const weft_attr *sequence) {
  return sequence->kind == WEFT_ATTR_DENSE ? sequence->type->type : sequence->type;
}

static weft_str item_bytes(const weft_attr *sequence, size_t index) {
  size_t size = weft_type_storage_size(item_type(sequence));
  return (weft_str){weft_attr_bytes(sequence).data + (sequence->size == size ? 0 : index * size), size};
}

bool weft_attr_is_sequence(const weft_attr *attr) {
  return attr->kind == WEFT_ATTR_ARRAY || attr->kind == WEFT_ATTR_DENSE_ARRAY ||
         (attr->kind == WEFT_ATTR_DENSE && item_type(attr)->kind != WEFT_TYPE_COMPLEX);
}

size_t weft_attr_length(const weft_attr *sequence) {
  if (sequence->kind == WEFT_ATTR_ARRAY)
    return sequence->count;
  return (size_t)(sequence->kind == WEFT_ATTR_DENSE ? weft_type_element_count(sequence->type) : sequence->number);
}

const weft_attr *weft_attr_item(weft_context *context, const weft_attr *sequence, size_t index) {
  if (sequence->kind == WEFT_ATTR_ARRAY)
    return sequence->children[index];
  const weft_type *type = item_type(sequence);
  weft_str bytes = item_bytes(sequence, index);
  weft_arena_mark mark = weft_arena_save(&context->scratch);
  uint64_t *words = WEFT_NEW(&context->scratch, uint64_t, weft_bigint_words(weft_type_width(type)));
  const weft_attr *item = words ? weft_attr_of_bits(context, type, memcpy(words, bytes.data, bytes.size)) : NULL;
  weft_arena_rewind(&context->scratch, mark);
  return item;
}

static int64_t extend(const weft_type *type, uint64_t word) {
  uint32_t width = weft_type_width(type);
  if (width == 0 || width >= 64 || weft_type_is_signless(type, 1) || weft_type_signedness(type) == WEFT_UNSIGNED)
    return (int64_t)word;
  uint64_t sign = UINT64_C(1) << (width - 1);
  return (int64_t)((word ^ sign) - sign);
}

int64_t weft_attr_int(const weft_attr *integer) { return extend(integer->type, weft_attr_words(integer)[0]); }

int64_t weft_attr_int_item(const weft_attr *sequence, size_t index) {
  weft_str bytes = item_bytes(sequence, index);
  uint64_t word = 0;
  memcpy(&word, bytes.data, bytes.size < sizeof word ? bytes.size : sizeof word);
  return extend(item_type(sequence), word);
}
