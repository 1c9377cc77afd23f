// interpreter.h: a running script, its handles, and the steps that it can take.
//
// A handle holds plain pointers, and is never updated. Instead, a step that may erase something first *expires* it,
// which notes the step under its address. A handle is checked before each use, and is refused if an item has expired
// since it was made. So no step sees a dangling pointer, and a new op at an old address is not mistaken for the old.
#ifndef WEFT_PASSES_TRANSFORM_INTERPRETER_H
#define WEFT_PASSES_TRANSFORM_INTERPRETER_H

#include "ir/context.h"
#include "transform.def.h"
#include "weft/text.h"
#include "weft/verify.h"

typedef struct weft_payload {
  weft_op *op;       // for a value, the op that it is a result or a block argument of
  weft_value *value; // NULL in a handle to ops
} weft_payload;

typedef struct weft_handle {
  WEFT_VECTOR(weft_payload) list;
  const weft_op *consumer;
} weft_handle;

typedef struct weft_script {
  weft_context *context;
  weft_op *root;           // what the pass runs on; nothing outside it is looked at
  const weft_op *sequence; // the script
  const weft_op *step;     // the op of it that is running
  weft_arena arena;
  weft_map handles;  // by the script's values
  weft_map expiries; // from ops and values to the last step that expired them
  bool has_changed;
  bool may_be_invalid; // a step may have broken the payload since it was last verified
} weft_script;

#define weft_script_error(self, ...) weft_op_error((self)->context, (self)->step, __VA_ARGS__)

// ---- handles.c

// Gives a value of the script an empty handle.
bool weft_handle_create(weft_script *self, const weft_value *value);
// The handle of an operand or result of the step. That of NULL is empty.
const weft_handle *weft_handle_of(const weft_script *self, const weft_value *value);
// Reports an error if the handle was consumed, or holds something that has expired.
bool weft_handle_check(const weft_script *self, const weft_value *value);
// The one op of a handle; NULL, with an error that names its `role`, if it has more or none.
weft_op *weft_handle_single(const weft_script *self, const weft_value *value, const char *role);

// These add an item to the handle of a value. It is an error if its type does not allow that.
bool weft_handle_add(weft_script *self, const weft_value *value, weft_payload item);
bool weft_handle_add_op(weft_script *self, const weft_value *value, weft_op *op);
bool weft_handle_add_value(weft_script *self, const weft_value *value, weft_value *item);

// Expires an op or value, but nothing inside it.
bool weft_script_expire(weft_script *self, const void *item);
// Expires an op and all that is inside it.
bool weft_script_expire_tree(weft_script *self, weft_op *root);
static inline bool weft_script_has_just_expired(const weft_script *self, const void *item) {
  return weft_map_get(&self->expiries, item) == self->step;
}

// ---- interpreter.c

// Reports an error at the step, with a note at the part of the payload that it is about.
#define weft_script_error_about(self, loc, ...)                                                                        \
  (weft_script_error(self, __VA_ARGS__) || weft_note((self)->context, loc, "this is the payload"))
// Reports an error if `op` is the script or is inside it.
bool weft_script_check_outside(const weft_script *self, const weft_op *op);
// For a step that may erase anything in its targets: they must be valid, and apart from the script.
bool weft_script_check_targets(weft_script *self, const weft_handle *targets);

// ---- The steps. The operands have been checked, and the results are empty. One that fails has reported why.

typedef bool weft_script_step(weft_script *self, const weft_op *step);

// queries.c
weft_script_step weft_script_match, weft_script_get_parent_op, weft_script_get_result, weft_script_get_operand,
    weft_script_get_defining_op, weft_script_get_producer, weft_script_split, weft_script_merge, weft_script_cast,
    weft_script_remark;
// call.c, signature.c, convert.c and dead_ops.c
weft_script_step weft_script_cast_and_call, weft_script_replace_signature, weft_script_deduplicate_arguments,
    weft_script_convert, weft_script_erase_dead_ops;

#endif
