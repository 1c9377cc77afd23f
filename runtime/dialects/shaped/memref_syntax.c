// memref_syntax.c: reads and prints the value of a `memref.global`.
#include "memref.def.h"

#include "weft/text.h"

// The value of a global is written with no type, since it is the tensor that matches the global's memref.
static const weft_type *value_type(weft_context *context, const weft_attr *const *slots) {
  const weft_type *memref = slots[WEFT_MEMREF_GLOBAL_TYPE_SLOT];
  return weft_type_tensor(context, weft_type_shape(memref), weft_type_element(memref), NULL);
}

const weft_attr *weft_memref_global_initial_value_parse(weft_parser *parser, const weft_attr *const *slots) {
  weft_context *context = weft_parser_context(parser);
  if (weft_parser_accept_text(parser, "uninitialized"))
    return weft_attr_unit(context);
  const weft_type *type = value_type(context, slots);
  return type ? weft_parse_attr(parser, type) : NULL;
}

void weft_memref_global_initial_value_print(weft_printer *printer, const weft_attr *attr,
                                            const weft_attr *const *slots) {
  (void)slots;
  if (attr->kind == WEFT_ATTR_UNIT)
    weft_print_text(printer, "uninitialized");
  else
    weft_print_untyped(printer, attr);
}
