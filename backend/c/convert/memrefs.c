// memrefs.c: the lowerings of memref that call C's library or declare something.
#include "c/convert/convert.h"

#include "builtin.def.h"
#include "ir/context.h"
#include "to_emitc.def.h"
#include "weft/symbol.h"

// As in mlir-opt, an `index` stays one where it is only named.
static const weft_type *item_of(weft_conversion *conversion, const weft_type *memref) {
  const weft_type *item = weft_type_element(memref);
  return item->kind == WEFT_TYPE_INDEX ? item : weft_conversion_type(conversion, item);
}

// `sizeof(item) * count`
static weft_value *size_of(weft_conversion *conversion, const weft_builder *builder, const weft_type *memref) {
  weft_context *context = conversion->context;
  const weft_type *item = item_of(conversion, memref);
  weft_op *size = weft_emitc_call_library(builder, "sizeof", (weft_value_list){0}, weft_emitc_size_t_type_get(context));
  const weft_attr *arguments = weft_attr_array(context, (weft_attr_list){&item, 1});
  if (!size || !size->result_count || !arguments || !weft_op_set_attr(context, size, WEFT_STR("args"), arguments))
    return NULL;
  weft_value *count = weft_emitc_integer(builder, weft_type_index(context), weft_type_element_count(memref));
  return weft_emitc_operator(builder, &weft_emitc_mul_info, size->results, count);
}

bool weft_to_emitc_allocate_lower(weft_conversion *conversion, weft_op *op) {
  weft_context *context = conversion->context;
  weft_builder builder = weft_conversion_before(conversion, op);
  const weft_type *memref = op->results->type, *array = weft_conversion_type(conversion, memref);
  const weft_attr *alignment = weft_memref_alloc_alignment(op);
  weft_value *size = array ? size_of(conversion, &builder, memref) : NULL;
  if (!size)
    return false;
  weft_value *arguments[] = {alignment ? weft_emitc_integer(&builder, size->type, weft_attr_int(alignment)) : size,
                             size};
  const weft_type *untyped = weft_emitc_ptr_type_get(
      context, weft_emitc_opaque_type_get(context, weft_attr_string(context, WEFT_STR("void"))));
  weft_op *call = untyped ? weft_emitc_call_library(&builder, alignment ? "aligned_alloc" : "malloc",
                                                    (weft_value_list){arguments, alignment ? 2 : 1}, untyped)
                          : NULL;
  weft_value *memory =
      weft_emitc_as(&builder, weft_op_result(call), weft_emitc_ptr_type_get(context, item_of(conversion, memref)));
  if (op->results->uses) // emitc has no way to see a pointer as an array
    memory = weft_op_result(weft_builtin_unrealized_conversion_cast_build(&builder, (weft_value_list){&memory, 1},
                                                                          (weft_type_list){&array, 1}));
  return weft_conversion_replace(conversion, op, &memory);
}

// `&array[0][0]`
static weft_value *address_of(weft_conversion *conversion, const weft_builder *builder, weft_value *array) {
  if (!weft_emitc_is_array(array->type))
    return array;
  weft_context *context = conversion->context;
  uint32_t rank = (uint32_t)weft_attr_length(weft_emitc_array_of_type_sizes(array->type));
  weft_value **indices = WEFT_NEW(&context->scratch, weft_value *, rank);
  weft_value *zero = indices ? weft_emitc_integer(builder, weft_type_index(context), 0) : NULL;
  if (!zero)
    return NULL;
  for (uint32_t i = 0; i < rank; i++)
    indices[i] = zero;
  const weft_type *place = weft_emitc_lvalue_type_get(context, weft_emitc_array_of_type_item(array->type));
  weft_op *first = weft_emitc_subscript_build(builder, array, (weft_value_list){indices, rank}, place);
  return weft_op_result(weft_emitc_address_of_build(builder, weft_op_result(first)));
}

bool weft_to_emitc_copy_lower(weft_conversion *conversion, weft_op *op) {
  weft_builder builder = weft_conversion_before(conversion, op);
  weft_value_list sides = weft_conversion_values(conversion, (weft_operands){op->operands, 2});
  if (!sides.items)
    return false;
  weft_value *source = address_of(conversion, &builder, sides.items[0]);
  weft_value *target = address_of(conversion, &builder, sides.items[1]);
  weft_value *arguments[] = {target, source, size_of(conversion, &builder, op->operands->value->type)};
  return weft_conversion_replace_op(conversion, op,
                                    weft_emitc_call_library(&builder, "memcpy", (weft_value_list){arguments, 3}, NULL));
}

bool weft_to_emitc_global_lower(weft_conversion *conversion, weft_op *op) {
  weft_builder builder = weft_conversion_before(conversion, op);
  const weft_type *type = weft_conversion_type(conversion, weft_memref_global_type(op));
  const weft_attr *value = weft_memref_global_initial_value(op);
  weft_visibility visibility = weft_symbol_visibility(op);
  if (!type)
    return false;
  if (visibility == WEFT_NESTED)
    return weft_conversion_refuse(conversion, "C has no nested visibility");
  if (weft_attr_is(value, WEFT_ATTR_UNIT))
    value = NULL;
  if (!weft_emitc_is_array(type)) {
    type = weft_emitc_ptr_type_pointee(type);
    if (value && !weft_attr_is_sequence(value))
      return weft_conversion_refuse(conversion, "its value is not dense");
    if (value && !(value = weft_attr_item(builder.context, value, 0)))
      return false;
  }
  const weft_attr *yes = weft_attr_unit(builder.context);
  weft_op *global =
      weft_emitc_global_build(&builder, weft_symbol_name(op), type, value, visibility == WEFT_PUBLIC ? yes : NULL,
                              visibility == WEFT_PRIVATE ? yes : NULL, weft_memref_global_constant(op) ? yes : NULL);
  return weft_conversion_replace_op(conversion, op, global);
}

// ---- Headers

static bool includes(const weft_block *block, const weft_attr *header) {
  for (const weft_op *op = block->first; op; op = op->next)
    if (weft_op_is(op, &weft_emitc_include_info) && weft_emitc_include_is_standard_include(op) &&
        weft_emitc_include_include(op) == header)
      return true;
  return false;
}

bool weft_emitc_include_headers(weft_context *context, weft_op *module, bool is_cpp) {
  static const struct {
    const char *function, *header[2];
  } library[] = {{"malloc", {"stdlib.h", "cstdlib"}},
                 {"aligned_alloc", {"stdlib.h", "cstdlib"}},
                 {"memcpy", {"string.h", "cstring"}}};
  bool is_seen[WEFT_COUNT(library)] = {0};
  weft_block *body = weft_builtin_module_body(module)->first;
  weft_builder builder = {context, body, body->first, module->loc};
  for (const weft_op *op = module; op; op = weft_walk_next(module, op)) {
    for (size_t i = 0; weft_op_is(op, &weft_emitc_call_opaque_info) && i < WEFT_COUNT(library); i++) {
      if (is_seen[i] || !weft_str_is(weft_attr_bytes(weft_emitc_call_opaque_callee(op)), library[i].function))
        continue;
      is_seen[i] = true;
      const weft_attr *header = weft_attr_string(context, weft_str_of(library[i].header[is_cpp]));
      if (!header || (!includes(body, header) && !weft_emitc_include_build(&builder, header, weft_attr_unit(context))))
        return false;
    }
  }
  return true;
}
