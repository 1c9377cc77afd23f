#include "convert/reconcile.h"

#include "ir/context.h"
#include "ir/fields.h"

// A chain has a cast or two for each conversion. The limit keeps long ones linear, and ends a cycle.
enum { CHAIN_LIMIT = 64 };

// The cast whose results are exactly the operands of `cast`, or NULL.
static const weft_op *previous_cast(const weft_op *cast) {
  const weft_op *previous = cast->operand_count ? weft_value_op(cast->operands[0].value) : NULL;
  if (!previous || previous->kind != cast->kind || previous->result_count != cast->operand_count)
    return NULL;
  for (uint32_t i = 0; i < cast->operand_count; i++)
    if (cast->operands[i].value != &previous->results[i])
      return NULL;
  return previous;
}

static bool undoes(const weft_op *cast, const weft_op *first) {
  if (first->operand_count != cast->result_count)
    return false;
  for (uint32_t i = 0; i < cast->result_count; i++)
    if (first->operands[i].value->type != cast->results[i].type || weft_value_op(first->operands[i].value) == cast)
      return false;
  return true;
}

const weft_op *weft_cast_origin(const weft_op *cast) {
  const weft_op *first = cast;
  for (uint32_t length = 1; first && !undoes(cast, first); length++)
    first = length < CHAIN_LIMIT ? previous_cast(first) : NULL;
  return first;
}

void weft_cast_bypass(weft_op *cast) {
  const weft_op *first = weft_cast_origin(cast);
  for (uint32_t i = 0; first && i < cast->result_count; i++)
    weft_value_replace_uses(&cast->results[i], first->operands[i].value);
}

// ---- Erasing. The mark of a cast's first result says whether it is needed.

typedef WEFT_VECTOR(weft_op *) cast_list;

static bool has_other_user(const weft_op *cast) {
  for (uint32_t i = 0; i < cast->result_count; i++)
    for (const weft_use *use = cast->results[i].uses; use; use = use->next)
      if (use->owner->kind != cast->kind)
        return true;
  return false;
}

static bool mark_needed(weft_arena *arena, cast_list casts) {
  cast_list waiting = {0};
  for (uint32_t i = 0; i < casts.count; i++)
    if ((casts.items[i]->results->mark = has_other_user(casts.items[i])) && !WEFT_PUSH(arena, waiting, casts.items[i]))
      return false;
  while (waiting.count) {
    const weft_op *cast = waiting.items[--waiting.count];
    for (uint32_t i = 0; i < cast->operand_count; i++) {
      weft_op *source = weft_value_op(cast->operands[i].value);
      if (source && source->kind == cast->kind && !source->results->mark++ && !WEFT_PUSH(arena, waiting, source))
        return false;
    }
  }
  return true;
}

static bool reconcile(weft_context *context, weft_op *root) {
  const weft_op_kind *kind = weft_cast_kind(context);
  cast_list casts = {0};
  for (weft_op *op = weft_walk_next(root, root); op; op = weft_walk_next(root, op)) {
    if (op->kind != kind)
      continue;
    weft_cast_bypass(op);
    if (!WEFT_PUSH(&context->scratch, casts, op))
      return false;
  }
  if (!kind || !mark_needed(&context->scratch, casts))
    return false;
  for (uint32_t i = 0; i < casts.count; i++)
    if (!casts.items[i]->results->mark)
      weft_op_drop_references(casts.items[i]);
  for (uint32_t i = 0; i < casts.count; i++)
    if (!casts.items[i]->results->mark)
      weft_op_erase(context, casts.items[i]);
  return true;
}

bool weft_reconcile_casts(weft_context *context, weft_op *root) {
  weft_arena_mark mark = weft_arena_save(&context->scratch);
  bool ok = reconcile(context, root);
  weft_arena_rewind(&context->scratch, mark);
  return ok;
}
