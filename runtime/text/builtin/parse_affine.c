// parse_affine.c: reads affine maps and sets.
//
//   map        ::= `affine_map<` names `->` `(` sums? `)` `>`
//   set        ::= `affine_set<` names `:` `(` constraints? `)` `>`
//   names      ::= `(` words? `)` (`[` words? `]`)?
//   constraint ::= sum (`>=` | `<=` | `==`) sum
//   sum        ::= product ((`+` | `-`) product)*
//   product    ::= operand ((`*` | `floordiv` | `ceildiv` | `mod`) operand)*
//   operand    ::= integer | word | `-` operand | `(` sum `)`
//
// A chain of operators is read by a loop, but builds a tree as deep as it is long, so every step checks the limits.
#include "ir/affine.h"
#include "text/builtin/parse.h"

typedef struct affine_reader {
  weft_parser *parser;
  weft_map names; // of dimensions and symbols, to their expressions
  uint32_t dimension_count, symbol_count;
  weft_attr_vector results;
  WEFT_VECTOR(bool) equalities;
} affine_reader;

// ---- Names

// Reads the rest of a list of names, whose bracket has been taken.
static bool parse_names(affine_reader *reader, weft_affine_kind kind, uint32_t *count, int closing, const char *what) {
  weft_parser *parser = reader->parser;
  for (bool more = !weft_parser_at(parser, closing); more; more = weft_parser_accept(parser, ',')) {
    weft_str name = parser->token.text;
    if (!weft_parser_at(parser, WEFT_TOKEN_WORD))
      return weft_parser_expected(parser, "a name for a dimension or symbol");
    if (weft_map_get_text(&reader->names, name))
      return weft_parser_error(parser, name.data, "'%.*s' already names a dimension or symbol", WEFT_STR_ARG(name));
    const weft_attr *expr = weft_affine_leaf(parser->context, kind, (*count)++);
    if (!expr || !weft_map_set_text(&reader->names, parser->scratch, name, expr))
      return false;
    weft_parser_advance(parser);
  }
  return weft_parser_expect(parser, closing, what);
}

// Reads up to the end of the dimensions and symbols.
static bool parse_head(affine_reader *reader) {
  weft_parser *parser = reader->parser;
  return weft_parser_open(parser) && weft_parser_expect(parser, '(', "'(' to start the dimensions") &&
         parse_names(reader, WEFT_AFFINE_DIMENSION, &reader->dimension_count, ')', "',' or ')' in the dimensions") &&
         (!weft_parser_accept(parser, '[') ||
          parse_names(reader, WEFT_AFFINE_SYMBOL, &reader->symbol_count, ']', "',' or ']' in the symbols"));
}

// ---- Expressions

static const weft_attr *parse_sum(affine_reader *reader);
static const weft_attr *parse_operand(affine_reader *reader);

static const weft_attr *parse_name(affine_reader *reader) {
  weft_parser *parser = reader->parser;
  const weft_attr *expr = weft_map_get_text(&reader->names, parser->token.text);
  if (!expr)
    return weft_parser_reject(parser, parser->previous_end, "'%.*s' is not one of the dimensions or symbols",
                              WEFT_STR_ARG(parser->token.text));
  weft_parser_advance(parser);
  return expr;
}

static const weft_attr *parse_constant(weft_parser *parser) {
  uint64_t value;
  if (!weft_parse_natural(parser, INT64_MAX, "an affine constant", &value))
    return NULL;
  return weft_affine_leaf(parser->context, WEFT_AFFINE_CONSTANT, (int64_t)value);
}

// Reads `-operand` or `(sum)`.
static const weft_attr *parse_nested_operand(affine_reader *reader) {
  weft_parser *parser = reader->parser;
  if (weft_parser_accept(parser, '-'))
    return weft_affine_negate(parser->context, parse_operand(reader));
  weft_parser_advance(parser);
  const weft_attr *sum = parse_sum(reader);
  return sum && weft_parser_expect(parser, ')', "an operator or ')' in the affine expression") ? sum : NULL;
}

static const weft_attr *parse_operand(affine_reader *reader) {
  weft_parser *parser = reader->parser;
  if (weft_parser_at(parser, WEFT_TOKEN_WORD))
    return parse_name(reader);
  if (weft_parser_at(parser, WEFT_TOKEN_INTEGER))
    return parse_constant(parser);
  if (!weft_parser_at(parser, '-') && !weft_parser_at(parser, '(')) {
    weft_parser_unexpected(parser, "a dimension, a symbol or an integer");
    return NULL;
  }
  if (!weft_parser_enter(parser))
    return NULL;
  const weft_attr *expr = parse_nested_operand(reader);
  weft_parser_leave(parser);
  return expr;
}

static bool accept_product_operator(weft_parser *parser, weft_affine_kind *kind) {
  if (weft_parser_accept(parser, '*'))
    *kind = WEFT_AFFINE_MUL;
  else if (weft_parser_accept_word(parser, "floordiv"))
    *kind = WEFT_AFFINE_FLOORDIV;
  else if (weft_parser_accept_word(parser, "ceildiv"))
    *kind = WEFT_AFFINE_CEILDIV;
  else if (weft_parser_accept_word(parser, "mod"))
    *kind = WEFT_AFFINE_MOD;
  else
    return false;
  return true;
}

