// hazards.c: breaks up the sequences of instructions that the hardware does not interlock.
//
//   TRANS use           a VALU reads what a transcendental wrote just before           drain the VALU first
//   partial forwarding  it reads two results from either side of a write of `exec`     the same; in a wave of 64
//   mask write          a register that a VALU has read as a mask is written           wait after it; in a wave of 64
//   permlane            it follows a comparison that writes `exec`                     a VALU between them
//   WMMA                a factor is the last product                                   `v_nop` between them
//
// No hazard is left open at a call or a return, so a function need not know what ran before it. Remedies go in as soon
// as they are found to be needed, and are then walked over like any other instruction.
#include "amdgpu/codegen/finish/flow.h"

enum {
  // The most that can be between the two ends of a hazard.
  TRANS_USE_VALUS = 5,
  TRANS_USE_TRANSCENDENTALS = 1,
  FORWARDING_WRITE_VALUS = 2,
  FORWARDING_READ_VALUS = 4,
  FILE_SIZE = WEFT_MC_CODE_LIMIT / 2, // of the vector registers, and of the scalar ones
  REMEDY_LIMIT = FILE_SIZE,           // more than one instruction can need
};

// For how many more instructions something holds of each vector register.
typedef struct window {
  uint8_t left[FILE_SIZE];
  uint8_t longest;
} window;

// These count VALUs, but for the last.
typedef enum window_name {
  PRODUCT,       // a WMMA wrote it; only this one outlasts a drain
  WRITTEN,       // a VALU wrote it
  BEFORE_EXEC,   // and then `exec` was written
  EARLIER,       // and then another register,
  LATER,         // which is this
  TRANS_RESULT,  // a transcendental wrote it
  TRANS_PENDING, // the same, counting transcendentals
  WINDOW_COUNT
} window_name;

typedef struct history {
  window windows[WINDOW_COUNT];
  uint8_t follows_cmpx;
  uint8_t was_mask[FILE_SIZE];
  uint8_t is_owed[WEFT_MC_DEPENDENCY_COUNT]; // a wait, by the instruction before
} history;

static bool is_wide(const weft_code *code) { return code->function->target.wave_size == 64; }

// ---- Windows

static void shorten(window *self) {
  if (!self->longest)
    return;
  self->longest--;
  for (uint32_t i = 0; i < FILE_SIZE; i++)
    self->left[i] = (uint8_t)(self->left[i] - (self->left[i] != 0));
}

// For the vector registers that an instruction writes, with at most `between` instructions before the other end.
static void open_window(window *self, const weft_mc_usage *usage, uint8_t between) {
  for (const weft_mc_run *run = usage->runs; run < usage->runs + usage->run_count; run++)
    if (run->is_vector && run->is_written)
      memset(&self->left[run->first % FILE_SIZE], self->longest = between + 1, run->count);
}

// For those that it writes whole.
static void close_window(window *self, const weft_mc_usage *usage) {
  for (const weft_mc_run *run = usage->runs; self->longest && run < usage->runs + usage->run_count; run++)
    if (run->is_vector && run->is_written && run->halves == (WEFT_MC_LOW_HALF | WEFT_MC_HIGH_HALF))
      memset(&self->left[run->first % FILE_SIZE], 0, run->count);
}

// Opens it for the registers of another: for `length`, or if that is 0, for as long as they have there.
static void take_over(window *self, const window *other, uint8_t length) {
  if (!other->longest)
    return;
  for (uint32_t i = 0; i < FILE_SIZE; i++) {
    uint8_t left = length && other->left[i] ? length : other->left[i];
    self->left[i] = left > self->left[i] ? left : self->left[i];
    self->longest = left > self->longest ? left : self->longest;
  }
}

// Whether one of the first `sources` of an instruction has a register for which two windows are open.
static bool reads_in(const weft_mc_usage *usage, uint32_t sources, const window *one, const window *other) {
  for (const weft_mc_run *run = usage->runs; one->longest && run < usage->runs + usage->run_count; run++)
    for (uint32_t i = 0; run->is_vector && run->is_read && run->position < sources && i < run->count; i++)
      if (one->left[run->first % FILE_SIZE + i] && other->left[run->first % FILE_SIZE + i])
        return true;
  return false;
}

// ---- What each instruction leaves

