// convention.c: deals out the registers of a calling convention to a function's arguments and results.
//
// Each unit takes the next register of its class, with no regard for alignment or for the gaps between ranges.
#include "amdgpu/codegen/codegen.h"

#include <assert.h>

#include "low.def.h"

bool weft_amdgpu_is_preserved(const weft_amdgpu_function *function, const weft_isa_class *registers, uint32_t number) {
  for (uint32_t i = 0; i < function->convention->preserved.count; i++) {
    const weft_isa_range *range = &function->convention->preserved.items[i];
    if (range->registers == registers && range->first <= number && number <= range->last)
      return true;
  }
  return false;
}

// Finds register `index` among those that the ranges have of a class.
static bool find_register(weft_isa_ranges ranges, const weft_isa_class *registers, uint32_t index,
                          weft_isa_value *found) {
  for (uint32_t i = 0; i < ranges.count; i++) {
    const weft_isa_range *range = &ranges.items[i];
    if (range->registers != registers)
      continue;
    *found = (weft_isa_value){registers, range->first + index, 0};
    if (found->number <= range->last)
      return true;
    index -= range->last - range->first + 1;
  }
  return false;
}

static bool can_copy(const weft_isa *isa, const weft_isa_class *to, const weft_isa_class *from) {
  return to->move && to->bits == from->bits && to->move->operands.items[1].classes & weft_isa_class_bit(isa, from);
}

// The class that carries a value: its own, or for a result, one that it can be copied to. NULL if there is none.
static const weft_isa_class *carrier_of(weft_isa_ranges ranges, weft_low_run run, bool is_result) {
  const weft_isa_class *carrier = NULL;
  for (uint32_t i = 0; i < ranges.count; i++) {
    const weft_isa_class *registers = ranges.items[i].registers;
    if (registers == run.registers || (!carrier && is_result && can_copy(run.isa, registers, run.registers)))
      carrier = registers;
  }
  return carrier;
}

// Returns a passage for each of the types, or NULL.
static const weft_passage *deal(const weft_amdgpu_function *function, weft_type_list types, bool is_result) {
  weft_isa_ranges ranges = is_result ? function->convention->results : function->convention->arguments;
  const char *noun = is_result ? "result" : "argument";
  uint32_t dealt[WEFT_ISA_CLASS_LIMIT] = {0};
  weft_passage *passages = WEFT_NEW(function->arena, weft_passage, types.count);
  for (uint32_t i = 0; passages && i < types.count; i++) {
    weft_low_run run = weft_low_run_of(function->context, types.items[i]);
    assert(run.registers); // the function has been verified
    const weft_isa_class *carrier = carrier_of(ranges, run, is_result);
    if (!carrier) {
      weft_op_report(function->context, function->op, "cannot be compiled: %s #%u is in '%s', which cannot be passed",
                     noun, i, run.registers->name);
      return NULL;
    }
    weft_isa_value *units = WEFT_NEW(function->arena, weft_isa_value, run.units);
    if (!(passages[i] = units))
      return NULL;
    for (uint32_t unit = 0; unit < run.units; unit++) {
      if (find_register(ranges, carrier, dealt[carrier - run.isa->classes.items]++, &units[unit]))
        continue;
      weft_op_report(function->context, function->op,
                     "cannot be compiled: no '%s' is left for %s #%u, and the stack is not supported", carrier->name,
                     noun, i);
      return NULL;
    }
  }
  return passages;
}

bool weft_amdgpu_find_passages(weft_amdgpu_function *function) {
  const weft_type *signature = weft_low_func_def_function_type(function->op);
  function->arguments = deal(function, weft_type_inputs(signature), false);
  function->results = function->arguments ? deal(function, weft_type_results(signature), true) : NULL;
  return function->results != NULL;
}
