// sim.h: runs machine code on the CPU, one workgroup at a time, and stops at what hardware would silently get wrong.
//
// What an instruction does comes from the `eval` of its row. docs/simulator.md lists the checks. This is no part of
// libweft, since it needs libm and 128-bit integers.
#ifndef WEFT_AMDGPU_SIM_H
#define WEFT_AMDGPU_SIM_H

#include "amdgpu/mc/mc.h"

// ---- memory.c

typedef struct weft_sim_region {
  const char *name; // as a message has it, such as "argument 2"
  uint64_t address, size;
  uint8_t *bytes; // the caller's, which stores change
  bool is_read_only;
  bool is_code; // instructions can be fetched from it; it must be read-only too
} weft_sim_region;

// Global memory, which starts as `(weft_sim_memory){.arena = arena}`. Any address outside its regions is an error.
typedef struct weft_sim_memory {
  weft_arena *arena;
  WEFT_VECTOR(weft_sim_region) regions; // in order of address
  uint64_t reserved;                    // the end of the addresses that have been handed out
} weft_sim_memory;

// Hands out `size` addresses, below 2^40 of them, that start on a page and are gigabytes away from all others.
uint64_t weft_sim_reserve(weft_sim_memory *memory, uint64_t size);
// Adds a region that lies in reserved addresses and overlaps no other. Returns false if memory runs out.
bool weft_sim_map(weft_sim_memory *memory, weft_sim_region region);
// The region that has `address`, or else the nearest one; NULL if there are none.
const weft_sim_region *weft_sim_nearest_region(const weft_sim_memory *memory, uint64_t address);

// ---- run.c

enum {
  WEFT_SIM_LANE_LIMIT = 64,
  WEFT_SIM_WORK_ITEM_LIMIT = 1024, // in a workgroup
  WEFT_SIM_FIRST_SGPRS = 40,       // that a launch can set
  WEFT_SIM_NO_LANE = -1,
};

// The bits of a denormal mode, as a kernel descriptor has them.
enum { WEFT_SIM_KEEPS_DENORMAL_SOURCES = 1, WEFT_SIM_KEEPS_DENORMAL_RESULTS = 2 };

// What all the workgroups of a launch share.
typedef struct weft_sim_kernel {
  weft_isa_target target;
  const weft_isa_semantics *semantics;
  uint64_t entry;
  uint32_t wave_count;   // the most that a workgroup has
  uint32_t vgpr_count;   // that each wave is given
  uint32_t lds_size;     // in bytes, for a workgroup
  uint32_t scratch_size; // in bytes, for a lane
  uint8_t denormals_32, denormals_16_64;
  bool has_strict_barriers; // an LDS store that another wave reads after a barrier needs a wait before it
  uint64_t step_limit;      // instructions, of all waves of all workgroups together
  // If given, it is called before each of them.
  void (*trace)(void *state, uint32_t wave, uint64_t address, const weft_mc_packet *packet);
  void *trace_state;
} weft_sim_kernel;

// What a wave starts with. Its other registers hold garbage.
typedef struct weft_sim_start {
  uint64_t exec;
  uint32_t sgpr_count;
  uint32_t sgprs[WEFT_SIM_FIRST_SGPRS];
  uint32_t v0[WEFT_SIM_LANE_LIMIT];
} weft_sim_start;

// A sentence with no full stop, about the instruction at an address.
typedef struct weft_sim_remark {
  const char *message; // NULL if there is no remark
  uint64_t address;
  const weft_mc_packet *packet; // NULL if the bytes there are no instruction
} weft_sim_remark;

typedef struct weft_sim_failure {
  weft_sim_remark error; // has no message if memory ran out
  weft_sim_remark note;  // at an earlier instruction that is involved
  uint32_t wave;
  int32_t lane; // or WEFT_SIM_NO_LANE, if it is the whole wave's doing
} weft_sim_failure;

typedef struct weft_sim weft_sim;

// Everything, failures included, lives in the arena of `memory`, whose regions must all be mapped by now. Returns NULL
// if that runs out.
weft_sim *weft_sim_create(const weft_sim_memory *memory, const weft_sim_kernel *kernel);
// Runs one workgroup, of at most the kernel's `wave_count` waves, to its end. Fills in `failure` if it returns false.
bool weft_sim_run(weft_sim *sim, const weft_sim_start *waves, uint32_t wave_count, weft_sim_failure *failure);
// How many instructions have run so far.
uint64_t weft_sim_steps(const weft_sim *sim);

#endif
