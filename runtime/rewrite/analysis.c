#include "rewrite/analysis.h"

#include "ir/context.h"

void *weft_pass_analysis(weft_pass *pass, weft_analysis analysis,
                         void *(*compute)(weft_pass *pass, weft_arena *arena)) {
  weft_arena *arena = &pass->analyses->cached[analysis].arena;
  void **result = &pass->analyses->cached[analysis].result;
  arena->heap = &pass->context->heap;
  if (!*result)
    *result = compute(pass, arena);
  return *result;
}

void weft_analyses_keep(weft_analyses *analyses, uint32_t kept) {
  for (uint32_t i = 0; i < WEFT_ANALYSIS_COUNT; i++) {
    if (!(kept >> i & 1) && analyses->cached[i].arena.heap) {
      weft_arena_free(&analyses->cached[i].arena);
      analyses->cached[i].result = NULL;
    }
  }
}

// The trees of the regions that have been asked for.
static void *start_dominance(weft_pass *pass, weft_arena *arena) {
  (void)pass;
  return WEFT_NEW(arena, weft_map, 1);
}

weft_dominance weft_pass_dominance(weft_pass *pass, const weft_region *region) {
  weft_map *trees = weft_pass_analysis(pass, WEFT_ANALYSIS_DOMINANCE, start_dominance);
  weft_arena *arena = &pass->analyses->cached[WEFT_ANALYSIS_DOMINANCE].arena;
  weft_dominance tree = {trees ? weft_map_get(trees, region) : NULL};
  if (trees && !tree.nodes) {
    tree = weft_dominance_compute(region, arena);
    return tree.nodes && weft_map_set(trees, arena, region, tree.nodes) ? tree : (weft_dominance){0};
  }
  uint32_t position = 0;
  for (weft_block *block = region->first; block; block = block->next)
    block->mark = position++;
  return tree;
}
