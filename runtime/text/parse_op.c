// parse_op.c: reads regions, blocks, the names of results, and the generic form of an op.
#include "text/parse_op.h"

#include "ir/build.h"
#include "support/suggest.h"
#include "support/text.h"

// ---- Regions and blocks

bool weft_parse_argument_name(weft_parser *parser, weft_named_argument *argument) {
  *argument =
      (weft_named_argument){.name = parser->token.text, .loc = weft_parser_loc(parser, weft_parser_position(parser))};
  return weft_parser_expect(parser, WEFT_TOKEN_VALUE, "the name of an argument, such as %name");
}

static bool add_argument(weft_parser *parser, weft_block *block, const weft_named_argument *argument) {
  weft_value *value = weft_block_add_argument(parser->context, block, argument->type, argument->loc);
  return value && weft_names_define(parser, argument->name, value, 1);
}

static bool parse_arguments(weft_parser *parser, weft_block *block) {
  if (!weft_parser_accept(parser, '(') || weft_parser_accept(parser, ')'))
    return true;
  do {
    weft_named_argument argument;
    if (!weft_parse_argument_name(parser, &argument) ||
        !weft_parser_expect(parser, ':', "':' and the argument's type") || !(argument.type = weft_parse_type(parser)) ||
        !weft_parse_trailing_loc(parser, &argument.loc) || !add_argument(parser, block, &argument))
      return false;
  } while (weft_parser_accept(parser, ','));
  return weft_parser_expect(parser, ')', "',' or ')' after a block's argument");
}

weft_block *weft_parse_label(weft_parser *parser, weft_region *region) {
  weft_str name = parser->token.text;
  weft_block *block = weft_parse_block_ref(parser);
  if (!block)
    return NULL;
  if (block->region) {
    weft_parser_report(parser, name.data, "this region already has a block '%.*s'", WEFT_STR_ARG(name));
    return NULL;
  }
  weft_block_move(block, region, NULL);
  bool parsed = parse_arguments(parser, block) && weft_parser_expect(parser, ':', "':' after a block's label");
  return parsed ? block : NULL;
}

// A block has no location, so only here can an empty one be pointed at. That is for the ops whose blocks are the
// author's own; for others, the verifier points at the op, as MLIR's does.
static weft_block *parse_kept_label(weft_parser *parser, weft_region *region) {
  weft_str name = parser->token.text;
  weft_block *block = weft_parse_label(parser, region);
  if (!block || !(weft_parser_at(parser, WEFT_TOKEN_BLOCK) || weft_parser_at(parser, '}')))
    return block;
  weft_parser_report(parser, name.data, "the block '%.*s' is empty, but needs at least a terminator",
                     WEFT_STR_ARG(name));
  return NULL;
}

static bool parse_blocks(weft_parser *parser, const weft_op_kind *owner, weft_region *region,
                         const weft_argument_vector *arguments) {
  uint32_t argument_count = arguments ? arguments->count : 0;
  weft_block *block = NULL;
  if (argument_count && weft_parser_at(parser, WEFT_TOKEN_BLOCK))
    return weft_parser_error(parser, weft_parser_position(parser),
                             "the entry block cannot have a label, as its arguments are already named");
  if (argument_count || !(weft_parser_at(parser, WEFT_TOKEN_BLOCK) || weft_parser_at(parser, '}'))) {
    if (!(block = weft_block_create(parser->context, region)))
      return false;
    for (uint32_t i = 0; i < argument_count; i++)
      if (!weft_names_check_unused(parser, arguments->items[i].name) ||
          !add_argument(parser, block, &arguments->items[i]))
        return false;
  }
  while (!weft_parser_accept(parser, '}')) {
    if (weft_parser_at(parser, WEFT_TOKEN_BLOCK))
      block = (owner->traits & WEFT_TRAIT_KEEPS_BLOCKS ? parse_kept_label : weft_parse_label)(parser, region);
    else if (!weft_parse_op(parser, block))
      return false;
    if (!block)
      return false;
  }
  return true;
}

