// needs.c: finds the registers and the scratch memory that each function needs, with all that it calls.
//
// A function is settled once its callees are. Those that are left can reach a cycle: each is given the most that any
// function needs, and a dynamic stack.
#include "amdgpu/codegen/output/output.h"

enum { SCRATCH_LIMIT = 128 << 10 };

static void raise_to(uint32_t *most, uint32_t value) { *most = value > *most ? value : *most; }

// ---- A function's own

static void count_registers(weft_program_unit *unit, const weft_isa_step *step, weft_loc loc) {
  uint32_t vectors = unit->needs.vectors;
  const weft_amdgpu_function *function = &unit->function;
  const weft_isa_instruction *row = step->instruction;
  unit->needs.uses_vcc |= (row->reads | row->writes) & weft_isa_class_bit(function->target.isa, function->pipeline.vcc);
  for (uint32_t i = 0; i < row->operands.count; i++) {
    const weft_isa_class *registers = step->values[i].registers;
    unit->needs.uses_vcc |= registers == function->pipeline.vcc;
    if (registers && (registers == function->vector || registers == function->scalar))
      raise_to(registers->is_per_lane ? &unit->needs.vectors : &unit->needs.scalars,
               (uint32_t)step->values[i].number + weft_isa_words(&function->target, step, i));
  }
  if (unit->needs.vectors > vectors)
    unit->needs.highest_loc = loc;
}

static void find_own_needs(weft_program_unit *unit) {
  const weft_code *code = unit->code;
  const weft_kernel_abi *abi = unit->function.abi;
  if (!code) {
    unit->needs = (weft_needs){.uses_vcc = true, .has_dynamic_stack = true, .calls_unknown = true};
    return;
  }
  if (abi)
    unit->needs = (weft_needs){.vectors = abi->descriptor.next_free_vgpr, .scalars = abi->descriptor.next_free_sgpr};
  for (const weft_code_block *block = code->blocks.items; block < code->blocks.items + code->blocks.count; block++)
    for (const weft_code_op *op = block->first; op; op = op->next)
      for (const weft_code_op *half = op; half; half = half == op ? op->partner : NULL)
        count_registers(unit, &half->instruction.step, half->loc);
}

// ---- Calls

static void include(weft_needs *needs, weft_needs other) {
  if (other.vectors > needs->vectors)
    needs->highest_loc = other.highest_loc;
  raise_to(&needs->vectors, other.vectors);
  raise_to(&needs->scalars, other.scalars);
  raise_to(&needs->scratch_bytes, other.scratch_bytes);
  needs->uses_vcc |= other.uses_vcc;
  needs->has_dynamic_stack |= other.has_dynamic_stack;
  needs->calls_unknown |= other.calls_unknown;
}

// For a unit that so far has the scratch memory of its deepest callee. The sum stops growing once it is too much.
static void add_frame(weft_program_unit *unit) {
  if (unit->code && unit->needs.scratch_bytes <= SCRATCH_LIMIT)
    unit->needs.scratch_bytes += unit->code->frame_bytes;
}

static void note_names(const weft_program *program, const weft_code *code) {
  for (uint32_t i = 0; code && i < code->blocks.count; i++)
    for (const weft_code_op *op = code->blocks.items[i].first; op; op = op->next)
      if (op->symbol)
        weft_unit_of(program, op->symbol)->is_named = true;
}

static bool link_calls(weft_program *program, weft_program_unit *caller) {
  const weft_amdgpu_function *function = &caller->function;
  for (uint32_t i = 0; caller->code && i < caller->code->callees.count; i++) {
    weft_program_unit *callee = weft_unit_of(program, caller->code->callees.items[i]);
    if (callee->function.is_kernel ||
        (callee->code && callee->function.target.wave_size != function->target.wave_size)) {
      weft_op_report(program->context, function->op, "cannot be compiled: it calls a %s",
                     callee->function.is_kernel ? "kernel" : "function with another size of wave");
      return weft_note(program->context, callee->function.op->loc, "it is defined here");
    }
    caller->unsettled_calls++;
    if (!WEFT_PUSH(&program->arena, callee->callers, caller))
      return false;
  }
  return true;
}

static bool settle_callers(weft_program *program) {
  weft_program_unit **ready = WEFT_NEW(&program->arena, weft_program_unit *, program->units.count);
  uint32_t count = 0;
  for (uint32_t i = 0; ready && i < program->units.count; i++)
    if (!program->units.items[i]->unsettled_calls)
      ready[count++] = program->units.items[i];
  while (count) {
    weft_program_unit *callee = ready[--count];
    add_frame(callee);
    for (uint32_t i = 0; i < callee->callers.count; i++) {
      weft_program_unit *caller = callee->callers.items[i];
      include(&caller->needs, callee->needs);
      if (!--caller->unsettled_calls)
        ready[count++] = caller;
    }
  }
  return ready != NULL;
}

static void settle_cycles(const weft_program *program) {
  weft_needs most = {.has_dynamic_stack = true};
  for (uint32_t i = 0; i < program->units.count; i++)
    if (program->units.items[i]->callers.count)
      include(&most, program->units.items[i]->needs);
  for (uint32_t i = 0; i < program->units.count; i++) {
    if (program->units.items[i]->unsettled_calls) {
      include(&program->units.items[i]->needs, most);
      add_frame(program->units.items[i]);
    }
  }
}

// Code that cannot be seen gets all that the caller could be started with.
static bool check_limits(weft_program_unit *unit) {
  const weft_amdgpu_function *function = &unit->function;
  uint32_t limit = weft_amdgpu_vector_limit(function);
  if (unit->needs.calls_unknown)
    include(&unit->needs, (weft_needs){.vectors = limit, .scalars = function->scalar->count});
  if (function->is_kernel && unit->needs.vectors > limit) {
    weft_report(function->context, WEFT_ERROR, unit->needs.highest_loc,
                "with this, the kernel needs %u vector registers, but a workgroup of its size can have only %u",
                unit->needs.vectors, limit);
    return weft_note(function->context, function->op->loc, "the kernel is here");
  }
  if (unit->code->lds_bytes > function->low.storage_limit) // which only expanded code can get this far with
    return weft_op_error(function->context, function->op, "has more than the %u bytes of LDS that its target allows",
                         function->low.storage_limit);
  return !function->is_kernel || unit->needs.scratch_bytes <= SCRATCH_LIMIT ||
         weft_op_error(function->context, function->op,
                       "needs more than the %d bytes of scratch memory that a lane can have", SCRATCH_LIMIT);
}

bool weft_program_find_needs(weft_program *program) {
  bool ok = true;
  for (uint32_t i = 0; ok && i < program->units.count; i++) {
    find_own_needs(program->units.items[i]);
    note_names(program, program->units.items[i]->code);
    ok = link_calls(program, program->units.items[i]);
  }
  if (!ok || !settle_callers(program))
    return false;
  settle_cycles(program);
  for (uint32_t i = 0; i < program->units.count; i++)
    ok &= !program->units.items[i]->code || check_limits(program->units.items[i]);
  return ok;
}
