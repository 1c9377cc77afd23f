// parse_metadata.c: reads the metadata of a file into the context's resources.
//
//   metadata ::= `{-#` sections? `#-}`
//   section  ::= (`dialect_resources` | `external_resources`) `:` `{` groups? `}`
//   group    ::= owner `:` `{` entries? `}`
//   entry    ::= key `:` (blob | string | `true` | `false`)
//
// A blob is a string of hexadecimal digits, whose first four bytes are the alignment of the rest.
#include "text/builtin/parse.h"

// The section and group that are being read.
typedef struct place {
  bool is_external;
  weft_str owner;
} place;

typedef bool item_reader(weft_parser *parser, place where);

static bool parse_items(weft_parser *parser, place where, item_reader *parse_item, int closing, const char *what) {
  for (bool more = !weft_parser_at(parser, closing); more; more = weft_parser_accept(parser, ','))
    if (!parse_item(parser, where))
      return false;
  return weft_parser_expect(parser, closing, what);
}

static bool parse_opening(weft_parser *parser) {
  return weft_parser_expect(parser, ':', "':' after the name") &&
         weft_parser_expect(parser, '{', "'{' to start the resources");
}

bool weft_parse_resource_key(weft_parser *parser, weft_str *key) {
  weft_token token = parser->token;
  if (!weft_parser_accept(parser, WEFT_TOKEN_WORD) && !weft_parser_accept(parser, WEFT_TOKEN_STRING))
    return weft_parser_unexpected(parser, "the key of a resource");
  *key = token.kind == WEFT_TOKEN_WORD ? token.text : weft_parser_unquote(parser, token.text);
  return key->data != NULL;
}

static bool decode_blob(weft_parser *parser, weft_resource *blob) {
  const char *position = weft_parser_position(parser);
  weft_str bytes = weft_parser_decode_hex(parser, parser->token);
  if (!bytes.data)
    return false;
  if (bytes.size < sizeof blob->alignment)
    return weft_parser_error(parser, position, "a blob must start with four bytes that give its alignment");
  memcpy(&blob->alignment, bytes.data, sizeof blob->alignment);
  if (blob->alignment & (blob->alignment - 1))
    return weft_parser_error(parser, position, "the alignment of a blob must be a power of two, not %u",
                             blob->alignment);
  blob->kind = WEFT_RESOURCE_BLOB;
  blob->data = (weft_str){bytes.data + sizeof blob->alignment, bytes.size - sizeof blob->alignment};
  if (!blob->data.size) // nothing to align
    blob->alignment = 0;
  return true;
}

// Decodes the current token as the value of an external resource.
static bool decode_external(weft_parser *parser, weft_resource *resource) {
  weft_str text = parser->token.text;
  if (weft_parser_at_bool(parser)) {
    resource->kind = WEFT_RESOURCE_BOOL;
    resource->data = text;
    return true;
  }
  if (!weft_parser_at(parser, WEFT_TOKEN_STRING))
    return weft_parser_unexpected(parser, "the value of a resource: a string, 'true' or 'false'");
  if (text.data[1] == '0' && text.data[2] == 'x')
    return decode_blob(parser, resource);
  resource->kind = WEFT_RESOURCE_STRING;
  resource->data = weft_parser_unquote(parser, text);
  return resource->data.data != NULL;
}

static bool add_blob(weft_parser *parser, weft_resource blob) {
  const weft_resources *resources = &parser->context->resources;
  const weft_resource *other = resources->spans_files ? weft_map_get_text(&resources->blobs, blob.key) : NULL;
  if (other && (other->alignment != blob.alignment || !weft_str_equal(other->data, blob.data)))
    return weft_parser_error(parser, weft_parser_position(parser), "the resource '%.*s' already has other contents",
                             WEFT_STR_ARG(blob.key));
  return weft_resources_add_blob(parser->context, blob);
}

static bool add_resource(weft_parser *parser, place where, weft_resource resource) {
  weft_context *context = parser->context;
  if (!where.is_external && weft_str_is(where.owner, "builtin"))
    return add_blob(parser, resource);
  weft_resource_groups *groups = where.is_external ? &context->resources.external : &context->resources.unregistered;
  return weft_resources_add(context, groups, where.owner, resource);
}

static bool parse_entry(weft_parser *parser, place where) {
  weft_arena_mark mark = weft_arena_save(parser->scratch);
  weft_resource resource = {0};
  if (!weft_parse_resource_key(parser, &resource.key) || !weft_parser_expect(parser, ':', "':' after the key") ||
      !(where.is_external ? decode_external : decode_blob)(parser, &resource) || !add_resource(parser, where, resource))
    return false;
  weft_arena_rewind(parser->scratch, mark);
  weft_parser_advance(parser);
  return true;
}

// Of the registered dialects, only the builtin one has resources.
static bool check_dialect(weft_parser *parser, weft_str name) {
  if (weft_str_is(name, "builtin"))
    return true;
  if (weft_context_find_dialect(parser->context, name))
    return weft_parser_error(parser, weft_parser_position(parser), "the dialect '%.*s' has no resources",
                             WEFT_STR_ARG(name));
  return parser->context->allows_unregistered ||
         weft_parser_error(parser, name.data, "these resources are of the unknown dialect '%.*s'", WEFT_STR_ARG(name));
}

static bool parse_group(weft_parser *parser, place where) {
  where.owner = parser->token.text;
  if (!weft_parser_accept(parser, WEFT_TOKEN_WORD))
    return weft_parser_unexpected(parser, "the name of the owner of some resources");
  return parse_opening(parser) && (where.is_external || check_dialect(parser, where.owner)) &&
         parse_items(parser, where, parse_entry, '}', "',' or '}' in the resources");
}

static bool parse_section(weft_parser *parser, place where) {
  where.is_external = weft_parser_accept_word(parser, "external_resources");
  if (!where.is_external && !weft_parser_accept_word(parser, "dialect_resources"))
    return weft_parser_unexpected(parser, "'dialect_resources' or 'external_resources'");
  return parse_opening(parser) && parse_items(parser, where, parse_group, '}', "',' or '}' in the resources");
}

bool weft_parse_metadata(weft_parser *parser) {
  weft_parser_advance(parser);
  return parse_items(parser, (place){0}, parse_section, WEFT_TOKEN_METADATA_CLOSE, "',' or '#-}' in the metadata");
}
