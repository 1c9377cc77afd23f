// syntax.c: the parts of the custom forms of llvm.def that a `syntax` cannot say.
//
// LLVM's ops mix operands with constants, show a function type in pieces, and leave out types that take a walk to find.
#include "dialects/llvm/llvm.h"

#include "support/bigint.h"
#include "text/parse_op.h"
#include "text/print_op.h"
#include "verify/verifier.h"

#define BIT(slot) (UINT64_C(1) << (slot))

// ---- What several ops have

static bool parse_attrs(weft_parser *parser, weft_op_draft *draft) {
  return !weft_parser_at(parser, '{') || weft_parse_entries(parser, &draft->entries);
}

// Prints the attributes that neither the syntax nor `hidden` covers, and that are `forced` or not their defaults.
static void print_attrs(weft_printer *printer, const weft_op *op, const char *prefix, uint64_t hidden,
                        uint64_t forced) {
  hidden |= op->kind->info->definition.shown_slots;
  for (uint32_t i = 0; i < op->kind->slot_count; i++)
    if (!(hidden & BIT(i)) && weft_op_slot(op, i) != op->kind->slot_defaults[i])
      forced |= BIT(i);
  if (forced || op->extra) {
    weft_put(printer, prefix);
    weft_print_op_attrs(printer, op, forced, op->extra);
  }
}

static bool give_type(weft_parser *parser, weft_type_list *field, const weft_type *type) {
  const weft_type **kept = type ? WEFT_NEW(parser->scratch, const weft_type *, 1) : NULL;
  *field = (weft_type_list){kept, 1};
  return kept && (*kept = type);
}

// The types of parameters or results, and the dictionary of each.
typedef struct side {
  weft_attr_vector types, dicts;
  bool has_attrs, is_variadic;
} side;

static weft_type_list types_of(const side *self) {
  static const weft_type *const none[1];
  return (weft_type_list){self->types.count ? self->types.items : none, self->types.count};
}

static bool parse_item(weft_parser *parser, side *self, bool takes_attrs) {
  weft_entry_vector entries = {0};
  const weft_type *type = weft_parse_type(parser);
  if (!type || (takes_attrs && weft_parser_at(parser, '{') && !weft_parse_entries(parser, &entries)))
    return false;
  self->has_attrs |= entries.count > 0;
  const weft_attr *dict = weft_attr_dict(parser->context, entries.items, entries.count);
  return dict && WEFT_PUSH(parser->scratch, self->types, type) && WEFT_PUSH(parser->scratch, self->dicts, dict);
}

static bool parse_parameter(weft_parser *parser, side *self, weft_argument_vector *names) {
  bool is_named = weft_parser_at(parser, WEFT_TOKEN_VALUE);
  if (self->types.count && is_named != (names->count > 0))
    return weft_parser_error(parser, weft_parser_position(parser), "either all parameters have names, or none has");
  weft_named_argument argument = {0};
  if (is_named && (!weft_parse_argument_name(parser, &argument) ||
                   !weft_parser_expect(parser, ':', "':' and the parameter's type")))
    return false;
  if (!parse_item(parser, self, true) || !weft_parse_trailing_loc(parser, &argument.loc))
    return false;
  argument.type = self->types.items[self->types.count - 1];
  return !is_named || WEFT_PUSH(parser->scratch, *names, argument);
}

// Reads `(type {attrs}, ...)`. With `names`, these are the parameters of a function.
static bool parse_side(weft_parser *parser, side *self, weft_argument_vector *names) {
  if (!weft_parser_expect(parser, '(', "'(' and a list of types"))
    return false;
  for (bool more = !weft_parser_at(parser, ')'); more; more = !self->is_variadic && weft_parser_accept(parser, ',')) {
    self->is_variadic = names && weft_parser_accept_text(parser, "...");
    if (!self->is_variadic && !(names ? parse_parameter(parser, self, names) : parse_item(parser, self, true)))
      return false;
  }
  return weft_parser_expect(parser, ')', "')' to end the list of types");
}

