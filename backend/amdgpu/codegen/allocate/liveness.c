// liveness.c: finds when each value is live, by walking back from its uses to its definition.
#include "amdgpu/codegen/allocate/allocator.h"

#include <stdlib.h>

enum { DEEPEST_LOOP = 8, LOOP_TRIPS_LOG2 = 3 };

bool weft_ranges_add(weft_arena *arena, weft_ranges *ranges, weft_range range) {
  uint32_t last = ranges->count; // ranges mostly come in order
  while (last && (ranges->items[last - 1].start > range.end + 1 ||
                  (ranges->items[last - 1].start > range.end && ranges->items[last - 1].content != range.content)))
    last--;
  uint32_t first = last;
  for (; first && ranges->items[first - 1].end + (ranges->items[first - 1].content == range.content) >= range.start;
       first--) {
    range.start = ranges->items[first - 1].start < range.start ? ranges->items[first - 1].start : range.start;
    range.end = ranges->items[first - 1].end > range.end ? ranges->items[first - 1].end : range.end;
  }
  uint32_t later = ranges->count - last;
  if (!WEFT_PUSH(arena, *ranges, range))
    return false;
  memmove(ranges->items + first + 1, ranges->items + last, later * sizeof range);
  ranges->items[first] = range;
  ranges->count = first + 1 + later;
  return true;
}

// ---- Ticks and loops

static bool add_life(weft_allocation *self, weft_value *value) {
  value->mark = self->lives.count;
  return WEFT_PUSH(&self->round, self->lives,
                   (weft_life){.value = value, .run = weft_amdgpu_run(self->function, value->type)});
}

static bool number_block(weft_allocation *self, weft_block *block) {
  weft_block_span *span = &self->blocks[block->mark];
  bool ok = true;
  uint32_t unchanged = self->lives.count; // the first value that no change of the active lanes has followed
  span->start = self->tick_count++;
  for (uint32_t i = 0; i < block->argument_count; i++)
    ok &= add_life(self, block->arguments[i]);
  block->is_reordered = true; // `order` is no longer what weft_op_is_before left there
  for (weft_op *op = block->first; op; op = op->next) {
    const weft_isa_key *key = weft_amdgpu_key(self->function, op);
    op->order = self->tick_count;
    self->tick_count = weft_write_tick(op) + 1;
    self->has_calls |= weft_op_is(op, &weft_low_func_call_info);
    if (key && weft_amdgpu_changes_lanes(self->function, key)) {
      span->changes_lanes = true;
      for (; unchanged < self->lives.count; unchanged++)
        self->lives.items[unchanged].lanes_change = op->order;
    }
    for (uint32_t i = 0; i < op->result_count; i++)
      ok &= add_life(self, &op->results[i]);
  }
  span->end = self->tick_count - 1;
  return ok;
}

// Every cycle lies within the stretches that go from a block to the last that branches back to it.
static uint32_t loop_end(const weft_block *block) {
  uint32_t end = 0;
  for (const weft_edge *edge = block->incoming; edge; edge = edge->next)
    if (edge->owner->block->mark >= block->mark && edge->owner->block->mark + 1 > end)
      end = edge->owner->block->mark + 1;
  return end;
}

// Sets the depth of each block. `stretches` gets, for each, the ticks of the outermost loop round it if that changes
// which lanes are active.
static bool find_loops(weft_allocation *self, uint32_t count, weft_range *stretches) {
  uint32_t *endings = WEFT_NEW(&self->round, uint32_t, count + 1), depth = 0, first = 0;
  bool changes_lanes = false;
  for (const weft_block *block = self->function->body->first; endings && block; block = block->next) {
    uint32_t index = block->mark, end = loop_end(block);
    first = depth ? first : index;
    changes_lanes = (depth && changes_lanes) || self->blocks[index].changes_lanes;
    if (end) {
      endings[end]++;
      depth++;
    }
    self->blocks[index].depth = depth;
    depth -= endings[index + 1];
    for (uint32_t i = first; self->blocks[index].depth && !depth && changes_lanes && i <= index; i++)
      stretches[i] = (weft_range){self->blocks[first].start, self->blocks[index].end, 0};
  }
  return endings != NULL;
}

// ---- Gates, which let the walk leap over runs of blocks

// The nearest block before `end` that is the only way into those from there up to `end`, each of which leads on to
// `end`. What is live into `end` and not defined in between is live in all of them. NULL if none is near.
static const weft_block *find_gate(const weft_block *end) {
  // By their distance from `end`: the blocks that branch to those seen so far, and those known to lead to `end`.
  uint64_t sources = 1, leaders = 1;
  uint32_t distance = 0;
  for (const weft_block *block = end; block && distance < 64 && sources >> distance; block = block->previous) {
    if (distance && sources >> distance == 1 && !loop_end(block))
      return leaders == UINT64_MAX >> (63 - distance) ? block : NULL;
    for (const weft_edge *edge = block->incoming; edge; edge = edge->next) {
      uint32_t source = edge->owner->block->mark;
      if (source >= end->mark || end->mark - source >= 64)
        return NULL;
      sources |= UINT64_C(1) << (end->mark - source);
      leaders |= (leaders >> distance & 1) << (end->mark - source);
    }
    distance++;
  }
  return NULL;
}

