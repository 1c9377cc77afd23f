// syntax.c: turns a `syntax` line into the elements that the parser and the printer interpret.
//
// It then makes sure that the text carries the whole op: each field is shown once, and each type is shown or follows
// from what is.
#include "model/check.h"

#include "support/text.h"
#include "text/lexer.h"

typedef struct compiler {
  weft_model *model;
  weft_entity *entity;
  WEFT_VECTOR(weft_syntax) elements;
  bool in_repeat, in_optional, shows_attrs;
  uint32_t anchors; // elements so far that can be there or not, and so decide whether a group is printed
} compiler;

typedef enum directive {
  TYPE,
  TYPES,
  RETURNS,
  PARENTHESIZED,
  SIGNATURE,
  PARAMETERS,
  KEYWORD,
  WORD,
  PLAIN,
  UNSIGNED,
  CUSTOM,
  WHOLE,
  LABEL
} directive;

static const char *const directive_names[] = {"type",    "types", "returns", "parenthesized", "signature", "parameters",
                                              "keyword", "word",  "plain",   "unsigned",      "custom",    "whole",
                                              "label",   NULL};
static const struct {
  uint8_t least, most;
} argument_counts[] = {
    [RETURNS] = {0, 1}, [SIGNATURE] = {1, 1}, [PARAMETERS] = {1, 2}, [KEYWORD] = {1, 1}, [LABEL] = {0, 0}};

static void survey(weft_entity *entity, const weft_term *terms) {
  for (const weft_term *term = terms; term; term = term->next) {
    if (term->kind == WEFT_TERM_OPTIONAL || term->kind == WEFT_TERM_REPEAT)
      survey(entity, term->first);
    weft_variable *variable = term->kind == WEFT_TERM_NAME ? weft_entity_find_variable(entity, term->text) : NULL;
    if (variable)
      variable->is_shown = true;
    for (int i = TYPE; term->kind == WEFT_TERM_CALL && i <= SIGNATURE; i++) {
      for (const weft_term *name = term->second; name && weft_term_is_name(term->first, directive_names[i]);
           name = name->next) {
        weft_part *part = name->kind == WEFT_TERM_NAME ? weft_entity_find_part(entity, name->text) : NULL;
        if (part && part->ref.kind != WEFT_SLOT)
          part->shows_type = true;
      }
    }
  }
}

void weft_survey_syntax(weft_entity *entity) {
  const weft_item *item = weft_entity_item(entity, WEFT_ITEM_SYNTAX);
  survey(entity, item ? item->decl->names : NULL);
}

static void add(compiler *self, weft_syntax element) { WEFT_MODEL_PUSH(self->model, self->elements, element); }

// ---- Literals

static bool is_literal_token(weft_token token) {
  return token.kind < WEFT_TOKEN_WORD || token.kind == WEFT_TOKEN_WORD || token.kind == WEFT_TOKEN_ARROW ||
         token.kind == WEFT_TOKEN_ELLIPSIS;
}

static void add_literal(compiler *self, weft_loc loc, weft_str text) {
  const char *cursor = text.data, *end = text.data + text.size;
  weft_syntax *last = self->elements.count ? &self->elements.items[self->elements.count - 1] : NULL;
  if (!text.size && last && last->kind == WEFT_SYNTAX_TOKEN)
    last->glued_after = true;
  else if (!text.size)
    add(self, (weft_syntax){.kind = WEFT_SYNTAX_SPACE, .text = text});
  while (cursor < end) {
    weft_str space = {cursor, strspn(cursor, " \n")};
    weft_token token;
    weft_lex(cursor + space.size, end, &token);
    if (token.text.data != cursor + space.size || !is_literal_token(token)) {
      weft_model_error(self->model, loc, "a literal holds only words, punctuation, spaces and newlines");
      return;
    }
    if (space.size)
      add(self, (weft_syntax){.kind = WEFT_SYNTAX_SPACE, .text = space});
    if (token.kind != WEFT_TOKEN_END)
      add(self, (weft_syntax){.kind = WEFT_SYNTAX_TOKEN,
                              .glued_before = cursor != text.data || strchr(",)]>([<", *token.text.data),
                              .glued_after = strchr("([<", *token.text.data) != NULL,
                              .text = token.text});
    cursor = token.text.data + token.text.size;
  }
}

