// dead_code.c: dead ops, and blocks that no path from the entry of their region leads to.
#include "rewrite/dead_code.h"

#include "ir/context.h"
#include "ir/fields.h"

bool weft_op_is_removable(weft_context *context, const weft_op *op) {
  if (weft_op_has(op, WEFT_TRAIT_TERMINATOR | WEFT_TRAIT_SYMBOL_DEFINE) || weft_op_edges(op).count)
    return false;
  for (const weft_op *inner = op; inner;) {
    uint32_t effects = weft_effects_of(context, NULL, inner);
    if (effects & ~WEFT_HARMLESS_EFFECTS)
      return false;
    inner = effects & 1U << WEFT_EFFECT_RECURSIVE ? weft_walk_next(op, inner) : weft_walk_skip(op, inner);
  }
  return true;
}

bool weft_op_is_dead(weft_context *context, const weft_op *op) {
  return weft_op_is_unused(op) && weft_op_is_removable(context, op);
}

// Sets the mark of each block to whether it can be reached. Returns false if memory ran out.
static bool mark_reachable(weft_arena *scratch, const weft_region *region) {
  uint32_t count = 0;
  for (weft_block *block = region->first; block; block = block->next, count++)
    block->mark = block == region->first;
  weft_block **stack = WEFT_NEW(scratch, weft_block *, count);
  if (!stack)
    return false;
  stack[0] = region->first;
  for (uint32_t depth = 1; depth;) {
    weft_edges edges = weft_block_edges(stack[--depth]);
    for (uint32_t i = 0; i < edges.count; i++) {
      if (!edges.items[i].block->mark)
        stack[depth++] = edges.items[i].block;
      edges.items[i].block->mark = true;
    }
  }
  return true;
}

static bool erase_unmarked_blocks(weft_context *context, const weft_region *region) {
  bool changed = false;
  for (const weft_block *block = region->first; block; block = block->next)
    for (weft_op *op = block->first; op && !block->mark; op = op->next)
      weft_op_drop_references(op);
  for (weft_block *block = region->first, *next; block; block = next) {
    next = block->next;
    if (!block->mark) {
      weft_block_erase(context, block);
      changed = true;
    }
  }
  return changed;
}

bool weft_erase_unreachable_blocks(weft_context *context, weft_op *root) {
  bool changed = false;
  for (const weft_op *op = root; op; op = weft_walk_next(root, op)) {
    weft_regions regions = weft_op_regions(op);
    for (uint32_t i = 0; i < regions.count; i++) {
      const weft_region *region = &regions.items[i];
      weft_arena_mark mark = weft_arena_save(&context->scratch);
      if (region->first && region->first->next && mark_reachable(&context->scratch, region))
        changed |= erase_unmarked_blocks(context, region);
      weft_arena_rewind(&context->scratch, mark);
    }
  }
  return changed;
}
