// launch.c: sets up memory and the waves of each workgroup, and reports where the simulator stopped.
//
// Workgroups run one after another, X fastest. Work-items fill waves in the same order, within the size that their own
// workgroup has, which at the edge of the grid may be less than that of the others.
#include "amdgpu/sim/launch.h"

#include <inttypes.h>

enum { WORK_ITEM_ID_BITS = 10, SCRATCH_LIMIT = 1 << 18 };
enum { INFO_WAVE_SHIFT = 20, INFO_FIRST_WAVE_SHIFT = 31 }; // in the workgroup info register, above the count of waves

// The packet that an HSA runtime queues to start a kernel.
typedef struct dispatch_packet {
  uint16_t header, axis_count, workgroup[WEFT_LAUNCH_AXES], reserved;
  uint32_t grid[WEFT_LAUNCH_AXES], scratch_size, lds_size;
  uint64_t descriptor, kernarg, more_reserved, completion_signal;
} dispatch_packet;

enum { PACKET_KERNEL_DISPATCH = 2 };

typedef struct launcher {
  const weft_launch *launch;
  const weft_descriptor *descriptor;
  weft_sim_memory memory;
  weft_sim_kernel kernel;
  uint64_t base; // of the code object
  dispatch_packet packet;
  uint64_t packet_address;
  uint32_t group[WEFT_LAUNCH_AXES]; // the one that is running
} launcher;

#define FAIL(self, ...) WEFT_LOADED_ERROR((self)->launch->object, __VA_ARGS__)
#define KERNEL_NAME(self) WEFT_STR_ARG((self)->launch->kernel->name)

// ---- What the kernel needs

static bool choose_target(launcher *self) {
  const weft_isa *isa = self->launch->isa;
  uint32_t flags = self->launch->object->flags;
  for (uint32_t i = 0; i < isa->processors.count; i++) {
    const weft_isa_processor *processor = &isa->processors.items[i];
    if (processor->elf_flags == flags) {
      self->kernel.target = (weft_isa_target){isa, processor->features, self->descriptor->wavefront_size32 ? 32 : 64};
      return true;
    }
  }
  return FAIL(self, "the code is for a processor that Weft does not describe; its ELF flags are 0x%" PRIx32, flags);
}

static bool check_descriptor(const launcher *self) {
  const weft_descriptor *descriptor = self->descriptor;
  if (descriptor->user_sgpr_count < weft_descriptor_user_sgprs(descriptor))
    return FAIL(self, "'%.*s' asks for %" PRIu32 " user SGPRs, but counts only %" PRIu32, KERNEL_NAME(self),
                weft_descriptor_user_sgprs(descriptor), descriptor->user_sgpr_count);
  if (descriptor->next_free_vgpr > weft_descriptor_fields[WEFT_DESCRIPTOR_next_free_vgpr].most)
    return FAIL(self, "'%.*s' asks for %" PRIu32 " VGPRs, which is more than a wave can have", KERNEL_NAME(self),
                descriptor->next_free_vgpr);
  const char *mode = descriptor->float_round_mode_32 || descriptor->float_round_mode_16_64 ? "directed rounding"
                     : descriptor->fp16_overflow                                           ? "f16 that saturates"
                                                                                           : NULL;
  return !mode || FAIL(self, "'%.*s' asks for %s, which cannot be simulated", KERNEL_NAME(self), mode);
}

static bool check_workgroup(launcher *self) {
  const weft_loaded_kernel *kernel = self->launch->kernel;
  const uint32_t *size = self->launch->workgroup, *required = kernel->required_workgroup;
  uint32_t limit = kernel->workgroup_limit, wave_size = self->kernel.target.wave_size;
  if (!limit || limit > WEFT_SIM_WORK_ITEM_LIMIT)
    limit = WEFT_SIM_WORK_ITEM_LIMIT;
  if (required[0] && memcmp(size, required, sizeof kernel->required_workgroup) != 0)
    return FAIL(self, "'%.*s' needs a workgroup of %" PRIu32 ",%" PRIu32 ",%" PRIu32, KERNEL_NAME(self), required[0],
                required[1], required[2]);
  uint64_t count = 1;
  for (uint32_t axis = 0; axis < WEFT_LAUNCH_AXES; axis++) {
    if ((count *= size[axis]) > limit)
      return FAIL(self, "a workgroup of '%.*s' can have at most %" PRIu32 " work-items", KERNEL_NAME(self), limit);
    if (kernel->needs_whole_workgroups && self->launch->grid[axis] % size[axis])
      return FAIL(self, "'%.*s' needs whole workgroups, but %" PRIu32 " is not a multiple of %" PRIu32,
                  KERNEL_NAME(self), self->launch->grid[axis], size[axis]);
  }
  self->kernel.wave_count = ((uint32_t)count + wave_size - 1) / wave_size;
  return true;
}

