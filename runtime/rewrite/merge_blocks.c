// merge_blocks.c: finds alike blocks by hashing, so that no two are ever compared.
//
// A block's signature spells out all of it but the identity of the values that it uses from outside. Blocks with one
// signature form a cluster. The first of them stays, with a new argument wherever those values differ, and the branches
// to each member go to it and pass that member's values. Each branch is rewritten once, after all clusters are planned.
#include "rewrite/merge_blocks.h"

#include "ir/context.h"
#include "rewrite/branches.h"
#include "rewrite/dead_code.h"

typedef struct member {
  weft_block *block;
  struct member *leader;                // the block that stands for this one, which may be itself
  WEFT_VECTOR(weft_use *) inputs;       // the uses of values from outside
  WEFT_VECTOR(weft_value *) passed;     // to the leader's new arguments
  WEFT_VECTOR(struct member *) cluster; // of a leader, with itself first
} member;

typedef WEFT_VECTOR(uintptr_t) signature;

// ---- Signatures

static bool stays_inside(const weft_value *value, const weft_block *block) {
  for (const weft_use *use = value->uses; use; use = use->next)
    if (use->owner->block != block)
      return false;
  return true;
}

// Numbers the values of a block in their marks. Returns false if it has a region, or a value that is used elsewhere.
static bool number_values(const weft_block *block) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < block->argument_count; i++) {
    block->arguments[i]->mark = count++;
    if (!stays_inside(block->arguments[i], block))
      return false;
  }
  for (weft_op *op = block->first; op; op = op->next) {
    if (weft_op_regions(op).count)
      return false;
    for (uint32_t i = 0; i < op->result_count; i++) {
      op->results[i].mark = count++;
      if (!stays_inside(&op->results[i], block))
        return false;
    }
  }
  return true;
}

static void spell(weft_arena *scratch, signature *words, uintptr_t word) { WEFT_PUSH(scratch, *words, word); }

static void spell_op(weft_arena *scratch, signature *words, member *self, weft_op *op) {
  weft_edges edges = weft_op_edges(op);
  const uintptr_t head[] = {(uintptr_t)op->kind, (uintptr_t)op->extra, op->result_count, op->operand_count,
                            edges.count};
  for (uint32_t i = 0; i < WEFT_COUNT(head); i++)
    spell(scratch, words, head[i]);
  for (uint32_t i = 0; i < op->kind->slot_count; i++)
    spell(scratch, words, (uintptr_t)weft_op_slot(op, i));
  for (uint32_t i = 0; i < op->result_count; i++)
    spell(scratch, words, (uintptr_t)op->results[i].type);
  for (uint32_t i = 0; i < edges.count; i++)
    spell(scratch, words, (uintptr_t)edges.items[i].block);
  for (uint32_t i = 0; i < op->operand_count; i++) {
    const weft_value *value = op->operands[i].value;
    bool is_input = weft_value_block(value) != self->block;
    spell(scratch, words, is_input ? (uintptr_t)value->type : (uintptr_t)value->mark << 1 | 1); // an address is even
    if (is_input)
      WEFT_PUSH(scratch, self->inputs, &op->operands[i]);
  }
}

// Adds a block to the cluster of its signature.
static void classify(weft_arena *scratch, weft_map *leaders, member *self) {
  signature words = {0};
  spell(scratch, &words, self->block->argument_count);
  for (uint32_t i = 0; i < self->block->argument_count; i++)
    spell(scratch, &words, (uintptr_t)self->block->arguments[i]->type);
  for (weft_op *op = self->block->first; op; op = op->next)
    spell_op(scratch, &words, self, op);
  weft_str key = {(const char *)words.items, words.count * sizeof *words.items};
  member *first = weft_map_get_text(leaders, key);
  if (!first)
    weft_map_set_text(leaders, scratch, key, first = self);
  WEFT_PUSH(scratch, first->cluster, self);
}

