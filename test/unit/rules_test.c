// rules_test.c: checks each rule on integers against the `eval` of its ops.
//
//   rules_test DIRECTORY FILE.def...     DIRECTORY has the standard dialects
//
// A pattern is built as IR in every way that it can be, with a few narrow types and every constant and attribute. Where
// the engine would rewrite it, both forms are run on every input, poison included. The new one must refine the old: be
// defined wherever that is, and the same wherever that is not poison.
#include "check.h"
#include "model/rules/formula.h"
#include "weft/verify.h"

enum { CHOICE_LIMIT = 128, SAMPLE_WIDTH = 4, INDEX = 0 };
static const uint32_t widths[] = {1, 2, SAMPLE_WIDTH, INDEX};

// Runs through all the ways that a series of choices can go, by replaying the earlier ones.
typedef struct odometer {
  uint32_t digits[CHOICE_LIMIT], limits[CHOICE_LIMIT], count;
} odometer;

static uint32_t choose(odometer *self, uint32_t limit) {
  if (!CHECK(self->count < CHOICE_LIMIT))
    exit(EXIT_FAILURE);
  self->limits[self->count] = limit;
  return self->digits[self->count++];
}

static bool advance(odometer *self) {
  for (; self->count; self->digits[--self->count] = 0) {
    if (++self->digits[self->count - 1] < self->limits[self->count - 1]) {
      self->count = 0;
      return true;
    }
  }
  return false;
}

// One way to build a pattern, and one input to it.
typedef struct instance {
  weft_context *context;
  odometer *choices;
  weft_block *block;
  weft_value *variables[WEFT_RULE_LIMIT];
  weft_scalar inputs[WEFT_RULE_LIMIT];
} instance;

// Any value of a narrow type; for a wide one, any near zero.
static int64_t choose_number(odometer *choices, const weft_type *type) {
  uint32_t count = 1U << (weft_type_width(type) < SAMPLE_WIDTH ? weft_type_width(type) : SAMPLE_WIDTH);
  return (int64_t)choose(choices, count) - count / 2;
}

// ---- Building a pattern

static const weft_type *choose_type(instance *self) {
  uint32_t width = widths[choose(self->choices, WEFT_COUNT(widths))];
  return width == INDEX ? weft_type_index(self->context) : weft_type_integer(self->context, width, WEFT_SIGNLESS);
}

static const weft_attr *choose_slot(instance *self, const weft_field *field) {
  const weft_constraint *held = field->constraint;
  if (held->kind == WEFT_IS_DECLARED && held->declared->definition.slots.count)
    held = held->declared->definition.slots.items[0].constraint;
  int64_t bits = held->kind == WEFT_IS_KIND && held->first ? (1 << SAMPLE_WIDTH) - 1 : 1;
  for (uint32_t i = 0; held->kind == WEFT_IS_ENUM && i < held->enumeration->cases.count; i++)
    bits |= held->enumeration->cases.items[i].value;
  return weft_slot_of_number(self->context, field, choose(self->choices, (uint32_t)bits + 1));
}

static weft_op *append(instance *self, const weft_op_parts *parts) {
  weft_op *op = weft_op_create(self->context, parts);
  if (!CHECK(op != NULL))
    exit(EXIT_FAILURE);
  weft_op_move(op, self->block, NULL);
  return op;
}

static weft_value *build_leaf(instance *self, const char *name, const weft_type *type, const weft_attr *value) {
  const weft_op_kind *kind = weft_op_kind_named(self->context, weft_str_of(name));
  return append(self, &(weft_op_parts){.kind = kind, .result_types = {&type, 1}, .slots = &value})->results;
}

static weft_op *build_op(instance *self, const weft_formula *pattern, const weft_type *type);

static weft_value *build_value(instance *self, const weft_formula *pattern, const weft_type *type) {
  weft_context *context = self->context;
  if (pattern->kind == WEFT_FORMULA_OP)
    return build_op(self, pattern, type)->results;
  if (pattern->kind == WEFT_FORMULA_POISON)
    return build_leaf(self, "ub.poison", type, NULL);
  if (pattern->kind != WEFT_FORMULA_VARIABLE && pattern->kind != WEFT_FORMULA_CONSTANT) {
    weft_scalar literal = weft_formula_value(&(weft_frame){.context = context, .target = type}, pattern);
    return build_leaf(self, "arith.constant", type, weft_scalar_constant(context, literal, type));
  }
  weft_value **variable = &self->variables[pattern->number];
  if (!*variable && pattern->kind == WEFT_FORMULA_VARIABLE)
    *variable = build_leaf(self, "test.input", type, NULL);
  else if (!*variable)
    *variable =
        build_leaf(self, "arith.constant", type, weft_attr_integer(context, type, choose_number(self->choices, type)));
  return *variable;
}

