// scopes.c: verifies the nesting of `low.schedule.begin`, `phase` and `end`, on every path through a body.
#include "dialects/low/low.h"

#include "ir/context.h"

#include <assert.h>

// How a block is entered.
typedef struct arrival {
  const weft_op *from; // the first branch to it that was seen; NULL until then
  uint32_t depth;      // how many `begin`s are open
} arrival;

typedef struct scope_checker {
  weft_context *context;
  bool is_phased;
  arrival *arrivals; // by the mark of the block
  WEFT_VECTOR(const weft_block *) pending;
} scope_checker;

static bool arrive(scope_checker *self, const weft_op *branch, const weft_block *block, uint32_t depth) {
  arrival *known = &self->arrivals[block->mark];
  if (!known->from) {
    *known = (arrival){branch, depth};
    return WEFT_PUSH(&self->context->scratch, self->pending, block);
  }
  if (known->depth == depth)
    return true;
  weft_op_report(self->context, branch, "enters a block with %u scope%s open, but another branch does with %u", depth,
                 depth == 1 ? "" : "s", known->depth);
  return weft_note(self->context, known->from->loc, "that branch is here");
}

static bool check_block(scope_checker *self, const weft_block *block) {
  uint32_t depth = self->arrivals[block->mark].depth;
  for (const weft_op *op = block->first; op; op = op->next) {
    if (!depth && weft_op_is(op, &weft_low_schedule_end_info))
      return weft_op_error(self->context, op, "has no 'low.schedule.begin' to close");
    if (!depth && !self->is_phased && weft_op_is(op, &weft_low_schedule_phase_info))
      return weft_op_error(self->context, op,
                           "must be in a function with 'schedule(phased)', or after a 'low.schedule.begin'");
    if (depth && weft_op_is(op, &weft_low_return_info))
      return weft_op_error(self->context, op, "leaves a 'low.schedule.begin' open");
    depth += weft_op_is(op, &weft_low_schedule_begin_info);
    depth -= weft_op_is(op, &weft_low_schedule_end_info);
  }
  weft_edges edges = weft_block_edges(block);
  for (uint32_t i = 0; i < edges.count; i++)
    if (!arrive(self, block->last, edges.items[i].block, depth))
      return false;
  return true;
}

bool weft_low_verify_scopes(weft_context *context, const weft_op *function) {
  const weft_region *body = weft_op_regions(function).items;
  assert(body); // a function has one region
  scope_checker self = {context, weft_low_schedule_of(function) == WEFT_LOW_LOW_SCHEDULE_MODE_PHASED,
                        .arrivals = WEFT_NEW(&context->scratch, arrival, weft_low_number_blocks(body))};
  bool ok = self.arrivals && arrive(&self, function, body->first, 0);
  for (uint32_t i = 0; ok && i < self.pending.count; i++)
    ok = check_block(&self, self.pending.items[i]);
  return ok;
}
