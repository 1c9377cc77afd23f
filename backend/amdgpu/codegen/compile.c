// compile.c: runs the steps of the code generator, in their order.
#include "amdgpu/codegen/code.h"

// What avoids a hazard may read a register, so it comes before the waits.
static bool finish(weft_code *code) {
  return weft_code_pair(code) && weft_code_avoid_hazards(code) && weft_code_insert_waits(code) &&
         weft_code_insert_delays(code) && weft_code_lay_out(code);
}

bool weft_amdgpu_order(weft_amdgpu_function *function) {
  bool is_done = weft_amdgpu_is_expanded(function) || weft_op_attr(function->op, WEFT_STR("scheduled"));
  return weft_amdgpu_lower_abi(function) && (is_done || weft_amdgpu_schedule(function));
}

bool weft_amdgpu_prepare(weft_amdgpu_function *function) {
  bool is_expanded = weft_amdgpu_is_expanded(function);
  if (!weft_amdgpu_order(function))
    return false;
  if (function->peak && !weft_amdgpu_find_peak(function, function->peak))
    return false;
  return is_expanded || weft_amdgpu_allocate(function);
}

weft_code *weft_amdgpu_compile(weft_amdgpu_function *function) {
  weft_code *code = weft_amdgpu_prepare(function) ? weft_amdgpu_expand(function) : NULL;
  return code && finish(code) ? code : NULL;
}
