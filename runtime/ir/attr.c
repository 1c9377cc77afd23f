// attr.c: constructors and properties of scalars, strings, arrays and dictionaries.
#include "ir/attr.h"

#include "ir/context.h"
#include "support/bigint.h"

#include <stdlib.h>

const weft_attr *weft_attr_unit(weft_context *context) {
  return weft_attr_intern(context, &(weft_attr_parts){.kind = WEFT_ATTR_UNIT});
}

const weft_attr *weft_attr_bool(weft_context *context, bool value) { return weft_attr_signless(context, 1, value); }

const weft_attr *weft_attr_signless(weft_context *context, uint32_t width, int64_t value) {
  return weft_attr_integer(context, weft_type_integer(context, width, WEFT_SIGNLESS), value);
}

const weft_attr *weft_attr_of_bits(weft_context *context, const weft_type *type, const uint64_t *words) {
  if (!type || !words)
    return NULL;
  weft_attr_parts parts = {.kind = type->kind == WEFT_TYPE_FLOAT ? WEFT_ATTR_FLOAT : WEFT_ATTR_INTEGER,
                           .type = type,
                           .bytes = {(const char *)words, weft_bigint_words(weft_type_width(type)) * sizeof *words}};
  return weft_attr_intern(context, &parts);
}

const weft_attr *weft_attr_integer(weft_context *context, const weft_type *type, int64_t value) {
  if (!type)
    return NULL;
  uint32_t width = weft_type_width(type);
  size_t count = weft_bigint_words(width);
  weft_arena_mark mark = weft_arena_save(&context->scratch);
  uint64_t *words = weft_arena_allocate(&context->scratch, count * sizeof *words);
  if (words) {
    memset(words, value < 0 ? 0xff : 0, count * sizeof *words);
    words[0] = (uint64_t)value;
    if (width < 64 * count)
      words[count - 1] &= (UINT64_C(1) << width % 64) - 1;
  }
  const weft_attr *attr = weft_attr_of_bits(context, type, words);
  weft_arena_rewind(&context->scratch, mark);
  return attr;
}

const weft_attr *weft_attr_string(weft_context *context, weft_str text) {
  return weft_attr_intern(context, &(weft_attr_parts){.kind = WEFT_ATTR_STRING, .bytes = text});
}

const weft_attr *weft_attr_format(weft_context *context, const char *format, ...) {
  weft_arena_mark mark = weft_arena_save(&context->scratch);
  va_list arguments;
  va_start(arguments, format);
  const char *text = weft_arena_vformat(&context->scratch, format, arguments);
  va_end(arguments);
  const weft_attr *string = text ? weft_attr_string(context, weft_str_of(text)) : NULL;
  weft_arena_rewind(&context->scratch, mark);
  return string;
}

const weft_attr *weft_attr_splat(weft_context *context, const weft_type *type, const weft_attr *scalar) {
  return scalar && weft_type_is_shaped(type) ? weft_attr_dense_of(context, type, (weft_attr_list){&scalar, 1}) : scalar;
}

const weft_attr *weft_attr_integer_splat(weft_context *context, const weft_type *type, int64_t number) {
  return type ? weft_attr_splat(context, type, weft_attr_integer(context, weft_type_element(type), number)) : NULL;
}

const weft_attr *weft_attr_array(weft_context *context, weft_attr_list items) {
  for (uint32_t i = 0; i < items.count; i++)
    if (!items.items[i])
      return NULL;
  return weft_attr_intern(context, &(weft_attr_parts){.kind = WEFT_ATTR_ARRAY, .children = items});
}

const weft_attr *weft_attr_symbol(weft_context *context, const weft_attr *name) {
  return name ? weft_attr_intern(context, &(weft_attr_parts){.kind = WEFT_ATTR_SYMBOL, .children = {&name, 1}}) : NULL;
}

// ---- Dictionaries

static int compare_text(weft_str a, weft_str b) {
  size_t shared = a.size < b.size ? a.size : b.size;
  int order = shared ? memcmp(a.data, b.data, shared) : 0;
  return order ? order : (a.size > b.size) - (a.size < b.size);
}

static int compare_entries(const void *a, const void *b) {
  const weft_named_attr *left = a, *right = b;
  return compare_text(weft_attr_bytes(left->name), weft_attr_bytes(right->name));
}

const weft_attr *weft_attr_dict(weft_context *context, weft_named_attr *entries, uint32_t count) {
  _Static_assert(sizeof *entries == 2 * sizeof(weft_attr *), "entries double as the children of a dictionary");
  for (uint32_t i = 0; i < count; i++)
    if (!entries[i].name || !entries[i].value)
      return NULL;
  if (count > 1)
    qsort(entries, count, sizeof *entries, compare_entries);
  weft_attr_list children = {(const weft_attr *const *)entries, 2 * count};
  return weft_attr_intern(context, &(weft_attr_parts){.kind = WEFT_ATTR_DICT, .children = children});
}

const weft_attr *weft_dict_get(const weft_attr *dict, weft_str name) {
  for (uint32_t low = 0, high = weft_dict_count(dict); low < high;) {
    uint32_t middle = low + (high - low) / 2;
    weft_named_attr entry = weft_dict_entry(dict, middle);
    int order = compare_text(name, weft_attr_bytes(entry.name));
    if (order == 0)
      return entry.value;
    if (order < 0)
      high = middle;
    else
      low = middle + 1;
  }
  return NULL;
}

const weft_attr *weft_dict_with(weft_context *context, const weft_attr *dict, const weft_attr *name,
                                const weft_attr *value) {
  weft_arena_mark mark = weft_arena_save(&context->scratch);
  weft_named_attr *entries = WEFT_NEW(&context->scratch, weft_named_attr, weft_dict_count(dict) + 1);
  if (!entries)
    return NULL;
  uint32_t count = 0;
  for (uint32_t i = 0; i < weft_dict_count(dict); i++)
    if (weft_dict_entry(dict, i).name != name)
      entries[count++] = weft_dict_entry(dict, i);
  if (value)
    entries[count++] = (weft_named_attr){name, value};
  const weft_attr *changed = name ? weft_attr_dict(context, entries, count) : NULL;
  weft_arena_rewind(&context->scratch, mark);
  return changed;
}
