// parse_extended.c: reads the types and attributes of dialects.
//
//   extended ::= sigil alias | sigil dialect `.` name body? | sigil dialect body
//   body     ::= `<` any text in which brackets and quotes are balanced `>`, with no space before it
//
// The sigil is `!` for a type and `#` for an attribute. `!d.name<x>` and `!d<name<x>>` are two spellings of one type.
// If the dialect is registered, the name finds a declaration, whose syntax says how to read the rest. If not, the text
// is kept as it is.
#include "support/suggest.h"
#include "text/builtin/parse.h"

// The parts of `!dialect.name`.
typedef struct extended_name {
  const char *position;
  bool is_type, has_dot;
  weft_str dialect, name;
} extended_name;

static extended_name split_name(weft_str token) {
  const char *start = token.data + 1, *end = token.data + token.size, *dot = memchr(start, '.', token.size - 1);
  const char *name = dot ? dot + 1 : end;
  return (extended_name){.position = token.data,
                         .is_type = token.data[0] == '!',
                         .has_dot = dot != NULL,
                         .dialect = {start, (size_t)((dot ? dot : end) - start)},
                         .name = {name, (size_t)(end - name)}};
}

static const char *noun(const extended_name *name) { return name->is_type ? "type" : "attribute"; }

bool weft_parser_at_alias(const weft_parser *parser) {
  weft_str token = parser->token.text;
  return token.data[token.size] != '<' && !memchr(token.data, '.', token.size);
}

// ---- Registered dialects

static const weft_attr *reject_unknown_name(weft_parser *parser, const weft_dialect_info *dialect,
                                            const extended_name *name) {
  weft_suggestion suggestion = {.typed = name->name};
  for (uint32_t i = 0; i < dialect->attrs.count; i++)
    if (dialect->attrs.items[i]->is_type == name->is_type)
      weft_suggest_consider(&suggestion, weft_str_of(weft_definition_short_name(&dialect->attrs.items[i]->definition)));
  return weft_parser_reject(parser, name->name.data, "the dialect '%s' has no %s '%.*s'%s", dialect->name, noun(name),
                            WEFT_STR_ARG(name->name), weft_suggest_text(&suggestion));
}

static const weft_attr *parse_registered(weft_parser *parser, const weft_dialect_info *dialect, extended_name *name) {
  if (!name->has_dot) {
    weft_parser_resume_at(parser, name->name.data + 1); // behind the '<'
    if (!weft_parser_at(parser, WEFT_TOKEN_WORD))
      return weft_parser_reject(parser, weft_parser_position(parser), "expected the name of %s of the dialect '%s'",
                                name->is_type ? "a type" : "an attribute", dialect->name);
    name->name = parser->token.text;
  }
  const weft_attr_info *info = weft_dialect_find_attr(dialect, name->name, name->is_type);
  if (!info)
    return reject_unknown_name(parser, dialect, name);
  weft_parser_advance(parser);
  const weft_attr *attr = weft_parse_declared(parser, info, name->position);
  return attr && (name->has_dot || weft_parser_expect(parser, '>', "'>' to match the one after the dialect's name"))
             ? attr
             : NULL;
}

// ---- Unregistered dialects

static char closing_bracket(char opening) {
  switch (opening) {
  case '<': return '>';
  case '(': return ')';
  case '[': return ']';
  case '{': return '}';
  default: return '\0';
  }
}

// Returns the end of the string that starts at `cursor`, or NULL if it is malformed.
static const char *skip_string(weft_parser *parser, const char *cursor) {
  weft_parser_resume_at(parser, cursor);
  if (weft_parser_at(parser, WEFT_TOKEN_STRING))
    return cursor + parser->token.text.size;
  weft_parser_unexpected(parser, "a string");
  return NULL;
}

// Returns the end of the body that starts at `start`, or NULL.
static const char *skip_body(weft_parser *parser, const char *start) {
  WEFT_VECTOR(char) awaited = {0};
  if (!WEFT_PUSH(parser->scratch, awaited, '>'))
    return NULL;
  const char *cursor = start + 1;
  do {
    char c = *cursor++, closing = closing_bracket(c);
    if (closing) {
      if (!WEFT_PUSH(parser->scratch, awaited, closing))
        return NULL;
    } else if (c == '"') {
      cursor = skip_string(parser, cursor - 1);
    } else if (c == '-' && *cursor == '>') {
      cursor++;
    } else if ((c == '>' || c == ')' || c == ']' || c == '}' || c == '\0') && c != awaited.items[--awaited.count]) {
      bool is_at_end = cursor > parser->source->text.data + parser->source->text.size;
      weft_parser_report(parser, weft_parser_position(parser),
                         "the brackets here are not balanced: a '%c' is missing%s", awaited.items[awaited.count],
                         is_at_end ? "; was the file cut short?" : "");
      return NULL;
    }
  } while (cursor && awaited.count);
  return cursor;
}

