// print_attr.c: picks the printer of an attribute, and prints scalars, strings, symbols, arrays and dictionaries.
#include "support/float.h"
#include "text/builtin/print.h"
#include "text/lexer.h"

// Whether an attribute that has a type ends in `: type`.
typedef enum type_display { SHOW_TYPE, SHOW_UNLESS_IMPLIED, HIDE_TYPE } type_display;

// ---- Strings

void weft_print_string(weft_printer *printer, weft_str text) {
  weft_put_char(printer, '"');
  size_t start = 0; // of the run that needs no escapes
  for (size_t i = 0; i < text.size; i++) {
    char c = text.data[i];
    if (c >= ' ' && c <= '~' && c != '"' && c != '\\')
      continue;
    weft_buffer_put(printer->out, (weft_str){text.data + start, i - start});
    weft_put_char(printer, '\\');
    if (c == '\\')
      weft_put_char(printer, c);
    else
      weft_buffer_put_hex(printer->out, &c, 1);
    start = i + 1;
  }
  if (start < text.size)
    weft_buffer_put(printer->out, (weft_str){text.data + start, text.size - start});
  weft_put_char(printer, '"');
}

void weft_print_name(weft_printer *printer, weft_str text) {
  if (weft_is_word(text))
    weft_buffer_put(printer->out, text);
  else
    weft_print_string(printer, text);
}

static void print_symbol(weft_printer *printer, const weft_attr *symbol) {
  for (uint32_t i = 0; i < symbol->count; i++) {
    if (i)
      weft_put(printer, "::");
    weft_put_char(printer, '@');
    weft_print_name(printer, weft_attr_bytes(symbol->children[i]));
  }
}

// ---- Scalars

static void print_bool(weft_printer *printer, bool value) { weft_put(printer, value ? "true" : "false"); }

// Returns true if it printed the bit pattern of a float, which looks like an integer.
static bool print_number(weft_printer *printer, const weft_type *type, const uint64_t *words) {
  if (type->kind == WEFT_TYPE_FLOAT)
    return weft_float_print(printer->out, printer->scratch, (weft_float_format)type->number, words);
  bool is_signed = weft_type_signedness(type) != WEFT_UNSIGNED;
  weft_bigint_print(printer->out, printer->scratch, words, weft_type_width(type), is_signed);
  return false;
}

void weft_print_value(weft_printer *printer, const weft_type *type, const char *bytes) {
  uint32_t width = weft_type_width(type);
  if (width == 1) {
    print_bool(printer, *bytes);
    return;
  }
  weft_arena_mark mark = weft_arena_save(printer->scratch);
  uint64_t few[2] = {0};
  uint64_t *words = width <= 8 * sizeof few ? few : WEFT_NEW(printer->scratch, uint64_t, weft_bigint_words(width));
  if (words)
    print_number(printer, type, memcpy(words, bytes, (width + 7) / 8));
  else
    printer->out->failed = true;
  weft_arena_rewind(printer->scratch, mark);
}

static void print_type_suffix(weft_printer *printer, const weft_type *type) {
  weft_put(printer, " : ");
  weft_print_attr(printer, type);
}

// With no type, an integer is read as an i64 and a float as an f64.
static void print_scalar(weft_printer *printer, const weft_attr *scalar, type_display display) {
  const weft_type *type = scalar->type;
  if (weft_type_is_signless(type, 1)) {
    print_bool(printer, weft_attr_words(scalar)[0]);
    return;
  }
  bool is_pattern = print_number(printer, type, weft_attr_words(scalar));
  bool is_implied =
      type->kind == WEFT_TYPE_FLOAT ? type->number == WEFT_F64 && !is_pattern : weft_type_is_signless(type, 64);
  if (display == SHOW_TYPE || (display == SHOW_UNLESS_IMPLIED && !is_implied))
    print_type_suffix(printer, type);
}

// ---- Containers

static void print_array(weft_printer *printer, const weft_attr *array) {
  weft_put_char(printer, '[');
  for (uint32_t i = 0; i < array->count; i++) {
    weft_put_comma(printer, i);
    weft_print_item(printer, array->children[i]);
  }
  weft_put_char(printer, ']');
}

