// emit.c: turns a function whose values all have places into instructions.
//
// The body is emitted in the order written. Before it come the convention's entry and the moves that take arguments to
// their places; after it, the moves of the results and the convention's exit.
#include "amdgpu/codegen/codegen.h"

typedef struct emitter {
  const weft_amdgpu_function *function;
  weft_amdgpu_stream stream;
} emitter;

// `op` is where an error goes.
static bool emit_step(const emitter *state, const weft_op *op, const weft_isa_step *step) {
  weft_context *context = state->function->context;
  const weft_isa_instruction *row = step->instruction;
  weft_mc_instruction instruction = {*step, NULL};
  switch (weft_mc_choose_form(&instruction)) {
  case WEFT_MC_FINE: break;
  case WEFT_MC_TWO_LITERALS:
    return weft_op_error(context, op, "cannot be encoded: '%s' would need two literals", row->mnemonic);
  case WEFT_MC_CONSTANT_BUS:
    return weft_op_error(context, op,
                         "cannot be encoded: the constant bus gives '%s' at most %u of its scalar registers and "
                         "literals; copy one to a vector register",
                         row->mnemonic, row->scalar_limit);
  case WEFT_MC_NO_FORM:
    return weft_op_error(context, op, "cannot be encoded: no form of '%s' takes these operands", row->mnemonic);
  }
  state->stream.put(&instruction, state->stream.out);
  return true;
}

static bool emit_steps(const emitter *state, const weft_op *op, weft_isa_steps steps) {
  bool ok = true;
  for (uint32_t i = 0; ok && i < steps.count; i++)
    ok = emit_step(state, op, &steps.items[i]);
  return ok;
}

// ---- The body

static weft_isa_value place_of(const emitter *state, const weft_value *value) {
  weft_low_run run = weft_low_run_of(state->function->context, value->type);
  return (weft_isa_value){run.registers, run.place};
}

static bool emit_op(const emitter *state, const weft_op *op) {
  const weft_isa_key *key = weft_low_key_of(state->function->context, op);
  if (!key)
    return true;
  weft_isa_step step = {.instruction = key->instruction};
  for (uint32_t i = 0; i < key->results.count; i++)
    step.values[key->results.items[i]] = place_of(state, &op->results[i]);
  for (uint32_t i = 0; i < key->sources.count; i++)
    step.values[key->sources.items[i]] = place_of(state, op->operands[i].value);
  for (uint32_t i = 0; i < key->settings.count; i++)
    step.values[key->settings.items[i].operand].number = weft_low_setting_of(op, key, &key->settings.items[i]);
  return emit_step(state, op, &step);
}

// ---- Arguments and results

// Adds a move for each unit of a value: from its passage if it is arriving, and else to it.
static bool add_moves(const emitter *state, const weft_value *value, weft_passage passage, bool is_arriving,
                      weft_moves *moves) {
  weft_low_run run = weft_low_run_of(state->function->context, value->type);
  for (uint32_t unit = 0; unit < run.units; unit++) {
    weft_isa_value place = {run.registers, (int64_t)run.place + unit};
    weft_move move = is_arriving ? (weft_move){place, passage[unit]} : (weft_move){passage[unit], place};
    if (!WEFT_PUSH(state->function->arena, *moves, move))
      return false;
  }
  return true;
}

static bool emit_moves(const emitter *state, const weft_op *op, weft_moves parallel) {
  weft_moves sequence = {0};
  bool ok = weft_amdgpu_order_moves(state->function, op, parallel, &sequence);
  for (uint32_t i = 0; ok && i < sequence.count; i++) {
    weft_move move = sequence.items[i];
    ok = emit_step(state, op, &(weft_isa_step){move.to.registers->move, {move.to, move.from}});
  }
  return ok;
}

static bool emit_entry(const emitter *state) {
  const weft_amdgpu_function *function = state->function;
  weft_moves moves = {0};
  for (uint32_t i = 0; i < function->body->argument_count; i++) {
    const weft_value *argument = function->body->arguments[i];
    if (argument->uses && !add_moves(state, argument, function->arguments[i], true, &moves))
      return false;
  }
  return emit_steps(state, function->op, function->convention->entry) && emit_moves(state, function->op, moves);
}

static bool emit_exit(const emitter *state, const weft_op *op) {
  const weft_amdgpu_function *function = state->function;
  weft_moves moves = {0};
  for (uint32_t i = 0; i < op->operand_count; i++)
    if (!add_moves(state, op->operands[i].value, function->results[i], false, &moves))
      return false;
  return emit_moves(state, op, moves) && emit_steps(state, op, function->convention->exit);
}

bool weft_amdgpu_emit(const weft_amdgpu_function *function, weft_amdgpu_stream stream) {
  const emitter state = {function, stream};
  bool ok = emit_entry(&state);
  for (const weft_op *op = function->body->first; ok && op->next; op = op->next)
    ok = emit_op(&state, op);
  return ok && emit_exit(&state, function->body->last);
}
