// consumption.c: checks that no value is live after an op has consumed it.
#include "dialects/low/low.h"

#include "ir/context.h"

static bool consumes(const weft_use *use) {
  const weft_op *op = use->owner;
  const weft_attr *ties = weft_op_is(op, &weft_low_op_info) ? weft_low_op_ties(op) : NULL;
  for (uint32_t i = 0; ties && i < op->result_count; i++)
    if (weft_attr_int_item(ties, i) == use - op->operands)
      return true;
  return weft_op_is(op, &weft_low_move_info);
}

bool weft_low_is_consumed(const weft_value *value) {
  for (const weft_use *use = value->uses; use; use = use->next)
    if (consumes(use))
      return true;
  return false;
}

typedef struct consumption_checker {
  weft_context *context;
  weft_low_tracer tracer;
} consumption_checker;

static bool check_consumption(void *state, weft_value *value) {
  consumption_checker *self = state;
  if (!weft_low_is_consumed(value))
    return true;
  if (!weft_low_trace(&self->tracer, value))
    return false;
  for (const weft_use *use = value->uses; use; use = use->next) {
    const weft_op *consumer = use->owner;
    if (!consumes(use) || consumer->block->region != self->tracer.body)
      continue;
    const weft_low_passage *here = &self->tracer.blocks[consumer->block->mark];
    const weft_op *user = here->last_user != consumer ? here->last_user
                          : here->out_of == value     ? here->later_user
                                                      : NULL;
    if (user == consumer)
      return weft_op_error(self->context, user, "consumes a value that it needs again on the next trip round its loop");
    if (user) {
      weft_op_report(self->context, user, "uses a value that has been consumed");
      return weft_note(self->context, consumer->loc, "it is consumed here");
    }
  }
  return true;
}

bool weft_low_verify_consumption(weft_context *context, const weft_region *body) {
  consumption_checker self = {context, weft_low_start_tracing(&context->scratch, body)};
  return self.tracer.blocks && weft_low_each_value(body, check_consumption, &self);
}
