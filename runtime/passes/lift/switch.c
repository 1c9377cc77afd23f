// switch.c: translates between `cf.switch` and `scf.index_switch`.
//
// The first takes an integer of any width and may repeat a case. The second takes an index, which may have as few as 32
// bits, and may not. Where a cast would not do, comparisons pick the position of the case.
#include "passes/lift/switch.h"

#include "arith.def.h"
#include "cf.def.h"
#include "passes/arithmetic.h"

enum { LEAST_INDEX_WIDTH = 32 };

static const weft_attr *case_array(weft_context *context, const int64_t *cases, uint32_t count) {
  weft_attr_parts parts = {.kind = WEFT_ATTR_DENSE_ARRAY,
                           .number = count,
                           .type = weft_type_integer(context, 64, WEFT_SIGNLESS),
                           .bytes = {(const char *)cases, count * sizeof *cases}};
  return cases && parts.type ? weft_attr_intern(context, &parts) : NULL;
}

const weft_attr *weft_lift_number_cases(weft_lift_graph *graph, uint32_t arm_count) {
  int64_t *cases = WEFT_NEW(graph->arena, int64_t, arm_count - 1);
  for (uint32_t i = 1; cases && i < arm_count; i++)
    cases[i - 1] = i;
  return case_array(graph->context, cases, arm_count - 1);
}

// Reads case values of at most 64 bits as unsigned, and finds whether one comes twice.
static bool read_cases(weft_lift_graph *graph, const weft_attr *values, int64_t *cases, bool *repeats) {
  weft_map seen = {0};
  for (size_t i = 0, count = weft_attr_length(values); i < count; i++) {
    const weft_attr *value = weft_attr_item(graph->context, values, i);
    *repeats |= value && weft_map_get(&seen, value);
    if (!value || !weft_map_set(&seen, graph->arena, value, value))
      return false;
    cases[i] = value->size ? (int64_t)*weft_attr_words(value) : 0;
  }
  return true;
}

// The position, from 1, of the first case that equals the flag, or 0 if none does.
static weft_value *find_case(weft_lift_values *values, const weft_builder *builder, const weft_op *op) {
  weft_context *context = builder->context;
  const weft_type *index = values->selector.type;
  weft_value *found = weft_lift_constant(values, weft_attr_integer(context, index, 0));
  for (uint32_t i = weft_cf_switch_case_dests(op).count; found && i > 0; i--) {
    weft_value *value = weft_lift_constant(values, weft_attr_item(context, weft_cf_switch_case_values(op), i - 1));
    weft_value *position = weft_lift_constant(values, weft_attr_integer(context, index, i));
    weft_value *matches = weft_make_comparison(builder, WEFT_ARITH_INT_PREDICATE_EQ, weft_cf_switch_flag(op), value);
    found = weft_op_result(weft_arith_select_build(builder, matches, position, found));
  }
  return found;
}

bool weft_lift_read_switch(weft_lift_values *values, const weft_builder *builder, const weft_op *op,
                           weft_lift_choice *choice) {
  weft_value *flag = weft_cf_switch_flag(op);
  uint32_t count = weft_cf_switch_case_dests(op).count;
  int64_t *cases = WEFT_NEW(values->graph->arena, int64_t, count);
  bool fits = weft_type_width(flag->type) <= LEAST_INDEX_WIDTH, repeats = false;
  if (!cases || (fits && !read_cases(values->graph, weft_cf_switch_case_values(op), cases, &repeats)))
    return false;
  if (fits && !repeats) {
    choice->condition = weft_op_result(weft_arith_index_castui_build(builder, flag, values->selector.type));
    choice->cases = case_array(builder->context, cases, count);
  } else {
    choice->condition = find_case(values, builder, op);
    choice->cases = weft_lift_number_cases(values->graph, count + 1);
  }
  return choice->condition && choice->cases;
}

bool weft_lift_switch_to_exits(weft_lift_values *values, const weft_builder *builder) {
  weft_lift_graph *graph = values->graph;
  uint32_t count = graph->exit_count - 1;
  const weft_lift_node *exits = &graph->nodes[graph->node_count - graph->exit_count];
  weft_block **blocks = WEFT_NEW(graph->arena, weft_block *, count);
  const weft_attr **labels = WEFT_NEW(graph->arena, const weft_attr *, count);
  const uint32_t *sizes = WEFT_NEW(graph->arena, uint32_t, count);
  const weft_type *type =
      weft_type_vector(graph->context, (weft_shape){&(int64_t){count}, 1}, NULL, values->label.type);
  if (!blocks || !labels || !sizes || !type)
    return false;
  for (uint32_t i = 0; i < count; i++) {
    blocks[i] = exits[i].block;
    labels[i] = weft_value_constant(exits[i].label);
  }
  const weft_attr *cases = weft_attr_dense_of(graph->context, type, (weft_attr_list){labels, count});
  const weft_attr *segments = weft_attr_i32_array(graph->context, sizes, count);
  return cases && segments &&
         weft_cf_switch_build(builder, weft_lift_read(values, &values->label), cases, exits[count].block,
                              (weft_value_list){0}, (weft_block_list){blocks, count}, (weft_value_list){0}, segments);
}