static bool parse_results(weft_parser *parser, side *self) {
  const char *position = weft_parser_position(parser);
  if (!(weft_parser_at(parser, '(') ? parse_side(parser, self, NULL) : parse_item(parser, self, false)))
    return false;
  return self->types.count <= 1 || weft_parser_error(parser, position, "a function of LLVM has at most one result");
}

static bool store_dicts(weft_parser *parser, const side *self, const weft_attr **slot) {
  return !self->has_attrs ||
         (*slot = weft_attr_array(parser->context, (weft_attr_list){self->dicts.items, self->dicts.count}));
}

static const weft_attr *dict_at(const weft_attr *dicts, uint32_t index) {
  return dicts && index < dicts->count && dicts->children[index]->count ? dicts->children[index] : NULL;
}

static void print_item(weft_printer *printer, const weft_type *type, const weft_attr *dict) {
  weft_print_attr(printer, type);
  if (dict) {
    weft_put_char(printer, ' ');
    weft_print_attr(printer, dict);
  }
}

static void print_result(weft_printer *printer, const weft_type *type, const weft_attr *dicts) {
  weft_put(printer, dict_at(dicts, 0) ? " -> (" : " -> ");
  print_item(printer, type, dict_at(dicts, 0));
  weft_put(printer, dict_at(dicts, 0) ? ")" : "");
}

static bool parse_body(weft_parser *parser, weft_op_draft *draft, const weft_argument_vector *arguments) {
  const char *brace = weft_parser_position(parser);
  if (!weft_parser_at(parser, '{'))
    return true;
  weft_region *body = weft_parse_region(parser, draft->scope.kind, arguments);
  if (body && !body->first)
    return weft_parser_error(parser, brace, "this region has no block; leave out its braces, or give it one");
  return body && WEFT_PUSH(parser->scratch, *draft->regions, body);
}

static void print_body(weft_printer *printer, const weft_region *body) {
  if (body->first) {
    weft_put_char(printer, ' ');
    weft_print_region(printer, body, (weft_region_style){.hides_label = true});
  }
}

// ---- Functions and calls

// Checks a type that was put together here, as the parser checks one that it reads whole.
static bool is_sound(weft_parser *parser, const weft_type *type, const char *position) {
  return type && weft_verify_declared(parser->context, type, weft_parser_loc(parser, position));
}

bool weft_llvm_func_parse_rest(weft_parser *parser) {
  weft_op_draft *draft = parser->draft;
  const char *position = weft_parser_position(parser);
  weft_argument_vector names = {0};
  side inputs = {0}, results = {0};
  if (!parse_side(parser, &inputs, &names) ||
      (weft_parser_accept_text(parser, "->") && !parse_results(parser, &results)))
    return false;
  draft->slots[WEFT_LLVM_FUNC_FUNCTION_TYPE_SLOT] =
      weft_llvm_function(parser->context, types_of(&inputs), *types_of(&results).items, inputs.is_variadic);
  return is_sound(parser, draft->slots[WEFT_LLVM_FUNC_FUNCTION_TYPE_SLOT], position) &&
         store_dicts(parser, &inputs, &draft->slots[WEFT_LLVM_FUNC_ARG_ATTRS_SLOT]) &&
         store_dicts(parser, &results, &draft->slots[WEFT_LLVM_FUNC_RES_ATTRS_SLOT]) &&
         (!weft_parser_accept_word(parser, "attributes") || weft_parse_entries(parser, &draft->entries)) &&
         parse_body(parser, draft, &names);
}

void weft_llvm_func_print_rest(weft_printer *printer, const weft_op *op) {
  const weft_type *type = weft_llvm_func_function_type(op), *signature = weft_llvm_func_type_signature(type);
  weft_type_list inputs = weft_type_inputs(signature), results = weft_type_results(signature);
  const weft_block *entry = weft_llvm_func_body(op)->first;
  weft_put_char(printer, '(');
  for (uint32_t i = 0; i < inputs.count; i++) {
    weft_put_comma(printer, i);
    if (entry) {
      weft_print_use(printer, entry->arguments[i]);
      weft_put(printer, ": ");
    }
    print_item(printer, inputs.items[i], dict_at(weft_llvm_func_arg_attrs(op), i));
    if (entry)
      weft_print_trailing_loc(printer, weft_value_loc(entry->arguments[i]), false);
  }
  weft_put(printer, !weft_llvm_func_type_is_variadic(type) ? ")" : inputs.count ? ", ...)" : "...)");
  if (results.count)
    print_result(printer, *results.items, weft_llvm_func_res_attrs(op));
  print_attrs(printer, op, " attributes ",
              BIT(WEFT_LLVM_FUNC_FUNCTION_TYPE_SLOT) | BIT(WEFT_LLVM_FUNC_ARG_ATTRS_SLOT) |
                  BIT(WEFT_LLVM_FUNC_RES_ATTRS_SLOT),
              0);
  print_body(printer, weft_llvm_func_body(op));
}

