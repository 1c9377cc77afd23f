// functions.c: lowers functions, calls and returns.
//
// A function of C has one result at most, so several are packed in a structure. That is named after their types, and
// shared by all the functions of a symbol table.
#include "c/convert/convert.h"

#include "ir/attr.h"
#include "ir/context.h"
#include "support/buffer.h"
#include "support/text.h"
#include "to_emitc.def.h"
#include "weft/symbol.h"
#include "weft/text.h"
#include "weft/verify.h"

#include <assert.h>

#define PREFIX "return"

// ---- Structures

static const weft_attr *structure_name(weft_context *context, weft_type_list types) {
  weft_buffer name = {.heap = &context->heap};
  weft_buffer_put_text(&name, PREFIX);
  for (uint32_t i = 0; i < types.count; i++) {
    weft_buffer_put_char(&name, '_');
    name.failed |= !weft_attr_write(context, types.items[i], weft_buffer_sink(&name));
  }
  for (size_t i = 0; i < name.size; i++) {
    char c = name.data[i];
    if (!(c >= '0' && c <= '9') && !((c | 0x20) >= 'a' && (c | 0x20) <= 'z'))
      name.data[i] = '_';
  }
  const weft_attr *string = name.failed ? NULL : weft_attr_string(context, weft_buffer_text(&name));
  weft_buffer_free(&name);
  return string;
}

static const weft_attr *field_name(weft_context *context, uint32_t index) {
  return weft_attr_format(context, "field%u", index);
}

// The symbols of a table whose names start as a structure's does. One that is no class may be erased while the
// conversion runs, so the table itself stands for it.
static weft_map *names_in(weft_emitc_state *state, const weft_op *table) {
  weft_map *names = weft_map_get(&state->structures, table);
  if (names || !(names = WEFT_NEW(&state->arena, weft_map, 1)))
    return names;
  assert(weft_op_regions(table).count && "a symbol table has a region");
  for (const weft_op *op = weft_op_entry(table)->first; op; op = op->next) {
    const weft_attr *name = weft_symbol_name(op);
    if (name && weft_str_starts_with(weft_attr_bytes(name), WEFT_STR(PREFIX)) &&
        !weft_map_set(names, &state->arena, name, weft_op_is(op, &weft_emitc_class_info) ? op : table))
      return NULL;
  }
  return weft_map_set(&state->structures, &state->arena, table, names) ? names : NULL;
}

static bool check_structure(weft_context *context, const weft_op *user, const weft_op *class, weft_type_list types) {
  const char *name = weft_attr_bytes(weft_emitc_class_sym_name(class)).data;
  const weft_op *first = weft_emitc_class_body(class)->first->first;
  uint32_t count = 0;
  if (!weft_emitc_class_struct_specifier(class))
    return weft_op_error(context, user, "existing class '%s' is not a struct", name);
  for (const weft_op *member = first; member; member = member->next, count++)
    if (!weft_op_is(member, &weft_emitc_field_info))
      return weft_op_error(context, user, "existing class '%s' has methods; expected a plain struct", name);
  if (count != types.count)
    return weft_op_error(context, user, "existing class '%s' has wrong number of fields", name);
  uint32_t i = 0;
  for (const weft_op *field = first; field; field = field->next, i++) {
    if (weft_emitc_field_sym_name(field) != field_name(context, i))
      return weft_op_error(context, user, "existing class '%s': unexpected field name at index %u", name, i);
    if (weft_emitc_field_type(field) != types.items[i])
      return weft_op_error(context, user, "existing class '%s': wrong type for field %u", name, i);
  }
  return true;
}

static weft_op *build_structure(const weft_builder *builder, const weft_attr *name, weft_type_list types) {
  weft_context *context = builder->context;
  weft_op *class = weft_emitc_class_build(builder, name, weft_attr_unit(context), NULL);
  weft_builder inside = {context, class ? weft_block_create(context, weft_emitc_class_body(class)) : NULL, NULL,
                         builder->loc};
  for (uint32_t i = 0; inside.block && i < types.count; i++)
    if (!weft_emitc_field_build(&inside, field_name(context, i), types.items[i], NULL))
      return NULL;
  return inside.block ? class : NULL;
}

