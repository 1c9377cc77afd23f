// loops.c: finds the loops of a graph, reducible or not.
//
// A natural loop is a block and those that it dominates and that lead back to it. These are found innermost first, and
// each is then contracted to one vertex (Tarjan, "Testing Flow Graph Reducibility", 1974), so a block is looked at for
// just one of them however deep they nest.
//
// Any cycle that is left among the vertices of a loop, or outside all loops, is irreducible. Each strongly connected
// component (Tarjan, SIAM J. Computing 1(2), 1972) is then a loop, whose entries are the vertices that a jump from
// outside it reaches. Once the jumps to its entries are set aside, the components that remain are the loops inside it
// (Steensgaard, "Sequentializing Program Dependence Graphs for Irreducible Programs", 1993). A vertex is visited once
// for each of these that it is in, which the nesting limit bounds.
//
// As each entry can be reached without passing through its loop, a value that is used on some trip was defined before
// the loop or on that same trip: only the arguments of the entries have to be carried round.
//
// All searches follow jumps backwards, because the jumps into a contracted loop are just those to its first block.
#include "passes/lift/graph.h"

#include "ir/dominance.h"
#include "weft/text.h"

typedef struct vertex vertex;

typedef struct arrival {
  weft_lift_jump *jump;
  vertex *source;
  const struct arrival *next;
} arrival;

struct vertex {
  weft_lift_node *node; // of a block; once the natural loop that it starts is contracted, the head of that
  const arrival *arrivals;
  vertex *container; // a vertex that it has been contracted into, or NULL

  // Of the search for components.
  vertex *parent;
  const arrival *next_arrival;
  uint32_t number, low; // 0 until it is visited, and FINISHED once it is in a component
};

#define FINISHED UINT32_MAX

// A loop, or the whole graph, and where its vertices are in `members`.
typedef struct span {
  weft_lift_loop *loop;
  uint32_t start, end, depth;
} span;

typedef struct search {
  weft_lift_graph *graph;
  vertex *vertices;         // one for each block, in the preorder of the dominator tree
  vertex **members;         // ordered so that each loop is a run
  vertex **sorted, **stack; // the next order of the current span; the vertices that are in no component yet
  uint32_t sorted_count, stack_count, visit_count;
  span current;
  WEFT_VECTOR(span) spans; // still to be searched
} search;

// The vertex that a jump now comes from. The way to it is halved.
static vertex *source_of(const arrival *edge) {
  vertex *at = edge->source;
  for (; at->container; at = at->container)
    if (at->container->container)
      at->container = at->container->container;
  return at;
}

// Sends the jumps to a loop's entries to its head or its latch. `members` are its vertices, which are in it already.
static bool connect_entries(search *self, weft_lift_loop *loop, vertex *const *members, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) {
    weft_lift_node *node = members[i]->node;
    const arrival *edge = members[i]->arrivals;
    while (edge && (edge->jump->target != node || source_of(edge)->node->loop == loop))
      edge = edge->next;
    if (!edge)
      continue;
    if (!WEFT_PUSH(self->graph->arena, loop->entries, node))
      return false;
    for (edge = members[i]->arrivals; edge; edge = edge->next)
      if (edge->jump->target == node)
        edge->jump->target = source_of(edge)->node->loop == loop ? &loop->latch : &loop->head;
  }
  return true;
}

static weft_lift_loop *new_loop(search *self, weft_lift_loop *outer) {
  weft_lift_loop *loop = WEFT_NEW(self->graph->arena, weft_lift_loop, 1);
  if (loop)
    *loop = (weft_lift_loop){.head = {.loop = outer, .heads = loop}, .latch.loop = loop};
  return loop;
}

// ---- Irreducible loops

// Makes a loop of the vertices that were sorted from `start` on.
static bool add_irreducible_loop(search *self, uint32_t start) {
  if (self->current.depth == WEFT_NESTING_LIMIT)
    return weft_lift_report_depth(self->graph->context, weft_lift_first_block(self->sorted[start]->node)->last->loc);
  weft_lift_loop *loop = new_loop(self, self->current.loop);
  for (uint32_t i = start; i < self->sorted_count; i++)
    self->sorted[i]->node->loop = loop;
  return loop && connect_entries(self, loop, self->sorted + start, self->sorted_count - start) &&
         WEFT_PUSH(self->graph->arena, self->spans, (span){loop, start, self->sorted_count, self->current.depth + 1});
}

static bool finish_component(search *self, const vertex *root) {
  uint32_t start = self->sorted_count;
  while (root->number != FINISHED) {
    vertex *member = self->stack[--self->stack_count];
    member->number = FINISHED;
    self->sorted[self->sorted_count++] = member;
  }
  return self->sorted_count - start == 1 || add_irreducible_loop(self, start);
}

static vertex *visit(search *self, vertex *next, vertex *parent) {
  next->parent = parent;
  next->next_arrival = next->arrivals;
  next->number = next->low = ++self->visit_count;
  return self->stack[self->stack_count++] = next;
}