// ---- Fields

static bool has_shown_type(const weft_part *part) { return part->shows_type; }
static bool has_kinds(const weft_part *part, uint64_t kinds) {
  return part->ref.kind == WEFT_SLOT && !(part->field->constraint->kinds & ~kinds);
}

// Notes that a part, or its type, is shown here.
static bool show(compiler *self, weft_loc loc, weft_part *part, bool *is_shown, bool is_list) {
  const weft_field *field = part->field;
  bool may_be_missing = field->cardinality != WEFT_SINGLE || field->fallback ||
                        (field->region && weft_region_is(field->region, WEFT_REGION_MAY_BE_EMPTY));
  const char *problem = NULL;
  if (*is_shown)
    problem = "is already shown";
  else if (part->is_sizes)
    problem = "follows from the rest, and is not shown";
  else if (self->in_repeat && !is_list)
    problem = "is not a list, so it cannot be in a repeated group";
  else if (self->in_optional && !may_be_missing && !(self->in_repeat || is_shown == &part->shows_type))
    problem = "is always there, so it cannot be in an optional group";
  else if (!self->in_optional && !self->in_repeat && may_be_missing && field->cardinality == WEFT_OPTIONAL &&
           part->ref.kind == WEFT_SLOT)
    problem = "may be missing, so it belongs in an optional group: [...]";
  if (problem)
    weft_model_error(self->model, loc, "%s'%s' %s", is_shown == &part->shows_type ? "the type of " : "", part->name,
                     problem);
  *is_shown = true;
  self->anchors += may_be_missing || self->in_repeat;
  return !problem;
}

// The shortest form that an attribute with this constraint can be read back from.
static void choose_form(weft_syntax *element, const weft_constraint *constraint) {
  const weft_constraint *core = weft_constraint_core(constraint);
  const uint64_t scalars = WEFT_KIND_BIT(WEFT_ATTR_INTEGER) | WEFT_KIND_BIT(WEFT_ATTR_FLOAT);
  bool has_one_type = core->kind == WEFT_IS_KIND && core->first && core->first->kind == WEFT_IS_EXACT;
  element->constraint = core;
  if (core->kind == WEFT_IS_ENUM) {
    element->form = WEFT_FORM_KEYWORD;
  } else if (core->kind == WEFT_IS_DECLARED && core->declared->definition.slots.count && !core->declared->is_type) {
    element->form = WEFT_FORM_STRIPPED;
  } else if (has_one_type && (!(core->kinds & ~scalars) || core->kinds == WEFT_KIND_BIT(WEFT_ATTR_DENSE_ARRAY))) {
    element->form = core->kinds & scalars ? WEFT_FORM_UNTYPED : WEFT_FORM_BRACKETS;
    element->constraint = core->first;
  }
}

// The same for one item of a list. Returns false if the attribute is not a list that can be built from its items.
static bool choose_item_form(const compiler *self, weft_syntax *element, const weft_constraint *constraint) {
  const weft_constraint *core = weft_constraint_core(constraint), *type = core->first;
  if (core->kind == WEFT_IS_LIST) {
    choose_form(element, core->first);
    return true;
  }
  if (core->kind != WEFT_IS_KIND || !type)
    return false;
  if (core->kinds == WEFT_KIND_BIT(WEFT_ATTR_DENSE))
    type = type->kinds == WEFT_KIND_BIT(WEFT_TYPE_VECTOR) && type->kind == WEFT_IS_KIND ? type->first : NULL;
  else if (core->kinds != WEFT_KIND_BIT(WEFT_ATTR_DENSE_ARRAY))
    return false;
  element->form = WEFT_FORM_UNTYPED;
  element->constraint = type;
  return type && weft_types_follow(self->entity, type, has_shown_type);
}

