// print_syntax.c: interprets the elements of a syntax to print an op, a type or an attribute that has been verified.
//
// One space goes between two elements, unless either is glued on that side. An element with nothing to show prints
// nothing, not even its space.
#include "text/print_op.h"

#include "text/declared.h"
#include "text/parse_op.h"

static void print_elements(weft_writing *self, const weft_syntax *element, const weft_syntax *end);

static const weft_field *field_of(const weft_writing *self, const weft_syntax *element) {
  if (element->field.kind == WEFT_SLOT)
    return &self->definition->slots.items[element->field.index];
  return weft_op_info_field(self->op->kind->info, element->field);
}

// ---- What there is to show

static bool is_default(const weft_writing *self, const weft_field *field, const weft_attr *attr) {
  return field->fallback && attr == weft_literal_attr(self->printer->context, field->fallback);
}

static bool slot_has_content(const weft_writing *self, uint32_t slot) {
  const weft_attr *attr = self->slots[slot];
  if (self->op)
    return attr && attr != self->op->kind->slot_defaults[slot];
  return attr && !is_default(self, &self->definition->slots.items[slot], attr);
}

// The slots that `attrs` shows.
static inline uint64_t leftover_slots(const weft_writing *self) {
  uint64_t slots = 0, unshown = ~self->definition->shown_slots;
  for (uint32_t i = 0; i < self->definition->slots.count; i++)
    if (unshown >> i & 1 && slot_has_content(self, i))
      slots |= UINT64_C(1) << i;
  return slots;
}

// How many items an element has to show in a repeated group; -1 if it is not a list.
static int64_t item_count(const weft_writing *self, const weft_syntax *element) {
  uint8_t index = element->field.index;
  switch (element->kind) {
  case WEFT_SYNTAX_VALUES:
  case WEFT_SYNTAX_TYPES: return weft_op_group(self->op, element->field).count;
  case WEFT_SYNTAX_ATTR: return self->slots[index] ? (int64_t)weft_attr_length(self->slots[index]) : 0;
  case WEFT_SYNTAX_REGION: return weft_op_region_group(self->op, index).count;
  case WEFT_SYNTAX_SUCCESSOR: return weft_op_successor_group(self->op, index).count;
  default: return -1;
  }
}

// The length of the shortest list in a repeated group.
static int64_t repeat_count(const weft_writing *self, const weft_syntax *group) {
  int64_t least = -1;
  for (uint32_t i = 1; i <= group->span; i++) {
    int64_t count = item_count(self, &group[i]);
    least = count >= 0 && (least < 0 || count < least) ? count : least;
  }
  return least;
}

static bool types_have_content(const weft_writing *self, const weft_syntax *element) {
  if (element->field.kind == WEFT_SLOT)
    return weft_type_results(self->slots[element->field.index]).count > 0;
  const weft_field *field = field_of(self, element);
  weft_group group = weft_op_group(self->op, element->field);
  return group.count && !is_default(self, field, weft_group_item(group, 0)->type);
}

static bool has_content(const weft_writing *self, const weft_syntax *element, const weft_syntax *end) {
  for (; element < end; element++) {
    bool shows = false;
    switch (element->kind) {
    case WEFT_SYNTAX_VALUES: shows = weft_op_group(self->op, element->field).count > 0; break;
    case WEFT_SYNTAX_TYPES: shows = types_have_content(self, element); break;
    case WEFT_SYNTAX_ATTR:
    case WEFT_SYNTAX_FLAG: shows = slot_has_content(self, element->field.index); break;
    case WEFT_SYNTAX_REGION: shows = weft_op_region_group(self->op, element->field.index).items->first != NULL; break;
    case WEFT_SYNTAX_ATTRS: shows = self->op->extra || leftover_slots(self); break;
    case WEFT_SYNTAX_REPEAT:
      shows = repeat_count(self, element) > 0;
      element += element->span;
      break;
    default: break;
    }
    if (shows)
      return true;
  }
  return false;
}

// ---- What a syntax cannot show

// Whether a list is what the parser would make of its items.
static bool is_made_of_items(const weft_field *field, const weft_attr *list) {
  if (list->kind != WEFT_ATTR_DENSE)
    return weft_attr_length(list) || field->cardinality != WEFT_OPTIONAL;
  return weft_attr_length(list) && weft_type_shape(list->type).rank == 1 && !*weft_type_scalable(list->type);
}

