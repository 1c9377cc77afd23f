// tables.h: the data that a .def file becomes.
//
// weft-gen builds these tables in memory and prints them as C; the parser, printer, verifier and builder interpret
// them. They hold no code but the hooks that a .def asks for. Only generated code should spell them out: their layout
// is the generator's business, and changes with it.
#ifndef WEFT_TABLES_H
#define WEFT_TABLES_H

#include "weft/dialect.h"

typedef struct weft_algebra weft_algebra;
typedef struct weft_constraint weft_constraint;
typedef struct weft_expr weft_expr;
typedef struct weft_field weft_field;
typedef struct weft_isa weft_isa;
typedef struct weft_lowering weft_lowering;

#define WEFT_TABLE(type)                                                                                               \
  struct {                                                                                                             \
    type const *items;                                                                                                 \
    uint32_t count;                                                                                                    \
  }

// ---- Enums

typedef struct weft_enum_case {
  const char *name;
  int64_t value;
} weft_enum_case;

struct weft_enum_info {
  const char *name;
  const char *separator; // between the members of a set of flags; NULL for a plain enum
  WEFT_TABLE(weft_enum_case) cases;
};

// ---- Constraints: predicates on a type or an attribute

#define WEFT_CONSTRAINT_KINDS(X)                                                                                       \
  X(WEFT_IS_KIND)        /* its kind is among `kinds`, and its `type` part satisfies `first` if that is given */       \
  X(WEFT_IS_EXACT)       /* it is the term with no parts but the one kind in `kinds` and `number` */                   \
  X(WEFT_IS_DECLARED)    /* it is an instance of `declared` */                                                         \
  X(WEFT_IS_IMPLEMENTOR) /* it implements `interface` */                                                               \
  X(WEFT_IS_ENUM)        /* a case of `enumeration`: an integer of the type `first`, or without that a string */       \
  X(WEFT_IS_UNTYPED)     /* its kind is among `kinds`, and it has no type */                                           \
  X(WEFT_IS_FLAT)        /* a symbol reference with one name */                                                        \
  X(WEFT_IS_LIST)        /* an array whose items satisfy `first` */                                                    \
  X(WEFT_IS_EITHER)      /* `first` or `second` */                                                                     \
  X(WEFT_IS_BOTH)        /* `first` and `second` */                                                                    \
  X(WEFT_IS_NOT)         /* not `first` */                                                                             \
  X(WEFT_IS_SUCH_THAT)   /* `first`, and `expr` holds with it as local 0 */                                            \
  X(WEFT_IS_EQUAL)       /* it is what `expr` gives; if that is a list, it stands for a whole group of values */
typedef enum weft_constraint_kind { WEFT_CONSTRAINT_KINDS(WEFT_ENUMERATOR) } weft_constraint_kind;

struct weft_constraint {
  weft_constraint_kind kind;
  bool reads_fields;   // the answer depends on the op, so it cannot be cached
  const char *summary; // completes "must be ..."
  uint64_t kinds;      // WEFT_KIND_BITs of every term that might satisfy it
  const weft_constraint *first, *second;
  union {
    int64_t number;
    const weft_attr_info *declared;
    const weft_interface_info *interface;
    const weft_enum_info *enumeration;
    const weft_expr *expr;
  };
};

// A constant: the attribute that satisfies `constraint` and holds `number` or `text`, if it needs either.
typedef struct weft_literal {
  const weft_constraint *constraint;
  int64_t number;
  const char *text;
} weft_literal;

// ---- Fields: the named parts of an op, and the parameters of a type or attribute

#define WEFT_CARDINALITIES(X)                                                                                          \
  X(WEFT_SINGLE)                                                                                                       \
  X(WEFT_OPTIONAL)                                                                                                     \
  X(WEFT_VARIADIC)
typedef enum weft_cardinality { WEFT_CARDINALITIES(WEFT_ENUMERATOR) } weft_cardinality;

#define WEFT_FIELD_KINDS(X)                                                                                            \
  X(WEFT_OPERAND)                                                                                                      \
  X(WEFT_RESULT)                                                                                                       \
  X(WEFT_SLOT)                                                                                                         \
  X(WEFT_REGION)                                                                                                       \
  X(WEFT_SUCCESSOR)                                                                                                    \
  X(WEFT_ARGUMENT)
