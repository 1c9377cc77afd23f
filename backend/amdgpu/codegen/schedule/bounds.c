// bounds.c: finds the orders that must be kept although no value passes between the ops.
//
// Each comes from a resource: a space of memory, a register that is the only one of its class, a pinned register, or a
// value that some op consumes. Nothing crosses a fence, which is any op whose effects are wider than that. The markers
// of a scope are not fences: they bind only the ops that are in it, each to the start of its phase.
#include "amdgpu/codegen/schedule/scheduler.h"

// Two accesses can change places if both read, or if both write what nothing will read.
typedef enum access { READ, CLOBBER, WRITE, ACCESS_COUNT } access;

typedef struct resource {
  uint32_t last[ACCESS_COUNT]; // positions
} resource;

// The positions that the ops of a scope's current phase have as their `gate`, and the next marker as its `opening`.
typedef struct scope {
  uint32_t gate, opening;
} scope;

typedef struct surveyor {
  weft_allocation *lives;
  weft_task *task;
  uint32_t fence;
  scope current;
  WEFT_VECTOR(scope) outer; // those that were open when a scope began in this block
  resource spaces[WEFT_SPACE_COUNT], slots;
  resource *registers[WEFT_ISA_CLASS_LIMIT + 1]; // of each class; then NULL
  uint32_t *last_uses;                           // of each value
} surveyor;

static void keep_after(weft_task *task, uint32_t position) {
  if (position > task->bound && position < task->op->order)
    task->bound = position;
}

static void touch(surveyor *self, resource *used, access kind) {
  for (access other = READ; other < ACCESS_COUNT; other++)
    if (other != kind || kind == WRITE)
      keep_after(self->task, used->last[other]);
}

static void record(surveyor *self, resource *used, access kind) { used->last[kind] = self->task->op->order; }

typedef void visitor(surveyor *self, resource *used, access kind);

static void visit_value(surveyor *self, const weft_value *value, access kind, visitor *visit) {
  weft_low_run run = weft_life_of(self->lives, value)->run;
  if (!run.registers || (run.place == WEFT_LOW_UNPLACED && run.registers->count > 1))
    return;
  resource *first = self->registers[run.registers - run.isa->classes.items];
  for (uint32_t unit = 0; unit < run.units; unit++)
    visit(self, run.is_spilled ? &self->slots : first + (run.registers->count > 1 ? run.place + unit : 0), kind);
}

static void visit_resources(surveyor *self, const weft_isa_key *key, visitor *visit) {
  const weft_op *op = self->task->op;
  for (uint32_t i = 0; i < op->operand_count; i++)
    visit_value(self, op->operands[i].value, READ, visit);
  for (uint32_t i = 0; i < op->result_count; i++)
    visit_value(self, &op->results[i], WRITE, visit);
  for (uint32_t i = 0; key && self->registers[i] && (uint64_t)(key->signature->clobbers | key->instruction->reads) >> i;
       i++) {
    if (key->instruction->reads >> i & 1)
      visit(self, self->registers[i], READ);
    if (key->signature->clobbers >> i & 1)
      visit(self, self->registers[i], CLOBBER);
  }
  for (weft_space space = 0; space < WEFT_SPACE_COUNT; space++)
    if (self->task->spaces >> space & 1)
      visit(self, &self->spaces[space], self->task->is_load ? READ : WRITE);
}

// The operand whose registers a result takes over, or -1.
static int taken_by(const weft_op *op, const weft_isa_key *key, uint32_t result) {
  return key ? weft_low_tied_operand(op, key, result) : weft_op_is(op, &weft_low_move_info) ? 0 : -1;
}

// An op that takes over the registers of an operand stays after the other uses.
static void follow_uses(surveyor *self, const weft_isa_key *key) {
  const weft_op *op = self->task->op;
  for (uint32_t i = 0; i < op->result_count; i++) {
    int taken = taken_by(op, key, i);
    if (taken >= 0)
      keep_after(self->task, self->last_uses[op->operands[taken].value->mark]);
  }
  for (uint32_t i = 0; i < op->operand_count; i++)
    self->last_uses[op->operands[i].value->mark] = op->order;
}

// ---- Ops

static void describe_instruction(const weft_amdgpu_function *function, const weft_isa_instruction *instruction,
                                 weft_task *task) {
  const weft_isa *isa = function->target.isa;
  task->latency = 1;
  for (uint32_t i = 0; (uint64_t)instruction->categories >> i; i++)
    if (instruction->categories >> i & 1 && isa->categories.items[i].latency > task->latency)
      task->latency = isa->categories.items[i].latency;
  if (!(instruction->effects & (WEFT_ISA_LOAD | WEFT_ISA_STORE | WEFT_ISA_WAIT)))
    return;
  uint32_t traits = weft_mc_traits_of(&function->pipeline, instruction);
  task->is_load = instruction->effects == WEFT_ISA_LOAD;
  // What belongs to no unit of memory, such as the invalidation of a cache, may concern any.
  bool is_anywhere = instruction->effects & WEFT_ISA_WAIT || traits & WEFT_MC_FLAT || !traits;
  task->spaces = is_anywhere                                   ? (1 << WEFT_SPACE_COUNT) - 1
                 : traits & (WEFT_MC_VMEM | WEFT_MC_UNORDERED) ? 1 << WEFT_GLOBAL_SPACE
                                                               : 1 << WEFT_SHARED_SPACE;
}

