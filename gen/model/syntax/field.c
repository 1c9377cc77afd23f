// field.c: the elements that show an operand, an attribute, a region or a successor.
#include "model/syntax/syntax.h"

#include "text/lexer.h"

static bool may_be_missing(const weft_field *field) {
  return field->cardinality != WEFT_SINGLE || field->fallback || weft_field_may_be_empty(field);
}

// Why the groups round this place cannot hold a part or its type; NULL if they can.
static const char *misplacement(const weft_syntax_compiler *self, const weft_part *part, bool is_type, bool is_list) {
  const weft_field *field = part->field;
  bool needs_group =
      weft_field_may_be_empty(field) || (part->ref.kind == WEFT_SLOT && field->cardinality == WEFT_OPTIONAL);
  if (self->in_repeat)
    return is_list ? NULL : "is not a list, so it cannot be in a repeated group";
  if (!self->in_optional)
    return needs_group ? "may be missing, so it belongs in an optional group: [...]" : NULL;
  if (self->in_whole && needs_group && !field->fallback)
    return "may be missing, so it cannot be in a group that is always printed";
  return may_be_missing(field) || is_type ? NULL : "is always there, so it cannot be in an optional group";
}

bool weft_syntax_show(weft_syntax_compiler *self, weft_loc loc, weft_part *part, bool *is_shown, bool is_list) {
  bool is_type = is_shown == &part->shows_type;
  const char *problem = misplacement(self, part, is_type, is_list);
  if (*is_shown || part->is_sizes)
    problem = *is_shown ? "is already shown" : "follows from the rest, and is not shown";
  if (problem)
    weft_model_error(self->model, loc, "%s'%s' %s", is_type ? "the type of " : "", part->name, problem);
  *is_shown = true;
  self->anchors += may_be_missing(part->field) || self->in_repeat;
  return !problem;
}

// ---- Attributes

// The shortest form that an attribute with this constraint can be read back from.
static void choose_form(weft_syntax *element, const weft_constraint *constraint) {
  const weft_constraint *core = weft_constraint_core(constraint);
  const uint64_t scalars = WEFT_KIND(ATTR_INTEGER) | WEFT_KIND(ATTR_FLOAT);
  bool has_one_type = core->kind == WEFT_IS_KIND && core->first && core->first->kind == WEFT_IS_EXACT;
  element->constraint = core;
  if (core->kind == WEFT_IS_ENUM) {
    element->form = WEFT_FORM_KEYWORD;
  } else if (core->kind == WEFT_IS_DECLARED && core->declared->definition.slots.count && !core->declared->is_type) {
    element->form = WEFT_FORM_STRIPPED;
  } else if (has_one_type && (!(core->kinds & ~scalars) || core->kinds == WEFT_KIND(ATTR_DENSE_ARRAY))) {
    element->form = core->kinds & scalars ? WEFT_FORM_UNTYPED : WEFT_FORM_BRACKETS;
    element->constraint = core->first;
  }
}

// The same for one item of a list. Returns false if the attribute is not a list that can be built from its items.
static bool choose_item_form(const weft_syntax_compiler *self, weft_syntax *element,
                             const weft_constraint *constraint) {
  const weft_constraint *core = weft_constraint_core(constraint), *type = core->first;
  if (core->kind == WEFT_IS_LIST) {
    choose_form(element, core->first);
    return true;
  }
  if (core->kind != WEFT_IS_KIND || !type)
    return false;
  if (core->kinds == WEFT_KIND(ATTR_DENSE))
    type = type->kinds == WEFT_KIND(TYPE_VECTOR) && type->kind == WEFT_IS_KIND ? type->first : NULL;
  else if (core->kinds != WEFT_KIND(ATTR_DENSE_ARRAY))
    return false;
  element->form = WEFT_FORM_UNTYPED;
  element->constraint = type;
  return type && weft_types_follow(self->entity, type, weft_part_shows_type);
}

static const weft_syntax_hook *declare_hook(weft_syntax_compiler *self, weft_loc loc, const weft_part *part) {
  weft_syntax_hook *hook = WEFT_MODEL_NEW(self->model, weft_syntax_hook);
  weft_entity *entity = self->entity;
  weft_claim_slots(self->model, entity, loc);
  if (entity->op)
    entity->op->lacks_syntax_hook = true;
  const char *stem = weft_arena_format(&self->model->arena, "%s_%s", entity->c_name, part->name);
  if (!stem)
    return NULL;
  weft_declare_hook(self->model, entity, WEFT_HOOK_PARSE, stem, loc);
  const char *print = weft_declare_hook(self->model, entity, WEFT_HOOK_PRINT, stem, loc);
  if (hook && *print)
    hook->name = weft_arena_copy(&self->model->arena, (weft_str){print, strlen(print) - strlen("_print")});
  return hook;
}

