// converter.h: the inside of a running conversion.
#ifndef WEFT_CONVERT_CONVERTER_H
#define WEFT_CONVERT_CONVERTER_H

#include "ir/context.h"
#include "support/hash.h"
#include "weft/conversion.h"
#include "weft/internal/rules.h"

// How often what a lowering makes may be lowered again.
enum { WEFT_LOWERING_DEPTH_LIMIT = 16 };

// The casts round a value whose type is not the target's. Its `mark` is its place among the bridges.
typedef struct weft_bridge {
  weft_value *value; // NULL once it is gone
  weft_op *source;   // defines it, if it has been replaced by values of other types
  weft_op *target;   // converts it, if a lowered op has asked for that
} weft_bridge;

// What the conversion does with one kind of op.
typedef struct weft_treatment {
  const weft_op_kind *kind;
  bool is_legal, is_source;
  uint32_t plain_count; // how many of the first lowerings are plain; see precedent.c
  WEFT_VECTOR(const weft_lowering *) lowerings;
  WEFT_VECTOR(const weft_rule *) folds;
} weft_treatment;

// A field that a rule could not fill. Rules often fail, so it is only put into words for an error.
typedef struct weft_misfit {
  const char *owner; // the name of the op, type or attribute that has the field
  const weft_field *field;
  const weft_attr *given; // or else
  const char *case_name;
} weft_misfit;

typedef struct weft_precedent weft_precedent;

typedef struct weft_converter {
  weft_conversion *conversion;
  weft_context *context;
  weft_arena arena;
  const weft_op_kind *cast_kind;
  size_t error_count;                           // the context's, at the start
  WEFT_VECTOR(const weft_lowering *) lowerings; // all those for the target
  weft_map treatments;                          // by the kind of op
  weft_map types;                               // what each becomes; `no_type` if nothing
  const weft_type *last_type, *last_converted;  // most ops ask for one type several times
  uint32_t type_depth;
  WEFT_VECTOR(weft_bridge) bridges;
  WEFT_VECTOR(weft_op *) branches; // that were not lowered
  weft_map converted_blocks;       // those that a second conversion would change, each to its first argument
  const weft_op_kind *origin;      // of the op, as it was written, that the current one has come out of
  // Why the current op has not been lowered, as far as is known.
  const char *reason;
  weft_misfit misfit;
  const weft_type *stuck_type;
  // Caches, by a hash. A newer item takes the place of an older.
  const weft_treatment *recent_treatments[128];
  weft_precedent *precedents[512];
} weft_converter;

static inline bool weft_converter_has_failed(const weft_converter *self) {
  return self->context->error_count != self->error_count || self->context->heap.exhausted;
}

// Whether nothing outside an op has to do with the values in it, so that it can be finished by itself.
static inline bool weft_op_stands_alone(const weft_op *op) {
  return weft_op_has(op, WEFT_TRAIT_ISOLATED_FROM_ABOVE) && !op->operand_count && !op->result_count;
}

const weft_treatment *weft_converter_find_treatment(weft_converter *self, const weft_op_kind *kind);

// NULL if memory runs out.
static inline const weft_treatment *weft_converter_treatment(weft_converter *self, const weft_op_kind *kind) {
  const weft_treatment **recent =
      &self->recent_treatments[weft_hash_pointer(0, kind) % WEFT_COUNT(self->recent_treatments)];
  return *recent && (*recent)->kind == kind ? *recent : (*recent = weft_converter_find_treatment(self, kind));
}

// Gives an op that has lowerings to the first that applies, and leaves what that makes as it is.
bool weft_converter_lower(weft_converter *self, weft_op *op, const weft_treatment *how);

// ---- fold.c

bool weft_rule_is_fold(const weft_rule *rule);
// If the conversion folds, does so to the ops inside `op`, but not inside those that stand alone.
void weft_converter_fold_inside(weft_converter *self, const weft_op *op);

// ---- casts.c

// Finishes the bridges and branches from these places on: joins parts, and removes the casts that are not needed.
bool weft_converter_settle(weft_converter *self, uint32_t first_bridge, uint32_t first_branch);

// ---- precedent.c

// All that a plain rule can see of an op.
typedef struct weft_outline {
  const weft_op_kind *kind;
  const weft_attr *terms[7]; // the type of its one result, its slots, the types of its operands, and then NULLs
} weft_outline;

bool weft_lowering_is_plain(const weft_converter *self, const weft_lowering *lowering);
// Returns false if the op does not fit one.
bool weft_outline_of(const weft_op *op, weft_outline *outline);
// Notes what a plain rule has made, when only plain rules came before it.
void weft_precedent_set(weft_converter *self, const weft_outline *from, const weft_op *made);
// Lowers `op`, whose outline is `from`, if there is a precedent.
bool weft_precedent_follow(weft_converter *self, const weft_outline *from, weft_op *op);

// ---- recipe.c: lowerings that are rules. They fail as hooks do.

bool weft_lowering_passes(weft_context *context, const weft_lowering *lowering, const weft_op *op,
                          const weft_type *type);
// Completes "none of its lowerings takes these types and attributes". It is empty if no field is to blame.
const char *weft_misfit_text(weft_context *context, weft_misfit misfit);
bool weft_recipe_lower_op(weft_conversion *conversion, const weft_recipe *recipe, weft_op *op);
const weft_type *weft_recipe_lower_type(weft_conversion *conversion, const weft_recipe *recipe, const weft_type *type);

#endif
