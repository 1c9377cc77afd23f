// rules.h: the data that `eval`, `rule` and `lowering` become. Like tables.h, it is for generated code and the engines.
#ifndef WEFT_RULES_H
#define WEFT_RULES_H

#include "weft/conversion.h"
#include "weft/internal/tables.h"

// What a formula can call: X(CONSTANT, name, parameters, result). A letter is a sort: `i` an integer, `f` a float, `a`
// either, `n` a plain number such as a truth, and `t` a variable of which only the type is read.
// docs/rules.md says what each computes.
#define WEFT_OPERATIONS(X)                                                                                             \
  X(WIDTH, "width", "t", 'n')                                                                                          \
  X(PRECISION, "precision", "t", 'n')                                                                                  \
  X(EQUAL, "==", "aa", 'n')                                                                                            \
  X(UNEQUAL, "!=", "aa", 'n')                                                                                          \
  X(NOT, "!", "i", 'n')                                                                                                \
  X(REINTERPRET, "reinterpret", "a", 'a')                                                                              \
  X(ADD, "+", "ii", 'i')                                                                                               \
  X(SUBTRACT, "-", "ii", 'i')                                                                                          \
  X(MULTIPLY, "*", "ii", 'i')                                                                                          \
  X(AND, "&", "ii", 'i')                                                                                               \
  X(OR, "|", "ii", 'i')                                                                                                \
  X(XOR, "^", "ii", 'i')                                                                                               \
  X(SMULH, "smulh", "ii", 'i')                                                                                         \
  X(UMULH, "umulh", "ii", 'i')                                                                                         \
  X(SDIV, "sdiv", "ii", 'i')                                                                                           \
  X(UDIV, "udiv", "ii", 'i')                                                                                           \
  X(SREM, "srem", "ii", 'i')                                                                                           \
  X(UREM, "urem", "ii", 'i')                                                                                           \
  X(SHL, "shl", "ii", 'i')                                                                                             \
  X(LSHR, "lshr", "ii", 'i')                                                                                           \
  X(ASHR, "ashr", "ii", 'i')                                                                                           \
  X(SLT, "slt", "ii", 'n')                                                                                             \
  X(ULT, "ult", "ii", 'n')                                                                                             \
  X(SADD_OVERFLOWS, "sadd_overflows", "ii", 'n')                                                                       \
  X(SSUB_OVERFLOWS, "ssub_overflows", "ii", 'n')                                                                       \
  X(SMUL_OVERFLOWS, "smul_overflows", "ii", 'n')                                                                       \
  X(ZEXT, "zext", "i", 'i')                                                                                            \
  X(SEXT, "sext", "i", 'i')                                                                                            \
  X(TRUNC, "trunc", "i", 'i')                                                                                          \
  X(SIGNED_MIN, "signed_min", "", 'i')                                                                                 \
  X(SIGNED_MAX, "signed_max", "", 'i')                                                                                 \
  X(FADD, "fadd", "ff", 'f')                                                                                           \
  X(FSUB, "fsub", "ff", 'f')                                                                                           \
  X(FMUL, "fmul", "ff", 'f')                                                                                           \
  X(FDIV, "fdiv", "ff", 'f')                                                                                           \
  X(FREM, "frem", "ff", 'f')                                                                                           \
  X(FNEG, "fneg", "f", 'f')                                                                                            \
  X(FLT, "flt", "ff", 'n')                                                                                             \
  X(FEQ, "feq", "ff", 'n')                                                                                             \
  X(IS_NAN, "is_nan", "f", 'n')                                                                                        \
  X(IS_NEGATIVE, "is_negative", "f", 'n')                                                                              \
  X(SIGNED_WIDTH, "signed_width", "f", 'n')                                                                            \
  X(CONVERT, "convert", "f", 'f')                                                                                      \
  X(CONVERTS_EXACTLY, "converts_exactly", "f", 'n')                                                                    \
  X(FROM_SIGNED, "from_signed", "i", 'f')                                                                              \
  X(FROM_UNSIGNED, "from_unsigned", "i", 'f')                                                                          \
  X(TO_SIGNED, "to_signed", "f", 'i')                                                                                  \
  X(TO_UNSIGNED, "to_unsigned", "f", 'i')                                                                              \
  X(INFINITY, "infinity", "", 'f')                                                                                     \
  X(NEGATIVE_ZERO, "negative_zero", "", 'f')
