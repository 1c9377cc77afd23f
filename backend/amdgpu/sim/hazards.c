// hazards.c: checks for the sequences of instructions that the hardware does not interlock.
//
// Each check looks back along the path that the wave took. None looks through a call or a return, as compilers do not.
// The age of a VALU is the number of VALUs that have run since.
#include "amdgpu/sim/engine.h"

enum {
  TRANS_USE_VALUS = 5, // the most VALUs that can be between the two ends of each hazard
  FORWARDING_WRITE_VALUS = 2,
  FORWARDING_READ_VALUS = 4,
  NO_AGE = WEFT_SIM_HISTORY_SIZE,
};

// ---- The VALUs since the last drain

static uint32_t undrained(const weft_sim_history *history) {
  uint64_t count = history->valu_count - history->drained;
  return count < WEFT_SIM_HISTORY_SIZE ? (uint32_t)count : WEFT_SIM_HISTORY_SIZE;
}

static size_t ring_index(const weft_sim_history *history, uint32_t age) {
  return (history->valu_count - 1 - age) % WEFT_SIM_HISTORY_SIZE;
}

static const weft_sim_site *valu_of_age(const weft_sim_history *history, uint32_t age) {
  return history->valus[ring_index(history, age)].site;
}

static bool is_vector_source(const weft_mc_run *run) { return run->is_vector && run->is_read; }

// The first vector source of `reader` that `writer` writes, among those before `position`; or NULL.
static const weft_mc_run *find_dependence(const weft_sim_site *writer, const weft_sim_site *reader, uint32_t position) {
  for (uint32_t i = 0; i < reader->usage.run_count; i++) {
    const weft_mc_run *run = &reader->usage.runs[i];
    if (is_vector_source(run) && run->position < position && weft_mc_find_write(&writer->usage, run))
      return run;
  }
  return NULL;
}

// The first register of `run` that `writer` writes.
static const char *shared_register(weft_sim *sim, const weft_sim_site *writer, const weft_mc_run *run) {
  uint32_t first = weft_mc_find_write(&writer->usage, run)->first;
  return weft_sim_register_name(sim, first > run->first ? first : run->first);
}

// ---- Vector registers

// LLVM mends the permlane hazard with such a move, and puts no wait before it.
static bool moves_to_itself(const weft_sim *sim, const weft_sim_site *site) {
  const weft_mc_run *runs = site->usage.runs;
  return site->packet.count == 1 && site->packet.items[0].step.instruction == sim->pipeline.vgpr->move &&
         runs[0].first == runs[1].first;
}

static bool check_trans_use(weft_sim *sim, const weft_sim_history *history, const weft_sim_site *site) {
  for (uint32_t age = 0, passed = 0; age < undrained(history) && age <= TRANS_USE_VALUS && passed <= 1; age++) {
    const weft_sim_site *writer = valu_of_age(history, age);
    if (!(writer->usage.traits & WEFT_MC_TRANS))
      continue;
    const weft_mc_run *run = find_dependence(writer, site, WEFT_ISA_OPERAND_LIMIT);
    if (run) {
      const char *name = shared_register(sim, writer, run);
      weft_sim_fail(sim, weft_sim_lane_of(sim, run),
                    "TRANS use hazard: %s is read too soon; it needs s_waitcnt_depctr depctr_va_vdst(0) first", name);
      return weft_sim_note(sim, writer, "this transcendental writes %s", name);
    }
    passed++;
  }
  return true;
}

// The source of `site` that was last written most recently, but no more so than `*age`, which gets when it was.
static const weft_mc_run *freshest_source(const weft_sim_history *history, const weft_sim_site *site, uint32_t *age) {
  const weft_mc_run *freshest = NULL;
  uint32_t least = *age;
  *age = NO_AGE;
  for (uint32_t i = 0; i < site->usage.run_count; i++) {
    const weft_mc_run *run = &site->usage.runs[i];
    if (!is_vector_source(run))
      continue;
    uint32_t written = 0;
    while (written < undrained(history) && !weft_mc_find_write(&valu_of_age(history, written)->usage, run))
      written++;
    if (written < undrained(history) && written >= least && written < *age) {
      *age = written;
      freshest = run;
    }
  }
  return freshest;
}

static bool check_partial_forwarding(weft_sim *sim, const weft_sim_history *history, const weft_sim_site *site) {
  uint32_t later_age = 0;
  const weft_mc_run *later = freshest_source(history, site, &later_age);
  if (later_age > FORWARDING_READ_VALUS)
    return true;
  uint32_t age = later_age;
  while (age < undrained(history) && !history->valus[ring_index(history, age)].follows_exec_write)
    age++;
  age++;
  const weft_mc_run *earlier = freshest_source(history, site, &age);
  if (!earlier || age - later_age - 1 > FORWARDING_WRITE_VALUS)
    return true;
  const weft_sim_site *writer = valu_of_age(history, age);
  const char *name = shared_register(sim, writer, earlier);
  weft_sim_fail(sim, weft_sim_lane_of(sim, earlier),
                "partial forwarding hazard: exec changed between the writes of %s and %s; "
                "it needs s_waitcnt_depctr depctr_va_vdst(0) first",
                name, shared_register(sim, valu_of_age(history, later_age), later));
  return weft_sim_note(sim, writer, "this writes %s", name);
}

static bool check_permlane(weft_sim *sim, const weft_sim_site *previous) {
  if (!previous || !(previous->usage.traits & WEFT_MC_CMPX))
    return true;
  weft_sim_fail(sim, WEFT_SIM_NO_LANE, "permlane hazard: it follows a v_cmpx; it needs a VALU other than v_nop first");
  return weft_sim_note(sim, previous, "this writes exec");
}

