// Mutates .def files. Each mutant must be refused with a located error, or yield tables that are valid, that the
// emitters can print, and that the engines can run on real IR.
//
//   mutation_test SEED EFFORT FOLDER FILE...
//
// A FILE is a .def, which is overwritten by each of its mutants in turn, or MLIR text. FOLDER is where imports are
// found. The C of one accepted mutant of each dialect is left in FOLDER/DIALECT.sample. The first mutant that fails
// stops the test, and stays in its file.
#include "emit/emit.h"
#include "fixture.h"
#include "instance/example.h"
#include "memref.def.h"
#include "mutate.h"
#include "scf.def.h"
#include "tensor.def.h"
#include "tool/output_file.h"
#include "valid_tables.h"
#include "weft/load.h"
#include "weft/pass.h"

enum {
  MOST_MUTANTS = 180,        // of one dialect, for an EFFORT of 1
  MOST_BYTES = 10 * 1000000, // that are read in loading them
  GENERATIONS = 4,           // accepted edits that pile up before a file is restored
  EXAMPLE_INTERVAL = 4, // checking examples loads other dialects, so only one accepted mutant in so many has it done
  PROGRAMS_PER_MUTANT = 6
};

typedef struct campaign {
  weft_context *context; // holds the original files
  uint64_t random;
  const char *folder;
  pieces programs; // the parts of the MLIR files
  int mutants, accepted, programs_verified;
  size_t files_mutated;
} campaign;

// A model, in a context of its own.
typedef struct loading {
  weft_model model;
  const weft_unit *unit; // NULL if it is refused
  int errors, unlocated_errors;
} loading;

static void count_error(void *state, weft_context *reporter, const weft_diagnostic *diagnostic) {
  loading *self = state;
  self->errors += diagnostic->severity == WEFT_ERROR;
  self->unlocated_errors += !weft_loc_position(reporter, diagnostic->loc).line;
}

static void load(loading *self, const campaign *all, const char *path) {
  weft_context *own = weft_context_create(NULL);
  *self = (loading){.model = {.context = own, .arena.heap = &own->heap}};
  weft_context_set_handler(own, (weft_diagnostic_handler){count_error, self});
  weft_model_add_directory(&self->model, all->folder);
  self->unit = weft_model_load(&self->model, path);
}

static void unload(loading *self) {
  weft_arena_free(&self->model.arena);
  weft_context_destroy(self->model.context);
}

static void write_file(const char *path, weft_str text) {
  FILE *file = fopen(path, "wb");
  if (!CHECK(file && fwrite(text.data, 1, text.size, file) == text.size && fclose(file) == 0))
    exit(EXIT_FAILURE);
}

// ---- What an accepted mutant goes through

static void emit(loading *loaded, const char *folder) {
  weft_model *model = &loaded->model;
  const weft_unit *unit = loaded->unit;
  weft_buffer out = {.heap = model->arena.heap};
  weft_emit_tables(model, unit, &out);
  if (folder && CHECK(weft_make_folder(model->context, folder)))
    write_file(weft_arena_format(&model->arena, "%s/tables.c", folder), weft_buffer_text(&out));
  for (uint32_t i = 0; i < (folder ? unit->visible.count : 1); i++) {
    out.size = 0;
    weft_emit_header(model, unit->visible.items[i], &out);
    if (folder)
      write_file(weft_arena_format(&model->arena, "%s/%s.def.h", folder, unit->visible.items[i]->dialect.name),
                 weft_buffer_text(&out));
  }
  weft_emit_json(model, unit, &out);
  weft_reference reference = weft_reference_index(model, &model->arena, &unit, 1);
  weft_emit_docs(&reference, unit, &out);
  for (uint32_t i = 0; i < unit->entities.count; i++)
    if (unit->entities.items[i]->op)
      weft_emit_op_page(&reference, unit->entities.items[i], &out);
  CHECK(!out.failed);
  weft_buffer_free(&out);
}

