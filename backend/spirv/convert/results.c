// results.c: what `--emit=spirv` lowers and the passes leave, as mlir-opt's do: several results, and assertions.
//
// Only `--emit=spirv` demands a full conversion, which is how these hooks tell. Several results become one struct.
#include "spirv/convert/lowering.h"

#include "ir/lists.h"

static bool is_writing(const weft_conversion *conversion) { return conversion->demand == WEFT_CONVERSION_FULL; }

// NULL to decline.
static const weft_type *struct_of(weft_conversion *conversion, weft_type_list types) {
  weft_context *context = conversion->context;
  const weft_attr **members =
      is_writing(conversion) ? WEFT_NEW(&context->scratch, const weft_attr *, types.count) : NULL;
  if (!members || !types.items)
    return NULL;
  for (uint32_t i = 0; i < types.count; i++) {
    const weft_type *type = weft_conversion_type(conversion, types.items[i]);
    if (weft_attr_is_a(type, &weft_spirv_ptr_type_info)) {
      weft_conversion_refuse(conversion, "a pointer cannot be one of several results");
      return NULL;
    }
    if (!type || !(members[i] = weft_spirv_member_attr_get(context, type, NULL)))
      return NULL;
  }
  return weft_spirv_struct_type_get(context, weft_attr_array(context, (weft_attr_list){members, types.count}));
}

bool weft_to_spirv_pack_function_lower(weft_conversion *conversion, weft_op *op) {
  weft_context *context = conversion->context;
  const weft_type *old = weft_func_func_function_type(op), *packed = struct_of(conversion, weft_type_results(old));
  const weft_type *type =
      packed ? weft_type_function(context, weft_type_inputs(old), (weft_type_list){&packed, 1}) : NULL;
  weft_op_parts parts = weft_op_parts_of(context, op);
  weft_op *function = type ? weft_op_remake(context, op, &parts) : NULL;
  return function && weft_op_set_attr(context, function, WEFT_STR("function_type"), type) &&
         weft_op_set_attr(context, function, WEFT_STR("res_attrs"), NULL) &&
         weft_conversion_replace_op(conversion, op, function);
}

bool weft_to_spirv_pack_return_lower(weft_conversion *conversion, weft_op *op) {
  const weft_type *type = struct_of(conversion, weft_operand_types(conversion->context, op));
  if (!type)
    return false;
  weft_builder builder = weft_conversion_before(conversion, op);
  weft_value_list values = weft_conversion_values(conversion, weft_func_return_operands(op));
  weft_op *packed = values.items ? weft_spirv_composite_construct_build(&builder, values, type) : NULL;
  return packed && weft_conversion_replace_op(conversion, op, weft_spirv_return_value_build(&builder, packed->results));
}

bool weft_to_spirv_pack_call_lower(weft_conversion *conversion, weft_op *op) {
  weft_context *context = conversion->context;
  const weft_type *type = struct_of(conversion, weft_conversion_result_types(conversion, op));
  if (!type)
    return false;
  weft_builder builder = weft_conversion_before(conversion, op);
  weft_value_list arguments = weft_conversion_values(conversion, weft_func_call_operands(op));
  weft_op *call = arguments.items
                      ? weft_spirv_function_call_build(&builder, NULL, NULL, weft_func_call_callee(op), arguments, type)
                      : NULL;
  weft_value **results = call ? WEFT_NEW(&context->scratch, weft_value *, op->result_count) : NULL;
  for (uint32_t i = 0; results && i < op->result_count; i++)
    results[i] = weft_spirv_part(&builder, call->results, i);
  return results && weft_conversion_replace(conversion, op, results);
}

bool weft_to_spirv_drop_assertion_lower(weft_conversion *conversion, weft_op *op) {
  if (!is_writing(conversion))
    return false;
  weft_report(conversion->context, WEFT_WARNING, op->loc, "SPIR-V cannot stop a program, so this is not checked");
  return weft_conversion_replace(conversion, op, NULL);
}

bool weft_to_spirv_refuse_pointer_lower(weft_conversion *conversion, weft_op *op) {
  (void)op;
  return weft_conversion_refuse(conversion, "SPIR-V has no pointers to functions, so every call must be direct");
}
