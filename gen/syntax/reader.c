// reader.c: the actions of the grammar, and its error messages.
#include "syntax/grammar.h"

#include "ir/context.h"
#include "support/buffer.h"
#include "support/suggest.h"
#include "support/text.h"

static weft_str text_of(weft_extent extent) { return weft_str_between(extent.begin, extent.end); }

static weft_loc loc_of(const weft_reader *reader, const char *position) {
  return reader->source->start + (weft_loc)(position - reader->source->text.data);
}

// ---- Syntax errors

static bool is_among(const char *token, const char *const *tokens, int count) {
  for (int i = 0; i < count; i++)
    if (strcmp(tokens[i], token) == 0)
      return true;
  return false;
}

// What to say of an error at the text `found`, if it comes after `before`, and the token `expected` would have done.
static const struct {
  const char *before, *found, *expected, *advice;
} habits[] = {
    {"", "$", NULL, "a field is named with no '$'"},
    {"", "`", NULL, "literal text goes in double quotes"},
    {"", "'", NULL, "literal text goes in double quotes"},
    {"", "#include", NULL, "to use another dialect, write 'import \"FILE.def\";'"},
    {"", "/*", NULL, "a comment starts with '//'"},
    {"attr", "-dict", NULL, "write 'attrs'"},
    {"-", ">", NULL, "the arrow of a rule is '=>'"},
    {"}", ";", "op", "no ';' follows a '}'"},
    {"", "def ", "op", "an op is declared as 'op NAME { ... }'"},
    {"", "let ", "operand",
     "an item is a keyword and its text, as in 'operand x: i32;'; documentation is a '///' comment"},
    {"", "summary", "operand", "documentation is a '///' comment before the declaration"},
    {"", "description", "operand", "documentation is a '///' comment before the declaration"},
    {"", "attribute ", "attr", "write 'attr'"},
    {"", "optional ", "operand", "it goes after the colon, as in 'operand x: optional i32;'"},
    {"", "variadic ", "operand", "it goes after the colon, as in 'operand x: variadic i32;'"},
    {"", "op ", "operand", "is the '}' of the declaration before it missing?"},
    {"", "= ", "==", "to compare, write '=='"},
    {"", "and ", "&&", "write '&&'"},
    {"", "or ", "||", "write '||'"},
    {"", "\"", "else", "a message comes after 'else'"},
    {" ", "<", "&&", "comparisons do not chain; join two with '&&'"},
    {" ", ">", "&&", "comparisons do not chain; join two with '&&'"},
    {"", ">", "&&", "arguments go in parentheses, as in 'tensor(f32)'"},
};

static const char *advice_at(const weft_reader *reader, const char *position, const char *const *expected, int count) {
  weft_str text = reader->source->text, rest = weft_str_after(text, (size_t)(position - text.data));
  for (size_t i = 0; i < WEFT_COUNT(habits); i++) {
    size_t size = strlen(habits[i].before);
    if (size <= text.size - rest.size && memcmp(position - size, habits[i].before, size) == 0 &&
        weft_str_starts_with(rest, weft_str_of(habits[i].found)) &&
        (!habits[i].expected || is_among(habits[i].expected, expected, count)))
      return habits[i].advice;
  }
  bool is_fraction =
      rest.size + 1 < text.size && position[-1] == '.' && weft_is_digit(position[-2]) && weft_is_digit(*position);
  return is_fraction ? "a .def has no float literals" : NULL;
}

// What follows a mistake on its line is seldom another, so a line gets one error.
static void report(weft_reader *reader, const char *position, const char *message, const char *advice) {
  const char *earlier = reader->last_error;
  bool is_new = !earlier || earlier > position || memchr(earlier, '\n', (size_t)(position - earlier));
  if (is_new && message && !reader->arena->heap->exhausted)
    weft_report(reader->context, WEFT_ERROR, loc_of(reader, position), "%s%s%s", message, advice ? "; " : "",
                advice ? advice : "");
  reader->last_error = position;
  reader->failed = true;
}

void weft_reader_error(weft_reader *reader, const char *position, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  report(reader, position, weft_arena_vformat(reader->arena, format, arguments), advice_at(reader, position, NULL, 0));
  va_end(arguments);
}

static bool is_keyword(const char *token) { return weft_is_lower(*token) && !strchr(token, ' '); }