static bool depends_on(const weft_dialect_info *dialect, const char *name) {
  for (uint32_t i = 0; i < dialect->imports.count; i++)
    if (depends_on(dialect->imports.items[i], name))
      return true;
  return strcmp(dialect->name, name) == 0;
}

// Returns whether it verified. A mutant's rules need not lead anywhere, so their number is capped.
static bool run_program(weft_str text) {
  weft_op *module = try_parse(weft_arena_copy(&context->arena, text));
  if (!module || !weft_verify(context, module))
    return false;
  text_of(module);
  const weft_pipeline *pipeline =
      weft_pipeline_parse(context, WEFT_STR("builtin.module(canonicalize{max-num-rewrites=200})"));
  if (pipeline && weft_pipeline_run(context, pipeline, module, NULL))
    text_of(module);
  return true;
}

// Runs some of the programs that have `word` in them. Returns whether there are any.
static bool run_programs(campaign *self, const char *word) {
  uint32_t start = random_below(&self->random, self->programs.count), count = 0;
  for (uint32_t i = 0; i < self->programs.count && count < PROGRAMS_PER_MUTANT; i++) {
    weft_str program = self->programs.items[(start + i) % self->programs.count];
    if (strstr(program.data, word)) {
      count++;
      self->programs_verified += run_program(program);
    }
  }
  return count > 0;
}

// Loads the mutant beside those compiled dialects that can do without the original. `edited` is a declaration.
static void run_engines(campaign *self, const weft_unit *unit, const char *original, weft_str edited) {
  static const weft_dialect_info *const compiled[] = {&weft_builtin_dialect, &weft_func_dialect,  &weft_cf_dialect,
                                                      &weft_ub_dialect,      &weft_arith_dialect, &weft_scf_dialect,
                                                      &weft_memref_dialect,  &weft_tensor_dialect};
  context = weft_context_create(NULL);
  weft_context_allow_unregistered(context, true);
  for (size_t i = 0; i < WEFT_COUNT(compiled); i++)
    if (!depends_on(compiled[i], original) && !depends_on(compiled[i], unit->dialect.name))
      CHECK(weft_context_add_dialect(context, compiled[i]));
  const weft_dialect_info *dialect = weft_load_dialect(context, unit->path, (const char *[]){self->folder, NULL});
  if (CHECK(dialect != NULL)) {
    check_tables(dialect);
    take_token(&edited.data);
    weft_str name = take_token(&edited.data);
    if (!run_programs(self, weft_arena_format(&context->arena, "%s.%.*s", original, WEFT_STR_ARG(name))))
      run_programs(self, weft_arena_format(&context->arena, "%s.", original));
  }
  weft_context_destroy(context);
}

// ---- Mutants

// Returns whether the files of a dialect are accepted as they now are.
static bool try_mutant(campaign *self, const weft_unit *original, weft_str edited, const char *sample) {
  loading mutant;
  load(&mutant, self, original->path);
  self->mutants++;
  CHECK(!mutant.unit == (mutant.errors > 0) && !mutant.unlocated_errors);
  if (mutant.unit) {
    self->accepted++;
    check_tables(&mutant.unit->dialect);
    emit(&mutant, sample);
    run_engines(self, mutant.unit, original->dialect.name, edited);
    if (self->accepted % EXAMPLE_INTERVAL == 0)
      CHECK(weft_check_examples(&mutant.model, mutant.unit) == !mutant.errors && !mutant.unlocated_errors);
  }
  unload(&mutant);
  return mutant.unit != NULL;
}

