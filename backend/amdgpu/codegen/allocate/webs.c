// webs.c: joins the values that a tie, a copy or a branch would like to have in the same registers.
//
// A web is never wider than its widest value, so a part joins its tuple and two tuples join only if one lies within the
// other. Values that are live together can join where they hold the same bits, as a tuple and its slice do.
#include "amdgpu/codegen/allocate/allocator.h"

#include <stdlib.h>

// That `part` should be `offset` registers into `whole`.
typedef struct affinity {
  weft_life *whole, *part;
  uint32_t offset, depth, position;
} affinity;

typedef struct weaver {
  weft_allocation *allocation;
  WEFT_VECTOR(affinity) affinities;
  uint32_t content_count;
} weaver;

// ---- Contents and affinities

static bool give_contents(weaver *self, weft_life *life) {
  if (life->contents || !life->run.registers)
    return true;
  life->contents = WEFT_NEW(&self->allocation->round, uint32_t, life->run.units);
  for (uint32_t i = 0; life->contents && i < life->run.units; i++)
    life->contents[i] = self->content_count++;
  return life->contents != NULL;
}

static bool add_affinity(weaver *self, const weft_op *op, weft_value *whole, weft_value *part, uint32_t offset) {
  weft_allocation *allocation = self->allocation;
  affinity wish = {weft_life_of(allocation, whole), weft_life_of(allocation, part), offset,
                   allocation->blocks[op->block->mark].depth, self->affinities.count};
  return wish.whole->run.registers != wish.part->run.registers || WEFT_PUSH(&allocation->round, self->affinities, wish);
}

// Notes that `count` units of `result`, from `to` on, are those of `source` from `from` on.
static bool add_copy(weaver *self, weft_value *result, uint32_t to, weft_value *source, uint32_t from, uint32_t count) {
  weft_life *copy = weft_life_of(self->allocation, result), *original = weft_life_of(self->allocation, source);
  if (copy->run.registers != original->run.registers)
    return true;
  if (!give_contents(self, copy) || !give_contents(self, original))
    return false;
  memcpy(copy->contents + to, original->contents + from, count * sizeof *copy->contents);
  return count < copy->run.units ? add_affinity(self, weft_value_op(result), result, source, to)
                                 : add_affinity(self, weft_value_op(result), source, result, from);
}

static bool is_detached(const weft_op *op) {
  const weft_attr *options = weft_op_is(op, &weft_low_copy_info)   ? weft_low_copy_options(op)
                             : weft_op_is(op, &weft_low_move_info) ? weft_low_move_options(op)
                                                                   : NULL;
  const weft_attr *detached = weft_dict_get(options, WEFT_STR("detached"));
  return weft_attr_is(detached, WEFT_ATTR_INTEGER) && weft_attr_int(detached);
}

static bool survey(weaver *self, weft_op *op) {
  const weft_allocation *allocation = self->allocation;
  bool ok = true, is_branch = weft_op_is(op, &weft_low_br_info);
  if (!is_branch && (!weft_amdgpu_only_moves(op) || is_detached(op)))
    return true;
  for (uint32_t i = 0, filled = 0; ok && i < op->operand_count; i++) {
    weft_value *source = op->operands[i].value;
    uint32_t units = weft_life_of(allocation, source)->run.units;
    if (is_branch)
      ok = add_affinity(self, op, weft_low_br_dest(op)->arguments[i], source, 0);
    else if (weft_op_is(op, &weft_low_concat_info))
      ok = add_copy(self, op->results, filled, source, 0, units);
    else if (weft_op_is(op, &weft_low_slice_info))
      ok = add_copy(self, op->results, 0, source, (uint32_t)weft_low_slice_offset(op),
                    weft_life_of(allocation, op->results)->run.units);
    else
      ok = add_copy(self, &op->results[i], 0, source, 0, units);
    filled += units;
  }
  return ok;
}

// ---- Webs

