// formula.c: walks a value expression. Poison and undefinedness spread from arguments, but not from an arm not taken.
#include "rewrite/formula.h"

#include "support/float.h"

// The operations that read only a variable's type.
static weft_scalar measure(const weft_frame *frame, weft_operation operation, weft_scalar variable) {
  if (operation == WEFT_OPERATION_WIDTH)
    return weft_scalar_of_number(frame->context, weft_scalar_width(variable));
  if (!weft_scalar_is_float(variable))
    return WEFT_UNDEFINED;
  return weft_scalar_of_number(frame->context, weft_float_precision((weft_float_format)variable.type->number));
}

static weft_scalar reinterpret(const weft_frame *frame, weft_scalar value) {
  weft_scalar result = weft_scalar_zero(frame->context, frame->target);
  if (!result.words || weft_scalar_width(result) != weft_scalar_width(value))
    return WEFT_UNDEFINED;
  result.words = value.words;
  return result;
}

static weft_scalar apply(const weft_frame *frame, weft_operation operation, weft_scalar a, weft_scalar b) {
  switch (operation) {
  case WEFT_OPERATION_EQUAL: return weft_scalar_of_number(frame->context, weft_scalar_same(a, b));
  case WEFT_OPERATION_UNEQUAL: return weft_scalar_of_number(frame->context, !weft_scalar_same(a, b));
  case WEFT_OPERATION_NOT: return weft_scalar_of_number(frame->context, !weft_scalar_holds(a));
  case WEFT_OPERATION_REINTERPRET: return reinterpret(frame, a);
  default:
    return (operation < WEFT_OPERATION_FADD ? weft_integer_operation : weft_float_operation)(frame, operation, a, b);
  }
}

static weft_scalar call(const weft_frame *frame, weft_operation operation, weft_formulas arguments) {
  weft_scalar a =
      arguments.count ? weft_formula_value(frame, arguments.items[0]) : weft_scalar_zero(frame->context, frame->target);
  if (operation <= WEFT_OPERATION_PRECISION)
    return measure(frame, operation, a);
  weft_scalar b = arguments.count > 1 ? weft_formula_value(frame, arguments.items[1]) : a;
  const weft_type *type = a.type ? a.type : b.type;
  a = weft_scalar_as(frame->context, a, type);
  b = weft_scalar_as(frame->context, b, type);
  if (!a.words || !b.words)
    return (weft_scalar){.state = a.state < b.state ? a.state : b.state};
  return apply(frame, operation, a, b);
}

static weft_scalar choose(const weft_frame *frame, const weft_formula *const *parts) {
  if (frame->refines_poison && parts[1]->kind == WEFT_FORMULA_POISON)
    return weft_formula_value(frame, parts[2]);
  weft_scalar condition = weft_formula_value(frame, parts[0]);
  return condition.words ? weft_formula_value(frame, parts[weft_scalar_holds(condition) ? 1 : 2]) : condition;
}

weft_scalar weft_formula_value(const weft_frame *frame, const weft_formula *formula) {
  switch (formula->kind) {
  case WEFT_FORMULA_NUMBER: return weft_scalar_of_number(frame->context, formula->number);
  case WEFT_FORMULA_VARIABLE: return frame->variables[formula->number];
  case WEFT_FORMULA_POISON: return WEFT_POISON;
  case WEFT_FORMULA_IF: return choose(frame, formula->arguments.items);
  case WEFT_FORMULA_CALL: return call(frame, (weft_operation)formula->number, formula->arguments);
  default: return WEFT_UNDEFINED;
  }
}
