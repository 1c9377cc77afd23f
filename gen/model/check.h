// check.h: what the files of the model need of each other.
//
// Checking goes on after an error, to find more. What could not be built is NULL, and whatever depends on it gives up
// without a word; the same goes for running out of memory.
#ifndef WEFT_GEN_CHECK_H
#define WEFT_GEN_CHECK_H

#include "ir/enum.h"
#include "model/model.h"
#include "support/suggest.h"
#include "weft/internal/functions.h"

// A parameter of a class, a constraint or a `let`, which stands for a term; or a variable of an expression. The
// outermost binding of an expansion has no name: it says which `macro` is being expanded, and in `env` from where.
struct weft_binding {
  weft_str name;
  const weft_term *term; // NULL for a variable, or for a parameter of something that is checked but not used
  weft_env env;          // of `term`
  bool is_variable;
  int64_t local;
  weft_sort sort;
  const weft_entity *macro;
  const weft_binding *outer;
};

// ---- report.c

// Reports an error, unless the place has one already, and returns whether it did. A note follows only if so.
bool weft_model_error(weft_model *model, weft_loc loc, const char *format, ...) WEFT_PRINTF(3, 4);
// Counts a mistake that may show in several places, and returns whether it is the first time for this key.
bool weft_model_is_first(weft_model *model, const char *format, ...) WEFT_PRINTF(2, 3);
// The error for a call that is `given` too many arguments or too few.
bool weft_report_argument_count(weft_model *model, weft_loc loc, weft_str callee, uint32_t wanted, uint32_t given);
// Reports each of a list of arguments that has a label, and returns whether none has.
bool weft_check_unlabelled(weft_model *model, const weft_term *arguments, const char *callee);
// The same for a call, which must also have as many as are `wanted`.
bool weft_check_arguments(weft_model *model, const weft_term *call, const char *callee, uint32_t wanted);
// "an op", "a trait"...
const char *weft_decl_noun(weft_decl_kind kind);
// Brackets a step of expansion. Entering fails, with an error, past the limits of depth and size.
bool weft_model_enter(weft_model *model, weft_loc loc);
static inline void weft_model_leave(weft_model *model) { model->depth--; }
// Counts terms that are not expanded here, but that the engines will go through.
void weft_model_spend(weft_model *model, uint32_t terms);

#define WEFT_MODEL_NEW(model, type) WEFT_NEW(&(model)->arena, type, 1)
#define WEFT_MODEL_PUSH(model, vector, ...) WEFT_PUSH(&(model)->arena, vector, __VA_ARGS__)
// Makes a WEFT_TABLE show a WEFT_VECTOR.
#define WEFT_SET_TABLE(table, vector) ((table).items = (vector).items, (table).count = (vector).count)

// ---- c_names.c

// Reserves an identifier in the generated C for what is declared at `loc`, and returns it, in snake case.
const char *weft_model_claim(weft_model *model, weft_loc loc, const char *format, ...) WEFT_PRINTF(3, 4);
// Generated identifiers start with `weft_DIALECT_`, so a dialect cannot share its first word with the runtime's.
bool weft_is_reserved_prefix(weft_model *model, const char *name);

// ---- unit.c

// Declares and checks all that has been read into a unit, whose imports are finished.
void weft_check_unit(weft_model *model, weft_unit *unit);

// ---- load.c

// Place 0 for `name` is beside the file `from`, and the others are along the search path. NULL if memory runs out.
const char *weft_model_place(weft_model *model, const char *from, weft_str name, uint32_t place);
bool weft_model_find_file(weft_model *model, const char *from, weft_str name, weft_def_file *file);

// ---- unknown.c

void weft_report_missing_file(weft_model *model, const char *from, const weft_term *name);
// Reports that `name` is no declaration among `kinds`. `suggestion` has its path, and has seen the other candidates.
void weft_report_unknown(weft_model *model, weft_env env, const weft_term *name, const char *noun, uint32_t kinds,
                         weft_suggestion *suggestion);
void weft_report_no_case(weft_model *model, weft_loc loc, const weft_enum_info *enumeration, weft_str name);

// ---- names.c

