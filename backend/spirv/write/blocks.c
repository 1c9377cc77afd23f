// blocks.c: the regions of a function, as one list of blocks with phis and merge instructions (2.11).
//
// The first block of a selection or a loop goes on with the block round it, and what follows the op goes on with its
// merge block. Blocks are written in preorder of the dominator tree, and those that are never reached are left out;
// but a continue block and a merge block are always there, and last. A phi is written with room for its pairs, which
// are filled in at the end of the region, when every value and label is known. The recursion follows nested regions.
#include "spirv/write/writer.h"

#include "ir/dominance.h"
#include "weft/op.h"

typedef struct block_state {
  uint32_t label;                       // 0 if it is left out
  uint32_t arrival_count, filled_count; // of the pairs in each phi
  size_t first_phi;                     // its position in the code
  const weft_op *last_source;           // the latest branch to it that has been written
} block_state;

// One way into a block that has arguments.
typedef struct arrival {
  const weft_block *block;
  weft_operands values;
  uint32_t source; // the label of the block that it comes from
  bool is_detour;  // that block is there only to tell two edges of one branch apart
} arrival;

typedef struct region_writer {
  weft_spirv_writer *writer;
  weft_op *owner;
  const weft_block *header, *latch, *merge; // the first two only in a loop, and the last also in a selection
  block_state *states;                      // by the marks of the blocks
  WEFT_VECTOR(arrival) arrivals;
} region_writer;

static void write_region(weft_spirv_writer *writer, weft_op *owner, const weft_region *region);

static block_state *state_of(const region_writer *self, const weft_block *block) { return &self->states[block->mark]; }

static void start_block(weft_spirv_writer *writer, uint32_t label) {
  writer->label = label;
  WEFT_SPIRV_PUT(writer, WEFT_SPIRV_CODE, WEFT_SPIRV_OP_LABEL, label);
}

// ---- Phis

enum { PHI_HEAD_WORDS = 3 };

static void write_phis(const region_writer *self, const weft_block *block) {
  weft_spirv_writer *writer = self->writer;
  block_state *state = state_of(self, block);
  state->first_phi = writer->sections[WEFT_SPIRV_CODE].size;
  for (uint32_t i = 0; state->arrival_count && i < block->argument_count && !writer->failed; i++) {
    weft_value *argument = block->arguments[i];
    weft_spirv_need_to_pass(writer, argument->type, false);
    weft_spirv_draft draft = weft_spirv_begin(writer, WEFT_SPIRV_CODE, WEFT_SPIRV_OP_PHI);
    weft_spirv_word(draft, weft_spirv_type_id(writer, argument->type));
    weft_spirv_word(draft, argument->mark = weft_spirv_new_id(writer));
    weft_buffer_put_repeated(draft.section, 0, 2 * sizeof(uint32_t) * state->arrival_count);
    weft_spirv_end(writer, draft);
  }
}

static void fill_phis(const region_writer *self, const arrival *way) {
  block_state *state = state_of(self, way->block);
  weft_buffer *code = &self->writer->sections[WEFT_SPIRV_CODE];
  size_t word = PHI_HEAD_WORDS + 2 * (size_t)state->filled_count++;
  for (uint32_t i = 0; i < way->values.count; i++, word += PHI_HEAD_WORDS + 2 * (size_t)state->arrival_count) {
    weft_spirv_patch(code, state->first_phi + 4 * word, weft_spirv_value_id(self->writer, way->values.items[i].value));
    weft_spirv_patch(code, state->first_phi + 4 * (word + 1), way->source);
  }
}

// ---- Branches

// The label that an edge goes to. A phi has one pair for each block, so a second edge takes a detour.
static uint32_t follow(region_writer *self, const weft_branch *branch) {
  weft_spirv_writer *writer = self->writer;
  block_state *state = state_of(self, branch->edge->block);
  if (!branch->operands.count)
    return state->label;
  bool is_detour = state->last_source == branch->op;
  arrival way = {branch->edge->block, branch->operands, is_detour ? weft_spirv_new_id(writer) : writer->label,
                 is_detour};
  state->last_source = branch->op;
  writer->failed |= !WEFT_PUSH(&writer->arena, self->arrivals, way);
  return is_detour ? way.source : state->label;
}