// Follows gates as far back as `home`, and shortens the way for next time. So later homes must be asked about first.
static const weft_block *farthest_gate(const weft_block **gates, const weft_block *block, const weft_block *home) {
  const weft_block *farthest = block;
  while (gates[farthest->mark] && gates[farthest->mark]->mark >= home->mark)
    farthest = gates[farthest->mark];
  for (const weft_block *next; block != farthest; block = next) {
    next = gates[block->mark];
    gates[block->mark] = farthest;
  }
  return farthest;
}

// ---- One value

typedef struct walk {
  weft_allocation *allocation;
  const weft_range *stretches;
  uint32_t *ends;   // the last tick of each block at which the value is live
  uint32_t *visits; // the mark, plus one, of the last value that was live in each
  const weft_block **gates;
  WEFT_VECTOR(const weft_block *) blocks;
  WEFT_VECTOR(weft_range) runs; // the ticks at which the value is live, in any order
} walk;

static bool reach(walk *self, const weft_life *life, const weft_block *block, uint32_t tick) {
  bool is_new = self->visits[block->mark] != life->value->mark + 1;
  self->visits[block->mark] = life->value->mark + 1;
  self->ends[block->mark] = is_new || tick > self->ends[block->mark] ? tick : self->ends[block->mark];
  return !is_new || WEFT_PUSH(&self->allocation->round, self->blocks, block);
}

// Some instructions write a result before they have read all that they need.
static uint32_t last_read(weft_amdgpu_function *function, const weft_use *use) {
  const weft_op *op = use->owner;
  const weft_isa_key *key = op->result_count ? weft_amdgpu_key(function, op) : NULL;
  if (!key || !weft_amdgpu_writes_early(function, key))
    return op->order;
  int tied = weft_low_tied_operand(op, key, 0);
  return tied >= 0 && &op->operands[tied] == use ? op->order : weft_write_tick(op);
}

static uint64_t frequency(const weft_allocation *self, const weft_block *block) {
  uint32_t depth = self->blocks[block->mark].depth;
  return UINT64_C(1) << LOOP_TRIPS_LOG2 * (depth < DEEPEST_LOOP ? depth : DEEPEST_LOOP);
}

// Whether a result is an instruction's, with no tie, or a call's. The second can go straight to a slot, and is left
// alone if it is pinned, perhaps where the next call would overwrite it.
static bool writes_only_active_lanes(weft_allocation *self, const weft_life *life) {
  const weft_op *op = weft_value_op(life->value);
  if (weft_op_is(op, &weft_low_func_call_info))
    return life->run.place == WEFT_LOW_UNPLACED;
  const weft_isa_key *key = weft_amdgpu_key(self->function, op);
  return key && weft_low_tied_operand(op, key, life->value->index) < 0 && !weft_map_get(&self->fates, life->value);
}

// An instruction leaves the inactive lanes of its result as they were. In a loop that lanes drop out of, those hold
// what earlier trips computed, so the registers are taken all the way round, unless a tie says where those lanes come
// from.
static bool keeps_inactive_lanes(weft_allocation *self, const weft_life *life) {
  const weft_op *op = weft_value_op(life->value);
  if (!op || !life->run.registers->is_per_lane || !writes_only_active_lanes(self, life))
    return false;
  for (const weft_use *use = life->value->uses; use; use = use->next) {
    const weft_op *user = use->owner;
    const weft_isa_key *key = weft_amdgpu_key(self->function, user);
    if (user->block != op->block || !key || (life->lanes_change && life->lanes_change < user->order) ||
        (user->result_count && weft_low_tied_operand(user, key, 0) >= 0))
      return true;
  }
  return false;
}

// Whether a value is a slot that stands in for the registers of an instruction's result.
static bool stands_in(weft_allocation *self, const weft_value *value) {
  weft_low_run run = weft_amdgpu_run(self->function, value->type);
  return weft_amdgpu_takes_fresh_result(self->function, weft_value_op(value)) && run.registers->is_per_lane &&
         (run.is_spilled || weft_map_get(&self->fates, value) == weft_spilled_fate);
}

static bool must_stretch(weft_allocation *self, const weft_life *life) {
  const weft_op *user = life->value->uses ? life->value->uses->owner : NULL;
  if (weft_op_is(user, &weft_low_copy_info) && stands_in(self, user->results))
    return false;
  return stands_in(self, life->value) || keeps_inactive_lanes(self, life);
}