#define WEFT_OPERATION_ENUMERATOR(constant, name, parameters, result) WEFT_OPERATION_##constant,
typedef enum weft_operation { WEFT_OPERATIONS(WEFT_OPERATION_ENUMERATOR) WEFT_OPERATION_COUNT } weft_operation;

// The last three are only in rules, and never inside one of the others.
#define WEFT_FORMULA_KINDS(X)                                                                                          \
  X(WEFT_FORMULA_NUMBER)    /* `number` */                                                                             \
  X(WEFT_FORMULA_VARIABLE)  /* the variable called `number` */                                                         \
  X(WEFT_FORMULA_POISON)    /* */                                                                                      \
  X(WEFT_FORMULA_UNDEFINED) /* */                                                                                      \
  X(WEFT_FORMULA_IF)        /* arguments[0] ? arguments[1] : arguments[2]; `&&` and `||` are this too */               \
  X(WEFT_FORMULA_CALL)      /* the weft_operation `number` */                                                          \
  X(WEFT_FORMULA_OP)        /* `op`, with an argument for each of its places; NULL where none is given */              \
  X(WEFT_FORMULA_CONSTANT)  /* in a pattern: a number or a splat, which is the variable called `number` */             \
  X(WEFT_FORMULA_UNUSED)    /* in place of a result that must have no uses */
typedef enum weft_formula_kind { WEFT_FORMULA_KINDS(WEFT_ENUMERATOR) } weft_formula_kind;

typedef struct weft_formula weft_formula;
typedef WEFT_TABLE(const weft_formula *) weft_formulas;

// A value expression, a pattern, or what a pattern is replaced by.
struct weft_formula {
  weft_formula_kind kind;
  int64_t number;
  weft_formulas arguments;
  const weft_op_info *op;
};

enum { WEFT_RULE_LIMIT = 16 }; // of the variables of a rule, and of the ops in its pattern

typedef struct weft_rule {
  const char *name;
  const weft_formula *pattern;
  const weft_formula *guard; // may be NULL
  weft_formulas results;
} weft_rule;

struct weft_algebra {
  weft_formulas eval;          // one for each result, or none. Its variables are the op's places.
  uint64_t strict;             // bit i: the results are poison if operand i is
  WEFT_TABLE(weft_rule) rules; // whose patterns have the op outermost, in the order that they are tried
};

// The places of an op are its operands, then its slots, then its results. None is a group.
static inline uint32_t weft_first_result_place(const weft_op_info *op) {
  return (uint32_t)op->operands.count + op->definition.slots.count;
}
static inline uint32_t weft_place_count(const weft_op_info *op) {
  return weft_first_result_place(op) + op->results.count;
}

// ---- Lowerings

// How to make values, types, an attribute, a region or blocks, from the op or type that is lowered. It has one of the
// first three members. An `expr` that has a part gives a number, and the part gives its type.
typedef struct weft_recipe weft_recipe;
struct weft_recipe {
  const weft_expr *expr;
  const weft_op_info *op;
  const weft_attr_info *declared;
  WEFT_TABLE(const weft_recipe *) parts; // one or NULL for each parameter; or for each place, region and successor
  const weft_enum_info *from, *to;       // `expr` gives a case of the one, for that of the same name in the other
};

// It has a recipe or a hook, or in tables that are not compiled, neither.
struct weft_lowering {
  const weft_dialect_info *target;
  const weft_op_info *op; // or else
  const weft_attr_info *type;
  const weft_expr *guard; // may be NULL
  const weft_recipe *recipe;
  bool (*lower_op)(weft_conversion *conversion, weft_op *op);
  const weft_type *(*lower_type)(weft_conversion *conversion, const weft_type *type);
};

#endif
