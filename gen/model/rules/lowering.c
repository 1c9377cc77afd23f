// lowering.c: checks the rules of a `lowering`, and turns each into a recipe.
//
// Guards and arguments are expressions over the op or type that is lowered. A field of the outermost new op that is not
// given is carried over from the old one: by name, or failing that by position.
#include "model/rules/formula.h"

typedef struct checker {
  weft_model *model;
  weft_unit *unit;
  const weft_unit *target;
  const weft_decl *rule;
  weft_env env;    // whose subject is what is lowered
  bool is_general; // the rule has no guard and is its subject's first, so every case must get through
} checker;

// A new op, type or attribute, with a recipe for each field that has one so far.
typedef struct product {
  const weft_term *term;
  weft_entity *entity;
  const weft_recipe **parts;
  const weft_term *untyped; // a number that takes the type of the result
} product;

static const weft_recipe *new_recipe(const checker *self, weft_recipe parts) {
  weft_recipe *recipe = parts.expr || parts.op || parts.declared ? WEFT_MODEL_NEW(self->model, weft_recipe) : NULL;
  if (recipe)
    *recipe = parts;
  return recipe;
}

static const weft_fields *fields_of(const weft_entity *entity, weft_field_kind kind) {
  static const weft_fields none;
  const weft_op_info *op = entity->op;
  if (kind == WEFT_SLOT || !op)
    return kind == WEFT_SLOT ? &entity->definition->slots : &none;
  return kind == WEFT_OPERAND  ? &op->operands
         : kind == WEFT_RESULT ? &op->results
         : kind == WEFT_REGION ? &op->regions
                               : &op->successors;
}

// The order of a recipe's parts.
static const weft_field_kind kinds[] = {WEFT_OPERAND, WEFT_SLOT, WEFT_RESULT, WEFT_REGION, WEFT_SUCCESSOR};

// With a kind that is not among them, the number of parts.
static uint32_t place_of(const weft_entity *entity, weft_field_ref ref) {
  uint32_t place = ref.index;
  for (size_t i = 0; i < WEFT_COUNT(kinds) && kinds[i] != ref.kind; i++)
    place += fields_of(entity, kinds[i])->count;
  return place;
}

// What a term makes, if it is not an expression. The target's names come first.
static weft_entity *find_product(const checker *self, const weft_term *term, uint32_t among, bool is_outermost) {
  const weft_term *head = weft_term_head(term);
  bool is_field = head->kind == WEFT_TERM_NAME && weft_entity_find_part(self->env.subject, head->text);
  bool is_function = head->kind == WEFT_TERM_NAME && weft_function_exists(head->text);
  if (head == term ? is_field : is_function && !is_outermost)
    return NULL;
  weft_str path = weft_term_path(self->model, head);
  const weft_entity *own =
      weft_map_get_text(among == WEFT_AMONG_OPS ? &self->target->ops : &self->target->others, path);
  return weft_unit_find(self->model, own && among >> own->decl->kind & 1 ? self->target : self->unit, head, among);
}

// ---- One field

static const weft_constraint *enum_in(const weft_constraint *constraint) {
  const weft_constraint *core = weft_constraint_core(constraint);
  if (core && core->kind == WEFT_IS_DECLARED && core->declared->definition.slots.count == 1)
    core = weft_constraint_core(core->declared->definition.slots.items[0].constraint);
  return core && core->kind == WEFT_IS_ENUM ? core : NULL;
}

static bool check_cases(const checker *self, weft_loc loc, const weft_enum_info *from, const weft_enum_info *to) {
  for (uint32_t i = 0; self->is_general && i < from->cases.count; i++) {
    const weft_enum_case *option = &from->cases.items[i];
    bool is_needed = !from->separator || weft_enum_case_is_bit(option);
    if (is_needed && !weft_enum_find(to, weft_str_of(option->name))) {
      weft_model_error(self->model, loc, "%s has no case '%s', as %s has; lower that first, with a guard", to->name,
                       option->name, from->name);
      return false;
    }
  }
  return true;
}

