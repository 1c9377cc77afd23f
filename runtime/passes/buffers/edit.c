#include "passes/buffers/edit.h"

#include "arith.def.h"
#include "cf.def.h"
#include "ir/context.h"
#include "ir/fields.h"
#include "memref.def.h"
#include "passes/arithmetic.h"
#include "rewrite/branches.h"
#include "weft/text.h"

// ---- Buffers

weft_value *weft_buffers_size(const weft_builder *builder, weft_value *buffer, uint32_t dimension) {
  int64_t size = weft_type_shape(buffer->type).sizes[dimension];
  if (size != WEFT_DYNAMIC)
    return weft_make_index(builder, size);
  return weft_op_result(weft_memref_dim_build(builder, buffer, weft_make_index(builder, dimension)));
}

weft_value *weft_buffers_allocate(const weft_builder *builder, const weft_type *type, weft_value *model,
                                  const weft_attr *alignment) {
  weft_arena *scratch = &builder->context->scratch;
  weft_arena_mark mark = weft_arena_save(scratch);
  weft_shape shape = type ? weft_type_shape(type) : (weft_shape){0};
  weft_value **sizes = WEFT_NEW(scratch, weft_value *, shape.rank);
  weft_value_list dynamic = {sizes, 0};
  for (uint32_t i = 0; sizes && i < shape.rank; i++)
    if (shape.sizes[i] == WEFT_DYNAMIC)
      sizes[dynamic.count++] = model ? weft_buffers_size(builder, model, i) : weft_make_index(builder, 0);
  weft_op *made = sizes ? weft_memref_alloc_build(builder, dynamic, (weft_value_list){0}, alignment, type) : NULL;
  weft_arena_rewind(scratch, mark);
  return weft_op_result(made);
}

// Whether a buffer with the identity layout can be cast to a ranked type of its shape.
static bool admits_identity(const weft_type *type) {
  const weft_attr *layout = weft_type_layout(type);
  if (!weft_attr_is(layout, WEFT_ATTR_STRIDED))
    return !layout;
  const int64_t *strides = weft_attr_data(layout);
  weft_shape shape = weft_type_shape(type);
  int64_t stride = 1;
  for (uint32_t i = shape.rank; i--;) {
    if (strides[i] != WEFT_DYNAMIC && strides[i] != stride)
      return false;
    if (stride == WEFT_DYNAMIC || shape.sizes[i] == WEFT_DYNAMIC ||
        __builtin_mul_overflow(stride, shape.sizes[i], &stride))
      stride = WEFT_DYNAMIC;
  }
  return layout->number == WEFT_DYNAMIC || !layout->number;
}

static bool can_allocate(const weft_type *type) { return type->kind == WEFT_TYPE_MEMREF && admits_identity(type); }

weft_value *weft_buffers_clone(const weft_builder *builder, weft_value *buffer, bool copies,
                               const weft_attr *alignment) {
  weft_context *context = builder->context;
  weft_value *source = buffer;
  if (!can_allocate(source->type) && weft_op_is(weft_value_op(source), &weft_memref_cast_info))
    source = weft_memref_cast_source(weft_value_op(source));
  const weft_type *type = source->type;
  if (!can_allocate(type)) {
    weft_report(context, WEFT_ERROR, builder->loc, "a %s has to be copied here, but %s", weft_attr_text(context, type),
                type->kind == WEFT_TYPE_MEMREF ? "a new buffer cannot have its layout" : "its rank is unknown");
    return NULL;
  }
  type = weft_type_memref(context, weft_type_shape(type), type->type, NULL, weft_type_memory_space(type));
  weft_value *clone = weft_buffers_allocate(builder, type, source, alignment);
  if (!clone || (copies && !weft_memref_copy_build(builder, source, clone)))
    return NULL;
  return type == buffer->type ? clone : weft_op_result(weft_memref_cast_build(builder, clone, buffer->type));
}

