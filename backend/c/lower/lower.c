// lower.c: runs the lowerings of c11.def, with those that the user's dialects have to `emitc`.
//
// The builtin types that C has stay as they are, and so do the ops that it has statements for. Those are only made
// again if they mention a type of the user's.
#include "c/lower/lower.h"

#include "builtin.def.h"
#include "c/types.h"
#include "c11.def.h"
#include "convert/reconcile.h"
#include "ir/context.h"
#include "ir/layout.h"
#include "ir/lists.h"
#include "passes/buffers/lower.h"
#include "rewrite/dead_code.h"
#include "weft/conversion.h"
#include "weft/internal/rules.h"
#include "weft/verify.h"

// ---- Types

static const weft_type *convert_memref(weft_conversion *conversion, const weft_type *type) {
  if (!weft_layout_of(conversion->context, type).strides)
    return NULL;
  return weft_type_with_element(conversion->context, type, weft_conversion_type(conversion, type->type));
}

static const weft_type *convert_type(weft_conversion *conversion, const weft_type *type) {
  switch (type->kind) {
  case WEFT_TYPE_INDEX: return type;
  case WEFT_TYPE_INTEGER: return weft_c_has_integer(type) ? type : NULL;
  case WEFT_TYPE_FLOAT: return type->number == WEFT_F32 || type->number == WEFT_F64 ? type : NULL;
  case WEFT_TYPE_MEMREF: return convert_memref(conversion, type);
  case WEFT_TYPE_DIALECT: return weft_c_is_of_emitc(type) ? type : NULL;
  case WEFT_TYPE_FUNCTION: {
    weft_type_list inputs = weft_conversion_types(conversion, weft_type_inputs(type));
    weft_type_list results = weft_conversion_types(conversion, weft_type_results(type));
    return inputs.items && results.items ? weft_type_function(conversion->context, inputs, results) : NULL;
  }
  default: return NULL;
  }
}

// ---- The ops that stay

static bool stays(weft_conversion *conversion, const weft_type *type) {
  return weft_conversion_type(conversion, type) == type;
}

static bool has_c_types(weft_conversion *conversion, const weft_op *op) {
  bool has = true;
  for (uint32_t i = 0; has && i < op->operand_count; i++)
    has = stays(conversion, op->operands[i].value->type);
  for (uint32_t i = 0; has && i < op->result_count; i++)
    has = stays(conversion, op->results[i].type);
  for (uint32_t i = 0; has && i < op->kind->slot_count; i++)
    has = !weft_op_slots(op)[i] || !weft_attr_is_type(weft_op_slots(op)[i]) || stays(conversion, weft_op_slots(op)[i]);
  for (uint32_t i = 0; i < weft_op_regions(op).count; i++)
    for (const weft_block *block = weft_op_regions(op).items[i].first; block; block = block->next)
      for (uint32_t k = 0; has && k < block->argument_count; k++)
        has = stays(conversion, block->arguments[k]->type);
  return has;
}

// The writer takes those whose lowering only changes their types, and says so itself if it has no type for one.
static bool may_stay(const weft_op *op) {
  for (uint32_t i = 0; i < weft_c11_dialect.lowerings.count; i++)
    if (weft_c11_dialect.lowerings.items[i]->op == op->kind->info)
      return weft_c11_dialect.lowerings.items[i]->lower_op == weft_c11_retype_lower;
  return op->kind->dialect == &weft_c11_dialect;
}

static bool convert_blocks(weft_conversion *conversion, const weft_op *op, bool is_trial) {
  for (uint32_t i = 0; i < weft_op_regions(op).count; i++) {
    for (weft_block *block = weft_op_regions(op).items[i].first; block; block = block->next) {
      for (uint32_t k = 0; k < block->argument_count; k++)
        if (!weft_conversion_type(conversion, block->arguments[k]->type))
          return false;
      if (!is_trial && !weft_conversion_block(conversion, block, NULL))
        return false;
    }
  }
  return true;
}

