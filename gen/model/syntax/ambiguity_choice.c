// ambiguity_choice.c: whether a token would make the parser choose wrongly, and the error that shows it.
//
// The answers come from the lexer and from the parser's own look-ahead, so the two cannot come to disagree.
#include "model/syntax/ambiguity.h"

#include "support/text.h"
#include "text/declared.h"
#include "text/parse_op.h"

const char *weft_ambiguity_format(const weft_ambiguity_search *search, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *text = weft_arena_vformat(&search->model->arena, format, arguments);
  va_end(arguments);
  return text ? text : "";
}

// ---- Asking the parser

// A parser that stands at the start of `text`, and is good only for looking at that token.
static weft_parser parser_at(const weft_ambiguity_search *search, const char *text) {
  weft_parser parser = {.custom_dialect = &search->entity->unit->dialect};
  text = *text == '%' ? "%name" : text;
  weft_lex(text, text + strlen(text), &parser.token);
  return parser;
}

bool weft_text_starts_element(const weft_ambiguity_search *search, const char *text, const weft_syntax *element) {
  weft_parser parser = parser_at(search, text);
  return weft_parser_at_element(&parser, element);
}

// Whether the parser takes the start of `text` for what the choice is about.
static bool takes(const weft_ambiguity_search *search, const weft_choice *choice, const char *text) {
  if (choice->kind == WEFT_CHOICE_SHORT)
    return *text == '#';
  if (choice->kind != WEFT_CHOICE_STOP)
    return weft_text_starts_element(search, text, choice->element);
  if (strcmp(choice->token, "::") == 0)
    return strcmp(text, "::") == 0;
  return weft_str_is(parser_at(search, text).token.text, choice->token);
}

// ---- Families of words

// `word`, or a word made from it, if that is in the sample's family and the parser takes it; else NULL.
static const char *try_word(const weft_ambiguity_search *search, const weft_choice *choice, const weft_sample *sample,
                            weft_str word) {
  const char *suffix = sample->family == WEFT_FAMILY_OP_NAME && !memchr(word.data, '.', word.size) ? ".op" : "";
  const char *text = weft_ambiguity_format(search, "%.*s%s", WEFT_STR_ARG(word), suffix);
  weft_parser parser = parser_at(search, text);
  if (!weft_parser_at(&parser, WEFT_TOKEN_WORD) ||
      (sample->family == WEFT_FAMILY_LONGER_WORD && !weft_str_starts_with(word, weft_str_of(sample->text))) ||
      (sample->family == WEFT_FAMILY_SIZED_TYPE && !(strpbrk(text, "0123456789") && weft_parser_at_type(&parser))))
    return NULL;
  return takes(search, choice, text) ? text : NULL;
}

// Tries the words that an element can start with. No syntax starts with itself, so this ends.
static const char *try_words_of(const weft_ambiguity_search *search, const weft_choice *choice,
                                const weft_sample *sample, const weft_syntax *element, const weft_syntax *end) {
  const char *found = NULL;
  for (; !found && element != end && element->kind != WEFT_SYNTAX_END; element++) {
    if (element->kind == WEFT_SYNTAX_SPACE)
      continue;
    if (weft_syntax_is_group(element)) {
      found = try_words_of(search, choice, sample, element + 1, weft_syntax_next(element));
      element += element->span;
      continue;
    }
    if (element->kind == WEFT_SYNTAX_TOKEN || element->kind == WEFT_SYNTAX_FLAG)
      return try_word(search, choice, sample, element->text);
    if (element->form == WEFT_FORM_STRIPPED)
      return try_words_of(search, choice, sample, element->constraint->declared->short_syntax, NULL);
    const weft_enum_info *cases = element->form == WEFT_FORM_KEYWORD ? element->constraint->enumeration : NULL;
    for (uint32_t i = 0; !found && cases && i < cases->cases.count; i++)
      found = try_word(search, choice, sample, weft_str_of(cases->cases.items[i].name));
    break;
  }
  return found;
}

// The sample, or another text of its family, that the parser takes; NULL if there is none.
static const char *find_taken(const weft_ambiguity_search *search, const weft_choice *choice,
                              const weft_sample *sample) {
  static const char *const builtin_words[] = {"i32", "si32", "ui32", "f32", "bf16", "tf32", "true", "false", "loc"};
  if (takes(search, choice, sample->text))
    return sample->text;
  if (sample->family == WEFT_FAMILY_ALONE)
    return NULL;
  const char *found = try_words_of(search, choice, sample, choice->element, weft_syntax_next(choice->element));
  for (size_t i = 0; !found && i < WEFT_COUNT(builtin_words); i++)
    found = try_word(search, choice, sample, weft_str_of(builtin_words[i]));
  return found;
}

