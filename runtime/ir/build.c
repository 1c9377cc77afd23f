#include "ir/build.h"

weft_type_list weft_derive_results(const weft_scope *scope, uint32_t *sizes, const weft_field **culprit) {
  const weft_fields *fields = &scope->kind->info->results;
  const weft_type_list *given = scope->types[WEFT_RESULT];
  weft_datum derived[WEFT_FIELD_LIMIT];
  uint32_t total = 0;
  for (uint32_t i = 0; i < fields->count; i++) {
    if (given[i].items) {
      sizes[i] = given[i].count;
    } else {
      const weft_type *repeated = weft_repeated_type(scope, &fields->items[i]);
      derived[i] = repeated ? weft_datum_attr(repeated) : weft_field_types(scope, &fields->items[i]);
      sizes[i] = fields->items[i].cardinality == WEFT_SINGLE ? 1 : derived[i].count;
    }
    total += sizes[i];
  }
  const weft_type **types = weft_arena_allocate(&scope->context->scratch, total * sizeof(weft_type *));
  for (uint32_t i = 0, start = 0; types && i < fields->count; start += sizes[i++]) {
    *culprit = &fields->items[i];
    if (!given[i].items && !weft_datum_to_types(derived[i], sizes[i], types + start))
      return (weft_type_list){0};
    for (uint32_t k = 0; given[i].items && k < sizes[i]; k++)
      types[start + k] = given[i].items[k];
  }
  return (weft_type_list){types, total};
}

// An op under construction, in the scratch arena.
typedef struct assembly {
  weft_arena *scratch;
  WEFT_VECTOR(weft_value *) operands;
  WEFT_VECTOR(weft_block *) successors;
  weft_type_list operand_types[WEFT_FIELD_LIMIT], result_types[WEFT_FIELD_LIMIT];
  uint32_t operand_sizes[WEFT_FIELD_LIMIT], result_sizes[WEFT_FIELD_LIMIT];
  const weft_attr *slots[WEFT_FIELD_LIMIT];
} assembly;

static bool gather_operands(assembly *self, uint32_t field, weft_value_list values) {
  const weft_type **types = WEFT_NEW(self->scratch, const weft_type *, values.count);
  for (uint32_t i = 0; types && i < values.count; i++) {
    if (!values.items[i] || !WEFT_PUSH(self->scratch, self->operands, values.items[i]))
      return false;
    types[i] = values.items[i]->type;
  }
  self->operand_types[field] = (weft_type_list){types, values.count};
  self->operand_sizes[field] = values.count;
  return types != NULL;
}

static bool gather(assembly *self, const weft_op_info *info, const weft_op_fields *fields) {
  for (uint32_t i = 0; i < info->operands.count; i++)
    if (!gather_operands(self, i, fields->operands[i]))
      return false;
  for (uint32_t i = 0; i < info->successors.count; i++)
    for (uint32_t k = 0; k < fields->successors[i].count; k++)
      if (!fields->successors[i].items[k] ||
          !WEFT_PUSH(self->scratch, self->successors, fields->successors[i].items[k]))
        return false;
  for (uint32_t i = 0; i < info->results.count; i++) {
    self->result_types[i] = fields->result_types[i];
    for (uint32_t k = 0; k < fields->result_types[i].count; k++)
      if (!fields->result_types[i].items[k])
        return false;
  }
  for (uint32_t i = 0; i < info->definition.slots.count; i++)
    self->slots[i] = fields->slots[i];
  return true;
}

static weft_op *build(const weft_builder *builder, const weft_op_kind *kind, const weft_op_fields *fields) {
  weft_context *context = builder->context;
  const weft_op_info *info = kind->info;
  assembly *self = weft_arena_allocate(&context->scratch, sizeof *self);
  if (!self)
    return NULL;
  memset(self, 0, offsetof(assembly, operand_types));
  self->scratch = &context->scratch;
  if (!gather(self, info, fields))
    return NULL;
  weft_scope scope = {
      .context = context, .kind = kind, .slots = self->slots, .types = {self->operand_types, self->result_types}};
  const weft_field *culprit;
  weft_type_list result_types = weft_derive_results(&scope, self->result_sizes, &culprit);
  if (!result_types.items || !weft_store_sizes(context, &info->operands, self->operand_sizes, self->slots) ||
      !weft_store_sizes(context, &info->results, self->result_sizes, self->slots))
    return NULL;
  uint32_t region_count = info->regions.count - info->regions.flexible_count + fields->variadic_regions;
  return weft_op_create(context, &(weft_op_parts){.kind = kind,
                                                  .loc = builder->loc,
                                                  .operands = {self->operands.items, self->operands.count},
                                                  .result_types = result_types,
                                                  .slots = self->slots,
                                                  .successors = {self->successors.items, self->successors.count},
                                                  .region_count = region_count});
}

weft_op *weft_op_build(const weft_builder *builder, const weft_op_info *info, const weft_op_fields *fields) {
  weft_arena_mark mark = weft_arena_save(&builder->context->scratch);
  const weft_op_kind *kind = weft_op_kind_of(builder->context, info);
  weft_op *op = kind ? build(builder, kind, fields) : NULL;
  weft_arena_rewind(&builder->context->scratch, mark);
  if (op && builder->block)
    weft_op_move(op, builder->block, builder->next);
  return op;
}
