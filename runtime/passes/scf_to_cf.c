// scf_to_cf.c: convert-scf-to-cf, which replaces structured control flow with branches.
//
// Lowering an op splits its block in two and puts the blocks of its regions between the halves. A block is scanned from
// its end, so the half that moves holds only the ops since the last split; and an op is lowered before those inside it,
// so a block changes region once. That makes the pass linear.
#include "passes/scf_to_cf.h"

#include "arith.def.h"
#include "cf.def.h"
#include "ir/context.h"
#include "ir/fields.h"
#include "scf.def.h"
#include "weft/pass.h"
#include "weft/verify.h"

// The lowering of one op.
typedef struct lowering {
  weft_context *context;
  weft_op *op;      // the last in its block
  weft_block *rest; // the ops that followed it
} lowering;

static weft_builder at_end(const lowering *self, weft_block *block) {
  return (weft_builder){self->context, block, NULL, self->op->loc};
}

static weft_value *result_of(weft_op *op) { return op ? op->results : NULL; }
static weft_operands operands_of(const weft_op *op) { return (weft_operands){op->operands, op->operand_count}; }

// Lists `first`, unless it is NULL, and then the values of `operands`. The items are NULL if memory runs out.
static weft_value_list list_values(const lowering *self, weft_value *first, weft_operands operands) {
  weft_value **items = WEFT_NEW(&self->context->scratch, weft_value *, operands.count + 1);
  uint32_t count = 0;
  if (items && first)
    items[count++] = first;
  for (uint32_t i = 0; items && i < operands.count; i++)
    items[count++] = operands.items[i].value;
  return (weft_value_list){items, count};
}

// Ends `from` with a branch; returns NULL if memory runs out.
static weft_op *jump(const lowering *self, weft_block *from, weft_block *to, weft_value_list values) {
  weft_builder builder = at_end(self, from);
  return values.items ? weft_cf_br_build(&builder, to, values) : NULL;
}

// Makes an empty block before `next`.
static weft_block *add_block(const lowering *self, weft_block *next) {
  weft_block *block = weft_block_create(self->context, NULL);
  if (block)
    weft_block_move(block, next->region, next);
  return block;
}

// Moves the blocks of a region to before `next`, and returns the first; or `next`, if there is none.
static weft_block *inline_region(weft_region *region, weft_block *next) {
  weft_block *entry = region->first ? region->first : next;
  while (region->first)
    weft_block_move(region->first, next->region, next);
  return entry;
}

// ---- Choices

// Makes the op's results the arguments of a block.
static bool receive_results(const lowering *self, weft_block *join) {
  for (uint32_t i = 0; i < self->op->result_count; i++) {
    weft_value *argument = weft_block_add_argument(self->context, join, self->op->results[i].type, self->op->loc);
    if (!argument)
      return false;
    weft_value_replace_uses(&self->op->results[i], argument);
  }
  return true;
}

// Inlines a region, whose yields become branches to `join`. Returns the block to go to, or NULL if memory runs out.
static weft_block *inline_arm(const lowering *self, weft_region *region, weft_block *join) {
  for (weft_block *block = region->first; block; block = block->next) {
    weft_op *yield = block->last;
    if (!weft_op_is(yield, &weft_scf_yield_info))
      continue;
    if (!jump(self, block, join, list_values(self, NULL, operands_of(yield))))
      return NULL;
    weft_op_erase(self->context, yield);
  }
  return inline_region(region, join);
}

static bool lower_if(const lowering *self) {
  weft_block *join = self->op->result_count ? add_block(self, self->rest) : self->rest;
  if (!join || !receive_results(self, join) ||
      (join != self->rest && !jump(self, join, self->rest, list_values(self, NULL, (weft_operands){0}))))
    return false;
  weft_block *then_block = inline_arm(self, weft_scf_if_then_region(self->op), join);
  weft_block *else_block = inline_arm(self, weft_scf_if_else_region(self->op), join);
  weft_builder builder = at_end(self, self->op->block);
  return weft_cf_cond_br_build(&builder, weft_scf_if_condition(self->op), NULL, then_block, (weft_value_list){0},
                               else_block, (weft_value_list){0}) != NULL;
}

static bool lower_execute_region(const lowering *self) {
  weft_block *entry = inline_arm(self, weft_scf_execute_region_region(self->op), self->rest);
  return receive_results(self, self->rest) &&
         jump(self, self->op->block, entry, list_values(self, NULL, (weft_operands){0}));
}

