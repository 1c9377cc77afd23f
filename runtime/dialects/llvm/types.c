// types.c: makes, reads and prints the types of llvm.def. Inside one of them, another needs no `!llvm.`.
#include "dialects/llvm/llvm.h"

#include "support/text.h"
#include "text/parser.h"
#include "text/print_op.h"

const weft_type *weft_llvm_pointer(weft_context *context, int64_t address_space) {
  const weft_attr *space = weft_attr_integer(context, weft_type_integer(context, 32, WEFT_UNSIGNED), address_space);
  return space ? weft_llvm_ptr_type_get(context, space) : NULL;
}

const weft_type *weft_llvm_array(weft_context *context, int64_t count, const weft_type *element) {
  const weft_attr *size = weft_attr_integer(context, weft_type_integer(context, 64, WEFT_UNSIGNED), count);
  return size && element ? weft_llvm_array_of_type_get(context, size, element) : NULL;
}

const weft_type *weft_llvm_function(weft_context *context, weft_type_list inputs, const weft_type *result,
                                    bool is_variadic) {
  const weft_type *signature = weft_type_function(context, inputs, (weft_type_list){&result, result != NULL});
  const weft_attr *flag = weft_attr_bool(context, is_variadic);
  return signature && flag ? weft_llvm_func_type_get(context, signature, flag) : NULL;
}

const weft_type *weft_llvm_struct(weft_context *context, weft_type_list fields) {
  const weft_attr *list = weft_attr_array(context, fields);
  return list ? weft_llvm_struct_type_get(context, NULL, NULL, list) : NULL;
}

const weft_type *weft_llvm_part_type(const weft_type *aggregate, int64_t index) {
  if (index >= 0 && weft_attr_is_a(aggregate, &weft_llvm_array_of_type_info))
    return (uint64_t)index < (uint64_t)weft_llvm_array_of_type_count(aggregate)
               ? weft_llvm_array_of_type_element(aggregate)
               : NULL;
  if (index < 0 || !weft_attr_is_a(aggregate, &weft_llvm_struct_type_info))
    return NULL;
  const weft_attr *fields = weft_llvm_struct_type_fields(aggregate);
  return index < fields->count ? fields->children[index] : NULL;
}

const weft_type *weft_llvm_type_at(const weft_type *aggregate, const weft_attr *position) {
  for (size_t i = 0; aggregate && i < weft_attr_length(position); i++)
    aggregate = weft_llvm_part_type(aggregate, weft_attr_int_item(position, i));
  return aggregate;
}

// ---- A type inside another

static const weft_attr_info *own_type(weft_str name) { return weft_dialect_find_attr(&weft_llvm_dialect, name, true); }

static const weft_type *parse_inner(weft_parser *parser) {
  const char *position = weft_parser_position(parser);
  const weft_attr_info *info = weft_parser_at(parser, WEFT_TOKEN_WORD) ? own_type(parser->token.text) : NULL;
  if (!info)
    return weft_parse_type(parser);
  weft_parser_advance(parser);
  return weft_parse_declared(parser, info, position);
}

static void print_inner(weft_printer *printer, const weft_type *type) {
  const weft_definition *definition = type->kind == WEFT_TYPE_DIALECT ? &type->info->definition : NULL;
  if (!definition || !weft_str_starts_with(weft_str_of(definition->name), WEFT_STR("llvm."))) {
    weft_print_attr(printer, type);
    return;
  }
  weft_put(printer, weft_definition_short_name(definition));
  weft_print_syntax(&(weft_writing){printer, definition, .slots = type->children, .is_glued = true},
                    definition->syntax);
}

// Stops before `)`, and before `...` if that is allowed.
static bool parse_inner_list(weft_parser *parser, weft_attr_vector *types, bool may_be_variadic) {
  for (bool more = !weft_parser_at(parser, ')'); more; more = weft_parser_accept(parser, ',')) {
    if (may_be_variadic && weft_str_is(parser->token.text, "..."))
      return true;
    const weft_type *type = parse_inner(parser);
    if (!type || !WEFT_PUSH(parser->scratch, *types, type))
      return false;
  }
  return weft_parser_at(parser, ')') || weft_parser_expected(parser, "',' or ')'");
}

static void print_inner_list(weft_printer *printer, weft_type_list types) {
  for (uint32_t i = 0; i < types.count; i++) {
    weft_put_comma(printer, i);
    print_inner(printer, types.items[i]);
  }
}

// ---- The hooks

const weft_attr *weft_llvm_array_of_type_element_parse(weft_parser *parser, const weft_attr *const *slots) {
  (void)slots;
  return parse_inner(parser);
}

void weft_llvm_array_of_type_element_print(weft_printer *printer, const weft_attr *attr,
                                           const weft_attr *const *slots) {
  (void)slots;
  print_inner(printer, attr);
}

const weft_attr *weft_llvm_struct_type_fields_parse(weft_parser *parser, const weft_attr *const *slots) {
  (void)slots;
  weft_attr_vector fields = {0};
  return parse_inner_list(parser, &fields, false)
             ? weft_attr_array(parser->context, (weft_attr_list){fields.items, fields.count})
             : NULL;
}

void weft_llvm_struct_type_fields_print(weft_printer *printer, const weft_attr *attr, const weft_attr *const *slots) {
  (void)slots;
  print_inner_list(printer, weft_attr_children(attr));
}

const weft_attr *weft_llvm_func_type_signature_parse(weft_parser *parser, const weft_attr *const *slots) {
  (void)slots;
  const weft_type *result = NULL;
  weft_attr_vector inputs = {0};
  if ((!weft_parser_accept_word(parser, "void") && !(result = parse_inner(parser))) ||
      !weft_parser_expect(parser, '(', "'(' and the types of the parameters") ||
      !parse_inner_list(parser, &inputs, true))
    return NULL;
  return weft_type_function(parser->context, (weft_type_list){inputs.items, inputs.count},
                            (weft_type_list){&result, result != NULL});
}

void weft_llvm_func_type_signature_print(weft_printer *printer, const weft_attr *attr, const weft_attr *const *slots) {
  weft_type_list inputs = weft_type_inputs(attr), results = weft_type_results(attr);
  print_inner_list(printer, results);
  weft_put(printer, results.count ? " (" : "void (");
  print_inner_list(printer, inputs);
  weft_put_comma(printer, weft_attr_int(slots[WEFT_LLVM_FUNC_TYPE_IS_VARIADIC_SLOT]) ? inputs.count : 0);
}

const weft_attr *weft_llvm_func_type_is_variadic_parse(weft_parser *parser, const weft_attr *const *slots) {
  (void)slots;
  return weft_attr_bool(parser->context, weft_parser_accept_text(parser, "..."));
}

void weft_llvm_func_type_is_variadic_print(weft_printer *printer, const weft_attr *attr,
                                           const weft_attr *const *slots) {
  (void)slots;
  weft_put(printer, weft_attr_int(attr) ? "..." : "");
}
