// options.h: the command line of a compiler.
#ifndef WEFT_DRIVER_OPTIONS_H
#define WEFT_DRIVER_OPTIONS_H

#include "weft/driver.h"
#include "weft/text.h"

typedef struct weft_options {
  const weft_compiler *compiler;
  const char *input, *output;
  const weft_output *emit; // NULL for MLIR text
  weft_print_options printing;
  const char *split_marker; // NULL unless the input is to be split
  bool allows_unregistered, verifies_diagnostics, only_expected;
  bool takes_one_op, verifies_round_trip, shows_dialects;
} weft_options;

// Returns false if the compiler should now exit with `*status`.
bool weft_options_read(weft_options *options, const weft_compiler *compiler, int argc, char **argv, int *status);

#endif