static const weft_recipe *fit_attr(const checker *self, weft_loc loc, weft_typed value, const weft_part *part) {
  const weft_constraint *wanted = part->field->constraint, *given = value.sort.constraint;
  const weft_constraint *from = enum_in(given), *to = enum_in(wanted);
  bool is_number = value.sort.base == WEFT_SORT_INT || value.sort.base == WEFT_SORT_BOOL;
  bool is_attr = value.sort.base == WEFT_SORT_ATTR || value.sort.base == WEFT_SORT_TYPE || !value.sort.base;
  if (is_attr && !value.sort.depth && from && to && to->first && given != wanted)
    return check_cases(self, loc, from->enumeration, to->enumeration)
               ? new_recipe(self, (weft_recipe){value.expr, .from = from->enumeration, .to = to->enumeration})
               : NULL;
  bool fits = is_number ? weft_slot_sort(wanted).letter
                        : is_attr && (!given || value.sort.base == WEFT_SORT_TYPE ||
                                      weft_constraints_may_agree(self->model, given, wanted));
  bool is_list = is_attr && value.sort.depth == 1 && weft_constraint_core(wanted)->kind == WEFT_IS_LIST;
  if (is_list || (fits && !value.sort.depth))
    return new_recipe(self, (weft_recipe){.expr = value.expr});
  weft_model_error(self->model, loc, "'%s' must be %s, which this can never be", part->name, wanted->summary);
  return NULL;
}

// Makes a recipe of an expression, if it suits a field.
static const weft_recipe *fit(const checker *self, weft_loc loc, weft_typed value, const weft_part *part) {
  static const weft_base_sort sorts[] = {[WEFT_OPERAND] = WEFT_SORT_VALUE,
                                         [WEFT_RESULT] = WEFT_SORT_TYPE,
                                         [WEFT_REGION] = WEFT_SORT_REGION,
                                         [WEFT_SUCCESSOR] = WEFT_SORT_BLOCK};
  if (!value.expr || part->ref.kind == WEFT_SLOT)
    return value.expr ? fit_attr(self, loc, value, part) : NULL;
  weft_sort wanted = {.base = sorts[part->ref.kind], .depth = value.sort.depth > 0};
  bool may_be_list = part->ref.kind <= WEFT_RESULT || part->field->cardinality == WEFT_VARIADIC;
  if (weft_expr_convert(self->model, value, wanted).expr && (may_be_list || !value.sort.depth))
    return new_recipe(self, (weft_recipe){.expr = value.expr});
  wanted.depth = part->field->cardinality == WEFT_VARIADIC;
  weft_model_error(self->model, loc, "'%s' needs %s, but this is %s", part->name, weft_sort_text(self->model, wanted),
                   weft_sort_text(self->model, value.sort));
  return NULL;
}

#define NUMBER_KINDS (WEFT_KIND(ATTR_INTEGER) | WEFT_KIND(ATTR_FLOAT))

// A case of the field's enum, or what is mistaken for one.
static bool is_case(const checker *self, const weft_term *term, const weft_part *part) {
  return part->ref.kind == WEFT_SLOT && enum_in(part->field->constraint) &&
         (term->kind == WEFT_TERM_STRING || term->kind == WEFT_TERM_INTEGER ||
          (term->kind == WEFT_TERM_NAME && !weft_names_a_value(self->model, term, self->env)));
}

// A string for an attribute that holds one, as its only parameter.
static bool is_wrapped_text(const weft_term *term, const weft_part *part) {
  return part->ref.kind == WEFT_SLOT && term->kind == WEFT_TERM_STRING &&
         weft_constraint_core(part->field->constraint)->kind == WEFT_IS_DECLARED;
}

// A string stands for the symbol of that name.
static bool names_a_symbol(weft_typed value, const weft_part *part) {
  return part->ref.kind == WEFT_SLOT && part->field->constraint->kinds == WEFT_KIND(ATTR_SYMBOL) && !value.sort.depth &&
         value.sort.constraint && value.sort.constraint->kinds == WEFT_KIND(ATTR_STRING);
}

// A number that a constant holds takes the type of the result, unless the field has a type of its own.
static bool takes_result_type(const product *made, weft_typed value, const weft_part *part) {
  const weft_op_info *op = made->entity->op;
  return op && !op->operands.count && op->results.count == 1 && part->ref.kind == WEFT_SLOT &&
         part->field->constraint->kinds & NUMBER_KINDS && !weft_slot_sort(part->field->constraint).letter &&
         !value.sort.depth && (value.sort.base == WEFT_SORT_INT || value.sort.base == WEFT_SORT_BOOL);
}

static const weft_recipe *check_product(const checker *self, const weft_term *term, weft_entity *entity,
                                        bool is_outermost);