weft_region *weft_parse_region(weft_parser *parser, const weft_op_kind *owner, const weft_argument_vector *arguments) {
  if (parser->region_depth == WEFT_NESTING_LIMIT) {
    weft_parser_report(parser, weft_parser_position(parser), "regions are nested past the limit of %d levels",
                       WEFT_NESTING_LIMIT);
    return NULL;
  }
  weft_region *region = WEFT_NEW(parser->scratch, weft_region, 1);
  bool is_asm = owner->info->read_asm && parser->draft && weft_parser_accept_word(parser, "asm");
  if (!region || !weft_parser_expect(parser, '{', "'{' to start a region"))
    return NULL;
  weft_op_draft *draft = parser->draft;
  const weft_op_draft *asm_owner = parser->asm_owner;
  bool kept_names = parser->keeps_names;
  uint32_t outer_start = weft_names_open_region(parser);
  parser->draft = NULL;
  parser->asm_owner = is_asm ? draft : NULL;
  parser->keeps_names |= (owner->traits & WEFT_TRAIT_KEEPS_NAMES) != 0;
  parser->region_depth++;
  bool parsed = parse_blocks(parser, owner, region, arguments) && weft_names_close_region(parser, outer_start);
  parser->region_depth--;
  parser->keeps_names = kept_names;
  parser->draft = draft;
  parser->asm_owner = asm_owner;
  return parsed ? region : NULL;
}

// ---- The names of ops

static weft_str dialect_of(weft_str name) {
  const char *dot = memchr(name.data, '.', name.size);
  return dot ? weft_str_between(name.data, dot) : name;
}

// Suggests a registered op, as it could be written where `implied` is the default dialect.
static void suggest_op(const weft_context *context, const weft_dialect_info *implied, weft_suggestion *suggestion) {
  for (uint32_t i = 0; i < context->dialects.count; i++) {
    const weft_dialect_info *dialect = context->dialects.items[i];
    for (uint32_t k = 0; k < dialect->ops.count; k++) {
      const weft_definition *op = &dialect->ops.items[k]->definition;
      if (weft_str_is(suggestion->typed, weft_definition_short_name(op))) { // only the prefix is missing
        suggestion->typed = (weft_str){op->name, strlen(op->name) - 1};
        suggestion->text[0] = '\0';
        weft_suggest_consider(suggestion, weft_str_of(op->name));
        return;
      }
      weft_suggest_consider(suggestion, weft_str_of(op->name));
      if (dialect == implied)
        weft_suggest_consider(suggestion, weft_str_of(weft_definition_short_name(op)));
    }
  }
}

static const weft_op_kind *find_custom(weft_parser *parser, weft_str name) {
  weft_context *context = parser->context;
  const weft_op_kind *kind = weft_map_get_text(&context->kinds_by_name, name);
  const weft_dialect_info *implied = parser->default_dialect;
  if ((!kind || !kind->dialect) && implied && !memchr(name.data, '.', name.size)) {
    size_t prefix = strlen(implied->name);
    char *full = weft_arena_allocate(parser->scratch, prefix + 1 + name.size);
    if (!full)
      return NULL;
    memcpy(full, implied->name, prefix);
    full[prefix] = '.';
    memcpy(full + prefix + 1, name.data, name.size);
    kind = weft_map_get_text(&context->kinds_by_name, (weft_str){full, prefix + 1 + name.size});
  }
  if (kind && kind->info->definition.syntax)
    return kind;
  weft_suggestion suggestion = {.typed = name};
  suggest_op(context, implied, &suggestion);
  if (kind && kind->dialect)
    weft_parser_report(parser, name.data, "'%s' has no custom form; write it in the generic one",
                       kind->info->definition.name);
  else
    weft_parser_report(parser, name.data, "unknown op '%.*s'%s", WEFT_STR_ARG(name), weft_suggest_text(&suggestion));
  return NULL;
}

