// parse_syntax.c: interprets the elements of a syntax, filling a draft.
//
// One token decides whether a group is there. The exception is a group that starts with a type, which is entered only
// if the literal after the type is there too. weft-gen refuses a syntax for which that is not enough; a new
// decision here needs its counterpart in gen/model/syntax/ambiguity.c.
#include "text/parse_op.h"

#include "support/text.h"
#include "text/declared.h"

static const weft_type *const no_types[1];

static bool parse_elements(weft_parser *parser, weft_op_draft *draft, const weft_syntax *element,
                           const weft_syntax *end);

static const weft_field *field_of(const weft_op_draft *draft, const weft_syntax *element) {
  if (element->field.kind == WEFT_SLOT)
    return &draft->definition->slots.items[element->field.index];
  return weft_op_info_field(draft->scope.kind->info, element->field);
}

// ---- Looking ahead

// A word that is glued to what follows may be lexed together with it, as `x` is in `x4`.
static inline bool at_literal(const weft_parser *parser, const weft_syntax *element) {
  weft_str text = parser->token.text;
  if (text.size != element->text.size)
    return element->glued_after && weft_parser_at(parser, WEFT_TOKEN_WORD) && weft_str_starts_with(text, element->text);
  return *text.data == *element->text.data && (text.size == 1 || weft_str_equal(text, element->text));
}

// Whether the current token can start the elements before `end`, or before the end of the syntax if that is NULL.
static bool at_elements(const weft_parser *parser, const weft_syntax *element, const weft_syntax *end) {
  for (; element != end; element += 1 + element->span) {
    switch ((weft_syntax_kind)element->kind) {
    case WEFT_SYNTAX_END: return false;
    case WEFT_SYNTAX_SPACE: break;
    case WEFT_SYNTAX_TOKEN:
    case WEFT_SYNTAX_FLAG: return at_literal(parser, element);
    case WEFT_SYNTAX_VALUES: return weft_parser_at(parser, WEFT_TOKEN_VALUE);
    case WEFT_SYNTAX_TYPES:
      return weft_parser_at_type(parser) || (element->has_ties && weft_parser_at(parser, WEFT_TOKEN_VALUE));
    case WEFT_SYNTAX_PARAMETERS: return weft_parser_at(parser, WEFT_TOKEN_VALUE) || weft_parser_at_type(parser);
    case WEFT_SYNTAX_ATTR: return weft_parser_at_form(parser, element);
    case WEFT_SYNTAX_SUCCESSOR: return weft_parser_at(parser, WEFT_TOKEN_BLOCK);
    case WEFT_SYNTAX_REGION:
    case WEFT_SYNTAX_ATTRS: return weft_parser_at(parser, '{');
    case WEFT_SYNTAX_OPTIONAL:
    case WEFT_SYNTAX_REPEAT:
      if (at_elements(parser, element + 1, element + 1 + element->span))
        return true;
    }
  }
  return false;
}

bool weft_parser_at_syntax(const weft_parser *parser, const weft_syntax *syntax) {
  return at_elements(parser, syntax, NULL);
}

bool weft_parser_at_element(const weft_parser *parser, const weft_syntax *element) {
  return at_elements(parser, element, weft_syntax_next(element));
}

// Whether `literal` follows the type that comes next. It takes no token unless it fails.
static bool type_precedes(weft_parser *parser, const weft_syntax *literal) {
  weft_token token = parser->token;
  const char *previous_end = parser->previous_end;
  if (!weft_parse_type(parser))
    return false;
  bool follows = at_literal(parser, literal);
  parser->token = token;
  parser->previous_end = previous_end;
  return follows;
}

// ---- Values and types

static bool report_missing(weft_parser *parser, const weft_syntax *element) {
  // Punctuation is missing from the end of what came before, while a wrong word stands in the place of the right one.
  const char *quoted = weft_arena_format(parser->scratch, "'%.*s'", WEFT_STR_ARG(element->text));
  return quoted && (weft_is_word(element->text) ? weft_parser_expected_here : weft_parser_expected)(parser, quoted);
}

static inline bool parse_literal(weft_parser *parser, const weft_syntax *element) {
  if (!at_literal(parser, element))
    return report_missing(parser, element);
  weft_parser_resume_at(parser, weft_parser_position(parser) + element->text.size);
  return true;
}

static inline bool parse_value(weft_parser *parser, weft_op_draft *draft, weft_field_ref field) {
  if (field.kind == WEFT_OPERAND)
    return weft_parse_value_ref(parser, &draft->operands[field.index]);
  weft_named_argument argument;
  if (!weft_parse_argument_name(parser, &argument) || !weft_parse_trailing_loc(parser, &argument.loc))
    return false;
  argument.field = field;
  return WEFT_PUSH(parser->scratch, draft->arguments, argument);
}

