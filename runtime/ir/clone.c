// clone.c: copies an op and what is in it.
//
// The first walk copies everything with its old operands and successors, and notes the copy of each value and block.
// The second points the copies at each other, so it does not matter that a use can come before its definition.
#include "ir/context.h"

#include "ir/lists.h"

typedef struct cloner {
  weft_context *context;
  weft_arena arena;
  weft_map copies; // of values and blocks
} cloner;

static bool note_value(cloner *self, const weft_value *value, weft_value *copy) {
  return copy && weft_map_set(&self->copies, &self->arena, value, copy) &&
         weft_value_set_name(self->context, copy, weft_value_name(self->context, value));
}

// Copies the blocks of a region, but not their ops.
static bool copy_blocks(cloner *self, const weft_region *region, weft_region *into) {
  for (const weft_block *block = region->first; block; block = block->next) {
    weft_block *copy = weft_block_create(self->context, into);
    if (!copy || !weft_map_set(&self->copies, &self->arena, block, copy))
      return false;
    for (uint32_t i = 0; i < block->argument_count; i++) {
      const weft_value *argument = block->arguments[i];
      if (!note_value(self, argument,
                      weft_block_add_argument(self->context, copy, argument->type, weft_value_loc(argument))))
        return false;
    }
  }
  return true;
}

static weft_op *copy_shell(weft_context *context, const weft_op *op) {
  weft_arena_mark mark = weft_arena_save(&context->scratch);
  weft_op_parts parts = weft_op_parts_of(context, op);
  bool has_lists = parts.operands.items && parts.result_types.items && parts.successors.items;
  weft_op *copy = has_lists ? weft_op_create(context, &parts) : NULL;
  weft_arena_rewind(&context->scratch, mark);
  return copy;
}

static bool copy_definitions(cloner *self, const weft_op *op, weft_op *copy) {
  for (uint32_t i = 0; i < op->result_count; i++)
    if (!note_value(self, &op->results[i], &copy->results[i]))
      return false;
  weft_regions regions = weft_op_regions(op);
  for (uint32_t i = 0; i < regions.count; i++)
    if (!copy_blocks(self, &regions.items[i], &weft_op_regions(copy).items[i]))
      return false;
  return true;
}

static bool copy_contents(cloner *self, const weft_op *root, weft_op *root_copy) {
  if (!copy_definitions(self, root, root_copy))
    return false;
  for (const weft_op *op = weft_walk_next(root, root); op; op = weft_walk_next(root, op)) {
    weft_op *copy = copy_shell(self->context, op);
    if (!copy)
      return false;
    weft_op_move(copy, weft_map_get(&self->copies, op->block), NULL);
    if (!copy_definitions(self, op, copy))
      return false;
  }
  return true;
}

static void redirect(const cloner *self, weft_op *op) {
  for (uint32_t i = 0; i < op->operand_count; i++) {
    weft_value *copy = weft_map_get(&self->copies, op->operands[i].value);
    if (copy)
      weft_use_set(&op->operands[i], copy);
  }
  weft_edges edges = weft_op_edges(op);
  for (uint32_t i = 0; i < edges.count; i++) {
    weft_block *copy = weft_map_get(&self->copies, edges.items[i].block);
    if (copy)
      weft_edge_set(&edges.items[i], copy);
  }
}

weft_op *weft_op_clone(weft_context *context, const weft_op *op) {
  cloner self = {.context = context, .arena.heap = &context->heap};
  weft_op *copy = copy_shell(context, op);
  if (copy && !copy_contents(&self, op, copy)) {
    weft_op_erase(context, copy);
    copy = NULL;
  }
  for (weft_op *inner = copy; inner; inner = weft_walk_next(copy, inner))
    redirect(&self, inner);
  weft_arena_free(&self.arena);
  return copy;
}
