// conversion.h: lowers the ops of some dialects to those of a target, and their types with them.
//
// The lowerings are those that the context's dialects declare for the target. Each op is lowered once, in place. Where
// a value changes type, a cast stands between its definition and the users on the other side, so that a lowering always
// sees the types that its op was written with. The casts that are not needed in the end are removed.
#ifndef WEFT_CONVERSION_H
#define WEFT_CONVERSION_H

#include "weft/op.h"

typedef struct weft_conversion weft_conversion;

// Which ops it is an error to leave. Those of the target and of `builtin` are always legal.
typedef enum weft_conversion_demand {
  WEFT_CONVERSION_PARTIAL, // none
  WEFT_CONVERSION_SOURCES, // those of the source dialects
  WEFT_CONVERSION_FULL,    // any other
} weft_conversion_demand;

struct weft_conversion {
  weft_context *context;
  const weft_dialect_info *target;
  // An op that has lowerings to this dialect gets those in place of its lowerings to the target. It may be NULL.
  const weft_dialect_info *refinement;
  weft_attr_list sources; // the names of the dialects to lower, as strings; none for all
  weft_conversion_demand demand;
  bool keeps_attributes; // the op that a rule makes gets the discardable attributes of the one that it replaces
  bool folds;            // each op is first simplified by its `eval`, and by its rules that make no other op

  // What a type becomes if no lowering says, or NULL if it has no equivalent. The answers are kept.
  const weft_type *(*convert_type)(weft_conversion *conversion, const weft_type *type);
  // Makes a value of the converted type out of the parts that one of the type `original` was replaced by. It returns
  // NULL to leave a cast. This and the next may be NULL.
  weft_value *(*join)(weft_conversion *conversion, const weft_builder *builder, weft_value_list parts,
                      const weft_type *original);
  // A hook for any op that has lowerings, if none of them applies.
  bool (*fallback)(weft_conversion *conversion, weft_op *op);
  // Whether an op that could not be lowered may stay, whatever the demand. It may be NULL.
  bool (*may_stay)(const weft_op *op);

  void *state;                      // for the functions above, and the hooks that come with them
  struct weft_converter *converter; // while it runs
  bool changed;                     // after it has run: the IR may not be as it was
  bool has_let_stay;                // after it has run: an op is left only because of `may_stay`
};

// Lowers the ops inside a verified op. After a failure, which has been reported, the IR can only be erased.
bool weft_conversion_run(weft_conversion *conversion, weft_op *root);

// ---- For hooks
//
// A hook makes new ops just before its own, replaces that, and returns true. The new ops are lowered in their turn. It
// may return false if it has changed nothing else: they are erased, and the next lowering is tried. If it reports an
// error or runs out of memory, the conversion stops. It may split its block, but erases no other op there.
//
// Lists are in memory that lasts until the hook returns. Their `items` are NULL on failure.

static inline weft_builder weft_conversion_before(const weft_conversion *conversion, weft_op *op) {
  return weft_builder_before(conversion->context, op);
}

// These give NULL for NULL, and for a type that has no equivalent.
const weft_type *weft_conversion_type(weft_conversion *conversion, const weft_type *type);
weft_type_list weft_conversion_types(weft_conversion *conversion, weft_type_list types);
weft_type_list weft_conversion_result_types(weft_conversion *conversion, const weft_op *op);
// The value with its converted type.
weft_value *weft_conversion_value(weft_conversion *conversion, weft_value *value);
weft_value_list weft_conversion_values(weft_conversion *conversion, weft_operands operands);
// The operands that a value was replaced by, before any `join`; none if it has not been.
weft_operands weft_conversion_parts(weft_conversion *conversion, const weft_value *value);

// Converts the arguments of a block, unless that has been done. Each becomes one of its converted type or, if `parts`
// is given, one of each type in its list there. A branch that is not lowered goes on passing the right types.
bool weft_conversion_block(weft_conversion *conversion, weft_block *block, const weft_type_list *parts);
// Gives the uses of an op's results to other values, one for each and of any type, and erases it. Returns false, and
// changes nothing, if one of them is NULL.
bool weft_conversion_replace(weft_conversion *conversion, weft_op *op, weft_value *const *values);
// The same with the results of `replacement`, which may be NULL.
bool weft_conversion_replace_op(weft_conversion *conversion, weft_op *op, weft_op *replacement);
// Returns false, with the reason to give if the op must be lowered and nothing else applies.
bool weft_conversion_refuse(weft_conversion *conversion, const char *format, ...) WEFT_PRINTF(2, 3);

#endif
