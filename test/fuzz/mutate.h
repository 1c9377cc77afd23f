// mutate.h: makes one random edit to an input.
//
// Text is cut into pieces of several grains, from tokens to declarations. An edit deletes, doubles, swaps or replaces
// pieces of one grain, so that most mutants get past the grammar and reach the checks. What has a NUL in it is not
// text, and has its bytes changed in place, so that its offsets stay right.
#ifndef WEFT_TEST_MUTATE_H
#define WEFT_TEST_MUTATE_H

#include "support/arena.h"

// SplitMix64, which is the same on every host. Returns a number below `bound`, which has 32 bits.
static inline uint32_t random_below(uint64_t *state, uint64_t bound) {
  uint64_t bits = *state += 0x9e3779b97f4a7c15U;
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
  return (uint32_t)((bits >> 32) * bound >> 32);
}

// The mutant is in `arena`.
weft_str mutate(uint64_t *random, weft_arena *arena, weft_str input);

#endif
