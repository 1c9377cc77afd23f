#include "emit/c/initializer.h"

#include "emit/writer.h"

const char *weft_c_format(weft_c_file *self, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *result = weft_arena_vformat(&self->arena, format, arguments);
  va_end(arguments);
  return result ? result : "";
}

static const char *keep(weft_c_file *self, weft_buffer *buffer) {
  const char *result = weft_arena_copy(&self->arena, weft_buffer_text(buffer));
  weft_buffer_free(buffer);
  return result ? result : "";
}

weft_c_braces weft_c_line(weft_c_file *self) { return (weft_c_braces){.file = self}; }
weft_c_braces weft_c_lines(weft_c_file *self) { return (weft_c_braces){.file = self, .on_lines = true}; }

void weft_c_item(weft_c_braces *list, const char *value) {
  WEFT_PUSH(&list->file->arena, list->members, value ? value : "0");
}

void weft_c_member(weft_c_braces *record, const char *name, const char *value) {
  if (value)
    weft_c_item(record, weft_c_format(record->file, ".%s = %s", name, value));
}

const char *weft_c_finish(weft_c_braces *list) {
  weft_buffer out = {.heap = list->file->arena.heap};
  for (uint32_t i = 0; i < list->members.count; i++) {
    weft_buffer_put_char(&out, i ? ',' : '{');
    weft_buffer_put_text(&out, list->on_lines ? "\n    " : i ? " " : "");
    weft_buffer_put_text(&out, list->members.items[i]);
  }
  weft_buffer_put_char(&out, '}');
  const char *result = keep(list->file, &out);
  return list->members.count ? result : NULL;
}

const char *weft_c_number(weft_c_file *self, int64_t value) {
  return value ? weft_c_format(self, "%lld", (long long)value) : NULL;
}
const char *weft_c_mask(weft_c_file *self, uint64_t bits) {
  return bits ? weft_c_format(self, "0x%llx", (unsigned long long)bits) : NULL;
}
const char *weft_c_flag(bool value) { return value ? "true" : NULL; }

static const char *quoted(weft_c_file *self, weft_str value) {
  weft_buffer out = {.heap = self->arena.heap};
  weft_write_c_string(&out, value);
  return keep(self, &out);
}

const char *weft_c_string(weft_c_file *self, const char *value) {
  return value ? quoted(self, weft_str_of(value)) : NULL;
}

const char *weft_c_str(weft_c_file *self, weft_str value) {
  return weft_c_format(self, "{%s, %zu}", quoted(self, value), value.size);
}

const char *weft_c_info(weft_c_file *self, const void *table) {
  return table ? weft_c_format(self, "&%s_info", weft_model_entity(self->model, table)->c_name) : NULL;
}

const char *weft_c_bits(weft_c_file *self, uint32_t bits, const char *const *names) {
  const char *result = NULL;
  for (; bits; bits >>= 1, names++)
    if (bits & 1)
      result = result ? weft_c_format(self, "%s | %s", result, *names) : *names;
  return result;
}

// Returns the name of a constant with this initializer, writing it if it is new. `suffix` is "[]" for an array.
static const char *constant(weft_c_file *self, const char *type, const char *stem, const char *suffix,
                            const char *value) {
  const char *key = weft_c_format(self, "%s%s%s", type, suffix, value);
  const char *name = weft_map_get_text(&self->constants, weft_str_of(key));
  if (!name) {
    name = weft_c_format(self, "%s%u", stem, (unsigned)++self->constant_count);
    weft_buffer_format(self->out, "static const %s %s%s = %s;\n", type, name, suffix, value);
    weft_map_set_text(&self->constants, &self->arena, weft_str_of(key), name);
  }
  return name;
}

const char *weft_c_constant(weft_c_file *self, const char *value, const char *type, const char *stem) {
  return weft_c_format(self, "&%s", constant(self, type, stem, "", value ? value : "{0}"));
}

const char *weft_c_pointer(weft_c_braces *record, const char *type, const char *stem) {
  return weft_c_constant(record->file, weft_c_finish(record), type, stem);
}

const char *weft_c_array(weft_c_braces *list, const char *type, const char *stem) {
  const char *value = weft_c_finish(list);
  return value ? constant(list->file, type, stem, "[]", value) : NULL;
}

const char *weft_c_table(weft_c_braces *list, const char *type, const char *stem) {
  weft_c_file *self = list->file;
  if (!list->members.count)
    return NULL;
  const char *items =
      stem ? weft_c_array(list, type, stem) : weft_c_format(self, "(const %s *const[])%s", type, weft_c_finish(list));
  return weft_c_format(self, "{%s, %u}", items, (unsigned)list->members.count);
}
