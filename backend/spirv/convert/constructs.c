// constructs.c: lowers `scf` to selections and loops.
//
// The blocks of an op's regions move into the construct, and are joined by branches of `cf` on the values as they were
// written. Those are lowered in their turn. Only the arguments of the blocks and the merge are converted here.
#include "spirv/convert/lowering.h"

#include "cf.def.h"
#include "ir/lists.h"
#include "passes/scf_to_cf.h"
#include "scf.def.h"

typedef struct construct {
  weft_conversion *conversion;
  weft_context *context;
  weft_op *old, *op;
  weft_block *entry, *merge;
} construct;

static const weft_value_list no_values = {(weft_value *const[]){NULL}, 0};

static weft_builder at_end(const construct *self, weft_block *block) {
  return (weft_builder){self->context, block, NULL, self->old->loc};
}

static weft_value_list operands_from(const construct *self, const weft_op *op, uint32_t first) {
  return weft_operand_values(self->context, (weft_operands){op->operands + first, op->operand_count - first});
}

// Makes the construct, with an entry block and a merge block. It declines unless every operand has a type too, so after
// this only memory can run out.
static bool begin(construct *self, weft_conversion *conversion, weft_op *old, bool is_loop) {
  weft_builder builder = weft_conversion_before(conversion, old);
  weft_type_list types = weft_conversion_result_types(conversion, old);
  for (uint32_t i = 0; i < old->operand_count; i++)
    if (!weft_conversion_type(conversion, old->operands[i].value->type))
      return false;
  if (!types.items)
    return false;
  weft_op *op = is_loop ? weft_spirv_mlir_loop_build(&builder, types, NULL)
                        : weft_spirv_mlir_selection_build(&builder, types, NULL);
  *self = (construct){conversion, conversion->context, old, op, NULL, NULL};
  return op && (self->entry = weft_block_create(self->context, weft_op_regions(op).items)) &&
         (self->merge = weft_block_create(self->context, weft_op_regions(op).items));
}

// Moves a block, which may be NULL, to just before the merge block.
static weft_block *place(const construct *self, weft_block *block) {
  if (block)
    weft_block_move(block, self->merge->region, self->merge);
  return block;
}

static bool jump(const construct *self, weft_block *from, weft_block *to, weft_value_list values) {
  weft_builder builder = at_end(self, from);
  return from && values.items && weft_cf_br_build(&builder, to, values);
}

static bool finish(const construct *self, weft_value_list results) {
  weft_value **converted = WEFT_NEW(&self->context->scratch, weft_value *, results.count);
  weft_builder builder = at_end(self, self->merge);
  for (uint32_t i = 0; converted && i < results.count; i++)
    converted[i] = weft_conversion_value(self->conversion, results.items[i]);
  bool ok = converted && weft_spirv_mlir_merge_build(&builder, (weft_value_list){converted, results.count});
  for (weft_block *block = self->entry; ok && block; block = block->next)
    ok = weft_conversion_block(self->conversion, block, NULL);
  return ok && weft_conversion_replace_op(self->conversion, self->old, self->op);
}

// ---- Choices

// The block to go to for a region, whose yield becomes a branch to the merge block. NULL if memory runs out.
static weft_block *add_arm(const construct *self, const weft_region *region) {
  weft_block *arm = place(self, region->first);
  if (!arm || !weft_op_is(arm->last, &weft_scf_yield_info))
    return arm ? arm : self->merge;
  weft_op *yield = arm->last;
  if (!jump(self, arm, self->merge, operands_from(self, yield, 0)))
    return NULL;
  weft_op_erase(self->context, yield);
  return arm;
}

static bool finish_choice(const construct *self) {
  return weft_block_add_arguments(self->context, self->merge, weft_result_types(self->context, self->op),
                                  self->old->loc) &&
         finish(self, (weft_value_list){self->merge->arguments, self->merge->argument_count});
}

bool weft_to_spirv_selection_lower(weft_conversion *conversion, weft_op *op) {
  construct self;
  if (!begin(&self, conversion, op, false))
    return false;
  weft_block *then_block = add_arm(&self, weft_scf_if_then_region(op));
  weft_block *else_block = add_arm(&self, weft_scf_if_else_region(op));
  weft_builder builder = at_end(&self, self.entry);
  return weft_cf_cond_br_build(&builder, weft_scf_if_condition(op), NULL, then_block, no_values, else_block,
                               no_values) &&
         finish_choice(&self);
}

