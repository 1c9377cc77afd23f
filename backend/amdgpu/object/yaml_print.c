// yaml_print.c: prints metadata in YAML's block style.
#include "amdgpu/object/metadata.h"

static bool is_letter(char c) { return c == '_' || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z'); }

// Whether every reader takes the text for a string if it is written bare. Some take "inf" and "nan" for numbers.
static bool is_plain(weft_str text, bool is_key) {
  char start[4] = {0};
  for (size_t i = 0; i < text.size; i++) {
    char c = text.data[i];
    if (!is_letter(c) && !(c == '.' && (i || is_key)) && !(i && (c == '-' || (c >= '0' && c <= '9'))))
      return false;
    if (i < 3)
      start[i] = (char)(c | 0x20);
  }
  return text.size && strcmp(start, "inf") != 0 && strcmp(start, "nan") != 0 &&
         weft_metadata_plain_kind(text, &(int64_t){0}) == WEFT_METADATA_STRING;
}

// What would start a comment of the assembly around it is escaped too.
static void print_string(weft_str text, bool is_key, weft_buffer *out) {
  if (is_plain(text, is_key)) {
    weft_buffer_put(out, text);
    return;
  }
  weft_buffer_put_text(out, is_key ? "\"" : "!str \"");
  for (size_t i = 0; i < text.size; i++) {
    unsigned char c = (unsigned char)text.data[i];
    if (c < ' ' || strchr("\"\\;/#\x7f", c))
      weft_buffer_format(out, "\\x%02x", c);
    else
      weft_buffer_put_char(out, (char)c);
  }
  weft_buffer_put_char(out, '"');
}

// The first line is already indented.
static void print_node(const weft_metadata *node, size_t indent, weft_buffer *out) {
  for (uint32_t i = 0; i < node->children.count; i++) {
    const weft_metadata *child = node->children.items[i];
    weft_buffer_put_repeated(out, ' ', i ? indent : 0);
    if (node->kind == WEFT_METADATA_MAP) {
      print_string(child->key, true, out);
      weft_buffer_put_text(out, child->children.count ? ":\n" : ": ");
      weft_buffer_put_repeated(out, ' ', child->children.count ? indent + 2 : 0);
    } else {
      weft_buffer_put_text(out, "- ");
    }
    print_node(child, indent + 2, out);
  }
  if (node->children.count)
    return;
  switch (node->kind) {
  case WEFT_METADATA_MAP: weft_buffer_put_text(out, "{}"); break;
  case WEFT_METADATA_ARRAY: weft_buffer_put_text(out, "[]"); break;
  case WEFT_METADATA_STRING: print_string(node->text, false, out); break;
  case WEFT_METADATA_INTEGER: weft_buffer_put_signed(out, node->number); break;
  case WEFT_METADATA_BOOLEAN: weft_buffer_put_text(out, node->number ? "true" : "false"); break;
  }
  weft_buffer_put_char(out, '\n');
}

void weft_metadata_print_yaml(const weft_metadata *root, weft_buffer *out) {
  weft_buffer_put_text(out, "---\n");
  print_node(root, 0, out);
  weft_buffer_put_text(out, "...\n");
}
