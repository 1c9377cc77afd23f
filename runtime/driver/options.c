#include "driver/options.h"

#include "driver/dot.h"
#include "rewrite/pipeline.h"
#include "support/suggest.h"
#include "tool/command_line.h"
#include "tool/standard_folder.h"
#include "weft/load.h"

#include <stdio.h>
#include <stdlib.h>

enum {
  LOAD,
  INCLUDE,
  OUTPUT,
  EMIT,
  REPORT,
  LINK,
  ALLOW_UNREGISTERED,
  SPLIT_INPUT,
  VERIFY_DIAGNOSTICS,
  PRINT_GENERIC,
  PRINT_LOCATIONS,
  PRINT_LOCAL_SCOPE,
  ELIDE_ELEMENTS,
  NO_IMPLICIT_MODULE,
  VERIFY_ROUND_TRIP,
  DISABLE_THREADING,
  SHOW_DIALECTS,
  PIPELINE,
  VERIFY_EACH,
  PRINT_BEFORE,
  PRINT_AFTER,
  PRINT_BEFORE_ALL,
  PRINT_AFTER_ALL,
  TIMING,
  FIRST_PASS // each pass has a flag too
};

static const weft_option table[] = {
    [LOAD] = {"load", "FILE.def", .help = "Use the dialect of FILE.def without compiling it; may be repeated"},
    [INCLUDE] = {"I", "DIR", .help = "Look for the imports of --load in DIR too"},
    [OUTPUT] = {"o", "FILE", .help = "Write to FILE, and not to standard output"},
    [EMIT] = {"emit", "FORMAT", .help = "Write one of the formats below"},
    [REPORT] = {"report", .help = "Write the format 'report'; with another --emit, write it to standard error too"},
    [LINK] = {"link", "FILE", .help = "Link FILE into the input before any pass runs; may be repeated"},
    [ALLOW_UNREGISTERED] = {"allow-unregistered-dialect",
                            .help = "Let the ops, types and attributes of unknown dialects pass"},
    [SPLIT_INPUT] = {"split-input-file", "MARKER", "Process each piece between '// -----' lines by itself", true},
    [VERIFY_DIAGNOSTICS] = {"verify-diagnostics", "all|only-expected",
                            "Check diagnostics against the input's expected-* comments", true},
    [PRINT_GENERIC] = {"mlir-print-op-generic", .help = "Print every op in the generic form"},
    [PRINT_LOCATIONS] = {"mlir-print-debuginfo", .help = "Print the location of every op and argument"},
    [PRINT_LOCAL_SCOPE] = {"mlir-print-local-scope", .help = "Print no aliases or file metadata"},
    [ELIDE_ELEMENTS] = {"mlir-elide-elementsattrs-if-larger", "N", .help = "Leave out lists of more than N elements"},
    [NO_IMPLICIT_MODULE] = {"no-implicit-module", .help = "Take the input's one op as it is, with no module round it"},
    [VERIFY_ROUND_TRIP] = {"verify-roundtrip", .help = "Check that the IR reads back the same from both of its forms"},
    [DISABLE_THREADING] = {"mlir-disable-threading", .help = "Use one thread"},
    [SHOW_DIALECTS] = {"show-dialects", .help = "List the dialects that are built in"},
    [PIPELINE] = {"pass-pipeline", "PIPELINE", .help = "Run passes, as in 'builtin.module(func.func(cse))'"},
    [VERIFY_EACH] = {"verify-each", .help = "With =false, verify only after the last pass"},
    [PRINT_BEFORE] = {"mlir-print-ir-before", "PASS,...", .help = "Show the IR before these passes"},
    [PRINT_AFTER] = {"mlir-print-ir-after", "PASS,...", .help = "Show the IR after these passes"},
    [PRINT_BEFORE_ALL] = {"mlir-print-ir-before-all", .help = "Show the IR before every pass"},
    [PRINT_AFTER_ALL] = {"mlir-print-ir-after-all", .help = "Show the IR after every pass"},
    [TIMING] = {"mlir-timing", .help = "Report the time that each step takes"},
};

static bool choose_output(const weft_options *options, const weft_command *command, const char *name,
                          const weft_output **chosen) {
  weft_suggestion suggestion = {.typed = weft_str_of(name)};
  weft_suggest_consider(&suggestion, WEFT_STR("mlir"));
  weft_suggest_consider(&suggestion, weft_str_of(weft_dot_output.name));
  *chosen = strcmp(weft_dot_output.name, name) == 0 ? &weft_dot_output : NULL;
  for (const weft_backend *const *backend = options->compiler->backends; *backend; backend++) {
    for (uint32_t i = 0; i < (*backend)->outputs.count; i++) {
      const weft_output *output = &(*backend)->outputs.items[i];
      *chosen = strcmp(output->name, name) == 0 ? output : *chosen;
      weft_suggest_consider(&suggestion, weft_str_of(output->name));
    }
  }
  return *chosen || strcmp(name, "mlir") == 0 ||
         weft_usage_error(command, "cannot emit '%s'%s", name, weft_suggest_text(&suggestion));
}