enum {
  WEFT_AMONG_OPS = 1 << WEFT_DECL_OP,
  WEFT_AMONG_DECLARED = 1 << WEFT_DECL_TYPE | 1 << WEFT_DECL_ATTRIBUTE,
  WEFT_AMONG_ENUMS = 1 << WEFT_DECL_ENUM | 1 << WEFT_DECL_FLAGS,
  WEFT_AMONG_CONCEPTS = 1 << WEFT_DECL_TRAIT | 1 << WEFT_DECL_INTERFACE,
};

// `a.b.c` as one name; empty if `term` is not of that shape.
weft_str weft_term_path(weft_model *model, const weft_term *term);
// What weft_put_term writes.
const char *weft_term_text(weft_model *model, const weft_term *term, weft_env env);
const weft_binding *weft_env_binding(weft_env env, weft_str name);
// Binds the parameters of `callee` to the arguments of `use`, which is NULL to check `callee` on its own.
// Fails if `caller` is itself inside `callee`.
bool weft_env_bind(weft_model *model, weft_entity *callee, const weft_term *use, weft_env caller, weft_env *inside);
// The entity that `name` denotes among those whose 1 << kind is in `kinds`, or NULL. It reports only an ambiguity.
weft_entity *weft_unit_find(weft_model *model, const weft_unit *unit, const weft_term *name, uint32_t kinds);
// The same, but reports that there is no such `noun`.
weft_entity *weft_unit_require(weft_model *model, weft_env env, const weft_term *name, uint32_t kinds,
                               const char *noun);
// The dialect of that name if it is the unit, or one that it imports; else NULL.
const weft_unit *weft_unit_visible(const weft_unit *unit, weft_str name);
// The same, but reports that there is none.
const weft_unit *weft_unit_require_dialect(weft_model *model, const weft_unit *unit, const weft_term *name);
void weft_unit_suggest(const weft_unit *unit, uint32_t kinds, weft_suggestion *suggestion);
// A field, or a member of an interface or of one that it extends.
weft_part *weft_entity_find_part(const weft_entity *entity, weft_str name);
// The same for a term, which must be a name, reporting if there is none.
weft_part *weft_entity_require_part(weft_model *model, const weft_entity *entity, const weft_term *name);
weft_variable *weft_entity_find_variable(const weft_entity *entity, weft_str name);
void weft_entity_suggest(const weft_entity *entity, weft_suggestion *suggestion);
// Considers the names of values: fields, variables, parameters and constants.
void weft_env_suggest(weft_env env, weft_suggestion *suggestion);
// The position of a name in a NULL-terminated list; -1, with an error, if it is not there.
int weft_term_choice(weft_model *model, const weft_term *name, const char *const *choices, const char *noun);

// ---- constraint.c

#define WEFT_KIND(name) WEFT_KIND_BIT(WEFT_##name)
#define WEFT_TYPE_KINDS (WEFT_KIND_BIT(WEFT_TYPE_DIALECT + 1) - 1)
#define WEFT_ALL_KINDS (WEFT_KIND_BIT(WEFT_ATTR_LOC_FUSED + 1) - 1)

typedef struct weft_checked_constraint {
  const weft_constraint *constraint; // NULL after an error
  bool on_types;                     // it describes a type, which in an attribute's place means a value of that type
  bool is_list;                      // it gives the types of a whole group
  weft_entity *target;               // of `symbol(...)`
} weft_checked_constraint;

weft_checked_constraint weft_check_constraint(weft_model *model, const weft_term *term, weft_env env);
// The same for a part of another constraint, which cannot be a list.
weft_checked_constraint weft_check_inner_constraint(weft_model *model, const weft_term *term, weft_env env);
const weft_constraint *weft_check_type_constraint(weft_model *model, const weft_term *term, weft_env env);
weft_checked_constraint weft_constraint_on_attrs(weft_model *model, weft_checked_constraint checked);
// The sort of what satisfies it.
weft_sort weft_constraint_sort(const weft_constraint *constraint);
const weft_constraint *weft_constraint_new(weft_model *model, weft_constraint parts);
// What a use of an entity stands for: a constraint, an enum, a type, an attribute or an interface.
weft_checked_constraint weft_check_named_constraint(weft_model *model, weft_entity *entity, const weft_term *use,
                                                    weft_env env);

// ---- literal.c

const weft_literal *weft_check_literal(weft_model *model, const weft_term *term, weft_env env,
                                       const weft_constraint *constraint, bool on_types);

