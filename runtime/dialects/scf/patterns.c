#include "dialects/scf/patterns.h"

#include "ir/lists.h"

bool weft_scf_replace(weft_rewriter *rewriter, weft_op *op, weft_operands values) {
  weft_value_list list = weft_operand_values(weft_rewriter_context(rewriter), values);
  if (list.items)
    weft_rewriter_replace(rewriter, op, list.items);
  return list.items != NULL;
}

void weft_scf_hoist(weft_rewriter *rewriter, weft_op *op, const weft_block *block) {
  while (block->first != block->last) {
    weft_op_move(block->first, op->block, op);
    weft_rewriter_touch(rewriter, op->previous);
  }
}

bool weft_scf_inline(weft_rewriter *rewriter, weft_op *op, const weft_region *region) {
  if (!region->first)
    return weft_scf_replace(rewriter, op, (weft_operands){0});
  weft_scf_hoist(rewriter, op, region->first);
  return weft_scf_replace(rewriter, op, weft_scf_yield_values(weft_scf_end(region)));
}

weft_op *weft_scf_retype(weft_rewriter *rewriter, weft_op *op, weft_value_list old) {
  weft_context *context = weft_rewriter_context(rewriter);
  weft_op_parts parts = weft_op_parts_of(context, op);
  parts.result_types = weft_value_types(context, old);
  weft_op *made = weft_op_remake(context, op, &parts);
  if (!made)
    return NULL;
  for (uint32_t i = 0; i < old.count; i++)
    weft_rewriter_replace_uses(rewriter, old.items[i], &made->results[i]);
  weft_rewriter_erase(rewriter, op);
  weft_rewriter_touch(rewriter, made);
  return made;
}

bool weft_scf_keep_results(weft_rewriter *rewriter, weft_op *op) {
  weft_arena *scratch = &weft_rewriter_context(rewriter)->scratch;
  WEFT_VECTOR(weft_value *) kept = {0};
  for (uint32_t i = 0; i < op->result_count; i++)
    if (op->results[i].mark && !WEFT_PUSH(scratch, kept, &op->results[i]))
      return false;
  return weft_scf_retype(rewriter, op, (weft_value_list){kept.items, kept.count}) != NULL;
}

bool weft_scf_keep_operands(weft_rewriter *rewriter, weft_op *op, weft_value_list values) {
  weft_context *context = weft_rewriter_context(rewriter);
  weft_value **kept = WEFT_NEW(&context->scratch, weft_value *, op->operand_count);
  if (!kept)
    return false;
  uint32_t count = 0, first = op->operand_count - values.count;
  for (uint32_t i = 0; i < op->operand_count; i++) {
    if (i < first || values.items[i - first]->mark)
      kept[count++] = op->operands[i].value;
    else
      weft_rewriter_set_operand(rewriter, &op->operands[i], NULL);
  }
  return weft_op_set_operands(context, op, (weft_value_list){kept, count});
}

void weft_scf_forward(weft_rewriter *rewriter, weft_value *argument, weft_value *inside, weft_value *result,
                      weft_value *outside) {
  weft_rewriter_replace_uses(rewriter, argument, inside);
  weft_rewriter_replace_uses(rewriter, result, outside);
}

bool weft_scf_mark_used(weft_op *op, weft_value_list arguments) {
  bool has_unused = false;
  for (uint32_t i = 0; i < arguments.count; i++) {
    arguments.items[i]->mark = op->results[i].mark = arguments.items[i]->uses || op->results[i].uses;
    has_unused |= !op->results[i].mark;
  }
  return has_unused;
}

weft_value *weft_scf_first_with(weft_arena *scratch, weft_map *seen, const weft_value *a, const weft_value *b,
                                weft_value *argument) {
  const weft_value **pair = WEFT_NEW(scratch, const weft_value *, 2);
  if (!pair)
    return argument;
  pair[0] = a;
  pair[1] = b;
  weft_str key = {(const char *)pair, 2 * sizeof *pair};
  weft_value *first = weft_map_get_text(seen, key);
  if (!first)
    weft_map_set_text(seen, scratch, key, argument);
  return first ? first : argument;
}

// ---- Trips

// Reads a constant as a number that orders as it does. One bit has no positive step, and is not worth the care.
static bool read_bound(const weft_value *value, bool is_unsigned, uint64_t *number) {
  const weft_attr *attr = weft_value_constant(value);
  if (!weft_attr_is(attr, WEFT_ATTR_INTEGER) || weft_type_width(attr->type) < 2 || weft_type_width(attr->type) > 64)
    return false;
  *number = is_unsigned ? weft_attr_words(attr)[0] : (uint64_t)weft_attr_int(attr) ^ UINT64_C(1) << 63;
  return true;
}

weft_scf_trips weft_scf_count_trips(const weft_value *lower, const weft_value *upper, const weft_value *step,
                                    bool is_unsigned) {
  uint64_t from, to, stride;
  if (lower == upper)
    return WEFT_SCF_NO_TRIP;
  if (!read_bound(lower, is_unsigned, &from) || !read_bound(upper, is_unsigned, &to))
    return WEFT_SCF_UNKNOWN_TRIPS;
  if (from >= to)
    return WEFT_SCF_NO_TRIP;
  if (!read_bound(step, true, &stride) || weft_attr_int(weft_value_constant(step)) <= 0)
    return WEFT_SCF_UNKNOWN_TRIPS;
  return to - from <= stride ? WEFT_SCF_ONE_TRIP : WEFT_SCF_SEVERAL_TRIPS;
}
