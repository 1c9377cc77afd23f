// tests.c: writes the cases of gen/instance/ as two lit tests: what must be read and printed, and what must be refused.
#include "emit/emit.h"
#include "emit/writer.h"
#include "instance/suite.h"
#include "support/text.h"

#include <limits.h>
#include <stdlib.h>

#define SEPARATOR "// -----"

typedef struct tally {
  uint32_t tested, all;
} tally;

typedef struct test_file {
  weft_buffer body;
  uint32_t piece_count;
} test_file;

// ---- Keeping the author's text as text. lit reads nothing after "END.", but FileCheck and the compiler do.

static bool is_inert(const char *text) {
  static const char *const directives[] = {SEPARATOR, "CUSTOM", "GENERIC", "expected-"};
  for (size_t i = 0; text && i < WEFT_COUNT(directives); i++)
    if (strstr(text, directives[i]))
      return false;
  return true;
}

// One word for lit's shell.
static void put_quoted(weft_buffer *out, const char *text) {
  weft_buffer_put_char(out, '\'');
  for (; *text; text++) {
    if (*text == '\'')
      weft_buffer_put_text(out, "'\"'\"");
    else if (*text == '%')
      weft_buffer_put_char(out, '%');
    weft_buffer_put_char(out, *text == '\n' || *text == '\r' ? '?' : *text);
  }
  weft_buffer_put_char(out, '\'');
}

static void put_pattern(weft_buffer *out, weft_str line, bool hides_names) {
  for (const char *c = line.data, *end = line.data + line.size; c < end; c++) {
    size_t name = hides_names && *c == '%' ? strcspn(c + 1, " ,:()[]<>#\"\n") : 0;
    if (name)
      weft_buffer_put_text(out, "%{{[^ ]+}}");
    else if ((*c == '[' || *c == '{') && c + 1 < end && (c[1] == '[' || c[1] == '{'))
      weft_buffer_format(out, "{{[%c]}}", *c);
    else
      weft_buffer_put_char(out, *c);
    c += name;
  }
}

// ---- Cases

static void put_label(weft_buffer *out, const weft_case *test, const char *excuse) {
  weft_buffer line = {.heap = out->heap};
  weft_buffer_format(&line, "%s%s %s%s%s", excuse ? "Not tested: " : "",
                     is_inert(test->entity->full_name) ? test->entity->full_name : "...",
                     is_inert(test->label) ? test->label : "...", excuse ? ": " : "", excuse ? excuse : "");
  weft_write_c_comment(out, "", weft_buffer_text(&line));
  weft_buffer_free(&line);
}

// Each line of `text` in turn, straight after the separator. Without a text, the name of what is tested.
static void put_checks(test_file *file, const char *prefix, const weft_case *test, const char *text, bool hides_names) {
  weft_buffer *out = &file->body;
  if (file->piece_count)
    weft_buffer_format(out, "// %s:// ----{{-}}\n", prefix);
  if (!text)
    weft_buffer_format(out, "// %s:{{.*}}%s{{.*}}\n", prefix, weft_definition_short_name(test->entity->definition));
  bool follows = file->piece_count > 0;
  for (weft_str rest = weft_str_of(text ? text : ""); rest.size;) {
    weft_str line = weft_str_take_line(&rest);
    if (line.size) {
      weft_buffer_format(out, "// %s%s:", prefix, follows ? "-NEXT" : "");
      put_pattern(out, line, hides_names);
      weft_buffer_put_char(out, '\n');
    }
    follows = line.size > 0;
  }
}

static void put_piece(test_file *file, const weft_case *test) {
  weft_buffer *out = &file->body;
  if (test->error)
    weft_buffer_format(out, "// expected-error @+%u {{%.*s}}\n", test->error_line, (int)strcspn(test->error, "\r\n"),
                       test->error);
  weft_buffer_format(out, "%.*s\n", WEFT_STR_ARG(weft_str_trim(weft_str_of(test->input))));
  if (!test->error) {
    put_checks(file, "CUSTOM", test, test->custom, test->has_hooked_names);
    put_checks(file, "GENERIC", test, test->generic, false);
  }
  file->piece_count++;
}

static const char *excuse_of(const weft_case *test, const char *tool) {
  if (!test->input)
    return test->excuse;
  if (test->needs_hooks && !tool)
    return "it needs a C hook, and so --test-tool";
  return is_inert(test->input) && is_inert(test->custom) && is_inert(test->generic) && is_inert(test->error)
             ? NULL
             : "it has text that the testing tools would act on";
}

static bool is_same_piece(const weft_case *a, const weft_case *b) {
  return a->input && b->input && a->kind == b->kind && strcmp(a->input, b->input) == 0;
}

// Writes the cases of one definition. Those with the same input share a piece.
static void put_cases(test_file files[2], const weft_case *cases, uint32_t count, const char *tool) {
  for (uint32_t i = 0; i < count; i++) {
    test_file *file = &files[cases[i].kind == WEFT_CASE_INVALID];
    uint32_t first = 0;
    while (first < i && !is_same_piece(&cases[first], &cases[i]))
      first++;
    if (excuse_of(&cases[i], tool) || first < i)
      continue;
    weft_buffer_put_text(&file->body, file->piece_count ? "\n" SEPARATOR "\n\n" : "\n");
    for (uint32_t k = i; k < count; k++)
      if (is_same_piece(&cases[i], &cases[k]))
        put_label(&file->body, &cases[k], NULL);
    put_piece(file, &cases[i]);
  }
}

