// expr.c: turns a term into an expression, and works out its sort.
//
// A `let` is expanded where it is used, and `x.f` is a field of `x` or else `f(x)`. A type variable is the type of the
// field that it was first given to, so no variable is left by the time the engines see it.
#include "model/rules/formula.h"

static const weft_typed failed = {0};
static const weft_sort truth = {.base = WEFT_SORT_BOOL}, an_op = {.base = WEFT_SORT_OP};

static weft_typed leaf(weft_model *model, weft_expr parts, weft_sort sort) {
  return weft_expr_new(model, parts, NULL, 0, sort);
}

static weft_typed integer(weft_model *model, int64_t number, weft_base_sort base) {
  return leaf(model, (weft_expr){.kind = WEFT_EXPR_INTEGER, .number = number}, (weft_sort){.base = base});
}

static weft_typed constant(weft_model *model, weft_literal value) {
  weft_literal *literal = value.constraint ? WEFT_MODEL_NEW(model, weft_literal) : NULL;
  if (!literal)
    return failed;
  *literal = value;
  return leaf(model, (weft_expr){.kind = WEFT_EXPR_LITERAL, .literal = literal},
              weft_constraint_sort(value.constraint));
}

static weft_typed check_as(weft_model *model, const weft_term *term, weft_env env, weft_sort wanted) {
  weft_typed value = weft_check_expr(model, term, env), converted = weft_expr_convert(model, value, wanted);
  if (value.expr && !converted.expr)
    weft_model_error(model, term->loc, "expected %s, but this is %s", weft_sort_text(model, wanted),
                     weft_sort_text(model, value.sort));
  return converted;
}

const weft_expr *weft_check_expr_as(weft_model *model, const weft_term *term, weft_env env, weft_sort sort) {
  return check_as(model, term, env, sort).expr;
}

// ---- Fields

// The sort of the instances of an op, type, attribute, trait or interface.
static weft_sort instance_sort(weft_entity *entity) {
  weft_decl_kind subject = weft_entity_subject(entity);
  weft_base_sort base = subject == WEFT_DECL_OP     ? WEFT_SORT_OP
                        : subject == WEFT_DECL_TYPE ? WEFT_SORT_TYPE
                                                    : WEFT_SORT_ATTR;
  return (weft_sort){base, .entity = entity->trait ? NULL : entity};
}

static weft_typed self_of(weft_model *model, weft_entity *subject) {
  return leaf(model, (weft_expr){.kind = WEFT_EXPR_SELF}, instance_sort(subject));
}

// A part of `owner`, which is what `of` is known to be.
static weft_typed part_of(weft_model *model, weft_typed of, weft_entity *owner, weft_part *part) {
  weft_expr parts = {.kind = WEFT_EXPR_FIELD, .field = part->ref, .op = owner->op};
  if (owner->interface) {
    owner = part->item.env.subject;
    parts = (weft_expr){.kind = WEFT_EXPR_MEMBER, .number = part->ref.index, .interface = owner->interface};
  } else if (owner->attr) {
    parts = (weft_expr){.kind = WEFT_EXPR_PARAMETER, .field = part->ref, .declared = owner->attr};
  }
  return weft_check_part(model, owner, part) ? weft_expr_new(model, parts, &of, 1, part->sort) : failed;
}

weft_typed weft_expr_of_part(weft_model *model, weft_entity *subject, weft_part *part) {
  if (subject->interface)
    return part_of(model, self_of(model, subject), subject, part);
  if (!weft_check_part(model, subject, part))
    return failed;
  // While an op is being made, a computed type is computed again wherever it is used.
  if (part->field->constraint && part->field->constraint->kind == WEFT_IS_EQUAL)
    weft_model_spend(model, part->cost);
  return leaf(model, (weft_expr){.kind = WEFT_EXPR_FIELD, .field = part->ref}, part->sort);
}

weft_typed weft_expr_of_types(weft_model *model, weft_entity *subject, weft_part *part) {
  weft_typed value = weft_expr_of_part(model, subject, part);
  if (!value.expr || part->ref.kind == WEFT_SLOT)
    return weft_expr_call(model, part->loc, WEFT_STR("type"), &value, 1);
  value.sort.base = WEFT_SORT_TYPE;
  return leaf(model, (weft_expr){.kind = WEFT_EXPR_TYPES, .field = part->ref}, value.sort);
}

