// syntax.c: turns a `syntax` line into the elements that the parser and the printer interpret.
//
// It then makes sure that the text carries the whole op: each field is shown once, and each type is shown or follows
// from what is.
#include "model/syntax/syntax.h"

#include "text/declared.h"
#include "text/lexer.h"

static void survey(weft_entity *entity, const weft_term *terms, weft_env env) {
  for (const weft_term *term = terms; term; term = term->next) {
    const weft_term *meant = weft_env_meaning(env, term);
    weft_variable *variable = meant->kind == WEFT_TERM_NAME ? weft_entity_find_variable(entity, meant->text) : NULL;
    if (variable)
      variable->is_shown = true;
    else if (term->kind == WEFT_TERM_CALL)
      weft_syntax_survey_directive(entity, term, env);
    else if (term->kind == WEFT_TERM_OPTIONAL || term->kind == WEFT_TERM_REPEAT)
      survey(entity, term->first, env);
  }
}

void weft_survey_syntax(weft_entity *entity) {
  const weft_item *item = weft_entity_item(entity, WEFT_ITEM_SYNTAX);
  if (item)
    survey(entity, item->decl->names, item->env);
}

// ---- Literals

static bool is_literal_token(weft_token token) {
  return token.kind <= WEFT_TOKEN_WORD || token.kind == WEFT_TOKEN_ARROW || token.kind == WEFT_TOKEN_ELLIPSIS;
}

void weft_syntax_add_literal(weft_syntax_compiler *self, weft_loc loc, weft_str text) {
  const char *cursor = text.data, *end = text.data + text.size;
  uint32_t count = self->elements.count;
  if (!text.size && count > self->group_end && self->elements.items[count - 1].kind == WEFT_SYNTAX_TOKEN)
    self->elements.items[count - 1].glued_after = true;
  else if (!text.size)
    weft_syntax_add(self, (weft_syntax){.kind = WEFT_SYNTAX_SPACE, .text = text});
  while (cursor < end) {
    weft_str space = {cursor, strspn(cursor, " \n")};
    weft_token token;
    weft_lex(cursor + space.size, end, &token);
    if (token.text.data != cursor + space.size || !is_literal_token(token)) {
      weft_model_error(self->model, loc, "a literal holds only words, punctuation, spaces and newlines");
      return;
    }
    if (space.size)
      weft_syntax_add(self, (weft_syntax){.kind = WEFT_SYNTAX_SPACE, .text = space});
    if (token.kind != WEFT_TOKEN_END)
      weft_syntax_add(self, (weft_syntax){.kind = WEFT_SYNTAX_TOKEN,
                                          .glued_before = cursor != text.data || strchr(",)]>([<", *token.text.data),
                                          .glued_after = strchr("([<", *token.text.data) != NULL,
                                          .text = token.text});
    cursor = token.text.data + token.text.size;
  }
}

// ---- Groups

static void add_elements(weft_syntax_compiler *self, const weft_term *terms, weft_env env);

static weft_str check_separator(weft_syntax_compiler *self, const weft_term *separator) {
  if (separator && (separator->text.size != 1 || !strchr(",|*+:", *separator->text.data)))
    weft_model_error(self->model, separator->loc, "a separator is one of , | * + :");
  return separator ? separator->text : (weft_str){0};
}

// `["," type(x)]`, after the optional operand `x`, is there if that was. So several can follow each other.
static void decide_by_operand(const weft_syntax_compiler *self, weft_syntax *group) {
  if (self->in_optional || group->kind != WEFT_SYNTAX_OPTIONAL || group->form || group->span != 2 ||
      group[1].kind != WEFT_SYNTAX_TOKEN || !weft_str_is(group[1].text, ",") || group[2].kind != WEFT_SYNTAX_TYPES ||
      group[2].field.kind != WEFT_OPERAND)
    return;
  const weft_part *operand = weft_entity_part(self->entity, group[2].field);
  if (operand->shows_value && operand->field->cardinality == WEFT_OPTIONAL) {
    group->form = WEFT_FORM_DECIDED;
    group->field = operand->ref;
  }
}

