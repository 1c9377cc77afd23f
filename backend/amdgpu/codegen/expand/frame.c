// frame.c: the registers and the memory that a function has besides the places of its values.
#include "amdgpu/codegen/expand/expander.h"

enum { FRAME_ALIGNMENT = 16, SCRATCH_LIMIT = 128 << 10 };

// ---- What is taken

static bool is_used(const weft_expander *self, const weft_isa_class *registers, uint32_t number) {
  return self->used[registers->is_per_lane][number / 64] >> number % 64 & 1;
}

static void use(weft_expander *self, const weft_isa_class *registers, int64_t first, uint32_t count) {
  if (registers != self->function->scalar && registers != self->function->vector)
    return;
  for (int64_t number = first; number < first + count; number++)
    self->used[registers->is_per_lane][number / 64] |= UINT64_C(1) << number % 64;
}

static void survey_value(weft_expander *self, const weft_value *value) {
  weft_low_run run = weft_amdgpu_run(self->function, value->type);
  if (!run.registers)
    return;
  uint32_t *slots = run.registers->is_per_lane ? &self->code->vector_spills : &self->code->scalar_spills;
  uint32_t end = (uint32_t)run.place + weft_low_run_words(run);
  if (!run.is_spilled)
    use(self, run.registers, run.place, run.units);
  else if (end > *slots)
    *slots = end;
}

static bool survey_passages(weft_expander *self, const weft_op *op, weft_type_list types, bool are_results) {
  const weft_passage *passages = weft_amdgpu_passages(self->function, op, types, are_results);
  for (uint32_t i = 0; passages && i < types.count; i++)
    for (uint32_t unit = 0; unit < weft_amdgpu_run(self->function, types.items[i]).units; unit++)
      use(self, passages[i][unit].registers, passages[i][unit].number, 1);
  return passages != NULL;
}

// `user` is the function itself, or a call of `callee`.
static bool survey_signature(weft_expander *self, const weft_op *user, const weft_op *callee) {
  const weft_type *signature = weft_op_attr(callee, WEFT_STR("function_type"));
  return survey_passages(self, user, weft_type_inputs(signature), false) &&
         survey_passages(self, user, weft_type_results(signature), true);
}

// ---- Storage

static int64_t layout_entry(const weft_attr *layout, weft_str name, int64_t fallback) {
  const weft_attr *value = weft_dict_get(layout, name);
  return value ? weft_attr_int(value) : fallback;
}

static bool reserve(weft_expander *self, const weft_op *op) {
  const weft_amdgpu_function *function = self->function;
  const weft_attr *layout = weft_low_storage_reserve_layout(op);
  bool is_shared = weft_low_storage_type_space(op->results->type) == WEFT_LOW_SPACE_WORKGROUP;
  int64_t alignment = layout_entry(layout, WEFT_STR("byte_alignment"), 1),
          length = layout_entry(layout, WEFT_STR("byte_length"), 0);
  int64_t limit = is_shared ? function->low.storage_limit : SCRATCH_LIMIT;
  uint32_t *size = is_shared ? &self->code->lds_bytes : &self->code->frame_bytes;
  if (is_shared && !function->is_kernel)
    return weft_op_error(function->context, op,
                         "cannot be compiled: only a kernel has workgroup storage; pass its address");
  if (!function->is_kernel && alignment > FRAME_ALIGNMENT)
    return weft_op_error(function->context, op, "cannot be compiled: a function's frame is aligned to only %d bytes",
                         FRAME_ALIGNMENT);
  int64_t offset =
      alignment > limit ? limit : (int64_t)weft_mc_round_up(*size, alignment < 4 ? 4 : (uint64_t)alignment);
  if (length > limit - offset)
    return weft_op_error(function->context, op, "takes the %s past the limit of %lld bytes",
                         is_shared ? "workgroup's storage" : "scratch memory of a lane", (long long)limit);
  *size = (uint32_t)(offset + length);
  uint32_t *kept = WEFT_NEW(function->arena, uint32_t, 1);
  if (kept)
    *kept = (uint32_t)offset;
  return kept && weft_map_set(&self->storage, function->arena, op->results, kept);
}