// Puts the expected tokens in words. Where any of a family will do, the family is named, or left out if it would only
// continue an expression that is complete.
static void describe_expected(weft_buffer *out, const char *const *expected, int count) {
  static const char *const continuations[] = {"(",  "[", ".",  "?",  "||", "&&", "==",   "!=", "<",
                                              "<=", ">", ">=", "|",  "^",  "&",  "+",    "++", "-",
                                              "*",  "/", "%",  "<<", ">>", "is", "where"};
  bool takes_name = is_among("a name", expected, count), continues = is_among("++", expected, count);
  if (takes_name && is_among("a number", expected, count) && is_among("-", expected, count)) {
    weft_buffer_put_text(out, "an expression");
    return;
  }
  if (!takes_name && !is_among("a doc comment", expected, count) &&
      (is_among("op", expected, count) || is_among("operand", expected, count))) {
    weft_buffer_put_text(out, "something for the '///' comment to describe");
    return;
  }
  if (!takes_name && is_among("a doc comment", expected, count)) {
    bool in_body = is_among("}", expected, count);
    weft_buffer_put_text(out, in_body ? "an item, such as 'operand', or '}'" : "a declaration, such as 'op'");
    return;
  }
  for (int i = 0, shown = 0; i < count; i++) {
    const char *token = expected[i];
    if ((takes_name && is_keyword(token)) || strcmp(token, "a block of text") == 0 ||
        (continues && is_among(token, continuations, WEFT_COUNT(continuations))))
      continue;
    weft_buffer_put_text(out, shown++ ? " or " : "");
    weft_buffer_format(out, strchr(token, ' ') ? "%s" : "'%s'", token);
  }
}

void weft_reader_unexpected(weft_reader *reader, weft_extent found, const char *const *expected, int count) {
  weft_buffer wanted = {.heap = reader->arena->heap};
  describe_expected(&wanted, expected, count);
  weft_str rest = text_of(found), token = weft_str_take_line(&rest);
  weft_suggestion suggestion = {.typed = token};
  for (int i = 0; i < count && !is_among("a name", expected, count); i++)
    if (is_keyword(expected[i]))
      weft_suggest_consider(&suggestion, weft_str_of(expected[i]));

  const char *advice = advice_at(reader, found.begin, expected, count);
  if (is_among("a name", expected, count) && token.size && weft_is_lower(*token.data))
    advice = "that word is reserved";
  weft_str what = weft_buffer_text(&wanted);
  if (!token.size)
    weft_reader_error(reader, found.begin, "expected %.*s, but the file ends here; was it cut short?",
                      WEFT_STR_ARG(what));
  else
    report(reader, found.begin,
           weft_arena_format(reader->arena, "expected %.*s, but found '%.*s'%s", WEFT_STR_ARG(what),
                             WEFT_STR_ARG(token), advice ? "" : weft_suggest_text(&suggestion)),
           advice);
  weft_buffer_free(&wanted);
}

// ---- Nodes

static uint32_t deepest(uint32_t depth, const weft_term *list) {
  for (; list; list = list->next)
    depth = list->depth > depth ? list->depth : depth;
  return depth;
}

weft_term *weft_make_term(weft_reader *reader, weft_extent whole, weft_extent focus, weft_term parts) {
  weft_term *term = WEFT_NEW(reader->arena, weft_term, 1);
  if (reader->arena->heap->exhausted)
    return &reader->spare_term;
  *term = parts;
  term->loc = loc_of(reader, focus.begin);
  term->span = text_of(whole);
  term->depth = 1 + deepest(deepest(deepest(0, parts.first), parts.second), parts.third);
  if (term->depth == WEFT_DEF_NESTING_LIMIT + 1)
    weft_reader_error(reader, focus.begin, "this is nested past the limit of %d levels", WEFT_DEF_NESTING_LIMIT);
  return term;
}

weft_decl *weft_make_decl(weft_reader *reader, weft_extent keyword, weft_decl parts) {
  weft_decl *decl = WEFT_NEW(reader->arena, weft_decl, 1);
  if (!decl)
    return &reader->spare_decl;
  *decl = parts;
  decl->loc = loc_of(reader, keyword.begin);
  decl->keyword = text_of(keyword);
  return decl;
}

static weft_str keep(weft_reader *reader, weft_str text) {
  const char *copy = weft_arena_copy(reader->arena, text);
  return copy ? (weft_str){copy, text.size} : WEFT_STR("");
}

static weft_str keep_buffer(weft_reader *reader, weft_buffer *buffer) {
  weft_str text = keep(reader, weft_buffer_text(buffer));
  weft_buffer_free(buffer);
  return text;
}

static weft_term *leaf(weft_reader *reader, weft_term_kind kind, weft_extent extent, weft_str text) {
  return weft_make_term(reader, extent, extent, (weft_term){.kind = kind, .text = text});
}

weft_term *weft_make_operator(weft_reader *reader, weft_extent whole, weft_extent symbol, weft_term *left,
                              weft_term *right) {
  left->next = right;
  weft_str text = *symbol.begin == '[' ? WEFT_STR("[]") : keep(reader, text_of(symbol));
  return weft_make_term(reader, whole, symbol, (weft_term){.kind = WEFT_TERM_OPERATOR, .text = text, .first = left});
}

weft_term *weft_make_each(weft_reader *reader, weft_extent whole, weft_term *item, weft_term *variables,
                          weft_term *lists, weft_term *filter) {
  if (reader->arena->heap->exhausted)
    return &reader->spare_term;
  if (weft_term_count(variables) != weft_term_count(lists))
    weft_reader_error(reader, variables->span.data, "each variable after 'for' needs one list after 'in'");
  for (weft_term *list = lists; list && variables; list = list->next, variables = variables->next)
    list->label = variables;
  weft_term parts = {.kind = WEFT_TERM_EACH, .first = item, .second = lists, .third = filter};
  return weft_make_term(reader, whole, whole, parts);
}