static bool can_show_repeat(const weft_writing *self, const weft_syntax *group) {
  int64_t count = repeat_count(self, group);
  for (const weft_syntax *element = group + 1; element != weft_syntax_next(group); element++) {
    const weft_attr *list = element->kind == WEFT_SYNTAX_ATTR ? self->slots[element->field.index] : NULL;
    if (item_count(self, element) > count || (list && !is_made_of_items(field_of(self, element), list)))
      return false;
  }
  return true;
}

// Whether an element in an optional group would print nothing, if the group were printed.
static bool is_blank(const weft_writing *self, const weft_syntax *element) {
  uint8_t index = element->field.index;
  switch (element->kind) {
  case WEFT_SYNTAX_ATTR: return !(self->op ? weft_op_slot(self->op, index) : self->slots[index]);
  case WEFT_SYNTAX_TYPES:
    if (element->form || (element->field.kind != WEFT_SLOT && element->cardinality == WEFT_SINGLE))
      return false;
    break;
  case WEFT_SYNTAX_TOKEN: return false;
  default: break;
  }
  return !has_content(self, element, element + 1);
}

// The parser has to see the start of an optional group, and then needs each of its attributes and regions.
static bool can_show_optional(const weft_writing *self, const weft_syntax *group) {
  const weft_syntax *leader = weft_syntax_leader(group);
  if (leader && is_blank(self, leader) && !has_content(self, group + 1, leader))
    return false;
  for (const weft_syntax *element = group + 1; element != weft_syntax_next(group); element = weft_syntax_next(element))
    if ((element->kind == WEFT_SYNTAX_ATTR || element->kind == WEFT_SYNTAX_FLAG ||
         element->kind == WEFT_SYNTAX_REGION) &&
        is_blank(self, element))
      return false;
  return true;
}

// Dictionaries are shown beside their types, and the inputs of a function stand for the arguments of its body.
static bool can_show_signature(const weft_writing *self, const weft_syntax *element) {
  bool is_inputs = element->kind == WEFT_SYNTAX_PARAMETERS;
  weft_type_list types = (is_inputs ? weft_type_inputs : weft_type_results)(self->slots[element->field.index]);
  const weft_attr *dicts = element->has_attrs ? self->slots[element->attrs] : NULL;
  if (dicts && dicts->count != types.count)
    return false;
  const weft_block *entry = is_inputs ? weft_op_region_group(self->op, element->field.region).items->first : NULL;
  if (entry && entry->argument_count != types.count)
    return false;
  for (uint32_t i = 0; entry && i < types.count; i++)
    if (entry->arguments[i]->type != types.items[i])
      return false;
  return true;
}

static bool can_show_captures(const weft_op *op) {
  const weft_block *entry = weft_op_entry(op);
  for (uint32_t i = 0; entry && i < entry->argument_count && i < op->operand_count; i++)
    if (entry->arguments[i]->type != op->operands[i].value->type)
      return false;
  return entry && entry->argument_count == op->operand_count;
}

static bool is_printed(const weft_writing *self, const weft_syntax *group) {
  if (weft_syntax_looks_back(group) && group->field.kind == WEFT_SLOT)
    return (self->slots[group->field.index] != NULL) == (group->form == WEFT_FORM_DECIDED);
  return group->form == WEFT_FORM_WHOLE ||
         has_content(self, group + (group->kind == WEFT_SYNTAX_OPTIONAL), weft_syntax_next(group));
}

static bool would_hide_attrs(const weft_writing *self, const weft_syntax *group) {
  const weft_syntax *next = weft_syntax_next(group);
  while (next->kind == WEFT_SYNTAX_SPACE)
    next++;
  return next->kind == WEFT_SYNTAX_ATTRS && !is_printed(self, group) && has_content(self, next, next + 1);
}

