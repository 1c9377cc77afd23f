// writer.h: writes JSON with one value on each line, and owns its commas, indentation and escapes.
//
// Each function writes one value. `key` is its name in an object, and is NULL in an array or at the top.
#ifndef WEFT_GEN_EMIT_JSON_WRITER_H
#define WEFT_GEN_EMIT_JSON_WRITER_H

#include "support/buffer.h"

typedef struct weft_json {
  weft_buffer *out;
  uint32_t depth;
  bool has_items; // of the innermost object or array
} weft_json;

// `bracket` is one of "{[", or of "}]".
void weft_json_open(weft_json *json, const char *key, char bracket);
void weft_json_close(weft_json *json, char bracket);

// A byte that is not part of valid UTF-8 becomes U+FFFD.
void weft_json_string(weft_json *json, const char *key, weft_str text);
// A string, or null for NULL.
void weft_json_text(weft_json *json, const char *key, const char *text);
void weft_json_number(weft_json *json, const char *key, int64_t number);
void weft_json_bool(weft_json *json, const char *key, bool truth);
static inline void weft_json_null(weft_json *json, const char *key) { weft_json_text(json, key, NULL); }

#endif
