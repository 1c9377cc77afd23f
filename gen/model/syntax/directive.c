// directive.c: the elements of a syntax that are written `name(field, ...)`.
#include "model/syntax/syntax.h"

// ---- Types and signatures

// Gives an element the optional attribute that holds a dictionary for each parameter or result.
static void attach_attrs(weft_syntax_compiler *self, weft_syntax *element, const weft_term *name) {
  weft_part *part = name ? weft_entity_require_part(self->model, self->entity, name) : NULL;
  if (!part)
    return;
  const weft_constraint *core = weft_constraint_core(part->field->constraint);
  if (part->ref.kind != WEFT_SLOT || part->field->cardinality != WEFT_OPTIONAL || core->kind != WEFT_IS_LIST ||
      core->first->kinds != WEFT_KIND(ATTR_DICT) || part->shows_value)
    weft_model_error(self->model, name->loc, "'%s' must be an 'optional list(dict)' that nothing else shows",
                     part->name);
  part->shows_value = element->has_attrs = true;
  element->attrs = part->ref.index;
}

static void add_types(weft_syntax_compiler *self, weft_loc loc, weft_part *part, weft_syntax element,
                      const weft_term *attrs) {
  element.kind = WEFT_SYNTAX_TYPES;
  element.field = part->ref;
  if (weft_part_holds(part, WEFT_KIND(TYPE_FUNCTION))) {
    if (!part->shows_parameters || part->shows_type || self->in_repeat)
      weft_model_error(self->model, loc, "the results of '%s' are shown once, after its 'parameters'", part->name);
    part->shows_type = true;
    self->anchors++;
    attach_attrs(self, &element, attrs);
  } else if (part->sort.base != WEFT_SORT_VALUE) {
    weft_model_error(self->model, loc, "'%s' has no type to show", part->name);
  } else if (part->ref.kind == WEFT_ARGUMENT && !part->shows_value) {
    weft_model_error(self->model, loc, "'%s' must be shown before its type", part->name);
    part->shows_type = true;
  } else if (attrs) {
    weft_model_error(self->model, attrs->loc, "only the results of a function type have attributes");
  } else if (weft_syntax_show(self, loc, part, &part->shows_type,
                              part->field->cardinality == WEFT_VARIADIC && !element.form) &&
             self->in_optional && part->field->cardinality == WEFT_SINGLE && !part->field->fallback) {
    weft_model_error(self->model, loc,
                     "the type of '%s' is in an optional group, so it needs a default: 'where T: ... = TYPE'",
                     part->name);
  }
  weft_syntax_add(self, element);
}

void weft_syntax_add_types(weft_syntax_compiler *self, weft_loc loc, weft_part *part, weft_form form,
                           const weft_term *attrs) {
  add_types(self, loc, part, (weft_syntax){.form = form}, attrs);
}

// ---- The directives

enum { MOST_ARGUMENTS = 3 };

// A directive as it is used, with the parameters of a class replaced by what they stand for.
typedef struct usage {
  weft_loc loc;
  weft_form form;
  const weft_term *arguments[MOST_ARGUMENTS]; // NULL past the last
} usage;

static weft_part *part_named(const weft_syntax_compiler *self, const weft_term *name) {
  return weft_entity_require_part(self->model, self->entity, name);
}

static void show_field(weft_syntax_compiler *self, const usage *use) {
  weft_part *part = part_named(self, use->arguments[0]);
  if (part)
    weft_syntax_add_field(self, use->arguments[0]->loc, part, use->form);
}

static void show_types(weft_syntax_compiler *self, const usage *use) {
  weft_part *part = part_named(self, use->arguments[0]);
  if (part)
    weft_syntax_add_types(self, use->arguments[0]->loc, part, use->form, use->arguments[1]);
}

static void show_short_type(weft_syntax_compiler *self, const usage *use) {
  weft_part *part = part_named(self, use->arguments[0]);
  if (!part)
    return;
  const weft_constraint *core = weft_constraint_core(part->field->constraint);
  if (part->ref.kind > WEFT_RESULT || part->field->cardinality != WEFT_SINGLE || self->in_optional || self->in_repeat ||
      core->kind != WEFT_IS_DECLARED || !core->declared->definition.slots.count)
    weft_model_error(self->model, use->loc,
                     "'short' shows one operand or result of one declared type with parameters, outside any group");
  else
    add_types(self, use->loc, part, (weft_syntax){.form = use->form, .constraint = core}, NULL);
}

