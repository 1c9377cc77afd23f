// ambiguity.c: refuses a syntax that could print something that it cannot read back.
//
// The parser decides by one token whether a group or field is there, and whether a list goes on. This walks the
// elements in order, keeping the choices that the next token may have to settle. Each token that the printer could
// write next is put to each of them: a FIRST set against a FOLLOW set, with an example in hand. An element that prints
// something settles the open choices and leaves its own; one that may print nothing leaves both.
//
// What depends on the op, such as lists of different lengths, is left to the printer: see weft_syntax_can_show.
#include "model/syntax/ambiguity.h"

#include "text/declared.h"
#include "text/lexer.h"

enum { EXAMPLE_LIMIT = 72 }; // characters
enum { CHOICE_LIMIT = 400 }; // open at one place, which bounds the time that a merge takes

// A point in a syntax. A copy is independent of the original once it has been through `fork_place`.
typedef struct place {
  WEFT_VECTOR(weft_choice) choices;
  const char *text; // an example that leads here
  bool is_glued;    // of that example
} place;

// A syntax that is being walked: that of the entity, or the short one of an attribute that it shows.
typedef struct walker {
  const weft_ambiguity_search *search;
  const weft_entity *entity;
  const weft_syntax *syntax;
  const weft_loc *locs;       // of each element, if this is the entity's own syntax
  const struct walker *outer; // if not, the syntax that shows it
  const weft_syntax *user;    // and the element that does
} walker;

// What is known of a sequence of elements from the group round it.
typedef struct surroundings {
  const weft_syntax *group;   // NULL at the top
  const weft_syntax *present; // an element whose field has something to show, or NULL
} surroundings;

static void walk(const walker *self, place *at, const weft_syntax *element, const weft_syntax *end, surroundings known);

static const weft_field *field_of(const walker *self, const weft_syntax *element) {
  return weft_syntax_has_field(element) ? weft_entity_part(self->entity, element->field)->field : NULL;
}

// ---- Places

static void keep(const walker *self, place *at, weft_choice choice) {
  if (at->choices.count == CHOICE_LIMIT) {
    weft_model_error(self->search->model, self->search->entity->decl->names->loc,
                     "the syntax of '%s' is past the limit of %d things that may come next at one place",
                     self->search->entity->name, CHOICE_LIMIT);
    at->choices.count = 0;
  }
  for (uint32_t i = 0; i < at->choices.count; i++) {
    const weft_choice *other = &at->choices.items[i];
    if (other->kind == choice.kind && other->element == choice.element && other->token == choice.token &&
        other->is_glued == choice.is_glued && other->is_muted == choice.is_muted)
      return;
  }
  WEFT_MODEL_PUSH(self->search->model, at->choices, choice);
}

static void merge(const walker *self, place *at, const place *other) {
  for (uint32_t i = 0; i < other->choices.count; i++)
    keep(self, at, other->choices.items[i]);
}

static place fork_place(const walker *self, const place *at) {
  place copy = {.text = at->text, .is_glued = at->is_glued};
  for (uint32_t i = 0; i < at->choices.count; i++)
    WEFT_MODEL_PUSH(self->search->model, copy.choices, at->choices.items[i]);
  return copy;
}

// Removes the choices of a kind: those of `element`, or all if that is NULL. Returns whether there were any.
static bool settle(place *at, weft_choice_kind kind, const weft_syntax *element) {
  uint32_t kept = 0, count = at->choices.count;
  for (uint32_t i = 0; i < count; i++)
    if (at->choices.items[i].kind != kind || (element && at->choices.items[i].element != element))
      at->choices.items[kept++] = at->choices.items[i];
  at->choices.count = kept;
  return kept != count;
}

// A choice about `element`. One in a borrowed syntax is blamed on the element that shows it.
static weft_choice choice_at(const walker *self, const place *at, weft_choice_kind kind, const weft_syntax *element) {
  weft_choice choice = {kind, element, .is_borrowed = self->outer != NULL, .is_muted = self->outer != NULL,
                        .text = at->text};
  for (; self->outer; self = self->outer)
    element = self->user;
  const weft_field *field = field_of(self, element);
  choice.loc = self->locs[element - self->syntax];
  choice.subject = field                                ? weft_ambiguity_format(self->search, "%s'%s'",
                                                 element->kind == WEFT_SYNTAX_TYPES ? "the type of " : "", field->name)
                   : element->kind == WEFT_SYNTAX_ATTRS ? "'attrs'"
                   : weft_syntax_is_group(element)      ? "this group"
                                                        : "this literal";
  return choice;
}

