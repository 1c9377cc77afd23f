// isa_expr.h: the expressions of a machine: the sizes of operands, the rules that they obey, and what `eval` computes.
//
// A value is an integer, which does not wrap, or a real, which has the precision of a double. Reading an operand gives
// the number that its data stands for, and writing one wraps or rounds. docs/semantics.md says what each function does.
#ifndef WEFT_ISA_EXPR_H
#define WEFT_ISA_EXPR_H

#include "weft/internal/tables.h"

typedef struct weft_isa_data weft_isa_data;

// X(CONSTANT, name, parameters, result). A letter is a sort:
//   i  an integer      r  a real, to which an integer is converted     n  either; if one `n` is a real, all are
//   T  a type of data, kept in `data`     t  an integer or a real, as that data is
//   o  an operand, whose index is kept in `number`     l  a list, of the sort of `n`     c  a counter
//   v  no value
// A function with no name is made by the generator for other syntax.

// These need nothing but an instruction and its processor, so sizes and rules can use them too.
#define WEFT_ISA_STATIC_FUNCTIONS(X)                                                                                   \
  X(NUMBER, "", "", 'i')    /* `number` */                                                                             \
  X(IMMEDIATE, "", "", 'i') /* the value of operand `number` */                                                        \
  X(IS_IN, "", "", 'i')     /* operand `number` is in one of the classes `arguments[0]` */                             \
  X(HAS, "", "", 'i')       /* the processor has feature `number` */                                                   \
  X(WAVE, "wave", "", 'i')                                                                                             \
  X(PRESENT, "present", "o", 'i')                                                                                      \
  X(SIZE, "size", "o", 'i')                                                                                            \
  X(IS_INLINE, "is_inline", "o", 'i')                                                                                  \
  X(IS_NEGATED, "is_negated", "o", 'i')                                                                                \
  X(IS_ABSOLUTE, "is_absolute", "o", 'i')                                                                              \
  X(FIRST_REGISTER, "first_register", "o", 'i')                                                                        \
  X(IF, "", "inn", 'n') /* `&&` and `||` are this too */                                                               \
  X(NOT, "!", "i", 'i')                                                                                                \
  X(INVERT, "~", "i", 'i')                                                                                             \
  X(NEGATE, "-", "n", 'n')                                                                                             \
  X(ADD, "+", "nn", 'n')                                                                                               \
  X(SUBTRACT, "-", "nn", 'n')                                                                                          \
  X(MULTIPLY, "*", "nn", 'n')                                                                                          \
  X(DIVIDE, "/", "nn", 'n')                                                                                            \
  X(REMAINDER, "%", "ii", 'i')                                                                                         \
  X(AND, "&", "ii", 'i')                                                                                               \
  X(OR, "|", "ii", 'i')                                                                                                \
  X(XOR, "^", "ii", 'i')                                                                                               \
  X(SHIFT_LEFT, "<<", "ii", 'i')                                                                                       \
  X(SHIFT_RIGHT, ">>", "ii", 'i')                                                                                      \
  X(EQUAL, "==", "nn", 'i')                                                                                            \
  X(UNEQUAL, "!=", "nn", 'i')                                                                                          \
  X(LESS, "<", "nn", 'i')                                                                                              \
  X(AT_MOST, "<=", "nn", 'i')                                                                                          \
  X(GREATER, ">", "nn", 'i')                                                                                           \
  X(AT_LEAST, ">=", "nn", 'i')                                                                                         \
  X(MIN, "min", "nn", 'n')                                                                                             \
  X(MAX, "max", "nn", 'n')                                                                                             \
  X(COUNT_ONES, "count_ones", "i", 'i')

