// build.c: makes the ops that hooks need most, with their usual attributes.
#include "llvm/convert/convert.h"

// An op with at most one result, and no groups whose sizes it must record. `slots` may be NULL.
static weft_op *make(const weft_builder *builder, const weft_op_info *info, weft_value_list operands,
                     const weft_type *result, const weft_attr *const *slots) {
  weft_op_parts parts = {
      weft_op_kind_of(builder->context, info), builder->loc, operands, {&result, result != NULL}, slots,
      .region_count = info->regions.count};
  for (uint32_t i = 0; i < operands.count; i++)
    if (!operands.items[i])
      return NULL;
  bool has_result = result || !info->results.count || info->results.flexible_count;
  weft_op *op = parts.kind && has_result ? weft_op_create(builder->context, &parts) : NULL;
  if (op)
    weft_op_move(op, builder->block, builder->next);
  return op;
}

#define VALUES(...) ((weft_value_list){(weft_value *[]){__VA_ARGS__}, WEFT_COUNT(((weft_value *[]){__VA_ARGS__}))})
#define NO_VALUES ((weft_value_list){0})

// ---- Scalars

static weft_value *make_constant(const weft_builder *builder, const weft_attr *value, const weft_type *type) {
  return value ? weft_op_result(make(builder, &weft_llvm_mlir_constant_info, NO_VALUES, type, &value)) : NULL;
}

weft_value *weft_llvm_make_index(const weft_conversion *conversion, const weft_builder *builder, int64_t value) {
  return make_constant(builder, weft_attr_integer(builder->context, weft_type_index(builder->context), value),
                       weft_llvm_state_of(conversion)->index);
}

weft_value *weft_llvm_make_wide_index(const weft_builder *builder, int64_t value) {
  return make_constant(builder, weft_attr_integer(builder->context, weft_type_index(builder->context), value),
                       weft_type_integer(builder->context, WEFT_INDEX_WIDTH, WEFT_SIGNLESS));
}

weft_value *weft_llvm_make_poison(const weft_builder *builder, const weft_type *type) {
  return weft_op_result(make(builder, &weft_llvm_mlir_poison_info, NO_VALUES, type, NULL));
}

weft_value *weft_llvm_make_binary(const weft_builder *builder, const weft_op_info *info, weft_value *lhs,
                                  weft_value *rhs) {
  return weft_op_result(make(builder, info, VALUES(lhs, rhs), lhs ? lhs->type : NULL, NULL));
}

weft_value *weft_llvm_make_cast(const weft_builder *builder, const weft_op_info *info, weft_value *source,
                                const weft_type *type) {
  return weft_op_result(make(builder, info, VALUES(source), type, NULL));
}

// ---- Aggregates

static const weft_attr *position_attr(weft_context *context, weft_llvm_position position) {
  const weft_attr **indices = WEFT_NEW(&context->scratch, const weft_attr *, position.count);
  const weft_type *type = weft_type_integer(context, 64, WEFT_SIGNLESS);
  for (uint32_t i = 0; indices && i < position.count; i++)
    if (!(indices[i] = weft_attr_integer(context, type, position.indices[i])))
      return NULL;
  return indices ? weft_attr_dense_array(context, type, (weft_attr_list){indices, position.count}) : NULL;
}

weft_value *weft_llvm_make_extract(const weft_builder *builder, weft_value *aggregate, weft_llvm_position position) {
  const weft_attr *at = aggregate ? position_attr(builder->context, position) : NULL;
  const weft_type *type = at ? weft_llvm_type_at(aggregate->type, at) : NULL;
  return weft_op_result(make(builder, &weft_llvm_extractvalue_info, VALUES(aggregate), type, &at));
}

weft_value *weft_llvm_make_insert(const weft_builder *builder, weft_value *aggregate, weft_value *part,
                                  weft_llvm_position position) {
  const weft_attr *at = aggregate ? position_attr(builder->context, position) : NULL;
  return weft_op_result(
      make(builder, &weft_llvm_insertvalue_info, VALUES(aggregate, part), at ? aggregate->type : NULL, &at));
}

// ---- Memory

