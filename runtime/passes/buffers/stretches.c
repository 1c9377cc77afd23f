// stretches.c: finds the runs of blocks that a node can pass over in one step.
//
// A *stretch* is a run of blocks in reverse postorder that is entered only at its first, and left only for the block
// after it, which no earlier block leads to. An `if` or a loop without a return is one. Stretches that follow each
// other make a chain, which has skew-binary jump pointers, so that a search along it takes logarithmic time.
#include "passes/buffers/flow.h"

// The shortest run from a block on that has no edge to or from a block beyond it, but for those to the block at `end`.
typedef struct run {
  uint32_t end;
  uint32_t lowest; // of the blocks that its edges lead to, or that lead to any block but its first
  bool has_exit;
} run;

static uint32_t lesser(uint32_t a, uint32_t b) { return a < b ? a : b; }
static uint32_t greater(uint32_t a, uint32_t b) { return a > b ? a : b; }

static uint32_t lowest_predecessor(const weft_flow_block *block) {
  uint32_t lowest = block->position;
  for (uint32_t i = 0; i < block->predecessors.count; i++)
    lowest = lesser(lowest, block->predecessors.items[i]->position);
  return lowest;
}

// Needs the runs of the later blocks. Those that it takes in are never looked at again, so all the runs take linear
// time.
static run find_run(const weft_flow *flow, weft_flow_block *const *blocks, const run *runs, uint32_t first) {
  weft_edges edges = weft_block_edges(blocks[first]->block);
  run found = {first + 1, first, !edges.count};
  uint32_t needed = 0;
  for (uint32_t i = 0; i < edges.count; i++) {
    uint32_t successor = weft_flow_block_of(flow, edges.items[i].block)->position;
    found.lowest = lesser(found.lowest, successor);
    needed = greater(needed, successor);
  }
  for (uint32_t i = 0; i < blocks[first]->predecessors.count; i++)
    needed = greater(needed, blocks[first]->predecessors.items[i]->position + 1);
  for (; found.end < needed; found.end = runs[found.end].end) {
    found.lowest = lesser(found.lowest, lesser(runs[found.end].lowest, lowest_predecessor(blocks[found.end])));
    found.has_exit |= runs[found.end].has_exit;
  }
  return found;
}

bool weft_flow_find_stretches(weft_flow *flow, weft_flow_block *const *blocks, uint32_t count) {
  run *runs = WEFT_NEW(&flow->arena, run, count);
  uint32_t *entries = WEFT_NEW(&flow->arena, uint32_t, count);
  if (!runs || !entries)
    return false;
  for (uint32_t i = count; i--;) {
    entries[i] = lowest_predecessor(blocks[i]);
    runs[i] = find_run(flow, blocks, runs, i);
    if (runs[i].end < count && !runs[i].has_exit && runs[i].lowest == i && entries[runs[i].end] >= i)
      blocks[runs[i].end]->chain.previous = blocks[i];
  }
  for (uint32_t i = 0; i < count; i++) {
    weft_flow_block *previous = blocks[i]->chain.previous, *far = previous ? previous->chain.jump : NULL;
    if (!previous) {
      blocks[i]->chain.jump = blocks[i];
      continue;
    }
    bool doubles = previous->chain.depth - far->chain.depth == far->chain.depth - far->chain.jump->chain.depth;
    blocks[i]->chain.depth = previous->chain.depth + 1;
    blocks[i]->chain.jump = doubles ? far->chain.jump : previous;
  }
  return true;
}

weft_flow_block *weft_flow_first_stretch(weft_flow_block *block, uint32_t time) {
  while (block->chain.previous && block->chain.previous->start > time)
    block = block->chain.jump->start > time ? block->chain.jump : block->chain.previous;
  return block;
}
