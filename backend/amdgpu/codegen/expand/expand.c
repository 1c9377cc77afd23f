// expand.c: gives each op of an allocated function its instructions.
#include "amdgpu/codegen/expand/expander.h"

// ---- Values

static weft_word word_of(weft_low_run run, uint32_t index) {
  if (!run.is_spilled)
    return weft_register_word(run.registers, run.place + index);
  return run.registers->is_per_lane ? (weft_word){WEFT_IN_MEMORY, NULL, 4 * ((int64_t)run.place + index)}
                                    : (weft_word){WEFT_IN_LANE, NULL, (int64_t)run.place + index};
}

static weft_low_run run_of(const weft_expander *self, const weft_value *value) {
  return weft_amdgpu_run(self->function, value->type);
}

// Adds the moves of `count` words, each side starting at its offset. Nothing is moved into a value that is not used.
static bool add_moves(const weft_expander *self, weft_moves *moves, const weft_value *result, uint32_t to,
                      const weft_value *source, uint32_t from, uint32_t count) {
  weft_low_run destination = run_of(self, result), origin = run_of(self, source);
  bool ok = true;
  for (uint32_t i = 0; ok && result->uses && i < count; i++)
    ok = WEFT_PUSH(self->function->arena, *moves, (weft_move){word_of(destination, to + i), word_of(origin, from + i)});
  return ok;
}

static bool expand_moves(weft_expander *self, const weft_op *op) {
  weft_moves moves = {0};
  bool ok = true;
  for (uint32_t i = 0, filled = 0; ok && i < op->operand_count; i++) {
    const weft_value *source = op->operands[i].value;
    uint32_t words = weft_low_run_words(run_of(self, source));
    if (weft_op_is(op, &weft_low_concat_info))
      ok = add_moves(self, &moves, op->results, filled, source, 0, words);
    else if (weft_op_is(op, &weft_low_slice_info))
      ok = add_moves(self, &moves, op->results, 0, source, (uint32_t)weft_low_slice_offset(op),
                     weft_low_run_words(run_of(self, op->results)));
    else
      ok = add_moves(self, &moves, &op->results[i], 0, source, 0, words);
    filled += words;
  }
  // The inactive lanes of an instruction's result are not its own, so the store that spills it leaves them as they are.
  bool is_store = weft_amdgpu_takes_fresh_result(self->function, op) && run_of(self, op->results).is_spilled;
  return ok && weft_put_moves(self, moves, !is_store);
}

// ---- Storage

static bool is_shared(const weft_value *storage) {
  return weft_low_storage_type_space(storage->type) == WEFT_LOW_SPACE_WORKGROUP;
}

static bool expand_transfer(weft_expander *self, const weft_op *op, const weft_value *value, const weft_value *storage,
                            const weft_attr *layout) {
  if (is_shared(storage))
    return weft_op_error(
        self->function->context, op,
        "cannot be compiled: the lanes share workgroup storage, so each must be given its own address");
  weft_low_run run = run_of(self, value);
  int64_t offset = weft_storage_offset(self, storage, layout);
  weft_moves moves = {0};
  for (uint32_t i = 0; i < weft_low_run_words(run); i++) {
    weft_word stored = {WEFT_IN_MEMORY, NULL, offset + 4 * (int64_t)i}, held = word_of(run, i);
    if (!WEFT_PUSH(self->function->arena, moves,
                   op->result_count ? (weft_move){held, stored} : (weft_move){stored, held}))
      return false;
  }
  return weft_put_moves(self, moves, true);
}

static bool expand_address(weft_expander *self, const weft_op *op) {
  const weft_amdgpu_function *function = self->function;
  weft_word result = word_of(run_of(self, op->results), 0);
  weft_word offset =
      weft_constant_word(weft_storage_offset(self, op->operands->value, weft_low_storage_address_layout(op)));
  if (function->is_kernel)
    return weft_put_move(self, result, offset);
  if (result.registers != function->vector || !function->convention->stack.count)
    return weft_op_error(function->context, op,
                         "cannot be compiled: in a function, an address goes in a vector register");
  return WEFT_PUT_JOB(self, VECTOR_ADD, result, offset, weft_first_word(function->convention->stack));
}

// ---- Calls and returns

// Adds a move for each unit of a value: from its passage if it is arriving, and else to it.
static bool add_passage(const weft_expander *self, weft_moves *moves, const weft_value *value, weft_passage passage,
                        bool is_arriving) {
  weft_low_run run = run_of(self, value);
  bool ok = true;
  for (uint32_t unit = 0; ok && value->uses && unit < run.units; unit++) {
    weft_word own = word_of(run, unit), passed = weft_register_word(passage[unit].registers, passage[unit].number);
    ok = WEFT_PUSH(self->function->arena, *moves, is_arriving ? (weft_move){own, passed} : (weft_move){passed, own});
  }
  return ok;
}

