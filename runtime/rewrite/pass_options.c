// pass_options.c: reads the options of a pass, as in `exclude=a,b max-iterations=4 top-down`.
//
// A value may be in quotes or braces, which lets it hold spaces and commas. Each becomes the attribute that the .def
// asks for, so its constraint is what judges it.
#include "rewrite/pipeline.h"

#include "ir/eval.h"
#include "support/bigint.h"
#include "support/suggest.h"
#include "support/text.h"

bool weft_pipeline_span(weft_str text, const char *stops, size_t *length) {
  size_t depth = 0;
  char quote = 0;
  for (*length = 0; *length < text.size; ++*length) {
    char c = text.data[*length];
    if (quote)
      quote = c == quote ? 0 : quote;
    else if (!depth && c && strchr(stops, c))
      return true;
    else if (c == '"' || c == '\'')
      quote = c;
    else if (c == '{' || c == '(')
      depth++;
    else if ((c == '}' || c == ')') && !depth--)
      return false;
  }
  return !quote && !depth;
}

// Takes off the quotes or braces that are round all of a value.
static weft_str unwrap(weft_str text) {
  text = weft_str_trim(text);
  if (text.size < 2)
    return text;
  weft_str inside = {text.data + 1, text.size - 2};
  char first = text.data[0], last = text.data[text.size - 1];
  size_t length;
  if (first == '{' && last == '}')
    return weft_pipeline_span(inside, "", &length) ? inside : text;
  return (first == '"' || first == '\'') && last == first && !memchr(inside.data, first, inside.size) ? inside : text;
}

static bool is_one_of(weft_str text, const char *const *words) {
  while (*words && !weft_str_is(text, *words))
    words++;
  return *words != NULL;
}

static const weft_attr *read_integer(weft_context *context, const weft_type *type, weft_str text) {
  static const char *const truths[] = {"true", "True", "TRUE", "", NULL};
  static const char *const falsehoods[] = {"false", "False", "FALSE", NULL};
  if (weft_type_is_signless(type, 1) && (is_one_of(text, truths) || is_one_of(text, falsehoods)))
    return weft_attr_bool(context, is_one_of(text, truths));
  bool is_negative = weft_str_starts_with(text, WEFT_STR("-"));
  weft_str digits = weft_str_after(text, is_negative);
  bool is_hex = digits.size > 2 && weft_str_starts_with(digits, WEFT_STR("0x"));
  for (size_t i = is_hex ? 2 : 0; i < digits.size; i++)
    if (!digits.data[i] || !strchr(is_hex ? "0123456789abcdefABCDEF" : "0123456789", digits.data[i]))
      return NULL;
  uint64_t magnitude;
  if (!digits.size || weft_bigint_parse(&magnitude, 63, digits) != WEFT_NUMBER_OK)
    return NULL;
  int64_t value = is_negative ? -(int64_t)magnitude : (int64_t)magnitude;
  const weft_attr *attr = weft_attr_integer(context, type, value);
  return attr && weft_attr_int(attr) == value ? attr : NULL;
}

// These return NULL, with no error, if the text is not such a value.
static const weft_attr *read_value(weft_context *context, const weft_constraint *constraint, weft_str text);

static const weft_attr *read_list(weft_context *context, const weft_constraint *item, weft_str text) {
  WEFT_VECTOR(const weft_attr *) items = {0};
  for (size_t length; text.size; text = weft_str_after(text, length + (length < text.size))) {
    const weft_attr *value =
        weft_pipeline_span(text, ",", &length) ? read_value(context, item, (weft_str){text.data, length}) : NULL;
    if (!value || !WEFT_PUSH(&context->scratch, items, value))
      return NULL;
  }
  return weft_attr_array(context, (weft_attr_list){items.items, items.count});
}

static const weft_attr *read_value(weft_context *context, const weft_constraint *constraint, weft_str text) {
  while (constraint->kind == WEFT_IS_SUCH_THAT || constraint->kind == WEFT_IS_BOTH)
    constraint = constraint->first;
  text = unwrap(text);
  if (constraint->kind == WEFT_IS_LIST)
    return read_list(context, constraint->first, text);
  if (constraint->kinds == WEFT_KIND_BIT(WEFT_ATTR_STRING))
    return weft_attr_string(context, text);
  const weft_type *type = weft_constraint_types(&(weft_scope){.context = context}, constraint->first).attr;
  if (constraint->kind != WEFT_IS_ENUM)
    return type ? read_integer(context, type, text) : NULL;
  int64_t value = weft_enum_value(constraint->enumeration, weft_attr_string(context, text));
  return value < 0 ? NULL : weft_attr_integer(context, type, value);
}

