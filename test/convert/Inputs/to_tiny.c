// to_tiny.c: a conversion in which `index` is i32, and a parameter that is a pair becomes two and is joined into an
// i64.
#include "to_tiny.def.h"

#include "weft/pass.h"

static const weft_type *convert_type(weft_conversion *conversion, const weft_type *type) {
  if (type->kind == WEFT_TYPE_INDEX || type->kind == WEFT_TYPE_TUPLE)
    return weft_type_integer(conversion->context, type->kind == WEFT_TYPE_INDEX ? 32 : 64, WEFT_SIGNLESS);
  return type->kind == WEFT_TYPE_INTEGER || weft_attr_is_a(type, &weft_tiny_box_type_info) ? type : NULL;
}

static weft_op *run(const weft_builder *builder, const char *what, weft_value_list values, const weft_type *type) {
  const weft_attr *name = weft_attr_string(builder->context, weft_str_of(what));
  return weft_tiny_run_build(builder, name, values, (weft_type_list){&type, 1});
}

static weft_value *join(weft_conversion *conversion, const weft_builder *builder, weft_value_list parts,
                        const weft_type *original) {
  weft_op *joined = run(builder, "join", parts, weft_conversion_type(conversion, original));
  return joined ? joined->results : NULL;
}

// It makes its op before it looks, so that there is something to take back.
bool weft_to_tiny_only_by_itself_lower(weft_conversion *conversion, weft_op *op) {
  weft_builder builder = weft_conversion_before(conversion, op);
  weft_value *value = weft_conversion_value(conversion, weft_arith_muli_lhs(op));
  weft_op *square = value ? run(&builder, "square", (weft_value_list){&value, 1}, value->type) : NULL;
  if (weft_arith_muli_lhs(op) != weft_arith_muli_rhs(op))
    return weft_conversion_refuse(conversion, "its operands differ");
  return weft_conversion_replace_op(conversion, op, square);
}

// Only for a function with one parameter, which is a tuple.
bool weft_to_tiny_split_pairs_lower(weft_conversion *conversion, weft_op *op) {
  const weft_type *type = weft_func_func_function_type(op);
  weft_block *entry = weft_func_func_body(op)->first;
  if (!entry || entry->argument_count != 1 || entry->arguments[0]->type->kind != WEFT_TYPE_TUPLE)
    return false;
  weft_type_list parts = weft_attr_children(entry->arguments[0]->type);
  type = weft_type_function(conversion->context, parts, weft_type_results(type));
  return type && weft_conversion_block(conversion, entry, &parts) &&
         weft_op_set_attr(conversion->context, op, WEFT_STR("function_type"), type);
}

bool weft_to_tiny_convert_to_tiny_run(weft_pass *pass) {
  const weft_attr *only = weft_to_tiny_convert_to_tiny_only(pass->options);
  weft_conversion conversion = {.context = pass->context,
                                .target = &weft_tiny_dialect,
                                .sources = only ? weft_attr_children(only) : (weft_attr_list){0},
                                .demand = (weft_conversion_demand)weft_to_tiny_convert_to_tiny_demand(pass->options),
                                .keeps_attributes = true,
                                .convert_type = convert_type,
                                .join = join};
  return weft_conversion_run(&conversion, pass->op);
}
