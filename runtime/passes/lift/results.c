// results.c: makes `scf` ops of finished arms, and works out their results.
//
// What leaves an op is a table with a row for each arm. A column is a variable. The values that an arm defines and that
// later blocks use get variables of their own, which the arms share: such a use is only reached through that one arm.
// An empty cell is poison, as on that path nothing will read it, and is not stored. A column becomes a result unless
// all its cells hold one value from outside the op.
#include "passes/lift/values.h"

#include "ir/context.h"
#include "ir/lists.h"
#include "scf.def.h"

typedef struct column {
  weft_lift_binding before;     // its variable, as it was before the op
  WEFT_VECTOR(weft_use *) uses; // of its values outside their arms; none if it is a variable that jumps assign
  weft_value *value;            // what stands for it after the op, unless it is a result
  bool is_result;
  uint32_t position; // among the results
} column;

typedef struct cell {
  uint32_t row, column;
  weft_value *value;
} cell;

typedef struct table {
  weft_lift_values *values;
  weft_arena *arena;
  weft_lift_arms arms;
  weft_map families; // of the variables for escaping values
  WEFT_VECTOR(column) columns;
  WEFT_VECTOR(cell) cells; // row by row
  uint32_t read_count;     // of the cells
  WEFT_VECTOR(const weft_type *) result_types;
} table;

static bool add_cell(table *self, uint32_t row, uint32_t index, weft_value *value) {
  column *item = &self->columns.items[index];
  if (!value)
    return true;
  item->is_result |= (item->value && value != item->value) || weft_value_block(value) == self->arms.items[row].block;
  item->value = value;
  return WEFT_PUSH(self->arena, self->cells, (cell){row, index, value});
}

// Afterwards the mark of the variable is the index of its column.
static bool add_output(table *self, uint32_t row, weft_lift_binding output) {
  weft_lift_variable *variable = output.variable;
  if (variable->mark >= self->columns.count || self->columns.items[variable->mark].before.variable != variable) {
    variable->mark = self->columns.count;
    if (!WEFT_PUSH(self->arena, self->columns, (column){.before = {variable, variable->value, output.pending_count}}))
      return false;
  }
  return add_cell(self, row, variable->mark, output.value);
}

// Whether an op is in an arm, at any depth. If it is not, it is in a block that is still to be written.
static bool is_inside(const table *self, const weft_op *op, const weft_block *arm) {
  while (op && op->block != arm && op->block->region != self->values->graph->region)
    op = weft_op_parent(op);
  return op && op->block == arm;
}

static bool add_if_escaping(table *self, uint32_t row, weft_value *value) {
  const weft_block *arm = self->arms.items[row].block;
  weft_lift_variable *variable = NULL;
  for (weft_use *use = value->uses; use; use = use->next) {
    if (is_inside(self, use->owner, arm))
      continue;
    if (!variable) {
      variable = weft_lift_take_variable(self->arena, &self->families, arm, value->type);
      if (!variable || !add_output(self, row, (weft_lift_binding){variable, value, 0}))
        return false;
    }
    if (!WEFT_PUSH(self->arena, self->columns.items[variable->mark].uses, use))
      return false;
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

// Adds the types of the results that the columns need.
static bool choose_results(table *self, bool drops_label) {
  for (uint32_t i = 0; i < self->columns.count; i++) {
    column *item = &self->columns.items[i];
    if (drops_label && item->before.variable == &self->values->label)
      *item = (column){.before = item->before};
    item->position = self->result_types.count;
    if (item->is_result && !WEFT_PUSH(self->arena, self->result_types, item->before.variable->type))
      return false;
  }
  return true;
}

// The builders take a list with no items as a request to infer the types.
static weft_type_list result_types(const table *self) {
  return (weft_type_list){self->result_types.count ? self->result_types.items : &self->values->label.type,
                          self->result_types.count};
}

// Fills `list`, from `start` on, with what an arm gives for the results. Rows must be read in order.
static bool read_row(table *self, uint32_t row, weft_value **list, uint32_t start) {
  for (uint32_t i = start; i < self->result_types.count; i++)
    list[i] = NULL;
  for (; self->read_count < self->cells.count && self->cells.items[self->read_count].row <= row; self->read_count++) {
    const cell *filled = &self->cells.items[self->read_count];
    if (self->columns.items[filled->column].is_result)
      list[self->columns.items[filled->column].position] = filled->value;
  }
  for (uint32_t i = start; i < self->result_types.count; i++) {
    list[i] = list[i] ? list[i] : weft_lift_poison(self->values, self->result_types.items[i]);
    if (!list[i])
      return false;
  }
  return true;
}

// Makes what follows the op use its results. To an enclosing arm, the op is then one assignment of each variable.
static bool publish(table *self, weft_value *results) {
  for (uint32_t i = 0; i < self->columns.count; i++) {
    const column *item = &self->columns.items[i];
    weft_value *value = item->is_result ? &results[item->position] : item->value;
    for (uint32_t k = 0; k < item->uses.count; k++)
      weft_use_set(item->uses.items[k], value);
    if (item->uses.count)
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
    if (!list || !read_row(self, row, list, 0) ||
        !weft_scf_yield_build(&builder, (weft_value_list){list, op->result_count}))
      return false;
  }
  return true;
}

static bool build_choice(table *self, const weft_builder *builder, const weft_lift_choice *choice) {
  for (uint32_t row = 0; row < self->arms.count; row++)
    if (!add_row(self, row))
      return false;
  for (uint32_t i = 0; choice->is_guard && i < self->columns.count; i++) {
    weft_lift_binding before = self->columns.items[i].before;
    if (before.pending_count && !add_cell(self, self->arms.count - 1, i, before.value))
      return false;
  }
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
  return list && read_row(self, 0, list, loop->next.count) &&
         weft_scf_condition_build(&builder, loop->condition, (weft_value_list){list, op->result_count});
}

static bool fill_after(weft_op *op, weft_context *context) {
  weft_builder builder = {context, weft_block_create(context, weft_scf_while_after(op)), NULL, op->loc};
  return weft_block_add_arguments(context, builder.block, weft_result_types(context, op), op->loc) &&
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
         publish(self, op->results);
}

bool weft_lift_build_repetition(weft_lift_values *values, const weft_builder *builder, weft_lift_repetition *loop) {
  weft_arena *scratch = &builder->context->scratch;
  weft_arena_mark mark = weft_arena_save(scratch);
  bool built = build_repetition(&(table){.values = values, .arena = scratch, .arms = {&loop->body, 1}}, builder, loop);
  weft_arena_rewind(scratch, mark);
  return built;
}
