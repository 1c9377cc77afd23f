#include "support/text.h"

#include "support/heap.h"

typedef struct telltale {
  weft_str bytes;
  const char *message;
} telltale;

#define TELLTALE(bytes, message)                                                                                       \
  { {bytes, sizeof(bytes) - 1}, message }

static const char *find_telltale(const telltale *table, size_t count, weft_str text) {
  for (size_t i = 0; i < count; i++)
    if (weft_str_starts_with(text, table[i].bytes))
      return table[i].message;
  return NULL;
}

const char *weft_describe_stray(weft_str rest) {
  static const char no_break[] = "unexpected no-break space; use an ordinary space";
  static const char curly[] = "unexpected curly quote; use a straight one (\")";
  static const char dash[] = "unexpected typographic dash; use '-'";
  static const telltale strays[] = {
      TELLTALE("\xc2\xa0", no_break),
      TELLTALE("\xa0", no_break),
      TELLTALE("\xe2\x80\xaf", no_break),
      TELLTALE("\xe2\x80\x98", curly),
      TELLTALE("\xe2\x80\x99", curly),
      TELLTALE("\xe2\x80\x9c", curly),
      TELLTALE("\xe2\x80\x9d", curly),
      TELLTALE("\xe2\x80\x9e", curly),
      TELLTALE("\x93", curly),
      TELLTALE("\x94", curly),
      TELLTALE("\xe2\x80\x93", dash),
      TELLTALE("\xe2\x80\x94", dash),
      TELLTALE("\xe2\x88\x92", dash),
      TELLTALE("\xe2\x80\x8b", "unexpected zero-width space; delete it"),
      TELLTALE("\xef\xbb\xbf", "unexpected byte-order mark; only the start of a file may have one"),
      TELLTALE("\x1b[", "unexpected terminal colour code; delete it"),
      TELLTALE("\0", "unexpected NUL byte"),
  };
  const char *message = find_telltale(strays, WEFT_COUNT(strays), rest);
  if (message)
    return message;
  return (unsigned char)*rest.data < 0x80 ? "unexpected character"
                                          : "unexpected non-ASCII character; only strings and comments may have one";
}

const char *weft_describe_encoding(weft_str contents) {
  static const char utf16[] = "the file is UTF-16; save it as UTF-8";
  static const char utf32[] = "the file is UTF-32; save it as UTF-8";
  static const telltale marks[] = {
      TELLTALE("\xff\xfe\0\0", utf32),
      TELLTALE("\0\0\xfe\xff", utf32),
      TELLTALE("\xff\xfe", utf16),
      TELLTALE("\xfe\xff", utf16),
      TELLTALE("ML\xefR", "the file is MLIR bytecode, and only text can be read; mlir-opt converts it"),
      TELLTALE("\x1f\x8b", "the file is compressed with gzip; unpack it first"),
  };
  const char *message = find_telltale(marks, WEFT_COUNT(marks), contents), *bytes = contents.data;
  // With no mark, UTF-16 shows as ASCII with a NUL in every second byte.
  if (!message && contents.size >= 4 && !bytes[0] == !bytes[2] && !bytes[1] == !bytes[3] && !bytes[0] != !bytes[1])
    return utf16;
  return message;
}

const char *weft_str_find(weft_str text, weft_str part) {
  if (!part.size)
    return text.data;
  while (text.size >= part.size) {
    const char *start = memchr(text.data, *part.data, text.size - part.size + 1);
    if (!start || memcmp(start, part.data, part.size) == 0)
      return start;
    text = weft_str_between(start + 1, text.data + text.size);
  }
  return NULL;
}

static bool is_space(char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; }

weft_str weft_str_trim(weft_str text) {
  while (text.size && is_space(text.data[0]))
    text = weft_str_after(text, 1);
  while (text.size && is_space(text.data[text.size - 1]))
    text.size--;
  return text;
}

weft_str weft_str_take_line(weft_str *text) {
  const char *newline = text->size ? memchr(text->data, '\n', text->size) : NULL;
  weft_str line = newline ? weft_str_between(text->data, newline) : *text;
  *text = weft_str_after(*text, line.size + (newline != NULL));
  if (line.size && line.data[line.size - 1] == '\r')
    line.size--;
  return line;
}
