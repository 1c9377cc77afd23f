// statements.c: lowers scf. A statement of C has no results, so each value that a region yields goes through a variable
// that is declared before the statement, assigned at the end of the region, and read after.
#include "c/convert/convert.h"

#include "ir/context.h"
#include "to_emitc.def.h"
#include "weft/text.h"

#include <assert.h>

static bool fits_variable(weft_conversion *conversion, const weft_type *type) {
  const weft_type *converted = weft_conversion_type(conversion, type);
  if (weft_emitc_is_array(converted))
    return weft_conversion_refuse(conversion, "it yields %s, but C cannot assign an array",
                                  weft_attr_text(conversion->context, type));
  return converted != NULL;
}

// After this has passed, nothing but a lack of memory stops a lowering, so it may take the regions apart.
static bool can_lower(weft_conversion *conversion, const weft_op *op) {
  for (uint32_t i = 0; i < op->operand_count; i++)
    if (!fits_variable(conversion, op->operands[i].value->type))
      return false;
  for (uint32_t i = 0; i < op->result_count; i++)
    if (!fits_variable(conversion, op->results[i].type))
      return false;
  return true;
}

// ---- Variables

static weft_value **new_values(weft_conversion *conversion, uint32_t count) {
  return WEFT_NEW(&conversion->context->scratch, weft_value *, count);
}

static weft_value **declare_results(weft_conversion *conversion, weft_op *op) {
  weft_builder builder = weft_conversion_before(conversion, op);
  weft_value **variables = can_lower(conversion, op) ? new_values(conversion, op->result_count) : NULL;
  for (uint32_t i = 0; variables && i < op->result_count; i++)
    if (!(variables[i] = weft_emitc_declare(&builder, weft_conversion_type(conversion, op->results[i].type))))
      return NULL;
  return variables;
}

static bool assign(weft_conversion *conversion, const weft_builder *builder, weft_value **variables,
                   weft_operands values) {
  for (uint32_t i = 0; i < values.count; i++)
    if (!weft_emitc_assign_build(builder, variables[i], weft_conversion_value(conversion, values.items[i].value)))
      return false;
  return true;
}

static bool replace_by_variables(weft_conversion *conversion, weft_op *op, weft_value **variables) {
  weft_builder builder = weft_conversion_before(conversion, op);
  for (uint32_t i = 0; i < op->result_count; i++)
    variables[i] = weft_emitc_read(&builder, variables[i]);
  return weft_conversion_replace(conversion, op, variables);
}

// ---- Regions

// Removes the arguments of a block from `first` on. Their uses get `values`, or what these hold if they are variables.
static bool bind_arguments(weft_conversion *conversion, weft_block *block, uint32_t first, weft_value *const *values) {
  if (!weft_conversion_block(conversion, block, NULL))
    return false;
  weft_builder start = {conversion->context, block, block->first, weft_block_owner(block)->loc};
  for (uint32_t i = 0; i < block->argument_count; i++) {
    block->arguments[i]->mark = i < first;
    if (i < first)
      continue;
    weft_value *value = values[i - first];
    if (weft_attr_is_a(value->type, &weft_emitc_lvalue_type_info) && !(value = weft_emitc_read(&start, value)))
      return false;
    weft_value_replace_uses(block->arguments[i], value);
  }
  weft_block_keep_marked_arguments(conversion->context, block);
  return true;
}

// Moves the block of `from`, if it has one, and makes it assign what it yields.
static bool take_region(weft_conversion *conversion, weft_region *region, weft_region *from, weft_value **variables) {
  if (!from->first)
    return true;
  assert(region && "the new op has the regions of the old");
  weft_region_take(region, from);
  weft_op *yield = region->first->last;
  weft_builder end = weft_conversion_before(conversion, yield);
  if (!assign(conversion, &end, variables, weft_scf_yield_values(yield)) || !weft_emitc_yield_build(&end, NULL))
    return false;
  weft_op_erase(conversion->context, yield);
  return true;
}

// `statement` has the regions of `op`, in the same order.
static bool take_regions(weft_conversion *conversion, weft_op *statement, weft_op *op, weft_value **variables) {
  weft_regions regions = weft_op_regions(op);
  for (uint32_t i = 0; statement && i < regions.count; i++)
    if (!take_region(conversion, &weft_op_regions(statement).items[i], &regions.items[i], variables))
      return false;
  return statement && replace_by_variables(conversion, op, variables);
}

// ---- Choices

