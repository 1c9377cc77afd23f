// weft_run.c: weft-run, which runs a kernel of a code object in the simulator.
#include "amdgpu.def.h"
#include "amdgpu/tools/run/run.h"
#include "support/suggest.h"
#include "support/text.h"
#include "tool/output_file.h"

#include <inttypes.h>
#include <stdio.h>

enum { DEFAULT_STEP_LIMIT = 100000000, DEFAULT_STACK_SIZE = 4096 };

enum {
  OPTION_KERNEL,
  OPTION_GRID,
  OPTION_WORKGROUP,
  OPTION_ARG,
  OPTION_PRINT,
  OPTION_SAVE,
  OPTION_LDS,
  OPTION_STACK,
  OPTION_MAX_STEPS,
  OPTION_STRICT_BARRIERS,
  OPTION_TRACE,
};
static const weft_option options[] = {
    [OPTION_KERNEL] = {"kernel", "NAME", .help = "The kernel to run, if there are several"},
    [OPTION_GRID] = {"grid", "X[,Y,Z]", .help = "How many work-items there are"},
    [OPTION_WORKGROUP] = {"workgroup", "X[,Y,Z]", .help = "How many a workgroup has, unless the kernel says"},
    [OPTION_ARG] = {"arg", "A", .help = "The next argument; see below"},
    [OPTION_PRINT] = {"print", "I", .help = "Afterwards, list argument I, counting from 0"},
    [OPTION_SAVE] = {"save", "I:FILE", .help = "Afterwards, write argument I as a .npy file"},
    [OPTION_LDS] = {"lds", "BYTES", .help = "Dynamic LDS, after the kernel's own"},
    [OPTION_STACK] = {"stack", "BYTES", .help = "The stack of a lane, if the kernel's is dynamic (4096)"},
    [OPTION_MAX_STEPS] = {"max-steps", "N", .help = "Stop after this many instructions (100000000)"},
    [OPTION_STRICT_BARRIERS] = {"strict-barriers", .help = "Require a wait between an LDS store and a barrier"},
    [OPTION_TRACE] = {"trace", .help = "List each instruction as it runs"},
};

static void explain_arguments(void *state) {
  (void)state;
  puts("\nArguments, of the types i8 to i64, u8 to u64, f16, f32 and f64:");
  weft_print_help_line("", "f32=1.5", "A value; f32=1,2 is a vector or a structure");
  weft_print_help_line("", "u32[64]", "A buffer of zeros");
  weft_print_help_line("", "u32[64]=iota", "A buffer of 0, 1, 2...");
  weft_print_help_line("", "i8[3]=1,-2,3", "A buffer of these values; one value fills it");
  weft_print_help_line("", "FILE.npy", "A buffer that holds a NumPy array");
  weft_print_help_line("", "lds[256]", "A pointer to that many bytes of LDS");
}

typedef struct output {
  uint32_t argument;
  const char *path; // NULL to print it
} output;

typedef struct job {
  weft_context *context;
  weft_loaded_object object;
  weft_launch launch;
  const char *kernel;
  WEFT_VECTOR(weft_run_argument) arguments;
  WEFT_VECTOR(output) outputs;
  weft_buffer out; // standard output
} job;

// ---- The command line

static bool take_count(const weft_command *command, int index, weft_str text, uint32_t *count) {
  uint64_t value;
  if (!weft_run_parse_unsigned(text, UINT32_MAX, &value))
    return weft_usage_error(command, "--%s needs a number below 2^32, not '%.*s'", options[index].name,
                            WEFT_STR_ARG(text));
  *count = (uint32_t)value;
  return true;
}

