// waits.c: waits for what memory has yet to finish, just before the first instruction that needs it.
//
// A counter rises when an instruction is issued and falls when it finishes. If its instructions finish in order, one
// has finished once the counter is no more than the number issued after it. So that number is kept for each register
// that is still to be written, and is the count of the wait. If they may not, only 0 proves anything.
//
// An export reads its sources and `exec` late. They are kept in the same way, but only what overwrites them waits.
#include "amdgpu/codegen/finish/flow.h"

enum {
  // Besides registers, these are waited for.
  SHARED = WEFT_MC_CODE_LIMIT,          // the last access that must finish before a barrier
  ANYTHING,                             // the last instruction of all
  ITEM_COUNT = WEFT_MC_CODE_LIMIT + 16, // rounded up, for the sake of the loops
  NEWEST = UINT8_MAX,
};

// What shares a counter with exports keeps its order only within one of these. Targets are as in `ExportTarget`.
typedef enum queue { RESULTS, COLOURS, POSITIONS, OTHER_EXPORTS, QUEUE_COUNT } queue;
enum { FIRST_POSITION_TARGET = 12, LAST_POSITION_TARGET = 16 };

typedef struct counter {
  uint8_t items[ITEM_COUNT]; // 0 if it is not pending, and else NEWEST less the number issued after it
  uint8_t is_unordered;
  uint8_t uses[QUEUE_COUNT];
  uint8_t has_sampler; // so loads may write their registers out of order, though the counter falls in order
} counter;

static uint32_t counter_count(const weft_code *code) { return code->function->target.isa->counters.count; }

// ---- What instructions are

static bool is_barrier(const weft_isa_instruction *instruction) {
  for (uint32_t i = 0; instruction->effects & WEFT_ISA_WAIT && i < instruction->waits.count; i++)
    if (instruction->waits.items[i].value->function == WEFT_ISA_BARRIER_FUNCTION)
      return true;
  return false;
}

// Stores, and loads that may be from LDS. Other loads stay in flight across a barrier.
static bool is_shared(const weft_isa_instruction *instruction, const weft_mc_usage *usage) {
  bool may_be_local = usage->traits & (WEFT_MC_FLAT | WEFT_MC_LDS_DIRECT) ||
                      (usage->traits & (WEFT_MC_DRAINS | WEFT_MC_VMEM)) == WEFT_MC_DRAINS;
  return instruction->effects & WEFT_ISA_STORE || (instruction->effects & WEFT_ISA_LOAD && may_be_local);
}

// The global data share has its own queue, and reads its sources late.
static bool is_global_share(const weft_isa_step *step, const weft_mc_usage *usage) {
  int gds = usage->raises && !(usage->traits & WEFT_MC_VMEM) ? weft_mc_find_operand(step->instruction, "gds") : -1;
  return gds >= 0 && step->values[gds].number != 0;
}

static queue queue_of(const weft_isa_step *step, const weft_mc_usage *usage) {
  if (!(usage->traits & WEFT_MC_EXPORT))
    return RESULTS;
  int operand = weft_mc_find_operand(step->instruction, "target");
  int64_t target = operand < 0 ? 0 : step->values[operand].number;
  return target < FIRST_POSITION_TARGET ? COLOURS : target <= LAST_POSITION_TARGET ? POSITIONS : OTHER_EXPORTS;
}

static bool is_plain_load(const weft_mc_usage *usage, uint32_t index) {
  return (usage->traits & (WEFT_MC_VMEM | WEFT_MC_FLAT | WEFT_MC_SAMPLER)) == WEFT_MC_VMEM &&
         usage->raises >> index & 1;
}

static uint32_t settled_by_convention(const weft_code *code) {
  weft_isa_steps entry = code->function->convention->entry;
  uint32_t settled = 0;
  for (uint32_t i = 0; i < entry.count; i++) {
    weft_mc_usage usage;
    weft_mc_usage_of(&code->function->pipeline, &(weft_mc_packet){1, {{.step = entry.items[i]}}}, &usage);
    for (uint32_t index = 0; index < counter_count(code); index++)
      settled |= (uint32_t)(usage.waits[index] == 0) << index;
  }
  return settled;
}

