// condition.c: the conditions that a definition, a trait or an interface states with `verify`, or by `symbol(X)`.
#include "model/check.h"

#include "support/text.h"

static bool calls(const weft_expr *node, const void *function) {
  return weft_expr_is_call(node, *(const weft_function *)function);
}

static weft_phase phase_of(const weft_expr *expr) {
  if (weft_expr_contains(expr, calls, &(weft_function){WEFT_FUNCTION_RESOLVE}))
    return WEFT_AFTER_SYMBOLS;
  bool reads_ops = weft_expr_contains(expr, calls, &(weft_function){WEFT_FUNCTION_OPS}) ||
                   weft_expr_contains(expr, calls, &(weft_function){WEFT_FUNCTION_TERMINATOR});
  return reads_ops ? WEFT_AFTER_REGIONS : WEFT_BEFORE_REGIONS;
}

uint32_t weft_count_holes(weft_str message) {
  uint32_t count = 0;
  for (const char *hole; (hole = weft_str_find(message, WEFT_STR("{}"))); count++)
    message = weft_str_between(hole + 2, message.data + message.size);
  return count;
}

static void check_message(weft_model *model, weft_item item, weft_condition *condition) {
  if (!item.decl->details) {
    // The condition speaks for itself. A "{}" in it has no detail to show, and stays as it is.
    condition->message =
        weft_arena_format(&model->arena, "fails the condition %s", weft_term_text(model, item.decl->value, item.env));
    return;
  }
  const weft_term *message = weft_env_meaning(item.env, item.decl->details), *shown = item.decl->details->next;
  uint32_t count = weft_term_count(shown);
  if (!message)
    return;
  if (message->kind != WEFT_TERM_STRING)
    weft_model_error(model, message->loc, "expected a message in quotes");
  else if (weft_count_holes(message->text) != count)
    weft_model_error(model, message->loc, "this message has %u '{}' for %u value%s", weft_count_holes(message->text),
                     count, count == 1 ? "" : "s");
  const weft_expr **details = WEFT_NEW(&model->arena, const weft_expr *, count);
  condition->message = message->text.data;
  condition->details.items = details;
  for (const weft_term *detail = shown; details && detail; detail = detail->next)
    details[condition->details.count++] = weft_check_expr(model, detail, item.env).expr;
}

static weft_condition check_condition(weft_model *model, weft_item item) {
  weft_condition condition = {
      .holds = weft_check_expr_as(model, item.decl->value, item.env, (weft_sort){.base = WEFT_SORT_BOOL})};
  condition.phase = condition.holds ? phase_of(condition.holds) : WEFT_BEFORE_REGIONS;
  check_message(model, item, &condition);
  if (item.decl->types)
    condition.culprit = weft_check_expr_as(model, item.decl->types, item.env, (weft_sort){.base = WEFT_SORT_OP});
  return condition;
}

// What `symbol(target)` asks beyond the form of the attribute: `!present(part) || resolve(part) is target`.
static weft_condition target_condition(weft_model *model, weft_entity *entity, weft_part *part) {
  const weft_entity *target = part->sort.entity;
  const weft_sort truth = {.base = WEFT_SORT_BOOL};
  weft_typed reference = weft_expr_of_part(model, entity, part);
  weft_typed found = weft_expr_convert(model, reference, (weft_sort){.base = WEFT_SORT_OP});
  weft_expr test = target->op ? (weft_expr){.kind = WEFT_EXPR_IS_OP, .op = target->op}
                              : (weft_expr){.kind = WEFT_EXPR_IMPLEMENTS, .interface = target->interface};
  weft_typed branches[] = {
      weft_expr_call(model, part->loc, WEFT_STR("present"), &reference, 1),
      weft_expr_new(model, test, &found, 1, truth),
      weft_expr_new(model, (weft_expr){.kind = WEFT_EXPR_INTEGER, .number = true}, NULL, 0, truth)};
  weft_typed details = weft_expr_new(model, (weft_expr){.kind = WEFT_EXPR_LIST}, &reference, 1, truth);
  if (!entity->op)
    weft_model_error(model, part->loc, "only an op's attribute can name what its symbol must be");
  return (weft_condition){.phase = WEFT_AFTER_SYMBOLS,
                          .holds = weft_expr_new(model, (weft_expr){.kind = WEFT_EXPR_IF}, branches, 3, truth).expr,
                          .message = weft_arena_format(&model->arena,
                                                       "refers to {}, but the symbol table has no %s of that name",
                                                       target->op ? target->full_name : target->name),
                          .details = details.expr ? details.expr->arguments : (weft_exprs){0}};
}

weft_conditions weft_check_conditions(weft_model *model, weft_entity *entity) {
  WEFT_VECTOR(weft_condition) conditions = {0};
  for (uint32_t i = 0; i < entity->parts.count; i++)
    if (entity->parts.items[i]->sort.entity)
      WEFT_MODEL_PUSH(model, conditions, target_condition(model, entity, entity->parts.items[i]));
  for (uint32_t i = 0; i < entity->items.count; i++)
    if (entity->items.items[i].decl->kind == WEFT_ITEM_VERIFY)
      WEFT_MODEL_PUSH(model, conditions, check_condition(model, entity->items.items[i]));
  return (weft_conditions){conditions.items, conditions.count};
}
