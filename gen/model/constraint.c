// constraint.c: turns a term into a constraint.
//
// Named constraints are expanded where they are used. A term that names no constraint but computes a type, such as
// `element(T)`, is the constraint of being that type.
#include "model/check.h"

#include "support/text.h"

enum {
  AMONG_CONSTRAINTS = 1 << WEFT_DECL_CONSTRAINT | 1 << WEFT_DECL_INTERFACE | WEFT_AMONG_ENUMS | WEFT_AMONG_DECLARED
};

static bool reads_outside(const weft_expr *node, const void *state) {
  (void)state;
  return node->kind == WEFT_EXPR_SELF || node->kind == WEFT_EXPR_TYPES || node->kind == WEFT_EXPR_FIELD ||
         (node->kind == WEFT_EXPR_LOCAL && node->number) || weft_expr_is_call(node, WEFT_FUNCTION_RESOLVE);
}

const weft_constraint *weft_constraint_new(weft_model *model, weft_constraint parts) {
  weft_constraint *constraint = parts.summary ? WEFT_MODEL_NEW(model, weft_constraint) : NULL;
  if (!constraint)
    return NULL;
  *constraint = parts;
  constraint->reads_fields = parts.kind == WEFT_IS_EQUAL || (parts.first && parts.first->reads_fields) ||
                             (parts.second && parts.second->reads_fields) ||
                             (parts.kind == WEFT_IS_SUCH_THAT && weft_expr_contains(parts.expr, reads_outside, NULL));
  return constraint;
}

const weft_constraint *weft_constraint_core(const weft_constraint *constraint) {
  while (constraint && (constraint->kind == WEFT_IS_SUCH_THAT || constraint->kind == WEFT_IS_BOTH))
    constraint = constraint->first;
  return constraint;
}

const weft_constraint *weft_constraint_integer_type(const weft_constraint *constraint) {
  bool is_integer = constraint->kind == WEFT_IS_KIND && constraint->kinds == WEFT_KIND(ATTR_INTEGER);
  return is_integer && constraint->first && constraint->first->kind == WEFT_IS_EXACT ? constraint->first : NULL;
}

weft_sort weft_constraint_sort(const weft_constraint *constraint) {
  bool is_type = constraint && !(constraint->kinds & ~WEFT_TYPE_KINDS);
  return (weft_sort){is_type ? WEFT_SORT_TYPE : WEFT_SORT_ATTR, .constraint = constraint};
}

weft_checked_constraint weft_check_inner_constraint(weft_model *model, const weft_term *term, weft_env env) {
  weft_checked_constraint checked = weft_check_constraint(model, term, env);
  if (checked.is_list) {
    weft_model_error(model, term->loc, "this is a list of types, where one type is needed");
    checked.constraint = NULL;
  }
  return checked;
}

const weft_constraint *weft_check_type_constraint(weft_model *model, const weft_term *term, weft_env env) {
  weft_checked_constraint checked = weft_check_inner_constraint(model, term, env);
  if (checked.constraint && !checked.on_types)
    weft_model_error(model, term->loc, "this describes an attribute, where a type is needed");
  return checked.on_types ? checked.constraint : NULL;
}

// ---- Operators

static weft_checked_constraint check_not(weft_model *model, const weft_term *term, weft_env env) {
  weft_checked_constraint inner = weft_check_inner_constraint(model, term->first, env);
  if (!inner.constraint)
    return inner;
  if (inner.target)
    weft_model_error(model, term->loc, "only a whole attribute can name what its symbol must be");
  weft_constraint parts = {.kind = WEFT_IS_NOT,
                           .summary = weft_arena_format(&model->arena, "not %s", inner.constraint->summary),
                           .kinds = inner.on_types ? WEFT_TYPE_KINDS : WEFT_ALL_KINDS,
                           .first = inner.constraint};
  return (weft_checked_constraint){.constraint = weft_constraint_new(model, parts), .on_types = inner.on_types};
}

