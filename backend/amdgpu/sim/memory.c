// memory.c: the regions of global memory.
//
// Reservations are so far apart that no 32-bit offset leads from one into another, and none has an address that fits in
// 32 bits, so a pointer that loses its high half is caught too.
#include "amdgpu/sim/sim.h"

static const uint64_t gap = UINT64_C(1) << 36;

uint64_t weft_sim_reserve(weft_sim_memory *memory, uint64_t size) {
  uint64_t address = (memory->reserved / gap + 2) * gap;
  memory->reserved = address + size;
  return address;
}

// How many regions start at or before `address`.
static uint32_t rank(const weft_sim_memory *memory, uint64_t address) {
  uint32_t low = 0, high = memory->regions.count;
  while (low < high) {
    uint32_t middle = low + (high - low) / 2;
    if (memory->regions.items[middle].address <= address)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

bool weft_sim_map(weft_sim_memory *memory, weft_sim_region region) {
  uint32_t place = rank(memory, region.address);
  if (!WEFT_PUSH(memory->arena, memory->regions, region))
    return false;
  weft_sim_region *slot = &memory->regions.items[place];
  memmove(slot + 1, slot, (memory->regions.count - 1 - place) * sizeof *slot);
  *slot = region;
  return true;
}

const weft_sim_region *weft_sim_nearest_region(const weft_sim_memory *memory, uint64_t address) {
  uint32_t place = rank(memory, address);
  if (place == 0)
    return memory->regions.count ? memory->regions.items : NULL;
  const weft_sim_region *before = &memory->regions.items[place - 1], *after = before + 1;
  uint64_t end = before->address + before->size;
  return address < end || place == memory->regions.count || address - end < after->address - address ? before : after;
}
