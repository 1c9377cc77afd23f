// conversion.c: walks the IR in order, and gives each op to the first of its lowerings that applies.
//
// What a lowering makes is walked in its turn, so a dialect may lower to another that has lowerings. Nothing is ever
// undone but the ops of a lowering that gives up, so the cost is one step for each op.
#include "convert/converter.h"

#include "convert/reconcile.h"
#include "convert/verdict.h"
#include "ir/fields.h"
#include "weft/text.h"
#include "weft/verify.h"

static bool is_source(const weft_conversion *conversion, const weft_dialect_info *dialect) {
  for (uint32_t i = 0; dialect && i < conversion->sources.count; i++)
    if (weft_str_is(weft_attr_bytes(conversion->sources.items[i]), dialect->name))
      return true;
  return !conversion->sources.count;
}

const weft_treatment *weft_converter_find_treatment(weft_converter *self, const weft_op_kind *kind) {
  weft_treatment *found = weft_map_get(&self->treatments, kind);
  if (found || !(found = WEFT_NEW(&self->arena, weft_treatment, 1)))
    return found;
  found->kind = kind;
  found->is_legal = kind->dialect == self->conversion->target || kind->dialect == self->cast_kind->dialect;
  found->is_source = is_source(self->conversion, kind->dialect);
  const weft_dialect_info *targets[] = {self->conversion->refinement, self->conversion->target};
  for (size_t k = 0; k < WEFT_COUNT(targets) && !found->lowerings.count; k++)
    for (uint32_t i = 0; i < self->lowerings.count; i++)
      if (self->lowerings.items[i]->op == kind->info && self->lowerings.items[i]->target == targets[k] &&
          !WEFT_PUSH(&self->arena, found->lowerings, self->lowerings.items[i]))
        return NULL;
  while (found->plain_count < found->lowerings.count &&
         weft_lowering_is_plain(self, found->lowerings.items[found->plain_count]))
    found->plain_count++;
  const weft_algebra *algebra = kind->info->algebra;
  for (uint32_t i = 0; algebra && i < algebra->rules.count; i++)
    if (weft_rule_is_fold(&algebra->rules.items[i]) && !WEFT_PUSH(&self->arena, found->folds, &algebra->rules.items[i]))
      return NULL;
  return weft_map_set(&self->treatments, &self->arena, kind, found) ? found : NULL;
}

// ---- One op

bool weft_conversion_refuse(weft_conversion *conversion, const char *format, ...) {
  weft_converter *self = conversion->converter;
  if ((conversion->demand == WEFT_CONVERSION_PARTIAL && !self->context->verdicts) || self->reason)
    return false;
  va_list arguments;
  va_start(arguments, format);
  self->reason = weft_arena_vformat(&self->arena, format, arguments);
  va_end(arguments);
  return false;
}

static bool report_illegal(const weft_converter *self, const weft_op *op, const weft_treatment *how, uint32_t depth) {
  const char *reason = self->reason;
  if (!reason && self->stuck_type)
    reason = weft_arena_format(&self->context->messages, "it has no type for %s",
                               weft_attr_text(self->context, self->stuck_type));
  const char *detail = reason ? "" : weft_misfit_text(self->context, self->misfit);
  if (!reason)
    reason = how->lowerings.count ? "none of its lowerings takes these types and attributes" : "it has no lowering";
  weft_op_report(self->context, op, "cannot be lowered to %s: %s%s", self->conversion->target->name, reason, detail);
  return depth && weft_note(self->context, op->loc, "it comes from the lowering of '%s'",
                            weft_attr_bytes(self->origin->name).data);
}

// Whether an op that has not been lowered may be left.
static bool is_tolerated(weft_conversion *conversion, const weft_op *op, const weft_treatment *how) {
  if (conversion->demand == WEFT_CONVERSION_PARTIAL ||
      (conversion->demand == WEFT_CONVERSION_SOURCES && !how->is_source))
    return true;
  bool stays = conversion->may_stay && conversion->may_stay(op);
  conversion->has_let_stay |= stays;
  return stays;
}

// Erases what a lowering has made between `previous` and `op`. Casts wait until they are settled.
static void take_back(const weft_converter *self, const weft_op *previous, const weft_op *op) {
  for (weft_op *made = op->previous, *before; made != previous; made = before) {
    before = made->previous;
    if (made->kind != self->cast_kind && weft_op_is_unused(made))
      weft_op_erase(self->context, made);
  }
}

// With no lowering, it tries the fallback.
static bool attempt(weft_converter *self, const weft_lowering *lowering, weft_op *op) {
  weft_conversion *conversion = self->conversion;
  bool (*hook)(weft_conversion *, weft_op *) = lowering ? lowering->lower_op : conversion->fallback;
  const weft_op *previous = op->previous;
  conversion->changed = true; // even a hook that gives up may leave a declaration
  weft_arena_mark mark = weft_arena_save(&self->context->scratch);
  bool applies = !lowering || weft_lowering_passes(self->context, lowering, op, NULL);
  applies = applies && (lowering && lowering->recipe ? weft_recipe_lower_op(conversion, lowering->recipe, op)
                                                     : hook && hook(conversion, op));
  weft_arena_rewind(&self->context->scratch, mark);
  if (!applies && !weft_converter_has_failed(self))
    take_back(self, previous, op);
  return applies;
}

