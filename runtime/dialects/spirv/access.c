// access.c: the custom forms of spirv.Load and spirv.Store, which show a pointer's type in two parts: its storage
// class before the operands, and its pointee after them.
#include "spirv.def.h"

#include "ir/enum.h"
#include "text/parse_op.h"
#include "text/print_op.h"

static const weft_attr *parse_storage(weft_parser *parser) {
  const weft_attr *name = weft_parse_attr(parser, NULL);
  const weft_enum_case *storage = weft_attr_is(name, WEFT_ATTR_STRING)
                                      ? weft_enum_find(&weft_spirv_storage_class_info, weft_attr_bytes(name))
                                      : NULL;
  if (storage)
    return weft_attr_signless(parser->context, 32, storage->value);
  if (name)
    weft_parser_expected(parser, "a storage class, such as \"Function\"");
  return NULL;
}

bool weft_spirv_access_parse_rest(weft_parser *parser) {
  weft_op_draft *draft = parser->draft;
  bool has_value = draft->scope.kind->info == &weft_spirv_store_info;
  const weft_attr *storage = parse_storage(parser);
  if (!storage || !weft_parse_value_ref(parser, &draft->operands[0]) ||
      (has_value && !(weft_parser_expect(parser, ',', "','") && weft_parse_value_ref(parser, &draft->operands[1]))) ||
      (weft_parser_at(parser, '{') && !weft_parse_entries(parser, &draft->entries)) ||
      !weft_parser_expect(parser, ':', "':' and the type of the value"))
    return false;
  const weft_type *pointee = weft_parse_type(parser), **pointer = WEFT_NEW(parser->scratch, const weft_type *, 1);
  *draft->types[WEFT_OPERAND] = (weft_type_list){pointer, 1};
  return pointee && pointer && (*pointer = weft_spirv_ptr_type_get(parser->context, pointee, storage));
}

void weft_spirv_access_print_rest(weft_printer *printer, const weft_op *op) {
  const weft_type *pointer = op->operands->value->type;
  weft_put(printer, " \"");
  weft_print_text(printer, weft_enum_name(&weft_spirv_storage_class_info, weft_spirv_ptr_type_storage(pointer)));
  weft_put(printer, "\" ");
  weft_print_operands(printer, weft_op_operands(op));
  if (op->extra) {
    weft_put_char(printer, ' ');
    weft_print_op_attrs(printer, op, 0, op->extra);
  }
  weft_put(printer, " : ");
  weft_print_attr(printer, weft_spirv_ptr_type_pointee(pointer));
}
