// affine.c: builds affine expressions, simplifying as it goes.
//
// Each operator has one function that tries its rules in order and returns NULL if none applies. A rule that runs out
// of memory looks the same; the expression is then built unsimplified, and the heap remembers the failure. In the
// comments, c and k are constants.
#include "ir/affine.h"

#include "ir/context.h"

#include <stdlib.h>

bool weft_affine_checked_add(int64_t a, int64_t b, int64_t *sum) {
  if (b > 0 ? a > INT64_MAX - b : a < -INT64_MAX - b)
    return false;
  *sum = a + b;
  return true;
}

bool weft_affine_checked_multiply(int64_t a, int64_t b, int64_t *product) {
  if (a && llabs(b) > INT64_MAX / llabs(a))
    return false;
  *product = a * b;
  return true;
}

// ---- Terms

static const weft_attr *left_of(const weft_attr *expr) { return expr->children[0]; }
static const weft_attr *right_of(const weft_attr *expr) { return expr->children[1]; }
static bool is_constant(const weft_attr *expr) { return weft_affine_is(expr, WEFT_AFFINE_CONSTANT); }
static bool is_number(const weft_attr *expr, int64_t number) { return is_constant(expr) && expr->number == number; }
static bool uses_dimension(const weft_attr *expr) { return weft_affine_facts_of(expr)->uses_dimension; }
static int64_t divisor_of(const weft_attr *expr) { return weft_affine_facts_of(expr)->divisor; }
static bool is_multiple(const weft_attr *expr, int64_t factor) { return divisor_of(expr) % factor == 0; }

static int64_t greatest_common_divisor(int64_t a, int64_t b) {
  while (b) {
    int64_t rest = a % b;
    a = b;
    b = rest;
  }
  return a;
}

static int64_t known_divisor(weft_affine_kind kind, const weft_attr *left, const weft_attr *right) {
  int64_t divisor = divisor_of(left);
  if (kind == WEFT_AFFINE_ADD || kind == WEFT_AFFINE_MOD)
    return greatest_common_divisor(divisor, divisor_of(right));
  if (kind == WEFT_AFFINE_MUL)
    return weft_affine_checked_multiply(divisor, divisor_of(right), &divisor) ? divisor : 1;
  return is_constant(right) && right->number && is_multiple(left, right->number) ? divisor / divisor_of(right) : 1;
}

static const weft_attr *intern(weft_context *context, weft_affine_facts facts, int64_t number,
                               weft_attr_list operands) {
  weft_attr_parts parts = {.kind = WEFT_ATTR_AFFINE_EXPR,
                           .number = number,
                           .children = operands,
                           .bytes = {(const char *)&facts, sizeof facts}};
  return weft_attr_intern(context, &parts);
}

const weft_attr *weft_affine_leaf(weft_context *context, weft_affine_kind kind, int64_t number) {
  weft_affine_facts facts = {kind == WEFT_AFFINE_CONSTANT ? llabs(number) : 1, kind, kind == WEFT_AFFINE_DIMENSION};
  return intern(context, facts, number, (weft_attr_list){0});
}

static const weft_attr *constant(weft_context *context, int64_t number) {
  return weft_affine_leaf(context, WEFT_AFFINE_CONSTANT, number);
}

static const weft_attr *add(weft_context *context, const weft_attr *left, const weft_attr *right) {
  return weft_affine_binary(context, WEFT_AFFINE_ADD, left, right);
}

static const weft_attr *multiply(weft_context *context, const weft_attr *left, const weft_attr *right) {
  return weft_affine_binary(context, WEFT_AFFINE_MUL, left, right);
}

static const weft_attr *modulo(weft_context *context, const weft_attr *left, const weft_attr *right) {
  return weft_affine_binary(context, WEFT_AFFINE_MOD, left, right);
}

const weft_attr *weft_affine_negate(weft_context *context, const weft_attr *expr) {
  return multiply(context, expr, constant(context, -1));
}

// ---- Sums

