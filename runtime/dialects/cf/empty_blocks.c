// empty_blocks.c: sends branches past the blocks that only pass control on.
//
// Such blocks form chains. The first branch to meet a chain points every block of it at the end, as path compression
// does in a union-find, so that no chain is followed twice.
#include "dialects/cf/patterns.h"

#include "ir/context.h"
#include "ir/lists.h"
#include "rewrite/branches.h"

// A chain that never ends is left as it is written, unless it takes more steps than this to find that out.
enum { SHORT_CHAIN_LIMIT = 64 };

// Whether a block holds only a `cf.br`, and nothing else uses its arguments.
static bool is_empty(const weft_block *block) {
  if (!weft_op_is(block->first, &weft_cf_br_info))
    return false;
  for (uint32_t i = 0; i < block->argument_count; i++)
    for (const weft_use *use = block->arguments[i]->uses; use; use = use->next)
      if (use->owner != block->first)
        return false;
  return true;
}

// What an empty block passes on when it gets `received`.
static weft_value_list passed_on(weft_context *context, const weft_block *block, weft_operands received) {
  weft_operands operands = weft_cf_br_dest_operands(block->first);
  weft_value **values = WEFT_NEW(&context->scratch, weft_value *, operands.count);
  for (uint32_t i = 0; values && i < operands.count; i++) {
    weft_value *value = operands.items[i].value;
    values[i] = weft_value_block(value) == block ? received.items[value->index].value : value;
  }
  return (weft_value_list){values, operands.count};
}

static void retarget(weft_rewriter *rewriter, weft_op *br, weft_block *dest, weft_value_list values) {
  weft_context *context = weft_rewriter_context(rewriter);
  if (!context->heap.exhausted && weft_op_set_operands(context, br, values))
    weft_edge_set(weft_op_edges(br).items, dest);
  weft_rewriter_touch(rewriter, br);
}

// Points each block of the chain from `block` at its end. Returns false if there is no such chain, or it has no end.
static bool compress(weft_rewriter *rewriter, weft_block *block) {
  weft_context *context = weft_rewriter_context(rewriter);
  WEFT_VECTOR(weft_block *) chain = {0};
  bool is_endless = false;
  while (!is_endless && is_empty(block)) {
    if (!WEFT_PUSH(&context->scratch, chain, block))
      return false;
    block = weft_cf_br_dest(block->first);
    is_endless = block == chain.items[chain.count / 2]; // Floyd's tortoise
  }
  // Each block of a long endless chain may as well loop by itself.
  for (uint32_t i = 0; is_endless && chain.count > SHORT_CHAIN_LIMIT && i < chain.count; i++) {
    weft_block *link = chain.items[i];
    retarget(rewriter, link->first, link, (weft_value_list){link->arguments, link->argument_count});
  }
  for (uint32_t i = chain.count; !is_endless && i > 1; i--) {
    weft_op *br = chain.items[i - 2]->first;
    retarget(rewriter, br, block, passed_on(context, chain.items[i - 1], weft_cf_br_dest_operands(br)));
  }
  return chain.count && !is_endless;
}

bool weft_cf_skip_empty_blocks(weft_rewriter *rewriter, weft_op *op) {
  weft_context *context = weft_rewriter_context(rewriter);
  weft_value_list *passed = WEFT_NEW(&context->scratch, weft_value_list, weft_op_edges(op).count), *list = passed;
  bool skips_any = false;
  for (weft_branch branch = {.op = op}; passed && weft_branch_next(&branch); list++) {
    weft_block *block = branch.edge->block;
    weft_arena_mark mark = weft_arena_save(&context->scratch);
    bool skips = compress(rewriter, block);
    weft_arena_rewind(&context->scratch, mark);
    if (context->heap.exhausted)
      return false;
    *list = skips ? passed_on(context, block, branch.operands) : weft_operand_values(context, branch.operands);
    if (skips)
      weft_edge_set(branch.edge, weft_cf_br_dest(block->first));
    skips_any |= skips;
  }
  if (!skips_any || context->heap.exhausted || !weft_branch_set_operands(context, op, passed))
    return false;
  weft_rewriter_touch(rewriter, op);
  return true;
}
