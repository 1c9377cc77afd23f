// masks.c: puts lane masks in `vcc`, which is the only place where the short form of an instruction can have one.
//
// A mask goes there if all of its instructions allow it, one of them gains, and `vcc` is free for its whole life.
// Taking the masks that start latest first fits in as many as any choice would.
#include "amdgpu/codegen/allocate/allocator.h"

typedef enum verdict { REFUSES, ALLOWS, GAINS } verdict;

static const weft_isa_given *find_given(const weft_isa_given *givens, uint32_t count, uint32_t operand) {
  for (uint32_t i = 0; i < count; i++)
    if (givens[i].operand == operand)
      return &givens[i];
  return NULL;
}

// What an op says to having a result, or else an operand, in `vcc`.
static verdict ask(weft_amdgpu_function *function, const weft_op *op, bool is_result, uint32_t index) {
  const weft_isa_key *key = op ? weft_amdgpu_key(function, op) : NULL;
  if (!key || !key->instruction->forms.count)
    return REFUSES;
  const weft_isa_signature *signature = key->signature;
  uint32_t operand = (is_result ? signature->results : signature->sources).items[index];
  if (!(key->instruction->operands.items[operand]->classes &
        weft_isa_class_bit(function->target.isa, function->pipeline.vcc)) ||
      find_given(signature->givens.items, signature->givens.count, operand))
    return REFUSES;
  for (uint32_t i = 0; i < op->result_count; i++) {
    int tied = weft_low_tied_operand(op, key, i);
    if (tied >= 0 && index == (is_result ? i : (uint32_t)tied))
      return REFUSES;
  }
  const weft_isa_form *shortest = key->instruction->forms.items;
  const weft_isa_given *given = find_given(shortest->givens.items, shortest->givens.count, operand);
  return given && given->value.registers == function->pipeline.vcc ? GAINS : ALLOWS;
}

static bool would_gain(weft_amdgpu_function *function, const weft_life *life) {
  if (life->run.registers != function->scalar || life->run.units != weft_isa_class_words(function->pipeline.vcc) ||
      life->run.place != WEFT_LOW_UNPLACED || life->run.is_spilled)
    return false;
  verdict best = ask(function, weft_value_op(life->value), true, life->value->index);
  for (const weft_use *use = life->value->uses; best != REFUSES && use; use = use->next) {
    verdict next = ask(function, use->owner, false, (uint32_t)(use - use->owner->operands));
    best = next == ALLOWS ? best : next;
  }
  return best == GAINS;
}

// Returns, for each tick, at how many earlier ones `vcc` has a value of the author's or is overwritten.
static const uint32_t *count_busy_ticks(weft_allocation *self) {
  weft_amdgpu_function *function = self->function;
  uint32_t *counts = WEFT_NEW(&self->round, uint32_t, self->tick_count + 1);
  if (!counts)
    return NULL;
  for (const weft_life *life = self->lives.items; life < self->lives.items + self->lives.count; life++) {
    for (uint32_t i = 0; life->run.registers == function->pipeline.vcc && i < life->ranges.count; i++) {
      counts[life->ranges.items[i].start]++;
      counts[life->ranges.items[i].end + 1]--;
    }
  }
  for (const weft_block *block = function->body->first; block; block = block->next) {
    for (const weft_op *op = block->first; op; op = op->next) {
      if (weft_overwrites(function, op, function->pipeline.vcc)) {
        counts[op->order + 1]++;
        counts[op->order + 2]--;
      }
    }
  }
  for (uint32_t tick = 0, claims = 0, busy = 0; tick <= self->tick_count; tick++) {
    claims += counts[tick];
    counts[tick] = busy;
    busy += claims != 0;
  }
  return counts;
}

bool weft_choose_masks(weft_allocation *self) {
  const uint32_t *busy = NULL;
  uint32_t taken_from = UINT32_MAX;
  for (uint32_t i = self->lives.count; i--;) {
    weft_life *life = &self->lives.items[i];
    if (!would_gain(self->function, life))
      continue;
    if (!busy && !(busy = count_busy_ticks(self)))
      return false;
    uint32_t start = life->ranges.items[0].start, end = life->ranges.items[life->ranges.count - 1].end;
    if (end >= taken_from || busy[start] != busy[end + 1])
      continue;
    const weft_type *type = weft_low_type_like(self->context, life->value->type, self->function->pipeline.vcc, 1);
    if (!type)
      return false;
    life->run = weft_amdgpu_run(self->function, life->value->type = type);
    taken_from = start;
  }
  return true;
}
