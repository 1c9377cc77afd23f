// statements.c: lines, variables and blocks, and the statements that have no regions or successors.
#include "c/write/writer.h"

#include "c11.def.h"

// ---- Lines

void weft_c_start_line(weft_c_writer *self) {
  self->term_count = 0;
  weft_buffer_put_repeated(&self->out, ' ', 2 * (size_t)self->indent);
}

// C11 6.8.1: only a statement can have a label, so one goes before a declaration or a brace.
static void end_label(weft_c_writer *self) {
  if (self->out.size && self->out.size == self->label_end) {
    self->out.size--;
    weft_c_put(self, ";\n");
  }
}

void weft_c_put_label(weft_c_writer *self, const char *word, uint32_t number) {
  weft_buffer_put_repeated(&self->out, ' ', 2 * (size_t)(self->indent - 1));
  weft_c_print(self, "%s%u:\n", word, (unsigned)number);
  self->label_end = self->out.size;
}

void weft_c_open(weft_c_writer *self) {
  weft_c_put(self, "{\n");
  self->indent++;
}

void weft_c_close(weft_c_writer *self, const char *rest) {
  end_label(self);
  self->indent--;
  weft_c_start_line(self);
  weft_c_print(self, "}%s", rest);
}

// ---- Variables

static const char *give_variable(weft_c_writer *self, const weft_value *value, const char *name) {
  weft_c_variable *variable = WEFT_NEW(&self->locals, weft_c_variable, 1);
  if (variable)
    variable->name = name;
  self->has_failed |= !variable;
  weft_c_plan_of(self, value)->variable = variable;
  return name;
}

const char *weft_c_name_value(weft_c_writer *self, const weft_value *value, const char *fallback) {
  weft_str given = weft_c_given_name(self, value);
  return give_variable(self, value, weft_c_local_name(self, given.size ? given : weft_str_of(fallback)));
}

static void start_declaration(weft_c_writer *self) {
  end_label(self);
  weft_c_start_line(self);
}

static void start_variable(weft_c_writer *self, const weft_type *type, const char *name) {
  if (weft_attr_is_a(type, &weft_emitc_array_of_type_info))
    weft_c_fail(self, "C cannot copy an array");
  start_declaration(self);
  weft_c_put_named(self, weft_c_type(self, type), name);
}

static void end_assignment(weft_c_writer *self, const weft_value *source) {
  if (source) {
    weft_c_put(self, " = ");
    weft_c_put_value(self, source, WEFT_C_ANY);
  }
  weft_c_put(self, ";\n");
}

void weft_c_declare(weft_c_writer *self, const weft_value *value, const weft_value *initial) {
  start_variable(self, value->type, weft_c_name_value(self, value, "v"));
  end_assignment(self, initial);
}

void weft_c_excuse(weft_c_writer *self, const weft_value *value) {
  if (value->uses)
    return;
  weft_c_start_line(self);
  weft_c_put(self, "(void)");
  weft_c_put_value(self, value, WEFT_C_UNARY);
  weft_c_put(self, ";\n");
}

// ---- Assigning to several variables at once

// Whether a value reads a variable that the transfer in hand assigns to before `position`.
static bool is_overwritten(const weft_c_writer *self, const weft_value *value, uint32_t position, uint32_t depth) {
  const weft_c_plan *plan = weft_c_plan_of(self, value);
  if (!plan->is_inline)
    return plan->variable && plan->variable->transfer == self->transfer_count && plan->variable->position < position;
  const weft_op *op = weft_value_op(value);
  for (uint32_t i = 0; i < op->operand_count; i++)
    if (!depth || is_overwritten(self, op->operands[i].value, position, depth - 1))
      return true;
  return false;
}

