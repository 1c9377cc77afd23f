// parse_elements.c: reads the attributes that hold many elements.
//
//   dense    ::= `dense<` literal? `>` `:` type
//   sparse   ::= `sparse<` (literal `,` literal)? `>` `:` type
//   resource ::= `dense_resource<` key `>` `:` type
//   array    ::= `array<` type (`:` numerals)? `>`
//   literal  ::= `[` literals? `]` | `(` value `,` value `)` | value
//   value    ::= numeral | string
//
// A literal comes before the type that gives it meaning, and may be most of the file. So it is read twice, with nothing
// kept for each element: first to check its syntax and find its shape, then to convert its values into their places.
// A literal that is not a list stands for every element, or is a string that holds their bytes in hexadecimal.
#include "text/builtin/parse.h"

#include "text/declared.h"

#include <inttypes.h>

// A few characters can stand for an integer of two megabytes, so the length of the text does not bound the data.
enum { DATA_LIMIT = 1 << 30 };

// The shape of a list: its length, and the shape that all its items have. NULL is the shape of an element.
typedef struct list_shape {
  int64_t length;
  const struct list_shape *items;
} list_shape;

typedef struct literal {
  const char *owner; // where its attribute starts
  weft_token first;
  const list_shape *shape;
  size_t element_count, complex_count;
} literal;

// ---- The first reading

static bool scan_value(weft_parser *parser) {
  weft_numeral numeral;
  if (weft_parser_at_number(parser) || weft_parser_at(parser, '-') || weft_parser_at_bool(parser))
    return weft_parse_numeral(parser, &numeral);
  return weft_parser_accept(parser, WEFT_TOKEN_STRING) ||
         weft_parser_unexpected(parser, "an element: a number, 'true', 'false' or a string");
}

static bool scan_element(weft_parser *parser, literal *whole) {
  whole->element_count++;
  if (!weft_parser_accept(parser, '('))
    return scan_value(parser);
  whole->complex_count++;
  return scan_value(parser) && weft_parser_expect(parser, ',', "',' between the parts of a complex number") &&
         scan_value(parser) && weft_parser_expect(parser, ')', "')' to end the complex number");
}

static bool same_shape(const list_shape *a, const list_shape *b) {
  while (a && b && a->length == b->length) {
    a = a->items;
    b = b->items;
  }
  return a == b;
}

static bool scan_item(weft_parser *parser, literal *whole, const list_shape **shape);

// Reads what follows a '['.
static bool scan_list(weft_parser *parser, literal *whole, list_shape *shape) {
  for (bool more = !weft_parser_at(parser, ']'); more; more = weft_parser_accept(parser, ',')) {
    const list_shape *item;
    if (!scan_item(parser, whole, &item))
      return false;
    if (shape->length++ == 0)
      shape->items = item;
    else if (!same_shape(shape->items, item))
      return weft_parser_error(parser, weft_parser_position(parser), "the items of this list differ in shape");
  }
  return weft_parser_expect(parser, ']', "',' or ']' in the list of elements");
}

static bool scan_item(weft_parser *parser, literal *whole, const list_shape **shape) {
  *shape = NULL;
  if (!weft_parser_at(parser, '['))
    return scan_element(parser, whole);
  list_shape *list = WEFT_NEW(parser->scratch, list_shape, 1);
  if (!list || !weft_parser_enter(parser))
    return false;
  weft_parser_advance(parser);
  bool scanned = scan_list(parser, whole, list);
  weft_parser_leave(parser);
  *shape = list;
  return scanned;
}

static bool scan_literal(weft_parser *parser, literal *whole) {
  whole->first = parser->token;
  return scan_item(parser, whole, &whole->shape);
}

// ---- The second reading

// Returns the next value at or after `cursor` in a literal that has been scanned, and moves past it.
static weft_numeral next_value(const weft_parser *parser, const char **cursor) {
  weft_numeral value = {0};
  do {
    while (**cursor == ',' || **cursor == ' ') // a short cut for the lexer
      ++*cursor;
    weft_lex(*cursor, parser->source->text.data + parser->source->text.size, &value.token);
    *cursor = value.token.text.data + value.token.text.size;
    value.negative |= value.token.kind == '-';
  } while (value.token.kind < WEFT_TOKEN_WORD);
  return value;
}

static bool check_data_size(weft_parser *parser, const char *position, size_t count, size_t size) {
  return !size || count <= DATA_LIMIT / size ||
         weft_parser_error(parser, position, "these elements are past the limit of %d bytes", DATA_LIMIT);
}

