// loops.c: finds the loops of a graph, reducible or not.
//
// A loop is a strongly connected component, and its entries are the blocks that a jump from outside it reaches. Once
// the jumps to its entries are set aside, the components that remain are the loops inside it. This is the forest of
// Steensgaard ("Sequentializing Program Dependence Graphs for Irreducible Programs", 1993). As each entry can be
// reached without passing through the loop, a value that is used on some trip was defined before the loop or on that
// same trip: only the arguments of the entries have to be carried round.
//
// Components are found by Tarjan's search (SIAM J. Computing 1(2), 1972), so a block is visited once for each loop that
// it is in, which the nesting limit bounds.
#include "passes/lift/graph.h"

#include "weft/text.h"

typedef struct vertex {
  struct vertex *parent; // in the search
  weft_lift_node *node;
  uint32_t number, low; // 0 until it is visited, and FINISHED once it is in a component
  uint32_t next_jump;
} vertex;

#define FINISHED UINT32_MAX

// A loop, or the whole graph, and where its blocks are in `members`.
typedef struct span {
  weft_lift_loop *loop;
  uint32_t start, end, depth;
} span;

typedef struct search {
  weft_lift_graph *graph;
  vertex *vertices;         // one for each node
  vertex **members;         // ordered so that each loop is a run
  vertex **sorted, **stack; // the next order of the current span; the vertices that are in no component yet
  uint32_t sorted_count, stack_count, visit_count;
  span current;
  WEFT_VECTOR(span) spans; // still to be searched
} search;

static bool jumps_to_itself(const weft_lift_node *node) {
  for (uint32_t i = 0; i < node->jump_count; i++)
    if (node->jumps[i].target == node)
      return true;
  return false;
}

// Makes a loop of the vertices that were sorted from `start` on.
static bool add_loop(search *self, uint32_t start) {
  if (self->current.depth == WEFT_NESTING_LIMIT)
    return weft_lift_report_depth(self->graph->context, self->sorted[start]->node->block->last->loc);
  weft_lift_loop *loop = WEFT_NEW(self->graph->arena, weft_lift_loop, 1);
  if (!loop)
    return false;
  loop->head = (weft_lift_node){.loop = self->current.loop, .heads = loop};
  loop->latch.loop = loop;
  for (uint32_t i = start; i < self->sorted_count; i++)
    self->sorted[i]->node->loop = loop;
  return WEFT_PUSH(self->graph->arena, self->spans, (span){loop, start, self->sorted_count, self->current.depth + 1});
}

static bool finish_component(search *self, const vertex *root) {
  uint32_t start = self->sorted_count;
  while (root->number != FINISHED) {
    vertex *member = self->stack[--self->stack_count];
    member->number = FINISHED;
    self->sorted[self->sorted_count++] = member;
  }
  return (self->sorted_count - start == 1 && !jumps_to_itself(root->node)) || add_loop(self, start);
}

static vertex *visit(search *self, vertex *next, vertex *parent) {
  next->parent = parent;
  next->number = next->low = ++self->visit_count;
  return self->stack[self->stack_count++] = next;
}

// Follows the next jump of a vertex, and returns the vertex to go on from. Those outside the span are all FINISHED.
static vertex *follow_jump(search *self, vertex *from) {
  const weft_block *block = from->node->jumps[from->next_jump++].target->block;
  vertex *next = block ? &self->vertices[block->mark] : NULL;
  if (next && !next->number)
    return visit(self, next, from);
  if (next && next->number < from->low)
    from->low = next->number;
  return from;
}

static bool search_from(search *self, vertex *root) {
  for (vertex *at = visit(self, root, NULL); at;) {
    if (at->next_jump < at->node->jump_count) {
      at = follow_jump(self, at);
      continue;
    }
    if (at->low == at->number && !finish_component(self, at))
      return false;
    if (at->parent && at->low < at->parent->low)
      at->parent->low = at->low;
    at = at->parent;
  }
  return true;
}

// Notes the entries that a node's jumps make, into the loops just found.
static bool add_entries(search *self, const weft_lift_node *node) {
  for (uint32_t i = 0; i < node->jump_count; i++) {
    weft_lift_node *target = node->jumps[i].target;
    weft_lift_loop *loop = target->block ? target->loop : NULL;
    if (!loop || loop == node->loop || loop->head.loop != self->current.loop || target->is_entry)
      continue;
    target->is_entry = true;
    if (!WEFT_PUSH(self->graph->arena, loop->entries, target))
      return false;
  }
  return true;
}

static void redirect_jumps(const weft_lift_node *node) {
  for (uint32_t i = 0; i < node->jump_count; i++) {
    weft_lift_node *target = node->jumps[i].target;
    if (target->is_entry)
      node->jumps[i].target = target->loop == node->loop ? &target->loop->latch : &target->loop->head;
  }
}

// Finds the loops directly inside the current span.
static bool search_span(search *self) {
  uint32_t start = self->current.start, end = self->current.end;
  self->sorted_count = start;
  self->visit_count = 0;
  for (uint32_t i = start; i < end; i++)
    *self->members[i] = (vertex){.node = self->members[i]->node};
  for (uint32_t i = start; i < end; i++)
    if (!self->members[i]->number && !search_from(self, self->members[i]))
      return false;
  for (uint32_t i = start; i < end; i++)
    if (!add_entries(self, self->members[i]->node))
      return false;
  for (uint32_t i = start; i < end; i++) {
    self->members[i] = self->sorted[i];
    redirect_jumps(self->members[i]->node);
  }
  return true;
}

bool weft_lift_find_loops(weft_lift_graph *graph) {
  uint32_t count = graph->node_count;
  search self = {.graph = graph,
                 .vertices = WEFT_NEW(graph->arena, vertex, count),
                 .members = WEFT_NEW(graph->arena, vertex *, count),
                 .sorted = WEFT_NEW(graph->arena, vertex *, count),
                 .stack = WEFT_NEW(graph->arena, vertex *, count)};
  if (!self.vertices || !self.members || !self.sorted || !self.stack ||
      !WEFT_PUSH(graph->arena, self.spans, (span){.end = count}))
    return false;
  for (uint32_t i = 0; i < count; i++) {
    self.vertices[i].node = &graph->nodes[i];
    self.members[i] = &self.vertices[i];
  }
  while (self.spans.count) {
    self.current = self.spans.items[--self.spans.count];
    if (!search_span(&self))
      return false;
  }
  for (uint32_t i = 0; i < count; i++)
    for (uint32_t k = 0; k < graph->nodes[i].jump_count; k++)
      graph->nodes[i].jumps[k].target->predecessor_count++;
  return true;
}
