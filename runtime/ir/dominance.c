// Lengauer and Tarjan's algorithm with path compression (ACM TOPLAS 1(1), 1979), which takes O(E log V) on any graph.
// Nothing recurses, since a region may have millions of blocks in a row.
#include "ir/dominance.h"

// Vertices are the reachable blocks, numbered from 1 in depth-first order; 0 is none.
typedef struct vertex {
  const weft_block *block;
  uint32_t parent, next_edge;   // of the depth-first search
  uint32_t semi, dominator;     //
  uint32_t ancestor, best;      // the forest, and the least semidominator on the path up it
  uint32_t bucket, same_bucket; // the vertices whose semidominator this is
} vertex;

typedef struct search {
  const weft_region *region;
  vertex *vertices;
  uint32_t *numbers; // of each block, by its mark
  uint32_t count;
} search;

static uint32_t visit(search *self, const weft_block *block, uint32_t parent) {
  uint32_t v = self->numbers[block->mark] = ++self->count;
  self->vertices[v] = (vertex){.block = block, .parent = parent, .semi = v, .best = v};
  return v;
}

static void number_vertices(search *self) {
  for (uint32_t v = visit(self, self->region->first, 0); v;) {
    vertex *current = &self->vertices[v];
    weft_edges edges = weft_block_edges(current->block);
    if (current->next_edge >= edges.count) {
      v = current->parent;
      continue;
    }
    const weft_block *next = edges.items[current->next_edge++].block;
    if (next && next->region == self->region && !self->numbers[next->mark])
      v = visit(self, next, v);
  }
}

// The vertex with the least semidominator on the path from `v` to just below its root. The way up reverses the links,
// and the way down points each at the root.
static uint32_t evaluate(vertex *vertices, uint32_t v) {
  uint32_t below = 0, top = v;
  while (vertices[top].ancestor && vertices[vertices[top].ancestor].ancestor) {
    uint32_t above = vertices[top].ancestor;
    vertices[top].ancestor = below;
    below = top;
    top = above;
  }
  while (below) {
    uint32_t next = vertices[below].ancestor;
    if (vertices[vertices[top].best].semi < vertices[vertices[below].best].semi)
      vertices[below].best = vertices[top].best;
    vertices[below].ancestor = vertices[top].ancestor;
    top = below;
    below = next;
  }
  return vertices[v].best;
}

static void find_semidominator(search *self, uint32_t w) {
  vertex *vertices = self->vertices;
  for (const weft_edge *edge = vertices[w].block->incoming; edge; edge = edge->next) {
    const weft_block *from = edge->owner->block;
    uint32_t v = from && from->region == self->region && from->last == edge->owner ? self->numbers[from->mark] : 0;
    if (v && vertices[evaluate(vertices, v)].semi < vertices[w].semi)
      vertices[w].semi = vertices[evaluate(vertices, v)].semi;
  }
}

static void find_dominators(search *self) {
  vertex *vertices = self->vertices;
  for (uint32_t w = self->count; w > 1; w--) {
    find_semidominator(self, w);
    uint32_t parent = vertices[w].parent;
    vertices[w].same_bucket = vertices[vertices[w].semi].bucket;
    vertices[vertices[w].semi].bucket = w;
    vertices[w].ancestor = parent;
    for (uint32_t v = vertices[parent].bucket; v; v = vertices[v].same_bucket) {
      uint32_t u = evaluate(vertices, v);
      vertices[v].dominator = vertices[u].semi < vertices[v].semi ? u : parent;
    }
    vertices[parent].bucket = 0;
  }
  for (uint32_t w = 2; w <= self->count; w++)
    if (vertices[w].dominator != vertices[w].semi)
      vertices[w].dominator = vertices[vertices[w].dominator].dominator;
}

// A dominator has a lower number than what it dominates, so sizes add up backwards and runs are handed out forwards.
static void lay_out(const search *self, weft_dominance_node *nodes) {
  vertex *vertices = self->vertices;
  for (uint32_t w = self->count; w > 0; w--) {
    uint32_t size = ++nodes[vertices[w].block->mark].size;
    if (w > 1)
      nodes[vertices[vertices[w].dominator].block->mark].size += size;
  }
  for (uint32_t w = 1; w <= self->count; w++) {
    weft_dominance_node *node = &nodes[vertices[w].block->mark];
    uint32_t *unused = &vertices[vertices[w].dominator].bucket; // the buckets are empty, and free for this
    node->start = *unused;
    *unused += node->size;
    vertices[w].bucket = node->start + 1;
  }
}

weft_dominance weft_dominance_compute(const weft_region *region, weft_arena *arena) {
  uint32_t block_count = 0;
  for (weft_block *block = region->first; block; block = block->next)
    block->mark = block_count++;
  weft_dominance_node *nodes = WEFT_NEW(arena, weft_dominance_node, block_count);
  weft_arena_mark mark = weft_arena_save(arena);
  search self = {region, WEFT_NEW(arena, vertex, block_count + 1), WEFT_NEW(arena, uint32_t, block_count), 0};
  bool has_memory = nodes && self.vertices && self.numbers;
  if (has_memory && region->first) {
    number_vertices(&self);
    find_dominators(&self);
    lay_out(&self, nodes);
  }
  weft_arena_rewind(arena, mark);
  return (weft_dominance){has_memory ? nodes : NULL};
}