static bool size_scratch(launcher *self) {
  uint64_t size = self->descriptor->private_segment_fixed_size;
  if (self->descriptor->uses_dynamic_stack)
    size += self->launch->stack_size;
  if (size > SCRATCH_LIMIT)
    return FAIL(self, "'%.*s' needs %" PRIu64 " bytes of scratch, but a lane can have %d", KERNEL_NAME(self), size,
                SCRATCH_LIMIT);
  self->kernel.scratch_size = self->descriptor->enable_private_segment ? (uint32_t)size : 0;
  return true;
}

// ---- Memory

static bool map_object(launcher *self) {
  const weft_loaded_object *object = self->launch->object;
  const weft_loaded_segment *last = &object->segments.items[object->segments.count - 1];
  self->base = weft_sim_reserve(&self->memory, last->address + last->size);
  self->kernel.entry = self->base + self->launch->kernel->entry;
  weft_loaded_relocate(object, self->base);
  for (const weft_loaded_segment *segment = object->segments.items; segment <= last; segment++) {
    const char *name = segment->is_code       ? "the object's code"
                       : segment->is_writable ? "the object's variables"
                                              : "the object's constants";
    if (!weft_sim_map(&self->memory, (weft_sim_region){name, self->base + segment->address, segment->size,
                                                       segment->bytes, !segment->is_writable, segment->is_code}))
      return false;
  }
  return true;
}

static bool map_arguments(launcher *self) {
  uint64_t lds_size = (uint64_t)self->descriptor->group_segment_fixed_size + self->launch->dynamic_lds_size;
  if (!weft_launch_map_arguments(self->launch, &self->memory, &self->packet.kernarg, &lds_size))
    return false;
  self->kernel.lds_size = (uint32_t)lds_size;
  return lds_size <= WEFT_LAUNCH_LDS_LIMIT ||
         FAIL(self, "'%.*s' needs %" PRIu64 " bytes of LDS, but a workgroup can have %d", KERNEL_NAME(self), lds_size,
              WEFT_LAUNCH_LDS_LIMIT);
}

static bool map_packet(launcher *self) {
  dispatch_packet *packet = &self->packet;
  packet->header = PACKET_KERNEL_DISPATCH;
  packet->axis_count = (uint16_t)self->launch->axis_count;
  for (uint32_t axis = 0; axis < WEFT_LAUNCH_AXES; axis++) {
    packet->workgroup[axis] = (uint16_t)self->launch->workgroup[axis];
    packet->grid[axis] = self->launch->grid[axis];
  }
  packet->scratch_size = self->kernel.scratch_size;
  packet->lds_size = self->kernel.lds_size;
  packet->descriptor = self->base + self->launch->kernel->descriptor_address;
  self->packet_address = weft_sim_reserve(&self->memory, sizeof *packet);
  return weft_sim_map(&self->memory, (weft_sim_region){"the dispatch packet", self->packet_address, sizeof *packet,
                                                       (uint8_t *)packet, true, false});
}

// ---- Waves

// Puts a value in the next `count` SGPRs, which may be none.
static void give(weft_sim_start *wave, uint32_t count, uint64_t value) {
  for (; count; count--, value >>= 32)
    wave->sgprs[wave->sgpr_count++] = (uint32_t)value;
}

static void give_sgprs(const launcher *self, weft_sim_start *wave, uint32_t index, uint32_t wave_count) {
  const weft_descriptor *descriptor = self->descriptor;
  give(wave, 2 * descriptor->user_sgpr_dispatch_ptr, self->packet_address);
  give(wave, 2 * descriptor->user_sgpr_queue_ptr, 0);
  give(wave, 2 * descriptor->user_sgpr_kernarg_segment_ptr, self->packet.kernarg);
  give(wave, 2 * descriptor->user_sgpr_dispatch_id, 0);
  give(wave, descriptor->user_sgpr_private_segment_size, self->kernel.scratch_size);
  while (wave->sgpr_count < descriptor->user_sgpr_count)
    give(wave, 1, UINT32_C(0xbaadf00d)); // padding, which must not pass for a workgroup's ID
  give(wave, descriptor->system_sgpr_workgroup_id_x, self->group[0]);
  give(wave, descriptor->system_sgpr_workgroup_id_y, self->group[1]);
  give(wave, descriptor->system_sgpr_workgroup_id_z, self->group[2]);
  give(wave, descriptor->system_sgpr_workgroup_info,
       (uint32_t)(index == 0) << INFO_FIRST_WAVE_SHIFT | index << INFO_WAVE_SHIFT | wave_count);
}

// Fills in the waves of the current workgroup, and returns how many it has.
static uint32_t start_waves(const launcher *self, weft_sim_start *waves) {
  uint32_t size[WEFT_LAUNCH_AXES], item_count = 1, wave_size = self->kernel.target.wave_size;
  for (uint32_t axis = 0; axis < WEFT_LAUNCH_AXES; axis++) {
    uint32_t whole = self->launch->workgroup[axis], left = self->launch->grid[axis] - self->group[axis] * whole;
    item_count *= size[axis] = left < whole ? left : whole;
  }
  uint32_t wave_count = (item_count + wave_size - 1) / wave_size;
  for (uint32_t i = 0; i < wave_count; i++) {
    waves[i] = (weft_sim_start){0};
    give_sgprs(self, &waves[i], i, wave_count);
  }
  for (uint32_t item = 0; item < item_count; item++) {
    weft_sim_start *wave = &waves[item / wave_size];
    wave->exec |= UINT64_C(1) << item % wave_size;
    for (uint32_t axis = 0, rest = item; axis < WEFT_LAUNCH_AXES; rest /= size[axis++])
      if (axis <= self->descriptor->system_vgpr_workitem_id)
        wave->v0[item % wave_size] |= rest % size[axis] << WORK_ITEM_ID_BITS * axis;
  }
  return wave_count;
}

