// admit.c: refuses the functions that the back end cannot yet compile correctly, so that later steps need not ask.
#include "amdgpu/codegen/codegen.h"

#include "low.def.h"

static bool refuse(const weft_amdgpu_function *function, const weft_op *op, const char *reason) {
  return weft_op_error(function->context, op, "cannot be compiled: %s", reason);
}

// Why the header asks for what cannot be done, or NULL. Keeping the order as written satisfies every schedule.
static const char *header_problem(const weft_amdgpu_function *function) {
  const weft_op *op = function->op;
  int64_t abi = weft_enum_value(&weft_low_export_abi_kind_info, weft_low_func_def_abi(op));
  int64_t cc = weft_enum_value(&weft_low_calling_conv_info, weft_low_func_def_cc(op));
  if (!function->target.isa->conventions.count)
    return "its machine declares no calling convention";
  if (abi > WEFT_LOW_EXPORT_ABI_KIND_UNKNOWN && abi != WEFT_LOW_EXPORT_ABI_KIND_OBJECT_FUNCTION)
    return "the only ABI that is supported is 'object_function'";
  if (weft_dict_count(weft_low_func_def_abi_attrs(op)))
    return "the ABI has no options";
  if (weft_dict_count(weft_low_func_def_abi_layout(op)))
    return "'abi_layout' is not supported";
  if (cc == WEFT_LOW_CALLING_CONV_INITIALIZER || cc == WEFT_LOW_CALLING_CONV_DEINITIALIZER)
    return "initializers and deinitializers are not supported";
  if (function->body->next)
    return "only functions of one block are supported";
  return NULL;
}

// The classes that the convention keeps some register of.
static uint32_t preserved_classes(const weft_amdgpu_function *function) {
  uint32_t classes = 0;
  for (uint32_t i = 0; i < function->convention->preserved.count; i++)
    classes |= weft_isa_class_bit(function->target.isa, function->convention->preserved.items[i].registers);
  return classes;
}

static const char *op_problem(const weft_amdgpu_function *function, const weft_op *op, uint32_t preserved) {
  const weft_isa_key *key = weft_low_key_of(function->context, op);
  if (!key)
    return weft_op_is(op, &weft_low_return_info) || weft_op_is(op, &weft_low_schedule_phase_info)
               ? NULL
               : "it is not a machine instruction";
  if (key->instruction->effects & WEFT_ISA_JUMP)
    return "only 'low.return' may leave a function";
  if (key->instruction->effects & (WEFT_ISA_LOAD | WEFT_ISA_STORE) || key->instruction->counts.count)
    return "waiting for memory is not supported";
  if (key->instruction->effects & WEFT_ISA_CONTROL)
    return "it uses state of the machine that is not followed";
  for (uint32_t i = 0; i < function->target.isa->categories.count; i++)
    if (key->instruction->categories >> i & 1 && function->target.isa->categories.items[i].has_hazards)
      return "mending its hazards is not supported";
  if (key->clobbers & preserved)
    return "it overwrites a register that the function must preserve";
  return NULL;
}

bool weft_amdgpu_admit(weft_amdgpu_function *function, weft_symbols *symbols) {
  if (!weft_low_target_of(function->context, symbols, function->op, &function->target))
    return false;
  function->body = weft_low_func_def_body(function->op)->first;
  function->convention = function->target.isa->conventions.items;
  const char *problem = header_problem(function);
  if (problem)
    return refuse(function, function->op, problem);
  uint32_t preserved = preserved_classes(function);
  for (const weft_op *op = function->body->first; op; op = op->next)
    if ((problem = op_problem(function, op, preserved)))
      return refuse(function, op, problem);
  return weft_amdgpu_find_passages(function);
}
