// assign.c: fits webs into the registers of their class, or into slots.
//
// A chart has a bit for each place at each tick, which says whether it is taken then. A word has 64 ticks of one place,
// so a long life costs little more than a short one, and a row has those ticks of all places, to be searched for room.
#include "amdgpu/codegen/allocate/allocator.h"

#include <stdlib.h>

enum {
  // What is left at the top of a class for expand/, which needs somewhere to pass values through and to keep masks.
  SPARE_VECTORS = 2,
  SPARE_SCALARS = 6,
  // What the first round that spills leaves for the brief values that it is about to make.
  ROOM_FOR_RELOADS = 4,
};

typedef struct place_set {
  uint64_t words[WEFT_LOW_SLOT_LIMIT / 64];
} place_set;

typedef WEFT_VECTOR(weft_web *) web_list;

typedef struct chart {
  weft_allocation *allocation;
  const weft_isa_class *registers; // NULL for slots
  web_list webs;
  uint32_t size, limit; // how many places there are; how many are to be given out
  uint64_t *rows;
  place_set reserved, costly; // never to be given out; to be saved and restored if they are
} chart;

static void set_bit(uint64_t *words, uint32_t bit) { words[bit / 64] |= UINT64_C(1) << bit % 64; }
static bool has_bit(const uint64_t *words, uint32_t bit) { return words[bit / 64] >> bit % 64 & 1; }
static uint64_t *row_at(const chart *self, uint32_t row) { return self->rows + (size_t)row * self->size; }
static size_t bytes_of(const chart *self) {
  return (size_t)(self->allocation->tick_count / 64 + 1) * self->size * sizeof *self->rows;
}

// The ticks of a range that are in a row.
static uint64_t ticks_in(const weft_range *range, uint32_t row) {
  return (row == range->start / 64 ? UINT64_MAX << range->start % 64 : UINT64_MAX) &
         (row == range->end / 64 ? UINT64_MAX >> (63 - range->end % 64) : UINT64_MAX);
}

// ---- Placing one web

// A slot is a word, so a wider register takes several.
static uint32_t scale_of(const chart *self, const weft_web *web) {
  return self->registers ? 1 : weft_isa_register_words(web->registers);
}

static void take(chart *self, weft_web *web, uint32_t place) {
  web->place = (int32_t)place;
  uint32_t scale = scale_of(self, web);
  for (uint32_t unit = 0; unit < web->width * scale; unit++) {
    const weft_ranges *ranges = &web->units[unit / scale];
    for (const weft_range *range = ranges->items; range < ranges->items + ranges->count; range++)
      for (uint32_t row = range->start / 64; row <= range->end / 64; row++)
        row_at(self, row)[place + unit] |= ticks_in(range, row);
  }
}

// Whether a web that started at `place` would cover one of the set.
static bool touches(const chart *self, const weft_web *web, uint32_t place, const place_set *set) {
  for (uint32_t unit = 0; self->registers && unit < web->width; unit++)
    if (has_bit(set->words, place + unit))
      return true;
  return false;
}

static bool is_vacant(const chart *self, const weft_web *web, uint32_t place) {
  uint32_t scale = scale_of(self, web);
  for (uint32_t unit = 0; unit < web->width * scale; unit++) {
    const weft_ranges *ranges = &web->units[unit / scale];
    for (const weft_range *range = ranges->items; range < ranges->items + ranges->count; range++)
      for (uint32_t row = range->start / 64; row <= range->end / 64; row++)
        if (row_at(self, row)[place + unit] & ticks_in(range, row))
          return false;
  }
  return !touches(self, web, place, &self->reserved);
}

