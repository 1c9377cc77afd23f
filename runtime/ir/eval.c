// eval.c: the nodes of expressions. Their depth is limited by weft-gen, so recursion is safe here.
#include "ir/eval.h"

#include "weft/symbol.h"

typedef struct weft_local {
  int64_t name;
  weft_datum value;
  const struct weft_local *outer;
} weft_local;

weft_datum weft_datum_list(weft_context *context, size_t count) {
  weft_datum *items = WEFT_NEW(&context->scratch, weft_datum, count);
  return items ? (weft_datum){WEFT_DATUM_LIST, (uint32_t)count, .items = items} : WEFT_ABSENT;
}

weft_datum weft_datum_attrs(weft_context *context, weft_attr_list attrs) {
  weft_datum list = weft_datum_list(context, attrs.count);
  for (uint32_t i = 0; i < list.count; i++)
    list.items[i] = weft_datum_attr(attrs.items[i]);
  return list;
}

// ---- Fields

// A variadic field is a list; any other is its one item.
static weft_datum shaped_as(const weft_field *field, weft_datum list) {
  if (field->cardinality == WEFT_VARIADIC)
    return list;
  return list.count ? list.items[0] : WEFT_ABSENT;
}

static weft_datum field_of_op(weft_context *context, const weft_op *op, weft_field_ref ref) {
  if (ref.kind == WEFT_SLOT)
    return weft_datum_attr(weft_op_slot(op, ref.index));
  weft_datum list;
  if (ref.kind == WEFT_REGION) {
    weft_regions regions = weft_op_region_group(op, ref.index);
    list = weft_datum_list(context, regions.count);
    for (uint32_t i = 0; i < list.count; i++)
      list.items[i] = weft_datum_of(WEFT_DATUM_REGION, &regions.items[i]);
  } else if (ref.kind == WEFT_SUCCESSOR) {
    weft_edges edges = weft_op_successor_group(op, ref.index);
    list = weft_datum_list(context, edges.count);
    for (uint32_t i = 0; i < list.count; i++)
      list.items[i] = weft_datum_of(WEFT_DATUM_BLOCK, edges.items[i].block);
  } else {
    weft_group group = weft_op_group(op, ref);
    list = weft_datum_list(context, group.count);
    for (uint32_t i = 0; i < list.count; i++)
      list.items[i] = weft_datum_of(WEFT_DATUM_VALUE, weft_group_item(group, i));
  }
  return shaped_as(weft_op_info_field(op->kind->info, ref), list);
}

static weft_datum own_field(const weft_scope *scope, weft_field_ref ref) {
  if (scope->op)
    return field_of_op(scope->context, scope->op, ref);
  if (ref.kind != WEFT_SLOT)
    return WEFT_ABSENT;
  const weft_attr *attr = scope->slots[ref.index];
  return weft_datum_attr(!attr && scope->kind ? scope->kind->slot_defaults[ref.index] : attr);
}

static weft_datum own_types(const weft_scope *scope, weft_field_ref ref) {
  const weft_field *field = weft_op_info_field(scope->kind->info, ref);
  if (scope->op) {
    weft_group group = weft_op_group(scope->op, ref);
    if (field->cardinality != WEFT_VARIADIC)
      return weft_datum_attr(group.count ? weft_group_item(group, 0)->type : NULL);
    weft_datum list = weft_datum_list(scope->context, group.count);
    for (uint32_t i = 0; i < list.count; i++)
      list.items[i] = weft_datum_attr(weft_group_item(group, i)->type);
    return list;
  }
  if (ref.kind == WEFT_ARGUMENT || !scope->types[ref.kind][ref.index].items)
    return weft_field_types(scope, field);
  weft_type_list given = scope->types[ref.kind][ref.index];
  if (field->cardinality != WEFT_VARIADIC)
    return weft_datum_attr(given.count ? *given.items : NULL);
  return weft_datum_attrs(scope->context, given);
}

// ---- Interfaces

static const weft_definition *definition_of(weft_datum subject) {
  if (subject.kind == WEFT_DATUM_OP)
    return &subject.op->kind->info->definition;
  return subject.kind == WEFT_DATUM_ATTR ? weft_attr_definition(subject.attr) : NULL;
}

static const weft_expr *member_expr(weft_datum subject, const weft_interface_info *interface, int64_t member) {
  const weft_implementation *implementation = weft_definition_implementation(definition_of(subject), interface);
  return implementation ? implementation->members.items[member] : NULL;
}

