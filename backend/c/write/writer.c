// writer.c: the entry point of --emit=c, and the file that the declarations are gathered in.
#include "c/write/writer.h"

#include "c/lower/lower.h"
#include "c/write/output.h"
#include "weft/verify.h"

void weft_c_fail(weft_c_writer *self, const char *format, ...) {
  if (self->has_failed)
    return;
  va_list arguments;
  va_start(arguments, format);
  const char *reason = weft_arena_vformat(&self->arena, format, arguments);
  va_end(arguments);
  self->has_failed = true;
  if (reason)
    weft_op_report(self->context, self->op, "cannot be written as C: %s", reason);
}

const char *weft_c_text(weft_arena *arena, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *text = weft_arena_vformat(arena, format, arguments);
  va_end(arguments);
  return text ? text : "_"; // the heap remembers
}

weft_buffer weft_c_begin_declaration(weft_c_writer *self) {
  weft_buffer outer = self->out;
  self->out = (weft_buffer){.heap = outer.heap};
  return outer;
}

// Declarations of one line stay together, and the others stand apart.
void weft_c_end_declaration(weft_c_writer *self, weft_buffer outer) {
  weft_str text = weft_buffer_text(&self->out), file = weft_buffer_text(&self->file);
  bool is_long = text.size && memchr(text.data, '\n', text.size - 1);
  bool follows_long = file.size > 2 && (!memcmp(file.data + file.size - 2, "}\n", 2) ||
                                        (file.size > 3 && !memcmp(file.data + file.size - 4, "\n};\n", 4)));
  if (text.size && file.size && (is_long || follows_long))
    weft_buffer_put_char(&self->file, '\n');
  weft_buffer_put(&self->file, text);
  weft_buffer_free(&self->out);
  self->out = outer;
}

static bool learn_forms(weft_c_writer *self, weft_c_forms forms) {
  for (size_t i = 0; i < forms.count; i++)
    if (!weft_map_set(&self->forms, &self->arena, forms.items[i].op, &forms.items[i]))
      return false;
  return true;
}

static void write_includes(weft_c_writer *self) {
  static const char names[WEFT_C_HEADER_COUNT][12] = {
      [WEFT_C_MATH] = "math",     [WEFT_C_STDBOOL] = "stdbool",    [WEFT_C_STDDEF] = "stddef",
      [WEFT_C_STDIO] = "stdio",   [WEFT_C_STDINT] = "stdint",      [WEFT_C_STDLIB] = "stdlib",
      [WEFT_C_STRING] = "string", [WEFT_C_SYS_TYPES] = "sys/types"};
  if (!self->file.size) // C11 6.9: a translation unit declares something
    weft_c_include(self, WEFT_C_STDDEF);
  for (uint32_t i = WEFT_C_NO_HEADER + 1; i < WEFT_C_HEADER_COUNT; i++)
    if (self->headers >> i & 1)
      weft_c_print(self, "#include <%s.h>\n", names[i]);
  if (self->out.size && self->file.size)
    weft_c_put(self, "\n");
}

static bool deliver(const weft_buffer *buffer, weft_sink sink) {
  return !buffer->size || sink.write(sink.state, buffer->data, buffer->size);
}

bool weft_c_write(weft_context *context, weft_op *module, weft_sink sink) {
  weft_heap *heap = &context->heap;
  weft_c_writer self = {context, .arena.heap = heap, .file.heap = heap, .out.heap = heap, .locals.heap = heap};
  bool ok = weft_c_lower(context, module) && learn_forms(&self, weft_c_expression_forms) &&
            learn_forms(&self, weft_c_statement_forms) && learn_forms(&self, weft_c_control_forms) &&
            weft_c_learn_reserved(&self) && weft_c_name_symbols(&self, module);
  if (ok) {
    weft_c_write_declarations(&self, module);
    write_includes(&self);
  }
  ok = weft_context_finish(context, ok && !self.has_failed) && deliver(&self.out, sink) && deliver(&self.file, sink);
  weft_buffer_free(&self.file);
  weft_buffer_free(&self.out);
  weft_arena_free(&self.locals);
  weft_arena_free(&self.arena);
  return ok;
}