// Returns false after the last.
static bool next_workgroup(launcher *self) {
  for (uint32_t axis = 0; axis < WEFT_LAUNCH_AXES; axis++) {
    if ((uint64_t)++self->group[axis] * self->launch->workgroup[axis] < self->launch->grid[axis])
      return true;
    self->group[axis] = 0;
  }
  return false;
}

// ---- Traces and failures

// Writes "saxpy+0x2c: v_add_f32_e32 v0, v1, v2", or as much of that as is known.
static void describe_instruction(const launcher *self, uint64_t address, const weft_mc_packet *packet,
                                 weft_buffer *out) {
  const weft_sim_region *region = weft_sim_nearest_region(&self->memory, address);
  bool is_in_code = region->is_code && address - region->address <= region->size;
  const weft_loaded_symbol *symbol =
      is_in_code ? weft_loaded_symbol_before(self->launch->object, address - self->base) : NULL;
  if (symbol)
    weft_buffer_format(out, "%.*s+", WEFT_STR_ARG(symbol->name));
  weft_buffer_format(out, "0x%" PRIx64, address - (is_in_code ? self->base : 0) - (symbol ? symbol->address : 0));
  if (packet) {
    weft_buffer_put_text(out, ": ");
    weft_mc_print(&self->kernel.target, packet, out);
  }
}

static void trace(void *state, uint32_t wave, uint64_t address, const weft_mc_packet *packet) {
  const launcher *self = state;
  weft_buffer *out = self->launch->trace;
  weft_buffer_format(out, "(%" PRIu32 ", %" PRIu32 ", %" PRIu32 ") wave %" PRIu32 " ", self->group[0], self->group[1],
                     self->group[2], wave);
  describe_instruction(self, address, packet, out);
  weft_buffer_put_char(out, '\n');
}

static void report_remark(const launcher *self, weft_severity severity, const weft_sim_remark *remark) {
  weft_context *context = self->launch->object->context;
  weft_buffer place = {.heap = &context->heap};
  describe_instruction(self, remark->address, remark->packet, &place);
  weft_report(context, severity, WEFT_LOC_UNKNOWN, "%s", remark->message);
  weft_report(context, WEFT_NOTE, WEFT_LOC_UNKNOWN, "at %.*s", WEFT_STR_ARG(weft_buffer_text(&place)));
  weft_buffer_free(&place);
}

static bool report_failure(const launcher *self, const weft_sim_failure *failure) {
  if (!failure->error.message)
    return false;
  if (self->launch->trace)
    weft_buffer_flush(self->launch->trace);
  report_remark(self, WEFT_ERROR, &failure->error);
  const char *lane =
      failure->lane == WEFT_SIM_NO_LANE ? "" : weft_arena_format(self->memory.arena, ", lane %" PRId32, failure->lane);
  weft_report(self->launch->object->context, WEFT_NOTE, WEFT_LOC_UNKNOWN,
              "in workgroup (%" PRIu32 ", %" PRIu32 ", %" PRIu32 "), wave %" PRIu32 "%s", self->group[0],
              self->group[1], self->group[2], failure->wave, lane ? lane : "");
  if (failure->note.message)
    report_remark(self, WEFT_NOTE, &failure->note);
  return false;
}

bool weft_launch_run(const weft_launch *launch) {
  const weft_descriptor *descriptor = &launch->kernel->descriptor;
  launcher self = {launch, descriptor, .memory = {.arena = &launch->object->context->arena},
                   .kernel = {.vgpr_count = descriptor->next_free_vgpr,
                              .has_strict_barriers = launch->has_strict_barriers,
                              .denormals_32 = (uint8_t)descriptor->float_denorm_mode_32,
                              .denormals_16_64 = (uint8_t)descriptor->float_denorm_mode_16_64,
                              .semantics = launch->semantics,
                              .step_limit = launch->step_limit,
                              .trace = launch->trace ? trace : NULL,
                              .trace_state = &self}};
  if (!choose_target(&self) || !check_descriptor(&self) || !check_workgroup(&self) || !size_scratch(&self) ||
      !map_object(&self) || !map_arguments(&self) || !map_packet(&self))
    return false;
  weft_sim *sim = weft_sim_create(&self.memory, &self.kernel);
  weft_sim_start *waves = WEFT_NEW(self.memory.arena, weft_sim_start, self.kernel.wave_count);
  if (!sim || !waves)
    return false;
  do {
    weft_sim_failure failure;
    if (!weft_sim_run(sim, waves, start_waves(&self, waves), &failure))
      return report_failure(&self, &failure);
  } while (next_workgroup(&self));
  return true;
}
