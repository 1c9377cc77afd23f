// relieve.c: reorders a block whose values do not fit, so that fewer are live at once.
//
// An op that writes a resource of bounds.c is an anchor, and those keep their order. Any other is put off until an op
// needs its result, or until the next anchor that it must precede. Of several operands, the one with the most work
// behind it is made first, as Sethi and Ullman would. An op that takes no more registers than it frees does not wait.
#include "amdgpu/codegen/schedule/scheduler.h"

typedef struct job {
  uint32_t waiting; // how many of its operands are still to be made, other than constants
  uint64_t weight;  // about how many ops it stands on
  weft_op *due;     // the first of those that must come before it though it does not use them
  weft_op *next_due;
} job;

typedef WEFT_VECTOR(weft_op *) op_stack;

typedef struct reliever {
  weft_allocation *lives;
  weft_task *tasks;
  job *jobs;           // by position
  uint32_t *uses_left; // of each value
  weft_op *anchor;     // what is placed goes before it
  uint32_t horizon;    // the position of the next op that nothing crosses
  op_stack wanted, candidates;
} reliever;

// The op that makes an operand, if that is in the same block and still to be placed.
static weft_op *missing_maker(const reliever *self, const weft_use *use) {
  weft_op *maker = weft_value_op(use->value);
  return maker && maker->block == use->owner->block && !self->tasks[maker->order].is_placed ? maker : NULL;
}

// A constant is made along with its first user, which therefore does not wait for it.
static bool comes_with(const reliever *self, const weft_op *maker, const weft_op *user) {
  const weft_task *task = &self->tasks[maker->order];
  return !maker->operand_count && task->deadline && task->bound <= self->tasks[user->order].bound;
}

// ---- Placing

static bool is_ready(const reliever *self, const weft_op *op) {
  const weft_task *task = &self->tasks[op->order];
  return !task->is_placed && task->deadline && !self->jobs[op->order].waiting && op->order < self->horizon &&
         task->bound < self->anchor->order;
}

static bool costs_nothing(reliever *self, const weft_op *op) {
  const weft_allocation *lives = self->lives;
  weft_demand cost = {0};
  for (uint32_t i = 0; i < op->result_count; i++)
    weft_demand_add(&cost, weft_demand_of(lives->function, weft_life_of(lives, &op->results[i])->run), 1);
  for (const weft_use *use = op->operands; use < op->operands + op->operand_count; use++)
    weft_demand_add(&cost, weft_demand_of(lives->function, weft_life_of(lives, use->value)->run),
                    (missing_maker(self, use) != NULL) - !--self->uses_left[use->value->mark]);
  for (uint32_t i = 0; i < op->operand_count; i++)
    self->uses_left[op->operands[i].value->mark]++;
  return cost.vectors <= 0 && cost.scalars <= 0;
}

static bool consider_users(reliever *self, const weft_value *value, bool is_new) {
  for (const weft_use *use = value->uses; use; use = use->next) {
    if (use->owner->block != self->anchor->block)
      continue;
    self->jobs[use->owner->order].waiting -= is_new && !comes_with(self, weft_value_op(value), use->owner);
    if (is_ready(self, use->owner) && !WEFT_PUSH(&self->lives->round, self->candidates, use->owner))
      return false;
  }
  return true;
}

static bool place(reliever *self, weft_op *op) {
  bool ok = true;
  self->tasks[op->order].is_placed = true;
  for (uint32_t i = 0; i < op->operand_count; i++) {
    weft_op *constant = missing_maker(self, &op->operands[i]);
    ok &= !constant || place(self, constant);
  }
  if (op != self->anchor)
    weft_move_in_block(op, self->anchor);
  for (uint32_t i = 0; i < op->operand_count; i++)
    if (--self->uses_left[op->operands[i].value->mark] == 1)
      ok &= consider_users(self, op->operands[i].value, false);
  for (uint32_t i = 0; i < op->result_count; i++)
    ok &= consider_users(self, &op->results[i], true);
  return ok;
}

static bool place_candidates(reliever *self) {
  while (self->candidates.count) {
    weft_op *op = self->candidates.items[--self->candidates.count];
    if (is_ready(self, op) && costs_nothing(self, op) && !place(self, op))
      return false;
  }
  return true;
}

