// arith.c: lowers the ops of arith that become several, or that depend on what their types become.
#include "llvm/convert/convert.h"

#include "passes/arithmetic.h"
#include "to_llvm.def.h"

// A scalar, or a vector of one dimension. An op on any other vector is unrolled first.
static const weft_type *flat_type(weft_conversion *conversion, const weft_type *type) {
  const weft_type *converted = weft_conversion_type(conversion, type);
  return converted && converted->kind != WEFT_TYPE_DIALECT ? converted : NULL;
}

// ---- Casts

bool weft_to_llvm_recast_lower(weft_conversion *conversion, weft_op *op) {
  const weft_type *from = op->operands->value->type, *to = op->results->type;
  const weft_type *old_lane = weft_conversion_type(conversion, weft_type_element(from));
  const weft_type *new_lane = weft_conversion_type(conversion, weft_type_element(to));
  const weft_type *type = weft_conversion_type(conversion, to);
  weft_value *value = old_lane && new_lane && type ? weft_conversion_value(conversion, op->operands->value) : NULL;
  if (!value)
    return false;
  uint32_t old_width = weft_type_width(old_lane), new_width = weft_type_width(new_lane);
  if (old_width == new_width && value->type == type)
    return weft_conversion_replace(conversion, op, &value);
  if (!flat_type(conversion, to))
    return to->kind == WEFT_TYPE_MEMREF && weft_conversion_refuse(conversion, "it would have to copy a memref");
  const weft_op_info *cast = old_width == new_width                          ? &weft_llvm_bitcast_info
                             : old_width > new_width                         ? &weft_llvm_trunc_info
                             : weft_op_is(op, &weft_arith_index_castui_info) ? &weft_llvm_zext_info
                                                                             : &weft_llvm_sext_info;
  weft_builder builder = weft_conversion_before(conversion, op);
  value = weft_llvm_make_cast(&builder, cast, value, type);
  return weft_conversion_replace(conversion, op, &value);
}

// ---- Ops with two results

bool weft_to_llvm_sum_and_carry_lower(weft_conversion *conversion, weft_op *op) {
  weft_type_list types = weft_conversion_result_types(conversion, op);
  weft_value_list terms = weft_conversion_values(conversion, weft_op_operands(op));
  if (!types.items || !terms.items || !flat_type(conversion, op->results->type))
    return false;
  weft_builder builder = weft_conversion_before(conversion, op);
  weft_value *both = weft_op_result(weft_llvm_intr_uadd_with_overflow_build(
      &builder, terms.items[0], terms.items[1], weft_llvm_struct(conversion->context, types)));
  weft_value *results[2];
  for (int64_t i = 0; i < 2; i++)
    results[i] = weft_llvm_make_extract(&builder, both, WEFT_LLVM_AT(i));
  return weft_conversion_replace(conversion, op, results);
}

bool weft_to_llvm_wide_product_lower(weft_conversion *conversion, weft_op *op) {
  weft_context *context = conversion->context;
  const weft_type *type = flat_type(conversion, op->results->type);
  uint32_t width = type ? weft_type_width(weft_type_element(type)) : 0;
  if (!width || width > WEFT_INTEGER_WIDTH_LIMIT / 2)
    return false;
  const weft_type *wide = weft_type_with_element(context, type, weft_type_integer(context, 2 * width, WEFT_SIGNLESS));
  const weft_attr *shift = weft_attr_integer_splat(context, wide, width);
  weft_value_list factors = weft_conversion_values(conversion, weft_op_operands(op));
  if (!shift || !factors.items)
    return false;
  weft_builder builder = weft_conversion_before(conversion, op);
  const weft_op_info *extend =
      weft_op_is(op, &weft_arith_mulsi_extended_info) ? &weft_llvm_sext_info : &weft_llvm_zext_info;
  weft_value *lhs = weft_llvm_make_cast(&builder, extend, factors.items[0], wide);
  weft_value *rhs = weft_llvm_make_cast(&builder, extend, factors.items[1], wide);
  weft_value *product = weft_llvm_make_binary(&builder, &weft_llvm_mul_info, lhs, rhs);
  weft_value *low = weft_llvm_make_cast(&builder, &weft_llvm_trunc_info, product, type);
  weft_value *amount = weft_op_result(weft_llvm_mlir_constant_build(&builder, shift, wide));
  weft_value *high = weft_llvm_make_binary(&builder, &weft_llvm_lshr_info, product, amount);
  high = weft_llvm_make_cast(&builder, &weft_llvm_trunc_info, high, type);
  return weft_conversion_replace(conversion, op, (weft_value *[]){low, high});
}

