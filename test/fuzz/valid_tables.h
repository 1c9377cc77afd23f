// valid_tables.h: checks that the tables of a dialect keep the promises of weft/internal/tables.h and
// weft/internal/rules.h.
//
// The engines trust these without looking: a pointer that they follow is there, and an index is in range. `owner` is
// the definition whose fields a table may name, or NULL.
#ifndef WEFT_TEST_VALID_TABLES_H
#define WEFT_TEST_VALID_TABLES_H

#include "fuzz.h"
#include "weft/internal/rules.h"

typedef struct table_owner {
  const weft_definition *definition;
  const weft_op_info *op;
} table_owner;

static inline void check_ref(table_owner owner, weft_field_ref ref) {
  const weft_op_info *op = owner.op;
  REQUIRE(ref.kind == WEFT_SLOT ? owner.definition != NULL : op && ref.kind <= WEFT_ARGUMENT);
  REQUIRE(ref.kind != WEFT_ARGUMENT || ref.region < op->regions.count);
  weft_fields fields = ref.kind == WEFT_SLOT        ? owner.definition->slots
                       : ref.kind == WEFT_OPERAND   ? op->operands
                       : ref.kind == WEFT_RESULT    ? op->results
                       : ref.kind == WEFT_REGION    ? op->regions
                       : ref.kind == WEFT_SUCCESSOR ? op->successors
                                                    : op->regions.items[ref.region].region->arguments;
  REQUIRE(ref.index < fields.count);
}

static inline void check_slot(table_owner owner, uint8_t slot) {
  check_ref(owner, (weft_field_ref){.kind = WEFT_SLOT, .index = slot});
}

static inline void check_expr(table_owner owner, const weft_expr *expr);

static inline void check_constraint(table_owner owner, const weft_constraint *constraint) {
  REQUIRE(constraint && constraint->summary && constraint->kinds);
  weft_constraint_kind kind = constraint->kind;
  bool is_pair = kind == WEFT_IS_EITHER || kind == WEFT_IS_BOTH;
  if (constraint->first || is_pair || kind == WEFT_IS_LIST || kind == WEFT_IS_NOT || kind == WEFT_IS_SUCH_THAT)
    check_constraint(owner, constraint->first);
  if (is_pair)
    check_constraint(owner, constraint->second);
  if (kind == WEFT_IS_SUCH_THAT || kind == WEFT_IS_EQUAL)
    check_expr(owner, constraint->expr);
  REQUIRE(kind != WEFT_IS_DECLARED || (constraint->declared && constraint->declared->definition.name));
  REQUIRE(kind != WEFT_IS_IMPLEMENTOR || (constraint->interface && constraint->interface->name));
  REQUIRE(kind != WEFT_IS_ENUM || (constraint->enumeration && constraint->enumeration->cases.count));
}

static inline void check_expr(table_owner owner, const weft_expr *expr) {
  REQUIRE(expr != NULL);
  uint32_t count = expr->arguments.count;
  for (uint32_t i = 0; i < count; i++)
    check_expr(owner, expr->arguments.items[i]);
  switch (expr->kind) {
  case WEFT_EXPR_LITERAL: check_constraint(owner, expr->literal ? expr->literal->constraint : NULL); break;
  case WEFT_EXPR_FIELD:
  case WEFT_EXPR_TYPES:
    REQUIRE(!count || expr->op);
    check_ref(count ? (table_owner){&expr->op->definition, expr->op} : owner, expr->field);
    break;
  case WEFT_EXPR_PARAMETER:
    REQUIRE(count == 1 && expr->declared);
    check_ref((table_owner){.definition = &expr->declared->definition}, expr->field);
    break;
  case WEFT_EXPR_CALL: REQUIRE(count <= WEFT_ARGUMENT_LIMIT); break;
  case WEFT_EXPR_IF: REQUIRE(count == 3); break;
  case WEFT_EXPR_EACH: REQUIRE(count > 2 && count <= 2 + WEFT_ARGUMENT_LIMIT); break;
  case WEFT_EXPR_IS: check_constraint(owner, expr->constraint); break;
  case WEFT_EXPR_MEMBER:
  case WEFT_EXPR_IMPLEMENTS: REQUIRE(count == 1 && expr->interface && expr->interface->name); break;
  case WEFT_EXPR_IS_OP: REQUIRE(count == 1 && expr->op && expr->op->definition.name); break;
  case WEFT_EXPR_HAS: REQUIRE(count == 1 && expr->trait && expr->trait->name); break;
  default: break;
  }
}

