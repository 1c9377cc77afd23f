// places.c: the rule that a register or a slot holds one thing at a time.
//
// Every unit of every value gets a number, and the ops that move values put a unit in one set with its source. Values
// may share a place as long as their units there are in one set. Each block is then read backwards, starting with what
// is live at its end: a value takes its place at its last use, and leaves it at its definition.
#include "dialects/low/low.h"

#include "ir/context.h"
#include "support/map.h"

// A value's mark is the number of its first unit.
typedef struct unit {
  uint32_t parent;           // in its set; itself at the root
  const weft_block *live_in; // of a first unit: the block being read, while the value is live
} unit;

// Who is in one register, or one word of the slots.
typedef struct tenancy {
  const weft_block *block; // the rest is stale unless this is the block being read
  const weft_value *value; // the latest to come
  uint32_t bits, count;    // the root of their set, and how many they are
} tenancy;

typedef WEFT_VECTOR(const weft_value *) values;

enum { SCALAR_SLOTS = WEFT_ISA_CLASS_LIMIT, VECTOR_SLOTS, SPACE_COUNT };

typedef struct place_checker {
  weft_context *context;
  weft_arena *arena;
  const weft_isa *isa;
  weft_map runs; // by type
  WEFT_VECTOR(unit) units;
  weft_low_tracer tracer;
  values *live_out; // by the mark of the block
  const weft_block *block;
  tenancy *spaces[SPACE_COUNT]; // one for each class, and two of slots; made when first needed
} place_checker;

static weft_low_run run_of(place_checker *self, const weft_value *value) {
  weft_low_run *kept = weft_map_get(&self->runs, value->type);
  if (kept)
    return *kept;
  weft_low_run run = weft_low_run_of(self->context, value->type);
  if ((kept = WEFT_NEW(self->arena, weft_low_run, 1)) && weft_map_set(&self->runs, self->arena, value->type, kept))
    *kept = run;
  return run;
}

// ---- Equal bits

static bool number_units(void *state, weft_value *value) {
  place_checker *self = state;
  value->mark = self->units.count;
  for (uint32_t i = 0, count = run_of(self, value).units; i < count; i++)
    if (!WEFT_PUSH(self->arena, self->units, (unit){.parent = value->mark + i}))
      return false;
  return true;
}

static uint32_t root_of(const place_checker *self, uint32_t number) {
  unit *units = self->units.items;
  while (units[number].parent != number)
    number = units[number].parent = units[units[number].parent].parent;
  return number;
}

// Notes that units of `result`, from `to` on, are those of `source` from `from` on, as far as both reach.
static void equate(place_checker *self, const weft_value *result, uint32_t to, const weft_value *source,
                   uint32_t from) {
  weft_low_run copy = run_of(self, result), original = run_of(self, source);
  for (; copy.registers == original.registers && to < copy.units && from < original.units; to++, from++)
    self->units.items[root_of(self, result->mark + to)].parent = root_of(self, source->mark + from);
}

static void equate_moved(place_checker *self, const weft_op *op) {
  const weft_op_info *info = op->kind->info;
  bool is_pairwise = info == &weft_low_copy_info || info == &weft_low_move_info || info == &weft_low_shuffle_info ||
                     info == &weft_low_assume_info;
  for (uint32_t i = 0, filled = 0; i < op->operand_count; i++) {
    const weft_value *source = op->operands[i].value;
    if (is_pairwise) {
      equate(self, &op->results[i], 0, source, 0);
    } else if (info == &weft_low_slice_info) {
      equate(self, op->results, 0, source, (uint32_t)weft_low_slice_offset(op));
    } else if (info == &weft_low_concat_info) {
      equate(self, op->results, filled, source, 0);
      filled += run_of(self, source).units;
    }
  }
}

// ---- Tenants