static bool parse_arguments(weft_parser *parser, weft_ref_vector *arguments) {
  if (!weft_parser_expect(parser, '(', "'(' and the arguments"))
    return false;
  for (bool more = !weft_parser_at(parser, ')'); more; more = weft_parser_accept(parser, ','))
    if (!weft_parse_value_ref(parser, arguments))
      return false;
  return weft_parser_expect(parser, ')', "',' or ')' after an argument");
}

bool weft_llvm_call_parse_rest(weft_parser *parser) {
  weft_op_draft *draft = parser->draft;
  const weft_attr **slots = draft->slots;
  bool is_indirect = !slots[WEFT_LLVM_CALL_CALLEE_SLOT];
  side inputs = {0}, results = {0};
  if ((is_indirect && !weft_parse_value_ref(parser, draft->operands)) || !parse_arguments(parser, draft->operands))
    return false;
  if (weft_parser_accept_word(parser, "vararg") &&
      !(weft_parser_expect(parser, '(', "'('") &&
        (slots[WEFT_LLVM_CALL_VAR_CALLEE_TYPE_SLOT] = weft_parse_type(parser)) &&
        weft_parser_expect(parser, ')', "')'")))
    return false;
  if (!parse_attrs(parser, draft) || !weft_parser_expect(parser, ':', "':' and the type of the call") ||
      (is_indirect && !(parse_item(parser, &inputs, false) && weft_parser_expect(parser, ',', "','"))))
    return false;
  inputs.dicts.count = 0; // the address has no dictionary
  if (!parse_side(parser, &inputs, NULL) ||
      !(weft_parser_accept_text(parser, "->") || weft_parser_expected(parser, "'->'")) ||
      !parse_results(parser, &results))
    return false;
  *draft->types[WEFT_OPERAND] = types_of(&inputs);
  *draft->types[WEFT_RESULT] = types_of(&results);
  return (slots[WEFT_LLVM_CALL_OP_BUNDLE_SIZES_SLOT] = weft_attr_i32_array(parser->context, NULL, 0)) &&
         store_dicts(parser, &inputs, &slots[WEFT_LLVM_CALL_ARG_ATTRS_SLOT]) &&
         store_dicts(parser, &results, &slots[WEFT_LLVM_CALL_RES_ATTRS_SLOT]);
}

void weft_llvm_call_print_rest(weft_printer *printer, const weft_op *op) {
  uint32_t first = !weft_llvm_call_callee(op);
  weft_operands address = {op->operands, first}, arguments = {op->operands + first, op->operand_count - first};
  weft_put(printer, first ? " " : "");
  weft_print_operands(printer, address);
  weft_put_char(printer, '(');
  weft_print_operands(printer, arguments);
  weft_put_char(printer, ')');
  if (weft_llvm_call_var_callee_type(op)) {
    weft_put(printer, " vararg(");
    weft_print_attr(printer, weft_llvm_call_var_callee_type(op));
    weft_put_char(printer, ')');
  }
  print_attrs(printer, op, " ",
              BIT(WEFT_LLVM_CALL_VAR_CALLEE_TYPE_SLOT) | BIT(WEFT_LLVM_CALL_OP_BUNDLE_SIZES_SLOT) |
                  BIT(WEFT_LLVM_CALL_ARG_ATTRS_SLOT) | BIT(WEFT_LLVM_CALL_RES_ATTRS_SLOT),
              0);
  weft_put(printer, " : ");
  weft_print_operand_types(printer, address);
  weft_put(printer, first ? ", (" : "(");
  for (uint32_t i = 0; i < arguments.count; i++) {
    weft_put_comma(printer, i);
    print_item(printer, arguments.items[i].value->type, dict_at(weft_llvm_call_arg_attrs(op), i));
  }
  weft_put(printer, op->result_count ? ")" : ") -> ()");
  if (op->result_count)
    print_result(printer, op->results->type, weft_llvm_call_res_attrs(op));
}