static void add_attr(weft_syntax_compiler *self, weft_loc loc, weft_part *part, weft_form form) {
  const weft_symbol_info *symbol = self->entity->op ? self->entity->op->symbol : NULL;
  weft_syntax element = {.kind = WEFT_SYNTAX_ATTR, .field = part->ref, .constraint = part->field->constraint};
  bool is_list = self->in_repeat && choose_item_form(self, &element, part->field->constraint);
  if (!weft_syntax_show(self, loc, part, &part->shows_value, is_list))
    return;
  if (!self->in_repeat)
    choose_form(&element, part->field->constraint);
  if (symbol && symbol->name == part->ref.index)
    element.form = WEFT_FORM_SYMBOL;
  if (form == WEFT_FORM_WORD && element.constraint->kinds != WEFT_KIND(ATTR_STRING))
    weft_model_error(self->model, loc, "'word' shows a string, which '%s' is not", part->name);
  if (form == WEFT_FORM_QUOTED && (element.form != WEFT_FORM_KEYWORD || element.constraint->enumeration->separator))
    weft_model_error(self->model, loc, "'quoted' shows a case of an enum, which '%s' is not", part->name);
  if (form == WEFT_FORM_UNSIGNED &&
      (element.form != WEFT_FORM_UNTYPED || element.constraint->kinds != WEFT_KIND(TYPE_INTEGER)))
    weft_model_error(self->model, loc, "'unsigned' shows an integer whose type is known, which '%s' is not",
                     part->name);
  if (form == WEFT_FORM_PLAIN && (element.form == WEFT_FORM_UNTYPED || element.form == WEFT_FORM_BRACKETS))
    weft_model_error(self->model, loc, "'%s' is shown with no type as it is, and needs no 'plain'", part->name);
  if (form == WEFT_FORM_HOOK) {
    element.hook = declare_hook(self, loc, part);
    // The parser looks ahead for the start of the attribute, which the short forms have replaced by its type.
    weft_checked_constraint shown = {.constraint = element.constraint, .on_types = element.form == WEFT_FORM_UNTYPED};
    element.constraint = element.form == WEFT_FORM_BRACKETS && !self->in_repeat
                             ? part->field->constraint
                             : weft_constraint_on_attrs(self->model, shown).constraint;
  }
  element.form = form ? form : element.form;
  weft_syntax_add(self, element);
}

void weft_syntax_add_flag(weft_syntax_compiler *self, weft_loc loc, weft_part *part, weft_str word) {
  if (!weft_part_holds(part, WEFT_KIND(ATTR_UNIT)) || !(weft_is_word(word) || weft_str_is(word, "<")))
    weft_model_error(self->model, loc, "expected a word in quotes and a flag, as in 'keyword(\"exact\", is_exact)'");
  else if (weft_syntax_show(self, loc, part, &part->shows_value, false))
    weft_syntax_add(self, (weft_syntax){.kind = WEFT_SYNTAX_FLAG, .field = part->ref, .text = word});
}

// ---- Regions and successors

// The arguments of an entry block are named before their region, all of them or none, and must have types by then.
static void add_region(weft_syntax_compiler *self, weft_loc loc, weft_part *part, weft_form form) {
  uint8_t shown = 0, count = part->field->region->arguments.count;
  for (uint8_t i = 0; i < count; i++) {
    const weft_part *argument = weft_entity_part(self->entity, (weft_field_ref){WEFT_ARGUMENT, i, part->ref.index});
    shown += argument->shows_value;
    if (argument->shows_value && !argument->shows_type &&
        !weft_part_types_follow(self->entity, argument, true, weft_part_shows_type))
      weft_model_error(self->model, loc, "the type of '%s' is not known by the time '%s' is read", argument->name,
                       part->name);
  }
  if (shown && shown != count)
    weft_model_error(self->model, loc, "only some of the arguments of '%s' are shown before it", part->name);
  if (shown && weft_field_may_be_empty(part->field))
    weft_model_error(self->model, loc, "'%s' may be empty, and then it has no arguments to show", part->name);
  bool captures = form == WEFT_FORM_CAPTURES;
  if (captures &&
      (shown || part->shows_type || part->field->cardinality != WEFT_SINGLE || self->entity->op->regions.count != 1))
    weft_model_error(self->model, loc, "'captures' is for an op's only region, whose arguments nothing else shows");
  weft_syntax element = {WEFT_SYNTAX_REGION, form, .field = part->ref,
                         .hides_label = shown || part->shows_type || captures};
  if (weft_syntax_show(self, loc, part, &part->shows_value, part->field->cardinality == WEFT_VARIADIC))
    weft_syntax_add(self, element);
}

static void add_successor(weft_syntax_compiler *self, weft_loc loc, weft_part *part, weft_form form) {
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
  if (weft_syntax_show(self, loc, part, &part->shows_value, field->cardinality == WEFT_VARIADIC))
    weft_syntax_add(self, (weft_syntax){.kind = WEFT_SYNTAX_SUCCESSOR, .form = form, .field = part->ref});
}

// ---- Any field

void weft_syntax_add_field(weft_syntax_compiler *self, weft_loc loc, weft_part *part, weft_form form) {
  weft_field_kind kind = part->ref.kind;
  bool is_of_region = form == WEFT_FORM_WHOLE || form == WEFT_FORM_CAPTURES;
  weft_field_kind wanted = is_of_region ? WEFT_REGION : form == WEFT_FORM_LABEL ? WEFT_SUCCESSOR : WEFT_SLOT;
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
  else if (!form && weft_part_holds(part, WEFT_KIND(ATTR_UNIT)))
    weft_syntax_add_flag(self, loc, part, weft_str_of(part->name));
  else if (kind == WEFT_SLOT)
    add_attr(self, loc, part, form);
  else if (weft_syntax_show(self, loc, part, &part->shows_value, is_variadic))
    weft_syntax_add(self, (weft_syntax){.kind = WEFT_SYNTAX_VALUES, .field = part->ref});
}
