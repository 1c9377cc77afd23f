// low.h: what the hooks of the `low` dialect need of each other.
#ifndef WEFT_DIALECTS_LOW_LOW_H
#define WEFT_DIALECTS_LOW_LOW_H

#include "low.def.h"
#include "support/arena.h"
#include "support/suggest.h"
#include "weft/internal/low.h"
#include "weft/verify.h"

// A string `dialect.name`, taken apart.
typedef struct weft_low_name {
  const weft_isa *isa; // NULL unless the dialect is registered and describes a machine
  weft_str name;
} weft_low_name;

weft_low_name weft_low_split(const weft_context *context, const weft_attr *string);

// The descriptor set that a function names. Each part is NULL if it is unknown.
typedef struct weft_low_set {
  const weft_isa *isa;
  const weft_isa_set *set;
} weft_low_set;

static inline const weft_attr *weft_low_set_key(const weft_op *function) {
  return weft_op_attr(function, WEFT_STR("descriptor_set"));
}
weft_low_set weft_low_set_of(const weft_context *context, const weft_op *function);

// The name of an item of one of a machine's tables; NULL past the last.
typedef const char *weft_low_names(const weft_isa *isa, uint32_t index);
// Looks for what `string` was meant to be among those names, in every machine that is registered.
weft_suggestion weft_low_suggest(const weft_context *context, const weft_attr *string, weft_low_names *names);
// Whether `name` is the mnemonic of an instruction that jumps, and so has no key. It looks at each, so it is for
// errors.
bool weft_low_is_jump(const weft_isa *isa, weft_str name);
#define WEFT_LOW_JUMP_ADVICE "write 'low.br', 'low.cond_br', 'low.func.call' or 'low.return'"

// The one immediate that is not a number.
#define WEFT_LOW_SYMBOL_SETTING "symbol"

// How many registers of a class a result of an instruction would have; 0 if it cannot be in that class. The op has a
// key, and integers for immediates.
uint32_t weft_low_result_units(weft_context *context, const weft_op *op, uint32_t result,
                               const weft_isa_class *registers);

// ---- Functions, which may be a `low.func.def`, a `low.func.decl` or a `low.kernel.def`

// The value of an attribute of an op that is a case of an enum; -1 if it is absent.
static inline int64_t weft_low_choice(const weft_op *op, const char *name, const weft_enum_info *choices) {
  return weft_enum_value(choices, weft_op_attr(op, weft_str_of(name)));
}
static inline int64_t weft_low_schedule_of(const weft_op *function) {
  return weft_low_choice(function, "schedule", &weft_low_low_schedule_mode_info);
}
// Whether the function says that its values have been given places.
static inline bool weft_low_is_allocated(const weft_op *function) {
  return weft_low_choice(function, "allocation", &weft_low_low_allocation_mode_info) >
         WEFT_LOW_LOW_ALLOCATION_MODE_VIRTUAL;
}
static inline bool weft_low_is_pure(const weft_op *function_or_call) {
  return weft_op_attr(function_or_call, WEFT_STR("purity")) != NULL;
}

static inline bool weft_low_has_place(const weft_value *value) {
  return weft_attr_is_a(value->type, &weft_low_reg_type_info) && weft_low_reg_type_place(value->type);
}

// Whether an op uses the value up: a `low.move`, or a `low.op` that the author has tied to it.
bool weft_low_is_consumed(const weft_value *value);

// `values` are the types that the predicates, which may be NULL, can name.
bool weft_low_verify_predicates(weft_context *context, const weft_op *op, const weft_attr *predicates,
                                weft_type_list values);

// ---- The checks of a whole body, whose ops have passed their own. They overwrite marks, and leave memory in the
// scratch arena.

// The order of live-ins and resources, and that each is named once.
bool weft_low_verify_entry(weft_context *context, const weft_op *function, const weft_block *entry);
// The nesting of `low.schedule.begin`, `phase` and `end`.
bool weft_low_verify_scopes(weft_context *context, const weft_op *function);
// That no value is used after it has been consumed.
bool weft_low_verify_consumption(weft_context *context, const weft_region *body);
// That two values that are live at once share a place only where they hold the same bits.
bool weft_low_verify_places(weft_context *context, const weft_region *body, const weft_isa *isa);

// Numbers the blocks in their marks, and returns how many there are.
uint32_t weft_low_number_blocks(const weft_region *body);
// Visits each argument and result in a body, until a visit fails.
bool weft_low_each_value(const weft_region *body, bool (*visit)(void *state, weft_value *value), void *state);

// ---- lives.c: where one value is live

// What a block has to do with a value. Each part is stale unless its `of` is the value traced last.
typedef struct weft_low_passage {
  const weft_value *used_of, *in_of, *out_of;
  const weft_op *last_user;  // in the block
  const weft_op *later_user; // that can be reached from its end
} weft_low_passage;

typedef struct weft_low_tracer {
  weft_arena *arena;
  const weft_region *body;
  weft_low_passage *blocks;              // by their marks
  WEFT_VECTOR(const weft_block *) exits; // the blocks that the value is live at the end of
} weft_low_tracer;

// `blocks` is NULL if memory runs out.
weft_low_tracer weft_low_start_tracing(weft_arena *arena, const weft_region *body);
// Takes time in proportion to the value's uses and the edges that it is live on. A value is traced at most once.
bool weft_low_trace(weft_low_tracer *tracer, const weft_value *value);

#endif
