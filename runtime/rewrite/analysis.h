// analysis.h: facts about the op that a pipeline is at, computed when a pass first asks and kept for the passes after
// it as long as each says in its .def that it `keeps` them.
#ifndef WEFT_REWRITE_ANALYSIS_H
#define WEFT_REWRITE_ANALYSIS_H

#include "ir/dominance.h"
#include "support/map.h"
#include "weft/pass.h"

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

// The dominator tree of a region inside the pass's op, which has a block. It sets the marks of the region's blocks to
// their positions. A pass that has changed a region's blocks or edges must not ask for it.
weft_dominance weft_pass_dominance(weft_pass *pass, const weft_region *region);

#endif