bool weft_writing_fits(const weft_writing *self, const weft_syntax *element) {
  for (; element->kind != WEFT_SYNTAX_END; element++) {
    if (weft_syntax_hides_attrs(element) && would_hide_attrs(self, element))
      return false;
    if ((element->kind == WEFT_SYNTAX_PARAMETERS || element->has_attrs) && !can_show_signature(self, element))
      return false;
    if (element->form == WEFT_FORM_CAPTURES && !can_show_captures(self->op))
      return false;
    if (element->has_ties && !weft_can_show_ties(self, element))
      return false;
    if (element->kind == WEFT_SYNTAX_REPEAT && !can_show_repeat(self, element))
      return false;
    if (element->kind == WEFT_SYNTAX_OPTIONAL && is_printed(self, element) && !can_show_optional(self, element))
      return false;
  }
  return true;
}

bool weft_syntax_can_show(weft_printer *printer, const weft_op *op) {
  const weft_op_info *info = op->kind->info;
  const weft_syntax *element = info->definition.syntax;
  if (!element || info->lacks_syntax_hook)
    return false;
  if (info->has_partial_syntax &&
      !weft_writing_fits(&(weft_writing){printer, &info->definition, op, .slots = weft_op_slots(op)}, element))
    return false;
  if (!op->extra || info->print_rest)
    return true;
  while (element->kind != WEFT_SYNTAX_END && element->kind != WEFT_SYNTAX_ATTRS)
    element++;
  return element->kind == WEFT_SYNTAX_ATTRS;
}

// Whether a short form may end in a group that is left out.
static bool may_end_open(const weft_syntax *short_form) {
  const weft_syntax *last = NULL, *element = short_form->constraint->declared->short_syntax;
  for (; element->kind != WEFT_SYNTAX_END; element = weft_syntax_next(element))
    last = element->kind == WEFT_SYNTAX_SPACE ? last : element;
  return last && (weft_syntax_is_group(last) || last->form == WEFT_FORM_STRIPPED);
}

bool weft_syntax_may_take(const weft_op *op, const char *word) {
  weft_parser parser = {.token = {WEFT_TOKEN_WORD, weft_str_of(word)}, .custom_dialect = op->kind->dialect};
  const weft_syntax *element = op->kind->info->definition.syntax;
  for (; element && element->kind != WEFT_SYNTAX_END; element++) {
    bool may_be_missing = weft_syntax_is_group(element) || element->kind == WEFT_SYNTAX_TYPES;
    if (element->form == WEFT_FORM_STRIPPED ? may_end_open(element)
                                            : may_be_missing && weft_parser_at_element(&parser, element))
      return true;
  }
  return false;
}

// ---- Elements

static void print_space(weft_writing *self, weft_str text) {
  for (size_t i = 0; i < text.size; i++) {
    if (text.data[i] == '\n')
      weft_print_newline(self->printer);
    else
      weft_put_char(self->printer, text.data[i]);
  }
  self->is_glued = true;
}

static inline void print_literal(weft_writing *self, const weft_syntax *element) {
  self->is_glued |= element->glued_before;
  weft_writing_start(self);
  if (element->text.size == 1)
    weft_put_char(self->printer, *element->text.data);
  else
    weft_buffer_put(self->printer->out, element->text);
  self->is_glued = element->glued_after;
}

static void print_values(weft_writing *self, const weft_syntax *element) {
  weft_group group = weft_op_group(self->op, element->field);
  if (element->field.kind == WEFT_OPERAND && !element->field.index && !self->printer->arguments.count)
    self->printer->arguments = (weft_shown_arguments){group.count, .operands = self->op->operands};
  if (group.count)
    weft_writing_start(self);
  self->is_glued = false;
  for (uint32_t i = 0; i < group.count; i++) {
    weft_put_comma(self->printer, i);
    weft_print_use(self->printer, weft_group_item(group, i));
  }
}

// Starts a list of types. Returns whether it is in parentheses.
static bool open_types(weft_writing *self, weft_form form, uint32_t count, const weft_type *first, bool has_attrs) {
  bool is_enclosed = form == WEFT_FORM_PARENTHESIZED ||
                     (form == WEFT_FORM_RETURNS && (count != 1 || first->kind == WEFT_TYPE_FUNCTION || has_attrs));
  if (count || is_enclosed)
    weft_writing_start(self);
  if (is_enclosed)
    weft_put_char(self->printer, '(');
  return is_enclosed;
}