static void add_group(weft_syntax_compiler *self, const weft_term *group, weft_env env) {
  bool is_repeat = group->kind == WEFT_TERM_REPEAT;
  if (self->in_repeat) {
    weft_model_error(self->model, group->loc, "a repeated group cannot hold another group");
    return;
  }
  weft_syntax_compiler outer = *self;
  size_t failures = self->model->failures;
  weft_syntax_add(self, (weft_syntax){.kind = is_repeat ? WEFT_SYNTAX_REPEAT : WEFT_SYNTAX_OPTIONAL,
                                      .form = group->number ? WEFT_FORM_WHOLE : WEFT_FORM_USUAL,
                                      .text = check_separator(self, group->second)});
  self->in_repeat = is_repeat;
  self->in_optional |= !is_repeat;
  self->in_whole = group->number;
  add_elements(self, group->first, env);
  self->in_repeat = outer.in_repeat;
  self->in_optional = outer.in_optional;
  self->in_whole = outer.in_whole;
  self->group_end = self->elements.count;
  if (self->anchors == outer.anchors && self->model->failures == failures && !group->number)
    weft_model_error(self->model, group->loc,
                     is_repeat ? "this group has no list to repeat over"
                               : "nothing in this group can be missing, so it would never be printed");
  uint32_t span = self->elements.count - outer.elements.count - 1;
  if (self->elements.count > outer.elements.count && span > UINT16_MAX)
    weft_model_error(self->model, group->loc, "this group is past the limit of %d elements", UINT16_MAX);
  if (self->elements.count > outer.elements.count) {
    self->elements.items[outer.elements.count].span = (uint16_t)span;
    decide_by_operand(self, &self->elements.items[outer.elements.count]);
  }
}

static void add_name(weft_syntax_compiler *self, const weft_term *name) {
  const weft_variable *variable = weft_entity_find_variable(self->entity, name->text);
  if (variable) {
    if (variable->source)
      weft_syntax_add_types(self, name->loc, variable->source, WEFT_FORM_USUAL, NULL);
  } else if (self->entity->op && weft_term_is_name(name, "attrs")) {
    if (self->shows_attrs || self->in_repeat)
      weft_model_error(self->model, name->loc, "'attrs' is shown once");
    self->shows_attrs = true;
    self->anchors++;
    weft_syntax_add(self, (weft_syntax){.kind = WEFT_SYNTAX_ATTRS});
  } else {
    weft_part *part = weft_entity_require_part(self->model, self->entity, name);
    if (part)
      weft_syntax_add_field(self, name->loc, part, WEFT_FORM_USUAL);
  }
}

static void add_elements(weft_syntax_compiler *self, const weft_term *terms, weft_env env) {
  for (const weft_term *term = terms; term; term = term->next) {
    const weft_term *meant = weft_env_meaning(env, term);
    self->loc = meant->loc;
    if (meant->kind == WEFT_TERM_STRING)
      weft_syntax_add_literal(self, meant->loc, meant->text);
    else if (meant->kind == WEFT_TERM_NAME)
      add_name(self, meant);
    else if (meant != term)
      weft_model_error(self->model, meant->loc, "a parameter that a syntax uses must be a string or a name");
    else if (term->kind == WEFT_TERM_CALL)
      weft_syntax_add_directive(self, term, env);
    else
      add_group(self, term, env);
  }
}

bool weft_syntax_same_field(const weft_syntax *a, const weft_syntax *b) {
  return a == b || (weft_syntax_has_field(a) && weft_syntax_has_field(b) && a->field.kind == b->field.kind &&
                    a->field.index == b->field.index && a->field.region == b->field.region);
}

const weft_syntax *weft_syntax_sole_content(const weft_syntax *group) {
  const weft_syntax *sole = NULL;
  for (const weft_syntax *element = group + 1; element != weft_syntax_next(group);
       element = weft_syntax_next(element)) {
    if (element->kind == WEFT_SYNTAX_TOKEN || element->kind == WEFT_SYNTAX_SPACE)
      continue;
    if (sole && !weft_syntax_same_field(sole, element))
      return NULL;
    sole = sole ? sole : element;
  }
  return group->form == WEFT_FORM_WHOLE ? NULL : sole;
}

// ---- Completeness

// Whether the printer might find that an op does not fit this element; see weft_syntax_can_show.
static bool is_partial(const weft_syntax *element) {
  return element->kind == WEFT_SYNTAX_REPEAT || element->kind == WEFT_SYNTAX_PARAMETERS || element->has_ties ||
         weft_syntax_hides_attrs(element) || element->form == WEFT_FORM_CAPTURES ||
         (element->kind == WEFT_SYNTAX_OPTIONAL && !weft_syntax_sole_content(element));
}

static void check_shown(const weft_syntax_compiler *self, const weft_decl *syntax, const weft_part *part) {
  const char *problem = NULL;
  weft_field_kind kind = part->ref.kind;
  if (kind == WEFT_SLOT && !part->shows_value && !part->is_sizes && !self->shows_attrs)
    problem = self->entity->op ? "the attribute '%s'; add it, or 'attrs'" : "the parameter '%s'";
  else if (kind != WEFT_SLOT && kind != WEFT_RESULT && kind != WEFT_ARGUMENT && !part->shows_value)
    problem = "'%s'";
  else if (kind <= WEFT_RESULT && !part->shows_type &&
           !weft_part_types_follow(self->entity, part, kind == WEFT_OPERAND, weft_part_shows_type))
    problem = "the type of '%s', and nothing implies it";
  const char *what = problem ? weft_arena_format(&self->model->arena, problem, part->name) : NULL;
  if (what && weft_model_error(self->model, part->loc, "the syntax of '%s' does not show %s", self->entity->name, what))
    weft_report(self->model->context, WEFT_NOTE, syntax->loc, "the syntax is here");
}