// For a value that is live at the start of `block`.
static bool reach_predecessors(walk *self, const weft_life *life, const weft_block *block) {
  const weft_block_span *spans = self->allocation->blocks;
  const weft_block *gate = farthest_gate(self->gates, block, weft_value_block(life->value));
  if (gate != block)
    return reach(self, life, gate, spans[gate->mark].end) &&
           WEFT_PUSH(&self->allocation->round, self->runs,
                     (weft_range){spans[gate->mark].end, spans[block->mark].start, 0});
  bool ok = true;
  for (const weft_edge *edge = block->incoming; edge; edge = edge->next)
    ok &= reach(self, life, edge->owner->block, spans[edge->owner->block->mark].end);
  return ok;
}

static int compare_ranges(const void *a, const void *b) {
  uint32_t left = ((const weft_range *)a)->start, right = ((const weft_range *)b)->start;
  return (left > right) - (left < right);
}

// Whether the value is live at the end of a block, and from there on into the next in the layout.
static bool runs_on(const walk *self, const weft_block *block, const weft_life *life, uint32_t birth) {
  if (!block || !block->next || self->visits[block->mark] != life->value->mark + 1 ||
      self->visits[block->mark + 1] != life->value->mark + 1)
    return false;
  const weft_block_span *next = &self->allocation->blocks[block->mark + 1];
  return self->ends[block->mark] + 1 == next->start && (birth <= next->start || birth > next->end);
}

// Joins the runs of blocks that have been reached to those that were leapt over. The first block defines the value.
static bool collect_ranges(walk *self, weft_life *life, uint32_t birth) {
  for (uint32_t i = 0; i < self->blocks.count; i++) {
    const weft_block *first = self->blocks.items[i], *last = first;
    if (runs_on(self, first->previous, life, birth))
      continue;
    while (runs_on(self, last, life, birth))
      last = last->next;
    weft_range range = {i ? self->allocation->blocks[first->mark].start : birth, self->ends[last->mark], 0};
    if (!WEFT_PUSH(&self->allocation->round, self->runs, range))
      return false;
  }
  if (self->runs.count > 1)
    qsort(self->runs.items, self->runs.count, sizeof *self->runs.items, compare_ranges);
  bool ok = true;
  for (uint32_t i = 0; ok && i < self->runs.count; i++)
    ok = weft_ranges_add(&self->allocation->round, &life->ranges, self->runs.items[i]);
  return ok;
}

static bool find_ranges(walk *self, weft_life *life) {
  weft_allocation *allocation = self->allocation;
  const weft_block *home = weft_value_block(life->value);
  const weft_op *definition = weft_value_op(life->value);
  uint32_t birth = definition ? weft_write_tick(definition) : allocation->blocks[home->mark].start;
  self->blocks.count = self->runs.count = 0;
  bool ok = reach(self, life, home, birth);
  life->traffic = frequency(allocation, home);
  for (const weft_use *use = life->value->uses; use; use = use->next) {
    ok &= reach(self, life, use->owner->block, last_read(allocation->function, use));
    life->traffic += frequency(allocation, use->owner->block);
  }
  for (uint32_t i = 1; ok && i < self->blocks.count; i++)
    ok = reach_predecessors(self, life, self->blocks.items[i]);
  ok = ok && collect_ranges(self, life, birth);
  weft_range stretch = self->stretches[home->mark];
  return ok && (!stretch.end || !must_stretch(allocation, life) ||
                weft_ranges_add(&allocation->round, &life->ranges, stretch));
}

bool weft_find_lives(weft_allocation *self) {
  uint32_t count = 0;
  for (weft_block *block = self->function->body->first; block; block = block->next)
    block->mark = count++;
  weft_range *stretches = WEFT_NEW(&self->round, weft_range, count);
  walk state = {.allocation = self,
                .stretches = stretches,
                .ends = WEFT_NEW(&self->round, uint32_t, count),
                .visits = WEFT_NEW(&self->round, uint32_t, count),
                .gates = WEFT_NEW(&self->round, const weft_block *, count)};
  self->blocks = WEFT_NEW(&self->round, weft_block_span, count);
  bool ok = stretches && state.ends && state.visits && state.gates && self->blocks;
  for (weft_block *block = self->function->body->first; ok && block; block = block->next) {
    state.gates[block->mark] = find_gate(block);
    ok = number_block(self, block);
  }
  ok = ok && find_loops(self, count, stretches);
  for (uint32_t i = self->lives.count; ok && i--;)
    ok = !self->lives.items[i].run.registers || find_ranges(&state, &self->lives.items[i]);
  return ok;
}
