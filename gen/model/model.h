// model.h: .def files with their names resolved and every check made.
//
// Loading a file builds the very tables that the engines interpret (weft/internal/tables.h), in the model's arena.
// Beside them the model keeps what only people need: docs, examples and the text as written. Emitters read a model that
// loaded with no error, and never fail but for lack of memory.
#ifndef WEFT_GEN_MODEL_H
#define WEFT_GEN_MODEL_H

#include "support/buffer.h"
#include "support/map.h"
#include "syntax/ast.h"

typedef struct weft_unit weft_unit;
typedef struct weft_entity weft_entity;
typedef struct weft_part weft_part;
typedef struct weft_binding weft_binding;
typedef struct weft_machine weft_machine;

// Where a term was written: its names mean what they do in `unit`, with `bindings` for the parameters round it.
typedef struct weft_env {
  const weft_unit *unit;
  weft_entity *subject; // the op, type, attribute, trait or interface whose fields are in scope, or NULL
  const weft_binding *bindings;
} weft_env;

// An item of a definition's own body, or of one of its classes.
typedef struct weft_item {
  const weft_decl *decl;
  weft_env env;
} weft_item;

typedef enum weft_progress { WEFT_NOT_STARTED, WEFT_STARTED, WEFT_FINISHED } weft_progress;

// What an expression computes: a list of `depth` levels of `base`. The rest is what else is known of the items.
#define WEFT_BASE_SORTS(X)                                                                                             \
  X(ANY, "anything")                                                                                                   \
  X(BOOL, "bool")                                                                                                      \
  X(INT, "int")                                                                                                        \
  X(TYPE, "type")                                                                                                      \
  X(ATTR, "attribute")                                                                                                 \
  X(VALUE, "value")                                                                                                    \
  X(OP, "op")                                                                                                          \
  X(BLOCK, "block")                                                                                                    \
  X(REGION, "region")
#define WEFT_SORT_ENUMERATOR(constant, name) WEFT_SORT_##constant,
typedef enum weft_base_sort { WEFT_BASE_SORTS(WEFT_SORT_ENUMERATOR) } weft_base_sort;

typedef struct weft_sort {
  weft_base_sort base;
  uint32_t depth;
  const weft_constraint *constraint; // that a type or attribute satisfies
  weft_entity *entity;               // the op or interface that an op is, or that a symbol refers to
} weft_sort;

// A field of an op, a parameter of a type or attribute, or a member of an interface.
struct weft_part {
  const char *name;
  weft_loc loc;
  weft_item item;        // that declares it
  const weft_term *type; // as written; NULL if it has none
  weft_field_ref ref;    // of a member, only the index
  weft_field *field;
  weft_sort sort;        // of its value in an expression
  bool is_sizes;         // it is a slot that holds the sizes of groups, which no one writes by hand
  bool has_type_list;    // its constraint gives a list of types, one for each of its values
  bool shows_value;      // the syntax shows it
  bool shows_type;       // the syntax shows its type
  bool shows_parameters; // the syntax shows it, a function type, with `parameters`
  bool implies_type;     // a result whose type a builder works out
  uint32_t cost;         // the terms that its constraint expands to
  weft_progress progress;
};

// A name that `where` gives to a type. It stands for the type of one field, which the others are compared with.
typedef struct weft_variable {
  const weft_term *name;
  weft_item item;
  weft_part *source;
  bool is_shown; // by the syntax
} weft_variable;

typedef enum weft_hook_kind {
  WEFT_HOOK_VERIFY_OP,
  WEFT_HOOK_VERIFY_ATTR,
  WEFT_HOOK_NAME,
  WEFT_HOOK_CANONICALIZE,
  WEFT_HOOK_EFFECTS,
  WEFT_HOOK_CAN_INLINE,
  WEFT_HOOK_FIT_CALLEE,
  WEFT_HOOK_ASM,
  WEFT_HOOK_PARSE_REST,
  WEFT_HOOK_PRINT_REST,
  WEFT_HOOK_PARSE,
  WEFT_HOOK_PRINT,
  WEFT_HOOK_RUN,
  WEFT_HOOK_LOWER_OP,
  WEFT_HOOK_LOWER_TYPE,
  WEFT_HOOK_KIND_COUNT
} weft_hook_kind;