// ---- Errors

// The text up to a choice, then `text`, with the values named in order.
static const char *example(const weft_ambiguity_search *search, const weft_choice *choice, const weft_sample *sample,
                           const char *text) {
  size_t length = strlen(choice->text);
  bool is_glued = sample->is_glued || choice->is_glued || !length || strchr("([< ", choice->text[length - 1]);
  char *whole = weft_arena_format(&search->model->arena, "%s%s%s%s", choice->text, is_glued ? "" : " ", text,
                                  sample->rest ? sample->rest : "");
  uint32_t count = 0;
  for (char *value = whole; value && (value = strstr(value, "%?"));)
    *++value = (char)('a' + count++ % 26);
  return whole ? whole : "";
}

// What the parser would take a token to do to the subject of a choice.
static const char *verb(const weft_choice *choice) {
  if (choice->kind == WEFT_CHOICE_SHORT)
    return "start the full form of";
  if (choice->kind != WEFT_CHOICE_SKIP || choice->is_borrowed)
    return "continue";
  return weft_syntax_is_group(choice->element) ? "start" : "be";
}

static const char *advice(const weft_choice *choice, const weft_sample *sample) {
  if (sample->advice)
    return sample->advice;
  bool is_list = choice->kind == WEFT_CHOICE_STOP && strchr(",|*+", *choice->token);
  if (is_list || (choice->kind == WEFT_CHOICE_STOP && choice->element->kind == WEFT_SYNTAX_REPEAT))
    return "put it in brackets, or follow it with another literal";
  if (choice->kind == WEFT_CHOICE_SHORT)
    return "start its syntax with a literal";
  if (choice->kind != WEFT_CHOICE_SKIP || choice->is_borrowed)
    return sample->is_literal ? "use another literal" : "put a literal between them";
  if (choice->element->kind == WEFT_SYNTAX_ATTRS)
    return "write [\"attributes\" attrs]";
  if (weft_syntax_is_group(choice->element))
    return "start the group with a word of its own";
  return "put it in brackets, or follow it with a word";
}

static void report_misreading(const weft_ambiguity_search *search, const weft_choice *choice, const weft_sample *sample,
                              const char *text) {
  weft_str token = parser_at(search, text).token.text;
  const char *what = *text == '%' ? "value" : weft_ambiguity_format(search, "'%.*s'", WEFT_STR_ARG(token));
  weft_model_error(search->model, choice->loc, "'%s' is ambiguous: in '%s', the last %s could %s %s, or %s; %s",
                   search->entity->name, example(search, choice, sample, text), what, verb(choice), choice->subject,
                   sample->role, advice(choice, sample));
}

static void check_boundary(const weft_ambiguity_search *search, const weft_choice *choice, const weft_sample *sample) {
  if (!choice->is_glued && !sample->is_glued)
    return;
  if (choice->element && choice->element->form == WEFT_FORM_HOOK) // it knows where it ends
    return;
  const char *digit = sample->family == WEFT_FAMILY_LONGER_WORD ? "1" : "";
  const char *joined = weft_ambiguity_format(search, "%s%s%s", choice->token, sample->text, digit);
  weft_token token;
  weft_lex(joined, joined + strlen(joined), &token);
  if (token.text.data != joined || token.text.size != strlen(choice->token))
    weft_model_error(search->model, choice->loc,
                     "'%s' cannot be read back: %s runs into what follows it, as in '%s'; put a space between them",
                     search->entity->name, choice->subject, joined);
}

void weft_choice_check(const weft_ambiguity_search *search, const weft_choice *choice, const weft_sample *sample) {
  if (choice->is_muted)
    return;
  if (choice->kind == WEFT_CHOICE_BOUNDARY) {
    check_boundary(search, choice, sample);
  } else if (choice->kind != WEFT_CHOICE_ENTER) {
    const char *text = find_taken(search, choice, sample);
    if (text)
      report_misreading(search, choice, sample, text);
  } else if (!takes(search, choice, sample->text)) {
    weft_model_error(search->model, choice->loc,
                     "'%s' cannot be read back: in '%s', nothing marks the start of this group; start it with a word",
                     search->entity->name, example(search, choice, sample, sample->text));
  }
}
