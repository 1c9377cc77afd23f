// Open addressing with linear probing. An address is a key of size 0 that equals only itself.
#include "support/map.h"

#include "support/bytes.h"
#include "support/hash.h"

struct weft_map_entry {
  const void *key;
  uint32_t size, hash;
  const void *value;
};

static uint32_t address_hash(const void *key) { return (uint32_t)weft_hash_pointer(0, key); }
static uint32_t text_hash(weft_str key) { return (uint32_t)weft_hash_bytes(0, key.data, key.size); }

// All empty texts are one key.
static const void *text_start(weft_str key) {
  static const char empty[] = "";
  return key.size ? key.data : empty;
}

// Returns the entry that has the key, or the free one where it belongs.
static inline weft_map_entry *find(const weft_map *map, const void *key, size_t size, uint32_t hash) {
  for (uint32_t i = hash;; i++) {
    weft_map_entry *entry = &map->entries[i & (map->capacity - 1)];
    if (!entry->key)
      return entry;
    if (entry->hash == hash && entry->size == size &&
        (size ? weft_bytes_equal(entry->key, key, size) : entry->key == key))
      return entry;
  }
}

static bool grow(weft_map *map, weft_arena *arena) {
  weft_map grown = {.capacity = map->capacity ? 2 * map->capacity : 16};
  grown.entries = WEFT_NEW(arena, weft_map_entry, grown.capacity ? grown.capacity : SIZE_MAX);
  if (!grown.entries)
    return false;
  for (const weft_map_entry *entry = map->entries; map->capacity && entry < map->entries + map->capacity; entry++) {
    if (entry->value) {
      *find(&grown, entry->key, entry->size, entry->hash) = *entry;
      grown.count++;
    }
  }
  *map = grown;
  return true;
}

static bool set(weft_map *map, weft_arena *arena, const void *key, size_t size, uint32_t hash, const void *value) {
  weft_map_entry *entry = map->count ? find(map, key, size, hash) : NULL;
  if (!entry || !entry->key) {
    if (map->count >= map->capacity / 4 * 3 && !grow(map, arena))
      return false;
    entry = find(map, key, size, hash);
    map->count++;
    *entry = (weft_map_entry){key, (uint32_t)size, hash, NULL};
  }
  entry->value = value;
  return true;
}

void *weft_map_get(const weft_map *map, const void *key) {
  return map->count ? (void *)find(map, key, 0, address_hash(key))->value : NULL;
}

void *weft_map_get_text(const weft_map *map, weft_str key) {
  return map->count ? (void *)find(map, text_start(key), key.size, text_hash(key))->value : NULL;
}

bool weft_map_set(weft_map *map, weft_arena *arena, const void *key, const void *value) {
  return set(map, arena, key, 0, address_hash(key), value);
}

bool weft_map_set_text(weft_map *map, weft_arena *arena, weft_str key, const void *value) {
  return set(map, arena, text_start(key), key.size, text_hash(key), value);
}
