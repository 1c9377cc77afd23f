// arithmetic.c: lowers the arith ops that take more than one instruction, or a choice of one.
//
// Several are rewritten as other arith ops, which are lowered in their turn; so only the casts know how a type is
// emulated.
#include "spirv/convert/lowering.h"

#include "ir/lists.h"
#include "passes/arithmetic.h"

static weft_value *lhs_of(const weft_op *op) { return op->operands[0].value; }
static weft_value *rhs_of(const weft_op *op) { return op->operands[1].value; }

// Whether the first operand is a scalar or vector that has an equivalent.
static bool is_computable(weft_conversion *conversion, const weft_op *op) {
  const weft_type *type = weft_conversion_type(conversion, lhs_of(op)->type);
  return type && type->kind != WEFT_TYPE_DIALECT;
}

// ---- Ops on emulated types and on booleans

// The type in which to compute with one of these; any other type itself.
static const weft_type *working_type(weft_conversion *conversion, const weft_type *type) {
  if (weft_spirv_is_boolean(type))
    return weft_type_with_element(conversion->context, type, weft_type_integer(conversion->context, 32, WEFT_SIGNLESS));
  if (!weft_spirv_is_emulated(conversion, type))
    return type;
  return weft_type_with_element(conversion->context, type, weft_type_element(weft_conversion_type(conversion, type)));
}

static weft_value *cast_to(const weft_builder *builder, weft_value *value, const weft_type *type, bool is_signed) {
  if (!value || !type || value->type == type)
    return type ? value : NULL;
  bool is_float = weft_type_element(type)->kind == WEFT_TYPE_FLOAT;
  const weft_op_info *info = is_float    ? &weft_arith_extf_info
                             : is_signed ? &weft_arith_extsi_info
                                         : &weft_arith_extui_info;
  if (weft_spirv_bits(type) < weft_spirv_bits(value->type))
    info = is_float ? &weft_arith_truncf_info : &weft_arith_trunci_info;
  return weft_spirv_unary(builder, info, value, type);
}

// Does the same op in the working types of its one or two operands and its result.
static bool widen(weft_conversion *conversion, weft_op *op, bool is_signed) {
  const weft_type *from = lhs_of(op)->type, *to = op->results->type;
  const weft_type *wide_from = working_type(conversion, from);
  const weft_type *wide_to = weft_op_is(op, &weft_arith_cmpi_info) ? to : working_type(conversion, to);
  if (!wide_to || (wide_from == from && wide_to == to) || !is_computable(conversion, op))
    return false;
  weft_builder builder = weft_conversion_before(conversion, op);
  weft_value *operands[2];
  for (uint32_t i = 0; i < op->operand_count; i++)
    if (!(operands[i] = cast_to(&builder, op->operands[i].value, wide_from, is_signed)))
      return false;
  weft_op_parts parts = {op->kind, op->loc, {operands, op->operand_count}, {&wide_to, 1}, .slots = weft_op_slots(op)};
  weft_op *wide = weft_op_remake(conversion->context, op, &parts);
  return weft_spirv_replace(conversion, op, cast_to(&builder, weft_op_result(wide), to, is_signed));
}

bool weft_to_spirv_widen_lower(weft_conversion *conversion, weft_op *op) { return widen(conversion, op, false); }
bool weft_to_spirv_widen_signed_lower(weft_conversion *conversion, weft_op *op) { return widen(conversion, op, true); }

// ---- Promises not to wrap, which say nothing about a wider type

bool weft_to_spirv_promise_lower(weft_conversion *conversion, weft_op *op) {
  if (!weft_spirv_has_extension(weft_spirv_target_of(conversion)->options.triple,
                                WEFT_SPIRV_EXTENSION_SPV_KHR_NO_INTEGER_WRAP_DECORATION) ||
      !is_computable(conversion, op) || weft_spirv_is_emulated(conversion, op->results->type))
    return false;
  weft_builder at = weft_conversion_before(conversion, op);
  const weft_op_info *info = weft_op_is(op, &weft_arith_addi_info)   ? &weft_spirv_i_add_info
                             : weft_op_is(op, &weft_arith_subi_info) ? &weft_spirv_i_sub_info
                             : weft_op_is(op, &weft_arith_muli_info) ? &weft_spirv_i_mul_info
                                                                     : &weft_spirv_shift_left_logical_info;
  weft_value *lhs = weft_spirv_operand(conversion, op, 0), *rhs = weft_spirv_operand(conversion, op, 1);
  weft_value *value = weft_spirv_binary(&at, info, lhs, rhs);
  weft_arith_overflow flags = weft_arith_overflow_attr_value(weft_op_attr(op, WEFT_STR("overflowFlags")));
  if (flags & WEFT_ARITH_OVERFLOW_NSW)
    value = weft_spirv_decorate(&at, value, WEFT_STR("no_signed_wrap"), weft_attr_unit(at.context));
  if (flags & WEFT_ARITH_OVERFLOW_NUW)
    value = weft_spirv_decorate(&at, value, WEFT_STR("no_unsigned_wrap"), weft_attr_unit(at.context));
  return weft_spirv_replace(conversion, op, value);
}

