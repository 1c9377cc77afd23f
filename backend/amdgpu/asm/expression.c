// expression.c: reads expressions into trees, and evaluates them. The operators and their precedence are llvm-mc's.
//
// A tree refers to the definitions that were current where it was written. A variable remembers its value until the
// next definition of anything, or for good once it is a number, so no tree is walked twice for one answer. One that
// waits for a later definition may be walked at each use, so the steps have a limit in proportion to the text.
#include "amdgpu/asm/assembler.h"

#include "support/text.h"

#include <inttypes.h>

enum { DEPTH_LIMIT = 500, STEPS_FOR_ANY_TEXT = 1 << 22, STEPS_PER_BYTE = 64 };

// X(CONSTANT, text, precedence, the value for `a` and `b`, which are `x` and `y` when signed). A function has no
// precedence, and takes its arguments two at a time from the left. A longer text comes before one that it starts with.
#define OPERATORS(X)                                                                                                   \
  X(LOGICAL_OR, "||", 1, a || b)                                                                                       \
  X(LOGICAL_AND, "&&", 2, (a && b))                                                                                    \
  X(SHIFT_LEFT, "<<", 6, b < 64 ? a << b : 0)                                                                          \
  X(SHIFT_RIGHT, ">>", 6, b < 64 ? a >> b : 0)                                                                         \
  X(EQUAL, "==", 3, -(uint64_t)(a == b))                                                                               \
  X(UNEQUAL, "!=", 3, -(uint64_t)(a != b))                                                                             \
  X(DIFFERENT, "<>", 3, -(uint64_t)(a != b))                                                                           \
  X(AT_MOST, "<=", 3, -(uint64_t)(x <= y))                                                                             \
  X(AT_LEAST, ">=", 3, -(uint64_t)(x >= y))                                                                            \
  X(LESS, "<", 3, -(uint64_t)(x < y))                                                                                  \
  X(GREATER, ">", 3, -(uint64_t)(x > y))                                                                               \
  X(ADD, "+", 4, a + b)                                                                                                \
  X(SUBTRACT, "-", 4, a - b)                                                                                           \
  X(OR, "|", 5, a | b)                                                                                                 \
  X(OR_NOT, "!", 5, a | ~b)                                                                                            \
  X(XOR, "^", 5, a ^ b)                                                                                                \
  X(AND, "&", 5, (a & b))                                                                                              \
  X(MULTIPLY, "*", 6, (a * b))                                                                                         \
  X(DIVIDE, "/", 6, y == -1 ? -a : (uint64_t)(x / y))                                                                  \
  X(REMAINDER, "%", 6, y == -1 ? 0 : (uint64_t)(x % y))                                                                \
  X(MAXIMUM, "max", 0, x > y ? a : b)                                                                                  \
  X(ANY, "or", 0, a | b)                                                                                               \
  X(ALIGN_TO, "alignto", 0, (a + b - 1) / b * b)                                                                       \
  X(TOTAL_VGPRS, "totalnumvgprs", 0, a > b ? a : b)                                                                    \
  X(EXTRA_SGPRS, "extrasgprs", 0, a ? 2 : 0) /* on gfx11 only VCC, the first argument, takes any */

#define ENUMERATOR(constant, ...) constant,
typedef enum operation { OPERATORS(ENUMERATOR) OPERATOR_COUNT, LEAF } operation;

#define SPELLING(constant, text, precedence, value) {text, precedence},
static const struct {
  const char *text;
  int precedence;
} operators[] = {OPERATORS(SPELLING)};

static const weft_asm_specifier specifiers[] = {
    {"rel32@lo", WEFT_ELF_REL32_LO, 4},
    {"rel32@hi", WEFT_ELF_REL32_HI, 4},
    {"rel64", WEFT_ELF_REL64, 8},
    {"abs32@lo", WEFT_ELF_ABS32_LO, 4},
    {"abs32@hi", WEFT_ELF_ABS32_HI, 4},
    {"abs64", WEFT_ELF_ABS64, 8},
    {"gotpcrel32@lo", WEFT_ELF_GOTPCREL32_LO, 4},
    {"gotpcrel32@hi", WEFT_ELF_GOTPCREL32_HI, 4},
    {"gotpcrel", WEFT_ELF_GOTPCREL, 4},
};

