// load.c: finds and reads .def files, and follows their imports and includes.
#include "model/check.h"

#include "ir/context.h"

#include <sys/stat.h>

enum { FILE_NESTING_LIMIT = 64 };

static weft_unit *load_unit(weft_model *model, weft_def_file file, const weft_term *name, uint32_t depth);

bool weft_model_add_directory(weft_model *model, const char *directory) {
  const char *copy = weft_arena_copy(&model->arena, weft_str_of(directory));
  return copy && WEFT_MODEL_PUSH(model, model->search_path, copy);
}

// ---- Files

static bool identify(const char *path, weft_def_file *file) {
  struct stat status;
  bool exists = path && stat(path, &status) == 0 && !S_ISDIR(status.st_mode);
  *file = (weft_def_file){path, exists ? status.st_dev : 0, exists ? status.st_ino : 0};
  return exists;
}

static bool is_same_file(weft_def_file a, weft_def_file b) {
  return a.inode && a.inode == b.inode && a.device == b.device;
}

const char *weft_model_place(weft_model *model, const char *from, weft_str name, uint32_t place) {
  if (place)
    return weft_arena_format(&model->arena, "%s/%.*s", model->search_path.items[place - 1], WEFT_STR_ARG(name));
  const char *slash = strrchr(from, '/');
  int folder_size = slash && name.data[0] != '/' ? (int)(slash + 1 - from) : 0;
  return weft_arena_format(&model->arena, "%.*s%.*s", folder_size, from, WEFT_STR_ARG(name));
}

bool weft_model_find_file(weft_model *model, const char *from, weft_str name, weft_def_file *file) {
  for (uint32_t place = 0; place <= model->search_path.count; place++)
    if (identify(weft_model_place(model, from, name, place), file))
      return true;
  return false;
}

static bool add_visible(weft_model *model, weft_unit *unit, weft_unit *other) {
  for (uint32_t i = 0; i < unit->visible.count; i++)
    if (unit->visible.items[i] == other)
      return true;
  return WEFT_MODEL_PUSH(model, unit->visible, other);
}

static bool import(weft_model *model, weft_unit *unit, weft_def_file file, const weft_term *name, uint32_t depth) {
  weft_unit *imported = load_unit(model, file, name, depth);
  if (imported && imported->progress != WEFT_FINISHED) {
    weft_model_error(model, name->loc, "this import makes a cycle: '%s' depends on this file", name->text.data);
    return false;
  }
  if (!imported || imported->failed || !WEFT_MODEL_PUSH(model, unit->imports, imported))
    return false;
  for (uint32_t i = 0; i < imported->visible.count; i++)
    if (!add_visible(model, unit, imported->visible.items[i]))
      return false;
  return true;
}

static bool read_file(weft_model *model, weft_unit *unit, weft_def_file file, const weft_term *name, uint32_t depth);

static bool follow(weft_model *model, weft_unit *unit, const char *from, const weft_decl *decl, uint32_t depth) {
  weft_def_file file;
  if (!weft_model_find_file(model, from, decl->value->text, &file)) {
    weft_report_missing_file(model, from, decl->value);
    return false;
  }
  if (depth == FILE_NESTING_LIMIT) {
    weft_model_error(model, decl->loc, "files are nested past the limit of %d levels", FILE_NESTING_LIMIT);
    return false;
  }
  if (decl->kind == WEFT_DECL_IMPORT)
    return import(model, unit, file, decl->value, depth + 1);
  for (uint32_t i = 0; i < unit->files.count; i++) {
    if (is_same_file(unit->files.items[i], file)) {
      weft_model_error(model, decl->value->loc, "'%s' is already part of this dialect", decl->value->text.data);
      return false;
    }
  }
  return read_file(model, unit, file, decl->value, depth + 1);
}

// FNV-1a, which is the same on every host. It leaves out what editors change unasked: white space and non-ASCII bytes.
static uint64_t fingerprint(uint64_t hash, weft_str text) {
  for (size_t i = 0; i < text.size; i++)
    if (text.data[i] > ' ' && text.data[i] <= '~')
      hash = (hash ^ (uint64_t)text.data[i]) * 0x100000001b3U;
  return hash;
}

