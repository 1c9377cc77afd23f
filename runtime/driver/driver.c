// driver.c: a compiler from start to end: read, parse, verify, run passes, write.
#include "weft/driver.h"

#include "driver/expectations.h"
#include "driver/options.h"
#include "driver/passes.h"
#include "driver/reading.h"
#include "rewrite/pipeline.h"
#include "support/buffer.h"
#include "support/text.h"
#include "tool/command_line.h"
#include "tool/output_file.h"
#include "weft/link.h"
#include "weft/verify.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct job {
  weft_context *context;
  const weft_options *options;
  weft_output_file output;
  weft_timing timing;
  uint64_t last_charge;
} job;

// An output may change the module, so a report that is made by itself is made of a copy.
static bool write_with_report(job *self, weft_op *module, weft_sink sink, weft_sink report) {
  const weft_output *output = self->options->emit;
  if (output->write_with_report)
    return output->write_with_report(self->context, module, sink, report);
  weft_op *copy = weft_op_clone(self->context, module);
  bool written = copy && self->options->report->write(self->context, copy, report);
  if (copy)
    weft_op_erase(self->context, copy);
  return written && output->write(self->context, module, sink);
}

// A back end can fail halfway, so its output is held back until it is whole.
static bool emit(job *self, weft_op *module) {
  weft_buffer held = {.heap = &self->context->heap}, report = {.heap = &self->context->heap};
  weft_sink sink = weft_output_sink(&self->output);
  bool written = self->options->report
                     ? write_with_report(self, module, weft_buffer_sink(&held), weft_buffer_sink(&report))
                     : self->options->emit->write(self->context, module, weft_buffer_sink(&held));
  written = written && !held.failed && !report.failed;
  if (written && report.size)
    fprintf(stderr, "%.*s", WEFT_STR_ARG(weft_buffer_text(&report)));
  written = written && sink.write(sink.state, held.data, held.size);
  weft_buffer_free(&held);
  weft_buffer_free(&report);
  return written;
}

static bool print(job *self, const weft_op *module) {
  weft_sink sink = weft_output_sink(&self->output);
  return weft_op_write(self->context, module, &self->options->printing, sink) && sink.write(sink.state, "\n", 1);
}

// Adds the time since the last call to `total`, and passes `succeeded` on.
static bool charge(job *self, uint64_t *total, bool succeeded) {
  uint64_t now = weft_clock_nanoseconds();
  *total += now - self->last_charge;
  self->last_charge = now;
  return succeeded;
}

// Reads the files of --link, and links them into `module`.
static bool link_files(job *self, weft_op *module) {
  weft_context *context = self->context;
  uint32_t count = self->options->linked.count;
  if (!count)
    return true;
  weft_op **modules = WEFT_NEW(&context->arena, weft_op *, count + 1);
  if (!modules)
    return false;
  modules[0] = module;
  context->resources.spans_files = true;
  for (uint32_t i = 1; i <= count; i++) {
    const weft_source *source = weft_source_read(context, self->options->linked.items[i - 1]);
    modules[i] = source ? weft_read_top_op(context, source, self->options->takes_one_op) : NULL;
    if (!modules[i] || !weft_verify(context, modules[i]))
      return false;
  }
  return weft_link(context, modules, count + 1) && weft_verify(context, module);
}

static bool compile(job *self, const weft_source *source) {
  weft_context *context = self->context;
  const weft_options *options = self->options;
  context->keeps_names = options->emit && options->emit->uses_names;
  weft_op *module = weft_read_top_op(context, source, options->takes_one_op);
  bool compiled =
      charge(self, &self->timing.reading, module && weft_verify(context, module) && link_files(self, module)) &&
      (!options->pipeline || charge(self, &self->timing.passes, weft_driver_run_passes(context, options, module))) &&
      (!options->verifies_round_trip || weft_verify_round_trip(context, module)) &&
      charge(self, &self->timing.writing, options->emit ? emit(self, module) : print(self, module));
  if (module && options->split_marker) // the next piece can use its memory
    weft_op_erase(context, module);
  return weft_context_finish(context, compiled);
}

static bool process(job *self, const weft_source *source) {
  if (!source)
    return false;
  if (!self->options->verifies_diagnostics)
    return compile(self, source);
  weft_expectations expectations;
  weft_expectations_start(&expectations, self->context, source, self->options->only_expected);
  compile(self, source);
  return weft_expectations_finish(&expectations) && !self->output.failed;
}