static const weft_op_kind *find_generic(weft_parser *parser, const char *position, weft_str name) {
  weft_context *context = parser->context;
  if (!name.size || memchr(name.data, '\0', name.size)) {
    weft_parser_report(parser, position, "the name of an op cannot be empty or hold a NUL");
    return NULL;
  }
  const weft_op_kind *kind = weft_op_kind_named(context, name);
  if (!kind || kind->dialect)
    return kind;
  weft_str dialect = dialect_of(name);
  const weft_dialect_info *known = dialect.size < name.size ? weft_context_find_dialect(context, dialect) : NULL;
  if (context->allows_unregistered && (!known || known->is_partial))
    return kind;
  weft_suggestion suggestion = {.typed = name};
  suggest_op(context, NULL, &suggestion);
  if (known || *weft_suggest_text(&suggestion))
    weft_parser_report(parser, position, "unknown op '%.*s'%s", WEFT_STR_ARG(name), weft_suggest_text(&suggestion));
  else
    weft_parser_report(parser, position,
                       "unknown dialect '%.*s'; --allow-unregistered-dialect lets its ops pass through",
                       WEFT_STR_ARG(dialect));
  return NULL;
}

// ---- The generic form

// The slot for an attribute in the text, or -1. MLIR still reads the names that it gave the sizes of groups until 17.
static int find_slot(const weft_op_kind *kind, weft_str name) {
  int slot = weft_op_kind_find_slot(kind, name);
  if (slot < 0 && weft_str_is(name, "operand_segment_sizes"))
    return weft_op_kind_find_slot(kind, WEFT_STR("operandSegmentSizes"));
  if (slot < 0 && weft_str_is(name, "result_segment_sizes"))
    return weft_op_kind_find_slot(kind, WEFT_STR("resultSegmentSizes"));
  return slot;
}

bool weft_assign_attrs(weft_parser *parser, const char *position, weft_op_parts *parts, const weft_attr **slots,
                       weft_entry_vector entries) {
  uint32_t extra_count = 0;
  for (uint32_t i = 0; i < entries.count; i++) {
    weft_named_attr entry = entries.items[i];
    int slot = find_slot(parts->kind, weft_attr_bytes(entry.name));
    if (slot >= 0 && slots[slot])
      return weft_parser_error(parser, position, "the attribute '%s' is given twice", weft_attr_bytes(entry.name).data);
    if (slot >= 0)
      slots[slot] = entry.value;
    else
      entries.items[extra_count++] = entry;
  }
  return !extra_count || (parts->extra = weft_attr_dict(parser->context, entries.items, extra_count));
}

static bool assign_properties(weft_parser *parser, const char *position, const weft_op_kind *kind,
                              const weft_attr **slots, const weft_attr *properties) {
  if (!kind->dialect) {
    slots[0] = properties;
    return true;
  }
  if (properties->kind != WEFT_ATTR_DICT)
    return weft_parser_error(parser, position, "the properties of '%s' are a dictionary", kind->info->definition.name);
  for (uint32_t i = 0; i < weft_dict_count(properties); i++) {
    weft_named_attr entry = weft_dict_entry(properties, i);
    weft_suggestion suggestion = {.typed = weft_attr_bytes(entry.name)};
    int slot = find_slot(kind, suggestion.typed);
    for (uint32_t k = 0; slot < 0 && k < kind->slot_count; k++)
      weft_suggest_consider(&suggestion, weft_attr_bytes(kind->slot_names[k]));
    if (slot < 0)
      return weft_parser_error(parser, position, "'%s' has no property '%s'%s", kind->info->definition.name,
                               suggestion.typed.data, weft_suggest_text(&suggestion));
    slots[slot] = entry.value;
  }
  return true;
}

static bool parse_operand_refs(weft_parser *parser, weft_ref_vector *refs) {
  if (!weft_parser_expect(parser, '(', "'(' to start the operands"))
    return false;
  for (bool more = weft_parser_at(parser, WEFT_TOKEN_VALUE); more; more = weft_parser_accept(parser, ',')) {
    if (!weft_parse_value_ref(parser, refs))
      return false;
  }
  return weft_parser_expect(parser, ')', "')' to end the operands");
}

