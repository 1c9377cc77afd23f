// resources.h: the data that a file carries between `{-#` and `#-}`, outside its ops.
//
// A blob of the builtin dialect holds the elements of the dense_resource attributes that name its key. The blobs of
// unregistered dialects, and external resources, belong to other tools and are only kept to be written out again. All
// of it lives in the context's arena.
#ifndef WEFT_IR_RESOURCES_H
#define WEFT_IR_RESOURCES_H

#include "support/map.h"
#include "weft/attr.h"

typedef enum weft_resource_kind { WEFT_RESOURCE_BLOB, WEFT_RESOURCE_STRING, WEFT_RESOURCE_BOOL } weft_resource_kind;

typedef struct weft_resource {
  weft_str key;
  weft_resource_kind kind;
  uint32_t alignment; // that the user of a blob asks for; `data` itself is aligned to 8 bytes
  weft_str data;      // of a bool, "true" or "false"
} weft_resource;

typedef struct weft_resource_group {
  weft_str owner;
  WEFT_VECTOR(weft_resource) resources;
} weft_resource_group;

typedef struct weft_resource_groups {
  WEFT_VECTOR(weft_resource_group *) list; // in the order in which they were added
  weft_map by_owner;
} weft_resource_groups;

// All zero is empty.
typedef struct weft_resources {
  weft_map blobs; // of weft_resource, by key
  weft_resource_groups unregistered, external;
  bool spans_files; // so the parser refuses to change a blob, which another file may rely on
} weft_resources;

// These copy the text and data that they are given, and return false if memory runs out. A builtin blob replaces any
// other of its key.
bool weft_resources_add_blob(weft_context *context, weft_resource blob);
bool weft_resources_add(weft_context *context, weft_resource_groups *groups, weft_str owner, weft_resource resource);

// The blob that a dense_resource attribute names, or NULL if there is none.
const weft_resource *weft_resources_find_blob(const weft_context *context, const weft_attr *attr);

#endif
