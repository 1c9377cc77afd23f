// compiler.h: what the targets share that run IR through the engines.
#ifndef WEFT_TEST_COMPILER_H
#define WEFT_TEST_COMPILER_H

#include "ir/context.h"
#include "weft/driver.h"
#include "weft/pass.h"

// Those of weft-opt. It ends with NULL.
extern const weft_backend *const backends[];

// A context in which each object is an allocation of its own, and whose diagnostics are written to nowhere.
weft_context *open_context(void);
// The same, with the dialects and passes of weft-opt.
weft_context *open_compiler(void);

// Passes `succeeded` on. An error must have been reported since the last call if it is false, and none if it is true.
bool outcome(weft_context *context, bool succeeded);
// Aborts, showing the error, unless `succeeded`.
void must_succeed(weft_context *context, bool succeeded);

// A verified module must read back the same from both of its printed forms.
void must_read_back(weft_context *context, weft_op *module);
// The module of a text if it verifies, or NULL. It must read back.
weft_op *read_module(weft_context *context, weft_str text);
// Returns whether the passes succeeded. None may leave IR that does not verify.
bool run_pipeline(weft_context *context, const weft_pipeline *pipeline, weft_op *module);

#endif
