// passes.c: runs one step of the code generator on each function of a module, as a pass.
#include "amdgpu/codegen/code.h"

#include "codegen.def.h"
#include "ir/context.h"
#include "weft/pass.h"

// It has one or the other, or neither if all it does is to expand.
typedef struct step {
  bool (*on_values)(weft_amdgpu_function *function);
  bool (*on_code)(weft_code *code);
} step;

static bool take_step(weft_amdgpu_function *function, step what) {
  if (what.on_values)
    return weft_amdgpu_is_expanded(function) || what.on_values(function);
  weft_code *code = weft_amdgpu_prepare(function) ? weft_amdgpu_expand(function) : NULL;
  return code && (!what.on_code || what.on_code(code)) && weft_code_write_back(code);
}

// Goes on after an error, to report the first in each function.
static bool run_step(weft_pass *pass, step what) {
  weft_context *context = pass->context;
  weft_symbols *symbols = weft_amdgpu_inline_calls(context, pass->op) ? weft_symbols_create(context) : NULL;
  if (!symbols)
    return false;
  bool ok = true;
  for (weft_op *op = weft_walk_next(pass->op, pass->op); op && !context->heap.exhausted;
       op = weft_walk_skip(pass->op, op)) {
    if (!weft_op_is(op, &weft_low_func_def_info) && !weft_op_is(op, &weft_low_kernel_def_info))
      continue;
    weft_arena arena = {.heap = &context->heap};
    weft_amdgpu_function function = {.context = context, .arena = &arena, .symbols = symbols, .op = op};
    ok &= weft_amdgpu_open(&function) && take_step(&function, what);
    weft_arena_free(&arena);
  }
  weft_symbols_destroy(symbols);
  return ok && !context->heap.exhausted;
}

static bool schedule_for_good(weft_amdgpu_function *function) {
  const weft_attr *set = weft_amdgpu_order(function) ? weft_attr_unit(function->context) : NULL;
  return set && weft_op_set_attr(function->context, function->op, WEFT_STR("scheduled"), set);
}

bool weft_codegen_low_lower_abi_run(weft_pass *pass) {
  return run_step(pass, (step){.on_values = weft_amdgpu_lower_abi});
}
bool weft_codegen_low_schedule_run(weft_pass *pass) { return run_step(pass, (step){.on_values = schedule_for_good}); }
bool weft_codegen_low_allocate_run(weft_pass *pass) {
  return run_step(pass, (step){.on_values = weft_amdgpu_allocate});
}
bool weft_codegen_low_expand_run(weft_pass *pass) { return run_step(pass, (step){0}); }
bool weft_codegen_low_pair_run(weft_pass *pass) { return run_step(pass, (step){.on_code = weft_code_pair}); }
bool weft_codegen_low_avoid_hazards_run(weft_pass *pass) {
  return run_step(pass, (step){.on_code = weft_code_avoid_hazards});
}
bool weft_codegen_low_insert_waits_run(weft_pass *pass) {
  return run_step(pass, (step){.on_code = weft_code_insert_waits});
}
bool weft_codegen_low_insert_delays_run(weft_pass *pass) {
  return run_step(pass, (step){.on_code = weft_code_insert_delays});
}