static bool parse_values(weft_parser *parser, weft_op_draft *draft, weft_field_ref field,
                         weft_cardinality cardinality) {
  if (cardinality != WEFT_SINGLE && !weft_parser_at(parser, WEFT_TOKEN_VALUE))
    return true;
  do {
    if (!parse_value(parser, draft, field))
      return false;
  } while (cardinality == WEFT_VARIADIC && weft_parser_accept(parser, ','));
  return true;
}

static bool is_of_field(const weft_named_argument *argument, weft_field_ref field) {
  return argument->field.region == field.region && argument->field.index == field.index;
}

static inline bool store_types(weft_parser *parser, weft_op_draft *draft, weft_field_ref field,
                               weft_attr_vector types) {
  if (field.kind != WEFT_ARGUMENT) {
    draft->types[field.kind][field.index] = (weft_type_list){types.count ? types.items : no_types, types.count};
    return true;
  }
  uint32_t count = 0;
  for (uint32_t i = 0; i < draft->arguments.count; i++)
    if (is_of_field(&draft->arguments.items[i], field) && count++ < types.count)
      draft->arguments.items[i].type = types.items[count - 1];
  return count == types.count ||
         weft_parser_error(parser, parser->previous_end, "there are %u types for %u arguments", types.count, count);
}

static inline bool parse_one_type(weft_parser *parser, weft_attr_vector *types) {
  const weft_type *type = weft_parse_type(parser);
  return type && WEFT_PUSH(parser->scratch, *types, type);
}

static bool parse_types(weft_parser *parser, weft_op_draft *draft, const weft_syntax *element) {
  weft_cardinality cardinality = element->cardinality;
  const char *position = weft_parser_position(parser);
  bool has_operands = element->field.kind == WEFT_OPERAND && draft->operands[element->field.index].count;
  weft_attr_vector types = {0};
  if (element->has_ties) {
    if (!weft_parse_tied_types(parser, draft, element, &types))
      return false;
  } else if (element->form == WEFT_FORM_STRIPPED) {
    const weft_type *type = weft_parser_at(parser, '<')
                                ? weft_parse_declared(parser, element->constraint->declared, position)
                                : weft_parse_type(parser);
    if (!type || !WEFT_PUSH(parser->scratch, types, type))
      return false;
  } else if (element->form) {
    if (!weft_parse_result_types(parser, &types))
      return false;
    if (cardinality != WEFT_VARIADIC && types.count != 1 && (types.count || cardinality == WEFT_SINGLE))
      return weft_parser_error(parser, position, "expected one type, but there are %u", types.count);
  } else if (cardinality == WEFT_SINGLE || has_operands || weft_parser_at_type(parser)) {
    if (!(cardinality == WEFT_VARIADIC ? weft_parse_types(parser, &types) : parse_one_type(parser, &types)))
      return false;
  }
  return store_types(parser, draft, element->field, types);
}

// ---- Function signatures

// The types of a function's parameters or results, and the dictionary of each.
typedef struct signature_side {
  weft_attr_vector types, dicts;
  bool has_attrs;
} signature_side;

static bool parse_type_with_attrs(weft_parser *parser, const weft_syntax *element, signature_side *side) {
  weft_entry_vector entries = {0};
  if (!parse_one_type(parser, &side->types))
    return false;
  if (!element->has_attrs)
    return true;
  if (weft_parser_at(parser, '{') && !weft_parse_entries(parser, &entries))
    return false;
  side->has_attrs |= entries.count > 0;
  const weft_attr *dict = weft_attr_dict(parser->context, entries.items, entries.count);
  return dict && WEFT_PUSH(parser->scratch, side->dicts, dict);
}

static bool store_side(weft_parser *parser, weft_op_draft *draft, const weft_syntax *element,
                       const signature_side *side) {
  const weft_attr **slot = &draft->slots[element->field.index];
  weft_type_list types = {side->types.items, side->types.count};
  if (element->kind == WEFT_SYNTAX_PARAMETERS)
    *slot = weft_type_function(parser->context, types, (weft_type_list){0});
  else
    *slot = weft_type_function(parser->context, weft_type_inputs(*slot), types);
  return *slot && (!side->has_attrs || (draft->slots[element->attrs] = weft_attr_array(
                                            parser->context, (weft_attr_list){side->dicts.items, side->dicts.count})));
}

