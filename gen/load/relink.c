// There is a function for each struct of weft/internal/tables.h that can lead to a declaration. The structs are
// constant to the engines, but these ones are in the model's arena, and so can be written.
#include "load/relink.h"

#include "weft/internal/rules.h"

static void redirect(const weft_map *twins, const void *reference) {
  const void *table;
  memcpy(&table, reference, sizeof table);
  table = table ? weft_map_get(twins, table) : NULL;
  if (table)
    memcpy((void *)reference, &table, sizeof table);
}

static void relink_expr(const weft_map *twins, const weft_expr *node);

static void relink_constraint(const weft_map *twins, const weft_constraint *node) {
  if (!node)
    return;
  relink_constraint(twins, node->first);
  relink_constraint(twins, node->second);
  switch (node->kind) {
  case WEFT_IS_DECLARED: redirect(twins, &node->declared); break;
  case WEFT_IS_IMPLEMENTOR: redirect(twins, &node->interface); break;
  case WEFT_IS_SUCH_THAT:
  case WEFT_IS_EQUAL: relink_expr(twins, node->expr); break;
  default: break;
  }
}

static void relink_exprs(const weft_map *twins, weft_exprs nodes) {
  for (uint32_t i = 0; i < nodes.count; i++)
    relink_expr(twins, nodes.items[i]);
}

static void relink_expr(const weft_map *twins, const weft_expr *node) {
  if (!node)
    return;
  relink_exprs(twins, node->arguments);
  if (node->kind == WEFT_EXPR_LITERAL)
    relink_constraint(twins, node->literal ? node->literal->constraint : NULL);
  else if (node->kind == WEFT_EXPR_IS)
    relink_constraint(twins, node->constraint);
  else
    redirect(twins, &node->op); // or whichever table shares its place
}

static void relink_conditions(const weft_map *twins, weft_conditions conditions) {
  for (uint32_t i = 0; i < conditions.count; i++) {
    relink_expr(twins, conditions.items[i].holds);
    relink_exprs(twins, conditions.items[i].details);
    relink_expr(twins, conditions.items[i].culprit);
  }
}

static void relink_field(const weft_map *twins, const weft_field *field) {
  relink_constraint(twins, field->constraint);
  relink_constraint(twins, field->fallback ? field->fallback->constraint : NULL);
  if (field->region)
    redirect(twins, &field->region->terminator);
}

static void relink_syntax(const weft_map *twins, const weft_syntax *element) {
  for (; element && element->kind != WEFT_SYNTAX_END; element++)
    relink_constraint(twins, element->constraint);
}

static void relink_definition(const weft_map *twins, const weft_definition *definition) {
  for (uint32_t i = 0; i < definition->all_traits.count; i++)
    redirect(twins, &definition->all_traits.items[i]);
  for (uint32_t i = 0; i < definition->implementations.count; i++) {
    redirect(twins, &definition->implementations.items[i].interface);
    relink_exprs(twins, definition->implementations.items[i].members);
  }
  relink_conditions(twins, definition->conditions);
  relink_syntax(twins, definition->syntax);
}

static void relink_formula(const weft_map *twins, const weft_formula *formula) {
  if (!formula)
    return;
  redirect(twins, &formula->op);
  for (uint32_t i = 0; i < formula->arguments.count; i++)
    relink_formula(twins, formula->arguments.items[i]);
}

static void relink_op(const weft_map *twins, const weft_op_info *op) {
  for (uint32_t i = 0; i < op->parents.count; i++)
    redirect(twins, &op->parents.items[i]);
  if (op->symbol) {
    relink_expr(twins, op->symbol->is_declaration);
    relink_expr(twins, op->symbol->is_external);
    relink_expr(twins, op->symbol->is_retained);
  }
  for (uint32_t i = 0; op->algebra && i < op->algebra->rules.count; i++) {
    const weft_rule *rule = &op->algebra->rules.items[i];
    relink_formula(twins, rule->pattern);
    for (uint32_t k = 0; k < rule->results.count; k++)
      relink_formula(twins, rule->results.items[k]);
  }
}

static void relink_entity(const weft_map *twins, const weft_entity *entity) {
  for (uint32_t i = 0; entity->definition && i < entity->parts.count; i++)
    relink_field(twins, entity->parts.items[i]->field);
  if (entity->definition)
    relink_definition(twins, entity->definition);
  if (entity->op)
    relink_op(twins, entity->op);
  if (entity->attr)
    relink_syntax(twins, entity->attr->short_syntax);
  if (entity->trait)
    relink_conditions(twins, entity->trait->conditions);
  if (entity->interface)
    relink_conditions(twins, entity->interface->conditions);
  if (entity->pass) {
    redirect(twins, &entity->pass->op);
    redirect(twins, &entity->pass->trait);
    redirect(twins, &entity->pass->interface);
  }
}

static void relink_recipe(const weft_map *twins, const weft_recipe *recipe) {
  if (!recipe)
    return;
  relink_expr(twins, recipe->expr);
  redirect(twins, &recipe->op);
  redirect(twins, &recipe->declared);
  for (uint32_t i = 0; i < recipe->parts.count; i++)
    relink_recipe(twins, recipe->parts.items[i]);
}

static void relink_lowering(const weft_map *twins, const weft_lowering *lowering) {
  redirect(twins, &lowering->target);
  redirect(twins, &lowering->op);
  redirect(twins, &lowering->type);
  relink_expr(twins, lowering->guard);
  relink_recipe(twins, lowering->recipe);
}

void weft_relink_unit(weft_unit *unit, const weft_map *twins) {
  for (uint32_t i = 0; i < unit->dialect.imports.count; i++)
    redirect(twins, &unit->dialect.imports.items[i]);
  for (uint32_t i = 0; i < unit->dialect.annotations.count; i++)
    relink_field(twins, &unit->dialect.annotations.items[i]);
  for (uint32_t i = 0; i < unit->dialect.lowerings.count; i++)
    relink_lowering(twins, unit->dialect.lowerings.items[i]);
  for (uint32_t i = 0; i < unit->entities.count; i++)
    relink_entity(twins, unit->entities.items[i]);
}
