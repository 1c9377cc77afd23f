#include "driver/options.h"

#include "support/heap.h"
#include "support/suggest.h"
#include "tool/command_line.h"

#include <stdio.h>
#include <stdlib.h>

enum {
  OUTPUT,
  EMIT,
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
  SHOW_DIALECTS
};

static const weft_option table[] = {
    [OUTPUT] = {"o", "FILE", .help = "Write to FILE, and not to standard output"},
    [EMIT] = {"emit", "FORMAT", .help = "Write one of the formats below"},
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
    [DISABLE_THREADING] = {"mlir-disable-threading", .help = "Use one thread, as is always done"},
    [SHOW_DIALECTS] = {"show-dialects", .help = "List the dialects that are built in"},
};

static bool choose_output(weft_options *options, const weft_command *command, const char *name) {
  weft_suggestion suggestion = {.typed = weft_str_of(name)};
  weft_suggest_consider(&suggestion, WEFT_STR("mlir"));
  options->emit = NULL;
  for (const weft_backend *const *backend = options->compiler->backends; *backend; backend++) {
    for (uint32_t i = 0; i < (*backend)->outputs.count; i++) {
      const weft_output *output = &(*backend)->outputs.items[i];
      options->emit = strcmp(output->name, name) == 0 ? output : options->emit;
      weft_suggest_consider(&suggestion, weft_str_of(output->name));
    }
  }
  return options->emit || strcmp(name, "mlir") == 0 ||
         weft_usage_error(command, "cannot emit '%s'%s", name, weft_suggest_text(&suggestion));
}

static bool choose_elision(weft_print_options *printing, const weft_command *command, const char *count) {
  printing->elides_elements = true;
  printing->most_elements = strtoul(count, NULL, 10);
  return (*count && !count[strspn(count, "0123456789")]) ||
         weft_usage_error(command, "'--%s' needs a number, not '%s'", table[ELIDE_ELEMENTS].name, count);
}

static bool take_option(void *state, const weft_command *command, int index, const char *value) {
  weft_options *options = state;
  switch (index) {
  case OUTPUT: options->output = value; break;
  case EMIT: return choose_output(options, command, value);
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
  case DISABLE_THREADING: break;
  case SHOW_DIALECTS: options->shows_dialects = value; break;
  default:
    if (options->input)
      return weft_usage_error(command, "there is one input, but both '%s' and '%s' are given", options->input, value);
    options->input = value;
  }
  return true;
}

static void list_outputs(void *state) {
  const weft_options *options = state;
  printf("\nFormats:\n  %-34sMLIR text (the default)\n", "mlir");
  for (const weft_backend *const *backend = options->compiler->backends; *backend; backend++)
    for (uint32_t i = 0; i < (*backend)->outputs.count; i++)
      printf("  %-34s%s\n", (*backend)->outputs.items[i].name, (*backend)->outputs.items[i].summary);
}

bool weft_options_read(weft_options *options, const weft_compiler *compiler, int argc, char **argv, int *status) {
  *options = (weft_options){.compiler = compiler, .output = "-"};
  weft_command command = {.name = compiler->name,
                          .operands = "[FILE]",
                          .summary = "Reads MLIR text from FILE or standard input, verifies it, and writes it out.",
                          .options = table,
                          .option_count = WEFT_COUNT(table),
                          .take = take_option,
                          .more_help = list_outputs,
                          .state = options};
  bool goes_on = weft_command_read(&command, argc, argv, status);
  options->input = options->input ? options->input : "-";
  return goes_on;
}
