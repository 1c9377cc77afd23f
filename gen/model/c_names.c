// c_names.c: the identifiers that the generated C will have, no two of which may be the same.
#include "model/check.h"

#include "ir/context.h"
#include "support/text.h"

static bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }

void weft_put_snake_case(weft_buffer *out, const char *name) {
  for (const char *c = name; *c; c++) {
    bool starts_word = c != name && is_upper(*c) && (weft_is_lower(c[-1]) || (is_upper(c[-1]) && weft_is_lower(c[1])));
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

bool weft_is_reserved_prefix(weft_model *model, const char *name) {
  static const char reserved[] =
      " add after algebra all allocator analysis argument attr before block branch builder call compiler condition "
      "constraint context conversion diagnostic dialect dict dominance driver edge edges effect enum expansion expr "
      "field fields first float form formula function index integer interface ir is isa kind link list load loc "
      "lowering name named nesting no number op operands operation option parse parser pass pipeline place print "
      "recipe region regions results rewrite rewriter rule source str symbol symbols syntax total trait type use "
      "value values verify walk ";
  weft_buffer snake = {.heap = model->arena.heap};
  weft_buffer_put_char(&snake, ' ');
  weft_put_snake_case(&snake, name);
  weft_buffer_put_char(&snake, '_');
  char *end = snake.failed ? NULL : memchr(snake.data, '_', snake.size);
  if (end)
    *end = ' ';
  bool found = end && weft_str_find(weft_str_of(reserved), weft_str_between(snake.data, end + 1));
  weft_buffer_free(&snake);
  return found;
}
