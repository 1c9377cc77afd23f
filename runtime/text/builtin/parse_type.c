// parse_type.c: reads types, except for the shaped ones and those of dialects.
//
//   type ::= `i`N | `si`N | `ui`N | `index` | float | `none` | `complex<` type `>` | `tuple<` types? `>`
//          | `(` types? `)` `->` result-types | vector | tensor | memref | `!` ...
//
// Most types in a file are one word, so those are recognised first, and pay for no bookkeeping.
#include "support/float.h"
#include "support/text.h"
#include "text/builtin/parse.h"
#include "text/declared.h"

enum { LONGEST_KEPT_SPELLING = 64 };

// Splits `i32`, `si32` or `ui32`. Any width past the limit comes out as some width past the limit.
static inline bool split_integer_name(weft_str word, weft_signedness *signedness, uint32_t *width) {
  *signedness = word.data[0] == 's' ? WEFT_SIGNED : word.data[0] == 'u' ? WEFT_UNSIGNED : WEFT_SIGNLESS;
  size_t first_digit = *signedness == WEFT_SIGNLESS ? 1 : 2;
  if (word.size <= first_digit || word.data[first_digit - 1] != 'i')
    return false;
  *width = 0;
  for (size_t i = first_digit; i < word.size; i++) {
    if (word.data[i] < '0' || word.data[i] > '9')
      return false;
    if (*width <= WEFT_INTEGER_WIDTH_LIMIT)
      *width = *width * 10 + (uint32_t)(word.data[i] - '0');
  }
  return true;
}

bool weft_parse_types(weft_parser *parser, weft_attr_vector *types) {
  do {
    const weft_type *type = weft_parse_type(parser);
    if (!type || !WEFT_PUSH(parser->scratch, *types, type))
      return false;
  } while (weft_parser_accept(parser, ','));
  return true;
}

// Reads what follows the '(' of a list.
static bool parse_rest_of_list(weft_parser *parser, weft_attr_vector *types) {
  return weft_parser_accept(parser, ')') ||
         (weft_parse_types(parser, types) && weft_parser_expect(parser, ')', "',' or ')' in the list of types"));
}

bool weft_parse_result_types(weft_parser *parser, weft_attr_vector *types) {
  if (weft_parser_accept(parser, '('))
    return parse_rest_of_list(parser, types);
  const weft_type *type = weft_parse_type(parser);
  return type && WEFT_PUSH(parser->scratch, *types, type);
}

static const weft_type *parse_function(weft_parser *parser, const weft_type *unused) {
  (void)unused;
  weft_attr_vector types = {0};
  weft_parser_advance(parser);
  if (!parse_rest_of_list(parser, &types))
    return NULL;
  weft_attr_parts parts = {.kind = WEFT_TYPE_FUNCTION, .number = types.count};
  if (!weft_parser_expect(parser, WEFT_TOKEN_ARROW, "'->' after the inputs of a function type") ||
      !weft_parse_result_types(parser, &types))
    return NULL;
  parts.children = (weft_type_list){types.items, types.count};
  return weft_attr_intern(parser->context, &parts);
}

static const weft_type *parse_tuple(weft_parser *parser, const weft_type *unused) {
  (void)unused;
  weft_attr_vector types = {0};
  if (!weft_parser_open(parser) || (!weft_parser_at(parser, '>') && !weft_parse_types(parser, &types)) ||
      !weft_parser_expect(parser, '>', "',' or '>' in the tuple type"))
    return NULL;
  return weft_type_tuple(parser->context, (weft_type_list){types.items, types.count});
}

static const weft_type *parse_complex(weft_parser *parser, const weft_type *unused) {
  (void)unused;
  if (!weft_parser_open(parser))
    return NULL;
  const char *position = weft_parser_position(parser);
  const weft_type *element = weft_parse_type(parser);
  if (!element || !weft_parser_expect(parser, '>', "'>' to end the complex type"))
    return NULL;
  if (element->kind != WEFT_TYPE_INTEGER && element->kind != WEFT_TYPE_FLOAT)
    return weft_parser_reject(parser, position, "the parts of a complex number must be integers or floats, not '%s'",
                              weft_attr_text(parser->context, element));
  return weft_type_complex(parser->context, element);
}

