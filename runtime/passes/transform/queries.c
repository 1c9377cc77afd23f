// queries.c: the steps that only read the payload, and make handles out of handles.
#include "passes/transform/interpreter.h"

static const weft_handle *first_handle(const weft_script *self, const weft_op *step) {
  return weft_handle_of(self, step->operands->value);
}

// Adds an item to the step's result. If `seen` is given, it does so only the first time.
static bool add_once(weft_script *self, weft_map *seen, weft_payload item) {
  const void *key = item.value ? (const void *)item.value : item.op;
  if (seen && weft_map_get(seen, key))
    return true;
  return (!seen || weft_map_set(seen, &self->arena, key, key)) && weft_handle_add(self, self->step->results, item);
}

// ---- Matching

static bool has_name(const weft_op *op, const weft_attr *names) {
  for (uint32_t i = 0; names && i < names->count; i++)
    if (names->children[i] == op->kind->name)
      return true;
  return !names;
}

static bool has_attributes(const weft_op *op, const weft_attr *wanted) {
  for (uint32_t i = 0; i < weft_dict_count(wanted); i++) {
    weft_named_attr entry = weft_dict_entry(wanted, i);
    if (weft_op_attr(op, weft_attr_bytes(entry.name)) != entry.value)
      return false;
  }
  return true;
}

static bool has_operand_types(const weft_op *op, const weft_attr *types) {
  if (types && types->count != 1 && types->count != op->operand_count)
    return false;
  for (uint32_t i = 0; types && i < op->operand_count; i++)
    if (op->operands[i].value->type != types->children[types->count == 1 ? 0 : i])
      return false;
  return true;
}

static bool matches(const weft_op *step, const weft_op *op) {
  const weft_type *result = weft_transform_structured_match_filter_result_type(step);
  return has_name(op, weft_transform_structured_match_ops(step)) &&
         has_attributes(op, weft_transform_structured_match_op_attrs(step)) &&
         (!result || (op->result_count == 1 && op->results->type == result)) &&
         has_operand_types(op, weft_transform_structured_match_filter_operand_types(step));
}

bool weft_script_match(weft_script *self, const weft_op *step) {
  weft_op *root = weft_handle_single(self, step->operands->value, "op to search");
  for (weft_op *op = root ? weft_walk_up_first(root) : NULL; op; op = weft_walk_up_next(root, op))
    if (matches(step, op) && !weft_handle_add_op(self, step->results, op))
      return false;
  return root != NULL;
}

// ---- From an op to its neighbours

static weft_op *find_parent(const weft_script *self, const weft_op *step, weft_op *op) {
  const weft_attr *name = weft_transform_get_parent_op_op_name(step);
  bool must_be_isolated = weft_transform_get_parent_op_isolated_from_above(step);
  for (int64_t left = weft_transform_get_parent_op_nth_parent(step); left > 0;) {
    if (op == self->root)
      return NULL;
    op = weft_op_parent(op);
    left -= (!name || op->kind->name == name) && (!must_be_isolated || weft_op_has(op, WEFT_TRAIT_ISOLATED_FROM_ABOVE));
  }
  return op;
}

bool weft_script_get_parent_op(weft_script *self, const weft_op *step) {
  const weft_handle *targets = first_handle(self, step);
  for (uint32_t i = 0; i < targets->list.count; i++) {
    weft_loc loc = targets->list.items[i].op->loc;
    if (!find_parent(self, step, targets->list.items[i].op))
      return weft_transform_get_parent_op_allow_empty_results(step) ||
             weft_script_error_about(self, loc, "could not find a parent op that matches all requirements");
  }
  weft_map *seen = weft_transform_get_parent_op_deduplicate(step) ? &(weft_map){0} : NULL;
  for (uint32_t i = 0; i < targets->list.count; i++)
    if (!add_once(self, seen, (weft_payload){find_parent(self, step, targets->list.items[i].op), NULL}))
      return false;
  return true;
}

// The operands of the root are defined outside it, where a pass must not look.
static uint32_t visible_operands(const weft_script *self, const weft_op *op) {
  return op == self->root ? 0 : op->operand_count;
}

