// call.c: verifies `low.func.call`, and inlines it.
//
// The generic inliner does the splicing. Before that, the copy of the callee gets what its header stood for: shuffles
// where the call would have moved values, and markers for its schedule.
#include "dialects/low/low.h"

#include "ir/context.h"
#include "ir/lists.h"
#include "passes/inline_call.h"
#include "weft/symbol.h"

enum { DEPTH_LIMIT = 256, GROWTH_LIMIT = 1 << 22 }; // of calls within calls; in ops, of one function

static int64_t policy_of(const weft_op *op) {
  return weft_low_choice(op, "inline_policy", &weft_low_inline_policy_info);
}

static weft_op *callee_of(weft_symbols *symbols, const weft_op *call) {
  return weft_symbols_resolve(symbols, call, weft_low_func_call_callee(call));
}

// ---- Verifying

// Why a call cannot have this callee, or NULL.
static const char *mismatch(const weft_op *call, const weft_op *callee) {
  if (!weft_op_is(callee, &weft_low_func_def_info) && !weft_op_is(callee, &weft_low_func_decl_info))
    return "calls a function that is not of 'low'";
  if (weft_op_attr(callee, WEFT_STR("target")) != weft_op_attr(weft_op_parent(call), WEFT_STR("target")))
    return "calls a function whose target is not the caller's";
  if (weft_low_is_pure(call) && !weft_low_is_pure(callee))
    return "is 'pure', but its callee is not";
  if (policy_of(call) > 0 && policy_of(callee) > 0 && policy_of(call) != policy_of(callee))
    return "and its callee disagree on whether to inline it";
  return NULL;
}

bool weft_low_func_call_verify(weft_context *context, weft_symbols *symbols, weft_op *op) {
  const weft_op *callee = callee_of(symbols, op);
  const char *problem = callee ? mismatch(op, callee) : NULL;
  if (!problem)
    return true;
  weft_op_report(context, op, "%s", problem);
  return weft_note(context, callee->loc, "the callee is here");
}

// ---- Fitting a copy of the callee

// Whether `value` cannot simply be replaced by `source`.
static bool needs_copy(const weft_value *value, const weft_value *source) {
  return value->type != source->type || weft_low_has_place(value) || weft_low_is_consumed(value);
}

static bool shuffle_arguments(weft_context *context, const weft_op *call, weft_op *copy) {
  const weft_block *entry = weft_low_func_def_body(copy)->first;
  bool is_needed = false;
  for (uint32_t i = 0; i < call->operand_count; i++)
    is_needed |= needs_copy(entry->arguments[i], call->operands[i].value);
  if (!is_needed)
    return true;
  weft_builder builder = weft_builder_before(context, entry->first);
  weft_op *shuffle = weft_low_shuffle_build(&builder, (weft_value_list){entry->arguments, entry->argument_count},
                                            weft_type_inputs(weft_low_func_def_function_type(copy)));
  for (uint32_t i = 0; shuffle && i < entry->argument_count; i++) {
    weft_value_replace_uses(entry->arguments[i], &shuffle->results[i]);
    weft_use_set(&shuffle->operands[i], entry->arguments[i]);
  }
  return shuffle != NULL;
}

// An argument that is returned is copied too, since the caller may go on to consume what it passed.
static bool shuffle_results(weft_context *context, const weft_op *call, weft_op *exit) {
  const weft_type **types = WEFT_NEW(&context->scratch, const weft_type *, call->result_count);
  weft_value_list sources = weft_operand_values(context, weft_op_operands(exit));
  if (!types || !sources.items)
    return false;
  bool is_needed = false;
  for (uint32_t i = 0; i < call->result_count; i++) {
    const weft_value *source = sources.items[i];
    types[i] = call->results[i].type;
    is_needed |= needs_copy(&call->results[i], source) || (source->is_argument && !weft_value_block(source)->previous);
  }
  if (!is_needed)
    return true;
  weft_builder builder = weft_builder_before(context, exit);
  weft_op *shuffle = weft_low_shuffle_build(&builder, sources, (weft_type_list){types, call->result_count});
  for (uint32_t i = 0; shuffle && i < exit->operand_count; i++)
    weft_use_set(&exit->operands[i], &shuffle->results[i]);
  return shuffle != NULL;
}

static bool is_fence(const weft_op *op) { return weft_op_is(op, &weft_low_schedule_fence_info); }