bool weft_c11_retype_lower(weft_conversion *conversion, weft_op *op) {
  if (has_c_types(conversion, op))
    return false;
  weft_context *context = conversion->context;
  const weft_attr *slots[WEFT_FIELD_LIMIT];
  for (uint32_t i = 0; i < op->kind->slot_count; i++)
    if ((slots[i] = weft_op_slots(op)[i]) && weft_attr_is_type(slots[i]) &&
        !(slots[i] = weft_conversion_type(conversion, slots[i])))
      return false;
  weft_op_parts parts = weft_op_parts_of(context, op);
  parts.operands = weft_conversion_values(conversion, weft_op_operands(op));
  parts.result_types = weft_conversion_result_types(conversion, op);
  parts.slots = slots;
  bool can = parts.operands.items && parts.result_types.items && convert_blocks(conversion, op, true);
  weft_op *made = can ? weft_op_remake(context, op, &parts) : NULL;
  return made && convert_blocks(conversion, made, false) && weft_conversion_replace_op(conversion, op, made);
}

// Lowers nothing, but has the error name the type that is in the way.
static bool find_stuck_type(weft_conversion *conversion, weft_op *op) {
  has_c_types(conversion, op);
  return false;
}

// ---- A module

static bool erase_dead_code(weft_context *context, weft_op *module) {
  weft_erase_unreachable_blocks(context, module);
  weft_erase_dead_cycles(context, module);
  return !context->heap.exhausted;
}

// A conversion to emitc that has run before leaves casts between `index` and its own sizes, which C can do.
static bool settle_cast(weft_context *context, weft_op *cast) {
  weft_value *source = cast->operand_count == 1 && cast->result_count == 1 ? cast->operands->value : NULL;
  const weft_type *type = source ? cast->results->type : NULL;
  const weft_type *other = !source                                 ? NULL
                           : type->kind == WEFT_TYPE_INDEX         ? source->type
                           : source->type->kind == WEFT_TYPE_INDEX ? type
                                                                   : NULL;
  if (!weft_attr_is_a(other, &weft_emitc_size_t_type_info) && !weft_attr_is_a(other, &weft_emitc_ptrdiff_t_type_info))
    return weft_op_error(context, cast, "cannot be written as C: no lowering has taken its place");
  weft_op *made = weft_emitc_cast_build(&(weft_builder){context, cast->block, cast, cast->loc}, source, type);
  if (!made)
    return false;
  weft_value_replace_uses(cast->results, made->results);
  weft_op_erase(context, cast);
  return true;
}

static bool settle_casts(weft_context *context, weft_op *module) {
  for (weft_op *op = module, *next; op; op = next) {
    next = weft_walk_next(module, op);
    if (weft_op_is(op, &weft_builtin_unrealized_conversion_cast_info) && !settle_cast(context, op))
      return false;
  }
  return true;
}

bool weft_c_lower(weft_context *context, weft_op *module) {
  if (!weft_op_is(module, &weft_builtin_module_info))
    return weft_op_error(context, module, "cannot be written as C: it is not a module");
  weft_c_lowering state = {.arena.heap = &context->heap};
  weft_conversion conversion = {context,
                                &weft_emitc_dialect,
                                .demand = WEFT_CONVERSION_FULL,
                                .refinement = &weft_c11_dialect,
                                .may_stay = may_stay,
                                .convert_type = convert_type,
                                .fallback = find_stuck_type,
                                .state = &state};
  bool ok = weft_buffers_lower(context, module) && weft_context_add_dialect(context, &weft_c11_dialect) &&
            erase_dead_code(context, module);
  for (const weft_op *op = module; ok && op; op = weft_walk_next(module, op))
    if (weft_op_is(op, &weft_memref_view_info))
      state.viewed |= weft_c_element_bits(op->results->type->type);
  ok = ok && weft_conversion_run(&conversion, module) && weft_reconcile_casts(context, module) &&
       erase_dead_code(context, module) && settle_casts(context, module) && weft_verify(context, module);
  weft_arena_free(&state.arena);
  return ok;
}
