// launch_arguments.c: fills the kernarg segment.
//
// The metadata says where each argument goes, and what it must be. A kernel without metadata gets the layout that a
// compiler would give it: each argument at its natural alignment, and then as many hidden ones as there is room for.
#include "amdgpu/sim/launch.h"

#include "support/text.h"

#include <inttypes.h>

enum { KERNARG_ALIGNMENT = 16, KERNARG_LIMIT = 1 << 20, POINTER_SIZE = 8, LDS_POINTER_SIZE = 4 };

typedef struct filler {
  const weft_launch *launch;
  weft_sim_memory *memory;
  weft_loaded_kernel kernel; // with parameters, whether or not it has metadata
  uint8_t *kernarg;
  uint64_t lds_size;
} filler;

#define FAIL(self, ...) WEFT_LOADED_ERROR((self)->launch->object, __VA_ARGS__)

// What the metadata and a message call each kind of argument, and the size of the pointer that stands for one.
static const struct {
  const char *name, *description;
  uint32_t pointer_size;
} kinds[] = {
    [WEFT_LAUNCH_VALUE] = {"by_value", "a value", 0},
    [WEFT_LAUNCH_BUFFER] = {"global_buffer", "a buffer", POINTER_SIZE},
    [WEFT_LAUNCH_LDS] = {"dynamic_shared_pointer", "LDS", LDS_POINTER_SIZE},
};

static uint64_t passed_size(const weft_launch_argument *argument) {
  return argument->kind == WEFT_LAUNCH_VALUE ? argument->size : kinds[argument->kind].pointer_size;
}

// ---- Hidden arguments

typedef struct hidden {
  const char *kind;
  uint32_t offset, size; // by default, from the first
  uint32_t value;
} hidden;

enum { HIDDEN_COUNT = 11 };

// Any other is zero: the global offsets, and the pointers to services that the simulator lacks.
static hidden hidden_argument(const weft_launch *launch, uint32_t index) {
  const uint32_t *grid = launch->grid, *group = launch->workgroup;
  const hidden all[HIDDEN_COUNT] = {
      {"hidden_block_count_x", 0, 4, grid[0] / group[0]},
      {"hidden_block_count_y", 4, 4, grid[1] / group[1]},
      {"hidden_block_count_z", 8, 4, grid[2] / group[2]},
      {"hidden_group_size_x", 12, 2, group[0]},
      {"hidden_group_size_y", 14, 2, group[1]},
      {"hidden_group_size_z", 16, 2, group[2]},
      {"hidden_remainder_x", 18, 2, grid[0] % group[0]},
      {"hidden_remainder_y", 20, 2, grid[1] % group[1]},
      {"hidden_remainder_z", 22, 2, grid[2] % group[2]},
      {"hidden_grid_dims", 64, 2, launch->axis_count},
      {"hidden_dynamic_lds_size", 120, 4, launch->dynamic_lds_size},
  };
  return all[index];
}

static bool is_hidden(const weft_loaded_parameter *parameter) {
  return weft_str_starts_with(parameter->kind, WEFT_STR("hidden_"));
}

static bool fill_hidden(const filler *self, const weft_loaded_parameter *parameter) {
  for (uint32_t i = 0; i < HIDDEN_COUNT; i++) {
    hidden known = hidden_argument(self->launch, i);
    if (!weft_str_is(parameter->kind, known.kind))
      continue;
    if (parameter->size != known.size)
      return FAIL(self, "the metadata gives '%s' %" PRIu32 " bytes, but it has %" PRIu32, known.kind, parameter->size,
                  known.size);
    memcpy(self->kernarg + parameter->offset, &known.value, known.size);
  }
  return true;
}

// ---- The layout

static bool add_parameter(filler *self, const char *kind, uint64_t offset, uint64_t size) {
  weft_loaded_parameter parameter = {weft_str_of(kind), (uint32_t)offset, (uint32_t)size, 0};
  return WEFT_PUSH(self->memory->arena, self->kernel.parameters, parameter);
}

static bool derive_parameters(filler *self) {
  uint64_t end = 0, room = self->kernel.kernarg_size ? self->kernel.kernarg_size : KERNARG_LIMIT;
  for (uint32_t i = 0; i < self->launch->arguments.count; i++) {
    const weft_launch_argument *argument = &self->launch->arguments.items[i];
    uint64_t size = passed_size(argument), alignment = size & -size;
    uint64_t offset = weft_mc_round_up(end, alignment && alignment < KERNARG_ALIGNMENT ? alignment : KERNARG_ALIGNMENT);
    if ((end = offset + size) > room)
      return FAIL(self, "argument %" PRIu32 " does not fit in the %" PRIu64 " bytes that '%.*s' takes", i, room,
                  WEFT_STR_ARG(self->kernel.name));
    if (!add_parameter(self, kinds[argument->kind].name, offset, size))
      return false;
  }
  if (!self->kernel.kernarg_size)
    self->kernel.kernarg_size = (uint32_t)end;
  for (uint32_t i = 0; i < HIDDEN_COUNT; i++) {
    hidden known = hidden_argument(self->launch, i);
    uint64_t offset = weft_mc_round_up(end, POINTER_SIZE) + known.offset;
    if (offset + known.size <= self->kernel.kernarg_size && !add_parameter(self, known.kind, offset, known.size))
      return false;
  }
  return true;
}

