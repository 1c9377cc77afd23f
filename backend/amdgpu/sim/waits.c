// waits.c: checks that a wave waits for what it has started before anything depends on it.
//
// The simulator finishes every instruction at once. These checks take the opposite view: nothing has finished until a
// wait proves that it has.
#include "amdgpu/sim/engine.h"

void weft_sim_wait(weft_sim *sim, uint32_t counter, uint64_t most) {
  const weft_isa *isa = sim->kernel.target.isa;
  if (counter >= isa->counters.count || most >= isa->counters.items[counter].most)
    return;
  weft_sim_counter *state = &sim->wave->counters[counter];
  if (state->issued - state->finished > most && (most == 0 || state->unordered <= state->finished))
    state->finished = state->issued - most;
}

// The greatest count that proves that a ticket has finished.
static uint32_t count_needed(const weft_sim *sim, uint32_t counter, uint64_t ticket) {
  const weft_sim_counter *state = &sim->wave->counters[counter];
  uint64_t later = state->issued - ticket, greatest = sim->kernel.target.isa->counters.items[counter].most - 1;
  return state->unordered > state->finished ? 0 : (uint32_t)(later < greatest ? later : greatest);
}

// Loads of one kind from vector memory write their registers in order.
static bool writes_in_order(const weft_mc_usage *first, const weft_mc_usage *second, uint32_t counter) {
  return (second->traits & (WEFT_MC_VMEM | WEFT_MC_FLAT)) == WEFT_MC_VMEM && second->raises >> counter & 1 &&
         !((first->traits ^ second->traits) & WEFT_MC_SAMPLER);
}

static bool check_run(weft_sim *sim, const weft_mc_run *run, uint32_t counter) {
  const weft_sim_counter *state = &sim->wave->counters[counter];
  for (uint32_t code = run->first; code < run->first + run->count; code++) {
    const weft_sim_site *writer = state->writers[code].site;
    if (state->writers[code].ticket <= state->finished ||
        (!run->is_read && writes_in_order(&writer->usage, &sim->wave->site->usage, counter)))
      continue;
    const char *name = weft_sim_register_name(sim, code);
    weft_sim_fail(sim, weft_sim_lane_of(sim, run), "%s is %s before its wait: it needs s_waitcnt %s(%u)", name,
                  run->is_read ? "read" : "overwritten", sim->kernel.target.isa->counters.items[counter].name,
                  count_needed(sim, counter, state->writers[code].ticket));
    return weft_sim_note(sim, writer, "this may not have written %s yet", name);
  }
  return true;
}

static void issue(weft_sim_counter *state, const weft_sim_site *site) {
  state->issued++;
  if (site->usage.traits & WEFT_MC_UNORDERED)
    state->unordered = state->issued;
  for (uint32_t i = 0; i < site->usage.run_count; i++) {
    const weft_mc_run *run = &site->usage.runs[i];
    for (uint32_t code = run->first; run->is_written && code < run->first + run->count; code++) {
      state->writers[code].ticket = state->issued;
      state->writers[code].site = site;
    }
  }
}

bool weft_sim_check_waits(weft_sim *sim) {
  const weft_sim_site *site = sim->wave->site;
  for (uint32_t counter = 0; counter < WEFT_MC_COUNTER_LIMIT; counter++) {
    weft_sim_counter *state = &sim->wave->counters[counter];
    for (uint32_t i = 0; state->finished < state->issued && i < site->usage.run_count; i++)
      if (!check_run(sim, &site->usage.runs[i], counter))
        return false;
    if (site->usage.raises >> counter & 1)
      issue(state, site);
  }
  return true;
}