static bool is_fence(const weft_amdgpu_function *function, const weft_op *op, const weft_isa_key *key) {
  if (key)
    return key->instruction->effects & (WEFT_ISA_CONTROL | WEFT_ISA_JUMP) || weft_amdgpu_changes_lanes(function, key);
  const weft_op_info *info = op->kind->info;
  return !weft_amdgpu_only_moves(op) && info != &weft_low_storage_reserve_info && info != &weft_low_storage_view_info &&
         info != &weft_low_storage_address_info;
}

// Returns whether an op is a marker of a scope. Only a phase can move, and only up to the ops of the one before it.
static bool follow_scopes(surveyor *self, const weft_op *op) {
  if (weft_op_is(op, &weft_low_schedule_phase_info)) {
    self->task->opening = self->current.opening;
    self->current = (scope){op->order, op->order};
  } else if (weft_op_is(op, &weft_low_schedule_begin_info)) {
    WEFT_PUSH(&self->lives->round, self->outer, self->current);
    self->current.opening = op->order;
  } else if (weft_op_is(op, &weft_low_schedule_end_info)) {
    self->current = self->outer.count ? self->outer.items[--self->outer.count] : (scope){0};
  } else {
    return false;
  }
  self->task->bound = self->task->opening ? self->fence : op->order;
  return true;
}

static void survey(surveyor *self, weft_op *op) {
  weft_amdgpu_function *function = self->lives->function;
  const weft_isa_key *key = weft_amdgpu_key(function, op);
  *self->task = (weft_task){.op = op, .bound = self->fence, .gate = self->current.gate};
  if (key)
    describe_instruction(function, key->instruction, self->task);
  if ((self->task->is_wall = is_fence(function, op, key)) && !follow_scopes(self, op))
    self->task->bound = self->fence = op->order;
  visit_resources(self, key, touch);
  visit_resources(self, key, record);
  follow_uses(self, key);
}

static bool start_survey(surveyor *self, weft_allocation *lives) {
  const weft_isa *isa = lives->function->target.isa;
  *self = (surveyor){.lives = lives, .last_uses = WEFT_NEW(&lives->round, uint32_t, lives->lives.count)};
  bool ok = self->last_uses != NULL;
  for (uint32_t i = 0; ok && i < isa->classes.count; i++)
    ok = (self->registers[i] = WEFT_NEW(&lives->round, resource, isa->classes.items[i].count)) != NULL;
  return ok;
}

bool weft_find_bounds(weft_allocation *lives, weft_task *tasks) {
  surveyor self;
  bool ok = start_survey(&self, lives);
  for (const weft_block *block = lives->function->body->first; ok && block; block = block->next) {
    self.current = (scope){0};
    self.outer.count = 0;
    for (weft_op *op = block->first; op; op = op->next) {
      self.task = &tasks[op->order];
      survey(&self, op);
    }
  }
  return ok && !lives->round.heap->exhausted;
}

// ---- Deadlines. This survey goes backwards, so what it has last seen is what comes next.

static void keep_before(weft_task *task, uint32_t position) {
  if (position > task->op->order && position < task->deadline)
    task->deadline = position;
}

// Only what just reads can go down, so a deadline is an op that stays where it is.
static void anticipate(surveyor *self, resource *used, access kind) {
  if (kind != READ)
    self->task->deadline = 0;
  keep_before(self->task, used->last[CLOBBER]);
  keep_before(self->task, used->last[WRITE]);
}

static void survey_backwards(surveyor *self) {
  weft_task *task = self->task;
  const weft_op *op = task->op;
  const weft_isa_key *key = weft_amdgpu_key(self->lives->function, op);
  self->fence = task->is_wall ? op->order : self->fence;
  task->deadline = !task->is_wall && (key || weft_amdgpu_only_moves(op)) ? self->fence : 0;
  visit_resources(self, key, anticipate);
  visit_resources(self, key, record);
  for (uint32_t i = 0; i < op->operand_count; i++)
    keep_before(task, self->last_uses[op->operands[i].value->mark]);
  for (uint32_t i = 0; i < op->result_count; i++) {
    int taken = taken_by(op, key, i);
    if (taken >= 0) {
      self->last_uses[op->operands[taken].value->mark] = op->order;
      task->deadline = 0;
    }
  }
}

bool weft_find_deadlines(weft_allocation *lives, weft_task *tasks) {
  surveyor self;
  bool ok = start_survey(&self, lives);
  for (self.task = tasks + lives->tick_count - 1; ok && self.task > tasks; self.task--)
    if (self.task->op)
      survey_backwards(&self);
  return ok;
}
