#include "tool/command_line.h"

#include "support/suggest.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

bool weft_usage_error(const weft_command *command, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  fprintf(stderr, "%s: error: ", command->name);
  vfprintf(stderr, format, arguments);
  fprintf(stderr, "\nTry '%s --help'.\n", command->name);
  va_end(arguments);
  return false;
}

bool weft_flush_stdout(const char *tool) {
  if (fflush(stdout) == 0 && !ferror(stdout))
    return true;
  fprintf(stderr, "%s: error: cannot write '<stdout>': %s\n", tool, strerror(errno));
  return false;
}

// Ends a line of --help that has `width` characters so far.
static void print_summary(int width, const char *summary) {
  enum { HELP_COLUMN = 36 };
  printf("%s%*s%s\n", width < HELP_COLUMN ? "" : "\n", width < HELP_COLUMN ? HELP_COLUMN - width : HELP_COLUMN, "",
         summary);
}

void weft_print_help_line(const char *prefix, const char *name, const char *summary) {
  print_summary(printf("  %s%s", prefix, name), summary);
}

static void print_option(weft_option option) {
  bool is_short = !option.name[1];
  int width = printf("  %s%s", is_short ? "-" : "--", option.name);
  if (option.value)
    width += printf(option.value_is_optional ? "[=%s]" : is_short ? " %s" : "=%s", option.value);
  print_summary(width, option.help);
}

static void print_help(const weft_command *command) {
  printf("Usage: %s [OPTION]... %s\n%s\n\nOptions:\n", command->name, command->operands, command->summary);
  for (size_t i = 0; i < command->option_count; i++)
    if (command->options[i].help)
      print_option(command->options[i]);
  print_option((weft_option){"help", .help = "Show this text"});
  print_option((weft_option){"version", .help = "Show the version"});
  if (command->more_help)
    command->more_help(command->state);
}

static bool take_switch(const weft_command *command, int index, const char *value) {
  bool is_on = !value || strcmp(value, "true") == 0 || strcmp(value, "1") == 0;
  if (!is_on && strcmp(value, "false") != 0 && strcmp(value, "0") != 0)
    return weft_usage_error(command, "'--%s' is true or false, not '%s'", command->options[index].name, value);
  return command->take(command->state, command, index, is_on ? "" : NULL);
}

// Takes the option at `*argument`, and moves past its value if that is the next argument.
static bool take_option(const weft_command *command, char ***argument, bool ignores_unknown) {
  const char *spelled = **argument, *text = spelled + (spelled[1] == '-' ? 2 : 1);
  weft_suggestion suggestion = {.typed = {text, strcspn(text, "=")}};
  const char *value = text[suggestion.typed.size] ? text + suggestion.typed.size + 1 : NULL;
  for (int i = 0; i < (int)command->option_count; i++) {
    const weft_option *option = &command->options[i];
    if (!weft_str_is(suggestion.typed, option->name))
      continue;
    if (!option->value)
      return take_switch(command, i, value);
    if (!value && !option->value_is_optional && !(value = *++*argument))
      return weft_usage_error(command, "'%s' needs a value: %s", spelled, option->value);
    return command->take(command->state, command, i, value ? value : "");
  }
  for (int i = 0; i < (int)command->option_count; i++) // as in -Idefs
    if (text == spelled + 1 && *text >= 'A' && *text <= 'Z' &&
        weft_str_is((weft_str){text, 1}, command->options[i].name))
      return command->take(command->state, command, i, text + 1);
  if (ignores_unknown)
    return true;

  suggestion.typed = (weft_str){spelled, strcspn(spelled, "=")};
  for (size_t i = 0; i < command->option_count + 2; i++) {
    char name[WEFT_SUGGEST_LONGEST];
    snprintf(name, sizeof name, "--%s",
             i < command->option_count ? command->options[i].name
             : i % 2                   ? "help"
                                       : "version");
    weft_suggest_consider(&suggestion, weft_str_of(name));
  }
  return weft_usage_error(command, "unknown option '%.*s'%s", WEFT_STR_ARG(suggestion.typed),
                          weft_suggest_text(&suggestion));
}

static bool is_option(const char *argument, const char *name) {
  return argument[0] == '-' && strcmp(argument + (argument[1] == '-' ? 2 : 1), name) == 0;
}

bool weft_command_preview(const weft_command *command, int argc, char **argv) {
  for (char **argument = argv + 1; argument < argv + argc && strcmp(*argument, "--") != 0; argument++)
    if ((*argument)[0] == '-' && (*argument)[1] && !take_option(command, &argument, true))
      return false;
  return true;
}

bool weft_command_read(const weft_command *command, int argc, char **argv, int *status) {
  bool takes_options = true;
  for (char **argument = argv + 1; argument < argv + argc; argument++) {
    bool taken = true;
    if (!takes_options || (*argument)[0] != '-' || !(*argument)[1]) {
      taken = command->take(command->state, command, -1, *argument);
    } else if (strcmp(*argument, "--") == 0) {
      takes_options = false;
    } else if (is_option(*argument, "help") || is_option(*argument, "h") || is_option(*argument, "version")) {
      if (is_option(*argument, "version"))
        printf("%s (Weft) %s\n", command->name, WEFT_VERSION);
      else
        print_help(command);
      *status = weft_flush_stdout(command->name) ? WEFT_EXIT_SUCCESS : WEFT_EXIT_BAD_INPUT;
      return false;
    } else {
      taken = take_option(command, &argument, false);
    }
    if (!taken) {
      *status = WEFT_EXIT_BAD_USAGE;
      return false;
    }
  }
  return true;
}

// Standard error has no buffer, and a diagnostic comes in many pieces.
typedef struct console {
  char bytes[1024];
  size_t size;
} console;

static bool flush_console(console *out) {
  size_t size = out->size;
  out->size = 0;
  return fwrite(out->bytes, 1, size, stderr) == size;
}

static bool write_console(void *state, const void *bytes, size_t size) {
  console *out = state;
  if (size > sizeof out->bytes - out->size)
    return flush_console(out) && fwrite(bytes, 1, size, stderr) == size;
  memcpy(out->bytes + out->size, bytes, size);
  out->size += size;
  return true;
}

static void print_diagnostic(void *tool, weft_context *context, const weft_diagnostic *diagnostic) {
  const char *terminal = getenv("TERM"), *no_color = getenv("NO_COLOR");
  bool color = isatty(STDERR_FILENO) && terminal && strcmp(terminal, "dumb") != 0 && !(no_color && *no_color);
  if (!weft_loc_position(context, diagnostic->loc).file)
    fprintf(stderr, "%s: ", (const char *)tool);
  console out = {.size = 0};
  weft_diagnostic_write(context, diagnostic, color, (weft_sink){write_console, &out});
  flush_console(&out);
}

weft_diagnostic_handler weft_console_handler(const char *tool) {
  return (weft_diagnostic_handler){print_diagnostic, (void *)tool};
}