static const weft_recipe *check_argument(const checker *self, product *made, const weft_term *term,
                                         const weft_part *part) {
  if (is_case(self, term, part) || is_wrapped_text(term, part)) {
    weft_expr parts = {.kind = WEFT_EXPR_LITERAL,
                       .literal = weft_check_literal(self->model, term, self->env, part->field->constraint, false)};
    weft_typed literal = parts.literal ? weft_expr_new(self->model, parts, NULL, 0, part->sort) : (weft_typed){0};
    return new_recipe(self, (weft_recipe){.expr = literal.expr});
  }
  uint32_t among = part->ref.kind == WEFT_OPERAND ? WEFT_AMONG_OPS : WEFT_AMONG_DECLARED;
  weft_entity *entity = part->ref.kind <= WEFT_SLOT ? find_product(self, term, among, false) : NULL;
  if (entity)
    return check_product(self, term, entity, false);
  weft_typed value = weft_check_expr(self->model, term, self->env);
  if (takes_result_type(made, value, part)) {
    made->untyped = term;
    const weft_recipe **result = &made->parts[weft_first_result_place(made->entity->op)];
    return new_recipe(self, (weft_recipe){value.expr, .parts = {result, 1}});
  }
  return names_a_symbol(value, part) ? new_recipe(self, (weft_recipe){.expr = value.expr})
                                     : fit(self, term->loc, value, part);
}

// ---- The fields of a product

static bool check_arguments(const checker *self, product *made) {
  weft_field_ref next = {.kind = made->entity->op ? WEFT_OPERAND : WEFT_SLOT};
  for (const weft_term *argument = weft_term_arguments(made->term); argument; argument = argument->next) {
    const weft_part *part = argument->label ? weft_entity_require_part(self->model, made->entity, argument->label)
                                            : weft_entity_part(made->entity, next);
    next.index += !argument->label;
    if (!part && !argument->label)
      weft_model_error(self->model, argument->loc, "'%s' has no place for this; give other fields by name",
                       made->entity->name);
    if (!part)
      return false;
    bool is_free = part->ref.kind != WEFT_ARGUMENT && !made->parts[place_of(made->entity, part->ref)];
    if (!is_free)
      weft_model_error(self->model, argument->loc, "'%s' is already given", part->name);
    if (!is_free || !(made->parts[place_of(made->entity, part->ref)] = check_argument(self, made, argument, part)))
      return false;
  }
  return true;
}

static bool has_positions(const product *made) {
  const weft_term *first = weft_term_arguments(made->term);
  return first && !first->label;
}

// The field of the old op that a field of the new one is carried over from, or NULL.
static weft_part *counterpart(const checker *self, const product *made, const weft_part *part) {
  const weft_entity *old = self->env.subject;
  weft_field_kind kind = part->ref.kind;
  const weft_fields *successors = fields_of(made->entity, WEFT_SUCCESSOR),
                    *old_successors = fields_of(old, WEFT_SUCCESSOR);
  for (uint32_t i = 0; part->is_sizes && i < successors->count && i < old_successors->count; i++)
    if (successors->items[i].cardinality == WEFT_VARIADIC && successors->items[i].sizes == part->ref.index)
      return weft_entity_part(old, (weft_field_ref){.kind = WEFT_SLOT, .index = old_successors->items[i].sizes});
  if (part->is_sizes || (kind == WEFT_OPERAND && has_positions(made)))
    return NULL;
  weft_part *namesake = weft_entity_find_part(old, weft_str_of(part->name));
  if (namesake && namesake->ref.kind == kind)
    return namesake;
  bool is_parallel = kind != WEFT_SLOT && fields_of(old, kind)->count == fields_of(made->entity, kind)->count;
  return is_parallel ? weft_entity_part(old, part->ref) : NULL;
}

// All the result types of the old op, for a new one that has one field for them.
static weft_typed all_result_types(const checker *self) {
  weft_typed op = weft_check_expr(self->model, &(weft_term){WEFT_TERM_NAME, .text = WEFT_STR("self")}, self->env);
  weft_typed results = weft_expr_call(self->model, self->rule->loc, WEFT_STR("results"), &op, 1);
  return weft_expr_call(self->model, self->rule->loc, WEFT_STR("types"), &results, 1);
}

static bool carry_over(const checker *self, const product *made, const weft_part *part) {
  const weft_recipe **recipe = &made->parts[place_of(made->entity, part->ref)];
  weft_part *old = counterpart(self, made, part);
  bool takes_all_results = !old && part->ref.kind == WEFT_RESULT && made->entity->op->results.count == 1;
  if (!old && !takes_all_results)
    return true;
  weft_typed value = !old                            ? all_result_types(self)
                     : part->ref.kind == WEFT_RESULT ? weft_expr_of_types(self->model, self->env.subject, old)
                                                     : weft_expr_of_part(self->model, self->env.subject, old);
  return (*recipe = fit(self, made->term->loc, value, part)) != NULL;
}

