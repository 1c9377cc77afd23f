// unroll.c: turns an elementwise op on vectors of several dimensions into one op for each row.
//
// Such a vector becomes nested arrays of rows. The new ops are of the old one's kind, with the types that it would have
// for one row, and are lowered in their turn.
#include "llvm/convert/convert.h"

#include "convert/reconcile.h"
#include "weft/text.h"

enum { ROW_LIMIT = 1 << 16 };

static bool has_rows(const weft_type *type) { return type->kind == WEFT_TYPE_VECTOR && weft_type_shape(type).rank > 1; }

static const weft_type *row_type(weft_context *context, const weft_type *type) {
  uint32_t last = weft_type_shape(type).rank - 1;
  return weft_type_vector(context, (weft_shape){weft_type_shape(type).sizes + last, 1}, weft_type_scalable(type) + last,
                          type->type);
}

// A float of which only the bits are kept cannot be computed with, in a row or otherwise.
static bool can_unroll(weft_conversion *conversion, const weft_type *type) {
  return weft_conversion_type(conversion, type) &&
         (weft_type_element(type)->kind != WEFT_TYPE_FLOAT ||
          weft_conversion_type(conversion, weft_type_element(type)) == weft_type_element(type));
}

// Steps to the next row, and returns false after the last.
static bool advance(int64_t *indices, weft_shape shape) {
  for (uint32_t i = shape.rank - 1; i--; indices[i] = 0)
    if (++indices[i] < shape.sizes[i])
      return true;
  return false;
}

// The row of a converted value gets the type that it was written with from a stand-in, which it then replaces.
static bool take_row(weft_conversion *conversion, weft_use *use, weft_llvm_position position) {
  weft_context *context = conversion->context;
  weft_builder builder = weft_conversion_before(conversion, use->owner);
  const weft_type *type = row_type(context, use->value->type);
  weft_value *row = weft_llvm_make_extract(&builder, weft_conversion_value(conversion, use->value), position);
  weft_op_parts parts = {weft_cast_kind(context), builder.loc, .result_types = {&type, 1}};
  weft_op *stand_in = row && type ? weft_op_create(context, &parts) : NULL;
  if (!stand_in)
    return false;
  weft_op_move(stand_in, builder.block, builder.next);
  weft_use_set(use, stand_in->results);
  return weft_conversion_replace(conversion, stand_in, &row);
}

static bool add_row(weft_conversion *conversion, weft_op *op, weft_llvm_position position, weft_value **results) {
  weft_builder builder = weft_conversion_before(conversion, op);
  weft_op *row = weft_op_clone(conversion->context, op);
  if (!row)
    return false;
  weft_op_move(row, op->block, op);
  for (uint32_t i = 0; i < op->operand_count; i++)
    if (has_rows(row->operands[i].value->type) && !take_row(conversion, &row->operands[i], position))
      return false;
  for (uint32_t i = 0; i < op->result_count; i++) {
    if (!(row->results[i].type = row_type(conversion->context, op->results[i].type)))
      return false;
    weft_value *part = weft_conversion_value(conversion, &row->results[i]);
    if (!(results[i] = weft_llvm_make_insert(&builder, results[i], part, position)))
      return false;
  }
  return true;
}

bool weft_llvm_unroll(weft_conversion *conversion, weft_op *op) {
  if (!weft_op_has(op, WEFT_TRAIT_ELEMENTWISE) || op->has_control || !op->result_count)
    return false;
  for (uint32_t i = 0; i < op->result_count; i++)
    if (!has_rows(op->results[i].type) || !can_unroll(conversion, op->results[i].type))
      return false;
  for (uint32_t i = 0; i < op->operand_count; i++)
    if (!can_unroll(conversion, op->operands[i].value->type))
      return false;
  weft_shape shape = weft_type_shape(op->results->type);
  int64_t count = weft_type_element_count(op->results->type);
  if (count < 0 || count / shape.sizes[shape.rank - 1] > ROW_LIMIT)
    return weft_conversion_refuse(conversion, "%s is past the limit of %d rows",
                                  weft_attr_text(conversion->context, op->results->type), ROW_LIMIT);
  weft_builder builder = weft_conversion_before(conversion, op);
  int64_t *indices = WEFT_NEW(&conversion->context->scratch, int64_t, shape.rank);
  weft_value **results = WEFT_NEW(&conversion->context->scratch, weft_value *, op->result_count);
  if (!indices || !results)
    return false;
  for (uint32_t i = 0; i < op->result_count; i++)
    results[i] = weft_llvm_make_poison(&builder, weft_conversion_type(conversion, op->results[i].type));
  do {
    if (!add_row(conversion, op, (weft_llvm_position){indices, shape.rank - 1}, results))
      return false;
  } while (advance(indices, shape));
  return weft_conversion_replace(conversion, op, results);
}
