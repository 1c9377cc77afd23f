// parse_custom.c: makes an op from the draft that its syntax has filled, deriving the types that the text leaves out.
#include "text/parse_op.h"

#include "ir/build.h"

// Allocates a draft and its arrays, as one zeroed block.
static weft_op_draft *open_draft(weft_parser *parser, const weft_op_kind *kind, const char *position) {
  const weft_op_info *info = kind->info;
  size_t size = sizeof(weft_op_draft) + kind->slot_count * sizeof(weft_attr *) +
                info->operands.count * (sizeof(weft_ref_vector) + sizeof(weft_type_list)) +
                info->results.count * sizeof(weft_type_list) + info->regions.count * sizeof(weft_region_vector) +
                info->successors.count * sizeof(weft_block_vector);
  weft_op_draft *draft = weft_arena_zeroed(parser->scratch, size, 1);
  if (!draft)
    return NULL;
  draft->definition = &info->definition;
  draft->position = position;
  draft->scope.context = parser->context;
  draft->scope.kind = kind;
  draft->scope.slots = draft->slots = (const weft_attr **)(draft + 1);
  draft->operands = (weft_ref_vector *)(draft->slots + kind->slot_count);
  draft->scope.types[WEFT_OPERAND] = draft->types[WEFT_OPERAND] =
      (weft_type_list *)(draft->operands + info->operands.count);
  draft->scope.types[WEFT_RESULT] = draft->types[WEFT_RESULT] = draft->types[WEFT_OPERAND] + info->operands.count;
  draft->regions = (weft_region_vector *)(draft->types[WEFT_RESULT] + info->results.count);
  draft->successors = (weft_block_vector *)(draft->regions + info->regions.count);
  return draft;
}

static bool report_underived(weft_parser *parser, const weft_op_draft *draft, const weft_field *field) {
  return weft_parser_error(parser, draft->position, "'%s' op cannot work out the type of '%s' as %s",
                           draft->definition->name, field->name, field->constraint->summary);
}

// Looks up the operands of one field into `out`.
static bool resolve_group(weft_parser *parser, const weft_op_draft *draft, uint32_t index, weft_value **out) {
  const weft_field *field = &draft->scope.kind->info->operands.items[index];
  weft_ref_vector refs = draft->operands[index];
  weft_type_list given = draft->types[WEFT_OPERAND][index];
  const weft_type *only = given.count == 1 ? *given.items
                          : given.items    ? NULL
                                           : weft_repeated_type(&draft->scope, field);
  if (only && refs.count == 1)
    return (*out = weft_names_use(parser, refs.items, only)) != NULL;
  weft_datum derived = given.items || (!refs.count && field->constraint->kind != WEFT_IS_EQUAL)
                           ? WEFT_ABSENT
                           : weft_field_types(&draft->scope, field);
  uint32_t type_count = given.items ? given.count : derived.kind == WEFT_DATUM_LIST ? derived.count : refs.count;
  if (type_count != refs.count)
    return weft_parser_error(parser, refs.count ? refs.items[0].name.data : draft->position,
                             "'%s' op has %u '%s', but types for %u", draft->definition->name, refs.count, field->name,
                             type_count);
  for (uint32_t i = 0; i < refs.count; i++) {
    const weft_type *type = given.items ? given.items[i] : NULL;
    if (!type && !weft_datum_to_types(derived.kind == WEFT_DATUM_LIST ? derived.items[i] : derived, 1, &type))
      return report_underived(parser, draft, field);
    if (!(out[i] = weft_names_use(parser, &refs.items[i], type)))
      return false;
  }
  return true;
}

static bool resolve_operands(weft_parser *parser, weft_op_draft *draft, weft_op_parts *parts) {
  const weft_fields *fields = &parts->kind->info->operands;
  uint32_t sizes[WEFT_FIELD_LIMIT], total = 0;
  for (uint32_t i = 0; i < fields->count; i++)
    total += sizes[i] = draft->operands[i].count;
  weft_value **operands = weft_arena_allocate(parser->scratch, total * sizeof(weft_value *));
  if (!operands)
    return false;
  for (uint32_t i = 0, start = 0; i < fields->count; start += sizes[i++])
    if (!resolve_group(parser, draft, i, operands + start))
      return false;
  parts->operands = (weft_value_list){operands, total};
  return weft_store_sizes(parser->context, fields, sizes, draft->slots);
}

static bool derive_results(weft_parser *parser, weft_op_draft *draft, weft_op_parts *parts) {
  uint32_t sizes[WEFT_FIELD_LIMIT];
  const weft_field *culprit = NULL;
  parts->result_types = weft_derive_results(&draft->scope, sizes, &culprit);
  if (!parts->result_types.items)
    return culprit && report_underived(parser, draft, culprit);
  return weft_store_sizes(parser->context, &parts->kind->info->results, sizes, draft->slots);
}

