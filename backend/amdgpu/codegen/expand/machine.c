// machine.c: writes a function's instructions back into its body as `low.machine` ops, and reads them again.
//
// Jumps are left to the blocks' terminators, so the IR cannot say one thing in its edges and another in its text.
#include "amdgpu/codegen/expand/expander.h"

#include "amdgpu/codegen/finish/flow.h"

bool weft_amdgpu_is_expanded(const weft_amdgpu_function *function) {
  const weft_op *op = function->entry->first;
  while (weft_op_is(op, &weft_low_live_in_info))
    op = op->next;
  return weft_op_is(op, &weft_low_machine_frame_info);
}

// ---- Writing

// A kernel's live-ins stay, since its descriptor comes from them.
static bool stays(const weft_op *op) { return !op->next || weft_op_is(op, &weft_low_live_in_info); }

static bool detach_terminator(const weft_amdgpu_function *function, weft_op *op) {
  if (weft_op_is(op, &weft_low_br_info))
    return weft_op_set_operands(function->context, op, (weft_value_list){0});
  weft_type_list results = weft_type_results(weft_op_attr(function->op, WEFT_STR("function_type")));
  for (uint32_t i = 0; i < op->operand_count; i++) {
    const weft_type *type = weft_op_is(op, &weft_low_return_info) ? results.items[i] : op->operands[i].value->type;
    weft_op *value = weft_low_machine_value_build(&(weft_builder){function->context, op->block, op, op->loc}, type);
    if (!value)
      return false;
    weft_use_set(&op->operands[i], value->results);
  }
  return true;
}

// Leaves in each block only what stays, and what its terminator needs. `tails` gets the first op of the latter.
static bool clear_body(const weft_amdgpu_function *function, weft_op **tails) {
  WEFT_VECTOR(weft_op *) doomed = {0};
  for (weft_block *block = function->body->first; block; block = block->next) {
    const weft_op *last = block->last->previous;
    for (weft_op *op = block->first; op; op = op->next)
      if (!stays(op) && !WEFT_PUSH(function->arena, doomed, op))
        return false;
    if (!detach_terminator(function, block->last))
      return false;
    tails[block->mark] = last ? last->next : block->first;
  }
  for (uint32_t i = 0; i < doomed.count; i++)
    weft_op_drop_references(doomed.items[i]);
  for (uint32_t i = 0; i < doomed.count; i++)
    weft_op_erase(function->context, doomed.items[i]);
  for (weft_block *block = function->entry->next; block; block = block->next) {
    for (uint32_t i = 0; i < block->argument_count; i++)
      block->arguments[i]->mark = 0;
    weft_block_keep_marked_arguments(function->context, block);
  }
  return true;
}

static bool write_op(const weft_code *code, const weft_code_op *op, weft_builder builder) {
  weft_context *context = builder.context;
  weft_buffer line = {.heap = code->function->arena->heap};
  weft_mc_packet packet;
  weft_code_packet(op, &packet);
  weft_mc_print(&code->function->target, &packet, &line);
  const weft_attr *text = weft_attr_string(context, weft_buffer_text(&line)), *set = weft_attr_unit(context);
  weft_buffer_free(&line);
  const weft_attr *symbol = op->symbol ? weft_attr_symbol(context, weft_symbol_name(op->symbol)) : NULL;
  builder.loc = op->loc;
  return text && weft_low_machine_build(&builder, text, op->follows_fence ? set : NULL, op->is_bound ? set : NULL,
                                        op->reference == WEFT_CODE_LOW_HALF ? symbol : NULL,
                                        op->reference == WEFT_CODE_HIGH_HALF ? symbol : NULL,
                                        op->is_address ? weft_attr_signless(context, 64, op->addend) : NULL);
}

// The body now has its own prologue and epilogue, so it cannot be inlined.
static bool write_header(const weft_code *code, weft_op *next) {
  const weft_amdgpu_function *function = code->function;
  weft_context *context = function->context;
  const weft_attr *sizes[] = {
      weft_attr_signless(context, 64, code->frame_bytes), weft_attr_signless(context, 64, code->lds_bytes),
      weft_attr_signless(context, 64, code->vector_spills), weft_attr_signless(context, 64, code->scalar_spills)};
  return !function->arena->heap->exhausted &&
         weft_low_machine_frame_build(&(weft_builder){context, function->entry, next, function->op->loc}, sizes[0],
                                      sizes[1], sizes[2], sizes[3]) &&
         weft_op_set_attr(context, function->op, WEFT_STR("allocation"), NULL) &&
         (function->is_kernel || weft_op_set_attr(context, function->op, WEFT_STR("inline_policy"),
                                                  weft_attr_signless(context, 32, WEFT_LOW_INLINE_POLICY_NOINLINE)));
}

bool weft_code_write_back(const weft_code *code) {
  const weft_amdgpu_function *function = code->function;
  weft_op **tails = WEFT_NEW(function->arena, weft_op *, code->blocks.count);
  bool ok = tails && clear_body(function, tails) && write_header(code, tails[0]);
  for (weft_block *block = function->body->first; ok && block; block = block->next)
    for (const weft_code_op *op = code->blocks.items[block->mark].first; ok && op; op = op->next)
      ok = op->target || write_op(code, op, (weft_builder){function->context, block, tails[block->mark], op->loc});
  return ok;
}

