// .def files. One is refused with located errors, or yields valid tables that every emitter can print. Then it loads,
// and the instances in its generated tests, its examples among them, read back the same and can be canonicalized.
//
// If WEFT_FUZZ_SAMPLES names a folder, the C of each input that is accepted is left in a numbered folder in it.
#include "builtin.def.h"
#include "compiler.h"
#include "emit/isa.h"
#include "fuzz.h"
#include "instance/example.h"
#include "support/text.h"
#include "tool/output_file.h"
#include "valid_tables.h"
#include "weft/load.h"

#include <unistd.h>

enum { MOST_TESTED_ENTITIES = 16 }; // as the search for instances is slow

static const char *const folders[] = {WEFT_DEFS, NULL};

// The input has a folder to itself, as imports are looked for beside it.
static char folder[] = "/tmp/weft-fuzz-XXXXXX", input_path[sizeof folder + sizeof "/input.def"];

static void remove_folder(void) {
  unlink(input_path);
  rmdir(folder);
}

static void write_file(const char *path, weft_str text) {
  FILE *file = fopen(path, "wb");
  REQUIRE(file && fwrite(text.data, 1, text.size, file) == text.size && fclose(file) == 0);
}

static void write_input(weft_str text) {
  if (!input_path[0]) {
    REQUIRE(mkdtemp(folder) && atexit(remove_folder) == 0);
    snprintf(input_path, sizeof input_path, "%s/input.def", folder);
  }
  unlink(input_path); // some file systems flush a file that is written over
  write_file(input_path, text);
}

static void require_location(void *state, weft_context *context, const weft_diagnostic *diagnostic) {
  const weft_diagnostic_handler *next = state;
  REQUIRE(weft_loc_position(context, diagnostic->loc).file);
  next->handle(next->state, context, diagnostic);
}

static void leave_sample(weft_model *model, const weft_unit *unit, const char *samples) {
  static int count;
  const char *sample = weft_arena_format(&model->arena, "%s/%d", samples, count++);
  REQUIRE(weft_make_folder(model->context, sample));
  weft_buffer out = {.heap = model->arena.heap};
  weft_emit_tables(model, unit, &out);
  write_file(weft_arena_format(&model->arena, "%s/tables.c", sample), weft_buffer_text(&out));
  for (uint32_t i = 0; i < unit->visible.count; i++) {
    out.size = 0;
    weft_emit_header(model, unit->visible.items[i], &out);
    write_file(weft_arena_format(&model->arena, "%s/%s.def.h", sample, unit->visible.items[i]->dialect.name),
               weft_buffer_text(&out));
  }
  weft_buffer_free(&out);
}

static void emit(weft_model *model, const weft_unit *unit) {
  weft_buffer out = {.heap = model->arena.heap};
  weft_emit_tables(model, unit, &out);
  weft_emit_header(model, unit, &out);
  weft_emit_json(model, unit, &out);
  weft_reference reference = weft_reference_index(model, &model->arena, &unit, 1);
  weft_emit_docs(&reference, unit, &out);
  for (uint32_t i = 0; i < unit->entities.count; i++)
    if (unit->entities.items[i]->op)
      weft_emit_op_page(&reference, unit->entities.items[i], &out);
  for (uint32_t i = 0; unit->machine && i < weft_machine_names(unit->machine, WEFT_DECL_ENCODING)->in_order.count;
       i++) {
    weft_emit_encoding_picture(&unit->machine->encodings[i], &out);
    weft_emit_encoding_page(unit, i, &out);
  }
  must_succeed(model->context, !out.failed);
  weft_buffer_free(&out);
}

// An instance may need a dialect that is not loaded. Rules need not lead anywhere, so their number is capped.
static void run_instances(weft_context *context, weft_str tests, bool has_every_dialect) {
  const weft_pipeline *pipeline =
      weft_pipeline_parse(context, WEFT_STR("builtin.module(canonicalize{max-num-rewrites=50 max-iterations=2})"));
  for (const char *end = tests.data; end;) {
    end = weft_str_find(tests, WEFT_STR("\n// -----\n"));
    weft_str piece = end ? weft_str_between(tests.data, end + 1) : tests;
    weft_op *module = read_module(context, piece);
    REQUIRE(module || !has_every_dialect);
    if (module) // rules are not proved to make valid ops, so the verifier may object
      outcome(context, weft_pipeline_run(context, pipeline, module, NULL));
    tests = weft_str_after(tests, piece.size);
  }
}

static void load(const weft_model *model, const weft_unit *unit, weft_str tests) {
  weft_context *context = open_context();
  bool replaces_builtin = strcmp(unit->dialect.name, weft_builtin_dialect.name) == 0;
  REQUIRE(replaces_builtin || weft_context_add_dialect(context, &weft_builtin_dialect));
  const weft_dialect_info *dialect = weft_load_dialect(context, input_path, folders);
  must_succeed(context, dialect != NULL);
  check_tables(dialect);
  if (!replaces_builtin)
    run_instances(context, tests, model->units.count == unit->visible.count);
  weft_context_destroy(context);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  write_input((weft_str){(const char *)data, size});
  weft_context *context = open_context();
  weft_diagnostic_handler usual = context->handler;
  weft_context_set_handler(context, (weft_diagnostic_handler){require_location, &usual});
  weft_model model = {.context = context, .arena.heap = &context->heap};
  weft_model_add_directory(&model, folders[0]);
  const weft_unit *unit = weft_model_load(&model, input_path);
  if (outcome(context, unit && weft_check_examples(&model, unit))) {
    check_tables(&unit->dialect);
    emit(&model, unit);
    if (getenv("WEFT_FUZZ_SAMPLES"))
      leave_sample(&model, unit, getenv("WEFT_FUZZ_SAMPLES"));
    weft_buffer valid = {.heap = &context->heap}, invalid = valid;
    if (unit->entities.count <= MOST_TESTED_ENTITIES)
      outcome(context, weft_emit_tests(&model, unit, &(weft_test_setting){.folder = folder}, &valid, &invalid));
    load(&model, unit, weft_buffer_text(&valid));
    weft_buffer_free(&valid);
    weft_buffer_free(&invalid);
  }
  weft_arena_free(&model.arena);
  weft_context_destroy(context);
  return 0;
}