// The last op that a lowering has made, which only casts can follow.
static const weft_op *made_before(const weft_converter *self, const weft_op *next) {
  const weft_op *made = next->previous;
  while (made->kind == self->cast_kind)
    made = made->previous;
  return made;
}

bool weft_converter_lower(weft_converter *self, weft_op *op, const weft_treatment *how) {
  weft_outline outline;
  const weft_op *next = op->next;
  bool has_outline = how->plain_count && next && weft_outline_of(op, &outline);
  if (has_outline && weft_precedent_follow(self, &outline, op))
    return true;
  for (uint32_t i = 0; i < how->lowerings.count && !weft_converter_has_failed(self); i++) {
    if (!attempt(self, how->lowerings.items[i], op))
      continue;
    if (has_outline && i < how->plain_count)
      weft_precedent_set(self, &outline, made_before(self, next));
    return true;
  }
  return !weft_converter_has_failed(self) && attempt(self, NULL, op);
}

// ---- The walk. `depth` counts the lowerings that an op has come out of.

static bool convert_ops(weft_converter *self, weft_op *op, const weft_op *end, uint32_t depth);

static bool convert_regions(weft_converter *self, const weft_op *op) {
  const weft_op_kind *origin = self->origin;
  weft_regions regions = weft_op_regions(op);
  for (uint32_t i = 0; i < regions.count; i++)
    for (const weft_block *block = regions.items[i].first; block; block = block->next)
      if (!convert_ops(self, block->first, NULL, 0))
        return false;
  self->origin = origin;
  return true;
}

static bool convert_op(weft_converter *self, weft_op *op, uint32_t depth) {
  const weft_treatment *how = weft_converter_treatment(self, op->kind);
  if (!how)
    return false;
  if (how->is_legal)
    return !op->has_control || convert_regions(self, op);
  if (depth == WEFT_LOWERING_DEPTH_LIMIT)
    return weft_op_error(self->context, op, "cannot be lowered to %s: its lowerings go round in a circle",
                         self->conversion->target->name);
  weft_block *block = op->block;
  const weft_op *previous = op->previous, *next = op->next;
  self->origin = depth ? self->origin : op->kind;
  self->misfit.field = NULL;
  self->reason = NULL;
  self->stuck_type = NULL;
  weft_verdict verdict = weft_verdict_of(self->context, op);
  if (verdict != WEFT_VERDICT_SPARED && (how->is_source || depth) && how->lowerings.count &&
      weft_converter_lower(self, op, how))
    return !weft_converter_has_failed(self) &&
           convert_ops(self, previous ? previous->next : block->first, next, depth + 1);
  if (weft_converter_has_failed(self))
    return false;
  if (verdict ? verdict == WEFT_VERDICT_REQUIRED : !is_tolerated(self->conversion, op, how))
    return report_illegal(self, op, how, depth);
  return !op->has_control ||
         ((!weft_op_edges(op).count || WEFT_PUSH(&self->arena, self->branches, op)) && convert_regions(self, op));
}

// Nothing outside an isolated op needs the casts in it, so they are settled while it is still in the cache.
static bool convert_isolated(weft_converter *self, weft_op *op, uint32_t depth) {
  uint32_t first_bridge = self->bridges.count, first_branch = self->branches.count;
  weft_converter_fold_inside(self, op);
  return convert_op(self, op, depth) && weft_converter_settle(self, first_bridge, first_branch);
}

// Stops at the end of the block, also if a lowering has moved the rest of it to another.
static bool convert_ops(weft_converter *self, weft_op *op, const weft_op *end, uint32_t depth) {
  for (const weft_block *block = op ? op->block : NULL; op && op != end && op->block == block;) {
    weft_op *next = op->next;
    if (!(weft_op_stands_alone(op) && !depth ? convert_isolated : convert_op)(self, op, depth))
      return false;
    op = next;
  }
  return true;
}

// A dialect comes after those that it imports, and its lowerings are tried before theirs.
static bool gather_lowerings(weft_converter *self) {
  const weft_context *root = self->context->root ? self->context->root : self->context;
  for (uint32_t i = root->dialects.count; i--;) {
    const weft_dialect_info *dialect = root->dialects.items[i];
    for (uint32_t k = 0; k < dialect->lowerings.count; k++) {
      const weft_dialect_info *target = dialect->lowerings.items[k]->target;
      if ((target == self->conversion->target || target == self->conversion->refinement) &&
          !WEFT_PUSH(&self->arena, self->lowerings, dialect->lowerings.items[k]))
        return false;
    }
  }
  return true;
}

bool weft_conversion_run(weft_conversion *conversion, weft_op *root) {
  weft_context *context = conversion->context;
  weft_converter self = {conversion, context, .arena.heap = &context->heap, .cast_kind = weft_cast_kind(context),
                         .error_count = context->error_count};
  conversion->converter = &self;
  conversion->changed = conversion->has_let_stay = false;
  bool ok = self.cast_kind && gather_lowerings(&self);
  if (ok)
    weft_converter_fold_inside(&self, root);
  ok = ok && convert_regions(&self, root) && weft_converter_settle(&self, 0, 0);
  conversion->converter = NULL;
  weft_arena_free(&self.arena);
  return weft_context_finish(context, ok);
}
