#include "support/arena.h"

#include <stdio.h>

struct weft_arena_chunk {
  weft_arena_chunk *previous;
  size_t capacity;
  _Alignas(8) char bytes[];
};

enum { FIRST_CHUNK_SIZE = 16 << 10, DEFAULT_CHUNK_SIZE = WEFT_HUGE_PAGE_SIZE };

static void use_chunk(weft_arena *arena, weft_arena_chunk *chunk) {
  arena->chunk = chunk;
  arena->bytes = chunk ? chunk->bytes : NULL;
  arena->capacity = chunk ? chunk->capacity : 0;
}

// Chunks double up to the allocator's limit, so that a small job touches little memory.
static size_t next_capacity(const weft_arena *arena, size_t need) {
  size_t most = arena->heap->allocator.chunk_size ? arena->heap->allocator.chunk_size : DEFAULT_CHUNK_SIZE;
  size_t capacity = arena->capacity < FIRST_CHUNK_SIZE ? FIRST_CHUNK_SIZE : 2 * arena->capacity;
  if (capacity > most)
    capacity = most & ~(size_t)7;
  return capacity > need ? capacity : need;
}

void *weft_arena_allocate_chunk(weft_arena *arena, size_t size) {
  if (size > SIZE_MAX / 4) {
    arena->heap->exhausted = true;
    return NULL;
  }
  size = (size + 7) & ~(size_t)7;
  weft_arena_chunk *chunk = arena->spare;
  if (chunk && chunk->capacity > size) {
    arena->spare = NULL;
  } else {
    size_t capacity = next_capacity(arena, size);
    chunk = weft_heap_resize(arena->heap, NULL, sizeof *chunk + capacity);
    if (!chunk)
      return NULL;
    chunk->capacity = capacity;
  }
  chunk->previous = arena->chunk;
  use_chunk(arena, chunk);
  arena->used = size;
  return chunk->bytes;
}

void weft_arena_drop_chunks(weft_arena *arena, const weft_arena_chunk *kept) {
  while (arena->chunk != kept) {
    weft_heap_free(arena->heap, arena->spare);
    arena->spare = arena->chunk;
    use_chunk(arena, arena->chunk->previous);
  }
}

void weft_arena_hand_over(weft_arena *arena, weft_arena *heir) {
  for (weft_arena_chunk *chunk; (chunk = arena->chunk);) {
    use_chunk(arena, chunk->previous);
    chunk->previous = heir->chunk;
    use_chunk(heir, chunk);
    heir->used = chunk->capacity;
  }
  weft_arena_free(arena);
}

void weft_arena_free(weft_arena *arena) {
  weft_arena_drop_chunks(arena, NULL);
  weft_heap_free(arena->heap, arena->spare);
  *arena = (weft_arena){.heap = arena->heap};
}

char *weft_arena_copy(weft_arena *arena, weft_str text) {
  char *copy = weft_arena_allocate(arena, text.size + 1);
  if (!copy)
    return NULL;
  if (text.size)
    memcpy(copy, text.data, text.size);
  copy[text.size] = '\0';
  return copy;
}

char *weft_arena_vformat(weft_arena *arena, const char *format, va_list arguments) {
  char start[256]; // most texts fit, and so are formatted only once
  va_list measured;
  va_copy(measured, arguments);
  int size = vsnprintf(start, sizeof start, format, measured);
  va_end(measured);
  char *text = weft_arena_allocate(arena, size < 0 ? SIZE_MAX : (size_t)size + 1);
  if (text && (size_t)size < sizeof start)
    memcpy(text, start, (size_t)size + 1);
  else if (text)
    vsnprintf(text, (size_t)size + 1, format, arguments);
  return text;
}

char *weft_arena_format(weft_arena *arena, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *text = weft_arena_vformat(arena, format, arguments);
  va_end(arguments);
  return text;
}

bool weft_arena_double(weft_arena *arena, void *items, uint32_t *capacity, size_t item_size) {
  size_t size = *capacity * item_size;
  void *moved = weft_arena_allocate(arena, *capacity > UINT32_MAX / 2 ? SIZE_MAX : 2 * size);
  if (!moved)
    return false;
  const void *old;
  memcpy(&old, items, sizeof old);
  memcpy(moved, old, size);
  memcpy(items, &moved, sizeof moved);
  *capacity *= 2;
  return true;
}