// The parser reads parameters up to a ')', and they alone would lose the results.
static void check_parameters(const weft_syntax_compiler *self, const weft_decl *syntax, const weft_syntax *element) {
  const weft_part *part = weft_entity_part(self->entity, element->field);
  if (element[1].kind != WEFT_SYNTAX_TOKEN || *element[1].text.data != ')')
    weft_model_error(self->model, syntax->loc, "in this syntax, \")\" must follow 'parameters'");
  else if (!part->shows_type && weft_constraint_core(part->field->constraint) == part->field->constraint)
    weft_model_error(self->model, syntax->loc,
                     "this syntax does not show the results of '%s'; add [\"->\" returns(%s)]", part->name, part->name);
}

// Returns NULL after an error. `locs` gets the place of each element.
static const weft_syntax *compile(weft_model *model, weft_entity *entity, const weft_item *item,
                                  const weft_loc **locs) {
  for (uint32_t i = 0; i < entity->parts.count; i++) // from here on these mean "shown so far"
    entity->parts.items[i]->shows_value = entity->parts.items[i]->shows_type = false;
  weft_syntax_compiler self = {.model = model, .entity = entity, .loc = item->decl->loc};
  size_t failures = model->failures;
  add_elements(&self, item->decl->names, item->env);
  weft_syntax_add(&self, (weft_syntax){.kind = WEFT_SYNTAX_END});
  if (model->failures != failures || model->arena.heap->exhausted)
    return NULL;
  for (weft_syntax *element = self.elements.items; element->kind != WEFT_SYNTAX_END; element++) {
    if (element->kind == WEFT_SYNTAX_VALUES || element->kind == WEFT_SYNTAX_TYPES)
      element->cardinality = weft_entity_part(entity, element->field)->field->cardinality;
    if (element->kind == WEFT_SYNTAX_PARAMETERS)
      check_parameters(&self, item->decl, element);
    if (entity->op)
      entity->op->has_partial_syntax |= is_partial(element);
  }
  for (uint32_t i = 0; i < entity->parts.count; i++) {
    const weft_part *part = entity->parts.items[i];
    if (!weft_entity_hook(entity, WEFT_HOOK_PARSE_REST))
      check_shown(&self, item->decl, part);
    if (part->ref.kind == WEFT_SLOT && (part->shows_value || part->is_sizes))
      entity->definition->shown_slots |= UINT64_C(1) << part->ref.index;
  }
  *locs = self.locs.items;
  return self.elements.items;
}

void weft_check_syntax(weft_model *model, weft_entity *entity) {
  const weft_item *item = weft_entity_item(entity, WEFT_ITEM_SYNTAX);
  const weft_item *short_item = weft_entity_item(entity, WEFT_ITEM_SHORT);
  if (!item && entity->attr && entity->parts.count)
    weft_model_error(model, entity->decl->names->loc, "'%s' has parameters, so it needs a syntax", entity->name);
  if (item)
    entity->definition->syntax = compile(model, entity, item, &entity->syntax_locs);
  if (!entity->attr)
    return;
  entity->attr->short_syntax =
      short_item ? compile(model, entity, short_item, &entity->short_locs) : entity->definition->syntax;
  for (const weft_syntax *element = entity->attr->short_syntax; short_item && element && element->kind; element++)
    if (element->hook)
      weft_model_error(model, short_item->decl->loc, "a short syntax cannot have 'custom'");
}

// ---- Left recursion

// Whether the parser, to see if these elements are next, would ask the same of the syntax of `attr`.
static bool can_start_with(weft_model *model, const weft_syntax *element, const weft_syntax *end,
                           const weft_entity *attr) {
  for (; element && element != end; element += 1 + element->span) {
    bool is_group = weft_syntax_is_group(element);
    if (is_group && can_start_with(model, element + 1, element + 1 + element->span, attr))
      return true;
    if (!is_group && element->kind != WEFT_SYNTAX_SPACE)
      break;
  }
  if (!element || element == end || element->kind != WEFT_SYNTAX_ATTR || element->form != WEFT_FORM_STRIPPED)
    return false;
  weft_entity *inner = weft_model_entity(model, element->constraint->declared);
  if (inner == attr || inner->progress == WEFT_STARTED || !weft_model_enter(model, attr->decl->names->loc))
    return inner == attr;
  inner->progress = WEFT_STARTED;
  bool found = can_start_with(model, inner->attr->short_syntax, NULL, attr);
  inner->progress = WEFT_FINISHED;
  weft_model_leave(model);
  return found;
}

void weft_check_left_recursion(weft_model *model, weft_entity *entity) {
  if (can_start_with(model, entity->attr->short_syntax, NULL, entity))
    weft_model_error(model, entity->decl->names->loc, "the syntax of '%s' can start with itself; put a literal first",
                     entity->name);
}