// Whether nothing that follows a `>` could be read as more of the type.
static bool ends_at_bracket(const weft_syntax *syntax) {
  if (!syntax || !weft_syntax_has_brackets(syntax))
    return syntax != NULL;
  while (weft_syntax_next(syntax)->kind != WEFT_SYNTAX_END)
    syntax = weft_syntax_next(syntax);
  return syntax->kind == WEFT_SYNTAX_TOKEN && weft_str_is(syntax->text, ">");
}

// A few of these make up most of a file that has any, so each short spelling is read and verified only once.
static const weft_type *parse_bare(weft_parser *parser, const weft_type *unused) {
  (void)unused;
  const weft_attr_info *info = weft_parser_bare_type(parser);
  const char *position = weft_parser_position(parser);
  size_t rest = (size_t)(parser->source->text.data + parser->source->text.size - position);
  const char *bracket = memchr(position, '>', rest < LONGEST_KEPT_SPELLING ? rest : LONGEST_KEPT_SPELLING);
  weft_str spelling = weft_str_between(position, bracket ? bracket + 1 : position);
  const weft_type *type = weft_map_get_text(&parser->bare_types, spelling);
  if (type && type->info == info) {
    weft_parser_resume_at(parser, position + spelling.size);
    return type;
  }
  weft_parser_advance(parser);
  type = weft_parse_declared(parser, info, position);
  if (type && parser->previous_end == position + spelling.size && ends_at_bracket(info->definition.syntax))
    weft_map_set_text(&parser->bare_types, &parser->arena, spelling, type);
  return type;
}

// The reader of the type that starts at the current token, if that type is more than one builtin word.
static weft_reader *find_reader(const weft_parser *parser) {
  if (weft_parser_at(parser, '('))
    return parse_function;
  if (weft_parser_at(parser, WEFT_TOKEN_BANG))
    return weft_parse_extended;
  if (weft_parser_at_word(parser, "memref"))
    return weft_parse_memref;
  if (weft_parser_at_word(parser, "tensor"))
    return weft_parse_tensor;
  if (weft_parser_at_word(parser, "vector"))
    return weft_parse_vector;
  if (weft_parser_at_word(parser, "tuple"))
    return parse_tuple;
  if (weft_parser_at_word(parser, "complex"))
    return parse_complex;
  return weft_parser_at(parser, WEFT_TOKEN_WORD) && weft_parser_bare_type(parser) ? parse_bare : NULL;
}

// The name of every float has an `f` first or second: f32, bf16, tf32.
static bool find_float(weft_str word, weft_float_format *format) {
  return (word.data[0] == 'f' || word.data[1] == 'f') && weft_float_find(word, format);
}

bool weft_parser_at_type(const weft_parser *parser) {
  weft_str word = parser->token.text;
  weft_signedness signedness;
  uint32_t width;
  weft_float_format format;
  if (weft_parser_at(parser, WEFT_TOKEN_WORD) &&
      (split_integer_name(word, &signedness, &width) || find_float(word, &format) || weft_str_is(word, "index") ||
       weft_str_is(word, "none")))
    return true;
  return find_reader(parser) != NULL;
}

static const weft_type *parse_integer(weft_parser *parser, weft_signedness signedness, uint32_t width) {
  if (width > WEFT_INTEGER_WIDTH_LIMIT)
    return weft_parser_reject(parser, weft_parser_position(parser), "this integer type is past the limit of %d bits",
                              WEFT_INTEGER_WIDTH_LIMIT);
  weft_parser_advance(parser);
  return weft_type_integer(parser->context, width, signedness);
}

const weft_type *weft_parse_type(weft_parser *parser) {
  if (weft_parser_at(parser, WEFT_TOKEN_WORD)) {
    weft_signedness signedness;
    uint32_t width;
    if (split_integer_name(parser->token.text, &signedness, &width))
      return parse_integer(parser, signedness, width);
    weft_float_format format;
    if (find_float(parser->token.text, &format) && weft_parser_accept(parser, WEFT_TOKEN_WORD))
      return weft_type_float(parser->context, format);
    if (weft_parser_accept_word(parser, "index"))
      return weft_type_index(parser->context);
    if (weft_parser_accept_word(parser, "none"))
      return weft_type_none(parser->context);
  }
  weft_reader *read = find_reader(parser);
  return read ? weft_parse_nested(parser, read, NULL) : weft_parser_missing(parser, "a type");
}
