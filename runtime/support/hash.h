// hash.h: a fast hash for table lookups. Nothing that is printed may depend on its values.
#ifndef WEFT_SUPPORT_HASH_H
#define WEFT_SUPPORT_HASH_H

#include "weft/base.h"

// Folds one word into a running hash. Every bit of the word reaches the low 32 bits of the result.
static inline uint64_t weft_hash_word(uint64_t hash, uint64_t word) {
  hash = (hash ^ word) * 0x9e3779b97f4a7c15U;
  hash ^= hash >> 32;
  hash *= 0xd6e8feb86659fd93U;
  return hash ^ hash >> 32;
}

static inline uint64_t weft_hash_pointer(uint64_t hash, const void *pointer) {
  return weft_hash_word(hash, (uintptr_t)pointer);
}

static inline uint64_t weft_hash_bytes(uint64_t hash, const void *data, size_t size) {
  const unsigned char *bytes = data;
  uint64_t word;
  for (; size >= sizeof word; size -= sizeof word, bytes += sizeof word) {
    memcpy(&word, bytes, sizeof word);
    hash = weft_hash_word(hash, word);
  }
  for (word = size; size; size--)
    word = word << 8 | *bytes++;
  return weft_hash_word(hash, word);
}

#endif