static bool gather_successors(weft_parser *parser, weft_op_draft *draft, weft_op_parts *parts) {
  const weft_fields *fields = &parts->kind->info->successors;
  weft_block_vector all = {0};
  for (uint32_t i = 0; i < fields->count; i++) {
    const weft_field *field = &fields->items[i];
    for (uint32_t k = 0; k < draft->successors[i].count; k++)
      if (!WEFT_PUSH(parser->scratch, all, draft->successors[i].items[k]))
        return false;
    if (field->passes_operands && field->cardinality == WEFT_VARIADIC &&
        !(draft->slots[field->sizes] =
              weft_attr_i32_array(parser->context, draft->edge_sizes.items, draft->edge_sizes.count)))
      return false;
  }
  parts->successors = (weft_block_list){all.items, all.count};
  return true;
}

// A symbol's visibility is written in its place or not at all, so that no reader overlooks it.
static bool assign_entries(weft_parser *parser, weft_op_draft *draft, weft_op_parts *parts) {
  const weft_symbol_info *symbol = parts->kind->info->symbol;
  bool has_place =
      symbol && symbol->visibility != WEFT_NO_FIELD && (draft->definition->shown_slots >> symbol->visibility & 1);
  for (uint32_t i = 0; has_place && i < draft->entries.count; i++)
    if (draft->entries.items[i].name == parts->kind->slot_names[symbol->visibility])
      return weft_parser_error(parser, draft->position,
                               "'%s' has its own place in the syntax of '%s', and cannot be among the attributes",
                               weft_attr_bytes(draft->entries.items[i].name).data, draft->definition->name);
  return weft_assign_attrs(parser, draft->position, parts, draft->slots, draft->entries);
}

// The syntax implies the sizes of groups. If an entry gives them too, it must agree. `given` is the slots as they were.
static bool check_given_sizes(weft_parser *parser, const weft_op_draft *draft, weft_attr_list given) {
  for (uint32_t i = 0; i < given.count; i++)
    if (given.items[i] && given.items[i] != draft->slots[i])
      return weft_parser_error(parser, draft->position, "the attribute '%s' is given as %s, but the op implies %s",
                               draft->definition->slots.items[i].name, weft_attr_text(parser->context, given.items[i]),
                               weft_attr_text(parser->context, draft->slots[i]));
  return true;
}

// A region that the text leaves out is there all the same, and empty.
static uint32_t region_count(const weft_op_draft *draft, uint32_t field) {
  return draft->scope.kind->info->regions.items[field].cardinality == WEFT_VARIADIC ? draft->regions[field].count : 1;
}

// Gives the op's region an argument for each operand, which takes over that operand's uses there.
static bool capture_operands(weft_parser *parser, weft_op *op) {
  weft_block *entry = weft_op_entry(op);
  weft_map arguments = {0};
  for (uint32_t i = 0; entry && i < op->operand_count; i++) {
    const weft_value *operand = op->operands[i].value;
    const weft_value *argument = weft_block_add_argument(parser->context, entry, operand->type, op->loc);
    if (!argument || !weft_map_set(&arguments, parser->scratch, operand, argument))
      return false;
  }
  for (weft_op *inner = weft_walk_next(op, op); inner; inner = weft_walk_next(op, inner)) {
    for (uint32_t i = 0; i < inner->operand_count; i++) {
      weft_value *argument = weft_map_get(&arguments, inner->operands[i].value);
      if (argument)
        weft_use_set(&inner->operands[i], argument);
    }
  }
  return true;
}

static weft_op *create(weft_parser *parser, weft_op_draft *draft) {
  const weft_op_info *info = draft->scope.kind->info;
  weft_op_parts parts = {
      .kind = draft->scope.kind, .loc = weft_parser_loc(parser, draft->position), .slots = draft->slots};
  if (draft->entries.count && !assign_entries(parser, draft, &parts))
    return NULL;
  const weft_attr *given[WEFT_FIELD_LIMIT];
  uint32_t given_count = draft->entries.count ? parts.kind->slot_count : 0;
  for (uint32_t i = 0; i < given_count; i++)
    given[i] = draft->slots[i];
  if (!resolve_operands(parser, draft, &parts) || !derive_results(parser, draft, &parts) ||
      (info->successors.count && !gather_successors(parser, draft, &parts)) ||
      !check_given_sizes(parser, draft, (weft_attr_list){given, given_count}))
    return NULL;
  for (uint32_t i = 0; i < info->regions.count; i++)
    parts.region_count += region_count(draft, i);
  weft_op *op = weft_op_create(parser->context, &parts);
  for (uint32_t i = 0, start = 0; op && i < info->regions.count; start += region_count(draft, i++))
    for (uint32_t k = 0; k < draft->regions[i].count; k++)
      weft_region_take(&weft_op_regions(op).items[start + k], draft->regions[i].items[k]);
  return op && draft->captures && !capture_operands(parser, op) ? NULL : op;
}

weft_op *weft_parse_custom_op(weft_parser *parser, const weft_op_kind *kind, const char *position) {
  weft_op_draft *draft = parser->draft = open_draft(parser, kind, position);
  bool parsed = draft && weft_parse_syntax(parser, draft, draft->definition->syntax);
  if (parsed && kind->info->parse_rest) {
    parser->draft = draft;
    parsed = kind->info->parse_rest(parser);
  }
  parser->draft = NULL;
  return parsed ? create(parser, draft) : NULL;
}
