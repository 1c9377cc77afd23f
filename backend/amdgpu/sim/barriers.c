// barriers.c: checks that a wave has waited for an LDS store before the barrier that hands it to another wave.
//
// A store and a load with no barrier between them may be meant to race, so only those with one are checked.
#include "amdgpu/sim/engine.h"

// The counter of an instruction that reaches LDS. A flat one has two, and that of LDS is the later.
static uint32_t counter_of(const weft_sim_site *site) { return 31 - (uint32_t)__builtin_clz(site->usage.raises | 1); }

static bool check_load(weft_sim *sim, int32_t lane, uint32_t address) {
  const weft_sim_store *store = &sim->lds_stores[address];
  if (store->phase < sim->first_phase || store->phase == sim->phase || store->wave == sim->wave)
    return true;
  uint32_t counter = counter_of(store->site);
  if (store->ticket <= store->wave->counters[counter].finished_at_barrier)
    return true;
  weft_sim_fail(sim, lane, "LDS at offset %u is read, but wave %u did not wait for its store before the barrier",
                address, store->wave->index);
  return weft_sim_note(sim, store->site, "this needs s_waitcnt %s(0) between it and the barrier",
                       sim->kernel.target.isa->counters.items[counter].name);
}

bool weft_sim_check_lds_order(weft_sim *sim, const weft_sim_access *access) {
  const weft_sim_wave *wave = sim->wave;
  for (uint32_t i = 0, address = (uint32_t)access->address; i < access->size; i++, address++) {
    if (access->stores)
      sim->lds_stores[address] =
          (weft_sim_store){wave, wave->site, wave->counters[counter_of(wave->site)].issued, sim->phase};
    else if (!check_load(sim, access->lane, address))
      return false;
  }
  return true;
}

void weft_sim_record_barrier(weft_sim *sim, uint32_t wave_count) {
  sim->phase++;
  for (weft_sim_wave *wave = sim->waves; wave < sim->waves + wave_count; wave++)
    for (weft_sim_counter *counter = wave->counters; counter < wave->counters + WEFT_MC_COUNTER_LIMIT; counter++)
      counter->finished_at_barrier = wave->state == WEFT_SIM_ENDED ? counter->issued : counter->finished;
}