// Each piece is a source of its own, with the line numbers that it has in the file, and has its own resources.
static bool process_pieces(job *self, const weft_source *source) {
  weft_str marker = weft_str_of(self->options->split_marker), rest = source->text;
  weft_sink sink = weft_output_sink(&self->output);
  bool succeeded = true;
  for (size_t skip = 0; rest.data; skip = marker.size) {
    const char *next = weft_str_find(weft_str_after(rest, skip), marker), *end = rest.data + rest.size;
    weft_str piece = weft_str_between(rest.data + skip, next ? next : end);
    if (skip && !(self->options->emit && self->options->emit->is_binary))
      sink.write(sink.state, "// -----\n", strlen("// -----\n"));
    self->context->resources = (weft_resources){0};
    succeeded &= process(self, weft_source_add_part(self->context, source, piece));
    rest = next ? weft_str_between(next, end) : (weft_str){0};
  }
  return succeeded;
}

static int compare_dialects(const void *a, const void *b) {
  return strcmp((*(const weft_dialect_info *const *)a)->name, (*(const weft_dialect_info *const *)b)->name);
}

static bool only_holds_passes(const weft_dialect_info *dialect) {
  return dialect->passes.count && !dialect->ops.count && !dialect->attrs.count && !dialect->annotations.count &&
         !dialect->is_partial && !dialect->isa;
}

static bool show_dialects(weft_context *context, const char *tool) {
  qsort(context->dialects.items, context->dialects.count, sizeof *context->dialects.items, compare_dialects);
  fputs("Available Dialects: ", stdout);
  for (uint32_t i = 0, shown = 0; i < context->dialects.count; i++)
    if (!only_holds_passes(context->dialects.items[i]))
      printf("%s%s", shown++ ? "," : "", context->dialects.items[i]->name);
  putchar('\n');
  return weft_flush_stdout(tool);
}

static bool run(weft_context *context, const weft_options *options) {
  if (options->shows_dialects)
    return show_dialects(context, options->compiler->name);
  weft_context_allow_unregistered(context, options->allows_unregistered);
  if (options->emit && options->emit->is_binary && strcmp(options->output, "-") == 0 && isatty(STDOUT_FILENO))
    return weft_error(context, WEFT_LOC_UNKNOWN, "'%s' is binary, and not for a terminal; use -o", options->emit->name);
  job self = {.context = context, .options = options, .last_charge = weft_clock_nanoseconds()};
  const weft_source *source = weft_source_read(context, options->input);
  if (!source || !weft_output_open(&self.output, context, options->output))
    return false;
  bool succeeded = options->split_marker ? process_pieces(&self, source) : process(&self, source);
  if (options->reports_timing)
    weft_timing_report(&self.timing, options->pipeline);
  if (succeeded)
    return weft_output_commit(&self.output);
  weft_output_discard(&self.output);
  return false;
}

static int run_command(weft_context *context, const weft_compiler *compiler, int argc, char **argv) {
  weft_context_set_handler(context, weft_console_handler(compiler->name));
  for (const weft_dialect_info *const *dialect = compiler->dialects; *dialect; dialect++)
    if (!weft_context_add_dialect(context, *dialect))
      return WEFT_EXIT_BAD_INPUT;
  for (const weft_backend *const *backend = compiler->backends; *backend; backend++)
    if ((*backend)->passes && !weft_context_add_dialect(context, (*backend)->passes))
      return WEFT_EXIT_BAD_INPUT;
  weft_options options;
  int status = WEFT_EXIT_BAD_INPUT;
  if (!weft_options_read(&options, context, compiler, argc, argv, &status))
    return status;
  return weft_context_finish(context, run(context, &options)) ? WEFT_EXIT_SUCCESS : WEFT_EXIT_BAD_INPUT;
}

int weft_compiler_main(const weft_compiler *compiler, int argc, char **argv) {
  static const weft_backend *const no_backends[] = {NULL};
  weft_context *context = weft_context_create(compiler->allocator);
  if (!context) {
    fprintf(stderr, "%s: error: out of memory\n", compiler->name);
    return WEFT_EXIT_BAD_INPUT;
  }
  weft_compiler complete = *compiler;
  if (!complete.backends)
    complete.backends = no_backends;
  int status = run_command(context, &complete, argc, argv);
  weft_context_destroy(context);
  return status;
}
