// text.c: the names, strings and punctuation of directives.
#include "amdgpu/asm/assembler.h"

#include "support/text.h"

bool weft_asm_find_statement(weft_assembler *self) {
  while (weft_asm_here(self) < self->end && *self->cursor) {
    if (*self->cursor == '\n' || *self->cursor == '\r')
      self->cursor++;
    else if (*self->cursor == '#' || weft_mc_at_end(self->cursor))
      self->cursor += strcspn(self->cursor, "\n");
    else
      break;
  }
  return self->cursor < self->end;
}

// Were a comment not passed, each line in it that starts another would search the same text for its end.
void weft_asm_abandon_line(weft_assembler *self) {
  while (self->cursor < self->end && *self->cursor != '\n') {
    const char *after = weft_mc_skip_text(self->cursor, "/*") ? weft_mc_skip_comments(self->cursor) : self->cursor + 1;
    self->cursor = after > self->cursor ? after : self->end;
  }
}

bool weft_asm_accept(weft_assembler *self, char c) { return *weft_asm_here(self) == c && self->cursor++; }

bool weft_asm_expect(weft_assembler *self, char c) {
  return weft_asm_accept(self, c) || weft_asm_error(self, self->cursor, "expected '%c'", c);
}

bool weft_asm_expect_end(weft_assembler *self) {
  return weft_mc_at_end(weft_mc_skip_spaces(self->cursor)) ||
         weft_asm_error(self, weft_asm_here(self), "expected the end of the line");
}

weft_str weft_asm_take_word(weft_assembler *self) {
  const char *start = weft_asm_here(self);
  return weft_str_between(start, self->cursor = weft_mc_skip_word(start));
}

// Reads what follows a backslash. Returns the byte, or a number that is none.
static unsigned take_escape(const char **cursor) {
  static const char names[] = "bfnrt\"\\", values[] = "\b\f\n\r\t\"\\";
  const char *name = strchr(names, **cursor);
  if (name)
    return ++*cursor, (unsigned char)values[name - names];
  unsigned base = (**cursor | 0x20) == 'x' ? 16 : 8, value = 0, count = 0;
  for (*cursor += base == 16; weft_mc_digit_value(**cursor) < base && (base == 16 || count < 3); count++)
    value = value * base + weft_mc_digit_value(*(*cursor)++);
  return !count ? UINT8_MAX + 1 : base == 16 ? value & UINT8_MAX : value;
}

// If it fails, it leaves the cursor where the trouble is, and `*problem` is NULL if memory ran out.
static bool take_string(weft_assembler *self, weft_str *text, const char **problem) {
  *problem = "expected a string in double quotes";
  if (*weft_asm_here(self) != '"')
    return false;
  const char *next = self->cursor + 1, *end = next;
  for (*problem = "this string does not end on its line"; *end != '"'; end += *end == '\\' && end[1] ? 2 : 1)
    if (!*end || *end == '\n')
      return false;
  char *first = weft_arena_allocate(self->arena, (size_t)(end - next)), *out = first;
  *problem = first ? "unknown escape; write a byte as \\n, \\101 or \\x41" : NULL;
  while (first && next < end) {
    self->cursor = next++;
    unsigned byte = *self->cursor == '\\' ? take_escape(&next) : (unsigned char)*self->cursor;
    if (byte > UINT8_MAX)
      return false;
    *out++ = (char)byte;
  }
  self->cursor = end + 1;
  *text = weft_str_between(first, out);
  return first != NULL;
}

bool weft_asm_read_string(weft_assembler *self, weft_str *text) {
  const char *problem;
  return take_string(self, text, &problem) || (problem && weft_asm_error(self, self->cursor, "%s", problem));
}

bool weft_asm_take_name(weft_assembler *self, weft_str *name) {
  const char *problem;
  if (*weft_asm_here(self) == '"')
    return take_string(self, name, &problem) && name->size && !memchr(name->data, 0, name->size);
  return !weft_mc_is_digit(*self->cursor) && (*name = weft_asm_take_word(self)).size;
}

bool weft_asm_read_name(weft_assembler *self, weft_str *name) {
  const char *start = weft_asm_here(self);
  return weft_asm_take_name(self, name) || weft_asm_error(self, start, "expected a name");
}
