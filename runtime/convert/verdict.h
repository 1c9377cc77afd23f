// verdict.h: lets whoever runs a conversion pass overrule it for single ops, as a transform script does.
#ifndef WEFT_CONVERT_VERDICT_H
#define WEFT_CONVERT_VERDICT_H

#include "ir/context.h"

// What the context's `verdicts` maps an op to. One that is not there is treated as the pass says.
typedef enum weft_verdict {
  WEFT_VERDICT_NONE,
  WEFT_VERDICT_SPARED,   // it stays as it is, though the ops in it may not
  WEFT_VERDICT_REQUIRED, // it is an error to leave it
} weft_verdict;

static inline weft_verdict weft_verdict_of(const weft_context *context, const weft_op *op) {
  const weft_verdict *verdict = context->verdicts ? weft_map_get(context->verdicts, op) : NULL;
  return verdict ? *verdict : WEFT_VERDICT_NONE;
}

#endif
