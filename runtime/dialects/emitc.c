// emitc.c: the hooks of emitc.def.
#include "emitc.def.h"

#include "text/builtin/parse.h"
#include "text/printer.h"
#include "weft/verify.h"

bool weft_emitc_verbatim_verify(weft_context *context, weft_symbols *symbols, weft_op *op) {
  (void)symbols;
  weft_str text = weft_attr_bytes(weft_emitc_verbatim_value(op));
  uint32_t holes = 0;
  for (size_t i = 0; op->operand_count && i < text.size; i++) {
    if (text.data[i] != '{')
      continue;
    char next = text.data[++i];
    if (next != '{' && next != '}')
      return weft_op_error(context, op, "has a '{' that is in neither '{}' nor '{{'");
    holes += next == '}';
  }
  return holes == op->operand_count ||
         weft_op_error(context, op, "has %u operands, but %u '{}' for them", op->operand_count, holes);
}

// ---- The sizes of an array: `2x3x`

const weft_attr *weft_emitc_array_of_type_sizes_parse(weft_parser *parser, const weft_attr *const *slots) {
  (void)slots;
  return weft_parse_static_sizes(parser);
}

void weft_emitc_array_of_type_sizes_print(weft_printer *printer, const weft_attr *attr, const weft_attr *const *slots) {
  (void)slots;
  for (size_t i = 0; i < weft_attr_length(attr); i++) {
    weft_buffer_put_signed(printer->out, weft_attr_int_item(attr, i));
    weft_print_text(printer, "x");
  }
}

// ---- The name of a header, with the `>` that closes a standard one

const weft_attr *weft_emitc_include_include_parse(weft_parser *parser, const weft_attr *const *slots) {
  const weft_attr *name = weft_parse_attr(parser, NULL);
  bool is_open = name && slots[WEFT_EMITC_INCLUDE_IS_STANDARD_INCLUDE_SLOT];
  return !is_open || weft_parser_expect(parser, '>', "'>' after the name of a standard header") ? name : NULL;
}

void weft_emitc_include_include_print(weft_printer *printer, const weft_attr *attr, const weft_attr *const *slots) {
  weft_print_attr(printer, attr);
  weft_print_text(printer, slots[WEFT_EMITC_INCLUDE_IS_STANDARD_INCLUDE_SLOT] ? ">" : "");
}

// ---- Initial values, which are written with no type

static const weft_type *value_type(weft_context *context, const weft_type *type) {
  return type->kind == WEFT_TYPE_DIALECT ? weft_type_index(context) : type;
}

static const weft_attr *parse_initial_value(weft_parser *parser, const weft_type *type) {
  weft_context *context = weft_parser_context(parser);
  if (weft_parser_at(parser, WEFT_TOKEN_HASH))
    return weft_parse_attr(parser, NULL);
  if (weft_attr_is_a(type, &weft_emitc_array_of_type_info)) {
    const weft_attr *sizes = weft_emitc_array_of_type_sizes(type);
    weft_shape shape = {weft_attr_data(sizes), (uint32_t)weft_attr_length(sizes)};
    type = weft_type_tensor(context, shape, value_type(context, weft_emitc_array_of_type_item(type)), NULL);
  } else {
    type = value_type(context, type);
  }
  return type ? weft_parse_attr(parser, type) : NULL;
}

#define DEFINE_INITIAL_VALUE(op, TYPE_SLOT)                                                                            \
  const weft_attr *weft_emitc_##op##_initial_value_parse(weft_parser *parser, const weft_attr *const *slots) {         \
    return parse_initial_value(parser, slots[TYPE_SLOT]);                                                              \
  }                                                                                                                    \
  void weft_emitc_##op##_initial_value_print(weft_printer *printer, const weft_attr *attr,                             \
                                             const weft_attr *const *slots) {                                          \
    (void)slots;                                                                                                       \
    weft_print_untyped(printer, attr);                                                                                 \
  }

DEFINE_INITIAL_VALUE(global, WEFT_EMITC_GLOBAL_TYPE_SLOT)
DEFINE_INITIAL_VALUE(field, WEFT_EMITC_FIELD_TYPE_SLOT)
