#include "passes/buffers/lower.h"

#include "buffers.def.h"
#include "builtin.def.h"
#include "passes/buffers/flow.h"
#include "rewrite/pipeline.h"

static bool holds_tensor(const weft_type *type) { return type && type->kinds & WEFT_TENSOR_KINDS; }

static bool defines_tensor(weft_context *context, const weft_op *op) {
  for (uint32_t i = 0; i < op->result_count; i++)
    if (holds_tensor(op->results[i].type))
      return true;
  weft_regions regions = weft_op_regions(op);
  for (uint32_t i = 0; i < regions.count; i++)
    for (const weft_block *block = regions.items[i].first; block; block = block->next)
      for (uint32_t k = 0; k < block->argument_count; k++)
        if (holds_tensor(block->arguments[k]->type))
          return true;
  return weft_op_implements(op, &weft_builtin_callable_info) &&
         holds_tensor(weft_builtin_callable_function_type(context, op));
}

bool weft_buffers_lower(weft_context *context, weft_op *module) {
  weft_op *op = context->interned_kinds & WEFT_TENSOR_KINDS ? module : NULL;
  while (op && !defines_tensor(context, op))
    op = weft_walk_next(module, op);
  if (!op)
    return true;
  weft_str text =
      WEFT_STR("builtin.module(one-shot-bufferize{bufferize-function-boundaries},buffer-deallocation-pipeline)");
  const weft_pipeline *pipeline =
      weft_context_add_dialect(context, &weft_buffers_dialect) ? weft_pipeline_read(context, text) : NULL;
  return pipeline && weft_pipeline_run(context, pipeline, module, &(weft_pipeline_options){0});
}
