// arithmetic.c: the lowerings of arith that are more than one op.
//
// An integer of arith has no sign, and C reads it as signed. So an op casts its operands to the signedness that it
// needs, and its result back. An op that wraps round needs them unsigned, where overflow is defined.
#include "c/convert/convert.h"

#include "to_emitc.def.h"

static bool is_size(const weft_type *type) { return type->kind == WEFT_TYPE_DIALECT; }

// Any type but an integer or a size is left as it is.
static const weft_type *with_sign(weft_context *context, const weft_type *type, bool is_signed) {
  if (weft_attr_is(type, WEFT_TYPE_INTEGER))
    return weft_type_integer(context, weft_type_width(type), is_signed ? WEFT_SIGNLESS : WEFT_UNSIGNED);
  return is_signed && weft_attr_is_a(type, &weft_emitc_size_t_type_info) ? weft_emitc_ptrdiff_t_type_get(context)
                                                                         : type;
}

static weft_value *operand(weft_conversion *conversion, weft_op *op, uint32_t index, bool is_signed) {
  weft_builder builder = weft_conversion_before(conversion, op);
  weft_value *value = weft_conversion_value(conversion, op->operands[index].value);
  return value ? weft_emitc_as(&builder, value, with_sign(conversion->context, value->type, is_signed)) : NULL;
}

static bool finish(weft_conversion *conversion, weft_op *op, weft_value *value) {
  weft_builder builder = weft_conversion_before(conversion, op);
  value = weft_emitc_as(&builder, value, weft_conversion_type(conversion, op->results->type));
  return weft_conversion_replace(conversion, op, &value);
}

// ---- Operators

typedef struct operator_row {
  const weft_op_info *source, *target;
  bool is_signed;
} operator_row;

static const operator_row operators[] = {
    {&weft_arith_addi_info, &weft_emitc_add_info, false},
    {&weft_arith_subi_info, &weft_emitc_sub_info, false},
    {&weft_arith_muli_info, &weft_emitc_mul_info, false},
    {&weft_arith_divui_info, &weft_emitc_div_info, false},
    {&weft_arith_divsi_info, &weft_emitc_div_info, true},
    {&weft_arith_remui_info, &weft_emitc_rem_info, false},
    {&weft_arith_remsi_info, &weft_emitc_rem_info, true},
    {&weft_arith_andi_info, &weft_emitc_bitwise_and_info, false},
    {&weft_arith_ori_info, &weft_emitc_bitwise_or_info, false},
    {&weft_arith_xori_info, &weft_emitc_bitwise_xor_info, false},
    {&weft_arith_shli_info, &weft_emitc_bitwise_left_shift_info, false},
    {&weft_arith_shrui_info, &weft_emitc_bitwise_right_shift_info, false},
    {&weft_arith_shrsi_info, &weft_emitc_bitwise_right_shift_info, true},
};

static const operator_row *operator_of(const weft_op *op) {
  const operator_row *row = operators;
  while (!weft_op_is(op, row->source))
    row++;
  return row;
}

bool weft_to_emitc_integer_operator_lower(weft_conversion *conversion, weft_op *op) {
  weft_builder builder = weft_conversion_before(conversion, op);
  const operator_row *row = operator_of(op);
  weft_value *lhs = operand(conversion, op, 0, row->is_signed);
  weft_value *rhs = operand(conversion, op, 1, row->is_signed);
  return finish(conversion, op, weft_emitc_operator(&builder, row->target, lhs, rhs));
}

static weft_value *width_of(const weft_builder *builder, const weft_type *type) {
  if (!is_size(type))
    return weft_emitc_integer(builder, type, weft_type_width(type));
  weft_value *eight = weft_emitc_integer(builder, type, 8);
  weft_op *bytes = weft_emitc_call_library(builder, "sizeof", (weft_value_list){&eight, 1}, type);
  return weft_emitc_operator(builder, &weft_emitc_mul_info, eight, weft_op_result(bytes));
}

// To shift too far is poison in arith, but undefined in C. So it is `count < width ? value << count : 0`, as one
// expression, which C evaluates lazily.
bool weft_to_emitc_shift_lower(weft_conversion *conversion, weft_op *op) {
  enum { VALUE, COUNT, FITS, ZERO, OPERAND_COUNT };
  weft_builder builder = weft_conversion_before(conversion, op);
  const operator_row *row = operator_of(op);
  weft_value *given[OPERAND_COUNT];
  if (!(given[VALUE] = operand(conversion, op, 0, row->is_signed)) ||
      !(given[COUNT] = operand(conversion, op, 1, false)))
    return false;
  const weft_type *type = given[VALUE]->type;
  given[FITS] =
      weft_emitc_compare(&builder, WEFT_EMITC_PREDICATE_LT, given[COUNT], width_of(&builder, given[COUNT]->type));
  given[ZERO] = weft_emitc_integer(&builder, type, 0);
  weft_op *expression = weft_emitc_open_expression(&builder, (weft_value_list){given, OPERAND_COUNT}, type);
  if (!expression)
    return false;
  weft_builder inside = {builder.context, weft_emitc_expression_body(expression)->first, NULL, op->loc};
  weft_value **taken = inside.block->arguments;
  weft_value *shifted = weft_emitc_operator(&inside, row->target, taken[VALUE], taken[COUNT]);
  weft_op *chosen = weft_emitc_conditional_build(&inside, taken[FITS], shifted, taken[ZERO]);
  return chosen && weft_emitc_yield_build(&inside, chosen->results) && finish(conversion, op, expression->results);
}

// ---- Comparisons

