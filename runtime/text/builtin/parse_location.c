// parse_location.c: reads locations.
//
//   location ::= `unknown` | alias | string (`(` location `)`)?
//              | string `:` line (`:` column (`to` line? `:` column)?)?
//              | `callsite(` location `at` location `)`
//              | `fused` (`<` attribute `>`)? `[` locations? `]`
#include "text/builtin/parse.h"

static const weft_attr *parse_location(weft_parser *parser);

static const weft_attr *unknown(weft_parser *parser) {
  return weft_attr_intern(parser->context, &(weft_attr_parts){.kind = WEFT_ATTR_LOC_UNKNOWN});
}

static const weft_attr *pair(weft_parser *parser, weft_attr_kind kind, const weft_attr *first,
                             const weft_attr *second) {
  const weft_attr *children[] = {first, second};
  return second ? weft_attr_intern(parser->context, &(weft_attr_parts){.kind = kind, .children = {children, 2}}) : NULL;
}

// Reads a location and the ')' after it.
static const weft_attr *parse_last_location(weft_parser *parser) {
  const weft_attr *location = parse_location(parser);
  return location && weft_parser_expect(parser, ')', "')' after the location") ? location : NULL;
}

// ---- Files and names

typedef struct file_range {
  uint32_t line, column, end_line, end_column;
} file_range;

static bool parse_coordinate(weft_parser *parser, const char *what, uint32_t *coordinate) {
  uint64_t value;
  if (!weft_parse_natural(parser, UINT32_MAX, what, &value))
    return false;
  *coordinate = (uint32_t)value;
  return true;
}

static bool parse_range(weft_parser *parser, file_range *range) {
  if (!parse_coordinate(parser, "a line number", &range->line))
    return false;
  range->end_line = range->line;
  if (!weft_parser_accept(parser, ':'))
    return true;
  if (!parse_coordinate(parser, "a column number", &range->column))
    return false;
  range->end_column = range->column;
  if (!weft_parser_accept_word(parser, "to"))
    return true;
  if (weft_parser_at(parser, WEFT_TOKEN_INTEGER) && !parse_coordinate(parser, "a line number", &range->end_line))
    return false;
  return weft_parser_expect(parser, ':', "':' and the column where the range ends") &&
         parse_coordinate(parser, "a column number", &range->end_column);
}

static const weft_attr *parse_file_or_name(weft_parser *parser) {
  const weft_attr *name = weft_parse_string(parser);
  if (!name)
    return NULL;
  if (!weft_parser_accept(parser, ':'))
    return pair(parser, WEFT_ATTR_LOC_NAME, name,
                weft_parser_accept(parser, '(') ? parse_last_location(parser) : unknown(parser));
  file_range range = {0};
  weft_attr_parts parts = {
      .kind = WEFT_ATTR_LOC_FILE, .children = {&name, 1}, .bytes = {(const char *)&range, sizeof range}};
  return parse_range(parser, &range) ? weft_attr_intern(parser->context, &parts) : NULL;
}

// ---- Call sites

static const weft_attr *parse_call_site(weft_parser *parser) {
  const weft_attr *callee = weft_parser_expect(parser, '(', "'(' after 'callsite'") ? parse_location(parser) : NULL;
  if (!callee)
    return NULL;
  if (!weft_parser_accept_word(parser, "at"))
    return weft_parser_missing(parser, "'at' between the callee and the caller");
  return pair(parser, WEFT_ATTR_LOC_CALLSITE, callee, parse_last_location(parser));
}

// ---- Fused locations

typedef struct fusion {
  weft_attr_vector children; // the metadata or NULL, then the locations
  weft_map seen;
} fusion;

static bool add_once(weft_parser *parser, fusion *fused, const weft_attr *location) {
  return weft_map_get(&fused->seen, location) || (weft_map_set(&fused->seen, parser->scratch, location, location) &&
                                                  WEFT_PUSH(parser->scratch, fused->children, location));
}

