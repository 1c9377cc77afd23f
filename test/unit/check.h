// check.h: the harness of the unit tests. A test is a program that makes checks and ends in `return check_status();`.
//
// A check that fails says where and why, and the program goes on. Each yields whether it passed.
#ifndef WEFT_TEST_CHECK_H
#define WEFT_TEST_CHECK_H

#include "weft/base.h"

#include <stdio.h>
#include <stdlib.h>

#define CHECK(...) check_true((__VA_ARGS__), #__VA_ARGS__, __FILE__, __LINE__)
// CHECK_TEXT(weft_str actual, const char *expected)
#define CHECK_TEXT(...) check_text(__VA_ARGS__, __FILE__, __LINE__)

static int check_failures;

static inline bool check_true(bool passed, const char *condition, const char *file, int line) {
  if (!passed) {
    fprintf(stderr, "%s:%d: check failed: %s\n", file, line, condition);
    check_failures++;
  }
  return passed;
}

static inline bool check_text(weft_str actual, const char *expected, const char *file, int line) {
  bool passed = weft_str_is(actual, expected);
  if (!passed) {
    fprintf(stderr, "%s:%d: expected \"%s\", got \"%.*s\"\n", file, line, expected, WEFT_STR_ARG(actual));
    check_failures++;
  }
  return passed;
}

static inline int check_status(void) {
  if (check_failures)
    fprintf(stderr, "%d of the checks failed\n", check_failures);
  return check_failures ? EXIT_FAILURE : EXIT_SUCCESS;
}

static inline void *check_resize(void *state, void *memory, size_t size) {
  int *budget = state;
  if (size)
    return (*budget)-- > 0 ? realloc(memory, size) : NULL;
  free(memory);
  return NULL;
}

// An allocator that makes each object a request of its own, and grants only the first `*budget` of them.
static inline weft_allocator check_failing_allocator(int *budget) {
  return (weft_allocator){.resize = check_resize, .state = budget, .chunk_size = 1};
}

#endif