// Finds the structure of that name, or puts it before the op of the symbol table that `user` is in.
static bool require_structure(weft_conversion *conversion, weft_op *user, const weft_attr *name, weft_type_list types) {
  weft_emitc_state *state = weft_emitc_state_of(conversion);
  weft_op *top = user, *table = weft_op_parent(user);
  for (; table && !weft_op_has(table, WEFT_TRAIT_SYMBOL_TABLE); table = weft_op_parent(table))
    top = table;
  if (!table)
    return weft_conversion_refuse(conversion, "there is no symbol table for the structure of its results");
  weft_map *names = names_in(state, table);
  if (!names)
    return false;
  const weft_op *class = weft_map_get(names, name);
  if (class == table)
    return weft_op_error(conversion->context, user, "symbol '%s' exists but is not an emitc.class",
                         weft_attr_bytes(name).data);
  if (class)
    return check_structure(conversion->context, user, class, types);
  weft_builder builder = weft_conversion_before(conversion, top);
  return (class = build_structure(&builder, name, types)) && weft_map_set(names, &state->arena, name, class);
}

// The results that C has for some converted ones. A lowering must not decline after this has succeeded.
static bool pack_results(weft_conversion *conversion, weft_op *op, weft_type_list *types) {
  weft_context *context = conversion->context;
  for (uint32_t i = 0; i < types->count; i++)
    if (weft_emitc_is_array(types->items[i]))
      return weft_conversion_refuse(conversion, "C cannot return an array");
  if (types->count < 2)
    return types->items != NULL;
  if (weft_emitc_state_of(conversion)->lowers_to_cpp)
    return weft_conversion_refuse(conversion, "several results need 'lower-to-cpp=false'");
  const weft_attr *name = structure_name(context, *types);
  const weft_type **packed = WEFT_NEW(&context->scratch, const weft_type *, 1);
  if (!name || !packed || !require_structure(conversion, op, name, *types))
    return false;
  const weft_attr *text = weft_attr_format(context, "struct %s", weft_attr_bytes(name).data);
  *types = (weft_type_list){packed, 1};
  return (*packed = weft_emitc_opaque_type_get(context, text)) != NULL;
}

static weft_value *member(const weft_builder *builder, weft_value *variable, uint32_t index, const weft_type *type) {
  const weft_attr *name = field_name(builder->context, index);
  const weft_type *place = weft_emitc_lvalue_type_get(builder->context, type);
  return name ? weft_op_result(weft_emitc_member_build(builder, name, variable, place)) : NULL;
}

// ---- Ops

// What emitc has no field for becomes a discardable attribute, and a discardable one may find a field.
static bool keep_attributes(weft_context *context, weft_op *made, const weft_op *op, bool no_inline) {
  made->extra = op->extra;
  const weft_attr *specifiers = weft_dict_get(op->extra, WEFT_STR("specifiers"));
  if (specifiers && weft_op_is(made, &weft_emitc_func_info)) {
    const weft_attr *name = weft_attr_string(context, WEFT_STR("specifiers"));
    const weft_attr *rest = name ? weft_dict_with(context, op->extra, name, NULL) : NULL;
    made->extra = weft_dict_count(rest) ? rest : NULL;
    if (!rest ||
        (!weft_emitc_func_specifiers(made) && !weft_op_set_attr(context, made, weft_attr_bytes(name), specifiers)))
      return false;
  }
  return !no_inline || weft_op_set_attr(context, made, WEFT_STR("no_inline"), weft_attr_unit(context));
}

static const weft_attr *specifiers_of(weft_context *context, const weft_op *function) {
  bool has_body = weft_func_func_body(function)->first != NULL;
  if (has_body && weft_symbol_visibility(function) != WEFT_PRIVATE)
    return NULL;
  const weft_attr *word = weft_attr_string(context, weft_str_of(has_body ? "static" : "extern"));
  return weft_attr_array(context, (weft_attr_list){&word, 1});
}

