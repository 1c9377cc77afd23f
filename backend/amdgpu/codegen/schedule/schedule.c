// schedule.c: goes down each block as the hardware would, and brings later ops up to the cursor.
//
// A load comes up when its first use is nearer than the time that it takes. Other waves run meanwhile, so each needs to
// cover only its share. Loads may use any registers that cost no occupancy. When the op at the cursor would stall, one
// of the next few that would not comes up, if that needs no more registers than the function has anyway.
#include "amdgpu/codegen/schedule/scheduler.h"

#include "ir/context.h"

enum {
  TICKS_PER_OP = 2,
  LOOKAHEAD = 6,     // ops, for one that does not stall
  ADDRESS_DEPTH = 4, // of the arithmetic that comes up with a load
  SLACK = 8,         // the registers of each class that alignment and the compiler's own moves may need
};

typedef struct scheduler {
  weft_allocation lives;
  weft_task *tasks;
  weft_demand *pressure, peak, budget;
  uint32_t waves;
  weft_op *cursor;                  // the first op that is not placed
  weft_op *loads[WEFT_SPACE_COUNT]; // from each space, the first that is not placed; they keep their order
  uint64_t cycle;
} scheduler;

static weft_task *task_of(const scheduler *self, const weft_op *op) { return &self->tasks[op->order]; }

// The task that makes a value, if that is in the same block.
static weft_task *maker_of(const scheduler *self, const weft_value *value) {
  const weft_op *op = weft_value_op(value);
  return op && op->block == self->cursor->block ? task_of(self, op) : NULL;
}

// When an op could start; UINT64_MAX if an operand is still to be placed.
static uint64_t start_of(const scheduler *self, const weft_op *op) {
  uint64_t start = 0;
  for (uint32_t i = 0; i < op->operand_count; i++) {
    const weft_task *maker = maker_of(self, op->operands[i].value);
    uint64_t finish = !maker ? 0 : maker->is_placed ? maker->finish : UINT64_MAX;
    start = finish > start ? finish : start;
  }
  return start;
}

// An op that is no instruction takes no time, and passes on the wait for its operands.
static void place(scheduler *self, weft_task *task) {
  uint64_t start = start_of(self, task->op);
  if (task->latency) {
    start = start > self->cycle ? start : self->cycle;
    self->cycle = start + 1;
  }
  task->finish = start + task->latency;
  task->is_placed = true;
}

// ---- Bringing up

// Whether a use is the one that frees its value's registers. A value with many uses is not looked into.
static bool frees(const scheduler *self, const weft_use *use) {
  const weft_op *op = use->owner;
  weft_ranges ranges = weft_life_of(&self->lives, use->value)->ranges;
  if (!ranges.count || ranges.items[ranges.count - 1].end != op->order)
    return false;
  uint32_t count = 0;
  for (const weft_use *other = use->value->uses; other; other = other->next)
    if (++count > LOOKAHEAD || (other->owner == op ? other < use : !task_of(self, other->owner)->is_placed))
      return false;
  return true;
}

// How many more registers are taken between the cursor and an op, if that comes up.
static weft_demand cost_of(const scheduler *self, const weft_op *op) {
  const weft_allocation *lives = &self->lives;
  weft_demand cost = {0};
  for (uint32_t i = 0; i < op->result_count; i++)
    weft_demand_add(&cost, weft_demand_of(lives->function, weft_life_of(lives, &op->results[i])->run), 1);
  for (uint32_t i = 0; i < op->operand_count; i++)
    if (frees(self, &op->operands[i]))
      weft_demand_add(&cost, weft_demand_of(lives->function, weft_life_of(lives, op->operands[i].value)->run), -1);
  return cost;
}

static bool has_room(const scheduler *self, const weft_op *op, weft_demand cost, weft_demand limit) {
  for (uint32_t tick = self->cursor->order; tick <= op->order; tick++)
    if ((cost.vectors > 0 && self->pressure[tick].vectors + cost.vectors > limit.vectors) ||
        (cost.scalars > 0 && self->pressure[tick].scalars + cost.scalars > limit.scalars))
      return false;
  return true;
}

// Whether an op after the cursor may come up to it, once its operands have.
static bool is_unbound(const scheduler *self, const weft_task *task) {
  return task->bound < self->cursor->order && (!task->gate || self->tasks[task->gate].is_placed);
}