// Applies the operator at `position`, if the result is affine.
static const weft_attr *apply(weft_parser *parser, weft_affine_kind kind, const weft_attr *left, const weft_attr *right,
                              const char *position) {
  if (!right)
    return NULL;
  if (kind != WEFT_AFFINE_ADD && weft_affine_facts_of(right)->uses_dimension) {
    if (kind != WEFT_AFFINE_MUL)
      return weft_parser_reject(parser, position, "this is not affine: the divisor depends on a dimension");
    if (weft_affine_facts_of(left)->uses_dimension)
      return weft_parser_reject(parser, position, "this is not affine: both factors depend on a dimension");
  }
  return weft_parser_check_limits(parser, weft_affine_binary(parser->context, kind, left, right), position);
}

static const weft_attr *parse_product(affine_reader *reader) {
  const weft_attr *product = parse_operand(reader);
  for (weft_affine_kind kind; product;) {
    const char *position = weft_parser_position(reader->parser);
    if (!accept_product_operator(reader->parser, &kind))
      break;
    product = apply(reader->parser, kind, product, parse_operand(reader), position);
  }
  return product;
}

static const weft_attr *parse_sum(affine_reader *reader) {
  weft_parser *parser = reader->parser;
  const weft_attr *sum = parse_product(reader);
  while (sum && (weft_parser_at(parser, '+') || weft_parser_at(parser, '-'))) {
    weft_token sign = parser->token;
    weft_parser_advance(parser);
    const weft_attr *term = parse_product(reader);
    if (sign.kind == '-')
      term = weft_affine_negate(parser->context, term);
    sum = apply(parser, WEFT_AFFINE_ADD, sum, term, sign.text.data);
  }
  return sum;
}

// ---- Maps and sets

static bool parse_result(affine_reader *reader) {
  const weft_attr *result = parse_sum(reader);
  return result && WEFT_PUSH(reader->parser->scratch, reader->results, result);
}

static bool add_constraint(affine_reader *reader, const weft_attr *expr, bool is_equality) {
  weft_arena *scratch = reader->parser->scratch;
  return expr && WEFT_PUSH(scratch, reader->results, expr) && WEFT_PUSH(scratch, reader->equalities, is_equality);
}

// A constraint is kept as `expr >= 0` or `expr == 0`.
static bool parse_constraint(affine_reader *reader) {
  weft_parser *parser = reader->parser;
  const weft_attr *left = parse_sum(reader);
  if (!left)
    return false;
  int relation = parser->token.kind;
  if ((relation != '>' && relation != '<' && relation != '=') || !weft_parser_accept(parser, relation) ||
      !weft_parser_accept(parser, '='))
    return weft_parser_unexpected(parser, "'>=', '<=' or '==' in the constraint");
  const weft_attr *right = parse_sum(reader);
  const weft_attr *greater = relation == '<' ? right : left, *lesser = relation == '<' ? left : right;
  const weft_attr *difference =
      weft_affine_binary(parser->context, WEFT_AFFINE_ADD, greater, weft_affine_negate(parser->context, lesser));
  return add_constraint(reader, difference, relation == '=');
}

// Reads `(item, ...)>`.
static bool parse_body(affine_reader *reader, bool (*parse_item)(affine_reader *reader)) {
  weft_parser *parser = reader->parser;
  if (!weft_parser_expect(parser, '(', "'(' to start the affine expressions"))
    return false;
  for (bool more = !weft_parser_at(parser, ')'); more; more = weft_parser_accept(parser, ','))
    if (!parse_item(reader))
      return false;
  return weft_parser_expect(parser, ')', "an operator, ',' or ')' in the affine expressions") &&
         weft_parser_expect(parser, '>', "'>' after the affine expressions");
}

static const weft_attr *finish(const affine_reader *reader, weft_attr_kind kind) {
  weft_attr_parts parts = {.kind = kind,
                           .number = reader->dimension_count + ((int64_t)reader->symbol_count << 32),
                           .children = {reader->results.items, reader->results.count},
                           .bytes = {(const char *)reader->equalities.items, reader->equalities.count}};
  return weft_attr_intern(reader->parser->context, &parts);
}

const weft_attr *weft_parse_affine_map(weft_parser *parser, const weft_type *unused) {
  (void)unused;
  affine_reader reader = {.parser = parser};
  if (!parse_head(&reader) || !weft_parser_expect(parser, WEFT_TOKEN_ARROW, "'->' before the results of the map") ||
      !parse_body(&reader, parse_result))
    return NULL;
  return finish(&reader, WEFT_ATTR_AFFINE_MAP);
}

const weft_attr *weft_parse_affine_set(weft_parser *parser, const weft_type *unused) {
  (void)unused;
  affine_reader reader = {.parser = parser};
  if (!parse_head(&reader) || !weft_parser_expect(parser, ':', "':' before the constraints of the set") ||
      !parse_body(&reader, parse_constraint))
    return NULL;
  // The set of all points is `0 == 0`.
  if (!reader.results.count &&
      !add_constraint(&reader, weft_affine_leaf(parser->context, WEFT_AFFINE_CONSTANT, 0), true))
    return NULL;
  return finish(&reader, WEFT_ATTR_AFFINE_SET);
}
