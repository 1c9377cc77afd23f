// suggest.h: finds the name that a misspelt one was meant to be.
//
//   weft_suggestion suggestion = {.typed = name};
//   for (each known name) weft_suggest_consider(&suggestion, known);
//   weft_error(context, loc, "unknown op '%.*s'%s", WEFT_STR_ARG(name), weft_suggest_text(&suggestion));
#ifndef WEFT_SUPPORT_SUGGEST_H
#define WEFT_SUPPORT_SUGGEST_H

#include "weft/base.h"

enum { WEFT_SUGGEST_LONGEST = 96 };

typedef struct weft_suggestion {
  weft_str typed;
  size_t distance; // of the best candidate so far
  char text[WEFT_SUGGEST_LONGEST + 24];
} weft_suggestion;

// Of equally near candidates, the first wins.
void weft_suggest_consider(weft_suggestion *suggestion, weft_str candidate);

// Returns "; did you mean 'NAME'?", or "" if no candidate was near enough.
static inline const char *weft_suggest_text(const weft_suggestion *suggestion) { return suggestion->text; }

#endif
