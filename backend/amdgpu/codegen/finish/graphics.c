// graphics.c: the hazards of direct loads from LDS, and of exports. Most functions have neither, and skip all this.
//
//   after a VALU    a direct load overwrites what one has yet to read or write    lower its `wait_vdst`
//   after memory    it overwrites what a memory instruction has yet to read       wait for `vm_vsrc` first
//   priority        on some processors, exports outside a kernel can starve       step down after each run of them
//
// Another function may have left any register in use.
#include "amdgpu/codegen/finish/flow.h"

enum { FILE_SIZE = WEFT_MC_CODE_LIMIT / 2, NO_WAIT = 15, USUAL_PRIORITY = 2 };

static bool has_trait(const weft_code *code, weft_code_op *op, uint32_t trait) {
  return op && weft_code_usage(code, op)->traits & trait;
}

// ---- Direct loads

// Of each vector register.
typedef struct users {
  uint8_t valu[FILE_SIZE];      // NO_WAIT less the VALUs since one used it, or 0
  uint8_t unordered[FILE_SIZE]; // the same, if a transcendental has been among them, which others overtake
  uint8_t memory[FILE_SIZE];
} users;

static void come_from_elsewhere(users *self) { memset(self, NO_WAIT, sizeof *self); }

static void mark(uint8_t *file, const weft_mc_usage *usage) {
  for (const weft_mc_run *run = usage->runs; run < usage->runs + usage->run_count; run++)
    if (run->is_vector)
      memset(&file[run->first % FILE_SIZE], NO_WAIT, run->count);
}

static bool waits_for_all(const weft_code *code, weft_code_op *op) {
  const weft_isa *isa = code->function->target.isa;
  bool does = weft_code_does(code, op, WEFT_ISA_JOB_WAIT);
  for (uint32_t i = 0; does && i < isa->counters.count; i++)
    does = !weft_code_usage(code, op)->waits[i] ||
           weft_mc_find_operand(op->instruction.step.instruction, isa->counters.items[i].name) < 0;
  return does;
}

static void pass(const weft_code *code, users *self, weft_code_op *op) {
  const weft_mc_usage *usage = weft_code_usage(code, op);
  if (usage->traits & (WEFT_MC_VALU | WEFT_MC_EXPORT) || usage->settles >> WEFT_MC_VM_VSRC & 1 ||
      waits_for_all(code, op))
    memset(self->memory, 0, FILE_SIZE);
  else if (usage->traits & WEFT_MC_DRAINS)
    mark(self->memory, usage);
  for (uint32_t i = 0; usage->traits & (WEFT_MC_VALU | WEFT_MC_DRAINS) && i < FILE_SIZE; i++) {
    bool is_over = usage->traits & WEFT_MC_DRAINS;
    self->valu[i] = is_over || !self->valu[i] ? 0 : self->valu[i] - 1;
    self->unordered[i] = is_over || !self->unordered[i] ? 0 : self->unordered[i] - 1;
  }
  if (usage->traits & WEFT_MC_VALU)
    mark(self->valu, usage);
  if (usage->traits & WEFT_MC_TRANS)
    memcpy(self->unordered, self->valu, FILE_SIZE);
  if (usage->traits & WEFT_MC_INDIRECT)
    come_from_elsewhere(self);
}

static bool mend_load(weft_code *code, weft_code_block *block, users *self, weft_code_op *op, bool edits) {
  weft_isa_step *load = &op->instruction.step, wait;
  uint32_t written = (uint32_t)load->values[0].number % FILE_SIZE;
  int64_t most = self->unordered[written] ? 0 : NO_WAIT - self->valu[written];
  int operand = weft_mc_find_operand(load->instruction, "wait_vdst");
  if (edits && (operand < 0 || most < load->values[operand].number) &&
      !weft_code_require(code, load, "wait_vdst", most, op->loc))
    return false;
  if (!self->memory[written])
    return true;
  memset(self->memory, 0, FILE_SIZE);
  if (op->is_bound)
    return weft_error(code->function->context, op->loc,
                      "this has a hazard that cannot be avoided: it is bound to the op before");
  return !edits || (weft_code_start(code, WEFT_ISA_JOB_WAIT_DEPENDENCIES, op->loc, &wait) &&
                    weft_code_require(code, &wait, weft_mc_dependency_name(WEFT_MC_VM_VSRC), 0, op->loc) &&
                    weft_code_insert(code, block, op, &wait, op->loc));
}

