// location.c: locations as attributes, and those that are not places in a source.
//
// These are listed in the root context. One is an attribute, or the two locations of an inlined op, which become an
// attribute only if somebody asks for that.
#include "ir/context.h"

typedef struct weft_listed_loc {
  const weft_attr *attr;   // NULL until it is known
  weft_loc callee, caller; // the second is unknown if it is not inlined
  uint32_t depth;          // if it is: no less than that of its attribute
} listed_loc;

// NULL for a place in a source. It is valid until the list grows.
static listed_loc *listed(const weft_context *root, weft_loc loc) {
  return loc >= WEFT_FIRST_LISTED_LOC ? &root->locations.items[loc - WEFT_FIRST_LISTED_LOC] : NULL;
}

static weft_loc add(weft_context *root, listed_loc item) {
  return WEFT_PUSH(&root->arena, root->locations, item) ? WEFT_FIRST_LISTED_LOC + root->locations.count - 1
                                                        : WEFT_LOC_UNKNOWN;
}

// ---- Making them

weft_loc weft_loc_reserve(weft_context *context) { return add(context, (listed_loc){0}); }

void weft_loc_settle(weft_context *context, weft_loc reserved, const weft_attr *location) {
  if (reserved != WEFT_LOC_UNKNOWN)
    listed(context, reserved)->attr = location;
}

weft_loc weft_loc_of_attr(weft_context *context, const weft_attr *location) {
  if (!location || location->kind == WEFT_ATTR_LOC_UNKNOWN)
    return WEFT_LOC_UNKNOWN;
  weft_loc result = add(weft_shared_enter(context), (listed_loc){.attr = location});
  weft_shared_leave(context);
  return result;
}

static bool is_known(const weft_context *root, weft_loc loc) {
  const listed_loc *item = listed(root, loc);
  return item ? item->caller || (item->attr && item->attr->kind != WEFT_ATTR_LOC_UNKNOWN) : loc != WEFT_LOC_UNKNOWN;
}

// A frame counts as no shallower than a place in a file, so that putting one location on another adds their depths.
static uint32_t depth_of(const weft_context *root, weft_loc loc) {
  enum { FRAME_DEPTH = 2 };
  const listed_loc *item = listed(root, loc);
  if (item && item->caller)
    return item->depth;
  uint32_t least = FRAME_DEPTH + (item && weft_attr_is(item->attr, WEFT_ATTR_LOC_CALLSITE));
  return item && item->attr && item->attr->depth > least ? item->attr->depth : least;
}

weft_loc weft_loc_inlined(weft_context *context, weft_loc callee, weft_loc caller, uint32_t depth_limit) {
  weft_context *root = weft_shared_enter(context);
  uint32_t depth = depth_of(root, callee) + depth_of(root, caller) - 1;
  weft_loc result = is_known(root, caller) && depth + 1 < depth_limit
                        ? add(root, (listed_loc){.callee = callee, .caller = caller, .depth = depth})
                        : callee;
  weft_shared_leave(context);
  return result;
}

// ---- As attributes

const weft_attr *weft_attr_file_loc(weft_context *context, const char *file, uint32_t line, uint32_t column) {
  const uint32_t range[] = {line, column, line, column};
  const weft_attr *name = weft_attr_string(context, weft_str_of(file));
  weft_attr_parts parts = {
      .kind = WEFT_ATTR_LOC_FILE, .children = {&name, 1}, .bytes = {(const char *)range, sizeof range}};
  return name ? weft_attr_intern(context, &parts) : NULL;
}

// `a at b` becomes `a at (b at call)`.
static const weft_attr *stack_on_call(weft_context *root, const weft_attr *location, const weft_attr *call) {
  const weft_attr *frames[] = {location, call};
  if (weft_attr_is(location, WEFT_ATTR_LOC_CALLSITE)) {
    frames[0] = location->children[0];
    frames[1] = stack_on_call(root, location->children[1], call);
  }
  weft_attr_parts parts = {.kind = WEFT_ATTR_LOC_CALLSITE, .children = {frames, 2}};
  return frames[0] && frames[1] ? weft_attr_intern(root, &parts) : NULL;
}

static const weft_attr *attr_of(weft_context *root, weft_loc loc) {
  listed_loc *item = listed(root, loc);
  if (item && item->attr)
    return item->attr;
  if (item && item->caller) {
    const weft_attr *callee = attr_of(root, item->callee);
    return item->attr = stack_on_call(root, callee, attr_of(root, item->caller));
  }
  if (item || loc == WEFT_LOC_UNKNOWN)
    return weft_attr_intern(root, &(weft_attr_parts){.kind = WEFT_ATTR_LOC_UNKNOWN});
  weft_position position = weft_source_position(root, loc);
  return weft_attr_file_loc(root, position.file, position.line, position.column);
}

const weft_attr *weft_loc_attr(weft_context *context, weft_loc loc) {
  const weft_attr *result = attr_of(weft_shared_enter(context), loc);
  weft_shared_leave(context);
  return result;
}

// ---- As positions

// The first file location in a location attribute, with its line if the context has that file.
static weft_position position_in(weft_context *root, const weft_attr *location) {
  while (location && location->kind != WEFT_ATTR_LOC_FILE) {
    const weft_attr *holder = location;
    location = NULL;
    for (uint32_t i = holder->kind == WEFT_ATTR_LOC_FUSED; i < holder->count && !location; i++)
      if (holder->children[i]->kinds & WEFT_KIND_BIT(WEFT_ATTR_LOC_FILE))
        location = holder->children[i];
  }
  if (!location)
    return (weft_position){0};
  const uint32_t *numbers = weft_attr_data(location);
  const char *file = weft_attr_bytes(location->children[0]).data;
  return (weft_position){file, numbers[0], numbers[1], weft_source_line(root, file, numbers[0])};
}

static weft_position position_of(weft_context *root, weft_loc loc) {
  const listed_loc *item = listed(root, loc);
  if (!item)
    return loc == WEFT_LOC_UNKNOWN ? (weft_position){0} : weft_source_position(root, loc);
  if (!item->caller)
    return position_in(root, item->attr);
  weft_position position = position_of(root, item->callee);
  return position.file ? position : position_of(root, item->caller);
}

weft_position weft_loc_position(weft_context *context, weft_loc loc) {
  weft_position result = position_of(weft_shared_enter(context), loc);
  weft_shared_leave(context);
  return result;
}
