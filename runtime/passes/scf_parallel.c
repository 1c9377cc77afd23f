#include "passes/scf_parallel.h"

#include "ir/context.h"
#include "ir/lists.h"
#include "scf.def.h"

// Builds the loop over one dimension, with a body that has its arguments and no ops.
static weft_op *build_dimension(const weft_builder *builder, const weft_op *op, uint32_t dimension,
                                weft_value_list inits) {
  weft_context *context = builder->context;
  weft_type_list types = weft_value_types(context, inits);
  if (!types.items || !inits.items)
    return NULL;
  weft_value *step = weft_scf_parallel_steps(op).items[dimension].value;
  weft_op *loop =
      weft_scf_for_build(builder, weft_scf_parallel_lower_bounds(op).items[dimension].value,
                         weft_scf_parallel_upper_bounds(op).items[dimension].value, step, inits, types, NULL);
  weft_block *body = loop ? weft_block_create(context, weft_scf_for_body(loop)) : NULL;
  bool has_arguments = body && weft_block_add_argument(context, body, step->type, op->loc) &&
                       weft_block_add_arguments(context, body, types, op->loc);
  return has_arguments ? loop : NULL;
}

// Moves all but the terminator of one block to the end of another.
static void move_ops(weft_block *from, weft_block *to) {
  while (from->first != from->last)
    weft_op_move(from->first, to, NULL);
}

// Fills the innermost loop with the body of the `parallel`, and then with its reductions.
static bool fill_innermost(const weft_builder *inner, weft_block *body) {
  weft_regions reductions = weft_op_regions(body->last);
  weft_value **combined = WEFT_NEW(&inner->context->scratch, weft_value *, reductions.count);
  move_ops(body, inner->block);
  for (uint32_t i = 0; combined && i < reductions.count; i++) {
    weft_block *reduction = reductions.items[i].first;
    weft_value_replace_uses(reduction->arguments[0], inner->block->arguments[i + 1]);
    weft_value_replace_uses(reduction->arguments[1], body->last->operands[i].value);
    combined[i] = reduction->last->operands[0].value;
    move_ops(reduction, inner->block);
  }
  return combined && weft_scf_yield_build(inner, (weft_value_list){combined, reductions.count});
}

// Hands on the results of a loop of the nest: to the loop round it, or to the users of the `parallel`.
static bool forward_results(const weft_builder *builder, weft_op *op, weft_op *loop) {
  if (loop->block == op->block) {
    for (uint32_t i = 0; i < loop->result_count; i++)
      weft_value_replace_uses(&op->results[i], &loop->results[i]);
    return true;
  }
  weft_value_list results = weft_result_values(builder->context, loop);
  return results.items && weft_scf_yield_build(builder, results);
}

static bool build_nest(weft_context *context, weft_op *op) {
  weft_block *body = weft_scf_parallel_body(op)->first;
  weft_builder builder = weft_builder_before(context, op);
  weft_value_list carried = weft_operand_values(context, weft_scf_parallel_inits(op));
  for (uint32_t dimension = 0; dimension < body->argument_count; dimension++) {
    weft_op *loop = build_dimension(&builder, op, dimension, carried);
    if (!loop || !forward_results(&builder, op, loop))
      return false;
    builder = (weft_builder){context, weft_scf_for_body(loop)->first, NULL, op->loc};
    weft_value_replace_uses(body->arguments[dimension], builder.block->arguments[0]);
    carried.items = builder.block->arguments + 1;
  }
  return fill_innermost(&builder, body);
}

bool weft_scf_nest_parallel(weft_context *context, weft_op *op) {
  weft_arena_mark mark = weft_arena_save(&context->scratch);
  bool ok = build_nest(context, op);
  weft_arena_rewind(&context->scratch, mark);
  return ok;
}
