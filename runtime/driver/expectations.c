#include "driver/expectations.h"

#include "ir/context.h"
#include "support/buffer.h"
#include "support/text.h"

#include <regex.h>
#include <stdlib.h>

enum { NO_LINE = 0, BELOW = -1 };

typedef struct weft_expectation {
  weft_severity severity;
  int64_t line; // NO_LINE for a diagnostic that has none
  weft_loc loc; // of the comment
  weft_str text;
  bool is_pattern, is_met;
} expectation;

static const char *const severity_names[] = {
    [WEFT_ERROR] = "error", [WEFT_WARNING] = "warning", [WEFT_REMARK] = "remark", [WEFT_NOTE] = "note"};

static void complain(weft_expectations *self, weft_loc loc, const char *format, ...) WEFT_PRINTF(3, 4);
static void complain(weft_expectations *self, weft_loc loc, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *message = weft_arena_vformat(&self->arena, format, arguments);
  va_end(arguments);
  self->failed = true;
  if (!self->context->heap.exhausted) // else this may be an effect of that, which is reported instead
    self->console.handle(self->console.state, self->context, &(weft_diagnostic){WEFT_ERROR, loc, message});
}

// ---- Reading

static bool take(weft_str *rest, const char *prefix) {
  if (!weft_str_starts_with(*rest, weft_str_of(prefix)))
    return false;
  *rest = weft_str_after(*rest, strlen(prefix));
  return true;
}

// Reads `@+2`, `@above` and the like. `line` is that of the comment, and `above` the last one before it with none.
static bool take_place(weft_str *rest, int64_t line, int64_t above, int64_t *place) {
  *place = line;
  if (!take(rest, "@"))
    return true;
  const struct {
    const char *word;
    int64_t line;
  } named[] = {{"above", above}, {"below", BELOW}, {"unknown", NO_LINE}};
  for (size_t i = 0; i < WEFT_COUNT(named); i++) {
    if (take(rest, named[i].word)) {
      *place = named[i].line;
      return true;
    }
  }
  int64_t sign = take(rest, "+") ? 1 : take(rest, "-") ? -1 : 0, distance = 0;
  const char *digits = rest->data;
  for (; rest->size && weft_is_digit(*rest->data) && distance <= UINT32_MAX; *rest = weft_str_after(*rest, 1))
    distance = 10 * distance + (*rest->data - '0');
  *place = line + sign * distance > 0 ? line + sign * distance : INT64_MAX;
  return sign && rest->data != digits;
}

// Reads what follows "expected-". Returns false if it is not an expectation, as in prose that uses the words.
static bool read_expectation(weft_str rest, int64_t line, int64_t above, expectation *out) {
  size_t severity = 0;
  while (severity < WEFT_COUNT(severity_names) && !take(&rest, severity_names[severity]))
    severity++;
  *out = (expectation){.severity = (weft_severity)severity, .is_pattern = take(&rest, "-re")};
  rest = weft_str_trim(rest);
  if (severity == WEFT_COUNT(severity_names) || !take_place(&rest, line, above, &out->line))
    return false;
  rest = weft_str_trim(rest);
  if (!take(&rest, "{{") || rest.size < 2 || memcmp(rest.data + rest.size - 2, "}}", 2) != 0)
    return false;
  out->text = (weft_str){rest.data, rest.size - 2};
  return true;
}

static int compare_lines(const void *left, const void *right) {
  const expectation *a = left, *b = right;
  return a->line != b->line ? (a->line > b->line) - (a->line < b->line) : (a->loc > b->loc) - (a->loc < b->loc);
}

static void read_all(weft_expectations *self) {
  const weft_str keyword = WEFT_STR("expected-");
  uint32_t unplaced = 0; // the expectations from here on may be waiting for a line below
  int64_t number = self->source->first_line, above = INT64_MAX;
  for (weft_str rest = self->source->text; rest.size; number++) {
    weft_str line = weft_str_take_line(&rest);
    expectation found;
    const char *start;
    while ((start = weft_str_find(line, keyword))) {
      line = weft_str_between(start + keyword.size, line.data + line.size);
      if (read_expectation(line, number, above, &found))
        break;
    }
    if (start) {
      found.loc = self->source->start + (weft_loc)(start - self->source->text.data);
      WEFT_PUSH(&self->arena, self->all, found);
      continue;
    }
    for (above = number; unplaced < self->all.count; unplaced++)
      if (self->all.items[unplaced].line == BELOW)
        self->all.items[unplaced].line = number;
  }
  if (self->all.count)
    qsort(self->all.items, self->all.count, sizeof(expectation), compare_lines);
}

