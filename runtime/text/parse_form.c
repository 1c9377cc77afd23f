// parse_form.c: reads an attribute in each weft_form, and the types and attributes that a .def declares.
#include "text/parse_op.h"

#include "ir/enum.h"
#include "support/buffer.h"
#include "support/suggest.h"
#include "support/text.h"
#include "text/declared.h"
#include "text/print_op.h"
#include "verify/verifier.h"

// ---- Declared types and attributes

static const weft_attr *parse_parameters(weft_parser *parser, const weft_attr_info *info, const char *position,
                                         bool is_short) {
  const weft_definition *definition = &info->definition;
  const weft_syntax *syntax = is_short ? info->short_syntax : definition->syntax;
  bool in_brackets = !is_short && syntax && !weft_syntax_has_brackets(syntax);
  weft_op_draft draft = {.definition = definition,
                         .position = position,
                         .slots = WEFT_NEW(parser->scratch, const weft_attr *, definition->slots.count)};
  draft.scope = (weft_scope){.context = parser->context, .slots = draft.slots};
  if (!draft.slots || !weft_parser_enter(parser))
    return NULL;
  bool parsed = !syntax ||
                ((!in_brackets || weft_parser_expect(parser, '<', "'<'")) &&
                 weft_parse_syntax(parser, &draft, syntax) && (!in_brackets || weft_parser_expect(parser, '>', "'>'")));
  weft_parser_leave(parser);
  for (uint32_t i = 0; parsed && i < definition->slots.count; i++) {
    const weft_field *field = &definition->slots.items[i];
    if (!draft.slots[i] && field->cardinality == WEFT_SINGLE && !field->fallback)
      parsed = weft_parser_error(parser, position, "'%s' needs a '%s'", definition->name, field->name);
  }
  const weft_attr *attr = parsed ? weft_attr_create(parser->context, info, draft.slots) : NULL;
  const weft_syntax *other = is_short ? definition->syntax : info->short_syntax;
  if (attr && other != syntax && !weft_syntax_can_show_attr(parser->context, attr, other)) {
    weft_parser_report(parser, position, "this '%s' has parameters that its %s cannot show", definition->name,
                       is_short ? "syntax" : "short syntax");
    return NULL;
  }
  if (!attr || weft_verify_declared(parser->context, attr, weft_parser_loc(parser, position)))
    return attr;
  parser->failed = true;
  return NULL;
}

const weft_attr *weft_parse_declared(weft_parser *parser, const weft_attr_info *info, const char *position) {
  return parse_parameters(parser, info, position, false);
}

const weft_attr_info *weft_parser_bare_type(const weft_parser *parser) {
  const weft_dialect_info *dialect = weft_parser_at(parser, WEFT_TOKEN_WORD) ? parser->custom_dialect : NULL;
  for (uint32_t i = 0; dialect && i < dialect->attrs.count; i++) {
    const weft_definition *type = &dialect->attrs.items[i]->definition;
    if (type->traits & WEFT_TRAIT_BARE && weft_str_is(parser->token.text, weft_bare_name(type)))
      return dialect->attrs.items[i];
  }
  return NULL;
}

// ---- Enums

// A case is a word, or that word in quotes.
static weft_str case_name(const weft_parser *parser) {
  weft_str text = parser->token.text;
  return weft_parser_at(parser, WEFT_TOKEN_STRING) ? (weft_str){text.data + 1, text.size - 2} : text;
}

static void report_case(weft_parser *parser, const weft_enum_info *enumeration) {
  weft_suggestion suggestion = {.typed = case_name(parser)};
  weft_buffer names = {.heap = &parser->context->heap};
  weft_enum_suggest(enumeration, &suggestion);
  for (uint32_t i = 0; i < enumeration->cases.count; i++)
    weft_buffer_format(&names, "%s%s", i ? ", " : "", enumeration->cases.items[i].name);
  weft_parser_report(parser, weft_parser_position(parser), "expected one of %.*s%s",
                     WEFT_STR_ARG(weft_buffer_text(&names)), weft_suggest_text(&suggestion));
  weft_buffer_free(&names);
}