// A copy of `text` whose lines end in LF, even if the file's end in CRLF. `data` is NULL if memory ran out.
static weft_str with_plain_line_ends(weft_parser *parser, weft_str text) {
  char *copy = weft_arena_allocate(parser->scratch, text.size);
  size_t size = 0;
  for (size_t i = 0; copy && i < text.size; i++)
    if (text.data[i] != '\r' || text.data[i + 1] != '\n')
      copy[size++] = text.data[i];
  return (weft_str){copy, size};
}

// Takes the current token and its body, and returns the text that the dialect would be given. `data` is NULL on
// failure.
static weft_str parse_opaque_text(weft_parser *parser, const extended_name *name) {
  const char *start = name->name.data, *end = start + name->name.size;
  if (*end == '<' && !(end = skip_body(parser, end)))
    return (weft_str){0};
  weft_parser_resume_at(parser, end);
  size_t brackets = name->has_dot ? 0 : 1;
  return with_plain_line_ends(parser, (weft_str){start + brackets, (size_t)(end - start) - 2 * brackets});
}

static bool check_unregistered(weft_parser *parser, const extended_name *name) {
  if (!weft_is_word(name->dialect))
    return weft_parser_error(parser, name->position, "'%.*s' cannot be the name of a dialect",
                             WEFT_STR_ARG(name->dialect));
  if (parser->context->allows_unregistered)
    return true;
  weft_suggestion suggestion = {.typed = name->dialect};
  for (uint32_t i = 0; i < parser->context->dialects.count; i++)
    weft_suggest_consider(&suggestion, weft_str_of(parser->context->dialects.items[i]->name));
  const char *advice = weft_suggest_text(&suggestion);
  return weft_parser_error(parser, name->position, "this %s is of the unknown dialect '%.*s'%s", noun(name),
                           WEFT_STR_ARG(name->dialect),
                           *advice ? advice : "; --allow-unregistered-dialect lets it through");
}

static const weft_attr *parse_opaque(weft_parser *parser, const extended_name *name, const weft_type *type) {
  weft_str text = parse_opaque_text(parser, name);
  if (text.size && text.data[text.size - 1] == '-') // it would be printed in brackets, and end with an arrow
    return weft_parser_reject(parser, name->position, "the name of this %s cannot end with '-'", noun(name));
  if (!text.data || (!name->is_type && !weft_parse_optional_type(parser, &type)) || !check_unregistered(parser, name))
    return NULL;
  const weft_attr *dialect = weft_attr_string(parser->context, name->dialect);
  weft_attr_parts parts = {.kind = name->is_type ? WEFT_TYPE_OPAQUE : WEFT_ATTR_OPAQUE,
                           .type = type,
                           .children = {&dialect, 1},
                           .bytes = text};
  return dialect ? weft_attr_intern(parser->context, &parts) : NULL;
}

// ---- Aliases, and the choice between the three

static const weft_attr *parse_typed_alias(weft_parser *parser, const weft_type *type) {
  weft_str name = parser->token.text;
  const weft_attr *attr = weft_parse_alias(parser);
  const weft_type *actual = attr && type ? weft_attr_value_type(attr) : NULL;
  if (actual && actual != type)
    return weft_parser_reject(parser, name.data, "'%.*s' has type '%s', but '%s' is needed here", WEFT_STR_ARG(name),
                              weft_attr_text(parser->context, actual), weft_attr_text(parser->context, type));
  return attr;
}

// Whether a partial dialect leaves the name out. In `#dialect<name ...>` that is the first word of the body.
static bool is_left_out(const weft_dialect_info *dialect, const extended_name *name) {
  weft_str word = name->name;
  if (!name->has_dot) {
    word.data += 1 + strspn(word.data + 1, " \t\r\n");
    word.size = strcspn(word.data, " \t\r\n<>()[]{},:=\"");
  }
  return dialect->is_partial && !weft_dialect_find_attr(dialect, word, name->is_type);
}

const weft_attr *weft_parse_extended(weft_parser *parser, const weft_type *type) {
  if (weft_parser_at_alias(parser))
    return parse_typed_alias(parser, type);
  extended_name name = split_name(parser->token.text);
  const weft_dialect_info *dialect = weft_context_find_dialect(parser->context, name.dialect);
  if (!dialect || (parser->context->allows_unregistered && is_left_out(dialect, &name)))
    return parse_opaque(parser, &name, type);
  return parse_registered(parser, dialect, &name);
}
