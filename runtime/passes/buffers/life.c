// life.c: where one node is live.
//
// Each use is followed back to the definition, within its own region and then as a use by the op round that. So a node
// passes over a region op that does not mention it in no time. It passes over a chain of stretches in the same way,
// and any other block that it is live in costs a step.
#include "passes/buffers/flow.h"

#include "ir/context.h"

#include <stdlib.h>

static weft_flow_life *touch(weft_flow *flow, weft_flow_block *block) {
  if (block->life.stamp != flow->stamp) {
    block->life = (weft_flow_life){.stamp = flow->stamp};
    WEFT_PUSH(&flow->arena, flow->touched, block);
  }
  return &block->life;
}

static void make_live_in(weft_flow *flow, const weft_flow_node *node, weft_flow_block *block) {
  if (block != node->block && !block->life.is_live_in) {
    block->life.is_live_in = true;
    WEFT_PUSH(&flow->arena, flow->pending, block);
  }
}

static int compare_times(const void *left, const void *right) {
  uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
  return (a > b) - (a < b);
}

// The last time before a block that the node is defined or used. The block's own if memory runs out.
static uint32_t last_mention(weft_flow *flow, const weft_flow_node *node, const weft_flow_block *block) {
  if (!flow->times.count) {
    WEFT_PUSH(&flow->arena, flow->times, node->block->start);
    for (uint32_t i = 0; i < node->uses.count; i++)
      if (node->uses.items[i]->site)
        WEFT_PUSH(&flow->arena, flow->times, node->uses.items[i]->site->start);
    if (flow->times.count)
      qsort(flow->times.items, flow->times.count, sizeof(uint32_t), compare_times);
  }
  uint32_t low = 0;
  for (uint32_t high = flow->times.count; low < high;) {
    uint32_t middle = low + (high - low) / 2;
    if (flow->times.items[middle] < block->start)
      low = middle + 1;
    else
      high = middle;
  }
  return low ? flow->times.items[low - 1] : block->start;
}

static void make_live_out(weft_flow *flow, const weft_flow_node *node, weft_flow_block *block) {
  touch(flow, block)->is_live_out = true;
  make_live_in(flow, node, block);
}

// Makes the node live in what leads to a block that it is live into.
static void step_back(weft_flow *flow, const weft_flow_node *node, weft_flow_block *block) {
  weft_flow_block *first =
      block->chain.previous ? weft_flow_first_stretch(block, last_mention(flow, node, block)) : block;
  if (first != block) {
    make_live_out(flow, node, first);
    first->life.passes_to = block;
  }
  uint32_t end = (block->life.passes_to ? block->life.passes_to : block)->position;
  for (uint32_t i = 0; i < block->predecessors.count; i++) {
    weft_flow_block *predecessor = block->predecessors.items[i];
    if (predecessor->position < first->position || predecessor->position >= end)
      make_live_out(flow, node, predecessor);
  }
}

static bool is_beside(const weft_flow_node *node, const weft_flow_block *block) {
  return block->block->region == node->block->block->region;
}

// Blocks are touched from the outside in.
static void note_use(weft_flow *flow, const weft_flow_node *node, weft_flow_site *site, weft_flow_need need) {
  weft_flow_block *block = site->block;
  if (block->life.stamp != flow->stamp && !is_beside(node, block) && block->parent)
    note_use(flow, node, block->parent, block->parent->lets_nodes_end ? WEFT_NEEDED_INSIDE : WEFT_NEEDED_THROUGHOUT);
  weft_flow_life *life = touch(flow, block);
  if (!life->last || life->last->start < site->start || (life->last == site && life->need < need)) {
    life->last = site;
    life->need = need;
  }
  for (make_live_in(flow, node, block); flow->pending.count;)
    step_back(flow, node, flow->pending.items[--flow->pending.count]);
}

// Whether nothing needs the node once an op has used it as an operand, or in one of its regions.
static bool ends_at(const weft_flow_site *site, weft_flow_need need) {
  const weft_flow_life *life = &site->block->life;
  return life->can_end && life->last == site && life->need == need;
}

static bool is_move(const weft_flow *flow, const weft_flow_use *use, const weft_flow_use *next) {
  const weft_flow_block *target = use->passage ? use->passage->target : NULL;
  if (next && next->site == use->site && (!target || next->passage == use->passage))
    return false;
  return ends_at(use->site, WEFT_NEEDED_AS_OPERAND) &&
         !(target ? weft_flow_is_live_in(flow, target) : use->site->block->life.is_live_out);
}

bool weft_flow_trace(weft_flow *flow, const weft_flow_node *node) {
  flow->stamp++;
  flow->touched.count = flow->times.count = 0;
  touch(flow, node->block)->last = node->site;
  for (uint32_t i = 0; i < node->uses.count; i++) {
    const weft_flow_use *use = node->uses.items[i];
    bool outlasts = use->kind == WEFT_FLOW_HOLD && !use->site->is_return;
    if (use->site)
      note_use(flow, node, use->site, outlasts ? WEFT_NEEDED_THROUGHOUT : WEFT_NEEDED_AS_OPERAND);
  }
  for (uint32_t i = 0; i < flow->touched.count; i++) {
    weft_flow_block *block = flow->touched.items[i];
    const weft_flow_site *parent = block->parent;
    block->life.can_end =
        is_beside(node, block) || (parent && ends_at(parent, WEFT_NEEDED_INSIDE) && !parent->block->life.is_live_out);
  }
  const weft_flow_use *next = NULL;
  for (uint32_t i = node->uses.count; i--;) {
    weft_flow_use *use = node->uses.items[i];
    if (!use->site || use->kind == WEFT_FLOW_HOLD)
      continue;
    if (use->kind < WEFT_FLOW_FIXED)
      use->kind = is_move(flow, use, next) ? WEFT_FLOW_MOVE : WEFT_FLOW_SHARE;
    next = use;
  }
  return !flow->context->heap.exhausted;
}
