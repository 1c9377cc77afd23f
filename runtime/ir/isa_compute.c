// isa_compute.c: computes the sizes and rules of an instruction, in 64 bits that wrap. Division by zero gives 0.
#include "weft/internal/isa.h"

static int64_t count_ones(uint64_t bits) {
  int64_t count = 0;
  for (; bits; bits &= bits - 1)
    count++;
  return count;
}

static int64_t apply(weft_isa_function function, int64_t a, int64_t b) {
  uint64_t left = (uint64_t)a, right = (uint64_t)b;
  switch (function) {
  case WEFT_ISA_NOT_FUNCTION: return !a;
  case WEFT_ISA_INVERT_FUNCTION: return ~a;
  case WEFT_ISA_NEGATE_FUNCTION: return (int64_t)-left;
  case WEFT_ISA_ADD_FUNCTION: return (int64_t)(left + right);
  case WEFT_ISA_SUBTRACT_FUNCTION: return (int64_t)(left - right);
  case WEFT_ISA_MULTIPLY_FUNCTION: return (int64_t)(left * right);
  case WEFT_ISA_DIVIDE_FUNCTION: return b == -1 ? (int64_t)-left : b ? a / b : 0;
  case WEFT_ISA_REMAINDER_FUNCTION: return b && b != -1 ? a % b : 0;
  case WEFT_ISA_AND_FUNCTION: return a & b;
  case WEFT_ISA_OR_FUNCTION: return a | b;
  case WEFT_ISA_XOR_FUNCTION: return a ^ b;
  case WEFT_ISA_SHIFT_LEFT_FUNCTION: return right < 64 ? (int64_t)(left << right) : 0;
  case WEFT_ISA_SHIFT_RIGHT_FUNCTION: return a >> (right < 64 ? right : 63);
  case WEFT_ISA_EQUAL_FUNCTION: return a == b;
  case WEFT_ISA_UNEQUAL_FUNCTION: return a != b;
  case WEFT_ISA_LESS_FUNCTION: return a < b;
  case WEFT_ISA_AT_MOST_FUNCTION: return a <= b;
  case WEFT_ISA_GREATER_FUNCTION: return a > b;
  case WEFT_ISA_AT_LEAST_FUNCTION: return a >= b;
  case WEFT_ISA_MIN_FUNCTION: return a < b ? a : b;
  case WEFT_ISA_MAX_FUNCTION: return a > b ? a : b;
  default: return count_ones(left);
  }
}

static int64_t inspect(const weft_isa_target *target, const weft_isa_step *step, const weft_isa_expr *expr) {
  uint32_t index = (uint32_t)expr->number;
  const weft_isa_value *value = &step->values[index];
  switch (expr->function) {
  case WEFT_ISA_IS_IN_FUNCTION:
    return value->registers && expr->arguments[0]->number & weft_isa_class_bit(target->isa, value->registers);
  case WEFT_ISA_PRESENT_FUNCTION: return !(value->flags & WEFT_ISA_OFF);
  case WEFT_ISA_IS_INLINE_FUNCTION: return !value->registers && !(value->flags & (WEFT_ISA_LITERAL | WEFT_ISA_OFF));
  case WEFT_ISA_IS_NEGATED_FUNCTION: return (value->flags & WEFT_ISA_NEGATED) != 0;
  case WEFT_ISA_IS_ABSOLUTE_FUNCTION: return (value->flags & WEFT_ISA_ABSOLUTE) != 0;
  case WEFT_ISA_SIZE_FUNCTION: return weft_isa_operand_bits(target, step, index) / expr->data->bits;
  default: return value->number;
  }
}

bool weft_isa_is_static(const weft_isa_expr *expr) {
  for (uint32_t i = 0; i < WEFT_ISA_ARGUMENT_LIMIT; i++)
    if (expr->arguments[i] && !weft_isa_is_static(expr->arguments[i]))
      return false;
  return expr->function < WEFT_ISA_READ_FUNCTION;
}

// Most arguments are leaves of these two kinds, which need no call.
static inline int64_t value_of(const weft_isa_target *target, const weft_isa_step *step, const weft_isa_expr *expr) {
  return expr->function == WEFT_ISA_NUMBER_FUNCTION      ? expr->number
         : expr->function == WEFT_ISA_IMMEDIATE_FUNCTION ? step->values[expr->number].number
                                                         : weft_isa_compute(target, step, expr);
}

int64_t weft_isa_compute(const weft_isa_target *target, const weft_isa_step *step, const weft_isa_expr *expr) {
  const weft_isa_expr *const *arguments = expr->arguments;
  switch (expr->function) {
  case WEFT_ISA_NUMBER_FUNCTION: return expr->number;
  case WEFT_ISA_HAS_FUNCTION: return (int64_t)(target->features >> expr->number & 1);
  case WEFT_ISA_WAVE_FUNCTION: return target->wave_size;
  case WEFT_ISA_IF_FUNCTION: return value_of(target, step, arguments[value_of(target, step, arguments[0]) ? 1 : 2]);
  default:
    if (expr->function < WEFT_ISA_IF_FUNCTION)
      return inspect(target, step, expr);
    return apply(expr->function, value_of(target, step, arguments[0]),
                 arguments[1] ? value_of(target, step, arguments[1]) : 0);
  }
}