// Calls a function. The types of a field get a node of their own, which works before the op exists.
static weft_typed apply(weft_model *model, const weft_term *name, weft_env env, const weft_typed *arguments,
                        uint32_t count) {
  weft_typed result = weft_expr_call(model, name->loc, name->text, arguments, count);
  const weft_expr *first = count == 1 ? arguments[0].expr : NULL;
  if (result.expr && first && first->kind == WEFT_EXPR_FIELD && !first->arguments.count &&
      arguments[0].sort.base == WEFT_SORT_VALUE && result.sort.base == WEFT_SORT_TYPE)
    return leaf(model, (weft_expr){.kind = WEFT_EXPR_TYPES, .field = first->field}, result.sort);
  const weft_op_info *op = env.subject ? env.subject->op : NULL;
  if (first && first->kind == WEFT_EXPR_SELF && weft_str_is(name->text, "parent") && op && op->parents.count == 1)
    result.sort.entity = weft_model_entity(model, op->parents.items[0]);
  return result;
}

// ---- Names

static weft_typed expand(weft_model *model, weft_entity *let, const weft_term *use, weft_env env) {
  weft_env inside;
  return weft_env_bind(model, let, use, env, &inside) ? weft_check_expr(model, let->decl->value, inside) : failed;
}

enum { AMONG_VIEWS = WEFT_AMONG_OPS | WEFT_AMONG_DECLARED | 1 << WEFT_DECL_INTERFACE };

bool weft_names_a_value(weft_model *model, const weft_term *term, weft_env env) {
  const weft_term *name = weft_term_head(term);
  bool is_applied = name != term || name->kind == WEFT_TERM_MEMBER;
  while (name->kind == WEFT_TERM_MEMBER)
    name = name->first;
  return name->kind != WEFT_TERM_NAME || weft_env_binding(env, name->text) ||
         weft_entity_find_part(env.subject, name->text) || weft_entity_find_variable(env.subject, name->text) ||
         (is_applied ? weft_function_exists(name->text) || weft_primitive_type(model, name->text)
                     : weft_function_takes(name->text, "") || weft_function_takes(name->text, "op")) ||
         weft_term_is_name(name, "self") || weft_unit_find(model, env.unit, name, 1 << WEFT_DECL_LET);
}

// `kinds` are the declarations that could stand there, besides a `let`.
static weft_typed report_unknown(weft_model *model, const weft_term *name, weft_env env, const char *noun,
                                 uint32_t kinds) {
  bool may_be_field = !(kinds & WEFT_AMONG_OPS);
  if (may_be_field && env.subject && env.subject->lacks_items)
    return failed;
  weft_suggestion suggestion = {.typed = weft_term_path(model, name)};
  if (weft_formula_knows(suggestion.typed, (weft_value_sort){0})) {
    if (!model->is_in_lone_let)
      weft_model_error(model, name->loc, "'%s' is only for 'eval' and rules", name->text.data);
    return failed;
  }
  if (may_be_field)
    weft_env_suggest(env, &suggestion);
  weft_function_suggest(&suggestion);
  if (model->is_in_lone_let)
    weft_formula_suggest(&suggestion);
  if (weft_is_primitive(suggestion.typed) || weft_unit_find(model, env.unit, name, 1 << WEFT_DECL_CONSTRAINT))
    weft_model_error(model, name->loc, "'%s' is a constraint, where a value is needed; test for it with 'is'",
                     suggestion.typed.data);
  else
    weft_report_unknown(model, env, name, noun, kinds | 1 << WEFT_DECL_LET, &suggestion);
  return failed;
}