typedef enum weft_field_kind { WEFT_FIELD_KINDS(WEFT_ENUMERATOR) } weft_field_kind;

enum { WEFT_FIELD_LIMIT = 64, WEFT_NO_FIELD = 255 };

typedef struct weft_field_ref {
  uint8_t kind; // a weft_field_kind
  uint8_t index;
  uint8_t region; // whose entry block a WEFT_ARGUMENT belongs to
} weft_field_ref;

typedef struct weft_fields {
  const weft_field *items;
  uint8_t count;
  uint8_t flexible_count; // how many are optional or variadic
  uint8_t flexible;       // if one is, its index; if several are, the slot that holds the size of every group
} weft_fields;

#define WEFT_REGION_FLAGS(X)                                                                                           \
  X(WEFT_REGION_ONE_BLOCK)     /* it has no second block */                                                            \
  X(WEFT_REGION_MAY_BE_EMPTY)  /* it need not have a first */                                                          \
  X(WEFT_REGION_GRAPH)         /* a value may be used before its definition */                                         \
  X(WEFT_REGION_UNTERMINATED)  /* its one block needs no terminator */                                                 \
  X(WEFT_REGION_IMPLIES_END)   /* the custom syntax may leave out a plain `terminator` */                              \
  X(WEFT_REGION_HAS_ARGUMENTS) /* `arguments` describes its entry block */
typedef enum weft_region_flag { WEFT_REGION_FLAGS(WEFT_ENUMERATOR) } weft_region_flag;

typedef struct weft_region_info {
  uint32_t flags; // 1 << weft_region_flag
  weft_fields arguments;
  const weft_op_info *terminator; // of each block that ends in an op with no successors; NULL for any
} weft_region_info;

static inline bool weft_region_is(const weft_region_info *region, weft_region_flag flag) {
  return region->flags >> flag & 1;
}

struct weft_field {
  const char *name;
  weft_cardinality cardinality;
  const weft_constraint *constraint; // on an attribute, or on the type of each value
  const weft_literal *fallback;      // the default attribute or type; an optional attribute's is not stored
  const weft_region_info *region;
  bool passes_operands; // of a successor: it passes the group `operands` to its block
  uint8_t operands;
  uint8_t sizes; // of a variadic successor that does: the slot that says how many each edge passes
};

// ---- Expressions. ir/eval.c says what they compute on.

#define WEFT_EXPR_KINDS(X)                                                                                             \
  X(WEFT_EXPR_INTEGER)    /* `number` */                                                                               \
  X(WEFT_EXPR_LITERAL)    /* `literal` */                                                                              \
  X(WEFT_EXPR_SELF)       /* the op */                                                                                 \
  X(WEFT_EXPR_LOCAL)      /* the local called `number` */                                                              \
  X(WEFT_EXPR_FIELD)      /* `field` of the op, or of arguments[0] if that is an `op` */                               \
  X(WEFT_EXPR_TYPES)      /* the type or types of `field`, known even while the op is being parsed */                  \
  X(WEFT_EXPR_PARAMETER)  /* `field` of arguments[0], if that is a `declared` */                                       \
  X(WEFT_EXPR_MEMBER)     /* member `number` of `interface`, as arguments[0] implements it */                          \
  X(WEFT_EXPR_CALL)       /* the weft_function `number` */                                                             \
  X(WEFT_EXPR_IF)         /* arguments[0] ? arguments[1] : arguments[2]; `&&` and `||` are this too */                 \
  X(WEFT_EXPR_LIST)       /* the list of its arguments */                                                              \
  X(WEFT_EXPR_EACH)       /* [arguments[0] for locals `number`... in arguments[2...] if arguments[1]] */               \
  X(WEFT_EXPR_MAKE)       /* the `declared` whose parameters are its arguments */                                      \
  X(WEFT_EXPR_IS)         /* arguments[0] satisfies `constraint` */                                                    \
  X(WEFT_EXPR_IS_OP)      /* arguments[0] is an `op` */                                                                \
  X(WEFT_EXPR_HAS)        /* arguments[0] has `trait` */                                                               \
  X(WEFT_EXPR_IMPLEMENTS) /* arguments[0] implements `interface` */