weft_value *weft_llvm_make_offset(const weft_builder *builder, weft_value *base, const weft_type *element,
                                  weft_value *index, int32_t constant, weft_llvm_no_wrap flags) {
  uint32_t raw = (uint32_t)(index ? WEFT_LLVM_DYNAMIC_INDEX : constant);
  const weft_attr *indices = weft_attr_i32_array(builder->context, &raw, 1);
  if (!indices || !element || (!index && constant == WEFT_LLVM_DYNAMIC_INDEX))
    return NULL;
  return weft_op_result(weft_llvm_getelementptr_build(builder, base, (weft_value_list){&index, index != NULL}, indices,
                                                      element, weft_attr_signless(builder->context, 32, flags)));
}

weft_value *weft_llvm_make_alloca(const weft_builder *builder, const weft_type *element, weft_value *count) {
  const weft_type *pointer = element ? weft_llvm_pointer(builder->context, 0) : NULL;
  return weft_op_result(weft_llvm_alloca_build(builder, count, element, NULL, pointer));
}

weft_value *weft_llvm_make_load(const weft_builder *builder, const weft_type *type, weft_value *address) {
  return weft_op_result(make(builder, &weft_llvm_load_info, VALUES(address), type, NULL));
}

weft_op *weft_llvm_make_store(const weft_builder *builder, weft_value *value, weft_value *address) {
  return make(builder, &weft_llvm_store_info, VALUES(value, address), NULL, NULL);
}

weft_op *weft_llvm_make_memcpy(const weft_builder *builder, weft_value *target, weft_value *source, weft_value *size) {
  const weft_attr *is_volatile = weft_attr_bool(builder->context, false);
  return is_volatile ? make(builder, &weft_llvm_intr_memcpy_info, VALUES(target, source, size), NULL, &is_volatile)
                     : NULL;
}

// ---- Symbols

const weft_attr *weft_llvm_linkage_of(weft_context *context, weft_llvm_linkage linkage) {
  return weft_llvm_linkage_attr_get(context, weft_attr_signless(context, 64, linkage));
}

weft_op *weft_llvm_make_call(const weft_builder *builder, const weft_attr *name, weft_value_list arguments,
                             const weft_type *result) {
  const weft_attr *slots[WEFT_FIELD_LIMIT] = {0}, **sizes = &slots[weft_llvm_call_info.operands.flexible];
  bool ok = (!name || (slots[WEFT_LLVM_CALL_CALLEE_SLOT] = weft_attr_symbol(builder->context, name))) &&
            (slots[WEFT_LLVM_CALL_OP_BUNDLE_SIZES_SLOT] = weft_attr_i32_array(builder->context, NULL, 0)) &&
            (*sizes = weft_attr_i32_array(builder->context, (uint32_t[]){arguments.count, 0}, 2));
  return ok ? make(builder, &weft_llvm_call_info, arguments, result, slots) : NULL;
}

weft_op *weft_llvm_make_function(const weft_builder *builder, const weft_attr *name, const weft_type *type) {
  const weft_attr *slots[WEFT_FIELD_LIMIT] = {
      [WEFT_LLVM_FUNC_SYM_NAME_SLOT] = name, [WEFT_LLVM_FUNC_FUNCTION_TYPE_SLOT] = type};
  return name && type ? make(builder, &weft_llvm_func_info, NO_VALUES, NULL, slots) : NULL;
}

weft_op *weft_llvm_make_global(const weft_builder *builder, const weft_attr *name, const weft_type *type,
                               const weft_attr *value, weft_llvm_linkage linkage, bool is_constant) {
  const weft_attr *slots[WEFT_FIELD_LIMIT] = {
      [WEFT_LLVM_MLIR_GLOBAL_SYM_NAME_SLOT] = name,
      [WEFT_LLVM_MLIR_GLOBAL_GLOBAL_TYPE_SLOT] = type,
      [WEFT_LLVM_MLIR_GLOBAL_VALUE_SLOT] = value,
      [WEFT_LLVM_MLIR_GLOBAL_LINKAGE_SLOT] = weft_llvm_linkage_of(builder->context, linkage),
      [WEFT_LLVM_MLIR_GLOBAL_CONSTANT_SLOT] = is_constant ? weft_attr_unit(builder->context) : NULL};
  return name && type ? make(builder, &weft_llvm_mlir_global_info, NO_VALUES, NULL, slots) : NULL;
}