// ---- Reading

static bool leaves(const weft_code *code, const weft_code_op *op) {
  return weft_code_does(code, op, WEFT_ISA_JOB_END) || weft_code_does(code, op, WEFT_ISA_JOB_JUMP_TO);
}

static bool parse(const weft_expander *self, const weft_mc_parser *parser, const weft_op *op, weft_mc_packet *packet) {
  weft_context *context = self->function->context;
  weft_str text = weft_attr_bytes(weft_low_machine_text(op));
  const char *cursor = text.data;
  weft_mc_pending pending;
  weft_mc_problem problem;
  if (!weft_mc_parse(parser, &cursor, packet, &pending, &problem))
    return weft_code_report(self->function, &problem, op->loc);
  return cursor == text.data + text.size || weft_op_error(context, op, "has more text after its instruction");
}

static bool read_reference(weft_expander *self, const weft_op *op, weft_code_op *made) {
  const weft_attr *low = weft_low_machine_low_half(op), *name = low ? low : weft_low_machine_high_half(op);
  if (!name)
    return true;
  made->reference = low ? WEFT_CODE_LOW_HALF : WEFT_CODE_HIGH_HALF;
  made->symbol = weft_symbols_resolve(self->function->symbols, op, name);
  const weft_attr *addend = weft_op_attr(op, WEFT_STR("addend"));
  made->is_address = addend != NULL;
  made->addend = addend ? (int32_t)weft_attr_int(addend) : 0;
  const weft_code_op *previous = made->previous;
  bool is_in_order =
      previous && (low || (previous->reference == WEFT_CODE_LOW_HALF && previous->symbol == made->symbol));
  if (!is_in_order || !made->is_bound || made->partner || !weft_mc_literal(&made->instruction))
    return weft_op_error(
        self->function->context, op,
        "cannot have half of a distance: it needs a literal and 'bound', and the low half comes first");
  if (made->symbol->kind->dialect != &weft_low_dialect || weft_op_is(made->symbol, &weft_low_kernel_def_info))
    return weft_op_error(self->function->context, op, "refers to what is not a 'low' function");
  return !low || made->is_address || WEFT_PUSH(self->function->arena, self->code->callees, made->symbol);
}

static bool read_instruction(weft_expander *self, const weft_mc_parser *parser, const weft_op *op) {
  weft_mc_packet packet;
  weft_code_op *made = parse(self, parser, op, &packet)
                           ? weft_code_insert_packet(self->code, self->at.block, NULL, &packet, op->loc)
                           : NULL;
  if (!made)
    return false;
  if (made->instruction.step.instruction->effects & WEFT_ISA_JUMP && !leaves(self->code, made) &&
      !weft_code_does(self->code, made, WEFT_ISA_JOB_CALL))
    return weft_op_error(self->function->context, op, "cannot be compiled: only 'low.br' and 'low.cond_br' may branch");
  made->follows_fence = weft_low_machine_fenced(op);
  made->is_bound = weft_low_machine_bound(op);
  return read_reference(self, op, made);
}

static bool read_op(weft_expander *self, const weft_mc_parser *parser, const weft_op *op) {
  const weft_op_info *info = op->kind->info;
  weft_code *code = self->code;
  bool has_left = leaves(code, self->at.block->last);
  self->at.loc = op->loc;
  if (info == &weft_low_machine_frame_info) {
    code->frame_bytes = (uint32_t)weft_low_machine_frame_scratch(op);
    code->lds_bytes = (uint32_t)weft_low_machine_frame_lds(op);
    code->vector_spills = (uint32_t)weft_low_machine_frame_vector_spills(op);
    code->scalar_spills = (uint32_t)weft_low_machine_frame_scalar_spills(op);
    return true;
  }
  if (info == &weft_low_live_in_info || info == &weft_low_machine_value_info)
    return true;
  if (has_left != (info == &weft_low_return_info))
    return weft_op_error(self->function->context, op,
                         "cannot be compiled: 'low.return', and nothing else, follows an instruction that leaves");
  if (info == &weft_low_br_info || info == &weft_low_cond_br_info)
    return weft_put_branch(self);
  if (info == &weft_low_machine_info)
    return read_instruction(self, parser, op);
  return has_left || weft_op_error(self->function->context, op, "cannot be compiled: its function has been expanded");
}

bool weft_read_machine_ops(weft_expander *self) {
  weft_mc_parser parser = {.target = self->function->target, .arena = self->function->arena};
  bool ok = weft_mc_parser_start(&parser);
  for (const weft_block *block = self->function->body->first; ok && block; block = block->next) {
    self->at.block = &self->code->blocks.items[block->mark];
    for (const weft_op *op = block->first; ok && op; op = op->next)
      ok = read_op(self, &parser, op);
  }
  return ok;
}