static void open_choice(const walker *self, place *at, weft_choice_kind kind, const weft_syntax *element,
                        const char *token) {
  weft_choice choice = choice_at(self, at, kind, element);
  choice.token = token;
  choice.is_glued = kind == WEFT_CHOICE_BOUNDARY && element->glued_after;
  keep(self, at, choice);
}

static void extend_example(const walker *self, place *at, const char *text, bool is_glued) {
  size_t length = strlen(at->text), cut = length > EXAMPLE_LIMIT ? length - EXAMPLE_LIMIT / 2 : 0;
  at->text = weft_ambiguity_format(self->search, "%s%s%s%s", cut ? "..." : "", at->text + cut,
                                   is_glued || at->is_glued ? "" : " ", text);
  at->is_glued = false;
}

// Prints one of `samples`, which settles every choice but one: after a symbol, a colon may be half of `::`.
static void print_one_of(const walker *self, place *at, weft_samples samples) {
  for (uint32_t i = 0; i < samples.count; i++)
    for (uint32_t k = 0; k < at->choices.count; k++)
      weft_choice_check(self->search, &at->choices.items[k], &samples.items[i]);
  if (samples.count)
    extend_example(self, at, samples.items->text, samples.items->is_glued);
  uint32_t count = samples.count == 1 && strcmp(samples.items->text, ":") == 0 ? at->choices.count : 0;
  at->choices.count = 0;
  for (uint32_t k = 0; k < count; k++) {
    weft_choice choice = at->choices.items[k];
    if (choice.kind == WEFT_CHOICE_STOP && strcmp(choice.token, "::") == 0) {
      choice.token = ":";
      choice.text = at->text;
      at->choices.items[at->choices.count++] = choice;
    }
  }
}

// ---- Elements

static void walk_space(const walker *self, place *at, const weft_syntax *element) {
  if (element->text.size) {
    settle(at, WEFT_CHOICE_BOUNDARY, NULL);
    extend_example(self, at, "", false);
  }
  for (uint32_t i = 0; i < at->choices.count; i++)
    at->choices.items[i].is_glued |= at->choices.items[i].kind == WEFT_CHOICE_BOUNDARY;
  at->is_glued = true;
}

// A sample of the field that comes after a literal, to show what the literal was meant to lead to.
static const char *sample_after(const walker *self, const weft_syntax *literal) {
  const weft_syntax *next = literal + 1 + (literal[1].kind == WEFT_SYNTAX_SPACE);
  if (!weft_syntax_has_field(next) || next->form == WEFT_FORM_STRIPPED)
    return NULL;
  weft_samples samples = weft_samples_of_element(self->search, next, field_of(self, next));
  const char *space = literal->glued_after ? "" : " ";
  return samples.count ? weft_ambiguity_format(self->search, "%s%s", space, samples.items->text) : NULL;
}

static void walk_literal(const walker *self, place *at, const weft_syntax *element) {
  weft_samples samples = weft_samples_of_element(self->search, element, field_of(self, element));
  if (!samples.count)
    return;
  samples.items->rest = sample_after(self, element);
  print_one_of(self, at, samples);
  at->is_glued = element->glued_after;
  if (samples.items->family != WEFT_FAMILY_LONGER_WORD) // the parser splits such a word off what follows
    open_choice(self, at, WEFT_CHOICE_BOUNDARY, element,
                weft_ambiguity_format(self->search, "%.*s", WEFT_STR_ARG(element->text)));
}

// Walks the short syntax of the attribute that `element` shows. One that holds itself is followed two levels deep,
// which brings each of its ends next to each of its continuations.
static void walk_short_form(const walker *self, place *at, const weft_syntax *element) {
  const weft_attr_info *info = element->constraint->declared;
  walker inner = {self->search, weft_model_entity(self->search->model, info), info->short_syntax, NULL, self, element};
  uint32_t levels = 0;
  for (const walker *outer = self; outer->outer; outer = outer->outer)
    levels += outer->entity == inner.entity;
  if (levels == 2 || !weft_model_enter(self->search->model, self->search->entity->decl->names->loc)) {
    at->choices.count = 0;
    return;
  }
  open_choice(self, at, WEFT_CHOICE_SHORT, element, NULL);
  walk(&inner, at, inner.syntax, NULL, (surroundings){0});
  weft_model_leave(self->search->model);
  for (uint32_t i = 0; !self->outer && i < at->choices.count; i++)
    at->choices.items[i].is_muted = false;
}

// Whether an element outside a repeated group shows any number of items with no brackets; at most one.
static bool is_open_list(const weft_syntax *element) {
  bool is_results = element->kind == WEFT_SYNTAX_TYPES && element->field.kind == WEFT_SLOT;
  return !element->form && (is_results || element->cardinality == WEFT_VARIADIC);
}

