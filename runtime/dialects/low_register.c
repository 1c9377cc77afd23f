// low_register.c: the register type, and the rule that a place holds one value at a time.
#include "dialects/low.h"

#include "ir/context.h"

#include <inttypes.h>

// ---- The type

static const weft_isa_class *class_of(const weft_context *context, const weft_type *type, const weft_isa **isa) {
  weft_low_name name = weft_low_split(context, weft_low_reg_type_register_class(type));
  *isa = name.isa;
  return name.isa ? weft_isa_find_class(name.isa, name.name) : NULL;
}

static int64_t room_in(const weft_isa_class *registers, const weft_type *type) {
  return weft_low_reg_type_spilled(type) ? WEFT_LOW_SLOT_LIMIT : registers->count;
}

weft_low_run weft_low_run_of(const weft_context *context, const weft_type *type) {
  weft_low_run run = {0};
  if (!weft_attr_is_a(type, &weft_low_reg_type_info) || !(run.registers = class_of(context, type, &run.isa)))
    return (weft_low_run){0};
  const weft_attr *place = weft_low_reg_type_place(type);
  int64_t units = weft_low_reg_type_units(type), first = place ? weft_attr_int(place) : 0;
  run.is_spilled = weft_low_reg_type_spilled(type);
  if (units < 1 || first < 0 || first > room_in(run.registers, type) - units)
    return (weft_low_run){0};
  run.units = (uint32_t)units;
  run.place = place ? (int32_t)first : WEFT_LOW_UNPLACED;
  return run;
}

const weft_type *weft_low_place(weft_context *context, const weft_type *type, uint32_t place, bool is_spilled) {
  const weft_type *i64 = weft_type_integer(context, 64, WEFT_SIGNLESS);
  const weft_attr *units = weft_attr_integer(context, i64, weft_low_reg_type_units(type));
  const weft_attr *first = weft_attr_integer(context, i64, place);
  const weft_attr *spilled = is_spilled ? weft_attr_unit(context) : NULL;
  if (!units || !first || (is_spilled && !spilled))
    return NULL;
  return weft_low_reg_type_get(context, weft_low_reg_type_register_class(type), units, first, spilled,
                               weft_low_reg_type_meaning(type));
}

const weft_type *weft_low_type_like(weft_context *context, const weft_type *type, const weft_isa_class *registers,
                                    uint32_t units) {
  const char *old = weft_attr_bytes(weft_low_reg_type_register_class(type)).data;
  weft_arena_mark mark = weft_arena_save(&context->scratch);
  const char *text = weft_arena_format(&context->scratch, "%.*s.%s", (int)strcspn(old, "."), old, registers->name);
  const weft_attr *name = text ? weft_attr_string(context, weft_str_of(text)) : NULL;
  const weft_attr *count = weft_attr_integer(context, weft_type_integer(context, 64, WEFT_SIGNLESS), units);
  weft_arena_rewind(&context->scratch, mark);
  return name && count ? weft_low_reg_type_get(context, name, count, NULL, NULL, NULL) : NULL;
}

static const char *class_name(const weft_isa *isa, uint32_t index) {
  return index < isa->classes.count ? isa->classes.items[index].is_special ? "" : isa->classes.items[index].name : NULL;
}

