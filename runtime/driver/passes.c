#include "driver/passes.h"

#include "rewrite/pipeline.h"
#include "weft/verify.h"

#include <stdio.h>
#include <unistd.h>

static bool write_stderr(void *state, const void *bytes, size_t size) {
  (void)state;
  return fwrite(bytes, 1, size, stderr) == size;
}

static void show_ir(void *state, weft_context *context, const weft_pass_info *pass, weft_op *op, bool is_after) {
  const weft_options *options = state;
  const weft_pass_choice *choice = &options->shown[is_after];
  if (!choice->all && !weft_map_get(&choice->some, pass))
    return;
  weft_print_options printing = options->printing;
  printing.local_scope |= weft_op_parent(op) != NULL;
  printing.generic |= options->skips_verifier; // only what has been verified can be printed in the custom form
  fprintf(stderr, "// -----// IR Dump %s (%s) //----- //\n", is_after ? "After" : "Before", pass->flag);
  weft_op_write(context, op, &printing, (weft_sink){.write = write_stderr});
  fputs(printing.local_scope ? "\n\n" : "\n", stderr);
}

bool weft_driver_run_passes(weft_context *context, const weft_options *options, weft_op *op) {
  const weft_pass_choice *shown = options->shown;
  long cores = options->is_serial ? 1 : sysconf(_SC_NPROCESSORS_ONLN);
  bool shows_ir = shown[0].all || shown[0].some.count || shown[1].all || shown[1].some.count;
  weft_pipeline_options how = {cores > 1 ? (uint32_t)cores : 1, options->skips_verifier, shows_ir ? show_ir : NULL,
                               (void *)options};
  return weft_pipeline_run(context, options->pipeline, op, &how) &&
         (!options->skips_verifier || weft_verify(context, op));
}

static void report_line(uint64_t nanoseconds, int depth, const char *name, const char *suffix) {
  fprintf(stderr, "  %10.4f  %*s%s%s\n", (double)nanoseconds / 1e9, 2 * depth, "", name, suffix);
}

static void report_steps(const weft_pipeline *pipeline, int depth) {
  for (uint32_t i = 0; pipeline && i < pipeline->steps.count; i++) {
    const weft_step *step = pipeline->steps.items[i];
    report_line(step->nanoseconds, depth, step->pass ? step->pass->flag : step->nested->anchor,
                step->pass ? "" : "(...)");
    report_steps(step->nested, depth + 1);
  }
}

void weft_timing_report(const weft_timing *timing, const weft_pipeline *pipeline) {
  fputs("Execution time in seconds. That of a nested pass is the sum over all threads.\n", stderr);
  report_line(timing->reading, 0, "Reading and verifying", "");
  report_line(timing->passes, 0, "Passes, and verifying after them", "");
  report_steps(pipeline, 1);
  report_line(timing->writing, 0, "Writing", "");
  report_line(timing->reading + timing->passes + timing->writing, 0, "Total", "");
}
