// Has libFuzzer make most of its mutants with mutate.h, which knows what tokens and lines are.
#include "mutate.h"

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed);

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed) {
  uint64_t random = seed;
  if (random_below(&random, 4) == 0)
    return LLVMFuzzerMutate(data, size, capacity);
  weft_heap heap = {0};
  weft_arena arena = {.heap = &heap};
  weft_str mutant = mutate(&random, &arena, (weft_str){(const char *)data, size});
  size = mutant.size < capacity ? mutant.size : capacity;
  memcpy(data, mutant.data, size);
  weft_arena_free(&arena);
  return size;
}
