// source.c: the text that a context has read, and the locations that point into it.
//
// The sources of a context take consecutive ranges of the locations below 2^31, so a place in any of them is one number
// and costs nothing to make. location.c has the others.
#include "ir/context.h"
#include "support/buffer.h"
#include "support/text.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>

enum { SOURCE_SIZE_LIMIT = 1 << 30 };

typedef struct weft_source_record {
  weft_source source;
  char *memory;          // that holds the text
  uint32_t *line_starts; // made when a position is first asked for
  uint32_t line_count;
} source_record;

void weft_sources_free(weft_context *context) {
  for (uint32_t i = 0; i < context->sources.count; i++) {
    weft_heap_free(&context->heap, context->sources.items[i]->memory);
    weft_heap_free(&context->heap, context->sources.items[i]->line_starts);
  }
}

// Reports a problem with a file as a whole, at its start.
static void refuse_file(weft_context *context, const char *name, const char *problem) {
  weft_report(context, WEFT_ERROR, weft_loc_of_attr(context, weft_attr_file_loc(context, name, 1, 1)), "%s", problem);
}

static const char too_large[] = "the file is past the size limit of 1 GiB";

static weft_source *add_record(weft_context *context, const char *name, weft_buffer *contents) {
  const weft_source *last = context->sources.count ? &context->sources.items[context->sources.count - 1]->source : NULL;
  weft_loc start = last ? last->start + (weft_loc)last->text.size + 2 : 2;
  weft_str text = weft_buffer_text(contents);
  const char *problem = text.size > SOURCE_SIZE_LIMIT ? too_large : weft_describe_encoding(text);
  if (!problem && text.size + 2 >= WEFT_FIRST_LISTED_LOC - start)
    problem = "with this file, the input is past the limit of 2 GiB for one context";
  if (problem) {
    refuse_file(context, name, problem);
    return NULL;
  }
  size_t mark_size = weft_str_starts_with(text, WEFT_STR("\xef\xbb\xbf")) ? 3 : 0;
  weft_buffer_put_char(contents, '\0');
  source_record *record = WEFT_NEW(&context->arena, source_record, 1);
  name = weft_arena_copy(&context->arena, weft_str_of(name));
  if (contents->failed || !record || !name || !WEFT_PUSH(&context->arena, context->sources, record))
    return NULL;
  if (!weft_map_get_text(&context->sources_by_name, weft_str_of(name)) &&
      !weft_map_set_text(&context->sources_by_name, &context->arena, weft_str_of(name), record)) {
    context->sources.count--;
    return NULL;
  }
  record->source = (weft_source){name, {contents->data + mark_size, text.size - mark_size}, 1, start};
  record->memory = contents->data;
  return &record->source;
}

// Takes over the memory of `contents`.
static weft_source *adopt(weft_context *context, const char *name, weft_buffer *contents) {
  weft_source *source = add_record(context, name, contents);
  if (!source) {
    weft_buffer_free(contents);
    weft_context_finish(context, false);
  }
  return source;
}

static weft_source *add_copy(weft_context *context, const char *name, weft_str text) {
  weft_buffer contents = {.heap = &context->heap};
  weft_buffer_put(&contents, text);
  return adopt(context, name, &contents);
}

const weft_source *weft_source_add(weft_context *context, const char *name, weft_str text) {
  return add_copy(context, name, text);
}

const weft_source *weft_source_add_part(weft_context *context, const weft_source *whole, weft_str part) {
  weft_source *source = add_copy(context, whole->name, part);
  if (source)
    source->first_line = weft_loc_position(context, whole->start + (weft_loc)(part.data - whole->text.data)).line;
  return source;
}

// Reads until the end of the file or until it is past the limit. Returns an errno, or 0.
static int read_all(FILE *file, weft_buffer *contents) {
  struct stat status;
  size_t step = fstat(fileno(file), &status) == 0 && status.st_size > 0 ? (size_t)status.st_size : 1 << 16;
  if (step > SOURCE_SIZE_LIMIT)
    return EFBIG;
  for (; contents->size <= SOURCE_SIZE_LIMIT && weft_buffer_make_room(contents, step); step = 1 << 16) {
    size_t room = contents->capacity - contents->size, count = fread(contents->data + contents->size, 1, room, file);
    contents->size += count;
    if (count < room)
      return ferror(file) ? errno : 0;
  }
  return 0;
}

static const char *file_name(const char *path) { return strcmp(path, "-") == 0 ? "<stdin>" : path; }