void weft_c_transfer(weft_c_writer *self, const weft_block *block, const weft_value *results, weft_operands sources) {
  enum { SEARCH_DEPTH = 16 };
  struct {
    weft_c_variable *target;
    const char *saved;
  } *moves = weft_arena_zeroed(&self->locals, sources.count, sizeof *moves);
  self->transfer_count++;
  for (uint32_t i = 0; moves && i < sources.count; i++) {
    const weft_value *source = sources.items[i].value;
    weft_c_variable *target = weft_c_plan_of(self, block ? block->arguments[i] : &results[i])->variable;
    if (!target || target == weft_c_plan_of(self, source)->variable)
      continue;
    if (is_overwritten(self, source, i, SEARCH_DEPTH)) {
      moves[i].saved = weft_c_local_name(self, weft_str_of(weft_c_text(&self->locals, "next_%s", target->name)));
      start_variable(self, source->type, moves[i].saved);
      end_assignment(self, source);
    }
    moves[i].target = target;
    target->transfer = self->transfer_count;
    target->position = i;
  }
  for (uint32_t i = 0; moves && i < sources.count; i++) {
    if (!moves[i].target)
      continue;
    weft_c_start_line(self);
    weft_c_put(self, moves[i].target->name);
    if (moves[i].saved)
      weft_c_print(self, " = %s", moves[i].saved);
    end_assignment(self, moves[i].saved ? NULL : sources.items[i].value);
  }
}

// ---- Blocks

static weft_type_list result_types(weft_c_writer *self, const weft_op *op) {
  const weft_type **types = WEFT_NEW(&self->locals, const weft_type *, op->result_count);
  for (uint32_t i = 0; types && i < op->result_count; i++)
    types[i] = op->results[i].type;
  return (weft_type_list){types, types ? op->result_count : 0};
}

static bool computes_in_int(const weft_c_writer *self, const weft_op *op) {
  uint32_t width = weft_c_integer_width(op->results->type);
  return weft_c_form_of(self, op)->role == WEFT_C_PROMOTING && width && width < 32;
}

// Several results are the fields of one variable.
static void write_expression(weft_c_writer *self, const weft_op *op) {
  bool is_used = false;
  for (uint32_t i = 0; i < op->result_count; i++)
    is_used |= op->results[i].uses != NULL;
  const char *whole = is_used && op->result_count > 1 ? weft_c_local_name(self, WEFT_STR("results")) : NULL;
  if (whole) {
    start_declaration(self);
    weft_c_put_named(self, weft_c_result_type(self, result_types(self, op)), whole);
  } else if (is_used) {
    start_variable(self, op->results->type, weft_c_name_value(self, op->results, "v"));
  } else {
    weft_c_start_line(self);
  }
  bool is_discarded = !is_used && weft_c_form_of(self, op)->level != WEFT_C_POSTFIX && op->result_count;
  bool is_narrowed = is_used && computes_in_int(self, op);
  weft_c_put(self, is_used ? " = " : "");
  if (is_discarded || is_narrowed)
    weft_c_print(self, "(%s)(", is_discarded ? "void" : weft_c_type(self, op->results->type));
  weft_c_put_op(self, op);
  weft_c_put(self, is_discarded || is_narrowed ? ");\n" : ";\n");
  for (uint32_t i = 0; whole && i < op->result_count; i++)
    give_variable(self, &op->results[i], weft_c_text(&self->locals, "%s.field%u", whole, (unsigned)i));
}

void weft_c_write_block(weft_c_writer *self, const weft_block *block) {
  for (const weft_op *op = block->first; op && !self->has_failed; op = op->next) {
    const weft_c_form *form = weft_c_form_of(self, op);
    self->op = op;
    if (form->role == WEFT_C_STATEMENT)
      form->write(self, op);
    else if (op->result_count != 1 || !weft_c_plan_of(self, op->results)->is_inline)
      write_expression(self, op);
  }
}

// ---- Statements

