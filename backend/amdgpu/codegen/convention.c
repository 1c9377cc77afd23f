// convention.c: deals out the registers of a calling convention to a function's arguments and results.
//
// Each unit takes the next register of its class, with no regard for alignment or for the gaps between ranges.
#include "amdgpu/codegen/codegen.h"

#include <assert.h>

bool weft_amdgpu_is_among(weft_isa_ranges ranges, const weft_isa_class *registers, uint32_t number) {
  for (uint32_t i = 0; i < ranges.count; i++)
    if (ranges.items[i].registers == registers && ranges.items[i].first <= number && number <= ranges.items[i].last)
      return true;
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
  return to->move && to->bits == from->bits && to->move->operands.items[1]->classes & weft_isa_class_bit(isa, from);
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

const weft_passage *weft_amdgpu_passages(weft_amdgpu_function *function, const weft_op *op, weft_type_list types,
                                         bool are_results) {
  weft_isa_ranges ranges = are_results ? function->convention->results : function->convention->arguments;
  const char *noun = are_results ? "result" : "argument";
  uint32_t dealt[WEFT_ISA_CLASS_LIMIT] = {0};
  weft_passage *passages = WEFT_NEW(function->arena, weft_passage, types.count);
  for (uint32_t i = 0; passages && i < types.count; i++) {
    weft_low_run run = weft_amdgpu_run(function, types.items[i]);
    assert(run.registers); // the function has been verified
    const weft_isa_class *carrier = carrier_of(ranges, run, are_results);
    if (!carrier) {
      weft_op_report(function->context, op, "cannot be compiled: %s #%u is in '%s', which cannot be passed", noun, i,
                     run.registers->name);
      return NULL;
    }
    weft_isa_value *units = WEFT_NEW(function->arena, weft_isa_value, run.units);
    if (!(passages[i] = units))
      return NULL;
    for (uint32_t unit = 0; unit < run.units; unit++) {
      if (find_register(ranges, carrier, dealt[carrier - run.isa->classes.items]++, &units[unit]))
        continue;
      weft_op_report(function->context, op,
                     "cannot be compiled: no '%s' is left for %s #%u, and the stack is not supported", carrier->name,
                     noun, i);
      return NULL;
    }
  }
  return passages;
}

const weft_passage *weft_amdgpu_passages_at(weft_amdgpu_function *function, const weft_op *op, bool of_results) {
  uint32_t count = of_results ? op->result_count : op->operand_count;
  const weft_type **types = WEFT_NEW(function->arena, const weft_type *, count);
  for (uint32_t i = 0; types && i < count; i++)
    types[i] = of_results ? op->results[i].type : op->operands[i].value->type;
  bool are_results = of_results || weft_op_is(op, &weft_low_return_info);
  return types ? weft_amdgpu_passages(function, op, (weft_type_list){types, count}, are_results) : NULL;
}