typedef enum weft_expr_kind { WEFT_EXPR_KINDS(WEFT_ENUMERATOR) } weft_expr_kind;

enum { WEFT_ARGUMENT_LIMIT = 4 }; // of a call, and of the lists that one WEFT_EXPR_EACH runs over

typedef WEFT_TABLE(const weft_expr *) weft_exprs;

struct weft_expr {
  weft_expr_kind kind;
  weft_field_ref field;
  int64_t number;
  weft_exprs arguments;
  union {
    const weft_literal *literal;
    const weft_constraint *constraint;
    const weft_op_info *op;
    const weft_attr_info *declared;
    const weft_trait_info *trait;
    const weft_interface_info *interface;
  };
};

// When the verifier checks a condition: as late as what it reads requires.
#define WEFT_PHASES(X)                                                                                                 \
  X(WEFT_BEFORE_REGIONS)                                                                                               \
  X(WEFT_AFTER_REGIONS)                                                                                                \
  X(WEFT_AFTER_SYMBOLS)
typedef enum weft_phase { WEFT_PHASES(WEFT_ENUMERATOR) } weft_phase;

typedef struct weft_condition {
  weft_phase phase;
  const weft_expr *holds;
  const char *message; // each "{}" shows the next of `details`
  weft_exprs details;
  const weft_expr *culprit; // the op to report the error at, if not this one
} weft_condition;

typedef WEFT_TABLE(weft_condition) weft_conditions;

// ---- Syntax: a flat array of elements, in which a group is followed by the `span` elements inside it

#define WEFT_SYNTAX_KINDS(X)                                                                                           \
  X(WEFT_SYNTAX_END)        /* closes the array */                                                                     \
  X(WEFT_SYNTAX_TOKEN)      /* `text`, a word or punctuation */                                                        \
  X(WEFT_SYNTAX_SPACE)      /* `text`, white space that is only printed */                                             \
  X(WEFT_SYNTAX_VALUES)     /* the names of operands or of entry block arguments */                                    \
  X(WEFT_SYNTAX_TYPES)      /* their types; of a slot, the results of the function type in it */                       \
  X(WEFT_SYNTAX_ATTR)       /* an attribute; in a repeated group, an item of it */                                     \
  X(WEFT_SYNTAX_FLAG)       /* the word `text`, which stands for a unit attribute */                                   \
  X(WEFT_SYNTAX_REGION)     /* */                                                                                      \
  X(WEFT_SYNTAX_SUCCESSOR)  /* with the operands that it passes */                                                     \
  X(WEFT_SYNTAX_PARAMETERS) /* the inputs of the function type in a slot, named as the arguments of `field.region` */  \
  X(WEFT_SYNTAX_ATTRS)      /* a dictionary of the attributes that nothing else shows */                               \
  X(WEFT_SYNTAX_OPTIONAL)   /* a group that is printed if a field in it has something to show */                       \
  X(WEFT_SYNTAX_REPEAT)     /* a group that shows one item of each of its lists at a time, with `text` between */
typedef enum weft_syntax_kind { WEFT_SYNTAX_KINDS(WEFT_ENUMERATOR) } weft_syntax_kind;

// How an element is written, where there is a choice.
#define WEFT_FORMS(X)                                                                                                  \
  X(WEFT_FORM_USUAL)         /* as it is anywhere else */                                                              \
  X(WEFT_FORM_UNTYPED)       /* attribute: without its type, which `constraint` gives */                               \
  X(WEFT_FORM_UNSIGNED)      /* the same, for an integer that is printed with no sign */                               \
  X(WEFT_FORM_BRACKETS)      /* dense array of `constraint`: [1, 2] */                                                 \
  X(WEFT_FORM_KEYWORD)       /* case of the enum `constraint`: its name */                                             \
  X(WEFT_FORM_QUOTED)        /* the same, in quotes */                                                                 \
  X(WEFT_FORM_STRIPPED)      /* instance of the declared `constraint`: its short syntax */                             \
  X(WEFT_FORM_SYMBOL)        /* string: @name */                                                                       \
  X(WEFT_FORM_WORD)          /* string: with no quotes */                                                              \
  X(WEFT_FORM_PLAIN)         /* attribute: i64 and f64 implied, words for strings, `%name` for an argument */          \
  X(WEFT_FORM_HOOK)          /* attribute: as `hook` has it */                                                         \
  X(WEFT_FORM_RETURNS)       /* types: in parentheses unless there is exactly one */                                   \
  X(WEFT_FORM_PARENTHESIZED) /* types: read like that, but always printed in parentheses */                            \
  X(WEFT_FORM_WHOLE)         /* region: with its implied terminator; optional group: always printed */                 \
  X(WEFT_FORM_CAPTURES)      /* region: its arguments have the names of the op's operands */                           \
  X(WEFT_FORM_ABSENT)        /* optional group: it is there if `field`, an earlier flag, is not */                     \
  X(WEFT_FORM_DECIDED)       /* optional group: it is there if `field`, an earlier operand or flag, is */              \
  X(WEFT_FORM_LABEL)         /* successor: without its operands */
