#include "support/suggest.h"

#include <stdio.h>

static size_t least(size_t a, size_t b) { return a < b ? a : b; }
static bool same_letter(char a, char b) {
  return a == b || ((a ^ b) == 0x20 && (a | 0x20) >= 'a' && (a | 0x20) <= 'z');
}

// The number of insertions, deletions, replacements and swaps of neighbours between two names, case aside.
static size_t edit_distance(weft_str a, weft_str b) {
  size_t rows[3][WEFT_SUGGEST_LONGEST + 1] = {{0}};
  for (size_t i = 0; i <= a.size; i++) {
    size_t *row = rows[i % 3];
    const size_t *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
    for (size_t j = 0; j <= b.size; j++) {
      if (i == 0 || j == 0) {
        row[j] = i + j;
        continue;
      }
      row[j] = least(least(above[j], row[j - 1]) + 1, above[j - 1] + !same_letter(a.data[i - 1], b.data[j - 1]));
      if (i > 1 && j > 1 && a.data[i - 1] == b.data[j - 2] && a.data[i - 2] == b.data[j - 1])
        row[j] = least(row[j], two_above[j - 2] + 1);
    }
  }
  return rows[a.size % 3][b.size];
}

void weft_suggest_consider(weft_suggestion *suggestion, weft_str candidate) {
  weft_str typed = suggestion->typed;
  if (typed.size > WEFT_SUGGEST_LONGEST || candidate.size > WEFT_SUGGEST_LONGEST || weft_str_equal(typed, candidate))
    return;
  size_t distance = edit_distance(typed, candidate);
  if (distance > least((typed.size + 1) / 3, 3) || (suggestion->text[0] && distance >= suggestion->distance))
    return;
  suggestion->distance = distance;
  snprintf(suggestion->text, sizeof suggestion->text, "; did you mean '%.*s'?", WEFT_STR_ARG(candidate));
}