static bool pick_values(weft_script *self, const weft_op *step, weft_op *op, bool are_results) {
  const weft_attr *positions = weft_transform_get_result_raw_position_list(step); // the two ops have one class
  bool takes_the_rest = weft_transform_get_result_is_all(step) || weft_transform_get_result_is_inverted(step);
  uint32_t count = are_results ? op->result_count : visible_operands(self, op);
  bool *is_listed = WEFT_NEW(&self->arena, bool, count);
  for (size_t i = 0; is_listed && i < weft_attr_length(positions); i++) {
    int64_t written = weft_attr_int_item(positions, i), position = written < 0 ? written + count : written;
    if (position < 0 || position >= count)
      return weft_script_error_about(self, op->loc, "asks for position %lld of an op with %u %s", (long long)written,
                                     count, are_results ? "results" : "operands");
    if (is_listed[position])
      return weft_script_error_about(self, op->loc, "lists position %lld twice, once from the end",
                                     (long long)position);
    is_listed[position] = true;
    if (!takes_the_rest && !weft_handle_add_value(self, step->results,
                                                  are_results ? &op->results[position] : op->operands[position].value))
      return false;
  }
  for (uint32_t i = 0; is_listed && takes_the_rest && i < count; i++)
    if (!is_listed[i] &&
        !weft_handle_add_value(self, step->results, are_results ? &op->results[i] : op->operands[i].value))
      return false;
  return is_listed != NULL;
}

static bool pick_from_each(weft_script *self, const weft_op *step, bool are_results) {
  const weft_handle *targets = first_handle(self, step);
  for (uint32_t i = 0; i < targets->list.count; i++)
    if (!pick_values(self, step, targets->list.items[i].op, are_results))
      return false;
  return true;
}

bool weft_script_get_result(weft_script *self, const weft_op *step) { return pick_from_each(self, step, true); }
bool weft_script_get_operand(weft_script *self, const weft_op *step) { return pick_from_each(self, step, false); }

static bool add_definition(weft_script *self, const weft_value *value) {
  if (value->is_argument)
    return weft_script_error_about(self, weft_value_loc(value), "cannot get the defining op of a block argument");
  return weft_handle_add_op(self, self->step->results, weft_value_op(value));
}

bool weft_script_get_defining_op(weft_script *self, const weft_op *step) {
  const weft_handle *targets = first_handle(self, step);
  for (uint32_t i = 0; i < targets->list.count; i++)
    if (!add_definition(self, targets->list.items[i].value))
      return false;
  return true;
}

bool weft_script_get_producer(weft_script *self, const weft_op *step) {
  const weft_handle *targets = first_handle(self, step);
  int64_t position = weft_transform_get_producer_of_operand_operand_number(step);
  for (uint32_t i = 0; i < targets->list.count; i++) {
    const weft_op *op = targets->list.items[i].op;
    if (position < 0 || position >= visible_operands(self, op))
      return weft_script_error_about(self, op->loc, "asks for position %lld of an op with %u operands",
                                     (long long)position, visible_operands(self, op));
    if (!add_definition(self, op->operands[position].value))
      return false;
  }
  return true;
}

// ---- Handles as lists

bool weft_script_split(weft_script *self, const weft_op *step) {
  const weft_handle *whole = first_handle(self, step);
  const weft_attr *overflow = weft_transform_split_handle_overflow_result(step);
  uint32_t count = whole->list.count;
  bool may_be_short = !weft_transform_split_handle_fail_on_payload_too_small(step) ||
                      (!count && weft_transform_split_handle_pass_through_empty_handle(step));
  if ((count < step->result_count && !may_be_short) || (count > step->result_count && !overflow))
    return weft_script_error(self, "has %u results, but its handle has %u items", step->result_count, count);
  for (uint32_t i = 0; i < count; i++)
    if (!weft_handle_add(self, &step->results[i < step->result_count ? i : weft_attr_int(overflow)],
                         whole->list.items[i]))
      return false;
  return true;
}

static bool join_operands(weft_script *self, const weft_op *step, weft_map *seen) {
  for (uint32_t i = 0; i < step->operand_count; i++) {
    const weft_handle *part = weft_handle_of(self, step->operands[i].value);
    for (uint32_t k = 0; k < part->list.count; k++)
      if (!add_once(self, seen, part->list.items[k]))
        return false;
  }
  return true;
}

bool weft_script_merge(weft_script *self, const weft_op *step) {
  return join_operands(self, step, weft_transform_merge_handles_deduplicate(step) ? &(weft_map){0} : NULL);
}

bool weft_script_cast(weft_script *self, const weft_op *step) { return join_operands(self, step, NULL); }

bool weft_script_remark(weft_script *self, const weft_op *step) {
  const weft_handle *anchors = first_handle(self, step);
  for (uint32_t i = 0; i < anchors->list.count; i++) {
    weft_payload item = anchors->list.items[i];
    weft_report(self->context, WEFT_REMARK, item.value ? weft_value_loc(item.value) : item.op->loc, "%s",
                weft_attr_bytes(weft_transform_debug_emit_remark_at_message(step)).data);
  }
  return true;
}