static bool note_exits(void *state, weft_value *value) {
  place_checker *self = state;
  if (!weft_low_has_place(value))
    return true;
  bool ok = weft_low_trace(&self->tracer, value);
  for (uint32_t i = 0; ok && i < self->tracer.exits.count; i++)
    ok = WEFT_PUSH(self->arena, self->live_out[self->tracer.exits.items[i]->mark], value);
  return ok;
}

static bool report_clash(const place_checker *self, const weft_value *value, const weft_value *other, weft_low_run run,
                         uint32_t number) {
  weft_report(self->context, WEFT_ERROR, weft_value_loc(value), "this value and another are both live in %s %u of '%s'",
              run.is_spilled ? "slot" : "register", number, run.registers->name);
  return weft_note(self->context, weft_value_loc(other), "the other is defined here");
}

static tenancy *space_of(place_checker *self, weft_low_run run) {
  ptrdiff_t index = !run.is_spilled              ? run.registers - self->isa->classes.items
                    : run.registers->is_per_lane ? VECTOR_SLOTS
                                                 : SCALAR_SLOTS;
  if (!self->spaces[index])
    self->spaces[index] = WEFT_NEW(self->arena, tenancy, run.is_spilled ? WEFT_LOW_SLOT_LIMIT : run.registers->count);
  return self->spaces[index];
}

// Puts `value` in its place, if it has one; or with `is_live` false, takes it out.
static bool set_live(place_checker *self, const weft_value *value, bool is_live) {
  if (!weft_low_has_place(value))
    return true;
  weft_low_run run = run_of(self, value);
  if (!run.registers || (self->units.items[value->mark].live_in == self->block) == is_live)
    return true;
  self->units.items[value->mark].live_in = is_live ? self->block : NULL;
  tenancy *space = space_of(self, run);
  uint32_t width = run.is_spilled ? weft_isa_register_words(run.registers) : 1; // of a unit
  for (uint32_t i = 0; space && i < run.units * width; i++) {
    tenancy *here = &space[(uint32_t)run.place + i];
    uint32_t bits = root_of(self, value->mark + i / width), count = here->block == self->block ? here->count : 0;
    if (is_live && count && here->bits != bits)
      return report_clash(self, value, here->value, run, (uint32_t)run.place + i);
    *here = (tenancy){self->block, is_live ? value : here->value, bits, is_live ? count + 1 : count - 1};
  }
  return space != NULL;
}

static bool check_block(place_checker *self, const weft_block *block) {
  bool ok = true;
  self->block = block;
  for (uint32_t i = 0; ok && i < self->live_out[block->mark].count; i++)
    ok = set_live(self, self->live_out[block->mark].items[i], true);
  for (const weft_op *op = block->last; ok && op; op = op->previous) {
    for (uint32_t i = 0; ok && i < op->result_count; i++) // even a result that is never used is written
      ok = set_live(self, &op->results[i], true);
    for (uint32_t i = 0; ok && i < op->result_count; i++)
      ok = set_live(self, &op->results[i], false);
    for (uint32_t i = 0; ok && i < op->operand_count; i++)
      ok = set_live(self, op->operands[i].value, true);
  }
  for (uint32_t i = 0; ok && i < block->argument_count; i++)
    ok = set_live(self, block->arguments[i], true);
  return ok;
}

bool weft_low_verify_places(weft_context *context, const weft_region *body, const weft_isa *isa) {
  weft_arena *arena = &context->scratch;
  place_checker self = {.context = context, .arena = arena, .isa = isa, .tracer = weft_low_start_tracing(arena, body)};
  self.live_out = WEFT_NEW(arena, values, body->last->mark + 1);
  bool ok = self.tracer.blocks && self.live_out && weft_low_each_value(body, number_units, &self) &&
            weft_low_each_value(body, note_exits, &self);
  for (const weft_block *block = body->first; ok && block; block = block->next)
    for (const weft_op *op = block->first; op; op = op->next)
      equate_moved(&self, op);
  for (const weft_block *block = body->first; ok && block; block = block->next)
    ok = check_block(&self, block);
  return ok;
}
