// strip_debuginfo.c: forgets the locations of ops and block arguments. Attributes that are locations stay.
#include "builtin.def.h"

#include "weft/pass.h"

static void strip_arguments(const weft_region *region) {
  for (const weft_block *block = region->first; block; block = block->next)
    for (uint32_t i = 0; i < block->argument_count; i++)
      ((weft_block_argument *)block->arguments[i])->loc = WEFT_LOC_UNKNOWN;
}

bool weft_builtin_strip_debuginfo_run(weft_pass *pass) {
  for (weft_op *op = pass->op; op; op = weft_walk_next(pass->op, op)) {
    weft_regions regions = weft_op_regions(op);
    op->loc = WEFT_LOC_UNKNOWN;
    for (uint32_t i = 0; i < regions.count; i++)
      strip_arguments(&regions.items[i]);
  }
  return true;
}
