// logic.c: finds the instructions whose `eval` works bit by bit, and their truth tables.
//
// The statements are run once, on words of four bits that have every combination of the two inputs.
#include "model/isa/check.h"

enum { UNKNOWN = -1, FIRST_INPUT = 0xa, SECOND_INPUT = 0xc, ALL_CASES = 0xf };

static bool is_zero(const weft_isa_expr *expr) {
  return expr && expr->function == WEFT_ISA_NUMBER_FUNCTION && !expr->number;
}

static int truth_of(const weft_isa_expr *expr, const int *operands) {
  weft_isa_function function = expr->function;
  if (function == WEFT_ISA_READ_FUNCTION)
    return is_zero(expr->arguments[0]) ? operands[expr->number] : UNKNOWN;
  if (function != WEFT_ISA_INVERT_FUNCTION && function != WEFT_ISA_AND_FUNCTION && function != WEFT_ISA_OR_FUNCTION &&
      function != WEFT_ISA_XOR_FUNCTION)
    return UNKNOWN;
  int left = truth_of(expr->arguments[0], operands);
  int right = function == WEFT_ISA_INVERT_FUNCTION ? ALL_CASES : truth_of(expr->arguments[1], operands);
  if (left == UNKNOWN || right == UNKNOWN)
    return UNKNOWN;
  return function == WEFT_ISA_AND_FUNCTION  ? left & right
         : function == WEFT_ISA_OR_FUNCTION ? left | right
                                            : left ^ right;
}

// Whether it is an integer as wide as the first operand.
static bool is_word(const weft_isa_instruction *instruction, uint32_t index) {
  const weft_isa_data *data = instruction->operands.items[index]->data, *first = instruction->operands.items[0]->data;
  return data && first && !data->item && data->kind != WEFT_ISA_FLOAT && data->bits >= 32 && data->bits == first->bits;
}

uint8_t weft_isa_find_logic(const weft_isa_instruction *instruction, weft_isa_statements eval) {
  int operands[WEFT_ISA_OPERAND_LIMIT];
  for (uint32_t i = 0, inputs = 0; i < instruction->operands.count; i++) {
    bool is_input = weft_isa_is_read(instruction->operands.items[i]) && inputs++ < 2;
    operands[i] = !is_input || !is_word(instruction, i) ? UNKNOWN : inputs == 1 ? FIRST_INPUT : SECOND_INPUT;
  }
  for (const weft_isa_statement *statement = eval.items; statement < eval.items + eval.count; statement++) {
    if (statement->operand == WEFT_ISA_NO_OPERAND || instruction->lanes != WEFT_ISA_ONCE)
      return 0;
    bool is_plain = !statement->guard && is_zero(statement->item) && is_word(instruction, statement->operand);
    operands[statement->operand] = is_plain ? truth_of(statement->value, operands) : UNKNOWN;
  }
  uint32_t logic = 0;
  for (uint32_t i = 0, results = 0; eval.count && i < instruction->operands.count && results < 2; i++)
    if (instruction->operands.items[i]->role == WEFT_ISA_RESULT)
      logic |= (uint32_t)(operands[i] == UNKNOWN ? 0 : operands[i]) << 4 * results++;
  return (uint8_t)logic;
}