// ---- Counters

static void pass_wait(counter *self, uint8_t most) {
  if (most == 0) {
    *self = (counter){0};
  } else if (most != WEFT_MC_NO_WAIT && !self->is_unordered) {
    uint8_t finished = NEWEST - most;
    for (uint32_t i = 0; i < ITEM_COUNT; i++)
      self->items[i] = self->items[i] > finished ? self->items[i] : 0;
  }
}

// A wait for the counter's greatest value is no wait, so nothing gets older than one less than that.
static void issue(const weft_code *code, counter *self, uint32_t greatest, const weft_isa_step *step,
                  const weft_mc_usage *usage) {
  const weft_isa_instruction *instruction = step->instruction;
  queue own = queue_of(step, usage);
  uint8_t oldest = (uint8_t)(greatest < NEWEST ? NEWEST - (greatest - 1) : 1);
  for (uint32_t i = 0; i < ITEM_COUNT; i++)
    self->items[i] = (uint8_t)(self->items[i] - (self->items[i] > oldest));
  for (const weft_mc_run *run = usage->runs; run < usage->runs + usage->run_count; run++)
    if (run->is_written || (own != RESULTS && (run->is_vector || weft_mc_run_has(run, code->function->pipeline.exec))))
      memset(&self->items[run->first], NEWEST, run->count);
  self->items[ANYTHING] = NEWEST;
  if (is_shared(instruction, usage))
    self->items[SHARED] = NEWEST;
  // A message shares its counter with LDS, but not its queue.
  bool is_message = instruction->effects & WEFT_ISA_CONTROL && !(usage->traits & (WEFT_MC_EXPORT | WEFT_MC_LDS_DIRECT));
  self->is_unordered |= usage->traits & WEFT_MC_UNORDERED || is_message;
  for (queue other = 0; other < QUEUE_COUNT; other++)
    self->is_unordered |= other != own && self->uses[other];
  self->uses[own] = true;
  self->has_sampler |= (usage->traits & WEFT_MC_SAMPLER) != 0;
}

// What another function may have left: stores, on the counters that it does not settle.
static void come_from_elsewhere(const weft_code *code, counter *counters) {
  for (uint32_t index = 0; index < counter_count(code); index++) {
    if (code->settled_counters >> index & 1)
      pass_wait(&counters[index], 0);
    else
      counters[index].items[SHARED] = counters[index].items[ANYTHING] = NEWEST;
  }
}

static void pass_global_share(const weft_code *code, counter *counters, const weft_mc_usage *usage) {
  for (uint32_t index = 0; index < counter_count(code); index++) {
    counter *self = &counters[index];
    bool counts_reads = strcmp(code->function->target.isa->counters.items[index].name, "expcnt") == 0;
    self->is_unordered |= counts_reads || usage->raises >> index & 1;
    self->uses[RESULTS] |= counts_reads;
    for (const weft_mc_run *run = usage->runs; counts_reads && run < usage->runs + usage->run_count; run++)
      if (run->is_vector && run->is_read)
        memset(&self->items[run->first], self->items[ANYTHING] = NEWEST, run->count);
  }
}

static void pass(const weft_code *code, counter *counters, weft_code_op *op) {
  const weft_mc_usage *usage = weft_code_usage(code, op);
  for (uint32_t index = 0; index < counter_count(code); index++) {
    pass_wait(&counters[index], usage->waits[index]);
    if (usage->raises >> index & 1)
      issue(code, &counters[index], code->function->target.isa->counters.items[index].most, &op->instruction.step,
            usage);
  }
  if (is_global_share(&op->instruction.step, usage))
    pass_global_share(code, counters, usage);
  if (weft_code_does(code, op, WEFT_ISA_JOB_CALL))
    come_from_elsewhere(code, counters);
}

