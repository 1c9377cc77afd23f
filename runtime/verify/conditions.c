// conditions.c: checks `verify` lines, and words their messages.
#include "verify/verifier.h"

#include "support/buffer.h"

enum { MOST_ITEMS_SHOWN = 16 };

bool weft_op_report(weft_context *context, const weft_op *op, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *message = weft_arena_vformat(&context->messages, format, arguments);
  va_end(arguments);
  return weft_error(context, op->loc, "'%s' op %s", weft_op_name(op), message ? message : "");
}

static void put_datum(weft_context *context, weft_buffer *out, weft_datum datum) {
  switch (datum.kind) {
  case WEFT_DATUM_ABSENT: weft_buffer_put_text(out, "nothing"); break;
  case WEFT_DATUM_INT:
    if (datum.number == WEFT_DYNAMIC)
      weft_buffer_put_char(out, '?');
    else
      weft_buffer_put_signed(out, datum.number);
    break;
  case WEFT_DATUM_ATTR: weft_buffer_put_text(out, weft_attr_text(context, datum.attr)); break;
  case WEFT_DATUM_VALUE:
    weft_buffer_format(out, "a value of type %s", weft_attr_text(context, datum.value->type));
    break;
  case WEFT_DATUM_OP: weft_buffer_format(out, "'%s'", weft_op_name(datum.op)); break;
  case WEFT_DATUM_BLOCK: weft_buffer_put_text(out, "a block"); break;
  case WEFT_DATUM_REGION: weft_buffer_put_text(out, "a region"); break;
  case WEFT_DATUM_LIST:
    weft_buffer_put_char(out, '(');
    for (uint32_t i = 0; i < datum.count && i < MOST_ITEMS_SHOWN; i++) {
      weft_buffer_put_text(out, i ? ", " : "");
      put_datum(context, out, datum.items[i]);
    }
    weft_buffer_put_text(out, datum.count > MOST_ITEMS_SHOWN ? ", ...)" : ")");
    break;
  }
}

static const char *to_message(weft_context *context, weft_buffer *text) {
  const char *copy = weft_arena_copy(&context->messages, weft_buffer_text(text));
  weft_buffer_free(text);
  return copy ? copy : "";
}

const char *weft_datum_text(weft_context *context, weft_datum datum) {
  weft_buffer text = {.heap = &context->heap};
  put_datum(context, &text, datum);
  return to_message(context, &text);
}

static const char *message_of(const weft_scope *scope, const weft_condition *condition) {
  weft_buffer text = {.heap = &scope->context->heap};
  const char *rest = condition->message;
  for (uint32_t i = 0; i < condition->details.count; i++) {
    const char *hole = strstr(rest, "{}");
    weft_buffer_put(&text, (weft_str){rest, (size_t)(hole - rest)});
    put_datum(scope->context, &text, weft_eval(scope, condition->details.items[i]));
    rest = hole + 2;
  }
  weft_buffer_put_text(&text, rest);
  return to_message(scope->context, &text);
}

bool weft_expr_calls(const weft_expr *expr, weft_function function) {
  bool does = expr && expr->kind == WEFT_EXPR_CALL && expr->number == function;
  for (uint32_t i = 0; expr && !does && i < expr->arguments.count; i++)
    does = weft_expr_calls(expr->arguments.items[i], function);
  return does;
}

// The first condition of a phase that does not hold, or NULL.
static const weft_condition *first_broken(const weft_scope *scope, const weft_definition *definition,
                                          weft_phase phase) {
  for (uint32_t set = 0; set < weft_condition_sets(definition); set++) {
    weft_conditions conditions = weft_condition_set(definition, set);
    for (uint32_t i = 0; i < conditions.count; i++)
      if (conditions.items[i].phase == phase && !weft_datum_holds(weft_eval(scope, conditions.items[i].holds)) &&
          !weft_verify_excuses(scope, &conditions.items[i]))
        return &conditions.items[i];
  }
  return NULL;
}

bool weft_verify_conditions(const weft_scope *scope, weft_phase phase) {
  const weft_condition *broken = first_broken(scope, &scope->kind->info->definition, phase);
  if (!broken)
    return true;
  weft_datum culprit = broken->culprit ? weft_eval(scope, broken->culprit) : WEFT_ABSENT;
  return weft_op_error(scope->context, culprit.kind ? culprit.op : scope->op, "%s", message_of(scope, broken));
}

static bool verify_declared(weft_context *context, const weft_attr *attr, weft_loc loc) {
  const weft_definition *definition = &attr->info->definition;
  weft_scope scope = weft_attr_scope(context, attr);
  char sigil = attr->info->is_type ? '!' : '#';
  for (uint32_t i = 0; i < attr->count; i++) {
    const weft_field *field = &definition->slots.items[i];
    if (attr->children[i] && !weft_satisfies(&scope, field->constraint, attr->children[i]))
      return weft_error(context, loc, "the '%s' of %c%s must be %s, but is %s", field->name, sigil, definition->name,
                        field->constraint->summary, weft_attr_text(context, attr->children[i]));
  }
  for (weft_phase phase = WEFT_BEFORE_REGIONS; phase <= WEFT_AFTER_SYMBOLS; phase++) {
    const weft_condition *broken = first_broken(&scope, definition, phase);
    if (broken)
      return weft_error(context, loc, "%c%s %s", sigil, definition->name, message_of(&scope, broken));
  }
  return !attr->info->verify || attr->info->verify(context, attr, loc);
}

bool weft_verify_declared(weft_context *context, const weft_attr *attr, weft_loc loc) {
  weft_arena_mark mark = weft_arena_save(&context->scratch);
  bool is_valid = verify_declared(context, attr, loc);
  weft_arena_rewind(&context->scratch, mark);
  return is_valid;
}