// When the last op of a phase has come up, so does the marker after it, and the next phase may follow.
static void open_phases(scheduler *self, weft_op *op) {
  for (weft_task *task; op && (task = task_of(self, op))->opening;) {
    if (op->previous->order > task->opening || !is_unbound(self, task))
      return;
    op = op->next;
    place(self, task);
    weft_move_in_block(task->op, self->cursor);
  }
}

// For an op after the cursor that is free to move. Returns whether there was room.
static bool bring_up(scheduler *self, weft_task *task, weft_demand limit) {
  weft_op *op = task->op, *next = op->next;
  weft_demand cost = cost_of(self, op);
  if (!has_room(self, op, cost, limit))
    return false;
  for (uint32_t tick = self->cursor->order; tick <= op->order; tick++)
    weft_demand_add(&self->pressure[tick], cost, 1);
  place(self, task);
  weft_move_in_block(op, self->cursor);
  open_phases(self, next);
  return true;
}

// Whether a task can come up with the arithmetic that it needs, and then not wait for memory.
static bool is_free(const scheduler *self, const weft_task *task, uint32_t depth) {
  if (!is_unbound(self, task) || task->op == self->cursor)
    return false;
  for (uint32_t i = 0; i < task->op->operand_count; i++) {
    const weft_task *maker = maker_of(self, task->op->operands[i].value);
    if (maker && (maker->is_placed ? maker->finish > self->cycle + LOOKAHEAD
                                   : !depth || maker->spaces || maker->op->operand_count > LOOKAHEAD ||
                                         !is_free(self, maker, depth - 1)))
      return false;
  }
  return true;
}

static bool bring_up_with_operands(scheduler *self, weft_task *task) {
  for (uint32_t i = 0; i < task->op->operand_count; i++) {
    weft_task *maker = maker_of(self, task->op->operands[i].value);
    if (maker && !maker->is_placed && !bring_up_with_operands(self, maker))
      return false;
  }
  return bring_up(self, task, self->budget);
}

// ---- Loads

static weft_op *find_load(const scheduler *self, weft_op *op, weft_space space) {
  while (op && !(task_of(self, op)->is_load && task_of(self, op)->spaces >> space & 1))
    op = op->next;
  return op;
}

static bool is_due(const scheduler *self, const weft_task *load) {
  uint32_t horizon = self->cursor->order + TICKS_PER_OP * (LOOKAHEAD + load->latency / self->waves);
  if (load->op->order > horizon)
    return false;
  for (uint32_t i = 0; i < load->op->result_count; i++)
    for (const weft_use *use = load->op->results[i].uses; use; use = use->next)
      if ((use->owner->block == load->op->block ? use->owner : load->op->block->last)->order <= horizon)
        return true;
  return false;
}

static void bring_up_loads(scheduler *self, weft_space space) {
  for (weft_op *load; (load = self->loads[space]);) {
    weft_task *task = task_of(self, load);
    weft_op *next = load->next;
    if (task->spaces != UINT32_C(1) << space || !is_due(self, task) || !is_free(self, task, ADDRESS_DEPTH) ||
        !has_room(self, load, cost_of(self, load), self->budget) || !bring_up_with_operands(self, task))
      return;
    self->loads[space] = find_load(self, next, space);
  }
}

// ---- Blocks

static bool fill_stall(scheduler *self) {
  weft_op *op = self->cursor->next;
  for (uint32_t i = 0; op && i < LOOKAHEAD; i++, op = op->next) {
    weft_task *task = task_of(self, op);
    if (!task->spaces && !task->is_wall && is_unbound(self, task) && start_of(self, op) <= self->cycle &&
        bring_up(self, task, self->peak))
      return true;
  }
  return false;
}

static void schedule_block(scheduler *self, weft_block *block) {
  for (weft_space space = 0; space < WEFT_SPACE_COUNT; space++)
    self->loads[space] = find_load(self, block->first, space);
  for (self->cursor = block->first; self->cursor; self->cursor = self->cursor->next) {
    weft_task *task = task_of(self, self->cursor);
    for (weft_space space = 0; space < WEFT_SPACE_COUNT; space++)
      bring_up_loads(self, space);
    while (task->latency && start_of(self, self->cursor) > self->cycle && fill_stall(self))
      continue;
    place(self, task);
    for (weft_space space = 0; space < WEFT_SPACE_COUNT; space++)
      if (self->loads[space] == self->cursor)
        self->loads[space] = find_load(self, self->cursor->next, space);
  }
}

// ---- Functions