static bool walk(weft_code *code, weft_code_block *block, void *state, bool edits) {
  for (weft_code_op *op = block->first; op; op = op->next) {
    if (has_trait(code, op, WEFT_MC_LDS_DIRECT) && !mend_load(code, block, state, op, edits))
      return false;
    pass(code, state, op);
  }
  return true;
}

// ---- Exports

// An instruction with one number.
typedef struct action {
  weft_isa_job job;
  int64_t number;
} action;

static const action step_up = {WEFT_ISA_JOB_PRIORITY, USUAL_PRIORITY};
static const action step_down[] = {{WEFT_ISA_JOB_PRIORITY, 0},
                                   {WEFT_ISA_JOB_WAIT_EXPORTS, 0},
                                   {WEFT_ISA_JOB_NOP, 0},
                                   {WEFT_ISA_JOB_NOP, 0},
                                   {WEFT_ISA_JOB_PRIORITY, USUAL_PRIORITY}};

// Sees to it that the actions are at `*next`, which is NULL at the end of the block, and moves that past them.
static bool ensure(weft_code *code, weft_code_block *block, weft_code_op **next, const action *actions, size_t count,
                   weft_loc loc) {
  weft_code_op *op = *next;
  size_t found = 0;
  for (; found < count && weft_code_does(code, op, actions[found].job) && !op->instruction.step.values[0].registers &&
         op->instruction.step.values[0].number == actions[found].number;
       found++)
    op = op->next;
  if (found == count) {
    *next = op;
    return true;
  }
  if (*next && (*next)->is_bound)
    return weft_error(code->function->context, (*next)->loc,
                      "this has a hazard that cannot be avoided: it is bound to the op before");
  for (size_t i = 0; i < count; i++) {
    weft_isa_step step;
    if (!weft_code_start(code, actions[i].job, loc, &step))
      return false;
    step.values[0] = (weft_isa_value){.number = actions[i].number};
    if (!weft_code_insert(code, block, *next, &step, loc))
      return false;
  }
  return true;
}

// The function runs above the lowest priority, so as to have one to step down to. The author's own are raised to suit.
static bool mend_exports(weft_code *code, weft_code_block *block) {
  weft_code_op *next = block->first;
  bool ok = block->index || ensure(code, block, &next, &step_up, 1, code->function->op->loc);
  while (ok && next) {
    weft_code_op *op = next;
    next = op->next;
    if (weft_code_does(code, op, WEFT_ISA_JOB_PRIORITY) && op->instruction.step.values[0].number < USUAL_PRIORITY)
      op->instruction.step.values[0].number += USUAL_PRIORITY;
    if (has_trait(code, op, WEFT_MC_EXPORT) && !has_trait(code, next, WEFT_MC_EXPORT))
      ok = ensure(code, block, &next, step_down, WEFT_COUNT(step_down), op->loc);
  }
  return ok;
}

// ---- The step

bool weft_code_avoid_graphics_hazards(weft_code *code) {
  const weft_amdgpu_function *function = code->function;
  uint32_t traits = 0;
  for (uint32_t i = 0; i < code->blocks.count; i++)
    for (weft_code_op *op = code->blocks.items[i].first; op; op = op->next)
      traits |= weft_code_usage(code, op)->traits;
  users state = {0};
  if (!function->is_kernel)
    come_from_elsewhere(&state);
  bool ok = !(traits & WEFT_MC_LDS_DIRECT) || weft_code_flow(code, walk, &state, sizeof state);
  bool steps_down = traits & WEFT_MC_EXPORT && function->pipeline.has_export_priority_hazard && !function->is_kernel;
  for (uint32_t i = 0; ok && steps_down && i < code->blocks.count; i++)
    ok = mend_exports(code, &code->blocks.items[i]);
  return ok;
}
