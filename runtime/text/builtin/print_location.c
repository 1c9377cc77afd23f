// print_location.c: prints locations.
#include "text/builtin/print.h"

static void print_body(weft_printer *printer, const weft_attr *location);

// Prints a location where `loc(` is already open.
static void print_inner(weft_printer *printer, const weft_attr *location) {
  if (!printer->aliases || !weft_print_alias(printer, location))
    print_body(printer, location);
}

static void print_coordinate(weft_printer *printer, uint32_t coordinate) {
  weft_put_char(printer, ':');
  weft_buffer_put_unsigned(printer->out, coordinate);
}

static void print_file(weft_printer *printer, const weft_attr *location) {
  const uint32_t *start = weft_attr_data(location), *end = start + 2; // a line and a column each
  weft_print_string(printer, weft_attr_bytes(location->children[0]));
  print_coordinate(printer, start[0]);
  print_coordinate(printer, start[1]);
  if (end[0] == start[0] && end[1] == start[1])
    return;
  weft_put(printer, " to ");
  if (end[0] != start[0])
    weft_buffer_put_unsigned(printer->out, end[0]);
  print_coordinate(printer, end[1]);
}

static void print_named(weft_printer *printer, const weft_attr *location) {
  weft_print_string(printer, weft_attr_bytes(location->children[0]));
  if (location->children[1]->kind != WEFT_ATTR_LOC_UNKNOWN) {
    weft_put_char(printer, '(');
    print_inner(printer, location->children[1]);
    weft_put_char(printer, ')');
  }
}

static void print_call_site(weft_printer *printer, const weft_attr *location) {
  weft_put(printer, "callsite(");
  print_inner(printer, location->children[0]);
  weft_put(printer, " at ");
  print_inner(printer, location->children[1]);
  weft_put_char(printer, ')');
}

static void print_fused(weft_printer *printer, const weft_attr *location) {
  weft_put(printer, "fused");
  if (location->children[0]) {
    weft_put_char(printer, '<');
    weft_print_attr(printer, location->children[0]);
    weft_put_char(printer, '>');
  }
  weft_put_char(printer, '[');
  for (uint32_t i = 1; i < location->count; i++) {
    weft_put_comma(printer, i - 1);
    print_inner(printer, location->children[i]);
  }
  weft_put_char(printer, ']');
}

static void print_body(weft_printer *printer, const weft_attr *location) {
  switch (location->kind) {
  case WEFT_ATTR_LOC_FILE: print_file(printer, location); break;
  case WEFT_ATTR_LOC_NAME: print_named(printer, location); break;
  case WEFT_ATTR_LOC_CALLSITE: print_call_site(printer, location); break;
  case WEFT_ATTR_LOC_FUSED: print_fused(printer, location); break;
  default: weft_put(printer, "unknown"); break;
  }
}

void weft_print_location(weft_printer *printer, const weft_attr *location) {
  weft_put(printer, "loc(");
  print_body(printer, location);
  weft_put_char(printer, ')');
}

void weft_print_trailing_loc(weft_printer *printer, weft_loc loc, bool allow_alias) {
  if (!printer->options.locations)
    return;
  if (weft_printer_is_searching(printer)) {
    weft_printer_search_loc(printer, loc, allow_alias);
    return;
  }
  const weft_attr *location = weft_loc_attr(printer->context, loc);
  if (!location) {
    printer->out->failed = true;
    return;
  }
  weft_put(printer, " loc(");
  (allow_alias ? print_inner : print_body)(printer, location);
  weft_put_char(printer, ')');
}
