// passes.h: the driver's part in running passes: building the pipeline from flags, showing the IR, and timing.
#ifndef WEFT_DRIVER_PASSES_H
#define WEFT_DRIVER_PASSES_H

#include "driver/options.h"

bool weft_driver_run_passes(weft_context *context, const weft_options *options, weft_op *op);

// Nanoseconds on the clock, for --mlir-timing.
typedef struct weft_timing {
  uint64_t reading, passes, writing;
} weft_timing;

// Prints the report to standard error.
void weft_timing_report(const weft_timing *timing, const weft_pipeline *pipeline);

#endif
