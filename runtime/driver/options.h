// options.h: the command line of a compiler.
#ifndef WEFT_DRIVER_OPTIONS_H
#define WEFT_DRIVER_OPTIONS_H

#include "support/map.h"
#include "weft/driver.h"
#include "weft/pass.h"
#include "weft/text.h"

typedef struct weft_pass_choice {
  bool all;
  weft_map some; // of weft_pass_info
} weft_pass_choice;

typedef struct weft_options {
  weft_context *context;
  const weft_compiler *compiler;
  const char *input, *output;
  WEFT_VECTOR(const char *) linked; // the files to link into the input
  const weft_output *emit;          // NULL for MLIR text
  const weft_output *report;        // to be written to standard error as well; may be NULL
  weft_print_options printing;
  const char *split_marker; // NULL unless the input is to be split
  bool allows_unregistered, verifies_diagnostics, only_expected;
  bool takes_one_op, verifies_round_trip, shows_dialects;

  WEFT_VECTOR(const weft_pass_info *) passes; // that have a flag
  weft_pipeline *pipeline;                    // NULL if no pass is to run
  bool has_whole_pipeline;                    // it came from --pass-pipeline
  weft_pass_choice shown[2];                  // the passes to print the IR before, and after
  bool is_serial, skips_verifier, reports_timing;
} weft_options;

// For a context that has the compiler's dialects. Returns false if the compiler should now exit with `*status`.
bool weft_options_read(weft_options *options, weft_context *context, const weft_compiler *compiler, int argc,
                       char **argv, int *status);

#endif