// Converts a numeral and stores its `size` bytes. `bits` is room to work in.
static bool store(weft_parser *parser, const weft_numeral *numeral, const weft_type *type, uint64_t *bits, char *place,
                  size_t size) {
  if (!weft_numeral_convert(parser, numeral, type, bits))
    return false;
  memcpy(place, bits, size);
  return true;
}

// The type of an element, or of each of its parts if it is complex.
static const weft_type *part_type(const weft_type *shaped) {
  return shaped->type->kind == WEFT_TYPE_COMPLEX ? shaped->type->type : shaped->type;
}

static const weft_attr *convert_numbers(weft_parser *parser, const literal *whole, const weft_type *type) {
  const weft_type *part = part_type(type);
  size_t count = whole->element_count + whole->complex_count, size = weft_type_storage_size(part);
  if (!check_data_size(parser, whole->owner, count, size))
    return NULL;
  uint64_t *bits = weft_parser_allocate_bits(parser, part);
  char *data = weft_arena_allocate(parser->scratch, count * size);
  if (!bits || !data)
    return NULL;
  const char *cursor = whole->first.text.data;
  for (size_t i = 0; i < count; i++) {
    weft_numeral numeral = next_value(parser, &cursor);
    if (!store(parser, &numeral, part, bits, data + i * size, size))
      return NULL;
  }
  return weft_attr_dense(parser->context, type, (weft_str){data, count * size});
}

static const weft_attr *convert_strings(weft_parser *parser, const literal *whole, const weft_type *type) {
  uint32_t count = (uint32_t)whole->element_count;
  const weft_attr **strings = WEFT_NEW(parser->scratch, const weft_attr *, count);
  if (!strings)
    return NULL;
  const char *cursor = whole->first.text.data;
  bool all_equal = count > 0;
  for (uint32_t i = 0; i < count; i++) {
    weft_token token = next_value(parser, &cursor).token;
    if (token.kind != WEFT_TOKEN_STRING)
      return weft_parser_reject(parser, whole->owner, "elements of type '%s' must be written as strings",
                                weft_attr_text(parser->context, type->type));
    weft_str text = weft_parser_unquote(parser, token.text);
    if (!text.data || !(strings[i] = weft_attr_string(parser->context, text)))
      return NULL;
    all_equal &= strings[i] == strings[0];
  }
  weft_attr_parts parts = {.kind = WEFT_ATTR_DENSE_STRINGS, .type = type, .children = {strings, all_equal ? 1 : count}};
  return weft_attr_intern(parser->context, &parts);
}

// ---- Hexadecimal data

static const weft_attr *reject_hex_size(weft_parser *parser, const literal *whole, const weft_type *type, size_t size) {
  return weft_parser_reject(parser, whole->owner, "%zu bytes are neither one element nor all the elements of '%s'",
                            size, weft_attr_text(parser->context, type));
}

// One-bit elements are packed eight to a byte, lowest first. A byte of all zeros or all ones stands for every element.
static const weft_attr *unpack_bits(weft_parser *parser, const literal *whole, const weft_type *type, weft_str packed) {
  int64_t count = weft_type_element_count(type);
  if (packed.size == 1 && (count == 1 || packed.data[0] == '\0' || packed.data[0] == '\xff'))
    return weft_attr_dense(parser->context, type, (weft_str){packed.data[0] ? "\1" : "\0", 1});
  if (count < 0 || packed.size != ((uint64_t)count + 7) / 8)
    return reject_hex_size(parser, whole, type, packed.size);
  char *data = weft_arena_allocate(parser->scratch, (size_t)count);
  if (!data)
    return NULL;
  for (int64_t i = 0; i < count; i++)
    data[i] = (char)((unsigned char)packed.data[i / 8] >> i % 8 & 1);
  return weft_attr_dense(parser->context, type, (weft_str){data, (size_t)count});
}

// Clears the bits above the width of each value.
static void clear_padding(char *data, size_t size, const weft_type *part) {
  size_t step = weft_type_storage_size(part);
  uint32_t used = weft_type_width(part) % 8;
  for (size_t i = step - 1; used && i < size; i += step)
    data[i] = (char)(data[i] & ((1 << used) - 1));
}

static const weft_attr *convert_hex(weft_parser *parser, const literal *whole, const weft_type *type) {
  weft_str data = weft_parser_decode_hex(parser, whole->first);
  if (!data.data)
    return NULL;
  if (weft_type_width(type->type) == 1)
    return unpack_bits(parser, whole, type, data);
  size_t size = weft_type_storage_size(type->type);
  bool is_whole = size && data.size % size == 0 && (int64_t)(data.size / size) == weft_type_element_count(type);
  if (!is_whole && data.size != size)
    return reject_hex_size(parser, whole, type, data.size);
  clear_padding((char *)data.data, data.size, part_type(type));
  return weft_attr_dense(parser->context, type, data);
}