static inline void check_conditions(table_owner owner, weft_conditions conditions) {
  for (uint32_t i = 0; i < conditions.count; i++) {
    const weft_condition *condition = &conditions.items[i];
    REQUIRE(condition->message != NULL);
    check_expr(owner, condition->holds);
    for (uint32_t k = 0; k < condition->details.count; k++)
      check_expr(owner, condition->details.items[k]);
    if (condition->culprit)
      check_expr(owner, condition->culprit);
  }
}

static inline void check_fields(table_owner owner, weft_fields fields, weft_field_kind kind) {
  uint32_t flexible_count = 0;
  for (uint32_t i = 0; i < fields.count; i++) {
    const weft_field *field = &fields.items[i];
    REQUIRE(field->name && *field->name);
    flexible_count += kind != WEFT_SLOT && field->cardinality != WEFT_SINGLE;
    if (kind != WEFT_REGION && kind != WEFT_SUCCESSOR)
      check_constraint(owner, field->constraint);
    if (field->fallback)
      check_constraint(owner, field->fallback->constraint);
    if (field->passes_operands)
      check_ref(owner, (weft_field_ref){.kind = WEFT_OPERAND, .index = field->operands});
    if (field->passes_operands && field->cardinality == WEFT_VARIADIC)
      check_slot(owner, field->sizes);
    if (kind == WEFT_REGION) {
      REQUIRE(field->region != NULL);
      REQUIRE(field->region->terminator || !weft_region_is(field->region, WEFT_REGION_IMPLIES_END));
      check_fields(owner, field->region->arguments, WEFT_ARGUMENT);
    }
  }
  REQUIRE(fields.flexible_count == flexible_count);
  if (flexible_count > 1)
    check_slot(owner, fields.flexible);
  else if (flexible_count)
    REQUIRE(fields.flexible < fields.count && fields.items[fields.flexible].cardinality != WEFT_SINGLE);
}

static inline void check_syntax(table_owner owner, const weft_syntax *element) {
  const weft_syntax *end = element;
  while (end && end->kind != WEFT_SYNTAX_END)
    end++;
  for (; element != end; element++) {
    if (element->kind == WEFT_SYNTAX_OPTIONAL || element->kind == WEFT_SYNTAX_REPEAT)
      REQUIRE(element->span < end - element);
    else if (element->kind == WEFT_SYNTAX_TOKEN)
      REQUIRE(element->text.size > 0);
    else if (element->kind != WEFT_SYNTAX_SPACE && element->kind != WEFT_SYNTAX_ATTRS)
      check_ref(owner, element->field);
    if (element->has_attrs)
      check_slot(owner, element->attrs);
    if (element->constraint || (element->form >= WEFT_FORM_UNTYPED && element->form <= WEFT_FORM_STRIPPED))
      check_constraint(owner, element->constraint);
    REQUIRE(element->form != WEFT_FORM_HOOK || element->hook);
  }
}

static inline void check_definition(table_owner owner) {
  const weft_definition *definition = owner.definition;
  REQUIRE(definition->name != NULL);
  check_fields(owner, definition->slots, WEFT_SLOT);
  check_conditions(owner, definition->conditions);
  check_syntax(owner, definition->syntax);
  for (uint32_t i = 0; i < definition->all_traits.count; i++)
    REQUIRE(definition->all_traits.items[i] && definition->all_traits.items[i]->name);
  for (uint32_t i = 0; i < definition->implementations.count; i++) {
    const weft_implementation *implementation = &definition->implementations.items[i];
    REQUIRE(implementation->interface && implementation->interface->name);
    for (uint32_t k = 0; k < implementation->members.count; k++)
      if (implementation->members.items[k])
        check_expr(owner, implementation->members.items[k]);
  }
}

