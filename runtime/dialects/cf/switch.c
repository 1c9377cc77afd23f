// switch.c: the patterns of `cf.switch`. Successor 0 is the default, and successor i + 1 is case i.
//
// Case values are compared as interned attributes, so they may have any width.
#include "dialects/cf/patterns.h"

#include "ir/context.h"
#include "ir/lists.h"

static const weft_attr *case_value(weft_context *context, const weft_op *op, uint32_t index) {
  return weft_attr_item(context, weft_cf_switch_case_values(op), index);
}

// The switch on the same flag that is the only way to `op`, as the edge that it takes; or NULL.
static const weft_edge *earlier_switch(const weft_op *op) {
  const weft_edge *edge = weft_cf_only_edge(op->block);
  bool is_switch = edge && edge->owner != op && weft_op_is(edge->owner, &weft_cf_switch_info);
  return is_switch && weft_cf_switch_flag(edge->owner) == weft_cf_switch_flag(op) ? edge : NULL;
}

static uint32_t successor_number(const weft_edge *edge) { return (uint32_t)(edge - weft_op_edges(edge->owner).items); }

// The value of the flag, if it is a constant or an earlier switch has found it out; or NULL.
static const weft_attr *known_flag(weft_context *context, const weft_op *op) {
  const weft_attr *constant = weft_value_constant(weft_cf_switch_flag(op));
  if (weft_attr_is(constant, WEFT_ATTR_INTEGER))
    return constant;
  const weft_edge *edge = earlier_switch(op);
  return edge && successor_number(edge) ? case_value(context, edge->owner, successor_number(edge) - 1) : NULL;
}

static bool take_known_case(weft_rewriter *rewriter, weft_op *op) {
  weft_context *context = weft_rewriter_context(rewriter);
  uint32_t count = weft_cf_switch_case_dests(op).count;
  const weft_attr *flag = known_flag(context, op);
  for (uint32_t i = 0; flag && i < count; i++)
    if (case_value(context, op, i) == flag)
      return weft_cf_take_successor(rewriter, op, i + 1);
  return (flag || !count) && weft_cf_take_successor(rewriter, op, 0);
}

// The cases of a switch that is being made.
typedef struct cases {
  weft_attr_vector values;
  WEFT_VECTOR(weft_block *) dests;
  WEFT_VECTOR(uint32_t) sizes;
  WEFT_VECTOR(weft_value *) operands;
} cases;

static void add_case(weft_arena *scratch, cases *all, const weft_attr *value, const weft_branch *branch) {
  WEFT_PUSH(scratch, all->values, value);
  WEFT_PUSH(scratch, all->dests, branch->edge->block);
  WEFT_PUSH(scratch, all->sizes, branch->operands.count);
  for (uint32_t i = 0; i < branch->operands.count; i++)
    WEFT_PUSH(scratch, all->operands, branch->operands.items[i].value);
}

static bool replace_cases(weft_rewriter *rewriter, weft_op *op, const cases *kept) {
  weft_builder builder = weft_rewriter_before(rewriter, op);
  weft_context *context = builder.context;
  weft_value *flag = weft_cf_switch_flag(op);
  const weft_type *type = weft_type_vector(context, (weft_shape){(int64_t[]){kept->values.count}, 1}, NULL, flag->type);
  const weft_attr *values =
      type ? weft_attr_dense_of(context, type, (weft_attr_list){kept->values.items, kept->values.count}) : NULL;
  const weft_attr *sizes = weft_attr_i32_array(context, kept->sizes.items, kept->sizes.count);
  weft_value_list defaults = weft_operand_values(context, weft_cf_switch_default_operands(op));
  return !context->heap.exhausted &&
         weft_rewriter_replace_op(
             rewriter, op,
             weft_cf_switch_build(&builder, flag, values, weft_cf_switch_default_dest(op), defaults,
                                  (weft_block_list){kept->dests.items, kept->dests.count},
                                  (weft_value_list){kept->operands.items, kept->operands.count}, sizes));
}

// Adds a value to a set. Returns whether it is new, and false if memory has run out.
static bool is_first(weft_context *context, weft_map *seen, const weft_attr *value) {
  return value && !weft_map_get(seen, value) && weft_map_set(seen, &context->scratch, value, value);
}

// Drops the cases that do as the default does, and those whose value an earlier case or switch has caught.
static bool drop_needless_cases(weft_rewriter *rewriter, weft_op *op) {
  weft_context *context = weft_rewriter_context(rewriter);
  weft_map caught = {0};
  const weft_edge *earlier = earlier_switch(op);
  for (uint32_t i = 0; earlier && !successor_number(earlier) && i < weft_cf_switch_case_dests(earlier->owner).count;
       i++)
    is_first(context, &caught, case_value(context, earlier->owner, i));
  cases kept = {0};
  weft_branch branch = {.op = op};
  weft_branch_next(&branch);
  const weft_branch fallback = branch;
  for (uint32_t i = 0; weft_branch_next(&branch); i++) {
    const weft_attr *value = case_value(context, op, i);
    if (is_first(context, &caught, value) &&
        (branch.edge->block != fallback.edge->block || !weft_cf_same_values(branch.operands, fallback.operands)))
      add_case(&context->scratch, &kept, value, &branch);
  }
  if (context->heap.exhausted || kept.values.count == weft_cf_switch_case_dests(op).count)
    return false;
  return kept.values.count ? replace_cases(rewriter, op, &kept) : weft_cf_take_successor(rewriter, op, 0);
}

bool weft_cf_switch_canonicalize(weft_rewriter *rewriter, weft_op *op) {
  return take_known_case(rewriter, op) || drop_needless_cases(rewriter, op) || weft_cf_skip_empty_blocks(rewriter, op);
}
