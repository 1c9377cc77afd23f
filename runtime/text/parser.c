// parser.c: the entry points of the parser, its errors, and the values of tokens.
#include "text/parse_op.h"

#include "support/text.h"

weft_context *weft_parser_context(const weft_parser *parser) { return parser->context; }

bool weft_parser_accept_text(weft_parser *parser, const char *text) {
  return weft_str_is(parser->token.text, text) && weft_parser_accept(parser, parser->token.kind);
}

// ---- Errors

// Whether an error at `position` may be only the effect of a file that stops early, perhaps in the middle of a word.
static bool may_be_cut_short(const weft_parser *parser, const char *position) {
  const char *end = parser->source->text.data + parser->source->text.size;
  if (weft_parser_at(parser, WEFT_TOKEN_END))
    return parser->region_depth || position == end || (parser->attr_depth && parser->previous_end == end);
  end -= end[-1] == '-' || end[-1] == '+'; // what is left of an exponent or of `{-#` is a token by itself
  return parser->token.text.data + parser->token.text.size >= end && !weft_parser_at(parser, '}') &&
         (parser->region_depth || position >= parser->previous_end);
}

void weft_parser_report(weft_parser *parser, const char *position, const char *format, ...) {
  if (parser->failed)
    return;
  parser->failed = true;
  if (weft_parser_at(parser, WEFT_TOKEN_ERROR)) {
    weft_str text = parser->source->text;
    weft_report(parser->context, WEFT_ERROR, weft_parser_loc(parser, weft_parser_position(parser)), "%s",
                weft_lexer_problem(parser->token, text.data + text.size));
    return;
  }
  va_list arguments;
  va_start(arguments, format);
  const char *message = weft_arena_vformat(&parser->arena, format, arguments);
  va_end(arguments);
  if (!message)
    return;
  bool needs_hint = may_be_cut_short(parser, position) && !strstr(message, "cut short");
  weft_report(parser->context, WEFT_ERROR, weft_parser_loc(parser, position), "%s%s", message,
              needs_hint ? " (the file ends here; was it cut short?)" : "");
}

bool weft_parser_expected(weft_parser *parser, const char *what) {
  const char *position = parser->previous_end;
  if (position == parser->source->text.data) // there is no token before
    position = weft_parser_position(parser);
  return weft_parser_error(parser, position, "expected %s%s", what,
                           weft_parser_at(parser, WEFT_TOKEN_END) ? ", but the file ends here; was it cut short?" : "");
}

bool weft_parser_expected_here(weft_parser *parser, const char *what) {
  if (weft_parser_at(parser, WEFT_TOKEN_END))
    return weft_parser_expected(parser, what);
  return weft_parser_error(parser, weft_parser_position(parser), "expected %s", what);
}

bool weft_parser_enter(weft_parser *parser) {
  if (parser->attr_depth == WEFT_NESTING_LIMIT)
    return weft_parser_error(parser, weft_parser_position(parser),
                             "types and attributes are nested past the limit of %d levels", WEFT_NESTING_LIMIT);
  parser->attr_depth++;
  return true;
}

// ---- Strings

weft_str weft_parser_unquote(weft_parser *parser, weft_str quoted) {
  weft_str inside = {quoted.data + 1, quoted.size - 2};
  if (!memchr(inside.data, '\\', inside.size))
    return inside;
  char *text = weft_arena_allocate(parser->scratch, inside.size);
  size_t size = 0;
  for (const char *c = inside.data; text && c < inside.data + inside.size; c++) {
    if (*c != '\\' || *++c == '"' || *c == '\\') {
      text[size++] = *c;
    } else if (*c == 'n' || *c == 't') {
      text[size++] = *c == 'n' ? '\n' : '\t';
    } else {
      text[size++] = (char)(weft_hex_digit(c[0]) << 4 | weft_hex_digit(c[1]));
      c++;
    }
  }
  return (weft_str){text, size};
}

const weft_attr *weft_parse_symbol_name(weft_parser *parser) {
  if (!weft_parser_at(parser, WEFT_TOKEN_SYMBOL)) {
    weft_parser_expected_here(parser, "a symbol name, such as @name");
    return NULL;
  }
  weft_str name = weft_str_after(parser->token.text, 1);
  if (*name.data == '"')
    name = weft_parser_unquote(parser, name);
  weft_parser_advance(parser);
  return name.data ? weft_attr_string(parser->context, name) : NULL;
}

// ---- Entry points

static void start(weft_parser *parser, weft_names *names, weft_context *context, const weft_source *source) {
  *names = (weft_names){.stack.heap = &context->heap};
  *parser = (weft_parser){.context = context,
                          .source = source,
                          .arena.heap = &context->heap,
                          .scratch = &context->scratch,
                          .default_dialect = weft_context_find_dialect(context, WEFT_STR("builtin")),
                          .keeps_names = context->keeps_names,
                          .names = names};
  weft_parser_resume_at(parser, source->text.data);
}

static bool finish(weft_parser *parser, weft_arena_mark scratch, bool succeeded) {
  weft_name_stack_free(&parser->names->stack);
  weft_arena_free(&parser->arena);
  weft_arena_rewind(parser->scratch, scratch);
  return weft_context_finish(parser->context, succeeded);
}

// Only a fragment has a `supplier`.
static bool parse_file(weft_parser *parser, weft_block *block, const weft_supplier *supplier) {
  while (!weft_parser_at(parser, WEFT_TOKEN_END)) {
    weft_arena_mark mark = weft_arena_save(parser->scratch);
    if (supplier && weft_parser_at(parser, WEFT_TOKEN_BLOCK))
      block = weft_parse_label(parser, block->region);
    else if (!(weft_parser_at_definition(parser) ? weft_parse_definition(parser) : weft_parse_op(parser, block)))
      return false;
    if (!block)
      return false;
    weft_arena_rewind(parser->scratch, mark);
  }
  return (!supplier || weft_names_supply(parser, supplier)) && weft_names_finish(parser) &&
         weft_parser_finish_definitions(parser) && weft_names_close_region(parser, 0);
}

bool weft_parse_source(weft_context *context, const weft_source *source, weft_block *block) {
  weft_arena_mark scratch = weft_arena_save(&context->scratch), pool = weft_arena_save(&context->pool.arena);
  weft_parser parser;
  weft_names names;
  weft_block parsed = {0};
  start(&parser, &names, context, source);
  if (!finish(&parser, scratch, parse_file(&parser, &parsed, NULL))) {
    // Nothing outside points at what was made, so it can all go at once.
    weft_arena_rewind(&context->pool.arena, pool);
    memset(context->pool.freed, 0, sizeof context->pool.freed);
    return false;
  }
  while (parsed.first)
    weft_op_move(parsed.first, block, NULL);
  return true;
}

bool weft_parse_fragment(weft_context *context, const weft_source *source, weft_block *block,
                         const weft_supplier *supplier) {
  weft_arena_mark scratch = weft_arena_save(&context->scratch);
  weft_parser parser;
  weft_names names;
  start(&parser, &names, context, source);
  return finish(&parser, scratch, parse_file(&parser, block, supplier));
}

const weft_attr *weft_parse_source_attr(weft_context *context, const weft_source *source) {
  weft_arena_mark scratch = weft_arena_save(&context->scratch);
  weft_parser parser;
  weft_names names;
  start(&parser, &names, context, source);
  const weft_attr *attr = weft_parse_attr(&parser, NULL);
  bool is_whole = attr && (weft_parser_at(&parser, WEFT_TOKEN_END) || weft_parser_expected(&parser, "nothing more"));
  return finish(&parser, scratch, is_whole) ? attr : NULL;
}
