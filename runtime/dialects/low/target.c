// target.c: target records, and what a function is compiled for.
#include "dialects/low/low.h"

#include "target.def.h"
#include "weft/symbol.h"
#include "weft/text.h"

#define WAVE_SIZE_OPTION "subgroup_size"
#define STORAGE_OPTION "max_workgroup_storage_bytes"

static weft_suggestion suggest_processor(const weft_isa *isa, weft_str name) {
  weft_suggestion suggestion = {.typed = name};
  for (uint32_t i = 0; isa && i < isa->processors.count; i++)
    weft_suggest_consider(&suggestion, weft_str_of(isa->processors.items[i].name));
  return suggestion;
}

// ---- Records

// NULL if the record names none that its dialect has.
static const weft_isa_processor *processor_of(weft_context *context, const weft_op *record) {
  const weft_attr *name = weft_target_target_processor(context, record);
  const weft_isa *isa = record->kind->dialect->isa;
  return name && isa ? weft_isa_find_processor(isa, weft_attr_bytes(name)) : NULL;
}

// -1 if it is not an integer.
static int64_t option_of(weft_context *context, const weft_op *record, weft_str name, int64_t fallback) {
  const weft_attr *option = weft_dict_get(weft_target_target_options(context, record), name);
  if (!option)
    return fallback;
  return weft_attr_is(option, WEFT_ATTR_INTEGER) && weft_type_width(option->type) <= 64 ? weft_attr_int(option) : -1;
}

// 0 if the record asks for a size that the processor does not have.
static uint32_t wave_size_of(weft_context *context, const weft_op *record, const weft_isa_processor *processor) {
  int64_t size = option_of(context, record, WEFT_STR(WAVE_SIZE_OPTION), processor->wave_size);
  return size > 0 && !(size & (size - 1)) ? (uint32_t)(size & processor->wave_sizes) : 0;
}

static int64_t storage_limit_of(weft_context *context, const weft_op *record) {
  return option_of(context, record, WEFT_STR(STORAGE_OPTION), WEFT_LOW_STORAGE_LIMIT);
}

bool weft_low_verify_record(weft_context *context, const weft_op *record) {
  const weft_attr *stated = weft_target_target_processor(context, record);
  if (!stated)
    return true;
  const weft_isa_processor *processor = processor_of(context, record);
  if (!processor) {
    weft_str name = weft_attr_bytes(stated);
    weft_suggestion suggestion = suggest_processor(record->kind->dialect->isa, name);
    return weft_op_error(context, record, "names the unknown processor '%s'%s", name.data,
                         weft_suggest_text(&suggestion));
  }
  const weft_attr *options = weft_target_target_options(context, record);
  for (uint32_t i = 0; i < weft_dict_count(options); i++) {
    weft_named_attr option = weft_dict_entry(options, i);
    weft_suggestion suggestion = {.typed = weft_attr_bytes(option.name)};
    weft_suggest_consider(&suggestion, WEFT_STR(WAVE_SIZE_OPTION));
    weft_suggest_consider(&suggestion, WEFT_STR(STORAGE_OPTION));
    if (!weft_str_is(suggestion.typed, WAVE_SIZE_OPTION) && !weft_str_is(suggestion.typed, STORAGE_OPTION))
      return weft_op_error(context, record, "has the unknown option '%s'%s", suggestion.typed.data,
                           weft_suggest_text(&suggestion));
  }
  if (options && !wave_size_of(context, record, processor))
    return weft_op_error(context, record, "has a '" WAVE_SIZE_OPTION "' that '%s' does not support", processor->name);
  int64_t limit = storage_limit_of(context, record);
  return (limit >= 0 && limit <= WEFT_LOW_STORAGE_LIMIT) ||
         weft_op_error(context, record, "has a '" STORAGE_OPTION "' that is not from 0 to %d", WEFT_LOW_STORAGE_LIMIT);
}

// ---- Functions

static const char *set_name(const weft_isa *isa, uint32_t index) {
  return index < isa->sets.count ? isa->sets.items[index].name : NULL;
}

static bool find_set(weft_context *context, const weft_op *function, weft_low_target *target) {
  weft_low_set named = weft_low_set_of(context, function);
  *target = (weft_low_target){.isa = named.isa, .set = named.set, .storage_limit = WEFT_LOW_STORAGE_LIMIT};
  if (target->set)
    return true;
  const weft_attr *key = weft_low_set_key(function);
  weft_suggestion suggestion = weft_low_suggest(context, key, set_name);
  return weft_op_error(context, function, "names the unknown descriptor set '%s'%s", weft_attr_bytes(key).data,
                       weft_suggest_text(&suggestion));
}

// A symbol that nothing defines may spell a processor.
static bool use_defaults(weft_context *context, const weft_op *function, const weft_attr *symbol,
                         weft_low_target *target) {
  weft_str name = weft_attr_bytes(symbol->children[0]);
  target->processor = symbol->count == 1 ? weft_isa_find_processor(target->isa, name) : NULL;
  if (target->processor) {
    target->wave_size = target->processor->wave_size;
    return true;
  }
  weft_suggestion suggestion = suggest_processor(target->isa, name);
  for (char *c = suggestion.text; (c = strchr(c, '-'));)
    *c = '_';
  return weft_op_error(context, function, "has the target %s, which is neither defined nor a processor%s",
                       weft_attr_text(context, symbol), weft_suggest_text(&suggestion));
}

static bool use_record(weft_context *context, const weft_op *function, const weft_op *record, weft_low_target *target) {
  const char *problem = NULL;
  if (!weft_op_implements(record, &weft_target_target_info))
    problem = "is not a target record";
  else if ((target->processor = processor_of(context, record)) && record->kind->dialect->isa != target->isa)
    problem = "is a record of another machine";
  else if (target->processor)
    target->wave_size = wave_size_of(context, record, target->processor);
  if (target->processor)
    target->storage_limit = (uint32_t)storage_limit_of(context, record);
  if (!problem)
    return true;
  weft_op_report(context, function, "has the target %s, which %s",
                 weft_attr_text(context, weft_op_attr(function, WEFT_STR("target"))), problem);
  return weft_note(context, record->loc, "it is defined here");
}

bool weft_low_target_of(weft_context *context, weft_symbols *symbols, const weft_op *function,
                        weft_low_target *target) {
  if (!find_set(context, function, target))
    return false;
  const weft_attr *symbol = weft_op_attr(function, WEFT_STR("target"));
  if (!symbol)
    return true;
  const weft_op *record = weft_symbols_resolve(symbols, function, symbol);
  if (!(record ? use_record(context, function, record, target) : use_defaults(context, function, symbol, target)))
    return false;
  return !target->processor || target->set->processors >> (target->processor - target->isa->processors.items) & 1 ||
         weft_op_error(context, function, "uses the descriptor set '%s', which '%s' cannot run",
                       weft_attr_bytes(weft_low_set_key(function)).data, target->processor->name);
}
