// parse_definitions.c: the names that last to the end of a source: aliases, and the numbers of distinct attributes.
//
//   definition ::= `#` name `=` attribute | `!` name `=` type | metadata
//   distinct   ::= `distinct[` integer `]<` attribute? `>`
//
// An alias is defined before its uses, with one exception: the location of an op or argument may name one that is
// defined further down. Such a location is reserved at its first use, and settled at the end of the source.
#include "text/builtin/parse.h"

// An alias that is the whole location of an op or argument.
typedef struct location_alias {
  weft_str name; // at its first use
  weft_loc loc;
} location_alias;

struct weft_definitions {
  weft_map aliases;                          // to terms, by name with its sigil
  weft_map locations;                        // to location_alias, by the same name
  WEFT_VECTOR(const location_alias *) early; // those that were used before their definition
  weft_map distinct;                         // to attributes, by their number in the text as an attribute
};

// Returns NULL if memory runs out.
static struct weft_definitions *definitions_of(weft_parser *parser) {
  if (!parser->definitions)
    parser->definitions = WEFT_NEW(&parser->arena, struct weft_definitions, 1);
  return parser->definitions;
}

// ---- Aliases

static const weft_attr *find_alias(const weft_parser *parser, weft_str name) {
  return parser->definitions ? weft_map_get_text(&parser->definitions->aliases, name) : NULL;
}

const weft_attr *weft_parse_alias(weft_parser *parser) {
  weft_str name = parser->token.text;
  const weft_attr *term = find_alias(parser, name);
  if (!term)
    return weft_parser_reject(parser, name.data, "the alias '%.*s' is not defined above", WEFT_STR_ARG(name));
  weft_parser_advance(parser);
  return term;
}

static bool parse_alias_definition(weft_parser *parser) {
  weft_str name = parser->token.text;
  if (find_alias(parser, name))
    return weft_parser_error(parser, name.data, "the alias '%.*s' is already defined", WEFT_STR_ARG(name));
  if (memchr(name.data, '.', name.size))
    return weft_parser_error(parser, name.data, "an alias cannot have a '.' in its name; that is for dialects");
  weft_parser_advance(parser);
  if (!weft_parser_expect(parser, '=', "'=' after the name of the alias"))
    return false;
  const weft_attr *term = name.data[0] == '!' ? weft_parse_type(parser) : weft_parse_attr(parser, NULL);
  return term && definitions_of(parser) && weft_map_set_text(&parser->definitions->aliases, &parser->arena, name, term);
}

bool weft_parser_at_definition(const weft_parser *parser) {
  return weft_parser_at(parser, WEFT_TOKEN_HASH) || weft_parser_at(parser, WEFT_TOKEN_BANG) ||
         weft_parser_at(parser, WEFT_TOKEN_METADATA_OPEN);
}

bool weft_parse_definition(weft_parser *parser) {
  return weft_parser_at(parser, WEFT_TOKEN_METADATA_OPEN) ? weft_parse_metadata(parser)
                                                          : parse_alias_definition(parser);
}

// ---- Aliases for locations

static bool settle(weft_parser *parser, const location_alias *alias) {
  const weft_attr *location = find_alias(parser, alias->name);
  if (!location)
    return weft_parser_error(parser, alias->name.data, "the alias '%.*s' is never defined", WEFT_STR_ARG(alias->name));
  if (!weft_attr_is_loc(location))
    return weft_parser_error(parser, alias->name.data, "the alias '%.*s' stands for '%s', which is not a location",
                             WEFT_STR_ARG(alias->name), weft_attr_text(parser->context, location));
  weft_loc_settle(parser->context, alias->loc, location);
  return true;
}

static const location_alias *add_location_alias(weft_parser *parser, weft_str name) {
  struct weft_definitions *definitions = parser->definitions;
  location_alias *alias = WEFT_NEW(&parser->arena, location_alias, 1);
  if (!alias)
    return NULL;
  *alias = (location_alias){name, weft_loc_reserve(parser->context)};
  if (alias->loc == WEFT_LOC_UNKNOWN || !weft_map_set_text(&definitions->locations, &parser->arena, name, alias))
    return NULL;
  if (find_alias(parser, name))
    return settle(parser, alias) ? alias : NULL;
  return WEFT_PUSH(&parser->arena, definitions->early, alias) ? alias : NULL;
}

bool weft_parse_location_alias(weft_parser *parser, weft_loc *loc) {
  if (!definitions_of(parser))
    return false;
  const location_alias *alias = weft_map_get_text(&parser->definitions->locations, parser->token.text);
  if (!alias && !(alias = add_location_alias(parser, parser->token.text)))
    return false;
  *loc = alias->loc;
  weft_parser_advance(parser);
  return true;
}

bool weft_parser_finish_definitions(weft_parser *parser) {
  for (uint32_t i = 0; parser->definitions && i < parser->definitions->early.count; i++)
    if (!settle(parser, parser->definitions->early.items[i]))
      return false;
  return true;
}

// ---- Distinct attributes

// Returns the distinct attribute that has this number in the text. Its first use creates it.
static const weft_attr *find_or_add_distinct(weft_parser *parser, uint64_t number, const weft_attr *referent) {
  weft_context *context = parser->context;
  const weft_attr *key = weft_attr_of_bits(context, weft_type_index(context), &number);
  if (!key || !definitions_of(parser))
    return NULL;
  const weft_attr *distinct = weft_map_get(&parser->definitions->distinct, key);
  if (distinct)
    return distinct;
  weft_attr_parts parts = {.kind = WEFT_ATTR_DISTINCT, .number = context->distinct_count++, .children = {&referent, 1}};
  distinct = weft_attr_intern(context, &parts);
  return distinct && weft_map_set(&parser->definitions->distinct, &parser->arena, key, distinct) ? distinct : NULL;
}

const weft_attr *weft_parse_distinct(weft_parser *parser, const weft_type *type) {
  const char *position = weft_parser_position(parser);
  uint64_t number;
  weft_parser_advance(parser);
  if (!weft_parser_expect(parser, '[', "'[' after 'distinct'") ||
      !weft_parse_natural(parser, UINT64_MAX, "the number of a distinct attribute", &number) ||
      !weft_parser_expect(parser, ']', "']' after the number of the distinct attribute") ||
      !weft_parser_expect(parser, '<', "'<' before the attribute that is made distinct"))
    return NULL;
  const weft_attr *referent =
      weft_parser_at(parser, '>') ? weft_attr_unit(parser->context) : weft_parse_attr(parser, type);
  if (!referent || !weft_parser_expect(parser, '>', "'>' to end the distinct attribute"))
    return NULL;
  const weft_attr *distinct = find_or_add_distinct(parser, number, referent);
  if (distinct && distinct->children[0] != referent)
    return weft_parser_reject(parser, position, "the distinct attribute with this number already refers to '%s'",
                              weft_attr_text(parser->context, distinct->children[0]));
  return distinct;
}
