// print_type.c: prints builtin types, and the types and attributes of unregistered dialects.
#include "support/float.h"
#include "support/text.h"
#include "text/builtin/print.h"

void weft_print_types(weft_printer *printer, weft_type_list types) {
  for (uint32_t i = 0; i < types.count; i++) {
    weft_put_comma(printer, i);
    weft_print_attr(printer, types.items[i]);
  }
}

static void print_parenthesized(weft_printer *printer, weft_type_list types) {
  weft_put_char(printer, '(');
  weft_print_types(printer, types);
  weft_put_char(printer, ')');
}

void weft_print_result_types(weft_printer *printer, weft_type_list types) {
  if (types.count == 1 && !weft_attr_is(types.items[0], WEFT_TYPE_FUNCTION))
    weft_print_attr(printer, types.items[0]);
  else
    print_parenthesized(printer, types);
}

void weft_print_integer_type(weft_printer *printer, const weft_type *type) {
  weft_signedness signedness = weft_type_signedness(type);
  if (signedness != WEFT_SIGNLESS)
    weft_put_char(printer, signedness == WEFT_SIGNED ? 's' : 'u');
  weft_put_char(printer, 'i');
  weft_buffer_put_unsigned(printer->out, (uint64_t)type->number & WEFT_INTEGER_WIDTH_LIMIT);
}

// ---- Shaped types

static void print_size(weft_printer *printer, int64_t size) {
  if (size == WEFT_DYNAMIC)
    weft_put_char(printer, '?');
  else
    weft_buffer_put_signed(printer->out, size);
}

static void print_shape_and_element(weft_printer *printer, const weft_type *type) {
  if (!weft_type_is_ranked(type))
    weft_put(printer, "*x");
  weft_shape shape = weft_type_shape(type);
  for (uint32_t i = 0; i < shape.rank; i++) {
    bool is_scalable = type->kind == WEFT_TYPE_VECTOR && weft_type_scalable(type)[i];
    if (is_scalable)
      weft_put_char(printer, '[');
    print_size(printer, shape.sizes[i]);
    if (is_scalable)
      weft_put_char(printer, ']');
    weft_put_char(printer, 'x');
  }
  weft_print_attr(printer, type->type);
}

static void print_tensor(weft_printer *printer, const weft_type *type) {
  weft_put(printer, "tensor<");
  print_shape_and_element(printer, type);
  if (type->kind == WEFT_TYPE_TENSOR && weft_type_encoding(type)) {
    weft_put(printer, ", ");
    weft_print_attr(printer, weft_type_encoding(type));
  }
  weft_put_char(printer, '>');
}

static void print_memref(weft_printer *printer, const weft_type *type) {
  weft_put(printer, "memref<");
  print_shape_and_element(printer, type);
  for (uint32_t i = type->count; i-- > 0;) { // the layout, then the memory space
    if (type->children[i]) {
      weft_put(printer, ", ");
      weft_print_item(printer, type->children[i]);
    }
  }
  weft_put_char(printer, '>');
}

void weft_print_strided(weft_printer *printer, const weft_attr *layout) {
  const int64_t *strides = weft_attr_data(layout);
  weft_put(printer, "strided<[");
  for (size_t i = 0; i < layout->size / sizeof *strides; i++) {
    weft_put_comma(printer, i);
    print_size(printer, strides[i]);
  }
  weft_put_char(printer, ']');
  if (layout->number) {
    weft_put(printer, ", offset: ");
    print_size(printer, layout->number);
  }
  weft_put_char(printer, '>');
}

// ---- Opaque types and attributes

static bool is_name_character(char c) { return weft_is_alphanumeric(c) || c == '.' || c == '_'; }

// Given text that starts with '<' and ends in a NUL, returns what follows the matching '>'.
static const char *skip_angle_brackets(const char *cursor) {
  size_t depth = 0;
  bool is_quoted = false;
  do {
    char c = *cursor++;
    if (is_quoted ? c == '\\' && *cursor : c == '-' && *cursor == '>')
      cursor++;
    else if (c == '"')
      is_quoted = !is_quoted;
    else if (!is_quoted)
      depth = depth + (c == '<') - (c == '>');
  } while (depth && *cursor);
  return cursor;
}

// Whether the text is a name with at most one `<...>` after it, which can then follow the dialect's name and a dot.
static bool can_follow_dot(weft_str text) {
  const char *cursor = text.data;
  if (!weft_is_letter(*cursor))
    return false;
  while (is_name_character(*cursor))
    cursor++;
  return (*cursor == '<' ? skip_angle_brackets(cursor) : cursor) == text.data + text.size;
}

void weft_print_opaque(weft_printer *printer, const weft_attr *attr) {
  bool has_dot = can_follow_dot(weft_attr_bytes(attr));
  weft_put_char(printer, weft_attr_is_type(attr) ? '!' : '#');
  weft_buffer_put(printer->out, weft_attr_bytes(attr->children[0]));
  weft_put_char(printer, has_dot ? '.' : '<');
  weft_buffer_put(printer->out, weft_attr_bytes(attr));
  if (!has_dot)
    weft_put_char(printer, '>');
}

// ---- Any builtin type

void weft_print_builtin_type(weft_printer *printer, const weft_type *type) {
  switch (type->kind) {
  case WEFT_TYPE_INTEGER: weft_print_integer_type(printer, type); break;
  case WEFT_TYPE_INDEX: weft_put(printer, "index"); break;
  case WEFT_TYPE_FLOAT: weft_put(printer, weft_float_name((weft_float_format)type->number)); break;
  case WEFT_TYPE_NONE: weft_put(printer, "none"); break;
  case WEFT_TYPE_COMPLEX:
    weft_put(printer, "complex<");
    weft_print_attr(printer, type->type);
    weft_put_char(printer, '>');
    break;
  case WEFT_TYPE_FUNCTION:
    print_parenthesized(printer, weft_type_inputs(type));
    weft_put(printer, " -> ");
    weft_print_result_types(printer, weft_type_results(type));
    break;
  case WEFT_TYPE_TUPLE:
    weft_put(printer, "tuple<");
    weft_print_types(printer, weft_attr_children(type));
    weft_put_char(printer, '>');
    break;
  case WEFT_TYPE_VECTOR:
    weft_put(printer, "vector<");
    print_shape_and_element(printer, type);
    weft_put_char(printer, '>');
    break;
  case WEFT_TYPE_TENSOR:
  case WEFT_TYPE_UNRANKED_TENSOR: print_tensor(printer, type); break;
  case WEFT_TYPE_MEMREF:
  case WEFT_TYPE_UNRANKED_MEMREF: print_memref(printer, type); break;
  default: weft_print_opaque(printer, type); break;
  }
}
