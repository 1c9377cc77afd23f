// printer.h: the state of the MLIR printer, and what its files need of each other.
//
// Printing cannot fail halfway: the buffer remembers a failure, and the entry point looks at it once.
#ifndef WEFT_TEXT_PRINTER_H
#define WEFT_TEXT_PRINTER_H

#include "ir/context.h"
#include "support/buffer.h"
#include "weft/text.h"

// What the current op's syntax has named so far, and can refer to by position.
typedef struct weft_shown_arguments {
  uint32_t count;                // of the function's parameters, or else of the op's first operands
  const weft_block *entry;       // that has the parameters; NULL if their names are made up
  const weft_use *operands;      // NULL for a function
  const weft_attr *result_names; // of the positions after those; may be NULL
} weft_shown_arguments;

struct weft_printer {
  weft_context *context;
  weft_print_options options;
  weft_buffer *out;
  weft_arena arena;    // lasts until the end of the output
  weft_arena *scratch; // each user rewinds it
  uint32_t indent;     // of the current op, in spaces

  const weft_dialect_info *custom_dialect;  // of the op whose custom form this is; its Bare types need no prefix
  const weft_dialect_info *default_dialect; // whose op names need no prefix
  weft_shown_arguments arguments;
  struct weft_labels *labels;   // the names of values
  struct weft_aliases *aliases; // NULL unless the output has or needs any
};

static inline void weft_put(weft_printer *printer, const char *text) { weft_buffer_put_text(printer->out, text); }
static inline void weft_put_char(weft_printer *printer, char c) { weft_buffer_put_char(printer->out, c); }
// The comma before item `index` of a list, unless it is the first.
static inline void weft_put_comma(weft_printer *printer, size_t index) {
  if (index)
    weft_put(printer, ", ");
}

// ---- Builtin types and attributes. weft_print_attr and weft_print_untyped are in weft/text.h.

// In quotes, with escapes.
void weft_print_string(weft_printer *printer, weft_str text);
// Bare if it is a word, else as a string.
void weft_print_name(weft_printer *printer, weft_str text);
// With commas between them.
void weft_print_types(weft_printer *printer, weft_type_list types);
// What follows `->`: in parentheses, unless it is one type that is not a function type.
void weft_print_result_types(weft_printer *printer, weft_type_list types);
// As an item of an array: i64 and f64 are left out where they are implied.
void weft_print_item(weft_printer *printer, const weft_attr *attr);
// `name = value`, or the name alone for a unit.
void weft_print_entry(weft_printer *printer, weft_named_attr entry);
// ` loc(...)` if the options ask for locations. That of a function's parameter may not be an alias.
void weft_print_trailing_loc(weft_printer *printer, weft_loc loc, bool allow_alias);

// Prints `op` as a whole file: alias definitions, then the op through `print_op` and a newline, then the remaining
// aliases and the file metadata; in local scope, just the op. If there may be aliases it calls `print_op` twice, first
// to search for them.
void weft_print_file(weft_printer *printer, const weft_op *op,
                     void (*print_op)(weft_printer *printer, const weft_op *op));
// Whether this is that search. Its output is dropped, and aliases are numbered in the order in which it meets them.
bool weft_printer_is_searching(const weft_printer *printer);
// During the search, meets a location if the options ask for locations. If it is only ever met as `is_deferred`, its
// alias is defined after the op.
void weft_printer_search_loc(weft_printer *printer, weft_loc loc, bool is_deferred);
// During the search, meets an op and its location. Returns false if nothing else in it can have an alias.
bool weft_printer_search_enters(weft_printer *printer, const weft_op *op);

// ---- Declared types and attributes

// Prints an instance in full, with its `!dialect.name` or `#dialect.name`.
void weft_print_declared(weft_printer *printer, const weft_attr *attr);

#endif