static const weft_syntax_hook *declare_hook(compiler *self, weft_loc loc, const weft_part *part) {
  weft_syntax_hook *hook = WEFT_MODEL_NEW(self->model, weft_syntax_hook);
  for (uint32_t i = 0; !self->entity->has_syntax_hook && i < self->entity->definition->slots.count; i++)
    weft_model_claim(self->model, loc, "%s_%s_slot", self->entity->c_name,
                     self->entity->definition->slots.items[i].name);
  self->entity->has_syntax_hook = true;
  weft_model_claim(self->model, loc, "%s_%s_parse", self->entity->c_name, part->name);
  const char *print = weft_model_claim(self->model, loc, "%s_%s_print", self->entity->c_name, part->name);
  if (hook && *print)
    hook->name = weft_arena_copy(&self->model->arena, (weft_str){print, strlen(print) - strlen("_print")});
  return hook;
}

static void add_attr(compiler *self, weft_loc loc, weft_part *part, weft_form form) {
  const weft_symbol_info *symbol = self->entity->op ? self->entity->op->symbol : NULL;
  weft_syntax element = {.kind = WEFT_SYNTAX_ATTR, .field = part->ref};
  bool is_list = self->in_repeat && choose_item_form(self, &element, part->field->constraint);
  if (!show(self, loc, part, &part->shows_value, is_list))
    return;
  if (!self->in_repeat)
    choose_form(&element, part->field->constraint);
  if (symbol && symbol->name == part->ref.index)
    element.form = WEFT_FORM_SYMBOL;
  if (form == WEFT_FORM_WORD && element.constraint->kinds != WEFT_KIND_BIT(WEFT_ATTR_STRING))
    weft_model_error(self->model, loc, "'word' shows a string, which '%s' is not", part->name);
  if (form == WEFT_FORM_UNSIGNED &&
      (element.form != WEFT_FORM_UNTYPED || element.constraint->kinds != WEFT_KIND_BIT(WEFT_TYPE_INTEGER)))
    weft_model_error(self->model, loc, "'unsigned' shows an integer whose type is known, which '%s' is not",
                     part->name);
  if (form == WEFT_FORM_PLAIN && (element.form == WEFT_FORM_UNTYPED || element.form == WEFT_FORM_BRACKETS))
    weft_model_error(self->model, loc, "'%s' is shown with no type as it is, and needs no 'plain'", part->name);
  if (form == WEFT_FORM_HOOK)
    element.hook = declare_hook(self, loc, part);
  element.form = form ? form : element.form;
  add(self, element);
}

static void add_flag(compiler *self, weft_loc loc, weft_part *part, weft_str word) {
  if (!has_kinds(part, WEFT_KIND_BIT(WEFT_ATTR_UNIT)) || !weft_is_word(word))
    weft_model_error(self->model, loc, "expected a word in quotes and a flag, as in 'keyword(\"exact\", is_exact)'");
  else if (show(self, loc, part, &part->shows_value, false))
    add(self, (weft_syntax){.kind = WEFT_SYNTAX_FLAG, .field = part->ref, .text = word});
}

// The arguments of an entry block are named before their region, all of them or none, and must have types by then.
static void add_region(compiler *self, weft_loc loc, weft_part *part, weft_form form) {
  uint32_t shown = 0, count = part->field->region->arguments.count;
  for (uint8_t i = 0; i < count; i++) {
    const weft_part *argument = weft_entity_part(self->entity, (weft_field_ref){WEFT_ARGUMENT, i, part->ref.index});
    shown += argument->shows_value;
    if (argument->shows_value && !argument->shows_type &&
        !weft_part_types_follow(self->entity, argument, true, has_shown_type))
      weft_model_error(self->model, loc, "the type of '%s' is not known by the time '%s' is read", argument->name,
                       part->name);
  }
  if (shown && shown != count)
    weft_model_error(self->model, loc, "only some of the arguments of '%s' are shown before it", part->name);
  if (show(self, loc, part, &part->shows_value, part->field->cardinality == WEFT_VARIADIC))
    add(self,
        (weft_syntax){
            .kind = WEFT_SYNTAX_REGION, .form = form, .field = part->ref, .hides_label = shown || part->shows_type});
}

