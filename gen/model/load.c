// load.c: finds and reads .def files, follows their imports and includes, and runs the checks in order.
#include "model/check.h"

#include "ir/context.h"
#include "model/rules/formula.h"
#include "model/isa/isa.h"
#include "support/text.h"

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

// ---- Declarations

// Generated identifiers start with `weft_DIALECT_`, so a dialect cannot share its first word with the runtime's.
static bool is_reserved(weft_model *model, const char *name) {
  static const char reserved[] =
      " add after algebra all allocator analysis argument attr before block branch builder call compiler condition "
      "constraint context conversion diagnostic dialect dict dominance driver edge edges effect enum expansion expr "
      "field fields "
      "first float form formula function index integer interface ir is isa kind link list load loc lowering name named "
      "nesting "
      "no number op operands operation option parse parser pass pipeline place print recipe region regions results "
      "rewrite "
      "rewriter rule source str symbol symbols syntax total trait type use value values verify walk ";
  weft_buffer snake = {.heap = model->arena.heap};
  weft_buffer_put_char(&snake, ' ');
  weft_put_snake_case(&snake, name);
  weft_buffer_put_char(&snake, '_');
  char *end = snake.failed ? NULL : memchr(snake.data, '_', snake.size);
  if (end)
    *end = ' ';
  bool found = end && weft_str_find(weft_str_of(reserved), weft_str_between(snake.data, end + 1));
  weft_buffer_free(&snake);
  return found;
}

static void name_dialect(weft_model *model, weft_unit *unit) {
  const weft_term *name = unit->decl->names;
  static const char *const properties[] = {"partial", "inlinable", NULL};
  unit->dialect.name = name->text.data;
  for (const weft_term *property = unit->decl->types; property; property = property->next) {
    int choice = weft_term_choice(model, property, properties, "property of a dialect");
    unit->dialect.is_partial |= choice == 0;
    unit->dialect.is_inlinable |= choice == 1;
  }
  bool is_lower_case = strspn(name->text.data, "abcdefghijklmnopqrstuvwxyz0123456789_") == name->text.size;
  if (!is_lower_case)
    weft_model_error(model, name->loc, "the name of a dialect is in lower case");
  else if (is_reserved(model, name->text.data))
    weft_model_error(model, name->loc, "a dialect cannot be called '%s': its C names would mix with Weft's own",
                     name->text.data);
  for (uint32_t i = 0; i < model->units.count; i++) {
    const weft_unit *other = model->units.items[i];
    if (other != unit && other->dialect.name && weft_str_is(name->text, other->dialect.name) &&
        weft_model_error(model, name->loc, "there is already a dialect '%s'", name->text.data))
      weft_report(model->context, WEFT_NOTE, other->decl->names->loc, "it is declared here");
  }
}

// Makes the table that an entity will fill, so that others can point at it before then. Returns NULL if it has none.
static const void *create_table(weft_model *model, weft_entity *entity) {
  switch (entity->decl->kind) {
  case WEFT_DECL_OP:
    entity->op = WEFT_MODEL_NEW(model, weft_op_info);
    entity->definition = entity->op ? &entity->op->definition : NULL;
    return entity->op;
  case WEFT_DECL_PASS:
  case WEFT_DECL_TYPE:
  case WEFT_DECL_ATTRIBUTE:
    entity->attr = WEFT_MODEL_NEW(model, weft_attr_info);
    entity->definition = entity->attr ? &entity->attr->definition : NULL;
    return entity->attr;
  case WEFT_DECL_TRAIT: return entity->trait = WEFT_MODEL_NEW(model, weft_trait_info);
  case WEFT_DECL_INTERFACE: return entity->interface = WEFT_MODEL_NEW(model, weft_interface_info);
  case WEFT_DECL_ENUM:
  case WEFT_DECL_FLAGS: return entity->enumeration = WEFT_MODEL_NEW(model, weft_enum_info);
  default: return NULL;
  }
}

static void declare(weft_model *model, weft_unit *unit, const weft_decl *decl) {
  const weft_term *name = decl->names;
  weft_map *names = decl->kind == WEFT_DECL_OP ? &unit->ops : &unit->others;
  const weft_entity *other = weft_map_get_text(names, name->text);
  if (other) {
    if (weft_model_error(model, name->loc, "there is already %s '%s'", weft_decl_noun(other->decl->kind), other->name))
      weft_report(model->context, WEFT_NOTE, other->decl->names->loc, "it is declared here");
    return;
  }
  if (decl->kind == WEFT_DECL_LET
          ? weft_function_exists(name->text) || weft_formula_knows(name->text, (weft_value_sort){0})
          : decl->kind != WEFT_DECL_OP && weft_is_primitive(name->text))
    weft_model_error(model, name->loc, "'%s' is built in; choose another name", name->text.data);
  weft_str dialect = weft_str_of(unit->dialect.name);
  if (weft_str_starts_with(name->text, dialect) && name->text.data[dialect.size] == '.')
    weft_model_error(model, name->loc, "the dialect's name is put in front for you; write '%s'",
                     name->text.data + dialect.size + 1);

  weft_entity *entity = WEFT_MODEL_NEW(model, weft_entity);
  const char *full_name = weft_arena_format(&model->arena, "%s.%s", unit->dialect.name, name->text.data);
  if (!entity || !full_name)
    return;
  *entity = (weft_entity){.name = name->text.data, .full_name = full_name, .decl = decl, .unit = unit};
  const void *table = create_table(model, entity);
  if (table) {
    const char *suffix = decl->kind == WEFT_DECL_TYPE ? "_type" : decl->kind == WEFT_DECL_ATTRIBUTE ? "_attr" : "";
    entity->c_name = weft_model_claim(model, name->loc, "weft_%s%s", full_name, suffix);
    weft_model_claim(model, name->loc, "%s_info", entity->c_name);
    weft_map_set(&model->entities, &model->arena, table, entity);
  }
  if (weft_map_set_text(names, &model->arena, name->text, entity))
    WEFT_MODEL_PUSH(model, unit->entities, entity);
}

