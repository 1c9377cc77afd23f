#include "emit/docs/markdown.h"

#include "emit/writer.h"
#include "support/text.h"

static size_t backtick_run(weft_str text, size_t start) {
  size_t end = start;
  while (end < text.size && text.data[end] == '`')
    end++;
  return end - start;
}

// The size of the code span that starts at `start`, or 0 if its backticks are never matched.
static size_t code_span(weft_str text, size_t start) {
  size_t opening = backtick_run(text, start);
  for (size_t i = start + opening; opening && i < text.size; i++) {
    size_t run = backtick_run(text, i);
    if (run == opening)
      return i + run - start;
    i += run;
  }
  return 0;
}

// How many bytes at the start of `text` are letters, digits or among `others`.
static size_t word_size(weft_str text, const char *others) {
  size_t size = 0;
  while (size < text.size &&
         (weft_is_alphanumeric(text.data[size]) || (text.data[size] && strchr(others, text.data[size]))))
    size++;
  return size;
}

// Whether the character at `i` would start the target of a link that is not plainly a path or a web address.
static bool starts_unsafe_target(weft_str text, size_t i) {
  if (!i || text.data[i - 1] != ']' || text.data[i] != '(')
    return i && text.data[i - 1] == ']' && text.data[i] == ':';
  weft_str target = weft_str_after(text, i + 1);
  bool is_web = weft_str_starts_with(target, WEFT_STR("https://")) || weft_str_starts_with(target, WEFT_STR("http://"));
  size_t size = word_size(target, is_web ? "#%+-./_~=?&:@,;" : "#%+-./_~");
  return size == target.size || target.data[size] != ')';
}

// A backslash of the author's is taken together with what it escapes, so that it cannot undo one that is added here.
static void put_inline(weft_buffer *out, weft_str text, bool in_table) {
  for (size_t i = 0, code_end = 0; i < text.size; i++) {
    bool is_escaped = i >= code_end && text.data[i] == '\\' && i + 1 < text.size && strchr("\\`<|", text.data[i + 1]);
    i += is_escaped;
    char c = text.data[i];
    if (i >= code_end && !is_escaped)
      code_end = i + code_span(text, i);
    bool in_code = i < code_end;
    if (c == '<' && !in_code) {
      weft_buffer_put_text(out, "&lt;");
      continue;
    }
    if (!in_code && starts_unsafe_target(text, i)) {
      weft_buffer_format(out, "&#%d;", c);
      continue;
    }
    if (is_escaped || (c == '|' && in_table) || (c == '`' && !in_code))
      weft_buffer_put_char(out, '\\');
    weft_buffer_put_char(out, (unsigned char)c < ' ' && c != '\t' ? ' ' : c);
  }
}

// Markdown lets a fence be indented by up to three spaces.
static weft_str less_indentation(weft_str line) {
  for (int i = 0; i < 3 && line.size && *line.data == ' '; i++)
    line = weft_str_after(line, 1);
  return line;
}

// A carriage return would end the line, and so could close the fence.
static void put_fenced(weft_buffer *out, weft_str line) {
  for (size_t i = 0; i < line.size; i++)
    weft_buffer_put_char(out, (unsigned char)line.data[i] < ' ' && line.data[i] != '\t' ? '?' : line.data[i]);
}

void weft_write_prose(weft_buffer *out, weft_str doc) {
  size_t fence = 0;
  while (doc.size) {
    weft_str whole = weft_str_take_line(&doc), line = less_indentation(whole);
    size_t run = backtick_run(line, 0);
    bool toggles = fence ? run >= fence && run == weft_str_trim(line).size
                         : run >= 3 && !memchr(line.data + run, '`', line.size - run);
    if (toggles) { // in the one form that every dialect of Markdown takes for a fence
      weft_str language = weft_str_trim(weft_str_after(line, run));
      weft_buffer_put_repeated(out, '`', fence ? fence : run);
      weft_buffer_put(out, (weft_str){language.data, word_size(language, "+-_")});
    } else if (fence) {
      put_fenced(out, whole);
    } else {
      bool has_tildes = weft_str_starts_with(line, WEFT_STR("~~~"));
      weft_buffer_put(out, weft_str_between(whole.data, line.data));
      weft_buffer_put_text(out, has_tildes ? "&#126;" : "");
      put_inline(out, weft_str_after(line, has_tildes), false);
    }
    weft_buffer_put_char(out, '\n');
    fence = !toggles ? fence : fence ? 0 : run;
  }
  weft_buffer_put_repeated(out, '`', fence);
  weft_buffer_put_text(out, fence ? "\n" : "");
}

void weft_write_cell(weft_buffer *out, weft_str doc) {
  if (weft_str_trim(doc).size)
    put_inline(out, weft_str_trim(doc), true);
  else
    weft_buffer_put_text(out, "—");
}

void weft_write_literally(weft_buffer *out, weft_str text) {
  for (size_t i = 0; i < text.size; i++) {
    char c = text.data[i];
    bool is_last = i + 1 == text.size; // and so may come before a link
    bool joins_words =
        c == '_' && i && !is_last && weft_is_alphanumeric(text.data[i - 1]) && weft_is_alphanumeric(text.data[i + 1]);
    if ((unsigned char)c < ' ')
      weft_buffer_put_char(out, ' ');
    else if (strchr("<>&", c))
      weft_buffer_put_text(out, c == '<' ? "&lt;" : c == '>' ? "&gt;" : "&amp;");
    else if ((strchr("\\`*_[]|~$", c) && !joins_words) || (c == '!' && is_last))
      weft_buffer_format(out, "&#%d;", c);
    else
      weft_buffer_put_char(out, c);
  }
}

static size_t longest_backtick_run(weft_str text) {
  size_t longest = 0;
  for (size_t i = 0; i < text.size; i++) {
    size_t run = backtick_run(text, i);
    longest = run > longest ? run : longest;
    i += run;
  }
  return longest;
}

static void put_as_is(weft_buffer *out, weft_str text, size_t i) { weft_buffer_put_char(out, text.data[i]); }
static void put_in_table(weft_buffer *out, weft_str text, size_t i) {
  weft_buffer_put_text(out, text.data[i] == '|' ? "\\" : "");
  put_as_is(out, text, i);
}

void weft_write_code(weft_buffer *out, weft_str text, bool in_table) {
  size_t ticks = longest_backtick_run(text) + 1;
  weft_buffer_put_repeated(out, '`', ticks);
  weft_buffer_put_text(out, ticks > 1 ? " " : "");
  weft_write_flat(out, text, in_table ? put_in_table : put_as_is);
  weft_buffer_put_text(out, ticks > 1 ? " " : "");
  weft_buffer_put_repeated(out, '`', ticks);
}

void weft_write_code_block(weft_buffer *out, const char *language, weft_str text) {
  size_t ticks = longest_backtick_run(text) < 3 ? 3 : longest_backtick_run(text) + 1;
  weft_buffer_put_repeated(out, '`', ticks);
  weft_buffer_format(out, "%s\n%.*s\n", language, WEFT_STR_ARG(text));
  weft_buffer_put_repeated(out, '`', ticks);
  weft_buffer_put_char(out, '\n');
}
