// eval.h: interprets the expressions and constraints of a .def.
//
// Evaluation is safe on IR that has not been verified: what is missing or of the wrong kind is *absent*, absence
// spreads, and an absent condition is false. Lists are made in the context's scratch arena, which the caller rewinds.
#ifndef WEFT_IR_EVAL_H
#define WEFT_IR_EVAL_H

#include "ir/context.h"
#include "ir/fields.h"
#include "support/hash.h"
#include "weft/internal/functions.h"

typedef enum weft_datum_kind {
  WEFT_DATUM_ABSENT,
  WEFT_DATUM_INT, // and bool
  WEFT_DATUM_ATTR,
  WEFT_DATUM_VALUE,
  WEFT_DATUM_OP,
  WEFT_DATUM_BLOCK,
  WEFT_DATUM_REGION,
  WEFT_DATUM_LIST,
} weft_datum_kind;

typedef struct weft_datum {
  weft_datum_kind kind;
  uint32_t count; // of a list
  union {
    int64_t number;
    const void *pointer;
    const weft_attr *attr;
    weft_value *value;
    weft_op *op;
    weft_block *block;
    weft_region *region;
    struct weft_datum *items;
  };
} weft_datum;

#define WEFT_ABSENT ((weft_datum){0})

static inline weft_datum weft_datum_int(int64_t number) { return (weft_datum){WEFT_DATUM_INT, .number = number}; }
static inline weft_datum weft_datum_of(weft_datum_kind kind, const void *pointer) {
  return pointer ? (weft_datum){kind, .pointer = pointer} : WEFT_ABSENT;
}
static inline weft_datum weft_datum_attr(const weft_attr *attr) { return weft_datum_of(WEFT_DATUM_ATTR, attr); }
static inline bool weft_datum_holds(weft_datum datum) { return datum.kind == WEFT_DATUM_INT && datum.number; }
// A list of absent items, for the caller to fill. If memory runs out it is absent, with a count of 0.
weft_datum weft_datum_list(weft_context *context, size_t count);
weft_datum weft_datum_attrs(weft_context *context, weft_attr_list attrs);

// What the names in an expression refer to: a finished op, a type or attribute, or an op that is not yet made.
typedef struct weft_scope {
  weft_context *context;
  const weft_op_kind *kind; // NULL for a type or attribute
  const weft_attr *const *slots;
  const weft_op *op;
  const weft_attr *attr;
  // Of an op that is not yet made: the types of each operand and result field, with NULL `items` if they are not given.
  const weft_type_list *types[WEFT_RESULT + 1];
  weft_symbols *symbols; // may be NULL, and then no symbol resolves
  const struct weft_local *locals;
} weft_scope;

static inline weft_scope weft_op_scope(weft_context *context, const weft_op *op, weft_symbols *symbols) {
  return (weft_scope){.context = context, .kind = op->kind, .slots = weft_op_slots(op), .op = op, .symbols = symbols};
}
static inline weft_scope weft_attr_scope(weft_context *context, const weft_attr *attr) {
  return (weft_scope){.context = context, .slots = attr->children, .attr = attr};
}

// ---- eval.c and functions.c

weft_datum weft_eval(const weft_scope *scope, const weft_expr *expr);
// With `attr` as local 0.
bool weft_eval_holds_for(const weft_scope *scope, const weft_expr *expr, const weft_attr *attr);
weft_datum weft_eval_call(const weft_scope *scope, weft_function function, const weft_datum *arguments, uint32_t count);

// ---- constraint.c

bool weft_satisfies_slowly(const weft_scope *scope, const weft_constraint *constraint, const weft_attr *attr);

static inline weft_check *weft_check_of(weft_context *context, const weft_constraint *constraint,
                                        const weft_attr *attr) {
  return &context->checks[((uintptr_t)constraint / 8 * 31 + (uintptr_t)attr / 8) % WEFT_CHECK_CACHE_SIZE];
}

static inline bool weft_satisfies(const weft_scope *scope, const weft_constraint *constraint, const weft_attr *attr) {
  const weft_check *known = weft_check_of(scope->context, constraint, attr);
  return (known->constraint == constraint && known->attr == attr) || weft_satisfies_slowly(scope, constraint, attr);
}

// The one type that a constraint allows, or the list of types that it gives a group; absent if it leaves a choice.
weft_datum weft_constraint_types(const weft_scope *scope, const weft_constraint *constraint);
// The same for a field, with its default where there is a choice.
weft_datum weft_field_types(const weft_scope *scope, const weft_field *field);

// A short cut for an op that is not yet made: the type of a field that repeats a given type or that of an attribute, as
// a type variable has it do. NULL if the field is not of that sort.
static inline const weft_type *weft_repeated_type(const weft_scope *scope, const weft_field *field) {
  const weft_expr *expr = field->constraint->kind == WEFT_IS_EQUAL ? field->constraint->expr : NULL;
  if (!expr || field->cardinality != WEFT_SINGLE)
    return NULL;
  if (expr->kind == WEFT_EXPR_TYPES && expr->field.kind <= WEFT_RESULT) {
    weft_type_list given = scope->types[expr->field.kind][expr->field.index];
    return given.count ? *given.items : NULL;
  }
  if (expr->kind != WEFT_EXPR_CALL || expr->number != WEFT_FUNCTION_ATTR_TYPE)
    return NULL;
  const weft_expr *of = expr->arguments.items[0];
  const weft_attr *attr = of->kind == WEFT_EXPR_FIELD && !of->arguments.count ? scope->slots[of->field.index] : NULL;
  return attr ? weft_attr_value_type(attr) : NULL;
}
// Stores the types of the `count` values of a group, which are `types` or all the same. Returns false if it cannot.
bool weft_datum_to_types(weft_datum types, uint32_t count, const weft_type **out);
const weft_attr *weft_literal_attr(weft_context *context, const weft_literal *literal);

#endif