// A list that is given again grows; any other option is replaced. `earlier` and `value` may be NULL.
static const weft_attr *accumulate(weft_context *context, const weft_attr *earlier, const weft_attr *value) {
  if (!value || !weft_attr_is(earlier, WEFT_ATTR_ARRAY))
    return value;
  uint32_t count = earlier->count + value->count;
  const weft_attr **items = WEFT_NEW(&context->scratch, const weft_attr *, count);
  for (uint32_t i = 0; items && i < count; i++)
    items[i] = i < earlier->count ? earlier->children[i] : value->children[i - earlier->count];
  return items ? weft_attr_array(context, (weft_attr_list){items, count}) : NULL;
}

static bool read_option(weft_context *context, const weft_pass_info *pass, weft_str text, const weft_attr **slots) {
  const weft_fields *fields = &pass->options->definition.slots;
  const char *equals = memchr(text.data, '=', text.size);
  weft_suggestion suggestion = {.typed = equals ? weft_str_between(text.data, equals) : text};
  weft_str written = equals ? weft_str_after(text, suggestion.typed.size + 1) : WEFT_STR("true");
  for (uint32_t i = 0; i < fields->count; i++) {
    const weft_constraint *constraint = fields->items[i].constraint;
    const char *name = pass->option_help[i].name;
    weft_suggest_consider(&suggestion, weft_str_of(name));
    if (!weft_str_is(suggestion.typed, name))
      continue;
    slots[i] = accumulate(context, slots[i], read_value(context, constraint, written));
    if (slots[i] && (equals || slots[i]->kind == WEFT_ATTR_INTEGER) &&
        weft_satisfies(&(weft_scope){.context = context, .slots = slots}, constraint, slots[i]))
      return true;
    return weft_error(context, WEFT_LOC_UNKNOWN, "the option '%s' of '%s' must be %s, not '%.*s'", name, pass->flag,
                      constraint->summary, WEFT_STR_ARG(equals ? written : WEFT_STR("")));
  }
  return weft_error(context, WEFT_LOC_UNKNOWN, "the pass '%s' has no option '%.*s'%s", pass->flag,
                    WEFT_STR_ARG(suggestion.typed), weft_suggest_text(&suggestion));
}

// An option may hold a pipeline whose passes have options, so reading them recurses as deep as the braces go.
static bool check_nesting(weft_context *context, const weft_pass_info *pass, weft_str text) {
  for (size_t i = 0, depth = 0; i < text.size; i++) {
    depth -= depth && text.data[i] == '}';
    if (text.data[i] == '{' && ++depth > WEFT_PIPELINE_NESTING_LIMIT)
      return weft_error(context, WEFT_LOC_UNKNOWN, "the options of '%s' are nested past the limit of %d levels",
                        pass->flag, WEFT_PIPELINE_NESTING_LIMIT);
  }
  return true;
}

const weft_attr *weft_pass_options_parse(weft_context *context, const weft_pass_info *pass, weft_str text) {
  const weft_attr *slots[WEFT_FIELD_LIMIT] = {0};
  weft_arena_mark mark = weft_arena_save(&context->scratch);
  bool is_valid = check_nesting(context, pass, text);
  for (size_t length = 0; is_valid && (text = weft_str_trim(weft_str_after(text, length))).size;) {
    is_valid = (weft_pipeline_span(text, " \t\r\n", &length) ||
                weft_error(context, WEFT_LOC_UNKNOWN, "a quote or bracket is not matched in the options of '%s'",
                           pass->flag)) &&
               read_option(context, pass, (weft_str){text.data, length}, slots);
  }
  weft_arena_rewind(&context->scratch, mark);
  const weft_attr *options = is_valid ? weft_attr_create(context, pass->options, slots) : NULL;
  return options && (!pass->options->verify || pass->options->verify(context, options, WEFT_LOC_UNKNOWN)) ? options
                                                                                                          : NULL;
}