// ---- Globals. The type of a string is left out.

bool weft_llvm_mlir_global_parse_rest(weft_parser *parser) {
  weft_op_draft *draft = parser->draft;
  const weft_attr *value = draft->slots[WEFT_LLVM_MLIR_GLOBAL_VALUE_SLOT];
  const weft_type **type = &draft->slots[WEFT_LLVM_MLIR_GLOBAL_GLOBAL_TYPE_SLOT];
  if (!parse_attrs(parser, draft))
    return false;
  if (weft_attr_is(value, WEFT_ATTR_STRING) && !weft_parser_at(parser, ':'))
    return (*type =
                weft_llvm_array(parser->context, value->size, weft_type_integer(parser->context, 8, WEFT_SIGNLESS)));
  return weft_parser_expect(parser, ':', "':' and the type of the global") && (*type = weft_parse_type(parser)) &&
         parse_body(parser, draft, &(weft_argument_vector){0});
}

void weft_llvm_mlir_global_print_rest(weft_printer *printer, const weft_op *op) {
  print_attrs(printer, op, " ", BIT(WEFT_LLVM_MLIR_GLOBAL_GLOBAL_TYPE_SLOT),
              BIT(WEFT_LLVM_MLIR_GLOBAL_ADDR_SPACE_SLOT));
  if (weft_attr_is(weft_llvm_mlir_global_value(op), WEFT_ATTR_STRING))
    return;
  weft_put(printer, " : ");
  weft_print_attr(printer, weft_llvm_mlir_global_global_type(op));
  print_body(printer, weft_llvm_mlir_global_initializer(op));
}

// ---- Addresses

static bool parse_index(weft_parser *parser, weft_ref_vector *operands, uint32_t *raw) {
  const char *position = weft_parser_position(parser);
  *raw = (uint32_t)WEFT_LLVM_DYNAMIC_INDEX;
  if (weft_parser_at(parser, WEFT_TOKEN_VALUE))
    return weft_parse_value_ref(parser, operands);
  const weft_type *type = weft_type_integer(parser->context, 32, WEFT_SIGNED);
  const weft_attr *constant = type ? weft_parse_scalar(parser, type) : NULL;
  if (constant && (*raw = (uint32_t)weft_attr_int(constant)) == (uint32_t)WEFT_LLVM_DYNAMIC_INDEX)
    return weft_parser_error(parser, position, "this index is too low to be a constant");
  return constant != NULL;
}

bool weft_llvm_getelementptr_parse_rest(weft_parser *parser) {
  weft_op_draft *draft = parser->draft;
  WEFT_VECTOR(uint32_t) indices = {0};
  if (!weft_parser_expect(parser, '[', "'[' and the indices"))
    return false;
  for (bool more = !weft_parser_at(parser, ']'); more; more = weft_parser_accept(parser, ',')) {
    uint32_t raw;
    if (!parse_index(parser, &draft->operands[1], &raw) || !WEFT_PUSH(parser->scratch, indices, raw))
      return false;
  }
  if (!weft_parser_expect(parser, ']', "',' or ']' after an index") || !parse_attrs(parser, draft) ||
      !weft_parser_expect(parser, ':', "':' and a function type"))
    return false;
  const char *position = weft_parser_position(parser);
  const weft_type *type = weft_parse_type(parser);
  if (!type)
    return false;
  if (type->kind != WEFT_TYPE_FUNCTION || !weft_type_inputs(type).count || weft_type_results(type).count != 1)
    return weft_parser_error(parser, position, "expected the types of the base and the indices, and of one result");
  draft->types[WEFT_OPERAND][0] = (weft_type_list){type->children, 1};
  draft->types[WEFT_OPERAND][1] = (weft_type_list){type->children + 1, weft_type_inputs(type).count - 1};
  *draft->types[WEFT_RESULT] = weft_type_results(type);
  return weft_parser_expect(parser, ',', "',' and the type of an element") &&
         (draft->slots[WEFT_LLVM_GETELEMENTPTR_ELEM_TYPE_SLOT] = weft_parse_type(parser)) &&
         (draft->slots[WEFT_LLVM_GETELEMENTPTR_RAW_CONSTANT_INDICES_SLOT] =
              weft_attr_i32_array(parser->context, indices.items, indices.count));
}

