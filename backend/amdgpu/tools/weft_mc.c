// weft_mc.c: weft-mc, the assembler and disassembler.
#include "amdgpu.def.h"
#include "amdgpu/mc/scan.h"
#include "ir/context.h"
#include "tool/command_line.h"

#include <stdio.h>

enum { OPTION_TRIPLE, OPTION_CPU, OPTION_FEATURES, OPTION_SHOW_ENCODING, OPTION_DISASSEMBLE };
static const weft_option options[] = {
    [OPTION_TRIPLE] = {"triple", "TRIPLE", .help = "The target, which is amdgcn-amd-amdhsa"},
    [OPTION_CPU] = {"mcpu", "CPU", .help = "The processor"},
    [OPTION_FEATURES] = {"mattr", "FEATURE", .help = "+wavefrontsize32 or +wavefrontsize64"},
    [OPTION_SHOW_ENCODING] = {"show-encoding", .help = "List the bytes of each instruction"},
    [OPTION_DISASSEMBLE] = {"disassemble", .help = "Read bytes, and write assembly"},
};

typedef struct job {
  weft_context *context;
  const char *input, *cpu;
  bool disassembles;
  weft_isa_target target;
  weft_buffer out;
} job;

static bool take_option(void *state, const weft_command *command, int index, const char *value) {
  job *self = state;
  (void)command;
  if (index == OPTION_CPU)
    self->cpu = value;
  else if (index == OPTION_FEATURES)
    self->target.wave_size = strstr(value, "+wavefrontsize64") ? 64 : 32;
  else if (index == OPTION_DISASSEMBLE)
    self->disassembles = value;
  else if (index < 0)
    self->input = value;
  return true;
}

static bool assemble(job *self, const weft_source *source) {
  weft_mc_parser parser = {.target = self->target, .arena = &self->context->scratch};
  bool ok = weft_mc_parser_start(&parser);
  for (const char *cursor = source->text.data; *cursor; cursor += strcspn(cursor, "\n"), cursor += *cursor == '\n') {
    weft_mc_packet packet;
    weft_mc_problem problem;
    uint8_t bytes[WEFT_MC_BYTE_LIMIT];
    if (weft_mc_at_end(cursor = weft_mc_skip_spaces(cursor)))
      continue;
    if (!weft_mc_parse(&parser, &cursor, &packet, &(weft_mc_pending){0}, &problem)) {
      weft_buffer reason = {.heap = self->out.heap};
      weft_mc_describe(&self->target, &problem, &reason);
      ok = weft_error(self->context, source->start + (weft_loc)(problem.position - source->text.data), "%.*s",
                      WEFT_STR_ARG(weft_buffer_text(&reason)));
      weft_buffer_free(&reason);
      continue;
    }
    weft_buffer_put_char(&self->out, '\t');
    weft_mc_print(&self->target, &packet, &self->out);
    for (uint32_t i = 0, size = weft_mc_encode(&packet, bytes); i < size; i++)
      weft_buffer_format(&self->out, "%s0x%02x", i ? "," : " ; encoding: [", bytes[i]);
    weft_buffer_put_text(&self->out, "]\n");
  }
  return ok;
}

static bool disassemble(job *self, const weft_source *source) {
  const weft_mc_decoder *decoder = weft_mc_decoder_create(&self->context->arena, self->target);
  for (const char *cursor = source->text.data; decoder && *cursor;
       cursor += strcspn(cursor, "\n"), cursor += *cursor == '\n') {
    const char *start = cursor += *cursor == '[';
    char bytes[WEFT_MC_BYTE_LIMIT];
    size_t size = 0;
    int64_t byte;
    for (const char *end; size < sizeof bytes && (end = weft_mc_scan_number(cursor, &byte));
         cursor = weft_mc_skip_spaces(end))
      bytes[size++] = (char)byte;
    weft_mc_packet packet;
    if (!weft_mc_decode(decoder, (weft_str){bytes, size}, &packet)) {
      weft_report(self->context, WEFT_WARNING, source->start + (weft_loc)(start - source->text.data),
                  "these bytes are no instruction");
      continue;
    }
    weft_buffer_put_char(&self->out, '\t');
    weft_mc_print(&self->target, &packet, &self->out);
    weft_buffer_put_char(&self->out, '\n');
  }
  return decoder;
}

int main(int argc, char **argv) {
  weft_context *context = weft_context_create(NULL);
  if (!context)
    return WEFT_EXIT_BAD_INPUT;
  job self = {context, "-", "", false, {weft_amdgpu_dialect.isa, 0, 32}, {.heap = &context->heap}};
  weft_command command = {
      "weft-mc", "[FILE]", "Assembles and disassembles AMDGPU code.", options, WEFT_COUNT(options), take_option,
      NULL,      &self};
  weft_context_set_handler(context, weft_console_handler(command.name));
  int status;
  if (weft_command_read(&command, argc, argv, &status)) {
    const weft_isa_processor *processor = weft_isa_find_processor(self.target.isa, weft_str_of(self.cpu));
    self.target.features = processor ? processor->features : 0;
    const weft_source *source = processor || weft_usage_error(&command, "unknown processor '%s'", self.cpu)
                                    ? weft_source_read(context, self.input)
                                    : NULL;
    status =
        source && (self.disassembles ? disassemble : assemble)(&self, source) ? WEFT_EXIT_SUCCESS : WEFT_EXIT_BAD_INPUT;
    fwrite(weft_buffer_text(&self.out).data, 1, self.out.size, stdout);
  }
  weft_buffer_free(&self.out);
  weft_context_destroy(context);
  return status;
}
