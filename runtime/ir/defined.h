// defined.h: steps through the values that an op defines: its results, and then the arguments of its blocks.
//
//   for (weft_defined at = {.op = op}; weft_defined_next(&at);) ... at.value ...
#ifndef WEFT_IR_DEFINED_H
#define WEFT_IR_DEFINED_H

#include "weft/ir.h"

typedef struct weft_defined {
  const weft_op *op;
  weft_value *value;
  // Where the iteration is.
  const weft_block *block;
  uint32_t result, region, argument;
} weft_defined;

static inline bool weft_defined_next(weft_defined *at) {
  if (at->result < at->op->result_count) {
    at->value = (weft_value *)&at->op->results[at->result++];
    return true;
  }
  weft_regions regions = weft_op_regions(at->op);
  for (; !at->block || at->argument == at->block->argument_count; at->argument = 0) {
    if (!at->block && at->region >= regions.count)
      return false;
    at->block = at->block ? at->block->next : regions.items[at->region++].first;
  }
  at->value = at->block->arguments[at->argument++];
  return true;
}

#endif
