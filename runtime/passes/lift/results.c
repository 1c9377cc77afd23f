// results.c: makes `scf` ops of finished arms, and works out their results.
//
// What leaves an op is a table with a row for each arm. A column is a variable, or a value that one arm defines and a
// later block uses. An empty cell is poison: on that path nothing will read it. A column becomes a result unless all
// its cells hold one value from outside the op.
#include "passes/lift/values.h"

#include "ir/context.h"
#include "scf.def.h"

typedef struct column {
  const weft_type *type;
  weft_value **cells;
  weft_lift_binding before;     // of a variable: how it was before the op
  WEFT_VECTOR(weft_use *) uses; // of a value: those outside its arm
  weft_value *value;            // what stands for it after the op
  bool is_result;
} column;

typedef struct table {
  weft_lift_values *values;
  weft_arena *arena;
  weft_lift_arms arms;
  WEFT_VECTOR(column) columns;
  WEFT_VECTOR(const weft_type *) result_types;
} table;

// Returns an empty column, which is valid until the next is added; NULL if memory runs out.
static column *add_column(table *self, const weft_type *type) {
  weft_value **cells = WEFT_NEW(self->arena, weft_value *, self->arms.count);
  if (!cells || !WEFT_PUSH(self->arena, self->columns, (column){.type = type, .cells = cells}))
    return NULL;
  return &self->columns.items[self->columns.count - 1];
}

static bool add_output(table *self, uint32_t row, weft_lift_binding output) {
  weft_lift_variable *variable = output.variable;
  if (variable->mark >= self->columns.count || self->columns.items[variable->mark].before.variable != variable) {
    variable->mark = self->columns.count;
    column *added = add_column(self, variable->type);
    if (!added)
      return false;
    added->before = (weft_lift_binding){variable, variable->value, output.pending_count};
  }
  self->columns.items[variable->mark].cells[row] = output.value;
  return true;
}

// Whether an op is in an arm, at any depth. If it is not, it is in a block that is still to be written.
static bool is_inside(const table *self, const weft_op *op, const weft_block *arm) {
  while (op && op->block != arm && op->block->region != self->values->graph->region)
    op = weft_op_parent(op);
  return op && op->block == arm;
}

static bool add_if_escaping(table *self, uint32_t row, weft_value *value) {
  column *added = NULL;
  for (weft_use *use = value->uses; use; use = use->next) {
    if (is_inside(self, use->owner, self->arms.items[row].block))
      continue;
    added = added ? added : add_column(self, value->type);
    if (!added || !WEFT_PUSH(self->arena, added->uses, use))
      return false;
    added->cells[row] = value;
  }
  return true;
}

static bool add_row(table *self, uint32_t row) {
  const weft_lift_arm *arm = &self->arms.items[row];
  for (uint32_t i = 0; i < arm->outputs.count; i++)
    if (!add_output(self, row, arm->outputs.items[i]))
      return false;
  for (uint32_t i = 0; i < arm->block->argument_count; i++)
    if (!add_if_escaping(self, row, arm->block->arguments[i]))
      return false;
  for (weft_op *op = arm->block->first; op; op = op->next)
    for (uint32_t i = 0; i < op->result_count; i++)
      if (!add_if_escaping(self, row, &op->results[i]))
        return false;
  return true;
}

static bool needs_result(const table *self, column *item) {
  for (uint32_t row = 0; row < self->arms.count; row++) {
    weft_value *cell = item->cells[row];
    if (cell && ((item->value && cell != item->value) || weft_value_block(cell) == self->arms.items[row].block))
      return true;
    item->value = cell ? cell : item->value;
  }
  return false;
}

static bool choose_results(table *self, bool drops_label) {
  for (uint32_t i = 0; i < self->columns.count; i++) {
    column *item = &self->columns.items[i];
    item->is_result = !(drops_label && item->before.variable == &self->values->label) && needs_result(self, item);
    if (item->is_result && !WEFT_PUSH(self->arena, self->result_types, item->type))
      return false;
  }
  return true;
}

// The builders take a list with no items as a request to infer the types.
static weft_type_list result_types(const table *self) {
  return (weft_type_list){self->result_types.count ? self->result_types.items : &self->values->label.type,
                          self->result_types.count};
}

// Fills `list` with what an arm gives for the results of the columns.
static bool read_row(table *self, uint32_t row, weft_value **list) {
  for (uint32_t i = 0; i < self->columns.count; i++) {
    const column *item = &self->columns.items[i];
    if (!item->is_result)
      continue;
    *list = item->cells[row] ? item->cells[row] : weft_lift_poison(self->values, item->type);
    if (!*list++)
      return false;
  }
  return true;
}