// Ends the op's block with a switch on all 64 bits of its argument.
static bool build_switch(const lowering *self, weft_block *default_block, weft_block_list blocks) {
  weft_context *context = self->context;
  const weft_attr *cases = weft_scf_index_switch_cases(self->op), *values = NULL;
  if (blocks.count) {
    const weft_type *type = weft_type_vector(context, (weft_shape){&(int64_t){blocks.count}, 1}, NULL, cases->type);
    values = type ? weft_attr_dense(context, type, weft_attr_bytes(cases)) : NULL;
  }
  const uint32_t *sizes = WEFT_NEW(&context->scratch, uint32_t, blocks.count);
  const weft_attr *segments = sizes ? weft_attr_i32_array(context, sizes, blocks.count) : NULL;
  weft_builder builder = at_end(self, self->op->block);
  weft_op *flag = weft_arith_index_cast_build(&builder, weft_scf_index_switch_argument(self->op), cases->type);
  return segments && (values || !blocks.count) &&
         weft_cf_switch_build(&builder, result_of(flag), values, default_block, (weft_value_list){0}, blocks,
                              (weft_value_list){0}, segments);
}

static bool lower_index_switch(const lowering *self) {
  weft_regions regions = weft_scf_index_switch_case_regions(self->op);
  weft_block **blocks = WEFT_NEW(&self->context->scratch, weft_block *, regions.count);
  if (!blocks || !receive_results(self, self->rest))
    return false;
  for (uint32_t i = 0; i < regions.count; i++)
    blocks[i] = inline_arm(self, &regions.items[i], self->rest);
  weft_block *default_block = inline_arm(self, weft_scf_index_switch_default_region(self->op), self->rest);
  return build_switch(self, default_block, (weft_block_list){blocks, regions.count});
}

// ---- Loops

static bool is_llvm_attr(const weft_attr *attr) {
  if (weft_attr_is(attr, WEFT_ATTR_OPAQUE))
    return weft_str_is(weft_attr_bytes(attr->children[0]), "llvm");
  return weft_attr_is(attr, WEFT_ATTR_DIALECT) && strncmp(attr->info->definition.name, "llvm.", strlen("llvm.")) == 0;
}

// Gives a loop's hints for LLVM to the branch that starts its next trip, where LLVM looks for them. `latch` may be
// NULL.
static bool copy_hints(const lowering *self, weft_op *latch) {
  uint32_t count = 0, total = weft_dict_count(self->op->extra);
  weft_named_attr *hints = WEFT_NEW(&self->context->scratch, weft_named_attr, total);
  if (!latch || !hints)
    return false;
  for (uint32_t i = 0; i < total; i++)
    if (is_llvm_attr(weft_dict_entry(self->op->extra, i).value))
      hints[count++] = weft_dict_entry(self->op->extra, i);
  latch->extra = count ? weft_attr_dict(self->context, hints, count) : NULL;
  return !count || latch->extra;
}

// Fills the block whose first argument is the induction variable of a `for`.
static bool build_bound_test(const lowering *self, weft_block *test, weft_block *body) {
  int64_t below = weft_scf_for_unsigned_cmp(self->op) ? WEFT_ARITH_INT_PREDICATE_ULT : WEFT_ARITH_INT_PREDICATE_SLT;
  const weft_attr *predicate =
      weft_attr_integer(self->context, weft_type_integer(self->context, 64, WEFT_SIGNLESS), below);
  if (!predicate)
    return false;
  weft_builder builder = at_end(self, test);
  weft_op *goes_on = weft_arith_cmpi_build(&builder, predicate, test->arguments[0], weft_scf_for_upper_bound(self->op));
  return weft_cf_cond_br_build(&builder, result_of(goes_on), NULL, body, (weft_value_list){0}, self->rest,
                               (weft_value_list){0}) != NULL;
}

// The block of the body keeps its arguments and becomes the test; its ops move to a new one.
static bool lower_for(const lowering *self) {
  weft_op *op = self->op;
  weft_block *test = inline_region(weft_scf_for_body(op), self->rest);
  weft_block *body = weft_block_split(self->context, test, test->first);
  if (!body)
    return false;
  weft_value *induction = test->arguments[0];
  weft_op *yield = body->last;
  weft_builder builder = at_end(self, body);
  weft_value *next = result_of(weft_arith_addi_build(&builder, induction, weft_scf_for_step(op), NULL));
  if (!next || !copy_hints(self, jump(self, body, test, list_values(self, next, operands_of(yield)))) ||
      !jump(self, op->block, test, list_values(self, weft_scf_for_lower_bound(op), weft_scf_for_inits(op))))
    return false;
  weft_op_erase(self->context, yield);
  for (uint32_t i = 0; i < op->result_count; i++)
    weft_value_replace_uses(&op->results[i], test->arguments[i + 1]);
  return build_bound_test(self, test, body);
}

