// low.h: what the names in `low` IR stand for in the tables of a machine.
//
// A key, a register class or a descriptor set is written `dialect.name`, and is looked up in that dialect's weft_isa.
// Where a name stands for nothing, which cannot be so in IR that has been verified, the answer is NULL or all zero.
#ifndef WEFT_LOW_H
#define WEFT_LOW_H

#include "weft/internal/isa.h"

enum { WEFT_LOW_UNPLACED = -1, WEFT_LOW_SLOT_LIMIT = 4096, WEFT_LOW_STORAGE_LIMIT = 64 << 10 };

// What a `!low.reg` says.
typedef struct weft_low_run {
  const weft_isa *isa;
  const weft_isa_class *registers;
  uint32_t units;
  int32_t place;
  bool is_spilled; // its place is a slot
} weft_low_run;

weft_low_run weft_low_run_of(const weft_context *context, const weft_type *type);
static inline uint32_t weft_low_run_words(weft_low_run run) {
  return run.registers ? run.units * weft_isa_register_words(run.registers) : 0;
}
// The same `!low.reg` at a place. Returns NULL if memory runs out.
const weft_type *weft_low_place(weft_context *context, const weft_type *type, uint32_t place, bool is_spilled);
// A `!low.reg` with no place, of another class of the same machine.
const weft_type *weft_low_type_like(weft_context *context, const weft_type *type, const weft_isa_class *registers,
                                    uint32_t units);

// What a function is compiled for.
typedef struct weft_low_target {
  const weft_isa *isa;
  const weft_isa_set *set;
  const weft_isa_processor *processor; // NULL if any of the set's will do
  uint32_t wave_size;                  // 0 if that is not known
  uint32_t storage_limit;              // the most bytes of `workgroup` storage
} weft_low_target;

// Reports an error and returns false if the function's set or target is unknown, or if they do not go together.
bool weft_low_target_of(weft_context *context, weft_symbols *symbols, const weft_op *function, weft_low_target *target);

// The key of a `low.op` or `low.const`; NULL for any other op.
const weft_isa_key *weft_low_key_of(const weft_context *context, const weft_op *op);
// The operand whose registers a result of such an op takes over, because the instruction or the author says so; or -1.
int weft_low_tied_operand(const weft_op *op, const weft_isa_key *key, uint32_t result);
// Starts a step with all that such an op says but its registers: its immediates and constants, and the operands that
// its key fixes. Those that its results and operands stand for are not off.
void weft_low_start_step(const weft_isa *isa, const weft_op *op, const weft_isa_key *key, weft_isa_step *step);
// The value that such an op has for a setting of its key, or else the default.
int64_t weft_low_setting_of(const weft_op *op, const weft_isa_key *key, const weft_isa_setting *setting);
// The symbol that a `low.op` takes the address of; NULL if it takes none, or for any other op.
const weft_attr *weft_low_symbol_of(const weft_op *op);

// Inlines the calls in a function that say `inline` or whose callees do, and those that come with the copies. Callees
// are read as they stand, so do this for every function before changing any. Reports why a call cannot be inlined.
bool weft_low_inline_calls(weft_context *context, weft_symbols *symbols, weft_op *function);

// The verifier of a machine's own target record: its processor is one of its dialect's, and has its options.
bool weft_low_verify_record(weft_context *context, const weft_op *record);

#endif