static void set_budget(scheduler *self, weft_demand limit) {
  const weft_amdgpu_function *function = self->lives.function;
  self->waves = weft_amdgpu_occupancy(function, (uint32_t)self->peak.vectors);
  int32_t vectors = (int32_t)weft_amdgpu_registers_for(function, self->waves) - SLACK;
  self->budget = (weft_demand){vectors < limit.vectors ? vectors : limit.vectors, limit.scalars};
  if (self->peak.vectors > limit.vectors)
    self->peak.vectors = limit.vectors;
  if (self->peak.scalars > self->budget.scalars)
    self->peak.scalars = self->budget.scalars;
  if (self->budget.vectors < self->peak.vectors)
    self->budget.vectors = self->peak.vectors;
}

// What the allocator has left is in its last order, which its spills rely on.
static bool is_allocated(const weft_allocation *lives) {
  const weft_attr *mode = weft_op_attr(lives->function->op, WEFT_STR("allocation"));
  bool is_assigned = weft_enum_value(&weft_low_low_allocation_mode_info, mode) == WEFT_LOW_LOW_ALLOCATION_MODE_ASSIGNED;
  for (const weft_life *life = lives->lives.items; life < lives->lives.items + lives->lives.count; life++) {
    if (life->run.is_spilled)
      return true;
    is_assigned &= !life->run.registers || life->run.place != WEFT_LOW_UNPLACED;
  }
  return is_assigned;
}

// Starts afresh, from the order that the ops now have.
static bool survey(scheduler *self, weft_amdgpu_function *function) {
  weft_context *context = function->context;
  weft_arena_free(&self->lives.round);
  *self = (scheduler){.lives = {.function = function, .context = context, .round.heap = &context->heap}};
  self->pressure = weft_find_pressure(&self->lives, false, &self->peak);
  self->tasks = self->pressure ? WEFT_NEW(&self->lives.round, weft_task, self->lives.tick_count) : NULL;
  return self->tasks && weft_find_bounds(&self->lives, self->tasks);
}

// Goes back to the author's order unless the other is nearer to fitting.
static bool lower_pressure(scheduler *self, weft_demand limit) {
  weft_amdgpu_function *function = self->lives.function;
  scheduler written = *self;
  uint32_t last = written.lives.tick_count - 1;
  *self = (scheduler){.lives.round.heap = written.lives.round.heap};
  bool ok = weft_relieve(&written.lives, written.tasks, written.pressure, limit) && survey(self, function);
  if (ok && weft_excess(self->pressure, 0, last, limit) >= weft_excess(written.pressure, 0, last, limit)) {
    for (const weft_task *task = written.tasks; task <= written.tasks + last; task++)
      if (task->op)
        weft_move_in_block(task->op, NULL);
    ok = survey(self, function);
  }
  weft_arena_free(&written.lives.round);
  return ok;
}

// Once ops have crossed the markers, those no longer say which scope an op is in. Fences keep the phases apart instead.
static bool dissolve_scopes(const scheduler *self) {
  weft_context *context = self->lives.context;
  bool has_scopes = false;
  for (const weft_task *task = self->tasks; task < self->tasks + self->lives.tick_count; task++)
    has_scopes |= task->is_wall && weft_op_is(task->op, &weft_low_schedule_begin_info);
  for (const weft_task *task = self->tasks; has_scopes && task < self->tasks + self->lives.tick_count; task++) {
    weft_op *op = task->op;
    bool is_phase = weft_op_is(op, &weft_low_schedule_phase_info);
    if (is_phase && !weft_low_schedule_fence_build(&(weft_builder){context, op->block, op, op->loc}))
      return false;
    if (is_phase || weft_op_is(op, &weft_low_schedule_begin_info) || weft_op_is(op, &weft_low_schedule_end_info))
      weft_op_erase(context, op);
  }
  return true;
}

static bool reorder(scheduler *self, weft_amdgpu_function *function) {
  weft_demand limit = {(int32_t)weft_amdgpu_vector_limit(function) - SLACK,
                       (int32_t)function->scalar->count - 2 * SLACK};
  if ((self->peak.vectors > limit.vectors || self->peak.scalars > limit.scalars) && !lower_pressure(self, limit))
    return false;
  set_budget(self, limit);
  for (weft_block *block = function->body->first; block; block = block->next)
    schedule_block(self, block);
  return dissolve_scopes(self);
}

bool weft_amdgpu_schedule(weft_amdgpu_function *function) {
  if (weft_amdgpu_is_locked(function))
    return true;
  scheduler self = {.lives.round.heap = &function->context->heap};
  bool ok = survey(&self, function) && (is_allocated(&self.lives) || reorder(&self, function));
  weft_arena_free(&self.lives.round);
  return ok;
}
