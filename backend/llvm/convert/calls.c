// calls.c: lowers calls, returns and the addresses of functions.
//
// An unranked memref points at a ranked descriptor, which usually is on the stack. A function that returns one moves
// that to the heap, and its caller moves it to its own stack.
#include "llvm/convert/calling.h"

#include "dialects/func.h"
#include "func.def.h"
#include "ir/lists.h"
#include "to_llvm.def.h"

// ---- Unranked results

static weft_value *move_descriptor(weft_conversion *conversion, const weft_builder *builder, const weft_type *memref,
                                   weft_value *unranked, bool to_heap) {
  const weft_type *pointer = weft_llvm_state_of(conversion)->pointer;
  weft_value *size = weft_llvm_descriptor_size(conversion, builder, memref, unranked);
  weft_value *copy =
      to_heap
          ? weft_op_result(weft_llvm_call_library(conversion, builder, "malloc", (weft_value_list){&size, 1}, pointer))
          : weft_llvm_make_alloca(builder, weft_type_integer(conversion->context, 8, WEFT_SIGNLESS), size);
  weft_value *source = weft_llvm_make_extract(builder, unranked, WEFT_LLVM_AT(WEFT_LLVM_RANKED));
  if (!weft_llvm_make_memcpy(builder, copy, source, size) ||
      (!to_heap && !weft_llvm_call_library(conversion, builder, "free", (weft_value_list){&source, 1}, NULL)))
    return NULL;
  weft_value *moved = weft_llvm_make_poison(builder, unranked->type);
  weft_value *rank = weft_llvm_make_extract(builder, unranked, WEFT_LLVM_AT(WEFT_LLVM_RANK));
  moved = weft_llvm_make_insert(builder, moved, rank, WEFT_LLVM_AT(WEFT_LLVM_RANK));
  return weft_llvm_make_insert(builder, moved, copy, WEFT_LLVM_AT(WEFT_LLVM_RANKED));
}

// ---- Returns

static weft_value *returned(weft_conversion *conversion, const weft_builder *builder, weft_value *value, bool is_bare) {
  weft_value *converted = weft_conversion_value(conversion, value);
  if (value->type->kind == WEFT_TYPE_UNRANKED_MEMREF)
    return converted && !is_bare ? move_descriptor(conversion, builder, value->type, converted, true) : NULL;
  return is_bare && weft_llvm_is_static_memref(conversion->context, value->type)
             ? weft_llvm_make_extract(builder, converted, WEFT_LLVM_AT(WEFT_LLVM_ALLOCATED))
             : converted;
}

static weft_value *pack(const weft_builder *builder, weft_value *const *values, uint32_t count) {
  weft_type_list types = weft_value_types(builder->context, (weft_value_list){values, count});
  weft_value *packed = types.items ? weft_llvm_make_poison(builder, weft_llvm_struct(builder->context, types)) : NULL;
  for (uint32_t i = 0; i < count; i++)
    packed = weft_llvm_make_insert(builder, packed, values[i], WEFT_LLVM_AT(i));
  return packed;
}

bool weft_to_llvm_return_lower(weft_conversion *conversion, weft_op *op) {
  weft_builder builder = weft_conversion_before(conversion, op);
  bool is_bare = weft_llvm_is_bare(conversion, weft_op_parent(op)->extra);
  uint32_t count = op->operand_count;
  weft_value **values = WEFT_NEW(&conversion->context->scratch, weft_value *, count + 1);
  if (!values || !weft_conversion_values(conversion, weft_op_operands(op)).items)
    return false;
  for (uint32_t i = 0; is_bare && count > 1 && i < count; i++) // such results have no struct to go in
    if (!weft_llvm_whole_type(conversion, op->operands[i].value->type, true))
      return false;
  for (uint32_t i = 0; i < count; i++)
    if (!(values[i] = returned(conversion, &builder, op->operands[i].value, is_bare)))
      return false;
  weft_value *result = count > 1 ? pack(&builder, values, count) : *values;
  weft_op *lowered = result || !count ? weft_llvm_return_build(&builder, result) : NULL;
  if (lowered)
    lowered->extra = op->extra;
  return weft_conversion_replace_op(conversion, op, lowered);
}

// ---- Calls

// The callee's address comes first, if it is an operand.
static weft_value_list lower_arguments(weft_conversion *conversion, const weft_builder *builder, const weft_op *op,
                                       const weft_llvm_signature *signature) {
  weft_value_list given = weft_conversion_values(conversion, weft_op_operands(op));
  weft_value **arguments = WEFT_NEW(&conversion->context->scratch, weft_value *, signature->inputs.count + 1);
  uint32_t count = 0;
  for (uint32_t i = 0; arguments && i < given.count; i++) {
    if (!weft_type_is_memref(op->operands[i].value->type)) {
      arguments[count++] = given.items[i];
    } else if (signature->is_bare) {
      arguments[count++] = weft_llvm_make_extract(builder, given.items[i], WEFT_LLVM_AT(WEFT_LLVM_ALIGNED));
    } else {
      weft_value_list parts = weft_llvm_descriptor_unpack(builder, given.items[i]);
      for (uint32_t k = 0; k < parts.count; k++)
        arguments[count++] = parts.items[k];
    }
  }
  return (weft_value_list){given.items && !conversion->context->heap.exhausted ? arguments : NULL, count};
}