static bool choose_elision(weft_print_options *printing, const weft_command *command, const char *count) {
  printing->elides_elements = true;
  printing->most_elements = strtoul(count, NULL, 10);
  return (*count && !count[strspn(count, "0123456789")]) ||
         weft_usage_error(command, "'--%s' needs a number, not '%s'", table[ELIDE_ELEMENTS].name, count);
}

// ---- Passes

static bool choose_passes(weft_context *context, weft_pass_choice *choice, const char *flags) {
  for (const char *rest = flags;; rest++) {
    weft_str flag = {rest, strcspn(rest, ",")};
    const weft_pass_info *pass = weft_pass_find(context, flag);
    if (!pass || !weft_map_set(&choice->some, &context->arena, pass, pass))
      return false;
    rest += flag.size;
    if (!*rest)
      return true;
  }
}

// `pass` is NULL for --pass-pipeline.
static bool add_to_pipeline(weft_options *options, const weft_command *command, const weft_pass_info *pass,
                            const char *text) {
  if (options->pipeline && (options->has_whole_pipeline || !pass))
    return weft_usage_error(command, "'--pass-pipeline' is given once, and not with the flags of passes");
  options->has_whole_pipeline = !pass;
  if (!pass)
    return (options->pipeline = weft_pipeline_read(options->context, weft_str_of(text))) != NULL;
  if (!options->pipeline)
    options->pipeline = weft_pipeline_create(options->context, WEFT_STR("builtin.module"));
  return options->pipeline && weft_pipeline_add(options->context, options->pipeline, pass, weft_str_of(text));
}

static void list_passes(const weft_options *options) {
  printf("\nPasses, which take their options as in --NAME='OPTION=VALUE OPTION=VALUE':\n");
  for (uint32_t i = 0; i < options->passes.count; i++) {
    const weft_pass_info *pass = options->passes.items[i];
    weft_print_help_line("--", pass->flag, pass->summary);
    for (uint32_t k = 0; k < pass->options->definition.slots.count; k++)
      weft_print_help_line("    ", pass->option_help[k].name, pass->option_help[k].summary);
  }
}

// The options of `table`, and then one for each pass. They have no help of their own, as list_passes gives it.
static const weft_option *with_pass_flags(weft_options *options) {
  weft_context *context = options->context;
  for (uint32_t i = 0; i < context->dialects.count; i++)
    for (uint32_t k = 0; k < context->dialects.items[i]->passes.count; k++)
      if (!WEFT_PUSH(&context->arena, options->passes, context->dialects.items[i]->passes.items[k]))
        return NULL;
  weft_option *all = WEFT_NEW(&context->arena, weft_option, FIRST_PASS + options->passes.count);
  for (uint32_t i = 0; all && i < FIRST_PASS + options->passes.count; i++)
    all[i] =
        i < FIRST_PASS ? table[i] : (weft_option){options->passes.items[i - FIRST_PASS]->flag, "OPTIONS", NULL, true};
  return all;
}

// ---- Loading. It comes before the other options are read, since a dialect brings flags with it.

typedef struct loading {
  weft_arena *arena;
  WEFT_VECTOR(const char *) files, folders;
} loading;

static bool take_loading_option(void *state, const weft_command *command, int index, const char *value) {
  loading *self = state;
  (void)command;
  if (index == LOAD)
    WEFT_PUSH(self->arena, self->files, value);
  else if (index == INCLUDE)
    WEFT_PUSH(self->arena, self->folders, value);
  return true;
}

// Returns the status to exit with if that is not success.
static int load_dialects(weft_context *context, const weft_compiler *compiler, int argc, char **argv) {
  loading self = {.arena = &context->arena};
  weft_command command = {.name = compiler->name,
                          .options = table,
                          .option_count = FIRST_PASS,
                          .take = take_loading_option,
                          .state = &self};
  if (!weft_command_preview(&command, argc, argv))
    return WEFT_EXIT_BAD_USAGE;
  if (self.files.count) {
    for (const char *const *folder = compiler->folders; folder && *folder; folder++)
      WEFT_PUSH(self.arena, self.folders, *folder);
    WEFT_PUSH(self.arena, self.folders, weft_standard_folder(self.arena, argv[0]));
    WEFT_PUSH(self.arena, self.folders, NULL);
  }
  bool succeeded = weft_context_finish(context, true);
  for (uint32_t i = 0; succeeded && i < self.files.count; i++)
    succeeded = weft_load_dialect(context, self.files.items[i], self.folders.items);
  return succeeded ? WEFT_EXIT_SUCCESS : WEFT_EXIT_BAD_INPUT;
}

