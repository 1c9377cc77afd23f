// kernel.c: describes kernels: to the hardware in a descriptor, and to the runtime in the metadata.
#include "amdgpu/codegen/output/output.h"

enum { KEEPS_DENORMALS = 3, METADATA_MAJOR = 1, METADATA_MINOR = 2 };

uint32_t weft_unit_workgroup_limit(const weft_program_unit *kernel) {
  uint32_t required = weft_amdgpu_workgroup_items(&kernel->function);
  return required ? required : weft_amdgpu_largest_workgroup(&kernel->function, kernel->needs.vectors);
}

uint32_t weft_unit_scalars(const weft_program_unit *unit) {
  return unit->needs.scalars + (unit->needs.uses_vcc ? weft_isa_class_words(unit->function.pipeline.vcc) : 0);
}

weft_descriptor weft_unit_descriptor(const weft_program_unit *kernel) {
  weft_descriptor descriptor = kernel->function.abi->descriptor;
  descriptor.group_segment_fixed_size = kernel->code->lds_bytes;
  descriptor.private_segment_fixed_size = kernel->needs.scratch_bytes;
  descriptor.uses_dynamic_stack = kernel->needs.has_dynamic_stack;
  descriptor.enable_private_segment = kernel->needs.scratch_bytes || kernel->needs.has_dynamic_stack;
  descriptor.next_free_vgpr = kernel->needs.vectors;
  descriptor.next_free_sgpr = kernel->needs.scalars;
  descriptor.reserve_vcc = kernel->needs.uses_vcc;
  descriptor.float_denorm_mode_32 = KEEPS_DENORMALS;
  return descriptor;
}

// ---- Metadata. A failed allocation is seen at the end.

static void add_joined(weft_arena *arena, weft_metadata *map, const char *key, const char *start, const char *end) {
  const char *text = weft_arena_format(arena, "%s%s", start, end);
  weft_metadata_add_string(arena, map, key, weft_str_of(text ? text : ""));
}

static void describe_arguments(weft_arena *arena, const weft_kernel_abi *abi, weft_metadata *list) {
  for (uint32_t i = 0; i < abi->argument_count; i++) {
    const weft_kernel_argument *argument = abi->by_position[i];
    weft_metadata *map = weft_metadata_add_map(arena, list, "");
    if (argument->is_buffer)
      weft_metadata_add_string(arena, map, ".address_space", WEFT_STR("global"));
    if (argument->name)
      weft_metadata_add_string(arena, map, ".name", weft_attr_bytes(argument->name));
    weft_metadata_add_integer(arena, map, ".offset", argument->offset);
    weft_metadata_add_integer(arena, map, ".size", argument->size);
    weft_metadata_add_string(arena, map, ".value_kind",
                             weft_str_of(argument->is_buffer ? "global_buffer" : "by_value"));
  }
}

static void describe_grid(weft_arena *arena, const weft_op *kernel, weft_metadata *map) {
  static const char *const count_keys[] = {".max_num_workgroups_x", ".max_num_workgroups_y", ".max_num_workgroups_z"};
  const weft_attr *size = weft_low_kernel_def_workgroup_size(kernel),
                  *count = weft_low_kernel_def_workgroup_count(kernel);
  weft_metadata *required = size ? weft_metadata_add_array(arena, map, ".reqd_workgroup_size") : NULL;
  for (uint32_t axis = 0; axis < WEFT_COUNT(count_keys); axis++) {
    if (size)
      weft_metadata_add_integer(arena, required, "", weft_attr_int_item(size, axis));
    if (count)
      weft_metadata_add_integer(arena, map, count_keys[axis], weft_attr_int_item(count, axis));
  }
}

static void describe_kernel(weft_arena *arena, const weft_program_unit *kernel, weft_metadata *map) {
  weft_descriptor descriptor = weft_unit_descriptor(kernel);
  const struct {
    const char *key;
    uint32_t value;
  } numbers[] = {
      {".group_segment_fixed_size", descriptor.group_segment_fixed_size},
      {".kernarg_segment_align", WEFT_KERNARG_ALIGNMENT},
      {".kernarg_segment_size", descriptor.kernarg_size},
      {".max_flat_workgroup_size", weft_unit_workgroup_limit(kernel)},
      {".private_segment_fixed_size", descriptor.private_segment_fixed_size},
      {".sgpr_count", weft_unit_scalars(kernel)},
      {".sgpr_spill_count", kernel->code->scalar_spills},
      {".vgpr_count", descriptor.next_free_vgpr},
      {".vgpr_spill_count", kernel->code->vector_spills},
      {".wavefront_size", kernel->function.target.wave_size},
      {".workgroup_processor_mode", descriptor.workgroup_processor_mode},
  };
  describe_arguments(arena, kernel->function.abi, weft_metadata_add_array(arena, map, ".args"));
  for (size_t i = 0; i < WEFT_COUNT(numbers); i++)
    weft_metadata_add_integer(arena, map, numbers[i].key, numbers[i].value);
  weft_metadata_add_string(arena, map, ".name", kernel->name);
  add_joined(arena, map, ".symbol", kernel->name.data, WEFT_DESCRIPTOR_SUFFIX);
  weft_metadata_add(arena, map,
                    (weft_metadata){WEFT_METADATA_BOOLEAN, .key = WEFT_STR(".uses_dynamic_stack"),
                                    .number = descriptor.uses_dynamic_stack});
  describe_grid(arena, kernel->function.op, map);
}

bool weft_program_describe(weft_program *program, weft_metadata *root) {
  weft_arena *arena = &program->arena;
  weft_metadata *kernels = weft_metadata_add_array(arena, root, "amdhsa.kernels");
  for (uint32_t i = 0; i < program->units.count; i++)
    if (program->units.items[i]->function.is_kernel)
      describe_kernel(arena, program->units.items[i], weft_metadata_add_map(arena, kernels, ""));
  add_joined(arena, root, "amdhsa.target", WEFT_OBJECT_TARGET_PREFIX, program->processor->name);
  weft_metadata *version = weft_metadata_add_array(arena, root, "amdhsa.version");
  weft_metadata_add_integer(arena, version, "", METADATA_MAJOR);
  weft_metadata_add_integer(arena, version, "", METADATA_MINOR);
  return !arena->heap->exhausted && weft_metadata_finish(program->context, root);
}