static bool pass_values(weft_expander *self, const weft_op *op, bool are_results) {
  const weft_passage *passages = weft_amdgpu_passages_at(self->function, op, are_results);
  weft_moves moves = {0};
  bool ok = passages != NULL;
  for (uint32_t i = 0; ok && i < (are_results ? op->result_count : op->operand_count); i++)
    ok = add_passage(self, &moves, are_results ? &op->results[i] : op->operands[i].value, passages[i], are_results);
  return ok && weft_put_moves(self, moves, false);
}

static bool receive_arguments(weft_expander *self) {
  weft_amdgpu_function *function = self->function;
  const weft_block *entry = function->entry;
  const weft_passage *passages = weft_amdgpu_passages(
      function, function->op, weft_type_inputs(weft_op_attr(function->op, WEFT_STR("function_type"))), false);
  weft_moves moves = {0};
  bool ok = passages != NULL;
  for (uint32_t i = 0; ok && i < entry->argument_count; i++)
    ok = add_passage(self, &moves, entry->arguments[i], passages[i], true);
  return ok && weft_put_moves(self, moves, false);
}

// The callee's address is worked out in the registers that then get the return address.
static bool expand_call(weft_expander *self, const weft_op *op) {
  weft_amdgpu_function *function = self->function;
  weft_word low = weft_first_word(function->convention->link);
  weft_code_op *start =
      pass_values(self, op, false) ? weft_put_address(self, low, op, weft_low_func_call_callee(op)) : NULL;
  if (!start)
    return false;
  weft_code_op *call = WEFT_PUT_JOB(self, CALL, low, low);
  return call && WEFT_PUSH(function->arena, self->calls[0], (weft_code_position){self->at.block, start, op->loc}) &&
         WEFT_PUSH(function->arena, self->calls[1], (weft_code_position){self->at.block, call, op->loc}) &&
         pass_values(self, op, true);
}

static bool expand_return(weft_expander *self, const weft_op *op) {
  if (self->function->is_kernel)
    return weft_put_job(self, WEFT_ISA_JOB_END, NULL, 0);
  weft_word entry_lanes;
  if (self->leaves_lanes_changed &&
      !(weft_find_spare(self, WEFT_ENTRY_LANES, &entry_lanes) &&
        weft_put_mask_move(self, weft_first_word(self->function->convention->lanes), entry_lanes)))
    return false;
  return pass_values(self, op, false) && WEFT_PUSH(self->function->arena, self->exits, self->at);
}

// ---- Branches

static bool put_jump(weft_expander *self, weft_isa_job job, weft_code_block *target) {
  weft_code_op *jump = weft_put_job(self, job, (weft_word[]){weft_constant_word(0)}, 1);
  if (jump)
    jump->target = target;
  return jump != NULL;
}

bool weft_put_branch(weft_expander *self) {
  weft_code_block *block = self->at.block, *const *successors = block->successors, *last = successors[0];
  if (block->successor_count == 2) {
    bool falls_if_true = successors[0] == block + 1;
    if (!put_jump(self, falls_if_true ? WEFT_ISA_JOB_JUMP_UNLESS : WEFT_ISA_JOB_JUMP_IF, successors[falls_if_true]))
      return false;
    last = successors[!falls_if_true];
  }
  return last == block + 1 || put_jump(self, WEFT_ISA_JOB_JUMP, last);
}

// ---- Ops

static bool expand_instruction(weft_expander *self, const weft_op *op, const weft_isa_key *key) {
  uint32_t wave_size = self->function->target.wave_size;
  if (key->signature->wave_size && key->signature->wave_size != wave_size)
    return weft_op_error(self->function->context, op, "names a key for waves of %u lanes, but the target's have %u",
                         key->signature->wave_size, wave_size);
  weft_isa_step step;
  weft_low_start_step(self->function->target.isa, op, key, &step);
  if (key->signature->narrow && wave_size <= 32)
    step.instruction = key->signature->narrow;
  for (uint32_t i = 0; i < op->result_count + op->operand_count; i++) {
    bool is_result = i < op->result_count;
    weft_low_run run = run_of(self, is_result ? &op->results[i] : op->operands[i - op->result_count].value);
    weft_isa_value *value = &step.values[is_result ? key->signature->results.items[i]
                                                   : key->signature->sources.items[i - op->result_count]];
    value->registers = run.registers;
    value->number = run.place;
  }
  self->lanes_may_be_off |= weft_amdgpu_changes_lanes(self->function, key);
  return step.instruction->forms.count ? weft_code_insert(self->code, self->at.block, NULL, &step, op->loc) != NULL
                                       : weft_put_pseudo(self, op, &step);
}

static bool is_marker(const weft_op *op) {
  const weft_op_info *info = op->kind->info;
  return info == &weft_low_schedule_fence_info || info == &weft_low_schedule_phase_info ||
         info == &weft_low_schedule_begin_info || info == &weft_low_schedule_end_info;
}

