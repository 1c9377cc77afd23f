// print_affine.c: prints affine maps and sets.
//
// Dimensions are called d0, d1... and symbols s0, s1... There is no subtraction or negation in an expression, so they
// are recovered from negative constants. Any operator inside a product or quotient gets parentheses.
#include "ir/affine.h"
#include "text/builtin/print.h"

static void print_expr(weft_printer *printer, const weft_attr *expr);

static void print_variable(weft_printer *printer, char prefix, int64_t position) {
  weft_put_char(printer, prefix);
  weft_buffer_put_signed(printer->out, position);
}

static void print_operand(weft_printer *printer, const weft_attr *expr) {
  if (expr->count)
    weft_put_char(printer, '(');
  print_expr(printer, expr);
  if (expr->count)
    weft_put_char(printer, ')');
}

// The c of `x * c`; 1 for anything else.
static int64_t coefficient_of(const weft_attr *expr) {
  return weft_affine_is_by_constant(expr, WEFT_AFFINE_MUL) ? expr->children[1]->number : 1;
}

// Prints ` + term`, or ` - ` and its negation.
static void print_added_term(weft_printer *printer, const weft_attr *term) {
  int64_t coefficient = coefficient_of(term);
  bool is_negative_constant = weft_affine_is(term, WEFT_AFFINE_CONSTANT) && term->number < 0;
  weft_put(printer, is_negative_constant || coefficient < 0 ? " - " : " + ");
  if (is_negative_constant) {
    weft_buffer_put_signed(printer->out, -term->number);
  } else if (coefficient >= 0) {
    print_expr(printer, term);
  } else if (coefficient == -1) {
    (weft_affine_is(term->children[0], WEFT_AFFINE_ADD) ? print_operand : print_expr)(printer, term->children[0]);
  } else {
    print_operand(printer, term->children[0]);
    weft_put(printer, " * ");
    weft_buffer_put_signed(printer->out, -coefficient);
  }
}

static void print_product(weft_printer *printer, const weft_attr *expr, const char *spelling) {
  bool is_negation = coefficient_of(expr) == -1;
  if (is_negation)
    weft_put_char(printer, '-');
  print_operand(printer, expr->children[0]);
  if (!is_negation) {
    weft_put(printer, spelling);
    print_operand(printer, expr->children[1]);
  }
}

static void print_expr(weft_printer *printer, const weft_attr *expr) {
  switch (weft_affine_kind_of(expr)) {
  case WEFT_AFFINE_CONSTANT: weft_buffer_put_signed(printer->out, expr->number); break;
  case WEFT_AFFINE_DIMENSION: print_variable(printer, 'd', expr->number); break;
  case WEFT_AFFINE_SYMBOL: print_variable(printer, 's', expr->number); break;
  case WEFT_AFFINE_ADD:
    print_expr(printer, expr->children[0]);
    print_added_term(printer, expr->children[1]);
    break;
  case WEFT_AFFINE_MUL: print_product(printer, expr, " * "); break;
  case WEFT_AFFINE_FLOORDIV: print_product(printer, expr, " floordiv "); break;
  case WEFT_AFFINE_CEILDIV: print_product(printer, expr, " ceildiv "); break;
  case WEFT_AFFINE_MOD: print_product(printer, expr, " mod "); break;
  }
}

static void print_variables(weft_printer *printer, char opening, char prefix, uint32_t count, char closing) {
  weft_put_char(printer, opening);
  for (uint32_t i = 0; i < count; i++) {
    weft_put_comma(printer, i);
    print_variable(printer, prefix, i);
  }
  weft_put_char(printer, closing);
}

void weft_print_affine(weft_printer *printer, const weft_attr *attr) {
  if (attr->kind == WEFT_ATTR_AFFINE_EXPR) {
    print_expr(printer, attr);
    return;
  }
  bool is_set = attr->kind == WEFT_ATTR_AFFINE_SET;
  weft_put(printer, is_set ? "affine_set<" : "affine_map<");
  print_variables(printer, '(', 'd', weft_affine_dimension_count(attr), ')');
  if (weft_affine_symbol_count(attr))
    print_variables(printer, '[', 's', weft_affine_symbol_count(attr), ']');
  weft_put(printer, is_set ? " : (" : " -> (");
  for (uint32_t i = 0; i < attr->count; i++) {
    weft_put_comma(printer, i);
    print_expr(printer, attr->children[i]);
    if (is_set)
      weft_put(printer, weft_attr_bytes(attr).data[i] ? " == 0" : " >= 0");
  }
  weft_put(printer, ")>");
}
