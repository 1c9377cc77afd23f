// lanes.c: finds whether a function may turn on lanes that its caller had off, or return with some of the others off.
//
// What is known of `exec`, and of any value that may be a mask, is which bits it may have in the caller's active lanes,
// and which in the rest. Bitwise instructions carry that forward by their truth tables. A value's fact is in its mark.
#include "amdgpu/codegen/expand/expander.h"

typedef uint32_t fact;

enum {
  OFF_INSIDE = 1,
  ON_INSIDE = 2,
  OFF_OUTSIDE = 4,
  ON_OUTSIDE = 8,
  AS_AT_ENTRY = ON_INSIDE | OFF_OUTSIDE,
  NO_LANES = OFF_INSIDE | OFF_OUTSIDE,
  ALL_LANES = ON_INSIDE | ON_OUTSIDE,
  ANYTHING = NO_LANES | ALL_LANES,
};

typedef struct node {
  fact active; // at the start of the block; 0 until that is reached
  bool is_queued;
} node;

typedef struct tracker {
  weft_expander *expander;
  weft_amdgpu_function *function;
  node *nodes;
  WEFT_VECTOR(const weft_block *) queue;
  const weft_block *block;
  fact active;
} tracker;

static void revisit(tracker *self, const weft_block *block) {
  node *at = &self->nodes[block->mark];
  if (at->active && !at->is_queued)
    at->is_queued = WEFT_PUSH(self->function->arena, self->queue, block);
}

static void learn(tracker *self, weft_value *value, fact more) {
  if (!(more & ~value->mark))
    return;
  value->mark |= more;
  for (const weft_use *use = value->uses; use; use = use->next)
    if (value->is_argument || use->owner->block != self->block)
      revisit(self, use->owner->block);
}

// ---- Instructions

static fact apply(uint32_t truth, fact first, fact second) {
  fact result = 0;
  for (uint32_t side = 0; side < 4; side += 2)
    for (uint32_t bits = 0; bits < 4; bits++)
      result |= (first >> (side + bits % 2) & second >> (side + bits / 2) & 1) << (side + (truth >> bits & 1));
  return truth ? result : ANYTHING;
}

static bool is_lanes(const tracker *self, weft_isa_value value) {
  return value.registers == self->function->convention->lanes.items->registers;
}

// The fact of a source that is no operand of the op.
static fact given_fact(const tracker *self, weft_isa_value value) {
  if (value.registers)
    return is_lanes(self, value) ? self->active : ANYTHING;
  return value.number == 0 ? NO_LANES : value.number == -1 ? ALL_LANES : ANYTHING;
}

static void pass_instruction(tracker *self, weft_op *op, const weft_isa_key *key) {
  const weft_isa_instruction *row = key->instruction;
  fact facts[WEFT_ISA_OPERAND_LIMIT], inputs[2] = {ANYTHING, ANYTHING}, before = self->active;
  weft_isa_step step;
  weft_low_start_step(self->function->target.isa, op, key, &step);
  for (uint32_t i = 0; i < row->operands.count; i++)
    facts[i] = given_fact(self, step.values[i]);
  for (uint32_t i = 0; i < op->operand_count; i++)
    facts[key->signature->sources.items[i]] = op->operands[i].value->mark;
  for (uint32_t i = 0, count = 0; i < row->operands.count && count < 2; i++)
    if (weft_isa_is_read(row->operands.items[i]))
      inputs[count++] = facts[i];
  self->active = weft_amdgpu_changes_lanes(self->function, key) ? ANYTHING : before;
  for (uint32_t i = 0, logic = row->logic; i < row->operands.count; i++) {
    const weft_isa_operand *operand = row->operands.items[i];
    if (operand->role != WEFT_ISA_RESULT)
      continue;
    bool is_lane_mask = operand->data->kind == WEFT_ISA_MASK && row->lanes == WEFT_ISA_ACTIVE_LANES;
    facts[i] = is_lane_mask ? before | NO_LANES : apply(logic & 15, inputs[0], inputs[1]);
    logic >>= 4;
    bool is_whole = is_lane_mask || operand->data->bits >= self->function->target.wave_size;
    if (is_lanes(self, step.values[i]))
      self->active = facts[i] | (is_whole ? 0 : before);
  }
  for (uint32_t i = 0; i < op->result_count; i++)
    learn(self, &op->results[i], facts[key->signature->results.items[i]]);
}