// ---- Reading

static bool take_option(void *state, const weft_command *command, int index, const char *value) {
  weft_options *options = state;
  switch (index) {
  case LOAD:
  case INCLUDE: break;
  case OUTPUT: options->output = value; break;
  case EMIT: return choose_output(options, command, value, &options->emit);
  case REPORT: options->report = NULL; return !value || choose_output(options, command, "report", &options->report);
  case LINK: return WEFT_PUSH(&options->context->arena, options->linked, value);
  case ALLOW_UNREGISTERED: options->allows_unregistered = value; break;
  case SPLIT_INPUT: options->split_marker = *value ? value : "// -----"; break;
  case VERIFY_DIAGNOSTICS:
    options->verifies_diagnostics = true;
    options->only_expected = strcmp(value, "only-expected") == 0;
    return !*value || options->only_expected || strcmp(value, "all") == 0 ||
           weft_usage_error(command, "'--verify-diagnostics' is 'all' or 'only-expected', not '%s'", value);
  case PRINT_GENERIC: options->printing.generic = value; break;
  case PRINT_LOCATIONS: options->printing.locations = value; break;
  case PRINT_LOCAL_SCOPE: options->printing.local_scope = value; break;
  case ELIDE_ELEMENTS: return choose_elision(&options->printing, command, value);
  case NO_IMPLICIT_MODULE: options->takes_one_op = value; break;
  case VERIFY_ROUND_TRIP: options->verifies_round_trip = value; break;
  case DISABLE_THREADING: options->is_serial = value; break;
  case PIPELINE: return add_to_pipeline(options, command, NULL, value);
  case VERIFY_EACH: options->skips_verifier = !value; break;
  case PRINT_BEFORE:
  case PRINT_AFTER: return choose_passes(options->context, &options->shown[index == PRINT_AFTER], value);
  case PRINT_BEFORE_ALL:
  case PRINT_AFTER_ALL: options->shown[index == PRINT_AFTER_ALL].all = value; break;
  case TIMING: options->reports_timing = value; break;
  case SHOW_DIALECTS: options->shows_dialects = value; break;
  default:
    if (index >= FIRST_PASS)
      return add_to_pipeline(options, command, options->passes.items[index - FIRST_PASS], value);
    if (options->input)
      return weft_usage_error(command, "there is one input, but both '%s' and '%s' are given", options->input, value);
    options->input = value;
  }
  return true;
}

static void list_passes_and_outputs(void *state) {
  const weft_options *options = state;
  list_passes(options);
  printf("\nFormats:\n");
  weft_print_help_line("", "mlir", "MLIR text (the default)");
  weft_print_help_line("", weft_dot_output.name, weft_dot_output.summary);
  for (const weft_backend *const *backend = options->compiler->backends; *backend; backend++)
    for (uint32_t i = 0; i < (*backend)->outputs.count; i++)
      weft_print_help_line("", (*backend)->outputs.items[i].name, (*backend)->outputs.items[i].summary);
}

bool weft_options_read(weft_options *options, weft_context *context, const weft_compiler *compiler, int argc,
                       char **argv, int *status) {
  *options = (weft_options){.context = context, .compiler = compiler, .output = "-"};
  *status = load_dialects(context, compiler, argc, argv);
  if (*status != WEFT_EXIT_SUCCESS)
    return false;
  const weft_option *all = with_pass_flags(options);
  weft_command command = {.name = compiler->name,
                          .operands = "[FILE]",
                          .summary =
                              "Reads MLIR text from FILE or standard input, runs passes on it, and writes it out.",
                          .options = all,
                          .option_count = FIRST_PASS + options->passes.count,
                          .take = take_option,
                          .more_help = list_passes_and_outputs,
                          .state = options};
  bool goes_on = all && weft_command_read(&command, argc, argv, status);
  if (!options->emit || options->emit == options->report) {
    options->emit = options->report;
    options->report = NULL;
  }
  options->input = options->input ? options->input : "-";
  if (options->pipeline && !options->has_whole_pipeline && options->takes_one_op)
    options->pipeline->anchor = "any";
  if (weft_context_finish(context, true))
    return goes_on;
  *status = WEFT_EXIT_BAD_INPUT;
  return false;
}