// The last mutant of the first generations becomes the `sample`, if one is wanted.
static void mutate_file(campaign *self, const weft_unit *unit, const weft_source *file, size_t count,
                        const char *sample) {
  weft_arena arena = {.heap = &self->context->heap};
  weft_buffer mutant = {.heap = arena.heap};
  weft_str parent = file->text;
  for (size_t i = 0, accepted = 0; i < count; i++) {
    weft_arena_mark mark = weft_arena_save(&self->context->scratch);
    mutant.size = 0;
    weft_str edited = mutate(&self->random, &self->context->scratch, parent, &mutant);
    weft_arena_rewind(&self->context->scratch, mark);
    write_file(file->name, weft_buffer_text(&mutant));
    if (try_mutant(self, unit, edited, accepted < GENERATIONS ? sample : NULL))
      parent = ++accepted % GENERATIONS ? weft_str_of(weft_arena_copy(&arena, weft_buffer_text(&mutant))) : file->text;
    if (check_failures) {
      fprintf(stderr, "the mutant is in %s\n", file->name);
      exit(check_status());
    }
  }
  write_file(file->name, file->text);
  self->files_mutated++;
  weft_buffer_free(&mutant);
  weft_arena_free(&arena);
}

// The larger a dialect is with its imports, the fewer mutants it gets. Its files share them by size. A machine's
// families expand to far more than its text, so it gets fewer still, and the seed decides which files they are of.
static void mutate_dialect(campaign *self, const weft_unit *unit, size_t effort) {
  size_t loaded_size = 1, own_size = 1;
  for (uint32_t i = 0; i < unit->visible.count; i++) {
    for (uint32_t k = 0; k < unit->visible.items[i]->files.count; k++)
      loaded_size += weft_source_read(self->context, unit->visible.items[i]->files.items[k].path)->text.size;
    own_size = i ? own_size : loaded_size;
  }
  size_t count = effort * (MOST_BYTES / loaded_size < MOST_MUTANTS ? MOST_BYTES / loaded_size : MOST_MUTANTS);
  bool is_large_machine = unit->dialect.isa && count < effort * MOST_MUTANTS;
  count /= is_large_machine ? 4 : 1;
  const char *sample = weft_arena_format(&self->context->arena, "%s/%s.sample", self->folder, unit->dialect.name);
  for (uint32_t i = 0; i < unit->files.count; i++) {
    const weft_source *file = weft_source_read(self->context, unit->files.items[i].path);
    size_t rounding = is_large_machine ? random_below(&self->random, own_size) : own_size;
    mutate_file(self, unit, file, (count * file->text.size + rounding) / own_size, sample);
  }
}

static void read_programs(campaign *self, const char *path) {
  weft_arena *arena = &self->context->arena;
  const char *text = weft_source_read(self->context, path)->text.data;
  for (const char *end; *text; text = end + (*end != '\0')) {
    end = strstr(text, "\n// -----");
    end = end ? end : text + strlen(text);
    WEFT_PUSH(arena, self->programs, weft_str_of(weft_arena_copy(arena, weft_str_between(text, end))));
  }
}

static bool is_def(const char *path) { return strcmp(strrchr(path, '.'), ".def") == 0; }

int main(int argc, char **argv) {
  enum { SEED = 1, EFFORT, FOLDER, FIRST_FILE };
  if (!CHECK(argc > FIRST_FILE))
    return check_status();
  campaign self = {weft_context_create(NULL), strtoull(argv[SEED], NULL, 10), .folder = argv[FOLDER]};
  size_t def_count = 0;
  for (int i = FIRST_FILE; i < argc; i++) {
    def_count += is_def(argv[i]);
    if (!is_def(argv[i]))
      read_programs(&self, argv[i]);
  }
  for (int i = FIRST_FILE; i < argc; i++) {
    if (!is_def(argv[i]))
      continue;
    loading original;
    load(&original, &self, argv[i]);
    if (original.unit) // if not, it is a file that another includes
      mutate_dialect(&self, original.unit, strtoul(argv[EFFORT], NULL, 10));
    unload(&original);
  }
  printf("%d mutants, %d accepted; %d programs verified\n", self.mutants, self.accepted, self.programs_verified);
  CHECK(self.files_mutated == def_count);
  CHECK(self.mutants > 2000 && self.accepted > self.mutants / 10 && self.accepted < self.mutants / 2);
  CHECK(self.programs_verified > self.accepted / 2);
  weft_context_destroy(self.context);
  return check_status();
}
