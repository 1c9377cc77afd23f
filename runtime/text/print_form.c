// print_form.c: prints an attribute in each weft_form, and the types and attributes that a .def declares.
#include "text/print_op.h"

#include "ir/enum.h"
#include "support/bigint.h"
#include "text/declared.h"
#include "text/lexer.h"

// Returns whether what follows is glued to it.
static bool print_parameters(weft_printer *printer, const weft_attr *attr, const weft_syntax *syntax, bool is_glued) {
  weft_writing writing = {printer, &attr->info->definition, .slots = attr->children, .is_glued = is_glued};
  weft_print_syntax(&writing, syntax);
  return writing.is_glued;
}

bool weft_syntax_can_show_attr(weft_context *context, const weft_attr *attr, const weft_syntax *syntax) {
  weft_printer printer = {.context = context};
  return weft_writing_fits(&(weft_writing){&printer, &attr->info->definition, .slots = attr->children}, syntax);
}

void weft_print_declared(weft_printer *printer, const weft_attr *attr) {
  const weft_definition *definition = &attr->info->definition;
  const char *short_name = weft_definition_short_name(definition);
  const weft_dialect_info *dialect = printer->custom_dialect;
  if (definition->traits & WEFT_TRAIT_BARE && dialect &&
      weft_dialect_find_attr(dialect, weft_str_of(short_name), true) == attr->info) {
    weft_put(printer, weft_bare_name(definition));
  } else {
    weft_put_char(printer, attr->info->is_type ? '!' : '#');
    weft_put(printer, definition->name);
  }
  weft_print_after_name(printer, attr);
}

void weft_print_after_name(weft_printer *printer, const weft_attr *attr) {
  const weft_syntax *syntax = attr->info->definition.syntax;
  if (!syntax)
    return;
  bool needs_brackets = !weft_syntax_has_brackets(syntax);
  weft_put(printer, needs_brackets ? "<" : "");
  print_parameters(printer, attr, syntax, true);
  weft_put(printer, needs_brackets ? ">" : "");
}

// A set of flags is printed with the cases that cover several bits first.
static void print_keyword(weft_printer *printer, const weft_enum_info *enumeration, int64_t value) {
  const char *name = weft_enum_name(enumeration, value);
  if (*name) {
    weft_put(printer, name);
    return;
  }
  const char *separator = "";
  for (int takes_single_bits = 0; enumeration->separator && takes_single_bits < 2; takes_single_bits++) {
    for (uint32_t i = 0; i < enumeration->cases.count; i++) {
      int64_t bits = enumeration->cases.items[i].value;
      if (bits && (value & bits) == bits && (takes_single_bits || (bits & (bits - 1)))) {
        weft_put(printer, separator);
        weft_put(printer, enumeration->cases.items[i].name);
        separator = enumeration->separator;
        value &= ~bits;
      }
    }
  }
}

static void print_word(weft_printer *printer, weft_str text) {
  bool is_bare = text.size && weft_is_word((weft_str){text.data, 1});
  for (size_t i = 0; i < text.size; i++)
    is_bare &= weft_is_key_character(text.data[i]);
  if (is_bare)
    weft_buffer_put(printer->out, text);
  else
    weft_print_string(printer, text);
}

static bool is_named_argument(const weft_printer *printer, const weft_attr *attr) {
  return attr->kind == WEFT_ATTR_DIALECT && attr->info->definition.traits & WEFT_TRAIT_NAMES_ARGUMENT &&
         weft_has_argument_name(printer, weft_attr_int(attr->children[0]));
}

static void print_plain(weft_printer *printer, const weft_attr *attr, bool names_arguments) {
  if (names_arguments && is_named_argument(printer, attr)) {
    weft_print_argument_name(printer, (uint32_t)weft_attr_int(attr->children[0]));
  } else if (attr->kind == WEFT_ATTR_ARRAY) {
    weft_put_char(printer, '[');
    for (uint32_t i = 0; i < attr->count; i++) {
      weft_put_comma(printer, i);
      print_plain(printer, attr->children[i], names_arguments);
    }
    weft_put_char(printer, ']');
  } else if (attr->kind == WEFT_ATTR_DICT) {
    weft_put_char(printer, '{');
    for (uint32_t i = 0; i < weft_dict_count(attr); i++) {
      weft_named_attr entry = weft_dict_entry(attr, i);
      weft_put_comma(printer, i);
      weft_print_name(printer, weft_attr_bytes(entry.name));
      if (entry.value->kind != WEFT_ATTR_UNIT) {
        weft_put(printer, " = ");
        print_plain(printer, entry.value, false);
      }
    }
    weft_put_char(printer, '}');
  } else {
    weft_print_item(printer, attr);
  }
}

static void print_brackets(weft_printer *printer, const weft_attr *array) {
  weft_put_char(printer, '[');
  for (size_t i = 0; i < weft_attr_length(array); i++) {
    const weft_attr *item = weft_attr_item(printer->context, array, i);
    weft_put_comma(printer, i);
    if (item)
      weft_print_untyped(printer, item);
  }
  weft_put_char(printer, ']');
}

void weft_print_form(weft_writing *writing, const weft_syntax *element, const weft_attr *attr) {
  weft_printer *printer = writing->printer;
  if (element->form == WEFT_FORM_STRIPPED) {
    writing->is_glued = print_parameters(printer, attr, attr->info->short_syntax, writing->is_glued);
    return;
  }
  weft_writing_start(writing);
  switch (element->form) {
  case WEFT_FORM_UNTYPED: weft_print_untyped(printer, attr); break;
  case WEFT_FORM_UNSIGNED:
    weft_bigint_print(printer->out, printer->scratch, weft_attr_words(attr), weft_type_width(attr->type), false);
    break;
  case WEFT_FORM_BRACKETS: print_brackets(printer, attr); break;
  case WEFT_FORM_QUOTED:
  case WEFT_FORM_KEYWORD:
    weft_put(printer, element->form == WEFT_FORM_QUOTED ? "\"" : "");
    print_keyword(printer, element->constraint->enumeration, weft_enum_value(element->constraint->enumeration, attr));
    weft_put(printer, element->form == WEFT_FORM_QUOTED ? "\"" : "");
    break;
  case WEFT_FORM_SYMBOL:
    weft_put_char(printer, '@');
    weft_print_name(printer, weft_attr_bytes(attr));
    break;
  case WEFT_FORM_WORD: print_word(printer, weft_attr_bytes(attr)); break;
  case WEFT_FORM_PLAIN: print_plain(printer, attr, true); break;
  case WEFT_FORM_HOOK:
    if (element->hook->print)
      element->hook->print(printer, attr, writing->slots);
    else
      weft_print_attr(printer, attr);
    break;
  default: weft_print_attr(printer, attr);
  }
}
