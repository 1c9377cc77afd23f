// command_line.h: reads options as LLVM's tools do, and writes --help from the same table.
//
// An option takes one dash or two, and its value after `=` or as the next argument. `--` ends the options.
#ifndef WEFT_TOOL_COMMAND_LINE_H
#define WEFT_TOOL_COMMAND_LINE_H

#include "weft/context.h"

enum { WEFT_EXIT_SUCCESS, WEFT_EXIT_BAD_INPUT, WEFT_EXIT_BAD_USAGE };

typedef struct weft_option {
  const char *name;
  const char *value; // what --help calls its value; NULL for a switch, which may still be given `=true` or `=false`
  const char *help;  // NULL leaves it out of --help
  bool value_is_optional; // so it can only follow `=`
} weft_option;

typedef struct weft_command {
  const char *name, *operands, *summary; // for --help
  const weft_option *options;
  size_t option_count;
  // Takes option `index`, or an operand if that is -1. A switch that is turned off has a NULL `value`, and one that is
  // on, like an option whose value is left out, has "". Returns false after calling weft_usage_error.
  bool (*take)(void *state, const struct weft_command *command, int index, const char *value);
  void (*more_help)(void *state); // may be NULL
  void *state;
} weft_command;

// Takes only the options that the command has, and passes over all else. It is for those that decide which others
// exist.
bool weft_command_preview(const weft_command *command, int argc, char **argv);
// Returns false if the tool should now exit with `*status`, as after --help, --version or a mistake.
bool weft_command_read(const weft_command *command, int argc, char **argv, int *status);

// For `more_help`: a line in the columns of the options.
void weft_print_help_line(const char *prefix, const char *name, const char *summary);

// Prints a message about the command line, and returns false.
bool weft_usage_error(const weft_command *command, const char *format, ...) WEFT_PRINTF(2, 3);

// Ends what was printed with stdio, and reports if any of it was lost.
bool weft_flush_stdout(const char *tool);

// A handler that prints to standard error, in colour on a terminal. `tool` names diagnostics that have no location.
weft_diagnostic_handler weft_console_handler(const char *tool);

#endif
