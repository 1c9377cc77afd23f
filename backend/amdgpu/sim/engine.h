// engine.h: what the parts of the simulator share.
//
// run.c takes the waves in turn. For each step, fetch.c finds the packet, waits.c and hazards.c check it against what
// the wave has done before, and evaluate.c runs its statements, through operand.c for registers and access.c for
// memory.
//
// A failure is sticky: whatever meets one records it and carries on with harmless values until the step ends.
#ifndef WEFT_AMDGPU_SIM_ENGINE_H
#define WEFT_AMDGPU_SIM_ENGINE_H

#include "amdgpu/mc/usage.h"
#include "amdgpu/sim/number.h"
#include "amdgpu/sim/sim.h"

// The flat addresses of LDS and of scratch memory have these high halves.
enum { WEFT_SIM_SHARED_APERTURE = 0x10000, WEFT_SIM_PRIVATE_APERTURE = 0x20000 };

// ---- Decoded instructions

// Where a result or a source is.
typedef struct weft_sim_place {
  const weft_isa_data *item;
  uint64_t constant; // its bits, if it is in no register
  int32_t code;      // of its first register, or -1
  uint32_t item_count;
  uint32_t flags; // of its weft_isa_value
  int32_t slot;   // the first of those that hold what is assigned to its items, or -1 if nothing is
} weft_sim_place;

// An instruction, less the statements that its modifiers rule out.
typedef struct weft_sim_action {
  const weft_isa_step *step;
  weft_sim_place *places; // for each operand
  WEFT_VECTOR(weft_isa_statement) statements;
} weft_sim_action;

// The packet at an address.
typedef struct weft_sim_site {
  uint64_t address, next_address;
  struct weft_sim_site *successor;   // the last that ran after it
  const weft_isa_expr *displacement; // its `displace`, if it has one
  uint32_t slot_count;
  weft_sim_action actions[2];
  weft_mc_usage usage;
  weft_mc_packet packet;
} weft_sim_site;

// What has been assigned to one item of an operand.
typedef struct weft_sim_slot {
  uint64_t lanes;
  weft_sim_number values[WEFT_SIM_LANE_LIMIT];
} weft_sim_slot;

// ---- Waves

// An instruction that raises a counter takes the next ticket, from 1, and has finished once `finished` reaches that.
typedef struct weft_sim_counter {
  uint64_t issued, finished, finished_at_barrier;
  uint64_t unordered; // the last ticket of an instruction that may finish out of turn
  struct {
    uint64_t ticket;
    const weft_sim_site *site;
  } writers[WEFT_MC_CODE_LIMIT];
} weft_sim_counter;

enum { WEFT_SIM_HISTORY_SIZE = 8 }; // no hazard reaches across more VALUs

typedef struct weft_sim_history {
  struct {
    const weft_sim_site *site;
    bool follows_exec_write;      // by a SALU, since the VALU before
  } valus[WEFT_SIM_HISTORY_SIZE]; // a ring
  uint64_t valu_count, drained;   // how many have run, and how many had at the last drain
  bool exec_is_written;           // by a SALU, since the last
  const weft_sim_site *last_valu, *last_busy_valu;
  struct {
    bool was_mask;               // a VALU has read it as one, and nothing has written it since
    const weft_sim_site *writer; // wrote it after such a read
    uint64_t written;            // at this step
    weft_mc_dependency dependency;
  } masks[WEFT_MC_CODE_LIMIT / 2];
  uint64_t settled[WEFT_MC_DEPENDENCY_COUNT]; // the step of the last wait for each
} weft_sim_history;

typedef enum weft_sim_state { WEFT_SIM_RUNNING, WEFT_SIM_AT_BARRIER, WEFT_SIM_ENDED } weft_sim_state;

typedef struct weft_sim_wave {
  uint32_t index;
  weft_sim_state state;
  uint64_t address;       // of its next instruction
  weft_sim_site *site;    // that it is running, or ran last
  uint32_t denormal_mode; // two bits for 32-bit floats, and then two for the others
  uint32_t *vectors;      // by register, and then by lane
  uint8_t *scratch;       // by lane
  uint32_t scalars[WEFT_MC_CODE_LIMIT / 2];
  weft_sim_counter counters[WEFT_MC_COUNTER_LIMIT];
  weft_sim_history history;
} weft_sim_wave;

