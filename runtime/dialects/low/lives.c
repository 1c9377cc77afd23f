// lives.c: finds where a value is live.
//
// One value is traced at a time, backwards from its uses to its definition, so only the values that matter cost
// anything.
#include "dialects/low/low.h"

#include "ir/context.h"

// ---- Bodies

uint32_t weft_low_number_blocks(const weft_region *body) {
  uint32_t count = 0;
  for (weft_block *block = body->first; block; block = block->next)
    block->mark = count++;
  return count;
}

bool weft_low_each_value(const weft_region *body, bool (*visit)(void *state, weft_value *value), void *state) {
  for (const weft_block *block = body->first; block; block = block->next) {
    for (uint32_t i = 0; i < block->argument_count; i++)
      if (!visit(state, block->arguments[i]))
        return false;
    for (weft_op *op = block->first; op; op = op->next)
      for (uint32_t i = 0; i < op->result_count; i++)
        if (!visit(state, &op->results[i]))
          return false;
  }
  return true;
}

// ---- Tracing

weft_low_tracer weft_low_start_tracing(weft_arena *arena, const weft_region *body) {
  return (weft_low_tracer){arena, body, .blocks = WEFT_NEW(arena, weft_low_passage, weft_low_number_blocks(body))};
}

// Notes that `user` can be reached from the start of `block`, and so from the end of each block that leads there.
static bool enter(weft_low_tracer *self, const weft_value *value, const weft_block *block, const weft_op *user) {
  if (block == weft_value_block(value) || self->blocks[block->mark].in_of == value)
    return true;
  self->blocks[block->mark].in_of = value;
  for (const weft_edge *edge = block->incoming; edge; edge = edge->next) {
    weft_low_passage *before = &self->blocks[edge->owner->block->mark];
    if (before->out_of == value)
      continue;
    before->out_of = value;
    before->later_user = user;
    if (!WEFT_PUSH(self->arena, self->exits, edge->owner->block))
      return false;
  }
  return true;
}

// The op of the body that is `op` or holds it.
static const weft_op *outermost(const weft_region *body, const weft_op *op) {
  while (op->block->region != body)
    op = weft_op_parent(op);
  return op;
}

bool weft_low_trace(weft_low_tracer *self, const weft_value *value) {
  bool ok = true;
  self->exits.count = 0;
  for (const weft_use *use = value->uses; ok && use; use = use->next) {
    const weft_op *user = outermost(self->body, use->owner);
    weft_low_passage *here = &self->blocks[user->block->mark];
    if (here->used_of != value || weft_op_is_before(here->last_user, user))
      here->last_user = user;
    here->used_of = value;
    ok = enter(self, value, user->block, user);
  }
  for (uint32_t i = 0; ok && i < self->exits.count; i++)
    ok = enter(self, value, self->exits.items[i], self->blocks[self->exits.items[i]->mark].later_user);
  return ok;
}
