// arguments.c: the parts of a syntax that refer by name to an op's own operands or parameters, which the IR keeps as
// positions: `%a as TYPE` among results, and `%a` in an attribute.
#include "text/parse_op.h"
#include "text/print_op.h"

#include "support/text.h"

#include <inttypes.h>

enum { NOT_TIED = -1 };

// ---- Reading

static int64_t find_name(const weft_attr *names, weft_str name) {
  for (uint32_t i = 0; names && i < names->count; i++)
    if (weft_str_equal(weft_attr_bytes(names->children[i]), (weft_str){name.data + 1, name.size - 1}))
      return i;
  return -1;
}

static int64_t find_parameter(const weft_op_draft *draft, weft_str name) {
  int64_t position = 0;
  for (uint32_t i = 0; i < draft->arguments.count; i++) {
    if (draft->arguments.items[i].field.index != WEFT_NO_FIELD)
      continue;
    if (weft_str_equal(draft->arguments.items[i].name, name))
      return position;
    position++;
  }
  int64_t result = find_name(draft->result_names, name);
  return result < 0 ? -1 : position + result;
}

static int64_t find_operand(weft_ref_vector operands, weft_value_ref ref) {
  for (uint32_t i = 0; i < operands.count; i++)
    if (weft_str_equal(operands.items[i].name, ref.name) && operands.items[i].number == ref.number)
      return i;
  return -1;
}

static int64_t position_of(weft_parser *parser, const weft_op_draft *draft, weft_value_ref ref) {
  bool is_operand = draft && draft->scope.kind->info->operands.count && !draft->arguments.count;
  int64_t position = is_operand             ? find_operand(*draft->operands, ref)
                     : draft && !ref.number ? find_parameter(draft, ref.name)
                                            : -1;
  if (position < 0)
    weft_parser_report(parser, ref.name.data, "'%.*s' is not %s", WEFT_STR_ARG(ref.name),
                       is_operand ? "an operand of this op" : "a parameter of this function");
  return position;
}

int64_t weft_parse_argument_position(weft_parser *parser, const weft_op_draft *draft) {
  weft_ref_vector refs = {0};
  return weft_parse_value_ref(parser, &refs) ? position_of(parser, draft, *refs.items) : -1;
}

// What has been read before the types of the results so far.
typedef struct prefixes {
  WEFT_VECTOR(uint32_t) ties;
  weft_attr_vector names;
  weft_map taken; // the names
  bool has_tie;
} prefixes;

static bool parse_prefix(weft_parser *parser, const weft_op_draft *draft, const weft_syntax *element, prefixes *all) {
  int64_t tie = NOT_TIED;
  weft_str name = WEFT_STR("%");
  weft_ref_vector refs = {0};
  if (weft_parser_at(parser, WEFT_TOKEN_VALUE) && !weft_parse_value_ref(parser, &refs))
    return false;
  if (refs.count && element->has_names && weft_parser_accept(parser, ':')) {
    name = refs.items->name;
    if (find_parameter(draft, name) >= 0 || weft_map_get_text(&all->taken, name))
      return weft_parser_error(parser, name.data, "'%.*s' is already defined", WEFT_STR_ARG(name));
    if (!weft_map_set_text(&all->taken, parser->scratch, name, name.data))
      return false;
  } else if (refs.count) {
    if (!weft_parser_accept_word(parser, "as"))
      return weft_parser_expected(parser, "'as' and the type of the result");
    if ((tie = position_of(parser, draft, *refs.items)) < 0)
      return false;
    all->has_tie = true;
  }
  const weft_attr *kept =
      element->has_names ? weft_attr_string(parser->context, (weft_str){name.data + 1, name.size - 1}) : NULL;
  return WEFT_PUSH(parser->scratch, all->ties, (uint32_t)tie) &&
         (!element->has_names || (kept && WEFT_PUSH(parser->scratch, all->names, kept)));
}