static weft_typed check_name(weft_model *model, const weft_term *name, weft_env env) {
  const weft_binding *local = weft_env_binding(env, name->text);
  if (local && !local->local && local != model->tested) {
    weft_model_error(model, name->loc, "this 'self' ends up inside another 'where', which hides it");
    return failed;
  }
  if (local)
    return leaf(model, (weft_expr){.kind = WEFT_EXPR_LOCAL, .number = local->local}, local->sort);
  weft_part *part = weft_entity_find_part(env.subject, name->text);
  if (part)
    return weft_expr_of_part(model, env.subject, part);
  const weft_variable *variable = weft_entity_find_variable(env.subject, name->text);
  if (variable && !variable->source)
    weft_report_sourceless(model, env.subject, variable);
  if (variable)
    return variable->source ? weft_expr_of_types(model, env.subject, variable->source) : failed;
  if (weft_term_is_truth(name))
    return integer(model, weft_term_is_name(name, "true"), WEFT_SORT_BOOL);
  weft_entity *let = weft_unit_find(model, env.unit, name, 1 << WEFT_DECL_LET);
  if (let)
    return expand(model, let, name, env);
  if (weft_function_takes(name->text, ""))
    return apply(model, name, env, NULL, 0);
  if (env.subject && (weft_term_is_name(name, "self") || weft_function_takes(name->text, "op"))) {
    weft_typed self = self_of(model, env.subject);
    return weft_term_is_name(name, "self") ? self : apply(model, name, env, &self, 1);
  }
  const weft_constraint *type = weft_primitive_type(model, name->text);
  return type ? constant(model, (weft_literal){.constraint = type}) : report_unknown(model, name, env, "name", 0);
}

// What the engines read from an attribute of that type with those bits. Only `i1` and unsigned types have no sign.
static int64_t as_read(const weft_constraint *type, int64_t bits) {
  int64_t width = weft_exact_width(type);
  bool is_negative = width > 1 && width < 32 && weft_exact_signedness(type) != WEFT_UNSIGNED && bits >> (width - 1);
  return is_negative ? bits - (INT64_C(1) << width) : bits;
}

// A case of an enum, as the integer or string that it is stored as; failed, with no error, if there is none.
static weft_typed enum_case(weft_model *model, const weft_constraint *constraint, weft_str name) {
  const weft_enum_case *option =
      constraint && constraint->kind == WEFT_IS_ENUM ? weft_enum_find(constraint->enumeration, name) : NULL;
  if (!option)
    return failed;
  return constraint->first ? integer(model, as_read(constraint->first, option->value), WEFT_SORT_INT)
                           : constant(model, (weft_literal){constraint, .text = option->name});
}

static weft_typed report_no_case(weft_model *model, const weft_term *name, const weft_enum_info *enumeration) {
  weft_report_no_case(model, name->loc, enumeration, name->text);
  return failed;
}

// The definition or interface whose parts a value is known to have.
static weft_entity *owner_of(const weft_model *model, weft_sort sort) {
  const weft_constraint *core = sort.base == WEFT_SORT_VALUE ? NULL : weft_constraint_core(sort.constraint);
  if (sort.depth || sort.entity)
    return sort.depth ? NULL : sort.entity;
  if (core && core->kind == WEFT_IS_DECLARED)
    return weft_model_entity(model, core->declared);
  return core && core->kind == WEFT_IS_IMPLEMENTOR ? weft_model_entity(model, core->interface) : NULL;
}

// The enum that a term names, unless a variable or a field hides it.
static const weft_entity *named_enum(weft_model *model, const weft_term *term, weft_env env) {
  term = weft_env_substitute(term, &env);
  bool is_hidden = term && term->kind == WEFT_TERM_NAME &&
                   (weft_env_binding(env, term->text) || weft_entity_find_part(env.subject, term->text));
  return term && !is_hidden ? weft_unit_find(model, env.unit, term, WEFT_AMONG_ENUMS) : NULL;
}

static weft_typed check_member(weft_model *model, const weft_term *term, weft_env env) {
  const weft_entity *enumeration = named_enum(model, term->first, env);
  if (!enumeration && !weft_names_a_value(model, term, env)) {
    weft_entity *let = weft_unit_find(model, env.unit, term, 1 << WEFT_DECL_LET);
    if (let)
      return expand(model, let, term, env);
    return report_unknown(model, weft_unit_visible(env.unit, term->first->text) ? term : term->first, env, "name",
                          WEFT_AMONG_ENUMS);
  }
  weft_typed of =
      enumeration ? enum_case(model, enumeration->constraint, term->text) : weft_check_expr(model, term->first, env);
  if (enumeration && !of.expr)
    return report_no_case(model, term, enumeration->enumeration);
  if (enumeration || !of.expr)
    return of;
  weft_entity *owner = owner_of(model, of.sort);
  if (owner && (weft_entity_find_part(owner, term->text) || !weft_function_exists(term->text))) {
    weft_part *part =
        weft_entity_require_part(model, owner, &(weft_term){WEFT_TERM_NAME, term->loc, .text = term->text});
    if (weft_entity_subject(owner) == WEFT_DECL_OP)
      of = weft_expr_convert(model, of, an_op);
    return part ? part_of(model, of, owner, part) : failed;
  }
  if (weft_function_exists(term->text))
    return apply(model, term, env, &of, 1);
  if (env.subject && env.subject->lacks_traits && of.sort.base == WEFT_SORT_OP)
    return failed; // it may be a field of the parent that is not known
  weft_suggestion suggestion = {.typed = term->text};
  weft_function_suggest(&suggestion);
  weft_model_error(model, term->loc, "unknown property '%s'%s", term->text.data, weft_suggest_text(&suggestion));
  return failed;
}

