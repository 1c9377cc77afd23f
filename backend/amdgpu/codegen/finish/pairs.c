// pairs.c: issues two vector instructions at once, where each has a `dual_of` row and the hardware can read both.
//
// The registers are already chosen, so this only takes the pairs that happen to fit. The later instruction moves up to
// the earlier, past a few others of arithmetic at most.
#include "amdgpu/codegen/finish/flow.h"

enum { REACH = 4 }; // how many instructions after one are tried with it

typedef WEFT_VECTOR(const weft_isa_instruction *) row_list;

// ---- Halves

static const weft_isa_instruction *dual_row(row_list duals, const weft_code_op *op) {
  for (uint32_t i = 0; !op->partner && i < duals.count; i++)
    if (duals.items[i]->dual_of == op->instruction.step.instruction)
      return duals.items[i];
  return NULL;
}

// Carries the operands over by their names. Returns false if the half lacks one that is given, such as `clamp`, or
// cannot have it in that class, such as a mask outside `vcc`.
static bool make_half(const weft_isa *isa, const weft_isa_instruction *dual, const weft_isa_step *single,
                      weft_isa_step *half) {
  weft_isa_step_start(half, isa, dual);
  for (uint32_t i = 0; i < single->instruction->operands.count; i++) {
    const weft_isa_operand *operand = single->instruction->operands.items[i];
    const weft_isa_value *value = &single->values[i];
    if (!operand->data ? value->number != operand->fallback
                       : !(value->flags & WEFT_ISA_OFF) && !weft_code_set(half, operand->name, *value))
      return false;
  }
  for (uint32_t i = 0; i < dual->operands.count; i++) {
    const weft_isa_class *registers = half->values[i].registers;
    if (registers && !(dual->operands.items[i]->classes & weft_isa_class_bit(isa, registers)))
      return false;
  }
  return true;
}

static bool fits_slot(const weft_isa_target *target, weft_mc_instruction *half, uint32_t slot) {
  const weft_isa_instruction *row = half->step.instruction;
  for (half->form = row->forms.items; half->form < row->forms.items + row->forms.count; half->form++)
    if (half->form->slot == slot)
      return weft_mc_check(target, half, &(weft_mc_problem){0});
  return false;
}

// Gives the halves their forms, in either order, and with their sources either way round if they commute.
static bool fit(const weft_isa_target *target, weft_mc_packet *pair) {
  weft_mc_instruction *halves = pair->items;
  for (uint32_t attempt = 0; attempt < 4; attempt++) {
    if (weft_mc_check_packet(target, pair, &(weft_mc_problem){0}))
      for (uint32_t first = 0; first < 2; first++)
        if (fits_slot(target, &halves[first], 1) && fits_slot(target, &halves[!first], 2))
          return true;
    weft_isa_step *step = &halves[!(attempt % 2)].step;
    if (step->instruction->dual_of->is_commutative)
      weft_mc_swap_sources(step);
  }
  return false;
}

// ---- Order

static bool touches_results(const weft_mc_usage *user, const weft_mc_usage *writer) {
  for (uint32_t i = 0; i < user->run_count; i++)
    if (weft_mc_find_write(writer, &user->runs[i]))
      return true;
  return false;
}

// The halves read before either writes, so `later` may overwrite a source of `op`, though not of an op between them.
static bool can_join(const weft_code *code, weft_code_op *op, weft_code_op *later) {
  const weft_mc_usage *moved = weft_code_usage(code, later);
  for (weft_code_op *passed = op; passed != later; passed = passed->next) {
    const weft_mc_usage *usage = weft_code_usage(code, passed);
    if (touches_results(moved, usage) || (passed != op && touches_results(usage, moved)))
      return false;
  }
  return !later->next || !later->next->is_bound;
}

static void join(weft_code_block *block, weft_code_op *op, weft_code_op *later, const weft_mc_packet *pair) {
  bool is_reversed = pair->items[0].form->slot == 2;
  weft_code_remove(block, later);
  later->previous = later->next = NULL;
  op->partner = later;
  op->instruction = pair->items[is_reversed];
  later->instruction = pair->items[!is_reversed];
  op->has_usage = later->has_usage = false;
}

static void find_partner(const weft_code *code, row_list duals, weft_code_block *block, weft_code_op *op) {
  const weft_isa_target *target = &code->function->target;
  const weft_isa_instruction *own = dual_row(duals, op);
  weft_code_op *later = op->next;
  for (uint32_t i = 0; own && later && i < REACH; i += later->partner ? 2 : 1, later = later->next) {
    if (later->follows_fence || later->is_bound || later->instruction.step.instruction->effects)
      return;
    const weft_isa_instruction *other = dual_row(duals, later);
    weft_mc_packet pair;
    pair.count = 2;
    if (other && can_join(code, op, later) && make_half(target->isa, own, &op->instruction.step, &pair.items[0].step) &&
        make_half(target->isa, other, &later->instruction.step, &pair.items[1].step) && fit(target, &pair)) {
      join(block, op, later, &pair);
      return;
    }
  }
}

bool weft_code_pair(weft_code *code) {
  const weft_amdgpu_function *function = code->function;
  if (function->target.wave_size != 32 || weft_amdgpu_is_locked(function))
    return true;
  const weft_isa *isa = function->target.isa;
  row_list duals = {0};
  for (uint32_t i = 0; i < isa->instructions.count; i++)
    if (isa->instructions.items[i].dual_of && !WEFT_PUSH(function->arena, duals, &isa->instructions.items[i]))
      return false;
  for (weft_code_block *block = code->blocks.items; block < code->blocks.items + code->blocks.count; block++)
    for (weft_code_op *op = block->first; op; op = op->next)
      find_partner(code, duals, block, op);
  return true;
}
