// dominance_test.c: compares the dominator tree with the definition of dominance, on random graphs.
#include "fixture.h"
#include "ir/context.h"
#include "ir/dominance.h"

enum { GRAPHS = 3000, MOST_BLOCKS = 24, MOST_EDGES = 3, LONG_CHAIN = 200000 };

static uint32_t random_below(uint32_t limit) {
  static uint64_t state = 1;
  state = state * 6364136223846793005U + 1442695040888963407U;
  return (uint32_t)(state >> 33) % limit;
}

static weft_region *create_region(void) {
  weft_op_parts parts = {.kind = weft_op_kind_named(context, WEFT_STR("t.graph")), .region_count = 1};
  return weft_op_regions(weft_op_create(context, &parts)).items;
}

static void end_block(weft_block *block, weft_block_list successors) {
  weft_op_parts parts = {.kind = weft_op_kind_named(context, WEFT_STR("t.jump")), .successors = successors};
  weft_op_move(weft_op_create(context, &parts), block, NULL);
}

// Adds the blocks that can be reached without passing `avoided` to a set of marks.
static uint32_t reach(const weft_block *block, const weft_block *avoided, uint32_t reached) {
  if (block == avoided || reached >> block->mark & 1)
    return reached;
  reached |= 1U << block->mark;
  weft_edges edges = weft_block_edges(block);
  for (uint32_t i = 0; i < edges.count; i++)
    reached = reach(edges.items[i].block, avoided, reached);
  return reached;
}

static weft_region *random_graph(void) {
  weft_region *region = create_region();
  weft_block *blocks[MOST_BLOCKS], *successors[MOST_EDGES];
  uint32_t count = 2 + random_below(MOST_BLOCKS - 1);
  for (uint32_t i = 0; i < count; i++)
    blocks[i] = weft_block_create(context, region);
  for (uint32_t i = 0; i < count; i++) {
    uint32_t edge_count = random_below(10) ? 1 + random_below(MOST_EDGES) : 0;
    for (uint32_t k = 0; k < edge_count; k++) // edges to the next block make the tree deep
      successors[k] = blocks[i + 1 < count && random_below(2) ? i + 1 : random_below(count)];
    end_block(blocks[i], (weft_block_list){successors, edge_count});
  }
  return region;
}

static bool agrees_with_definition(const weft_region *region) {
  weft_dominance tree = weft_dominance_compute(region, &context->scratch);
  uint32_t reachable = reach(region->first, NULL, 0);
  for (const weft_block *a = region->first; a; a = a->next) {
    uint32_t bypassing = reach(region->first, a, 0);
    if (weft_is_reachable(tree, a) != (reachable >> a->mark & 1))
      return false;
    for (const weft_block *b = region->first; b; b = b->next)
      if (weft_dominates(tree, a, b) == (bypassing >> b->mark & 1))
        return false;
  }
  return true;
}

static void test_random_graphs(void) {
  for (int i = 0; i < GRAPHS; i++) {
    weft_region *region = random_graph();
    if (!CHECK(agrees_with_definition(region))) {
      weft_str text = text_of(region->owner);
      fprintf(stderr, "%.*s\n", WEFT_STR_ARG(text));
      return;
    }
    weft_op_erase(context, region->owner);
  }
}

// Every block also goes back to the second, which is the worst case for a forest whose paths are not compressed.
static void test_long_chain(void) {
  weft_region *region = create_region();
  weft_block *block = weft_block_create(context, region);
  for (int i = 0; i < LONG_CHAIN; i++, block = block->next) {
    weft_block *next = weft_block_create(context, region);
    end_block(block, BLOCKS(next, region->first->next));
  }
  weft_dominance tree = weft_dominance_compute(region, &context->scratch);
  CHECK(weft_dominates(tree, block->previous, block) && !weft_dominates(tree, block, block->previous));
}

int main(void) { return RUN_TESTS(test_random_graphs, test_long_chain); }
