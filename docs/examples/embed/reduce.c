// reduce.c: the pass that reduce.def declares.
#include "reduce.def.h"
#include "weft/pass.h"

// Returns false only if memory runs out.
static bool reduce_division(weft_context *context, weft_op *division) {
  const weft_attr *constant = weft_value_constant(weft_arith_divui_rhs(division));
  if (!weft_attr_is(constant, WEFT_ATTR_INTEGER) || weft_type_width(constant->type) > 64)
    return true;
  uint64_t divisor = weft_attr_words(constant)[0];
  if (divisor == 0)
    weft_report(context, WEFT_WARNING, division->loc, "this divides by zero");
  if (divisor == 0 || divisor & (divisor - 1))
    return true;

  int64_t places = 0;
  while (divisor >>= 1)
    places++;
  weft_builder builder = {.context = context, .block = division->block, .next = division, .loc = division->loc};
  const weft_attr *value = weft_attr_integer(context, constant->type, places);
  weft_op *amount = value ? weft_arith_constant_build(&builder, value) : NULL;
  weft_op *shift =
      amount ? weft_arith_shrui_build(&builder, weft_arith_divui_lhs(division), amount->results, NULL) : NULL;
  if (!shift)
    return false;
  weft_value_replace_uses(division->results, shift->results);
  weft_op_erase(context, division);
  return true;
}

bool weft_reduce_divisions_run(weft_pass *pass) {
  for (weft_op *op = weft_walk_up_first(pass->op), *next; op; op = next) {
    next = weft_walk_up_next(pass->op, op);
    if (weft_op_is(op, &weft_arith_divui_info) && !reduce_division(pass->context, op))
      return false;
  }
  return true;
}