static weft_checked_constraint check_pair(weft_model *model, const weft_term *term, weft_env env) {
  weft_checked_constraint left = weft_check_inner_constraint(model, term->first, env),
                          right = weft_check_inner_constraint(model, term->first->next, env);
  if (left.on_types != right.on_types) {
    left = weft_constraint_on_attrs(model, left);
    right = weft_constraint_on_attrs(model, right);
  }
  const weft_constraint *a = left.constraint, *b = right.constraint;
  if (!a || !b)
    return (weft_checked_constraint){0};
  bool is_either = weft_str_is(term->text, "|");
  weft_constraint parts = {
      .kind = is_either ? WEFT_IS_EITHER : WEFT_IS_BOTH,
      .summary = weft_arena_format(&model->arena, "%s %s %s", a->summary, is_either ? "or" : "and", b->summary),
      .kinds = is_either ? a->kinds | b->kinds : a->kinds & b->kinds,
      .first = a,
      .second = b};
  if (!parts.kinds)
    weft_model_error(model, term->loc, "nothing is both %s and %s", a->summary, b->summary);
  if (left.target || right.target)
    weft_model_error(model, term->loc, "only a whole attribute can name what its symbol must be");
  return (weft_checked_constraint){.constraint = weft_constraint_new(model, parts), .on_types = left.on_types};
}

static weft_checked_constraint check_where(weft_model *model, const weft_term *term, weft_env env) {
  weft_checked_constraint base = weft_check_inner_constraint(model, term->first, env);
  weft_binding self = {.name = WEFT_STR("self"),
                       .is_variable = base.constraint != NULL,
                       .sort = weft_constraint_sort(base.constraint),
                       .outer = env.bindings};
  env.bindings = &self;
  const weft_binding *outer = model->tested;
  model->tested = &self;
  const weft_expr *test = weft_check_expr_as(model, term->second, env, (weft_sort){.base = WEFT_SORT_BOOL});
  model->tested = outer;
  if (!base.constraint || !test)
    return (weft_checked_constraint){0};
  const char *summary = weft_arena_format(&model->arena, "%s where %s", base.constraint->summary,
                                          weft_term_text(model, term->second, env));
  base.constraint = weft_constraint_new(model, (weft_constraint){WEFT_IS_SUCH_THAT, .summary = summary,
                                                                 .kinds = base.constraint->kinds,
                                                                 .first = base.constraint, .expr = test});
  return base;
}

// ---- Names

// The words after `as`, with each "{}" replaced by the summary of the next argument.
static const char *summarize(weft_model *model, const weft_entity *named, const weft_term *argument, weft_env env) {
  weft_buffer out = {.heap = model->arena.heap};
  weft_str rest = named->decl->details->text;
  for (const char *hole; argument && (hole = weft_str_find(rest, WEFT_STR("{}"))); argument = argument->next) {
    const weft_term *meant = weft_env_meaning(env, argument);
    const weft_constraint *inner = !meant || meant->kind == WEFT_TERM_INTEGER || meant->kind == WEFT_TERM_STRING
                                       ? NULL
                                       : weft_check_constraint(model, argument, env).constraint;
    weft_buffer_put(&out, weft_str_between(rest.data, hole));
    weft_buffer_put_text(&out, inner ? inner->summary : weft_term_text(model, argument, env));
    rest = weft_str_between(hole + 2, rest.data + rest.size);
  }
  weft_buffer_put(&out, rest);
  const char *summary = weft_arena_copy(&model->arena, weft_buffer_text(&out));
  weft_buffer_free(&out);
  return summary;
}

static weft_checked_constraint expand(weft_model *model, weft_entity *named, const weft_term *use, weft_env env) {
  weft_env inside;
  if (!weft_env_bind(model, named, use, env, &inside))
    return (weft_checked_constraint){0};
  weft_checked_constraint checked = weft_check_constraint(model, named->decl->value, inside);
  if (checked.constraint && named->decl->details) {
    weft_constraint renamed = *checked.constraint;
    renamed.summary = summarize(model, named, weft_term_arguments(use), env);
    checked.constraint = weft_constraint_new(model, renamed);
  }
  return checked;
}

weft_checked_constraint weft_check_named_constraint(weft_model *model, weft_entity *entity, const weft_term *use,
                                                    weft_env env) {
  if (entity->decl->kind == WEFT_DECL_CONSTRAINT)
    return expand(model, entity, use, env);
  weft_decl_kind subject = weft_entity_subject(entity);
  if (use->kind == WEFT_TERM_CALL || subject == WEFT_DECL_OP) {
    weft_model_error(model, use->loc,
                     subject == WEFT_DECL_OP ? "'%s' is an interface of ops" : "'%s' takes no arguments", entity->name);
    return (weft_checked_constraint){0};
  }
  if (entity->enumeration)
    return (weft_checked_constraint){.constraint = entity->constraint};
  bool is_type = subject == WEFT_DECL_TYPE;
  weft_constraint parts = {.kinds = WEFT_KIND_BIT(is_type ? WEFT_TYPE_DIALECT : WEFT_ATTR_DIALECT)};
  if (entity->attr) {
    parts.kind = WEFT_IS_DECLARED;
    parts.summary = weft_arena_format(&model->arena, "%s%s", weft_entity_sigil(entity), entity->definition->name);
    parts.declared = entity->attr;
  } else {
    parts.kind = WEFT_IS_IMPLEMENTOR;
    parts.summary = weft_arena_format(&model->arena, "%s that implements %s", weft_decl_noun(subject), entity->name);
    parts.interface = entity->interface;
  }
  return (weft_checked_constraint){.constraint = weft_constraint_new(model, parts), .on_types = is_type};
}