weft_term *weft_make_path(weft_reader *reader, weft_extent whole, const weft_term *left, const weft_term *right) {
  if (reader->arena->heap->exhausted)
    return &reader->spare_term;
  const char *path = weft_arena_format(reader->arena, "%s.%s", left->text.data, right->text.data);
  return leaf(reader, WEFT_TERM_NAME, whole, weft_str_of(path ? path : ""));
}

// ---- The values of tokens

weft_term *weft_read_name(weft_reader *reader, weft_extent extent) {
  return leaf(reader, WEFT_TERM_NAME, extent, keep(reader, text_of(extent)));
}

weft_term *weft_read_integer(weft_reader *reader, weft_extent extent) {
  weft_str digits = text_of(extent);
  unsigned base = 10;
  if (digits.size > 2 && digits.data[0] == '0' && (digits.data[1] == 'x' || digits.data[1] == 'b')) {
    base = digits.data[1] == 'x' ? 16 : 2;
    digits = weft_str_after(digits, 2);
  }
  uint64_t value = 0;
  for (size_t i = 0; i < digits.size; i++) {
    unsigned digit = weft_hex_digit(digits.data[i]);
    if (digit >= base || value > ((uint64_t)INT64_MAX - digit) / base) {
      weft_reader_error(reader, extent.begin, "'%.*s' %s", WEFT_STR_ARG(text_of(extent)),
                        digit >= base ? "is not a number" : "is past the limit of 63 bits");
      break;
    }
    value = value * base + digit;
  }
  weft_term parts = {.kind = WEFT_TERM_INTEGER, .text = keep(reader, text_of(extent)), .number = (int64_t)value};
  return weft_make_term(reader, extent, extent, parts);
}

static void refuse_nul(weft_reader *reader, weft_extent extent) {
  const char *nul = memchr(extent.begin, '\0', text_of(extent).size);
  if (nul)
    weft_reader_error(reader, nul, "unexpected NUL byte");
}

weft_term *weft_read_string(weft_reader *reader, weft_extent extent) {
  refuse_nul(reader, extent);
  weft_buffer text = {.heap = reader->arena->heap};
  for (const char *c = extent.begin + 1; c < extent.end - 1; c++) {
    if (*c != '\\')
      weft_buffer_put_char(&text, *c);
    else if (*++c == 'n')
      weft_buffer_put_char(&text, '\n');
    else if (*c == '"' || *c == '\\')
      weft_buffer_put_char(&text, *c);
    else
      weft_reader_error(reader, c - 1, "unknown escape; a string may have \\n, \\\" and \\\\");
  }
  return leaf(reader, WEFT_TERM_STRING, extent, keep_buffer(reader, &text));
}

static size_t indentation(weft_str line) { return (size_t)(weft_str_trim(line).data - line.data); }

// A block of text has no escapes. It loses the blank lines round it, and the indentation that its lines share.
weft_term *weft_read_text_block(weft_reader *reader, weft_extent extent) {
  refuse_nul(reader, extent);
  weft_str inside = weft_str_between(extent.begin + 3, extent.end - 3);
  size_t shared = SIZE_MAX;
  for (weft_str rest = inside; rest.size;) {
    weft_str line = weft_str_take_line(&rest);
    if (weft_str_trim(line).size && indentation(line) < shared)
      shared = indentation(line);
  }
  weft_buffer text = {.heap = reader->arena->heap};
  size_t newlines = 0;
  for (weft_str rest = inside; rest.size; newlines++) {
    weft_str line = weft_str_take_line(&rest), content = weft_str_trim(line);
    if (!content.size)
      continue;
    weft_buffer_put_repeated(&text, '\n', text.size ? newlines : 0);
    weft_buffer_put(&text, weft_str_between(line.data + shared, content.data + content.size));
    newlines = 0;
  }
  return leaf(reader, WEFT_TERM_STRING, extent, keep_buffer(reader, &text));
}

weft_str weft_read_doc(weft_reader *reader, weft_extent extent) {
  refuse_nul(reader, extent);
  weft_buffer text = {.heap = reader->arena->heap};
  for (weft_str rest = text_of(extent); rest.size;) {
    weft_str line = weft_str_after(weft_str_trim(weft_str_take_line(&rest)), strlen("///"));
    weft_buffer_put(&text, weft_str_after(line, weft_str_starts_with(line, WEFT_STR(" "))));
    weft_buffer_put_text(&text, rest.size ? "\n" : "");
  }
  return keep_buffer(reader, &text);
}

bool weft_def_parse(weft_context *context, weft_arena *arena, const weft_source *source, weft_decl **decls) {
  weft_reader reader = {.context = context, .arena = arena, .source = source, .cursor = source->text.data};
  bool parsed = weft_def_yyparse(&reader) == 0 && !reader.failed && !arena->heap->exhausted;
  *decls = parsed ? reader.decls : NULL;
  return parsed;
}
