// arith.c: the hooks of arith.def.
#include "arith.def.h"

#include "weft/text.h"

// `%true`, `%c42` for an index, `%c42_i32`, and `%cst` for anything else.
void weft_arith_constant_name(weft_printer *printer, const weft_op *op) {
  const weft_attr *value = weft_arith_constant_value(op);
  if (value->kind != WEFT_ATTR_INTEGER) {
    weft_print_text(printer, "cst");
    return;
  }
  bool is_bool = weft_type_is_signless(value->type, 1);
  weft_print_text(printer, is_bool ? "" : "c");
  weft_print_untyped(printer, value);
  if (!is_bool && value->type->kind == WEFT_TYPE_INTEGER) {
    weft_print_text(printer, "_");
    weft_print_attr(printer, value->type);
  }
}
