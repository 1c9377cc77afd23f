// delays.c: tells the hardware which earlier result an instruction will stall on, so that it runs another wave.
//
// These hints change only the speed. Each block is taken alone, at one cycle for each instruction. A hint has room for
// two dependencies: both of the next instruction, or one of it and one of another soon after.
#include "amdgpu/codegen/finish/flow.h"

// A dependency is the code of its kind plus a distance, from 1 up to the most of that kind.
enum { VALU_CODE = 0, MOST_VALUS = 4, TRANS_CODE = 4, MOST_TRANS = 3, SALU_CODE = 8, MOST_CYCLES = 3, MOST_SKIP = 5 };

typedef enum unit { NO_UNIT, SALU, VALU, TRANS } unit;

// How many instructions have been issued: of any kind, of VALUs other than transcendentals, and of those.
typedef struct moment {
  uint32_t cycles, valus, transcendentals;
} moment;

typedef struct result {
  unit maker; // NO_UNIT once something has waited for it
  uint32_t latency;
  moment start;
} result;

typedef struct hinter {
  weft_code *code;
  moment now;
  uint32_t drained;       // nothing from before this cycle is pending
  uint32_t valus_done;    // nor are this many VALUs
  uint32_t scalar_writer; // how many VALUs there were, up to the last that wrote a scalar register
  weft_code_op *open;     // the last hint, if it has room
  uint32_t open_cycles;   // when its instruction was issued
  result results[WEFT_MC_CODE_LIMIT];
} hinter;

// The distances to the nearest results that an instruction needs; more than the most, or 0 cycles, if there is none.
typedef struct needs {
  uint32_t valus, transcendentals, valus_since_trans, cycles;
} needs;

static uint32_t least(uint32_t a, uint32_t b) { return a < b ? a : b; }

static unit unit_of(const weft_mc_usage *usage) {
  return usage->traits & WEFT_MC_TRANS  ? TRANS
         : usage->traits & WEFT_MC_VALU ? VALU
         : usage->traits & WEFT_MC_SALU ? SALU
                                        : NO_UNIT;
}

// Only the registers in an instruction's fields count: the others are forwarded.
static bool is_in_field(const hinter *self, const weft_code_op *op, const weft_mc_run *run) {
  const weft_mc_pipeline *pipeline = &self->code->function->pipeline;
  const weft_isa_instruction *row = op->instruction.step.instruction;
  if (run->is_vector)
    return true;
  if (op->usage.traits & WEFT_MC_VALU)
    return !weft_mc_run_has(run, pipeline->exec) && !(run->is_mask && (op->partner || op->instruction.form->size == 1));
  return run->first != pipeline->src_scc->code &&
         run < op->usage.runs + op->usage.run_count - __builtin_popcount(row->reads | row->writes);
}

static void add_need(hinter *self, unit reader, result *source, needs *found) {
  if (reader == SALU) // the hardware holds it back until every VALU has written its scalar registers
    self->valus_done = self->scalar_writer;
  uint32_t passed = self->now.cycles - source->start.cycles, valus = self->now.valus - source->start.valus;
  unit maker = source->start.cycles >= self->drained && passed < source->latency ? source->maker : NO_UNIT;
  source->maker = NO_UNIT;
  if (maker == SALU) {
    found->cycles = source->latency - passed > found->cycles ? source->latency - passed : found->cycles;
  } else if (maker == TRANS) {
    found->transcendentals = least(found->transcendentals, self->now.transcendentals - source->start.transcendentals);
    found->valus_since_trans = least(found->valus_since_trans, valus);
  } else if (maker == VALU && source->start.valus >= self->valus_done) {
    found->valus = least(found->valus, valus);
  }
}