// ---- Division that rounds up or down. It becomes other ops of arith, which are lowered in their turn.

static bool replace_by_choice(weft_conversion *conversion, weft_op *op, weft_value *condition, weft_value *if_true,
                              weft_value *if_false) {
  weft_builder builder = weft_conversion_before(conversion, op);
  return weft_conversion_replace_op(conversion, op, weft_arith_select_build(&builder, condition, if_true, if_false));
}

// a == 0 ? 0 : (a - 1) / b + 1
bool weft_to_llvm_unsigned_ceiling_lower(weft_conversion *conversion, weft_op *op) {
  weft_value *a = op->operands[0].value, *b = op->operands[1].value;
  if (!weft_conversion_type(conversion, a->type))
    return false;
  weft_builder builder = weft_conversion_before(conversion, op);
  weft_value *zero = weft_make_integer(&builder, a->type, 0);
  weft_value *is_zero = weft_make_comparison(&builder, WEFT_ARITH_INT_PREDICATE_EQ, a, zero);
  weft_value *one = weft_make_integer(&builder, a->type, 1);
  weft_value *quotient = weft_llvm_make_binary(&builder, &weft_arith_subi_info, a, one);
  quotient = weft_llvm_make_binary(&builder, &weft_arith_divui_info, quotient, b);
  quotient = weft_llvm_make_binary(&builder, &weft_arith_addi_info, quotient, one);
  return replace_by_choice(conversion, op, is_zero, zero, quotient);
}

// An inexact quotient has been rounded towards zero. If that was the wrong way for its sign, it moves by one.
bool weft_to_llvm_signed_rounding_lower(weft_conversion *conversion, weft_op *op) {
  weft_value *a = op->operands[0].value, *b = op->operands[1].value;
  if (!weft_conversion_type(conversion, a->type))
    return false;
  weft_builder builder = weft_conversion_before(conversion, op);
  bool is_up = weft_op_is(op, &weft_arith_ceildivsi_info);
  weft_value *zero = is_up ? weft_make_integer(&builder, a->type, 0) : NULL;
  weft_value *step = is_up ? weft_make_integer(&builder, a->type, 1) : NULL;
  weft_value *quotient = weft_llvm_make_binary(&builder, &weft_arith_divsi_info, a, b);
  weft_value *product = weft_llvm_make_binary(&builder, &weft_arith_muli_info, quotient, b);
  weft_value *is_inexact = weft_make_comparison(&builder, WEFT_ARITH_INT_PREDICATE_NE, a, product);
  zero = is_up ? zero : weft_make_integer(&builder, a->type, 0);
  weft_value *a_sign = weft_make_comparison(&builder, WEFT_ARITH_INT_PREDICATE_SLT, a, zero);
  weft_value *b_sign = weft_make_comparison(&builder, WEFT_ARITH_INT_PREDICATE_SLT, b, zero);
  weft_value *is_wrong =
      weft_make_comparison(&builder, is_up ? WEFT_ARITH_INT_PREDICATE_EQ : WEFT_ARITH_INT_PREDICATE_NE, a_sign, b_sign);
  is_wrong = weft_llvm_make_binary(&builder, &weft_arith_andi_info, is_inexact, is_wrong);
  step = is_up ? step : weft_make_integer(&builder, a->type, -1);
  weft_value *moved = weft_llvm_make_binary(&builder, &weft_arith_addi_info, quotient, step);
  return replace_by_choice(conversion, op, is_wrong, moved, quotient);
}
