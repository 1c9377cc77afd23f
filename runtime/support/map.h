// map.h: hash maps in an arena, keyed by address or by text. All zero is empty.
//
// One map uses one kind of key. There is no iteration, so no output can depend on a hash. Like a vector, a map moves to
// the top of its arena when it grows.
#ifndef WEFT_SUPPORT_MAP_H
#define WEFT_SUPPORT_MAP_H

#include "support/arena.h"

typedef struct weft_map_entry weft_map_entry;

typedef struct weft_map {
  weft_map_entry *entries;
  uint32_t count, capacity;
} weft_map;

// Returns the value of a key, or NULL. To remove a key, set its value to NULL.
void *weft_map_get(const weft_map *map, const void *key);
void *weft_map_get_text(const weft_map *map, weft_str key);

// Returns false if memory ran out. Keys are not NULL, and the text of a key must outlive the map.
bool weft_map_set(weft_map *map, weft_arena *arena, const void *key, const void *value);
bool weft_map_set_text(weft_map *map, weft_arena *arena, weft_str key, const void *value);

#endif