struct weft_asm_expr {
  operation operation;
  const char *position;
  const weft_asm_expr *left, *right;
  weft_asm_value leaf; // a number, or a symbol and its specifier
};

static const char too_deep[] = "this expression nests past the limit of 500 operators and variables";

static bool fail(weft_assembler *self, const char *position, const char *problem) {
  self->problem = problem;
  self->problem_position = position;
  return false;
}

// ---- Reading

static const weft_asm_expr *parse_above(weft_assembler *self, int precedence, bool in_bars, int depth);

static const weft_asm_expr *refuse(weft_assembler *self, const char *position, const char *problem) {
  fail(self, position, problem);
  return NULL;
}

static const weft_asm_expr *make(weft_assembler *self, weft_asm_expr expr) {
  weft_asm_expr *copy =
      expr.operation == LEAF || (expr.left && expr.right) ? WEFT_NEW(&self->trees, weft_asm_expr, 1) : NULL;
  return copy ? memcpy(copy, &expr, sizeof expr) : NULL;
}

static const weft_asm_expr *make_number(weft_assembler *self, const char *position, int64_t number) {
  return make(self, (weft_asm_expr){LEAF, position, .leaf.number = number});
}

static const weft_asm_expr *parse_specifier(weft_assembler *self, const char *start, weft_asm_symbol *symbol) {
  weft_asm_value leaf = {.plus = symbol};
  for (size_t i = 0; *self->cursor == '@' && !leaf.specifier; i++) {
    if (i == WEFT_COUNT(specifiers))
      return refuse(self, self->cursor,
                    "expected @rel32, @abs32 or @gotpcrel32 with @lo or @hi, or else @rel64, @abs64 or @gotpcrel");
    const char *end = weft_mc_skip_text(self->cursor + 1, specifiers[i].name);
    if (end && !weft_mc_is_word_part(*end)) {
      leaf.specifier = &specifiers[i];
      self->cursor = end;
    }
  }
  return symbol ? make(self, (weft_asm_expr){LEAF, start, .leaf = leaf}) : NULL;
}

// `1b` and `1f` are the numeric labels before and after.
static const weft_asm_expr *parse_number(weft_assembler *self) {
  weft_str word = weft_asm_take_word(self), digits = {word.data, strspn(word.data, "0123456789")};
  int64_t number;
  if (digits.size + 1 == word.size && strchr("bf", word.data[digits.size]))
    return parse_specifier(self, word.data, weft_asm_numeric_label(self, digits, word.data[digits.size] == 'f'));
  if (weft_mc_scan_number(word.data, &number) != self->cursor)
    return refuse(self, word.data, "this is not an integer of at most 64 bits");
  return make_number(self, word.data, number);
}

static const weft_asm_expr *close_bracket(weft_assembler *self, const weft_asm_expr *inner) {
  return !inner || weft_asm_accept(self, ')') ? inner : refuse(self, self->cursor, "expected ')'");
}

static const weft_asm_expr *parse_name(weft_assembler *self, int depth) {
  const char *start = self->cursor;
  weft_str name;
  if (!weft_asm_take_name(self, &name))
    return refuse(self, start, "expected an expression");
  for (operation function = MAXIMUM; function < OPERATOR_COUNT; function++) {
    if (!weft_str_is(name, operators[function].text) || !weft_asm_accept(self, '('))
      continue;
    const weft_asm_expr *result = parse_above(self, 0, false, depth + 1);
    while (result && weft_asm_accept(self, ','))
      result = make(self, (weft_asm_expr){function, start, result, .right = parse_above(self, 0, false, depth + 1)});
    return close_bracket(self, result);
  }
  bool is_here = *start != '"' && weft_str_is(name, ".");
  weft_asm_symbol *symbol = is_here ? WEFT_NEW(self->arena, weft_asm_symbol, 1) : weft_asm_symbol_named(self, name);
  if (symbol && is_here)
    *symbol = (weft_asm_symbol){
        .position = start, .section = self->section, .offset = weft_object_section_size(self->section)};
  return parse_specifier(self, start, symbol);
}