// ---- Division

// The quotient is one further from zero if there is a remainder, and the exact one has the sign that is rounded away.
bool weft_to_spirv_rounded_division_lower(weft_conversion *conversion, weft_op *op) {
  if (!is_computable(conversion, op))
    return false;
  weft_builder at = weft_conversion_before(conversion, op);
  bool is_signed = !weft_op_is(op, &weft_arith_ceildivui_info), is_floor = weft_op_is(op, &weft_arith_floordivsi_info);
  weft_value *lhs = lhs_of(op), *rhs = rhs_of(op);
  weft_value *quotient = weft_spirv_binary(&at, is_signed ? &weft_arith_divsi_info : &weft_arith_divui_info, lhs, rhs);
  weft_value *product = weft_spirv_binary(&at, &weft_arith_muli_info, quotient, rhs);
  weft_value *moves = weft_make_comparison(&at, WEFT_ARITH_INT_PREDICATE_NE, product, lhs);
  if (is_signed) {
    weft_value *signs = weft_spirv_binary(&at, &weft_arith_xori_info, lhs, rhs);
    signs = weft_make_comparison(&at, is_floor ? WEFT_ARITH_INT_PREDICATE_SLT : WEFT_ARITH_INT_PREDICATE_SGE, signs,
                                 weft_make_integer(&at, lhs->type, 0));
    moves = weft_spirv_binary(&at, &weft_arith_andi_info, moves, signs);
  }
  weft_value *next =
      weft_spirv_binary(&at, &weft_arith_addi_info, quotient, weft_make_integer(&at, lhs->type, is_floor ? -1 : 1));
  return weft_spirv_replace(conversion, op, weft_op_result(weft_arith_select_build(&at, moves, next, quotient)));
}

// In Vulkan, SRem is undefined if an operand is negative.
bool weft_to_spirv_shader_remainder_lower(weft_conversion *conversion, weft_op *op) {
  if (!weft_spirv_target_of(conversion)->is_shader || !is_computable(conversion, op))
    return false;
  weft_builder at = weft_conversion_before(conversion, op);
  const weft_type *type = weft_conversion_type(conversion, op->results->type);
  weft_value *lhs = weft_spirv_operand(conversion, op, 0);
  weft_value *dividend = weft_spirv_unary(&at, &weft_spirv_gl_s_abs_info, lhs, type);
  weft_value *divisor = weft_spirv_unary(&at, &weft_spirv_gl_s_abs_info, weft_spirv_operand(conversion, op, 1), type);
  weft_value *rest = weft_spirv_binary(&at, &weft_spirv_u_mod_info, dividend, divisor);
  weft_value *keeps_sign = weft_spirv_with(&at, &weft_spirv_s_greater_than_equal_info, lhs, 0);
  weft_value *negated = weft_spirv_unary(&at, &weft_spirv_s_negate_info, rest, type);
  return weft_spirv_replace(conversion, op, weft_spirv_choose(&at, keeps_sign, rest, negated));
}

// ---- Two results

static bool lower_narrow_sum(weft_conversion *conversion, const weft_builder *at, weft_op *op) {
  weft_value *sum = weft_spirv_binary(at, &weft_arith_addi_info, lhs_of(op), rhs_of(op));
  return weft_conversion_replace(
      conversion, op, (weft_value *[]){sum, weft_make_comparison(at, WEFT_ARITH_INT_PREDICATE_ULT, sum, lhs_of(op))});
}

static bool lower_narrow_product(weft_conversion *conversion, const weft_builder *at, weft_op *op) {
  const weft_type *type = lhs_of(op)->type, *wide = working_type(conversion, type);
  bool is_signed = weft_op_is(op, &weft_arith_mulsi_extended_info);
  if (!wide || 2 * weft_spirv_bits(type) > weft_spirv_bits(wide))
    return weft_conversion_refuse(conversion, "its product does not fit in the type that emulates its operands");
  weft_value *lhs = cast_to(at, lhs_of(op), wide, is_signed), *rhs = cast_to(at, rhs_of(op), wide, is_signed);
  weft_value *product = weft_spirv_binary(at, &weft_arith_muli_info, lhs, rhs);
  weft_value *high =
      weft_spirv_binary(at, &weft_arith_shrui_info, product, weft_make_integer(at, wide, weft_spirv_bits(type)));
  weft_value *low = cast_to(at, product, type, false);
  return weft_conversion_replace(conversion, op, (weft_value *[]){low, cast_to(at, high, type, false)});
}

