// constraint.c: tests a type or attribute against a constraint, and builds the one that a constraint describes.
//
// A program has few types, so a success that does not depend on the op is remembered, and most tests are one lookup.
#include "ir/eval.h"

static bool satisfies_enum(const weft_scope *scope, const weft_constraint *constraint, const weft_attr *attr) {
  if (constraint->first ? !weft_satisfies(scope, constraint->first, attr->type) : attr->type != NULL)
    return false;
  return weft_enum_value(constraint->enumeration, attr) >= 0;
}

static bool satisfies_list(const weft_scope *scope, const weft_constraint *item, const weft_attr *list) {
  for (uint32_t i = 0; i < list->count; i++)
    if (!weft_satisfies(scope, item, list->children[i]))
      return false;
  return true;
}

static bool test(const weft_scope *scope, const weft_constraint *constraint, const weft_attr *attr) {
  const weft_constraint *first = constraint->first, *second = constraint->second;
  switch (constraint->kind) {
  case WEFT_IS_KIND: return !first || (attr->type && weft_satisfies(scope, first, attr->type));
  case WEFT_IS_EXACT: return attr->number == constraint->number;
  case WEFT_IS_DECLARED: return attr->info == constraint->declared;
  case WEFT_IS_IMPLEMENTOR: return weft_attr_implements(attr, constraint->interface);
  case WEFT_IS_ENUM: return satisfies_enum(scope, constraint, attr);
  case WEFT_IS_UNTYPED: return !attr->type;
  case WEFT_IS_FLAT: return attr->count == 1;
  case WEFT_IS_LIST: return satisfies_list(scope, first, attr);
  case WEFT_IS_EITHER: return weft_satisfies(scope, first, attr) || weft_satisfies(scope, second, attr);
  case WEFT_IS_BOTH: return weft_satisfies(scope, first, attr) && weft_satisfies(scope, second, attr);
  case WEFT_IS_NOT: return !weft_satisfies(scope, first, attr);
  case WEFT_IS_SUCH_THAT:
    return weft_satisfies(scope, first, attr) && weft_eval_holds_for(scope, constraint->expr, attr);
  case WEFT_IS_EQUAL: {
    weft_datum wanted = weft_eval(scope, constraint->expr);
    return wanted.kind == WEFT_DATUM_ATTR && wanted.attr == attr;
  }
  }
  return false;
}

bool weft_satisfies_slowly(const weft_scope *scope, const weft_constraint *constraint, const weft_attr *attr) {
  if (!(constraint->kinds & WEFT_KIND_BIT(attr->kind)) || !test(scope, constraint, attr))
    return false;
  if (!constraint->reads_fields && !scope->context->heap.exhausted)
    *weft_check_of(scope->context, constraint, attr) = (weft_check){constraint, attr};
  return true;
}

// ---- Building

static const weft_attr *exact_attr(weft_context *context, const weft_constraint *constraint) {
  weft_attr_kind kind = (weft_attr_kind)__builtin_ctzll(constraint->kinds);
  if (kind == WEFT_TYPE_INTEGER && constraint->number <= WEFT_INTEGER_WIDTH_LIMIT)
    return weft_type_integer(context, (uint32_t)constraint->number, WEFT_SIGNLESS);
  return weft_attr_intern(context, &(weft_attr_parts){.kind = kind, .number = constraint->number});
}

weft_datum weft_constraint_types(const weft_scope *scope, const weft_constraint *constraint) {
  switch (constraint->kind) {
  case WEFT_IS_EQUAL: return weft_eval(scope, constraint->expr);
  case WEFT_IS_EXACT: return weft_datum_attr(exact_attr(scope->context, constraint));
  case WEFT_IS_DECLARED:
    if (constraint->declared->definition.slots.count)
      return WEFT_ABSENT;
    return weft_datum_attr(weft_attr_create(scope->context, constraint->declared, NULL));
  default: return WEFT_ABSENT;
  }
}

weft_datum weft_field_types(const weft_scope *scope, const weft_field *field) {
  if (field->fallback)
    return weft_datum_attr(weft_literal_attr(scope->context, field->fallback));
  return weft_constraint_types(scope, field->constraint);
}

bool weft_datum_to_types(weft_datum types, uint32_t count, const weft_type **out) {
  if (types.kind == WEFT_DATUM_LIST && types.count != count)
    return false;
  for (uint32_t i = 0; i < count; i++) {
    weft_datum type = types.kind == WEFT_DATUM_LIST ? types.items[i] : types;
    if (type.kind != WEFT_DATUM_ATTR || !weft_attr_is_type(type.attr))
      return false;
    out[i] = type.attr;
  }
  return true;
}

const weft_attr *weft_literal_attr(weft_context *context, const weft_literal *literal) {
  const weft_constraint *constraint = literal->constraint;
  if (constraint->kind == WEFT_IS_EXACT)
    return exact_attr(context, constraint);
  if (constraint->kind == WEFT_IS_DECLARED) {
    const weft_fields *parameters = &constraint->declared->definition.slots;
    if (!parameters->count)
      return weft_attr_create(context, constraint->declared, NULL);
    weft_literal inner = {parameters->items[0].constraint, literal->number, literal->text};
    const weft_attr *parameter = weft_literal_attr(context, &inner);
    return parameter ? weft_attr_create(context, constraint->declared, &parameter) : NULL;
  }
  if (literal->text)
    return weft_attr_string(context, weft_str_of(literal->text));
  while (constraint->kind != WEFT_IS_EXACT) // down to the type of the integer
    constraint = constraint->first;
  return weft_attr_integer(context, exact_attr(context, constraint), literal->number);
}

const weft_attr *weft_attr_create(weft_context *context, const weft_attr_info *info,
                                  const weft_attr *const *parameters) {
  const weft_fields *fields = &info->definition.slots;
  const weft_attr *children[WEFT_FIELD_LIMIT];
  for (uint32_t i = 0; i < fields->count; i++) {
    const weft_field *field = &fields->items[i];
    children[i] = parameters ? parameters[i] : NULL;
    if (!children[i] && field->fallback)
      children[i] = weft_literal_attr(context, field->fallback);
    if (!children[i] && (field->fallback || field->cardinality == WEFT_SINGLE))
      return NULL;
  }
  weft_attr_parts parts = {.kind = info->is_type ? WEFT_TYPE_DIALECT : WEFT_ATTR_DIALECT,
                           .children = {children, fields->count}};
  parts.info = info;
  return weft_attr_intern(context, &parts);
}