// A prefix is an operator with a number on its left.
static const weft_asm_expr *parse_operand(weft_assembler *self, int depth) {
  const char *start = weft_asm_here(self);
  if (depth > DEPTH_LIMIT)
    return refuse(self, start, too_deep);
  if (weft_mc_is_digit(*start))
    return parse_number(self);
  if (*start == '\'' && start[1] >= ' ' && start[1] != '\\' && start[2] == '\'')
    return self->cursor += 3, make_number(self, start, start[1]);
  if (!*start || !strchr("(+-~!", *start))
    return parse_name(self, depth);
  if (*self->cursor++ == '(')
    return close_bracket(self, parse_above(self, 0, false, depth + 1));
  weft_asm_expr result = {*start == '+'   ? ADD
                          : *start == '-' ? SUBTRACT
                          : *start == '~' ? OR_NOT
                                          : EQUAL,
                          start, make_number(self, start, 0), .right = parse_operand(self, depth + 1)};
  if (*start == '!') // gives 1, where a comparison gives -1
    result = (weft_asm_expr){SUBTRACT, start, result.left, .right = make(self, result)};
  return make(self, result);
}

// Leaves the cursor before any spaces that follow.
static const weft_asm_expr *parse_above(weft_assembler *self, int precedence, bool in_bars, int depth) {
  for (const weft_asm_expr *left = parse_operand(self, depth);;) {
    const char *start = weft_mc_skip_spaces(self->cursor), *end = NULL;
    if (!left || weft_mc_at_end(start) || *start == ',' || (in_bars && *start == '|') ||
        weft_mc_skip_text(start, "/*")) // a comment that is never closed
      return left;
    operation found = 0;
    while (found < MAXIMUM && !(end = weft_mc_skip_text(start, operators[found].text)))
      found++;
    if (!end || operators[found].precedence <= precedence)
      return left;
    self->cursor = end;
    left = make(self, (weft_asm_expr){found, start, left,
                                      .right = parse_above(self, operators[found].precedence, in_bars, depth + 1)});
  }
}

const weft_asm_expr *weft_asm_parse(weft_assembler *self, bool in_bars) {
  self->problem = NULL;
  return parse_above(self, 0, in_bars, 0);
}

// ---- Evaluating

static bool evaluate(weft_assembler *self, const weft_asm_expr *expr, int depth, weft_asm_value *value);

static uint64_t compute(operation wanted, int64_t x, int64_t y) {
  uint64_t a = (uint64_t)x, b = (uint64_t)y;
#define RESULT(constant, text, precedence, value)                                                                      \
  if (wanted == (constant))                                                                                            \
    return value;
  OPERATORS(RESULT)
  return 0;
}

// A variable that stands for a place stays a symbol, so that a relocation can name it.
static bool evaluate_variable(weft_assembler *self, const weft_asm_expr *expr, int depth, weft_asm_value *value) {
  weft_asm_symbol *symbol = expr->leaf.plus;
  if (symbol->is_being_evaluated)
    return fail(self, expr->position, "this symbol is defined in terms of itself");
  if (symbol->epoch < self->epoch) {
    symbol->is_being_evaluated = true;
    bool ok = evaluate(self, symbol->expr, depth + 1, &symbol->value);
    symbol->is_being_evaluated = false;
    if (!ok)
      return false;
    symbol->epoch = symbol->value.plus || symbol->value.minus ? self->epoch : UINT64_MAX;
  }
  weft_asm_value known = symbol->value;
  if (known.plus && known.plus->section && !known.minus && !known.specifier) {
    symbol->section = known.plus->section;
    symbol->offset = known.plus->offset + (uint64_t)known.number;
    return true;
  }
  const weft_asm_specifier *specifier = value->specifier;
  *value = known;
  if (!specifier || (known.plus && !self->is_ending))
    return true;
  if (known.plus || (specifier->type != WEFT_ELF_ABS32_LO && specifier->type != WEFT_ELF_ABS32_HI))
    return fail(self, expr->position, "this relocation needs a label");
  value->number = (uint32_t)((uint64_t)known.number >> (specifier->type == WEFT_ELF_ABS32_HI ? 32 : 0));
  return value->is_placed = true;
}

static void cancel(weft_asm_value *value, weft_asm_symbol **plus, weft_asm_symbol **minus) {
  if (*plus && *minus && (*plus)->section && (*plus)->section == (*minus)->section) {
    value->number = (int64_t)((uint64_t)value->number + (*plus)->offset - (*minus)->offset);
    value->is_placed = true;
    *plus = *minus = NULL;
  }
}

