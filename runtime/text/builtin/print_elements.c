// print_elements.c: prints dense, sparse and resource elements, and dense arrays.
//
// Dense elements have three forms: one element if all are equal (a splat), nested lists if they are few, and their
// bytes in hexadecimal if they are many. The work is bounded by the data that is stored, never by the shape.
#include "text/builtin/print.h"

enum { MOST_LISTED_NUMBERS = 100 };

static bool is_splat(const weft_attr *dense) {
  if (dense->kind == WEFT_ATTR_DENSE_STRINGS)
    return dense->count == 1;
  return dense->size && dense->size == weft_type_storage_size(dense->type->type);
}

static void print_element(weft_printer *printer, const weft_attr *dense, size_t index) {
  if (dense->kind == WEFT_ATTR_DENSE_STRINGS) {
    weft_print_string(printer, weft_attr_bytes(dense->children[index]));
    return;
  }
  const weft_type *element = dense->type->type;
  size_t size = weft_type_storage_size(element);
  const char *bytes = weft_attr_bytes(dense).data + index * size;
  if (element->kind != WEFT_TYPE_COMPLEX) {
    weft_print_value(printer, element, bytes);
    return;
  }
  weft_put_char(printer, '(');
  weft_print_value(printer, element->type, bytes);
  weft_put_char(printer, ',');
  weft_print_value(printer, element->type, bytes + size / 2);
  weft_put_char(printer, ')');
}

// How many of the nested lists end just before the element at `index`; as many start there.
static size_t count_boundaries(weft_shape shape, size_t index) {
  size_t count = 0;
  for (uint32_t i = shape.rank; i-- > 0 && index % (size_t)shape.sizes[i] == 0; count++)
    index /= (size_t)shape.sizes[i];
  return count;
}

static void print_lists(weft_printer *printer, const weft_attr *dense, size_t count) {
  weft_shape shape = weft_type_shape(dense->type);
  size_t brackets = shape.rank;
  for (size_t i = 0; i < count; i++) {
    weft_put_comma(printer, i);
    weft_buffer_put_repeated(printer->out, '[', brackets);
    print_element(printer, dense, i);
    brackets = count_boundaries(shape, i + 1);
    weft_buffer_put_repeated(printer->out, ']', brackets);
  }
}

// One-bit elements go eight to a byte, lowest first.
static void print_packed_bits(weft_printer *printer, weft_str bits) {
  for (size_t start = 0; start < bits.size; start += 8) {
    unsigned char byte = 0;
    for (size_t i = 0; i < 8 && start + i < bits.size; i++)
      byte |= (unsigned char)(bits.data[start + i] << i);
    weft_buffer_put_hex(printer->out, &byte, 1);
  }
}

static void print_hex(weft_printer *printer, const weft_attr *dense) {
  weft_put(printer, "\"0x");
  if (weft_type_width(dense->type->type) == 1)
    print_packed_bits(printer, weft_attr_bytes(dense));
  else
    weft_buffer_put_hex(printer->out, weft_attr_data(dense), dense->size);
  weft_put_char(printer, '"');
}

static void print_literal(weft_printer *printer, const weft_attr *dense) {
  uint64_t count = (uint64_t)weft_type_element_count(dense->type);
  if (is_splat(dense))
    print_element(printer, dense, 0);
  else if (dense->kind == WEFT_ATTR_DENSE && count > MOST_LISTED_NUMBERS)
    print_hex(printer, dense);
  else
    print_lists(printer, dense, (size_t)count);
}

// ---- Sparse elements

static void print_index_rows(weft_printer *printer, const weft_attr *indices) {
  weft_shape shape = weft_type_shape(indices->type);
  bool has_rows = shape.rank == 2;
  size_t row_size = has_rows ? (size_t)shape.sizes[1] : 1;
  weft_put_char(printer, '[');
  for (size_t row = 0; row < (size_t)shape.sizes[0]; row++) {
    weft_put_comma(printer, row);
    weft_put(printer, has_rows ? "[" : "");
    for (size_t i = 0; i < row_size; i++) {
      weft_put_comma(printer, i);
      weft_buffer_put_signed(printer->out, weft_attr_int_item(indices, row * row_size + i));
    }
    weft_put(printer, has_rows ? "]" : "");
  }
  weft_put_char(printer, ']');
}

// A lone number is read as a single index, so it can stand for several only if their values are all the same.
static void print_sparse_literals(weft_printer *printer, const weft_attr *indices, const weft_attr *values) {
  if (weft_type_element_count(values->type) == 0)
    return;
  if (is_splat(indices) && is_splat(values))
    print_element(printer, indices, 0);
  else
    print_index_rows(printer, indices);
  weft_put(printer, ", ");
  print_literal(printer, values);
}

// ---- Any elements

static bool is_elided(const weft_printer *printer, const weft_attr *attr) {
  if (!printer->options.elides_elements || attr->kind == WEFT_ATTR_RESOURCE)
    return false;
  if (attr->kind == WEFT_ATTR_SPARSE)
    return is_elided(printer, attr->children[0]) || is_elided(printer, attr->children[1]);
  return !is_splat(attr) && (uint64_t)weft_type_element_count(attr->type) > printer->options.most_elements;
}

void weft_print_elements(weft_printer *printer, const weft_attr *attr) {
  if (is_elided(printer, attr)) {
    weft_put(printer, "dense_resource<__elided__");
  } else if (attr->kind == WEFT_ATTR_RESOURCE) {
    weft_put(printer, "dense_resource<");
    weft_print_name(printer, weft_attr_bytes(attr));
    weft_printer_use_resource(printer, attr);
  } else if (attr->kind == WEFT_ATTR_SPARSE) {
    weft_put(printer, "sparse<");
    print_sparse_literals(printer, attr->children[0], attr->children[1]);
  } else {
    weft_put(printer, "dense<");
    print_literal(printer, attr);
  }
  weft_put_char(printer, '>');
}

void weft_print_dense_array(weft_printer *printer, const weft_attr *array) {
  size_t size = weft_type_storage_size(array->type);
  weft_put(printer, "array<");
  weft_print_attr(printer, array->type);
  for (size_t i = 0; i < (size_t)array->number; i++) {
    weft_put_char(printer, i ? ',' : ':');
    weft_put_char(printer, ' ');
    weft_print_value(printer, array->type, weft_attr_bytes(array).data + i * size);
  }
  weft_put_char(printer, '>');
}
