// ast.h: a .def file as a located tree. Nothing here knows what a name means; that is the model's job.
#ifndef WEFT_GEN_AST_H
#define WEFT_GEN_AST_H

#include "support/arena.h"
#include "weft/internal/tables.h"

// Expressions, constraints and the elements of a syntax are all terms.
typedef enum weft_term_kind {
  WEFT_TERM_NAME,     // text
  WEFT_TERM_INTEGER,  // number
  WEFT_TERM_STRING,   // text, with escapes resolved
  WEFT_TERM_MEMBER,   // first.text
  WEFT_TERM_CALL,     // first(second...)
  WEFT_TERM_OPERATOR, // `text` applied to the operands first...; indexing is "[]"
  WEFT_TERM_IF,       // first ? second : third
  WEFT_TERM_IS,       // first is second
  WEFT_TERM_WHERE,    // first where second
  WEFT_TERM_LIST,     // [first...]
  WEFT_TERM_EACH,     // [first for second... if third], where each of `second` is labelled with its variable
  WEFT_TERM_OPTIONAL, // in a syntax, [first...]; `number` is 1 if a `!` follows
  WEFT_TERM_REPEAT,   // in a syntax, {first... / second}
} weft_term_kind;

typedef struct weft_term weft_term;
struct weft_term {
  weft_term_kind kind;
  weft_loc loc;  // of its most telling token
  weft_str span; // all of it, as written
  weft_str text; // followed by a NUL
  int64_t number;
  weft_term *first, *second, *third;
  weft_term *label; // of an argument written `label = term`
  weft_term *next;  // in the list that it is part of
  uint32_t depth;
  bool is_parenthesized; // and `span` has the parentheses
};

// A declaration, or an item in the body of one. Most have the shape
//
//   KEYWORD names(parameters) : cardinality types = value { body }
typedef enum weft_decl_kind {
  WEFT_DECL_DIALECT,
  WEFT_DECL_IMPORT,     // value
  WEFT_DECL_INCLUDE,    // value
  WEFT_DECL_CONSTRAINT, // details: its summary
  WEFT_DECL_LET,
  WEFT_DECL_ENUM,
  WEFT_DECL_FLAGS, // details: its separator
  WEFT_DECL_CASE,
  WEFT_DECL_TRAIT,     // details: what follows `for`
  WEFT_DECL_INTERFACE, // the same
  WEFT_DECL_CLASS,
  WEFT_DECL_ANNOTATION,
  WEFT_DECL_PASS,
  WEFT_DECL_OP,
  WEFT_DECL_TYPE,
  WEFT_DECL_ATTRIBUTE,
  WEFT_DECL_RULE, // types: its pattern; details: its guard; value: its results
  WEFT_DECL_LOWERING,

  WEFT_ITEM_OPERAND,
  WEFT_ITEM_RESULT,
  WEFT_ITEM_ATTR,
  WEFT_ITEM_PARAM,
  WEFT_ITEM_OPTION,
  WEFT_ITEM_MEMBER,
  WEFT_ITEM_WHERE,
  WEFT_ITEM_REGION,   // body: its arguments; has_parameters: they are given, though there may be none
  WEFT_ITEM_ARGUMENT, // of a region
  WEFT_ITEM_SUCCESSOR,
  // These have only a list, in `names`.
  WEFT_ITEM_TRAITS,
  WEFT_ITEM_IMPLEMENTS,
  WEFT_ITEM_EFFECTS,
  WEFT_ITEM_PARENT,
  WEFT_ITEM_SYMBOL,
  WEFT_ITEM_NAMES,
  WEFT_ITEM_HOOK,
  WEFT_ITEM_PHASE,
  WEFT_ITEM_SCOPE,
  WEFT_ITEM_NEEDS,
  WEFT_ITEM_KEEPS,
  WEFT_ITEM_EVAL,
  WEFT_ITEM_EXAMPLE,
  WEFT_ITEM_SYNTAX,
  WEFT_ITEM_SHORT,
  WEFT_ITEM_VERIFY, // value: the condition; details: the message and what it shows; types: what follows `at`
  // The rules of a lowering. names: what is lowered; details: the guard; value: the result
  WEFT_ITEM_OP_LOWERING,
  WEFT_ITEM_TYPE_LOWERING,

  // The description of a machine. These come last, and only model/isa/ looks at them.
  WEFT_DECL_REGISTER,
  WEFT_DECL_DATA,
  WEFT_DECL_FEATURE,
  WEFT_DECL_PROCESSOR,
  WEFT_DECL_DESCRIPTORS, // details: what follows `for`
  WEFT_DECL_CATEGORY,
  WEFT_DECL_COUNTER,
  WEFT_DECL_DEFINE,
  WEFT_DECL_NOTATION,
  WEFT_DECL_ENCODING,
  WEFT_DECL_FAMILY,
  WEFT_DECL_INST,
  WEFT_DECL_CONVENTION,
  WEFT_ITEM_BITS,     // of an encoding: `names:types = value`, or fixed bits with only a value
  WEFT_ITEM_PROPERTY, // of the others: `keyword names : types in parameters = value as details if condition`
} weft_decl_kind;

typedef struct weft_decl weft_decl;
struct weft_decl {
  weft_decl_kind kind;
  weft_loc loc;     // of its keyword
  weft_str keyword; // as written
  weft_str doc;     // its `///` lines, less the slashes
  weft_term *names, *parameters, *types, *value, *details, *condition;
  bool has_parameters;
  weft_cardinality cardinality;
  weft_decl *body;
  weft_decl *next;
};

// Reads a source into `arena`, reporting every syntax error that it can recover from. Returns false if there was one.
bool weft_def_parse(weft_context *context, weft_arena *arena, const weft_source *source, weft_decl **decls);

static inline bool weft_term_is_name(const weft_term *term, const char *name) {
  return term->kind == WEFT_TERM_NAME && weft_str_is(term->text, name);
}

static inline bool weft_term_is_truth(const weft_term *term) {
  return weft_term_is_name(term, "true") || weft_term_is_name(term, "false");
}
// Whether `term` is `name(...)`.
static inline bool weft_term_is_call(const weft_term *term, const char *name) {
  return term->kind == WEFT_TERM_CALL && weft_term_is_name(term->first, name);
}
// Whether it is `symbol a`; `a symbol b`.
static inline bool weft_term_is_unary(const weft_term *term, const char *symbol) {
  return term->kind == WEFT_TERM_OPERATOR && !term->first->next && weft_str_is(term->text, symbol);
}
static inline bool weft_term_is_binary(const weft_term *term, const char *symbol) {
  return term->kind == WEFT_TERM_OPERATOR && term->first->next && weft_str_is(term->text, symbol);
}

static inline uint32_t weft_term_count(const weft_term *list) {
  uint32_t count = 0;
  for (; list; list = list->next)
    count++;
  return count;
}

// What is called, if `term` is a call, and else `term` itself; the arguments, if it is a call.
static inline const weft_term *weft_term_head(const weft_term *term) {
  return term->kind == WEFT_TERM_CALL ? term->first : term;
}
static inline const weft_term *weft_term_arguments(const weft_term *term) {
  return term->kind == WEFT_TERM_CALL ? term->second : NULL;
}

#endif