// The lowest place up to `last` that costs nothing, or failing that the lowest of all; -1 if there is none.
static int64_t best_vacancy(const chart *self, const weft_web *web, int64_t last) {
  const weft_range *first = web->units[0].items;
  const uint64_t *row = row_at(self, first->start / 64), ticks = ticks_in(first, first->start / 64);
  int64_t costly = -1;
  for (uint32_t place = 0; place <= last; place += web->alignment) {
    if (row[place] & ticks || !is_vacant(self, web, place)) // the first test rules out most, and is quicker
      continue;
    if (!touches(self, web, place, &self->costly))
      return place;
    costly = costly < 0 ? place : costly;
  }
  return costly;
}

static bool place_web(chart *self, weft_web *web, uint32_t limit) {
  if (self->registers && web->end && web->end < limit)
    limit = web->end;
  int64_t last = (int64_t)limit - (int64_t)web->width * scale_of(self, web);
  for (const weft_hint *hint = web->hints; hint; hint = hint->next) {
    int64_t place = (hint->web ? hint->web->place : 0) + hint->offset;
    if ((!hint->web || hint->web->place != WEFT_LOW_UNPLACED) && place >= 0 && place <= last &&
        place % web->alignment == 0 && is_vacant(self, web, (uint32_t)place))
      return take(self, web, (uint32_t)place), true;
  }
  int64_t place = best_vacancy(self, web, last);
  if (place >= 0)
    take(self, web, (uint32_t)place);
  return place >= 0;
}

// ---- What is taken from the start

static void mark_ranges(place_set *bits, weft_isa_ranges ranges, const weft_isa_class *registers) {
  for (const weft_isa_range *range = ranges.items; range < ranges.items + ranges.count; range++)
    for (uint32_t number = range->first; range->registers == registers && number <= range->last; number++)
      set_bit(bits->words, number);
}

bool weft_overwrites(weft_amdgpu_function *function, const weft_op *op, const weft_isa_class *registers) {
  const weft_isa_key *key = weft_amdgpu_key(function, op);
  return key ? key->signature->clobbers & weft_isa_class_bit(function->target.isa, registers)
             : weft_op_is(op, &weft_low_func_call_info);
}

static bool overwrites(const chart *self, const weft_op *op) {
  return weft_overwrites(self->allocation->function, op, self->registers);
}

static void mark_overwritten(chart *self) {
  const weft_amdgpu_function *function = self->allocation->function;
  place_set preserved = {0};
  mark_ranges(&preserved, function->convention->preserved, self->registers);
  for (const weft_block *block = function->body->first; block; block = block->next)
    for (const weft_op *op = block->first; op; op = op->next)
      for (uint32_t place = 0, tick = op->order + 1; place < self->size && overwrites(self, op); place++)
        row_at(self, tick / 64)[place] |= (uint64_t)!has_bit(preserved.words, place) << tick % 64;
}

static bool report_pin(const chart *self, const weft_web *web) {
  weft_context *context = self->allocation->context;
  const weft_amdgpu_function *function = self->allocation->function;
  const weft_ranges *ranges = &web->units[0];
  for (uint32_t unit = 0; unit < web->width; unit++)
    if (has_bit(self->reserved.words, (uint32_t)web->place + unit))
      return weft_error(context, weft_value_loc(web->members->value),
                        "this value is pinned to register %u of '%s', which the calling convention keeps for itself",
                        (uint32_t)web->place + unit, web->registers->name);
  for (const weft_block *block = function->body->first; block; block = block->next)
    for (const weft_op *op = block->first; op; op = op->next)
      for (uint32_t i = 0; overwrites(self, op) && i < ranges->count; i++)
        if (ranges->items[i].start <= op->order + 1 && op->order + 1 <= ranges->items[i].end) {
          weft_op_report(context, op, "overwrites '%s' while a value is pinned there", web->registers->name);
          return weft_note(context, weft_value_loc(web->members->value), "the value is defined here");
        }
  return false;
}