static void add_successor(compiler *self, weft_loc loc, weft_part *part, weft_form form) {
  const weft_field *field = part->field;
  if (form == WEFT_FORM_LABEL && field->passes_operands && field->cardinality == WEFT_VARIADIC)
    weft_model_error(self->model, loc, "variadic successors are shown with their operands");
  if (form != WEFT_FORM_LABEL && field->passes_operands) {
    weft_part *operands = weft_entity_part(self->entity, (weft_field_ref){.kind = WEFT_OPERAND, field->operands});
    if (operands->shows_value || operands->shows_type)
      weft_model_error(self->model, loc, "'%s' shows '%s' again; use 'label(%s)'", part->name, operands->name,
                       part->name);
    operands->shows_value = operands->shows_type = true;
  }
  if (show(self, loc, part, &part->shows_value, field->cardinality == WEFT_VARIADIC))
    add(self, (weft_syntax){.kind = WEFT_SYNTAX_SUCCESSOR, .form = form, .field = part->ref});
}

static void add_field(compiler *self, weft_loc loc, weft_part *part, weft_form form) {
  weft_field_kind kind = part->ref.kind;
  weft_field_kind wanted = form == WEFT_FORM_WHOLE ? WEFT_REGION : form == WEFT_FORM_LABEL ? WEFT_SUCCESSOR : WEFT_SLOT;
  bool is_variadic = part->field->cardinality == WEFT_VARIADIC;
  if (form && kind != wanted)
    weft_model_error(self->model, loc, "'%s' is not %s", part->name,
                     wanted == WEFT_REGION      ? "a region"
                     : wanted == WEFT_SUCCESSOR ? "a successor"
                                                : "an attribute");
  else if (kind == WEFT_RESULT)
    weft_model_error(self->model, loc, "a result is named before the op; to show its type, write 'type(%s)'",
                     part->name);
  else if ((kind == WEFT_REGION || kind == WEFT_SUCCESSOR) && is_variadic && !self->in_repeat)
    weft_model_error(self->model, loc, "'%s' is variadic, so it belongs in a repeated group: {%s / \",\"}", part->name,
                     part->name);
  else if (kind == WEFT_ARGUMENT &&
           weft_entity_part(self->entity, (weft_field_ref){.kind = WEFT_REGION, part->ref.region})->shows_value)
    weft_model_error(self->model, loc, "'%s' must be shown before its region", part->name);
  else if (kind == WEFT_REGION)
    add_region(self, loc, part, form);
  else if (kind == WEFT_SUCCESSOR)
    add_successor(self, loc, part, form);
  else if (!form && has_kinds(part, WEFT_KIND_BIT(WEFT_ATTR_UNIT)))
    add_flag(self, loc, part, weft_str_of(part->name));
  else if (kind == WEFT_SLOT)
    add_attr(self, loc, part, form);
  else if (show(self, loc, part, &part->shows_value, is_variadic))
    add(self, (weft_syntax){.kind = WEFT_SYNTAX_VALUES, .field = part->ref});
}

// ---- Types and signatures

// Gives an element the optional attribute that holds a dictionary for each parameter or result.
static void attach_attrs(compiler *self, weft_syntax *element, const weft_term *name) {
  weft_part *part = name ? weft_entity_require_part(self->model, self->entity, name) : NULL;
  if (!part)
    return;
  const weft_constraint *core = weft_constraint_core(part->field->constraint);
  if (part->ref.kind != WEFT_SLOT || part->field->cardinality != WEFT_OPTIONAL || core->kind != WEFT_IS_LIST ||
      core->first->kinds != WEFT_KIND_BIT(WEFT_ATTR_DICT) || part->shows_value)
    weft_model_error(self->model, name->loc, "'%s' must be an 'optional list(dict)' that nothing else shows",
                     part->name);
  part->shows_value = element->has_attrs = true;
  element->attrs = part->ref.index;
}