static bool start_web(weaver *self, weft_life *life) {
  weft_allocation *allocation = self->allocation;
  const char *fate = weft_map_get(&allocation->fates, life->value);
  weft_web *web = life->web = WEFT_NEW(&allocation->round, weft_web, 1);
  weft_ranges *units = WEFT_NEW(&allocation->round, weft_ranges, life->run.units);
  if (!web || !units || !give_contents(self, life))
    return false;
  bool is_spilled = fate == weft_spilled_fate || life->run.is_spilled;
  *web = (weft_web){.registers = life->run.registers,
                    .width = life->run.units,
                    .alignment = is_spilled ? 1 : weft_isa_alignment(life->run.registers, life->run.units),
                    .units = units,
                    .members = life,
                    .member_count = 1,
                    .start = life->ranges.items[0].start,
                    .traffic = life->traffic,
                    .place = life->run.place,
                    .is_pinned = life->run.place != WEFT_LOW_UNPLACED,
                    .is_spilled = is_spilled,
                    .is_brief = fate == weft_brief_fate};
  for (uint32_t unit = 0; unit < web->width; unit++)
    for (uint32_t i = 0; i < life->ranges.count; i++)
      if (!WEFT_PUSH(&allocation->round, units[unit],
                     (weft_range){life->ranges.items[i].start, life->ranges.items[i].end, life->contents[unit]}))
        return false;
  return WEFT_PUSH(&allocation->round, allocation->webs, web);
}

static bool interfere(const weft_ranges *many, const weft_ranges *few) {
  for (const weft_range *range = few->items; range < few->items + few->count; range++) {
    uint32_t low = 0; // the first of `many` that does not end before it
    for (uint32_t high = many->count; low < high;) {
      uint32_t middle = low + (high - low) / 2;
      if (many->items[middle].end < range->start)
        low = middle + 1;
      else
        high = middle;
    }
    for (; low < many->count && many->items[low].start <= range->end; low++)
      if (many->items[low].content != range->content)
        return true;
  }
  return false;
}

static void absorb(weft_arena *arena, weft_web *outer, weft_web *inner, uint32_t offset) {
  for (uint32_t unit = 0; unit < inner->width; unit++)
    for (uint32_t i = 0; i < inner->units[unit].count; i++)
      weft_ranges_add(arena, &outer->units[offset + unit], inner->units[unit].items[i]);
  for (weft_life *life; (life = inner->members);) {
    inner->members = life->next_in_web;
    life->web = outer;
    life->offset += offset;
    life->next_in_web = outer->members;
    outer->members = life;
  }
  outer->member_count += inner->member_count;
  outer->traffic += inner->traffic;
  outer->start = inner->start < outer->start ? inner->start : outer->start;
  outer->is_brief &= inner->is_brief;
}

// Returns whether the two are now where the affinity wants them.
static bool join(weft_arena *arena, affinity wish) {
  weft_web *outer = wish.whole->web, *inner = wish.part->web;
  int64_t offset = (int64_t)wish.whole->offset + wish.offset - wish.part->offset;
  if (outer == inner)
    return !offset;
  if (outer->is_pinned || inner->is_pinned || outer->is_spilled != inner->is_spilled)
    return outer->is_pinned && inner->is_pinned && outer->is_spilled == inner->is_spilled &&
           outer->place + offset == inner->place;
  if (inner->width > outer->width || (inner->width == outer->width && inner->member_count > outer->member_count)) {
    outer = wish.part->web;
    inner = wish.whole->web;
    offset = -offset;
  }
  if (offset < 0 || offset + inner->width > outer->width || offset % inner->alignment)
    return false;
  for (uint32_t unit = 0; unit < inner->width; unit++)
    if (interfere(&outer->units[offset + unit], &inner->units[unit]))
      return false;
  absorb(arena, outer, inner, (uint32_t)offset);
  return true;
}

static bool join_ties(weft_allocation *self, weft_op *op) {
  const weft_isa_key *key = weft_amdgpu_key(self->function, op);
  for (uint32_t i = 0; key && i < op->result_count; i++) {
    int tied = weft_low_tied_operand(op, key, i);
    if (tied < 0)
      continue;
    affinity tie = {.whole = weft_life_of(self, op->operands[tied].value), .part = weft_life_of(self, &op->results[i])};
    if (!join(&self->round, tie) && !WEFT_PUSH(&self->round, self->loose_ties, &op->operands[tied]))
      return false;
  }
  return true;
}

