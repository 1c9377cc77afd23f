// pressure.c: counts the registers that live values need at each tick.
#include "amdgpu/codegen/allocate/allocator.h"

#include "ir/context.h"
#include "rewrite/dead_code.h"

weft_demand weft_demand_of(const weft_amdgpu_function *function, weft_low_run run) {
  int32_t units = run.registers && !run.is_spilled ? (int32_t)run.units : 0;
  return (weft_demand){run.registers == function->vector ? units : 0, run.registers == function->scalar ? units : 0};
}

static void add_steps(weft_demand *steps, weft_ranges ranges, weft_demand demand) {
  for (uint32_t i = 0; i < ranges.count; i++) {
    weft_demand_add(&steps[ranges.items[i].start], demand, 1);
    weft_demand_add(&steps[ranges.items[i].end + 1], demand, -1);
  }
}

weft_demand *weft_find_pressure(weft_allocation *self, bool by_webs, weft_demand *peak) {
  weft_erase_unreachable_blocks(self->context, self->function->op);
  bool ok = weft_find_lives(self) && (!by_webs || weft_weave_webs(self));
  weft_demand *ticks = ok ? WEFT_NEW(&self->round, weft_demand, self->tick_count + 1) : NULL;
  if (!ticks)
    return NULL;
  for (const weft_life *life = self->lives.items; life < self->lives.items + self->lives.count; life++) {
    weft_low_run one = life->run;
    one.units = 1;
    if (!life->web)
      add_steps(ticks, life->ranges, weft_demand_of(self->function, life->run));
    for (uint32_t unit = 0; life->web && life->web->members == life && unit < life->web->width; unit++)
      add_steps(ticks, life->web->units[unit], weft_demand_of(self->function, one));
  }
  *peak = ticks[0];
  for (uint32_t tick = 1; tick < self->tick_count; tick++) {
    weft_demand_add(&ticks[tick], ticks[tick - 1], 1);
    peak->vectors = ticks[tick].vectors > peak->vectors ? ticks[tick].vectors : peak->vectors;
    peak->scalars = ticks[tick].scalars > peak->scalars ? ticks[tick].scalars : peak->scalars;
  }
  return ticks;
}

static weft_loc first_with(const weft_amdgpu_function *function, const weft_demand *ticks, weft_demand peak) {
  for (const weft_block *block = function->body->first; block; block = block->next)
    for (const weft_op *op = block->first; op; op = op->next)
      for (uint32_t tick = op->order - !op->previous; tick <= weft_write_tick(op); tick++)
        if (peak.vectors ? ticks[tick].vectors == peak.vectors : ticks[tick].scalars == peak.scalars)
          return op->loc;
  return function->op->loc;
}

bool weft_amdgpu_find_peak(weft_amdgpu_function *function, weft_amdgpu_pressure *found) {
  weft_allocation self = {.function = function, .context = function->context, .round.heap = &function->context->heap};
  weft_demand peak = {0};
  const weft_demand *ticks = weft_find_pressure(&self, true, &peak);
  if (ticks)
    *found = (weft_amdgpu_pressure){(uint32_t)peak.vectors, (uint32_t)peak.scalars, first_with(function, ticks, peak)};
  weft_arena_free(&self.round);
  return ticks != NULL;
}