static bool expand_op(weft_expander *self, const weft_op *op) {
  const weft_op_info *info = op->kind->info;
  const weft_isa_key *key = weft_amdgpu_key(self->function, op);
  if (key)
    return expand_instruction(self, op, key);
  if (weft_amdgpu_only_moves(op))
    return expand_moves(self, op);
  if (info == &weft_low_br_info || info == &weft_low_cond_br_info)
    return weft_put_branch(self);
  if (info == &weft_low_return_info)
    return expand_return(self, op);
  if (info == &weft_low_func_call_info)
    return expand_call(self, op);
  if (info == &weft_low_spill_info)
    return expand_transfer(self, op, weft_low_spill_source(op), weft_low_spill_slot(op), weft_low_spill_layout(op));
  if (info == &weft_low_reload_info)
    return expand_transfer(self, op, op->results, weft_low_reload_slot(op), weft_low_reload_layout(op));
  if (info == &weft_low_storage_address_info)
    return expand_address(self, op);
  return is_marker(op) || info == &weft_low_storage_reserve_info || info == &weft_low_storage_view_info ||
         (info == &weft_low_live_in_info && self->function->is_kernel) ||
         weft_op_error(self->function->context, op, "cannot be compiled: it is not a machine instruction");
}

static bool expand_block(weft_expander *self, const weft_block *block, bool is_locked) {
  bool follows_fence = false;
  for (const weft_op *op = block->first; op; op = op->next) {
    const weft_code_op *last = self->at.block->last;
    self->at.loc = op->loc;
    if (!expand_op(self, op))
      return false;
    follows_fence |= is_locked || is_marker(op);
    for (weft_code_op *made = self->at.block->last; made != last; made = made->previous)
      made->follows_fence = follows_fence;
    follows_fence &= last == self->at.block->last;
  }
  return true;
}

// ---- Functions

static bool make_blocks(weft_code *code) {
  weft_arena *arena = code->function->arena;
  bool ok = true;
  for (weft_block *block = code->function->body->first; ok && block; block = block->next) {
    block->mark = code->blocks.count;
    ok = WEFT_PUSH(arena, code->blocks, (weft_code_block){.index = block->mark});
  }
  for (const weft_block *block = code->function->body->first; ok && block; block = block->next) {
    weft_edges edges = weft_block_edges(block);
    weft_code_block *from = &code->blocks.items[block->mark];
    for (uint32_t i = 0; ok && i < edges.count && i < WEFT_COUNT(from->successors); i++) {
      weft_code_block *to = from->successors[from->successor_count++] = &code->blocks.items[edges.items[i].block->mark];
      ok = WEFT_PUSH(arena, to->predecessors, from);
    }
  }
  return ok;
}

// Returns, for each block, whether some path to it changes which lanes are active.
static const bool *find_divergence(const weft_code *code) {
  weft_amdgpu_function *function = code->function;
  bool *is_divergent = WEFT_NEW(function->arena, bool, code->blocks.count);
  WEFT_VECTOR(const weft_code_block *) pending = {0};
  for (const weft_op *op = function->op; op; op = weft_walk_next(function->op, op)) {
    const weft_isa_key *key = weft_amdgpu_key(function, op);
    if (key && weft_amdgpu_changes_lanes(function, key) &&
        !WEFT_PUSH(function->arena, pending, &code->blocks.items[op->block->mark]))
      return NULL;
  }
  while (is_divergent && pending.count) {
    const weft_code_block *block = pending.items[--pending.count];
    for (uint32_t i = 0; i < block->successor_count; i++) {
      if (!is_divergent[block->successors[i]->index] && !WEFT_PUSH(function->arena, pending, block->successors[i]))
        return NULL;
      is_divergent[block->successors[i]->index] = true;
    }
  }
  return is_divergent;
}

weft_code *weft_amdgpu_expand(weft_amdgpu_function *function) {
  weft_code *code = WEFT_NEW(function->arena, weft_code, 1);
  if (!code)
    return NULL;
  code->function = function;
  weft_expander self = {.function = function, .code = code};
  const bool *is_divergent = make_blocks(code) ? find_divergence(code) : NULL;
  self.at = (weft_code_position){code->blocks.items, NULL, function->op->loc};
  if (is_divergent && weft_amdgpu_is_expanded(function))
    return weft_read_machine_ops(&self) ? code : NULL;
  if (!is_divergent || !weft_track_lanes(&self) || !weft_survey_frame(&self) || !receive_arguments(&self))
    return NULL;
  for (const weft_block *block = function->body->first; block; block = block->next) {
    self.at.block = &code->blocks.items[block->mark];
    self.lanes_may_be_off = is_divergent[block->mark];
    if (!expand_block(&self, block, weft_amdgpu_is_locked(function)))
      return NULL;
  }
  return weft_finish_frame(&self) ? code : NULL;
}