static bool parse_successors(weft_parser *parser, weft_block_list *successors) {
  weft_block_vector blocks = {0};
  if (!weft_parser_accept(parser, '['))
    return true;
  do {
    weft_block *block = weft_parse_block_ref(parser);
    if (!block || !WEFT_PUSH(parser->scratch, blocks, block))
      return false;
  } while (weft_parser_accept(parser, ','));
  *successors = (weft_block_list){blocks.items, blocks.count};
  return weft_parser_expect(parser, ']', "',' or ']' after a successor");
}

static bool parse_properties(weft_parser *parser, const char *position, const weft_op_kind *kind,
                             const weft_attr **slots) {
  if (!weft_parser_accept(parser, '<'))
    return true;
  const weft_attr *properties = weft_parse_attr(parser, NULL);
  return properties && weft_parser_expect(parser, '>', "'>' to end the properties") &&
         assign_properties(parser, position, kind, slots, properties);
}

static bool parse_regions(weft_parser *parser, const weft_op_kind *kind, weft_region_vector *regions) {
  if (!weft_parser_accept(parser, '('))
    return true;
  do {
    weft_region *region = weft_parse_region(parser, kind, NULL);
    if (!region || !WEFT_PUSH(parser->scratch, *regions, region))
      return false;
  } while (weft_parser_accept(parser, ','));
  return weft_parser_expect(parser, ')', "',' or ')' after a region");
}

// Reads `: (inputs) -> results`, which gives the operands their types.
static bool parse_signature(weft_parser *parser, weft_ref_vector refs, weft_op_parts *parts) {
  if (!weft_parser_expect(parser, ':', "':' and the op's type"))
    return false;
  const char *position = weft_parser_position(parser);
  const weft_type *type = weft_parse_type(parser);
  weft_value **operands = WEFT_NEW(parser->scratch, weft_value *, refs.count);
  if (!type || !operands)
    return false;
  if (type->kind != WEFT_TYPE_FUNCTION)
    return weft_parser_error(parser, position, "the type of an op is a function type, such as (i32) -> i32");
  weft_type_list inputs = weft_type_inputs(type);
  if (inputs.count != refs.count)
    return weft_parser_error(parser, position, "the op has %u operand%s, but its type lists %u", refs.count,
                             refs.count == 1 ? "" : "s", inputs.count);
  for (uint32_t i = 0; i < refs.count; i++)
    if (!(operands[i] = weft_names_use(parser, &refs.items[i], inputs.items[i])))
      return false;
  parts->operands = (weft_value_list){operands, refs.count};
  parts->result_types = weft_type_results(type);
  return true;
}

// With no operands there is only one way to share them out, so their sizes may be left out.
static bool imply_empty_sizes(weft_parser *parser, const weft_op_parts *parts, const weft_attr **slots) {
  static const uint32_t zeros[WEFT_FIELD_LIMIT] = {0};
  const weft_fields *fields = &parts->kind->info->operands;
  return parts->operands.count || fields->flexible_count < 2 || slots[fields->flexible] ||
         weft_store_sizes(parser->context, fields, zeros, slots);
}

static weft_op *parse_generic(weft_parser *parser, const char *position) {
  weft_str name = weft_parser_unquote(parser, parser->token.text);
  weft_op_parts parts = {.kind = name.data ? find_generic(parser, position, name) : NULL,
                         .loc = weft_parser_loc(parser, position)};
  const weft_attr **slots = parts.kind ? WEFT_NEW(parser->scratch, const weft_attr *, parts.kind->slot_count) : NULL;
  if (!slots)
    return NULL;
  weft_parser_advance(parser);
  weft_ref_vector refs = {0};
  weft_region_vector regions = {0};
  weft_entry_vector entries = {0};
  if (!parse_operand_refs(parser, &refs) || !parse_successors(parser, &parts.successors) ||
      !parse_properties(parser, position, parts.kind, slots) || !parse_regions(parser, parts.kind, &regions) ||
      (weft_parser_at(parser, '{') && !weft_parse_entries(parser, &entries)) ||
      !parse_signature(parser, refs, &parts) || !weft_assign_attrs(parser, position, &parts, slots, entries) ||
      !imply_empty_sizes(parser, &parts, slots))
    return NULL;
  parts.slots = slots;
  parts.region_count = regions.count;
  weft_op *op = weft_op_create(parser->context, &parts);
  for (uint32_t i = 0; op && i < regions.count; i++)
    weft_region_take(&weft_op_regions(op).items[i], regions.items[i]);
  return op;
}

