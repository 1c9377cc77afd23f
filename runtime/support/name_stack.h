// name_stack.h: a hash table of names in nested scopes.
//
// Entries live on a stack and are chained from buckets, newest first, so leaving a scope is popping its entries and the
// table is only ever as large as what is in scope. A stack is `(weft_name_stack){.heap = heap}`.
#ifndef WEFT_SUPPORT_NAME_STACK_H
#define WEFT_SUPPORT_NAME_STACK_H

#include "support/bytes.h"
#include "support/hash.h"
#include "support/heap.h"

typedef struct weft_name_entry {
  const char *name; // which must outlive the entry
  uint32_t size, hash;
  uint32_t older; // 1 + the index of the next entry of its bucket, or 0
  uint32_t count; // this and `target` are the user's
  void *target;
} weft_name_entry;

typedef struct weft_name_stack {
  weft_heap *heap;
  weft_name_entry *entries;
  uint32_t *buckets; // twice `capacity` of them
  uint32_t count, capacity;
} weft_name_stack;

// Names mostly count up. Their last two characters are added and not hashed, so that a hundred in a row have buckets of
// their own, and those in a few cache lines.
static inline weft_name_entry weft_name_key(weft_str name) {
  size_t stem = name.size < 2 ? 0 : name.size - 2;
  uint32_t hash = (uint32_t)weft_hash_bytes(0, name.data, stem);
  if (name.size)
    hash += (uint8_t)name.data[stem] * 10U + (uint8_t)name.data[name.size - 1];
  return (weft_name_entry){name.data, (uint32_t)name.size, .hash = hash};
}

static inline uint32_t *weft_name_bucket(const weft_name_stack *stack, uint32_t hash) {
  return &stack->buckets[hash & (2 * stack->capacity - 1)];
}

// The newest entry with the name of `key`, or NULL. It is valid until the next push.
static inline weft_name_entry *weft_name_find(const weft_name_stack *stack, const weft_name_entry *key) {
  for (uint32_t next = stack->count ? *weft_name_bucket(stack, key->hash) : 0; next;) {
    weft_name_entry *entry = &stack->entries[next - 1];
    if (entry->hash == key->hash && entry->size == key->size && weft_bytes_equal(entry->name, key->name, key->size))
      return entry;
    next = entry->older;
  }
  return NULL;
}

bool weft_name_stack_grow(weft_name_stack *stack);

static inline bool weft_name_push(weft_name_stack *stack, weft_name_entry entry) {
  if (stack->count == stack->capacity && !weft_name_stack_grow(stack))
    return false;
  uint32_t *bucket = weft_name_bucket(stack, entry.hash);
  stack->entries[stack->count] =
      (weft_name_entry){entry.name, entry.size, entry.hash, *bucket, entry.count, entry.target};
  *bucket = ++stack->count;
  return true;
}

// Pops entries until `count` are left.
void weft_name_pop_to(weft_name_stack *stack, uint32_t count);
void weft_name_stack_free(weft_name_stack *stack);

#endif
