// code.c: builds the lists of machine instructions.
#include "amdgpu/codegen/code.h"

bool weft_code_start(const weft_code *code, weft_isa_job job, weft_loc loc, weft_isa_step *step) {
  const weft_isa_instruction *instruction = weft_amdgpu_job(code->function, job, loc);
  if (instruction)
    weft_isa_step_start(step, code->function->target.isa, instruction);
  return instruction != NULL;
}

bool weft_code_set(weft_isa_step *step, const char *name, weft_isa_value value) {
  int operand = weft_mc_find_operand(step->instruction, name);
  if (operand >= 0)
    step->values[operand] = value;
  return operand >= 0;
}

bool weft_code_require(const weft_code *code, weft_isa_step *step, const char *name, int64_t number, weft_loc loc) {
  return weft_code_set(step, name, (weft_isa_value){.number = number}) ||
         weft_error(code->function->context, loc, "this cannot be compiled: '%s' has no operand called '%s'",
                    step->instruction->mnemonic, name);
}

static size_t size_of(const weft_isa_step *step) {
  return offsetof(weft_isa_step, values) + step->instruction->operands.count * sizeof *step->values;
}

static void copy_instruction(weft_mc_instruction *to, const weft_mc_instruction *from) {
  memcpy(&to->step, &from->step, size_of(&from->step));
  to->form = from->form;
}

bool weft_code_report(const weft_amdgpu_function *function, const weft_mc_problem *problem, weft_loc loc) {
  weft_buffer reason = {.heap = function->arena->heap};
  weft_mc_describe(&function->target, problem, &reason);
  weft_report(function->context, WEFT_ERROR, loc, "this cannot be encoded: %.*s",
              WEFT_STR_ARG(weft_buffer_text(&reason)));
  weft_buffer_free(&reason);
  return false;
}

// Each form has failed for a reason of its own, which may be none of the author's business. So this lists all that
// was asked for.
static void report_no_form(const weft_amdgpu_function *function, const weft_isa_step *step, weft_loc loc) {
  weft_buffer asked = {.heap = function->arena->heap};
  for (uint32_t i = 0; i < step->instruction->operands.count; i++) {
    const weft_isa_operand *operand = step->instruction->operands.items[i];
    const weft_isa_value *value = &step->values[i];
    if (operand->data ? value->flags & WEFT_ISA_OFF : value->number == operand->fallback)
      continue;
    weft_buffer_format(&asked, "%s%s%s%s", asked.size ? ", " : "", value->flags & WEFT_ISA_NEGATED ? "neg of " : "",
                       value->flags & WEFT_ISA_ABSOLUTE ? "abs of " : "", operand->name);
    if (value->registers)
      weft_buffer_format(&asked, " in %s", value->registers->name);
    else
      weft_buffer_format(&asked, " = %lld", (long long)value->number);
  }
  weft_report(function->context, WEFT_ERROR, loc, "this cannot be encoded: no form of '%s' has all of: %.*s",
              step->instruction->mnemonic, WEFT_STR_ARG(weft_buffer_text(&asked)));
  weft_buffer_free(&asked);
}

weft_code_op *weft_code_insert(weft_code *code, weft_code_block *block, weft_code_op *next, const weft_isa_step *step,
                               weft_loc loc) {
  weft_mc_packet packet;
  weft_mc_problem problem;
  packet.count = 1;
  memcpy(&packet.items[0].step, step, size_of(step));
  if (!weft_mc_choose_form(&code->function->target, &packet, &problem)) {
    if (problem.fault == WEFT_MC_NOT_IN_FORM || problem.fault == WEFT_MC_NO_SIGN_MODIFIER)
      report_no_form(code->function, step, loc);
    else
      weft_code_report(code->function, &problem, loc);
    return NULL;
  }
  return weft_code_insert_packet(code, block, next, &packet, loc);
}

weft_code_op *weft_code_insert_packet(weft_code *code, weft_code_block *block, weft_code_op *next,
                                      const weft_mc_packet *packet, weft_loc loc) {
  weft_code_op *op = WEFT_NEW(code->function->arena, weft_code_op, packet->count);
  if (!op)
    return NULL;
  for (uint32_t i = 0; i < packet->count; i++) {
    copy_instruction(&op[i].instruction, &packet->items[i]);
    op[i].loc = loc;
  }
  op->partner = packet->count > 1 ? op + 1 : NULL;
  op->next = next;
  op->previous = next ? next->previous : block->last;
  *(op->previous ? &op->previous->next : &block->first) = op;
  *(next ? &next->previous : &block->last) = op;
  return op;
}

void weft_code_remove(weft_code_block *block, weft_code_op *op) {
  *(op->previous ? &op->previous->next : &block->first) = op->next;
  *(op->next ? &op->next->previous : &block->last) = op->previous;
}

void weft_code_packet(const weft_code_op *op, weft_mc_packet *packet) {
  packet->count = op->partner ? 2 : 1;
  copy_instruction(&packet->items[0], &op->instruction);
  if (op->partner)
    copy_instruction(&packet->items[1], &op->partner->instruction);
}

const weft_mc_usage *weft_code_usage(const weft_code *code, weft_code_op *op) {
  if (!op->has_usage) {
    weft_mc_packet packet;
    weft_code_packet(op, &packet);
    weft_mc_usage_of(&code->function->pipeline, &packet, &op->usage);
    op->has_usage = true;
  }
  return &op->usage;
}
