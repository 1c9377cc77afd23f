// context.h: the owner of everything: source text, dialects, interned attributes, IR and diagnostics.
//
// The library has no global state; contexts share nothing, and one thread uses a context at a time. Whatever a context
// holds lives until it is destroyed. A function that runs out of memory returns NULL or false, and the ones that report
// errors report that too.
#ifndef WEFT_CONTEXT_H
#define WEFT_CONTEXT_H

#include "weft/base.h"

typedef struct weft_context weft_context;
typedef struct weft_dialect_info weft_dialect_info;

// `allocator` may be NULL. The context knows no dialect yet, and drops diagnostics until it is given a handler.
weft_context *weft_context_create(const weft_allocator *allocator);
void weft_context_destroy(weft_context *context);

// Registers a dialect, with those that it imports. Do this before reading or building IR that names it.
bool weft_context_add_dialect(weft_context *context, const weft_dialect_info *dialect);
// Returns the registered dialect of that name, or NULL.
const weft_dialect_info *weft_context_find_dialect(const weft_context *context, weft_str name);
// Lets ops, types and attributes of unknown dialects pass through.
void weft_context_allow_unregistered(weft_context *context, bool allow);

// ---- Sources and locations

// A place in the input: a byte of one of the context's sources, or a location attribute (see weft_loc_of_attr).
typedef uint32_t weft_loc;
enum { WEFT_LOC_UNKNOWN = 0 };

typedef struct weft_source {
  const char *name;
  weft_str text;       // followed by a NUL
  uint32_t first_line; // the number of the line that `text` starts on
  weft_loc start;      // `start + i` is the location of text.data[i], and `start - 1` that of the whole
} weft_source;

// Adds a copy of `text`. Returns NULL, having reported why, if it is not UTF-8 text or is past the size limit.
const weft_source *weft_source_add(weft_context *context, const char *name, weft_str text);
// Adds the contents of a file; "-" is standard input.
const weft_source *weft_source_read(weft_context *context, const char *path);

typedef struct weft_position {
  const char *file;      // NULL if the location names no file
  uint32_t line, column; // from 1, in bytes; 0 if unknown
  weft_str line_text;    // without its line ending; `data` is NULL if the file is not one of the context's
} weft_position;

weft_position weft_loc_position(weft_context *context, weft_loc loc);

// ---- Diagnostics

typedef enum weft_severity { WEFT_ERROR, WEFT_WARNING, WEFT_REMARK, WEFT_NOTE } weft_severity;

// A note belongs to the diagnostic before it.
typedef struct weft_diagnostic {
  weft_severity severity;
  weft_loc loc;
  const char *message; // valid during the call of the handler
} weft_diagnostic;

typedef struct weft_diagnostic_handler {
  void (*handle)(void *state, weft_context *context, const weft_diagnostic *diagnostic);
  void *state;
} weft_diagnostic_handler;

// Returns the handler that was in place.
weft_diagnostic_handler weft_context_set_handler(weft_context *context, weft_diagnostic_handler handler);

// Writes `file:line:column: error: message`, the source line and a caret. It needs no memory.
bool weft_diagnostic_write(weft_context *context, const weft_diagnostic *diagnostic, bool color, weft_sink sink);

// These return false, so that a check can end with `return weft_error(...)`.
bool weft_report(weft_context *context, weft_severity severity, weft_loc loc, const char *format, ...)
    WEFT_PRINTF(4, 5);
#define weft_error(context, ...) (weft_report(context, WEFT_ERROR, __VA_ARGS__), false)
#define weft_note(context, ...) (weft_report(context, WEFT_NOTE, __VA_ARGS__), false)

#endif