// Leaves the heaviest on top.
static bool want_operands(reliever *self, const weft_op *op) {
  uint32_t first = self->wanted.count;
  for (uint32_t i = op->operand_count; i--;) {
    weft_op *maker = missing_maker(self, &op->operands[i]);
    if (maker && !WEFT_PUSH(&self->lives->round, self->wanted, maker))
      return false;
    weft_op **top = maker && self->wanted.count > first + 1 ? &self->wanted.items[self->wanted.count - 1] : NULL;
    if (top && self->jobs[top[-1]->order].weight > self->jobs[maker->order].weight) {
      top[0] = top[-1];
      top[-1] = maker;
    }
  }
  return true;
}

static bool place_anchor(reliever *self) {
  bool ok = true;
  for (weft_op *op = self->jobs[self->anchor->order].due; ok && op; op = self->jobs[op->order].next_due)
    ok = WEFT_PUSH(&self->lives->round, self->wanted, op);
  ok = ok && want_operands(self, self->anchor);
  while (ok && (ok = place_candidates(self)) && self->wanted.count) {
    weft_op *op = self->wanted.items[self->wanted.count - 1];
    if (self->tasks[op->order].is_placed)
      self->wanted.count--;
    else
      ok = self->jobs[op->order].waiting ? want_operands(self, op) : place(self, op);
  }
  return ok && place(self, self->anchor);
}

// ---- Blocks

static void describe(reliever *self, weft_op *op) {
  job *own = &self->jobs[op->order];
  own->weight = 1;
  for (uint32_t i = 0; i < op->operand_count; i++) {
    const weft_op *maker = missing_maker(self, &op->operands[i]);
    own->waiting += maker && !comes_with(self, maker, op);
    if (maker && self->tasks[maker->order].deadline && own->weight < UINT32_MAX)
      own->weight += self->jobs[maker->order].weight;
  }
  // One that is used before its deadline is placed then, for its user's sake.
  uint32_t deadline = self->tasks[op->order].deadline;
  for (uint32_t i = 0; i < op->result_count; i++)
    for (const weft_use *use = op->results[i].uses; use; use = use->next)
      if (use->owner->block == op->block && use->owner->order <= deadline &&
          self->tasks[use->owner->order].deadline <= deadline)
        return;
  if (deadline) {
    own->next_due = self->jobs[deadline].due;
    self->jobs[deadline].due = op;
  }
}

static bool relieve_block(reliever *self, weft_block *block) {
  const weft_block_span *span = &self->lives->blocks[block->mark];
  for (weft_op *op = block->first; op; op = op->next)
    describe(self, op);
  for (uint32_t tick = span->start; tick <= span->end; tick++) {
    if (!self->tasks[tick].op || self->tasks[tick].deadline)
      continue;
    while (self->horizon < tick || !self->tasks[self->horizon].is_wall)
      self->horizon++;
    self->anchor = self->tasks[tick].op;
    if (!place_anchor(self))
      return false;
  }
  return true;
}

uint64_t weft_excess(const weft_demand *pressure, uint32_t first, uint32_t last, weft_demand limit) {
  uint64_t excess = 0;
  for (const weft_demand *at = pressure + first; at <= pressure + last; at++)
    excess += (uint64_t)(at->vectors > limit.vectors ? at->vectors - limit.vectors : 0) +
              (uint64_t)(at->scalars > limit.scalars ? at->scalars - limit.scalars : 0);
  return excess;
}

bool weft_relieve(weft_allocation *lives, weft_task *tasks, const weft_demand *pressure, weft_demand limit) {
  reliever self = {lives, tasks, .jobs = WEFT_NEW(&lives->round, job, lives->tick_count),
                   .uses_left = WEFT_NEW(&lives->round, uint32_t, lives->lives.count)};
  bool ok = self.jobs && self.uses_left && weft_find_deadlines(lives, tasks);
  for (uint32_t i = 0; ok && i < lives->lives.count; i++)
    for (const weft_use *use = lives->lives.items[i].value->uses; use; use = use->next)
      self.uses_left[i]++;
  for (weft_block *block = lives->function->body->first; ok && block; block = block->next)
    if (weft_excess(pressure, lives->blocks[block->mark].start, lives->blocks[block->mark].end, limit))
      ok = relieve_block(&self, block);
  return ok;
}