static void pass_valu(const weft_code *code, history *self, const weft_mc_usage *usage) {
  window *windows = self->windows;
  bool follows_exec = windows[BEFORE_EXEC].longest;
  shorten(&windows[EARLIER]);
  take_over(&windows[EARLIER], &windows[BEFORE_EXEC], FORWARDING_READ_VALUS + 1);
  for (window_name name = 0; name < WINDOW_COUNT; name++)
    if (name != EARLIER && (name != TRANS_PENDING || usage->traits & WEFT_MC_TRANS))
      shorten(&windows[name]);
  if (follows_exec)
    open_window(&windows[LATER], usage, FORWARDING_READ_VALUS);
  close_window(&windows[BEFORE_EXEC], usage);
  close_window(&windows[EARLIER], usage);
  if (is_wide(code))
    open_window(&windows[WRITTEN], usage, FORWARDING_WRITE_VALUS);
  if (usage->traits & WEFT_MC_WMMA)
    open_window(&windows[PRODUCT], usage, 0);
  if (usage->traits & WEFT_MC_TRANS && code->function->pipeline.has_trans_use_hazard) {
    open_window(&windows[TRANS_RESULT], usage, TRANS_USE_VALUS);
    open_window(&windows[TRANS_PENDING], usage, TRANS_USE_TRANSCENDENTALS);
  }
  if (!(usage->traits & WEFT_MC_IDLE))
    self->follows_cmpx = (usage->traits & WEFT_MC_CMPX) != 0;
}

static void pass_masks(const weft_mc_pipeline *pipeline, history *self, const weft_mc_usage *usage) {
  const weft_mc_run *end = usage->runs + usage->run_count;
  bool is_valu = usage->traits & WEFT_MC_VALU;
  for (const weft_mc_run *run = usage->runs; run < end; run++) {
    for (uint32_t i = run->first; run->is_written && !run->is_vector && i < run->first + run->count; i++) {
      self->is_owed[!is_valu                              ? WEFT_MC_SA_SDST
                    : weft_mc_run_has(run, pipeline->vcc) ? WEFT_MC_VA_VCC
                                                          : WEFT_MC_VA_SDST] |= self->was_mask[i];
      self->was_mask[i] = false;
    }
  }
  for (const weft_mc_run *run = usage->runs; is_valu && run < end; run++)
    if (run->is_mask && run->is_read && !run->is_vector && !weft_mc_run_has(run, pipeline->exec))
      memset(&self->was_mask[run->first], true, run->count);
}

// Most functions end with a VALU. To drain it there would cost more than to suppose that it wrote every register.
static void come_from_elsewhere(const weft_code *code, history *self) {
  window *written = &self->windows[WRITTEN];
  if (is_wide(code))
    memset(written->left, written->longest = FORWARDING_WRITE_VALUS + 1, FILE_SIZE);
}

static void pass(const weft_code *code, history *self, const weft_mc_usage *usage) {
  if (is_wide(code) && usage->traits & (WEFT_MC_SALU | WEFT_MC_VALU))
    pass_masks(&code->function->pipeline, self, usage);
  for (weft_mc_dependency dependency = 0; dependency < WEFT_MC_DEPENDENCY_COUNT; dependency++)
    self->is_owed[dependency] &= !(usage->settles >> dependency & 1);
  if (usage->traits & WEFT_MC_VALU)
    pass_valu(code, self, usage);
  else if (usage->traits & WEFT_MC_WRITES_EXEC)
    take_over(&self->windows[BEFORE_EXEC], &self->windows[WRITTEN], 0);
  for (window_name name = PRODUCT + 1; usage->traits & WEFT_MC_DRAINS && name < WINDOW_COUNT; name++)
    if (self->windows[name].longest)
      self->windows[name] = (window){0};
  if (usage->traits & WEFT_MC_INDIRECT)
    come_from_elsewhere(code, self);
}

// ---- Remedies

typedef struct remedy {
  enum { NONE, WAIT, VECTOR_NOP, SELF_MOVE } kind;
  const char *dependency; // to wait for
  uint32_t code;          // of the register to move
} remedy;

static remedy drain(void) { return (remedy){WAIT, .dependency = "va_vdst"}; }

static remedy remedy_for_valu(const history *self, const weft_mc_usage *usage) {
  const window *windows = self->windows;
  uint32_t all = WEFT_ISA_OPERAND_LIMIT;
  if (reads_in(usage, all, &windows[TRANS_RESULT], &windows[TRANS_PENDING]) ||
      (reads_in(usage, all, &windows[EARLIER], &windows[EARLIER]) &&
       reads_in(usage, all, &windows[LATER], &windows[LATER])))
    return drain();
  if (usage->traits & WEFT_MC_WMMA && reads_in(usage, 2, &windows[PRODUCT], &windows[PRODUCT]))
    return (remedy){.kind = VECTOR_NOP};
  for (uint32_t i = 0; usage->traits & WEFT_MC_PERMLANE && self->follows_cmpx && i < usage->run_count; i++)
    if (usage->runs[i].is_vector && !usage->runs[i].is_written)
      return (remedy){SELF_MOVE, .code = usage->runs[i].first};
  return (remedy){0};
}

