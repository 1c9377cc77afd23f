// names.c: how the control of a function is written, and what the results of constants are called.
#include "spirv.def.h"

#include "ir/enum.h"
#include "weft/text.h"

#include <stdio.h>

// ---- Function control, which is a string such as "Inline|Pure"

// The flags that a string names, or -1.
static int64_t flags_named(const weft_enum_info *flags, weft_str text) {
  int64_t value = 0;
  for (size_t start = 0, end = 0; start <= text.size; start = ++end) {
    while (end < text.size && text.data[end] != '|')
      end++;
    const weft_enum_case *flag = weft_enum_find(flags, (weft_str){text.data + start, end - start});
    if (!flag)
      return -1;
    value |= flag->value;
  }
  return value;
}

const weft_attr *weft_spirv_func_function_control_parse(weft_parser *parser, const weft_attr *const *slots) {
  (void)slots;
  weft_context *context = weft_parser_context(parser);
  const weft_attr *text = weft_parse_attr(parser, NULL);
  int64_t value =
      weft_attr_is(text, WEFT_ATTR_STRING) ? flags_named(&weft_spirv_function_control_info, weft_attr_bytes(text)) : -1;
  if (text && value < 0)
    weft_parser_expected(parser, "a function control, such as \"None\"");
  const weft_attr *control = value < 0 ? NULL : weft_attr_signless(context, 32, value);
  return control ? weft_spirv_function_control_attr_get(context, control) : NULL;
}

void weft_spirv_func_function_control_print(weft_printer *printer, const weft_attr *attr,
                                            const weft_attr *const *slots) {
  (void)slots;
  int64_t value = weft_spirv_function_control_attr_value(attr);
  const char *before = "\"";
  for (uint32_t i = 0; i < weft_spirv_function_control_info.cases.count; i++) {
    const weft_enum_case *flag = &weft_spirv_function_control_info.cases.items[i];
    if (value ? value & flag->value : !flag->value) {
      weft_print_text(printer, before);
      weft_print_text(printer, flag->name);
      before = "|";
    }
  }
  weft_print_text(printer, "\"");
}

// ---- Constants: `%true`, `%cst42_i32`, `%cst_f32` and `%cst_vec_4xf32`

void weft_spirv_constant_name(weft_printer *printer, const weft_op *op) {
  const weft_type *type = op->results->type;
  const weft_attr *value = weft_spirv_constant_value(op);
  bool is_bool = weft_type_is_signless(type, 1);
  weft_print_text(printer, is_bool ? "" : "cst");
  if (value->kind == WEFT_ATTR_INTEGER)
    weft_print_untyped(printer, value);
  if (is_bool)
    return;
  char prefix[sizeof "_vec_16x"] = "_";
  if (type->kind == WEFT_TYPE_VECTOR)
    (void)snprintf(prefix, sizeof prefix, "_vec_%dx", (int)(weft_type_element_count(type) & 31));
  weft_print_text(printer, prefix);
  weft_print_attr(printer, weft_type_element(type));
}