static void add_types(compiler *self, weft_loc loc, weft_part *part, weft_form form, const weft_term *attrs) {
  weft_syntax element = {.kind = WEFT_SYNTAX_TYPES, .form = form, .field = part->ref};
  if (has_kinds(part, WEFT_KIND_BIT(WEFT_TYPE_FUNCTION))) {
    if (!part->shows_value || part->shows_type || self->in_repeat)
      weft_model_error(self->model, loc, "the results of '%s' are shown once, after its 'parameters'", part->name);
    part->shows_type = true;
    self->anchors++;
    attach_attrs(self, &element, attrs);
  } else if (part->sort.base != WEFT_SORT_VALUE) {
    weft_model_error(self->model, loc, "'%s' has no type to show", part->name);
  } else if (attrs) {
    weft_model_error(self->model, attrs->loc, "only the results of a function type have attributes");
  } else if (show(self, loc, part, &part->shows_type, part->field->cardinality == WEFT_VARIADIC && !form) &&
             self->in_optional && part->field->cardinality == WEFT_SINGLE && !part->field->fallback) {
    weft_model_error(self->model, loc,
                     "the type of '%s' is in an optional group, so it needs a default: 'where T: ... = TYPE'",
                     part->name);
  }
  add(self, element);
}

static void add_parameters(compiler *self, const weft_term *arguments) {
  weft_part *type = weft_entity_require_part(self->model, self->entity, arguments);
  weft_part *region = weft_entity_require_part(self->model, self->entity, arguments->next);
  if (!type || !region)
    return;
  if (!has_kinds(type, WEFT_KIND_BIT(WEFT_TYPE_FUNCTION)) || type->field->cardinality != WEFT_SINGLE ||
      region->ref.kind != WEFT_REGION || region->field->cardinality != WEFT_SINGLE || region->shows_value) {
    weft_model_error(self->model, arguments->loc,
                     "'parameters' takes a 'type_attr(function)', and a region that is shown later");
    return;
  }
  weft_syntax element = {.kind = WEFT_SYNTAX_PARAMETERS, .field = {WEFT_SLOT, type->ref.index, region->ref.index}};
  attach_attrs(self, &element, arguments->next->next);
  region->shows_type = true;
  if (show(self, arguments->loc, type, &type->shows_value, false))
    add(self, element);
}

static void add_directive(compiler *self, const weft_term *call) {
  static const weft_form forms[] = {[RETURNS] = WEFT_FORM_RETURNS,   [PARENTHESIZED] = WEFT_FORM_PARENTHESIZED,
                                    [WORD] = WEFT_FORM_WORD,         [PLAIN] = WEFT_FORM_PLAIN,
                                    [UNSIGNED] = WEFT_FORM_UNSIGNED, [CUSTOM] = WEFT_FORM_HOOK,
                                    [WHOLE] = WEFT_FORM_WHOLE,       [LABEL] = WEFT_FORM_LABEL};
  int which = weft_term_choice(self->model, call->first, directive_names, "directive");
  const weft_term *first = call->second, *second = first->next;
  uint32_t further = weft_term_count(second);
  if (which < 0)
    return;
  if (further < argument_counts[which].least || further > argument_counts[which].most) {
    weft_model_error(self->model, call->loc, "too %s arguments for '%s'",
                     further > argument_counts[which].most ? "many" : "few", directive_names[which]);
    return;
  }
  if (which == PARAMETERS) {
    add_parameters(self, first);
    return;
  }
  weft_part *part = weft_entity_require_part(self->model, self->entity, which == KEYWORD ? second : first);
  weft_part *results = which == SIGNATURE ? weft_entity_require_part(self->model, self->entity, second) : NULL;
  if (part && results) {
    add_literal(self, call->loc, WEFT_STR("("));
    if (self->elements.count)
      self->elements.items[self->elements.count - 1].glued_before = false;
    add_types(self, first->loc, part, WEFT_FORM_USUAL, NULL);
    add_literal(self, call->loc, WEFT_STR(") ->"));
    add_types(self, second->loc, results, WEFT_FORM_RETURNS, NULL);
  } else if (part && which == KEYWORD) {
    add_flag(self, first->loc, part, first->kind == WEFT_TERM_STRING ? first->text : WEFT_STR(""));
  } else if (part && which < SIGNATURE) {
    add_types(self, first->loc, part, forms[which], second);
  } else if (part && which != SIGNATURE) {
    add_field(self, first->loc, part, forms[which]);
  }
}

