// base.h: the few things that every other header needs: text slices, allocators and output sinks.
#ifndef WEFT_BASE_H
#define WEFT_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#if defined(__GNUC__)
#define WEFT_PRINTF(format_index, first_argument) __attribute__((format(printf, format_index, first_argument)))
#else
#define WEFT_PRINTF(format_index, first_argument)
#endif

// Text that someone else owns. It need not end in a NUL, and may contain one.
typedef struct weft_str {
  const char *data;
  size_t size;
} weft_str;

#define WEFT_STR(literal) ((weft_str){"" literal, sizeof(literal) - 1})
// The two arguments of a "%.*s".
#define WEFT_STR_ARG(text) (int)(text).size, (text).data

static inline weft_str weft_str_of(const char *text) { return (weft_str){text, strlen(text)}; }
static inline bool weft_str_equal(weft_str a, weft_str b) {
  return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}
static inline bool weft_str_is(weft_str a, const char *b) { return weft_str_equal(a, weft_str_of(b)); }

// Where a context gets its memory. All zero means malloc and free.
typedef struct weft_allocator {
  // Like realloc, except that a size of 0 frees. It may return NULL at any time.
  void *(*resize)(void *state, void *memory, size_t size);
  void *state;
  // The most that an arena asks for beyond its need; 0 picks a default. With 1, every object is an allocation of its
  // own, which is what a memory checker or a fault injector wants.
  size_t chunk_size;
} weft_allocator;

// Where output goes. `write` returns false if it could not take all the bytes.
typedef struct weft_sink {
  bool (*write)(void *state, const void *bytes, size_t size);
  void *state;
} weft_sink;

#endif
