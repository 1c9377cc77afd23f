// run.c: starts the waves of a workgroup and gives them turns.
//
// A turn lasts until the wave ends or reaches a barrier, or for some thousands of steps, so that a wave which spins on
// what another will store makes progress. The order never varies.
#include "amdgpu/sim/engine.h"

#include <inttypes.h>

enum { TURN_STEPS = 4096 };

// What registers and memory start with. As an address it is outside everything, and as a float it is a NaN of any
// width.
static const uint32_t garbage = 0xfffafffb;

static void spoil(void *memory, size_t size) {
  for (size_t i = 0; i + sizeof garbage <= size; i += sizeof garbage)
    memcpy((char *)memory + i, &garbage, sizeof garbage);
}

static size_t vector_size(const weft_sim_kernel *kernel) {
  return sizeof(uint32_t) * (kernel->vgpr_count ? kernel->vgpr_count : 1) * kernel->target.wave_size;
}

static size_t scratch_size(const weft_sim_kernel *kernel) {
  return (size_t)kernel->scratch_size * kernel->target.wave_size;
}

weft_sim *weft_sim_create(const weft_sim_memory *memory, const weft_sim_kernel *kernel) {
  weft_arena *arena = memory->arena;
  weft_sim *sim = WEFT_NEW(arena, weft_sim, 1);
  if (!sim)
    return NULL;
  *sim = (weft_sim){.memory = memory,
                    .arena = arena,
                    .kernel = *kernel,
                    .pipeline = weft_mc_pipeline_of(kernel->target),
                    .decoder = weft_mc_decoder_create(arena, kernel->target),
                    .waves = WEFT_NEW(arena, weft_sim_wave, kernel->wave_count),
                    .lds = WEFT_NEW(arena, uint8_t, kernel->lds_size),
                    .lds_stores = WEFT_NEW(arena, weft_sim_store, kernel->has_strict_barriers ? kernel->lds_size : 0)};
  if (!sim->decoder || !sim->waves || !sim->lds || !sim->lds_stores)
    return NULL;
  for (uint32_t i = 0; i < kernel->wave_count; i++) {
    weft_sim_wave *wave = &sim->waves[i];
    wave->index = i;
    wave->vectors = weft_arena_allocate(arena, vector_size(kernel));
    wave->scratch = WEFT_NEW(arena, uint8_t, scratch_size(kernel));
    if (!wave->vectors || !wave->scratch)
      return NULL;
  }
  return sim;
}

uint64_t weft_sim_steps(const weft_sim *sim) { return sim->steps; }

static void start_wave(const weft_sim *sim, weft_sim_wave *wave, const weft_sim_start *start) {
  const weft_sim_kernel *kernel = &sim->kernel;
  wave->state = WEFT_SIM_RUNNING;
  wave->address = kernel->entry;
  wave->site = NULL;
  wave->denormal_mode = kernel->denormals_32 | (uint32_t)kernel->denormals_16_64 << 2;
  for (uint32_t i = 0; i < WEFT_MC_COUNTER_LIMIT; i++)
    wave->counters[i].finished = wave->counters[i].issued;
  wave->history = (weft_sim_history){0};
  spoil(wave->scalars, sizeof wave->scalars);
  spoil(wave->vectors, vector_size(kernel));
  spoil(wave->scratch, scratch_size(kernel));
  memcpy(wave->scalars, start->sgprs, start->sgpr_count * sizeof *start->sgprs);
  memcpy(wave->vectors, start->v0, kernel->target.wave_size * sizeof *start->v0);
  uint32_t *exec = &wave->scalars[sim->pipeline.exec->code], *scc = &wave->scalars[sim->pipeline.src_scc->code];
  exec[0] = (uint32_t)start->exec;
  exec[1] = (uint32_t)(start->exec >> 32);
  scc[0] = garbage & 1;
  scc[1] = 0; // as a source, it can have 64 bits
}

// The waves that have ended do not hold up a barrier, so only one that never ends can.
static bool report_step_limit(weft_sim *sim, uint32_t wave_count) {
  uint64_t limit = sim->kernel.step_limit;
  for (uint32_t i = 0; i < wave_count; i++) {
    if (sim->waves[i].state != WEFT_SIM_AT_BARRIER)
      continue;
    weft_sim_fail(sim, WEFT_SIM_NO_LANE,
                  "a barrier cannot complete: this wave has not reached it within the limit of %" PRIu64 " steps",
                  limit);
    return weft_sim_note(sim, sim->waves[i].site, "wave %u waits here", i);
  }
  return weft_sim_fail(sim, WEFT_SIM_NO_LANE, "the kernel has not ended within the limit of %" PRIu64 " steps", limit);
}

static bool take_turn(weft_sim *sim, uint32_t wave_count) {
  for (uint32_t i = 0; i < TURN_STEPS && sim->wave->state == WEFT_SIM_RUNNING; i++) {
    if (!weft_sim_fetch(sim))
      return false;
    if (sim->steps == sim->kernel.step_limit)
      return report_step_limit(sim, wave_count);
    sim->steps++;
    if (sim->kernel.trace)
      sim->kernel.trace(sim->kernel.trace_state, sim->wave->index, sim->wave->address, &sim->wave->site->packet);
    // Compilers look for hazards only in the registers that an instruction names.
    if (!weft_sim_check_hazards(sim) || !weft_sim_resolve(sim) || !weft_sim_check_waits(sim) || !weft_sim_execute(sim))
      return false;
  }
  return true;
}

// For waves of which none is running. Returns false if all have ended.
static bool pass_barrier(weft_sim *sim, uint32_t wave_count) {
  bool goes_on = false;
  weft_sim_record_barrier(sim, wave_count);
  for (weft_sim_wave *wave = sim->waves; wave < sim->waves + wave_count; wave++) {
    if (wave->state == WEFT_SIM_AT_BARRIER) {
      wave->state = WEFT_SIM_RUNNING;
      goes_on = true;
    }
  }
  return goes_on;
}

bool weft_sim_run(weft_sim *sim, const weft_sim_start *waves, uint32_t wave_count, weft_sim_failure *failure) {
  sim->first_phase = ++sim->phase;
  spoil(sim->lds, sim->kernel.lds_size);
  for (uint32_t i = 0; i < wave_count; i++)
    start_wave(sim, &sim->waves[i], &waves[i]);
  bool is_running;
  do {
    is_running = false;
    for (sim->wave = sim->waves; sim->wave < sim->waves + wave_count; sim->wave++) {
      if (!take_turn(sim, wave_count)) {
        *failure = sim->failure;
        return false;
      }
      is_running |= sim->wave->state == WEFT_SIM_RUNNING;
    }
  } while (is_running || pass_barrier(sim, wave_count));
  return true;
}
