// relays.c: takes a branch further than its immediate can, by a chain of jumps. That needs no register, nor `scc`.
//
// Stations are at even intervals through the code, and take room only if they are used. Each has one relay for each
// target that branches reach through it, and a jump that takes the code around it past them all.
#include "amdgpu/codegen/finish/layout.h"

typedef WEFT_VECTOR(weft_code_block *) block_list;

typedef struct station {
  weft_map by_target;
  block_list relays; // each is one jump
} station;

typedef struct relayer {
  weft_code *code;
  weft_arena *arena;
  uint32_t reach, interval;
  station *stations; // one is before the first gap at or after its index times the interval
  block_list order;  // the new layout
} relayer;

static weft_code_op *put_jump(weft_code *code, weft_code_block *block, weft_code_block *target, weft_loc loc) {
  weft_isa_step step;
  if (!weft_code_start(code, WEFT_ISA_JOB_JUMP, loc, &step))
    return NULL;
  step.values[0] = (weft_isa_value){0};
  weft_code_op *jump = weft_code_insert(code, block, NULL, &step, loc);
  if (jump)
    jump->target = target;
  return jump;
}

// Each hop goes to the furthest station in reach, until the target is in reach or the chain meets another.
static bool route(relayer *self, weft_code_op *branch) {
  weft_code_block *target = branch->target;
  for (uint32_t from = branch->offset;;) {
    bool is_forward = target->offset > from;
    if ((is_forward ? target->offset - from : from - target->offset) <= self->reach)
      return true;
    uint32_t index = is_forward ? (from + self->reach) / self->interval : (from - self->reach) / self->interval + 1;
    station *stop = &self->stations[index];
    weft_code_block *relay = weft_map_get(&stop->by_target, target);
    if (relay)
      return branch->target = relay, true;
    branch->target = relay = WEFT_NEW(self->arena, weft_code_block, 1);
    if (!relay || !weft_map_set(&stop->by_target, self->arena, target, relay) ||
        !WEFT_PUSH(self->arena, stop->relays, relay) || !(branch = put_jump(self->code, relay, target, branch->loc)))
      return false;
    from = index * self->interval;
  }
}

// Moves `op` and those after it to a new block, with a station in between. Returns that block, or NULL.
static weft_code_block *cut(relayer *self, weft_code_block *block, weft_code_op *op, const station *stop) {
  weft_code_block *rest = WEFT_NEW(self->arena, weft_code_block, 1);
  if (!rest)
    return NULL;
  *rest = (weft_code_block){.first = op, .last = block->last};
  block->last = op->previous;
  *(op->previous ? &op->previous->next : &block->first) = NULL;
  op->previous = NULL;
  bool ok = weft_code_does(self->code, block->last, WEFT_ISA_JOB_JUMP) || put_jump(self->code, block, rest, op->loc);
  for (uint32_t i = 0; ok && i < stop->relays.count; i++)
    ok = WEFT_PUSH(self->arena, self->order, stop->relays.items[i]);
  return ok && WEFT_PUSH(self->arena, self->order, rest) ? rest : NULL;
}

static bool place_stations(relayer *self) {
  uint32_t next = 1;
  for (uint32_t i = 0; i < self->code->blocks.count; i++) {
    weft_code_block *block = &self->code->blocks.items[i];
    if (!WEFT_PUSH(self->arena, self->order, block))
      return false;
    for (weft_code_op *op = block->first; op; op = op->next)
      for (; !op->is_bound && op->offset >= next * self->interval; next++)
        if (self->stations[next].relays.count && !(block = cut(self, block, op, &self->stations[next])))
          return false;
  }
  return true;
}

static bool adopt_order(relayer *self) {
  uint32_t count = self->order.count;
  weft_code_block *blocks = WEFT_NEW(self->arena, weft_code_block, count);
  if (!blocks)
    return false;
  for (uint32_t i = 0; i < count; i++) {
    self->order.items[i]->index = i;
    blocks[i] = *self->order.items[i];
  }
  for (uint32_t i = 0; i < count; i++)
    for (weft_code_op *op = blocks[i].last; op && op->target; op = op->previous)
      op->target = &blocks[op->target->index];
  self->code->blocks.items = blocks;
  self->code->blocks.count = self->code->blocks.capacity = count;
  return true;
}

bool weft_code_relay_branches(weft_code *code, uint32_t reach) {
  relayer self = {.code = code, .arena = code->function->arena, .reach = reach, .interval = reach / 4};
  self.stations = WEFT_NEW(self.arena, station, code->size / self.interval + 1);
  bool ok = self.stations != NULL;
  for (uint32_t i = 0; ok && i < code->blocks.count; i++)
    for (weft_code_op *op = code->blocks.items[i].last; ok && op && op->target; op = op->previous)
      ok = route(&self, op);
  return ok && place_stations(&self) && adopt_order(&self);
}