typedef enum weft_form { WEFT_FORMS(WEFT_ENUMERATOR) } weft_form;

// `slots` are those of the op, type or attribute; while parsing, the ones read so far. In tables that are not compiled,
// this and every other hook is NULL.
typedef struct weft_syntax_hook {
  const char *name;
  const weft_attr *(*parse)(weft_parser *parser, const weft_attr *const *slots);
  void (*print)(weft_printer *printer, const weft_attr *attr, const weft_attr *const *slots);
} weft_syntax_hook;

typedef struct weft_syntax {
  uint8_t kind;                   // a weft_syntax_kind
  uint8_t form;                   // a weft_form
  bool glued_before, glued_after; // no space is printed on that side
  weft_field_ref field;
  uint8_t cardinality; // values and types: that of `field`, which saves looking it up
  bool hides_label;    // region: other elements show the arguments of its entry block
  bool has_attrs;      // parameters or function results: each may have a dictionary, kept as an array in slot `attrs`
  uint8_t attrs;
  bool has_ties;  // types of results: each may follow `%operand as`, kept as an array of positions in slot `ties`
  bool has_names; // or `%name:`, kept as a list of strings in slot `names`
  uint8_t ties, names;
  uint16_t span;
  weft_str text;
  const weft_constraint *constraint;
  const weft_syntax_hook *hook;
} weft_syntax;

// ---- Traits, interfaces, effects and symbols

struct weft_trait_info {
  const char *name;
  weft_conditions conditions;
};

struct weft_interface_info {
  const char *name;
  weft_conditions conditions;
};

typedef struct weft_implementation {
  const weft_interface_info *interface;
  weft_exprs members; // NULL where an optional one is not given
} weft_implementation;

typedef struct weft_effect {
  weft_effect_kind kind;
  bool has_field; // it touches only the memory of `field`
  weft_field_ref field;
} weft_effect;

typedef struct weft_symbol_info {
  uint8_t name;       // the slot of a string
  uint8_t visibility; // the slot of a string, or WEFT_NO_FIELD
  weft_visibility usual_visibility;
  const weft_expr *is_declaration; // NULL if it never is
  const weft_expr *is_external;    // as a declaration, but it may be public; NULL if it never is
  const weft_expr *is_retained;    // it must be kept even if nothing refers to it; NULL if it never is
} weft_symbol_info;

// ---- Ops, types, attributes and dialects

// What ops have in common with types and attributes, whose parameters are their slots.
typedef struct weft_definition {
  const char *name; // with its dialect's
  weft_fields slots;
  uint32_t traits; // weft_trait bits
  WEFT_TABLE(const weft_trait_info *) all_traits;
  WEFT_TABLE(weft_implementation) implementations;
  weft_conditions conditions;
  const weft_syntax *syntax; // NULL for an op that has only the generic form
  uint64_t shown_slots;      // bit i: the syntax has a place for slot i, or implies it
} weft_definition;

enum { WEFT_VALUE_NAME_LIMIT = 256 };