static bool mark_schedule(weft_context *context, const weft_op *call, const weft_op *copy) {
  const weft_region *body = weft_low_func_def_body(copy);
  bool is_phased = weft_low_schedule_of(copy) == WEFT_LOW_LOW_SCHEDULE_MODE_PHASED;
  bool needs_fences = weft_low_schedule_of(copy) == WEFT_LOW_LOW_SCHEDULE_MODE_LOCKED &&
                      weft_low_schedule_of(weft_op_parent(call)) != WEFT_LOW_LOW_SCHEDULE_MODE_LOCKED;
  weft_builder builder = weft_builder_before(context, body->first->first);
  bool ok = !is_phased || weft_low_schedule_begin_build(&builder);
  for (const weft_block *block = body->first; ok && block; block = block->next) {
    for (weft_op *op = block->first; ok && op; op = op->next) {
      builder = weft_builder_before(context, op);
      if (is_phased && weft_op_is(op, &weft_low_return_info))
        ok = weft_low_schedule_end_build(&builder);
      else if (needs_fences && !is_fence(op) && !is_fence(op->previous))
        ok = weft_low_schedule_fence_build(&builder);
    }
  }
  return ok;
}

bool weft_low_func_call_fit_callee(weft_context *context, const weft_op *call, weft_op *copy) {
  weft_arena_mark mark = weft_arena_save(&context->scratch);
  bool ok = mark_schedule(context, call, copy) && shuffle_arguments(context, call, copy);
  for (const weft_block *block = weft_low_func_def_body(copy)->first; ok && block; block = block->next)
    ok = !weft_op_is(block->last, &weft_low_return_info) || shuffle_results(context, call, block->last);
  weft_arena_rewind(&context->scratch, mark);
  return ok;
}

// ---- Deciding

// Whether every instruction that the callee may use is in the caller's set.
static bool covers(const weft_context *context, const weft_op *caller, const weft_op *callee) {
  weft_low_set has = weft_low_set_of(context, caller), needs = weft_low_set_of(context, callee);
  return has.set && needs.set && has.isa == needs.isa && !(needs.set->features & ~has.set->features);
}

// A callee with places says `no_inline` itself, and the values of any other would have none in an allocated caller.
bool weft_low_func_call_can_inline(weft_context *context, const weft_op *call, const weft_op *callee) {
  return !weft_low_is_allocated(weft_op_parent(call)) && covers(context, weft_op_parent(call), callee);
}

// ---- The calls that must be inlined

static bool has_resource(const weft_op *callee) {
  for (const weft_op *op = weft_low_func_def_body(callee)->first->first; op; op = op->next)
    if (weft_op_is(op, &weft_low_resource_info))
      return true;
  return false;
}

// Why a call cannot be inlined, or NULL. `depth` counts the inlined calls that it has come through.
static const char *obstacle(const weft_context *context, const weft_op *call, const weft_op *callee, uint32_t depth) {
  if (!weft_op_is(callee, &weft_low_func_def_info))
    return "its callee has no body here";
  if (callee == weft_op_parent(call) || depth == DEPTH_LIMIT)
    return "it is recursive, or calls are nested too deeply";
  if (weft_call_uses_own_result(call))
    return "it is passed its own result";
  if (!covers(context, weft_op_parent(call), callee))
    return "its callee's descriptor set has instructions that the caller's lacks";
  return has_resource(callee) ? "its callee has a 'low.resource'" : NULL;
}

typedef struct expansion {
  weft_context *context;
  weft_symbols *symbols;
  weft_arena arena;
  uint64_t growth; // in ops
} expansion;

// The calls are taken from the last back, so that no op is moved by one split of its block after another.
static bool inline_each(expansion *self, weft_calls calls, uint32_t depth) {
  for (uint32_t i = 0; i < calls.count; i++) {
    weft_op *call = calls.items[i],
            *callee = weft_op_is(call, &weft_low_func_call_info) ? callee_of(self->symbols, call) : NULL;
    if (!callee ||
        (policy_of(call) != WEFT_LOW_INLINE_POLICY_INLINE && policy_of(callee) != WEFT_LOW_INLINE_POLICY_INLINE))
      continue;
    const char *problem =
        self->growth > GROWTH_LIMIT ? "the function has grown too large" : obstacle(self->context, call, callee, depth);
    if (problem)
      return weft_op_error(self->context, call, "cannot be inlined: %s", problem);
    weft_callee examined = weft_callee_examine(self->context, callee);
    weft_calls copied = {0};
    self->growth += examined.size;
    if (!weft_call_inline(self->context, call, &examined, &copied, &self->arena) ||
        !inline_each(self, copied, depth + 1))
      return false;
  }
  return true;
}

// Pinned values of a callee may be in the way of the caller's, which only verifying the result can tell.
bool weft_low_inline_calls(weft_context *context, weft_symbols *symbols, weft_op *function) {
  expansion self = {context, symbols, .arena.heap = &context->heap};
  const weft_region *body = weft_op_regions(function).items;
  weft_calls calls = {0};
  bool ok = weft_calls_collect(&calls, &self.arena, function) && inline_each(&self, calls, 0);
  weft_arena_free(&self.arena);
  weft_arena_mark mark = weft_arena_save(&context->scratch);
  const weft_isa *isa = weft_low_set_of(context, function).isa;
  ok = ok && (!self.growth || weft_low_verify_places(context, body, isa));
  weft_arena_rewind(&context->scratch, mark);
  return ok;
}
