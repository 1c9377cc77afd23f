// fuzz.h: what a fuzz target is. NAME_fuzzer.c defines the function below, and seeds.py has its first inputs.
//
// A target checks properties of what a parser makes of an input, and aborts if one does not hold. It is run by
// libFuzzer under `./dev fuzz NAME`, and by replay.c in the tests.
#ifndef WEFT_TEST_FUZZ_H
#define WEFT_TEST_FUZZ_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

// Returns 0.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define REQUIRE(...)                                                                                                   \
  ((__VA_ARGS__) ? (void)0 : (fprintf(stderr, "%s:%d: does not hold: %s\n", __FILE__, __LINE__, #__VA_ARGS__), abort()))

#endif