// Splits `x * c` into its factors. Anything else is itself times 1.
static const weft_attr *split_coefficient(const weft_attr *expr, int64_t *coefficient) {
  bool is_scaled = weft_affine_is_by_constant(expr, WEFT_AFFINE_MUL);
  *coefficient = is_scaled ? right_of(expr)->number : 1;
  return is_scaled ? left_of(expr) : expr;
}

// x * c + x * k => x * (c + k)
static const weft_attr *merge_like_terms(weft_context *context, const weft_attr *left, const weft_attr *right) {
  int64_t first, second, sum;
  const weft_attr *term = split_coefficient(left, &first);
  if (term != split_coefficient(right, &second) || !weft_affine_checked_add(first, second, &sum))
    return NULL;
  return multiply(context, term, constant(context, sum));
}

// x - (x floordiv q) * q => x mod q, where q is symbolic or a positive constant
static const weft_attr *recognize_remainder(weft_context *context, const weft_attr *left, const weft_attr *right) {
  int64_t coefficient;
  const weft_attr *quotient = split_coefficient(right, &coefficient), *factor = NULL;
  if (coefficient == -1 && weft_affine_is(quotient, WEFT_AFFINE_MUL)) {
    factor = right_of(quotient);
    quotient = left_of(quotient);
  }
  if (!weft_affine_is(quotient, WEFT_AFFINE_FLOORDIV) || left_of(quotient) != left)
    return NULL;
  const weft_attr *modulus = right_of(quotient);
  bool matches = factor ? modulus == factor : coefficient < 0 && is_number(modulus, -coefficient);
  return matches ? modulo(context, left, modulus) : NULL;
}

static const weft_attr *simplify_sum(weft_context *context, const weft_attr *left, const weft_attr *right) {
  int64_t sum;
  if (is_constant(left) && is_constant(right))
    return weft_affine_checked_add(left->number, right->number, &sum) ? constant(context, sum) : NULL;
  if (is_constant(left) || (!uses_dimension(left) && uses_dimension(right)))
    return add(context, right, left);
  if (is_number(right, 0))
    return left;

  // (x + c) + k => x + (c + k)
  bool ends_in_constant = weft_affine_is_by_constant(left, WEFT_AFFINE_ADD);
  if (ends_in_constant && is_constant(right)) {
    bool fits = weft_affine_checked_add(right_of(left)->number, right->number, &sum);
    return fits ? add(context, left_of(left), constant(context, sum)) : NULL;
  }
  const weft_attr *simpler = merge_like_terms(context, left, right);
  if (simpler)
    return simpler;
  // (x + c) + y => (x + y) + c
  if (ends_in_constant)
    return add(context, add(context, left_of(left), right), right_of(left));
  if ((simpler = recognize_remainder(context, left, right)))
    return simpler;
  // (x + y) + (z floordiv q) * r => x + (y + (z floordiv q) * r), if the inner sum simplifies
  if (weft_affine_is(left, WEFT_AFFINE_ADD) && weft_affine_is(right, WEFT_AFFINE_MUL) &&
      weft_affine_is(left_of(right), WEFT_AFFINE_FLOORDIV))
    return add(context, left_of(left), simplify_sum(context, right_of(left), right));
  return NULL;
}

// ---- Products

static const weft_attr *simplify_product(weft_context *context, const weft_attr *left, const weft_attr *right) {
  int64_t product;
  if (is_constant(left) && is_constant(right))
    return weft_affine_checked_multiply(left->number, right->number, &product) ? constant(context, product) : NULL;
  if (uses_dimension(left) && uses_dimension(right))
    return NULL;
  if (is_constant(left) || uses_dimension(right))
    return multiply(context, right, left);
  if (is_number(right, 1))
    return left;
  if (is_number(right, 0))
    return right;
  if (!weft_affine_is_by_constant(left, WEFT_AFFINE_MUL))
    return NULL;
  // (x * c) * y => (x * y) * c
  if (!is_constant(right))
    return multiply(context, multiply(context, left_of(left), right), right_of(left));
  // (x * c) * k => x * (c * k)
  bool fits = weft_affine_checked_multiply(right_of(left)->number, right->number, &product);
  return fits ? multiply(context, left_of(left), constant(context, product)) : NULL;
}

