#include "passes/buffers/lower.h"

#include "buffers.def.h"
#include "builtin.def.h"
#include "ir/context.h"
#include "ir/defined.h"
#include "passes/buffers/deallocate.h"
#include "passes/buffers/flow.h"
#include "rewrite/analysis.h"
#include "rewrite/dead_code.h"
#include "rewrite/pipeline.h"

static bool holds_tensor(const weft_type *type) { return type && type->kinds & WEFT_TENSOR_KINDS; }

static bool defines_tensor(weft_context *context, const weft_op *op) {
  for (weft_defined at = {.op = op}; weft_defined_next(&at);)
    if (holds_tensor(at.value->type))
      return true;
  return weft_op_implements(op, &weft_builtin_callable_info) &&
         holds_tensor(weft_builtin_callable_function_type(context, op));
}

// Leaves out the results of the ops that bufferizing replaces, whose addresses new values may get.
static bool note_memrefs(weft_map *memrefs, weft_arena *arena, const weft_op *op) {
  for (weft_defined at = {.op = op}; weft_defined_next(&at);)
    if (weft_type_is_memref(at.value->type) &&
        (at.value->is_argument || !weft_op_implements(op, &weft_builtin_bufferizable_info)) &&
        !weft_map_set(memrefs, arena, at.value, at.value))
      return false;
  return true;
}

static bool bufferize(weft_context *context, weft_op *module) {
  weft_str text = WEFT_STR("builtin.module(one-shot-bufferize{bufferize-function-boundaries})");
  const weft_pipeline *pipeline =
      weft_context_add_dialect(context, &weft_buffers_dialect) ? weft_pipeline_read(context, text) : NULL;
  return pipeline && weft_pipeline_run(context, pipeline, module, &(weft_pipeline_options){0});
}

bool weft_buffers_lower(weft_context *context, weft_op *module) {
  weft_op *op = context->interned_kinds & WEFT_TENSOR_KINDS ? module : NULL;
  while (op && !defines_tensor(context, op))
    op = weft_walk_next(module, op);
  if (!op)
    return true;
  weft_erase_unreachable_blocks(context, module); // so that no value is noted and then erased
  weft_arena arena = {.heap = &context->heap};
  weft_map memrefs = {0};
  bool ok = !context->heap.exhausted;
  for (op = module; ok && op; op = weft_walk_next(module, op))
    ok = note_memrefs(&memrefs, &arena, op);
  weft_analyses analyses = {0};
  ok = ok && bufferize(context, module) &&
       weft_deallocate(&(weft_pass){context, module, .analyses = &analyses}, &memrefs, true);
  weft_analyses_keep(&analyses, 0);
  weft_arena_free(&arena);
  return ok;
}