int64_t weft_storage_offset(const weft_expander *self, const weft_value *storage, const weft_attr *layout) {
  int64_t offset = layout_entry(layout, WEFT_STR("offset"), 0);
  for (const weft_op *view; weft_op_is(view = weft_value_op(storage), &weft_low_storage_view_info);
       storage = view->operands->value)
    offset += layout_entry(weft_low_storage_view_layout(view), WEFT_STR("offset"), 0);
  const uint32_t *start = weft_map_get(&self->storage, storage);
  return offset + (start ? *start : 0);
}

static bool survey_call(weft_expander *self, weft_op *call) {
  weft_amdgpu_function *function = self->function;
  weft_op *callee = weft_symbols_resolve(function->symbols, call, weft_low_func_call_callee(call));
  if (!function->convention->link.count || !function->convention->stack.count)
    return weft_op_error(function->context, call, "cannot be compiled: the calling convention has no link or no stack");
  self->has_calls = true;
  return WEFT_PUSH(function->arena, self->code->callees, callee) && survey_signature(self, call, callee);
}

bool weft_survey_frame(weft_expander *self) {
  weft_op *root = self->function->op;
  for (const weft_block *block = self->function->body->first; block; block = block->next)
    for (uint32_t i = 0; i < block->argument_count; i++)
      survey_value(self, block->arguments[i]);
  for (const weft_op *op = root; op; op = weft_walk_next(root, op))
    for (uint32_t i = 0; i < op->result_count; i++)
      survey_value(self, &op->results[i]);
  self->code->frame_bytes = 4 * self->code->vector_spills;
  bool ok = survey_signature(self, root, root);
  for (weft_op *op = root; ok && op; op = weft_walk_next(root, op))
    ok = weft_op_is(op, &weft_low_func_call_info)
             ? survey_call(self, op)
             : !weft_op_is(op, &weft_low_storage_reserve_info) || reserve(self, op);
  return ok;
}

// ---- Spare registers

static bool is_preserved(const weft_expander *self, const weft_isa_class *registers, uint32_t number) {
  return weft_amdgpu_is_among(self->function->convention->preserved, registers, number);
}

static bool is_reserved(const weft_isa_convention *convention, const weft_isa_class *registers, uint32_t number) {
  return weft_amdgpu_is_among(convention->link, registers, number) ||
         weft_amdgpu_is_among(convention->stack, registers, number);
}

// Takes the lowest run that nothing is ever in. One that is preserved has to be saved, so it is a last resort, unless
// what it is for must outlast calls.
static bool take_spare(weft_expander *self, const weft_isa_class *registers, uint32_t count, bool must_last,
                       weft_word *spare) {
  const weft_amdgpu_function *function = self->function;
  uint32_t limit = !registers                      ? 0
                   : registers == function->vector ? weft_amdgpu_vector_limit(function)
                                                   : registers->count;
  must_last &= self->has_calls;
  for (int choice = must_last || function->is_kernel; choice < 2; choice++) {
    for (uint32_t first = 0; first + count <= limit; first += count) {
      bool suits = true;
      for (uint32_t number = first; number < first + count; number++)
        suits &= !is_used(self, registers, number) && !is_reserved(function->convention, registers, number) &&
                 (is_preserved(self, registers, number) ? choice : !must_last);
      if (suits) {
        use(self, registers, first, count);
        *spare = weft_register_word(registers, first);
        return true;
      }
    }
  }
  return weft_error(function->context, self->at.loc,
                    "this cannot be compiled: no '%s' is spare for moving values through",
                    registers ? registers->name : "register");
}

static uint32_t mask_words(const weft_expander *self) { return self->function->target.wave_size > 32 ? 2 : 1; }