bool weft_to_emitc_choice_lower(weft_conversion *conversion, weft_op *op) {
  weft_builder builder = weft_conversion_before(conversion, op);
  weft_value **variables = declare_results(conversion, op);
  return variables && take_regions(conversion, weft_emitc_if_build(&builder, weft_scf_if_condition(op)), op, variables);
}

bool weft_to_emitc_switch_lower(weft_conversion *conversion, weft_op *op) {
  weft_builder builder = weft_conversion_before(conversion, op);
  weft_value **variables = declare_results(conversion, op);
  if (!variables)
    return false;
  weft_op *choice = weft_emitc_switch_build(&builder, weft_conversion_value(conversion, op->operands->value),
                                            weft_scf_index_switch_cases(op), weft_op_regions(op).count - 1);
  return take_regions(conversion, choice, op, variables);
}

// ---- Loops

bool weft_to_emitc_for_loop_lower(weft_conversion *conversion, weft_op *op) {
  weft_builder builder = weft_conversion_before(conversion, op);
  weft_value **variables = declare_results(conversion, op);
  weft_value *const *range =
      variables ? weft_conversion_values(conversion, (weft_operands){op->operands, 3}).items : NULL;
  return range && assign(conversion, &builder, variables, weft_scf_for_inits(op)) &&
         bind_arguments(conversion, weft_scf_for_body(op)->first, 1, variables) &&
         take_regions(conversion, weft_emitc_for_build(&builder, range[0], range[1], range[2]), op, variables);
}

static bool build_test(weft_context *context, weft_op *loop, weft_value *again) {
  weft_builder test = {context, weft_block_create(context, weft_emitc_do_condition(loop)), NULL, loop->loc};
  const weft_type *truth = weft_emitc_lvalue_type_content(again->type);
  weft_op *expression = test.block ? weft_emitc_open_expression(&test, (weft_value_list){&again, 1}, truth) : NULL;
  if (!expression)
    return false;
  weft_builder inside = {context, weft_emitc_expression_body(expression)->first, NULL, loop->loc};
  weft_value *value = weft_emitc_read(&inside, inside.block->arguments[0]);
  return value && weft_emitc_yield_build(&inside, value) && weft_emitc_yield_build(&test, expression->results);
}

// Replaces the `scf.condition` of a `while` by `results = values; again = condition; if (condition) { after }`.
static bool lower_condition(weft_conversion *conversion, weft_op *op, weft_value **results, weft_value **carried,
                            weft_value *again) {
  weft_op *end = weft_scf_while_before(op)->first->last;
  weft_builder builder = weft_conversion_before(conversion, end);
  weft_region *after = weft_scf_while_after(op);
  weft_value *condition = weft_scf_condition_condition(end);
  weft_value_list values = weft_conversion_values(conversion, weft_scf_condition_values(end));
  if (!values.items || !assign(conversion, &builder, results, weft_scf_condition_values(end)) ||
      !weft_emitc_assign_build(&builder, again, condition))
    return false;
  if (after->first->first != after->first->last || op->operand_count) {
    weft_op *choice = weft_emitc_if_build(&builder, condition);
    if (!choice || !bind_arguments(conversion, after->first, 0, values.items) ||
        !take_region(conversion, weft_emitc_if_then_region(choice), after, carried))
      return false;
  }
  weft_op_erase(conversion->context, end);
  return true;
}

bool weft_to_emitc_while_loop_lower(weft_conversion *conversion, weft_op *op) {
  weft_builder builder = weft_conversion_before(conversion, op);
  weft_value **results = declare_results(conversion, op);
  weft_value **carried = results ? new_values(conversion, op->operand_count) : NULL;
  for (uint32_t i = 0; carried && i < op->operand_count; i++) {
    weft_value *first = weft_conversion_value(conversion, op->operands[i].value);
    if (!first || !weft_emitc_assign_build(&builder, carried[i] = weft_emitc_declare(&builder, first->type), first))
      return false;
  }
  weft_value *again =
      carried ? weft_emitc_declare(&builder, weft_type_integer(builder.context, 1, WEFT_SIGNLESS)) : NULL;
  weft_op *loop = again ? weft_emitc_do_build(&builder) : NULL;
  if (!loop || !bind_arguments(conversion, weft_scf_while_before(op)->first, 0, carried) ||
      !lower_condition(conversion, op, results, carried, again) || !build_test(builder.context, loop, again))
    return false;
  weft_region_take(weft_emitc_do_body(loop), weft_scf_while_before(op));
  return replace_by_variables(conversion, op, results);
}
