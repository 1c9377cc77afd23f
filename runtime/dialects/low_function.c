// low_function.c: verifies `low.func.def`, its predicates and its phases.
#include "dialects/low.h"

#include "weft/text.h"

#include <inttypes.h>

// ---- Predicates

static bool is_about_floats(const weft_attr *predicate) {
  weft_low_relation kind = weft_low_predicate_attr_kind(predicate);
  return kind == WEFT_LOW_RELATION_NOT_NAN || kind == WEFT_LOW_RELATION_NOT_INF || kind == WEFT_LOW_RELATION_FINITE;
}

static uint32_t arity_of(const weft_attr *predicate) {
  weft_low_relation kind = weft_low_predicate_attr_kind(predicate);
  if (kind == WEFT_LOW_RELATION_POW2 || is_about_floats(predicate))
    return 1;
  return kind == WEFT_LOW_RELATION_RANGE ? 3 : 2;
}

bool weft_low_predicate_attr_verify(weft_context *context, const weft_attr *predicate, weft_loc loc) {
  uint32_t wanted = arity_of(predicate), given = weft_low_predicate_attr_arguments(predicate)->count;
  return given == wanted ||
         weft_error(context, loc, "this predicate takes %u argument%s, not %u", wanted, wanted == 1 ? "" : "s", given);
}

static bool verify_predicate(weft_context *context, const weft_op *function, const weft_attr *predicate) {
  weft_type_list inputs = weft_type_inputs(weft_low_func_def_function_type(function));
  weft_attr_list arguments = weft_attr_children(weft_low_predicate_attr_arguments(predicate));
  for (uint32_t i = 0; i < arguments.count; i++) {
    if (!weft_attr_is_a(arguments.items[i], &weft_low_argument_attr_info))
      continue;
    int64_t position = weft_low_argument_attr_position(arguments.items[i]);
    if (position < 0 || position >= inputs.count)
      return weft_op_error(context, function, "has a predicate on argument #%" PRId64 ", which it does not have",
                           position);
    const weft_type *meaning = weft_low_reg_type_meaning(inputs.items[position]);
    if (meaning && weft_attr_is(weft_type_element(meaning), WEFT_TYPE_FLOAT) != is_about_floats(predicate))
      return weft_op_error(context, function, "has a predicate for %s on argument #%" PRId64 ", which holds %s",
                           is_about_floats(predicate) ? "floats" : "integers", position,
                           weft_attr_text(context, meaning));
  }
  return true;
}

// ---- Functions

static bool verify_classes(weft_context *context, const weft_op *function, const weft_isa *isa, const weft_type *type) {
  return weft_low_run_of(context, type).isa == isa ||
         weft_op_error(context, function, "has the type %s, which is not a register of its descriptor set",
                       weft_attr_text(context, type));
}

bool weft_low_func_def_verify(weft_context *context, weft_symbols *symbols, weft_op *op) {
  weft_low_target target;
  if (!weft_low_target_of(context, symbols, op, &target))
    return false;
  weft_type_list signature = weft_attr_children(weft_low_func_def_function_type(op));
  for (uint32_t i = 0; i < signature.count; i++)
    if (!verify_classes(context, op, target.isa, signature.items[i]))
      return false;
  const weft_attr *predicates = weft_low_func_def_predicates(op);
  for (uint32_t i = 0; predicates && i < predicates->count; i++)
    if (!verify_predicate(context, op, predicates->children[i]))
      return false;
  return weft_low_verify_places(context, op, target.isa);
}

bool weft_low_schedule_phase_verify(weft_context *context, weft_symbols *symbols, weft_op *op) {
  (void)symbols;
  const weft_attr *schedule = weft_op_attr(weft_op_parent(op), WEFT_STR("schedule"));
  return weft_enum_value(&weft_low_low_schedule_mode_info, schedule) == WEFT_LOW_LOW_SCHEDULE_MODE_PHASED ||
         weft_op_error(context, op, "must be in a function with 'schedule(phased)'");
}