// Makes what follows the op use its results. To an enclosing arm, the op is then one assignment of each variable.
static bool publish(table *self, weft_value *results) {
  for (uint32_t i = 0; i < self->columns.count; i++) {
    const column *item = &self->columns.items[i];
    weft_value *value = item->is_result ? results++ : item->value;
    for (uint32_t k = 0; k < item->uses.count; k++)
      weft_use_set(item->uses.items[k], value);
    if (!item->before.variable)
      continue;
    item->before.variable->value = value;
    if (!WEFT_PUSH(self->values->graph->arena, self->values->history, item->before))
      return false;
  }
  return true;
}

// ---- Choices

static bool fill_regions(table *self, weft_op *op, weft_context *context) {
  weft_value **list = WEFT_NEW(self->arena, weft_value *, op->result_count);
  for (uint32_t row = 0; row < self->arms.count; row++) {
    weft_builder builder = {context, self->arms.items[row].block, NULL, op->loc};
    if (row == 1 && weft_op_is(op, &weft_scf_if_info) && !op->result_count && !builder.block->first) {
      weft_block_erase(context, builder.block);
      continue;
    }
    weft_block_move(builder.block, &weft_op_regions(op).items[row], NULL);
    if (!list || !read_row(self, row, list) ||
        !weft_scf_yield_build(&builder, (weft_value_list){list, op->result_count}))
      return false;
  }
  return true;
}

static bool build_choice(table *self, const weft_builder *builder, const weft_lift_choice *choice) {
  for (uint32_t row = 0; row < self->arms.count; row++)
    if (!add_row(self, row))
      return false;
  for (uint32_t i = 0; choice->is_guard && i < self->columns.count; i++)
    if (self->columns.items[i].before.pending_count)
      self->columns.items[i].cells[self->arms.count - 1] = self->columns.items[i].before.value;
  if (!choose_results(self, choice->drops_label))
    return false;
  weft_op *op = choice->cases ? weft_scf_index_switch_build(builder, choice->condition, choice->cases,
                                                            result_types(self), self->arms.count - 1)
                              : weft_scf_if_build(builder, choice->condition, result_types(self));
  return op && fill_regions(self, op, builder->context) && publish(self, op->results);
}

bool weft_lift_build_choice(weft_lift_values *values, const weft_builder *builder, const weft_lift_choice *choice) {
  weft_arena *scratch = &builder->context->scratch;
  weft_arena_mark mark = weft_arena_save(scratch);
  bool built = build_choice(&(table){.values = values, .arena = scratch, .arms = choice->arms}, builder, choice);
  weft_arena_rewind(scratch, mark);
  return built;
}

// ---- Loops. The results of a `while` are the values that it carries, and then those of the columns.

static bool fill_before(table *self, weft_op *op, weft_context *context, const weft_lift_repetition *loop) {
  weft_builder builder = {context, loop->body.block, NULL, op->loc};
  weft_block_move(builder.block, weft_scf_while_before(op), NULL);
  weft_value **list = WEFT_NEW(self->arena, weft_value *, op->result_count);
  for (uint32_t i = 0; list && i < loop->next.count; i++)
    list[i] = loop->next.items[i];
  return list && read_row(self, 0, list + loop->next.count) &&
         weft_scf_condition_build(&builder, loop->condition, (weft_value_list){list, op->result_count});
}

static bool fill_after(weft_op *op, weft_context *context) {
  weft_builder builder = {context, weft_block_create(context, weft_scf_while_after(op)), NULL, op->loc};
  for (uint32_t i = 0; builder.block && i < op->result_count; i++)
    if (!weft_block_add_argument(context, builder.block, op->results[i].type, op->loc))
      return false;
  return builder.block &&
         weft_scf_yield_build(&builder, (weft_value_list){builder.block->arguments, op->operand_count});
}

static bool build_repetition(table *self, const weft_builder *builder, const weft_lift_repetition *loop) {
  for (uint32_t i = 0; i < loop->next.count; i++)
    if (!WEFT_PUSH(self->arena, self->result_types, loop->next.items[i]->type))
      return false;
  if (!add_row(self, 0) || !choose_results(self, loop->drops_label))
    return false;
  weft_op *op = weft_scf_while_build(builder, loop->first, result_types(self));
  return op && fill_before(self, op, builder->context, loop) && fill_after(op, builder->context) &&
         publish(self, op->results + loop->next.count);
}

bool weft_lift_build_repetition(weft_lift_values *values, const weft_builder *builder, weft_lift_repetition *loop) {
  weft_arena *scratch = &builder->context->scratch;
  weft_arena_mark mark = weft_arena_save(scratch);
  bool built = build_repetition(&(table){.values = values, .arena = scratch, .arms = {&loop->body, 1}}, builder, loop);
  weft_arena_rewind(scratch, mark);
  return built;
}
