// analysis.h: the cache behind the analyses of weft/analysis.h.
#ifndef WEFT_REWRITE_ANALYSIS_H
#define WEFT_REWRITE_ANALYSIS_H

#include "ir/dominance.h"
#include "support/map.h"
#include "weft/internal/tables.h"

typedef struct weft_analyses {
  struct {
    weft_arena arena;
    void *result; // NULL until it is computed
  } cached[WEFT_ANALYSIS_COUNT];
} weft_analyses;

// Returns what `compute` made in the arena that it was given, now or for an earlier pass; NULL if memory runs out.
void *weft_pass_analysis(weft_pass *pass, weft_analysis analysis, void *(*compute)(weft_pass *pass, weft_arena *arena));
// Forgets the analyses that are not among the bits `1 << weft_analysis` of `kept`.
void weft_analyses_keep(weft_analyses *analyses, uint32_t kept);

#endif
