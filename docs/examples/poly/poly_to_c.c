// poly_to_c.c: the one lowering that a rule cannot say, as it changes the arguments of a region.
#include "poly_to_c.def.h"

#include "weft/conversion.h"

static weft_value *number(const weft_builder *builder, const weft_type *type, int64_t value) {
  const weft_attr *attr = weft_attr_integer(builder->context, type, value);
  return attr ? weft_op_result(weft_arith_constant_build(builder, attr)) : NULL;
}

static weft_value *call(const weft_builder *builder, const char *name, weft_value **arguments, uint32_t count,
                        const weft_type *type) {
  const weft_attr *callee = weft_attr_string(builder->context, weft_str_of(name));
  weft_value_list operands = {arguments, count};
  weft_type_list results = {&type, 1};
  return callee ? weft_op_result(weft_emitc_call_opaque_build(builder, callee, NULL, NULL, operands, results)) : NULL;
}

// q = p; for (i = 0; i < poly_size(p); i++) q = poly_with(q, i, body(poly_at(p, i)));
bool weft_poly_to_c_map_lower(weft_conversion *conversion, weft_op *op) {
  weft_context *context = conversion->context;
  weft_builder before = weft_conversion_before(conversion, op);
  const weft_type *i64 = weft_type_integer(context, 64, WEFT_SIGNLESS);
  weft_value *p = weft_conversion_value(conversion, weft_poly_map_source(op));
  if (!p || !i64)
    return false;
  weft_value *zero = number(&before, i64, 0), *one = number(&before, i64, 1);
  weft_op *loop = weft_scf_for_build(&before, zero, call(&before, "poly_size", &p, 1, i64), one,
                                     (weft_value_list){&p, 1}, (weft_type_list){&p->type, 1}, NULL);
  if (!loop)
    return false;

  weft_region_take(weft_scf_for_body(loop), weft_poly_map_body(op));
  weft_block *body = weft_scf_for_body(loop)->first;
  weft_value *coefficient = body->arguments[0];
  weft_value *i = weft_block_add_argument(context, body, i64, op->loc);
  weft_value *q = weft_block_add_argument(context, body, p->type, op->loc);
  weft_builder start = {context, body, body->first, op->loc}, end = {context, body, NULL, op->loc};
  weft_value *item = call(&start, "poly_at", (weft_value *[]){p, i}, 2, i64);
  if (!q || !(item = weft_op_result(weft_emitc_cast_build(&start, item, coefficient->type))))
    return false;
  weft_value_replace_uses(coefficient, item);
  coefficient->mark = 0;
  i->mark = q->mark = 1;
  weft_block_keep_marked_arguments(context, body);

  weft_op *yield = body->last;
  weft_value *next = call(&end, "poly_with", (weft_value *[]){q, i, weft_poly_yield_value(yield)}, 3, p->type);
  weft_op_erase(context, yield);
  return weft_scf_yield_build(&end, (weft_value_list){&next, 1}) && weft_conversion_replace_op(conversion, op, loop);
}
