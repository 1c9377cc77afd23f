// buffer.h: buffered output.
//
// A buffer is `(weft_buffer){.heap = heap}`, and collects everything put into it. Given a sink too, it hands its bytes
// over whenever it fills. Failure is sticky, so a writer puts freely and looks at `failed` once, at the end.
#ifndef WEFT_SUPPORT_BUFFER_H
#define WEFT_SUPPORT_BUFFER_H

#include "support/bytes.h"
#include "support/heap.h"

#include <stdarg.h>

typedef struct weft_buffer {
  weft_heap *heap;
  weft_sink sink;
  char *data;
  size_t size, capacity;
  bool failed; // memory ran out, or the sink refused
} weft_buffer;

// Makes room for more than `size` further bytes.
bool weft_buffer_make_room(weft_buffer *buffer, size_t size);

static inline void weft_buffer_put(weft_buffer *buffer, weft_str text) {
  if (text.size < buffer->capacity - buffer->size || weft_buffer_make_room(buffer, text.size)) {
    char *out = buffer->data + buffer->size;
    buffer->size += text.size;
    weft_bytes_copy(out, text.data, text.size);
  }
}

static inline void weft_buffer_put_char(weft_buffer *buffer, char c) {
  if (buffer->size < buffer->capacity || weft_buffer_make_room(buffer, 1))
    buffer->data[buffer->size++] = c;
}

static inline void weft_buffer_put_text(weft_buffer *buffer, const char *text) {
  weft_buffer_put(buffer, weft_str_of(text));
}

void weft_buffer_put_repeated(weft_buffer *buffer, char c, size_t count);
void weft_buffer_put_long_unsigned(weft_buffer *buffer, uint64_t value);

// Most numbers in IR are labels and widths, and have few digits.
static inline void weft_buffer_put_unsigned(weft_buffer *buffer, uint64_t value) {
  if (value >= 1000 || buffer->capacity - buffer->size <= 3) {
    weft_buffer_put_long_unsigned(buffer, value);
    return;
  }
  uint32_t small = (uint32_t)value;
  char *out = buffer->data + buffer->size;
  *out = (char)('0' + small / 100);
  out += small >= 100;
  *out = (char)('0' + small / 10 % 10);
  out += small >= 10;
  *out = (char)('0' + small % 10);
  buffer->size = (size_t)(out + 1 - buffer->data);
}

void weft_buffer_put_signed(weft_buffer *buffer, int64_t value);
// Two upper-case hexadecimal digits for each byte, in memory order.
void weft_buffer_put_hex(weft_buffer *buffer, const void *bytes, size_t size);
// For messages and generated source; hot paths use the functions above.
void weft_buffer_format(weft_buffer *buffer, const char *format, ...) WEFT_PRINTF(2, 3);
void weft_buffer_vformat(weft_buffer *buffer, const char *format, va_list arguments) WEFT_PRINTF(2, 0);

// What has been collected; valid until the next put.
static inline weft_str weft_buffer_text(const weft_buffer *buffer) {
  return (weft_str){buffer->data ? buffer->data : "", buffer->size};
}

// A sink that appends to `buffer`.
weft_sink weft_buffer_sink(weft_buffer *buffer);
// Hands what is left to the sink, if there is one. Returns false if anything was lost since the buffer was made.
bool weft_buffer_flush(weft_buffer *buffer);
void weft_buffer_free(weft_buffer *buffer);

#endif
