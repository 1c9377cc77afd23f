// print_aliases.c: prints a whole file, with the aliases that MLIR would choose.
//
// Affine maps and sets, locations, distinct attributes and long tuples get aliases. They are found by a search: the op
// is printed once into nothing, and each term that it would show is looked through. An alias must be defined before
// another uses it, so the definitions are sorted by how deep aliases nest in them, then by family, then by when they
// were found; each family is numbered in that order. What only the locations of ops use is defined after the op, where
// it is out of the reader's way.
#include "text/builtin/print.h"

#include <stdlib.h>

// In the order of their definitions.
typedef enum alias_family { TUPLES, DISTINCTS, LOCATIONS, MAPS, SETS, NO_FAMILY } alias_family;
static const char family_names[NO_FAMILY][10] = {"!tuple", "#distinct", "#loc", "#map", "#set"};

enum { LONGEST_UNALIASED_TUPLE = 16 };

// The kinds of term that may have an alias. Those of locations are the last.
#define ALIASED_KINDS                                                                                                  \
  (WEFT_KIND_BIT(WEFT_TYPE_TUPLE) | WEFT_KIND_BIT(WEFT_ATTR_DISTINCT) | WEFT_KIND_BIT(WEFT_ATTR_AFFINE_MAP) |          \
   WEFT_KIND_BIT(WEFT_ATTR_AFFINE_SET) | ~(WEFT_KIND_BIT(WEFT_ATTR_LOC_UNKNOWN) - 1))

// What the search knows of a term that has an alias, or may have one inside.
typedef struct finding {
  const weft_attr *term;
  alias_family family;
  uint32_t depth;  // the most terms on a path from this one down to one with an alias; 0 if there is no such path
  uint32_t number; // among all aliases as they are found; once they are sorted, in its family
  bool is_deferred;
} finding;

struct weft_aliases {
  bool is_searching;
  weft_map findings;                        // by term
  WEFT_VECTOR(finding *) aliased;           // the findings that have a family
  weft_map distinct_numbers;                // to uint64_t, by term
  weft_map used_blobs;                      // a set
  WEFT_VECTOR(const weft_resource *) blobs; // in the order of their first use
};

// ---- The search

static alias_family family_of(const weft_attr *term) {
  switch (term->kind) {
  case WEFT_TYPE_TUPLE: return term->count > LONGEST_UNALIASED_TUPLE ? TUPLES : NO_FAMILY;
  case WEFT_ATTR_DISTINCT: return term->children[0]->kind == WEFT_ATTR_UNIT ? NO_FAMILY : DISTINCTS;
  case WEFT_ATTR_AFFINE_MAP: return MAPS;
  case WEFT_ATTR_AFFINE_SET: return SETS;
  default: return weft_attr_is_loc(term) ? LOCATIONS : NO_FAMILY;
  }
}

static finding *add_finding(weft_printer *printer, const weft_attr *term) {
  struct weft_aliases *aliases = printer->aliases;
  finding *found = WEFT_NEW(&printer->arena, finding, 1);
  if (!found || !weft_map_set(&aliases->findings, &printer->arena, term, found))
    return NULL;
  *found = (finding){.term = term, .family = family_of(term), .number = aliases->aliased.count};
  return found->family == NO_FAMILY || WEFT_PUSH(&printer->arena, aliases->aliased, found) ? found : NULL;
}

static uint32_t search(weft_printer *printer, const weft_attr *term, bool is_deferred);

// MLIR wraps a type that stands where any attribute may, and the wrapper counts as a level.
static bool is_wrapped(const weft_attr *parent, const weft_attr *child) {
  return weft_attr_is_type(child) && parent->kind != WEFT_TYPE_FUNCTION && parent->kind != WEFT_TYPE_TUPLE &&
         parent->kind != WEFT_TYPE_DIALECT && parent->kind != WEFT_ATTR_DIALECT;
}

// Searches the parts of a term that its text shows, in the order of that text. Returns their greatest depth.
static uint32_t search_parts(weft_printer *printer, const weft_attr *term, bool is_deferred) {
  uint32_t deepest = search(printer, term->type, is_deferred);
  for (uint32_t i = 0; i < term->count && term->kind != WEFT_ATTR_SPARSE; i++) {
    const weft_attr *child = term->children[term->kind == WEFT_TYPE_MEMREF ? 1 - i : i];
    if (term->kind == WEFT_ATTR_LOC_NAME && child->kind == WEFT_ATTR_LOC_UNKNOWN)
      continue;
    uint32_t depth = search(printer, child, is_deferred);
    if (depth && is_wrapped(term, child))
      depth++;
    if (depth > deepest)
      deepest = depth;
  }
  return deepest;
}

// Returns the depth of a term, which may be NULL. A term is looked through once, and once more if it was deferred and
// now cannot be.
static uint32_t search(weft_printer *printer, const weft_attr *term, bool is_deferred) {
  if (!term || !(term->kinds & ALIASED_KINDS))
    return 0;
  finding *found = weft_map_get(&printer->aliases->findings, term);
  if (found && (is_deferred || !found->is_deferred))
    return found->depth;
  if (!found && !(found = add_finding(printer, term))) {
    printer->out->failed = true;
    return 0;
  }
  found->is_deferred = is_deferred;
  uint32_t below = search_parts(printer, term, is_deferred);
  found->depth = below || found->family != NO_FAMILY ? below + 1 : 0;
  return found->depth;
}

bool weft_printer_is_searching(const weft_printer *printer) {
  return printer->aliases && printer->aliases->is_searching;
}