// `ptr(pointee = t)` makes a type or an attribute. Every parameter is named, in order.
static weft_typed check_make(weft_model *model, weft_entity *entity, const weft_term *call, weft_env env) {
  const weft_fields *fields = &entity->definition->slots;
  const weft_sort attr = {.base = WEFT_SORT_ATTR};
  weft_typed arguments[WEFT_ARGUMENT_LIMIT];
  uint32_t count = 0;
  const weft_term *argument = call->second;
  for (; argument && argument->label && count < fields->count && count < WEFT_ARGUMENT_LIMIT &&
         weft_term_is_name(argument->label, fields->items[count].name);
       argument = argument->next)
    arguments[count++] = (weft_typed){weft_check_expr_as(model, argument, env, attr), attr};
  if (argument || count != fields->count) {
    weft_model_error(model, call->loc, "to make '%s', name all its parameters in order; there can be %d", entity->name,
                     WEFT_ARGUMENT_LIMIT);
    return failed;
  }
  return weft_expr_new(model, (weft_expr){.kind = WEFT_EXPR_MAKE, .declared = entity->attr}, arguments, count,
                       instance_sort(entity));
}

// `func.func(x)` is `x`, taken to be that op, type or attribute or to implement that interface.
static weft_typed check_view(weft_model *model, weft_entity *entity, const weft_term *call, weft_env env) {
  if (entity->attr && call->second && call->second->label)
    return check_make(model, entity, call, env);
  if (weft_term_count(call->second) != 1) {
    weft_model_error(model, call->loc, "'%s' takes one argument: what to look at as that", entity->name);
    return failed;
  }
  weft_sort sort = instance_sort(entity);
  weft_sort wanted = {.base = sort.base == WEFT_SORT_OP ? WEFT_SORT_OP : WEFT_SORT_ATTR};
  return (weft_typed){weft_check_expr_as(model, call->second, env, wanted), sort};
}

static weft_typed check_call(weft_model *model, const weft_term *term, weft_env env) {
  const weft_term *head = term->first;
  if (head->kind != WEFT_TERM_NAME || !weft_function_exists(head->text)) {
    weft_entity *entity = weft_unit_find(model, env.unit, head, 1 << WEFT_DECL_LET);
    if (entity)
      return expand(model, entity, term, env);
    entity = weft_unit_find(model, env.unit, head, AMONG_VIEWS);
    if (entity)
      return check_view(model, entity, term, env);
    if (head->kind == WEFT_TERM_NAME || (weft_term_path(model, head).size && !weft_names_a_value(model, head, env)))
      return report_unknown(model, head, env, "function", AMONG_VIEWS);
    weft_model_error(model, head->loc, "this is not the name of a function%s",
                     head->kind == WEFT_TERM_MEMBER ? "; values have no methods, so write 'type(x)' or 'x.type'" : "");
    return failed;
  }
  weft_typed arguments[WEFT_ARGUMENT_LIMIT];
  uint32_t count = 0;
  for (const weft_term *argument = term->second; argument; argument = argument->next) {
    if (argument->label || count == WEFT_ARGUMENT_LIMIT) {
      weft_model_error(model, argument->loc,
                       argument->label ? "the arguments of '%s' have no labels" : "too many arguments for '%s'",
                       head->text.data);
      return failed;
    }
    arguments[count++] = weft_check_expr(model, argument, env);
  }
  return apply(model, head, env, arguments, count);
}

// ---- Operators

