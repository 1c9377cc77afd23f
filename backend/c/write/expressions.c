// expressions.c: the ops that are C expressions.
//
// Parentheses go where C needs them, and where compilers ask for them. A cast that changes nothing is left out, and one
// of a constant is done here.
#include "c/write/writer.h"

#include "c11.def.h"
#include "weft/text.h"

enum { TERM_LIMIT = 1 << 22 }; // in one statement; an emitc.expression may use a value twice, and so double in size

static const weft_value *resolve(const weft_c_writer *self, const weft_value *value) {
  while (weft_c_plan_of(self, value)->alias)
    value = weft_c_plan_of(self, value)->alias;
  return value;
}

// The op that is written in the place of a value, or NULL if it has a variable.
static const weft_op *inline_op(const weft_c_writer *self, const weft_value *value) {
  value = resolve(self, value);
  return weft_c_plan_of(self, value)->is_inline ? weft_value_op(value) : NULL;
}

static bool is_integer_cast(const weft_op *op) {
  return weft_op_is(op, &weft_emitc_cast_info) && weft_c_integer_width(op->results->type) &&
         weft_c_integer_width(op->operands->value->type);
}

static weft_c_integer known_integer(const weft_c_writer *self, const weft_value *value, uint32_t cast_limit) {
  const weft_op *op = inline_op(self, value);
  if (is_integer_cast(op) && cast_limit) {
    weft_c_integer source = known_integer(self, op->operands->value, cast_limit - 1);
    return source.type ? weft_c_integer_as(source.bits, value->type) : source;
  }
  if (weft_op_is(op, &weft_ub_poison_info))
    return weft_c_integer_as(0, value->type);
  const weft_attr *attr = weft_op_is(op, &weft_c11_number_info) ? weft_op_slots(op)[0]
                          : op                                  ? weft_value_constant(op->results)
                                                                : NULL;
  return weft_attr_is(attr, WEFT_ATTR_INTEGER) ? weft_c_integer_as((uint64_t)weft_attr_int(attr), value->type)
                                               : (weft_c_integer){0};
}

weft_c_integer weft_c_known_integer(const weft_c_writer *self, const weft_value *value) {
  return known_integer(self, value, 8);
}

// ---- Values

static void put_if(weft_c_writer *self, bool condition, const char *text) { weft_c_put(self, condition ? text : ""); }