// The newest item that `op` needs of one counter. A call needs only its own operands, as the callee waits for the rest.
static uint8_t newest_needed(const weft_code *code, const counter *self, uint32_t index, weft_code_op *op) {
  const weft_mc_usage *usage = weft_code_usage(code, op);
  if (usage->traits & WEFT_MC_INDIRECT && !weft_code_does(code, op, WEFT_ISA_JOB_CALL) &&
      code->settled_counters >> index & 1)
    return self->items[ANYTHING];
  uint8_t newest = is_barrier(op->instruction.step.instruction) ? self->items[SHARED] : 0;
  bool writes_in_order = is_plain_load(usage, index) && !self->has_sampler;
  for (const weft_mc_run *run = usage->runs; run < usage->runs + usage->run_count; run++) {
    bool must_wait = (run->is_read && self->uses[RESULTS]) || (run->is_written && !writes_in_order);
    for (uint32_t i = run->first; must_wait && i < run->first + run->count; i++)
      newest = self->items[i] > newest ? self->items[i] : newest;
  }
  return newest;
}

// The count that `op` and those bound to it need.
static uint8_t count_needed(const weft_code *code, const counter *self, uint32_t index, weft_code_op *op) {
  uint8_t newest = 0;
  do {
    uint8_t needed = newest_needed(code, self, index, op);
    newest = needed > newest ? needed : newest;
    op = op->next;
  } while (op && op->is_bound);
  return !newest ? WEFT_MC_NO_WAIT : self->is_unordered ? 0 : NEWEST - newest;
}

// ---- Editing

// Whether an op is a wait in its first form, which gives the counts one by one, so that they can be lowered.
static bool can_tighten(const weft_code *code, const weft_code_op *op) {
  return weft_code_does(code, op, WEFT_ISA_JOB_WAIT) &&
         op->instruction.form == op->instruction.step.instruction->forms.items;
}

// Joins the wait that is there already, if there is one. Stores have an instruction of their own.
static bool put_wait(weft_code *code, weft_code_block *block, weft_code_op *next, uint32_t index, uint8_t most) {
  const char *name = code->function->target.isa->counters.items[index].name;
  weft_isa_value count = {.number = most};
  weft_code_op *previous = next->previous;
  if (weft_code_does(code, previous, WEFT_ISA_JOB_WAIT_STORES))
    previous = previous->previous;
  if (can_tighten(code, previous) && weft_code_set(&previous->instruction.step, name, count)) {
    previous->has_usage = false;
    return true;
  }
  weft_isa_step step;
  if (!weft_code_start(code, WEFT_ISA_JOB_WAIT, next->loc, &step))
    return false;
  if (!weft_code_set(&step, name, count)) {
    if (!weft_code_start(code, WEFT_ISA_JOB_WAIT_STORES, next->loc, &step))
      return false;
    step.values[0] = count;
  }
  return weft_code_insert(code, block, next, &step, next->loc);
}

static bool walk(weft_code *code, weft_code_block *block, void *state, bool edits) {
  counter *counters = state;
  for (weft_code_op *op = block->first; op; op = op->next) {
    for (uint32_t index = 0; !op->is_bound && index < counter_count(code); index++) {
      uint8_t most =
          counters[index].items[ANYTHING] ? count_needed(code, &counters[index], index, op) : WEFT_MC_NO_WAIT;
      if (most != WEFT_MC_NO_WAIT && edits && !put_wait(code, block, op, index, most))
        return false;
      pass_wait(&counters[index], most);
    }
    pass(code, counters, op);
  }
  return true;
}

bool weft_code_insert_waits(weft_code *code) {
  counter counters[WEFT_MC_COUNTER_LIMIT] = {0};
  code->settled_counters = settled_by_convention(code);
  if (!code->function->is_kernel)
    come_from_elsewhere(code, counters);
  return weft_code_flow(code, walk, counters, sizeof counters);
}
