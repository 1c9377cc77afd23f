// demands.c: what some instructions ask of the places of their values, besides ties and alignment.
//
// The verifier knows only that values which are live together must be apart. Where the author's pins go against one of
// these demands, there is nothing to repair, so it is an error.
#include "amdgpu/codegen/allocate/allocator.h"

static weft_life *life_at(const weft_allocation *self, const weft_op *op, uint32_t i) {
  return weft_life_of(self, i < op->result_count ? &op->results[i] : op->operands[i - op->result_count].value);
}

static bool is_pinned(weft_low_run run) { return run.place != WEFT_LOW_UNPLACED; }

// ---- Halves

// A bit for each operand whose field, in every form, gives its top bit to choosing a half of the register.
static uint32_t folded_operands(const weft_isa_instruction *instruction) {
  uint32_t always = UINT32_MAX;
  for (uint32_t i = 0; always && i < instruction->forms.count; i++) {
    const weft_isa_form *form = &instruction->forms.items[i];
    uint32_t folded = 0;
    for (uint32_t k = 0; k < form->bindings.count; k++)
      folded |= (uint32_t)form->bindings.items[k].folds_half << form->bindings.items[k].operand;
    always &= folded;
  }
  return always;
}

static bool limit_halves(weft_allocation *self, const weft_op *op, const weft_isa_key *key) {
  uint32_t folded = folded_operands(key->instruction);
  for (uint32_t i = 0; folded && i < op->result_count + op->operand_count; i++) {
    const weft_isa_signature *signature = key->signature;
    uint32_t operand =
        i < op->result_count ? signature->results.items[i] : signature->sources.items[i - op->result_count];
    const weft_life *life = life_at(self, op, i);
    if (!(folded >> operand & 1) || !life->run.registers->is_per_lane)
      continue;
    uint32_t reach = life->run.registers->count / 2, end = reach - life->offset + life->web->width - 1;
    if (is_pinned(life->run) && (uint32_t)life->run.place >= reach)
      return weft_op_error(self->context, op, "has a value pinned to register %u, but '%s' reaches only the first %u",
                           (uint32_t)life->run.place, key->instruction->mnemonic, reach);
    life->web->end = life->web->end && life->web->end < end ? life->web->end : end;
  }
  return true;
}

// ---- Results that are written before the sources are read

static bool overlap(weft_low_run a, weft_low_run b) {
  return is_pinned(a) && is_pinned(b) && a.registers == b.registers && a.place < b.place + (int64_t)b.units &&
         b.place < a.place + (int64_t)a.units;
}

// The instruction itself may write early, and so does the copy that brings a tied operand to the result's place.
static bool check_overlap(weft_allocation *self, const weft_op *op, const weft_isa_key *key, uint32_t result) {
  weft_low_run written = life_at(self, op, result)->run;
  int tied = weft_low_tied_operand(op, key, result);
  if (tied < 0 && !is_pinned(written))
    return true;
  bool is_early = !result && weft_amdgpu_writes_early(self->function, key);
  bool is_copied = tied >= 0 && !is_pinned(weft_life_of(self, op->operands[tied].value)->run);
  for (int i = 0; (is_early || is_copied) && i < (int)op->operand_count; i++) {
    if (i == tied ? !is_early || key->signature->tie
                  : !overlap(written, weft_life_of(self, op->operands[i].value)->run))
      continue;
    if (is_early)
      return weft_op_error(self->context, op,
                           "cannot have its result in the registers of operand #%d: on this processor, '%s' starts to "
                           "write before it has read its sources",
                           i, key->instruction->mnemonic);
    return weft_op_error(self->context, op, "needs operand #%d in the place of result #%u, where operand #%d is pinned",
                         tied, result, i);
  }
  return true;
}

// ---- Indexed registers

static bool check_indexed(weft_allocation *self, const weft_op *op, const weft_isa_key *key) {
  if (!(weft_mc_traits_of(&self->function->pipeline, key->instruction) & WEFT_MC_INDEXED))
    return true;
  for (uint32_t i = 0; i < op->result_count + op->operand_count; i++) {
    weft_low_run run = life_at(self, op, i)->run;
    if (!is_pinned(run) && run.registers->count > 1)
      return weft_op_error(self->context, op,
                           "reaches registers that it does not name, so its values, and those that it reaches, need "
                           "places; add 'at NUMBER' to their types");
  }
  return true;
}

bool weft_meet_demands(weft_allocation *self) {
  bool ok = true;
  for (const weft_block *block = self->function->body->first; ok && block; block = block->next) {
    for (const weft_op *op = block->first; ok && op; op = op->next) {
      const weft_isa_key *key = weft_amdgpu_key(self->function, op);
      ok = !key || (limit_halves(self, op, key) && check_indexed(self, op, key));
      for (uint32_t i = 0; ok && key && i < op->result_count; i++)
        ok = check_overlap(self, op, key, i);
    }
  }
  return ok;
}
