// heap.h: the one place where memory is requested.
//
// Running out of memory is an ordinary failure: the function that met it returns NULL or false, and so do its callers.
// The heap remembers that it happened, so that only the entry points of the library need to report it.
#ifndef WEFT_SUPPORT_HEAP_H
#define WEFT_SUPPORT_HEAP_H

#include "weft/base.h"

#define WEFT_COUNT(array) (sizeof(array) / sizeof((array)[0]))

// A request of at least this size gets huge pages, where the system has them.
enum { WEFT_HUGE_PAGE_SIZE = 2 << 20 };

typedef struct weft_heap {
  weft_allocator allocator;
  bool exhausted; // a request has failed
} weft_heap;

// Like realloc, for a size above 0. On failure `memory` stays valid.
void *weft_heap_resize(weft_heap *heap, void *memory, size_t size);
// Returns `count` zeroed items, or NULL.
void *weft_heap_zeroed(weft_heap *heap, size_t count, size_t item_size);
void weft_heap_free(weft_heap *heap, void *memory);

#endif