typedef struct weft_hook_info {
  const char *suffix, *result, *parameters; // of the function
  const char *member;                       // of the definition's table that points at it; NULL if another table does
  const char *without; // what is said of a definition that is loaded without it; NULL for the second of a pair
} weft_hook_info;

extern const weft_hook_info weft_hook_infos[WEFT_HOOK_KIND_COUNT];

// A C function that the author must write.
typedef struct weft_hook {
  weft_hook_kind kind;
  weft_loc loc;
  const char *name, *prototype;
  bool is_shared; // it is named after a word that the .def gives, and not after its entity
} weft_hook;

typedef WEFT_VECTOR(weft_entity *) weft_entities;

// Anything that is declared at the top level of a file. `decl->kind` says what.
struct weft_entity {
  const char *name;      // as declared
  const char *full_name; // with its dialect's
  const char *c_name;    // the prefix of what is generated for it
  const weft_decl *decl;
  weft_unit *unit;
  weft_progress progress;
  bool lacks_items;  // some are unknown, so that a name that is not found may be no mistake of its own
  bool lacks_traits; // one is unknown, or one of its parents is
  bool is_recursive; // a class, constraint or `let` that has been reported as such

  WEFT_VECTOR(weft_item) items; // those of its classes first
  WEFT_VECTOR(weft_part *) parts;
  WEFT_VECTOR(weft_variable) variables;
  weft_entities traits, interfaces; // that it has or extends, with those that they extend

  weft_definition *definition; // of an op, a type or an attribute
  weft_op_info *op;
  weft_attr_info *attr;
  weft_pass_info *pass; // whose options are `attr`
  weft_trait_info *trait;
  uint32_t trait_bit; // the weft_trait that a trait is, or 0
  weft_interface_info *interface;
  weft_enum_info *enumeration;
  const weft_constraint *constraint; // that an enum stands for
  WEFT_VECTOR(weft_hook) hooks;
  const weft_loc *syntax_locs, *short_locs; // where each element of its syntax, and of its short one, was written
};

// A rule of a `lowering`, for one of the ops or types that it names.
typedef struct weft_declared_lowering {
  const weft_decl *decl;
  const weft_entity *subject;
  const weft_lowering *lowering;
  const char *hook; // its name in C, or NULL
} weft_declared_lowering;

typedef struct weft_def_file {
  const char *path;
  uint64_t device, inode; // two paths may lead to one file
} weft_def_file;

// A dialect: one file, with those that it includes.
struct weft_unit {
  const char *path;
  const weft_decl *decl; // its `dialect` line
  weft_dialect_info dialect;
  WEFT_VECTOR(const weft_decl *) decls;
  WEFT_VECTOR(weft_unit *) imports;
  WEFT_VECTOR(weft_unit *) visible; // itself, then all that it imports, directly or not
  WEFT_VECTOR(weft_def_file) files; // that it was read from, its own first
  weft_entities entities;           // in the order written
  weft_map ops, others;             // the entities by name: ops have a namespace of their own
  const weft_machine *machine;      // NULL unless it describes one
  WEFT_VECTOR(weft_declared_lowering) lowerings;
  weft_entity lowering_hooks;                  // has nothing but a name, its unit and their hooks
  weft_map shared_hooks[WEFT_HOOK_KIND_COUNT]; // the C name of each that is shared, by its word
  weft_progress progress;
  bool failed;
};

// A dialect on the search path, which is parsed only so that it can be suggested.
typedef struct weft_importable {
  const char *name; // of its file
  const weft_decl *decls;
} weft_importable;

typedef struct weft_model {
  weft_context *context; // holds the sources, and takes the diagnostics
  weft_arena arena;
  WEFT_VECTOR(const char *) search_path;
  WEFT_VECTOR(weft_unit *) units;
  weft_map c_names;           // from each generated identifier to the place that it comes from
  weft_map entities;          // by the address of their table
  weft_map meanings;          // from each term that names an entity to that entity
  weft_map complaints;        // the places that have an error, so that a class used twice reports once
  weft_map mistakes;          // those that show in several places, by the keys of weft_model_is_first
  size_t failures;            // errors found, reported or not
  uint32_t depth;             // of imports, classes and macros being expanded
  uint32_t budget;            // the terms that the current declaration has expanded to
  int64_t local_count;        // the variables of the comprehensions being checked, which are numbered from 1
  const weft_binding *tested; // the `self` of the innermost `where` being checked
  bool goes_by_name;          // a dialect that is loaded stands for any file of its name, as it may be an edited copy
  bool is_in_lone_let;        // one is being checked on its own, and may be meant for formulas
  bool has_importable;
  WEFT_VECTOR(weft_importable) importable;
} weft_model;