// Only the two factors matter: the third source may be the last product.
static bool check_wmma(weft_sim *sim, const weft_sim_site *previous, const weft_sim_site *site) {
  const weft_mc_run *run =
      previous && previous->usage.traits & WEFT_MC_WMMA ? find_dependence(previous, site, 2) : NULL;
  if (!run)
    return true;
  const char *name = shared_register(sim, previous, run);
  weft_sim_fail(sim, weft_sim_lane_of(sim, run),
                "WMMA hazard: %s is in a factor and in the last product; it needs v_nop first", name);
  return weft_sim_note(sim, previous, "this writes %s", name);
}

// The result may start at the high word of the addend, as it does in clang's code when only its low word is wanted.
static bool check_mad_overlap(weft_sim *sim, const weft_sim_site *site) {
  const weft_mc_run *run = find_dependence(site, site, WEFT_ISA_OPERAND_LIMIT);
  if (run && weft_mc_find_write(&site->usage, run)->first > run->first)
    return true;
  return !run || weft_sim_fail(sim, weft_sim_lane_of(sim, run),
                               "overlap hazard: on this processor, %s cannot be in both the result and a source",
                               shared_register(sim, site, run));
}

static bool check_valu(weft_sim *sim, const weft_sim_history *history, const weft_sim_site *site) {
  const weft_mc_pipeline *pipeline = &sim->pipeline;
  uint32_t traits = site->usage.traits;
  return (!pipeline->has_trans_use_hazard || moves_to_itself(sim, site) || check_trans_use(sim, history, site)) &&
         (pipeline->target.wave_size != 64 || check_partial_forwarding(sim, history, site)) &&
         (!(traits & WEFT_MC_PERMLANE) || check_permlane(sim, history->last_busy_valu)) &&
         (!(traits & WEFT_MC_WMMA) || check_wmma(sim, history->last_valu, site)) &&
         (!(traits & WEFT_MC_WIDE_MAD) || !pipeline->has_mad_overlap_hazard || check_mad_overlap(sim, site));
}

static void record_valu(weft_sim_history *history, const weft_sim_site *site) {
  history->valu_count++;
  history->valus[ring_index(history, 0)].site = site;
  history->valus[ring_index(history, 0)].follows_exec_write = history->exec_is_written;
  history->exec_is_written = false;
  history->last_valu = site;
  if (!(site->usage.traits & WEFT_MC_IDLE))
    history->last_busy_valu = site;
}

// ---- Masks. A register that a VALU has read as one, and that is then written, is not safe to read until a wait.

static bool check_mask_reads(weft_sim *sim, const weft_sim_history *history, const weft_mc_usage *usage) {
  for (const weft_mc_run *run = usage->runs; run < usage->runs + usage->run_count; run++) {
    for (uint32_t code = run->first; !run->is_vector && run->is_read && code < run->first + run->count; code++) {
      weft_mc_dependency dependency = history->masks[code].dependency;
      if (history->masks[code].written <= history->settled[dependency])
        continue;
      const char *name = weft_sim_register_name(sim, code);
      weft_sim_fail(sim, WEFT_SIM_NO_LANE,
                    "mask write hazard: %s is read too soon; it needs s_waitcnt_depctr depctr_%s(0) first", name,
                    weft_mc_dependency_name(dependency));
      return weft_sim_note(sim, history->masks[code].writer, "this writes %s, which a VALU had read as a mask", name);
    }
  }
  return true;
}

static void record_masks(const weft_sim *sim, weft_sim_history *history, const weft_sim_site *site) {
  const weft_mc_usage *usage = &site->usage;
  for (const weft_mc_run *run = usage->runs; run < usage->runs + usage->run_count; run++) {
    for (uint32_t code = run->first; !run->is_vector && run->is_written && code < run->first + run->count; code++) {
      if (history->masks[code].was_mask && usage->traits & (WEFT_MC_SALU | WEFT_MC_VALU)) {
        history->masks[code].writer = site;
        history->masks[code].written = sim->steps;
        history->masks[code].dependency = !(usage->traits & WEFT_MC_VALU)           ? WEFT_MC_SA_SDST
                                          : weft_mc_run_has(run, sim->pipeline.vcc) ? WEFT_MC_VA_VCC
                                                                                    : WEFT_MC_VA_SDST;
      }
      history->masks[code].was_mask = false;
    }
  }
  for (const weft_mc_run *run = usage->runs; run < usage->runs + usage->run_count; run++)
    if (usage->traits & WEFT_MC_VALU && run->is_mask && run->is_read && !weft_mc_run_has(run, sim->pipeline.exec))
      history->masks[run->first].was_mask = history->masks[run->first + 1].was_mask = true;
  for (weft_mc_dependency dependency = 0; dependency < WEFT_MC_DEPENDENCY_COUNT; dependency++)
    if (usage->settles >> dependency & 1)
      history->settled[dependency] = sim->steps;
}

bool weft_sim_check_hazards(weft_sim *sim) {
  weft_sim_history *history = &sim->wave->history;
  const weft_sim_site *site = sim->wave->site;
  uint32_t traits = site->usage.traits;
  if (sim->kernel.target.wave_size == 64) {
    if (!check_mask_reads(sim, history, &site->usage))
      return false;
    record_masks(sim, history, site);
  }
  if (traits & WEFT_MC_VALU) {
    if (!check_valu(sim, history, site))
      return false;
    record_valu(history, site);
  } else if (traits & WEFT_MC_WRITES_EXEC) {
    history->exec_is_written = true;
  }
  if (traits & WEFT_MC_DRAINS)
    history->drained = history->valu_count;
  if (traits & WEFT_MC_INDIRECT)
    *history = (weft_sim_history){0};
  return true;
}