static weft_datum eval_for(weft_context *context, weft_symbols *symbols, weft_datum subject, const weft_expr *expr) {
  if (!expr)
    return WEFT_ABSENT;
  weft_scope scope = subject.kind == WEFT_DATUM_OP ? weft_op_scope(context, subject.op, symbols)
                                                   : weft_attr_scope(context, subject.attr);
  return weft_eval(&scope, expr);
}

// The items of a list of types, in memory that lasts.
static weft_type_list lasting_types(weft_context *context, weft_datum list) {
  const weft_type **types = WEFT_NEW(&context->scratch, const weft_type *, list.count);
  const weft_type *tuple = NULL;
  if (types && weft_datum_to_types(list, list.count, types))
    tuple = weft_type_tuple(context, (weft_type_list){types, list.count});
  return tuple ? weft_attr_children(tuple) : (weft_type_list){0};
}

static weft_member member_of(weft_context *context, weft_datum subject, const weft_expr *expr) {
  weft_member member = {.number = -1};
  if (expr && expr->kind == WEFT_EXPR_FIELD && expr->field.kind == WEFT_OPERAND && !expr->arguments.count) {
    member.operands = weft_op_operand_group(subject.op, expr->field.index);
    member.value = weft_operands_first(member.operands);
    return member;
  }
  weft_arena_mark mark = weft_arena_save(&context->scratch);
  weft_datum datum = eval_for(context, NULL, subject, expr);
  switch (datum.kind) {
  case WEFT_DATUM_ABSENT: break;
  case WEFT_DATUM_INT: member.number = datum.number; break;
  case WEFT_DATUM_ATTR: member.attr = datum.attr; break;
  case WEFT_DATUM_VALUE: member.value = datum.value; break;
  case WEFT_DATUM_OP: member.op = datum.op; break;
  case WEFT_DATUM_BLOCK: member.block = datum.block; break;
  case WEFT_DATUM_REGION: member.region = datum.region; break;
  case WEFT_DATUM_LIST: member.types = lasting_types(context, datum); break;
  }
  weft_arena_rewind(&context->scratch, mark);
  return member;
}

weft_member weft_op_member(weft_context *context, const weft_op *op, const weft_interface_info *interface,
                           uint32_t member) {
  weft_datum subject = weft_datum_of(WEFT_DATUM_OP, op);
  return member_of(context, subject, member_expr(subject, interface, member));
}

weft_member weft_attr_member(weft_context *context, const weft_attr *attr, const weft_interface_info *interface,
                             uint32_t member) {
  weft_datum subject = weft_datum_attr(attr);
  return member_of(context, subject, member_expr(subject, interface, member));
}

// ---- Nodes

static weft_datum eval_each(const weft_scope *scope, const weft_expr *expr) {
  const weft_expr *const *arguments = expr->arguments.items;
  uint32_t list_count = expr->arguments.count - 2, length = 0;
  weft_datum lists[WEFT_ARGUMENT_LIMIT];
  weft_local locals[WEFT_ARGUMENT_LIMIT];
  weft_scope inner = *scope;
  for (uint32_t i = 0; i < list_count; i++) {
    lists[i] = weft_eval(scope, arguments[2 + i]);
    if (lists[i].kind != WEFT_DATUM_LIST || (i && lists[i].count != length))
      return WEFT_ABSENT;
    length = lists[i].count;
    locals[i] = (weft_local){.name = expr->number + i, .outer = inner.locals};
    inner.locals = &locals[i];
  }
  weft_datum result = weft_datum_list(scope->context, length);
  uint32_t kept = 0;
  for (uint32_t item = 0; item < result.count; item++) {
    for (uint32_t i = 0; i < list_count; i++)
      locals[i].value = lists[i].items[item];
    if (weft_datum_holds(weft_eval(&inner, arguments[1])))
      result.items[kept++] = weft_eval(&inner, arguments[0]);
  }
  result.count = kept;
  return result;
}

static weft_datum eval_local(const weft_scope *scope, int64_t name) {
  const weft_local *local = scope->locals;
  while (local && local->name != name)
    local = local->outer;
  return local ? local->value : WEFT_ABSENT;
}