// These are for `eval` alone.
#define WEFT_ISA_RUNNING_FUNCTIONS(X)                                                                                  \
  X(READ, "", "i", 't')     /* item `arguments[0]` of operand `number`, whose items are `data` */                      \
  X(VARIABLE, "", "", 'i')  /* that of the EACH that is `number` others deep */                                        \
  X(EACH, "", "in", 'l')    /* arguments[1], for variable `number` from 0 to arguments[0] - 1 */                       \
  X(CONVERT, "", "Tn", 't') /* what a number becomes if it is written as `data` and read back */                       \
  X(REAL, "real", "i", 'r')                                                                                            \
  X(SUM, "sum", "l", 'n')                                                                                              \
  X(SATURATE, "saturate", "Ti", 'i')                                                                                   \
  X(RAW, "raw", "o", 'i')                                                                                              \
  X(TO_BITS, "to_bits", "Tt", 'i')                                                                                     \
  X(FROM_BITS, "from_bits", "Ti", 't')                                                                                 \
  X(TOWARDS_ZERO, "towards_zero", "Tr", 'r')                                                                           \
  X(ABS, "abs", "n", 'n')                                                                                              \
  X(BIT_LENGTH, "bit_length", "i", 'i')                                                                                \
  X(FMA, "fma", "Trrr", 'r')                                                                                           \
  X(FLOOR, "floor", "r", 'r')                                                                                          \
  X(CEIL, "ceil", "r", 'r')                                                                                            \
  X(TRUNC, "trunc", "r", 'r')                                                                                          \
  X(NEAREST, "nearest", "r", 'r')                                                                                      \
  X(SQRT, "sqrt", "r", 'r')                                                                                            \
  X(EXP2, "exp2", "r", 'r')                                                                                            \
  X(LOG2, "log2", "r", 'r')                                                                                            \
  X(SIN_TURNS, "sin_turns", "r", 'r')                                                                                  \
  X(COS_TURNS, "cos_turns", "r", 'r')                                                                                  \
  X(SCALE, "scale", "ri", 'r')                                                                                         \
  X(EXPONENT, "exponent", "r", 'i')                                                                                    \
  X(IS_NEGATIVE, "is_negative", "r", 'i')                                                                              \
  X(INFINITE, "infinity", "", 'r')                                                                                     \
  X(NOT_A_NUMBER, "nan", "", 'r')                                                                                      \
  X(LANE, "lane", "", 'i')                                                                                             \
  X(EXEC, "active_lanes", "", 'i')                                                                                     \
  X(IN_LANE, "in_lane", "in", 'n')                                                                                     \
  X(SKIP, "skip", "", 'v')                                                                                             \
  X(GLOBAL, "global", "", 'i')                                                                                         \
  X(LDS, "lds", "", 'i')                                                                                               \
  X(SCRATCH, "scratch", "", 'i')                                                                                       \
  X(FLAT, "flat", "", 'i')                                                                                             \
  X(LOAD, "load", "Tii", 't')                                                                                          \
  X(STORE, "store", "Tiit", 'v')                                                                                       \
  X(ATOMIC, "atomic", "Tiit", 't')                                                                                     \
  X(OLD, "", "", 't') /* in the last argument of ATOMIC, what the memory held */                                       \
  X(NEXT_ADDRESS, "next_address", "", 'i')                                                                             \
  X(CLOCK, "clock", "", 'i')                                                                                           \
  X(DENORMAL_MODE, "denormal_mode", "", 'i')                                                                           \
  X(SET_DENORMAL_MODE, "set_denormal_mode", "i", 'v')                                                                  \
  X(DISPLACE, "displace", "ii", 'v')                                                                                   \
  X(JUMP, "jump", "i", 'v')                                                                                            \
  X(WAIT, "wait", "ci", 'v')                                                                                           \
  X(BARRIER, "barrier", "", 'v')                                                                                       \
  X(END, "end", "", 'v')                                                                                               \
  X(FAULT, "", "", 'v') /* stops the run with `text` */

#define WEFT_ISA_FUNCTIONS(X) WEFT_ISA_STATIC_FUNCTIONS(X) WEFT_ISA_RUNNING_FUNCTIONS(X)
#define WEFT_ISA_FUNCTION_ENUMERATOR(constant, name, parameters, result) WEFT_ISA_##constant##_FUNCTION,
typedef enum weft_isa_function {
  WEFT_ISA_FUNCTIONS(WEFT_ISA_FUNCTION_ENUMERATOR) WEFT_ISA_FUNCTION_COUNT
} weft_isa_function;

enum { WEFT_ISA_ARGUMENT_LIMIT = 3, WEFT_ISA_VARIABLE_LIMIT = 4 };

typedef struct weft_isa_expr {
  uint8_t function; // a weft_isa_function
  bool is_real;     // the sort of its value, or of the items of its list
  int64_t number;
  const struct weft_isa_expr *arguments[WEFT_ISA_ARGUMENT_LIMIT]; // less those that are a `T` or an `o`
  const weft_isa_data *data;
  const char *text;
} weft_isa_expr;

// Something that must hold of an instruction for the hardware to run it.
typedef struct weft_isa_rule {
  const weft_isa_expr *holds;
  const char *message;
} weft_isa_rule;

enum { WEFT_ISA_NO_OPERAND = 255 };

// A statement runs in every lane before the next starts. What it assigns is seen by later statements, as it is and not
// yet wrapped or rounded; registers change once all have run.
typedef struct weft_isa_statement {
  uint8_t operand;            // that it assigns to, which may be a source; or WEFT_ISA_NO_OPERAND
  const weft_isa_expr *item;  // the one that is assigned, or NULL if `value` is an EACH that gives them from the first
  const weft_isa_expr *value; // has the sort of the operand's items
  const weft_isa_expr *guard; // it runs only in the lanes where this holds; may be NULL
} weft_isa_statement;

typedef WEFT_TABLE(weft_isa_statement) weft_isa_statements;

#endif
