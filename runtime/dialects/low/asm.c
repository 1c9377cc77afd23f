// asm.c: reads the ops of an `asm {...}` body, which is a shorter spelling of the same IR.
//
//   [%r, ... =] MNEMONIC [%operand, ...] [, IMMEDIATE, ...] [DICT] [: TYPE, ...]
//
// A mnemonic is a key without its dialect, with `_` for each `.`. The optional parts are looked for only on its line.
// Operands have the types that they were defined with, and results the ones that the key allows.
#include "dialects/low/low.h"

#include "support/text.h"
#include "text/parse_op.h"

// What has been read of an instruction, or of a `return`.
typedef struct statement {
  weft_parser *parser;
  weft_str mnemonic;
  const weft_isa *isa;
  weft_str dialect; // of that machine
  const weft_isa_key *key;
  weft_ref_vector refs;
  weft_entry_vector immediates;
} statement;

static bool is_on_line(const weft_parser *parser) {
  size_t gap = (size_t)(weft_parser_position(parser) - parser->previous_end);
  return !weft_parser_at(parser, WEFT_TOKEN_END) && !memchr(parser->previous_end, '\n', gap);
}

static bool at_on_line(const weft_parser *parser, int kind) {
  return weft_parser_at(parser, kind) && is_on_line(parser);
}

// ---- Mnemonics