// ---- Other ops

// A fact is about as many of the first lanes as its value has bits for.
static fact moved_fact(const tracker *self, const weft_op *op, uint32_t result) {
  if (!weft_amdgpu_only_moves(op))
    return ANYTHING;
  const weft_isa_class *registers = weft_amdgpu_run(self->function, op->results[result].type).registers;
  bool is_other_bits = weft_op_is(op, &weft_low_slice_info)
                           ? weft_low_slice_offset(op) != 0
                           : weft_op_is(op, &weft_low_concat_info) && self->function->target.wave_size > 32;
  return is_other_bits || !registers->is_scalar ? ANYTHING : op->operands[result].value->mark;
}

static bool pass_op(tracker *self, weft_op *op) {
  const weft_isa_key *key = weft_amdgpu_key(self->function, op);
  if (key)
    pass_instruction(self, op, key);
  for (uint32_t i = 0; !key && i < op->result_count; i++)
    learn(self, &op->results[i], moved_fact(self, op, i));
  for (uint32_t i = 0; weft_op_is(op, &weft_low_br_info) && i < op->operand_count; i++)
    learn(self, weft_low_br_dest(op)->arguments[i], op->operands[i].value->mark);
  self->expander->turns_lanes_on |= (self->active & ON_OUTSIDE) != 0;
  self->expander->leaves_lanes_changed |= weft_op_is(op, &weft_low_return_info) && self->active & ~(fact)AS_AT_ENTRY;
  return !(self->active & ON_OUTSIDE) || !weft_op_is(op, &weft_low_func_call_info) ||
         weft_op_error(self->function->context, op,
                       "cannot be compiled: lanes may be on that this function's caller had off, and the callee would "
                       "overwrite its values there; restore 'exec' first, or mark the call 'inline'");
}

static bool pass_block(tracker *self, const weft_block *block) {
  self->block = block;
  self->active = self->nodes[block->mark].active;
  self->nodes[block->mark].is_queued = false;
  for (weft_op *op = block->first; op; op = op->next)
    if (!pass_op(self, op))
      return false;
  weft_edges edges = weft_block_edges(block);
  for (uint32_t i = 0; i < edges.count; i++) {
    node *next = &self->nodes[edges.items[i].block->mark];
    if (self->active & ~next->active) {
      next->active |= self->active;
      revisit(self, edges.items[i].block);
    }
  }
  return true;
}

// Returns whether any op changes which lanes are active.
static bool clear_facts(weft_amdgpu_function *function) {
  bool changes_lanes = false;
  for (const weft_block *block = function->body->first; block; block = block->next) {
    for (uint32_t i = 0; i < block->argument_count; i++)
      block->arguments[i]->mark = block == function->entry ? ANYTHING : 0;
    for (weft_op *op = block->first; op; op = op->next) {
      const weft_isa_key *key = weft_amdgpu_key(function, op);
      changes_lanes |= key && weft_amdgpu_changes_lanes(function, key);
      for (uint32_t i = 0; i < op->result_count; i++)
        op->results[i].mark = 0;
    }
  }
  return changes_lanes;
}

bool weft_track_lanes(weft_expander *expander) {
  weft_amdgpu_function *function = expander->function;
  if (function->is_kernel || !clear_facts(function))
    return true;
  tracker self = {expander, function, .nodes = WEFT_NEW(function->arena, node, expander->code->blocks.count)};
  if (!self.nodes)
    return false;
  self.nodes->active = AS_AT_ENTRY;
  revisit(&self, function->entry);
  for (uint32_t i = 0; i < self.queue.count; i++)
    if (!pass_block(&self, self.queue.items[i]))
      return false;
  return !function->arena->heap->exhausted;
}
