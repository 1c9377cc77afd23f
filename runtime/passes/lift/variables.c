// variables.c: the variables that jumps assign, and the constants that they need.
//
// Each assignment notes what it overwrote, so closing an arm takes time for what the arm changed and for nothing else.
#include "passes/lift/values.h"

#include "arith.def.h"
#include "ub.def.h"

// The variables of one type, and how many of them the block at hand has taken.
typedef struct family {
  weft_lift_variables variables;
  const weft_block *block;
  uint32_t taken;
} family;

weft_lift_variable *weft_lift_take_variable(weft_arena *arena, weft_map *families, const weft_block *block,
                                            const weft_type *type) {
  family *kin = weft_map_get(families, type);
  if (!kin) {
    kin = WEFT_NEW(arena, family, 1);
    if (!kin || !weft_map_set(families, arena, type, kin))
      return NULL;
  }
  if (kin->block != block)
    kin->taken = 0;
  kin->block = block;
  if (kin->taken == kin->variables.count) {
    weft_lift_variable *variable = WEFT_NEW(arena, weft_lift_variable, 1);
    if (!variable || !WEFT_PUSH(arena, kin->variables, variable))
      return NULL;
    variable->type = type;
  }
  return kin->variables.items[kin->taken++];
}

static bool give_parameters(weft_arena *arena, weft_map *families, weft_lift_node *node) {
  node->parameters = WEFT_NEW(arena, weft_lift_variable *, node->block->argument_count);
  for (uint32_t i = 0; node->parameters && i < node->block->argument_count; i++) {
    node->parameters[i] = weft_lift_take_variable(arena, families, node->block, node->block->arguments[i]->type);
    if (!node->parameters[i])
      return false;
  }
  return node->parameters != NULL;
}

bool weft_lift_values_start(weft_lift_values *values, weft_lift_graph *graph) {
  *values = (weft_lift_values){.graph = graph,
                               .label.type = weft_type_integer(graph->context, 32, WEFT_SIGNLESS),
                               .selector.type = weft_type_index(graph->context),
                               .constants = weft_block_create(graph->context, NULL)};
  weft_map families = {0};
  for (uint32_t i = 1; i < graph->node_count; i++)
    if (!give_parameters(graph->arena, &families, &graph->nodes[i]))
      return false;
  return values->label.type && values->selector.type && values->constants;
}

void weft_lift_values_finish(weft_lift_values *values) {
  weft_block *entry = values->graph->region->first;
  for (weft_op *op = values->constants->last, *previous; op; op = previous) {
    previous = op->previous;
    if (op->results->uses)
      weft_op_move(op, entry, entry->first);
  }
  weft_block_erase(values->graph->context, values->constants);
}

// ---- Constants

static weft_builder among_constants(const weft_lift_values *values) {
  return (weft_builder){values->graph->context, values->constants, NULL, values->graph->region->owner->loc};
}

weft_value *weft_lift_constant(weft_lift_values *values, const weft_attr *attr) {
  weft_builder builder = among_constants(values);
  return attr ? weft_op_result(weft_arith_constant_build(&builder, attr)) : NULL;
}

weft_value *weft_lift_poison(weft_lift_values *values, const weft_type *type) {
  weft_value *poison = weft_map_get(&values->poisons, type);
  if (poison)
    return poison;
  weft_builder builder = among_constants(values);
  poison = weft_op_result(weft_ub_poison_build(&builder, NULL, type));
  return poison && weft_map_set(&values->poisons, values->graph->arena, type, poison) ? poison : NULL;
}

// ---- Reading and assigning

weft_value *weft_lift_read(weft_lift_values *values, const weft_lift_variable *variable) {
  return variable->value ? variable->value : weft_lift_poison(values, variable->type);
}

bool weft_lift_assign(weft_lift_values *values, weft_lift_variable *variable, weft_value *value) {
  weft_lift_binding overwritten = {variable, variable->value, variable->pending_count};
  variable->value = value;
  return value && WEFT_PUSH(values->graph->arena, values->history, overwritten);
}

bool weft_lift_open_arm(weft_lift_values *values, weft_lift_arm *arm) {
  *arm = (weft_lift_arm){weft_block_create(values->graph->context, NULL), values->history.count, {0}};
  return arm->block != NULL;
}

// The first note of each variable says how it was before the arm. No jump from outside ends inside an arm, so a count
// that has grown since then means a jump that leaves it.
bool weft_lift_close_arm(weft_lift_values *values, weft_lift_arm *arm) {
  const weft_lift_binding *history = values->history.items;
  for (uint32_t i = values->history.count; i-- > arm->history_start;)
    history[i].variable->mark = i;
  for (uint32_t i = arm->history_start; i < values->history.count; i++) {
    weft_lift_variable *variable = history[i].variable;
    if (variable->mark != i)
      continue;
    weft_lift_binding output = {variable, variable->value, history[i].pending_count};
    if (variable->pending_count > output.pending_count && !WEFT_PUSH(values->graph->arena, arm->outputs, output))
      return false;
    variable->value = history[i].value;
  }
  values->history.count = arm->history_start;
  return true;
}
