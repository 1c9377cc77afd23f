// main.c: weft-gen. Checks .def files, and writes what they generate only if all of it can be written.
#include "emit/emit.h"
#include "emit/isa.h"
#include "instance/example.h"
#include "ir/context.h"
#include "tool/command_line.h"
#include "tool/output_file.h"
#include "tool/standard_folder.h"

#include <stdio.h>

enum { OPTION_INCLUDE, OPTION_EMIT, OPTION_OUTPUT, OPTION_DEPFILE, OPTION_HOOKS, OPTION_TEST_TOOL };
static const weft_option options[] = {
    [OPTION_INCLUDE] = {"I", "DIR", .help = "Look for imported and included files in DIR too"},
    [OPTION_EMIT] = {"emit", "c|docs|json|tests", .help = "Write C, reference pages, DIALECT.json or lit tests"},
    [OPTION_OUTPUT] = {"o", "DIR", .help = "Write into DIR, and not into the current folder"},
    [OPTION_DEPFILE] = {"depfile", "FILE", .help = "Write a make rule that lists the files read"},
    [OPTION_HOOKS] = {"hooks-in", "FILE", .help = "Check that each hook is in FILE, or another such C or object file"},
    [OPTION_TEST_TOOL] = {"test-tool", "COMMAND", .help = "Have the tests run COMMAND, and not weft-opt --load"},
};

typedef struct generator {
  weft_model model;
  WEFT_VECTOR(const char *) inputs, hook_files;
  const char *folder, *depfile, *test_tool, *standard_folder;
  uint32_t emitted; // a bit for each row of `emitters`
  WEFT_VECTOR(const weft_unit *) units;
  uint32_t read_count;                     // of the model's units, before those that only examples use
  WEFT_VECTOR(weft_output_file *) outputs; // written, and not yet in place
  weft_buffer text;                        // of the output being made
  weft_reference reference;                // made when the first page is
} generator;

// Moves the text so far into a file that is not yet in place.
static bool stage(generator *self, const char *path) {
  weft_output_file *file = WEFT_NEW(&self->model.arena, weft_output_file, 1);
  if (!path || !file || self->model.arena.heap->exhausted || !WEFT_PUSH(&self->model.arena, self->outputs, file) ||
      !weft_output_open(file, self->model.context, path))
    return false;
  weft_sink sink = weft_output_sink(file);
  sink.write(sink.state, self->text.data, self->text.size);
  self->text.size = 0;
  return weft_output_set_aside(file);
}

static bool stage_named(generator *self, const char *stem, const char *extension) {
  return stage(self, weft_arena_format(&self->model.arena, "%s/%s%s", self->folder, stem, extension));
}

static bool stage_c(generator *self, const weft_unit *unit) {
  weft_emit_tables(&self->model, unit, &self->text);
  if (!stage_named(self, unit->dialect.name, ".def.c"))
    return false;
  weft_emit_header(&self->model, unit, &self->text);
  return stage_named(self, unit->dialect.name, ".def.h");
}

static bool stage_encodings(generator *self, const weft_unit *unit) {
  const weft_isa_names *names = weft_machine_names(unit->machine, WEFT_DECL_ENCODING);
  bool staged = true;
  for (uint32_t i = 0; staged && i < names->in_order.count; i++) {
    const char *name = names->in_order.items[i]->term->text.data;
    weft_emit_encoding_picture(&unit->machine->encodings[i], &self->text);
    staged = stage(self, weft_arena_format(&self->model.arena, "%s/%s.%s.svg", self->folder, unit->dialect.name, name));
    weft_emit_encoding_page(unit, i, &self->text);
    staged = staged && stage(self, weft_arena_format(&self->model.arena, "%s/%s.encoding-%s.md", self->folder,
                                                     unit->dialect.name, name));
  }
  return staged;
}

static bool stage_docs(generator *self, const weft_unit *unit) {
  if (!self->reference.model)
    self->reference = weft_reference_index(&self->model, &self->model.arena, self->units.items, self->units.count);
  weft_emit_docs(&self->reference, unit, &self->text);
  bool staged = stage_named(self, unit->dialect.name, ".md") && (!unit->machine || stage_encodings(self, unit));
  for (uint32_t i = 0; staged && i < unit->entities.count; i++) {
    const weft_entity *entity = unit->entities.items[i];
    if (entity->op) {
      weft_emit_op_page(&self->reference, entity, &self->text);
      staged = stage_named(self, entity->full_name, ".md");
    }
  }
  return staged;
}

static bool stage_json(generator *self, const weft_unit *unit) {
  weft_emit_json(&self->model, unit, &self->text);
  return stage_named(self, unit->dialect.name, ".json");
}

static bool stage_tests(generator *self, const weft_unit *unit) {
  weft_buffer invalid = {.heap = self->text.heap};
  weft_test_setting setting = {self->test_tool, self->folder, self->standard_folder};
  bool staged = weft_emit_tests(&self->model, unit, &setting, &self->text, &invalid) &&
                stage_named(self, unit->dialect.name, ".valid.mlir");
  weft_buffer_free(&self->text);
  self->text = invalid;
  return staged && stage_named(self, unit->dialect.name, ".invalid.mlir");
}

// What `--emit` can ask for.
static const struct {
  const char *name;
  bool (*stage)(generator *self, const weft_unit *unit);
} emitters[] = {
    {"c", stage_c},
    {"docs", stage_docs},
    {"json", stage_json},
    {"tests", stage_tests},
};

