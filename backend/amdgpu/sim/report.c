// report.c: records why a run stopped.
#include "amdgpu/sim/engine.h"

static weft_sim_remark remark(weft_sim *sim, const weft_sim_site *site, const char *format, va_list arguments)
    WEFT_PRINTF(3, 0);

// With no site, it is at bytes that could not be decoded.
static weft_sim_remark remark(weft_sim *sim, const weft_sim_site *site, const char *format, va_list arguments) {
  return (weft_sim_remark){weft_arena_vformat(sim->arena, format, arguments), site ? site->address : sim->wave->address,
                           site ? &site->packet : NULL};
}

bool weft_sim_fail(weft_sim *sim, int32_t lane, const char *format, ...) {
  if (sim->has_failed)
    return false;
  va_list arguments;
  va_start(arguments, format);
  sim->has_failed = true;
  sim->failure = (weft_sim_failure){
      .error = remark(sim, sim->wave->site, format, arguments), .wave = sim->wave->index, .lane = lane};
  va_end(arguments);
  return false;
}

bool weft_sim_note(weft_sim *sim, const weft_sim_site *site, const char *format, ...) {
  if (!site || sim->failure.note.message)
    return false;
  va_list arguments;
  va_start(arguments, format);
  sim->failure.note = remark(sim, site, format, arguments);
  va_end(arguments);
  return false;
}

const char *weft_sim_keep_text(weft_sim *sim, weft_buffer *buffer) {
  const char *text = weft_arena_copy(sim->arena, weft_buffer_text(buffer));
  weft_buffer_free(buffer);
  return text ? text : "";
}

const char *weft_sim_register_name(weft_sim *sim, uint32_t code) {
  weft_buffer name = {.heap = sim->arena->heap};
  weft_mc_print_code(&sim->pipeline, code, &name);
  return weft_sim_keep_text(sim, &name);
}

int32_t weft_sim_lane_of(const weft_sim *sim, const weft_mc_run *run) {
  uint64_t lanes = weft_sim_active_lanes(sim);
  return run->is_vector && lanes ? __builtin_ctzll(lanes) : WEFT_SIM_NO_LANE;
}
