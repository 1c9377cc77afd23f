// npy.c: NumPy's files of one array.
//
// A file has a magic string, a version, the length of a header, the header, and the items. The header is a Python
// dictionary, such as {'descr': '<f4', 'fortran_order': False, 'shape': (2, 3), }.
#include "amdgpu/tools/run/run.h"

#include "support/text.h"
#include "tool/output_file.h"

#include <inttypes.h>

#define MAGIC "\x93NUMPY"
enum { VERSION_OFFSET = 6, LENGTH_OFFSET = 8, LAST_VERSION = 3, ALIGNMENT = 64, SHAPE_LIMIT = 4096 };

typedef struct header {
  weft_str rest;
  weft_str type, shape;
  bool has_order, is_fortran;
  uint64_t count;     // of items, or more than any argument can have
  uint32_t long_axes; // those of more than one item
} header;

static bool accept(header *self, const char *token) {
  self->rest = weft_str_trim(self->rest);
  bool found = weft_str_starts_with(self->rest, weft_str_of(token));
  if (found)
    self->rest = weft_str_after(self->rest, strlen(token));
  return found;
}

static bool take_until(header *self, char end, weft_str *taken) {
  const char *found = memchr(self->rest.data, end, self->rest.size);
  if (!found)
    return false;
  *taken = weft_str_between(self->rest.data, found);
  self->rest = weft_str_after(self->rest, taken->size + 1);
  return true;
}

static bool parse_string(header *self, weft_str *text) {
  return accept(self, "'") ? take_until(self, '\'', text) : accept(self, "\"") && take_until(self, '"', text);
}

static bool parse_shape(header *self) {
  weft_str list;
  if (!accept(self, "(") || !take_until(self, ')', &list) || list.size > SHAPE_LIMIT)
    return false;
  self->shape = (weft_str){list.data - 1, list.size + 2};
  for (self->count = 1; list.data && weft_str_trim(list).size;) {
    uint64_t length;
    if (!weft_run_parse_unsigned(weft_str_trim(weft_run_take_item(&list)), UINT64_MAX, &length))
      return false;
    self->count = length && self->count > WEFT_RUN_SIZE_LIMIT / length ? WEFT_RUN_SIZE_LIMIT + 1 : self->count * length;
    self->long_axes += length > 1;
  }
  return true;
}

static bool parse_entry(header *self) {
  weft_str key;
  if (!parse_string(self, &key) || !accept(self, ":"))
    return false;
  if (weft_str_is(key, "descr"))
    return !self->type.data && parse_string(self, &self->type);
  if (weft_str_is(key, "shape"))
    return !self->shape.data && parse_shape(self);
  if (!weft_str_is(key, "fortran_order") || self->has_order)
    return false;
  self->has_order = true;
  self->is_fortran = accept(self, "True");
  return self->is_fortran || accept(self, "False");
}

static bool parse_header(header *self) {
  bool ok = accept(self, "{");
  for (bool has_comma = true; ok && !accept(self, "}"); has_comma = accept(self, ","))
    ok = has_comma && parse_entry(self);
  return ok && !self->rest.size && self->type.data && self->shape.data && self->has_order;
}

static bool parse_type(weft_str text, weft_run_type *type) {
  if (text.size != 3)
    return false;
  *type = (weft_run_type){text.data[1], (uint8_t)(text.data[2] - '0')};
  return weft_run_type_exists(*type) && (text.data[0] == '<' || (text.data[0] == '|' && type->size == 1));
}

#define FAIL(format, ...) weft_error(context, WEFT_LOC_UNKNOWN, "%s: " format, __VA_ARGS__)

bool weft_run_parse_npy(weft_context *context, weft_str file, weft_run_argument *argument) {
  const char *path = argument->path;
  if (file.size < LENGTH_OFFSET + sizeof(uint32_t) || !weft_str_starts_with(file, WEFT_STR(MAGIC)))
    return FAIL("this is not a .npy file", path);
  uint8_t version = (uint8_t)file.data[VERSION_OFFSET];
  if (version < 1 || version > LAST_VERSION)
    return FAIL("this .npy file has version %d, and only 1 to %d are supported", path, version, LAST_VERSION);
  uint32_t length = 0, length_size = version == 1 ? 2 : 4;
  memcpy(&length, file.data + LENGTH_OFFSET, length_size);
  weft_str rest = weft_str_after(file, LENGTH_OFFSET + length_size);
  header found = {.rest = {rest.data, length}};
  if (length > rest.size || !parse_header(&found))
    return FAIL("the header does not describe an array of numbers", path);
  if (!parse_type(found.type, &argument->type))
    return FAIL("the items are '%.*s', not little-endian integers or floats of up to 64 bits", path,
                WEFT_STR_ARG(found.type));
  if (found.is_fortran && found.long_axes > 1)
    return FAIL("the array is in Fortran order; save numpy.ascontiguousarray of it", path);
  weft_str items = weft_str_after(rest, length);
  if (found.count * argument->type.size > WEFT_RUN_SIZE_LIMIT)
    return FAIL("the array has more than %" PRIu64 " bytes", path, WEFT_RUN_SIZE_LIMIT);
  if (items.size != found.count * argument->type.size)
    return FAIL("the array needs %" PRIu64 " bytes, but the file has %zu for it", path,
                found.count * argument->type.size, items.size);
  argument->shape = (weft_str){weft_arena_copy(&context->arena, found.shape), found.shape.size};
  argument->passed.bytes = (uint8_t *)weft_arena_copy(&context->arena, items);
  argument->passed.size = items.size;
  return argument->shape.data && argument->passed.bytes;
}

bool weft_run_read_npy(weft_context *context, weft_run_argument *argument) {
  weft_buffer contents = {.heap = &context->heap};
  bool ok = weft_file_read(context, argument->path, &contents) &&
            weft_run_parse_npy(context, weft_buffer_text(&contents), argument);
  weft_buffer_free(&contents);
  return ok;
}

// Version 1 has room for any shape that was read.
bool weft_run_print_npy(weft_context *context, const weft_run_argument *argument, weft_buffer *out) {
  weft_run_type type = argument->type;
  const char *shape = argument->path
                          ? argument->shape.data
                          : weft_arena_format(&context->arena, "(%" PRIu64 ",)", argument->passed.size / type.size);
  const char *text =
      shape ? weft_arena_format(&context->arena, "{'descr': '%c%c%d', 'fortran_order': False, 'shape': %s, }",
                                type.size == 1 ? '|' : '<', type.letter, type.size, shape)
            : NULL;
  if (!text)
    return false;
  size_t padding = ALIGNMENT - (LENGTH_OFFSET + sizeof(uint16_t) + strlen(text) + 1) % ALIGNMENT;
  uint16_t length = (uint16_t)(strlen(text) + padding + 1);
  weft_buffer_put(out, WEFT_STR(MAGIC "\1\0"));
  weft_buffer_put(out, (weft_str){(const char *)&length, sizeof length});
  weft_buffer_format(out, "%s%*s\n", text, (int)padding, "");
  weft_buffer_put(out, (weft_str){(const char *)argument->passed.bytes, argument->passed.size});
  return weft_buffer_flush(out);
}

bool weft_run_write_npy(weft_context *context, const weft_run_argument *argument, const char *path) {
  weft_output_file file;
  if (!weft_output_open(&file, context, path))
    return false;
  weft_buffer out = {.heap = &context->heap, .sink = weft_output_sink(&file)};
  bool ok = weft_run_print_npy(context, argument, &out);
  weft_buffer_free(&out);
  if (!ok)
    weft_output_discard(&file);
  return ok && weft_output_commit(&file);
}