// ---- Merging

static bool inputs_differ(const member *leader, uint32_t input) {
  for (uint32_t i = 1; i < leader->cluster.count; i++)
    if (leader->cluster.items[i]->inputs.items[input]->value != leader->inputs.items[input]->value)
      return true;
  return false;
}

// Whether every branch to a block can pass it more values. One with results could be asked to pass those.
static bool can_get_more(const weft_block *block) {
  for (const weft_edge *edge = block->incoming; edge; edge = edge->next) {
    const weft_fields *successors = &edge->owner->kind->info->successors;
    for (uint32_t i = 0; i < successors->count; i++)
      if (!successors->items[i].passes_operands || edge->owner->result_count)
        return false;
  }
  return true;
}

static bool can_merge(const member *leader) {
  bool differs = false;
  for (uint32_t i = 0; i < leader->inputs.count && !differs; i++)
    differs = inputs_differ(leader, i);
  for (uint32_t i = 0; differs && i < leader->cluster.count; i++)
    if (!can_get_more(leader->cluster.items[i]->block))
      return false;
  return true;
}

// The argument of the leader that stands for an input. Inputs that agree in every member share one.
static weft_value *argument_for(weft_context *context, weft_map *arguments, const member *leader, uint32_t input) {
  weft_value **column = WEFT_NEW(&context->scratch, weft_value *, leader->cluster.count);
  if (!column)
    return NULL;
  for (uint32_t i = 0; i < leader->cluster.count; i++)
    column[i] = leader->cluster.items[i]->inputs.items[input]->value;
  weft_str key = {(const char *)column, leader->cluster.count * sizeof *column};
  weft_value *argument = weft_map_get_text(arguments, key);
  if (argument)
    return argument;
  for (uint32_t i = 0; i < leader->cluster.count; i++)
    WEFT_PUSH(&context->scratch, leader->cluster.items[i]->passed, column[i]);
  const weft_use *use = leader->inputs.items[input];
  argument = weft_block_add_argument(context, leader->block, use->value->type, use->owner->loc);
  weft_map_set_text(arguments, &context->scratch, key, argument);
  return argument;
}

static void generalize(weft_context *context, member *leader) {
  weft_map arguments = {0};
  for (uint32_t i = 0; i < leader->inputs.count; i++) {
    weft_value *argument = inputs_differ(leader, i) ? argument_for(context, &arguments, leader, i) : NULL;
    if (argument)
      weft_use_set(leader->inputs.items[i], argument);
  }
  for (uint32_t i = 0; i < leader->cluster.count; i++)
    leader->cluster.items[i]->leader = leader;
}

// Sends a branch to the leaders of its successors. The mark of a block is its place in `members`.
static void redirect(weft_context *context, const member *members, weft_op *op) {
  weft_value_list *passed = WEFT_NEW(&context->scratch, weft_value_list, weft_op_edges(op).count), *list = passed;
  bool passes_more = false;
  for (weft_branch branch = {.op = op}; passed && weft_branch_next(&branch); list++) {
    const member *target = &members[branch.edge->block->mark];
    uint32_t old = branch.operands.count, count = old + target->passed.count;
    weft_value **values = WEFT_NEW(&context->scratch, weft_value *, count);
    if (!values)
      return;
    for (uint32_t i = 0; i < count; i++)
      values[i] = i < old ? branch.operands.items[i].value : target->passed.items[i - old];
    *list = (weft_value_list){values, count};
    passes_more |= count > old;
    weft_edge_set(branch.edge, target->leader->block);
  }
  if (passes_more)
    weft_branch_set_operands(context, op, passed);
}

