// Open addressing with linear probing. An address is a key of size 0 that equals only itself.
#include "support/map.h"

#include "support/bytes.h"
#include "support/hash.h"

struct weft_map_entry {
  const void *key;
  uint32_t size, hash;
  const void *value;
};

static weft_map_entry address_key(const void *key) {
  return (weft_map_entry){.key = key, .hash = (uint32_t)weft_hash_pointer(0, key)};
}

static weft_map_entry text_key(weft_str key) {
  static const char empty[] = "";
  return (weft_map_entry){.key = key.size ? key.data : empty,
                          .size = (uint32_t)key.size,
                          .hash = (uint32_t)weft_hash_bytes(0, key.data, key.size)};
}

// Returns the entry that has the key, or the free one where it belongs.
static inline weft_map_entry *find(const weft_map *map, weft_map_entry wanted) {
  for (uint32_t i = wanted.hash;; i++) {
    weft_map_entry *entry = &map->entries[i & (map->capacity - 1)];
    if (!entry->key)
      return entry;
    if (entry->hash == wanted.hash && entry->size == wanted.size &&
        (entry->key == wanted.key || (wanted.size && weft_bytes_equal(entry->key, wanted.key, wanted.size))))
      return entry;
  }
}

static bool grow(weft_map *map, weft_arena *arena) {
  weft_map grown = {.capacity = map->capacity ? 2 * map->capacity : 16};
  grown.entries = WEFT_NEW(arena, weft_map_entry, grown.capacity ? grown.capacity : SIZE_MAX);
  if (!grown.entries)
    return false;
  for (uint32_t i = 0; i < map->capacity; i++) {
    if (map->entries[i].value) {
      *find(&grown, map->entries[i]) = map->entries[i];
      grown.count++;
    }
  }
  *map = grown;
  return true;
}

static bool set(weft_map *map, weft_arena *arena, weft_map_entry wanted, const void *value) {
  weft_map_entry *entry = map->count ? find(map, wanted) : NULL;
  if (!entry || !entry->key) {
    if (map->count >= map->capacity / 4 * 3 && !grow(map, arena))
      return false;
    entry = find(map, wanted);
    *entry = wanted;
    map->count++;
  }
  entry->value = value;
  return true;
}

void *weft_map_get(const weft_map *map, const void *key) {
  return map->count ? (void *)find(map, address_key(key))->value : NULL;
}

void *weft_map_get_text(const weft_map *map, weft_str key) {
  return map->count ? (void *)find(map, text_key(key))->value : NULL;
}

bool weft_map_set(weft_map *map, weft_arena *arena, const void *key, const void *value) {
  return set(map, arena, address_key(key), value);
}

bool weft_map_set_text(weft_map *map, weft_arena *arena, weft_str key, const void *value) {
  return set(map, arena, text_key(key), value);
}