// Whether a block does nothing but yield its arguments.
static bool only_forwards(const weft_block *block) {
  const weft_op *yield = block->last;
  if (block->first != yield || yield->operand_count != block->argument_count)
    return false;
  for (uint32_t i = 0; i < yield->operand_count; i++)
    if (yield->operands[i].value != block->arguments[i])
      return false;
  return true;
}

// Whether a `while` hands on a result of another that is outside it and still to be lowered. If the one result were
// replaced with the other, its uses would be moved again for each loop of a chain.
static bool relays_result(const weft_op *condition) {
  weft_operands values = weft_scf_condition_values(condition);
  for (uint32_t i = 0; i < values.count; i++) {
    const weft_op *source = weft_value_op(values.items[i].value);
    if (source && source->block != condition->block && weft_op_is(source, &weft_scf_while_info))
      return true;
  }
  return false;
}

static bool lower_while(const lowering *self) {
  weft_op *op = self->op;
  weft_block *before = inline_region(weft_scf_while_before(op), self->rest);
  weft_region *second = weft_scf_while_after(op);
  weft_block *after = only_forwards(second->first) ? before : inline_region(second, self->rest);
  weft_op *condition = before->last, *yield = after->last;
  bool passes_results = relays_result(condition);
  if (passes_results && !receive_results(self, self->rest))
    return false;
  weft_value_list values = list_values(self, NULL, weft_scf_condition_values(condition));
  if (!values.items || !jump(self, op->block, before, list_values(self, NULL, operands_of(op))))
    return false;
  weft_builder builder = at_end(self, before);
  weft_op *test = weft_cf_cond_br_build(&builder, weft_scf_condition_condition(condition), NULL, after, values,
                                        self->rest, passes_results ? values : (weft_value_list){0});
  if (!test ||
      !copy_hints(self,
                  after == before ? test : jump(self, after, before, list_values(self, NULL, operands_of(yield)))))
    return false;
  for (uint32_t i = 0; i < op->result_count; i++)
    weft_value_replace_uses(&op->results[i], values.items[i]);
  if (after != before)
    weft_op_erase(self->context, yield);
  weft_op_erase(self->context, condition);
  return true;
}

// ---- Parallel loops, which first become nests of `scf.for`

// Builds the loop over one dimension, with a body that has its arguments and no ops.
static weft_op *build_dimension(const lowering *self, const weft_builder *builder, uint32_t dimension,
                                weft_value_list inits) {
  const weft_op *op = self->op;
  const weft_type **types = WEFT_NEW(&self->context->scratch, const weft_type *, inits.count);
  if (!types || !inits.items)
    return NULL;
  for (uint32_t i = 0; i < inits.count; i++)
    types[i] = inits.items[i]->type;
  weft_value *step = weft_scf_parallel_steps(op).items[dimension].value;
  weft_op *loop = weft_scf_for_build(builder, weft_scf_parallel_lower_bounds(op).items[dimension].value,
                                     weft_scf_parallel_upper_bounds(op).items[dimension].value, step, inits,
                                     (weft_type_list){types, inits.count}, NULL);
  weft_block *body = loop ? weft_block_create(self->context, weft_scf_for_body(loop)) : NULL;
  for (uint32_t i = 0; body && i <= inits.count; i++)
    if (!weft_block_add_argument(self->context, body, i ? types[i - 1] : step->type, op->loc))
      return NULL;
  return body ? loop : NULL;
}

// Moves all but the terminator of one block to the end of another.
static void move_ops(weft_block *from, weft_block *to) {
  while (from->first != from->last)
    weft_op_move(from->first, to, NULL);
}

// Fills the innermost loop with the body of the `parallel`, and then with its reductions.
static bool fill_innermost(const lowering *self, weft_block *inner) {
  weft_block *body = weft_scf_parallel_body(self->op)->first;
  weft_regions reductions = weft_op_regions(body->last);
  weft_value **combined = WEFT_NEW(&self->context->scratch, weft_value *, reductions.count);
  move_ops(body, inner);
  for (uint32_t i = 0; combined && i < reductions.count; i++) {
    weft_block *reduction = reductions.items[i].first;
    weft_value_replace_uses(reduction->arguments[0], inner->arguments[i + 1]);
    weft_value_replace_uses(reduction->arguments[1], body->last->operands[i].value);
    combined[i] = reduction->last->operands[0].value;
    move_ops(reduction, inner);
  }
  weft_builder builder = at_end(self, inner);
  return combined && weft_scf_yield_build(&builder, (weft_value_list){combined, reductions.count});
}