// `type` is that of the first result.
static weft_op *build_op(instance *self, const weft_formula *pattern, const weft_type *type) {
  const weft_op_info *info = pattern->op;
  uint32_t operand_count = info->operands.count, first_result = weft_first_result_place(info);
  const weft_attr *terms[3 * WEFT_FIELD_LIMIT] = {0}; // for each place, its type or its attribute
  weft_value *operands[WEFT_FIELD_LIMIT];
  terms[weft_place_type_source(info, first_result)] = type;
  for (uint32_t i = 0; i < weft_place_count(info); i++) {
    if (i >= operand_count && i < first_result) {
      terms[i] = choose_slot(self, weft_place_field(info, i));
      continue;
    }
    const weft_type **source = &terms[weft_place_type_source(info, i)];
    terms[i] = *source = *source ? *source : choose_type(self);
    if (i < operand_count)
      operands[i] = build_value(self, pattern->arguments.items[i], terms[i]);
  }
  return append(self, &(weft_op_parts){.kind = weft_op_kind_of(self->context, info),
                                       .operands = {operands, operand_count},
                                       .result_types = {terms + first_result, info->results.count},
                                       .slots = terms + operand_count});
}

// ---- Running it

// `places` has the operands. An op is undefined if one of them is, even one that it does not choose.
static weft_scalar run_op(instance *self, const weft_op_info *op, weft_scalar *places, const weft_attr *const *slots,
                          uint32_t result) {
  for (uint32_t i = 0; i < op->operands.count; i++)
    if (places[i].state == WEFT_SCALAR_UNDEFINED)
      return WEFT_UNDEFINED;
  for (uint32_t i = 0; i < op->definition.slots.count; i++)
    places[op->operands.count + i] = weft_scalar_of_slot(self->context, slots[i]);
  return weft_eval_result((weft_frame){.context = self->context, .variables = places}, op, result);
}

static weft_scalar run_value(instance *self, const weft_value *value) {
  if (weft_value_constant(value))
    return weft_scalar_of_element(self->context, weft_value_constant(value), 0);
  for (uint32_t i = 0; i < WEFT_RULE_LIMIT; i++)
    if (self->variables[i] == value)
      return self->inputs[i];
  const weft_op *op = weft_value_op(value);
  weft_scalar places[3 * WEFT_FIELD_LIMIT];
  for (uint32_t i = 0; i < op->kind->info->operands.count; i++)
    places[i] = run_value(self, op->operands[i].value);
  for (uint32_t i = 0; i < op->result_count; i++)
    places[weft_first_result_place(op->kind->info) + i] = (weft_scalar){.type = op->results[i].type};
  return run_op(self, op->kind->info, places, weft_op_slots(op), value->index);
}

static weft_scalar run_draft(instance *self, const weft_draft *draft) {
  if (!draft->kind)
    return draft->value ? run_value(self, draft->value) : weft_scalar_of_element(self->context, draft->constant, 0);
  const weft_op_info *op = draft->kind->info;
  weft_scalar places[3 * WEFT_FIELD_LIMIT];
  for (uint32_t i = 0; i < op->operands.count; i++)
    places[i] = run_draft(self, &draft->operands[i]);
  places[weft_first_result_place(op)] = (weft_scalar){.type = draft->type};
  return run_op(self, op, places, draft->slots, 0);
}

static void choose_inputs(instance *self, odometer *choices) {
  for (uint32_t i = 0; i < WEFT_RULE_LIMIT; i++) {
    const weft_value *variable = self->variables[i];
    if (!variable || weft_value_constant(variable))
      continue;
    self->inputs[i] =
        choose(choices, 2) ? WEFT_POISON : weft_scalar_of_number(self->context, choose_number(choices, variable->type));
    self->inputs[i] = weft_scalar_as(self->context, self->inputs[i], variable->type);
  }
}

// ---- Judging it

static void print_scalar(const char *before, weft_scalar value) {
  if (value.words)
    printf("%s%llu", before, (unsigned long long)value.words[0]);
  else
    printf("%s%s", before, value.state == WEFT_SCALAR_POISON ? "poison" : "undefined");
}

// As `op(operands, attribute = number)`.
static void print_value(instance *self, const char *before, const weft_value *value) {
  const weft_op *op = weft_value_op(value);
  if (!op->operand_count) {
    print_scalar(before, run_value(self, value));
    printf(" : i%u", weft_type_width(value->type));
    return;
  }
  printf("%s%s", before, weft_op_name(op));
  for (uint32_t i = 0; i < op->operand_count; i++)
    print_value(self, i ? ", " : "(", op->operands[i].value);
  for (uint32_t i = 0; i < op->kind->slot_count; i++) {
    printf(", %s", op->kind->info->definition.slots.items[i].name);
    print_scalar(" = ", weft_scalar_of_slot(self->context, weft_op_slot(op, i)));
  }
  printf(")");
}