// ---- Passages

bool weft_passage_builder(weft_flow *flow, weft_flow_passage *passage, weft_builder *builder) {
  weft_op *op = passage->site->op;
  *builder = weft_builder_before(flow->context, op);
  if (!passage->edge || weft_op_has_trait(op, &weft_builtin_jump_info))
    return true;
  if (!passage->detour) {
    if (!(builder->block = passage->detour = weft_block_create(flow->context, NULL)))
      return false;
    weft_block_move(passage->detour, op->block->region, op->block->next);
    builder->next = NULL;
    if (!weft_cf_br_build(builder, passage->target->block, (weft_value_list){0}))
      return false;
    weft_edge_set(passage->edge, passage->detour);
  }
  builder->block = passage->detour;
  builder->next = passage->detour->last;
  return true;
}

static void append_operands(weft_flow *flow, weft_value_vector *all, const weft_op *op, uint32_t first, uint32_t end) {
  for (uint32_t i = first; i < end; i++)
    WEFT_PUSH(&flow->arena, *all, op->operands[i].value);
}

static void append_passed(weft_flow *flow, weft_value_vector *all, const weft_flow_passage *passage) {
  append_operands(flow, all, passage->site->op, passage->first, passage->first + passage->count);
  for (uint32_t i = 0; i < passage->added.count; i++)
    WEFT_PUSH(&flow->arena, *all, passage->added.items[i]);
}

static bool finish_edges(weft_flow *flow, const weft_flow_site *site) {
  weft_value_list *passed = WEFT_NEW(&flow->arena, weft_value_list, site->passage_count);
  bool changes = false;
  for (uint32_t i = 0; passed && i < site->passage_count; i++) {
    const weft_flow_passage *passage = &site->passages[i];
    weft_value_vector all = {0};
    append_passed(flow, &all, passage);
    changes |= passage->detour ? passage->count : passage->added.count;
    if (!passage->detour)
      passed[i] = (weft_value_list){all.items, all.count};
    else if (!weft_op_set_operands(flow->context, passage->detour->last, (weft_value_list){all.items, all.count}))
      return false;
  }
  weft_arena_mark mark = weft_arena_save(&flow->context->scratch);
  bool ok = !flow->context->heap.exhausted && (!changes || weft_branch_set_operands(flow->context, site->op, passed));
  weft_arena_rewind(&flow->context->scratch, mark);
  return ok;
}

// If the op records the sizes of its operand fields, the one that the passage ends with grows.
static bool grow_field(weft_context *context, const weft_flow_passage *passage) {
  const weft_op *op = passage->site->op;
  const weft_fields *fields = &op->kind->info->operands;
  if (fields->flexible_count < 2)
    return true;
  uint32_t sizes[WEFT_FIELD_LIMIT];
  for (uint32_t i = 0; i < fields->count; i++) {
    weft_span span = weft_fields_span(fields, op->operand_count, weft_op_slots(op), i);
    bool grows = span.count && span.start + span.count == passage->first + passage->count;
    sizes[i] = span.count + (grows ? passage->added.count : 0);
  }
  return (weft_op_slots(op)[fields->flexible] = weft_attr_i32_array(context, sizes, fields->count)) != NULL;
}

bool weft_site_finish(weft_flow *flow, const weft_flow_site *site) {
  const weft_flow_passage *passage = site->passages;
  if (passage && passage->edge)
    return finish_edges(flow, site);
  if (!passage || !passage->added.count)
    return true;
  weft_value_vector all = {0};
  append_operands(flow, &all, site->op, 0, passage->first);
  append_passed(flow, &all, passage);
  append_operands(flow, &all, site->op, passage->first + passage->count, site->op->operand_count);
  return !flow->context->heap.exhausted && grow_field(flow->context, passage) &&
         weft_op_set_operands(flow->context, site->op, (weft_value_list){all.items, all.count});
}