// The first region is the default, and each of `literals` leads to one of the others.
static bool finish_switch(const construct *self, weft_value *selector, const weft_attr *literals) {
  weft_regions regions = weft_op_regions(self->old);
  weft_block **arms = WEFT_NEW(&self->context->scratch, weft_block *, regions.count);
  const uint32_t *sizes = WEFT_NEW(&self->context->scratch, uint32_t, regions.count);
  const weft_attr *segments = sizes ? weft_attr_i32_array(self->context, sizes, regions.count - 1) : NULL;
  if (!arms || !segments)
    return false;
  for (uint32_t i = 0; i < regions.count; i++)
    arms[i] = add_arm(self, &regions.items[i]);
  weft_builder builder = at_end(self, self->entry);
  return weft_spirv_switch_build(&builder, selector, literals, arms[0], no_values,
                                 (weft_block_list){arms + 1, regions.count - 1}, no_values, segments) &&
         finish_choice(self);
}

bool weft_to_spirv_index_switch_lower(weft_conversion *conversion, weft_op *op) {
  weft_context *context = conversion->context;
  weft_value *selector = weft_conversion_value(conversion, weft_scf_index_switch_argument(op));
  const weft_attr *cases = weft_scf_index_switch_cases(op), *literals = NULL;
  int64_t count = (int64_t)weft_attr_length(cases);
  const weft_attr **items = selector ? WEFT_NEW(&context->scratch, const weft_attr *, (size_t)count) : NULL;
  if (!items)
    return false;
  for (int64_t i = 0; i < count; i++) {
    int64_t value = weft_attr_int_item(cases, (size_t)i);
    if (weft_type_width(selector->type) == 32 && (value < INT32_MIN || value > UINT32_MAX))
      return weft_conversion_refuse(conversion, "the case %lld does not fit an index of 32 bits", (long long)value);
    if (!(items[i] = weft_attr_integer(context, selector->type, value)))
      return false;
  }
  const weft_type *type = count ? weft_type_vector(context, (weft_shape){&count, 1}, NULL, selector->type) : NULL;
  if (type)
    literals = weft_attr_dense_of(context, type, (weft_attr_list){items, (uint32_t)count});
  construct self;
  return (literals || !count) && begin(&self, conversion, op, false) && finish_switch(&self, selector, literals);
}

// A switch with no cases, which keeps its merge block in place even if the region is never left.
bool weft_to_spirv_execute_region_lower(weft_conversion *conversion, weft_op *op) {
  const weft_region *region = weft_scf_execute_region_region(op);
  if (region->first != region->last)
    return weft_conversion_refuse(conversion, "it has several blocks");
  weft_builder builder = weft_conversion_before(conversion, op);
  weft_value *zero = weft_spirv_splat(&builder, weft_type_integer(builder.context, 32, WEFT_SIGNLESS), 0);
  construct self;
  return zero && begin(&self, conversion, op, false) && finish_switch(&self, zero, NULL);
}

// ---- Loops

// Ends the header with the test, and the body with a branch to a continue block, which passes `next` to the header.
static bool finish_loop(const construct *self, weft_value *goes_on, weft_block *body, weft_value_list next,
                        weft_value_list results) {
  weft_block *header = self->entry->next, *latch = place(self, weft_block_create(self->context, NULL));
  weft_builder builder = at_end(self, header);
  weft_value_list passed = body->argument_count ? results : no_values;
  return results.items && weft_cf_cond_br_build(&builder, goes_on, NULL, body, passed, self->merge, no_values) &&
         jump(self, body, latch, no_values) && jump(self, latch, header, next) && finish(self, results);
}

bool weft_to_spirv_loop_lower(weft_conversion *conversion, weft_op *op) {
  construct self;
  if (!begin(&self, conversion, op, true))
    return false;
  weft_block *header = place(&self, weft_scf_while_before(op)->first);
  weft_block *body = place(&self, weft_scf_while_after(op)->first);
  weft_value *goes_on = weft_scf_condition_condition(header->last);
  weft_value_list results = operands_from(&self, header->last, 1), next = operands_from(&self, body->last, 0);
  weft_op_erase(self.context, header->last);
  weft_op_erase(self.context, body->last);
  return jump(&self, self.entry, header, operands_from(&self, op, 0)) &&
         finish_loop(&self, goes_on, body, next, results);
}

bool weft_to_spirv_counted_loop_lower(weft_conversion *conversion, weft_op *op) {
  construct self;
  if (!begin(&self, conversion, op, true))
    return false;
  weft_block *header = place(&self, weft_scf_for_body(op)->first);
  weft_scf_loop loop;
  return weft_scf_open_for(self.context, op, header, &loop) && jump(&self, self.entry, header, loop.first) &&
         finish_loop(&self, loop.goes_on, loop.body, loop.next,
                     (weft_value_list){header->arguments + 1, op->result_count});
}