bool weft_low_reg_type_verify(weft_context *context, const weft_attr *type, weft_loc loc) {
  const weft_isa *isa;
  const weft_isa_class *registers = class_of(context, type, &isa);
  const char *name = weft_attr_bytes(weft_low_reg_type_register_class(type)).data;
  if (!registers) {
    weft_suggestion suggestion = weft_low_suggest(context, weft_low_reg_type_register_class(type), class_name);
    return weft_error(context, loc, "unknown register class '%s'%s", name, weft_suggest_text(&suggestion));
  }
  int64_t units = weft_low_reg_type_units(type);
  if (units < 1 || units > registers->count)
    return weft_error(context, loc, "a run of '%s' has from 1 to %u registers, not %" PRId64, name, registers->count,
                      units);
  if (!weft_low_reg_type_place(type))
    return true;
  int64_t place = weft_attr_int(weft_low_reg_type_place(type));
  if (place < 0 || place > room_in(registers, type) - units)
    return weft_error(context, loc, "'%s x%" PRId64 "' can be at 0 to %" PRId64 ", not at %" PRId64, name, units,
                      room_in(registers, type) - units, place);
  uint32_t alignment = weft_isa_alignment(registers, (uint32_t)units);
  return place % alignment == 0 || weft_low_reg_type_spilled(type) ||
         weft_error(context, loc, "'%s x%" PRId64 "' must be at a multiple of %u, not at %" PRId64, name, units,
                    alignment, place);
}

// ---- Places
//
// A block is read backwards, so a value takes its place at its last use and leaves it at its definition. A value that
// only passes through a block is not seen there.

typedef struct tenant {
  const weft_value *value;
  const weft_block *block; // an entry is stale unless this is the block being read
} tenant;

typedef struct place_checker {
  weft_context *context;
  const weft_isa *isa;
  const weft_block *block;
  tenant *tenants[WEFT_ISA_CLASS_LIMIT]; // made when a class is first needed
} place_checker;

static bool report_clash(const place_checker *checker, const weft_value *value, const weft_value *other,
                         const weft_isa_class *registers, uint32_t unit) {
  weft_report(checker->context, WEFT_ERROR, weft_value_loc(value),
              "this value and another are both live in register %u of '%s'", unit, registers->name);
  return weft_note(checker->context, weft_value_loc(other), "the other is defined here");
}

// Makes `value` the tenant of its place, if it has one; or with `is_live` false, leaves the place empty.
static bool occupy(place_checker *checker, const weft_value *value, bool is_live) {
  if (!weft_attr_is_a(value->type, &weft_low_reg_type_info) || !weft_low_reg_type_place(value->type))
    return true;
  weft_low_run run = weft_low_run_of(checker->context, value->type);
  if (!run.registers || run.isa != checker->isa || run.is_spilled)
    return true; // that is reported where the value is used
  tenant **tenants = &checker->tenants[run.registers - run.isa->classes.items];
  if (!*tenants && !(*tenants = WEFT_NEW(&checker->context->scratch, tenant, run.registers->count)))
    return false;
  for (uint32_t unit = (uint32_t)run.place; unit < (uint32_t)run.place + run.units; unit++) {
    tenant *here = &(*tenants)[unit];
    if (here->block == checker->block && here->value != value)
      return report_clash(checker, value, here->value, run.registers, unit);
    *here = (tenant){value, is_live ? checker->block : NULL};
  }
  return true;
}

static bool check_block(place_checker *checker, const weft_block *block) {
  bool ok = true;
  checker->block = block;
  for (const weft_op *op = block->last; ok && op; op = op->previous) {
    for (uint32_t i = 0; ok && i < op->result_count; i++) // even a result that is never used is written
      ok = occupy(checker, &op->results[i], true);
    for (uint32_t i = 0; ok && i < op->result_count; i++)
      ok = occupy(checker, &op->results[i], false);
    for (uint32_t i = 0; ok && i < op->operand_count; i++)
      ok = occupy(checker, op->operands[i].value, true);
  }
  for (uint32_t i = 0; ok && i < block->argument_count; i++)
    ok = occupy(checker, block->arguments[i], true);
  return ok;
}

bool weft_low_verify_places(weft_context *context, const weft_op *function, const weft_isa *isa) {
  weft_arena_mark mark = weft_arena_save(&context->scratch);
  place_checker checker = {.context = context, .isa = isa};
  bool ok = true;
  for (const weft_block *block = weft_low_func_def_body(function)->first; ok && block; block = block->next)
    ok = check_block(&checker, block);
  weft_arena_rewind(&context->scratch, mark);
  return ok;
}