// ---- Files

// Names a file from the folder of the tests, so that the two can move together. One that is not there is left out.
static void put_path(weft_buffer *out, const char *flag, const char *path, const char *folder) {
  char from[PATH_MAX], to[PATH_MAX];
  if (!realpath(folder, from) || !realpath(path, to))
    return;
  const char *up = from[1] ? from : "", *down = to; // each is at a slash, or at its end
  for (size_t size; *up && *down; up += size, down += size) {
    size = 1 + strcspn(up + 1, "/");
    if (size != 1 + strcspn(down + 1, "/") || memcmp(up, down, size) != 0)
      break;
  }
  weft_buffer_format(out, "%s%%S", flag);
  for (; *up; up++)
    if (*up == '/')
      weft_buffer_put_text(out, "/..");
  put_quoted(out, down);
}

// Whether a path is the standard folder, or a file directly in it.
static bool is_standard(const char *path, bool is_file, const weft_test_setting *setting) {
  char whole[PATH_MAX];
  if (!setting->standard_folder || !realpath(path, whole))
    return false;
  return weft_str_is(is_file ? weft_str_between(whole, strrchr(whole, '/')) : weft_str_of(whole),
                     setting->standard_folder);
}

static void put_run(weft_buffer *out, const weft_lab *lab, const weft_test_setting *setting, const char *rest) {
  weft_buffer_format(out, "// RUN: %s", setting->tool ? setting->tool : "weft-opt");
  if (!setting->tool) {
    for (uint32_t i = 0; i < lab->model->search_path.count; i++)
      if (!is_standard(lab->model->search_path.items[i], false, setting))
        put_path(out, " -I ", lab->model->search_path.items[i], setting->folder);
    put_path(out, " --load=", lab->unit->path, setting->folder);
    for (uint32_t i = 0; i < lab->guests.count; i++)
      if (!is_standard(lab->guests.items[i]->path, true, setting))
        put_path(out, " --load=", lab->guests.items[i]->path, setting->folder);
  }
  weft_buffer_format(out, " --allow-unregistered-dialect --split-input-file %s\n", rest);
}

static void put_coverage(weft_buffer *out, weft_cases cases, bool is_invalid, const char *tool) {
  tally tallies[WEFT_CASE_INVALID + 1] = {0}, definitions = {0};
  const weft_entity *counted = NULL, *tested = NULL;
  weft_buffer_put_text(out, "// END.\n\n");
  for (const weft_case *test = cases.items; test && test < cases.items + cases.count; test++) {
    const char *excuse = excuse_of(test, tool);
    if ((test->kind == WEFT_CASE_INVALID) != is_invalid)
      continue;
    if (excuse)
      put_label(out, test, excuse);
    tallies[test->kind].all++;
    tallies[test->kind].tested += !excuse;
    definitions.all += test->entity != counted;
    definitions.tested += !excuse && test->entity != tested;
    counted = test->entity;
    tested = excuse ? tested : test->entity;
  }
  if (is_invalid)
    weft_buffer_format(out, "// Tested: %u of %u constraints\n", tallies[WEFT_CASE_INVALID].tested,
                       tallies[WEFT_CASE_INVALID].all);
  else
    weft_buffer_format(out, "// Tested: %u of %u definitions, %u of %u examples, %u of %u variants\n",
                       definitions.tested, definitions.all, tallies[WEFT_CASE_EXAMPLE].tested,
                       tallies[WEFT_CASE_EXAMPLE].all, tallies[WEFT_CASE_VALID].tested, tallies[WEFT_CASE_VALID].all);
}

static void put_file(weft_buffer *out, const weft_lab *lab, weft_cases cases, test_file *file, bool is_invalid,
                     const weft_test_setting *setting) {
#define FILECHECK "FileCheck %s --match-full-lines --strict-whitespace --check-prefix="
  weft_write_banner(out, lab->unit, "//", "");
  if (!file->piece_count)
    weft_buffer_put_text(out, "// UNSUPPORTED: true\n");
  if (is_invalid) {
    put_run(out, lab, setting, "--verify-diagnostics=only-expected %s");
  } else {
    put_run(out, lab, setting, "%s -o %t\n// RUN: " FILECHECK "CUSTOM < %t");
    put_run(out, lab, setting, "--mlir-print-op-generic %t | " FILECHECK "GENERIC");
  }
  put_coverage(out, cases, is_invalid, setting->tool);
  weft_buffer_put(out, weft_buffer_text(&file->body));
  weft_buffer_free(&file->body);
}

bool weft_emit_tests(weft_model *model, const weft_unit *unit, const weft_test_setting *setting, weft_buffer *valid,
                     weft_buffer *invalid) {
  weft_lab lab;
  if (weft_lab_open(&lab, model, unit)) {
    weft_cases cases = weft_make_cases(&lab);
    test_file files[2] = {{.body.heap = valid->heap}, {.body.heap = valid->heap}};
    for (uint32_t first = 0, end = 0; first < cases.count; first = end) {
      while (end < cases.count && cases.items[end].entity == cases.items[first].entity)
        end++;
      put_cases(files, cases.items + first, end - first, setting->tool);
    }
    put_file(valid, &lab, cases, &files[0], false, setting);
    put_file(invalid, &lab, cases, &files[1], true, setting);
  }
  return weft_lab_close(&lab);
}