// Takes the optional attribute that holds an item for each result, and returns its slot.
static uint8_t attach_list(weft_syntax_compiler *self, const weft_term *name, weft_attr_kind kind, const char *wanted) {
  weft_part *part = part_named(self, name);
  if (!part)
    return 0;
  if (!weft_part_holds(part, WEFT_KIND_BIT(kind)) || part->field->cardinality != WEFT_OPTIONAL || part->shows_value)
    weft_model_error(self->model, name->loc, "'%s' must be an 'optional %s' that nothing else shows", part->name,
                     wanted);
  part->shows_value = true;
  return part->ref.index;
}

static void show_tied(weft_syntax_compiler *self, const usage *use) {
  weft_part *part = part_named(self, use->arguments[0]);
  if (!part)
    return;
  weft_syntax element = {.has_ties = true, .has_names = use->arguments[2] != NULL};
  bool is_result = part->ref.kind == WEFT_RESULT && part->field->cardinality == WEFT_VARIADIC;
  if (self->in_repeat || (part->ref.kind != WEFT_SLOT && (!is_result || element.has_names)))
    weft_model_error(self->model, use->loc,
                     "'tied' shows a whole variadic result, or a function's results, which alone have names");
  element.ties = attach_list(self, use->arguments[1], WEFT_ATTR_DENSE_ARRAY, "array(i32)");
  element.names = element.has_names ? attach_list(self, use->arguments[2], WEFT_ATTR_ARRAY, "list(string)") : 0;
  add_types(self, use->arguments[0]->loc, part, element, NULL);
}

static void show_keyword(weft_syntax_compiler *self, const usage *use) {
  const weft_term *word = use->arguments[0];
  weft_part *flag = part_named(self, use->arguments[1]);
  if (flag)
    weft_syntax_add_flag(self, word->loc, flag, word->kind == WEFT_TERM_STRING ? word->text : WEFT_STR(""));
}

// A literal in a group of its own, which a flag decides.
static void show_dependent(weft_syntax_compiler *self, const usage *use) {
  const weft_term *text = use->arguments[1];
  weft_part *flag = part_named(self, use->arguments[0]);
  if (!flag)
    return;
  if (!weft_part_holds(flag, WEFT_KIND(ATTR_UNIT)) || !flag->shows_value || self->in_optional || self->in_repeat ||
      text->kind != WEFT_TERM_STRING || text->text.size > UINT16_MAX) {
    weft_model_error(self->model, use->loc, "this takes a flag that is shown earlier and a literal, outside any group");
    return;
  }
  uint32_t start = self->elements.count;
  weft_syntax_add(self, (weft_syntax){WEFT_SYNTAX_OPTIONAL, use->form, .field = flag->ref});
  weft_syntax_add_literal(self, text->loc, text->text);
  self->group_end = self->elements.count;
  if (self->elements.count > start)
    self->elements.items[start].span = (uint16_t)(self->elements.count - start - 1);
}

static void show_signature(weft_syntax_compiler *self, const usage *use) {
  weft_part *inputs = part_named(self, use->arguments[0]), *results = part_named(self, use->arguments[1]);
  if (!inputs || !results)
    return;
  weft_syntax_add(self, (weft_syntax){WEFT_SYNTAX_TOKEN, .glued_after = true, .text = WEFT_STR("(")});
  weft_syntax_add_types(self, use->arguments[0]->loc, inputs, WEFT_FORM_USUAL, NULL);
  weft_syntax_add_literal(self, use->loc, WEFT_STR(") ->"));
  weft_syntax_add_types(self, use->arguments[1]->loc, results, WEFT_FORM_RETURNS, NULL);
}

