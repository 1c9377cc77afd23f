// control.c: lowers functions, calls and switches.
#include "spirv/convert/lowering.h"

#include "ir/lists.h"

static bool has_one_result_at_most(weft_conversion *conversion, uint32_t count) {
  return count <= 1 || weft_conversion_refuse(conversion, "a function there has at most one result");
}

// Keeps an attribute that the new op has no field for as a discardable one.
static bool keep(weft_context *context, const weft_op *op, weft_op *made, weft_str name) {
  const weft_attr *value = weft_op_attr(op, name);
  return !value || weft_op_set_attr(context, made, name, value);
}

static const weft_attr *unless_empty(const weft_attr *list) { return list && list->count ? list : NULL; }

bool weft_to_spirv_function_lower(weft_conversion *conversion, weft_op *op) {
  weft_context *context = conversion->context;
  const weft_type *type = weft_func_func_function_type(op);
  weft_type_list inputs = weft_conversion_types(conversion, weft_type_inputs(type));
  weft_type_list results = weft_conversion_types(conversion, weft_type_results(type));
  if (!inputs.items || !results.items || !has_one_result_at_most(conversion, results.count))
    return false;
  weft_builder builder = weft_conversion_before(conversion, op);
  type = weft_type_function(context, inputs, results);
  weft_op *made = type ? weft_spirv_func_build(&builder, unless_empty(weft_func_func_arg_attrs(op)),
                                               unless_empty(weft_func_func_res_attrs(op)), type,
                                               weft_func_func_sym_name(op), NULL, NULL)
                       : NULL;
  weft_region *body = weft_func_func_body(op);
  if (!made || (body->first && !weft_conversion_block(conversion, body->first, NULL)))
    return false;
  weft_region_take(weft_spirv_func_body(made), body);
  bool ok = keep(context, op, made, WEFT_STR("sym_visibility")) && keep(context, op, made, WEFT_STR("no_inline"));
  for (uint32_t i = 0; ok && i < weft_dict_count(op->extra); i++)
    ok = keep(context, op, made, weft_attr_bytes(weft_dict_entry(op->extra, i).name));
  return ok && weft_conversion_replace_op(conversion, op, made);
}

bool weft_to_spirv_call_lower(weft_conversion *conversion, weft_op *op) {
  if (!has_one_result_at_most(conversion, op->result_count))
    return false;
  weft_type_list results = weft_conversion_result_types(conversion, op);
  weft_value_list arguments = weft_conversion_values(conversion, weft_func_call_operands(op));
  if (!results.items || !arguments.items)
    return false;
  weft_builder builder = weft_conversion_before(conversion, op);
  weft_op *made =
      weft_spirv_function_call_build(&builder, weft_func_call_arg_attrs(op), weft_func_call_res_attrs(op),
                                     weft_func_call_callee(op), arguments, results.count ? *results.items : NULL);
  if (!made)
    return false;
  made->extra = op->extra;
  return keep(conversion->context, op, made, WEFT_STR("no_inline")) && weft_conversion_replace_op(conversion, op, made);
}

// The case values as those of a selector that has been extended with zeros, or cut.
static const weft_attr *convert_cases(weft_context *context, const weft_attr *cases, const weft_type *selector) {
  uint32_t count = (uint32_t)weft_attr_length(cases);
  const weft_attr **items = WEFT_NEW(&context->scratch, const weft_attr *, count);
  for (uint32_t i = 0; items && i < count; i++) {
    const weft_attr *item = weft_attr_item(context, cases, i);
    if (!item || !(items[i] = weft_attr_integer(context, selector, (int64_t)*weft_attr_words(item))))
      return NULL;
  }
  const weft_type *type = weft_type_with_element(context, cases->type, selector);
  return items && type ? weft_attr_dense_of(context, type, (weft_attr_list){items, count}) : NULL;
}

static weft_value *convert_selector(weft_conversion *conversion, const weft_builder *builder, const weft_op *op) {
  weft_value *flag = weft_spirv_operand(conversion, op, 0);
  if (!flag || !weft_spirv_is_boolean(flag->type))
    return weft_spirv_extend(builder, flag, weft_type_width(op->operands->value->type), false);
  const weft_type *i32 = weft_type_integer(conversion->context, 32, WEFT_SIGNLESS);
  weft_value *zero = weft_spirv_splat(builder, i32, 0);
  return weft_spirv_choose(builder, flag, weft_spirv_splat(builder, i32, 1), zero);
}

// As mlir-opt has no such lowering, it is only for a full conversion.
bool weft_to_spirv_switch_lower(weft_conversion *conversion, weft_op *op) {
  if (conversion->demand != WEFT_CONVERSION_FULL)
    return false;
  weft_context *context = conversion->context;
  weft_builder builder = weft_conversion_before(conversion, op);
  weft_value *selector = convert_selector(conversion, &builder, op);
  weft_value_list usual = weft_conversion_values(conversion, weft_cf_switch_default_operands(op));
  weft_value_list passed = weft_conversion_values(conversion, weft_cf_switch_case_operands(op));
  weft_block_list blocks = weft_successor_blocks(context, op);
  const weft_attr *cases = weft_cf_switch_case_values(op);
  if (!selector || !usual.items || !passed.items || !blocks.items ||
      (cases && !(cases = convert_cases(context, cases, selector->type))))
    return false;
  weft_block_list arms = {blocks.items + 1, blocks.count - 1};
  weft_op *made = weft_spirv_switch_build(&builder, selector, cases, *blocks.items, usual, arms, passed,
                                          weft_op_attr(op, WEFT_STR("case_operand_segments")));
  for (uint32_t i = 0; made && i < blocks.count; i++)
    if (!weft_conversion_block(conversion, blocks.items[i], NULL))
      return false;
  return weft_conversion_replace_op(conversion, op, made);
}
