// effects.c: tells the generic passes which ops of `low` they may merge or drop.
//
// The mask of active lanes, and whatever else an instruction uses with no value for it, is the machine's state.
#include "dialects/low/low.h"

#include "ir/fields.h"
#include "weft/symbol.h"

enum {
  READS = 1 << WEFT_EFFECT_READ,
  WRITES = 1 << WEFT_EFFECT_WRITE,
  ANYTHING = WEFT_ANY_EFFECT | WEFT_EFFECT_STATE_READ | WEFT_EFFECT_STATE_WRITE,
};

// A value cannot stand in for another if it is consumed, or if it can only be in one place, where a longer life might
// run into another's.
static uint32_t effects_of_results(const weft_context *context, const weft_op *op) {
  for (uint32_t i = 0; i < op->result_count; i++) {
    weft_low_run run = weft_low_run_of(context, op->results[i].type);
    if (!run.registers || run.registers->count == 1 || run.place != WEFT_LOW_UNPLACED ||
        weft_low_is_consumed(&op->results[i]))
      return WEFT_EFFECT_OWN_RESULTS;
  }
  return 0;
}

static bool is_per_lane(const weft_context *context, const weft_value *value) {
  const weft_isa_class *registers = weft_low_run_of(context, value->type).registers;
  return registers && registers->is_per_lane;
}

// ---- Instructions and calls

// The condition code does not count, as it is only ever read as a value.
static bool changes_state(const weft_isa *isa, const weft_isa_key *key) {
  for (uint32_t i = 0; i < isa->classes.count; i++)
    if (key->signature->clobbers >> i & 1 && isa->classes.items[i].bits > 1)
      return true;
  return false;
}

uint32_t weft_low_op_effects(weft_context *context, weft_symbols *symbols, const weft_op *op) {
  (void)symbols;
  const weft_isa_key *key = weft_low_key_of(context, op);
  uint32_t own = key ? key->instruction->effects : 0;
  // One with no results and no effects, such as a no-op, is there for its timing.
  if (!key || own & ~(WEFT_ISA_LOAD | WEFT_ISA_STORE) || (!own && !op->result_count))
    return ANYTHING;
  bool is_write = own & WEFT_ISA_STORE || !op->result_count;
  return (own & WEFT_ISA_LOAD ? READS : 0) | (is_write ? WRITES : 0) | WEFT_EFFECT_STATE_READ |
         effects_of_results(context, op) |
         (changes_state(weft_low_split(context, weft_low_op_key(op)).isa, key) ? WEFT_EFFECT_STATE_WRITE : 0);
}

uint32_t weft_low_const_effects(weft_context *context, weft_symbols *symbols, const weft_op *op) {
  (void)symbols;
  return effects_of_results(context, op) | (is_per_lane(context, op->results) ? WEFT_EFFECT_STATE_READ : 0);
}

// A pure function leaves the state as it found it, but works on the lanes that are active.
uint32_t weft_low_func_call_effects(weft_context *context, weft_symbols *symbols, const weft_op *op) {
  const weft_op *callee = symbols ? weft_symbols_resolve(symbols, op, weft_low_func_call_callee(op)) : NULL;
  return weft_low_is_pure(callee ? callee : op) ? WEFT_EFFECT_STATE_READ | effects_of_results(context, op) : ANYTHING;
}

// ---- The ops that move values

uint32_t weft_low_results_effects(weft_context *context, weft_symbols *symbols, const weft_op *op) {
  (void)symbols;
  return effects_of_results(context, op);
}

uint32_t weft_low_copying_effects(weft_context *context, weft_symbols *symbols, const weft_op *op) {
  (void)symbols;
  const weft_attr *detached = weft_dict_get(weft_op_attr(op, WEFT_STR("options")), WEFT_STR("detached"));
  bool picks_lane = is_per_lane(context, op->operands->value) && !is_per_lane(context, op->results);
  return effects_of_results(context, op) | (detached && weft_attr_int(detached) ? WEFT_EFFECT_OWN_RESULTS : 0) |
         (picks_lane ? WEFT_EFFECT_STATE_READ : 0);
}

// Where the hardware puts one live-in depends on which others are named, so one that has its place stays, used or not.
uint32_t weft_low_live_in_effects(weft_context *context, weft_symbols *symbols, const weft_op *op) {
  (void)symbols;
  return weft_low_has_place(op->results) ? ANYTHING : effects_of_results(context, op);
}

// ---- Storage

uint32_t weft_low_storage_address_effects(weft_context *context, weft_symbols *symbols, const weft_op *op) {
  (void)symbols;
  return effects_of_results(context, op) | WEFT_EFFECT_STATE_READ;
}

uint32_t weft_low_reload_effects(weft_context *context, weft_symbols *symbols, const weft_op *op) {
  (void)symbols;
  return effects_of_results(context, op) | WEFT_EFFECT_STATE_READ | READS;
}