// Adds in the symbols of `right`. Returns false if more are left than a relocation can express.
static bool add_symbols(weft_asm_value *value, weft_asm_value right, bool subtracts) {
  if (subtracts && right.specifier)
    return false;
  weft_asm_symbol *plus = subtracts ? right.minus : right.plus, *minus = subtracts ? right.plus : right.minus;
  if (!value->specifier)
    cancel(value, &value->plus, &minus);
  if (!right.specifier)
    cancel(value, &plus, &value->minus);
  if ((plus && value->plus) || (minus && value->minus))
    return false;
  value->specifier = plus ? right.specifier : value->specifier;
  value->plus = plus ? plus : value->plus;
  value->minus = minus ? minus : value->minus;
  return true;
}

// Names the symbol that stands in the way, if it is one that has no definition.
static bool fail_on_symbols(weft_assembler *self, const char *position, weft_asm_value a, weft_asm_value b,
                            const char *otherwise) {
  const weft_asm_symbol *symbols[] = {a.plus, a.minus, b.plus, b.minus};
  for (size_t i = 0; i < WEFT_COUNT(symbols); i++)
    if (symbols[i] && !symbols[i]->position && symbols[i]->name.size)
      return fail(self, position,
                  weft_arena_format(&self->trees, "'%.*s' is not defined%s", WEFT_STR_ARG(symbols[i]->name),
                                    self->is_ending ? "" : " yet, and its value is needed here"));
  return fail(self, position, otherwise);
}

static bool evaluate(weft_assembler *self, const weft_asm_expr *expr, int depth, weft_asm_value *value) {
  weft_asm_value right;
  if (depth > DEPTH_LIMIT)
    return fail(self, expr->position, too_deep);
  if (++self->steps > STEPS_FOR_ANY_TEXT + STEPS_PER_BYTE * (uint64_t)self->source->text.size)
    return fail(self, expr->position, "the expressions take too many steps; define symbols before their uses");
  if (expr->operation == LEAF) {
    *value = expr->leaf;
    return !value->plus || !value->plus->expr || evaluate_variable(self, expr, depth, value);
  }
  if (!evaluate(self, expr->left, depth + 1, value) || !evaluate(self, expr->right, depth + 1, &right))
    return false;
  if (expr->operation == ADD || expr->operation == SUBTRACT ? !add_symbols(value, right, expr->operation == SUBTRACT)
                                                            : value->plus || value->minus || right.plus || right.minus)
    return fail_on_symbols(self, expr->position, *value, right,
                           "an address can only have a number added, or another address taken away");
  if (!right.number && (expr->operation == DIVIDE || expr->operation == REMAINDER || expr->operation == ALIGN_TO))
    return fail(self, expr->position, "division by zero");
  value->number = (int64_t)compute(expr->operation, value->number, right.number);
  value->is_placed |= right.is_placed;
  return true;
}

bool weft_asm_evaluate(weft_assembler *self, const weft_asm_expr *expr, weft_asm_value *value) {
  return evaluate(self, expr, 0, value);
}

// ---- For directives

bool weft_asm_report(weft_assembler *self) {
  return self->problem && weft_asm_error(self, self->problem_position, "%s", self->problem);
}

bool weft_asm_read_deferred(weft_assembler *self, weft_asm_deferred *deferred) {
  deferred->position = weft_asm_here(self);
  return (deferred->expr = weft_asm_parse(self, false)) || weft_asm_report(self);
}

bool weft_asm_settle(weft_assembler *self, weft_asm_deferred deferred, const char *what, int64_t least, int64_t most,
                     int64_t *number) {
  weft_asm_value value;
  if (!weft_asm_evaluate(self, deferred.expr, &value) ||
      ((value.plus || value.minus) &&
       !fail_on_symbols(self, deferred.position, value, value, "expected a number, but this is an address")))
    return weft_asm_report(self);
  if (value.number < least || value.number > most)
    return weft_asm_error(self, deferred.position,
                          "%s is out of range: %" PRId64 " is not from %" PRId64 " to %" PRId64, what, value.number,
                          least, most);
  *number = value.number;
  return true;
}

bool weft_asm_read_number(weft_assembler *self, const char *what, int64_t least, int64_t most, int64_t *number) {
  weft_asm_deferred deferred;
  return weft_asm_read_deferred(self, &deferred) && weft_asm_settle(self, deferred, what, least, most, number);
}