// ---- Ops

// Reads `%a, %b:2 =`. The `number` of each name is how many results it stands for.
static bool parse_result_names(weft_parser *parser, weft_ref_vector *names) {
  do {
    weft_value_ref name = {parser->token.text, 1};
    if (!weft_parser_expect(parser, WEFT_TOKEN_VALUE, "the name of a result, such as %name"))
      return false;
    if (weft_parser_accept(parser, ':')) {
      const char *position = weft_parser_position(parser);
      if (!weft_parser_at(parser, WEFT_TOKEN_INTEGER))
        return weft_parser_expected(parser, "the number of results");
      const weft_attr *count = weft_parse_scalar(parser, weft_type_integer(parser->context, 32, WEFT_UNSIGNED));
      if (!count)
        return false;
      if (!(name.number = (uint32_t)weft_attr_int(count)))
        return weft_parser_error(parser, position, "a name stands for at least one result");
    }
    if (!WEFT_PUSH(parser->scratch, *names, name))
      return false;
  } while (weft_parser_accept(parser, ','));
  return weft_parser_expect(parser, '=', "'=' after the names of the results");
}

static bool name_results(weft_parser *parser, weft_op *op, weft_ref_vector names) {
  uint64_t named = 0;
  for (uint32_t i = 0; i < names.count; i++)
    named += names.items[i].number;
  if (names.count && named != op->result_count)
    return weft_parser_error(parser, names.items[0].name.data, "the op has %u result%s, but there are names for %llu",
                             (unsigned)op->result_count, op->result_count == 1 ? "" : "s", (unsigned long long)named);
  for (uint32_t i = 0, first = 0; i < names.count; first += names.items[i++].number)
    if (!weft_names_define(parser, names.items[i].name, &op->results[first], names.items[i].number))
      return false;
  return true;
}

static weft_op *parse_either_form(weft_parser *parser, bool has_results) {
  const char *position = weft_parser_position(parser);
  const weft_dialect_info *custom_dialect = parser->custom_dialect, *default_dialect = parser->default_dialect;
  weft_op *op = NULL;
  if (weft_parser_at(parser, WEFT_TOKEN_STRING)) {
    parser->custom_dialect = NULL;
    op = parse_generic(parser, position);
  } else if (parser->asm_owner && weft_parser_at(parser, WEFT_TOKEN_WORD) &&
             !memchr(position, '.', parser->token.text.size)) {
    op = parser->asm_owner->scope.kind->info->read_asm(parser, parser->asm_owner->slots);
  } else if (weft_parser_at(parser, WEFT_TOKEN_WORD)) {
    const weft_op_kind *kind = find_custom(parser, parser->token.text);
    if (!kind)
      return NULL;
    parser->custom_dialect = kind->dialect;
    parser->default_dialect = kind->traits & WEFT_TRAIT_DEFAULT_DIALECT ? kind->dialect : NULL;
    weft_parser_advance(parser);
    op = weft_parse_custom_op(parser, kind, position);
  } else {
    weft_parser_expected(parser, has_results            ? "the name of an op"
                                 : parser->region_depth ? "an op, a block's label or '}'"
                                                        : "an op");
  }
  parser->custom_dialect = custom_dialect;
  parser->default_dialect = default_dialect;
  return op;
}

bool weft_parse_op(weft_parser *parser, weft_block *block) {
  weft_arena_mark mark = weft_arena_save(parser->scratch);
  weft_ref_vector names = {0};
  if (weft_parser_at(parser, WEFT_TOKEN_VALUE) && !parse_result_names(parser, &names))
    return false;
  weft_op *op = parse_either_form(parser, names.count > 0);
  if (!op || !weft_parse_trailing_loc(parser, &op->loc) || !name_results(parser, op, names))
    return false;
  weft_op_move(op, block, NULL);
  weft_arena_rewind(parser->scratch, mark);
  return true;
}