// The nodes that ask something of their one argument.
static weft_datum eval_query(const weft_scope *scope, const weft_expr *expr) {
  weft_datum subject = weft_eval(scope, expr->arguments.items[0]);
  const weft_op *op = subject.kind == WEFT_DATUM_OP ? subject.op : NULL;
  const weft_attr *attr = subject.kind == WEFT_DATUM_ATTR ? subject.attr : NULL;
  switch (expr->kind) {
  case WEFT_EXPR_FIELD: return weft_op_is(op, expr->op) ? field_of_op(scope->context, op, expr->field) : WEFT_ABSENT;
  case WEFT_EXPR_PARAMETER:
    return weft_datum_attr(attr && weft_attr_is_a(attr, expr->declared) ? attr->children[expr->field.index] : NULL);
  case WEFT_EXPR_MEMBER:
    return eval_for(scope->context, scope->symbols, subject, member_expr(subject, expr->interface, expr->number));
  case WEFT_EXPR_IS: return weft_datum_int(attr && weft_satisfies(scope, expr->constraint, attr));
  case WEFT_EXPR_IS_OP: return weft_datum_int(weft_op_is(op, expr->op));
  case WEFT_EXPR_HAS: return weft_datum_int(weft_definition_has_trait(definition_of(subject), expr->trait));
  default: return weft_datum_int(weft_definition_implementation(definition_of(subject), expr->interface) != NULL);
  }
}

static weft_datum eval_make(const weft_scope *scope, const weft_expr *expr) {
  const weft_attr *parameters[WEFT_ARGUMENT_LIMIT] = {0};
  for (uint32_t i = 0; i < expr->arguments.count; i++) {
    weft_datum parameter = weft_eval(scope, expr->arguments.items[i]);
    if (parameter.kind != WEFT_DATUM_ATTR)
      return WEFT_ABSENT;
    parameters[i] = parameter.attr;
  }
  const weft_attr *made = weft_attr_create(scope->context, expr->declared, parameters);
  if (!made)
    return WEFT_ABSENT;
  weft_scope own = weft_attr_scope(scope->context, made);
  for (uint32_t i = 0; i < expr->arguments.count; i++)
    if (!weft_satisfies(&own, expr->declared->definition.slots.items[i].constraint, parameters[i]))
      return WEFT_ABSENT;
  return weft_datum_attr(made);
}

weft_datum weft_eval(const weft_scope *scope, const weft_expr *expr) {
  const weft_expr *const *arguments = expr->arguments.items;
  switch (expr->kind) {
  case WEFT_EXPR_INTEGER: return weft_datum_int(expr->number);
  case WEFT_EXPR_LITERAL: return weft_datum_attr(weft_literal_attr(scope->context, expr->literal));
  case WEFT_EXPR_SELF: return scope->attr ? weft_datum_attr(scope->attr) : weft_datum_of(WEFT_DATUM_OP, scope->op);
  case WEFT_EXPR_LOCAL: return eval_local(scope, expr->number);
  case WEFT_EXPR_TYPES: return own_types(scope, expr->field);
  case WEFT_EXPR_FIELD: return arguments ? eval_query(scope, expr) : own_field(scope, expr->field);
  case WEFT_EXPR_IF: return weft_eval(scope, arguments[weft_datum_holds(weft_eval(scope, arguments[0])) ? 1 : 2]);
  case WEFT_EXPR_EACH: return eval_each(scope, expr);
  case WEFT_EXPR_MAKE: return eval_make(scope, expr);
  case WEFT_EXPR_LIST: {
    weft_datum list = weft_datum_list(scope->context, expr->arguments.count);
    for (uint32_t i = 0; i < list.count; i++)
      list.items[i] = weft_eval(scope, arguments[i]);
    return list;
  }
  case WEFT_EXPR_CALL: {
    weft_datum values[WEFT_ARGUMENT_LIMIT] = {0};
    for (uint32_t i = 0; i < expr->arguments.count; i++)
      values[i] = weft_eval(scope, arguments[i]);
    return weft_eval_call(scope, (weft_function)expr->number, values, expr->arguments.count);
  }
  default: return eval_query(scope, expr);
  }
}

bool weft_eval_holds_for(const weft_scope *scope, const weft_expr *expr, const weft_attr *attr) {
  weft_local self = {0, weft_datum_attr(attr), scope->locals};
  weft_scope inner = *scope;
  inner.locals = &self;
  return weft_datum_holds(weft_eval(&inner, expr));
}
