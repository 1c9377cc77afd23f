// expectations.h: --verify-diagnostics. Matches diagnostics against comments in the input, such as
//
//   // expected-error @+1 {{part of the message}}
//   // expected-note-re @above {{text and {{a regular expression}}}}
#ifndef WEFT_DRIVER_EXPECTATIONS_H
#define WEFT_DRIVER_EXPECTATIONS_H

#include "support/arena.h"
#include "weft/context.h"

typedef struct weft_expectations {
  weft_context *context;
  const weft_source *source;
  weft_diagnostic_handler console; // takes what does not match
  bool only_expected;              // other diagnostics are no failure
  weft_arena arena;
  WEFT_VECTOR(struct weft_expectation) all; // in order of the line that they are about
  bool failed;
  bool ran_out; // of memory, so what was expected had no chance to happen
} weft_expectations;

// Reads the comments of a source, and takes the context's diagnostics until weft_expectations_finish.
void weft_expectations_start(weft_expectations *self, weft_context *context, const weft_source *source,
                             bool only_expected);
// Reports what was expected and did not happen. Returns whether all went as the comments say.
bool weft_expectations_finish(weft_expectations *self);

#endif