// Follows back the next jump to a vertex, and returns the vertex to go on from. This never leaves the span, since the
// jumps from outside it go to its head.
static vertex *follow_arrival(search *self, vertex *from) {
  const arrival *edge = from->next_arrival;
  from->next_arrival = edge->next;
  if (edge->jump->target != from->node)
    return from;
  vertex *next = source_of(edge);
  if (!next->number)
    return visit(self, next, from);
  if (next->number < from->low)
    from->low = next->number;
  return from;
}

static bool search_from(search *self, vertex *root) {
  for (vertex *at = visit(self, root, NULL); at;) {
    if (at->next_arrival) {
      at = follow_arrival(self, at);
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

// Finds the loops directly inside the current span.
static bool search_span(search *self) {
  uint32_t start = self->current.start, end = self->current.end;
  self->sorted_count = start;
  self->visit_count = 0;
  for (uint32_t i = start; i < end; i++)
    self->members[i]->number = 0;
  for (uint32_t i = start; i < end; i++)
    if (!self->members[i]->number && !search_from(self, self->members[i]))
      return false;
  for (uint32_t i = start; i < end; i++)
    self->members[i] = self->sorted[i];
  return true;
}

// Finds all loops among the first `count` members, which are those of `outer`.
static bool find_irreducible_loops(search *self, weft_lift_loop *outer, uint32_t count) {
  self->current = (span){.loop = outer, .end = count};
  while (search_span(self)) {
    if (!self->spans.count)
      return true;
    self->current = self->spans.items[--self->spans.count];
  }
  return false;
}

// ---- Natural loops

// Puts the source of a jump in a loop, which has `count` members so far, and returns how many it has now.
static uint32_t gather(search *self, weft_lift_loop *loop, uint32_t count, const arrival *edge) {
  vertex *source = source_of(edge);
  if (source->node->loop == loop)
    return count;
  source->node->loop = loop;
  self->members[count] = source;
  return count + 1;
}

// Finds and contracts the natural loop that starts at a block, if any does. Those inside it must be contracted already.
static bool contract_natural_loop(search *self, vertex *first, uint32_t dominated_count) {
  weft_lift_loop *loop = NULL;
  uint32_t count = 1;
  self->members[0] = first;
  for (const arrival *edge = first->arrivals; edge; edge = edge->next) {
    if (edge->source < first || edge->source >= first + dominated_count)
      continue;
    first->node->loop = loop = loop ? loop : new_loop(self, NULL);
    if (!loop)
      return false;
    count = gather(self, loop, count, edge);
  }
  if (!loop)
    return true;
  for (uint32_t i = 1; i < count; i++)
    for (const arrival *edge = self->members[i]->arrivals; edge; edge = edge->next)
      count = gather(self, loop, count, edge);
  if (!connect_entries(self, loop, &first, 1) || !find_irreducible_loops(self, loop, count))
    return false;
  for (uint32_t i = 0; i < count; i++)
    self->members[i]->container = self->members[i] == first ? NULL : first;
  first->node = &loop->head;
  return true;
}

// ---- The whole graph

static bool read_vertices(search *self, weft_dominance tree) {
  for (uint32_t i = self->graph->node_count; i-- > 0;) {
    vertex *source = &self->vertices[tree.nodes[i].start];
    weft_lift_node *node = source->node = &self->graph->nodes[i];
    arrival *edges = WEFT_NEW(self->graph->arena, arrival, node->jump_count);
    if (!edges)
      return false;
    for (uint32_t k = 0; k < node->jump_count; k++) {
      vertex *target = &self->vertices[tree.nodes[node->jumps[k].target->block->mark].start];
      edges[k] = (arrival){&node->jumps[k], source, target->arrivals};
      target->arrivals = &edges[k];
    }
  }
  return true;
}

bool weft_lift_find_loops(weft_lift_graph *graph) {
  uint32_t count = graph->node_count, outermost_count = 0;
  weft_dominance tree = weft_dominance_compute(graph->region, graph->arena);
  search self = {.graph = graph,
                 .vertices = WEFT_NEW(graph->arena, vertex, count),
                 .members = WEFT_NEW(graph->arena, vertex *, count),
                 .sorted = WEFT_NEW(graph->arena, vertex *, count),
                 .stack = WEFT_NEW(graph->arena, vertex *, count)};
  if (!tree.nodes || !self.vertices || !self.members || !self.sorted || !self.stack || !read_vertices(&self, tree))
    return false;
  for (uint32_t i = count; i-- > 0;)
    if (!contract_natural_loop(&self, &self.vertices[i], tree.nodes[self.vertices[i].node->block->mark].size))
      return false;
  for (uint32_t i = 0; i < count; i++)
    if (!self.vertices[i].container)
      self.members[outermost_count++] = &self.vertices[i];
  if (!find_irreducible_loops(&self, NULL, outermost_count))
    return false;
  for (uint32_t i = 0; i < count; i++)
    for (uint32_t k = 0; k < graph->nodes[i].jump_count; k++)
      graph->nodes[i].jumps[k].target->predecessor_count++;
  return true;
}
