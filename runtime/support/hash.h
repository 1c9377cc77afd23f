// hash.h: a fast hash for table lookups. Nothing that is printed may depend on its values.
#ifndef WEFT_SUPPORT_HASH_H
#define WEFT_SUPPORT_HASH_H

#include "weft/base.h"

// Folds one word into a running hash. Every bit of the word reaches the low 32 bits of the result.
static inline uint64_t weft_hash_word(uint64_t hash, uint64_t word) {
#ifdef __SIZEOF_INT128__
  __extension__ unsigned __int128 product = (unsigned __int128)(hash ^ word) * 0x9e3779b97f4a7c15U;
  return (uint64_t)product ^ (uint64_t)(product >> 64);
#else
  hash = (hash ^ word) * 0x9e3779b97f4a7c15U;
  hash = (hash ^ hash >> 32) * 0xd6e8feb86659fd93U;
  return hash ^ hash >> 32;
#endif
}

static inline uint64_t weft_hash_pointer(uint64_t hash, const void *pointer) {
  return weft_hash_word(hash, (uintptr_t)pointer);
}

// Short keys are the common case, so the last bytes are read as a few overlapping loads and not in a loop.
static inline uint64_t weft_hash_bytes(uint64_t hash, const void *data, size_t size) {
  const unsigned char *bytes = data;
  uint64_t word = 0;
  for (; size > sizeof word; size -= sizeof word, bytes += sizeof word) {
    memcpy(&word, bytes, sizeof word);
    hash = weft_hash_word(hash, word);
  }
  if (size >= sizeof(uint32_t)) {
    uint32_t low, high;
    memcpy(&low, bytes, sizeof low);
    memcpy(&high, bytes + size - sizeof high, sizeof high);
    word = (uint64_t)high << 32 | low;
  } else if (size) {
    word = (uint64_t)bytes[0] << 16 | (uint64_t)bytes[size / 2] << 8 | bytes[size - 1];
  }
  return weft_hash_word(hash + size, word);
}

#endif