// Whether text can stand beside any operator.
static bool is_one_token(weft_str text) {
  return strspn(text.data, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.") == text.size;
}

static weft_c_level level_of(const weft_c_writer *self, const weft_op *op) {
  if (!weft_op_is(op, &weft_emitc_literal_info) && !weft_op_is(op, &weft_emitc_constant_info))
    return weft_c_form_of(self, op)->level;
  const weft_attr *text = weft_op_slots(op)[0];
  if (weft_attr_is_a(text, &weft_emitc_text_attr_info))
    text = weft_emitc_text_attr_value(text);
  if (weft_attr_is(text, WEFT_ATTR_STRING))
    return is_one_token(weft_attr_bytes(text)) ? WEFT_C_POSTFIX : WEFT_C_ANY;
  return weft_c_form_of(self, op)->level;
}

static bool is_cast(const weft_c_writer *self, const weft_op *op);

void weft_c_put_value(weft_c_writer *self, const weft_value *value, weft_c_level level) {
  const weft_op *op = inline_op(self, value);
  weft_c_integer known = weft_c_known_integer(self, value);
  if (!op) {
    const weft_c_variable *variable = weft_c_plan_of(self, resolve(self, value))->variable;
    weft_c_put(self, variable ? variable->name : ""); // memory has run out
    return;
  }
  if (self->depth == WEFT_NESTING_LIMIT || ++self->term_count == TERM_LIMIT)
    weft_c_fail(self, "its expression is too large");
  if (self->has_failed)
    return;
  self->depth++;
  if (is_cast(self, op) && !known.type) {
    weft_c_put_cast(self, op->operands->value, value->type, level);
  } else {
    weft_c_level own = !known.type ? level_of(self, op) : weft_c_is_negative(known) ? WEFT_C_UNARY : WEFT_C_POSTFIX;
    put_if(self, own < level, "(");
    if (known.type)
      weft_c_put_integer(self, known);
    else
      weft_c_put_op(self, op);
    put_if(self, own < level, ")");
  }
  self->depth--;
}

static void put_with_cast(weft_c_writer *self, const weft_value *value, const char *type, weft_c_level level) {
  weft_c_print(self, "%s(%s)", level > WEFT_C_UNARY ? "(" : "", type);
  weft_c_put_value(self, value, WEFT_C_UNARY);
  put_if(self, level > WEFT_C_UNARY, ")");
}

void weft_c_put_exact(weft_c_writer *self, const weft_value *value, weft_c_level level) {
  if (weft_c_known_integer(self, value).type && weft_c_integer_width(value->type) > 32)
    put_with_cast(self, value, weft_c_type(self, value->type), level);
  else
    weft_c_put_value(self, value, level);
}

void weft_c_put_cast(weft_c_writer *self, const weft_value *value, const weft_type *type, weft_c_level level) {
  // Only the low bits matter, and a cast to a type that is no narrower keeps those.
  uint32_t width = weft_c_integer_width(type);
  while (width > 1 && is_integer_cast(inline_op(self, value)) && weft_c_integer_width(value->type) >= width)
    value = inline_op(self, value)->operands->value;
  weft_c_integer known = weft_c_known_integer(self, value);
  bool is_array = weft_attr_is_a(value->type, &weft_emitc_array_of_type_info);
  if (known.type && width && level <= WEFT_C_UNARY)
    weft_c_put_integer(self, weft_c_integer_as(known.bits, type));
  else if (is_array ? weft_attr_length(weft_emitc_array_of_type_sizes(value->type)) == 1 &&
                          weft_emitc_array_of_type_item(value->type) == type->children[0]
                    : !strcmp(weft_c_type(self, value->type), weft_c_type(self, type)))
    weft_c_put_value(self, value, level);
  else
    put_with_cast(self, value, weft_c_type(self, type), level);
}

void weft_c_put_negation(weft_c_writer *self, const weft_value *value) {
  const weft_op *op = inline_op(self, value);
  bool is_negated = weft_op_is(op, &weft_emitc_logical_not_info);
  put_if(self, !is_negated, "!");
  weft_c_put_value(self, is_negated ? op->operands->value : value, is_negated ? WEFT_C_ANY : WEFT_C_UNARY);
}

static void put_list(weft_c_writer *self, const weft_op *op, uint32_t first, uint32_t end) {
  for (uint32_t i = first; i < end; i++) {
    put_if(self, i > first, ", ");
    weft_c_put_value(self, op->operands[i].value, WEFT_C_ANY);
  }
}

// ---- Forms

static const weft_attr *symbol_in(const weft_op *op) {
  const weft_attr *const *slot = weft_op_slots(op);
  while (!weft_attr_is(*slot, WEFT_ATTR_SYMBOL))
    slot++;
  return *slot;
}

static void put_directive(weft_c_writer *self, const weft_op *op, const weft_c_form *form, const char *directive) {
  char letter = directive[1];
  if (letter == '*' || letter == '+')
    put_list(self, op, letter == '+', op->operand_count);
  else if (letter == 'S')
    weft_buffer_put(&self->out, weft_attr_bytes(weft_op_slots(op)[0]));
  else if (letter == 'N')
    weft_c_put_symbol(self, symbol_in(op));
  else if (letter == 'T')
    weft_c_put(self,
               weft_c_type(self, (op->result_count ? op->results : op->operands[op->operand_count - 1].value)->type));
  else
    weft_c_put_value(self, op->operands[letter - '0'].value, *directive == '#' ? WEFT_C_ANY : form->operand_level);
}

static void put_template(weft_c_writer *self, const weft_op *op) {
  const weft_c_form *form = weft_c_form_of(self, op);
  for (const char *rest = form->text; *rest; rest++) {
    if (*rest == '$' || *rest == '#')
      put_directive(self, op, form, rest++);
    else
      weft_buffer_put_char(&self->out, *rest);
  }
}

void weft_c_put_op(weft_c_writer *self, const weft_op *op) {
  const weft_c_form *form = weft_c_form_of(self, op);
  (form->write ? form->write : put_template)(self, op);
}

// The right operand is in parentheses if it binds as the operator does. A literal beside a value of its type needs
// nothing to say which that is.
static void put_operator(weft_c_writer *self, const weft_op *op, const char *text) {
  const weft_c_form *form = weft_c_form_of(self, op);
  const weft_value *lhs = op->operands[0].value, *rhs = op->operands[1].value;
  bool is_shift = !strcmp(text, "<<") || !strcmp(text, ">>"), is_mixed = lhs->type != rhs->type;
  bool is_chain = weft_op_is(inline_op(self, lhs), form->op) && !is_shift && form->level != WEFT_C_COMPARISON;
  weft_c_level level = is_chain || form->level >= WEFT_C_ADDITIVE ? form->level : form->operand_level;
  if (weft_c_known_integer(self, lhs).type && (is_shift || is_mixed || weft_c_known_integer(self, rhs).type))
    put_with_cast(self, lhs, weft_c_type(self, lhs->type), level);
  else
    weft_c_put_value(self, lhs, level);
  weft_c_print(self, " %s ", text);
  (is_mixed && !is_shift ? weft_c_put_exact : weft_c_put_value)(self, rhs, form->operand_level);
}

static void put_binary(weft_c_writer *self, const weft_op *op) {
  put_operator(self, op, weft_c_form_of(self, op)->text);
}

static void put_comparison(weft_c_writer *self, const weft_op *op) {
  static const char operators[][3] = {"==", "!=", "<", "<=", ">", ">="};
  if (weft_emitc_cmp_predicate(op) == WEFT_EMITC_PREDICATE_THREE_WAY)
    weft_c_fail(self, "only C++ has a three-way comparison");
  else
    put_operator(self, op, operators[weft_emitc_cmp_predicate(op)]);
}

// The operand is in parentheses if it has a sign of its own, as `- -x` must not become `--x`.
static void put_unary(weft_c_writer *self, const weft_op *op) {
  weft_c_put(self, weft_c_form_of(self, op)->text);
  weft_c_put_exact(self, op->operands->value, WEFT_C_POSTFIX);
}

static void put_conditional(weft_c_writer *self, const weft_op *op) {
  weft_c_put_value(self, op->operands[0].value, WEFT_C_LOGICAL);
  weft_c_put(self, " ? ");
  bool has_type = !weft_c_known_integer(self, op->operands[2].value).type;
  (has_type ? weft_c_put_value : weft_c_put_exact)(self, op->operands[1].value, WEFT_C_LOGICAL);
  weft_c_put(self, " : ");
  weft_c_put_value(self, op->operands[2].value, WEFT_C_CONDITIONAL);
}

static void put_cast(weft_c_writer *self, const weft_op *op) {
  weft_c_put_cast(self, op->operands->value, op->results->type, WEFT_C_ANY);
}

static bool is_cast(const weft_c_writer *self, const weft_op *op) {
  return weft_c_form_of(self, op)->write == put_cast;
}

static void put_constant(weft_c_writer *self, const weft_op *op) {
  weft_c_put_attr(self, weft_op_slots(op)[0], op->results->type, false);
}

// Any value will do.
static void put_poison(weft_c_writer *self, const weft_op *op) {
  const weft_type *type = op->results->type;
  bool is_scalar = type->kind != WEFT_TYPE_MEMREF && !weft_attr_is_a(type, &weft_emitc_opaque_type_info);
  weft_c_print(self, is_scalar ? "(%s)0" : "(%s){0}", weft_c_type(self, type));
}

static void put_subscript(weft_c_writer *self, const weft_op *op) {
  weft_c_put_value(self, op->operands->value, WEFT_C_POSTFIX);
  for (uint32_t i = 1; i < op->operand_count; i++) {
    weft_c_put(self, "[");
    weft_c_put_value(self, op->operands[i].value, WEFT_C_ANY);
    weft_c_put(self, "]");
  }
}

static void put_part(weft_c_writer *self, const weft_op *op) {
  weft_c_put_value(self, op->operands->value, WEFT_C_POSTFIX);
  weft_c_print(self, ".%s%s", weft_attr_bytes(weft_c11_part_member(op)).data, op->operand_count > 1 ? "[" : "");
  put_list(self, op, 1, op->operand_count);
  put_if(self, op->operand_count > 1, "]");
}

static void put_descriptor(weft_c_writer *self, const weft_op *op) {
  uint32_t rank = weft_type_shape(op->results->type).rank, first = op->operand_count - 2 * rank;
  if (inline_op(self, op->results))
    weft_c_print(self, "(%s)", weft_c_type(self, op->results->type));
  weft_c_put(self, "{");
  put_list(self, op, 0, first);
  for (; first < op->operand_count; first += rank) {
    weft_c_put(self, ", {");
    put_list(self, op, first, first + rank);
    weft_c_put(self, "}");
  }
  weft_c_put(self, "}");
}

static void put_library_call(weft_c_writer *self, const weft_op *op) {
  weft_c_put_function(self, weft_attr_bytes(weft_op_slots(op)[0]).data);
  put_template(self, op);
}

static void put_with_memcpy(weft_c_writer *self, const weft_op *op) {
  weft_c_include(self, WEFT_C_STRING);
  put_template(self, op);
}

static void put_size(weft_c_writer *self, const weft_op *op) {
  weft_c_print(self, "sizeof(%s)", weft_c_type(self, weft_c11_size_of_type(op)));
}

static void put_opaque_call(weft_c_writer *self, const weft_op *op) {
  const weft_attr *arguments = weft_emitc_call_opaque_args(op);
  if (weft_emitc_call_opaque_template_args(op) || op->result_count > 1)
    weft_c_fail(self, "only C++ has templates and tuples");
  weft_c_print(self, "%s(", weft_attr_bytes(weft_emitc_call_opaque_callee(op)).data);
  for (uint32_t i = 0; i < (arguments ? arguments->count : op->operand_count); i++) {
    const weft_attr *argument = arguments ? arguments->children[i] : NULL;
    put_if(self, i > 0, ", ");
    if (!argument || (argument->kind == WEFT_ATTR_INTEGER && argument->type->kind == WEFT_TYPE_INDEX))
      weft_c_put_exact(self, op->operands[argument ? weft_attr_int(argument) : i].value, WEFT_C_ANY);
    else
      weft_c_put_attr(self, argument, argument->type, false);
  }
  weft_c_put(self, ")");
}

static void put_expression(weft_c_writer *self, const weft_op *op) {
  const weft_block *body = weft_emitc_expression_body(op)->first;
  for (uint32_t i = 0; i < body->argument_count; i++)
    weft_c_plan_of(self, body->arguments[i])->alias = op->operands[i].value;
  weft_c_put_value(self, body->last->operands->value, WEFT_C_ANY);
}

#define FORM(op, role, level, operand_level, text, write)                                                              \
  { &weft_##op##_info, WEFT_C_##role, WEFT_C_##level, WEFT_C_##operand_level, text, write }

// clang-format off
static const weft_c_form forms[] = {
    FORM(arith_constant,            AT_USES,   UNARY,          ANY,            NULL,  put_constant),
    FORM(emitc_constant,            AT_USES,   UNARY,          ANY,            NULL,  put_constant),
    FORM(c11_number,                AT_USES,   UNARY,          ANY,            NULL,  put_constant),
    FORM(ub_poison,                 AT_USES,   UNARY,          ANY,            NULL,  put_poison),
    FORM(c11_size_of,               AT_USES,   UNARY,          ANY,            NULL,  put_size),
    FORM(emitc_literal,             AT_USES,   POSTFIX,        ANY,            "$S",  NULL),
    FORM(func_constant,             AT_USES,   POSTFIX,        ANY,            "$N",  NULL),
    FORM(emitc_get_global,          AT_USES,   POSTFIX,        ANY,            "$N",  NULL),
    FORM(c11_address,               AT_USES,   UNARY,          ANY,            "($T)$N", NULL),
    FORM(emitc_subscript,           AT_USES,   POSTFIX,        ANY,            NULL,  put_subscript),
    FORM(emitc_member,              AT_USES,   POSTFIX,        POSTFIX,        "$0.$S", NULL),
    FORM(emitc_member_of_ptr,       AT_USES,   POSTFIX,        POSTFIX,        "$0->$S", NULL),
    FORM(emitc_dereference,         AT_USES,   UNARY,          UNARY,          "*$0", NULL),
    FORM(emitc_address_of,          PURE,      UNARY,          UNARY,          "&$0", NULL),
    FORM(emitc_load,                READ,      UNARY,          UNARY,          "$0",  NULL),
    FORM(emitc_add,                 PROMOTING, ADDITIVE,       MULTIPLICATIVE, "+",   put_binary),
    FORM(emitc_sub,                 PROMOTING, ADDITIVE,       MULTIPLICATIVE, "-",   put_binary),
    FORM(emitc_mul,                 PROMOTING, MULTIPLICATIVE, UNARY,          "*",   put_binary),
    FORM(emitc_div,                 CLOSED,    MULTIPLICATIVE, UNARY,          "/",   put_binary),
    FORM(emitc_rem,                 CLOSED,    MULTIPLICATIVE, UNARY,          "%",   put_binary),
    FORM(emitc_bitwise_and,         CLOSED,    BITWISE,        UNARY,          "&",   put_binary),
    FORM(emitc_bitwise_or,          CLOSED,    BITWISE,        UNARY,          "|",   put_binary),
    FORM(emitc_bitwise_xor,         CLOSED,    BITWISE,        UNARY,          "^",   put_binary),
    FORM(emitc_bitwise_left_shift,  PROMOTING, BITWISE,        UNARY,          "<<",  put_binary),
    FORM(emitc_bitwise_right_shift, CLOSED,    BITWISE,        UNARY,          ">>",  put_binary),
    FORM(emitc_logical_and,         PURE,      LOGICAL,        COMPARISON,     "&&",  put_binary),
    FORM(emitc_logical_or,          PURE,      LOGICAL,        COMPARISON,     "||",  put_binary),
    FORM(emitc_cmp,                 PURE,      COMPARISON,     ADDITIVE,       NULL,  put_comparison),
    FORM(emitc_unary_minus,         PROMOTING, UNARY,          ANY,            "-",   put_unary),
    FORM(emitc_unary_plus,          PROMOTING, UNARY,          ANY,            "+",   put_unary),
    FORM(emitc_bitwise_not,         PROMOTING, UNARY,          ANY,            "~",   put_unary),
    FORM(emitc_logical_not,         PURE,      UNARY,          UNARY,          "!$0", NULL),
    FORM(emitc_conditional,         PURE,      CONDITIONAL,    ANY,            NULL,  put_conditional),
    FORM(arith_select,              PURE,      CONDITIONAL,    ANY,            NULL,  put_conditional),
    FORM(emitc_cast,                PURE,      UNARY,          ANY,            NULL,  put_cast),
    FORM(memref_cast,               PURE,      UNARY,          ANY,            NULL,  put_cast),
    FORM(c11_part,                  PURE,      POSTFIX,        ANY,            NULL,  put_part),
    FORM(c11_describe,              PURE,      POSTFIX,        ANY,            NULL,  put_descriptor),
    FORM(c11_apply,                 PURE,      POSTFIX,        ANY,            "($*)", put_library_call),
    FORM(c11_invoke,                EFFECT,    POSTFIX,        ANY,            "($*)", put_library_call),
    FORM(c11_read,                  READ,      UNARY,          ANY,            "*($T *)memcpy(&($T){0}, #0, sizeof($T))", put_with_memcpy),
    FORM(c11_write,                 EFFECT,    POSTFIX,        ANY,            "memcpy(#0, ($T[]){#1}, sizeof($T))", put_with_memcpy),
    FORM(emitc_assign,              EFFECT,    ANY,            ANY,            "#0 = #1", NULL),
    FORM(func_call,                 EFFECT,    POSTFIX,        ANY,            "$N($*)", NULL),
    FORM(emitc_call,                EFFECT,    POSTFIX,        ANY,            "$N($*)", NULL),
    FORM(func_call_indirect,        EFFECT,    POSTFIX,        POSTFIX,        "$0($+)", NULL),
    FORM(emitc_call_opaque,         EFFECT,    POSTFIX,        ANY,            NULL,  put_opaque_call),
    FORM(emitc_expression,          EFFECT,    ANY,            ANY,            NULL,  put_expression),
};
// clang-format on

const weft_c_forms weft_c_expression_forms = {forms, WEFT_COUNT(forms)};
