// parse_names.c: binds the names of values and blocks.
//
// A value is in scope from its definition to the end of its region, and no name shadows another. A use that comes first
// gets a stand-in, which the definition replaces; whether that is legal is for the verifier to say. A block's name is
// known in its own region only.
#include "text/parse_op.h"

typedef struct weft_early_use {
  weft_block_argument stand_in;
  weft_value_ref ref;
  struct weft_early_use *earlier; // of the same name
  bool is_resolved;
} early_use;

bool weft_parse_value_ref(weft_parser *parser, weft_ref_vector *refs) {
  if (!WEFT_PUSH(parser->scratch, *refs, (weft_value_ref){parser->token.text, 0}))
    return false;
  weft_value_ref *ref = &refs->items[refs->count - 1];
  if (!weft_parser_expect(parser, WEFT_TOKEN_VALUE, "a value, such as %name"))
    return false;
  if (!weft_parser_at(parser, WEFT_TOKEN_HASH))
    return true;
  weft_str digits = parser->token.text;
  if (digits.data[1] < '0' || digits.data[1] > '9') // an attribute follows, and is not ours
    return true;
  for (size_t i = 1; i < digits.size; i++) {
    if (ref->number > (UINT32_MAX - 9) / 10)
      return weft_parser_error(parser, digits.data, "this result number is too large");
    ref->number = 10 * ref->number + (uint32_t)(digits.data[i] - '0');
  }
  weft_parser_advance(parser);
  return true;
}

static bool note_at(weft_parser *parser, const char *position, const char *message) {
  if (!weft_parser_at(parser, WEFT_TOKEN_ERROR)) // else that was reported instead
    weft_report(parser->context, WEFT_NOTE, weft_parser_loc(parser, position), "%s", message);
  return false;
}

static bool check_use(weft_parser *parser, weft_value_ref ref, const weft_type *type, const weft_type *known,
                      const char *other, const char *note) {
  if (type == known)
    return true;
  weft_parser_report(parser, ref.name.data, "'%.*s' is used as %s here, but its type is %s", WEFT_STR_ARG(ref.name),
                     weft_attr_text(parser->context, type), weft_attr_text(parser->context, known));
  return note_at(parser, other, note);
}

static bool check_number(weft_parser *parser, weft_value_ref ref, uint32_t count) {
  return ref.number < count || weft_parser_error(parser, ref.name.data, "'%.*s' names %u value%s, so there is no #%u",
                                                 WEFT_STR_ARG(ref.name), count, count == 1 ? "" : "s", ref.number);
}

static weft_value *await_definition(weft_parser *parser, weft_value_ref ref, const weft_type *type) {
  weft_names *names = parser->names;
  early_use *earlier = weft_map_get_text(&names->awaited, ref.name);
  if (earlier && earlier->ref.number == ref.number) {
    weft_value *value = &earlier->stand_in.value;
    return check_use(parser, ref, type, value->type, earlier->ref.name.data, "by this earlier use") ? value : NULL;
  }
  early_use *use = WEFT_NEW(&parser->arena, early_use, 1);
  if (!use || !WEFT_PUSH(&parser->arena, names->early_uses, use) ||
      !weft_map_set_text(&names->awaited, &parser->arena, ref.name, use))
    return NULL;
  *use = (early_use){.stand_in.value = {.type = type, .is_argument = true}, .ref = ref, .earlier = earlier};
  names->awaited_count += !earlier;
  return &use->stand_in.value;
}

weft_value *weft_names_use(weft_parser *parser, const weft_value_ref *ref, const weft_type *type) {
  weft_name_entry key = weft_name_key(ref->name);
  const weft_name_entry *entry = weft_name_find(&parser->names->stack, &key);
  if (!entry)
    return await_definition(parser, *ref, type);
  if (ref->number >= entry->count && !check_number(parser, *ref, entry->count))
    return NULL;
  weft_value *value = (weft_value *)entry->target + ref->number;
  return value->type == type || check_use(parser, *ref, type, value->type, entry->name, "it is defined here") ? value
                                                                                                              : NULL;
}

const weft_type *weft_names_type(const weft_parser *parser, const weft_value_ref *ref) {
  weft_name_entry key = weft_name_key(ref->name);
  const weft_name_entry *entry = weft_name_find(&parser->names->stack, &key);
  return entry && ref->number < entry->count ? ((const weft_value *)entry->target)[ref->number].type : NULL;
}

