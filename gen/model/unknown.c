// unknown.c: what to say of a name that means nothing, or of a file that is not there.
//
// The advice is the first of these that fits: it is another kind of thing; it is a word of ODS or C; it is near a name
// that is known; a file that is not imported declares it. Nothing here runs unless there is a mistake.
#include "model/check.h"

#include "ir/context.h"
#include "support/text.h"

#include <dirent.h>
#include <stdlib.h>
#include <sys/stat.h>

// ---- Files that are not imported

static bool is_def_name(const char *name) {
  size_t size = strlen(name);
  return size > strlen(".def") && strcmp(name + size - strlen(".def"), ".def") == 0;
}

typedef WEFT_VECTOR(const char *) file_names;

static int compare_names(const void *a, const void *b) {
  return strcmp(*(const char *const *)a, *(const char *const *)b);
}

// The .def files in a folder, in an order that does not depend on the file system.
static file_names list_folder(weft_model *model, const char *folder) {
  file_names names = {0};
  DIR *listing = folder ? opendir(*folder ? folder : ".") : NULL;
  if (!listing)
    return names;
  for (const struct dirent *entry; (entry = readdir(listing));) {
    const char *name = is_def_name(entry->d_name) ? weft_arena_copy(&model->arena, weft_str_of(entry->d_name)) : NULL;
    if (name)
      WEFT_MODEL_PUSH(model, names, name);
  }
  closedir(listing);
  if (names.count)
    qsort((void *)names.items, names.count, sizeof *names.items, compare_names);
  return names;
}

void weft_report_missing_file(weft_model *model, const char *from, const weft_term *name) {
  const char *slash = strrchr(name->text.data, '/'), *base = slash ? slash + 1 : name->text.data;
  const char *meant = weft_arena_format(&model->arena, "%.*s.def", (int)strcspn(base, "."), base);
  const char *best = NULL;
  weft_suggestion stems = {.typed = {base, strcspn(base, ".")}};
  for (uint32_t i = 0; meant && i <= model->search_path.count; i++) {
    weft_str folder = weft_str_between(name->text.data, base);
    file_names names = list_folder(model, weft_model_place(model, from, folder, i));
    for (uint32_t k = 0; k < names.count && !(best && strcmp(best, meant) == 0); k++) {
      size_t distance = best ? stems.distance : SIZE_MAX;
      weft_suggest_consider(&stems, (weft_str){names.items[k], strlen(names.items[k]) - strlen(".def")});
      if (strcmp(names.items[k], meant) == 0 || (*stems.text && stems.distance < distance))
        best = names.items[k];
    }
  }
  if (best && strcmp(best, base) != 0)
    weft_model_error(model, name->loc, "cannot find '%s'; did you mean '%.*s%s'?", name->text.data,
                     (int)(base - name->text.data), name->text.data, best);
  else
    weft_model_error(model, name->loc, "cannot find '%s' beside this file or in a folder given with -I",
                     name->text.data);
}

// The declarations of a file, which is of no concern to the author if it has mistakes.
static const weft_decl *skim(weft_model *model, const char *path) {
  struct stat status;
  if (!path || stat(path, &status) != 0 || !S_ISREG(status.st_mode))
    return NULL;
  weft_diagnostic_handler handler = weft_context_set_handler(model->context, (weft_diagnostic_handler){0});
  const weft_source *source = weft_source_read(model->context, path);
  weft_decl *decls = NULL;
  if (source)
    weft_def_parse(model->context, &model->arena, source, &decls);
  weft_context_set_handler(model->context, handler);
  return decls && decls->kind == WEFT_DECL_DIALECT ? decls : NULL;
}

static void index_search_path(weft_model *model) {
  model->has_importable = true;
  for (uint32_t i = 0; i < model->search_path.count; i++) {
    const char *folder = model->search_path.items[i];
    file_names names = list_folder(model, folder);
    for (uint32_t k = 0; k < names.count; k++) {
      const weft_decl *decls = skim(model, weft_arena_format(&model->arena, "%s/%s", folder, names.items[k]));
      if (decls)
        WEFT_MODEL_PUSH(model, model->importable, (weft_importable){names.items[k], decls});
    }
  }
}

// The file that is named after the first word of `a.b`, or NULL.
static const char *file_of_dialect(weft_model *model, const weft_unit *unit, weft_str path) {
  weft_str dialect = {path.data, strcspn(path.data, ".")};
  if (dialect.size == path.size || weft_unit_visible(unit, dialect))
    return NULL;
  const char *name = weft_arena_format(&model->arena, "%.*s.def", WEFT_STR_ARG(dialect));
  return name && weft_model_find_file(model, unit->path, weft_str_of(name), &(weft_def_file){0}) ? name : NULL;
}

// The first file on the search path that declares `name` as one of `kinds`, or NULL.
static const char *file_that_declares(weft_model *model, const weft_unit *unit, weft_str name, uint32_t kinds) {
  if (!model->has_importable)
    index_search_path(model);
  for (uint32_t i = 0; i < model->importable.count; i++) {
    weft_importable file = model->importable.items[i];
    if (weft_unit_visible(unit, file.decls->names->text))
      continue;
    for (const weft_decl *decl = file.decls; decl; decl = decl->next)
      if (decl->kind <= WEFT_DECL_ATTRIBUTE && kinds >> decl->kind & 1 && weft_str_equal(decl->names->text, name))
        return file.name;
  }
  return NULL;
}

// ---- Names