// Whether a branch can do without a merge instruction of its own, as one of its two ways breaks or continues.
static bool leaves_trip(const region_writer *self, const weft_op *op) {
  weft_edges edges = weft_op_edges(op);
  for (uint32_t i = 0; self->header && weft_op_is(op, &weft_spirv_branch_conditional_info) && i < edges.count; i++)
    if (edges.items[i].block == self->merge || edges.items[i].block == self->latch)
      return true;
  return false;
}

static void write_selection_merge(const region_writer *self, const weft_op *branch) {
  weft_spirv_writer *writer = self->writer;
  if (self->merge && !self->header && !branch->block->previous)
    WEFT_SPIRV_PUT(writer, WEFT_SPIRV_CODE, weft_spirv_opcode(writer, self->owner), state_of(self, self->merge)->label,
                   weft_spirv_selection_control_attr_value(weft_spirv_mlir_selection_selection_control(self->owner)));
  else if (writer->is_shader && !leaves_trip(self, branch))
    weft_spirv_fail(writer, "in a shader it must begin a selection, or break or continue a loop");
}

// The literal of the case that is successor `edge` of an op; NULL for the default, and if the op is not a switch.
static const weft_attr *case_of(const weft_spirv_writer *writer, const weft_op *op, uint32_t edge) {
  bool is_case = edge && weft_op_is(op, &weft_spirv_switch_info);
  return is_case ? weft_attr_item(writer->context, weft_spirv_switch_literals(op), edge - 1) : NULL;
}

// Steps through the successors of an op, less the cases that repeat an earlier one, which SPIR-V does not allow.
static bool next_branch(weft_spirv_writer *writer, weft_branch *branch, const weft_attr **literal) {
  while (weft_branch_next(branch)) {
    *literal = case_of(writer, branch->op, (uint32_t)(branch->edge - weft_op_edges(branch->op).items));
    const weft_edge *first = *literal ? weft_map_get(&writer->known, *literal) : NULL;
    if (first && first->owner == branch->op && first != branch->edge)
      continue;
    writer->failed |= *literal && !weft_map_set(&writer->known, &writer->arena, *literal, branch->edge);
    return true;
  }
  return false;
}

static void write_branch(region_writer *self, const weft_op *op) {
  weft_spirv_writer *writer = self->writer;
  writer->op = op;
  uint32_t opcode = weft_spirv_opcode(writer, op), first_arrival = self->arrivals.count;
  bool is_choice = !weft_op_is(op, &weft_spirv_branch_info);
  if (weft_op_edges(op).count > 1 + WEFT_SPIRV_LIST_LIMIT)
    weft_spirv_fail(writer, "it has more than %d cases", WEFT_SPIRV_LIST_LIMIT);
  if (writer->failed)
    return;
  if (is_choice)
    write_selection_merge(self, op);
  weft_spirv_draft draft = weft_spirv_begin(writer, WEFT_SPIRV_CODE, opcode);
  if (is_choice)
    weft_spirv_word(draft, weft_spirv_value_id(writer, op->operands->value));
  const weft_attr *literal;
  for (weft_branch branch = {.op = op}; next_branch(writer, &branch, &literal);) {
    if (literal)
      weft_spirv_literal(draft, literal);
    weft_spirv_word(draft, follow(self, &branch));
  }
  const weft_attr *weights =
      weft_op_is(op, &weft_spirv_branch_conditional_info) ? weft_spirv_branch_conditional_branch_weights(op) : NULL;
  for (uint32_t i = 0; weights && i < weights->count; i++)
    weft_spirv_literal(draft, weights->children[i]);
  weft_spirv_end(writer, draft);
  for (uint32_t i = first_arrival; i < self->arrivals.count; i++) {
    const arrival *way = &self->arrivals.items[i];
    if (way->is_detour) {
      start_block(writer, way->source);
      WEFT_SPIRV_PUT(writer, WEFT_SPIRV_CODE, WEFT_SPIRV_OP_BRANCH, state_of(self, way->block)->label);
    }
  }
}

// ---- Blocks

// The header of a loop gets a block to itself, as its ops may begin a selection.
static void write_loop_merge(const region_writer *self) {
  weft_spirv_writer *writer = self->writer;
  uint32_t rest = weft_spirv_new_id(writer);
  WEFT_SPIRV_PUT(writer, WEFT_SPIRV_CODE, weft_spirv_opcode(writer, self->owner), state_of(self, self->merge)->label,
                 state_of(self, self->latch)->label,
                 weft_spirv_loop_control_attr_value(weft_spirv_mlir_loop_loop_control(self->owner)));
  WEFT_SPIRV_PUT(writer, WEFT_SPIRV_CODE, WEFT_SPIRV_OP_BRANCH, rest);
  start_block(writer, rest);
}