// ---- Dense elements

static bool has_shape(const list_shape *list, weft_shape shape) {
  uint32_t rank = 0;
  for (; list && rank < shape.rank && list->length == shape.sizes[rank]; list = list->items)
    rank++;
  return !list && rank == shape.rank;
}

// Returns the dense attribute that a literal denotes, given a type with a static shape.
static const weft_attr *convert_literal(weft_parser *parser, const literal *whole, const weft_type *type) {
  if (!type)
    return NULL;
  if (whole->shape ? !has_shape(whole->shape, weft_type_shape(type))
                   : !whole->element_count && weft_type_element_count(type) != 0)
    return weft_parser_reject(parser, whole->owner, "these elements do not have the shape of '%s'",
                              weft_attr_text(parser->context, type));
  const weft_type *part = part_type(type);
  bool is_numeric = part->kind == WEFT_TYPE_INTEGER || part->kind == WEFT_TYPE_INDEX || part->kind == WEFT_TYPE_FLOAT;
  if (is_numeric && whole->first.kind == WEFT_TOKEN_STRING)
    return convert_hex(parser, whole, type);
  bool is_complex = part != type->type;
  if (whole->complex_count != (is_complex ? whole->element_count : 0))
    return weft_parser_reject(parser, whole->owner, "elements of type '%s' %s be written as (real, imaginary)",
                              weft_attr_text(parser->context, type->type), is_complex ? "must" : "cannot");
  return is_numeric ? convert_numbers(parser, whole, type) : convert_strings(parser, whole, type);
}

// Reads the `> : type` that ends an attribute, or just the '>' if `type` is given.
static const weft_type *parse_closing_type(weft_parser *parser, const weft_type *type) {
  const char *position = weft_parser_position(parser);
  if (!weft_parser_expect(parser, '>', "'>' to end the elements"))
    return NULL;
  if (type)
    return weft_parser_check_implied_tensor(parser, type, position) ? type : NULL;
  return weft_parser_expect(parser, ':', "':' and the type of the elements") ? weft_parse_type(parser) : NULL;
}

static bool is_static(const weft_type *type) {
  if (!weft_type_is_ranked(type))
    return false;
  weft_shape shape = weft_type_shape(type);
  for (uint32_t i = 0; i < shape.rank; i++)
    if (shape.sizes[i] == WEFT_DYNAMIC)
      return false;
  return true;
}

static const weft_type *parse_static_type(weft_parser *parser, const weft_type *type, const char *position) {
  type = parse_closing_type(parser, type);
  if (type && !is_static(type))
    return weft_parser_reject(parser, position, "elements need a vector, tensor or memref of static shape, not '%s'",
                              weft_attr_text(parser->context, type));
  return type;
}

const weft_attr *weft_parse_dense(weft_parser *parser, const weft_type *type) {
  literal whole = {.owner = weft_parser_position(parser)};
  if (!weft_parser_open(parser) || (!weft_parser_at(parser, '>') && !scan_literal(parser, &whole)))
    return NULL;
  return convert_literal(parser, &whole, parse_static_type(parser, type, whole.owner));
}

const weft_attr *weft_parse_dense_resource(weft_parser *parser, const weft_type *type) {
  weft_attr_parts parts = {.kind = WEFT_ATTR_RESOURCE};
  if (!weft_parser_open(parser) || !weft_parse_resource_key(parser, &parts.bytes))
    return NULL;
  const char *position = weft_parser_position(parser);
  parts.type = parse_closing_type(parser, type);
  if (parts.type && !weft_type_is_shaped(parts.type))
    return weft_parser_reject(parser, position, "a resource needs a vector, tensor or memref type, not '%s'",
                              weft_attr_text(parser->context, parts.type));
  return parts.type ? weft_attr_intern(parser->context, &parts) : NULL;
}

// ---- Sparse elements

// The indices are a row of coordinates for each value. Rank 1 may do without the rows, and one number is one row.
static const weft_attr *convert_indices(weft_parser *parser, const literal *indices, const weft_type *type) {
  const list_shape *list = indices->shape;
  int64_t sizes[] = {list ? list->length : (int64_t)indices->element_count, weft_type_shape(type).rank};
  weft_shape shape = {sizes, list && !list->items && sizes[1] == 1 ? 1 : 2};
  if (indices->first.kind == WEFT_TOKEN_STRING)
    return weft_parser_reject(parser, indices->first.text.data, "sparse indices cannot be written as a string");
  if (list && !has_shape(list, shape))
    return weft_parser_reject(parser, indices->owner, "each sparse index must be a list of %" PRId64 " coordinates",
                              sizes[1]);
  const weft_type *coordinate = weft_type_integer(parser->context, 64, WEFT_SIGNLESS);
  return convert_literal(parser, indices, weft_type_tensor(parser->context, shape, coordinate, NULL));
}