static bool merge_alike(weft_context *context, const weft_region *region) {
  uint32_t count = 0;
  for (weft_block *block = region->first; block; block = block->next)
    block->mark = count++;
  member *members = WEFT_NEW(&context->scratch, member, count);
  weft_map leaders = {0};
  for (weft_block *block = region->first; block && members; block = block->next) {
    member *self = &members[block->mark];
    *self = (member){.block = block, .leader = self};
    if (block != region->first && number_values(block))
      classify(&context->scratch, &leaders, self);
  }
  bool changed = false;
  for (uint32_t i = 0; members && i < count && !context->heap.exhausted; i++) {
    if (members[i].cluster.count > 1 && can_merge(&members[i])) {
      generalize(context, &members[i]);
      changed = true;
    }
  }
  for (const weft_block *block = region->first; changed && block && !context->heap.exhausted; block = block->next)
    if (weft_block_edges(block).count)
      redirect(context, members, block->last);
  return changed;
}

// ---- Arguments that always get one value

// Maps each argument to one of the operands that are passed to it, and marks those that get more than one value.
static void compare_passed(weft_arena *scratch, weft_map *sources, const weft_op *op) {
  for (weft_branch branch = {.op = op}; weft_branch_next(&branch);) {
    const weft_block *block = branch.edge->block;
    for (uint32_t i = 0; i < block->argument_count; i++) {
      const weft_use *known = weft_map_get(sources, block->arguments[i]);
      if (!branch.passes_operands || (known && known->value != branch.operands.items[i].value))
        block->arguments[i]->mark = true;
      else if (!known)
        weft_map_set(sources, scratch, block->arguments[i], &branch.operands.items[i]);
    }
  }
}

// Gives the uses of each unmarked argument to its one value.
static bool forward_uniform(const weft_map *sources, const weft_region *region) {
  bool changed = false;
  for (const weft_block *block = region->first; block; block = block->next) {
    for (uint32_t i = 0; i < block->argument_count; i++) {
      weft_value *argument = block->arguments[i];
      const weft_use *source = argument->mark ? NULL : weft_map_get(sources, argument);
      argument->mark = !source || source->value == argument;
      if (!argument->mark)
        weft_value_replace_uses(argument, source->value);
      changed |= !argument->mark;
    }
  }
  return changed;
}

static bool drop_uniform_arguments(weft_context *context, const weft_region *region) {
  weft_map sources = {0};
  for (const weft_block *block = region->first; block; block = block->next)
    for (uint32_t i = 0; i < block->argument_count; i++)
      block->arguments[i]->mark = false;
  for (const weft_block *block = region->first; block; block = block->next)
    if (block->last)
      compare_passed(&context->scratch, &sources, block->last);
  if (context->heap.exhausted || !forward_uniform(&sources, region))
    return false;
  for (const weft_block *block = region->first; block; block = block->next)
    if (block->last && !weft_branch_keep_marked(context, block->last))
      return false;
  for (weft_block *block = region->first; block; block = block->next)
    weft_block_keep_marked_arguments(context, block);
  return true;
}

// Applies `step` to every region that has several blocks.
static bool for_each_graph(weft_context *context, weft_op *root, bool (*step)(weft_context *, const weft_region *)) {
  bool changed = false;
  for (const weft_op *op = root; op; op = weft_walk_next(root, op)) {
    weft_regions regions = weft_op_regions(op);
    for (uint32_t i = 0; i < regions.count && !context->heap.exhausted; i++) {
      weft_arena_mark mark = weft_arena_save(&context->scratch);
      if (regions.items[i].first != regions.items[i].last && !weft_op_has(op, WEFT_TRAIT_KEEPS_BLOCKS))
        changed |= step(context, &regions.items[i]);
      weft_arena_rewind(&context->scratch, mark);
    }
  }
  return changed;
}

bool weft_merge_blocks(weft_context *context, weft_op *root) {
  bool merged = for_each_graph(context, root, merge_alike);
  if (merged && !context->heap.exhausted)
    weft_erase_unreachable_blocks(context, root);
  return for_each_graph(context, root, drop_uniform_arguments) || merged;
}
