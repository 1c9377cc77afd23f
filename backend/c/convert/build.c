// build.c: the small pieces of emitc that lowerings are made of.
#include "c/convert/convert.h"

#include "ir/lists.h"

weft_value *weft_emitc_integer(const weft_builder *builder, const weft_type *type, int64_t value) {
  if (!type)
    return NULL;
  const weft_type *written = type->kind == WEFT_TYPE_DIALECT ? weft_type_index(builder->context) : type;
  const weft_attr *attr = written ? weft_attr_integer(builder->context, written, value) : NULL;
  return attr ? weft_op_result(weft_emitc_constant_build(builder, attr, type)) : NULL;
}

weft_value *weft_emitc_operator(const weft_builder *builder, const weft_op_info *info, weft_value *lhs,
                                weft_value *rhs) {
  if (!lhs)
    return NULL;
  weft_op_fields fields = {.operands = (weft_value_list[]){{&lhs, 1}, {&rhs, 1}},
                           .result_types = &(weft_type_list){&lhs->type, 1}};
  return weft_op_result(weft_op_build(builder, info, &fields));
}

weft_value *weft_emitc_compare(const weft_builder *builder, weft_emitc_predicate predicate, weft_value *lhs,
                               weft_value *rhs) {
  const weft_type *truth = weft_type_integer(builder->context, 1, WEFT_SIGNLESS);
  const weft_attr *attr = weft_attr_signless(builder->context, 64, predicate);
  return attr ? weft_op_result(weft_emitc_cmp_build(builder, lhs, rhs, truth, attr)) : NULL;
}

weft_value *weft_emitc_as(const weft_builder *builder, weft_value *value, const weft_type *type) {
  return value && value->type == type ? value : weft_op_result(weft_emitc_cast_build(builder, value, type));
}

weft_value *weft_emitc_declare(const weft_builder *builder, const weft_type *type) {
  weft_context *context = builder->context;
  const weft_attr *nothing = weft_emitc_text_attr_get(context, weft_attr_string(context, WEFT_STR("")));
  if (!nothing)
    return NULL;
  return weft_op_result(weft_emitc_variable_build(builder, nothing, weft_emitc_lvalue_type_get(context, type)));
}

weft_value *weft_emitc_read(const weft_builder *builder, weft_value *place) {
  return weft_op_result(weft_emitc_load_build(builder, place));
}

weft_op *weft_emitc_call_library(const weft_builder *builder, const char *name, weft_value_list arguments,
                                 const weft_type *result) {
  const weft_attr *callee = weft_attr_string(builder->context, weft_str_of(name));
  weft_type_list results = {&result, result != NULL};
  return callee ? weft_emitc_call_opaque_build(builder, callee, NULL, NULL, arguments, results) : NULL;
}

weft_op *weft_emitc_open_expression(const weft_builder *builder, weft_value_list operands, const weft_type *type) {
  weft_context *context = builder->context;
  weft_op *expression = weft_emitc_expression_build(builder, operands, type, NULL);
  if (!expression)
    return NULL;
  weft_block *body = weft_block_create(context, weft_emitc_expression_body(expression));
  return weft_block_add_arguments(context, body, weft_value_types(context, operands), builder->loc) ? expression : NULL;
}