static bool parse_parameters(weft_parser *parser, weft_op_draft *draft, const weft_syntax *element) {
  signature_side side = {0};
  bool are_named = weft_parser_at(parser, WEFT_TOKEN_VALUE);
  for (bool more = !weft_parser_at(parser, ')'); more; more = weft_parser_accept(parser, ',')) {
    weft_named_argument argument = {0};
    if (are_named != weft_parser_at(parser, WEFT_TOKEN_VALUE) && (!are_named || weft_parser_at_type(parser)))
      return weft_parser_error(parser, weft_parser_position(parser), "either all parameters have names, or none has");
    if (are_named && !weft_parser_at(parser, WEFT_TOKEN_VALUE))
      return weft_parser_expected_here(parser, "the name of a parameter, such as %name");
    if (are_named && (!weft_parse_argument_name(parser, &argument) ||
                      !weft_parser_expect(parser, ':', "':' and the parameter's type")))
      return false;
    if (!parse_type_with_attrs(parser, element, &side) || !weft_parse_trailing_loc(parser, &argument.loc))
      return false;
    argument.type = side.types.items[side.types.count - 1];
    argument.field = (weft_field_ref){WEFT_ARGUMENT, WEFT_NO_FIELD, element->field.region};
    if (are_named && !WEFT_PUSH(parser->scratch, draft->arguments, argument))
      return false;
  }
  return store_side(parser, draft, element, &side);
}

static bool parse_function_results(weft_parser *parser, weft_op_draft *draft, const weft_syntax *element) {
  signature_side side = {0};
  if (element->has_ties)
    return weft_parse_tied_types(parser, draft, element, &side.types) && store_side(parser, draft, element, &side);
  if (element->form && !weft_parser_accept(parser, '('))
    return parse_one_type(parser, &side.types) && store_side(parser, draft, element, &side);
  for (bool more = element->form ? !weft_parser_at(parser, ')') : weft_parser_at_type(parser); more;
       more = weft_parser_accept(parser, ','))
    if (!parse_type_with_attrs(parser, element, &side))
      return false;
  return (!element->form || weft_parser_expect(parser, ')', "',' or ')' after a result")) &&
         store_side(parser, draft, element, &side);
}

// ---- Regions and successors

// Appends the named arguments of one field, deriving the types that were not written.
static bool gather_arguments(weft_parser *parser, const weft_op_draft *draft, weft_field_ref field,
                             weft_argument_vector *out) {
  uint32_t start = out->count;
  for (uint32_t i = 0; i < draft->arguments.count; i++)
    if (is_of_field(&draft->arguments.items[i], field) && !WEFT_PUSH(parser->scratch, *out, draft->arguments.items[i]))
      return false;
  uint32_t count = out->count - start;
  if (!count || out->items[start].type)
    return true;
  const weft_field *declared = weft_op_info_field(draft->scope.kind->info, field);
  const weft_type **types = WEFT_NEW(parser->scratch, const weft_type *, count);
  if (!types)
    return false;
  if (!weft_datum_to_types(weft_field_types(&draft->scope, declared), count, types))
    return weft_parser_error(parser, draft->position, "'%s' has %u '%s', which %s does not give types to",
                             draft->definition->name, count, declared->name, declared->constraint->summary);
  for (uint32_t i = 0; i < count; i++)
    out->items[start + i].type = types[i];
  return true;
}

// Supplies the block and the terminator that the text may leave out. `brace` is where the region starts.
static bool complete_region(weft_parser *parser, const weft_op_draft *draft, const weft_region_info *info,
                            weft_region *region, const char *brace) {
  bool implies_end = weft_region_is(info, WEFT_REGION_IMPLIES_END);
  if (!region->first && (implies_end || weft_region_is(info, WEFT_REGION_UNTERMINATED)) &&
      !weft_block_create(parser->context, region))
    return false;
  if (!region->first && weft_region_is(info, WEFT_REGION_MAY_BE_EMPTY))
    return weft_parser_error(parser, brace, "this region has no block; leave out its braces, or give it one");
  if (!implies_end || (region->last->last && weft_op_has(region->last->last, WEFT_TRAIT_TERMINATOR)))
    return true;
  weft_op_parts parts = {.kind = weft_op_kind_of(parser->context, info->terminator),
                         .loc = weft_parser_loc(parser, draft->position)};
  weft_op *end = weft_op_create(parser->context, &parts);
  if (end)
    weft_op_move(end, region->last, NULL);
  return end != NULL;
}

