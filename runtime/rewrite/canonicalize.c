// canonicalize.c: the greedy driver.
//
// A round puts every op on a worklist, and takes them off one by one: a dead op is erased, and any other is offered to
// its rules and then to its hook. Each change queues what it may have affected. Then the regions are simplified, and if
// anything has changed there is another round.
//
// Patterns end on valid SSA, but a cycle of ops can feed them for ever, and a graph region or a block that has just
// become unreachable may hold one. So a round has a budget, and each starts with no unreachable block.
//
// A module is taken one function at a time, which keeps the work in the cache and gives each a budget of its own.
#include "rewrite/canonicalize.h"

#include "rewrite/dead_code.h"
#include "rewrite/greedy.h"
#include "rewrite/merge_blocks.h"

enum { REWRITES_PER_OP = 16, SPARE_REWRITES = 256 };

// Queues every op, so that the first comes off first, or the last if `is_bottom_up`.
static void seed(weft_rewriter *self, bool is_bottom_up) {
  weft_op *root = self->root;
  weft_op *(*step)(const weft_op *, const weft_op *) = is_bottom_up ? weft_walk_up_next : weft_walk_next;
  for (weft_op *op = is_bottom_up ? weft_walk_up_first(root) : root, *next; op; op = next) {
    next = step(root, op);
    if (op != root)
      op->is_queued = WEFT_PUSH(&self->arena, self->soon, op);
  }
  weft_op **ops = self->soon.items;
  uint32_t count = self->soon.count;
  for (uint32_t i = 0; i < count; i++)
    weft_rewriter_share_constant(self, ops[i]);
  for (uint32_t i = 0; !is_bottom_up && i < count / 2; i++) {
    weft_op *early = ops[i];
    ops[i] = ops[count - 1 - i];
    ops[count - 1 - i] = early;
  }
}

// NULL when the worklist is empty.
static weft_op *dequeue(weft_rewriter *self) {
  while (self->soon.count || self->later.count) {
    weft_op *op = self->soon.count ? self->soon.items[--self->soon.count] : self->later.items[--self->later.count];
    if (op->is_queued) {
      op->is_queued = false;
      return op;
    }
  }
  return NULL;
}

// Returns whether a pattern applied.
static bool visit(weft_rewriter *self, weft_op *op) {
  if (weft_op_is_dead(self->context, op)) {
    weft_rewriter_erase(self, op);
    return false;
  }
  const weft_op_info *info = op->kind->info;
  weft_arena_mark mark = weft_arena_save(&self->context->scratch);
  bool applied = weft_rewrite_by_rules(self, op) || (info->canonicalize && info->canonicalize(self, op));
  weft_arena_rewind(&self->context->scratch, mark);
  return applied;
}

// Returns whether anything changed.
static bool apply_patterns(weft_context *context, weft_op *root, weft_canonicalize_options options) {
  weft_rewriter self = {context, root, {.heap = &context->heap}, .erased = weft_block_create(context, NULL)};
  if (!self.erased)
    return false;
  seed(&self, options.is_bottom_up);
  uint64_t budget = (uint64_t)self.soon.count * REWRITES_PER_OP + SPARE_REWRITES;
  budget = budget < options.max_rewrites ? budget : options.max_rewrites;
  for (weft_op *op; (op = dequeue(&self));)
    if (budget && !context->heap.exhausted)
      budget -= visit(&self, op);
  self.is_closing = true;
  for (uint32_t i = 0; i < self.deferred.count; i++) {
    weft_op *op = self.deferred.items[i];
    bool is_due = op->is_queued && budget && !context->heap.exhausted;
    op->is_queued = false;
    budget -= is_due && visit(&self, op);
  }
  while (dequeue(&self)) // what those have queued waits for the next round
    continue;
  weft_block_erase(context, self.erased);
  weft_arena_free(&self.arena);
  return self.changed;
}

// Returns whether anything changed.
static bool run_round(weft_context *context, weft_op *root, weft_canonicalize_options options) {
  bool changed = apply_patterns(context, root, options);
  if (changed && !context->heap.exhausted)
    weft_erase_unreachable_blocks(context, root);
  if (!options.keeps_dead_cycles && !context->heap.exhausted)
    changed |= weft_erase_dead_cycles(context, root);
  if (options.merges_blocks && !context->heap.exhausted)
    changed |= weft_merge_blocks(context, root);
  return changed;
}

static weft_canonicalize_result run_rounds(weft_context *context, weft_op *root, weft_canonicalize_options options) {
  bool changed = weft_erase_unreachable_blocks(context, root);
  for (uint64_t round = 0; round < options.max_rounds && !context->heap.exhausted; round++) {
    if (!run_round(context, root, options) && !context->heap.exhausted)
      return changed ? WEFT_CANONICALIZE_CONVERGED : WEFT_CANONICALIZE_UNCHANGED;
    changed = true;
  }
  return context->heap.exhausted ? WEFT_CANONICALIZE_FAILED : WEFT_CANONICALIZE_STOPPED;
}

// Whether nothing can happen to the ops directly in some regions, and what happens inside one cannot affect another.
static bool are_independent(weft_regions regions) {
  if (regions.count != 1 || !regions.items->first || regions.items->first->next)
    return false;
  for (const weft_op *op = regions.items->first->first; op; op = op->next)
    if (!weft_op_has(op, WEFT_TRAIT_SYMBOL_DEFINE) || op->result_count || op->kind->info->canonicalize ||
        (weft_op_regions(op).count && !weft_op_has(op, WEFT_TRAIT_ISOLATED_FROM_ABOVE)))
      return false;
  return true;
}

weft_canonicalize_result weft_canonicalize(weft_context *context, weft_op *root, weft_canonicalize_options options) {
  weft_regions regions = weft_op_regions(root);
  if (options.max_rewrites != UINT64_MAX || !options.max_rounds || !regions.items || !are_independent(regions))
    return run_rounds(context, root, options);
  weft_canonicalize_result overall = WEFT_CANONICALIZE_UNCHANGED;
  for (weft_op *op = regions.items->first->first; op; op = op->next) {
    weft_canonicalize_result result = weft_canonicalize(context, op, options);
    if (result == WEFT_CANONICALIZE_FAILED)
      return result;
    overall = result > overall ? result : overall;
  }
  return overall;
}
