// arena.h: memory that is freed by lifetime, not by object, and vectors that grow inside it.
//
// An arena is `(weft_arena){.heap = heap}`. Everything in it is aligned to 8 bytes.
#ifndef WEFT_SUPPORT_ARENA_H
#define WEFT_SUPPORT_ARENA_H

#include "support/heap.h"

#include <stdarg.h>

typedef struct weft_arena_chunk weft_arena_chunk;

typedef struct weft_arena_mark {
  weft_arena_chunk *chunk;
  size_t used;
} weft_arena_mark;

typedef struct weft_arena {
  weft_heap *heap;
  weft_arena_chunk *chunk; // the newest
  weft_arena_chunk *spare; // the last one rewound past, kept so that a loop at a chunk's edge does not thrash
  char *bytes;             // of `chunk`
  size_t used, capacity;
} weft_arena;

void *weft_arena_allocate_chunk(weft_arena *arena, size_t size);
void weft_arena_drop_chunks(weft_arena *arena, const weft_arena_chunk *kept);

// Returns `size` uninitialised bytes, or NULL if memory ran out. A size of 0 is fine.
static inline void *weft_arena_allocate(weft_arena *arena, size_t size) {
  if (size >= arena->capacity - arena->used)
    return weft_arena_allocate_chunk(arena, size);
  void *memory = arena->bytes + arena->used;
  arena->used += (size + 7) & ~(size_t)7;
  return memory;
}

static inline void *weft_arena_zeroed(weft_arena *arena, size_t count, size_t item_size) {
  void *memory = weft_arena_allocate(arena, count > SIZE_MAX / item_size ? SIZE_MAX : count * item_size);
  return memory ? memset(memory, 0, count * item_size) : NULL;
}

// Returns `count` zeroed objects of a type, or NULL.
#define WEFT_NEW(arena, type, count) ((type *)weft_arena_zeroed(arena, count, sizeof(type)))

// These return a NUL-terminated copy, or NULL.
char *weft_arena_copy(weft_arena *arena, weft_str text);
char *weft_arena_format(weft_arena *arena, const char *format, ...) WEFT_PRINTF(2, 3);
char *weft_arena_vformat(weft_arena *arena, const char *format, va_list arguments) WEFT_PRINTF(2, 0);

static inline weft_arena_mark weft_arena_save(const weft_arena *arena) {
  return (weft_arena_mark){arena->chunk, arena->used};
}

// Frees everything allocated since `mark` was saved.
static inline void weft_arena_rewind(weft_arena *arena, weft_arena_mark mark) {
  if (arena->chunk != mark.chunk)
    weft_arena_drop_chunks(arena, mark.chunk);
  arena->used = mark.used;
}

// Leaves `arena` empty, and what it held to be freed with `heir`, which has the same heap and is never rewound.
void weft_arena_hand_over(weft_arena *arena, weft_arena *heir);
// Frees everything. The arena can be used again.
void weft_arena_free(weft_arena *arena);

// A growable array; all zero is empty. Growing moves the items to the top of the arena, so do not grow one between a
// save and a rewind that it outlives.
#define WEFT_VECTOR(type)                                                                                              \
  struct {                                                                                                             \
    type *items;                                                                                                       \
    uint32_t count, capacity;                                                                                          \
  }

// Appends an item. Yields false if memory ran out. `vector` is evaluated more than once.
#define WEFT_PUSH(arena, vector, ...)                                                                                  \
  weft_pushed(((vector).count < (vector).capacity ||                                                                   \
               weft_arena_grow(arena, &(vector).items, &(vector).capacity, sizeof *(vector).items)) &&                 \
              ((vector).items[(vector).count] = (__VA_ARGS__), ++(vector).count))
// Being a call, this lets code that looks at the heap later use WEFT_PUSH as a statement.
static inline bool weft_pushed(bool succeeded) { return succeeded; }

// Doubles the full array that `items` is the address of.
bool weft_arena_double(weft_arena *arena, void *items, uint32_t *capacity, size_t item_size);

// The same, but it also starts an empty one. Most vectors never need more than that.
static inline bool weft_arena_grow(weft_arena *arena, void *items, uint32_t *capacity, size_t item_size) {
  enum { FIRST_CAPACITY = 4 };
  if (*capacity)
    return weft_arena_double(arena, items, capacity, item_size);
  void *first = weft_arena_allocate(arena, FIRST_CAPACITY * item_size);
  memcpy(items, &first, sizeof first);
  *capacity = first ? FIRST_CAPACITY : 0;
  return first != NULL;
}

#endif