// ---- Groups

static void add_elements(compiler *self, const weft_term *terms, weft_env env);

static weft_str check_separator(compiler *self, const weft_term *separator) {
  if (separator && (separator->text.size != 1 || !strchr(",|*+:", *separator->text.data)))
    weft_model_error(self->model, separator->loc, "a separator is one of , | * + :");
  return separator ? separator->text : (weft_str){0};
}

static void add_group(compiler *self, const weft_term *group, weft_env env) {
  bool is_repeat = group->kind == WEFT_TERM_REPEAT;
  if (self->in_repeat) {
    weft_model_error(self->model, group->loc, "a repeated group cannot hold another group");
    return;
  }
  compiler outer = *self;
  size_t failures = self->model->failures;
  add(self, (weft_syntax){.kind = is_repeat ? WEFT_SYNTAX_REPEAT : WEFT_SYNTAX_OPTIONAL,
                          .form = group->number ? WEFT_FORM_WHOLE : WEFT_FORM_USUAL,
                          .text = check_separator(self, group->second)});
  *(is_repeat ? &self->in_repeat : &self->in_optional) = true;
  add_elements(self, group->first, env);
  self->in_repeat = outer.in_repeat;
  self->in_optional = outer.in_optional;
  if (self->anchors == outer.anchors && self->model->failures == failures && !group->number)
    weft_model_error(self->model, group->loc,
                     is_repeat ? "this group has no list to repeat over"
                               : "nothing in this group can be missing, so it would never be printed");
  uint32_t span = self->elements.count - outer.elements.count - 1;
  if (self->elements.count > outer.elements.count && span > UINT16_MAX)
    weft_model_error(self->model, group->loc, "this group is past the limit of %d elements", UINT16_MAX);
  if (self->elements.count > outer.elements.count)
    self->elements.items[outer.elements.count].span = (uint16_t)span;
}

static void add_name(compiler *self, const weft_term *name) {
  const weft_variable *variable = weft_entity_find_variable(self->entity, name->text);
  if (variable) {
    if (variable->source)
      add_types(self, name->loc, variable->source, WEFT_FORM_USUAL, NULL);
  } else if (self->entity->op && weft_term_is_name(name, "attrs")) {
    if (self->shows_attrs || self->in_repeat)
      weft_model_error(self->model, name->loc, "'attrs' is shown once");
    self->shows_attrs = true;
    self->anchors++;
    add(self, (weft_syntax){.kind = WEFT_SYNTAX_ATTRS});
  } else {
    weft_part *part = weft_entity_require_part(self->model, self->entity, name);
    if (part)
      add_field(self, name->loc, part, WEFT_FORM_USUAL);
  }
}

static void add_elements(compiler *self, const weft_term *terms, weft_env env) {
  for (const weft_term *term = terms; term; term = term->next) {
    weft_env inner = env;
    const weft_term *meant = weft_env_substitute(term, &inner);
    if (meant->kind == WEFT_TERM_STRING)
      add_literal(self, meant->loc, meant->text);
    else if (meant->kind == WEFT_TERM_NAME)
      add_name(self, meant);
    else if (meant != term)
      weft_model_error(self->model, meant->loc, "a parameter that a syntax uses must be a string or a name");
    else if (term->kind == WEFT_TERM_CALL)
      add_directive(self, term);
    else
      add_group(self, term, env);
  }
}

