// metadata.c: builds and checks the tree, and writes it as MessagePack, with the shortest form of each value.
#include "amdgpu/object/metadata.h"

#include <stdlib.h>

weft_metadata *weft_metadata_add(weft_arena *arena, weft_metadata *parent, weft_metadata child) {
  weft_metadata *copy = parent ? WEFT_NEW(arena, weft_metadata, 1) : NULL;
  if (!copy || !WEFT_PUSH(arena, parent->children, copy))
    return NULL;
  *copy = child;
  return copy;
}

weft_metadata *weft_metadata_find(const weft_metadata *map, const char *key) {
  for (uint32_t i = 0; i < map->children.count; i++)
    if (weft_str_is(map->children.items[i]->key, key))
      return map->children.items[i];
  return NULL;
}

// ---- Checking

// A list of these ends with one that has no key.
typedef struct requirement {
  const char *key;
  weft_metadata_kind kind;
  bool is_optional;
  const struct requirement *items; // for an array of maps, what each must have
} requirement;

static const requirement argument_keys[] = {
    {".offset", .kind = WEFT_METADATA_INTEGER},
    {".size", .kind = WEFT_METADATA_INTEGER},
    {".value_kind", .kind = WEFT_METADATA_STRING},
    {".name", WEFT_METADATA_STRING, .is_optional = true},
    {0},
};
static const requirement kernel_keys[] = {
    {".name", .kind = WEFT_METADATA_STRING},
    {".symbol", .kind = WEFT_METADATA_STRING},
    {".args", WEFT_METADATA_ARRAY, true, argument_keys},
    {".kernarg_segment_size", .kind = WEFT_METADATA_INTEGER},
    {".kernarg_segment_align", .kind = WEFT_METADATA_INTEGER},
    {".group_segment_fixed_size", .kind = WEFT_METADATA_INTEGER},
    {".private_segment_fixed_size", .kind = WEFT_METADATA_INTEGER},
    {".wavefront_size", .kind = WEFT_METADATA_INTEGER},
    {".sgpr_count", .kind = WEFT_METADATA_INTEGER},
    {".vgpr_count", .kind = WEFT_METADATA_INTEGER},
    {".max_flat_workgroup_size", .kind = WEFT_METADATA_INTEGER},
    {0},
};
static const requirement root_keys[] = {
    {"amdhsa.version", .kind = WEFT_METADATA_ARRAY},
    {"amdhsa.kernels", WEFT_METADATA_ARRAY, false, kernel_keys},
    {0},
};

static bool check_map(weft_context *context, const weft_metadata *map, const requirement *wanted) {
  static const char *const kinds[] = {"a map", "a list", "a string", "an integer", "true or false"};
  if (map->kind != WEFT_METADATA_MAP)
    return weft_error(context, map->loc, "expected a map that has '%s'", wanted->key);
  bool ok = true;
  for (; wanted->key; wanted++) {
    const weft_metadata *value = weft_metadata_find(map, wanted->key);
    if (!value && !wanted->is_optional)
      ok = weft_error(context, map->loc, "this map of the metadata lacks '%s'", wanted->key);
    else if (value && value->kind != wanted->kind)
      ok = weft_error(context, value->loc, "'%s' must be %s, but this is %s", wanted->key, kinds[wanted->kind],
                      kinds[value->kind]);
    else
      for (uint32_t i = 0; value && wanted->items && i < value->children.count; i++)
        ok &= check_map(context, value->children.items[i], wanted->items);
  }
  return ok;
}

static int compare_keys(const void *left, const void *right) {
  const weft_metadata *a = *(weft_metadata *const *)left, *b = *(weft_metadata *const *)right;
  int order = memcmp(a->key.data, b->key.data, a->key.size < b->key.size ? a->key.size : b->key.size);
  if (order || a->key.size != b->key.size)
    return order ? order : a->key.size < b->key.size ? -1 : 1;
  return (a->loc > b->loc) - (a->loc < b->loc);
}

