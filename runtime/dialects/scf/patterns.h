// patterns.h: what the patterns of choices and loops share.
//
// To drop some results, arguments or operands, a pattern sets the marks of the values that stay, and clears the others.
#ifndef WEFT_DIALECTS_SCF_PATTERNS_H
#define WEFT_DIALECTS_SCF_PATTERNS_H

#include "scf.def.h"

#include "ir/context.h"
#include "ir/lists.h"
#include "weft/rewriter.h"

// The terminator of a region that has one block.
static inline weft_op *weft_scf_end(const weft_region *region) { return region->first->last; }
static inline weft_value *weft_scf_yielded(const weft_region *region, uint32_t index) {
  return weft_scf_end(region)->operands[index].value;
}
// Whether a region has no block, or nothing but a terminator.
static inline bool weft_scf_is_empty(const weft_region *region) {
  return !region->first || !region->first->first->next;
}

// Replaces `op` with the values of some operands.
bool weft_scf_replace(weft_rewriter *rewriter, weft_op *op, weft_operands values);
// Moves the ops of a block, less its terminator, to just before `op`.
void weft_scf_hoist(weft_rewriter *rewriter, weft_op *op, const weft_block *block);
// Replaces `op` with the contents of one of its regions, whose arguments have no uses.
bool weft_scf_inline(weft_rewriter *rewriter, weft_op *op, const weft_region *region);
// Replaces `op` with one that has its operands, attributes and regions, and a result that takes the uses of each of
// `old`. Returns the new op, or NULL.
weft_op *weft_scf_retype(weft_rewriter *rewriter, weft_op *op, weft_value_list old);
// Drops the unmarked results of `op`, which have no uses.
bool weft_scf_keep_results(weft_rewriter *rewriter, weft_op *op);
// Drops each of the last operands of `op` whose counterpart in `values` is unmarked.
bool weft_scf_keep_operands(weft_rewriter *rewriter, weft_op *op, weft_value_list values);

// Gives the uses of a block argument and of the result that goes with it to other values.
void weft_scf_forward(weft_rewriter *rewriter, weft_value *argument, weft_value *inside, weft_value *result,
                      weft_value *outside);
// Marks the arguments and the results of `op` where either has uses. Returns whether any is left unmarked.
bool weft_scf_mark_used(weft_op *op, weft_value_list arguments);
// The first argument that was given with the same two values, which is `argument` if there is none.
weft_value *weft_scf_first_with(weft_arena *scratch, weft_map *seen, const weft_value *a, const weft_value *b,
                                weft_value *argument);

typedef enum weft_scf_trips {
  WEFT_SCF_UNKNOWN_TRIPS,
  WEFT_SCF_NO_TRIP,
  WEFT_SCF_ONE_TRIP,
  WEFT_SCF_SEVERAL_TRIPS
} weft_scf_trips;

// How often a loop with those bounds runs, as far as constants tell.
weft_scf_trips weft_scf_count_trips(const weft_value *lower, const weft_value *upper, const weft_value *step,
                                    bool is_unsigned);

#endif
