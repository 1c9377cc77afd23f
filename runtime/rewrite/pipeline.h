// pipeline.h: the inside of a pipeline, for the files that read and run one and for the driver.
#ifndef WEFT_REWRITE_PIPELINE_H
#define WEFT_REWRITE_PIPELINE_H

#include "ir/context.h"
#include "weft/pass.h"

#include <stdatomic.h>

enum { WEFT_PIPELINE_NESTING_LIMIT = 64 };

// A pass or a nested pipeline.
typedef struct weft_step {
  const weft_pass_info *pass;
  const weft_attr *options;
  const weft_pipeline *nested;
  _Atomic uint64_t nanoseconds; // spent so far: by a pass, on all threads together; by a pipeline, on the clock
} weft_step;

struct weft_pipeline {
  const char *anchor; // the name of the ops that it runs on, or "any" for those that all its passes can run on
  WEFT_VECTOR(weft_step *) steps;
};

// An empty pipeline; NULL if memory runs out.
weft_pipeline *weft_pipeline_create(weft_context *context, weft_str anchor);
// As weft_pipeline_parse, but a lack of memory is left for the caller to report.
weft_pipeline *weft_pipeline_read(weft_context *context, weft_str text);
// Adds a pass with options such as `exclude=a,b top-down`, as a flag does. If the pass cannot run on the pipeline's op,
// it goes in a pipeline nested for the ops that it can run on.
bool weft_pipeline_add(weft_context *context, weft_pipeline *pipeline, const weft_pass_info *pass, weft_str options);

// Reads the options of a pass, reporting what is wrong with them.
const weft_attr *weft_pass_options_parse(weft_context *context, const weft_pass_info *pass, weft_str text);
// The pass with that flag in one of the context's dialects; NULL, with an error, if there is none.
const weft_pass_info *weft_pass_find(weft_context *context, weft_str flag);
bool weft_pass_runs_on(const weft_pass_info *pass, const weft_op_kind *kind);
// The length of the start of `text` up to a character of `stops` that is outside all brackets and quotes. Returns false
// if those are not balanced.
bool weft_pipeline_span(weft_str text, const char *stops, size_t *length);

uint64_t weft_clock_nanoseconds(void);

#endif