bool weft_find_spare(weft_expander *self, weft_purpose purpose, weft_word *spare) {
  bool is_vector = purpose == WEFT_VECTOR_RELAY || purpose == WEFT_VECTOR_SIDING;
  if (!self->spares[purpose].registers && !take_spare(self, is_vector ? self->function->vector : self->function->scalar,
                                                      purpose >= WEFT_CURRENT_LANES ? mask_words(self) : 1,
                                                      purpose == WEFT_ENTRY_LANES, &self->spares[purpose]))
    return false;
  *spare = self->spares[purpose];
  return true;
}

bool weft_find_lane(weft_expander *self, int64_t slot, weft_word *holder, weft_word *lane) {
  uint32_t wave_size = self->function->target.wave_size;
  if (!wave_size)
    return weft_error(self->function->context, self->at.loc,
                      "this cannot be compiled: there is nowhere to save a register");
  while (self->lane_holders.count <= slot / wave_size)
    if (!take_spare(self, self->function->vector, 1, true, holder) ||
        !WEFT_PUSH(self->function->arena, self->lane_holders, *holder))
      return false;
  *holder = self->lane_holders.items[slot / wave_size];
  *lane = weft_constant_word(slot % wave_size);
  return true;
}

// ---- Saving and restoring

static bool is_lane_holder(const weft_expander *self, weft_word word) {
  for (uint32_t i = 0; i < self->lane_holders.count; i++)
    if (self->lane_holders.items[i].registers == word.registers && self->lane_holders.items[i].number == word.number)
      return true;
  return false;
}

static weft_word next_frame_word(weft_code *code) {
  code->frame_bytes = (uint32_t)weft_mc_round_up(code->frame_bytes, 4) + 4;
  return (weft_word){WEFT_IN_MEMORY, NULL, code->frame_bytes - 4};
}

// Lists the moves that save what the caller expects back: scalars in lanes, and vectors in the frame.
static bool plan_saves(weft_expander *self, const weft_isa_class *registers, weft_moves *saves) {
  int64_t slot = self->code->scalar_spills;
  for (uint32_t number = 0; registers && number < registers->count; number++) {
    weft_word word = weft_register_word(registers, number), holder, lane;
    bool is_link = self->has_calls && weft_amdgpu_is_among(self->function->convention->link, registers, number);
    if (!is_link &&
        (!is_used(self, registers, number) || !is_preserved(self, registers, number) || is_lane_holder(self, word)))
      continue;
    weft_word home = registers->is_per_lane ? next_frame_word(self->code) : (weft_word){WEFT_IN_LANE, NULL, slot++};
    if ((home.kind == WEFT_IN_LANE && !weft_find_lane(self, home.number, &holder, &lane)) ||
        !WEFT_PUSH(self->function->arena, *saves, (weft_move){home, word}))
      return false;
  }
  return true;
}

static bool put_saves(weft_expander *self, weft_moves saves, bool restores) {
  bool ok = true;
  for (const weft_move *save = saves.items; ok && save < saves.items + saves.count; save++)
    ok = restores ? weft_put_move(self, save->from, save->to) : weft_put_move(self, save->to, save->from);
  return ok;
}

// Writing a lane disregards whether it is active, and the caller may have values in those that are not. So the holders
// are saved whole, with the mask in scalars that neither end of a function has a use for.
static bool put_whole_saves(weft_expander *self, weft_moves saves, bool restores) {
  const weft_isa_convention *convention = self->function->convention;
  const weft_isa_class *scalar = self->function->scalar;
  if (!saves.count)
    return true;
  uint32_t number = 0;
  while (number + 2 < scalar->count &&
         (is_preserved(self, scalar, number) || weft_amdgpu_is_among(convention->arguments, scalar, number)))
    number += 2;
  weft_word lanes = weft_first_word(convention->lanes), kept = weft_register_word(scalar, number);
  return weft_put_mask_move(self, kept, lanes) && weft_put_mask_move(self, lanes, weft_constant_word(-1)) &&
         put_saves(self, saves, restores) && weft_put_mask_move(self, lanes, kept);
}

