// equivalence.h: a set of ops in which an op can be found by its structure.
//
// Two ops are equivalent if they have the same name, attributes, result types and operands, and regions that match op
// for op. Locations and the names of values do not count. Nor, for the op itself but not for those inside it, do the
// name of the symbol that it defines, and the order of its operands if it is Commutative.
#ifndef WEFT_REWRITE_EQUIVALENCE_H
#define WEFT_REWRITE_EQUIVALENCE_H

#include "support/map.h"
#include "weft/internal/tables.h"

typedef struct weft_op_set_entry {
  weft_op *op;
  uintptr_t hash;
  struct weft_op_set_entry *same_hash, *previous; // both are older
} weft_op_set_entry;

typedef WEFT_VECTOR(uintptr_t) weft_op_spelling;

// An empty set is `(weft_op_set){.arena = arena}`.
typedef struct weft_op_set {
  weft_arena *arena;
  weft_op_set_entry *newest;

  weft_map by_hash;
  weft_op_set_entry *unused;
  weft_op_spelling sought, compared;
  WEFT_VECTOR(const void *) locals; // the values and blocks inside the op that is being spelt
} weft_op_set;

// The outcome of a search.
typedef struct weft_op_match {
  weft_op *op; // the newest equivalent member, or NULL
  uintptr_t hash;
} weft_op_match;

// Takes time in proportion to the size of `op`, and overwrites the marks of the values and blocks inside it and inside
// the members. Like the next, it returns false if memory runs out.
bool weft_op_set_find(weft_op_set *set, const weft_op *op, weft_op_match *match);
// Adds an op that has just been sought.
bool weft_op_set_add(weft_op_set *set, weft_op *op, weft_op_match match);
// Removes the members that were added since `set->newest` was `kept`.
void weft_op_set_rewind(weft_op_set *set, const weft_op_set_entry *kept);

#endif
