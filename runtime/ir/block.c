// block.c: the lists that hold ops in blocks and blocks in regions, and walks over them.
#include "ir/context.h"

void weft_op_detach(weft_op *op) {
  if (!op->block)
    return;
  *(op->previous ? &op->previous->next : &op->block->first) = op->next;
  *(op->next ? &op->next->previous : &op->block->last) = op->previous;
  op->previous = op->next = NULL;
  op->block = NULL;
}

void weft_op_move(weft_op *op, weft_block *block, weft_op *next) {
  if (op == next)
    return;
  weft_op_detach(op);
  op->block = block;
  op->next = next;
  op->previous = next ? next->previous : block->last;
  *(op->previous ? &op->previous->next : &block->first) = op;
  *(next ? &next->previous : &block->last) = op;
  op->order = op->previous ? op->previous->order + 1 : 1;
  if (next || op->order == 0)
    block->is_reordered = true;
}

bool weft_op_is_before(const weft_op *a, const weft_op *b) {
  if (a->block->is_reordered) {
    uint32_t order = 0;
    for (weft_op *op = a->block->first; op; op = op->next)
      op->order = ++order;
    a->block->is_reordered = false;
  }
  return a->order < b->order;
}

static void detach_block(weft_block *block) {
  if (!block->region)
    return;
  *(block->previous ? &block->previous->next : &block->region->first) = block->next;
  *(block->next ? &block->next->previous : &block->region->last) = block->previous;
}

void weft_block_move(weft_block *block, weft_region *region, weft_block *next) {
  if (block == next)
    return;
  detach_block(block);
  block->region = region;
  block->next = next;
  block->previous = next ? next->previous : region->last;
  *(block->previous ? &block->previous->next : &region->first) = block;
  *(next ? &next->previous : &region->last) = block;
}

void weft_region_take(weft_region *region, weft_region *from) {
  while (from->first && from != region)
    weft_block_move(from->first, region, NULL);
}

weft_block *weft_block_create(weft_context *context, weft_region *region) {
  weft_block *block = weft_pool_allocate(&context->pool, sizeof *block);
  if (!block)
    return NULL;
  *block = (weft_block){0};
  if (region)
    weft_block_move(block, region, NULL);
  return block;
}

weft_block *weft_block_split(weft_context *context, weft_block *block, weft_op *first) {
  weft_block *rest = weft_block_create(context, NULL);
  if (!rest)
    return NULL;
  weft_block_move(rest, block->region, block->next);
  for (weft_op *op = first, *next; op; op = next) {
    next = op->next;
    weft_op_move(op, rest, NULL);
  }
  return rest;
}

// Whether `block` has fewer ops, arguments and incoming edges than `other` has ops, roughly.
static bool is_lighter(const weft_block *block, const weft_block *other) {
  const weft_op *op = block->first;
  const weft_edge *edge = block->incoming;
  uint32_t count = 0;
  for (const weft_op *rival = other->first; rival; rival = rival->next, count++) {
    if (!op && !edge && count >= block->argument_count)
      return true;
    op = op ? op->next : NULL;
    edge = edge ? edge->next : NULL;
  }
  return false;
}

static void swap_arguments(weft_block *a, weft_block *b) {
  weft_block old = *a;
  a->arguments = b->arguments;
  a->argument_count = b->argument_count;
  a->argument_capacity = b->argument_capacity;
  b->arguments = old.arguments;
  b->argument_count = old.argument_count;
  b->argument_capacity = old.argument_capacity;
}

weft_block *weft_block_join(weft_context *context, weft_block *block, weft_block *rest) {
  if (!is_lighter(block, rest)) {
    while (rest->first)
      weft_op_move(rest->first, block, NULL);
    weft_block_erase(context, rest);
    return block;
  }
  while (block->last)
    weft_op_move(block->last, rest, rest->first);
  while (block->incoming)
    weft_edge_set(block->incoming, rest);
  swap_arguments(block, rest);
  for (uint32_t i = 0; i < rest->argument_count; i++)
    ((weft_block_argument *)rest->arguments[i])->block = rest;
  weft_block_move(rest, block->region, block);
  weft_block_erase(context, block);
  return rest;
}