static bool take_sizes(job *self, const weft_command *command, int index, weft_str list) {
  uint32_t *sizes = index == OPTION_GRID ? self->launch.grid : self->launch.workgroup, count = 0;
  for (uint32_t axis = 0; axis < WEFT_LAUNCH_AXES; axis++) {
    sizes[axis] = 1;
    count += list.data != NULL;
    if (list.data && !take_count(command, index, weft_run_take_item(&list), &sizes[axis]))
      return false;
  }
  if (count > self->launch.axis_count)
    self->launch.axis_count = count;
  return (!list.data && sizes[0] && sizes[1] && sizes[2]) ||
         weft_usage_error(command, "--%s needs one to three sizes, each at least 1", options[index].name);
}

static bool take_output(job *self, const weft_command *command, int index, const char *value) {
  weft_str number = {value, strcspn(value, index == OPTION_SAVE ? ":" : "")};
  output wanted = {.path = value[number.size] ? value + number.size + 1 : NULL};
  if (index == OPTION_SAVE && (!wanted.path || !*wanted.path))
    return weft_usage_error(command, "--save needs an argument and a file, as in --save=0:result.npy");
  return take_count(command, index, number, &wanted.argument) &&
         WEFT_PUSH(&self->context->arena, self->outputs, wanted);
}

static bool take_option(void *state, const weft_command *command, int index, const char *value) {
  job *self = state;
  weft_run_argument argument;
  switch (index) {
  case OPTION_KERNEL: self->kernel = value; return true;
  case OPTION_GRID:
  case OPTION_WORKGROUP: return take_sizes(self, command, index, weft_str_of(value));
  case OPTION_ARG:
    return weft_run_parse_argument(self->context, command, value, &argument) &&
           WEFT_PUSH(&self->context->arena, self->arguments, argument);
  case OPTION_PRINT:
  case OPTION_SAVE: return take_output(self, command, index, value);
  case OPTION_LDS: return take_count(command, index, weft_str_of(value), &self->launch.dynamic_lds_size);
  case OPTION_STACK: return take_count(command, index, weft_str_of(value), &self->launch.stack_size);
  case OPTION_STRICT_BARRIERS: self->launch.has_strict_barriers = value != NULL; return true;
  case OPTION_MAX_STEPS:
    return weft_run_parse_unsigned(weft_str_of(value), UINT64_MAX, &self->launch.step_limit) ||
           weft_usage_error(command, "--max-steps needs a number, not '%s'", value);
  case OPTION_TRACE: self->launch.trace = value ? &self->out : NULL; return true;
  default:
    if (self->object.path)
      return weft_usage_error(command, "more than one code object: '%s' and '%s'", self->object.path, value);
    self->object.path = value;
    return true;
  }
}

static bool check_usage(const job *self, const weft_command *command) {
  if (!self->launch.grid[0])
    return weft_usage_error(command, "--grid must say how many work-items to run");
  for (uint32_t i = 0; i < self->outputs.count; i++) {
    uint32_t index = self->outputs.items[i].argument;
    if (index >= self->arguments.count || self->arguments.items[index].passed.kind != WEFT_LAUNCH_BUFFER)
      return weft_usage_error(command, "argument %" PRIu32 " is not %s, so it cannot be printed or saved", index,
                              index < self->arguments.count ? "a buffer" : "given");
  }
  return true;
}

// ---- The run

static bool choose_kernel(job *self) {
  const weft_loaded_object *object = &self->object;
  weft_suggestion suggestion = {.typed = weft_str_of(self->kernel ? self->kernel : "")};
  for (uint32_t i = 0; i < object->kernels.count; i++) {
    const weft_loaded_kernel *kernel = &object->kernels.items[i];
    if (self->kernel ? weft_str_is(kernel->name, self->kernel) : object->kernels.count == 1) {
      self->launch.kernel = kernel;
      return true;
    }
    weft_suggest_consider(&suggestion, kernel->name);
  }
  if (self->kernel)
    return WEFT_LOADED_ERROR(object, "there is no kernel called '%s'%s", self->kernel, weft_suggest_text(&suggestion));
  if (!object->kernels.count)
    return WEFT_LOADED_ERROR(object, "there is no kernel");
  return WEFT_LOADED_ERROR(object, "there are %" PRIu32 " kernels; choose one, as in --kernel=%.*s",
                           object->kernels.count, WEFT_STR_ARG(object->kernels.items[0].name));
}