// ---- Matching

// In a pattern, what is between `{{` and `}}` is a POSIX extended regular expression, and the rest is plain text.
static bool put_regex(weft_buffer *regex, weft_str pattern) {
  while (pattern.size) {
    if (take(&pattern, "{{")) {
      const char *end = weft_str_find(pattern, WEFT_STR("}}"));
      if (!end)
        return false;
      weft_buffer_format(regex, "(%.*s)", WEFT_STR_ARG(weft_str_between(pattern.data, end)));
      pattern = weft_str_between(end + 2, pattern.data + pattern.size);
    } else {
      weft_buffer_format(regex, "%s%c", strchr("\\^$.|?*+()[{", *pattern.data) ? "\\" : "", *pattern.data);
      pattern = weft_str_after(pattern, 1);
    }
  }
  weft_buffer_put_char(regex, '\0');
  return true;
}

static bool matches(weft_expectations *self, expectation *expected, const char *message) {
  if (!expected->is_pattern)
    return weft_str_find(weft_str_of(message), expected->text) != NULL;
  weft_buffer source = {.heap = self->arena.heap};
  regex_t regex;
  bool is_valid = put_regex(&source, expected->text) && !source.failed &&
                  regcomp(&regex, source.data, REG_EXTENDED | REG_NOSUB) == 0;
  bool found = is_valid && regexec(&regex, message, 0, NULL, 0) == 0;
  if (is_valid)
    regfree(&regex);
  else if (!expected->is_met)
    complain(self, expected->loc, "this is not a valid regular expression");
  expected->is_met |= !is_valid;
  weft_buffer_free(&source);
  return found;
}

static uint32_t first_on_line(const weft_expectations *self, int64_t line) {
  uint32_t low = 0;
  for (uint32_t high = self->all.count; low < high;) {
    uint32_t middle = low + (high - low) / 2;
    if (self->all.items[middle].line < line)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static void match(void *state, weft_context *context, const weft_diagnostic *diagnostic) {
  weft_expectations *self = state;
  if (diagnostic->message == weft_out_of_memory) { // which is not about the input, so no comment can excuse it
    self->failed = self->ran_out = true;
    self->console.handle(self->console.state, context, diagnostic);
    return;
  }
  weft_position position = weft_loc_position(context, diagnostic->loc);
  int64_t line = !position.file                                   ? NO_LINE
                 : strcmp(position.file, self->source->name) == 0 ? position.line
                                                                  : INT64_MAX - 1;
  expectation *repeated = NULL, *near_miss = NULL;
  for (uint32_t i = first_on_line(self, line); i < self->all.count && self->all.items[i].line == line; i++) {
    expectation *expected = &self->all.items[i];
    if (!matches(self, expected, diagnostic->message))
      continue;
    if (expected->severity == diagnostic->severity && !expected->is_met) {
      expected->is_met = true;
      return;
    }
    *(expected->severity == diagnostic->severity ? &repeated : &near_miss) = expected;
  }
  if (repeated || self->only_expected)
    return;
  if (near_miss)
    complain(self, near_miss->loc, "this expects the severity '%s', but the diagnostic has '%s'",
             severity_names[near_miss->severity], severity_names[diagnostic->severity]);
  else
    complain(self, diagnostic->loc, "unexpected %s: %s", severity_names[diagnostic->severity], diagnostic->message);
}

void weft_expectations_start(weft_expectations *self, weft_context *context, const weft_source *source,
                             bool only_expected) {
  *self = (weft_expectations){
      .context = context, .source = source, .only_expected = only_expected, .arena.heap = &context->heap};
  read_all(self);
  self->console = weft_context_set_handler(context, (weft_diagnostic_handler){match, self});
}

bool weft_expectations_finish(weft_expectations *self) {
  weft_context_set_handler(self->context, self->console);
  for (uint32_t i = 0; i < self->all.count && !self->ran_out; i++) {
    const expectation *expected = &self->all.items[i];
    if (!expected->is_met)
      complain(self, expected->loc, "expected %s \"%.*s\" was not produced", severity_names[expected->severity],
               WEFT_STR_ARG(expected->text));
  }
  weft_arena_free(&self->arena);
  return weft_context_finish(self->context, !self->failed);
}