// Of the keys from `low` to `high`, which agree before `column`, the first whose character there is at least `c`.
static uint32_t first_from(const weft_isa *isa, uint32_t low, uint32_t high, size_t column, int c) {
  while (low < high) {
    uint32_t middle = low + (high - low) / 2;
    if ((unsigned char)isa->keys.items[middle].name[column] < c)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

// Narrows the sorted keys by one character at a time, so it goes no deeper than the longest of them.
static const weft_isa_key *search(const weft_isa *isa, weft_str mnemonic, uint32_t low, uint32_t high, size_t column) {
  if (low == high || column == mnemonic.size)
    return low < high && !isa->keys.items[low].name[column] ? &isa->keys.items[low] : NULL;
  const char choices[] = {mnemonic.data[column], mnemonic.data[column] == '_' ? '.' : '\0', '\0'};
  const weft_isa_key *key = NULL;
  for (const char *c = choices; *c && !key; c++)
    key = search(isa, mnemonic, first_from(isa, low, high, column, *c), first_from(isa, low, high, column, *c + 1),
                 column + 1);
  return key;
}

// A key that has no suffix to say that its address is in vector registers may be given one.
static bool find_key(statement *self) {
  const weft_isa *isa = self->isa;
  weft_str name = self->mnemonic, suffix = WEFT_STR("_vaddr");
  self->key = search(isa, name, 0, isa->keys.count, 0);
  if (!self->key && name.size > suffix.size && !memcmp(name.data + name.size - suffix.size, suffix.data, suffix.size))
    self->key = search(isa, (weft_str){name.data, name.size - suffix.size}, 0, isa->keys.count, 0);
  if (self->key)
    return true;
  if (weft_low_is_jump(isa, name))
    return weft_parser_error(self->parser, name.data, "'%.*s' jumps; " WEFT_LOW_JUMP_ADVICE, WEFT_STR_ARG(name));
  weft_suggestion suggestion = {.typed = name};
  for (uint32_t i = 0; i < isa->keys.count; i++)
    weft_suggest_consider(&suggestion, weft_str_of(isa->keys.items[i].name));
  for (char *c = suggestion.text; (c = strchr(c, '.'));)
    *c = '_';
  return weft_parser_error(self->parser, name.data, "unknown instruction '%.*s'%s", WEFT_STR_ARG(name),
                           weft_suggest_text(&suggestion));
}

// `dialect.name`, as a string.
static const weft_attr *qualify(const statement *self, const char *name) {
  const char *text = weft_arena_format(self->parser->scratch, "%.*s.%s", WEFT_STR_ARG(self->dialect), name);
  return text ? weft_attr_string(self->parser->context, weft_str_of(text)) : NULL;
}

// ---- Operands and immediates

// The name of the key's next immediate that is written without one; NULL if there is no other.
static const char *next_positional(const statement *self) {
  for (uint32_t i = 0, passed = 0; self->key && i < self->key->signature->settings.count; i++) {
    const char *name = self->key->signature->settings.items[i].name;
    if ((!strcmp(name, "imm32") || !strcmp(name, "imm16") || !strcmp(name, "shift")) &&
        passed++ == self->immediates.count)
      return name;
  }
  return NULL;
}

static bool parse_source(statement *self) {
  weft_parser *parser = self->parser;
  if (weft_parser_at(parser, WEFT_TOKEN_VALUE) && !self->immediates.count)
    return weft_parse_value_ref(parser, &self->refs);
  const char *name = next_positional(self);
  if (!name || weft_parser_at(parser, WEFT_TOKEN_VALUE))
    return weft_parser_error(parser, weft_parser_position(parser),
                             self->immediates.count ? "'%.*s' takes nothing after its number"
                                                    : "'%.*s' takes only registers here",
                             WEFT_STR_ARG(self->mnemonic));
  const char *number = weft_parser_position(parser);
  if (number[strspn(number, "-0123456789")] == '.')
    return weft_parser_error(parser, number, "this must be a plain integer; write a float as its bits");
  weft_named_attr entry = {weft_attr_string(parser->context, weft_str_of(name)),
                           weft_parse_scalar(parser, weft_type_integer(parser->context, 64, WEFT_SIGNLESS))};
  return entry.name && entry.value && WEFT_PUSH(parser->scratch, self->immediates, entry);
}

static bool parse_sources(statement *self) {
  weft_parser *parser = self->parser;
  bool more = at_on_line(parser, WEFT_TOKEN_VALUE) || at_on_line(parser, WEFT_TOKEN_INTEGER) || at_on_line(parser, '-');
  for (; more; more = at_on_line(parser, ',') && weft_parser_accept(parser, ','))
    if (!parse_source(self))
      return false;
  return true;
}

static bool parse_dictionary(statement *self) {
  weft_parser *parser = self->parser;
  weft_entry_vector entries = {0};
  const char *position = weft_parser_position(parser);
  uint32_t positional_count = self->immediates.count;
  if (at_on_line(parser, '{') && !weft_parse_entries_with(parser, &entries, weft_parse_plain))
    return false;
  for (uint32_t i = 0; i < entries.count; i++) {
    for (uint32_t k = 0; k < positional_count; k++)
      if (self->immediates.items[k].name == entries.items[i].name)
        return weft_parser_error(parser, position, "'%s' is given twice", weft_attr_bytes(entries.items[i].name).data);
    bool is_symbol = weft_str_is(weft_attr_bytes(entries.items[i].name), WEFT_LOW_SYMBOL_SETTING);
    if (!is_symbol && !weft_attr_is(entries.items[i].value, WEFT_ATTR_INTEGER)) // the results' types may depend on it
      return weft_parser_error(parser, position, "'%s' must be an integer",
                               weft_attr_bytes(entries.items[i].name).data);
    if (!WEFT_PUSH(parser->scratch, self->immediates, entries.items[i]))
      return false;
  }
  return true;
}

static bool resolve_operands(const statement *self, weft_value_list *operands) {
  weft_parser *parser = self->parser;
  weft_value **values = WEFT_NEW(parser->scratch, weft_value *, self->refs.count);
  for (uint32_t i = 0; values && i < self->refs.count; i++) {
    const weft_value_ref *ref = &self->refs.items[i];
    const weft_type *type = weft_names_type(parser, ref);
    if (!type)
      return weft_parser_error(parser, ref->name.data, "'%.*s' is not defined above, so its type is not known",
                               WEFT_STR_ARG(ref->name));
    if (!(values[i] = weft_names_use(parser, ref, type)))
      return false;
  }
  *operands = (weft_value_list){values, self->refs.count};
  return values != NULL;
}

static bool check_end(const statement *self) {
  const weft_parser *parser = self->parser;
  return !is_on_line(parser) || weft_parser_at(parser, '}') || weft_parser_at_word(parser, "loc") ||
         weft_parser_expected_here(self->parser, "the end of the line");
}

// ---- Results

// Of the classes that a result may be in, the one that has many registers, or else the only one.
static const weft_type *infer_type(const statement *self, const weft_op *op, uint32_t result) {
  const weft_isa_class *chosen = NULL;
  uint32_t units = 0, rivals = 0;
  for (const weft_isa_class *registers = self->isa->classes.items;
       registers < self->isa->classes.items + self->isa->classes.count; registers++) {
    uint32_t count = weft_low_result_units(self->parser->context, op, result, registers);
    if (!count || (chosen && chosen->count > 1 && registers->count == 1))
      continue;
    rivals = chosen && (chosen->count > 1) == (registers->count > 1) ? rivals + 1 : 0;
    chosen = registers;
    units = count;
  }
  if (!chosen || rivals) {
    weft_parser_report(self->parser, self->mnemonic.data,
                       "the types of the results of '%.*s' must be written, after a ':'", WEFT_STR_ARG(self->mnemonic));
    return NULL;
  }
  weft_context *context = self->parser->context;
  const weft_attr *name = qualify(self, chosen->name), *count = weft_attr_signless(context, 64, units);
  return name && count ? weft_low_reg_type_get(context, name, count, NULL, NULL, NULL) : NULL;
}

// A result that the instruction ties has its operand's type, and consumes it.
static bool infer_results(const statement *self, weft_op *op) {
  uint32_t ties[WEFT_ISA_OPERAND_LIMIT];
  bool has_tie = false;
  for (uint32_t i = 0; i < op->result_count; i++) {
    int tied = weft_low_tied_operand(op, self->key, i);
    ties[i] = (uint32_t)tied;
    has_tie |= tied >= 0;
    if (!(op->results[i].type = tied >= 0 ? op->operands[tied].value->type : infer_type(self, op, i)))
      return false;
  }
  const weft_attr *kept = has_tie ? weft_attr_i32_array(self->parser->context, ties, op->result_count) : NULL;
  return !has_tie || (kept && weft_op_set_attr(self->parser->context, op, WEFT_STR("ties"), kept));
}

// Reads the types as those of a `low.op` are read.
static bool parse_results(statement *self, weft_attr_vector *types, const weft_attr **ties) {
  weft_op_draft draft = {
      .scope.kind = weft_op_kind_of(self->parser->context, &weft_low_op_info), .slots = ties, .operands = &self->refs};
  if (!weft_parse_tied_types(self->parser, &draft, &(weft_syntax){WEFT_SYNTAX_TYPES, .has_ties = true}, types))
    return false;
  return (types->count == self->key->signature->results.count && !(self->key->signature->is_const && *ties)) ||
         weft_parser_error(self->parser, self->mnemonic.data, "'%.*s' has %u result%s, but there are types for %u",
                           WEFT_STR_ARG(self->mnemonic), (unsigned)self->key->signature->results.count,
                           self->key->signature->results.count == 1 ? "" : "s", types->count);
}

// ---- Statements

static weft_op *build_instruction(const statement *self, weft_value_list operands, weft_attr_vector types,
                                  const weft_attr *ties) {
  weft_context *context = self->parser->context;
  weft_builder builder = {context, .loc = weft_parser_loc(self->parser, self->mnemonic.data)};
  const weft_attr *key = qualify(self, self->key->name), *immediates = NULL;
  if (!key || (self->immediates.count &&
               !(immediates = weft_attr_dict(context, self->immediates.items, self->immediates.count))))
    return NULL;
  return self->key->signature->is_const && types.count
             ? weft_low_const_build(&builder, key, immediates, *types.items)
             : weft_low_op_build(&builder, key, immediates, operands, (weft_type_list){types.items, types.count}, ties);
}

static weft_op *parse_instruction(statement *self) {
  weft_parser *parser = self->parser;
  weft_value_list operands;
  weft_attr_vector types = {0};
  const weft_attr *ties = NULL;
  if (!find_key(self) || !parse_sources(self) || !parse_dictionary(self) || !resolve_operands(self, &operands))
    return NULL;
  if (operands.count != self->key->signature->sources.count) {
    weft_parser_report(parser, self->mnemonic.data, "'%.*s' takes %u register%s, not %u", WEFT_STR_ARG(self->mnemonic),
                       (unsigned)self->key->signature->sources.count,
                       self->key->signature->sources.count == 1 ? "" : "s", operands.count);
    return NULL;
  }
  bool has_types = at_on_line(parser, ':') && weft_parser_accept(parser, ':');
  if ((has_types && !parse_results(self, &types, &ties)) || !check_end(self))
    return NULL;
  const weft_type *unknown = weft_type_integer(parser->context, 1, WEFT_SIGNLESS); // until the op is there to ask about
  while (types.count < self->key->signature->results.count)
    if (!unknown || !WEFT_PUSH(parser->scratch, types, unknown))
      return NULL;
  weft_op *op = build_instruction(self, operands, types, ties);
  return op && (has_types || infer_results(self, op)) ? op : NULL;
}

static weft_op *parse_return(statement *self) {
  weft_builder builder = {self->parser->context, .loc = weft_parser_loc(self->parser, self->mnemonic.data)};
  weft_value_list operands;
  return parse_sources(self) && resolve_operands(self, &operands) && check_end(self)
             ? weft_low_return_build(&builder, operands)
             : NULL;
}

// The ops that have a short name, and keep the rest of their syntax.
static const struct {
  const char *name;
  const weft_op_info *info;
} short_names[] = {{"copy", &weft_low_copy_info},
                   {"move", &weft_low_move_info},
                   {"slice", &weft_low_slice_info},
                   {"concat", &weft_low_concat_info},
                   {"live_in", &weft_low_live_in_info},
                   {"resource", &weft_low_resource_info},
                   {"storage", &weft_low_storage_reserve_info},
                   {"storage_view", &weft_low_storage_view_info},
                   {"storage_address", &weft_low_storage_address_info}};

static weft_op *parse_statement(weft_parser *parser, const weft_attr *set) {
  weft_low_name name = weft_low_split(parser->context, set);
  statement self = {parser, parser->token.text, .isa = name.isa};
  weft_parser_advance(parser);
  for (size_t i = 0; i < WEFT_COUNT(short_names); i++)
    if (weft_str_is(self.mnemonic, short_names[i].name))
      return weft_parse_custom_op(parser, weft_op_kind_of(parser->context, short_names[i].info), self.mnemonic.data);
  if (weft_str_is(self.mnemonic, "return"))
    return parse_return(&self);
  if (!name.isa) {
    weft_parser_report(parser, self.mnemonic.data, "no instruction can be read, as the descriptor set '%s' is unknown",
                       weft_attr_bytes(set).data);
    return NULL;
  }
  self.dialect = weft_str_between(weft_attr_bytes(set).data, name.name.data - 1);
  return parse_instruction(&self);
}

weft_op *weft_low_func_def_asm(weft_parser *parser, const weft_attr *const *slots) {
  return parse_statement(parser, slots[WEFT_LOW_FUNC_DEF_DESCRIPTOR_SET_SLOT]);
}

weft_op *weft_low_kernel_def_asm(weft_parser *parser, const weft_attr *const *slots) {
  return parse_statement(parser, slots[WEFT_LOW_KERNEL_DEF_DESCRIPTOR_SET_SLOT]);
}