static bool check_count(const filler *self) {
  uint32_t count = 0, given = self->launch->arguments.count;
  for (uint32_t i = 0; i < self->kernel.parameters.count; i++)
    count += !is_hidden(&self->kernel.parameters.items[i]);
  return count == given || FAIL(self, "'%.*s' takes %" PRIu32 " argument%s, but is given %" PRIu32,
                                WEFT_STR_ARG(self->kernel.name), count, count == 1 ? "" : "s", given);
}

static bool check_argument(const filler *self, const weft_loaded_parameter *parameter, uint32_t index) {
  const weft_launch_argument *argument = &self->launch->arguments.items[index];
  size_t kind = 0;
  while (kind < WEFT_COUNT(kinds) && !weft_str_is(parameter->kind, kinds[kind].name))
    kind++;
  if (kind == WEFT_COUNT(kinds))
    return FAIL(self, "argument %" PRIu32 " of '%.*s' is of the kind '%.*s', which cannot be simulated", index,
                WEFT_STR_ARG(self->kernel.name), WEFT_STR_ARG(parameter->kind));
  if (kind != argument->kind)
    return FAIL(self, "argument %" PRIu32 " of '%.*s' must be %s, but is given %s", index,
                WEFT_STR_ARG(self->kernel.name), kinds[kind].description, kinds[argument->kind].description);
  return parameter->size == passed_size(argument) ||
         FAIL(self, "argument %" PRIu32 " of '%.*s' has %" PRIu32 " byte%s, but is given %" PRIu64, index,
              WEFT_STR_ARG(self->kernel.name), parameter->size, parameter->size == 1 ? "" : "s", passed_size(argument));
}

static bool fill_explicit(filler *self, const weft_loaded_parameter *parameter, uint32_t index) {
  const weft_launch_argument *argument = &self->launch->arguments.items[index];
  uint64_t address = 0;
  if (argument->kind == WEFT_LAUNCH_BUFFER) {
    address = weft_sim_reserve(self->memory, argument->size);
    weft_sim_region region = {weft_arena_format(self->memory->arena, "argument %" PRIu32, index), address,
                              argument->size, .bytes = argument->bytes};
    if (!region.name || !weft_sim_map(self->memory, region))
      return false;
  } else if (argument->kind == WEFT_LAUNCH_LDS) {
    address = weft_mc_round_up(self->lds_size,
                               parameter->pointee_alignment ? parameter->pointee_alignment : KERNARG_ALIGNMENT);
    self->lds_size = address + argument->size;
  }
  memcpy(self->kernarg + parameter->offset, argument->kind == WEFT_LAUNCH_VALUE ? argument->bytes : (void *)&address,
         parameter->size);
  return true;
}

bool weft_launch_map_arguments(const weft_launch *launch, weft_sim_memory *memory, uint64_t *kernarg,
                               uint64_t *lds_size) {
  filler self = {launch, memory, *launch->kernel, NULL, *lds_size};
  if (self.kernel.kernarg_size > KERNARG_LIMIT)
    return FAIL(&self, "the arguments of '%.*s' take more than %d bytes", WEFT_STR_ARG(self.kernel.name),
                KERNARG_LIMIT);
  if (!(self.kernel.has_metadata ? check_count(&self) : derive_parameters(&self)))
    return false;
  // A compiler may widen a load as far as the segment's alignment makes safe.
  uint64_t size = weft_mc_round_up(self.kernel.kernarg_size, KERNARG_ALIGNMENT);
  bool ok = (self.kernarg = WEFT_NEW(memory->arena, uint8_t, size));
  for (uint32_t i = 0, index = 0; ok && i < self.kernel.parameters.count; i++) {
    const weft_loaded_parameter *parameter = &self.kernel.parameters.items[i];
    ok = is_hidden(parameter) ? fill_hidden(&self, parameter)
                              : check_argument(&self, parameter, index) && fill_explicit(&self, parameter, index++);
  }
  *kernarg = weft_sim_reserve(memory, size);
  *lds_size = self.lds_size;
  return ok &&
         weft_sim_map(memory, (weft_sim_region){"the kernarg segment", *kernarg, size, self.kernarg, true, false});
}
