// diagnostic.c: hands diagnostics to the context's handler, and draws them as a compiler does.
#include "ir/context.h"
#include "support/text.h"

#include <stdio.h>

weft_diagnostic_handler weft_context_set_handler(weft_context *context, weft_diagnostic_handler handler) {
  weft_diagnostic_handler previous = context->handler;
  context->handler = handler;
  return previous;
}

static void deliver(weft_context *context, weft_diagnostic diagnostic) {
  context->error_count += diagnostic.severity == WEFT_ERROR;
  if (context->handler.handle)
    context->handler.handle(context->handler.state, context, &diagnostic);
}

void weft_report_v(weft_context *context, weft_severity severity, weft_loc loc, const char *format, va_list arguments) {
  const char *message = weft_arena_vformat(&context->messages, format, arguments);
  // What is found wrong after memory has run out may be an effect of that, and weft_context_finish reports the cause.
  if (!context->heap.exhausted)
    deliver(context, (weft_diagnostic){severity, loc, message});
  weft_arena_rewind(&context->messages, (weft_arena_mark){0});
}

bool weft_report(weft_context *context, weft_severity severity, weft_loc loc, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  weft_report_v(context, severity, loc, format, arguments);
  va_end(arguments);
  return false;
}

const char weft_out_of_memory[] = "out of memory";

bool weft_context_finish(weft_context *context, bool succeeded) {
  if (!context->heap.exhausted)
    return succeeded;
  context->heap.exhausted = false;
  deliver(context, (weft_diagnostic){WEFT_ERROR, WEFT_LOC_UNKNOWN, weft_out_of_memory});
  return false;
}

// ---- Drawing

enum { SHOWN_EACH_SIDE = 160 }; // bytes of a long line, round the caret

typedef struct canvas {
  weft_sink sink;
  bool color, failed;
} canvas;

static void draw(canvas *out, weft_str text) {
  if (text.size && !out->failed)
    out->failed = !out->sink.write(out->sink.state, text.data, text.size);
}

static void draw_text(canvas *out, const char *text) { draw(out, weft_str_of(text)); }
static void set_style(canvas *out, const char *escape) { draw_text(out, out->color ? escape : ""); }
static bool continues_character(char c) { return (c & 0xc0) == 0x80; }

// Input must not get to send escape sequences to the terminal.
static void draw_printable(canvas *out, weft_str text) {
  size_t start = 0;
  for (size_t i = 0; i < text.size; i++) {
    if (((unsigned char)text.data[i] < ' ' && text.data[i] != '\t') || text.data[i] == 0x7f) {
      draw(out, (weft_str){text.data + start, i - start});
      draw_text(out, "?");
      start = i + 1;
    }
  }
  draw(out, weft_str_after(text, start));
}

static void draw_excerpt(canvas *out, weft_str line, size_t caret) {
  size_t start = caret > SHOWN_EACH_SIDE ? caret - SHOWN_EACH_SIDE : 0;
  size_t end = line.size - caret > SHOWN_EACH_SIDE ? caret + SHOWN_EACH_SIDE : line.size;
  while (start && continues_character(line.data[start]))
    start--;
  while (end < line.size && end > caret && continues_character(line.data[end]))
    end--;
  draw_text(out, start ? "..." : "");
  draw_printable(out, (weft_str){line.data + start, end - start});
  draw_text(out, end < line.size ? "...\n" : "\n");

  draw_text(out, start ? "   " : "");
  for (size_t i = start; i < caret; i++)
    if (!continues_character(line.data[i]))
      draw_text(out, line.data[i] == '\t' ? "\t" : " ");
  set_style(out, "\033[1;32m");
  draw_text(out, "^");
  set_style(out, "\033[0m");
  draw_text(out, "\n");
}

bool weft_diagnostic_write(weft_context *context, const weft_diagnostic *diagnostic, bool color, weft_sink sink) {
  static const struct {
    const char *label, *style;
  } severities[] = {[WEFT_ERROR] = {"error: ", "\033[1;31m"},
                    [WEFT_WARNING] = {"warning: ", "\033[1;35m"},
                    [WEFT_REMARK] = {"remark: ", "\033[1;34m"},
                    [WEFT_NOTE] = {"note: ", "\033[1;36m"}};
  canvas out = {.sink = sink, .color = color};
  weft_position position = weft_loc_position(context, diagnostic->loc);
  set_style(&out, "\033[1m");
  if (position.file) {
    char place[32];
    snprintf(place, sizeof place, ":%u:%u: ", (unsigned)position.line, (unsigned)position.column);
    draw_printable(&out, weft_str_of(position.file));
    draw_text(&out, place);
  }
  set_style(&out, severities[diagnostic->severity].style);
  draw_text(&out, severities[diagnostic->severity].label);
  set_style(&out, "\033[0;1m");
  draw_printable(&out, weft_str_of(diagnostic->message));
  set_style(&out, "\033[0m");
  draw_text(&out, "\n");
  if (position.line_text.data && position.column) {
    size_t caret = position.column - 1;
    draw_excerpt(&out, position.line_text, caret < position.line_text.size ? caret : position.line_text.size);
  }
  return !out.failed;
}