static const weft_attr *parse_keyword(weft_parser *parser, const weft_constraint *constraint) {
  const weft_enum_info *enumeration = constraint->enumeration;
  weft_literal value = {.constraint = constraint};
  do {
    const weft_enum_case *option = weft_enum_find(enumeration, case_name(parser));
    if (!option) {
      report_case(parser, enumeration);
      return NULL;
    }
    value.number |= option->value;
    value.text = constraint->first ? NULL : option->name;
    weft_parser_advance(parser);
  } while (enumeration->separator && weft_parser_accept(parser, strchr(enumeration->separator, ',') ? ',' : '|'));
  return weft_literal_attr(parser->context, &value);
}

// ---- Words and plain values

static const weft_attr *parse_word(weft_parser *parser) {
  weft_str word = {weft_parser_position(parser), 0};
  if (weft_parser_at(parser, WEFT_TOKEN_STRING)) {
    word = weft_parser_unquote(parser, parser->token.text);
    weft_parser_advance(parser);
  } else if (weft_parser_at(parser, WEFT_TOKEN_WORD)) {
    while (weft_is_key_character(word.data[word.size]))
      word.size++;
    weft_parser_resume_at(parser, word.data + word.size);
  } else {
    weft_parser_expected(parser, "a word");
    return NULL;
  }
  return word.data ? weft_attr_string(parser->context, word) : NULL;
}

// The attribute with the trait NamesArgument that a constraint mentions, or NULL.
static const weft_attr_info *argument_attr(const weft_constraint *constraint) {
  if (!constraint)
    return NULL;
  if (constraint->kind == WEFT_IS_DECLARED)
    return constraint->declared->definition.traits & WEFT_TRAIT_NAMES_ARGUMENT ? constraint->declared : NULL;
  const weft_attr_info *first = argument_attr(constraint->first);
  return first ? first : argument_attr(constraint->second);
}

static const weft_attr *parse_argument(weft_parser *parser, const weft_attr_info *info) {
  int64_t position = weft_parse_argument_position(parser, parser->draft);
  if (position < 0)
    return NULL;
  return weft_literal_attr(parser->context,
                           &(weft_literal){&(weft_constraint){WEFT_IS_DECLARED, .declared = info}, .number = position});
}

static const weft_attr *parse_plain(weft_parser *parser, const weft_attr_info *arguments);
const weft_attr *weft_parse_plain(weft_parser *parser) { return parse_plain(parser, NULL); }

static const weft_attr *parse_plain_container(weft_parser *parser, const weft_attr_info *arguments) {
  if (weft_parser_at(parser, '{')) {
    weft_entry_vector entries = {0};
    return weft_parse_entries_with(parser, &entries, weft_parse_plain)
               ? weft_attr_dict(parser->context, entries.items, entries.count)
               : NULL;
  }
  weft_attr_vector items = {0};
  weft_parser_advance(parser);
  for (bool more = !weft_parser_at(parser, ']'); more; more = weft_parser_accept(parser, ',')) {
    const weft_attr *item = parse_plain(parser, arguments);
    if (!item || !WEFT_PUSH(parser->scratch, items, item))
      return NULL;
  }
  return weft_parser_expect(parser, ']', "',' or ']'")
             ? weft_attr_array(parser->context, (weft_attr_list){items.items, items.count})
             : NULL;
}

static const weft_attr *parse_plain(weft_parser *parser, const weft_attr_info *arguments) {
  if (arguments && weft_parser_at(parser, WEFT_TOKEN_VALUE))
    return parse_argument(parser, arguments);
  if (weft_parser_at(parser, WEFT_TOKEN_WORD) && !weft_parser_at_attr(parser))
    return parse_word(parser);
  if (!weft_parser_at(parser, '{') && !weft_parser_at(parser, '['))
    return weft_parse_attr(parser, NULL);
  if (!weft_parser_enter(parser))
    return NULL;
  const weft_attr *container = parse_plain_container(parser, arguments);
  weft_parser_leave(parser);
  return container;
}

