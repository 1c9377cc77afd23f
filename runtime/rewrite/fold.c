// fold.c: runs the `eval` of an op on its constant operands, element by element.
//
// Poison comes out only if it went in. Where a broken promise such as `nsw` would make it, the plain value will do;
// where there is no such value, as for a shift that is too long, the op stays.
#include "rewrite/formula.h"

weft_scalar weft_eval_result(weft_frame frame, const weft_op_info *op, uint32_t result) {
  for (uint32_t i = 0; i < op->operands.count; i++)
    if (op->algebra->strict >> i & 1 && frame.variables[i].state == WEFT_SCALAR_POISON)
      return WEFT_POISON;
  frame.target = frame.variables[weft_first_result_place(op) + result].type;
  return weft_scalar_as(frame.context, weft_formula_value(&frame, op->algebra->eval.items[result]), frame.target);
}

// One element of one result.
static weft_scalar fold_element(weft_context *context, const weft_op *op, uint32_t result, size_t index) {
  const weft_op_info *info = op->kind->info;
  weft_scalar *places = WEFT_NEW(&context->scratch, weft_scalar, weft_place_count(info)), *place = places;
  if (!places)
    return WEFT_UNDEFINED;
  for (uint32_t i = 0; i < op->operand_count; i++)
    *place++ = weft_scalar_of_element(context, weft_value_constant(op->operands[i].value), index);
  for (uint32_t i = 0; i < info->definition.slots.count; i++)
    *place++ = weft_scalar_of_slot(context, weft_op_slot(op, i));
  for (uint32_t i = 0; i < op->result_count; i++)
    place++->type = weft_type_element(op->results[i].type);
  return weft_eval_result((weft_frame){.context = context, .variables = places, .refines_poison = true}, info, result);
}

// A result whose elements may differ.
static const weft_attr *fold_dense(weft_context *context, const weft_op *op, uint32_t result) {
  const weft_type *type = op->results[result].type;
  int64_t count = type->kind == WEFT_TYPE_VECTOR || type->kind == WEFT_TYPE_TENSOR ? weft_type_element_count(type) : -1;
  if (count < 0 || !weft_type_width(type->type))
    return NULL;
  size_t size = weft_type_storage_size(type->type);
  char *data = weft_arena_zeroed(&context->scratch, (size_t)count, size);
  for (size_t i = 0; data && i < (size_t)count; i++) {
    weft_arena_mark mark = weft_arena_save(&context->scratch);
    weft_scalar element = fold_element(context, op, result, i);
    if (!element.words)
      return NULL;
    memcpy(data + i * size, element.words, size);
    weft_arena_rewind(&context->scratch, mark);
  }
  return data ? weft_attr_dense(context, type, (weft_str){data, (size_t)count * size}) : NULL;
}

bool weft_fold(weft_context *context, const weft_op *op, const weft_attr **results) {
  const weft_attr *poison = NULL;
  bool is_foldable = true, is_uniform = true;
  for (uint32_t i = 0; i < op->operand_count; i++) {
    const weft_attr *constant = weft_value_constant(op->operands[i].value);
    bool is_dense = weft_attr_is(constant, WEFT_ATTR_DENSE), is_alike = weft_constant_is_uniform(constant);
    if (!poison && op->kind->info->algebra->strict >> i & 1 && weft_constant_is_poison(constant))
      poison = constant;
    is_foldable &= is_dense ? weft_op_has(op, WEFT_TRAIT_ELEMENTWISE) : is_alike;
    is_uniform &= is_alike;
  }
  for (uint32_t i = 0; i < op->result_count; i++) {
    if (poison || !is_foldable)
      results[i] = poison;
    else if (is_uniform)
      results[i] = weft_scalar_constant(context, fold_element(context, op, i, 0), op->results[i].type);
    else
      results[i] = fold_dense(context, op, i);
    if (!results[i])
      return false;
  }
  return true;
}