// A mask stops being one when it is written, even with what it holds.
static remedy remedy_for_leaving(const weft_code *code, const history *self) {
  const window *windows = self->windows;
  if (self->follows_cmpx)
    return (remedy){SELF_MOVE, .code = (uint32_t)code->function->pipeline.vgpr->code};
  if (windows[PRODUCT].longest)
    return (remedy){.kind = VECTOR_NOP};
  if ((windows[TRANS_RESULT].longest && windows[TRANS_PENDING].longest) || windows[BEFORE_EXEC].longest ||
      windows[LATER].longest)
    return drain();
  const uint8_t *mask = memchr(self->was_mask, true, FILE_SIZE);
  return mask ? (remedy){SELF_MOVE, .code = (uint32_t)(mask - self->was_mask)} : (remedy){0};
}

// No wait can follow a write that another op is bound to, so there a mask is written beforehand.
static remedy remedy_for_binding(const weft_code *code, const history *self, weft_code_op *op) {
  for (; op->next && op->next->is_bound; op = op->next) {
    const weft_mc_usage *usage = weft_code_usage(code, op);
    for (const weft_mc_run *run = usage->runs; run < usage->runs + usage->run_count; run++)
      if (run->is_written && !run->is_vector && memchr(&self->was_mask[run->first], true, run->count))
        return (remedy){SELF_MOVE, .code = run->first + !self->was_mask[run->first]};
  }
  return (remedy){0};
}

// The first thing that must come before `op`.
static remedy find_remedy(const weft_code *code, const history *self, weft_code_op *op) {
  const weft_mc_usage *usage = weft_code_usage(code, op);
  for (weft_mc_dependency dependency = 0; dependency < WEFT_MC_DEPENDENCY_COUNT; dependency++)
    if (self->is_owed[dependency] && !weft_code_does(code, op, WEFT_ISA_JOB_WAIT_DEPENDENCIES))
      return (remedy){WAIT, .dependency = weft_mc_dependency_name(dependency)};
  remedy found = usage->traits & WEFT_MC_VALU       ? remedy_for_valu(self, usage)
                 : usage->traits & WEFT_MC_INDIRECT ? remedy_for_leaving(code, self)
                                                    : (remedy){0};
  return found.kind ? found : remedy_for_binding(code, self, op);
}

// Of one vector register, or of the pair of scalar ones that has `number`.
static bool start_self_move(const weft_code *code, uint32_t number, weft_loc loc, weft_isa_step *step) {
  const weft_mc_pipeline *pipeline = &code->function->pipeline;
  weft_isa_value value = weft_mc_register_at(pipeline, number);
  if (value.registers == pipeline->vgpr)
    weft_isa_step_start(step, pipeline->target.isa, pipeline->vgpr->move);
  else if (weft_code_start(code, WEFT_ISA_JOB_MOVE_PAIR, loc, step))
    value.number -= value.number % 2;
  else
    return false;
  step->values[0] = step->values[1] = value;
  return true;
}

// Returns the new op, or NULL after an error.
static weft_code_op *apply(weft_code *code, weft_code_block *block, weft_code_op *next, remedy found) {
  weft_isa_step step;
  bool ok;
  if (found.kind == SELF_MOVE)
    ok = start_self_move(code, found.code, next->loc, &step);
  else if (found.kind == VECTOR_NOP)
    ok = weft_code_start(code, WEFT_ISA_JOB_VECTOR_NOP, next->loc, &step);
  else
    ok = weft_code_start(code, WEFT_ISA_JOB_WAIT_DEPENDENCIES, next->loc, &step) &&
         weft_code_require(code, &step, found.dependency, 0, next->loc);
  return ok ? weft_code_insert(code, block, next, &step, next->loc) : NULL;
}

// ---- The step

// Passes `last`, and first the remedies that it needs, and those that they need.
static bool mend(weft_code *code, weft_code_block *block, history *self, weft_code_op *last) {
  uint32_t remedies = 0;
  for (weft_code_op *op = last; op;) {
    remedy found = find_remedy(code, self, op);
    if (!found.kind) {
      pass(code, self, weft_code_usage(code, op));
      op = op == last ? NULL : op->next;
    } else if (op->is_bound || ++remedies > REMEDY_LIMIT) {
      return weft_error(code->function->context, last->loc, "this has a hazard that cannot be avoided: %s",
                        op->is_bound ? "it is bound to the op before" : "the machine's jobs do not end it");
    } else if (!(op = apply(code, block, op, found))) {
      return false;
    }
  }
  return true;
}

static bool walk(weft_code *code, weft_code_block *block, void *state, bool edits) {
  (void)edits;
  for (weft_code_op *op = block->first; op; op = op->next)
    if (!mend(code, block, state, op))
      return false;
  return true;
}

bool weft_code_avoid_hazards(weft_code *code) {
  history state = {0};
  if (!code->function->is_kernel)
    come_from_elsewhere(code, &state);
  return weft_code_flow(code, walk, &state, sizeof state) && weft_code_avoid_graphics_hazards(code);
}
