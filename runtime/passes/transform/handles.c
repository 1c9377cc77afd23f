// handles.c: fills handles, and knows when they can no longer be used.
#include "passes/transform/interpreter.h"

// Each `merge_handles` may double a handle, so a short script could otherwise ask for all memory.
enum { ITEM_LIMIT = 1 << 22 };

bool weft_handle_create(weft_script *self, const weft_value *value) {
  weft_handle *handle = WEFT_NEW(&self->arena, weft_handle, 1);
  return handle && weft_map_set(&self->handles, &self->arena, value, handle);
}

const weft_handle *weft_handle_of(const weft_script *self, const weft_value *value) {
  static const weft_handle empty;
  return value ? weft_map_get(&self->handles, value) : &empty;
}

weft_op *weft_handle_single(const weft_script *self, const weft_value *value, const char *role) {
  const weft_handle *handle = weft_handle_of(self, value);
  if (handle->list.count == 1)
    return handle->list.items->op;
  weft_op_report(self->context, self->step, "needs one %s, but its handle has %u ops", role, handle->list.count);
  return NULL;
}

// ---- Filling

bool weft_handle_add(weft_script *self, const weft_value *value, weft_payload item) {
  if (weft_attr_is_a(value->type, &weft_transform_op_type_info) &&
      weft_transform_op_type_operation_name(value->type) != item.op->kind->name)
    return weft_script_error_about(self, item.op->loc, "cannot put '%s' in a handle of the type %s",
                                   weft_op_name(item.op), weft_attr_text(self->context, value->type));
  weft_handle *handle = weft_map_get(&self->handles, value);
  if (handle->list.count == ITEM_LIMIT)
    return weft_script_error(self, "makes a handle that is past the limit of %d items", ITEM_LIMIT);
  return WEFT_PUSH(&self->arena, handle->list, item);
}

bool weft_handle_add_op(weft_script *self, const weft_value *value, weft_op *op) {
  return weft_handle_add(self, value, (weft_payload){op, NULL});
}

bool weft_handle_add_value(weft_script *self, const weft_value *value, weft_value *item) {
  weft_op *owner = item->is_argument ? weft_value_block(item)->region->owner : weft_value_op(item);
  return weft_handle_add(self, value, (weft_payload){owner, item});
}

// ---- Expiry

bool weft_script_expire(weft_script *self, const void *item) {
  return weft_map_set(&self->expiries, &self->arena, item, self->step);
}

bool weft_script_expire_tree(weft_script *self, weft_op *root) {
  for (weft_op *op = root; op;) {
    bool is_done = weft_script_has_just_expired(self, op);
    if (!weft_script_expire(self, op))
      return false;
    op = is_done ? weft_walk_skip(root, op) : weft_walk_next(root, op);
  }
  return true;
}

// The step that has expired an item since the handle `value` was made, or NULL.
static const weft_op *expired_by(const weft_script *self, const weft_value *value, const void *item) {
  const weft_op *step = item ? weft_map_get(&self->expiries, item) : NULL, *maker = weft_value_op(value);
  return step && (!maker || weft_op_is_before(maker, step)) ? step : NULL;
}

bool weft_handle_check(const weft_script *self, const weft_value *value) {
  const weft_handle *handle = weft_handle_of(self, value);
  const weft_op *culprit = handle->consumer;
  for (uint32_t i = 0; !culprit && i < handle->list.count; i++)
    if (!(culprit = expired_by(self, value, handle->list.items[i].op)))
      culprit = expired_by(self, value, handle->list.items[i].value);
  return !culprit || weft_script_error(self, "uses a handle invalidated by a previously executed transform op") ||
         weft_note(self->context, weft_value_loc(value), "the handle was made here") ||
         weft_note(self->context, culprit->loc, "this consumed or erased what it refers to");
}