static const char *advice_on_habit(weft_str name, uint32_t kinds) {
  enum { TRAIT = 1 << WEFT_DECL_TRAIT, CONSTRAINT = 1 << WEFT_DECL_CONSTRAINT };
  static const struct {
    uint32_t kind;
    const char *name, *advice;
  } habits[] = {
      {CONSTRAINT, "AnyType", "write 'any'"},
      {CONSTRAINT, "AnyInteger", "write 'integer'"},
      {CONSTRAINT, "AnySignlessInteger", "write 'signless_int'"},
      {CONSTRAINT, "AnyFloat", "write 'float'"},
      {CONSTRAINT, "AnyTensor", "write 'tensor(any)'"},
      {CONSTRAINT, "AnyMemRef", "write 'memref(any)'"},
      {CONSTRAINT, "AnyAttr", "write 'attribute'"},
      {CONSTRAINT, "I32Attr", "write 'i32'"},
      {CONSTRAINT, "I64Attr", "write 'i64'"},
      {CONSTRAINT, "F32Attr", "write 'f32'"},
      {CONSTRAINT, "F64Attr", "write 'f64'"},
      {CONSTRAINT, "BoolAttr", "write 'bool'"},
      {CONSTRAINT, "StrAttr", "write 'string'"},
      {CONSTRAINT, "UnitAttr", "write 'flag'"},
      {CONSTRAINT, "TypeAttr", "write 'type_attr(any)'"},
      {CONSTRAINT, "ArrayAttr", "write 'list(attribute)'"},
      {CONSTRAINT, "FlatSymbolRefAttr", "write 'symbol'"},
      {CONSTRAINT, "Variadic", "write 'variadic' before the constraint"},
      {CONSTRAINT, "Optional", "write 'optional' before the constraint"},
      {CONSTRAINT, "unit", "write 'flag'"},
      {CONSTRAINT, "int", "write a width, as in 'i32', or 'integer' for any"},
      {CONSTRAINT, "double", "write 'f64'"},
      {CONSTRAINT, "size_t", "write 'index'"},
      {TRAIT, "NoMemoryEffect", "write 'Pure', or the item 'effects none;'"},
      {TRAIT, "RecursiveMemoryEffects", "write the item 'effects recursive;'"},
      {TRAIT, "SameOperandsAndResultType", "give the fields one type variable, as in 'where T: any;'"},
      {TRAIT, "SameTypeOperands", "give the operands one type variable, as in 'where T: any;'"},
      {TRAIT, "SingleBlock", "write 'region NAME: block;'"},
      {TRAIT, "NoTerminator", "write 'region NAME: unterminated;'"},
      {TRAIT, "HasParent", "write the item 'parent OP;'"},
      {TRAIT, "Symbol", "write the item 'symbol KIND(name = sym_name);'"},
  };
  for (size_t i = 0; i < WEFT_COUNT(habits); i++)
    if (kinds & habits[i].kind && weft_str_is(name, habits[i].name))
      return habits[i].advice;
  return NULL;
}

static bool looks_like_variable(weft_str name) { return name.size <= 2 && *name.data >= 'A' && *name.data <= 'Z'; }

// Reports `a.b` and returns true, if `a` is near the name of a value.
static bool report_misspelt_value(weft_model *model, weft_env env, const weft_term *name) {
  const weft_term *first = name;
  while (first->kind == WEFT_TERM_MEMBER)
    first = first->first;
  if (first == name || weft_unit_visible(env.unit, first->text))
    return false;
  weft_suggestion suggestion = {.typed = first->text};
  weft_env_suggest(env, &suggestion);
  weft_function_suggest(&suggestion);
  if (*weft_suggest_text(&suggestion))
    weft_model_error(model, first->loc, "unknown name '%s'%s", first->text.data, weft_suggest_text(&suggestion));
  return *weft_suggest_text(&suggestion);
}

void weft_report_unknown(weft_model *model, weft_env env, const weft_term *name, const char *noun, uint32_t kinds,
                         weft_suggestion *suggestion) {
  const char *path = suggestion->typed.data;
  if (!weft_model_is_first(model, "%p %u %s", (const void *)env.subject, env.subject ? 0 : name->loc, path))
    return;
  weft_unit_suggest(env.unit, kinds, suggestion);
  const weft_entity *other = weft_unit_find(model, env.unit, name, ~kinds);
  const char *habit = advice_on_habit(suggestion->typed, kinds);
  const char *file = file_of_dialect(model, env.unit, suggestion->typed);
  if (!file && !other && !habit && !*weft_suggest_text(suggestion)) {
    if (report_misspelt_value(model, env, name))
      return;
    file = file_that_declares(model, env.unit, suggestion->typed, kinds);
  }

  if (other)
    weft_model_error(model, name->loc, "unknown %s '%s'; that is %s", noun, path, weft_decl_noun(other->decl->kind));
  else if (habit)
    weft_model_error(model, name->loc, "unknown %s '%s'; %s", noun, path, habit);
  else if (file && weft_model_is_first(model, "%p %s", (const void *)env.unit, file))
    weft_model_error(model, name->loc, "unknown %s '%s'; add 'import \"%s\";'", noun, path, file);
  else if (!file && !*weft_suggest_text(suggestion) && kinds >> WEFT_DECL_CONSTRAINT & 1 && env.subject &&
           env.subject->op && looks_like_variable(suggestion->typed))
    weft_model_error(model, name->loc, "unknown %s '%s'; if it is a type variable, add 'where %s: any;'", noun, path,
                     path);
  else if (!file)
    weft_model_error(model, name->loc, "unknown %s '%s'%s", noun, path, weft_suggest_text(suggestion));
}

void weft_report_no_case(weft_model *model, weft_loc loc, const weft_enum_info *enumeration, weft_str name) {
  weft_suggestion suggestion = {.typed = name};
  weft_enum_suggest(enumeration, &suggestion);
  weft_model_error(model, loc, "%s has no case '%.*s'%s", enumeration->name, WEFT_STR_ARG(name),
                   weft_suggest_text(&suggestion));
}
