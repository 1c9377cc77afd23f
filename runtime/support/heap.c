#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier): for madvise
#include "support/heap.h"

#include <stdlib.h>
#include <sys/mman.h>

// Taking a fault for each 4 KiB of a large module is a fifth of the time that reading it takes.
static void *default_resize(void *memory, size_t size) {
#ifdef MADV_HUGEPAGE
  if (!memory && size >= WEFT_HUGE_PAGE_SIZE && posix_memalign(&memory, WEFT_HUGE_PAGE_SIZE, size) == 0) {
    madvise(memory, size - size % WEFT_HUGE_PAGE_SIZE, MADV_HUGEPAGE);
    return memory;
  }
#endif
  return realloc(memory, size);
}

void *weft_heap_resize(weft_heap *heap, void *memory, size_t size) {
  const weft_allocator *allocator = &heap->allocator;
  void *resized = allocator->resize ? allocator->resize(allocator->state, memory, size) : default_resize(memory, size);
  if (!resized)
    heap->exhausted = true;
  return resized;
}

void *weft_heap_zeroed(weft_heap *heap, size_t count, size_t item_size) {
  if (count > SIZE_MAX / item_size) {
    heap->exhausted = true;
    return NULL;
  }
  size_t size = count ? count * item_size : 1;
  void *memory = weft_heap_resize(heap, NULL, size);
  return memory ? memset(memory, 0, size) : NULL;
}

void weft_heap_free(weft_heap *heap, void *memory) {
  if (!heap->allocator.resize)
    free(memory);
  else if (memory)
    heap->allocator.resize(heap->allocator.state, memory, 0);
}