static bool may_print_nothing(const weft_syntax *element) {
  return element->kind == WEFT_SYNTAX_ATTRS || is_open_list(element) ||
         (!element->form && element->cardinality == WEFT_OPTIONAL);
}

static void walk_field(const walker *self, place *at, const weft_syntax *element, surroundings known) {
  bool is_item = known.group && known.group->kind == WEFT_SYNTAX_REPEAT;
  bool may_be_absent =
      !is_item && may_print_nothing(element) && !(known.present && weft_syntax_same_field(known.present, element));
  const weft_field *field = field_of(self, element);
  place absent = may_be_absent ? fork_place(self, at) : (place){0};
  weft_samples samples = weft_samples_of_element(self->search, element, field);
  print_one_of(self, at, samples);
  weft_ending ending = weft_ending_of_element(element, field);
  for (const char *const *token = ending.continuations; *token; token++)
    open_choice(self, at, WEFT_CHOICE_STOP, element, *token);
  for (const char *const *token = ending.boundaries; *token; token++)
    open_choice(self, at, WEFT_CHOICE_BOUNDARY, element, *token);
  if (!is_item && is_open_list(element) && samples.count) {
    extend_example(self, at, weft_ambiguity_format(self->search, ", %s", samples.items->text), true);
    open_choice(self, at, WEFT_CHOICE_STOP, element, ",");
  }
  if (may_be_absent) {
    open_choice(self, &absent, WEFT_CHOICE_SKIP, element, NULL);
    merge(self, at, &absent);
  }
}

// ---- Groups

// Walks the body of a group that the parser has to recognize by its first token.
static void enter_group(const walker *self, place *at, const weft_syntax *group, const weft_syntax *present) {
  open_choice(self, at, WEFT_CHOICE_ENTER, group, NULL);
  walk(self, at, group + 1, weft_syntax_next(group), (surroundings){group, present});
  settle(at, WEFT_CHOICE_ENTER, group);
}

// Adds to `at`, which is after a group, what holds if the group is left out at `before`.
static void skip_group(const walker *self, place *at, place *before, const weft_syntax *group) {
  if (!weft_syntax_looks_back(group))
    open_choice(self, before, WEFT_CHOICE_SKIP, group, NULL);
  merge(self, before, at);
  *at = *before;
}

static void walk_optional(const walker *self, place *at, const weft_syntax *group) {
  const weft_syntax *leader = group + 1 + (group[1].kind == WEFT_SYNTAX_SPACE), *end = weft_syntax_next(group);
  const weft_syntax *sole = weft_syntax_sole_content(group);
  place before = group->form == WEFT_FORM_WHOLE ? (place){0} : fork_place(self, at);
  enter_group(self, at, group, sole ? sole : leader < end && leader == weft_syntax_leader(group) ? leader : NULL);
  if (group->form != WEFT_FORM_WHOLE)
    skip_group(self, at, &before, group);
}

// Two rounds bring the end of an item next to the start of another.
static void walk_repeat(const walker *self, place *at, const weft_syntax *group, bool is_present) {
  place before = fork_place(self, at);
  const char *separator = weft_ambiguity_format(self->search, "%.*s", WEFT_STR_ARG(group->text));
  enter_group(self, at, group, NULL);
  if (*separator) {
    weft_sample sample = {separator, .is_glued = *separator == ',', .is_literal = true, .role = "separate two items"};
    print_one_of(self, at, (weft_samples){.items = &sample, .count = 1});
    open_choice(self, at, WEFT_CHOICE_BOUNDARY, group, separator);
  }
  walk(self, at, group + 1, weft_syntax_next(group), (surroundings){group, NULL});
  open_choice(self, at, *separator ? WEFT_CHOICE_STOP : WEFT_CHOICE_SKIP, group, *separator ? separator : NULL);
  if (!is_present)
    skip_group(self, at, &before, group);
}

// ---- Sequences

static void walk_element(const walker *self, place *at, const weft_syntax *element, surroundings known) {
  switch (element->kind) {
  case WEFT_SYNTAX_SPACE: walk_space(self, at, element); break;
  case WEFT_SYNTAX_TOKEN:
  case WEFT_SYNTAX_FLAG: walk_literal(self, at, element); break;
  case WEFT_SYNTAX_OPTIONAL: walk_optional(self, at, element); break;
  case WEFT_SYNTAX_REPEAT: walk_repeat(self, at, element, known.present == element); break;
  default:
    if (element->form == WEFT_FORM_STRIPPED)
      walk_short_form(self, at, element);
    else
      walk_field(self, at, element, known);
  }
}