// ---- satisfiable.c

// Asks the engine, of a constraint that reads no fields.
bool weft_constraint_allows(weft_context *context, const weft_constraint *constraint, const weft_type *type);
// Whether there may be something that satisfies both.
bool weft_constraints_may_agree(weft_model *model, const weft_constraint *a, const weft_constraint *b);
// Reports the term that `constraint` was made from, if it is sure that nothing satisfies it.
void weft_check_satisfiable(weft_model *model, const weft_term *term, weft_env env, const weft_constraint *constraint);

// ---- primitive.c: the constraints that need no declaration

// Returns false if the head of `term` names none.
bool weft_check_primitive(weft_model *model, const weft_term *term, weft_env env, weft_checked_constraint *checked);
bool weft_is_primitive(weft_str name);
void weft_primitive_suggest(weft_suggestion *suggestion);
// The primitive of that name, which takes no arguments.
const weft_constraint *weft_primitive(weft_model *model, const char *name);
// The one type that a primitive's name stands for, or NULL.
const weft_constraint *weft_primitive_type(weft_model *model, weft_str name);
// Of such a type, if it is an integer type or `index`.
int64_t weft_exact_width(const weft_constraint *type);
weft_signedness weft_exact_signedness(const weft_constraint *type);

// ---- expr.c and call.c

typedef struct weft_typed {
  const weft_expr *expr; // NULL after an error
  weft_sort sort;
} weft_typed;

weft_typed weft_check_expr(weft_model *model, const weft_term *term, weft_env env);
// The same, converted to a sort.
const weft_expr *weft_check_expr_as(weft_model *model, const weft_term *term, weft_env env, weft_sort sort);
// Whether the name that `a`, `a.b` or `a(b)` starts with could mean something in an expression.
bool weft_names_a_value(weft_model *model, const weft_term *term, weft_env env);
weft_typed weft_expr_new(weft_model *model, weft_expr parts, const weft_typed *arguments, uint32_t count,
                         weft_sort sort);
// A part of the subject; its types.
weft_typed weft_expr_of_part(weft_model *model, weft_entity *subject, weft_part *part);
weft_typed weft_expr_of_types(weft_model *model, weft_entity *subject, weft_part *part);
// Reads an attribute as a number, a list, a truth or the op that it names, if that is wanted. NULL if it cannot be.
weft_typed weft_expr_convert(weft_model *model, weft_typed value, weft_sort wanted);
// Applies the built-in function or operator of that name whose signature fits.
weft_typed weft_expr_call(weft_model *model, weft_loc loc, weft_str name, const weft_typed *arguments, uint32_t count);
// Whether a built-in function has that name; one with no parameters; one that takes just an op.
bool weft_function_exists(weft_str name);
bool weft_function_takes(weft_str name, const char *parameters);
void weft_function_suggest(weft_suggestion *suggestion);
// The sort that two sorts have in common, if they have one.
bool weft_sort_join(weft_sort a, weft_sort b, weft_sort *joined);
const char *weft_sort_text(weft_model *model, weft_sort sort);

// ---- expr_search.c

// Whether `matches` holds for any node of an expression, or of the constraints in it.
bool weft_expr_contains(const weft_expr *expr, bool (*matches)(const weft_expr *node, const void *state),
                        const void *state);
// These look at one node. It is a call of that function; a field of the subject;
bool weft_expr_is_call(const weft_expr *node, weft_function function);
bool weft_expr_is_own_field(const weft_expr *node, weft_field_kind kind);
// it needs more of an op than its types and attributes.
bool weft_expr_reads_ir(const weft_expr *node);

// ---- hooks.c

// Asks for the C function whose name is `stem` and the suffix of the kind. Returns that name.
const char *weft_declare_hook(weft_model *model, weft_entity *entity, weft_hook_kind kind, const char *stem,
                              weft_loc loc);
// The same for weft_DIALECT_WORD_SUFFIX, which anything else in the dialect may ask for too.
const char *weft_declare_shared_hook(weft_model *model, weft_entity *entity, weft_hook_kind kind,
                                     const weft_term *word);