// An unknown location adds nothing, and a fused one with the same metadata adds its parts.
static bool fuse(weft_parser *parser, fusion *fused, const weft_attr *location) {
  if (location->kind != WEFT_ATTR_LOC_FUSED || location->children[0] != fused->children.items[0])
    return location->kind == WEFT_ATTR_LOC_UNKNOWN || add_once(parser, fused, location);
  for (uint32_t i = 1; i < location->count; i++)
    if (!add_once(parser, fused, location->children[i]))
      return false;
  return true;
}

// Without metadata, a fusion of fewer than two locations is no fusion.
static const weft_attr *finish_fusion(weft_parser *parser, const fusion *fused) {
  weft_attr_list children = {fused->children.items, fused->children.count};
  const weft_attr *metadata = children.items[0];
  if (children.count > 2)
    return weft_attr_intern(parser->context, &(weft_attr_parts){.kind = WEFT_ATTR_LOC_FUSED, .children = children});
  const weft_attr *only = children.count == 2 ? children.items[1] : unknown(parser);
  return metadata ? pair(parser, WEFT_ATTR_LOC_FUSED, metadata, only) : only;
}

static const weft_attr *parse_fused(weft_parser *parser) {
  const weft_attr *metadata = NULL;
  if (weft_parser_accept(parser, '<') &&
      !((metadata = weft_parse_attr(parser, NULL)) && weft_parser_expect(parser, '>', "'>' after the metadata")))
    return NULL;
  fusion fused = {0};
  if (!WEFT_PUSH(parser->scratch, fused.children, metadata) ||
      !weft_parser_expect(parser, '[', "'[' to start the fused locations"))
    return NULL;
  for (bool more = !weft_parser_at(parser, ']'); more; more = weft_parser_accept(parser, ',')) {
    const weft_attr *location = parse_location(parser);
    if (!location || !fuse(parser, &fused, location))
      return NULL;
  }
  return weft_parser_expect(parser, ']', "',' or ']' in the fused locations") ? finish_fusion(parser, &fused) : NULL;
}

// ---- Any location

static const weft_attr *read_location(weft_parser *parser, const weft_type *unused) {
  (void)unused;
  if (weft_parser_at(parser, WEFT_TOKEN_STRING))
    return parse_file_or_name(parser);
  if (weft_parser_accept_word(parser, "unknown"))
    return unknown(parser);
  if (weft_parser_accept_word(parser, "callsite"))
    return parse_call_site(parser);
  if (weft_parser_accept_word(parser, "fused"))
    return parse_fused(parser);
  if (!weft_parser_at(parser, WEFT_TOKEN_HASH))
    return weft_parser_missing(parser, "a location");
  const weft_attr *attr = weft_parse_extended(parser, NULL);
  if (attr && !weft_attr_is_loc(attr))
    return weft_parser_reject(parser, weft_parser_position(parser), "expected a location, not '%s'",
                              weft_attr_text(parser->context, attr));
  return attr;
}

static const weft_attr *parse_location(weft_parser *parser) { return weft_parse_nested(parser, read_location, NULL); }

static bool parse_opening(weft_parser *parser) {
  weft_parser_advance(parser);
  return weft_parser_expect(parser, '(', "'(' after 'loc'");
}

const weft_attr *weft_parse_location_attr(weft_parser *parser, const weft_type *unused) {
  (void)unused;
  return parse_opening(parser) ? parse_last_location(parser) : NULL;
}

bool weft_parse_trailing_loc(weft_parser *parser, weft_loc *loc) {
  if (!weft_parser_at_word(parser, "loc"))
    return true;
  if (!parse_opening(parser))
    return false;
  if (weft_parser_at(parser, WEFT_TOKEN_HASH) && weft_parser_at_alias(parser))
    return weft_parse_location_alias(parser, loc) && weft_parser_expect(parser, ')', "')' after the location");
  const weft_attr *location = parse_last_location(parser);
  if (location)
    *loc = weft_loc_of_attr(parser->context, location);
  return location != NULL;
}
