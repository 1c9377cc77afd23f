// convert.h: conversions to emitc: their options and their types.
#ifndef WEFT_C_CONVERT_H
#define WEFT_C_CONVERT_H

#include "emitc.def.h"
#include "support/map.h"
#include "weft/conversion.h"

// The `state` of a conversion to emitc.
typedef struct weft_emitc_state {
  bool lowers_to_cpp; // several results are refused, and not packed in a structure; headers have C++'s names
  bool keeps_index;   // `index` does not become `size_t`

  // While it runs:
  weft_arena arena;
  weft_map structures; // for each symbol table, what has a name that a structure of results might want
} weft_emitc_state;

static inline weft_emitc_state *weft_emitc_state_of(const weft_conversion *conversion) { return conversion->state; }

// The types that C has stay. A memref of static shape becomes an array or, if its rank is 0, a pointer.
const weft_type *weft_emitc_convert_type(weft_conversion *conversion, const weft_type *type);

// Runs a conversion whose `context` and `state` are filled in. `convert_type` may be left out for the function above.
bool weft_emitc_convert(weft_conversion *conversion, weft_op *root);

// ---- build.c: what the hooks make. Each gives NULL if it is given NULL, so that calls can be nested.

static inline bool weft_emitc_is_array(const weft_type *type) {
  return weft_attr_is_a(type, &weft_emitc_array_of_type_info);
}

// An integer constant of an integer, index or size type.
weft_value *weft_emitc_integer(const weft_builder *builder, const weft_type *type, int64_t value);
// An op such as `add`, whose result has the type of `lhs`.
weft_value *weft_emitc_operator(const weft_builder *builder, const weft_op_info *info, weft_value *lhs,
                                weft_value *rhs);
weft_value *weft_emitc_compare(const weft_builder *builder, weft_emitc_predicate predicate, weft_value *lhs,
                               weft_value *rhs);
// A cast, unless the value has that type already.
weft_value *weft_emitc_as(const weft_builder *builder, weft_value *value, const weft_type *type);
// An lvalue that is not initialized.
weft_value *weft_emitc_declare(const weft_builder *builder, const weft_type *type);
weft_value *weft_emitc_read(const weft_builder *builder, weft_value *place);
// Calls a function of C's library. `result` may be NULL.
weft_op *weft_emitc_call_library(const weft_builder *builder, const char *name, weft_value_list arguments,
                                 const weft_type *result);
// An `expression` with the block and the arguments of its body, which is the caller's to fill.
weft_op *weft_emitc_open_expression(const weft_builder *builder, weft_value_list operands, const weft_type *type);

// ---- memrefs.c

// Includes the headers that the lowerings of `memref` call into, unless the module has them.
bool weft_emitc_include_headers(weft_context *context, weft_op *module, bool is_cpp);

#endif
