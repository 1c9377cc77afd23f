// bytes.h: compares and copies a few bytes without a call. Names are short, and there are millions of them.
//
// Two loads that may overlap, one at each end, cover any size from that of one load up to twice that.
#ifndef WEFT_SUPPORT_BYTES_H
#define WEFT_SUPPORT_BYTES_H

#include "weft/base.h"

static inline bool weft_bytes_equal(const char *a, const char *b, size_t size) {
  if (size > 16)
    return memcmp(a, b, size) == 0;
  if (size >= 8)
    return memcmp(a, b, 8) == 0 && memcmp(a + size - 8, b + size - 8, 8) == 0;
  if (size >= 4)
    return memcmp(a, b, 4) == 0 && memcmp(a + size - 4, b + size - 4, 4) == 0;
  return !size || (a[0] == b[0] && a[size / 2] == b[size / 2] && a[size - 1] == b[size - 1]);
}

static inline void weft_bytes_copy(char *to, const char *from, size_t size) {
  if (size > 16) {
    memcpy(to, from, size);
  } else if (size >= 8) {
    memcpy(to, from, 8);
    memcpy(to + size - 8, from + size - 8, 8);
  } else if (size >= 4) {
    memcpy(to, from, 4);
    memcpy(to + size - 4, from + size - 4, 4);
  } else if (size) {
    to[0] = from[0];
    to[size / 2] = from[size / 2];
    to[size - 1] = from[size - 1];
  }
}

#endif