// A model is `(weft_model){.context = context, .arena.heap = &context->heap}`, and is freed with its arena.
bool weft_model_add_directory(weft_model *model, const char *directory);
// Reads and checks a file and those that it imports. Returns NULL if it reported any error.
const weft_unit *weft_model_load(weft_model *model, const char *path);
// The same for `NAME.def`, as `from` would import it. With no such file it returns NULL, and reports nothing.
const weft_unit *weft_model_load_near(weft_model *model, const weft_unit *from, weft_str name);

// Reports each hook of a unit that is not named in `code`, which is C text or the bytes of object files.
bool weft_check_hook_bodies(weft_model *model, const weft_unit *unit, weft_str code);
// An entity's first hook of that kind, or NULL.
const weft_hook *weft_entity_hook(const weft_entity *entity, weft_hook_kind kind);
// Whether a hook is given the slots as an array, so that the header numbers them.
bool weft_hooks_take_slots(const weft_entity *entity);

// The entity that a weft_op_info, weft_attr_info, weft_trait_info, weft_interface_info or weft_enum_info is of.
static inline weft_entity *weft_model_entity(const weft_model *model, const void *table) {
  return weft_map_get(&model->entities, table);
}

// What a constraint is at heart, without its further conditions.
const weft_constraint *weft_constraint_core(const weft_constraint *constraint);
// If a constraint is that of being an integer attribute of one type, the constraint that names that type; else NULL.
const weft_constraint *weft_constraint_integer_type(const weft_constraint *constraint);
// Replaces a parameter by what it stands for, as often as that is one. Returns NULL if it stands for nothing.
const weft_term *weft_env_substitute(const weft_term *term, weft_env *env);
// The same, for a term that will not be looked into.
static inline const weft_term *weft_env_meaning(weft_env env, const weft_term *term) {
  return weft_env_substitute(term, &env);
}
// Writes a term on one line as its author did, less comments, with each parameter replaced by what it stands for.
void weft_put_term(weft_buffer *out, const weft_term *term, weft_env env);
// Is told of each entity that a term names, when the name has just been written, from `start` on.
typedef struct weft_mention_listener {
  const weft_model *model;
  void (*hear)(void *state, const weft_entity *entity, size_t start);
  void *state;
} weft_mention_listener;
void weft_put_term_telling(weft_buffer *out, const weft_term *term, weft_env env,
                           const weft_mention_listener *listener);
// The last item of a kind, which is the one that counts if there can be only one; or NULL.
const weft_item *weft_entity_item(const weft_entity *entity, weft_decl_kind kind);
// The name that the generated C has for an identifier of a .def: `func.def` and `funcDef` are `func_def`.
void weft_put_snake_case(weft_buffer *out, const char *name);
// What a trait or interface is for: WEFT_DECL_OP, WEFT_DECL_TYPE or WEFT_DECL_ATTRIBUTE. For a definition, its own
// kind.
weft_decl_kind weft_entity_subject(const weft_entity *entity);
weft_part *weft_entity_part(const weft_entity *entity, weft_field_ref ref);
// What comes before the name of an op, a type or an attribute in IR.
static inline const char *weft_entity_sigil(const weft_entity *entity) {
  return entity->op ? "" : entity->attr->is_type ? "!" : "#";
}
// Whether a field is a region that may have no block.
static inline bool weft_field_may_be_empty(const weft_field *field) {
  return field->region && weft_region_is(field->region, WEFT_REGION_MAY_BE_EMPTY);
}
// The first paragraph of a doc comment.
weft_str weft_doc_summary(weft_str doc);
// By weft_visibility, and then NULL.
extern const char *const weft_visibility_names[];

#endif
