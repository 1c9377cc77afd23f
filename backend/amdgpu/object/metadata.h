// metadata.h: what a code object tells the runtime about its kernels: a tree, which is MessagePack in the file and YAML
// in assembly.
#ifndef WEFT_AMDGPU_METADATA_H
#define WEFT_AMDGPU_METADATA_H

#include "amdgpu/object/object.h"

enum { WEFT_METADATA_DEPTH_LIMIT = 32 };

typedef enum weft_metadata_kind {
  WEFT_METADATA_MAP,
  WEFT_METADATA_ARRAY,
  WEFT_METADATA_STRING,
  WEFT_METADATA_INTEGER,
  WEFT_METADATA_BOOLEAN,
} weft_metadata_kind;

// A tree starts as a root that is all zero, which is an empty map.
typedef struct weft_metadata {
  weft_metadata_kind kind;
  weft_loc loc;
  weft_str key; // if its parent is a map
  weft_str text;
  int64_t number; // of an integer or a boolean
  WEFT_VECTOR(struct weft_metadata *) children;
} weft_metadata;

// ---- metadata.c

// Appends a copy of `child` to a map or an array, and returns it. Returns NULL if memory runs out or `parent` is NULL,
// so a builder can look at the arena's heap once, at the end. Texts are not copied.
weft_metadata *weft_metadata_add(weft_arena *arena, weft_metadata *parent, weft_metadata child);

// The same, by kind. `key` is "" in an array.
static inline weft_metadata *weft_metadata_add_map(weft_arena *arena, weft_metadata *parent, const char *key) {
  return weft_metadata_add(arena, parent, (weft_metadata){WEFT_METADATA_MAP, .key = weft_str_of(key)});
}
static inline weft_metadata *weft_metadata_add_array(weft_arena *arena, weft_metadata *parent, const char *key) {
  return weft_metadata_add(arena, parent, (weft_metadata){WEFT_METADATA_ARRAY, .key = weft_str_of(key)});
}
static inline void weft_metadata_add_string(weft_arena *arena, weft_metadata *parent, const char *key, weft_str text) {
  weft_metadata_add(arena, parent, (weft_metadata){WEFT_METADATA_STRING, .key = weft_str_of(key), .text = text});
}
static inline void weft_metadata_add_integer(weft_arena *arena, weft_metadata *parent, const char *key, int64_t value) {
  weft_metadata_add(arena, parent, (weft_metadata){WEFT_METADATA_INTEGER, .key = weft_str_of(key), .number = value});
}

// The child of a map that has a key, or NULL.
weft_metadata *weft_metadata_find(const weft_metadata *map, const char *key);
// Sorts the keys of every map, as LLVM does, and checks that none is repeated and that the keys which the runtime needs
// are there, with values of the right kinds. Reports what is wrong. Call it before writing or printing a tree.
bool weft_metadata_finish(weft_context *context, weft_metadata *root);
// Appends a tree to the object's ".note" section.
bool weft_metadata_write(weft_object *object, const weft_metadata *root);

// ---- yaml_read.c and yaml_print.c: the lines between `.amdgpu_metadata` and `.end_amdgpu_metadata`

// `text`, which starts at `loc`, must outlive the tree. Reports what is wrong.
bool weft_metadata_read_yaml(weft_context *context, weft_arena *arena, weft_str text, weft_loc loc,
                             weft_metadata *root);
// What a scalar is taken for if it has no quotes and no tag. `number` gets the value of an integer or a boolean.
weft_metadata_kind weft_metadata_plain_kind(weft_str text, int64_t *number);
void weft_metadata_print_yaml(const weft_metadata *root, weft_buffer *out);

#endif
