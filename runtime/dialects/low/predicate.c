// predicate.c: verifies predicates, by themselves and against the values that they name.
#include "dialects/low/low.h"

#include "ir/context.h"
#include "weft/text.h"

#include <inttypes.h>

static bool is_about_floats(const weft_attr *predicate) {
  weft_low_relation kind = weft_low_predicate_attr_kind(predicate);
  return kind == WEFT_LOW_RELATION_NOT_NAN || kind == WEFT_LOW_RELATION_NOT_INF || kind == WEFT_LOW_RELATION_FINITE;
}

static uint32_t arity_of(const weft_attr *predicate) {
  weft_low_relation kind = weft_low_predicate_attr_kind(predicate);
  if (kind == WEFT_LOW_RELATION_POW2 || is_about_floats(predicate))
    return 1;
  return kind == WEFT_LOW_RELATION_RANGE ? 3 : 2;
}

bool weft_low_predicate_attr_verify(weft_context *context, const weft_attr *predicate, weft_loc loc) {
  uint32_t wanted = arity_of(predicate), given = weft_low_predicate_attr_arguments(predicate)->count;
  return given == wanted ||
         weft_error(context, loc, "this predicate takes %u argument%s, not %u", wanted, wanted == 1 ? "" : "s", given);
}

static bool verify_predicate(weft_context *context, const weft_op *op, const weft_attr *predicate,
                             weft_type_list values) {
  weft_attr_list arguments = weft_attr_children(weft_low_predicate_attr_arguments(predicate));
  for (uint32_t i = 0; i < arguments.count; i++) {
    if (!weft_attr_is_a(arguments.items[i], &weft_low_argument_attr_info))
      continue;
    int64_t position = weft_low_argument_attr_position(arguments.items[i]);
    if (position < 0 || position >= values.count)
      return weft_op_error(context, op, "has a predicate on argument #%" PRId64 ", which it does not have", position);
    const weft_type *meaning = weft_low_reg_type_meaning(values.items[position]);
    if (meaning && weft_attr_is(weft_type_element(meaning), WEFT_TYPE_FLOAT) != is_about_floats(predicate))
      return weft_op_error(context, op, "has a predicate for %s on argument #%" PRId64 ", which holds %s",
                           is_about_floats(predicate) ? "floats" : "integers", position,
                           weft_attr_text(context, meaning));
  }
  return true;
}

bool weft_low_verify_predicates(weft_context *context, const weft_op *op, const weft_attr *predicates,
                                weft_type_list values) {
  for (uint32_t i = 0; predicates && i < predicates->count; i++)
    if (!verify_predicate(context, op, predicates->children[i], values))
      return false;
  return true;
}

bool weft_low_assume_verify(weft_context *context, weft_symbols *symbols, weft_op *op) {
  (void)symbols;
  const weft_type **types = WEFT_NEW(&context->scratch, const weft_type *, op->operand_count);
  for (uint32_t i = 0; types && i < op->operand_count; i++)
    types[i] = op->operands[i].value->type;
  return types && weft_low_verify_predicates(context, op, weft_low_assume_predicates(op),
                                             (weft_type_list){types, op->operand_count});
}