void weft_print_entry(weft_printer *printer, weft_named_attr entry) {
  weft_print_name(printer, weft_attr_bytes(entry.name));
  if (entry.value->kind != WEFT_ATTR_UNIT) {
    weft_put(printer, " = ");
    weft_print_attr(printer, entry.value);
  }
}

static void print_dictionary(weft_printer *printer, const weft_attr *dict) {
  weft_put_char(printer, '{');
  for (uint32_t i = 0; i < weft_dict_count(dict); i++) {
    weft_put_comma(printer, i);
    weft_print_entry(printer, weft_dict_entry(dict, i));
  }
  weft_put_char(printer, '}');
}

static void print_distinct(weft_printer *printer, const weft_attr *distinct) {
  weft_put(printer, "distinct[");
  weft_buffer_put_unsigned(printer->out, weft_printer_distinct_number(printer, distinct));
  weft_put(printer, "]<");
  if (distinct->children[0]->kind != WEFT_ATTR_UNIT)
    weft_print_attr(printer, distinct->children[0]);
  weft_put_char(printer, '>');
}

// ---- Any attribute

// Prints all of a term but the type of its value. It is not a scalar.
static void print_body(weft_printer *printer, const weft_attr *attr) {
  switch (attr->kind) {
  case WEFT_ATTR_UNIT: weft_put(printer, "unit"); break;
  case WEFT_ATTR_STRING: weft_print_string(printer, weft_attr_bytes(attr)); break;
  case WEFT_ATTR_ARRAY: print_array(printer, attr); break;
  case WEFT_ATTR_DICT: print_dictionary(printer, attr); break;
  case WEFT_ATTR_SYMBOL: print_symbol(printer, attr); break;
  case WEFT_ATTR_DENSE_ARRAY: weft_print_dense_array(printer, attr); break;
  case WEFT_ATTR_DENSE:
  case WEFT_ATTR_DENSE_STRINGS:
  case WEFT_ATTR_SPARSE:
  case WEFT_ATTR_RESOURCE: weft_print_elements(printer, attr); break;
  case WEFT_ATTR_AFFINE_EXPR:
  case WEFT_ATTR_AFFINE_MAP:
  case WEFT_ATTR_AFFINE_SET: weft_print_affine(printer, attr); break;
  case WEFT_ATTR_STRIDED: weft_print_strided(printer, attr); break;
  case WEFT_ATTR_DISTINCT: print_distinct(printer, attr); break;
  case WEFT_ATTR_OPAQUE: weft_print_opaque(printer, attr); break;
  case WEFT_TYPE_DIALECT:
  case WEFT_ATTR_DIALECT: weft_print_declared(printer, attr); break;
  default: (weft_attr_is_type(attr) ? weft_print_builtin_type : weft_print_location)(printer, attr); break;
  }
}

static void print_in_full(weft_printer *printer, const weft_attr *attr, type_display display) {
  print_body(printer, attr);
  if (display != HIDE_TYPE && weft_attr_value_type(attr))
    print_type_suffix(printer, attr->type);
}

// Scalars and their types are most of what is printed, and never have an alias.
static inline void print_term(weft_printer *printer, const weft_attr *attr, type_display display) {
  if (attr->kind == WEFT_TYPE_INTEGER)
    weft_print_integer_type(printer, attr);
  else if (attr->kind <= WEFT_TYPE_NONE)
    weft_print_builtin_type(printer, attr);
  else if (attr->kind == WEFT_ATTR_INTEGER || attr->kind == WEFT_ATTR_FLOAT)
    print_scalar(printer, attr, display);
  else if (!printer->aliases || !weft_print_alias(printer, attr))
    print_in_full(printer, attr, display);
}

void weft_print_attr(weft_printer *printer, const weft_attr *attr) { print_term(printer, attr, SHOW_TYPE); }
void weft_print_item(weft_printer *printer, const weft_attr *attr) { print_term(printer, attr, SHOW_UNLESS_IMPLIED); }
void weft_print_untyped(weft_printer *printer, const weft_attr *attr) { print_term(printer, attr, HIDE_TYPE); }
void weft_print_unaliased(weft_printer *printer, const weft_attr *attr) { print_in_full(printer, attr, SHOW_TYPE); }