bool weft_to_emitc_function_lower(weft_conversion *conversion, weft_op *op) {
  weft_context *context = conversion->context;
  weft_builder builder = weft_conversion_before(conversion, op);
  const weft_type *type = weft_func_func_function_type(op);
  weft_type_list inputs = weft_conversion_types(conversion, weft_type_inputs(type));
  weft_type_list results = weft_conversion_types(conversion, weft_type_results(type));
  const weft_attr *result_attrs = results.count < 2 ? weft_func_func_res_attrs(op) : NULL;
  if (!inputs.items || !pack_results(conversion, op, &results))
    return false;
  weft_op *function = weft_emitc_func_build(&builder, weft_func_func_arg_attrs(op), result_attrs, weft_symbol_name(op),
                                            weft_type_function(context, inputs, results),
                                            weft_func_func_sym_visibility(op), specifiers_of(context, op));
  weft_region *body = weft_func_func_body(op);
  if (!function || !keep_attributes(context, function, op, weft_func_func_no_inline(op)) ||
      (body->first && !weft_conversion_block(conversion, body->first, NULL)))
    return false;
  weft_region_take(weft_emitc_func_body(function), body);
  return weft_conversion_replace_op(conversion, op, function);
}

bool weft_to_emitc_return_lower(weft_conversion *conversion, weft_op *op) {
  weft_builder builder = weft_conversion_before(conversion, op);
  weft_value_list values = weft_conversion_values(conversion, weft_func_return_operands(op));
  if (!values.items)
    return false;
  weft_value *result = weft_values_first(values);
  if (values.count > 1) {
    const weft_type *type = weft_emitc_func_function_type(weft_op_parent(op));
    weft_value *variable = weft_emitc_declare(&builder, weft_type_results(type).items[0]);
    for (uint32_t i = 0; i < values.count; i++)
      if (!weft_emitc_assign_build(&builder, member(&builder, variable, i, values.items[i]->type), values.items[i]))
        return false;
    if (!(result = weft_emitc_read(&builder, variable)))
      return false;
  }
  return weft_conversion_replace_op(conversion, op, weft_emitc_return_build(&builder, result));
}

// A result that has no use gets no member, and the structure stands in for it.
static bool unpack(weft_conversion *conversion, weft_op *op, weft_value *packed, weft_type_list types) {
  weft_builder builder = weft_conversion_before(conversion, op);
  weft_value **values = WEFT_NEW(&conversion->context->scratch, weft_value *, types.count);
  weft_value *variable = weft_emitc_declare(&builder, packed->type);
  if (!values || !weft_emitc_assign_build(&builder, variable, packed))
    return false;
  for (uint32_t i = 0; i < types.count; i++)
    values[i] = op->results[i].uses ? weft_emitc_read(&builder, member(&builder, variable, i, types.items[i])) : packed;
  return weft_conversion_replace(conversion, op, values);
}

bool weft_to_emitc_call_lower(weft_conversion *conversion, weft_op *op) {
  weft_builder builder = weft_conversion_before(conversion, op);
  weft_value_list arguments = weft_conversion_values(conversion, weft_func_call_operands(op));
  weft_type_list types = weft_conversion_result_types(conversion, op), results = types;
  if (!arguments.items || !pack_results(conversion, op, &results))
    return false;
  bool is_packed = types.count > 1;
  weft_op *call = weft_emitc_call_build(&builder, is_packed ? NULL : weft_func_call_arg_attrs(op),
                                        is_packed ? NULL : weft_func_call_res_attrs(op), weft_func_call_callee(op),
                                        arguments, results);
  if (call && is_packed)
    return unpack(conversion, op, call->results, types);
  return call && keep_attributes(conversion->context, call, op, weft_func_call_no_inline(op)) &&
         weft_conversion_replace_op(conversion, op, call);
}
