// report.c: errors, limits, and the identifiers that the generated C will have.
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
  case WEFT_DECL_ANNOTATION: return "an annotation";
  case WEFT_DECL_PASS: return "a pass";
  case WEFT_DECL_OP: return "an op";
  case WEFT_DECL_TYPE: return "a type";
  case WEFT_DECL_ATTRIBUTE: return "an attribute";
  default: return "a declaration";
  }
}

static bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
static bool is_lower(char c) { return c >= 'a' && c <= 'z'; }

void weft_put_snake_case(weft_buffer *out, const char *name) {
  for (const char *c = name; *c; c++) {
    bool starts_word = c != name && is_upper(*c) && (is_lower(c[-1]) || (is_upper(c[-1]) && is_lower(c[1])));
    if (starts_word || *c == '.')
      weft_buffer_put_char(out, '_');
    if (*c != '.')
      weft_buffer_put_char(out, is_upper(*c) ? (char)(*c - 'A' + 'a') : *c);
  }
}

const char *weft_model_claim(weft_model *model, weft_loc loc, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *spelled = weft_arena_vformat(&model->arena, format, arguments);
  va_end(arguments);
  weft_buffer snake = {.heap = model->arena.heap};
  weft_put_snake_case(&snake, spelled ? spelled : "");
  const char *name = weft_arena_copy(&model->arena, weft_buffer_text(&snake));
  weft_buffer_free(&snake);
  weft_loc *place = WEFT_MODEL_NEW(model, weft_loc);
  if (!name || !place)
    return "";

  const weft_loc *taken = weft_map_get_text(&model->c_names, weft_str_of(name));
  *place = loc;
  if (!taken) {
    weft_map_set_text(&model->c_names, &model->arena, weft_str_of(name), place);
    return name;
  }
  if (weft_model_error(model, loc, "in the generated C this is '%s', and so is something else", name))
    weft_report(model->context, WEFT_NOTE, *taken, "the other is declared here");
  name = weft_arena_format(&model->arena, "%s_%u", name, loc); // or all that is named after it would clash too
  return name ? name : "";
}
