// report.c: the errors that many checks report, and the limits on expansion.
#include "model/check.h"

#include "ir/context.h"

// Expansion is by substitution, so a small file could otherwise make an enormous table.
enum { DEPTH_LIMIT = 2 * 200, TERM_LIMIT = 50000, OVERSPENT = TERM_LIMIT + 1 };

bool weft_model_error(weft_model *model, weft_loc loc, const char *format, ...) {
  model->failures++;
  const void *place = (const void *)((uintptr_t)loc + 1); // NOLINT(performance-no-int-to-ptr): only a key
  if (weft_map_get(&model->complaints, place) || !weft_map_set(&model->complaints, &model->arena, place, place))
    return false;
  va_list arguments;
  va_start(arguments, format);
  weft_report_v(model->context, WEFT_ERROR, loc, format, arguments);
  va_end(arguments);
  return true;
}

bool weft_model_is_first(weft_model *model, const char *format, ...) {
  model->failures++;
  va_list arguments;
  va_start(arguments, format);
  const char *key = weft_arena_vformat(&model->arena, format, arguments);
  va_end(arguments);
  return key && !weft_map_get_text(&model->mistakes, weft_str_of(key)) &&
         weft_map_set_text(&model->mistakes, &model->arena, weft_str_of(key), key);
}

bool weft_report_argument_count(weft_model *model, weft_loc loc, weft_str callee, uint32_t wanted, uint32_t given) {
  return weft_model_error(model, loc, "'%.*s' takes %u argument%s, but is given %u", WEFT_STR_ARG(callee), wanted,
                          wanted == 1 ? "" : "s", given);
}

bool weft_check_unlabelled(weft_model *model, const weft_term *arguments, const char *callee) {
  bool has_none = true;
  for (const weft_term *argument = arguments; argument; argument = argument->next) {
    if (argument->label)
      weft_model_error(model, argument->label->loc, "the arguments of '%s' have no labels", callee);
    has_none &= !argument->label;
  }
  return has_none;
}

bool weft_check_arguments(weft_model *model, const weft_term *call, const char *callee, uint32_t wanted) {
  uint32_t given = weft_term_count(weft_term_arguments(call));
  if (given != wanted)
    weft_report_argument_count(model, call->loc, weft_str_of(callee), wanted, given);
  return given == wanted && weft_check_unlabelled(model, weft_term_arguments(call), callee);
}

bool weft_model_enter(weft_model *model, weft_loc loc) {
  if (model->arena.heap->exhausted || model->budget == OVERSPENT)
    return false;
  if (model->depth == DEPTH_LIMIT || model->budget == TERM_LIMIT) {
    weft_model_error(model, loc, "this declaration expands past the limit of %d %s",
                     model->depth == DEPTH_LIMIT ? DEPTH_LIMIT : TERM_LIMIT,
                     model->depth == DEPTH_LIMIT ? "levels" : "terms");
    model->budget = OVERSPENT;
    return false;
  }
  model->budget++;
  model->depth++;
  return true;
}

void weft_model_spend(weft_model *model, uint32_t terms) {
  if (model->budget != OVERSPENT)
    model->budget = terms < TERM_LIMIT - model->budget ? model->budget + terms : TERM_LIMIT;
}

const char *weft_decl_noun(weft_decl_kind kind) {
  switch (kind) {
  case WEFT_DECL_CONSTRAINT: return "a constraint";
  case WEFT_DECL_LET: return "a function";
  case WEFT_DECL_ENUM: return "an enum";
  case WEFT_DECL_FLAGS: return "a set of flags";
  case WEFT_DECL_TRAIT: return "a trait";
  case WEFT_DECL_INTERFACE: return "an interface";
  case WEFT_DECL_CLASS: return "a class";
  case WEFT_DECL_PASS: return "a pass";
  case WEFT_DECL_OP: return "an op";
  case WEFT_DECL_TYPE: return "a type";
  case WEFT_DECL_ATTRIBUTE: return "an attribute";
  default: return "a declaration";
  }
}