struct weft_op_info {
  weft_definition definition;
  weft_fields operands, results, regions, successors;
  WEFT_TABLE(const weft_op_info *) parents; // if any are listed, it is directly inside one of them
  const weft_symbol_info *symbol;
  bool checks_only_types;  // whether its fields and conditions hold depends on nothing but its types and slots
  bool lacks_syntax_hook;  // its tables are not compiled, so it cannot be printed in its custom form
  bool has_partial_syntax; // some valid ops may not fit its custom form, so the printer has to look first
  bool declares_effects;   // it has none but `effects`
  WEFT_TABLE(weft_effect) effects;
  const char *const *result_names; // one for each result, or NULL
  const weft_algebra *algebra;     // its `eval` and its rules; NULL if it has neither

  // Runs once everything else in the op's symbol table has verified. Reports its own errors.
  bool (*verify)(weft_context *context, weft_symbols *symbols, weft_op *op);
  // Prints a name for the op's one result, or nothing to have it numbered.
  void (*name)(weft_printer *printer, const weft_op *op);
  // The op's patterns that are written in C. Returns whether one applied.
  bool (*canonicalize)(weft_rewriter *rewriter, weft_op *op);
  // The set of effects of one op, in place of those declared. `symbols` is NULL where none can be looked up.
  uint32_t (*find_effects)(weft_context *context, weft_symbols *symbols, const weft_op *op);
  // Of a call: whether a callee can be inlined there, and what then makes a copy of it fit, types included.
  bool (*can_inline)(weft_context *context, const weft_op *call, const weft_op *callee);
  bool (*fit_callee)(weft_context *context, const weft_op *call, weft_op *copy);
  // Reads an op whose name has no dot, in a region that is written `asm {...}`. `slots` are those of its owner.
  weft_op *(*read_asm)(weft_parser *parser, const weft_attr *const *slots);
  // Read and print what follows the op's syntax, with a place for all that it leaves out.
  bool (*parse_rest)(weft_parser *parser);
  void (*print_rest)(weft_printer *printer, const weft_op *op);
};

struct weft_attr_info {
  weft_definition definition;
  bool is_type;
  const weft_syntax *short_syntax; // for where a constraint says what it is, and it needs no name
  bool (*verify)(weft_context *context, const weft_attr *attr, weft_loc loc);
};

// X(CONSTANT, what `keeps` calls it)
#define WEFT_ANALYSES(X)                                                                                               \
  X(DOMINANCE, dominance)                                                                                              \
  X(SYMBOL_USES, symbol_uses)                                                                                          \
  X(CALL_GRAPH, call_graph)
#define WEFT_ANALYSIS_ENUMERATOR(constant, name) WEFT_ANALYSIS_##constant,
typedef enum weft_analysis { WEFT_ANALYSES(WEFT_ANALYSIS_ENUMERATOR) WEFT_ANALYSIS_COUNT } weft_analysis;

typedef struct weft_option_help {
  const char *name, *summary; // the name has hyphens for underscores
} weft_option_help;

struct weft_pass_info {
  const char *flag, *summary;
  const weft_attr_info *options; // those of a run are an instance of this, with one parameter for each
  const weft_option_help *option_help;
  // What it runs on, in words and as at most one of these three. With none, it runs on any op.
  const char *scope;
  const weft_op_info *op;
  const weft_trait_info *trait;
  const weft_interface_info *interface;
  uint32_t keeps; // bits 1 << weft_analysis
  // Reports its own errors, except for running out of memory.
  bool (*run)(weft_pass *pass);
};

struct weft_dialect_info {
  const char *name;
  uint64_t fingerprint; // of the text of its files
  bool is_partial;      // what it does not declare passes as if of an unknown dialect
  bool is_inlinable;    // its ops may be copied from a callee to a caller, and its regions may take such copies
  WEFT_TABLE(const weft_dialect_info *) imports;
  WEFT_TABLE(const weft_op_info *) ops;
  WEFT_TABLE(const weft_attr_info *) attrs; // and types
  WEFT_TABLE(const weft_trait_info *) traits;
  WEFT_TABLE(const weft_interface_info *) interfaces;
  WEFT_TABLE(weft_field) annotations; // if it has any, the only `dialect.name` attributes that an op may carry
  WEFT_TABLE(const weft_pass_info *) passes;
  WEFT_TABLE(const weft_lowering *) lowerings; // in the order that they are tried
  const weft_isa *isa;                         // its machine instructions, if it has any
};

#endif