static weft_typed choose(weft_model *model, weft_typed test, weft_typed yes, weft_typed no, weft_sort sort) {
  return weft_expr_new(model, (weft_expr){.kind = WEFT_EXPR_IF}, (weft_typed[]){test, yes, no}, 3, sort);
}

static weft_typed check_operator(weft_model *model, const weft_term *term, weft_env env) {
  const weft_term *left = term->first, *right = left->next;
  bool is_and = weft_str_is(term->text, "&&");
  if (is_and || weft_str_is(term->text, "||")) {
    weft_typed a = check_as(model, left, env, truth), b = check_as(model, right, env, truth);
    weft_typed settled = integer(model, !is_and, WEFT_SORT_BOOL);
    return choose(model, a, is_and ? b : settled, is_and ? settled : b, truth);
  }
  weft_typed operands[2] = {weft_check_expr(model, left, env)};
  // After an enum, the name of one of its cases needs no more.
  weft_env inner = env;
  const weft_term *name = weft_env_substitute(right, &inner);
  const weft_constraint *core = weft_constraint_core(operands[0].sort.constraint);
  if (core && core->kind == WEFT_IS_ENUM && name && name->kind == WEFT_TERM_NAME &&
      !weft_env_binding(inner, name->text)) {
    operands[1] = enum_case(model, core, name->text);
    bool is_truth = weft_term_is_truth(name);
    if (!operands[1].expr && !is_truth && !weft_names_a_value(model, name, inner) &&
        !(inner.subject && inner.subject->lacks_items))
      return report_no_case(model, name, core->enumeration);
  }
  if (right && !operands[1].expr && (operands[0].expr || right->kind != WEFT_TERM_NAME))
    operands[1] = weft_check_expr(model, right, env);
  return weft_expr_call(model, term->loc, term->text, operands, right ? 2 : 1);
}

static bool join(weft_model *model, weft_loc loc, weft_sort *sort, weft_sort other) {
  bool joins = weft_sort_join(*sort, other, sort);
  if (!joins)
    weft_model_error(model, loc, "this is %s, but what it goes with is %s", weft_sort_text(model, other),
                     weft_sort_text(model, *sort));
  return joins;
}

static weft_typed check_if(weft_model *model, const weft_term *term, weft_env env) {
  weft_typed test = check_as(model, term->first, env, truth);
  weft_typed yes = weft_check_expr(model, term->second, env), no = weft_check_expr(model, term->third, env);
  weft_sort sort = yes.sort;
  return yes.expr && no.expr && join(model, term->third->loc, &sort, no.sort) ? choose(model, test, yes, no, sort)
                                                                              : failed;
}

static weft_typed check_is(weft_model *model, const weft_term *term, weft_env env) {
  weft_typed subject = weft_check_expr(model, term->first, env);
  if (!subject.expr)
    return failed;
  weft_env inner = env;
  const weft_term *name = weft_env_substitute(term->second, &inner);
  weft_entity *entity = name ? weft_unit_find(model, inner.unit, name, 1 << WEFT_DECL_TRAIT) : NULL;
  if (subject.sort.base == WEFT_SORT_OP && !subject.sort.depth) {
    entity =
        weft_unit_require(model, env, term->second, WEFT_AMONG_OPS | WEFT_AMONG_CONCEPTS, "op, trait or interface");
    if (!entity)
      return failed;
  } else if (subject.sort.depth || (subject.sort.base != WEFT_SORT_TYPE && subject.sort.base != WEFT_SORT_ATTR)) {
    weft_model_error(model, term->loc, "'is' tests a type, an attribute or an op, but this is %s%s",
                     weft_sort_text(model, subject.sort),
                     subject.sort.base == WEFT_SORT_VALUE && !subject.sort.depth ? "; test its 'type(...)'" : "");
    return failed;
  }
  if (entity && (weft_entity_subject(entity) == WEFT_DECL_OP) != (subject.sort.base == WEFT_SORT_OP))
    weft_model_error(model, term->second->loc, "'%s' is for %s, but this is %s", entity->name,
                     weft_decl_noun(weft_entity_subject(entity)), weft_sort_text(model, subject.sort));
  weft_expr parts = {.kind = WEFT_EXPR_IS};
  if (!entity && subject.sort.base == WEFT_SORT_TYPE)
    parts.constraint = weft_check_type_constraint(model, term->second, env);
  else if (!entity)
    parts.constraint =
        weft_constraint_on_attrs(model, weft_check_inner_constraint(model, term->second, env)).constraint;
  else if (entity->op)
    parts = (weft_expr){.kind = WEFT_EXPR_IS_OP, .op = entity->op};
  else if (entity->trait)
    parts = (weft_expr){.kind = WEFT_EXPR_HAS, .trait = entity->trait};
  else
    parts = (weft_expr){.kind = WEFT_EXPR_IMPLEMENTS, .interface = entity->interface};
  return entity || parts.constraint ? weft_expr_new(model, parts, &subject, 1, truth) : failed;
}

