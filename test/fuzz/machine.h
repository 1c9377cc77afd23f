// machine.h: what the fuzz targets of AMDGPU code share.
#ifndef WEFT_TEST_MACHINE_H
#define WEFT_TEST_MACHINE_H

#include "amdgpu/mc/mc.h"
#include "weft/context.h"

typedef struct machine {
  const weft_isa_processor *processor;
  weft_mc_parser parser; // it has the target, and reads no expressions
  const weft_mc_decoder *decoder;
} machine;

// Each generation, with each size of wave. They are made once, and never freed.
enum { MACHINE_COUNT = 4 };
const machine *machine_at(uint32_t index);

// Whether a listing has the one notation that gives several numbers of like effect one spelling, as llvm-mc's does.
bool is_lossy(weft_str listing);
// Requires that a packet's bytes disassemble to text that assembles, and to the same bytes unless it is lossy.
void require_round_trip(const machine *self, const weft_mc_packet *packet);

// A few bytes may ask for hundreds of megabytes of zeros, which is within the limits, but slow. This context runs out
// of memory instead.
weft_context *open_small_context(void);

#endif
