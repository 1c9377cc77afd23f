// yaml_read.c: reads the part of YAML that kernel metadata is written in.
//
// That is maps and lists, indented or in brackets; scalars of one line, bare or quoted; the tag `!str`; and comments.
// The entries of an indented map or list are those that start in the same column as its first.
#include "amdgpu/object/metadata.h"

#include "amdgpu/mc/scan.h"
#include "support/text.h"

typedef struct reader {
  weft_context *context;
  weft_arena *arena;
  const char *start, *end, *cursor, *line;
  weft_loc loc; // of `start`
  uint32_t depth;
} reader;

static char peek(const reader *self, ptrdiff_t ahead) {
  return (char)(ahead < self->end - self->cursor ? self->cursor[ahead] : 0);
}
static bool is_among(char c, const char *set) { return c && strchr(set, c); }
static bool is_blank(char c) { return !c || is_among(c, " \t\r\n"); }
static bool at_mark(const reader *self, char mark) { return peek(self, 0) == mark && is_blank(peek(self, 1)); }
static weft_loc here(const reader *self) { return self->loc + (weft_loc)(self->cursor - self->start); }
static bool expected(const reader *self, const char *what) {
  return weft_error(self->context, here(self), "expected %s in the metadata", what);
}

static bool at_document_mark(const reader *self) {
  weft_str rest = weft_str_between(self->cursor, self->end);
  return (weft_str_starts_with(rest, WEFT_STR("---")) || weft_str_starts_with(rest, WEFT_STR("..."))) &&
         is_blank(peek(self, 3));
}

// Passes white space and comments. Returns the column that it comes to, or -1 at the end of the document.
static ptrdiff_t skip_blanks(reader *self) {
  for (bool in_comment = false; peek(self, 0); self->cursor++) {
    in_comment = *self->cursor != '\n' && (in_comment || is_among(*self->cursor, "#;"));
    if (*self->cursor == '\n')
      self->line = self->cursor + 1;
    else if (!in_comment && !is_blank(*self->cursor))
      return at_document_mark(self) ? -1 : self->cursor - self->line;
  }
  return -1;
}

// ---- Scalars

weft_metadata_kind weft_metadata_plain_kind(weft_str text, int64_t *number) {
  static const char *const truths[] = {"false", "true", "no", "yes", "n", "y", "off", "on"};
  char lower[72] = {0};
  if (text.size >= sizeof lower)
    return WEFT_METADATA_STRING;
  for (size_t i = 0; i < text.size; i++)
    lower[i] = (char)(text.data[i] >= 'A' && text.data[i] <= 'Z' ? text.data[i] | 0x20 : text.data[i]);
  for (size_t i = 0; i < WEFT_COUNT(truths); i++)
    if (strcmp(lower, truths[i]) == 0)
      return *number = (int64_t)(i % 2), WEFT_METADATA_BOOLEAN;
  bool is_negative = *lower == '-';
  if (weft_mc_scan_number(lower + is_negative, number) != lower + text.size || *number < 0)
    return WEFT_METADATA_STRING;
  *number = is_negative ? -*number : *number;
  return WEFT_METADATA_INTEGER;
}

// Reads what follows a backslash, and appends its UTF-8.
static bool read_escape(reader *self, char **out) {
  static const char names[] = "0abtnvfre \"/\\", values[] = "\0\a\b\t\n\v\f\r\033 \"/\\";
  char c = peek(self, 0), digits[sizeof "0x0000"] = "0x";
  if (is_among(c, names)) {
    self->cursor++;
    *(*out)++ = values[strchr(names, c) - names];
    return true;
  }
  int count = c == 'x' ? 2 : c == 'u' ? 4 : 0;
  for (int i = 0; i < count; i++)
    digits[2 + i] = peek(self, 1 + i);
  int64_t code;
  if (weft_mc_scan_number(digits, &code) != digits + 2 + count)
    return expected(self, "an escape such as \\n, \\x41 or \\u00e9");
  self->cursor += 1 + count;
  int more = (code >= 0x80) + (code >= 0x800);
  *(*out)++ = (char)((more == 2 ? 0xe0 : more ? 0xc0 : 0) | code >> 6 * more);
  while (more--)
    *(*out)++ = (char)(0x80 | (code >> 6 * more & 0x3f));
  return true;
}

static bool read_quoted(reader *self, weft_str *text) {
  char quote = *self->cursor++;
  ptrdiff_t length = 0;
  for (char c; (c = peek(self, length)) != quote || (c == '\'' && peek(self, length + 1) == c);) {
    if (!c || c == '\n')
      return expected(self, "a string that ends on its line");
    length += c == (quote == '"' ? '\\' : '\'') ? 2 : 1;
  }
  char *first = weft_arena_allocate(self->arena, (size_t)length), *out = first;
  for (const char *end = self->cursor + length; first && self->cursor < end;) {
    char c = *self->cursor++;
    self->cursor += c == quote;
    if (c != '\\' || quote != '"')
      *out++ = c;
    else if (!read_escape(self, &out))
      return false;
  }
  self->cursor++;
  *text = weft_str_between(first, out);
  return first != NULL;
}

