// output.c: takes a module to the ops that the writer knows.
//
// The steps are to choose an environment; to lift branches to `scf`, if it wants structure; and to convert everything.
#include "spirv/write/output.h"

#include "builtin.def.h"
#include "cf.def.h"
#include "convert/reconcile.h"
#include "ir/lists.h"
#include "passes/lift/graph.h"
#include "passes/scf_parallel.h"
#include "scf.def.h"
#include "spirv/write/writer.h"
#include "ub.def.h"
#include "weft/verify.h"

// ---- The environment

// Vulkan 1.1, on a device that has every width. NULL if memory runs out.
static const weft_attr *default_triple(weft_context *context) {
  static const int64_t capabilities[] = {
      WEFT_SPIRV_CAPABILITY_SHADER,
      WEFT_SPIRV_CAPABILITY_INT8,
      WEFT_SPIRV_CAPABILITY_INT16,
      WEFT_SPIRV_CAPABILITY_INT64,
      WEFT_SPIRV_CAPABILITY_FLOAT16,
      WEFT_SPIRV_CAPABILITY_FLOAT64,
      WEFT_SPIRV_CAPABILITY_UNIFORM_AND_STORAGE_BUFFER8BIT_ACCESS,
      WEFT_SPIRV_CAPABILITY_STORAGE_PUSH_CONSTANT8,
      WEFT_SPIRV_CAPABILITY_STORAGE_UNIFORM16,
      WEFT_SPIRV_CAPABILITY_STORAGE_PUSH_CONSTANT16,
      WEFT_SPIRV_CAPABILITY_STORAGE_INPUT_OUTPUT16,
      WEFT_SPIRV_CAPABILITY_VARIABLE_POINTERS,
  };
  static const int64_t extension = WEFT_SPIRV_EXTENSION_SPV_KHR_8BIT_STORAGE;
  return weft_spirv_triple(context, WEFT_SPIRV_VERSION_V1_3, (weft_spirv_cases){capabilities, WEFT_COUNT(capabilities)},
                           (weft_spirv_cases){&extension, 1});
}

static const weft_attr *choose_triple(weft_context *context, const weft_op *module) {
  const weft_attr *triple = weft_op_is(module, &weft_spirv_module_info) ? weft_spirv_module_vce_triple(module) : NULL;
  if (!triple)
    triple = weft_spirv_triple_of(module);
  return triple ? triple : default_triple(context);
}

static bool mentions_index(const weft_attr *attr) { return attr && (attr->kinds & WEFT_KIND_BIT(WEFT_TYPE_INDEX)); }

// Lifting makes indices too, but they are small, and should not be why a module needs Int64. Nor can `index` be wide if
// an earlier conversion has made some of it narrow.
static bool wants_wide_index(weft_context *context, const weft_op *module) {
  const weft_op_kind *cast = weft_cast_kind(context);
  bool has_index = false;
  for (const weft_op *op = module; op; op = weft_walk_next(module, op)) {
    bool is_here = mentions_index(weft_op_attr(op, WEFT_STR("function_type")));
    for (uint32_t i = 0; i < op->result_count; i++)
      is_here |= mentions_index(op->results[i].type);
    for (uint32_t i = 0; i < op->operand_count; i++)
      is_here |= mentions_index(op->operands[i].value->type);
    if (is_here && op->kind == cast)
      return false;
    has_index |= is_here;
  }
  return has_index;
}

// ---- Structure

// Lifting knows only the ops of `cf` and `ub`, so a function that has been converted gets those back.
static const struct {
  const weft_op_info *lowered, *original;
} terminators[] = {
    {&weft_spirv_branch_info, &weft_cf_br_info},
    {&weft_spirv_branch_conditional_info, &weft_cf_cond_br_info},
    {&weft_spirv_switch_info, &weft_cf_switch_info},
    {&weft_spirv_unreachable_info, &weft_ub_unreachable_info},
};

// The two ops have the same operands and successors. Lifting has no use for weights.
static bool replace_terminator(weft_context *context, weft_op *op, const weft_op_info *info) {
  static const char *const names[][2] = {{"operandSegmentSizes", "operandSegmentSizes"},
                                         {"case_operand_segments", "case_operand_segments"},
                                         {"literals", "case_values"}};
  weft_op_parts parts = {weft_op_kind_of(context, info), op->loc, weft_operand_values(context, weft_op_operands(op)),
                         .successors = weft_successor_blocks(context, op)};
  weft_op *original = parts.kind ? weft_op_remake(context, op, &parts) : NULL;
  if (!original)
    return false;
  for (size_t i = 0; i < WEFT_COUNT(names); i++) {
    int slot = weft_op_kind_find_slot(parts.kind, weft_str_of(names[i][1]));
    if (slot >= 0)
      weft_op_slots(original)[slot] = weft_op_attr(op, weft_str_of(names[i][0]));
  }
  weft_op_erase(context, op);
  return true;
}

static bool lift(weft_context *context, weft_region *region) {
  weft_arena_mark mark = weft_arena_save(&context->scratch);
  bool ok = true;
  for (const weft_block *block = region->first; block; block = block->next)
    for (size_t i = 0; ok && i < WEFT_COUNT(terminators); i++)
      ok = !weft_op_is(block->last, terminators[i].lowered) ||
           replace_terminator(context, block->last, terminators[i].original);
  weft_arena_rewind(&context->scratch, mark);
  return ok && weft_lift_region(context, region);
}

static bool must_lift(const weft_op *op, const weft_region *region, bool is_shader) {
  return region && region->first != region->last &&
         (weft_op_is(op, &weft_scf_execute_region_info) ||
          (is_shader && weft_op_implements(op, &weft_builtin_func_like_info)));
}

static bool structure(weft_context *context, weft_op *module, bool is_shader) {
  for (weft_op *op = weft_walk_up_first(module), *next; op; op = next) {
    next = weft_walk_up_next(module, op);
    weft_region *region = weft_regions_first(weft_op_regions(op));
    if (must_lift(op, region, is_shader) && !lift(context, region))
      return false;
    if (weft_op_is(op, &weft_scf_parallel_info)) {
      if (!weft_scf_nest_parallel(context, op))
        return false;
      weft_op_erase(context, op);
    }
  }
  return weft_lift_check_depth(context, module);
}

bool weft_spirv_emit(weft_context *context, weft_op *module, weft_sink sink) {
  if (!weft_op_is(module, &weft_builtin_module_info))
    return weft_op_error(context, module, "cannot be written as SPIR-V: it is not a module");
  const weft_block *body = weft_builtin_module_body(module)->first;
  if (body->first == body->last && weft_op_is(body->first, &weft_spirv_module_info))
    module = body->first;
  const weft_attr *triple = choose_triple(context, module);
  if (!triple)
    return weft_context_finish(context, false);
  weft_spirv_options options = {triple, .demand = WEFT_CONVERSION_FULL, .emulates_narrow_types = true,
                                .emulates_small_floats = weft_spirv_has_capability(triple, WEFT_SPIRV_CAPABILITY_INT8),
                                .has_wide_index = weft_spirv_has_capability(triple, WEFT_SPIRV_CAPABILITY_INT64) &&
                                                  wants_wide_index(context, module)};
  bool is_shader = weft_spirv_has_capability(triple, WEFT_SPIRV_CAPABILITY_SHADER);
  return weft_context_finish(context, structure(context, module, is_shader) &&
                                          weft_spirv_convert(context, module, &options) &&
                                          weft_reconcile_casts(context, module) && weft_verify(context, module) &&
                                          weft_spirv_write_module(context, module, triple, sink));
}
