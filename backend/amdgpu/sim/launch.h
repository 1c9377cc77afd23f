// launch.h: does for the simulator what a runtime and a command processor do for a GPU. It loads a code object, lays
// out a kernel's arguments, and starts each workgroup of a grid with the registers that the descriptor asks for.
#ifndef WEFT_AMDGPU_LAUNCH_H
#define WEFT_AMDGPU_LAUNCH_H

#include "amdgpu/object/read.h"
#include "amdgpu/sim/sim.h"

enum { WEFT_LAUNCH_AXES = 3, WEFT_LAUNCH_LDS_LIMIT = 1 << 16 };

typedef enum weft_launch_kind { WEFT_LAUNCH_VALUE, WEFT_LAUNCH_BUFFER, WEFT_LAUNCH_LDS } weft_launch_kind;

typedef struct weft_launch_argument {
  weft_launch_kind kind;
  uint8_t *bytes; // of a value, or of a buffer, which the kernel changes
  uint64_t size;  // below 2^40
} weft_launch_argument;

typedef struct weft_launch {
  const weft_isa *isa;
  const weft_isa_semantics *semantics;
  const weft_loaded_object *object;
  const weft_loaded_kernel *kernel;
  uint32_t axis_count;
  uint32_t grid[WEFT_LAUNCH_AXES], workgroup[WEFT_LAUNCH_AXES]; // in work-items, and at least 1 on every axis
  WEFT_VECTOR(weft_launch_argument) arguments;
  uint32_t dynamic_lds_size; // in bytes, straight after the kernel's own
  uint32_t stack_size;       // in bytes, that a lane gets beyond the kernel's own if that has a dynamic stack
  uint64_t step_limit;
  bool has_strict_barriers;
  weft_buffer *trace; // gets a line for each instruction that runs; may be NULL
} weft_launch;

// ---- launch.c

// Runs the kernel over the grid. Reports what goes wrong, unless it is that memory ran out.
bool weft_launch_run(const weft_launch *launch);

// ---- launch_arguments.c

// Maps the buffers and the kernarg segment, whose address it gives. Adds what the arguments take to `lds_size`.
bool weft_launch_map_arguments(const weft_launch *launch, weft_sim_memory *memory, uint64_t *kernarg,
                               uint64_t *lds_size);

#endif
