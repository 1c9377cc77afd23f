#include "support/name_stack.h"

bool weft_name_stack_grow(weft_name_stack *stack) {
  uint32_t capacity = stack->capacity ? 2 * stack->capacity : 256;
  weft_name_entry *entries = weft_heap_resize(stack->heap, stack->entries, capacity * sizeof *entries);
  if (!entries)
    return false;
  stack->entries = entries;
  uint32_t *buckets = weft_heap_zeroed(stack->heap, 2 * (size_t)capacity, sizeof *buckets);
  if (!buckets)
    return false;
  weft_heap_free(stack->heap, stack->buckets);
  stack->buckets = buckets;
  stack->capacity = capacity;
  for (uint32_t i = 0; i < stack->count; i++) {
    uint32_t *bucket = weft_name_bucket(stack, entries[i].hash);
    entries[i].older = *bucket;
    *bucket = i + 1;
  }
  return true;
}

void weft_name_pop_to(weft_name_stack *stack, uint32_t count) {
  while (stack->count > count) {
    const weft_name_entry *entry = &stack->entries[--stack->count];
    *weft_name_bucket(stack, entry->hash) = entry->older;
  }
}

void weft_name_stack_free(weft_name_stack *stack) {
  weft_heap_free(stack->heap, stack->entries);
  weft_heap_free(stack->heap, stack->buckets);
  *stack = (weft_name_stack){.heap = stack->heap};
}