static bool resolve_early_uses(weft_parser *parser, weft_str name, weft_value *first, uint32_t count) {
  early_use *last = weft_map_get_text(&parser->names->awaited, name);
  for (early_use *use = last; use; use = use->earlier) {
    if (!check_number(parser, use->ref, count))
      return false;
    weft_value *value = first + use->ref.number;
    if (value->type != use->stand_in.value.type) {
      weft_parser_report(parser, name.data, "'%.*s' has the type %s, but is used as %s", WEFT_STR_ARG(name),
                         weft_attr_text(parser->context, value->type),
                         weft_attr_text(parser->context, use->stand_in.value.type));
      return note_at(parser, use->ref.name.data, "it is used here");
    }
    weft_value_replace_uses(&use->stand_in.value, value);
    use->is_resolved = true;
  }
  parser->names->awaited_count -= last != NULL;
  return !last || weft_map_set_text(&parser->names->awaited, &parser->arena, name, NULL);
}

bool weft_names_check_unused(weft_parser *parser, weft_str name) {
  const early_use *use = parser->names->awaited_count ? weft_map_get_text(&parser->names->awaited, name) : NULL;
  if (!use)
    return true;
  weft_parser_report(parser, name.data, "'%.*s' is used before the region that it is an argument of",
                     WEFT_STR_ARG(name));
  return note_at(parser, use->ref.name.data, "it is used here");
}

bool weft_names_define(weft_parser *parser, weft_str name, weft_value *first, uint32_t count) {
  weft_name_entry entry = weft_name_key(name);
  const weft_name_entry *other = weft_name_find(&parser->names->stack, &entry);
  if (other) {
    weft_parser_report(parser, name.data, "'%.*s' is already defined", WEFT_STR_ARG(name));
    return note_at(parser, other->name, "it is defined here");
  }
  entry.target = first;
  entry.count = count;
  if (parser->keeps_names) {
    const weft_attr *kept = weft_attr_string(parser->context, (weft_str){name.data + 1, name.size - 1});
    if (!kept || !weft_value_set_name(parser->context, first, kept))
      return false;
  }
  return weft_name_push(&parser->names->stack, entry) &&
         (!parser->names->awaited_count || resolve_early_uses(parser, name, first, count));
}

weft_block *weft_parse_block_ref(weft_parser *parser) {
  weft_names *names = parser->names;
  weft_name_entry entry = weft_name_key(parser->token.text);
  if (!weft_parser_expect(parser, WEFT_TOKEN_BLOCK, "a block, such as ^name"))
    return NULL;
  const weft_name_entry *known = weft_name_find(&names->stack, &entry);
  if (known && known >= names->stack.entries + names->region_start)
    return known->target;
  entry.target = weft_block_create(parser->context, NULL);
  return entry.target && weft_name_push(&names->stack, entry) ? entry.target : NULL;
}

uint32_t weft_names_open_region(weft_parser *parser) {
  uint32_t outer_start = parser->names->region_start;
  parser->names->region_start = parser->names->stack.count;
  return outer_start;
}

bool weft_names_close_region(weft_parser *parser, uint32_t outer_start) {
  weft_names *names = parser->names;
  for (uint32_t i = names->region_start; i < names->stack.count; i++) {
    const weft_name_entry *entry = &names->stack.entries[i];
    if (!entry->count && !((const weft_block *)entry->target)->region) // only a block has no count
      return weft_parser_error(parser, entry->name, "this region has no block '%.*s'", (int)entry->size, entry->name);
  }
  weft_name_pop_to(&names->stack, names->region_start);
  names->region_start = outer_start;
  return true;
}

bool weft_names_supply(weft_parser *parser, const weft_supplier *supplier) {
  weft_names *names = parser->names;
  for (uint32_t i = 0; i < names->early_uses.count; i++) {
    early_use *use = names->early_uses.items[i];
    if (use->is_resolved)
      continue;
    weft_value *value = supplier->value(supplier->state, use->ref.name, use->stand_in.value.type);
    if (!value)
      return false;
    weft_value_replace_uses(&use->stand_in.value, value);
    use->is_resolved = true;
  }
  for (uint32_t i = 0; i < names->stack.count; i++) {
    const weft_name_entry *entry = &names->stack.entries[i];
    weft_block *block = entry->count ? NULL : entry->target;
    if (block && !block->region && !supplier->block(supplier->state, (weft_str){entry->name, entry->size}, block))
      return false;
  }
  return true;
}

bool weft_names_finish(weft_parser *parser) {
  // An op looks up its operands after reading its regions, so the list is not in the order of the text.
  const weft_value_ref *first = NULL;
  for (uint32_t i = 0; i < parser->names->early_uses.count; i++) {
    const early_use *use = parser->names->early_uses.items[i];
    if (!use->is_resolved && (!first || use->ref.name.data < first->name.data))
      first = &use->ref;
  }
  return !first || weft_parser_error(parser, first->name.data, "'%.*s' is not defined", WEFT_STR_ARG(first->name));
}
