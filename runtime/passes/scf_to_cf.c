// scf_to_cf.c: convert-scf-to-cf, which replaces structured control flow with branches.
//
// Lowering an op splits its block in two and puts the blocks of its regions between the halves. A block is scanned from
// its end, so the half that moves holds only the ops since the last split; and an op is lowered before those inside it,
// so a block changes region once. That makes the pass linear.
#include "passes/scf_to_cf.h"

#include "cf.def.h"
#include "ir/context.h"
#include "ir/fields.h"
#include "ir/lists.h"
#include "passes/arithmetic.h"
#include "passes/scf_parallel.h"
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

static const weft_value_list no_values = {(weft_value *const[]){NULL}, 0};

static weft_value_list operands_of(const lowering *self, const weft_op *op) {
  return weft_operand_values(self->context, weft_op_operands(op));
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

// Inlines a region, whose yields become branches to `join`. Returns the block to go to, or NULL if memory runs out.
static weft_block *inline_arm(const lowering *self, weft_region *region, weft_block *join) {
  for (weft_block *block = region->first; block; block = block->next) {
    weft_op *yield = block->last;
    if (!weft_op_is(yield, &weft_scf_yield_info))
      continue;
    if (!jump(self, block, join, operands_of(self, yield)))
      return NULL;
    weft_op_erase(self->context, yield);
  }
  return inline_region(region, join);
}

static bool lower_if(const lowering *self) {
  weft_block *join = self->op->result_count ? add_block(self, self->rest) : self->rest;
  if (!join || !weft_block_take_results(self->context, join, self->op) ||
      (join != self->rest && !jump(self, join, self->rest, no_values)))
    return false;
  weft_block *then_block = inline_arm(self, weft_scf_if_then_region(self->op), join);
  weft_block *else_block = inline_arm(self, weft_scf_if_else_region(self->op), join);
  weft_builder builder = at_end(self, self->op->block);
  return weft_cf_cond_br_build(&builder, weft_scf_if_condition(self->op), NULL, then_block, no_values, else_block,
                               no_values) != NULL;
}

static bool lower_execute_region(const lowering *self) {
  weft_block *entry = inline_arm(self, weft_scf_execute_region_region(self->op), self->rest);
  return weft_block_take_results(self->context, self->rest, self->op) && jump(self, self->op->block, entry, no_values);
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
         weft_cf_switch_build(&builder, weft_op_result(flag), values, default_block, no_values, blocks, no_values,
                              segments);
}

static bool lower_index_switch(const lowering *self) {
  weft_regions regions = weft_scf_index_switch_case_regions(self->op);
  weft_block **blocks = WEFT_NEW(&self->context->scratch, weft_block *, regions.count);
  if (!blocks || !weft_block_take_results(self->context, self->rest, self->op))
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

bool weft_scf_open_for(weft_context *context, const weft_op *op, weft_block *header, weft_scf_loop *loop) {
  if (!(loop->body = weft_block_split(context, header, header->first)))
    return false;
  weft_value *induction = header->arguments[0];
  weft_op *yield = loop->body->last;
  weft_builder builder = {context, loop->body, NULL, op->loc};
  weft_value *sum = weft_op_result(weft_arith_addi_build(&builder, induction, weft_scf_for_step(op), NULL));
  loop->next = weft_operand_values_after(context, sum, weft_scf_yield_values(yield));
  loop->first = weft_operand_values_after(context, weft_scf_for_lower_bound(op), weft_scf_for_inits(op));
  weft_op_erase(context, yield);
  builder.block = header;
  weft_arith_int_predicate below =
      weft_scf_for_unsigned_cmp(op) ? WEFT_ARITH_INT_PREDICATE_ULT : WEFT_ARITH_INT_PREDICATE_SLT;
  loop->goes_on = weft_make_comparison(&builder, below, induction, weft_scf_for_upper_bound(op));
  return loop->goes_on && loop->first.items && loop->next.items;
}

static bool lower_for(const lowering *self) {
  weft_op *op = self->op;
  weft_block *header = inline_region(weft_scf_for_body(op), self->rest);
  weft_scf_loop loop;
  if (!weft_scf_open_for(self->context, op, header, &loop) ||
      !copy_hints(self, jump(self, loop.body, header, loop.next)) || !jump(self, op->block, header, loop.first))
    return false;
  for (uint32_t i = 0; i < op->result_count; i++)
    weft_value_replace_uses(&op->results[i], header->arguments[i + 1]);
  weft_builder builder = at_end(self, header);
  return weft_cf_cond_br_build(&builder, loop.goes_on, NULL, loop.body, no_values, self->rest, no_values) != NULL;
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
  if (passes_results && !weft_block_take_results(self->context, self->rest, self->op))
    return false;
  weft_value_list values = weft_operand_values(self->context, weft_scf_condition_values(condition));
  if (!values.items || !jump(self, op->block, before, operands_of(self, op)))
    return false;
  weft_builder builder = at_end(self, before);
  weft_op *test = weft_cf_cond_br_build(&builder, weft_scf_condition_condition(condition), NULL, after, values,
                                        self->rest, passes_results ? values : no_values);
  if (!test || !copy_hints(self, after == before ? test : jump(self, after, before, operands_of(self, yield))))
    return false;
  for (uint32_t i = 0; i < op->result_count; i++)
    weft_value_replace_uses(&op->results[i], values.items[i]);
  if (after != before)
    weft_op_erase(self->context, yield);
  weft_op_erase(self->context, condition);
  return true;
}

static bool lower_parallel(const lowering *self) { return weft_scf_nest_parallel(self->context, self->op); }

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
    {&weft_scf_parallel_info, lower_parallel, false},
};

static const rule *find_rule(const weft_op *op) {
  for (size_t i = 0; op->has_control && i < WEFT_COUNT(rules); i++)
    if (weft_op_is(op, rules[i].info))
      return &rules[i];
  return NULL;
}

typedef struct conversion {
  weft_pass *pass;
  bool spares_single_blocks;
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
    if (found && self->spares_single_blocks && weft_region_declares(block->region, WEFT_REGION_ONE_BLOCK))
      found = NULL;
    if (!(found ? apply(self, found, op) : queue_regions(self, op)))
      return false;
    previous = op->previous;
    if (found)
      weft_op_erase(self->pass->context, op);
  }
  return true;
}

bool weft_scf_to_branches(weft_pass *pass, bool spares_single_blocks) {
  conversion self = {pass, spares_single_blocks, .arena.heap = &pass->context->heap};
  pass->changed_nothing = true;
  bool succeeded = queue_regions(&self, pass->op);
  while (succeeded && self.blocks.count)
    succeeded = scan_block(&self, self.blocks.items[--self.blocks.count]);
  weft_arena_free(&self.arena);
  return succeeded;
}

bool weft_scf_convert_scf_to_cf_run(weft_pass *pass) { return weft_scf_to_branches(pass, false); }
