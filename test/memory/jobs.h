// jobs.h: the work in which memory-test fails each allocation.
#ifndef WEFT_TEST_JOBS_H
#define WEFT_TEST_JOBS_H

#include "support/buffer.h"
#include "weft/context.h"

// All that can be seen of a run. Its buffers do not use the failing allocator.
typedef struct outcome {
  int status; // as a tool exits
  weft_buffer messages;
  weft_buffer output; // a run that fails must have none
} outcome;

// ---- driver.c

// Runs the driver in the current folder, with `arguments`, which end with NULL. The first lists its dialects and back
// ends, as in "scf,c": starting up is most of a run, so a test asks only for those that it needs.
void run_driver(const weft_allocator *allocator, char **arguments, outcome *result);

// ---- Jobs for a new context. Each reads a file, and gives `out` what it makes of it.

typedef bool library_job(weft_context *context, const char *path, weft_sink out);

library_job edit_module, compile_kernels;     // library.c
library_job assemble, disassemble;            // assembler.c
library_job generate_sources, generate_tests; // generator.c

// Ends a job that has collected its output in `made`, which this frees.
bool hand_over(weft_context *context, bool succeeded, weft_buffer *made, weft_sink out);

#endif
