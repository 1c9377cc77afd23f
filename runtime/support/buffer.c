#include "support/buffer.h"

#include <stdio.h>

enum { FIRST_CAPACITY = 256, STREAM_CAPACITY = 64 << 10 };

bool weft_buffer_flush(weft_buffer *buffer) {
  if (buffer->sink.write && buffer->size) {
    buffer->failed = buffer->failed || !buffer->sink.write(buffer->sink.state, buffer->data, buffer->size);
    buffer->size = 0;
  }
  return !buffer->failed;
}

bool weft_buffer_make_room(weft_buffer *buffer, size_t size) {
  if (!weft_buffer_flush(buffer))
    return false;
  size_t capacity = buffer->capacity;
  if (!capacity)
    capacity = buffer->sink.write ? STREAM_CAPACITY : FIRST_CAPACITY;
  if (capacity - buffer->size <= size)
    capacity = size > SIZE_MAX / 4 ? SIZE_MAX : size < capacity ? 2 * capacity : buffer->size + size + 1;
  if (capacity == buffer->capacity)
    return true;
  char *data = weft_heap_resize(buffer->heap, buffer->data, capacity);
  if (!data) {
    buffer->failed = true;
    return false;
  }
  buffer->data = data;
  buffer->capacity = capacity;
  return true;
}

// Returns where the next `size` bytes go, or NULL.
static char *extend(weft_buffer *buffer, size_t size) {
  if (size >= buffer->capacity - buffer->size && !weft_buffer_make_room(buffer, size))
    return NULL;
  buffer->size += size;
  return buffer->data + buffer->size - size;
}

void weft_buffer_put_repeated(weft_buffer *buffer, char c, size_t count) {
  char *out = extend(buffer, count);
  if (out)
    memset(out, c, count);
}

void weft_buffer_put_long_unsigned(weft_buffer *buffer, uint64_t value) {
  enum { MOST_DIGITS = 20 };
  char digits[2 * MOST_DIGITS], *end = digits + MOST_DIGITS, *first = end;
  do
    *--first = (char)('0' + value % 10);
  while (value /= 10);
  // A copy of fixed size is a few instructions, and the surplus is overwritten by what is put next.
  if (MOST_DIGITS < buffer->capacity - buffer->size || weft_buffer_make_room(buffer, MOST_DIGITS)) {
    memcpy(buffer->data + buffer->size, first, MOST_DIGITS);
    buffer->size += (size_t)(end - first);
  }
}

void weft_buffer_put_signed(weft_buffer *buffer, int64_t value) {
  if (value < 0)
    weft_buffer_put_char(buffer, '-');
  weft_buffer_put_unsigned(buffer, value < 0 ? -(uint64_t)value : (uint64_t)value);
}

void weft_buffer_put_hex(weft_buffer *buffer, const void *bytes, size_t size) {
  enum { RUN = 4096 }; // a buffer with a sink need not grow for a long blob
  for (const unsigned char *byte = bytes; size;) {
    size_t run = size < RUN ? size : RUN;
    char *out = extend(buffer, 2 * run);
    if (!out)
      return;
    for (size -= run; run; run--, byte++) {
      *out++ = "0123456789ABCDEF"[*byte >> 4];
      *out++ = "0123456789ABCDEF"[*byte & 15];
    }
  }
}

void weft_buffer_vformat(weft_buffer *buffer, const char *format, va_list arguments) {
  va_list measured;
  va_copy(measured, arguments);
  int size = vsnprintf(NULL, 0, format, measured);
  va_end(measured);
  char *out = size < 0 ? NULL : extend(buffer, (size_t)size);
  if (out)
    vsnprintf(out, (size_t)size + 1, format, arguments);
  else
    buffer->failed = true;
}

void weft_buffer_format(weft_buffer *buffer, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  weft_buffer_vformat(buffer, format, arguments);
  va_end(arguments);
}

static bool append(void *state, const void *bytes, size_t size) {
  weft_buffer *buffer = state;
  weft_buffer_put(buffer, (weft_str){bytes, size});
  return !buffer->failed;
}

weft_sink weft_buffer_sink(weft_buffer *buffer) { return (weft_sink){append, buffer}; }

void weft_buffer_free(weft_buffer *buffer) {
  weft_heap_free(buffer->heap, buffer->data);
  *buffer = (weft_buffer){.heap = buffer->heap, .sink = buffer->sink};
}