static bool choose_emitter(generator *self, const weft_command *command, const char *name) {
  const char *choices = "";
  for (size_t i = 0; choices && i < WEFT_COUNT(emitters); i++) {
    if (strcmp(name, emitters[i].name) == 0) {
      self->emitted |= 1U << i;
      return true;
    }
    const char *separator = i + 1 < WEFT_COUNT(emitters) ? ", " : " and ";
    choices = weft_arena_format(&self->model.arena, "%s%s'%s'", choices, i ? separator : "", emitters[i].name);
  }
  return weft_usage_error(command, "cannot emit '%s'; the choices are %s", name, choices ? choices : "in --help");
}

static bool take_option(void *state, const weft_command *command, int index, const char *value) {
  generator *self = state;
  switch (index) {
  case OPTION_INCLUDE: weft_model_add_directory(&self->model, value); return true;
  case OPTION_OUTPUT: self->folder = value; return *value || weft_usage_error(command, "'-o' needs a folder");
  case OPTION_DEPFILE: self->depfile = value; return true;
  case OPTION_HOOKS: WEFT_PUSH(&self->model.arena, self->hook_files, value); return true;
  case OPTION_TEST_TOOL:
    self->test_tool = value;
    return (*value && !strpbrk(value, "\r\n")) ||
           weft_usage_error(command, "'--test-tool' needs a command on one line");
  case OPTION_EMIT: return choose_emitter(self, command, value);
  default: WEFT_PUSH(&self->model.arena, self->inputs, value); return true;
  }
}

static void put_make_path(weft_buffer *out, const char *path) {
  for (; *path; path++) {
    if (strchr(" #$", *path))
      weft_buffer_put_char(out, *path == '$' ? '$' : '\\');
    weft_buffer_put_char(out, *path);
  }
}

// The first output stands for them all, as it does for the build tool.
static bool stage_depfile(generator *self) {
  put_make_path(&self->text, self->outputs.items[0]->path);
  weft_buffer_put_char(&self->text, ':');
  for (uint32_t i = 0; i < self->read_count; i++) {
    const weft_unit *unit = self->model.units.items[i];
    for (uint32_t k = 0; k < unit->files.count; k++) {
      weft_buffer_put_text(&self->text, " \\\n  ");
      put_make_path(&self->text, unit->files.items[k].path);
    }
  }
  weft_buffer_put_char(&self->text, '\n');
  return stage(self, self->depfile);
}

static bool check_hooks(generator *self) {
  weft_buffer code = {.heap = self->text.heap};
  bool is_read = true, has_all = true;
  for (uint32_t i = 0; i < self->hook_files.count; i++) {
    is_read &= weft_file_read(self->model.context, self->hook_files.items[i], &code);
    weft_buffer_put_char(&code, '\n');
  }
  for (uint32_t i = 0; is_read && self->hook_files.count && i < self->units.count; i++)
    has_all &= weft_check_hook_bodies(&self->model, self->units.items[i], weft_buffer_text(&code));
  weft_buffer_free(&code);
  return is_read && has_all;
}

static bool check_examples(generator *self) {
  bool succeeded = true;
  for (uint32_t i = 0; i < self->units.count; i++)
    succeeded &= weft_check_examples(&self->model, self->units.items[i]);
  return succeeded;
}

static bool generate(generator *self) {
  bool succeeded = true;
  for (uint32_t i = 0; i < self->inputs.count; i++) {
    const weft_unit *unit = weft_model_load(&self->model, self->inputs.items[i]);
    succeeded &= unit && WEFT_PUSH(&self->model.arena, self->units, unit);
  }
  self->read_count = self->model.units.count;
  succeeded = succeeded && check_examples(self) && check_hooks(self);
  if (!succeeded || !self->emitted)
    return succeeded;

  succeeded = weft_make_folder(self->model.context, self->folder);
  for (uint32_t i = 0; succeeded && i < self->units.count; i++)
    for (size_t k = 0; succeeded && k < WEFT_COUNT(emitters); k++)
      succeeded = !(self->emitted >> k & 1) || emitters[k].stage(self, self->units.items[i]);
  if (succeeded && (!self->depfile || stage_depfile(self)))
    return weft_output_commit_all(self->outputs.items, self->outputs.count);
  for (uint32_t i = 0; i < self->outputs.count; i++)
    weft_output_discard(self->outputs.items[i]);
  return false;
}

static int run(generator *self, int argc, char **argv) {
  weft_command command = {.name = "weft-gen",
                          .operands = "FILE.def...",
                          .summary = "Checks dialect definitions, and with --emit compiles them.",
                          .options = options,
                          .option_count = WEFT_COUNT(options),
                          .take = take_option,
                          .state = self};
  weft_context *context = self->model.context;
  weft_context_set_handler(context, weft_console_handler(command.name));
  int status;
  if (!weft_command_read(&command, argc, argv, &status))
    return status;
  self->standard_folder = weft_standard_folder(&self->model.arena, argv[0]);
  if (!weft_context_finish(context,
                           !self->standard_folder || weft_model_add_directory(&self->model, self->standard_folder)))
    return WEFT_EXIT_BAD_INPUT;
  if (!self->inputs.count || (self->depfile && !self->emitted)) {
    weft_usage_error(&command, self->inputs.count ? "'--depfile' needs '--emit'" : "no .def file is given");
    return WEFT_EXIT_BAD_USAGE;
  }
  return weft_context_finish(context, generate(self)) ? WEFT_EXIT_SUCCESS : WEFT_EXIT_BAD_INPUT;
}

int main(int argc, char **argv) {
  weft_context *context = weft_context_create(NULL);
  if (!context) {
    fputs("weft-gen: error: out of memory\n", stderr);
    return WEFT_EXIT_BAD_INPUT;
  }
  generator self = {
      .model = {.context = context, .arena.heap = &context->heap}, .folder = ".", .text.heap = &context->heap};
  int status = run(&self, argc, argv);
  weft_buffer_free(&self.text);
  weft_arena_free(&self.model.arena);
  weft_context_destroy(context);
  return status;
}
