// liveness.c: erases the values that only keep each other alive, such as the counter of a loop that nothing reads.
//
// Every value starts dead. An op that is not removable makes its operands live, except those that it passes to blocks.
// A live result makes its op's operands live, and a live argument what each branch passes to it. The mark of a value
// says whether it is live.
#include "rewrite/dead_code.h"

#include "ir/context.h"
#include "ir/fields.h"
#include "rewrite/branches.h"

// What one edge passes to a block. The block's mark starts a list of these; indices count from 1.
typedef struct arrival {
  const weft_use *operands;
  uint32_t next;
} arrival;

typedef struct liveness {
  weft_context *context;
  WEFT_VECTOR(weft_block *) blocks; // each after those round it
  WEFT_VECTOR(arrival) arrivals;
  WEFT_VECTOR(weft_value *) pending; // live, and not yet followed
} liveness;

// Whether a region can hold a dead value that has uses, once all dead ops are gone.
static bool may_hold_cycle(const weft_op *op, uint32_t index) {
  const weft_region *region = &weft_op_regions(op).items[index];
  if (region->first != region->last)
    return true;
  for (const weft_op *inner = region->first && weft_op_region_is_graph(op, index) ? region->first->first : NULL; inner;
       inner = inner->next)
    if (inner->result_count)
      return true;
  return false;
}

// Lists the blocks and makes every value dead. Returns whether there can be anything to erase.
static bool start(liveness *self, weft_op *root) {
  bool is_worthwhile = false;
  for (weft_op *op = root; op; op = weft_walk_next(root, op)) {
    for (uint32_t i = 0; op != root && i < op->result_count; i++)
      op->results[i].mark = false;
    weft_regions regions = weft_op_regions(op);
    for (uint32_t i = 0; i < regions.count; i++) {
      is_worthwhile = is_worthwhile || may_hold_cycle(op, i);
      for (weft_block *block = regions.items[i].first; block; block = block->next) {
        WEFT_PUSH(&self->context->scratch, self->blocks, block);
        block->mark = 0;
        for (uint32_t k = 0; k < block->argument_count; k++)
          block->arguments[k]->mark = block == regions.items[i].first;
      }
    }
  }
  return is_worthwhile;
}

// The results of an op live and die together, so that it is followed once.
static void mark_results(weft_op *op) {
  for (uint32_t i = 0; i < op->result_count; i++)
    op->results[i].mark = true;
}

static void make_live(liveness *self, weft_value *value) {
  if (value->mark)
    return;
  value->mark = true;
  if (!value->is_argument)
    mark_results(weft_value_op(value));
  WEFT_PUSH(&self->context->scratch, self->pending, value);
}

// Notes what a branch passes, and sets `is_passed` for those operands. A declared op that does not say what its
// successor receives may be giving it anything, so those arguments stay.
static void note_arrivals(liveness *self, const weft_op *op, bool *is_passed) {
  for (weft_branch branch = {.op = op}; weft_branch_next(&branch);) {
    weft_block *block = branch.edge->block;
    for (uint32_t i = 0; !branch.passes_operands && weft_op_is_registered(op) && i < block->argument_count; i++)
      make_live(self, block->arguments[i]);
    for (uint32_t i = 0; i < branch.operands.count; i++)
      is_passed[&branch.operands.items[i] - op->operands] = true;
    if (branch.operands.count &&
        WEFT_PUSH(&self->context->scratch, self->arrivals, (arrival){branch.operands.items, block->mark}))
      block->mark = self->arrivals.count;
  }
}

static void add_root(liveness *self, weft_op *op) {
  bool *is_passed = weft_op_edges(op).count ? WEFT_NEW(&self->context->scratch, bool, op->operand_count) : NULL;
  if (is_passed)
    note_arrivals(self, op, is_passed);
  mark_results(op);
  for (uint32_t i = 0; i < op->operand_count; i++)
    if (!is_passed || !is_passed[i])
      make_live(self, op->operands[i].value);
}

static void propagate(liveness *self) {
  while (self->pending.count) {
    const weft_value *value = self->pending.items[--self->pending.count];
    const weft_op *op = weft_value_op(value);
    for (uint32_t i = 0; op && i < op->operand_count; i++)
      make_live(self, op->operands[i].value);
    for (uint32_t i = op ? 0 : weft_value_block(value)->mark; i; i = self->arrivals.items[i - 1].next)
      make_live(self, self->arrivals.items[i - 1].operands[value->index].value);
  }
}

static bool is_dead(weft_context *context, const weft_op *op) {
  return op->result_count ? !op->results[0].mark : weft_op_is_removable(context, op);
}

// Ends every use of a dead value, and moves the dead ops to `erased`.
static void detach_dead(liveness *self, weft_block *erased) {
  for (uint32_t i = self->blocks.count; i--;) {
    weft_block *block = self->blocks.items[i];
    weft_arena_mark mark = weft_arena_save(&self->context->scratch);
    if (weft_block_edges(block).count && !weft_branch_keep_marked(self->context, block->last))
      return;
    weft_arena_rewind(&self->context->scratch, mark);
  }
  for (uint32_t i = self->blocks.count; i--;) {
    for (weft_op *op = self->blocks.items[i]->first, *next; op; op = next) {
      next = op->next;
      if (is_dead(self->context, op)) {
        weft_op_drop_references(op);
        weft_op_move(op, erased, NULL);
      }
    }
  }
}

static bool sweep(liveness *self) {
  weft_block *erased = weft_block_create(self->context, NULL);
  if (!erased)
    return false;
  detach_dead(self, erased);
  bool changed = erased->first != NULL;
  for (uint32_t i = 0; i < self->blocks.count && !self->context->heap.exhausted; i++) {
    weft_block *block = self->blocks.items[i];
    uint32_t count = block->argument_count;
    weft_block_keep_marked_arguments(self->context, block);
    changed |= block->argument_count != count;
  }
  weft_block_erase(self->context, erased);
  return changed;
}

bool weft_erase_dead_cycles(weft_context *context, weft_op *root) {
  weft_arena_mark mark = weft_arena_save(&context->scratch);
  liveness self = {.context = context};
  bool changed = false;
  if (start(&self, root) && !context->heap.exhausted) {
    for (weft_op *op = weft_walk_next(root, root); op; op = weft_walk_next(root, op))
      if (!weft_op_is_removable(context, op))
        add_root(&self, op);
    propagate(&self);
    changed = !context->heap.exhausted && sweep(&self);
  }
  weft_arena_rewind(&context->scratch, mark);
  return changed;
}