// The verifier has seen to it that pinned values do not clash with each other.
static bool start_chart(chart *self) {
  memset(self->rows, 0, bytes_of(self));
  if (self->registers && (self->allocation->has_calls || self->size == 1))
    mark_overwritten(self);
  for (uint32_t i = 0; self->registers && i < self->webs.count; i++) {
    weft_web *web = self->webs.items[i];
    if (web->is_pinned && !is_vacant(self, web, (uint32_t)web->place))
      return report_pin(self, web);
  }
  for (uint32_t i = 0; i < self->webs.count; i++) {
    if (self->webs.items[i]->is_pinned)
      take(self, self->webs.items[i], (uint32_t)self->webs.items[i]->place);
    else
      self->webs.items[i]->place = WEFT_LOW_UNPLACED;
  }
  return true;
}

// ---- Orders

#define ORDER_BY(left, right)                                                                                          \
  if ((left) != (right))                                                                                               \
  return (left) < (right) ? -1 : 1

static bool has_fixed_hint(const weft_web *web) {
  const weft_hint *hint = web->hints;
  while (hint && hint->web && !hint->web->is_pinned)
    hint = hint->next;
  return hint != NULL;
}

// This packs best: small values fill the gaps that wide ones leave.
static int compare_starts(const void *a, const void *b) {
  const weft_web *left = *(const weft_web *const *)a, *right = *(const weft_web *const *)b;
  ORDER_BY(right->end != 0, left->end != 0);
  ORDER_BY(has_fixed_hint(right), has_fixed_hint(left));
  ORDER_BY(right->width, left->width);
  ORDER_BY(left->start, right->start);
  ORDER_BY(left->members->value->mark, right->members->value->mark);
  return 0;
}

// Those that come last, and so may be left over, cost the least to spill for the room that they take.
static int compare_needs(const void *a, const void *b) {
  const weft_web *left = *(const weft_web *const *)a, *right = *(const weft_web *const *)b;
  ORDER_BY(right->is_brief, left->is_brief);
  if (!left->is_brief)
    ORDER_BY((double)right->traffic / (double)right->length, (double)left->traffic / (double)left->length);
  return compare_starts(a, b);
}

// ---- One class

static bool report_no_room(const chart *self, const weft_web *web) {
  if (!self->registers)
    return weft_error(self->allocation->context, weft_value_loc(web->members->value),
                      "with this value, spills are past the limit of %d words", WEFT_LOW_SLOT_LIMIT);
  if (self->registers->count == 1)
    return weft_error(self->allocation->context, weft_value_loc(web->members->value),
                      "this needs two values in '%s' at once; give one of them another class", web->registers->name);
  return weft_error(self->allocation->context, weft_value_loc(web->members->value),
                    "there is no free '%s x%u' for this value, even with all others spilled", web->registers->name,
                    web->width);
}

static bool place_by_need(chart *self) {
  weft_allocation *allocation = self->allocation;
  uint32_t bit = weft_isa_class_bit(allocation->function->target.isa, self->registers);
  uint32_t room = allocation->spilled_classes & bit || self->limit <= 4 * ROOM_FOR_RELOADS ? 0 : ROOM_FOR_RELOADS;
  allocation->spilled_classes |= bit;
  for (uint32_t i = 0; i < self->webs.count; i++) {
    weft_web *web = self->webs.items[i];
    for (uint32_t k = 0; k < web->units[0].count; k++)
      web->length += web->units[0].items[k].end - web->units[0].items[k].start + 1;
  }
  qsort(self->webs.items, self->webs.count, sizeof *self->webs.items, compare_needs);
  bool ok = start_chart(self);
  for (uint32_t i = 0; ok && i < self->webs.count; i++) {
    weft_web *web = self->webs.items[i];
    if (!web->is_pinned && !place_web(self, web, self->limit - (web->is_brief ? 0 : room)))
      ok = web->is_brief ? report_no_room(self, web) : WEFT_PUSH(&allocation->round, allocation->homeless, web);
  }
  return ok;
}