static bool replace_results(weft_conversion *conversion, const weft_builder *builder, weft_op *op, weft_op *call,
                            bool is_bare) {
  weft_value **values = WEFT_NEW(&conversion->context->scratch, weft_value *, op->result_count);
  for (uint32_t i = 0; values && i < op->result_count; i++)
    values[i] = op->result_count > 1 ? weft_llvm_make_extract(builder, call->results, WEFT_LLVM_AT(i)) : call->results;
  for (uint32_t i = 0; values && i < op->result_count; i++) {
    const weft_type *type = op->results[i].type;
    if (type->kind == WEFT_TYPE_UNRANKED_MEMREF)
      values[i] = move_descriptor(conversion, builder, type, values[i], false);
    else if (is_bare && type->kind == WEFT_TYPE_MEMREF)
      values[i] = weft_llvm_descriptor_of_static(conversion, builder, type, values[i], values[i]);
  }
  return weft_conversion_replace(conversion, op, values);
}

// Those of parameters and results are kept if each still has its place.
static bool lower_call_attrs(weft_context *context, const weft_op *op, weft_op *call) {
  static const char *const dropped[] = {"callee", "operandSegmentSizes", NULL};
  const weft_attr **slots = weft_op_slots(call);
  for (uint32_t i = 0; i < op->kind->slot_count; i++) {
    int slot = weft_op_slots(op)[i] ? weft_op_kind_find_slot(call->kind, weft_attr_bytes(op->kind->slot_names[i])) : -1;
    if (slot >= 0)
      slots[slot] = weft_op_slots(op)[i];
  }
  const weft_attr **arg_attrs = &slots[WEFT_LLVM_CALL_ARG_ATTRS_SLOT],
                  **res_attrs = &slots[WEFT_LLVM_CALL_RES_ATTRS_SLOT];
  if (*arg_attrs && (*arg_attrs)->count != call->operand_count - !weft_llvm_call_callee(call))
    *arg_attrs = NULL;
  if (*res_attrs && (*res_attrs)->count != call->result_count)
    *res_attrs = NULL;
  return !op->extra || weft_llvm_give_attrs(context, call, op->extra, dropped);
}

static bool is_variadic(const weft_llvm_symbol *callee) {
  return weft_attr_is_a(callee->function_type, &weft_llvm_func_type_info)
             ? weft_llvm_func_type_is_variadic(callee->function_type)
             : weft_func_is_variadic(callee->attrs);
}

static const weft_type *type_of_call(weft_context *context, const weft_op *op) {
  weft_type_list inputs = weft_operand_types(context, op), results = weft_result_types(context, op);
  return inputs.items && results.items ? weft_type_function(context, inputs, results) : NULL;
}

bool weft_to_llvm_call_lower(weft_conversion *conversion, weft_op *op) {
  weft_context *context = conversion->context;
  const weft_attr *name = weft_op_is(op, &weft_func_call_info) ? weft_func_call_callee(op)->children[0] : NULL;
  const weft_llvm_symbol *callee = weft_llvm_find_symbol(conversion, op, name);
  weft_llvm_signature signature = {name ? type_of_call(context, op) : op->operands->value->type,
                                   .is_bare = weft_llvm_is_bare(conversion, callee ? callee->attrs : NULL)};
  if (!signature.original || !weft_llvm_lower_signature(conversion, &signature))
    return false;
  weft_builder builder = weft_conversion_before(conversion, op);
  weft_value_list arguments = lower_arguments(conversion, &builder, op, &signature);
  weft_op *call = arguments.items ? weft_llvm_make_call(&builder, name, arguments, signature.result) : NULL;
  if (!call)
    return false;
  if (callee && weft_attr_is_a(callee->convention, &weft_llvm_cconv_attr_info))
    weft_op_slots(call)[WEFT_LLVM_CALL_C_CONV_SLOT] = callee->convention;
  if (callee && is_variadic(callee))
    weft_op_slots(call)[WEFT_LLVM_CALL_VAR_CALLEE_TYPE_SLOT] =
        weft_llvm_function(context, signature.inputs, signature.result, true);
  return lower_call_attrs(context, op, call) && weft_llvm_check_attrs(context, call, op) &&
         replace_results(conversion, &builder, op, call, signature.is_bare);
}

// A function that is left as it is has no address.
bool weft_to_llvm_address_lower(weft_conversion *conversion, weft_op *op) {
  const weft_attr *reference = weft_func_constant_value(op);
  const weft_llvm_symbol *function = weft_llvm_find_symbol(conversion, op, reference->children[0]);
  weft_llvm_signature signature = {op->results->type,
                                   .is_bare = weft_llvm_is_bare(conversion, function ? function->attrs : NULL)};
  if (!weft_llvm_lower_signature(conversion, &signature))
    return false;
  weft_builder builder = weft_conversion_before(conversion, op);
  weft_op *address = weft_llvm_mlir_addressof_build(&builder, reference, weft_llvm_state_of(conversion)->pointer);
  if (address)
    address->extra = op->extra;
  return weft_conversion_replace_op(conversion, op, address);
}