void weft_llvm_getelementptr_print_rest(weft_printer *printer, const weft_op *op) {
  const weft_attr *indices = weft_llvm_getelementptr_raw_constant_indices(op);
  const weft_use *dynamic = op->operands + 1;
  weft_put_char(printer, '[');
  for (size_t i = 0; i < weft_attr_length(indices); i++) {
    weft_put_comma(printer, i);
    if (weft_attr_int_item(indices, i) == WEFT_LLVM_DYNAMIC_INDEX)
      weft_print_use(printer, dynamic++->value);
    else
      weft_buffer_put_signed(printer->out, weft_attr_int_item(indices, i));
  }
  weft_put_char(printer, ']');
  print_attrs(printer, op, " ",
              BIT(WEFT_LLVM_GETELEMENTPTR_RAW_CONSTANT_INDICES_SLOT) | BIT(WEFT_LLVM_GETELEMENTPTR_ELEM_TYPE_SLOT), 0);
  weft_put(printer, " : (");
  weft_print_operand_types(printer, weft_op_operands(op));
  weft_put(printer, ") -> ");
  weft_print_attr(printer, op->results->type);
  weft_put(printer, ", ");
  weft_print_attr(printer, weft_llvm_getelementptr_elem_type(op));
}

// ---- Aggregates. The type of the part is not shown, but mlir-opt prints the space before it.

static bool derive_part(weft_parser *parser, uint32_t position_slot, weft_type_list *part) {
  const weft_op_draft *draft = parser->draft;
  const weft_attr *position = draft->slots[position_slot];
  const weft_type *container = *draft->types[WEFT_OPERAND]->items;
  bool is_position = position->kind == WEFT_ATTR_DENSE_ARRAY && position->type->kind == WEFT_TYPE_INTEGER;
  const weft_type *type = is_position ? weft_llvm_type_at(container, position) : NULL;
  return type ? give_type(parser, part, type)
              : weft_parser_error(parser, draft->position, "%s has no part at this position",
                                  weft_attr_text(parser->context, container));
}

bool weft_llvm_extractvalue_parse_rest(weft_parser *parser) {
  return derive_part(parser, WEFT_LLVM_EXTRACTVALUE_POSITION_SLOT, parser->draft->types[WEFT_RESULT]);
}

bool weft_llvm_insertvalue_parse_rest(weft_parser *parser) {
  return derive_part(parser, WEFT_LLVM_INSERTVALUE_POSITION_SLOT, &parser->draft->types[WEFT_OPERAND][1]);
}

void weft_llvm_extractvalue_print_rest(weft_printer *printer, const weft_op *op) {
  (void)op;
  weft_put_char(printer, ' ');
}

void weft_llvm_insertvalue_print_rest(weft_printer *printer, const weft_op *op) {
  weft_llvm_extractvalue_print_rest(printer, op);
}

// ---- Switches. A case is a signed number, also if it has one bit.

const weft_attr *weft_llvm_switch_case_values_parse(weft_parser *parser, const weft_attr *const *slots) {
  (void)slots;
  const weft_type *type = *parser->draft->types[WEFT_OPERAND]->items;
  if (type->kind == WEFT_TYPE_INTEGER)
    return weft_parse_scalar(parser, type);
  weft_parser_report(parser, weft_parser_position(parser), "a switch on %s cannot have cases",
                     weft_attr_text(parser->context, type));
  return NULL;
}

void weft_llvm_switch_case_values_print(weft_printer *printer, const weft_attr *attr, const weft_attr *const *slots) {
  (void)slots;
  weft_bigint_print(printer->out, printer->scratch, weft_attr_words(attr), weft_type_width(attr->type), true);
}