void weft_printer_search_loc(weft_printer *printer, weft_loc loc, bool is_deferred) {
  if (!printer->options.locations)
    return;
  const weft_attr *location = weft_loc_attr(printer->context, loc);
  printer->out->failed |= !location;
  search(printer, location, is_deferred);
}

bool weft_printer_search_enters(weft_printer *printer, const weft_op *op) {
  weft_printer_search_loc(printer, op->loc, true);
  uint64_t kinds = op->extra ? op->extra->kinds : 0;
  for (uint32_t i = 0; i < op->kind->slot_count; i++)
    kinds |= weft_op_slots(op)[i] ? weft_op_slots(op)[i]->kinds : 0;
  for (uint32_t i = 0; i < op->operand_count; i++)
    kinds |= op->operands[i].value->type->kinds;
  for (uint32_t i = 0; i < op->result_count; i++)
    kinds |= op->results[i].type->kinds;
  return kinds & ALIASED_KINDS || weft_op_regions(op).count;
}

static int compare_findings(const void *left, const void *right) {
  const finding *a = *(finding *const *)left, *b = *(finding *const *)right;
  if (a->depth != b->depth)
    return a->depth < b->depth ? -1 : 1;
  if (a->family != b->family)
    return a->family < b->family ? -1 : 1;
  return (a->number > b->number) - (a->number < b->number);
}

static void number_aliases(struct weft_aliases *aliases) {
  if (aliases->aliased.count > 1)
    qsort(aliases->aliased.items, aliases->aliased.count, sizeof *aliases->aliased.items, compare_findings);
  uint32_t counts[NO_FAMILY] = {0};
  for (uint32_t i = 0; i < aliases->aliased.count; i++)
    aliases->aliased.items[i]->number = counts[aliases->aliased.items[i]->family]++;
}

static bool discard(void *state, const void *bytes, size_t size) {
  (void)state, (void)bytes, (void)size;
  return true;
}

static void find_aliases(weft_printer *printer, const weft_op *op,
                         void (*print_op)(weft_printer *printer, const weft_op *op)) {
  weft_buffer *out = printer->out, nowhere = {.heap = out->heap, .sink = {.write = discard}};
  printer->out = &nowhere;
  printer->aliases->is_searching = true;
  print_op(printer, op);
  printer->aliases->is_searching = false;
  printer->out = out;
  out->failed |= nowhere.failed;
  weft_buffer_free(&nowhere);
  number_aliases(printer->aliases);
}

// ---- Uses

static void print_alias_name(weft_printer *printer, const finding *alias) {
  weft_put(printer, family_names[alias->family]);
  if (alias->number)
    weft_buffer_put_unsigned(printer->out, alias->number);
}

bool weft_print_alias(weft_printer *printer, const weft_attr *attr) {
  if (printer->aliases->is_searching) {
    search(printer, attr, false);
    return true;
  }
  const finding *alias = family_of(attr) == NO_FAMILY ? NULL : weft_map_get(&printer->aliases->findings, attr);
  if (alias)
    print_alias_name(printer, alias);
  return alias != NULL;
}

uint64_t weft_printer_distinct_number(weft_printer *printer, const weft_attr *distinct) {
  if (!printer->aliases)
    return (uint64_t)distinct->number;
  weft_map *numbers = &printer->aliases->distinct_numbers;
  uint64_t next = numbers->count, *number = weft_map_get(numbers, distinct);
  if (number)
    return *number;
  number = WEFT_NEW(&printer->arena, uint64_t, 1);
  if (number && weft_map_set(numbers, &printer->arena, distinct, number))
    *number = next;
  else
    printer->out->failed = true;
  return next;
}

void weft_printer_use_resource(weft_printer *printer, const weft_attr *resource) {
  struct weft_aliases *aliases = printer->aliases;
  const weft_resource *blob = weft_resources_find_blob(printer->context, resource);
  if (aliases && blob && !weft_map_get(&aliases->used_blobs, blob))
    printer->out->failed |= !weft_map_set(&aliases->used_blobs, &printer->arena, blob, blob) ||
                            !WEFT_PUSH(&printer->arena, aliases->blobs, blob);
}

// ---- The file

static void print_definitions(weft_printer *printer, const struct weft_aliases *aliases, bool deferred) {
  for (uint32_t i = 0; i < aliases->aliased.count; i++) {
    const finding *alias = aliases->aliased.items[i];
    if (alias->is_deferred == deferred) {
      print_alias_name(printer, alias);
      weft_put(printer, " = ");
      weft_print_unaliased(printer, alias->term);
      weft_put_char(printer, '\n');
    }
  }
}

void weft_print_file(weft_printer *printer, const weft_op *op,
                     void (*print_op)(weft_printer *printer, const weft_op *op)) {
  struct weft_aliases aliases = {0};
  uint64_t kinds = printer->context->interned_kinds;
  bool may_have_aliases = printer->options.locations || (kinds & ALIASED_KINDS);
  if (may_have_aliases || (kinds & WEFT_KIND_BIT(WEFT_ATTR_RESOURCE)))
    printer->aliases = &aliases;
  if (may_have_aliases && !printer->options.local_scope)
    find_aliases(printer, op, print_op);
  print_definitions(printer, &aliases, false);
  print_op(printer, op);
  if (!printer->options.local_scope) {
    weft_put_char(printer, '\n');
    print_definitions(printer, &aliases, true);
    weft_print_metadata(printer, (weft_blob_list){aliases.blobs.items, aliases.blobs.count});
  }
  printer->aliases = NULL;
}
