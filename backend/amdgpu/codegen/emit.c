// emit.c: turns a function whose values all have places into instructions.
//
// The body is emitted in the order written. Before it come the convention's entry and the moves that take arguments to
// their places; after it, the moves of the results and the convention's exit.
#include "amdgpu/codegen/codegen.h"

typedef struct emitter {
  const weft_amdgpu_function *function;
  weft_isa_target target;
  weft_amdgpu_stream stream;
} emitter;

// `op` is where an error goes.
static bool emit_step(const emitter *state, const weft_op *op, const weft_isa_step *step) {
  weft_context *context = state->function->context;
  weft_mc_packet packet = {1, {{*step, NULL}}};
  weft_mc_problem problem;
  if (weft_mc_choose_form(&state->target, &packet, &problem)) {
    state->stream.put(&state->target, &packet, state->stream.out);
    return true;
  }
  weft_buffer reason = {.heap = state->function->arena->heap};
  weft_mc_describe(&state->target, &problem, &reason);
  weft_op_report(context, op, "cannot be encoded: %.*s", WEFT_STR_ARG(weft_buffer_text(&reason)));
  weft_buffer_free(&reason);
  return false;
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
  return (weft_isa_value){run.registers, run.place, 0};
}

static bool emit_op(const emitter *state, const weft_op *op) {
  const weft_isa_key *key = weft_low_key_of(state->function->context, op);
  if (!key)
    return true;
  weft_isa_step step;
  weft_isa_step_start(&step, state->target.isa, key->instruction);
  for (uint32_t i = 0; i < key->results.count; i++)
    step.values[key->results.items[i]] = place_of(state, &op->results[i]);
  for (uint32_t i = 0; i < key->sources.count; i++)
    step.values[key->sources.items[i]] = place_of(state, op->operands[i].value);
  for (uint32_t i = 0; i < key->settings.count; i++)
    step.values[key->settings.items[i].operand] =
        (weft_isa_value){.number = weft_low_setting_of(op, key, &key->settings.items[i])};
  return emit_step(state, op, &step);
}

// ---- Arguments and results

// Adds a move for each unit of a value: from its passage if it is arriving, and else to it.
static bool add_moves(const emitter *state, const weft_value *value, weft_passage passage, bool is_arriving,
                      weft_moves *moves) {
  weft_low_run run = weft_low_run_of(state->function->context, value->type);
  for (uint32_t unit = 0; unit < run.units; unit++) {
    weft_isa_value place = {run.registers, (int64_t)run.place + unit, 0};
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
    weft_isa_step step;
    weft_isa_step_start(&step, state->target.isa, move.to.registers->move);
    step.values[0] = move.to;
    step.values[1] = move.from;
    ok = emit_step(state, op, &step);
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
  const emitter state = {
      function, {function->target.isa, function->target.set->features, function->target.wave_size}, stream};
  bool ok = emit_entry(&state);
  for (const weft_op *op = function->body->first; ok && op->next; op = op->next)
    ok = emit_op(&state, op);
  return ok && emit_exit(&state, function->body->last);
}