static inline void check_formula(const weft_formula *formula, uint32_t variable_count) {
#define ARITY(constant, name, parameters, result) sizeof(parameters) - 1,
  static const size_t arities[] = {WEFT_OPERATIONS(ARITY)};
  REQUIRE(formula != NULL);
  uint32_t count = formula->arguments.count, required = count;
  REQUIRE(formula->kind != WEFT_FORMULA_OP || (formula->op && count == weft_place_count(formula->op)));
  if (formula->kind == WEFT_FORMULA_VARIABLE || formula->kind == WEFT_FORMULA_CONSTANT)
    REQUIRE(formula->number >= 0 && formula->number < variable_count);
  else if (formula->kind == WEFT_FORMULA_CALL)
    REQUIRE(formula->number < WEFT_OPERATION_COUNT && count == arities[formula->number]);
  else if (formula->kind == WEFT_FORMULA_OP)
    required = formula->op->operands.count;
  REQUIRE(formula->kind != WEFT_FORMULA_IF || count == 3);
  for (uint32_t i = 0; i < count; i++)
    if (i < required || formula->arguments.items[i])
      check_formula(formula->arguments.items[i], variable_count);
}

static inline void check_algebra(const weft_op_info *op) {
  const weft_algebra *algebra = op->algebra;
  REQUIRE(!op->operands.flexible_count && !op->results.flexible_count && !op->regions.count);
  REQUIRE(!algebra->eval.count || algebra->eval.count == op->results.count);
  for (uint32_t i = 0; i < algebra->eval.count; i++)
    check_formula(algebra->eval.items[i], weft_place_count(op));
  for (uint32_t i = 0; i < algebra->rules.count; i++) {
    const weft_rule *rule = &algebra->rules.items[i];
    REQUIRE(rule->name && rule->pattern && rule->pattern->op == op && rule->results.count == op->results.count);
    check_formula(rule->pattern, WEFT_RULE_LIMIT);
    if (rule->guard)
      check_formula(rule->guard, WEFT_RULE_LIMIT);
    for (uint32_t k = 0; k < rule->results.count; k++)
      check_formula(rule->results.items[k], WEFT_RULE_LIMIT);
  }
}

static inline void check_op(const weft_op_info *op) {
  table_owner owner = {&op->definition, op};
  check_fields(owner, op->regions, WEFT_REGION);
  check_fields(owner, op->operands, WEFT_OPERAND);
  check_fields(owner, op->results, WEFT_RESULT);
  check_fields(owner, op->successors, WEFT_SUCCESSOR);
  check_definition(owner);
  REQUIRE(!op->successors.count || op->definition.traits & WEFT_TRAIT_TERMINATOR);
  REQUIRE(op->symbol || !(op->definition.traits & WEFT_TRAIT_SYMBOL_DEFINE));
  for (uint32_t i = 0; i < op->parents.count; i++)
    REQUIRE(op->parents.items[i] != NULL);
  for (uint32_t i = 0; i < op->effects.count; i++)
    if (op->effects.items[i].has_field)
      check_ref(owner, op->effects.items[i].field);
  for (uint32_t i = 0; op->result_names && i < op->results.count; i++)
    REQUIRE(op->result_names[i] != NULL);
  if (op->symbol)
    check_slot(owner, op->symbol->name);
  if (op->symbol && op->symbol->visibility != WEFT_NO_FIELD)
    check_slot(owner, op->symbol->visibility);
  if (op->algebra)
    check_algebra(op);
}

static inline void check_attr(const weft_attr_info *attr) {
  table_owner owner = {.definition = &attr->definition};
  check_definition(owner);
  check_syntax(owner, attr->short_syntax);
}

static inline void check_tables(const weft_dialect_info *dialect) {
  REQUIRE(dialect != NULL);
  for (uint32_t i = 0; i < dialect->ops.count; i++)
    check_op(dialect->ops.items[i]);
  for (uint32_t i = 0; i < dialect->attrs.count; i++) {
    check_attr(dialect->attrs.items[i]);
    REQUIRE(dialect->attrs.items[i]->definition.syntax || !dialect->attrs.items[i]->definition.slots.count);
  }
  for (uint32_t i = 0; i < dialect->traits.count; i++)
    check_conditions((table_owner){0}, dialect->traits.items[i]->conditions);
  for (uint32_t i = 0; i < dialect->interfaces.count; i++)
    check_conditions((table_owner){0}, dialect->interfaces.items[i]->conditions);
  for (uint32_t i = 0; i < dialect->annotations.count; i++)
    check_constraint((table_owner){0}, dialect->annotations.items[i].constraint);
  for (uint32_t i = 0; i < dialect->passes.count; i++) {
    REQUIRE(dialect->passes.items[i]->flag && dialect->passes.items[i]->summary);
    check_attr(dialect->passes.items[i]->options);
  }
}

#endif
