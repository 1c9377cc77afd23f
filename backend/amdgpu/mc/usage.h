// usage.h: what the rules about waits and hazards need to know of a packet.
//
// The simulator checks those rules and the code generator obeys them, so both classify instructions here. It all comes
// from the rows: their operands, `category`, `counts` and the waits in their `eval`.
#ifndef WEFT_AMDGPU_USAGE_H
#define WEFT_AMDGPU_USAGE_H

#include "amdgpu/mc/mc.h"

// Here a register is known by its operand code, and `scc` by that of `src_scc`. The scalar ones come first.
enum { WEFT_MC_CODE_LIMIT = 512, WEFT_MC_COUNTER_LIMIT = 4 };

typedef enum weft_mc_trait {
  WEFT_MC_SALU = 1 << 0,
  WEFT_MC_VALU = 1 << 1,
  WEFT_MC_TRANS = 1 << 2,
  WEFT_MC_WMMA = 1 << 3,
  WEFT_MC_PERMLANE = 1 << 4,
  WEFT_MC_CMPX = 1 << 5,
  WEFT_MC_WIDE_MAD = 1 << 6,
  WEFT_MC_VMEM = 1 << 7,
  WEFT_MC_FLAT = 1 << 8,
  WEFT_MC_SAMPLER = 1 << 9,
  WEFT_MC_DRAINS = 1 << 10,    // every earlier VALU has written its vector registers before it goes on
  WEFT_MC_UNORDERED = 1 << 11, // while it is pending, only a wait for 0 on its counters says anything
  WEFT_MC_WRITES_EXEC = 1 << 12,
  WEFT_MC_IDLE = 1 << 13,     // a VALU that writes nothing
  WEFT_MC_INDIRECT = 1 << 14, // a call or a return
  WEFT_MC_EXPORT = 1 << 15,
  WEFT_MC_LDS_DIRECT = 1 << 16,
  WEFT_MC_QUAD_SAD = 1 << 17,
  WEFT_MC_INDEXED = 1 << 18,
} weft_mc_trait;

// What `s_waitcnt_depctr` can wait for, in the order of `weft_mc_dependency_name`.
typedef enum weft_mc_dependency {
  WEFT_MC_SA_SDST, // a write of a scalar register by a SALU
  WEFT_MC_VA_SDST, // by a VALU, other than of `vcc`
  WEFT_MC_VA_VCC,
  WEFT_MC_VM_VSRC, // memory instructions have read their vector registers
  WEFT_MC_DEPENDENCY_COUNT
} weft_mc_dependency;

enum { WEFT_MC_LOW_HALF = 1, WEFT_MC_HIGH_HALF = 2 };

// Consecutive registers that an operand has, or that an instruction uses with no operand for them.
typedef struct weft_mc_run {
  uint16_t first, count;
  uint8_t halves;   // that it has of each
  uint8_t position; // how many sources come before it in its instruction
  bool is_read, is_written;
  bool is_vector;
  bool is_mask; // an operand with a bit for each lane
} weft_mc_run;

enum { WEFT_MC_RUN_LIMIT = WEFT_ISA_OPERAND_LIMIT, WEFT_MC_NO_WAIT = 255 };

typedef struct weft_mc_usage {
  uint32_t traits;                      // weft_mc_trait bits
  uint32_t raises;                      // a bit for each counter; what it writes is pending until all have fallen
  uint32_t settles;                     // a bit for each weft_mc_dependency that it waits for
  uint8_t waits[WEFT_MC_COUNTER_LIMIT]; // the most that each counter can be afterwards, or WEFT_MC_NO_WAIT
  uint32_t run_count;
  weft_mc_run runs[WEFT_MC_RUN_LIMIT];
} weft_mc_usage;

// The parts of a machine that the rules name, looked up once.
typedef struct weft_mc_pipeline {
  weft_isa_target target;
  uint32_t category_traits[WEFT_ISA_CLASS_LIMIT];
  const weft_isa_class *vgpr, *vcc, *exec, *scc, *src_scc;
  bool has_trans_use_hazard, has_mad_overlap_hazard, has_short_start_hazard, has_export_priority_hazard;
} weft_mc_pipeline;

// Whether a machine has those parts, as an AMDGPU does.
bool weft_mc_has_pipeline(const weft_isa *isa);
weft_mc_pipeline weft_mc_pipeline_of(weft_isa_target target);
// Those that its categories give it.
uint32_t weft_mc_traits_of(const weft_mc_pipeline *pipeline, const weft_isa_instruction *instruction);
// For a packet whose registers are inside their classes.
void weft_mc_usage_of(const weft_mc_pipeline *pipeline, const weft_mc_packet *packet, weft_mc_usage *usage);

// The code of the first register of a value, or -1 if it is in none whose contents can change.
int32_t weft_mc_register_code(const weft_mc_pipeline *pipeline, const weft_isa_value *value);
// The register that has such a code.
weft_isa_value weft_mc_register_at(const weft_mc_pipeline *pipeline, uint32_t code);
// As the assembly names it.
void weft_mc_print_code(const weft_mc_pipeline *pipeline, uint32_t code, weft_buffer *out);
// The operand of `s_waitcnt_depctr` that waits for it.
const char *weft_mc_dependency_name(weft_mc_dependency dependency);

static inline bool weft_mc_run_has(const weft_mc_run *run, const weft_isa_class *registers) {
  return run->first >= registers->code && run->first < registers->code + (int32_t)weft_isa_class_words(registers);
}

static inline bool weft_mc_runs_overlap(const weft_mc_run *a, const weft_mc_run *b) {
  return a->first < b->first + b->count && b->first < a->first + a->count && a->halves & b->halves;
}

// The run that `usage` writes and that overlaps `run`, or NULL.
const weft_mc_run *weft_mc_find_write(const weft_mc_usage *usage, const weft_mc_run *run);

#endif