// ---- Completeness

static void check_shown(const compiler *self, const weft_decl *syntax, const weft_part *part) {
  const char *problem = NULL;
  weft_field_kind kind = part->ref.kind;
  if (kind == WEFT_SLOT && !part->shows_value && !part->is_sizes && !self->shows_attrs)
    problem = self->entity->op ? "the attribute '%s'; add it, or 'attrs'" : "the parameter '%s'";
  else if (kind != WEFT_SLOT && kind != WEFT_RESULT && kind != WEFT_ARGUMENT && !part->shows_value)
    problem = "'%s'";
  else if (kind <= WEFT_RESULT && !part->shows_type &&
           !weft_part_types_follow(self->entity, part, kind == WEFT_OPERAND, has_shown_type))
    problem = "the type of '%s', and nothing implies it";
  const char *what = problem ? weft_arena_format(&self->model->arena, problem, part->name) : NULL;
  if (what && weft_model_error(self->model, part->loc, "the syntax of '%s' does not show %s", self->entity->name, what))
    weft_report(self->model->context, WEFT_NOTE, syntax->loc, "the syntax is here");
}

// `parameters` alone would lose the results.
static void check_results_shown(const compiler *self, const weft_decl *syntax) {
  for (uint32_t i = 0; i < self->elements.count; i++) {
    const weft_syntax *element = &self->elements.items[i];
    const weft_part *part =
        element->kind == WEFT_SYNTAX_PARAMETERS ? weft_entity_part(self->entity, element->field) : NULL;
    if (part && !part->shows_type && weft_constraint_core(part->field->constraint) == part->field->constraint)
      weft_model_error(self->model, syntax->loc,
                       "this syntax does not show the results of '%s'; add [\"->\" returns(%s)]", part->name,
                       part->name);
  }
}

// Returns NULL after an error.
static const weft_syntax *compile(weft_model *model, weft_entity *entity, const weft_item *item) {
  for (uint32_t i = 0; i < entity->parts.count; i++) // from here on these mean "shown so far"
    entity->parts.items[i]->shows_value = entity->parts.items[i]->shows_type = false;
  compiler self = {.model = model, .entity = entity};
  size_t failures = model->failures;
  add_elements(&self, item->decl->names, item->env);
  add(&self, (weft_syntax){.kind = WEFT_SYNTAX_END});
  if (model->failures != failures)
    return NULL;
  check_results_shown(&self, item->decl);
  for (uint32_t i = 0; i < entity->parts.count; i++) {
    const weft_part *part = entity->parts.items[i];
    check_shown(&self, item->decl, part);
    if (part->ref.kind == WEFT_SLOT && (part->shows_value || part->is_sizes))
      entity->definition->shown_slots |= UINT64_C(1) << part->ref.index;
  }
  return self.elements.items;
}

void weft_check_syntax(weft_model *model, weft_entity *entity) {
  const weft_item *item = weft_entity_item(entity, WEFT_ITEM_SYNTAX);
  const weft_item *short_item = weft_entity_item(entity, WEFT_ITEM_SHORT);
  if (!item && entity->attr && entity->parts.count)
    weft_model_error(model, entity->decl->names->loc, "'%s' has parameters, so it needs a syntax", entity->name);
  if (item)
    entity->definition->syntax = compile(model, entity, item);
  if (!entity->attr)
    return;
  entity->attr->short_syntax = short_item ? compile(model, entity, short_item) : entity->definition->syntax;
  for (const weft_syntax *element = entity->attr->short_syntax; short_item && element && element->kind; element++)
    if (element->hook)
      weft_model_error(model, short_item->decl->loc, "a short syntax cannot have 'custom'");
}