// ---- Numbers

static const weft_type *scalar_type(weft_parser *parser, const weft_op_draft *draft,
                                    const weft_constraint *constraint) {
  weft_datum type = weft_constraint_types(&draft->scope, constraint);
  if (type.kind == WEFT_DATUM_ATTR && type.attr->kind <= WEFT_TYPE_FLOAT)
    return type.attr;
  weft_parser_report(parser, weft_parser_position(parser),
                     "there can be no number here, as %s is not an integer or float type", constraint->summary);
  return NULL;
}

// A number that is printed with no sign must read back whatever the signedness of its type.
static const weft_attr *parse_unsigned(weft_parser *parser, const weft_type *type) {
  if (!type || type->kind != WEFT_TYPE_INTEGER)
    return type ? weft_parse_scalar(parser, type) : NULL;
  const weft_attr *bits =
      weft_parse_scalar(parser, weft_type_integer(parser->context, weft_type_width(type), WEFT_SIGNLESS));
  return bits ? weft_attr_of_bits(parser->context, type, weft_attr_words(bits)) : NULL;
}

static const weft_attr *parse_brackets(weft_parser *parser, const weft_type *type) {
  weft_attr_vector items = {0};
  if (!type || !weft_parser_expect(parser, '[', "'['"))
    return NULL;
  for (bool more = !weft_parser_at(parser, ']'); more; more = weft_parser_accept(parser, ',')) {
    const weft_attr *item = weft_parse_scalar(parser, type);
    if (!item || !WEFT_PUSH(parser->scratch, items, item))
      return NULL;
  }
  return weft_parser_expect(parser, ']', "',' or ']'")
             ? weft_attr_dense_array(parser->context, type, (weft_attr_list){items.items, items.count})
             : NULL;
}

// ---- Forms

static const weft_attr *parse_by_hook(weft_parser *parser, const weft_op_draft *draft, const weft_syntax_hook *hook) {
  if (hook->parse)
    return hook->parse(parser, draft->slots);
  weft_parser_report(parser, weft_parser_position(parser),
                     "reading this needs the C hook '%s_parse', so the dialect must be compiled", hook->name);
  return NULL;
}

static const weft_attr *parse_short(weft_parser *parser, const weft_op_draft *draft, const weft_syntax *element) {
  const weft_constraint *constraint = element->constraint;
  switch (element->form) {
  case WEFT_FORM_UNTYPED: {
    const weft_type *type = scalar_type(parser, draft, constraint);
    return type ? weft_parse_scalar(parser, type) : NULL;
  }
  case WEFT_FORM_UNSIGNED: return parse_unsigned(parser, scalar_type(parser, draft, constraint));
  case WEFT_FORM_BRACKETS: return parse_brackets(parser, scalar_type(parser, draft, constraint));
  case WEFT_FORM_QUOTED:
  case WEFT_FORM_KEYWORD: return parse_keyword(parser, constraint);
  case WEFT_FORM_STRIPPED: return parse_parameters(parser, constraint->declared, weft_parser_position(parser), true);
  case WEFT_FORM_SYMBOL: return weft_parse_symbol_name(parser);
  case WEFT_FORM_WORD: return parse_word(parser);
  default: return parse_by_hook(parser, draft, element->hook);
  }
}

