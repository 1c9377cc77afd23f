// arithmetic.c: the functions of `eval` that need nothing but their arguments. Each is one loop over the lanes.
#include "amdgpu/sim/number.h"

#include <assert.h>
#include <math.h>

typedef weft_sim_integer integer;
typedef weft_sim_natural natural;

// ---- Integers

static integer clamp(integer n, integer least, integer most) { return n < least ? least : n > most ? most : n; }

static integer saturate(const weft_isa_data *data, integer n) {
  integer count = (integer)1 << data->bits;
  return data->kind == WEFT_ISA_SIGNED ? clamp(n, -count / 2, count / 2 - 1) : clamp(n, 0, count - 1);
}

weft_sim_integer weft_sim_real_to_integer(const weft_isa_data *data, double real) {
  return isnan(real) ? 0 : saturate(data, (integer)fmin(fmax(real, -0x1p100), 0x1p100));
}

static int bit_length(natural n) {
  return n >> 64 ? 128 - __builtin_clzll((uint64_t)(n >> 64)) : n ? 64 - __builtin_clzll((uint64_t)n) : 0;
}

static int count_ones(natural n) {
  return __builtin_popcountll((uint64_t)n) + __builtin_popcountll((uint64_t)(n >> 64));
}

// ---- Reals

double weft_sim_settle(double result, double x, double y) {
  return !isnan(result) ? result : isnan(x) ? x + x : isnan(y) ? y + y : NAN;
}

static double lesser(double x, double y) { return isnan(x) || y < x || (y == x && signbit(y)) ? y : x; }
static double greater(double x, double y) { return isnan(x) || y > x || (y == x && signbit(x)) ? y : x; }

// The sine of `turns` and some more quarters. Whole quarters come off exactly, so the zeros and ones are exact.
static double sine(double turns, int quarters) {
  static const double quarter_turn = 1.57079632679489661923;
  if (!isfinite(turns) || (turns == 0 && !quarters))
    return turns * 0;
  int whole;
  double angle = remquo(fmod(turns, 1) * 4, 1, &whole) * quarter_turn;
  unsigned quadrant = (unsigned)(whole + quarters);
  double value = quadrant & 1 ? cos(angle) : sin(angle);
  return value == 0 ? 0 : quadrant & 2 ? -value : value;
}

static int exponent_of(double x) {
  int exponent = 0;
  if (isfinite(x))
    frexp(x, &exponent);
  return exponent;
}

// ---- The loops. In each, `x` and `y` are the arguments.

#define LOOP(constant, field, value)                                                                                   \
  case WEFT_ISA_##constant##_FUNCTION: WEFT_SIM_EACH_LANE(lanes) { a[lane].field = (value);                            \
    }                                                                                                                  \
    return true
#define COMPARISONS                                                                                                    \
  LOOP(EQUAL, integer, x == y);                                                                                        \
  LOOP(UNEQUAL, integer, x != y);                                                                                      \
  LOOP(LESS, integer, x < y);                                                                                          \
  LOOP(AT_MOST, integer, x <= y);                                                                                      \
  LOOP(GREATER, integer, x > y);                                                                                       \
  LOOP(AT_LEAST, integer, x >= y)

#define x (a[lane].integer)
#define y (b[lane].integer)
static bool apply_to_integers(const weft_isa_expr *expr, uint64_t lanes, weft_sim_number *a, const weft_sim_number *b) {
  switch (expr->function) {
    COMPARISONS;
    LOOP(NOT, integer, !x);
    LOOP(INVERT, integer, ~x);
    LOOP(NEGATE, integer, (integer)(-(natural)x));
    LOOP(ABS, integer, x < 0 ? (integer)(-(natural)x) : x);
    LOOP(ADD, integer, (integer)((natural)x + (natural)y));
    LOOP(SUBTRACT, integer, (integer)((natural)x - (natural)y));
    LOOP(MULTIPLY, integer, (integer)((natural)x * (natural)y));
    LOOP(DIVIDE, integer, y == -1 ? (integer)(-(natural)x) : y ? x / y : 0);
    LOOP(REMAINDER, integer, y && y != -1 ? x % y : 0);
    LOOP(AND, integer, (x & y));
    LOOP(OR, integer, x | y);
    LOOP(XOR, integer, x ^ y);
    LOOP(SHIFT_LEFT, integer, (natural)y < 128 ? (integer)((natural)x << y) : 0);
    LOOP(SHIFT_RIGHT, integer, x >> ((natural)y < 128 ? y : 127));
    LOOP(MIN, integer, x < y ? x : y);
    LOOP(MAX, integer, x > y ? x : y);
    LOOP(COUNT_ONES, integer, count_ones((natural)x));
    LOOP(BIT_LENGTH, integer, bit_length((natural)x));
    LOOP(SATURATE, integer, saturate(expr->data, x));
    LOOP(TO_BITS, integer, weft_sim_to_bits(expr->data, a[lane]));
    LOOP(REAL, real, x == (int64_t)x ? (double)(int64_t)x : (double)x);
  case WEFT_ISA_FROM_BITS_FUNCTION: WEFT_SIM_EACH_LANE(lanes) { a[lane] = weft_sim_from_bits(expr->data, (uint64_t)x);
    }
    return true;
  default: return false;
  }
}
#undef x
#undef y

#define x (a[lane].real)
#define y (b[lane].real)
#define UNARY(constant, value) LOOP(constant, real, weft_sim_settle(value, x, x))
#define BINARY(constant, value) LOOP(constant, real, weft_sim_settle(value, x, y))
static bool apply_to_reals(const weft_isa_expr *expr, uint64_t lanes, weft_sim_number *a, const weft_sim_number *b) {
  switch (expr->function) {
    COMPARISONS;
    BINARY(ADD, x + y);
    BINARY(SUBTRACT, x - y);
    BINARY(MULTIPLY, (x * y));
    BINARY(DIVIDE, x / y);
    BINARY(MIN, lesser(x, y));
    BINARY(MAX, greater(x, y));
    UNARY(FLOOR, floor(x));
    UNARY(CEIL, ceil(x));
    UNARY(TRUNC, trunc(x));
    UNARY(NEAREST, nearbyint(x));
    UNARY(SQRT, sqrt(x));
    UNARY(EXP2, exp2(x));
    UNARY(LOG2, log2(x));
    UNARY(SIN_TURNS, sine(x, 0));
    UNARY(COS_TURNS, sine(x, 1));
    UNARY(SCALE, ldexp(x, (int)clamp(b[lane].integer, -4096, 4096)));
    LOOP(NEGATE, real, -x);
    LOOP(ABS, real, fabs(x));
    LOOP(TOWARDS_ZERO, real, weft_sim_decode_float(expr->data, weft_sim_encode_float(expr->data, x, true)));
    LOOP(EXPONENT, integer, exponent_of(x));
    LOOP(IS_NEGATIVE, integer, signbit(x) != 0);
    LOOP(TO_BITS, integer, weft_sim_to_bits(expr->data, a[lane]));
  default: return false;
  }
}

void weft_sim_apply(const weft_isa_expr *expr, uint64_t lanes, weft_sim_number *a, const weft_sim_number *b) {
  bool is_known = (expr->arguments[0]->is_real ? apply_to_reals : apply_to_integers)(expr, lanes, a, b);
  assert(is_known && "the simulator lacks a function of `eval`");
  (void)is_known;
}
