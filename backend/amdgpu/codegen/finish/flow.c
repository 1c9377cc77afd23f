// flow.c: sweeps the blocks in reverse postorder, so that it takes about as many sweeps as loops are deep.
#include "amdgpu/codegen/finish/flow.h"

typedef struct node {
  uint8_t *start;          // the state at the start of the block
  struct node *later;      // in reverse postorder
  struct node *parent;     // in the search for that order
  uint32_t next_successor; // the same
  bool is_reached, is_stale, has_start;
} node;

// Returns the entry, which is first in the order. Blocks that it does not reach are left out.
static node *order(const weft_code *code, node *nodes) {
  node *first = NULL;
  nodes->is_reached = true;
  for (node *at = nodes; at;) {
    const weft_code_block *block = &code->blocks.items[at - nodes];
    if (at->next_successor == block->successor_count) {
      at->later = first;
      at->is_stale = true;
      first = at;
      at = at->parent;
      continue;
    }
    node *successor = &nodes[block->successors[at->next_successor++]->index];
    if (!successor->is_reached) {
      successor->is_reached = true;
      successor->parent = at;
      at = successor;
    }
  }
  return first;
}

// Returns whether the state at the start of `target` changed.
static bool join(node *target, const uint8_t *restrict from, size_t size) {
  uint8_t *restrict into = target->start;
  if (!target->has_start) {
    memcpy(into, from, size);
    return target->has_start = true;
  }
  uint8_t changes = 0;
  for (size_t i = 0; i < size; i++) {
    uint8_t greater = into[i] > from[i] ? into[i] : from[i];
    changes |= greater ^ into[i];
    into[i] = greater;
  }
  return changes;
}

static bool settle(weft_code *code, node *nodes, weft_code_walker *walk, void *state, size_t size) {
  node *first = order(code, nodes);
  for (bool has_changed = true; has_changed;) {
    has_changed = false;
    for (node *at = first; at; at = at->later) {
      weft_code_block *block = &code->blocks.items[at - nodes];
      if (!at->is_stale || !block->successor_count)
        continue;
      at->is_stale = false;
      if (!walk(code, block, memcpy(state, at->start, size), false))
        return false;
      for (uint32_t i = 0; i < block->successor_count; i++) {
        node *successor = &nodes[block->successors[i]->index];
        if (join(successor, state, size))
          successor->is_stale = has_changed = true;
      }
    }
  }
  return true;
}

bool weft_code_flow(weft_code *code, weft_code_walker *walk, void *state, size_t size) {
  weft_arena scratch = {.heap = code->function->arena->heap};
  node *nodes = WEFT_NEW(&scratch, node, code->blocks.count);
  uint8_t *states = weft_arena_zeroed(&scratch, code->blocks.count, size);
  bool ok = nodes && states;
  if (ok) {
    for (uint32_t i = 0; i < code->blocks.count; i++)
      nodes[i].start = states + i * size;
    join(nodes, state, size);
  }
  ok = ok && settle(code, nodes, walk, state, size);
  for (uint32_t i = 0; ok && i < code->blocks.count; i++)
    ok = walk(code, &code->blocks.items[i], memcpy(state, nodes[i].start, size), true);
  weft_arena_free(&scratch);
  return ok;
}
