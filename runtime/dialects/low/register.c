// register.c: the register type.
#include "dialects/low/low.h"

#include "ir/context.h"

#include <inttypes.h>

static const weft_isa_class *class_of(const weft_context *context, const weft_type *type, const weft_isa **isa) {
  weft_low_name name = weft_low_split(context, weft_low_reg_type_register_class(type));
  *isa = name.isa;
  return name.isa ? weft_isa_find_class(name.isa, name.name) : NULL;
}

// Where a run must end. A slot is a word, so a wider register takes several.
static int64_t room_in(const weft_isa_class *registers, const weft_type *type) {
  if (!weft_low_reg_type_spilled(type))
    return registers->count;
  return WEFT_LOW_SLOT_LIMIT - (weft_isa_class_words(registers) - registers->count);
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
  const weft_attr *count = weft_attr_signless(context, 64, units);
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

// ---- Copies

bool weft_low_copy_verify(weft_context *context, weft_symbols *symbols, weft_op *op) {
  (void)symbols;
  uint32_t from = weft_low_run_words(weft_low_run_of(context, weft_low_copy_source(op)->type));
  uint32_t to = weft_low_run_words(weft_low_run_of(context, op->results->type));
  return from == to || weft_op_error(context, op, "copies %u words to %u", from, to);
}
