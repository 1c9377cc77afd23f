// lowering_faults.c: finds the rules of a `lowering` that are well formed, but can never apply or would break the IR.
//
// A rule that does not apply is passed over without a word, so what is sure to be a mistake is reported here.
#include "model/check.h"

#include "rewrite/match.h"
#include "weft/internal/rules.h"

typedef struct critic {
  weft_model *model;
  weft_loc loc;
  const weft_entity *old;
} critic;

static bool is_own_list(const weft_expr *node, weft_function function) {
  return weft_expr_is_call(node, function) && node->arguments.items[0]->kind == WEFT_EXPR_SELF;
}

// ---- Counts

typedef struct range {
  uint32_t least, most;
} range;

static const range any_count = {0, UINT32_MAX};

static range range_of_fields(const weft_field *fields, uint32_t count) {
  range all = {0, count};
  for (uint32_t i = 0; i < count; i++) {
    all.least += fields[i].cardinality == WEFT_SINGLE;
    all.most = fields[i].cardinality == WEFT_VARIADIC ? UINT32_MAX : all.most;
  }
  return all;
}

// How many values or types a recipe may give.
static range range_of(const weft_recipe *recipe) {
  if (recipe->op)
    return range_of_fields(recipe->op->results.items, recipe->op->results.count);
  if (recipe->expr && recipe->expr->kind == WEFT_EXPR_LIST)
    return (range){recipe->expr->arguments.count, recipe->expr->arguments.count};
  return recipe->expr && weft_expr_is_call(recipe->expr, WEFT_FUNCTION_ABSENT) ? (range){0, 0} : any_count;
}

static const char *range_text(const critic *self, range counts) {
  if (counts.least == counts.most || counts.most == UINT32_MAX)
    return weft_arena_format(&self->model->arena, "%u%s", counts.least, counts.least == counts.most ? "" : " or more");
  return weft_arena_format(&self->model->arena, "%u to %u", counts.least, counts.most);
}

// `noun` says what is counted, as in "results of".
static void check_count(const critic *self, const weft_recipe *recipe, range wanted, const char *name,
                        const char *noun) {
  range given = range_of(recipe);
  if (given.least <= wanted.most && wanted.least <= given.most)
    return;
  const char *has = range_text(self, wanted), *gets = range_text(self, given);
  if (has && gets)
    weft_model_error(self->model, self->loc, "the number of %s '%s' is %s, but this gives %s", noun, name, has, gets);
}

// ---- Where values, regions and blocks come from

// Whether `matches` holds for something that an expression may give, or pick its items from.
static bool may_give(const weft_expr *node, bool (*matches)(const weft_expr *source)) {
  bool is_pick = weft_expr_is_call(node, WEFT_FUNCTION_ITEM);
  if (!is_pick && node->kind != WEFT_EXPR_IF && node->kind != WEFT_EXPR_LIST &&
      !weft_expr_is_call(node, WEFT_FUNCTION_JOIN))
    return !weft_expr_is_call(node, WEFT_FUNCTION_ABSENT) && matches(node);
  for (uint32_t i = node->kind == WEFT_EXPR_IF; i < (is_pick ? 1 : node->arguments.count); i++)
    if (may_give(node->arguments.items[i], matches))
      return true;
  return false;
}

static bool is_own_value(const weft_expr *node) {
  return weft_expr_is_own_field(node, WEFT_RESULT) || weft_expr_is_own_field(node, WEFT_ARGUMENT) ||
         is_own_list(node, WEFT_FUNCTION_RESULTS);
}

static bool is_foreign_region(const weft_expr *node) {
  return !weft_expr_is_own_field(node, WEFT_REGION) && !is_own_list(node, WEFT_FUNCTION_REGIONS);
}

static bool is_foreign_block(const weft_expr *node) {
  return !weft_expr_is_own_field(node, WEFT_SUCCESSOR) && !is_own_list(node, WEFT_FUNCTION_SUCCESSORS);
}

static void check_control(const critic *self, const weft_op_info *op, const weft_recipe *const *parts) {
  for (uint32_t i = 0; i < op->regions.count + op->successors.count; i++) {
    bool is_region = i < op->regions.count;
    const weft_field *field = is_region ? &op->regions.items[i] : &op->successors.items[i - op->regions.count];
    const weft_expr *given = parts[i] ? parts[i]->expr : NULL;
    if (given && may_give(given, is_region ? is_foreign_region : is_foreign_block))
      weft_model_error(self->model, self->loc, "'%s' can only be a %s of '%s'", field->name,
                       is_region ? "region" : "successor", self->old->name);
    for (uint32_t k = 0; given && weft_expr_is_own_field(given, WEFT_REGION) && k < i; k++)
      if (parts[k] && weft_expr_is_own_field(parts[k]->expr, WEFT_REGION) &&
          parts[k]->expr->field.index == given->field.index)
        weft_model_error(self->model, self->loc, "a region is moved, so '%s' and '%s' cannot both have it",
                         op->regions.items[k].name, field->name);
  }
}

// Checks a recipe for values, with the ops that it makes.
static void check_values(const critic *self, const weft_recipe *recipe) {
  const weft_op_info *op = recipe->op;
  if (!op) {
    if (may_give(recipe->expr, is_own_value))
      weft_model_error(self->model, self->loc, "this uses a value that goes away with '%s'", self->old->name);
    return;
  }
  for (uint32_t i = 0; i < weft_place_count(op); i++) {
    const weft_recipe *part = recipe->parts.items[i];
    const weft_field *field = weft_place_field(op, i);
    bool is_operand = i < op->operands.count, is_attr = !is_operand && i < weft_first_result_place(op);
    if (part && !is_attr)
      check_count(self, part, range_of_fields(field, 1), field->name, is_operand ? "values for" : "types for");
    if (part && is_operand)
      check_values(self, part);
    if (part && is_attr && part->expr && weft_expr_is_call(part->expr, WEFT_FUNCTION_ABSENT) &&
        field->cardinality == WEFT_SINGLE && !field->fallback)
      weft_model_error(self->model, self->loc, "'%s' is not optional, so it cannot be absent", field->name);
  }
  check_control(self, op, recipe->parts.items + weft_place_count(op));
}

// ---- Rules

void weft_check_lowering_faults(weft_model *model, const weft_declared_lowering *rule, bool is_general) {
  const critic self = {model, rule->decl->value->loc, rule->subject};
  const weft_recipe *recipe = rule->lowering->recipe;
  const weft_op_info *old = rule->lowering->op, *made = recipe->op;
  if (!old) {
    if (recipe->expr && (recipe->expr->kind == WEFT_EXPR_SELF || weft_expr_is_call(recipe->expr, WEFT_FUNCTION_ABSENT)))
      weft_model_error(model, self.loc, "this does not give another type");
    return;
  }
  check_count(&self, recipe, range_of_fields(old->results.items, old->results.count), self.old->name, "results of");
  check_values(&self, recipe);
  if (is_general && made == old)
    weft_model_error(model, self.loc, "this lowers every '%s' to another, which never ends", self.old->name);
  if (!made && old->successors.count)
    weft_model_error(model, self.loc, "this loses the successors of '%s'", self.old->name);
  if (made && !rule->lowering->guard && made->definition.traits & ~old->definition.traits & WEFT_TRAIT_TERMINATOR)
    weft_model_error(model, self.loc, "this makes a terminator of '%s', which may be in the middle of a block",
                     self.old->name);
}
