// weft_mc.c: weft-mc, the assembler and disassembler. It takes llvm-mc's options.
#include "amdgpu.def.h"
#include "amdgpu/asm/asm.h"
#include "ir/context.h"
#include "support/suggest.h"
#include "support/text.h"
#include "tool/command_line.h"
#include "tool/output_file.h"

enum {
  OPTION_OUTPUT,
  OPTION_TRIPLE,
  OPTION_CPU,
  OPTION_FEATURES,
  OPTION_FILE_TYPE,
  OPTION_SHOW_ENCODING,
  OPTION_DISASSEMBLE
};
static const weft_option options[] = {
    [OPTION_OUTPUT] = {"o", "FILE", .help = "Write to FILE, and not to standard output"},
    [OPTION_TRIPLE] = {"triple", "TRIPLE", .help = "The target, which is amdgcn-amd-amdhsa"},
    [OPTION_CPU] = {"mcpu", "CPU", .help = "The processor, such as gfx1100"},
    [OPTION_FEATURES] = {"mattr", "FEATURE", .help = "+wavefrontsize32, which is the default, or +wavefrontsize64"},
    [OPTION_FILE_TYPE] = {"filetype", "TYPE", .help = "Write asm (a listing), obj, hsaco (a code object) or null"},
    [OPTION_SHOW_ENCODING] = {"show-encoding", .help = "List the bytes of each instruction"},
    [OPTION_DISASSEMBLE] = {"disassemble", .help = "Read bytes, such as 0x00 0x00 0xb0 0xbf, and write assembly"},
};

typedef enum file_type { FILE_ASM, FILE_OBJ, FILE_HSACO, FILE_NULL, FILE_TYPE_COUNT } file_type;
static const char *const file_types[] = {"asm", "obj", "hsaco", "null"};

typedef struct job {
  weft_context *context;
  const char *input, *output;
  const weft_isa_processor *processor;
  weft_isa_target target;
  file_type type;
  bool shows_encoding, disassembles;
} job;

// ---- Options

static bool take_processor(job *self, const weft_command *command, const char *name) {
  const weft_isa *isa = self->target.isa;
  weft_suggestion suggestion = {.typed = weft_str_of(name)};
  if ((self->processor = weft_isa_find_processor(isa, suggestion.typed)))
    return true;
  for (uint32_t i = 0; i < isa->processors.count; i++)
    weft_suggest_consider(&suggestion, weft_str_of(isa->processors.items[i].name));
  return weft_usage_error(command, "unknown processor '%s'%s", name, weft_suggest_text(&suggestion));
}

// 16-bit operands always name their half, so `+real-true16` changes nothing.
static bool take_features(job *self, const weft_command *command, const char *list) {
  while (*list) {
    weft_str feature = {list, strcspn(list, ",")};
    if (weft_str_is(feature, "+wavefrontsize32") || weft_str_is(feature, "-wavefrontsize64"))
      self->target.wave_size = 32;
    else if (weft_str_is(feature, "+wavefrontsize64") || weft_str_is(feature, "-wavefrontsize32"))
      self->target.wave_size = 64;
    else if (!weft_str_is(feature, "+real-true16"))
      return weft_usage_error(command, "unknown feature '%.*s'; expected +wavefrontsize32 or +wavefrontsize64",
                              WEFT_STR_ARG(feature));
    list += feature.size + (list[feature.size] == ',');
  }
  return true;
}

static bool take_option(void *state, const weft_command *command, int index, const char *value) {
  job *self = state;
  switch (index) {
  case OPTION_OUTPUT: self->output = value; return true;
  case OPTION_TRIPLE:
    return strcmp(value, "amdgcn-amd-amdhsa") == 0 || strcmp(value, "amdgcn") == 0 ||
           weft_usage_error(command, "unknown triple '%s'; expected amdgcn-amd-amdhsa", value);
  case OPTION_CPU: return take_processor(self, command, value);
  case OPTION_FEATURES: return take_features(self, command, value);
  case OPTION_FILE_TYPE:
    for (self->type = 0; self->type < FILE_TYPE_COUNT; self->type++)
      if (strcmp(value, file_types[self->type]) == 0)
        return true;
    return weft_usage_error(command, "unknown file type '%s'; expected asm, obj, hsaco or null", value);
  case OPTION_SHOW_ENCODING: self->shows_encoding = value; return true;
  case OPTION_DISASSEMBLE: self->disassembles = value; return true;
  default:
    if (self->input)
      return weft_usage_error(command, "expected one input file, but got '%s' too", value);
    self->input = value;
    return true;
  }
}

static bool finish_options(job *self, const weft_command *command) {
  if (!self->processor)
    return weft_usage_error(command, "name a processor, as in --mcpu=%s", self->target.isa->processors.items[0].name);
  if (self->disassembles && (self->type == FILE_OBJ || self->type == FILE_HSACO))
    return weft_usage_error(command, "--disassemble writes a listing, and not --filetype=%s", file_types[self->type]);
  self->target.features = self->processor->features;
  self->target.wave_size = self->target.wave_size ? self->target.wave_size : self->processor->wave_size;
  return true;
}

// ---- Running

static bool assemble(const job *self, const weft_source *source, weft_asm_listing listing, weft_buffer *out) {
  weft_object object = {self->context, &self->context->arena, self->processor, .version = WEFT_OBJECT_DEFAULT_VERSION};
  bool ok = weft_assemble(source, self->target, &object, listing) &&
            (self->type != FILE_OBJ || weft_object_write_relocatable(&object, out)) &&
            (self->type != FILE_HSACO || weft_object_write_loadable(&object, out));
  weft_object_free(&object);
  return ok;
}

// The disassembler finds any error before it lists anything, so only its output need not be held back.
static bool run(const job *self) {
  const weft_source *source = weft_source_read(self->context, self->input ? self->input : "-");
  weft_output_file file;
  if (!source || !weft_output_open(&file, self->context, self->output))
    return false;
  weft_buffer out = {&self->context->heap, .sink = self->disassembles ? weft_output_sink(&file) : (weft_sink){0}};
  weft_asm_listing listing = {self->type == FILE_ASM ? &out : NULL, self->shows_encoding};
  bool ok = self->disassembles ? weft_disassemble(self->context, source, self->target, listing)
                               : assemble(self, source, listing, &out);
  out.sink = weft_output_sink(&file);
  ok = weft_context_finish(self->context, ok) && weft_buffer_flush(&out);
  weft_buffer_free(&out);
  if (!ok)
    weft_output_discard(&file);
  return ok && weft_output_commit(&file);
}

int main(int argc, char **argv) {
  job self = {weft_context_create(NULL), .output = "-", .target = {.isa = weft_amdgpu_dialect.isa}};
  if (!self.context)
    return WEFT_EXIT_BAD_INPUT;
  weft_command command = {
      "weft-mc", "[FILE]", "Assembles and disassembles AMDGPU code.", options, WEFT_COUNT(options), take_option,
      NULL,      &self};
  weft_context_set_handler(self.context, weft_console_handler(command.name));
  int status;
  if (weft_command_read(&command, argc, argv, &status))
    status = !finish_options(&self, &command) ? WEFT_EXIT_BAD_USAGE
             : run(&self)                     ? WEFT_EXIT_SUCCESS
                                              : WEFT_EXIT_BAD_INPUT;
  weft_context_destroy(self.context);
  return status;
}