static bool choose_workgroup(job *self) {
  uint32_t *size = self->launch.workgroup;
  if (!size[0])
    memcpy(size, self->launch.kernel->required_workgroup, sizeof self->launch.workgroup);
  return (size[0] && size[1] && size[2]) ||
         WEFT_LOADED_ERROR(&self->object, "'%.*s' does not fix the size of its workgroups, so it needs --workgroup",
                           WEFT_STR_ARG(self->launch.kernel->name));
}

static bool pass_arguments(job *self) {
  for (uint32_t i = 0; i < self->arguments.count; i++) {
    weft_run_argument *argument = &self->arguments.items[i];
    if ((argument->path && !weft_run_read_npy(self->context, argument)) ||
        !WEFT_PUSH(&self->context->arena, self->launch.arguments, argument->passed))
      return false;
  }
  return true;
}

static void print_argument(job *self, const weft_run_argument *argument) {
  for (uint64_t offset = 0; offset < argument->passed.size && !self->out.failed; offset += argument->type.size) {
    uint64_t bits = 0;
    memcpy(&bits, argument->passed.bytes + offset, argument->type.size);
    weft_run_print_number(argument->type, bits, &self->context->scratch, &self->out);
    weft_buffer_put_char(&self->out, '\n');
  }
}

static bool write_outputs(job *self) {
  for (uint32_t i = 0; i < self->outputs.count; i++) {
    const output *wanted = &self->outputs.items[i];
    const weft_run_argument *argument = &self->arguments.items[wanted->argument];
    if (!wanted->path)
      print_argument(self, argument);
    else if (!weft_buffer_flush(&self->out) || !weft_run_write_npy(self->context, argument, wanted->path))
      return false;
  }
  return weft_buffer_flush(&self->out);
}

static bool run(job *self) {
  weft_output_file console;
  if (!weft_output_open(&console, self->context, "-"))
    return false;
  weft_buffer file = {.heap = &self->context->heap};
  self->out = (weft_buffer){.heap = file.heap, .sink = weft_output_sink(&console)};
  self->object.path = self->object.path ? self->object.path : "-";
  bool ok = weft_file_read(self->context, self->object.path, &file) &&
            weft_loaded_read(&self->object, weft_buffer_text(&file)) && choose_kernel(self) && choose_workgroup(self) &&
            pass_arguments(self) && weft_launch_run(&self->launch) && write_outputs(self);
  weft_buffer_free(&file);
  weft_buffer_free(&self->out);
  return weft_output_commit(&console) && ok;
}

int main(int argc, char **argv) {
  weft_context *context = weft_context_create(NULL);
  if (!context)
    return WEFT_EXIT_BAD_INPUT;
  job self = {context, .object = {.context = context},
              .launch = {weft_amdgpu_dialect.isa, &weft_amdgpu_semantics, &self.object,
                         .stack_size = DEFAULT_STACK_SIZE, .step_limit = DEFAULT_STEP_LIMIT}};
  weft_command command = {"weft-run",
                          "[FILE.hsaco]",
                          "Runs an AMDGPU kernel on the CPU, and checks it.",
                          options,
                          WEFT_COUNT(options),
                          take_option,
                          explain_arguments,
                          &self};
  weft_context_set_handler(context, weft_console_handler(command.name));
  int status;
  if (weft_command_read(&command, argc, argv, &status))
    status = !check_usage(&self, &command) ? WEFT_EXIT_BAD_USAGE : run(&self) ? WEFT_EXIT_SUCCESS : WEFT_EXIT_BAD_INPUT;
  if (!weft_context_finish(context, true))
    status = WEFT_EXIT_BAD_INPUT;
  weft_context_destroy(context);
  return status;
}
