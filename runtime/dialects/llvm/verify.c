// verify.c: the conditions of llvm.def that walk into a type, or that depend on how a call names its callee.
#include "dialects/llvm/llvm.h"

#include "ir/fields.h"
#include "weft/symbol.h"
#include "weft/text.h"
#include "weft/verify.h"

// ---- Constants

// A float that LLVM lacks is held in an integer of its width.
static bool holds_scalar(const weft_type *type, const weft_type *given) {
  if (given->kind == WEFT_TYPE_COMPLEX)
    return !weft_llvm_part_type(type, 2) && weft_llvm_part_type(type, 0) == weft_llvm_part_type(type, 1) &&
           type->kind == WEFT_TYPE_DIALECT && weft_llvm_part_type(type, 0) &&
           holds_scalar(weft_llvm_part_type(type, 0), given->type);
  if (given->kind == WEFT_TYPE_FLOAT)
    return type == given || weft_type_is_signless(type, weft_type_width(given));
  return given->kind <= WEFT_TYPE_INDEX && type->kind == WEFT_TYPE_INTEGER;
}

// Divides a count of elements by a size. It gives -1 if that leaves some over.
static int64_t per_item(int64_t count, int64_t size) {
  return count < 0 || size < 0 ? -1 : !size ? (count ? -1 : 0) : count % size ? -1 : count / size;
}

static bool holds_elements(const weft_type *type, const weft_type *shaped) {
  int64_t count = weft_type_is_ranked(shaped) ? weft_type_element_count(shaped) : -1;
  bool is_empty = false;
  for (; weft_attr_is_a(type, &weft_llvm_array_of_type_info); type = weft_llvm_array_of_type_element(type)) {
    is_empty |= !weft_llvm_array_of_type_count(type);
    count = per_item(count, weft_llvm_array_of_type_count(type));
  }
  if (type->kind == WEFT_TYPE_VECTOR && shaped->type->kind != WEFT_TYPE_VECTOR)
    count = per_item(count, weft_type_element_count(type));
  return count == !is_empty && holds_scalar(weft_type_element(type), weft_type_element(shaped->type));
}

static bool holds(const weft_type *type, const weft_attr *value) {
  if (value->kind == WEFT_ATTR_STRING)
    return weft_attr_is_a(type, &weft_llvm_array_of_type_info) && weft_llvm_array_of_type_count(type) == value->size &&
           weft_type_is_signless(weft_llvm_array_of_type_element(type), 8);
  if (value->kind == WEFT_ATTR_INTEGER || value->kind == WEFT_ATTR_FLOAT)
    return holds_scalar(type, value->type);
  return value->kind >= WEFT_ATTR_DENSE && value->kind <= WEFT_ATTR_RESOURCE && holds_elements(type, value->type);
}

static bool check_value(weft_context *context, const weft_op *op, const weft_type *type, const weft_attr *value) {
  return !value || holds(type, value) ||
         weft_op_error(context, op, "has the value %s, which does not fit %s", weft_attr_text(context, value),
                       weft_attr_text(context, type));
}

bool weft_llvm_mlir_constant_verify(weft_context *context, weft_symbols *symbols, weft_op *op) {
  (void)symbols;
  return check_value(context, op, op->results->type, weft_llvm_mlir_constant_value(op));
}

bool weft_llvm_mlir_global_verify(weft_context *context, weft_symbols *symbols, weft_op *op) {
  (void)symbols;
  return check_value(context, op, weft_llvm_mlir_global_global_type(op), weft_llvm_mlir_global_value(op));
}

// ---- Aggregates and memory

static bool check_part(weft_context *context, const weft_op *op, const weft_attr *position, const weft_value *part) {
  const weft_type *container = op->operands->value->type;
  return (weft_attr_length(position) && weft_llvm_type_at(container, position) == part->type) ||
         weft_op_error(context, op, "needs %s at its position in %s", weft_attr_text(context, part->type),
                       weft_attr_text(context, container));
}

bool weft_llvm_extractvalue_verify(weft_context *context, weft_symbols *symbols, weft_op *op) {
  (void)symbols;
  return check_part(context, op, weft_llvm_extractvalue_position(op), op->results);
}

bool weft_llvm_insertvalue_verify(weft_context *context, weft_symbols *symbols, weft_op *op) {
  (void)symbols;
  return check_part(context, op, weft_llvm_insertvalue_position(op), weft_llvm_insertvalue_value(op));
}

bool weft_llvm_getelementptr_verify(weft_context *context, weft_symbols *symbols, weft_op *op) {
  (void)symbols;
  const weft_attr *indices = weft_llvm_getelementptr_raw_constant_indices(op);
  const weft_type *type = weft_llvm_getelementptr_elem_type(op);
  for (size_t i = 1; i < weft_attr_length(indices); i++) {
    const weft_type *part = weft_attr_is_a(type, &weft_llvm_array_of_type_info) ? weft_llvm_array_of_type_element(type)
                            : type->kind == WEFT_TYPE_VECTOR
                                ? type->type
                                : weft_llvm_part_type(type, weft_attr_int_item(indices, i));
    if (!part)
      return weft_op_error(context, op, "has an index, #%zu, that names no part of %s", i,
                           weft_attr_text(context, type));
    type = part;
  }
  return true;
}

// A volatile load is neither merged nor dropped.
uint32_t weft_llvm_load_effects(weft_context *context, weft_symbols *symbols, const weft_op *op) {
  (void)context;
  (void)symbols;
  return weft_llvm_load_volatile_(op) ? WEFT_ANY_EFFECT : weft_own_effects(op->kind->info);
}

// ---- Calls

static bool fits(weft_operands arguments, const weft_op *call, const weft_type *type) {
  const weft_type *signature = weft_llvm_func_type_signature(type);
  weft_type_list inputs = weft_type_inputs(signature), results = weft_type_results(signature);
  if (weft_llvm_func_type_is_variadic(type) ? arguments.count < inputs.count : arguments.count != inputs.count)
    return false;
  for (uint32_t i = 0; i < inputs.count; i++)
    if (arguments.items[i].value->type != inputs.items[i])
      return false;
  return results.count == call->result_count && (!results.count || *results.items == call->results->type);
}

bool weft_llvm_call_verify(weft_context *context, weft_symbols *symbols, weft_op *op) {
  const weft_attr *name = weft_llvm_call_callee(op);
  const weft_op *callee = name ? weft_symbols_resolve(symbols, op, name) : NULL;
  const weft_type *stated = weft_llvm_call_var_callee_type(op);
  const weft_type *type = weft_op_is(callee, &weft_llvm_func_info) ? weft_llvm_func_function_type(callee) : stated;
  weft_operands arguments = {op->operands + !name, op->operand_count - !name};
  if (type && stated != (weft_llvm_func_type_is_variadic(type) ? type : NULL))
    return weft_op_error(context, op,
                         "must state its callee's type with 'vararg' just if that is variadic, and it is %s",
                         weft_attr_text(context, type));
  return !type || fits(arguments, op, type) ||
         weft_op_error(context, op, "does not fit its callee's type, %s", weft_attr_text(context, type));
}