static void print_types(weft_writing *self, const weft_syntax *element) {
  weft_group group = weft_op_group(self->op, element->field);
  if (group.count == 1 && element->form == WEFT_FORM_USUAL && !element->has_ties) {
    weft_writing_start(self);
    weft_print_attr(self->printer, weft_group_item(group, 0)->type);
    return;
  }
  if (element->form == WEFT_FORM_STRIPPED) {
    weft_writing_start(self);
    weft_print_after_name(self->printer, weft_group_item(group, 0)->type);
    return;
  }
  bool is_enclosed =
      open_types(self, element->form, group.count, group.count ? weft_group_item(group, 0)->type : NULL, false);
  for (uint32_t i = 0; i < group.count; i++) {
    weft_put_comma(self->printer, i);
    if (element->has_ties)
      weft_print_tie(self, element, i);
    weft_print_attr(self->printer, weft_group_item(group, i)->type);
  }
  if (is_enclosed)
    weft_put_char(self->printer, ')');
}

// The attributes of a function's parameter or result, or NULL if it has none.
static const weft_attr *attrs_of(const weft_writing *self, const weft_syntax *element, uint32_t index) {
  const weft_attr *all = element->has_attrs ? self->slots[element->attrs] : NULL;
  return all && index < all->count && all->children[index]->count ? all->children[index] : NULL;
}

static void print_with_attrs(weft_writing *self, const weft_type *type, const weft_attr *attrs) {
  weft_print_attr(self->printer, type);
  if (!attrs)
    return;
  for (uint32_t i = 0; i < weft_dict_count(attrs); i++) {
    weft_put(self->printer, i ? ", " : " {");
    weft_print_entry(self->printer, weft_dict_entry(attrs, i));
  }
  weft_put(self->printer, "}");
}

static void print_function_results(weft_writing *self, const weft_syntax *element) {
  weft_type_list types = weft_type_results(self->slots[element->field.index]);
  bool is_enclosed =
      open_types(self, element->form, types.count, types.count ? types.items[0] : NULL, attrs_of(self, element, 0));
  for (uint32_t i = 0; i < types.count; i++) {
    weft_put_comma(self->printer, i);
    if (element->has_ties)
      weft_print_tie(self, element, i);
    print_with_attrs(self, types.items[i], attrs_of(self, element, i));
  }
  if (is_enclosed)
    weft_put_char(self->printer, ')');
}

static bool precedes_ties(const weft_syntax *element) {
  while (element->kind != WEFT_SYNTAX_END && !element->has_ties)
    element++;
  return element->has_ties;
}

// Without a body, parameters have names only if the results might refer to them.
static void print_parameters(weft_writing *self, const weft_syntax *element) {
  weft_printer *printer = self->printer;
  weft_type_list types = weft_type_inputs(self->slots[element->field.index]);
  const weft_block *entry = weft_op_region_group(self->op, element->field.region).items->first;
  printer->arguments = (weft_shown_arguments){entry || precedes_ties(element) ? types.count : 0, .entry = entry};
  if (types.count)
    weft_writing_start(self);
  for (uint32_t i = 0; i < types.count; i++) {
    const weft_value *argument = entry && i < entry->argument_count ? entry->arguments[i] : NULL;
    weft_put_comma(printer, i);
    if (printer->arguments.count) {
      weft_print_argument_name(printer, i);
      weft_put(printer, ": ");
    }
    // MLIR does not look for aliases in the attributes of a named parameter.
    bool skips_attrs = argument && weft_printer_is_searching(printer);
    print_with_attrs(self, types.items[i], skips_attrs ? NULL : attrs_of(self, element, i));
    if (argument)
      weft_print_trailing_loc(printer, weft_value_loc(argument), false);
  }
}

static void print_region(weft_writing *self, const weft_syntax *element, uint32_t index) {
  const weft_region_info *info = field_of(self, element)->region;
  bool leaves_out_end = weft_region_is(info, WEFT_REGION_IMPLIES_END) && element->form != WEFT_FORM_WHOLE;
  if (element->form == WEFT_FORM_CAPTURES)
    weft_labels_capture(weft_op_entry(self->op));
  weft_writing_start(self);
  weft_print_region(self->printer, &weft_op_region_group(self->op, element->field.index).items[index],
                    (weft_region_style){.hides_label = element->hides_label,
                                        .implied_end = leaves_out_end ? info->terminator : NULL});
}

