// pass.h: passes, and pipelines of them.
//
// A pass is declared in a .def, which gives its flag, its options and its reference, and is written as one C function.
// A pipeline runs passes on an op and nested pipelines on the isolated ops directly inside it, several at a time.
#ifndef WEFT_PASS_H
#define WEFT_PASS_H

#include "weft/dialect.h"

// One run of a pass. It may change what is inside `op`, and the attributes of `op`. Unless `op` is the top op, other
// threads are at work on its siblings, so it must not look outside, and must use no context but this one.
struct weft_pass {
  weft_context *context;
  weft_op *op;
  const weft_attr *options; // read it with the generated accessors
  bool changed_nothing;     // a pass that sets this keeps every analysis, and is not verified after
  struct weft_analyses *analyses;
};

// The name that a pipeline calls a pass by, such as "cse".
const char *weft_pass_name(const weft_pass_info *pass);

typedef struct weft_pipeline weft_pipeline;

// Reads `builtin.module(func.func(cse),symbol-privatize{exclude=a,b})`, of the passes of the context's dialects. The
// pipeline lives as long as the context.
weft_pipeline *weft_pipeline_parse(weft_context *context, weft_str text);

typedef struct weft_pipeline_options {
  uint32_t threads; // 0 means 1. With more, the context's allocator must be safe to call from several.
  bool skips_verifier;
  // If it is given, this is called before and after each pass, and everything runs on the calling thread.
  void (*watch)(void *state, weft_context *context, const weft_pass_info *pass, weft_op *op, bool is_after);
  void *state;
} weft_pipeline_options;

// Runs a pipeline on a verified op. The IR and the order of diagnostics do not depend on the number of threads. After a
// failure the IR may be half changed, and can only be erased. `options` may be NULL.
bool weft_pipeline_run(weft_context *context, const weft_pipeline *pipeline, weft_op *op,
                       const weft_pipeline_options *options);

#endif