bool weft_parse_tied_types(weft_parser *parser, weft_op_draft *draft, const weft_syntax *element,
                           weft_attr_vector *types) {
  prefixes all = {0};
  for (bool more = weft_parser_at_element(parser, element); more; more = weft_parser_accept(parser, ',')) {
    const weft_type *type = parse_prefix(parser, draft, element, &all) ? weft_parse_type(parser) : NULL;
    if (!type || !WEFT_PUSH(parser->scratch, *types, type))
      return false;
  }
  if (all.has_tie &&
      !(draft->slots[element->ties] = weft_attr_i32_array(parser->context, all.ties.items, all.ties.count)))
    return false;
  return !all.taken.count || (draft->result_names = draft->slots[element->names] =
                                  weft_attr_array(parser->context, (weft_attr_list){all.names.items, all.names.count}));
}

// ---- Printing

// Empty if the result has no name.
static weft_str name_of(const weft_attr *names, int64_t result) {
  return names && result < names->count ? weft_attr_bytes(names->children[result]) : WEFT_STR("");
}

bool weft_has_argument_name(const weft_printer *printer, int64_t position) {
  const weft_shown_arguments *shown = &printer->arguments;
  return position >= 0 && (position < shown->count || name_of(shown->result_names, position - shown->count).size);
}

void weft_print_argument_name(weft_printer *printer, uint32_t position) {
  const weft_shown_arguments *shown = &printer->arguments;
  if (position >= shown->count)
    weft_buffer_format(printer->out, "%%%s", name_of(shown->result_names, position - shown->count).data);
  else if (shown->operands || shown->entry)
    weft_print_use(printer, shown->operands ? shown->operands[position].value : shown->entry->arguments[position]);
  else
    weft_buffer_format(printer->out, "%%arg%" PRIu32, position);
}

// Whether a result can have this name, which must not be one that the printer makes up for a parameter.
static bool is_free_name(weft_str name) {
  bool is_made_up = weft_str_starts_with(name, WEFT_STR("arg")) && weft_is_digit(name.data[3]);
  return weft_is_word(name) && !is_made_up;
}

bool weft_can_show_ties(const weft_writing *self, const weft_syntax *element) {
  const weft_attr *ties = self->slots[element->ties], *names = element->has_names ? self->slots[element->names] : NULL;
  const weft_type *function = element->field.kind == WEFT_SLOT ? self->slots[element->field.index] : NULL;
  uint32_t count = function ? weft_type_results(function).count : weft_op_group(self->op, element->field).count;
  uint32_t choices = function                  ? weft_type_inputs(function).count
                     : self->op->operand_count ? weft_op_group(self->op, (weft_field_ref){.kind = WEFT_OPERAND}).count
                                               : 0;
  if ((ties && (!weft_type_is_signless(ties->type, 32) || weft_attr_length(ties) != count)) ||
      (names && names->count != count))
    return false;
  bool has_tie = false, has_name = false;
  for (uint32_t i = 0; (ties || names) && i < count; i++) {
    int64_t tie = ties ? weft_attr_int_item(ties, i) : NOT_TIED;
    if (tie < NOT_TIED || tie >= choices || (names && !weft_attr_is(names->children[i], WEFT_ATTR_STRING)))
      return false;
    weft_str name = name_of(names, i);
    if (name.size && (tie != NOT_TIED || !is_free_name(name)))
      return false;
    has_tie |= tie != NOT_TIED;
    has_name |= name.size > 0;
  }
  return (!ties || has_tie) && (!names || has_name);
}

void weft_print_tie(weft_writing *self, const weft_syntax *element, uint32_t result) {
  weft_printer *printer = self->printer;
  const weft_attr *ties = self->slots[element->ties];
  printer->arguments.result_names = element->has_names ? self->slots[element->names] : NULL;
  if (ties && weft_attr_int_item(ties, result) != NOT_TIED) {
    weft_print_argument_name(printer, (uint32_t)weft_attr_int_item(ties, result));
    weft_put(printer, " as ");
  } else if (weft_has_argument_name(printer, printer->arguments.count + result)) {
    weft_print_argument_name(printer, printer->arguments.count + result);
    weft_put(printer, ": ");
  }
}