static bool parse_region(weft_parser *parser, weft_op_draft *draft, const weft_syntax *element) {
  const weft_region_info *info = field_of(draft, element)->region;
  weft_argument_vector arguments = {0};
  for (uint8_t i = 0; element->hides_label && i <= info->arguments.count; i++) {
    weft_field_ref field = {WEFT_ARGUMENT, i < info->arguments.count ? i : WEFT_NO_FIELD, element->field.index};
    if (!gather_arguments(parser, draft, field, &arguments))
      return false;
  }
  draft->captures |= element->form == WEFT_FORM_CAPTURES;
  const char *brace = weft_parser_position(parser);
  weft_region *region = weft_parse_region(parser, draft->scope.kind, &arguments);
  return region && complete_region(parser, draft, info, region, brace) &&
         WEFT_PUSH(parser->scratch, draft->regions[element->field.index], region);
}

// Reads `^name` or `^name(%a, %b : i32, i64)`. `types` are those of the operands that its field has passed so far.
static bool parse_successor(weft_parser *parser, weft_op_draft *draft, const weft_syntax *element,
                            weft_attr_vector *types) {
  const weft_field *field = field_of(draft, element);
  weft_block *block = weft_parse_block_ref(parser);
  if (!block || !WEFT_PUSH(parser->scratch, draft->successors[element->field.index], block))
    return false;
  if (!field->passes_operands || element->form == WEFT_FORM_LABEL)
    return true;
  weft_field_ref operands = {.kind = WEFT_OPERAND, field->operands};
  uint32_t before = types->count;
  if (weft_parser_accept(parser, '(')) {
    const char *position = weft_parser_position(parser);
    if (!weft_parser_at(parser, ')') &&
        (!parse_values(parser, draft, operands, WEFT_VARIADIC) ||
         !weft_parser_expect(parser, ':', "':' and the types of what the branch passes") ||
         !weft_parse_types(parser, types)))
      return false;
    if (types->count != draft->operands[operands.index].count)
      return weft_parser_error(parser, position, "the branch passes %u values, but lists %u types",
                               draft->operands[operands.index].count - before, types->count - before);
    if (!weft_parser_expect(parser, ')', "')' after what the branch passes"))
      return false;
  }
  return store_types(parser, draft, operands, *types) &&
         (field->cardinality != WEFT_VARIADIC || WEFT_PUSH(parser->scratch, draft->edge_sizes, types->count - before));
}

// ---- Groups

static bool store_items(weft_parser *parser, weft_op_draft *draft, const weft_syntax *element, weft_attr_vector items) {
  const weft_field *field = field_of(draft, element);
  weft_context *context = parser->context;
  weft_attr_list list = {items.items, items.count};
  const weft_attr **slot = &draft->slots[element->field.index];
  uint64_t kinds = field->constraint->kinds;
  if (!items.count && (field->cardinality == WEFT_OPTIONAL || kinds == WEFT_KIND_BIT(WEFT_ATTR_DENSE)))
    return true;
  if (kinds == WEFT_KIND_BIT(WEFT_ATTR_ARRAY)) {
    *slot = weft_attr_array(context, list);
  } else if (kinds == WEFT_KIND_BIT(WEFT_ATTR_DENSE)) {
    weft_shape shape = {&(int64_t){items.count}, 1};
    *slot = weft_attr_dense_of(context, weft_type_vector(context, shape, NULL, items.items[0]->type), list);
  } else {
    weft_datum type = weft_constraint_types(&draft->scope, element->constraint);
    if (type.kind != WEFT_DATUM_ATTR)
      return weft_parser_error(parser, parser->previous_end, "the type of '%s' is not known", field->name);
    if (!weft_type_is_array_item(type.attr))
      return weft_parser_error(parser, parser->previous_end, WEFT_ARRAY_ITEMS ", not '%s'",
                               weft_attr_text(context, type.attr));
    *slot = weft_attr_dense_array(context, type.attr, list);
  }
  return *slot != NULL;
}

// Reads one item of the list that an element shows. Types and attributes wait in `items` for the end of the group.
static bool parse_item(weft_parser *parser, weft_op_draft *draft, const weft_syntax *element, weft_attr_vector *items) {
  switch (element->kind) {
  case WEFT_SYNTAX_VALUES: return parse_value(parser, draft, element->field);
  case WEFT_SYNTAX_TYPES: return parse_one_type(parser, items);
  case WEFT_SYNTAX_SUCCESSOR: return parse_successor(parser, draft, element, items);
  case WEFT_SYNTAX_ATTR: {
    const weft_attr *item = weft_parse_form(parser, draft, element);
    return item && WEFT_PUSH(parser->scratch, *items, item);
  }
  default: return parse_elements(parser, draft, element, element + 1);
  }
}