static bool grow_arguments(weft_context *context, weft_block *block) {
  uint32_t capacity = block->argument_capacity ? 2 * block->argument_capacity : 2;
  weft_value **arguments = weft_pool_allocate(&context->pool, capacity * sizeof(weft_value *));
  if (!arguments)
    return false;
  for (uint32_t i = 0; i < block->argument_count; i++)
    arguments[i] = block->arguments[i];
  weft_pool_release(&context->pool, block->arguments, block->argument_capacity * sizeof(weft_value *));
  block->arguments = arguments;
  block->argument_capacity = capacity;
  return true;
}

weft_value *weft_block_add_argument(weft_context *context, weft_block *block, const weft_type *type, weft_loc loc) {
  if (!type || (block->argument_count == block->argument_capacity && !grow_arguments(context, block)))
    return NULL;
  weft_block_argument *argument = weft_pool_allocate(&context->pool, sizeof *argument);
  if (!argument)
    return NULL;
  *argument = (weft_block_argument){{.type = type, .index = block->argument_count, .is_argument = true}, block, loc};
  return block->arguments[block->argument_count++] = &argument->value;
}

void weft_block_keep_marked_arguments(weft_context *context, weft_block *block) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < block->argument_count; i++) {
    weft_value *argument = block->arguments[i];
    argument->index = kept;
    if (argument->mark)
      block->arguments[kept++] = argument;
    else
      weft_pool_release(&context->pool, argument, sizeof(weft_block_argument));
  }
  block->argument_count = kept;
}

void weft_block_erase(weft_context *context, weft_block *block) {
  for (weft_op *op = block->first; op; op = op->next)
    weft_op_drop_references(op);
  while (block->first)
    weft_op_erase(context, block->first);
  detach_block(block);
  for (uint32_t i = 0; i < block->argument_count; i++)
    weft_pool_release(&context->pool, block->arguments[i], sizeof(weft_block_argument));
  weft_pool_release(&context->pool, block->arguments, block->argument_capacity * sizeof(weft_value *));
  weft_pool_release(&context->pool, block, sizeof *block);
}

// ---- Walks

// The first op of `owner` from `block` on, where the regions from `region` on follow that block's list.
static weft_op *first_from(const weft_op *owner, const weft_block *block, uint32_t region) {
  weft_regions regions = weft_op_regions(owner);
  for (;; block = regions.items[region++].first) {
    for (; block; block = block->next)
      if (block->first)
        return block->first;
    if (region >= regions.count)
      return NULL;
  }
}

static weft_op *first_inside(const weft_op *op) { return op->has_control ? first_from(op, NULL, 0) : NULL; }

// The next op that has the same parent.
static weft_op *next_sibling(const weft_op *op) {
  if (op->next)
    return op->next;
  const weft_region *region = op->block->region;
  return first_from(region->owner, op->block->next, (uint32_t)(region - weft_op_regions(region->owner).items) + 1);
}

weft_op *weft_walk_skip(const weft_op *root, const weft_op *op) {
  for (; op != root; op = weft_op_parent(op)) {
    weft_op *sibling = next_sibling(op);
    if (sibling)
      return sibling;
  }
  return NULL;
}

weft_op *weft_walk_next(const weft_op *root, const weft_op *op) {
  weft_op *inner = first_inside(op);
  return inner ? inner : weft_walk_skip(root, op);
}

weft_op *weft_walk_up_first(weft_op *root) {
  for (weft_op *inner; (inner = first_inside(root));)
    root = inner;
  return root;
}

weft_op *weft_walk_up_next(const weft_op *root, const weft_op *op) {
  if (op == root)
    return NULL;
  weft_op *sibling = next_sibling(op);
  return sibling ? weft_walk_up_first(sibling) : weft_op_parent(op);
}
