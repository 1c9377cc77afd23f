// writer.c: the syntax of RFC 8259.
#include "emit/json/writer.h"

#include "support/text.h"

static void start_line(weft_json *json) {
  weft_buffer_put_char(json->out, '\n');
  weft_buffer_put_repeated(json->out, ' ', (size_t)2 * json->depth);
}

static void start_value(weft_json *json, const char *key) {
  weft_buffer_put_text(json->out, json->has_items ? "," : "");
  if (json->depth)
    start_line(json);
  if (key)
    weft_buffer_format(json->out, "\"%s\": ", key);
  json->has_items = true;
}

void weft_json_open(weft_json *json, const char *key, char bracket) {
  start_value(json, key);
  weft_buffer_put_char(json->out, bracket);
  json->depth++;
  json->has_items = false;
}

void weft_json_close(weft_json *json, char bracket) {
  json->depth--;
  if (json->has_items)
    start_line(json);
  weft_buffer_format(json->out, "%c%s", bracket, json->depth ? "" : "\n");
  json->has_items = true;
}

// The size of the character that `text` starts with, or 0 if that is not valid UTF-8 (RFC 3629, section 4).
static size_t character_size(weft_str text) {
  const unsigned char *c = (const unsigned char *)text.data;
  size_t size = c[0] < 0x80 ? 1 : c[0] < 0xc2 ? 0 : c[0] < 0xe0 ? 2 : c[0] < 0xf0 ? 3 : c[0] < 0xf5 ? 4 : 0;
  if (size > text.size)
    return 0;
  unsigned least = c[0] == 0xe0 ? 0xa0 : c[0] == 0xf0 ? 0x90 : 0x80;
  unsigned most = c[0] == 0xed ? 0x9f : c[0] == 0xf4 ? 0x8f : 0xbf;
  for (size_t i = 1; i < size; i++, least = 0x80, most = 0xbf)
    if (c[i] < least || c[i] > most)
      return 0;
  return size;
}

void weft_json_string(weft_json *json, const char *key, weft_str text) {
  start_value(json, key);
  weft_buffer_put_char(json->out, '"');
  while (text.size) {
    size_t size = character_size(text);
    unsigned char c = (unsigned char)*text.data;
    if (c == '"' || c == '\\' || c == '\n')
      weft_buffer_format(json->out, "\\%c", c == '\n' ? 'n' : c);
    else if (c < ' ' || !size)
      weft_buffer_format(json->out, "\\u%04x", size ? c : 0xfffdU);
    else
      weft_buffer_put(json->out, (weft_str){text.data, size});
    text = weft_str_after(text, size ? size : 1);
  }
  weft_buffer_put_char(json->out, '"');
}

static void put_word(weft_json *json, const char *key, const char *word) {
  start_value(json, key);
  weft_buffer_put_text(json->out, word);
}

void weft_json_text(weft_json *json, const char *key, const char *text) {
  if (text)
    weft_json_string(json, key, weft_str_of(text));
  else
    put_word(json, key, "null");
}

void weft_json_number(weft_json *json, const char *key, int64_t number) {
  start_value(json, key);
  weft_buffer_put_signed(json->out, number);
}

void weft_json_bool(weft_json *json, const char *key, bool truth) { put_word(json, key, truth ? "true" : "false"); }