static bool refines(weft_scalar after, weft_scalar before) {
  return before.words ? weft_scalar_same(after, before) : after.state >= before.state;
}

// Prints a counterexample if there is one.
static bool is_sound(instance *self, const weft_rule *rule, const weft_value *old, const weft_draft *draft) {
  odometer inputs = {0};
  do {
    choose_inputs(self, &inputs);
    weft_scalar before = run_value(self, old), after = run_draft(self, draft);
    if (!refines(after, before)) {
      printf("%s is wrong", rule->name);
      print_value(self, ": ", old);
      print_scalar(" is ", before);
      print_scalar(", but becomes ", after);
      printf("\n");
      return false;
    }
  } while (advance(&inputs));
  return true;
}

typedef enum verdict { ILL_TYPED, NOT_APPLIED, SOUND, WRONG } verdict;

static verdict check_instance(weft_context *context, const weft_rule *rule, odometer *choices) {
  weft_op_parts parts = {.kind = weft_op_kind_named(context, WEFT_STR("builtin.module")), .region_count = 1};
  weft_op *module = weft_op_create(context, &parts);
  instance self = {
      .context = context, .choices = choices, .block = weft_block_create(context, weft_op_regions(module).items)};
  weft_op *root = build_op(&self, rule->pattern, NULL);
  bool is_valid = weft_verify(context, module);
  const weft_draft *drafts = is_valid ? weft_rules_match(context, rule, 1, root) : NULL;
  verdict found = drafts ? SOUND : is_valid ? NOT_APPLIED : ILL_TYPED;
  for (uint32_t i = 0; found == SOUND && i < root->result_count; i++)
    if (drafts[i].type && !is_sound(&self, rule, &root->results[i], &drafts[i]))
      found = WRONG;
  weft_op_erase(context, module);
  return found;
}

// Whether every op in a formula has an `eval`, and can work on integers alone.
static bool can_run(weft_model *model, const weft_formula *formula) {
  if (!formula || !formula->op)
    return true;
  bool can = formula->op->algebra && formula->op->algebra->eval.count;
  for (uint32_t i = 0; i < formula->arguments.count; i++)
    can &= weft_place_sort(model, formula->op, i).letter != 'f' && can_run(model, formula->arguments.items[i]);
  return can;
}

static void check_rule(weft_model *model, const weft_rule *rule) {
  bool is_checkable = can_run(model, rule->pattern);
  for (uint32_t i = 0; i < rule->results.count; i++)
    is_checkable &= can_run(model, rule->results.items[i]);
  if (!is_checkable) {
    printf("%s is not checked\n", rule->name);
    return;
  }
  odometer choices = {0};
  verdict worst = ILL_TYPED;
  do {
    weft_arena_mark mark = weft_arena_save(&model->context->scratch);
    verdict found = check_instance(model->context, rule, &choices);
    worst = found > worst ? found : worst;
    weft_arena_rewind(&model->context->scratch, mark);
  } while (worst != WRONG && advance(&choices));
  if (worst != WRONG)
    printf("%s %s\n", rule->name, worst == SOUND ? "is sound" : "never applies");
  CHECK(worst == SOUND);
}

static void check_dialect(weft_model *model, const weft_dialect_info *dialect) {
  for (uint32_t i = 0; i < dialect->ops.count; i++) {
    const weft_algebra *algebra = dialect->ops.items[i]->algebra;
    for (uint32_t k = 0; algebra && k < algebra->rules.count; k++)
      check_rule(model, &algebra->rules.items[k]);
  }
}

static const weft_dialect_info *load(weft_model *model, const char *path) {
  const weft_unit *unit = path ? weft_model_load(model, path) : NULL;
  if (!CHECK(unit && weft_context_add_dialect(model->context, &unit->dialect)))
    exit(EXIT_FAILURE);
  return &unit->dialect;
}

int main(int argc, char **argv) {
  weft_context *context = argc > 2 ? weft_context_create(NULL) : NULL;
  if (!CHECK(context != NULL))
    return check_status();
  weft_model model = {.context = context, .arena.heap = &context->heap};
  weft_context_allow_unregistered(context, true);
  CHECK(weft_model_add_directory(&model, argv[1]));
  load(&model, weft_arena_format(&model.arena, "%s/arith.def", argv[1]));
  load(&model, weft_arena_format(&model.arena, "%s/ub.def", argv[1]));
  for (int i = 2; i < argc; i++)
    check_dialect(&model, load(&model, argv[i]));
  weft_arena_free(&model.arena);
  weft_context_destroy(context);
  return check_status();
}