// Whether a file starts as it should: with a `dialect` line, unless it is included.
static bool check_start(weft_model *model, const weft_unit *unit, const weft_source *source, const weft_decl *first,
                        const weft_term *name) {
  bool is_included = name && unit->files.count > 1, is_dialect = first && first->kind == WEFT_DECL_DIALECT;
  if (is_included != is_dialect)
    return true;
  if (is_included)
    weft_model_error(model, name->loc, "'%s' is a dialect of its own; use 'import'", name->text.data);
  else if (weft_model_error(model, first ? first->loc : source->start, "a .def file starts with 'dialect NAME;'") &&
           name)
    weft_report(model->context, WEFT_NOTE, name->loc, "to make it part of this dialect, use 'include'");
  return false;
}

// Adds the declarations of a file to a unit. `name` is where another file asks for it, or NULL. Returns false if there
// is no point in checking them.
static bool read_file(weft_model *model, weft_unit *unit, weft_def_file file, const weft_term *name, uint32_t depth) {
  const weft_source *source =
      WEFT_MODEL_PUSH(model, unit->files, file) ? weft_source_read(model->context, file.path) : NULL;
  weft_decl *decls;
  if (!source || !weft_def_parse(model->context, &model->arena, source, &decls) ||
      !check_start(model, unit, source, decls, name))
    return false;
  unit->dialect.fingerprint = fingerprint(unit->dialect.fingerprint, source->text);
  bool is_whole = true;
  for (const weft_decl *decl = decls; decl; decl = decl->next) {
    if (decl->kind == WEFT_DECL_IMPORT || decl->kind == WEFT_DECL_INCLUDE)
      is_whole &= follow(model, unit, file.path, decl, depth);
    else if (decl->kind != WEFT_DECL_DIALECT)
      is_whole &= WEFT_MODEL_PUSH(model, unit->decls, decl);
    else if (!unit->decl)
      unit->decl = decl;
    else
      weft_model_error(model, decl->loc, "the dialect is already named; to use another one, import it");
  }
  return is_whole;
}

// ---- Units

static bool is_named_after(const char *path, const weft_unit *unit) {
  const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
  size_t size = unit->dialect.name ? strlen(unit->dialect.name) : 0;
  return size && strncmp(name, unit->dialect.name, size) == 0 && strcmp(name + size, ".def") == 0;
}

static bool stands_for(const weft_model *model, const weft_unit *unit, weft_def_file file) {
  return (unit->files.count && is_same_file(unit->files.items[0], file)) ||
         (model->goes_by_name && file.path && is_named_after(file.path, unit));
}

static weft_unit *load_unit(weft_model *model, weft_def_file file, const weft_term *name, uint32_t depth) {
  for (uint32_t i = 0; i < model->units.count; i++)
    if (stands_for(model, model->units.items[i], file))
      return model->units.items[i];
  weft_unit *unit = WEFT_MODEL_NEW(model, weft_unit);
  if (!unit || !file.path || !WEFT_MODEL_PUSH(model, model->units, unit) || !add_visible(model, unit, unit))
    return NULL;
  unit->path = file.path;
  size_t failures = model->failures;
  bool is_whole = read_file(model, unit, file, name, depth);
  if (is_whole)
    weft_check_unit(model, unit);
  unit->failed = !is_whole || model->failures != failures || model->arena.heap->exhausted;
  unit->progress = WEFT_FINISHED;
  return unit;
}

const weft_unit *weft_model_load(weft_model *model, const char *path) {
  weft_def_file file;
  identify(weft_arena_copy(&model->arena, weft_str_of(path)), &file);
  const weft_unit *unit = load_unit(model, file, NULL, 0);
  return weft_context_finish(model->context, unit && !unit->failed) ? unit : NULL;
}

const weft_unit *weft_model_load_near(weft_model *model, const weft_unit *from, weft_str name) {
  const char *file_name = weft_arena_format(&model->arena, "%.*s.def", WEFT_STR_ARG(name));
  weft_def_file file;
  model->goes_by_name = true;
  const weft_unit *unit = file_name && weft_model_find_file(model, from->path, weft_str_of(file_name), &file)
                              ? load_unit(model, file, NULL, 0)
                              : NULL;
  model->goes_by_name = false;
  return unit && !unit->failed ? unit : NULL;
}