static bool fill_chart(chart *self) {
  if (!self->webs.count)
    return true;
  self->rows = weft_arena_allocate(&self->allocation->round, bytes_of(self));
  if (!self->rows || !start_chart(self))
    return false;
  qsort(self->webs.items, self->webs.count, sizeof *self->webs.items, compare_starts);
  for (uint32_t i = 0; i < self->webs.count; i++)
    if (!self->webs.items[i]->is_pinned && !place_web(self, self->webs.items[i], self->limit))
      return self->registers ? place_by_need(self) : report_no_room(self, self->webs.items[i]);
  return true;
}

// The webs in a class; or with no class, those in the slots that stand for registers with lanes, or without.
static chart chart_of(weft_allocation *allocation, const weft_isa_class *registers, bool is_per_lane) {
  chart self = {.allocation = allocation, .registers = registers, .size = registers ? registers->count : 0};
  for (uint32_t i = 0; i < allocation->webs.count; i++) {
    weft_web *web = allocation->webs.items[i];
    if (!web->members || (registers ? web->is_spilled || web->registers != registers
                                    : !web->is_spilled || web->registers->is_per_lane != is_per_lane))
      continue;
    WEFT_PUSH(&allocation->round, self.webs, web);
    if (!registers && self.size < WEFT_LOW_SLOT_LIMIT)
      self.size += web->width * scale_of(&self, web) + (web->is_pinned ? (uint32_t)web->place : 0);
  }
  self.limit = self.size = self.size < WEFT_LOW_SLOT_LIMIT || registers ? self.size : WEFT_LOW_SLOT_LIMIT;
  return self;
}

// `lanes` is how many words of scalar registers will be kept in the lanes of vector ones.
static bool assign_class(weft_allocation *allocation, const weft_isa_class *registers, uint32_t lanes) {
  const weft_amdgpu_function *function = allocation->function;
  chart self = chart_of(allocation, registers, false);
  uint32_t spare = 0;
  if (registers == function->vector) {
    self.limit = weft_amdgpu_vector_limit(function);
    spare = SPARE_VECTORS +
            (function->target.wave_size ? (lanes + function->target.wave_size - 1) / function->target.wave_size : 0);
  } else if (registers == function->scalar) {
    spare = SPARE_SCALARS;
  }
  self.limit -= self.limit > 2 * spare ? spare : 0;
  if (!function->is_kernel)
    mark_ranges(&self.costly, function->convention->preserved, registers);
  if (!function->is_kernel || allocation->has_calls) {
    mark_ranges(&self.reserved, function->convention->link, registers);
    mark_ranges(&self.reserved, function->convention->stack, registers);
  }
  return fill_chart(&self);
}

static uint32_t preserved_scalars(const weft_amdgpu_function *function) {
  uint32_t count = 0;
  for (uint32_t i = 0; !function->is_kernel && function->scalar && i < function->scalar->count; i++)
    count += weft_amdgpu_is_among(function->convention->preserved, function->scalar, i);
  return count;
}

bool weft_assign_webs(weft_allocation *self) {
  const weft_isa *isa = self->function->target.isa;
  chart lanes = chart_of(self, NULL, false), memory = chart_of(self, NULL, true);
  bool ok = fill_chart(&lanes);
  uint32_t lane_count = 0;
  for (uint32_t i = 0; ok && i < lanes.webs.count; i++) {
    uint32_t end =
        (uint32_t)lanes.webs.items[i]->place + lanes.webs.items[i]->width * scale_of(&lanes, lanes.webs.items[i]);
    lane_count = end > lane_count ? end : lane_count;
  }
  lane_count += preserved_scalars(self->function);
  for (uint32_t i = 0; ok && i < isa->classes.count; i++)
    ok = isa->classes.items[i].is_special || assign_class(self, &isa->classes.items[i], lane_count);
  return ok && (self->homeless.count || fill_chart(&memory)) && !self->round.heap->exhausted;
}