static bool read_scalar(reader *self, bool in_brackets, weft_metadata *node) {
  bool is_tagged = weft_str_starts_with(weft_str_between(self->cursor, self->end), WEFT_STR("!str "));
  for (self->cursor += is_tagged ? strlen("!str") : 0; peek(self, 0) == ' ';)
    self->cursor++;
  node->kind = WEFT_METADATA_STRING;
  if (is_among(peek(self, 0), "'\""))
    return read_quoted(self, &node->text);
  const char *start = self->cursor;
  if (is_blank(peek(self, 0)) || is_among(*start, "!&*|>%@`[]{},") || at_mark(self, ':'))
    return expected(self, "a plain or quoted value");
  while (peek(self, 0) && !is_among(*self->cursor, in_brackets ? "\n,]}" : "\n") && !at_mark(self, ':') &&
         !(is_blank(*self->cursor) && is_among(peek(self, 1), "#;")))
    self->cursor++;
  node->text = weft_str_trim(weft_str_between(start, self->cursor));
  node->kind = is_tagged ? WEFT_METADATA_STRING : weft_metadata_plain_kind(node->text, &node->number);
  return true;
}

// ---- Maps and lists

static bool read_node(reader *self, bool in_brackets, weft_metadata *node);

// Adds an entry to a map, whose key and colon it reads, or to a list.
static weft_metadata *start_entry(reader *self, bool in_brackets, weft_metadata *parent) {
  weft_metadata key = {.loc = here(self)};
  if (parent->kind == WEFT_METADATA_MAP) {
    if (!read_scalar(self, in_brackets, &key) || (peek(self, 0) != ':' && !expected(self, "':' after a key")))
      return NULL;
    self->cursor++;
  }
  return weft_metadata_add(self->arena, parent, (weft_metadata){.loc = key.loc, .key = key.text});
}

static bool read_bracketed(reader *self, weft_metadata *node) {
  char closer = *self->cursor++ == '[' ? ']' : '}';
  node->kind = closer == ']' ? WEFT_METADATA_ARRAY : WEFT_METADATA_MAP;
  while (skip_blanks(self), peek(self, 0) != closer) {
    weft_metadata *child = start_entry(self, true, node);
    if (!child || !read_node(self, true, child))
      return false;
    skip_blanks(self);
    if (peek(self, 0) == ',')
      self->cursor++;
    else if (peek(self, 0) != closer)
      return expected(self, closer == ']' ? "',' or ']'" : "',' or '}'");
  }
  self->cursor++;
  return true;
}

// A list may be in the same column as the key that it belongs to.
static bool read_indented(reader *self, weft_metadata_kind kind, weft_metadata *node) {
  ptrdiff_t column = self->cursor - self->line, next;
  bool is_list = kind == WEFT_METADATA_ARRAY;
  *node = (weft_metadata){kind, node->loc, .key = node->key};
  while ((next = skip_blanks(self)) == column && is_list == at_mark(self, '-')) {
    weft_metadata *child = start_entry(self, false, node);
    if (!child)
      return false;
    self->cursor += is_list;
    next = skip_blanks(self);
    if (next < column || (next == column && (is_list || !at_mark(self, '-'))))
      return weft_error(self->context, child->loc, "this entry of the metadata has no value");
    if (!read_node(self, false, child))
      return false;
  }
  return next <= column || expected(self, "an entry in the same column as the one before");
}

static bool read_value(reader *self, bool in_brackets, weft_metadata *node) {
  const char *start = self->cursor;
  if (is_among(peek(self, 0), "[{"))
    return read_bracketed(self, node);
  if (!in_brackets && at_mark(self, '-'))
    return read_indented(self, WEFT_METADATA_ARRAY, node);
  if (!read_scalar(self, in_brackets, node))
    return false;
  if (in_brackets || !at_mark(self, ':'))
    return true;
  self->cursor = start;
  return read_indented(self, WEFT_METADATA_MAP, node);
}

static bool read_node(reader *self, bool in_brackets, weft_metadata *node) {
  skip_blanks(self);
  if (++self->depth > WEFT_METADATA_DEPTH_LIMIT)
    return weft_error(self->context, here(self), "the metadata nests past the limit of %d levels",
                      WEFT_METADATA_DEPTH_LIMIT);
  bool ok = read_value(self, in_brackets, node);
  self->depth--;
  return ok;
}

static void skip_document_mark(reader *self) {
  skip_blanks(self);
  self->cursor += at_document_mark(self) ? strlen("---") : 0;
  skip_blanks(self);
}

bool weft_metadata_read_yaml(weft_context *context, weft_arena *arena, weft_str text, weft_loc loc,
                             weft_metadata *root) {
  reader self = {context, arena, text.data, text.data + text.size, text.data, text.data, loc, 0};
  skip_document_mark(&self);
  root->loc = here(&self);
  if (!read_node(&self, false, root))
    return false;
  skip_document_mark(&self);
  return self.cursor == self.end || expected(&self, "nothing more");
}