static bool is_construct(const weft_op *op) {
  return weft_op_is(op, &weft_spirv_mlir_selection_info) || weft_op_is(op, &weft_spirv_mlir_loop_info);
}

static void write_block(region_writer *self, const weft_block *block) {
  weft_spirv_writer *writer = self->writer;
  writer->op = block->first;
  if (block->previous) {
    start_block(writer, state_of(self, block)->label);
    write_phis(self, block);
  }
  if (block == self->header && self->latch && self->merge)
    write_loop_merge(self);
  for (weft_op *op = block->first; op && block != self->merge && !writer->failed; op = op->next) {
    const weft_region *region = weft_regions_first(weft_op_regions(op));
    if (region && is_construct(op))
      write_region(writer, op, region);
    else if (weft_op_edges(op).count)
      write_branch(self, op);
    else
      weft_spirv_write_op(writer, op);
  }
}

// Lists the blocks in the order that they are written in, with gaps. Returns NULL if memory runs out.
static const weft_block **order_blocks(region_writer *self, const weft_region *region, uint32_t *count) {
  weft_arena *arena = &self->writer->arena;
  weft_dominance tree = weft_dominance_compute(region, arena);
  if (!tree.nodes)
    return NULL;
  *count = region->last->mark + 3;
  const weft_block **order = WEFT_NEW(arena, const weft_block *, *count);
  self->states = WEFT_NEW(arena, block_state, *count);
  if (!order || !self->states)
    return NULL;
  for (const weft_block *block = region->first; block; block = block->next)
    if (weft_is_reachable(tree, block) && block != self->latch && block != self->merge)
      order[tree.nodes[block->mark].start - tree.nodes->start] = block;
  order[*count - 2] = self->latch;
  order[*count - 1] = self->merge;
  return order;
}

static void plan_block(const region_writer *self, const weft_block *block) {
  if (block->previous)
    state_of(self, block)->label = weft_spirv_new_id(self->writer);
  const weft_attr *literal;
  for (weft_branch branch = {.op = block->last}; next_branch(self->writer, &branch, &literal);)
    state_of(self, branch.edge->block)->arrival_count++;
}

static void write_region(weft_spirv_writer *writer, weft_op *owner, const weft_region *region) {
  region_writer self = {writer, owner, .merge = is_construct(owner) ? region->last : NULL};
  if (weft_op_is(owner, &weft_spirv_mlir_loop_info)) {
    self.header = region->first->next;
    self.latch = region->last->previous;
  }
  uint32_t count = 0;
  const weft_block **order = order_blocks(&self, region, &count);
  writer->failed |= !order;
  for (uint32_t i = 0; order && i < count; i++)
    if (order[i])
      plan_block(&self, order[i]);
  for (uint32_t i = 0; order && i < count && !writer->failed; i++)
    if (order[i])
      write_block(&self, order[i]);
  writer->op = owner;
  for (uint32_t i = 0; i < self.arrivals.count && !writer->failed; i++)
    fill_phis(&self, &self.arrivals.items[i]);
  for (uint32_t i = 0; self.merge && i < self.merge->last->operand_count; i++)
    if (owner->results[i].uses)
      owner->results[i].mark = weft_spirv_value_id(writer, self.merge->last->operands[i].value);
}

static void forget_ids(weft_op *op) {
  for (uint32_t i = 0; i < op->result_count; i++)
    op->results[i].mark = 0;
  const weft_region *region = weft_regions_first(weft_op_regions(op));
  for (const weft_block *block = region && region->first ? region->first->next : NULL; block; block = block->next)
    for (uint32_t i = 0; i < block->argument_count; i++)
      block->arguments[i]->mark = 0;
}

void weft_spirv_write_body(weft_spirv_writer *self, weft_op *function) {
  start_block(self, weft_spirv_new_id(self));
  for (weft_op *op = function; op; op = weft_walk_next(function, op)) {
    forget_ids(op);
    if (weft_op_is(op, &weft_spirv_variable_info))
      weft_spirv_write_op(self, op);
  }
  write_region(self, function, weft_spirv_func_body(function));
}