// If the function turns on lanes that its caller had off, lists the moves that save all its vector registers in those.
static bool plan_inactive_saves(weft_expander *self, weft_moves *saves) {
  const weft_isa_class *vector = self->function->vector;
  for (uint32_t number = 0; self->turns_lanes_on && number < vector->count; number++) {
    weft_word word = weft_register_word(vector, number);
    if (is_used(self, vector, number) && !is_lane_holder(self, word) &&
        !WEFT_PUSH(self->function->arena, *saves, (weft_move){next_frame_word(self->code), word}))
      return false;
  }
  return true;
}

static bool invert_lanes(weft_expander *self) {
  bool ok = true;
  for (uint32_t i = 0; ok && i < mask_words(self); i++) {
    weft_word half = weft_register_word(self->function->convention->lanes.items->registers, i);
    ok = WEFT_PUT_JOB(self, INVERT, half, half);
  }
  return ok;
}

static bool put_inactive_saves(weft_expander *self, weft_moves saves, bool restores) {
  return !saves.count || (invert_lanes(self) && put_saves(self, saves, restores) && invert_lanes(self));
}

static bool put_steps(weft_expander *self, weft_isa_steps steps) {
  bool ok = true;
  for (uint32_t i = 0; ok && i < steps.count; i++)
    ok = weft_code_insert(self->code, self->at.block, self->at.next, &steps.items[i], self->at.loc);
  return ok;
}

static bool move_stack_pointer(weft_expander *self, weft_code_position at, int64_t distance) {
  self->at = at;
  return weft_move_stack_pointer(self, distance);
}

static bool finish_function(weft_expander *self) {
  const weft_isa_convention *convention = self->function->convention;
  weft_moves saves = {0}, holders = {0}, inactive = {0};
  self->is_at_edge = true;
  bool ok = plan_saves(self, self->function->scalar, &saves) && plan_saves(self, self->function->vector, &saves) &&
            plan_inactive_saves(self, &inactive);
  for (uint32_t i = 0; ok && i < self->lane_holders.count; i++)
    ok = WEFT_PUSH(self->function->arena, holders,
                   (weft_move){next_frame_word(self->code), self->lane_holders.items[i]});
  uint32_t size = self->code->frame_bytes = (uint32_t)weft_mc_round_up(self->code->frame_bytes, FRAME_ALIGNMENT);
  weft_word entry_lanes = self->spares[WEFT_ENTRY_LANES];
  ok = ok && put_steps(self, convention->entry) && put_whole_saves(self, holders, false) &&
       put_inactive_saves(self, inactive, false) && put_saves(self, saves, false) &&
       (!entry_lanes.registers || weft_put_mask_move(self, entry_lanes, weft_first_word(convention->lanes)));
  for (uint32_t i = 0; ok && size && i < self->calls[0].count; i++) {
    weft_code_position after = self->calls[1].items[i];
    after.next = after.next->next;
    ok = move_stack_pointer(self, self->calls[0].items[i], size) && move_stack_pointer(self, after, -(int64_t)size);
  }
  for (uint32_t i = 0; ok && i < self->exits.count; i++) {
    self->at = self->exits.items[i];
    ok = put_saves(self, saves, true) && put_inactive_saves(self, inactive, true) &&
         put_whole_saves(self, holders, true) && put_steps(self, convention->exit);
  }
  return ok;
}

bool weft_finish_frame(weft_expander *self) {
  weft_code *code = self->code;
  self->at = (weft_code_position){code->blocks.items, code->blocks.items->first, self->function->op->loc};
  if (!self->function->is_kernel)
    return finish_function(self);
  code->frame_bytes = (uint32_t)weft_mc_round_up(code->frame_bytes, self->has_calls ? FRAME_ALIGNMENT : 4);
  return !self->has_calls ||
         weft_put_move(self, weft_first_word(self->function->convention->stack), weft_constant_word(code->frame_bytes));
}