static const weft_type *pair_of(weft_context *context, const weft_type *type) {
  const weft_attr *member = weft_spirv_member_attr_get(context, type, NULL), *members[] = {member, member};
  return member ? weft_spirv_struct_type_get(context, weft_attr_array(context, (weft_attr_list){members, 2})) : NULL;
}

bool weft_to_spirv_extended_lower(weft_conversion *conversion, weft_op *op) {
  if (!is_computable(conversion, op))
    return false;
  weft_builder at = weft_conversion_before(conversion, op);
  bool is_sum = weft_op_is(op, &weft_arith_addui_extended_info);
  if (working_type(conversion, lhs_of(op)->type) != lhs_of(op)->type)
    return (is_sum ? lower_narrow_sum : lower_narrow_product)(conversion, &at, op);
  weft_value *lhs = weft_spirv_operand(conversion, op, 0), *rhs = weft_spirv_operand(conversion, op, 1);
  weft_op *(*build)(const weft_builder *, weft_value *, weft_value *, const weft_type *) =
      is_sum                                            ? weft_spirv_i_add_carry_build
      : weft_op_is(op, &weft_arith_mulsi_extended_info) ? weft_spirv_s_mul_extended_build
                                                        : weft_spirv_u_mul_extended_build;
  weft_value *both = lhs ? weft_op_result(build(&at, lhs, rhs, pair_of(at.context, lhs->type))) : NULL;
  weft_value *low = weft_spirv_part(&at, both, 0), *high = weft_spirv_part(&at, both, 1);
  high = is_sum ? weft_spirv_with(&at, &weft_spirv_i_equal_info, high, 1) : high;
  return weft_conversion_replace(conversion, op, (weft_value *[]){low, high});
}

// ---- Minima and maxima

typedef struct extreme {
  const weft_op_info *op, *in_shader, *in_kernel, *prefers_first;
} extreme;