// ---- Hints

static bool add_hint(weft_allocation *self, weft_web *web, const weft_web *other, int64_t offset) {
  weft_hint *hint = WEFT_NEW(&self->round, weft_hint, 1);
  if (hint) {
    *hint = (weft_hint){other, (int32_t)offset, web->hints};
    web->hints = hint;
  }
  return hint != NULL;
}

static bool hint_at_each_other(weft_allocation *self, affinity wish) {
  weft_web *whole = wish.whole->web, *part = wish.part->web;
  int64_t offset = (int64_t)wish.whole->offset + wish.offset - wish.part->offset;
  return whole == part || whole->is_spilled != part->is_spilled ||
         (add_hint(self, part, whole, offset) && add_hint(self, whole, part, -offset));
}

static bool hint_at_passage(weft_allocation *self, const weft_value *value, weft_passage passage) {
  const weft_life *life = weft_life_of(self, value);
  return passage->registers != life->run.registers || life->web->is_spilled ||
         add_hint(self, life->web, NULL, passage->number - life->offset);
}

static bool hint_at_passages(weft_allocation *self, weft_op *op) {
  if (!weft_op_is(op, &weft_low_return_info) && !weft_op_is(op, &weft_low_func_call_info))
    return true;
  const weft_passage *operands = weft_amdgpu_passages_at(self->function, op, false);
  const weft_passage *results = operands ? weft_amdgpu_passages_at(self->function, op, true) : NULL;
  bool ok = results != NULL;
  for (uint32_t i = 0; ok && i < op->operand_count; i++)
    ok = hint_at_passage(self, op->operands[i].value, operands[i]);
  for (uint32_t i = 0; ok && i < op->result_count; i++)
    ok = hint_at_passage(self, &op->results[i], results[i]);
  return ok;
}

static bool hint_at_arguments(weft_allocation *self) {
  weft_amdgpu_function *function = self->function;
  const weft_block *entry = function->entry;
  weft_type_list inputs = weft_type_inputs(weft_op_attr(function->op, WEFT_STR("function_type")));
  const weft_passage *passages = weft_amdgpu_passages(function, function->op, inputs, false);
  bool ok = passages != NULL;
  for (uint32_t i = 0; ok && i < entry->argument_count; i++)
    ok = hint_at_passage(self, entry->arguments[i], passages[i]);
  return ok;
}

// ---- The whole

// The copies in the deepest loops have the first chance.
static int compare_affinities(const void *a, const void *b) {
  const affinity *left = a, *right = b;
  if (left->depth != right->depth)
    return left->depth > right->depth ? -1 : 1;
  return (left->position > right->position) - (left->position < right->position);
}

static bool for_each_op(weft_allocation *self, bool (*visit)(weft_allocation *, weft_op *)) {
  for (const weft_block *block = self->function->body->first; block; block = block->next)
    for (weft_op *op = block->first; op; op = op->next)
      if (!visit(self, op))
        return false;
  return true;
}

bool weft_weave_webs(weft_allocation *self) {
  weaver state = {.allocation = self};
  bool ok = true;
  for (const weft_block *block = self->function->body->first; block; block = block->next)
    for (weft_op *op = block->first; ok && op; op = op->next)
      ok = survey(&state, op);
  for (uint32_t i = 0; ok && i < self->lives.count; i++)
    ok = !self->lives.items[i].run.registers || start_web(&state, &self->lives.items[i]);
  if (!ok || !for_each_op(self, join_ties))
    return false;
  affinity *all = state.affinities.items;
  if (state.affinities.count)
    qsort(all, state.affinities.count, sizeof *all, compare_affinities);
  for (uint32_t i = 0; i < state.affinities.count; i++)
    if (!all[i].whole->web->is_brief && !all[i].part->web->is_brief)
      join(&self->round, all[i]);
  for (uint32_t i = 0; ok && i < state.affinities.count; i++)
    ok = hint_at_each_other(self, all[i]);
  return ok && for_each_op(self, hint_at_passages) && hint_at_arguments(self) && !self->round.heap->exhausted;
}
