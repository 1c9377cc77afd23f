// symbol_privatize.c: makes the symbols directly inside an op private. One that has no way to say so stays as it is.
#include "builtin.def.h"

#include "ir/context.h"
#include "rewrite/symbol_uses.h"

bool weft_builtin_symbol_privatize_run(weft_pass *pass) {
  weft_arena arena = {.heap = &pass->context->heap};
  weft_map excluded = {0};
  const weft_attr *names = weft_builtin_symbol_privatize_exclude(pass->options);
  for (uint32_t i = 0; names && i < names->count; i++)
    weft_map_set(&excluded, &arena, names->children[i], names);
  for (weft_op *op = weft_walk_next(pass->op, pass->op); op; op = weft_walk_skip(pass->op, op))
    if (weft_op_defines_symbol(op) && !weft_map_get(&excluded, weft_symbol_name(op)))
      weft_symbol_set_visibility(pass->context, op, WEFT_PRIVATE);
  weft_arena_free(&arena);
  return !pass->context->heap.exhausted;
}
