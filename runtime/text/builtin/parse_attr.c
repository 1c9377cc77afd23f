// parse_attr.c: picks the reader of an attribute, and reads strings, symbols, arrays and dictionaries.
//
// Every term that can hold others is read through weft_parse_nested, so that is the one place that enforces the limits
// and gives back scratch memory.
#include "text/builtin/parse.h"

const weft_attr *weft_parser_check_limits(weft_parser *parser, const weft_attr *term, const char *position) {
  if (term && term->depth > WEFT_NESTING_LIMIT)
    return weft_parser_reject(parser, position, "written out in full, this is nested past the limit of %d levels",
                              WEFT_NESTING_LIMIT);
  if (term && term->weight > WEFT_EXPANSION_LIMIT)
    return weft_parser_reject(parser, position, "written out in full, this is past the limit of %d parts",
                              WEFT_EXPANSION_LIMIT);
  return term;
}

const weft_attr *weft_parse_nested(weft_parser *parser, weft_reader *read, const weft_type *type) {
  const char *position = weft_parser_position(parser);
  if (!weft_parser_enter(parser))
    return NULL;
  weft_arena_mark mark = weft_arena_save(parser->scratch);
  const weft_attr *term = read(parser, type);
  weft_arena_rewind(parser->scratch, mark);
  weft_parser_leave(parser);
  return weft_parser_check_limits(parser, term, position);
}

bool weft_parser_open(weft_parser *parser) {
  weft_str keyword = parser->token.text;
  weft_parser_advance(parser);
  if (weft_parser_accept(parser, '<'))
    return true;
  const char *what = weft_arena_format(parser->scratch, "'<' after '%.*s'", WEFT_STR_ARG(keyword));
  return what && weft_parser_expected(parser, what);
}

// ---- Strings and symbols

bool weft_parse_optional_type(weft_parser *parser, const weft_type **type) {
  if (!*type && weft_parser_accept(parser, ':') && !(*type = weft_parse_type(parser)))
    return false;
  if (weft_attr_is(*type, WEFT_TYPE_NONE))
    *type = NULL;
  return true;
}

const weft_attr *weft_parse_string(weft_parser *parser) {
  weft_str text = weft_parser_unquote(parser, parser->token.text);
  weft_parser_advance(parser);
  return text.data ? weft_attr_string(parser->context, text) : NULL;
}

static const weft_attr *parse_typed_string(weft_parser *parser, const weft_type *type) {
  weft_str text = weft_parser_unquote(parser, parser->token.text);
  weft_parser_advance(parser);
  if (!text.data || !weft_parse_optional_type(parser, &type))
    return NULL;
  return weft_attr_intern(parser->context, &(weft_attr_parts){.kind = WEFT_ATTR_STRING, .type = type, .bytes = text});
}

// Takes `::`, which is two tokens. A colon alone belongs to what follows the symbol.
static bool accept_path_separator(weft_parser *parser) {
  if (!weft_parser_at(parser, ':'))
    return false;
  weft_token next;
  weft_lex(weft_parser_position(parser) + 1, parser->source->text.data + parser->source->text.size, &next);
  if (next.kind == ':')
    weft_parser_resume_at(parser, next.text.data + 1);
  return next.kind == ':';
}

static const weft_attr *parse_symbol(weft_parser *parser, const weft_type *unused) {
  (void)unused;
  weft_attr_vector path = {0};
  do {
    if (!weft_parser_at(parser, WEFT_TOKEN_SYMBOL))
      return weft_parser_reject(parser, weft_parser_position(parser), "expected '@name' after '::'");
    const weft_attr *name = weft_parse_symbol_name(parser);
    if (!name || !WEFT_PUSH(parser->scratch, path, name))
      return NULL;
  } while (accept_path_separator(parser));
  weft_attr_parts parts = {.kind = WEFT_ATTR_SYMBOL, .children = {path.items, path.count}};
  return weft_attr_intern(parser->context, &parts);
}

// ---- Arrays and dictionaries

static const weft_attr *parse_array(weft_parser *parser, const weft_type *unused) {
  (void)unused;
  weft_attr_vector items = {0};
  weft_parser_advance(parser);
  for (bool more = !weft_parser_at(parser, ']'); more; more = weft_parser_accept(parser, ',')) {
    const weft_attr *item = weft_parse_attr(parser, NULL);
    if (!item || !WEFT_PUSH(parser->scratch, items, item))
      return NULL;
  }
  if (!weft_parser_expect(parser, ']', "',' or ']' in the array"))
    return NULL;
  return weft_attr_array(parser->context, (weft_attr_list){items.items, items.count});
}

// The names in a dictionary so far. Most have few, which are searched faster than they are hashed.
typedef struct name_set {
  const weft_attr *first[8];
  uint32_t first_count;
  weft_map others;
} name_set;

static bool has_name(const name_set *names, const weft_attr *name) {
  for (uint32_t i = 0; i < names->first_count; i++)
    if (names->first[i] == name)
      return true;
  return names->others.count && weft_map_get(&names->others, name);
}

