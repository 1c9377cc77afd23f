// print.h: what the printers of builtin types, attributes and locations need of each other. Private to this folder.
//
// They recurse over terms with no check of their own: the parser refuses a term that is past the limits.
#ifndef WEFT_TEXT_BUILTIN_PRINT_H
#define WEFT_TEXT_BUILTIN_PRINT_H

#include "text/printer.h"

// ---- print_attr.c

// Prints a term itself even if it has an alias. Its parts use theirs.
void weft_print_unaliased(weft_printer *printer, const weft_attr *attr);
// Prints the value of an integer, index or float type that is stored at `bytes`, with no type. Any one-bit integer is
// `true` or `false`.
void weft_print_value(weft_printer *printer, const weft_type *type, const char *bytes);

// ---- print_type.c

void weft_print_builtin_type(weft_printer *printer, const weft_type *type);
// The commonest case of that.
void weft_print_integer_type(weft_printer *printer, const weft_type *type);
void weft_print_strided(weft_printer *printer, const weft_attr *layout);
// Prints a type or attribute of an unregistered dialect, less the type that an attribute may have.
void weft_print_opaque(weft_printer *printer, const weft_attr *attr);

// ---- print_elements.c

// Prints dense, sparse or resource elements, less their type.
void weft_print_elements(weft_printer *printer, const weft_attr *attr);
void weft_print_dense_array(weft_printer *printer, const weft_attr *array);

// ---- print_affine.c

// Prints a map, a set or an expression.
void weft_print_affine(weft_printer *printer, const weft_attr *attr);

// ---- print_location.c

// Prints `loc(...)`.
void weft_print_location(weft_printer *printer, const weft_attr *location);

// ---- print_aliases.c

// If `attr` has an alias, prints that and returns true. During the search for aliases, it looks through `attr` and
// returns true, as there is no need to print it. `printer->aliases` is not NULL.
bool weft_print_alias(weft_printer *printer, const weft_attr *attr);
// The number that a distinct attribute has in this output.
uint64_t weft_printer_distinct_number(weft_printer *printer, const weft_attr *distinct);
// Notes that the output names a resource, so that the metadata will hold its blob.
void weft_printer_use_resource(weft_printer *printer, const weft_attr *resource);

// ---- print_metadata.c

typedef struct weft_blob_list {
  const weft_resource *const *items;
  uint32_t count;
} weft_blob_list;

// Prints `{-# ... #-}` with these blobs and the resources that belong to others, unless there are none of either.
void weft_print_metadata(weft_printer *printer, weft_blob_list blobs);

#endif