static bool parse_repeat(weft_parser *parser, weft_op_draft *draft, const weft_syntax *group, bool is_skipped) {
  const weft_syntax *body = group + 1, *end = body + group->span;
  weft_attr_vector *items = WEFT_NEW(parser->scratch, weft_attr_vector, group->span);
  if (!items)
    return false;
  for (bool more = !is_skipped && at_elements(parser, body, end); more;) {
    for (uint32_t i = 0; i < group->span; i++)
      if (!parse_item(parser, draft, &body[i], &items[i]))
        return false;
    more = group->text.size ? weft_parser_accept(parser, *group->text.data) : at_elements(parser, body, end);
  }
  for (uint32_t i = 0; i < group->span; i++)
    if ((body[i].kind == WEFT_SYNTAX_TYPES && !store_types(parser, draft, body[i].field, items[i])) ||
        (body[i].kind == WEFT_SYNTAX_ATTR && !store_items(parser, draft, &body[i], items[i])))
      return false;
  return true;
}

// The lists in a group that is not there are empty, which is not the same as unknown.
static bool skip_group(weft_parser *parser, weft_op_draft *draft, const weft_syntax *element, const weft_syntax *end) {
  for (; element < end; element++) {
    if (element->kind == WEFT_SYNTAX_REPEAT && !parse_repeat(parser, draft, element, true))
      return false;
    if (element->kind == WEFT_SYNTAX_TYPES && element->field.kind <= WEFT_RESULT && element->cardinality != WEFT_SINGLE)
      draft->types[element->field.kind][element->field.index] = (weft_type_list){no_types, 0};
  }
  return true;
}

static bool was_read(const weft_op_draft *draft, weft_field_ref field) {
  return field.kind == WEFT_SLOT ? draft->slots[field.index] != NULL : draft->operands[field.index].count > 0;
}

static bool parse_optional(weft_parser *parser, weft_op_draft *draft, const weft_syntax *group) {
  const weft_syntax *body = group + 1, *end = body + group->span;
  bool is_there = weft_syntax_looks_back(group) ? was_read(draft, group->field) == (group->form == WEFT_FORM_DECIDED)
                                                : at_elements(parser, body, end);
  if (is_there && weft_syntax_looks_past_type(group))
    is_there = type_precedes(parser, &body[1]);
  if (parser->failed || parser->context->heap.exhausted)
    return false;
  return is_there ? parse_elements(parser, draft, body, end) : skip_group(parser, draft, body, end);
}

static inline bool parse_element(weft_parser *parser, weft_op_draft *draft, const weft_syntax *element) {
  switch ((weft_syntax_kind)element->kind) {
  case WEFT_SYNTAX_END:
  case WEFT_SYNTAX_SPACE: return true;
  case WEFT_SYNTAX_TOKEN: return parse_literal(parser, element);
  case WEFT_SYNTAX_VALUES: return parse_values(parser, draft, element->field, element->cardinality);
  case WEFT_SYNTAX_TYPES:
    return element->field.kind == WEFT_SLOT ? parse_function_results(parser, draft, element)
                                            : parse_types(parser, draft, element);
  case WEFT_SYNTAX_ATTR: return (draft->slots[element->field.index] = weft_parse_form(parser, draft, element)) != NULL;
  case WEFT_SYNTAX_FLAG:
    return parse_literal(parser, element) && (draft->slots[element->field.index] = weft_attr_unit(parser->context));
  case WEFT_SYNTAX_REGION: return parse_region(parser, draft, element);
  case WEFT_SYNTAX_SUCCESSOR: return parse_successor(parser, draft, element, &(weft_attr_vector){0});
  case WEFT_SYNTAX_PARAMETERS: return parse_parameters(parser, draft, element);
  case WEFT_SYNTAX_ATTRS: return !weft_parser_at(parser, '{') || weft_parse_entries(parser, &draft->entries);
  case WEFT_SYNTAX_OPTIONAL: return parse_optional(parser, draft, element);
  case WEFT_SYNTAX_REPEAT: return parse_repeat(parser, draft, element, false);
  }
  return false;
}

static bool parse_elements(weft_parser *parser, weft_op_draft *draft, const weft_syntax *element,
                           const weft_syntax *end) {
  for (; element != end && element->kind != WEFT_SYNTAX_END; element += 1 + element->span)
    if (!parse_element(parser, draft, element))
      return false;
  return true;
}

bool weft_parse_syntax(weft_parser *parser, weft_op_draft *draft, const weft_syntax *syntax) {
  return parse_elements(parser, draft, syntax, NULL);
}
