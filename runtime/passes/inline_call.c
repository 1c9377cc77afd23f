// The callee is cloned whole, the clone's locations and parameters are replaced, and its body is moved out. The entry
// block, which nothing branches to, joins the block of the call. If there are others, that block is split after the
// call, and each return becomes a jump to the second half.
#include "passes/inline_call.h"

#include "builtin.def.h"

#include "ir/context.h"
#include "ir/fields.h"
#include "ir/lists.h"
#include "weft/symbol.h"
#include "weft/text.h"

// ---- What can be inlined

static bool is_of_inlinable_dialect(const weft_op *op) { return op->kind->dialect && op->kind->dialect->is_inlinable; }

static bool have_types(weft_operands operands, weft_type_list types) {
  for (uint32_t i = 0; i < operands.count && i < types.count; i++)
    if (operands.items[i].value->type != types.items[i])
      return false;
  return operands.count == types.count;
}

static bool is_return(const weft_op *op) { return op && weft_op_has(op, WEFT_TRAIT_RETURN_LIKE); }

// Whether a body takes and returns what its type says, which a dialect need not verify.
static bool body_has_type(const weft_region *body, const weft_type *type) {
  weft_type_list inputs = weft_type_inputs(type);
  if (body->first->argument_count != inputs.count)
    return false;
  for (uint32_t i = 0; i < inputs.count; i++)
    if (body->first->arguments[i]->type != inputs.items[i])
      return false;
  for (const weft_block *block = body->first; block; block = block->next)
    if (is_return(block->last) && !have_types(weft_op_operands(block->last), weft_type_results(type)))
      return false;
  return true;
}

static bool call_has_type(weft_context *context, const weft_op *call, const weft_type *type) {
  weft_type_list results = weft_type_results(type);
  if (call->result_count != results.count)
    return false;
  for (uint32_t i = 0; i < results.count; i++)
    if (call->results[i].type != results.items[i])
      return false;
  return have_types(weft_builtin_call_like_arguments(context, call), weft_type_inputs(type));
}

static const weft_op_info *own_jump(const weft_dialect_info *dialect) {
  for (uint32_t i = 0; i < dialect->ops.count; i++)
    if (weft_definition_has_trait(&dialect->ops.items[i]->definition, &weft_builtin_jump_info))
      return dialect->ops.items[i];
  return NULL;
}

// The Jump of a dialect, or else of one that it imports; NULL if there is none.
static const weft_op_kind *find_jump(weft_context *context, const weft_dialect_info *dialect) {
  const weft_op_info *jump = own_jump(dialect);
  for (uint32_t i = 0; !jump && i < dialect->imports.count; i++)
    jump = own_jump(dialect->imports.items[i]);
  return jump ? weft_op_kind_of(context, jump) : NULL;
}

static void examine_inside(weft_callee *callee, const weft_op *parent, uint32_t depth) {
  for (const weft_op *op = weft_walk_next(parent, parent); op; op = weft_walk_skip(parent, op)) {
    callee->size++;
    callee->is_inlinable &= is_of_inlinable_dialect(op) && !weft_op_has(op, WEFT_TRAIT_SYMBOL_DEFINE);
    if (weft_op_regions(op).count) {
      callee->height = depth < callee->height ? callee->height : depth + 1;
      examine_inside(callee, op, depth + 1);
    }
  }
}

weft_callee weft_callee_examine(weft_context *context, weft_op *callable) {
  weft_callee callee = {.op = callable};
  const weft_region *body = weft_builtin_callable_body(context, callable);
  const weft_type *type = weft_builtin_callable_function_type(context, callable);
  if (!body || !body->first || !weft_attr_is(type, WEFT_TYPE_FUNCTION))
    return callee;
  if (body->first->next)
    callee.jump = find_jump(context, callable->kind->dialect);
  callee.is_inlinable = (body->first->next ? callee.jump != NULL : is_return(body->first->last)) &&
                        is_of_inlinable_dialect(callable) && weft_op_has(callable, WEFT_TRAIT_ISOLATED_FROM_ABOVE) &&
                        !weft_builtin_callable_no_inline(context, callable);
  callee.has_its_type = body_has_type(body, type);
  examine_inside(&callee, callable, 0);
  return callee;
}

bool weft_call_has_room_for_blocks(const weft_op *call) {
  const weft_region *region = call->block->region;
  return is_of_inlinable_dialect(region->owner) && !weft_region_declares(region, WEFT_REGION_ONE_BLOCK) &&
         !weft_region_declares(region, WEFT_REGION_UNTERMINATED);
}

static uint32_t depth_of(const weft_op *op) {
  uint32_t depth = 0;
  while ((op = weft_op_parent(op)))
    depth++;
  return depth;
}

bool weft_call_uses_own_result(const weft_op *call) {
  for (uint32_t i = 0; i < call->operand_count; i++)
    if (weft_value_op(call->operands[i].value) == call)
      return true;
  return false;
}

static bool fits(weft_context *context, const weft_op *call, const weft_callee *callee) {
  if (call->kind->info->can_inline)
    return call->kind->info->can_inline(context, call, callee->op);
  return callee->has_its_type && call_has_type(context, call, weft_builtin_callable_function_type(context, callee->op));
}