static bool sort_maps(weft_context *context, weft_metadata *node) {
  weft_metadata **children = node->children.items;
  bool is_map = node->kind == WEFT_METADATA_MAP, ok = true;
  if (is_map && children)
    qsort(children, node->children.count, sizeof(weft_metadata *), compare_keys);
  for (uint32_t i = 0; children && i < node->children.count; i++) {
    if (is_map && i && weft_str_equal(children[i - 1]->key, children[i]->key))
      ok = weft_error(context, children[i]->loc, "'%.*s' is given twice", WEFT_STR_ARG(children[i]->key));
    ok &= sort_maps(context, children[i]);
  }
  return ok;
}

bool weft_metadata_finish(weft_context *context, weft_metadata *root) {
  return sort_maps(context, root) && check_map(context, root, root_keys);
}

// ---- MessagePack

// How a number is written: added to the tag `tiny` if it is small enough, and else after a tag that says how wide it
// is. Those tags count up from `sized`, which is for `least_size` bytes.
typedef struct number_format {
  uint8_t tiny, tiny_count, sized, least_size;
} number_format;

static const number_format formats[] = {
    [WEFT_METADATA_MAP] = {0x80, 16, 0xde, 2},    [WEFT_METADATA_ARRAY] = {0x90, 16, 0xdc, 2},
    [WEFT_METADATA_STRING] = {0xa0, 32, 0xd9, 1}, [WEFT_METADATA_INTEGER] = {0x00, 128, 0xcc, 1},
    [WEFT_METADATA_BOOLEAN] = {0xc2, 2, 0, 1},
};
static const number_format negative_format = {0x00, 32, 0xd0, 1};

static void put_number(weft_metadata_kind kind, int64_t number, weft_buffer *out) {
  number_format format = number < 0 ? negative_format : formats[kind];
  uint64_t magnitude = (uint64_t)(number < 0 ? ~number : number);
  if (magnitude < format.tiny_count) {
    weft_buffer_put_char(out, (char)(format.tiny + number));
    return;
  }
  uint32_t size = format.least_size, tag = format.sized;
  for (; size < 8 && magnitude >> (8 * size - (number < 0)); size *= 2)
    tag++;
  weft_buffer_put_char(out, (char)tag);
  while (size--)
    weft_buffer_put_char(out, (char)((uint64_t)number >> 8 * size));
}

static void put_string(weft_str text, weft_buffer *out) {
  put_number(WEFT_METADATA_STRING, (int64_t)text.size, out);
  weft_buffer_put(out, text);
}

static void put_node(const weft_metadata *node, weft_buffer *out) {
  if (node->kind == WEFT_METADATA_STRING)
    put_string(node->text, out);
  else
    put_number(node->kind, node->kind <= WEFT_METADATA_ARRAY ? node->children.count : node->number, out);
  for (uint32_t i = 0; i < node->children.count; i++) {
    if (node->kind == WEFT_METADATA_MAP)
      put_string(node->children.items[i]->key, out);
    put_node(node->children.items[i], out);
  }
}

bool weft_metadata_write(weft_object *object, const weft_metadata *root) {
  weft_object_section *section = weft_object_section_named(object, WEFT_STR(".note"));
  if (!section)
    return false;
  weft_buffer *out = &section->bytes;
  weft_elf_note note = {sizeof WEFT_ELF_NOTE_OWNER, 0, WEFT_ELF_NOTE_METADATA};
  section->flags |= WEFT_ELF_ALLOC;
  weft_object_align(section, 4, 1, 0);
  size_t header = out->size;
  weft_object_fill(section, sizeof note, 1, 0);
  weft_buffer_put(out, (weft_str){WEFT_ELF_NOTE_OWNER, note.name_size});
  weft_object_align(section, 4, 1, 0);
  size_t start = out->size;
  put_node(root, out);
  note.size = (uint32_t)(out->size - start);
  weft_object_align(section, 4, 1, 0);
  if (!out->failed)
    memcpy(out->data + header, &note, sizeof note);
  return !out->failed;
}