static bool is_needed(const weft_part *part) {
  if (part->ref.kind == WEFT_RESULT)
    return !part->implies_type;
  if (part->ref.kind == WEFT_REGION)
    return !weft_region_is(part->field->region, WEFT_REGION_MAY_BE_EMPTY);
  return part->field->cardinality == WEFT_SINGLE && !part->field->fallback && !part->is_sizes;
}

static bool complete(const checker *self, const product *made, bool carries) {
  for (uint32_t i = 0; i < made->entity->parts.count; i++) {
    const weft_part *part = made->entity->parts.items[i];
    if (part->ref.kind == WEFT_ARGUMENT || made->parts[place_of(made->entity, part->ref)])
      continue;
    if (carries && !carry_over(self, made, part))
      return false;
    if (!made->parts[place_of(made->entity, part->ref)] && is_needed(part)) {
      weft_model_error(self->model, made->term->loc, "a new '%s' needs its '%s'", made->entity->name, part->name);
      return false;
    }
  }
  return true;
}

static const weft_recipe *check_product(const checker *self, const weft_term *term, weft_entity *entity,
                                        bool is_outermost) {
  const weft_op_info *op = entity->op;
  const char *problem = NULL;
  if (op && !is_outermost && (op->regions.count || op->successors.count || !op->results.count))
    problem = "cannot stand for a value";
  else if (op && op->regions.flexible_count)
    problem = "has a variadic region, so only a hook can make it";
  if (problem)
    weft_model_error(self->model, term->loc, "'%s' %s", entity->name, problem);
  uint32_t count = place_of(entity, (weft_field_ref){.kind = WEFT_ARGUMENT});
  product made = {term, entity, .parts = WEFT_NEW(&self->model->arena, const weft_recipe *, count)};
  if (problem || !made.parts || !check_arguments(self, &made) || !complete(self, &made, is_outermost && op))
    return NULL;
  if (op && made.untyped && !made.parts[weft_first_result_place(op)]) {
    weft_model_error(self->model, made.untyped->loc, "this number has no type; add '%s = TYPE'",
                     op->results.items->name);
    return NULL;
  }
  return new_recipe(self, (weft_recipe){.op = op, .declared = entity->attr, .parts = {made.parts, count}});
}

// ---- Rules

static bool is_field(const weft_expr *node, const void *part) {
  const weft_field_ref *ref = &((const weft_part *)part)->ref;
  return node->kind == WEFT_EXPR_SELF || (weft_expr_is_own_field(node, ref->kind) && node->field.index == ref->index);
}

static bool uses(const weft_recipe *recipe, const weft_part *part) {
  for (uint32_t i = 0; recipe && i < recipe->parts.count; i++)
    if (uses(recipe->parts.items[i], part))
      return true;
  return recipe && recipe->expr && weft_expr_contains(recipe->expr, is_field, part);
}

// Nothing that an op always has is lost by oversight. A rule that gives values drops what it likes.
static void check_nothing_lost(const checker *self, const weft_lowering *lowering) {
  const weft_entity *old = self->env.subject;
  for (uint32_t i = 0; lowering->recipe->op && i < old->parts.count; i++) {
    const weft_part *part = old->parts.items[i];
    bool matters = part->ref.kind == WEFT_SLOT ? is_needed(part)
                                               : part->ref.kind != WEFT_RESULT && part->ref.kind != WEFT_ARGUMENT;
    if (matters && !uses(lowering->recipe, part) &&
        !(lowering->guard && weft_expr_contains(lowering->guard, is_field, part)))
      weft_model_error(self->model, self->rule->value->loc,
                       "this loses the '%s' of '%s'; pass it on, or test it in the guard", part->name, old->name);
  }
}