bool weft_to_emitc_compare_integers_lower(weft_conversion *conversion, weft_op *op) {
  static const weft_emitc_predicate predicates[] = {
      [WEFT_ARITH_INT_PREDICATE_EQ] = WEFT_EMITC_PREDICATE_EQ,
      [WEFT_ARITH_INT_PREDICATE_NE] = WEFT_EMITC_PREDICATE_NE,
      [WEFT_ARITH_INT_PREDICATE_SLT] = WEFT_EMITC_PREDICATE_LT,
      [WEFT_ARITH_INT_PREDICATE_ULT] = WEFT_EMITC_PREDICATE_LT,
      [WEFT_ARITH_INT_PREDICATE_SLE] = WEFT_EMITC_PREDICATE_LE,
      [WEFT_ARITH_INT_PREDICATE_ULE] = WEFT_EMITC_PREDICATE_LE,
      [WEFT_ARITH_INT_PREDICATE_SGT] = WEFT_EMITC_PREDICATE_GT,
      [WEFT_ARITH_INT_PREDICATE_UGT] = WEFT_EMITC_PREDICATE_GT,
      [WEFT_ARITH_INT_PREDICATE_SGE] = WEFT_EMITC_PREDICATE_GE,
      [WEFT_ARITH_INT_PREDICATE_UGE] = WEFT_EMITC_PREDICATE_GE,
  };
  weft_builder builder = weft_conversion_before(conversion, op);
  weft_arith_int_predicate predicate = weft_arith_cmpi_predicate(op);
  bool is_signed = predicate < WEFT_ARITH_INT_PREDICATE_ULT;
  // With a sign `true` is -1, but in C it is 1.
  bool swaps =
      is_signed && predicate >= WEFT_ARITH_INT_PREDICATE_SLT && weft_type_is_signless(weft_arith_cmpi_lhs(op)->type, 1);
  weft_value *lhs = operand(conversion, op, swaps, is_signed);
  weft_value *rhs = operand(conversion, op, !swaps, is_signed);
  return finish(conversion, op, weft_emitc_compare(&builder, predicates[predicate], lhs, rhs));
}

// The predicates are `false`, six that need ordered operands, `ord`, the same six that also hold of unordered ones,
// `uno` and `true`. Only a NaN differs from itself.
bool weft_to_emitc_compare_floats_lower(weft_conversion *conversion, weft_op *op) {
  static const weft_emitc_predicate relations[] = {WEFT_EMITC_PREDICATE_EQ, WEFT_EMITC_PREDICATE_GT,
                                                   WEFT_EMITC_PREDICATE_GE, WEFT_EMITC_PREDICATE_LT,
                                                   WEFT_EMITC_PREDICATE_LE, WEFT_EMITC_PREDICATE_NE};
  weft_builder builder = weft_conversion_before(conversion, op);
  weft_arith_float_predicate predicate = weft_arith_cmpf_predicate(op);
  weft_value_list sides = weft_conversion_values(conversion, (weft_operands){op->operands, 2});
  if (!sides.items)
    return false;
  bool is_ordered = predicate <= WEFT_ARITH_FLOAT_PREDICATE_ORD;
  if (predicate == WEFT_ARITH_FLOAT_PREDICATE_FALSE || predicate == WEFT_ARITH_FLOAT_PREDICATE_TRUE)
    return finish(conversion, op, weft_emitc_integer(&builder, op->results->type, !is_ordered));

  size_t row = predicate - (is_ordered ? WEFT_ARITH_FLOAT_PREDICATE_OEQ : WEFT_ARITH_FLOAT_PREDICATE_UEQ);
  bool relates = row < WEFT_COUNT(relations);
  weft_value *related = relates ? weft_emitc_compare(&builder, relations[row], sides.items[0], sides.items[1]) : NULL;
  weft_emitc_predicate test = is_ordered ? WEFT_EMITC_PREDICATE_EQ : WEFT_EMITC_PREDICATE_NE;
  const weft_op_info *join = is_ordered ? &weft_emitc_logical_and_info : &weft_emitc_logical_or_info;
  weft_value *first = weft_emitc_compare(&builder, test, sides.items[0], sides.items[0]);
  weft_value *second = weft_emitc_compare(&builder, test, sides.items[1], sides.items[1]);
  weft_value *order = weft_emitc_operator(&builder, join, first, second);
  return finish(conversion, op, relates ? weft_emitc_operator(&builder, join, order, related) : order);
}

// ---- Casts

static bool lower_cast(weft_conversion *conversion, weft_op *op, bool is_signed) {
  weft_builder builder = weft_conversion_before(conversion, op);
  const weft_type *type = weft_conversion_type(conversion, op->results->type);
  weft_value *source = type ? weft_conversion_value(conversion, op->operands->value) : NULL;
  if (!source)
    return false;
  if (weft_type_is_signless(type, 1)) { // C would test for zero, and not take the lowest bit
    weft_value *one = weft_emitc_integer(&builder, source->type, 1);
    return finish(conversion, op, weft_emitc_operator(&builder, &weft_emitc_bitwise_and_info, source, one));
  }
  source = operand(conversion, op, 0, is_signed);
  return finish(conversion, op, weft_emitc_as(&builder, source, with_sign(builder.context, type, is_signed)));
}

bool weft_to_emitc_signed_cast_lower(weft_conversion *conversion, weft_op *op) {
  return lower_cast(conversion, op, true);
}

bool weft_to_emitc_unsigned_cast_lower(weft_conversion *conversion, weft_op *op) {
  return lower_cast(conversion, op, false);
}
