// access.c: finds the bytes that an address stands for, or says why the wave may not touch them.
#include "amdgpu/sim/engine.h"

#include <inttypes.h>

static const char *kind_of(const weft_sim_access *access) {
  return !access->stores ? "load" : access->loads ? "atomic" : "store";
}
static const char *plural(uint64_t count) { return count == 1 ? "" : "s"; }

static bool fits(uint64_t offset, uint32_t size, uint64_t limit) { return offset < limit && size <= limit - offset; }

static bool check_bounds(weft_sim *sim, const weft_sim_access *access, int64_t offset, const char *name,
                         uint64_t limit) {
  return fits((uint64_t)offset, access->size, limit) ||
         weft_sim_fail(sim, access->lane,
                       "out of bounds: %s of %u byte%s at offset %" PRId64 " of %s, which has %" PRIu64 " byte%s",
                       kind_of(access), access->size, plural(access->size), offset, name, limit, plural(limit));
}

static uint8_t *locate_global(weft_sim *sim, const weft_sim_access *access) {
  const weft_sim_region *region = sim->recent_region;
  if (!region || !fits(access->address - region->address, access->size, region->size)) {
    region = sim->recent_region = weft_sim_nearest_region(sim->memory, access->address);
    int64_t offset = region ? (int64_t)(access->address - region->address) : INT64_MIN;
    if (offset < INT32_MIN || (offset > 0 && (uint64_t)offset > region->size + UINT32_MAX)) {
      weft_sim_fail(sim, access->lane, "out of bounds: %s of %u byte%s at 0x%" PRIx64 ", which is near no buffer",
                    kind_of(access), access->size, plural(access->size), access->address);
      return NULL;
    }
    if (!check_bounds(sim, access, offset, region->name, region->size))
      return NULL;
  }
  uint64_t offset = access->address - region->address;
  if (!access->stores || !region->is_read_only)
    return region->bytes + offset;
  weft_sim_fail(sim, access->lane, "%s at offset %" PRIu64 " of %s, which is read-only", kind_of(access), offset,
                region->name);
  return NULL;
}

static uint8_t *locate_lds(weft_sim *sim, const weft_sim_access *access) {
  uint32_t offset = (uint32_t)access->address;
  if (!check_bounds(sim, access, (int32_t)offset, "LDS", sim->kernel.lds_size))
    return NULL;
  return !sim->kernel.has_strict_barriers || weft_sim_check_lds_order(sim, access) ? sim->lds + offset : NULL;
}

static uint8_t *locate_scratch(weft_sim *sim, const weft_sim_access *access) {
  uint32_t offset = (uint32_t)access->address;
  if (!check_bounds(sim, access, (int32_t)offset, "scratch memory", sim->kernel.scratch_size))
    return NULL;
  return sim->wave->scratch + (access->lane < 0 ? 0 : (size_t)access->lane) * sim->kernel.scratch_size + offset;
}

uint8_t *weft_sim_locate(weft_sim *sim, const weft_sim_access *access) {
  uint64_t aperture = access->space == WEFT_SIM_FLAT ? access->address >> 32 : 0;
  if (sim->has_failed)
    return NULL;
  if (access->space == WEFT_SIM_LDS || aperture == WEFT_SIM_SHARED_APERTURE)
    return locate_lds(sim, access);
  if (access->space == WEFT_SIM_SCRATCH || aperture == WEFT_SIM_PRIVATE_APERTURE)
    return locate_scratch(sim, access);
  return locate_global(sim, access);
}