static void for_each(weft_model *model, weft_unit *unit, uint32_t kinds, void (*step)(weft_model *, weft_entity *)) {
  for (uint32_t i = 0; i < unit->entities.count && !model->arena.heap->exhausted; i++) {
    model->budget = 0;
    if (kinds >> unit->entities.items[i]->decl->kind & 1)
      step(model, unit->entities.items[i]);
  }
}

static void fill_dialect(weft_model *model, weft_unit *unit) {
  WEFT_VECTOR(const weft_dialect_info *) imports = {0};
  WEFT_VECTOR(const weft_op_info *) ops = {0};
  WEFT_VECTOR(const weft_attr_info *) attrs = {0};
  WEFT_VECTOR(const weft_trait_info *) traits = {0};
  WEFT_VECTOR(const weft_interface_info *) interfaces = {0};
  WEFT_VECTOR(const weft_pass_info *) passes = {0};
  for (uint32_t i = 0; i < unit->imports.count; i++)
    WEFT_MODEL_PUSH(model, imports, &unit->imports.items[i]->dialect);
  for (uint32_t i = 0; i < unit->entities.count; i++) {
    const weft_entity *entity = unit->entities.items[i];
    if (entity->op)
      WEFT_MODEL_PUSH(model, ops, entity->op);
    if (entity->trait)
      WEFT_MODEL_PUSH(model, traits, entity->trait);
    if (entity->interface)
      WEFT_MODEL_PUSH(model, interfaces, entity->interface);
    if (entity->pass)
      WEFT_MODEL_PUSH(model, passes, entity->pass);
    else if (entity->attr)
      WEFT_MODEL_PUSH(model, attrs, entity->attr);
  }
  WEFT_SET_TABLE(unit->dialect.imports, imports);
  WEFT_SET_TABLE(unit->dialect.ops, ops);
  WEFT_SET_TABLE(unit->dialect.attrs, attrs);
  WEFT_SET_TABLE(unit->dialect.traits, traits);
  WEFT_SET_TABLE(unit->dialect.interfaces, interfaces);
  WEFT_SET_TABLE(unit->dialect.passes, passes);
}

// Everything is declared before anything is checked, so the order of a file does not matter.
static void check_unit(weft_model *model, weft_unit *unit) {
  size_t failures = model->failures;
  name_dialect(model, unit);
  weft_model_claim(model, unit->decl->names->loc, "weft_%s_dialect", unit->dialect.name);
  for (uint32_t i = 0; i < unit->decls.count; i++)
    if (unit->decls.items[i]->kind <= WEFT_DECL_ATTRIBUTE && unit->decls.items[i]->kind != WEFT_DECL_ANNOTATION)
      declare(model, unit, unit->decls.items[i]);
  for_each(model, unit, WEFT_AMONG_ENUMS, weft_check_enum);
  if (!model->arena.heap->exhausted)
    weft_check_isa(model, unit);
  if (unit->machine)
    weft_model_claim(model, unit->decl->names->loc, "weft_%s_semantics", unit->dialect.name);
  for_each(model, unit, WEFT_AMONG_CONCEPTS, weft_declare_concept);
  for_each(model, unit, WEFT_AMONG_OPS | WEFT_AMONG_DECLARED, weft_declare_definition);
  for_each(model, unit, 1 << WEFT_DECL_CONSTRAINT | 1 << WEFT_DECL_LET | 1 << WEFT_DECL_CLASS, weft_check_macro);
  for_each(model, unit, WEFT_AMONG_CONCEPTS, weft_check_concept);
  for_each(model, unit, WEFT_AMONG_DECLARED, weft_check_definition);
  for_each(model, unit, WEFT_AMONG_OPS, weft_check_definition);
  for_each(model, unit, 1 << WEFT_DECL_PASS, weft_declare_pass);
  for_each(model, unit, 1 << WEFT_DECL_PASS, weft_check_pass);
  weft_check_annotations(model, unit);
  if (model->failures == failures) // the engines run only on tables with no holes
    for_each(model, unit, WEFT_AMONG_OPS | WEFT_AMONG_DECLARED | 1 << WEFT_DECL_PASS, weft_check_defaults);
  if (model->failures == failures)
    weft_check_algebra(model, unit);
  if (model->failures == failures)
    weft_check_lowerings(model, unit);
  for_each(model, unit, 1 << WEFT_DECL_ATTRIBUTE, weft_check_left_recursion);
  fill_dialect(model, unit);
  if (model->failures == failures && !model->arena.heap->exhausted)
    for_each(model, unit, WEFT_AMONG_OPS | WEFT_AMONG_DECLARED, weft_check_ambiguity);
}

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
    check_unit(model, unit);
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