// Returns how many dependencies it has put in `codes`, which has room for 3.
static uint32_t find_dependencies(hinter *self, const weft_code_op *op, uint32_t *codes) {
  needs found = {UINT32_MAX, UINT32_MAX, UINT32_MAX, 0};
  bool keeps_other_lanes = weft_code_does(self->code, op, WEFT_ISA_JOB_WRITE_LANE);
  for (const weft_mc_run *run = op->usage.runs; run < op->usage.runs + op->usage.run_count; run++)
    if (run->is_read && is_in_field(self, op, run) && !(run->is_written && keeps_other_lanes))
      for (uint32_t i = 0; i < run->count; i++)
        add_need(self, unit_of(&op->usage), &self->results[run->first + i], &found);
  uint32_t count = 0;
  if (found.transcendentals <= MOST_TRANS)
    codes[count++] = TRANS_CODE + found.transcendentals;
  if (found.valus <= MOST_VALUS && (!count || found.valus <= found.valus_since_trans))
    codes[count++] = VALU_CODE + found.valus;
  if (found.cycles)
    codes[count++] = SALU_CODE + least(found.cycles, MOST_CYCLES);
  return count;
}

static bool put_hint(hinter *self, weft_code_block *block, weft_code_op *op, const uint32_t *codes, uint32_t count) {
  weft_code *code = self->code;
  weft_code_op *open = self->open;
  uint32_t skip = self->now.cycles - self->open_cycles;
  self->open = NULL;
  if (open && count == 1 && skip <= MOST_SKIP)
    return weft_code_require(code, &open->instruction.step, "instskip", skip, op->loc) &&
           weft_code_require(code, &open->instruction.step, "instid1", codes[0], op->loc);
  weft_isa_step step;
  if (!weft_code_start(code, WEFT_ISA_JOB_DELAY, op->loc, &step) ||
      !weft_code_require(code, &step, "instid0", codes[0], op->loc) ||
      (count > 1 && !weft_code_require(code, &step, "instid1", codes[1], op->loc)))
    return false;
  weft_code_op *hint = weft_code_insert(code, block, op, &step, op->loc);
  self->open = count == 1 ? hint : NULL;
  self->open_cycles = self->now.cycles;
  return hint != NULL;
}

static uint32_t latency_of(const weft_isa *isa, const weft_isa_instruction *instruction) {
  uint32_t latency = 0;
  for (uint32_t rest = instruction->categories; rest; rest &= rest - 1) {
    uint32_t own = isa->categories.items[__builtin_ctz(rest)].latency;
    latency = own > latency ? own : latency;
  }
  return latency;
}

static void pass(hinter *self, const weft_code_op *op) {
  const weft_mc_usage *usage = &op->usage;
  result made = {unit_of(usage), latency_of(self->code->function->target.isa, op->instruction.step.instruction),
                 self->now};
  for (const weft_mc_run *run = usage->runs; run < usage->runs + usage->run_count; run++) {
    if (!run->is_written || !is_in_field(self, op, run))
      continue;
    for (uint32_t i = 0; i < run->count; i++)
      self->results[run->first + i] = made;
    if (made.maker == VALU && !run->is_vector)
      self->scalar_writer = self->now.valus + 1;
  }
  self->now.cycles++;
  self->now.valus += made.maker == VALU;
  self->now.transcendentals += made.maker == TRANS;
  if (usage->traits & (WEFT_MC_DRAINS | WEFT_MC_INDIRECT))
    self->drained = self->now.cycles;
}

static bool has_hints(const weft_code *code, const weft_code_block *block) {
  for (const weft_code_op *op = block->first; op; op = op->next)
    if (weft_code_does(code, op, WEFT_ISA_JOB_DELAY))
      return true;
  return false;
}

static bool hint_block(hinter *self, weft_code_block *block) {
  self->drained = self->now.cycles;
  self->open = NULL;
  for (weft_code_op *op = block->first; op; op = op->next) {
    uint32_t codes[3], count = unit_of(weft_code_usage(self->code, op)) ? find_dependencies(self, op, codes) : 0;
    if (count && !op->is_bound && !put_hint(self, block, op, codes, count))
      return false;
    pass(self, op);
  }
  return true;
}

bool weft_code_insert_delays(weft_code *code) {
  if (!code->function->convention->jobs[WEFT_ISA_JOB_DELAY] || weft_amdgpu_is_locked(code->function))
    return true;
  hinter self = {.code = code};
  for (weft_code_block *block = code->blocks.items; block < code->blocks.items + code->blocks.count; block++)
    if (!has_hints(code, block) && !hint_block(&self, block))
      return false;
  return true;
}