static const weft_attr *convert_values(weft_parser *parser, const literal *values, const weft_type *type,
                                       int64_t count) {
  weft_shape shape = {&count, 1};
  if (values->shape && !has_shape(values->shape, shape))
    return weft_parser_reject(parser, values->owner, "expected a list of %" PRId64 " values, one for each sparse index",
                              count);
  return convert_literal(parser, values, weft_type_tensor(parser->context, shape, type->type, NULL));
}

static bool check_bounds(weft_parser *parser, const weft_attr *indices, const weft_type *type, const char *position) {
  weft_shape shape = weft_type_shape(type);
  for (size_t i = 0, count = weft_attr_length(indices); i < count; i++) {
    int64_t coordinate = weft_attr_int_item(indices, i);
    if (coordinate < 0 || coordinate >= shape.sizes[i % shape.rank])
      return weft_parser_error(parser, position, "coordinate %" PRId64 " of sparse index %zu is outside '%s'",
                               coordinate, i / shape.rank, weft_attr_text(parser->context, type));
  }
  return true;
}

const weft_attr *weft_parse_sparse(weft_parser *parser, const weft_type *type) {
  const char *position = weft_parser_position(parser);
  literal indices = {.owner = position}, values = {.owner = position};
  if (!weft_parser_open(parser))
    return NULL;
  if (!weft_parser_at(parser, '>') &&
      !(scan_literal(parser, &indices) && weft_parser_expect(parser, ',', "',' between the indices and the values") &&
        scan_literal(parser, &values)))
    return NULL;
  const weft_attr *children[2];
  if (!(type = parse_static_type(parser, type, position)) || !(children[0] = convert_indices(parser, &indices, type)) ||
      !(children[1] = convert_values(parser, &values, type, weft_type_shape(children[0]->type).sizes[0])) ||
      !check_bounds(parser, children[0], type, position))
    return NULL;
  weft_attr_parts parts = {.kind = WEFT_ATTR_SPARSE, .type = type, .children = {children, 2}};
  return weft_attr_intern(parser->context, &parts);
}

// ---- Dense arrays

static const weft_type *parse_array_element_type(weft_parser *parser) {
  const char *position = weft_parser_position(parser);
  const weft_type *type = weft_parse_type(parser);
  if (type && !weft_type_is_array_item(type))
    return weft_parser_reject(parser, position, WEFT_ARRAY_ITEMS ", not '%s'", weft_attr_text(parser->context, type));
  return type;
}

// Reads the items of a dense array into the number and bytes of `array`.
static bool parse_array_items(weft_parser *parser, weft_attr_parts *array) {
  size_t size = weft_type_storage_size(array->type);
  uint64_t *bits = weft_parser_allocate_bits(parser, array->type);
  char *data = NULL;
  uint32_t count = 0, capacity = 0;
  do {
    if (weft_type_width(array->type) == 1 && !weft_parser_at_bool(parser))
      return weft_parser_unexpected(parser, "'true' or 'false'");
    if (count == capacity && !(check_data_size(parser, weft_parser_position(parser), (size_t)count + 1, size) &&
                               weft_arena_grow(parser->scratch, &data, &capacity, size)))
      return false;
    weft_numeral numeral;
    if (!bits || !weft_parse_numeral(parser, &numeral) ||
        !store(parser, &numeral, array->type, bits, data + count++ * size, size))
      return false;
  } while (weft_parser_accept(parser, ','));
  array->number = count;
  array->bytes = (weft_str){data, count * size};
  return true;
}

const weft_attr *weft_parse_dense_array(weft_parser *parser, const weft_type *unused) {
  (void)unused;
  weft_attr_parts array = {.kind = WEFT_ATTR_DENSE_ARRAY};
  if (!weft_parser_open(parser) || !(array.type = parse_array_element_type(parser)))
    return NULL;
  if (!weft_parser_accept(parser, '>') &&
      !(weft_parser_expect(parser, ':', "':' or '>' after the type of a dense array") &&
        parse_array_items(parser, &array) && weft_parser_expect(parser, '>', "',' or '>' in the dense array")))
    return NULL;
  return weft_attr_intern(parser->context, &array);
}
