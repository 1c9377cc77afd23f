// The hooks of kit.def and test.def.
#include "test.def.h"
#include "weft/text.h"
#include "weft/verify.h"

bool weft_kit_odd_type_verify(weft_context *context, const weft_attr *attr, weft_loc loc) {
  return weft_kit_odd_type_number(attr) % 2 || weft_error(context, loc, "the number is even");
}

void weft_test_compare_name(weft_printer *printer, const weft_op *op) {
  if (weft_test_compare_lhs(op)->type->kind == WEFT_TYPE_INDEX)
    weft_print_text(printer, "same_index");
}

bool weft_test_percent_verify(weft_context *context, weft_symbols *symbols, weft_op *op) {
  (void)symbols;
  const weft_attr *share = weft_test_percent_share(op);
  return !share || weft_attr_int(share) <= weft_test_percent_limit(op) ||
         weft_op_report(context, op, "is over its limit");
}

// A share is a number and a unit, which depends on the limit before it.
static const char *unit_of(const weft_attr *const *slots) {
  const weft_attr *limit = slots[WEFT_TEST_PERCENT_LIMIT_SLOT];
  return limit && weft_attr_int(limit) == 1000 ? "permille" : "percent";
}

const weft_attr *weft_test_percent_share_parse(weft_parser *parser, const weft_attr *const *slots) {
  const weft_type *type = weft_type_integer(weft_parser_context(parser), 32, WEFT_SIGNLESS);
  const weft_attr *share = type ? weft_parse_attr(parser, type) : NULL;
  if (share && (weft_parser_accept_text(parser, unit_of(slots)) || weft_parser_expected(parser, unit_of(slots))))
    return share;
  return NULL;
}

void weft_test_percent_share_print(weft_printer *printer, const weft_attr *attr, const weft_attr *const *slots) {
  weft_print_untyped(printer, attr);
  weft_print_text(printer, " ");
  weft_print_text(printer, unit_of(slots));
}