// Prints the next successor of the element's field. `branch` starts as `{.op = op}`.
static void print_successor(weft_writing *self, const weft_syntax *element, weft_branch *branch) {
  if (!branch->edge)
    branch->field = element->field.index;
  weft_branch_next(branch);
  weft_writing_start(self);
  weft_print_block_name(self->printer, branch->edge->block);
  if (!branch->operands.count || element->form == WEFT_FORM_LABEL)
    return;
  weft_put_char(self->printer, '(');
  weft_print_operands(self->printer, branch->operands);
  weft_put(self->printer, " : ");
  weft_print_operand_types(self->printer, branch->operands);
  weft_put_char(self->printer, ')');
}

static void print_attr(weft_writing *self, const weft_syntax *element) {
  const weft_attr *attr = self->op ? weft_op_slot(self->op, element->field.index) : self->slots[element->field.index];
  if (attr)
    weft_print_form(self, element, attr);
}

static void print_attrs(weft_writing *self) {
  uint64_t slots = leftover_slots(self);
  if (slots || self->op->extra) {
    weft_writing_start(self);
    weft_print_op_attrs(self->printer, self->op, slots, self->op->extra);
  }
}

static void print_item(weft_writing *self, const weft_syntax *element, uint32_t index, weft_branch *branch) {
  weft_printer *printer = self->printer;
  const weft_attr *item;
  switch (element->kind) {
  case WEFT_SYNTAX_VALUES:
    weft_writing_start(self);
    weft_print_use(printer, weft_group_item(weft_op_group(self->op, element->field), index));
    break;
  case WEFT_SYNTAX_TYPES:
    weft_writing_start(self);
    weft_print_attr(printer, weft_group_item(weft_op_group(self->op, element->field), index)->type);
    break;
  case WEFT_SYNTAX_ATTR:
    if ((item = weft_attr_item(printer->context, self->slots[element->field.index], index)))
      weft_print_form(self, element, item);
    break;
  case WEFT_SYNTAX_REGION: print_region(self, element, index); break;
  case WEFT_SYNTAX_SUCCESSOR: print_successor(self, element, branch); break;
  default: print_elements(self, element, element + 1);
  }
}

static void print_repeat(weft_writing *self, const weft_syntax *group) {
  weft_branch branch = {.op = self->op}; // an op has at most one variadic successor
  int64_t count = repeat_count(self, group);
  for (uint32_t index = 0; index < count; index++) {
    if (index && group->text.size)
      print_literal(self, &(weft_syntax){.text = group->text, .glued_before = *group->text.data == ','});
    for (uint32_t i = 1; i <= group->span; i++)
      print_item(self, &group[i], index, &branch);
  }
}

static void print_elements(weft_writing *self, const weft_syntax *element, const weft_syntax *end) {
  for (; element != end; element += 1 + element->span) {
    switch ((weft_syntax_kind)element->kind) {
    case WEFT_SYNTAX_END: return;
    case WEFT_SYNTAX_SPACE: print_space(self, element->text); break;
    case WEFT_SYNTAX_TOKEN: print_literal(self, element); break;
    case WEFT_SYNTAX_VALUES: print_values(self, element); break;
    case WEFT_SYNTAX_TYPES:
      (element->field.kind == WEFT_SLOT ? print_function_results : print_types)(self, element);
      break;
    case WEFT_SYNTAX_ATTR: print_attr(self, element); break;
    case WEFT_SYNTAX_FLAG:
      if (self->slots[element->field.index])
        print_literal(self, element);
      break;
    case WEFT_SYNTAX_REGION: print_region(self, element, 0); break;
    case WEFT_SYNTAX_SUCCESSOR: print_successor(self, element, &(weft_branch){.op = self->op}); break;
    case WEFT_SYNTAX_PARAMETERS: print_parameters(self, element); break;
    case WEFT_SYNTAX_ATTRS: print_attrs(self); break;
    case WEFT_SYNTAX_REPEAT: print_repeat(self, element); break;
    case WEFT_SYNTAX_OPTIONAL:
      if (is_printed(self, element))
        print_elements(self, element + 1, element + 1 + element->span);
      break;
    }
  }
}

void weft_print_syntax(weft_writing *writing, const weft_syntax *syntax) { print_elements(writing, syntax, NULL); }