const weft_attr *weft_parse_form(weft_parser *parser, const weft_op_draft *draft, const weft_syntax *element) {
  const char *position = weft_parser_position(parser);
  weft_form form = element->form;
  // The full spelling is as good as the short one.
  bool is_full = (form == WEFT_FORM_STRIPPED && weft_parser_at(parser, WEFT_TOKEN_HASH)) ||
                 (form == WEFT_FORM_BRACKETS && weft_parser_at_word(parser, "array"));
  if (form != WEFT_FORM_USUAL && form != WEFT_FORM_PLAIN && !is_full)
    return parse_short(parser, draft, element);
  if (weft_parser_at(parser, WEFT_TOKEN_STRING) && element->constraint->kinds == WEFT_KIND_BIT(WEFT_ATTR_STRING))
    return parse_word(parser); // a `string` has no type, so a colon after it is not its own
  const weft_attr *attr =
      form == WEFT_FORM_PLAIN ? parse_plain(parser, argument_attr(element->constraint)) : weft_parse_attr(parser, NULL);
  if (!attr || is_full || element->constraint->kinds & WEFT_KIND_BIT(attr->kind))
    return attr;
  const weft_field *field = &draft->definition->slots.items[element->field.index];
  weft_parser_report(parser, position, "the '%s' of '%s' must be %s", field->name, draft->definition->name,
                     field->constraint->summary);
  return NULL;
}

// The kinds of attribute that a token can start, where that is only a few.
static uint64_t kinds_started_by(const weft_parser *parser) {
  switch (parser->token.kind) {
  case WEFT_TOKEN_STRING: return WEFT_KIND_BIT(WEFT_ATTR_STRING);
  case WEFT_TOKEN_SYMBOL: return WEFT_KIND_BIT(WEFT_ATTR_SYMBOL);
  case '{': return WEFT_KIND_BIT(WEFT_ATTR_DICT);
  case '[': return WEFT_KIND_BIT(WEFT_ATTR_ARRAY);
  case '-':
  case WEFT_TOKEN_INTEGER:
  case WEFT_TOKEN_FLOAT: return WEFT_KIND_BIT(WEFT_ATTR_INTEGER) | WEFT_KIND_BIT(WEFT_ATTR_FLOAT);
  default:
    if (weft_parser_at_type(parser))
      return WEFT_KIND_BIT(WEFT_TYPE_DIALECT + 1) - 1;
    if (weft_parser_at_word(parser, "loc"))
      return WEFT_LOCATION_KINDS;
    return weft_parser_at_attr(parser) ? ~UINT64_C(0) : 0;
  }
}

bool weft_parser_at_form(const weft_parser *parser, const weft_syntax *element) {
  const weft_constraint *constraint = element->constraint;
  bool at_word = weft_parser_at(parser, WEFT_TOKEN_WORD);
  switch (element->form) {
  case WEFT_FORM_UNTYPED:
  case WEFT_FORM_UNSIGNED:
    return at_word ? weft_parser_at_word(parser, "true") || weft_parser_at_word(parser, "false")
                   : kinds_started_by(parser) == (WEFT_KIND_BIT(WEFT_ATTR_INTEGER) | WEFT_KIND_BIT(WEFT_ATTR_FLOAT));
  case WEFT_FORM_BRACKETS: return weft_parser_at(parser, '[');
  case WEFT_FORM_QUOTED: return weft_parser_at(parser, WEFT_TOKEN_STRING);
  case WEFT_FORM_KEYWORD: return at_word && weft_enum_find(constraint->enumeration, parser->token.text);
  case WEFT_FORM_STRIPPED:
    return weft_parser_at(parser, WEFT_TOKEN_HASH) || weft_parser_at_syntax(parser, constraint->declared->short_syntax);
  case WEFT_FORM_SYMBOL: return weft_parser_at(parser, WEFT_TOKEN_SYMBOL);
  case WEFT_FORM_WORD: return at_word || weft_parser_at(parser, WEFT_TOKEN_STRING);
  case WEFT_FORM_PLAIN:
    if (weft_parser_at(parser, WEFT_TOKEN_VALUE))
      return argument_attr(constraint) != NULL;
    if (at_word && !weft_parser_at_attr(parser))
      return (constraint->kinds & WEFT_KIND_BIT(WEFT_ATTR_STRING)) != 0;
    if (at_word && !(constraint->kinds & ~WEFT_KIND_BIT(WEFT_ATTR_DICT) & ~WEFT_KIND_BIT(WEFT_ATTR_ARRAY)))
      return false;
    return (kinds_started_by(parser) & constraint->kinds) != 0;
  default: return (kinds_started_by(parser) & constraint->kinds) != 0;
  }
}