// ---- Quotients and remainders

static int64_t divide(weft_affine_kind kind, int64_t a, int64_t b) {
  bool is_inexact = a % b != 0, is_negative = (a < 0) != (b < 0);
  return kind == WEFT_AFFINE_FLOORDIV ? a / b - (is_inexact && is_negative) : a / b + (is_inexact && !is_negative);
}

static const weft_attr *simplify_quotient(weft_context *context, weft_affine_kind kind, const weft_attr *left,
                                          const weft_attr *right) {
  if (!is_constant(right) || right->number == 0)
    return NULL;
  int64_t divisor = right->number;
  if (is_constant(left))
    return constant(context, divide(kind, left->number, divisor));
  if (divisor == 1)
    return left;
  // (x * c) div k => x * (c / k), if that is exact
  if (weft_affine_is_by_constant(left, WEFT_AFFINE_MUL) && is_multiple(right_of(left), divisor))
    return multiply(context, left_of(left), constant(context, right_of(left)->number / divisor));
  // (x + y) floordiv k => x floordiv k + y floordiv k, if one of the two is exact
  if (kind == WEFT_AFFINE_FLOORDIV && weft_affine_is(left, WEFT_AFFINE_ADD) &&
      (is_multiple(left_of(left), divisor) || is_multiple(right_of(left), divisor)))
    return add(context, weft_affine_binary(context, kind, left_of(left), right),
               weft_affine_binary(context, kind, right_of(left), right));
  return NULL;
}

static const weft_attr *simplify_remainder(weft_context *context, const weft_attr *left, const weft_attr *right) {
  if (!is_constant(right) || right->number < 1)
    return NULL;
  int64_t modulus = right->number;
  if (is_constant(left))
    return constant(context, left->number % modulus + (left->number % modulus < 0 ? modulus : 0));
  if (is_multiple(left, modulus))
    return constant(context, 0);
  // (x + y) mod k drops a term that is a multiple of k
  if (weft_affine_is(left, WEFT_AFFINE_ADD) && is_multiple(left_of(left), modulus))
    return modulo(context, right_of(left), right);
  if (weft_affine_is(left, WEFT_AFFINE_ADD) && is_multiple(right_of(left), modulus))
    return modulo(context, left_of(left), right);
  // (x mod c) mod k => x mod k, if c is a positive multiple of k
  if (weft_affine_is_by_constant(left, WEFT_AFFINE_MOD) && right_of(left)->number > 0 &&
      is_multiple(right_of(left), modulus))
    return modulo(context, left_of(left), right);
  return NULL;
}

// ---- Operators

static const weft_attr *simplify(weft_context *context, weft_affine_kind kind, const weft_attr *left,
                                 const weft_attr *right) {
  switch (kind) {
  case WEFT_AFFINE_ADD: return simplify_sum(context, left, right);
  case WEFT_AFFINE_MUL: return simplify_product(context, left, right);
  case WEFT_AFFINE_MOD: return simplify_remainder(context, left, right);
  default: return simplify_quotient(context, kind, left, right);
  }
}

// Two dimensions, or two symbols, are added and multiplied in the order of their positions.
static bool is_out_of_order(weft_affine_kind kind, const weft_attr *left, const weft_attr *right) {
  return (kind == WEFT_AFFINE_ADD || kind == WEFT_AFFINE_MUL) && !left->count && !is_constant(left) &&
         weft_affine_is(right, weft_affine_kind_of(left)) && left->number > right->number;
}

const weft_attr *weft_affine_binary(weft_context *context, weft_affine_kind kind, const weft_attr *left,
                                    const weft_attr *right) {
  if (!left || !right)
    return NULL;
  const weft_attr *simpler = simplify(context, kind, left, right);
  if (simpler)
    return simpler;
  bool swaps = is_out_of_order(kind, left, right);
  const weft_attr *operands[] = {swaps ? right : left, swaps ? left : right};
  weft_affine_facts facts = {known_divisor(kind, left, right), kind, uses_dimension(left) || uses_dimension(right)};
  return intern(context, facts, 0, (weft_attr_list){operands, 2});
}