// ---- Lists

static weft_typed check_list(weft_model *model, const weft_term *term, weft_env env) {
  weft_typed *items = WEFT_NEW(&model->arena, weft_typed, weft_term_count(term->first));
  weft_sort sort = {0};
  uint32_t count = 0;
  for (const weft_term *item = term->first; items && item; item = item->next, count++) {
    items[count] = weft_check_expr(model, item, env);
    if (items[count].expr && !join(model, item->loc, &sort, items[count].sort))
      items[count] = failed;
  }
  sort.depth++;
  return items ? weft_expr_new(model, (weft_expr){.kind = WEFT_EXPR_LIST}, items, count, sort) : failed;
}

static weft_typed check_each(weft_model *model, const weft_term *term, weft_env env) {
  uint32_t count = weft_term_count(term->second);
  if (count > WEFT_ARGUMENT_LIMIT) {
    weft_model_error(model, term->loc, "this runs over more lists than the limit of %d", WEFT_ARGUMENT_LIMIT);
    return failed;
  }
  weft_typed arguments[2 + WEFT_ARGUMENT_LIMIT];
  weft_binding variables[WEFT_ARGUMENT_LIMIT];
  weft_env inside = env;
  int64_t first_local = model->local_count + 1;
  model->local_count += count;
  const weft_term *list = term->second;
  for (uint32_t i = 0; i < count; i++, list = list->next) {
    weft_typed *items = &arguments[2 + i];
    *items = check_as(model, list, env, (weft_sort){.depth = 1});
    variables[i] = (weft_binding){.name = list->label->text,
                                  .is_variable = items->expr != NULL,
                                  .local = first_local + i,
                                  .sort = items->sort,
                                  .outer = inside.bindings};
    variables[i].sort.depth -= items->sort.depth > 0;
    inside.bindings = &variables[i];
  }
  arguments[0] = weft_check_expr(model, term->first, inside);
  arguments[1] = term->third ? check_as(model, term->third, inside, truth) : integer(model, true, WEFT_SORT_BOOL);
  model->local_count -= count;
  weft_sort sort = arguments[0].sort;
  sort.depth++;
  return weft_expr_new(model, (weft_expr){.kind = WEFT_EXPR_EACH, .number = first_local}, arguments, 2 + count, sort);
}

static weft_typed check_term(weft_model *model, const weft_term *term, weft_env env) {
  switch (term->kind) {
  case WEFT_TERM_NAME: return check_name(model, term, env);
  case WEFT_TERM_INTEGER: return integer(model, term->number, WEFT_SORT_INT);
  case WEFT_TERM_STRING:
    return constant(model, (weft_literal){weft_primitive(model, "string"), .text = term->text.data});
  case WEFT_TERM_MEMBER: return check_member(model, term, env);
  case WEFT_TERM_CALL: return check_call(model, term, env);
  case WEFT_TERM_OPERATOR: return check_operator(model, term, env);
  case WEFT_TERM_IF: return check_if(model, term, env);
  case WEFT_TERM_IS: return check_is(model, term, env);
  case WEFT_TERM_LIST: return check_list(model, term, env);
  case WEFT_TERM_EACH: return check_each(model, term, env);
  default: weft_model_error(model, term->loc, "this is a constraint, where a value is needed"); return failed;
  }
}

weft_typed weft_check_expr(weft_model *model, const weft_term *term, weft_env env) {
  term = weft_env_substitute(term, &env);
  if (!term || !weft_model_enter(model, term->loc))
    return failed;
  weft_typed typed = check_term(model, term, env);
  weft_model_leave(model);
  return typed;
}