// The word in `hook(word)` or `verify(word)`. NULL after an error, or if it is a parameter that stands for nothing.
const weft_term *weft_check_hook_word(weft_model *model, const weft_term *call, weft_env env);
// Claims the C names of the slots' numbers. Call it before declaring a hook that takes the slots.
void weft_claim_slots(weft_model *model, const weft_entity *entity, weft_loc loc);
// Checks one term of a `hook` item, and notes that the entity has that hook.
void weft_check_hook(weft_model *model, weft_entity *entity, const weft_term *use, weft_env env);

// ---- One step each of checking an entity, which unit.c takes in order

void weft_check_enum(weft_model *model, weft_entity *entity);
// Gathers the items of its classes or parents, and numbers its parts.
void weft_declare_concept(weft_model *model, weft_entity *entity);
void weft_declare_definition(weft_model *model, weft_entity *entity);
void weft_check_concept(weft_model *model, weft_entity *entity);
void weft_check_definition(weft_model *model, weft_entity *entity);
// These follow one definition into others, so they wait until all are checked.
void weft_check_defaults(weft_model *model, weft_entity *entity);
void weft_check_left_recursion(weft_model *model, weft_entity *entity);
// The unit must have no errors, and its dialect's tables must be filled.
void weft_check_ambiguity(weft_model *model, weft_entity *entity);
// For a constraint, a `let` or a class, whether or not anything uses it.
void weft_check_macro(weft_model *model, weft_entity *entity);

void weft_declare_pass(weft_model *model, weft_entity *entity);
void weft_check_pass(weft_model *model, weft_entity *entity);
// The attributes that the dialect lets any op carry under its prefix.
void weft_check_annotations(weft_model *model, weft_unit *unit);
// The `eval` of each op, and the rules. The rest of the unit must have no errors.
void weft_check_algebra(weft_model *model, weft_unit *unit);
// Likewise.
void weft_check_lowerings(weft_model *model, weft_unit *unit);
// Of one rule that has a recipe. It is general if it is its subject's first, and has no guard.
void weft_check_lowering_faults(weft_model *model, const weft_declared_lowering *rule, bool is_general);

// ---- The pieces of those

// Adds the items of a body, refusing those that do not belong in a `decl` of the entity's kind.
void weft_gather_items(weft_model *model, weft_entity *entity, const weft_decl *decl, weft_env env);
// Makes the parts that an entity's items declare, and the tables of their fields.
void weft_declare_parts(weft_model *model, weft_entity *entity);
void weft_declare_parents(weft_model *model, weft_entity *entity);
// Its symbol, its effects and the names of its results.
void weft_check_op_items(weft_model *model, weft_entity *entity);
// Once all its parts are sound: checks its terminators, and works out what the engines can take for granted.
void weft_finish_op(weft_model *model, weft_entity *entity);
// The type variable that is the whole of a part's constraint, or NULL.
const weft_variable *weft_part_variable(const weft_entity *entity, const weft_part *part);
// Reports a type variable that has no source.
void weft_report_sourceless(weft_model *model, const weft_entity *entity, const weft_variable *variable);
// Gives a part its constraint, default and sort, unless it has them. Returns false if it has none for an error.
bool weft_check_part(weft_model *model, weft_entity *entity, weft_part *part);
// Whether a constraint fixes its types, given the attributes and the types of the parts for which `is_known` holds.
bool weft_types_follow(const weft_entity *entity, const weft_constraint *constraint,
                       bool (*is_known)(const weft_part *));
// The same for a part, whose number of values must follow too unless it is `counted` some other way.
bool weft_part_types_follow(const weft_entity *entity, const weft_part *part, bool counted,
                            bool (*is_known)(const weft_part *));
// Gives an entity the traits and interfaces that its items name, and those that these extend.
void weft_gather_concepts(weft_model *model, weft_entity *entity);
// The same for one of them.
void weft_add_concept(weft_model *model, weft_entity *entity, weft_entity *concept, weft_loc loc);
void weft_check_implementations(weft_model *model, weft_entity *entity);
// The number of "{}" in a message.
uint32_t weft_count_holes(weft_str message);
weft_conditions weft_check_conditions(weft_model *model, weft_entity *entity);
// Marks the parts whose types the syntax shows, before any constraint is known.
void weft_survey_syntax(weft_entity *entity);
void weft_check_syntax(weft_model *model, weft_entity *entity);

#endif