static bool add_name(name_set *names, weft_arena *arena, const weft_attr *name) {
  if (names->first_count == WEFT_COUNT(names->first))
    return weft_map_set(&names->others, arena, name, name);
  names->first[names->first_count++] = name;
  return true;
}

// Reads the name of an entry, and adds it to `names`.
static const weft_attr *parse_new_name(weft_parser *parser, name_set *names) {
  weft_token token = parser->token;
  if (token.kind != WEFT_TOKEN_WORD && token.kind != WEFT_TOKEN_STRING)
    return weft_parser_missing(parser, "the name of an attribute");
  weft_str text = token.kind == WEFT_TOKEN_WORD ? token.text : weft_parser_unquote(parser, token.text);
  const weft_attr *name = text.data ? weft_attr_string(parser->context, text) : NULL;
  if (!name)
    return NULL;
  if (!text.size)
    return weft_parser_reject(parser, token.text.data, "the name of an attribute cannot be empty");
  if (has_name(names, name))
    return weft_parser_reject(parser, token.text.data, "'%.*s' is already in this dictionary", WEFT_STR_ARG(text));
  weft_parser_advance(parser);
  return add_name(names, parser->scratch, name) ? name : NULL;
}

bool weft_parse_entries_with(weft_parser *parser, weft_entry_vector *entries,
                             const weft_attr *(*parse_value)(weft_parser *parser)) {
  if (!weft_parser_expect(parser, '{', "'{' to start a dictionary"))
    return false;
  name_set names = {0};
  for (bool more = !weft_parser_at(parser, '}'); more; more = weft_parser_accept(parser, ',')) {
    weft_named_attr entry = {.name = parse_new_name(parser, &names)};
    if (!entry.name)
      return false;
    entry.value = weft_parser_accept(parser, '=') ? parse_value(parser) : weft_attr_unit(parser->context);
    if (!entry.value || !WEFT_PUSH(parser->scratch, *entries, entry))
      return false;
  }
  return weft_parser_expect(parser, '}', "',' or '}' in the dictionary");
}

static const weft_attr *parse_any_attr(weft_parser *parser) { return weft_parse_attr(parser, NULL); }

bool weft_parse_entries(weft_parser *parser, weft_entry_vector *entries) {
  return weft_parse_entries_with(parser, entries, parse_any_attr);
}

static const weft_attr *parse_dictionary(weft_parser *parser, const weft_type *unused) {
  (void)unused;
  weft_entry_vector entries = {0};
  return weft_parse_entries(parser, &entries) ? weft_attr_dict(parser->context, entries.items, entries.count) : NULL;
}

// ---- Any attribute

static const weft_attr *parse_unit(weft_parser *parser, const weft_type *unused) {
  (void)unused;
  weft_parser_advance(parser);
  return weft_attr_unit(parser->context);
}

static const weft_attr *parse_bool(weft_parser *parser, const weft_type *unused) {
  (void)unused;
  bool value = weft_parser_at_word(parser, "true");
  weft_parser_advance(parser);
  return weft_attr_bool(parser->context, value);
}

static weft_reader *find_keyword_reader(weft_str word) {
  static const struct {
    char keyword[16];
    weft_reader *read;
  } readers[] = {
      {"true", parse_bool},
      {"false", parse_bool},
      {"dense", weft_parse_dense},
      {"array", weft_parse_dense_array},
      {"affine_map", weft_parse_affine_map},
      {"affine_set", weft_parse_affine_set},
      {"strided", weft_parse_strided},
      {"loc", weft_parse_location_attr},
      {"unit", parse_unit},
      {"sparse", weft_parse_sparse},
      {"dense_resource", weft_parse_dense_resource},
      {"distinct", weft_parse_distinct},
  };
  for (size_t i = 0; i < WEFT_COUNT(readers); i++)
    if (word.data[0] == readers[i].keyword[0] && weft_str_is(word, readers[i].keyword))
      return readers[i].read;
  return NULL;
}

// The reader of the attribute that starts at the current token, unless that is a type.
static weft_reader *find_reader(const weft_parser *parser) {
  switch (parser->token.kind) {
  case WEFT_TOKEN_INTEGER:
  case WEFT_TOKEN_FLOAT:
  case '-': return weft_parse_number;
  case WEFT_TOKEN_STRING: return parse_typed_string;
  case WEFT_TOKEN_SYMBOL: return parse_symbol;
  case WEFT_TOKEN_HASH: return weft_parse_extended;
  case '[': return parse_array;
  case '{': return parse_dictionary;
  case WEFT_TOKEN_WORD: return find_keyword_reader(parser->token.text);
  default: return NULL;
  }
}

bool weft_parser_at_attr(const weft_parser *parser) { return find_reader(parser) || weft_parser_at_type(parser); }

const weft_attr *weft_parse_attr(weft_parser *parser, const weft_type *type) {
  weft_reader *read = find_reader(parser);
  if (read)
    return weft_parse_nested(parser, read, type);
  return weft_parser_at_type(parser) ? weft_parse_type(parser) : weft_parser_missing(parser, "an attribute");
}