// In three places one token is not all that there is to go by. Walks `element` if it is the second half of one of them.
static bool walk_pair(const walker *self, place *at, const weft_syntax *previous, const weft_syntax *element,
                      surroundings known) {
  if (weft_syntax_looks_past_type(previous) && element->kind == WEFT_SYNTAX_TYPES && !element->form &&
      !may_print_nothing(element)) { // [C ","] T
    settle(at, WEFT_CHOICE_SKIP, previous);
    walk_field(self, at, element, known);
    weft_choice choice = choice_at(self, at, WEFT_CHOICE_LOOKAHEAD, previous);
    choice.element = previous + 2;
    keep(self, at, choice);
    return true;
  }
  if (element->kind == WEFT_SYNTAX_ATTRS && weft_syntax_hides_attrs(previous)) { // {regions / ","} attrs
    bool may_be_skipped = settle(at, WEFT_CHOICE_SKIP, previous);
    walk_field(self, at, element, known);
    if (may_be_skipped)
      open_choice(self, at, WEFT_CHOICE_SKIP, previous, NULL);
    return true;
  }
  if (element->form == WEFT_FORM_ABSENT && previous->span == 1 && previous[1].kind == WEFT_SYNTAX_FLAG &&
      previous[1].field.index == element->field.index) { // [f] unless(f, "word"), of which just one is there
    place flagged = {.text = at->text};
    walk_literal(self, &flagged, previous + 1);
    enter_group(self, at, element, NULL);
    merge(self, at, &flagged);
    return true;
  }
  return false;
}

static void walk(const walker *self, place *at, const weft_syntax *element, const weft_syntax *end,
                 surroundings known) {
  const weft_syntax *leader = known.group ? weft_syntax_leader(known.group) : NULL, *previous = NULL;
  for (; element != end && element->kind != WEFT_SYNTAX_END; element = weft_syntax_next(element)) {
    if (!previous || !walk_pair(self, at, previous, element, known))
      walk_element(self, at, element, known);
    // The printer sees to it that a group does not start with an empty list, but not with an empty short form.
    if (element == leader && settle(at, WEFT_CHOICE_ENTER, known.group) && element->form == WEFT_FORM_STRIPPED &&
        !self->outer)
      weft_model_error(self->search->model, self->locs[element - self->syntax],
                       "'%s' cannot be read back: '%s' may print nothing, and its group would seem to be missing; "
                       "start the group with a word",
                       self->entity->name, field_of(self, element)->name);
    previous = element->kind == WEFT_SYNTAX_SPACE ? previous : element;
  }
}

// ---- Definitions

// The name of an op, type or attribute comes first, and is a word like any other to the lexer.
static place start_after_name(const walker *self, const char *name, bool is_glued) {
  place at = {.text = name, .is_glued = is_glued};
  keep(self, &at,
       (weft_choice){WEFT_CHOICE_BOUNDARY, .token = name, .is_glued = is_glued, .loc = *self->locs,
                     .subject = "its name", .text = name});
  return at;
}

static void check_full_syntax(const walker *self) {
  const weft_entity *entity = self->entity;
  const char *name = weft_ambiguity_format(self->search, "%s%s", weft_entity_sigil(entity), entity->definition->name);
  if (entity->attr && !weft_syntax_has_brackets(self->syntax)) {
    place at = {.text = weft_ambiguity_format(self->search, "%s<", name), .is_glued = true};
    weft_sample bracket = {">", .is_glued = true, .is_literal = true, .role = "be the closing bracket"};
    walk(self, &at, self->syntax, NULL, (surroundings){0});
    print_one_of(self, &at, (weft_samples){.items = &bracket, .count = 1});
    return;
  }
  place at = start_after_name(self, name, entity->attr != NULL);
  walk(self, &at, self->syntax, NULL, (surroundings){0});
  settle(&at, WEFT_CHOICE_BOUNDARY, NULL);
  if (entity->attr) // those who show it allow for a "<" that may be missing
    settle(&at, WEFT_CHOICE_SKIP, self->syntax);
  if (at.choices.count)
    print_one_of(self, &at, weft_samples_after(self->search));
}

void weft_check_ambiguity(weft_model *model, weft_entity *entity) {
  weft_ambiguity_search search = {model, entity};
  const weft_syntax *syntax = entity->definition->syntax;
  if (syntax)
    check_full_syntax(&(walker){&search, entity, syntax, .locs = entity->syntax_locs});
  if (entity->attr && entity->attr->short_syntax != syntax) { // its end is checked where it is shown
    walker self = {&search, entity, entity->attr->short_syntax, .locs = entity->short_locs};
    walk(&self, &(place){.text = "", .is_glued = true}, self.syntax, NULL, (surroundings){0});
  }
}