static void show_parameters(weft_syntax_compiler *self, const usage *use) {
  weft_loc loc = use->arguments[0]->loc;
  weft_part *type = part_named(self, use->arguments[0]), *region = part_named(self, use->arguments[1]);
  if (!type || !region)
    return;
  if (!weft_part_holds(type, WEFT_KIND(TYPE_FUNCTION)) || type->field->cardinality != WEFT_SINGLE ||
      region->ref.kind != WEFT_REGION || region->field->cardinality != WEFT_SINGLE || region->shows_value) {
    weft_model_error(self->model, loc, "'parameters' takes a 'type_attr(function)', and a region that is shown later");
    return;
  }
  weft_syntax element = {.kind = WEFT_SYNTAX_PARAMETERS, .field = {WEFT_SLOT, type->ref.index, region->ref.index}};
  attach_attrs(self, &element, use->arguments[2]);
  region->shows_type = type->shows_parameters = true;
  if (weft_syntax_show(self, loc, type, &type->shows_value, false))
    weft_syntax_add(self, element);
}

typedef struct directive {
  const char *name;
  uint8_t least, most; // arguments
  weft_form form;
  void (*show)(weft_syntax_compiler *self, const usage *use);
} directive;

static const directive directives[] = {
    {"type", 1, 1, WEFT_FORM_USUAL, show_types},          {"types", 1, 1, WEFT_FORM_USUAL, show_types},
    {"returns", 1, 2, WEFT_FORM_RETURNS, show_types},     {"parenthesized", 1, 1, WEFT_FORM_PARENTHESIZED, show_types},
    {"signature", 2, 2, WEFT_FORM_USUAL, show_signature}, {"parameters", 2, 3, WEFT_FORM_USUAL, show_parameters},
    {"keyword", 2, 2, WEFT_FORM_USUAL, show_keyword},     {"word", 1, 1, WEFT_FORM_WORD, show_field},
    {"plain", 1, 1, WEFT_FORM_PLAIN, show_field},         {"unsigned", 1, 1, WEFT_FORM_UNSIGNED, show_field},
    {"custom", 1, 1, WEFT_FORM_HOOK, show_field},         {"whole", 1, 1, WEFT_FORM_WHOLE, show_field},
    {"label", 1, 1, WEFT_FORM_LABEL, show_field},         {"tied", 2, 3, WEFT_FORM_USUAL, show_tied},
    {"short", 1, 1, WEFT_FORM_STRIPPED, show_short_type}, {"captures", 1, 1, WEFT_FORM_CAPTURES, show_field},
    {"quoted", 1, 1, WEFT_FORM_QUOTED, show_field},       {"when", 2, 2, WEFT_FORM_DECIDED, show_dependent},
    {"unless", 2, 2, WEFT_FORM_ABSENT, show_dependent},
};

static const directive *find_directive(const weft_term *name) {
  for (size_t i = 0; i < WEFT_COUNT(directives); i++)
    if (weft_term_is_name(name, directives[i].name))
      return &directives[i];
  return NULL;
}

void weft_syntax_survey_directive(weft_entity *entity, const weft_term *call, weft_env env) {
  const directive *row = find_directive(call->first);
  if (!row || (row->show != show_types && row->show != show_short_type && row->show != show_tied &&
               row->show != show_signature))
    return;
  for (const weft_term *argument = call->second; argument; argument = argument->next) {
    const weft_term *name = weft_env_meaning(env, argument);
    weft_part *part = name->kind == WEFT_TERM_NAME ? weft_entity_find_part(entity, name->text) : NULL;
    if (part && part->ref.kind != WEFT_SLOT)
      part->shows_type = true;
  }
}

static void report_unknown(weft_model *model, const weft_term *name) {
  weft_suggestion suggestion = {.typed = name->text};
  for (size_t i = 0; i < WEFT_COUNT(directives); i++)
    weft_suggest_consider(&suggestion, weft_str_of(directives[i].name));
  weft_model_error(model, name->loc, "unknown directive '%s'%s", name->text.data, weft_suggest_text(&suggestion));
}

void weft_syntax_add_directive(weft_syntax_compiler *self, const weft_term *call, weft_env env) {
  const directive *row = find_directive(call->first);
  uint32_t count = weft_term_count(call->second);
  if (!row) {
    report_unknown(self->model, call->first);
  } else if (count < row->least || count > row->most) {
    weft_model_error(self->model, call->loc, "too %s arguments for '%s'", count > row->most ? "many" : "few",
                     row->name);
  } else {
    usage use = {.loc = call->loc, .form = row->form};
    const weft_term **next = use.arguments;
    for (const weft_term *argument = call->second; argument; argument = argument->next)
      *next++ = weft_env_meaning(env, argument);
    row->show(self, &use);
  }
}