#define EXTREME(op, gl, cl, test)                                                                                      \
  { &weft_arith_##op##_info, &weft_spirv_gl_##gl##_info, &weft_spirv_cl_##cl##_info, &weft_spirv_##test##_than_info }

static const extreme extremes[] = {
    EXTREME(maxsi, s_max, s_max, s_greater),       EXTREME(minsi, s_min, s_min, s_less),
    EXTREME(maxui, u_max, u_max, u_greater),       EXTREME(minui, u_min, u_min, u_less),
    EXTREME(maximumf, f_max, fmax, f_ord_greater), EXTREME(minimumf, f_min, fmin, f_ord_less),
    EXTREME(maxnumf, f_max, fmax, f_ord_greater),  EXTREME(minnumf, f_min, fmin, f_ord_less),
};

// Which operand it gives for a NaN, or for zeros of both signs, depends on the environment.
static weft_value *pick(weft_conversion *conversion, const weft_builder *at, const weft_op *op, weft_value *lhs,
                        weft_value *rhs) {
  const weft_spirv_target *target = weft_spirv_target_of(conversion);
  const extreme *row = extremes;
  while (!weft_op_is(op, row->op))
    row++;
  if (target->is_kernel || target->is_shader)
    return weft_spirv_binary(at, target->is_kernel ? row->in_kernel : row->in_shader, lhs, rhs);
  return weft_spirv_choose(at, weft_spirv_binary(at, row->prefers_first, lhs, rhs), lhs, rhs);
}

bool weft_to_spirv_integer_extreme_lower(weft_conversion *conversion, weft_op *op) {
  if (!is_computable(conversion, op))
    return false;
  weft_builder at = weft_conversion_before(conversion, op);
  weft_value *lhs = weft_spirv_operand(conversion, op, 0), *rhs = weft_spirv_operand(conversion, op, 1);
  return weft_spirv_replace(conversion, op, pick(conversion, &at, op, lhs, rhs));
}

// The sum of two zeros is the greater of them, and the lesser is the negation of the sum of their negations.
static weft_value *order_zeros(const weft_builder *at, bool is_maximum, weft_value *lhs, weft_value *rhs,
                               weft_value *otherwise) {
  weft_value *is_zero = weft_spirv_with(at, &weft_spirv_f_ord_equal_info, lhs, 0);
  weft_value *are_equal = weft_spirv_binary(at, &weft_spirv_f_ord_equal_info, lhs, rhs);
  weft_value *are_zeros = weft_spirv_binary(at, &weft_spirv_logical_and_info, is_zero, are_equal), *zero;
  if (is_maximum) {
    zero = weft_spirv_binary(at, &weft_spirv_f_add_info, lhs, rhs);
  } else {
    zero = weft_spirv_unary(at, &weft_spirv_f_negate_info, lhs, lhs->type);
    zero = weft_spirv_binary(at, &weft_spirv_f_sub_info, zero, rhs);
    zero = weft_spirv_unary(at, &weft_spirv_f_negate_info, zero, lhs->type);
  }
  return weft_spirv_choose(at, are_zeros, zero, otherwise);
}

static bool assumes(const weft_op *op, weft_arith_fast_math flag) {
  return (weft_arith_fastmath_attr_value(weft_op_attr(op, WEFT_STR("fastmath"))) & flag) != 0;
}

static bool holds_floats(const weft_value *value) {
  return value && weft_type_element(value->type)->kind == WEFT_TYPE_FLOAT;
}

bool weft_to_spirv_float_extreme_lower(weft_conversion *conversion, weft_op *op) {
  weft_value *lhs = weft_spirv_operand(conversion, op, 0), *rhs = weft_spirv_operand(conversion, op, 1);
  if (!holds_floats(lhs))
    return false;
  weft_builder at = weft_conversion_before(conversion, op);
  bool is_maximum = weft_op_is(op, &weft_arith_maximumf_info);
  bool spreads_nan = is_maximum || weft_op_is(op, &weft_arith_minimumf_info);
  weft_value *value = pick(conversion, &at, op, lhs, rhs);
  if (spreads_nan && !assumes(op, WEFT_ARITH_FAST_MATH_NSZ))
    value = order_zeros(&at, is_maximum, lhs, rhs, value);
  if (!assumes(op, WEFT_ARITH_FAST_MATH_NNAN) && (spreads_nan || !weft_spirv_target_of(conversion)->is_kernel)) {
    weft_value *lhs_is_nan = weft_op_result(weft_spirv_is_nan_build(&at, lhs));
    weft_value *rhs_is_nan = weft_op_result(weft_spirv_is_nan_build(&at, rhs));
    value = weft_spirv_choose(&at, lhs_is_nan, spreads_nan ? lhs : rhs, value);
    value = weft_spirv_choose(&at, rhs_is_nan, spreads_nan ? rhs : lhs, value);
  }
  return weft_spirv_replace(conversion, op, value);
}

// ---- The predicates of cmpf that ask nothing about order: false, true, ord and uno

bool weft_to_spirv_classify_lower(weft_conversion *conversion, weft_op *op) {
  weft_builder at = weft_conversion_before(conversion, op);
  weft_arith_float_predicate predicate = weft_arith_cmpf_predicate(op);
  bool for_numbers = predicate == WEFT_ARITH_FLOAT_PREDICATE_ORD || predicate == WEFT_ARITH_FLOAT_PREDICATE_TRUE;
  bool for_nan = predicate == WEFT_ARITH_FLOAT_PREDICATE_UNO || predicate == WEFT_ARITH_FLOAT_PREDICATE_TRUE;
  const weft_type *type = weft_conversion_type(conversion, op->results->type);
  if (for_numbers == for_nan || assumes(op, WEFT_ARITH_FAST_MATH_NNAN))
    return weft_spirv_replace(conversion, op, weft_spirv_splat(&at, type, for_numbers));
  weft_value *lhs = weft_spirv_operand(conversion, op, 0), *rhs = weft_spirv_operand(conversion, op, 1);
  if (!holds_floats(lhs))
    return false;
  if (weft_spirv_target_of(conversion)->is_kernel)
    return weft_spirv_replace(
        conversion, op,
        weft_spirv_binary(&at, for_nan ? &weft_spirv_unordered_info : &weft_spirv_ordered_info, lhs, rhs));
  lhs = weft_op_result(weft_spirv_is_nan_build(&at, lhs));
  rhs = weft_op_result(weft_spirv_is_nan_build(&at, rhs));
  weft_value *has_nan = weft_spirv_binary(&at, &weft_spirv_logical_or_info, lhs, rhs);
  return weft_spirv_replace(conversion, op,
                            for_nan ? has_nan : weft_spirv_unary(&at, &weft_spirv_logical_not_info, has_nan, type));
}