static void write_variable(weft_c_writer *self, const weft_op *op) {
  const weft_type *type = op->results->type;
  const weft_attr *value = weft_emitc_variable_value(op), *alignment = weft_dict_get(op->extra, WEFT_STR("alignment"));
  if (weft_attr_is_a(type, &weft_emitc_lvalue_type_info))
    type = weft_emitc_lvalue_type_content(type);
  start_declaration(self);
  if (weft_attr_is(alignment, WEFT_ATTR_INTEGER))
    weft_c_print(self, "_Alignas(%lld) ", (long long)weft_attr_int(alignment));
  weft_c_put_declarator(self, type, weft_c_name_value(self, op->results, "v"));
  if (!weft_attr_is_a(value, &weft_emitc_text_attr_info) || weft_emitc_text_attr_value(value)->size) {
    weft_c_put(self, " = ");
    weft_c_put_attr(self, value, type, false);
  }
  weft_c_put(self, ";\n");
}

void weft_c_write_verbatim(weft_c_writer *self, const weft_op *op) {
  weft_str text = weft_attr_bytes(weft_emitc_verbatim_value(op));
  uint32_t next = 0;
  start_declaration(self);
  for (const char *c = text.data; c < text.data + text.size; c++) {
    bool is_hole = c[0] == '{' && c[1] == '}' && next < op->operand_count;
    if (is_hole)
      weft_c_put_exact(self, op->operands[next++].value, WEFT_C_POSTFIX);
    else
      weft_buffer_put_char(&self->out, *c);
    c += is_hole || (op->operand_count && c[0] == '{' && c[1] == '{');
  }
  weft_c_put(self, "\n");
}

static void write_return(weft_c_writer *self, const weft_op *op) {
  if (!op->operand_count && !op->block->next)
    return;
  weft_c_start_line(self);
  weft_c_put(self, op->operand_count ? "return " : "return");
  if (op->operand_count > 1) {
    const weft_type *function = weft_func_func_function_type(weft_op_parent(op));
    weft_c_print(self, "(%s){", weft_c_result_type(self, weft_type_results(function)));
  }
  for (uint32_t i = 0; i < op->operand_count; i++) {
    weft_c_put(self, i ? ", " : "");
    weft_c_put_value(self, op->operands[i].value, WEFT_C_ANY);
  }
  weft_c_put(self, op->operand_count > 1 ? "};\n" : ";\n");
}

// A message that is too long for one literal (C11 5.2.4.1), or that has a NUL, goes out in pieces.
static void write_assert(weft_c_writer *self, const weft_op *op) {
  enum { PIECE_SIZE = 4095 };
  weft_str rest = weft_attr_bytes(weft_cf_assert_msg(op));
  weft_c_start_line(self);
  weft_c_put(self, "if (");
  weft_c_put_negation(self, op->operands->value);
  weft_c_put(self, ") ");
  weft_c_open(self);
  for (size_t size; rest.size > PIECE_SIZE || memchr(rest.data, 0, rest.size); rest.data += size, rest.size -= size) {
    size = rest.size < PIECE_SIZE ? rest.size : PIECE_SIZE;
    weft_c_start_line(self);
    weft_c_put_function(self, "fwrite");
    weft_c_put(self, "(");
    weft_c_put_string(self, (weft_str){rest.data, size});
    weft_c_print(self, ", 1, %zu, stderr);\n", size);
  }
  weft_c_start_line(self);
  weft_c_put_function(self, "weft_fail");
  weft_c_put(self, "(");
  weft_c_put_string(self, rest);
  weft_c_put(self, ");\n");
  weft_c_close(self, "\n");
}

static void write_unreachable(weft_c_writer *self, const weft_op *op) {
  (void)op;
  weft_c_start_line(self);
  weft_c_put_function(self, "abort");
  weft_c_put(self, "();\n");
}

static const weft_c_form forms[] = {
    {&weft_emitc_variable_info, .write = write_variable}, {&weft_emitc_verbatim_info, .write = weft_c_write_verbatim},
    {&weft_func_return_info, .write = write_return},      {&weft_emitc_return_info, .write = write_return},
    {&weft_cf_assert_info, .write = write_assert},        {&weft_ub_unreachable_info, .write = write_unreachable},
};

const weft_c_forms weft_c_statement_forms = {forms, WEFT_COUNT(forms)};