static weft_checked_constraint check_computed(weft_model *model, const weft_term *term, weft_env env) {
  weft_typed type = weft_check_expr(model, term, env);
  if (!type.expr)
    return (weft_checked_constraint){0};
  if (type.sort.base != WEFT_SORT_TYPE || type.sort.depth > 1) {
    weft_model_error(model, term->loc, "expected a constraint or a type, but this is %s",
                     weft_sort_text(model, type.sort));
    return (weft_checked_constraint){0};
  }
  weft_constraint parts = {.kind = WEFT_IS_EQUAL,
                           .summary = weft_term_text(model, term, env),
                           .kinds = type.sort.constraint ? type.sort.constraint->kinds : WEFT_TYPE_KINDS,
                           .expr = type.expr};
  return (weft_checked_constraint){weft_constraint_new(model, parts), .on_types = true,
                                   .is_list = type.sort.depth == 1};
}

static void report_unknown(weft_model *model, const weft_term *name, weft_env env) {
  weft_suggestion suggestion = {.typed = weft_term_path(model, name)};
  weft_primitive_suggest(&suggestion);
  weft_unit_suggest(env.unit, AMONG_CONSTRAINTS, &suggestion);
  // An item that is not known may declare it as a type variable, but hardly with a name so like a constraint's.
  if (env.subject && env.subject->lacks_items && name->kind == WEFT_TERM_NAME && !*weft_suggest_text(&suggestion))
    return;
  for (uint32_t i = 0; env.subject && i < env.subject->variables.count; i++)
    weft_suggest_consider(&suggestion, env.subject->variables.items[i].name->text);
  for (const weft_binding *binding = env.bindings; binding; binding = binding->outer)
    weft_suggest_consider(&suggestion, binding->name);
  weft_function_suggest(&suggestion);
  weft_report_unknown(model, env, name, "type or constraint", AMONG_CONSTRAINTS, &suggestion);
}

static weft_checked_constraint check_term(weft_model *model, const weft_term *term, weft_env env) {
  if (term->kind == WEFT_TERM_WHERE)
    return check_where(model, term, env);
  if (weft_term_is_unary(term, "!"))
    return check_not(model, term, env);
  if (weft_term_is_binary(term, "|") || weft_term_is_binary(term, "&"))
    return check_pair(model, term, env);
  if (weft_term_is_binary(term, "||") || weft_term_is_binary(term, "&&")) {
    weft_model_error(model, term->loc, "constraints are joined with '%c'", *term->text.data);
    return (weft_checked_constraint){0};
  }

  const weft_term *head = weft_term_head(term);
  if (term->kind == WEFT_TERM_NAME &&
      (weft_entity_find_variable(env.subject, term->text) || weft_env_binding(env, term->text)))
    return check_computed(model, term, env);
  weft_checked_constraint checked = {0};
  if (weft_check_primitive(model, term, env, &checked))
    return checked;
  weft_entity *entity = weft_unit_find(model, env.unit, head, AMONG_CONSTRAINTS);
  if (entity && entity->attr && term->kind == WEFT_TERM_CALL && term->second && term->second->label)
    return check_computed(model, term, env);
  if (entity)
    return weft_check_named_constraint(model, entity, term, env);
  if (!weft_term_path(model, head).size || weft_names_a_value(model, term, env))
    return check_computed(model, term, env);
  report_unknown(model, head, env);
  return checked;
}

weft_checked_constraint weft_check_constraint(weft_model *model, const weft_term *term, weft_env env) {
  term = weft_env_substitute(term, &env);
  if (!term || !weft_model_enter(model, term->loc))
    return (weft_checked_constraint){0};
  weft_checked_constraint checked = check_term(model, term, env);
  weft_model_leave(model);
  return checked;
}
