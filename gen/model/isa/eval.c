// eval.c: checks the statements that say what an instruction does.
//
// A family cannot put its properties after those of its instructions, so statements come in three rounds: `before`, for
// what modifiers do to sources; `eval`; and `after`, for what they do to results. With no `eval`, none counts.
#include "model/isa/check.h"

#include <inttypes.h>

static const char *const rounds[] = {"before", "eval", "after"};

bool weft_isa_has_guard(const weft_decl *property) {
  for (size_t i = 0; i < WEFT_COUNT(rounds); i++)
    if (weft_isa_property_is(property, rounds[i]))
      return true;
  return weft_isa_property_is(property, "counts");
}

bool weft_isa_read_guard(weft_isa_checker *checker, weft_isa_property property, weft_isa_stage stage,
                         const weft_isa_expr **guard, bool *can_hold) {
  *guard = NULL;
  *can_hold = true;
  if (!property.decl->condition)
    return true;
  weft_isa_typed condition = weft_isa_check_integer(checker, WEFT_ISA_PART(property, condition), stage);
  if (condition.expr && condition.stage == WEFT_ISA_CONSTANT)
    *can_hold = weft_isa_constant_value(condition);
  else
    *guard = condition.expr;
  return condition.expr != NULL;
}

static int first_result(const weft_isa_row *row) {
  for (uint32_t i = 0; i < row->instruction->operands.count; i++)
    if (row->operands[i].role == WEFT_ISA_RESULT)
      return (int)i;
  return WEFT_ISA_UNKNOWN;
}

static bool assign(weft_isa_checker *checker, weft_loc loc, weft_isa_typed value, int index,
                   weft_isa_statement *statement) {
  const weft_isa_operand *operand = &checker->row->operands[index];
  if (!operand->data)
    return weft_isa_error(checker, loc, "'%s' is an immediate, so it cannot be assigned to", operand->name);
  bool wants_list = !statement->item && weft_isa_has_items(operand);
  if (wants_list && !value.is_list)
    return weft_isa_error(checker, loc, "'%s' has several items; give a list of them, or assign to one", operand->name);
  if (value.is_list && statement->item)
    return weft_isa_error(checker, loc, "this is a list, but one item is assigned to");
  if (statement->item && !weft_isa_check_item(checker, loc, index, statement->item))
    return false;
  const weft_isa_expr *length = value.is_list ? value.expr->arguments[0] : NULL;
  uint32_t count = weft_isa_item_count(checker->row, index);
  if (count && length && length->function == WEFT_ISA_NUMBER_FUNCTION && length->number != count)
    return weft_isa_error(checker, loc, "this list has a length of %" PRId64 ", but '%s' takes one of %u",
                          length->number, operand->name, count);
  if (!statement->item && !value.is_list)
    statement->item = weft_isa_constant(checker, 0).expr;
  statement->operand = (uint8_t)index;
  statement->value = weft_isa_convert(checker, loc, value, weft_isa_data_sort(weft_isa_item(operand->data))).expr;
  checker->row->assigned |= UINT32_C(1) << index;
  return statement->value != NULL;
}

// Leaves the statement without a value if it can do nothing in this instruction.
static bool read_statement(weft_isa_checker *checker, weft_isa_property property, weft_isa_statement *statement) {
  const weft_decl *decl = property.decl;
  bool can_hold;
  if (!decl->names)
    return !decl->value || weft_isa_error(checker, decl->loc, "expected an operand before '='");
  if (!weft_isa_read_guard(checker, property, WEFT_ISA_RUNNING, &statement->guard, &can_hold))
    return false;
  if (!can_hold)
    return true;
  int index = first_result(checker->row);
  if (decl->value) {
    bool is_item = weft_term_is_binary(decl->names, "[]");
    weft_isa_ref target = {is_item ? decl->names->first : decl->names, property.scope};
    if ((index = weft_isa_name_operand(checker, target, &(int64_t){0})) < 0)
      return index == WEFT_ISA_GHOST;
    if (is_item &&
        !(statement->item =
              weft_isa_check_integer(checker, weft_isa_beside(target, target.term->next), WEFT_ISA_RUNNING).expr))
      return false;
  }
  weft_isa_ref written = decl->value ? WEFT_ISA_PART(property, value) : WEFT_ISA_PART(property, names);
  weft_isa_typed value = weft_isa_check_expr(checker, written);
  if (!value.expr)
    return false;
  if (!decl->value && (value.sort == 'v' || (index < 0 && value.expr->function == WEFT_ISA_ATOMIC_FUNCTION)))
    return (statement->value = value.expr) != NULL;
  if (index < 0)
    return weft_isa_error(checker, written.term->loc, "'%s' has no result to give this to",
                          checker->row->instruction->mnemonic);
  return assign(checker, written.term->loc, value, index, statement);
}

static bool check_results_assigned(weft_isa_checker *checker) {
  const weft_isa_row *row = checker->row;
  for (uint32_t i = 0; i < row->instruction->operands.count; i++)
    if (row->operands[i].role == WEFT_ISA_RESULT && !(row->assigned >> i & 1))
      return weft_isa_error(checker, row->name->term->loc, "the 'eval' of '%s' gives no value to '%s'",
                            row->instruction->mnemonic, row->operands[i].name);
  return true;
}

static bool list_waits(weft_isa_checker *checker) {
  weft_isa_statements eval = checker->machine->evals[checker->row->name->index];
  WEFT_VECTOR(weft_isa_statement) waits = {0};
  for (uint32_t i = 0; i < eval.count; i++) {
    weft_isa_function function = eval.items[i].value->function;
    bool is_wait = function == WEFT_ISA_WAIT_FUNCTION || function == WEFT_ISA_BARRIER_FUNCTION;
    if (is_wait && !WEFT_MODEL_PUSH(checker->model, waits, eval.items[i]))
      return false;
  }
  WEFT_SET_TABLE(checker->row->instruction->waits, waits);
  return true;
}

bool weft_isa_check_eval(weft_isa_checker *checker) {
  const weft_isa_row *row = checker->row;
  for (uint32_t i = 0; i < row->properties.count; i++)
    row->instruction->has_eval |= weft_isa_property_is(row->properties.items[i].decl, "eval");
  if (!row->instruction->has_eval)
    return true;
  WEFT_VECTOR(weft_isa_statement) statements = {0};
  for (size_t round = 0; round < WEFT_COUNT(rounds); round++) {
    for (uint32_t i = 0; i < row->properties.count; i++) {
      weft_isa_statement statement = {.operand = WEFT_ISA_NO_OPERAND};
      if (!weft_isa_property_is(row->properties.items[i].decl, rounds[round]))
        continue;
      if (!read_statement(checker, row->properties.items[i], &statement))
        return false;
      if (statement.value &&
          !(WEFT_MODEL_PUSH(checker->model, statements, statement) &&
            WEFT_MODEL_PUSH(checker->model, checker->machine->statements[row->name->index], row->properties.items[i])))
        return false;
    }
  }
  WEFT_SET_TABLE(checker->machine->evals[row->name->index], statements);
  row->instruction->logic = weft_isa_find_logic(row->instruction, checker->machine->evals[row->name->index]);
  return list_waits(checker) && check_results_assigned(checker);
}