static const weft_recipe *check_result(const checker *self, const weft_term *term) {
  const weft_op_info *old = self->env.subject->op;
  uint32_t among = old ? WEFT_AMONG_OPS : 1 << WEFT_DECL_TYPE;
  weft_entity *entity = find_product(self, term, among, true);
  if (entity)
    return check_product(self, term, entity, true);
  const weft_term *head = weft_term_head(term);
  bool is_name = weft_term_path(self->model, head).size && !weft_primitive_type(self->model, head->text);
  if (is_name && !weft_names_a_value(self->model, term, self->env)) {
    weft_unit_require(self->model, self->env, head, among, old ? "op" : "type");
    return NULL;
  }
  weft_typed value = weft_check_expr(self->model, term, self->env);
  weft_sort wanted = {.base = old ? WEFT_SORT_VALUE : WEFT_SORT_TYPE, .depth = old && value.sort.depth};
  bool fits = weft_expr_convert(self->model, value, wanted).expr != NULL;
  if (value.expr && !fits)
    weft_model_error(self->model, term->loc, "expected %s, but this is %s", old ? "an op or values" : "a type",
                     weft_sort_text(self->model, value.sort));
  else if (fits && old && !value.sort.depth && old->results.count != 1)
    weft_model_error(self->model, term->loc, "a rule gives one value to each result, and '%s' has %u",
                     self->env.subject->name, old->results.count);
  return fits ? new_recipe(self, (weft_recipe){.expr = value.expr}) : NULL;
}

// Returns its name in C. Several rules may share one.
static const char *check_hook(const checker *self, const weft_term *call) {
  const weft_term *word = weft_check_hook_word(self->model, call, self->env);
  weft_hook_kind kind = self->env.subject->op ? WEFT_HOOK_LOWER_OP : WEFT_HOOK_LOWER_TYPE;
  return word ? weft_declare_shared_hook(self->model, &self->unit->lowering_hooks, kind, word) : NULL;
}

static const weft_declared_lowering *earlier_rule(const checker *self, const weft_lowering *lowering) {
  for (uint32_t i = self->unit->lowerings.count; i--;) {
    const weft_lowering *other = self->unit->lowerings.items[i].lowering;
    if (other->target == lowering->target && other->op == lowering->op && other->type == lowering->type)
      return &self->unit->lowerings.items[i];
  }
  return NULL;
}

static void check_rule(checker *self, const weft_term *name) {
  weft_model *model = self->model;
  const weft_decl *rule = self->rule;
  bool is_type = rule->kind == WEFT_ITEM_TYPE_LOWERING;
  self->env = (weft_env){.unit = self->unit};
  weft_entity *old = weft_unit_require(model, self->env, name, is_type ? 1 << WEFT_DECL_TYPE : WEFT_AMONG_OPS,
                                       is_type ? "type" : "op");
  weft_lowering *lowering = old ? WEFT_MODEL_NEW(model, weft_lowering) : NULL;
  if (!lowering)
    return;
  if (old->unit == self->target) {
    weft_model_error(model, name->loc, "'%s' is of the target already, so it is never lowered", old->full_name);
    return;
  }
  if (old->op && !strcmp(old->unit->dialect.name, "builtin")) {
    weft_model_error(model, name->loc, "'%s' is legal in every target, so it is never lowered", old->full_name);
    return;
  }
  *lowering = (weft_lowering){.target = &self->target->dialect, .op = old->op, .type = old->attr};
  self->env.subject = old;
  self->is_general = !rule->details && !earlier_rule(self, lowering);
  model->budget = 0;
  if (rule->details &&
      !(lowering->guard = weft_check_expr_as(model, rule->details, self->env, (weft_sort){.base = WEFT_SORT_BOOL})))
    return;
  weft_declared_lowering declared = {rule, old, lowering, NULL};
  if (weft_term_is_call(rule->value, "hook"))
    declared.hook = check_hook(self, rule->value);
  else if ((lowering->recipe = check_result(self, rule->value)))
    check_nothing_lost(self, lowering);
  if (lowering->recipe)
    weft_check_lowering_faults(model, &declared, self->is_general);
  WEFT_MODEL_PUSH(model, self->unit->lowerings, declared);
}

void weft_check_lowerings(weft_model *model, weft_unit *unit) {
  unit->lowering_hooks = (weft_entity){"lowering", "lowering", .unit = unit};
  for (uint32_t i = 0; i < unit->decls.count && !model->arena.heap->exhausted; i++) {
    const weft_decl *decl = unit->decls.items[i];
    checker self = {model, unit,
                    .target =
                        decl->kind == WEFT_DECL_LOWERING ? weft_unit_require_dialect(model, unit, decl->names) : NULL};
    for (self.rule = self.target ? decl->body : NULL; self.rule; self.rule = self.rule->next)
      for (const weft_term *name = self.rule->names; name; name = name->next)
        check_rule(&self, name);
  }
  WEFT_VECTOR(const weft_lowering *) tables = {0};
  for (uint32_t i = 0; i < unit->lowerings.count; i++)
    WEFT_MODEL_PUSH(model, tables, unit->lowerings.items[i].lowering);
  WEFT_SET_TABLE(unit->dialect.lowerings, tables);
}