bool weft_call_can_inline(weft_context *context, const weft_op *call, const weft_callee *callee) {
  return callee->is_inlinable && !weft_builtin_call_like_no_inline(context, call) && is_of_inlinable_dialect(call) &&
         !weft_op_has(call, WEFT_TRAIT_TERMINATOR) && is_of_inlinable_dialect(weft_op_parent(call)) &&
         !weft_region_declares(call->block->region, WEFT_REGION_GRAPH) &&
         (!callee->jump || weft_call_has_room_for_blocks(call)) &&
         weft_symbol_scope(call) == weft_symbol_scope(callee->op) && // or the copied references would lead elsewhere
         depth_of(call) + callee->height <= WEFT_NESTING_LIMIT && !weft_call_uses_own_result(call) &&
         fits(context, call, callee);
}

bool weft_calls_collect(weft_calls *calls, weft_arena *arena, const weft_op *callable) {
  uint32_t start = calls->count;
  for (weft_op *op = weft_walk_next(callable, callable); op;) {
    if (weft_op_implements(op, &weft_builtin_call_like_info) && !weft_op_regions(op).count &&
        !WEFT_PUSH(arena, *calls, op))
      return false;
    op = weft_op_has(op, WEFT_TRAIT_SYMBOL_TABLE) ? weft_walk_skip(callable, op) : weft_walk_next(callable, op);
  }
  for (uint32_t end = calls->count; start + 1 < end; start++, end--) {
    weft_op *first = calls->items[start];
    calls->items[start] = calls->items[end - 1];
    calls->items[end - 1] = first;
  }
  return true;
}

// ---- Locations

// A location that would be too deep to read back stays as it is.
static void relocate(weft_context *context, weft_loc *loc, weft_loc call) {
  *loc = weft_loc_inlined(context, *loc, call, WEFT_NESTING_LIMIT);
}

static void relocate_arguments(weft_context *context, const weft_region *region, weft_loc call) {
  for (const weft_block *block = region->first; block; block = block->next)
    for (uint32_t i = 0; i < block->argument_count; i++)
      relocate(context, &((weft_block_argument *)block->arguments[i])->loc, call);
}

// Says of everything in `copy` that it was called from `call`, if that is known.
static bool relocate_all(weft_context *context, weft_op *copy, weft_loc call) {
  for (weft_op *op = copy; op; op = weft_walk_next(copy, op)) {
    weft_regions regions = weft_op_regions(op);
    if (op != copy)
      relocate(context, &op->loc, call);
    for (uint32_t i = 0; i < regions.count; i++)
      relocate_arguments(context, &regions.items[i], call);
  }
  return !context->heap.exhausted;
}

// ---- Splicing

static bool replace_by_jump(weft_context *context, weft_op *exit, const weft_op_kind *kind, weft_block *target) {
  weft_arena_mark mark = weft_arena_save(&context->scratch);
  weft_op_parts parts = {kind, exit->loc, weft_operand_values(context, weft_op_operands(exit)),
                         .successors = {&target, 1}};
  weft_op *jump = parts.operands.items ? weft_op_create(context, &parts) : NULL;
  weft_arena_rewind(&context->scratch, mark);
  if (!jump)
    return false;
  weft_op_move(jump, exit->block, NULL);
  weft_op_erase(context, exit);
  return true;
}

// Leads the returns of a body to what follows the call, and puts the blocks after its entry in between.
static bool return_by_jumps(weft_context *context, weft_op *call, weft_block *entry, const weft_op_kind *jump) {
  weft_block *rest = weft_block_split(context, call->block, call->next);
  if (!rest || !weft_block_take_results(context, rest, call))
    return false;
  for (weft_block *block = entry; block; block = block->next)
    if (is_return(block->last) && !replace_by_jump(context, block->last, jump, rest))
      return false;
  while (entry->next)
    weft_block_move(entry->next, rest->region, rest);
  return true;
}

static void return_directly(weft_context *context, weft_op *call, weft_op *exit) {
  for (uint32_t i = 0; i < call->result_count; i++)
    weft_value_replace_uses(&call->results[i], exit->operands[i].value);
  weft_op_erase(context, exit);
}

// Empties the body that starts with `entry` into the place of the call.
static bool splice(weft_context *context, weft_op *call, weft_block *entry, const weft_op_kind *jump) {
  weft_operands arguments = weft_builtin_call_like_arguments(context, call);
  for (uint32_t i = 0; i < arguments.count; i++)
    weft_value_replace_uses(entry->arguments[i], arguments.items[i].value);
  if (!jump)
    return_directly(context, call, entry->last);
  else if (!return_by_jumps(context, call, entry, jump))
    return false;
  while (entry->first)
    weft_op_move(entry->first, call->block, call);
  weft_op_erase(context, call);
  return true;
}

bool weft_call_inline(weft_context *context, weft_op *call, const weft_callee *callee, weft_calls *copied,
                      weft_arena *arena) {
  weft_op *copy = weft_op_clone(context, callee->op);
  if (!copy)
    return false;
  weft_region *body = weft_builtin_callable_body(context, copy);
  weft_block *entry = body ? body->first : NULL;
  bool succeeded = entry && (!call->kind->info->fit_callee || call->kind->info->fit_callee(context, call, copy)) &&
                   relocate_all(context, copy, call->loc) && (!copied || weft_calls_collect(copied, arena, copy)) &&
                   splice(context, call, entry, callee->jump);
  weft_op_erase(context, copy);
  return succeeded;
}