bool weft_file_read(weft_context *context, const char *path, weft_buffer *contents) {
  bool is_stdin = strcmp(path, "-") == 0;
  FILE *file = is_stdin ? stdin : fopen(path, "rb");
  int problem = file ? read_all(file, contents) : errno;
  if (file && !is_stdin)
    fclose(file);
  if (problem == EFBIG)
    refuse_file(context, file_name(path), too_large);
  else if (problem)
    weft_report(context, WEFT_ERROR, WEFT_LOC_UNKNOWN, "cannot read '%s': %s", file_name(path), strerror(problem));
  return !problem && !contents->failed;
}

const weft_source *weft_source_read(weft_context *context, const char *path) {
  weft_buffer contents = {.heap = &context->heap};
  if (weft_file_read(context, path, &contents))
    return adopt(context, file_name(path), &contents);
  weft_buffer_free(&contents);
  weft_context_finish(context, false);
  return NULL;
}

// ---- From locations to lines

static source_record *record_of(const weft_context *context, weft_loc loc) {
  uint32_t low = 0;
  for (uint32_t high = context->sources.count; high - low > 1;) {
    uint32_t middle = low + (high - low) / 2;
    *(context->sources.items[middle]->source.start <= loc + 1 ? &low : &high) = middle;
  }
  return context->sources.items[low];
}

// Counts the lines that start at or before `end`, and notes where they do if `starts` is given.
static uint32_t scan_lines(weft_str text, size_t end, uint32_t *starts) {
  uint32_t count = 0;
  for (const char *line = text.data; line; count++) {
    if (starts)
      starts[count] = (uint32_t)(line - text.data);
    line = memchr(line, '\n', (size_t)(text.data + end - line));
    line = line ? line + 1 : NULL;
  }
  return count;
}

static bool index_lines(weft_context *context, source_record *record) {
  weft_str text = record->source.text;
  if (!record->line_starts) {
    weft_heap heap = context->heap; // the index only saves time, so doing without it is no failure
    record->line_count = scan_lines(text, text.size, NULL);
    record->line_starts = weft_heap_zeroed(&heap, record->line_count, sizeof(uint32_t));
    if (record->line_starts)
      scan_lines(text, text.size, record->line_starts);
  }
  return record->line_starts != NULL;
}

// The text of a line, counted from 0, of a source that has its index. A search for its end would make many errors on
// one long line quadratic.
static weft_str indexed_line(const source_record *record, uint32_t line) {
  weft_str text = record->source.text;
  size_t start = record->line_starts[line];
  size_t end = line + 1 < record->line_count ? record->line_starts[line + 1] - 1 : text.size;
  return (weft_str){text.data + start, end - start - (end > start && text.data[end - 1] == '\r')};
}

static weft_position locate(weft_context *context, source_record *record, weft_loc loc) {
  weft_str text = record->source.text;
  if (loc < record->source.start)
    return (weft_position){.file = record->source.name};
  uint32_t offset = loc - record->source.start, line = 0;
  weft_str line_text;
  if (index_lines(context, record)) {
    for (uint32_t high = record->line_count; high - line > 1;) {
      uint32_t middle = line + (high - line) / 2;
      *(record->line_starts[middle] <= offset ? &line : &high) = middle;
    }
    line_text = indexed_line(record, line);
  } else {
    line = scan_lines(text, offset, NULL) - 1;
    uint32_t start = offset;
    while (start && text.data[start - 1] != '\n')
      start--;
    weft_str rest = weft_str_after(text, start);
    line_text = weft_str_take_line(&rest);
  }
  uint32_t column = (uint32_t)(text.data + offset - line_text.data) + 1;
  return (weft_position){record->source.name, record->source.first_line + line, column, line_text};
}

weft_position weft_source_position(weft_context *root, weft_loc loc) { return locate(root, record_of(root, loc), loc); }

weft_str weft_source_line(weft_context *root, const char *file, uint32_t line) {
  source_record *record = weft_map_get_text(&root->sources_by_name, weft_str_of(file));
  bool exists = record && line && index_lines(root, record) && line <= record->line_count;
  return exists ? indexed_line(record, line - 1) : (weft_str){0};
}

weft_loc weft_loc_first_line(weft_context *context, weft_loc loc) {
  if (loc == WEFT_LOC_UNKNOWN || loc >= WEFT_FIRST_LISTED_LOC)
    return loc;
  weft_loc start = record_of(weft_shared_enter(context), loc)->source.start;
  weft_shared_leave(context);
  return start;
}