// Hands on the results of a loop of the nest: to the loop round it, or to the users of the `parallel`.
static bool forward_results(const lowering *self, weft_op *loop) {
  if (loop->block == self->op->block) {
    for (uint32_t i = 0; i < loop->result_count; i++)
      weft_value_replace_uses(&self->op->results[i], &loop->results[i]);
    return true;
  }
  weft_value **results = WEFT_NEW(&self->context->scratch, weft_value *, loop->result_count);
  for (uint32_t i = 0; results && i < loop->result_count; i++)
    results[i] = &loop->results[i];
  weft_builder builder = at_end(self, loop->block);
  return results && weft_scf_yield_build(&builder, (weft_value_list){results, loop->result_count});
}

// Builds the nest just before the op, which need not be last in its block.
static bool expand_parallel(const lowering *self) {
  const weft_block *body = weft_scf_parallel_body(self->op)->first;
  weft_builder builder = {self->context, self->op->block, self->op, self->op->loc};
  weft_value_list carried = list_values(self, NULL, weft_scf_parallel_inits(self->op));
  for (uint32_t dimension = 0; dimension < body->argument_count; dimension++) {
    weft_op *loop = build_dimension(self, &builder, dimension, carried);
    if (!loop || !forward_results(self, loop))
      return false;
    builder = at_end(self, weft_scf_for_body(loop)->first);
    weft_value_replace_uses(body->arguments[dimension], builder.block->arguments[0]);
    carried.items = builder.block->arguments + 1;
  }
  return fill_innermost(self, builder.block);
}

bool weft_scf_expand_parallel(weft_context *context, weft_op *op) {
  weft_arena_mark mark = weft_arena_save(&context->scratch);
  bool expanded = expand_parallel(&(lowering){context, op, NULL});
  weft_arena_rewind(&context->scratch, mark);
  if (expanded)
    weft_op_erase(context, op);
  return expanded;
}

// ---- The pass

typedef struct rule {
  const weft_op_info *info;
  bool (*lower)(const lowering *self);
  bool splits_block;
} rule;

static const rule rules[] = {
    {&weft_scf_if_info, lower_if, true},
    {&weft_scf_for_info, lower_for, true},
    {&weft_scf_while_info, lower_while, true},
    {&weft_scf_index_switch_info, lower_index_switch, true},
    {&weft_scf_execute_region_info, lower_execute_region, true},
    {&weft_scf_parallel_info, expand_parallel, false},
};

static const rule *find_rule(const weft_op *op) {
  for (size_t i = 0; op->has_control && i < sizeof rules / sizeof *rules; i++)
    if (weft_op_is(op, rules[i].info))
      return &rules[i];
  return NULL;
}

typedef struct conversion {
  weft_pass *pass;
  weft_arena arena;
  WEFT_VECTOR(weft_block *) blocks; // still to be scanned
} conversion;

static bool queue_blocks(conversion *self, weft_block *first, const weft_block *end) {
  for (weft_block *block = first; block != end; block = block->next)
    if (!WEFT_PUSH(&self->arena, self->blocks, block))
      return false;
  return true;
}

static bool queue_regions(conversion *self, const weft_op *op) {
  weft_regions regions = weft_op_regions(op);
  for (uint32_t i = 0; i < regions.count; i++)
    if (!queue_blocks(self, regions.items[i].first, NULL))
      return false;
  return true;
}

// Lowers an op, but leaves it to be erased.
static bool apply(conversion *self, const rule *chosen, weft_op *op) {
  weft_context *context = self->pass->context;
  if (weft_region_declares(op->block->region, WEFT_REGION_ONE_BLOCK))
    return weft_op_error(context, op, "cannot become branches, as the region of '%s' round it can have only one block",
                         weft_op_name(weft_op_parent(op)));
  lowering job = {context, op, chosen->splits_block ? weft_block_split(context, op->block, op->next) : NULL};
  if (chosen->splits_block && !job.rest)
    return false;
  self->pass->changed_nothing = false;
  weft_arena_mark mark = weft_arena_save(&context->scratch);
  bool lowered = chosen->lower(&job);
  weft_arena_rewind(&context->scratch, mark);
  return lowered && (!job.rest || queue_blocks(self, op->block->next, job.rest));
}

static bool scan_block(conversion *self, const weft_block *block) {
  for (weft_op *op = block->last, *previous; op; op = previous) {
    const rule *found = find_rule(op);
    if (!(found ? apply(self, found, op) : queue_regions(self, op)))
      return false;
    previous = op->previous;
    if (found)
      weft_op_erase(self->pass->context, op);
  }
  return true;
}

bool weft_scf_convert_scf_to_cf_run(weft_pass *pass) {
  conversion self = {.pass = pass, .arena = {.heap = &pass->context->heap}};
  pass->changed_nothing = true;
  bool succeeded = queue_regions(&self, pass->op);
  while (succeeded && self.blocks.count)
    succeeded = scan_block(&self, self.blocks.items[--self.blocks.count]);
  weft_arena_free(&self.arena);
  return succeeded;
}
