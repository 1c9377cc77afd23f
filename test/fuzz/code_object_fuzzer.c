// code_object_fuzzer.c: the input is a code object, which is loaded as weft-run does it.
//
// What loads keeps the promises of object/read.h. Its first kernel then runs for a few steps, twice, and both runs
// take the same path and leave the same bytes in memory.
#include "amdgpu.def.h"
#include "amdgpu/sim/launch.h"
#include "compiler.h"
#include "fuzz.h"
#include "machine.h"
#include "support/text.h"

enum { STEP_LIMIT = 300, BUFFER_SIZE = 1024, WORKGROUP = 40, LDS_SIZE = 64, STACK_SIZE = 64 };

// ---- Loading

static bool lies_within(uint64_t start, uint64_t size, uint64_t whole_start, uint64_t whole_size) {
  return start >= whole_start && size <= whole_size && start - whole_start <= whole_size - size;
}

static bool is_loaded(const weft_loaded_object *object, uint64_t address, uint64_t size, bool as_code) {
  for (uint32_t i = 0; i < object->segments.count; i++) {
    const weft_loaded_segment *segment = &object->segments.items[i];
    if (lies_within(address, size, segment->address, segment->size))
      return segment->is_code || !as_code;
  }
  return false;
}

static bool is_in_segment(const weft_loaded_object *object, const weft_loaded_relocation *relocation) {
  for (uint32_t i = 0; i < object->segments.count; i++)
    if (lies_within((uintptr_t)relocation->place, relocation->size, (uintptr_t)object->segments.items[i].bytes,
                    object->segments.items[i].size))
      return true;
  return false;
}

static bool is_part(weft_str part, weft_str file) {
  return lies_within((uintptr_t)part.data, part.size, (uintptr_t)file.data, file.size);
}

static void check_kernel(const weft_loaded_object *object, const weft_loaded_kernel *kernel, weft_str file) {
  REQUIRE(is_part(kernel->name, file) && is_loaded(object, kernel->entry, 1, true));
  REQUIRE(is_loaded(object, kernel->descriptor_address, WEFT_DESCRIPTOR_SIZE, false));
  for (uint32_t i = 0; i < kernel->parameters.count; i++) {
    const weft_loaded_parameter *parameter = &kernel->parameters.items[i];
    REQUIRE(is_part(parameter->kind, file) && lies_within(parameter->offset, parameter->size, 0, kernel->kernarg_size));
    REQUIRE(!(parameter->pointee_alignment & (parameter->pointee_alignment - 1)));
  }
}

static void check_object(const weft_loaded_object *object, weft_str file) {
  for (uint32_t i = 1; i < object->segments.count; i++) {
    const weft_loaded_segment *before = &object->segments.items[i - 1];
    REQUIRE(before->address + before->size <= before[1].address);
  }
  for (uint32_t i = 0; i < object->symbols.count; i++) {
    const weft_loaded_symbol *symbol = &object->symbols.items[i];
    REQUIRE(is_part(symbol->name, file) && is_loaded(object, symbol->address, 1, true));
    REQUIRE(!i || symbol[-1].address <= symbol->address);
  }
  for (uint32_t i = 0; i < object->relocations.count; i++)
    REQUIRE(is_in_segment(object, &object->relocations.items[i]));
  for (uint32_t i = 0; i < object->kernels.count; i++)
    check_kernel(object, &object->kernels.items[i], file);
}

// ---- Running

static void add_argument(weft_launch *launch, weft_launch_kind kind, uint32_t size) {
  weft_arena *arena = &launch->object->context->arena;
  weft_launch_argument argument = {kind, WEFT_NEW(arena, uint8_t, size), size};
  REQUIRE(argument.bytes && WEFT_PUSH(arena, launch->arguments, argument));
  for (uint32_t i = 0; i < size; i += 4)
    argument.bytes[i] = (uint8_t)(i + 1);
}

// A kernel without metadata gets one buffer.
static void add_arguments(weft_launch *launch) {
  if (!launch->kernel->has_metadata)
    add_argument(launch, WEFT_LAUNCH_BUFFER, BUFFER_SIZE);
  for (uint32_t i = 0; i < launch->kernel->parameters.count; i++) {
    const weft_loaded_parameter *parameter = &launch->kernel->parameters.items[i];
    if (weft_str_is(parameter->kind, "by_value"))
      add_argument(launch, WEFT_LAUNCH_VALUE, parameter->size % BUFFER_SIZE);
    else if (weft_str_is(parameter->kind, "dynamic_shared_pointer"))
      add_argument(launch, WEFT_LAUNCH_LDS, LDS_SIZE);
    else if (!weft_str_starts_with(parameter->kind, WEFT_STR("hidden_")))
      add_argument(launch, WEFT_LAUNCH_BUFFER, BUFFER_SIZE);
  }
}

// `record` gets the trace, the outcome and the memory that the kernel could write.
static void run(const weft_loaded_object *object, const weft_loaded_kernel *kernel, weft_buffer *record) {
  weft_launch launch = {weft_amdgpu_dialect.isa,
                        &weft_amdgpu_semantics,
                        object,
                        kernel,
                        .axis_count = WEFT_LAUNCH_AXES,
                        .stack_size = STACK_SIZE,
                        .step_limit = STEP_LIMIT,
                        .has_strict_barriers = kernel->descriptor.group_segment_fixed_size <= BUFFER_SIZE,
                        .trace = record};
  for (uint32_t axis = 0; axis < WEFT_LAUNCH_AXES; axis++) {
    uint32_t required = kernel->required_workgroup[axis];
    launch.grid[axis] = launch.workgroup[axis] = required ? required : axis ? 1 : WORKGROUP;
  }
  launch.grid[0] += launch.grid[0] < UINT16_MAX ? launch.grid[0] : 0;
  add_arguments(&launch);
  weft_buffer_put_text(record, outcome(object->context, weft_launch_run(&launch)) ? "ended\n" : "stopped\n");
  for (uint32_t i = 0; i < launch.arguments.count; i++)
    weft_buffer_put(record, (weft_str){(const char *)launch.arguments.items[i].bytes, launch.arguments.items[i].size});
  for (uint32_t i = 0; i < object->segments.count; i++)
    weft_buffer_put(record, (weft_str){(const char *)object->segments.items[i].bytes, object->segments.items[i].size});
}

static void load_and_run(weft_str file, weft_buffer *record) {
  weft_context *context = open_small_context();
  weft_loaded_object object = {context, .path = "input"};
  if (outcome(context, weft_loaded_read(&object, file))) {
    check_object(&object, file);
    if (object.kernels.count)
      run(&object, object.kernels.items, record);
  }
  weft_context_destroy(context);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  weft_heap heap = {0};
  weft_buffer first = {.heap = &heap}, second = {.heap = &heap};
  load_and_run((weft_str){(const char *)data, size}, &first);
  if (first.size)
    load_and_run((weft_str){(const char *)data, size}, &second);
  REQUIRE(weft_str_equal(weft_buffer_text(&first), weft_buffer_text(&second)));
  weft_buffer_free(&first);
  weft_buffer_free(&second);
  return 0;
}