// The last store to a byte of LDS.
typedef struct weft_sim_store {
  const weft_sim_wave *wave;
  const weft_sim_site *site;
  uint64_t ticket, phase;
} weft_sim_store;

struct weft_sim {
  const weft_sim_memory *memory;
  weft_arena *arena;
  weft_sim_kernel kernel;
  weft_mc_pipeline pipeline;
  const weft_mc_decoder *decoder;
  weft_map sites;           // by where their bytes are
  weft_map displaced_sites; // by their address and how far their operands have moved
  weft_sim_slot *slots;
  uint32_t slot_capacity;
  const weft_sim_region *recent_region;
  uint64_t steps;

  weft_sim_wave *waves, *wave; // those of the workgroup, and the one that is running
  uint8_t *lds;
  weft_sim_store *lds_stores;  // if barriers are strict
  uint64_t phase, first_phase; // rises at each barrier and each workgroup; what it was as this one began

  bool has_failed;
  weft_sim_failure failure;
};

// ---- report.c. Only the first failure is kept. Those that return a bool return false.

// At the instruction that is running.
bool weft_sim_fail(weft_sim *sim, int32_t lane, const char *format, ...) WEFT_PRINTF(3, 4);
// Adds to the failure, if that has no note yet.
bool weft_sim_note(weft_sim *sim, const weft_sim_site *site, const char *format, ...) WEFT_PRINTF(3, 4);
// Returns what was written to a buffer, which it frees.
const char *weft_sim_keep_text(weft_sim *sim, weft_buffer *buffer);
const char *weft_sim_register_name(weft_sim *sim, uint32_t code);
// The lane to blame for a use of a run: the first active one, if the run is of vector registers.
int32_t weft_sim_lane_of(const weft_sim *sim, const weft_mc_run *run);

// ---- fetch.c

// Makes the running wave's `site` that of its `address`.
bool weft_sim_fetch(weft_sim *sim);
// Replaces that with one whose first two registers, as written, are so many registers further on.
bool weft_sim_displace(weft_sim *sim, uint64_t first, uint64_t second);

// ---- waits.c and hazards.c. The checks are of the running wave's site, and record it for those of later ones.

bool weft_sim_check_waits(weft_sim *sim);
void weft_sim_wait(weft_sim *sim, uint32_t counter, uint64_t most);
bool weft_sim_check_hazards(weft_sim *sim);

// ---- evaluate.c

// If the site of the running wave says `displace`, gives the wave the one that this leads to.
bool weft_sim_resolve(weft_sim *sim);
// Runs the site of the running wave.
bool weft_sim_execute(weft_sim *sim);

// ---- operand.c

uint64_t weft_sim_active_lanes(const weft_sim *sim);
// Gives each of `lanes` its value of an item, which is 0 if the operand has no such item.
void weft_sim_read(const weft_sim *sim, const weft_sim_action *action, uint32_t operand, weft_sim_integer item,
                   uint64_t lanes, weft_sim_number *values);
// The same for the first 64 bits of the operand.
void weft_sim_read_raw(const weft_sim *sim, const weft_sim_action *action, uint32_t operand, uint64_t lanes,
                       weft_sim_number *values);
// Moves what has been assigned to results into their registers.
void weft_sim_commit(weft_sim *sim, const weft_sim_action *action);
// What a number becomes if it is written as `data`, under the wave's mode for denormals.
weft_sim_number weft_sim_round(const weft_sim *sim, const weft_isa_data *data, weft_sim_number number);

// ---- access.c

typedef enum weft_sim_space { WEFT_SIM_GLOBAL, WEFT_SIM_LDS, WEFT_SIM_SCRATCH, WEFT_SIM_FLAT } weft_sim_space;

typedef struct weft_sim_access {
  weft_sim_space space;
  uint64_t address;
  uint32_t size;
  int32_t lane;
  bool loads, stores;
} weft_sim_access;

// Returns the bytes, or NULL if it fails.
uint8_t *weft_sim_locate(weft_sim *sim, const weft_sim_access *access);

// ---- barriers.c

// For an access that is inside LDS.
bool weft_sim_check_lds_order(weft_sim *sim, const weft_sim_access *access);
// For waves that have all reached a barrier or ended.
void weft_sim_record_barrier(weft_sim *sim, uint32_t wave_count);

#endif
