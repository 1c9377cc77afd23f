// parse_shaped.c: reads vector, tensor and memref types, and the strided layout.
//
//   vector  ::= `vector<` ((size | `[` size `]`) `x`)* type `>`
//   tensor  ::= `tensor<` shape type (`,` encoding)? `>`
//   memref  ::= `memref<` shape type (`,` layout)? (`,` memory-space)? `>`
//   shape   ::= `*x` | ((size | `?`) `x`)*
//   strided ::= `strided<[` strides `]` (`, offset:` stride)? `>`
//
// A shape does not fall into tokens: `4x8xf32` lexes as 4 and a word, and `0xf32` as one number. So sizes and the `x`
// after them are read as characters, and the lexer resumes behind them.
#include "ir/affine.h"
#include "ir/layout.h"
#include "support/text.h"
#include "text/builtin/parse.h"

#define SCALAR_KINDS                                                                                                   \
  (WEFT_KIND_BIT(WEFT_TYPE_INTEGER) | WEFT_KIND_BIT(WEFT_TYPE_INDEX) | WEFT_KIND_BIT(WEFT_TYPE_FLOAT))
#define VECTOR_ELEMENTS (SCALAR_KINDS | WEFT_KIND_BIT(WEFT_TYPE_DIALECT))
#define SHARED_ELEMENTS (VECTOR_ELEMENTS | WEFT_KIND_BIT(WEFT_TYPE_COMPLEX) | WEFT_KIND_BIT(WEFT_TYPE_VECTOR))
#define TENSOR_ELEMENTS (SHARED_ELEMENTS | WEFT_KIND_BIT(WEFT_TYPE_OPAQUE))
#define MEMREF_ELEMENTS (SHARED_ELEMENTS | WEFT_KIND_BIT(WEFT_TYPE_MEMREF) | WEFT_KIND_BIT(WEFT_TYPE_UNRANKED_MEMREF))
#define MEMORY_SPACES                                                                                                  \
  (WEFT_KIND_BIT(WEFT_ATTR_INTEGER) | WEFT_KIND_BIT(WEFT_ATTR_STRING) | WEFT_KIND_BIT(WEFT_ATTR_DICT) |                \
   WEFT_KIND_BIT(WEFT_ATTR_DIALECT))

typedef WEFT_VECTOR(int64_t) size_vector;

// A shaped type, as far as it has been read.
typedef struct shaped {
  const char *position, *element_position;
  bool is_unranked;
  size_vector sizes;
  const weft_type *element;
  const weft_attr *layout, *space;
} shaped;

static weft_shape shape_of(const shaped *type) { return (weft_shape){type->sizes.items, type->sizes.count}; }

// ---- Shapes

// Takes the `x` at or after `cursor`. Lexing it as part of a word would scan the rest of the shape at every size.
static bool take_x(weft_parser *parser, const char *cursor) {
  if (*cursor != 'x') {
    weft_parser_resume_at(parser, cursor);
    cursor = weft_parser_position(parser);
    if (*cursor != 'x')
      return weft_parser_expected(parser, "'x' after a dimension");
  }
  weft_parser_resume_at(parser, cursor + 1);
  return true;
}

// Appends the size that starts the current token, a number or `?`, and returns where it ends; NULL on failure.
static const char *scan_size(weft_parser *parser, size_vector *sizes) {
  const char *start = weft_parser_position(parser), *cursor = start;
  if (weft_parser_at(parser, '?'))
    return WEFT_PUSH(parser->scratch, *sizes, WEFT_DYNAMIC) ? start + 1 : NULL;
  int64_t size = 0;
  for (; weft_is_digit(*cursor); cursor++) {
    if (size > (INT64_MAX - (*cursor - '0')) / 10) {
      weft_parser_report(parser, start, "this dimension does not fit in a signed 64-bit integer");
      return NULL;
    }
    size = size * 10 + (*cursor - '0');
  }
  return WEFT_PUSH(parser->scratch, *sizes, size) ? cursor : NULL;
}

const weft_attr *weft_parse_static_sizes(weft_parser *parser) {
  size_vector sizes = {0};
  do {
    const char *end = weft_parser_at(parser, WEFT_TOKEN_INTEGER) ? scan_size(parser, &sizes) : NULL;
    if (!end && !parser->failed)
      weft_parser_expected_here(parser, "a size");
    if (!end || !take_x(parser, end))
      return NULL;
  } while (weft_parser_at(parser, WEFT_TOKEN_INTEGER));
  weft_attr_parts parts = {WEFT_ATTR_DENSE_ARRAY,
                           {sizes.count},
                           weft_type_integer(parser->context, 64, WEFT_SIGNLESS),
                           .bytes = {(const char *)sizes.items, sizes.count * sizeof *sizes.items}};
  return parts.type ? weft_attr_intern(parser->context, &parts) : NULL;
}

static bool parse_element(weft_parser *parser, shaped *type) {
  type->element_position = weft_parser_position(parser);
  type->element = weft_parse_type(parser);
  return type->element != NULL;
}

// Reads a tensor or memref up to the end of its element type.
static bool parse_shape_and_element(weft_parser *parser, shaped *type) {
  *type = (shaped){.position = weft_parser_position(parser)};
  if (!weft_parser_open(parser))
    return false;
  type->is_unranked = weft_parser_at(parser, '*');
  if (type->is_unranked)
    return take_x(parser, weft_parser_position(parser) + 1) && parse_element(parser, type);
  while (weft_parser_at(parser, WEFT_TOKEN_INTEGER) || weft_parser_at(parser, '?')) {
    const char *end = scan_size(parser, &type->sizes);
    if (!end || !take_x(parser, end))
      return false;
  }
  return parse_element(parser, type);
}

static bool check_element(weft_parser *parser, const weft_type *element, uint64_t kinds, const char *container,
                          const char *position) {
  return (kinds & WEFT_KIND_BIT(element->kind)) ||
         weft_parser_error(parser, position, "a %s cannot have elements of type '%s'", container,
                           weft_attr_text(parser->context, element));
}

bool weft_parser_check_implied_tensor(weft_parser *parser, const weft_type *type, const char *position) {
  return type->kind != WEFT_TYPE_TENSOR || check_element(parser, type->type, TENSOR_ELEMENTS, "tensor", position);
}

// ---- Vectors and tensors

// Reads `4x` or `[4]x`.
static bool parse_vector_dimension(weft_parser *parser, size_vector *sizes) {
  bool is_scalable = weft_parser_accept(parser, '[');
  if (!weft_parser_at(parser, WEFT_TOKEN_INTEGER))
    return weft_parser_unexpected(parser, "the size of a scalable dimension");
  const char *end = scan_size(parser, sizes);
  if (!end || !is_scalable)
    return end && take_x(parser, end);
  weft_parser_resume_at(parser, end);
  if (!weft_parser_at(parser, ']'))
    return weft_parser_expected(parser, "']' to end the scalable dimension");
  return take_x(parser, weft_parser_position(parser) + 1);
}

const weft_type *weft_parse_vector(weft_parser *parser, const weft_type *unused) {
  (void)unused;
  shaped type = {.position = weft_parser_position(parser)};
  WEFT_VECTOR(bool) scalable = {0};
  if (!weft_parser_open(parser))
    return NULL;
  while (weft_parser_at(parser, WEFT_TOKEN_INTEGER) || weft_parser_at(parser, '['))
    if (!WEFT_PUSH(parser->scratch, scalable, weft_parser_at(parser, '[')) ||
        !parse_vector_dimension(parser, &type.sizes))
      return NULL;
  if (weft_parser_at(parser, '?') || weft_parser_at(parser, '*'))
    return weft_parser_missing(parser, "a fixed size: the shape of a vector cannot be dynamic");
  if (!parse_element(parser, &type) || !weft_parser_expect(parser, '>', "'>' to end the vector type") ||
      !check_element(parser, type.element, VECTOR_ELEMENTS, "vector", type.position))
    return NULL;
  for (uint32_t i = 0; i < type.sizes.count; i++)
    if (type.sizes.items[i] == 0)
      return weft_parser_reject(parser, type.position, "a vector cannot have a dimension of size 0");
  return weft_type_vector(parser->context, shape_of(&type), scalable.items, type.element);
}

const weft_type *weft_parse_tensor(weft_parser *parser, const weft_type *unused) {
  (void)unused;
  shaped type;
  if (!parse_shape_and_element(parser, &type))
    return NULL;
  const weft_attr *encoding = NULL;
  if (weft_parser_accept(parser, ',') && weft_parser_at_attr(parser) && !(encoding = weft_parse_attr(parser, NULL)))
    return NULL;
  if (!weft_parser_expect(parser, '>', "'>' to end the tensor type") ||
      !check_element(parser, type.element, TENSOR_ELEMENTS, "tensor", type.element_position))
    return NULL;
  if (!type.is_unranked)
    return weft_type_tensor(parser->context, shape_of(&type), type.element, encoding);
  if (encoding)
    return weft_parser_reject(parser, weft_parser_position(parser), "an unranked tensor cannot have an encoding");
  return weft_type_unranked_tensor(parser->context, type.element);
}

// ---- Memrefs

// Reads an attribute, whose kind tells whether it is the layout or the memory space.
static bool parse_layout_or_space(weft_parser *parser, shaped *type) {
  const weft_attr *attr = weft_parse_attr(parser, NULL);
  if (!attr)
    return false;
  const char *position = weft_parser_position(parser);
  bool is_layout = attr->kind == WEFT_ATTR_AFFINE_MAP || attr->kind == WEFT_ATTR_STRIDED;
  if (is_layout && type->is_unranked)
    return weft_parser_error(parser, position, "an unranked memref cannot have a layout");
  if (is_layout && type->space)
    return weft_parser_error(parser, position, "the layout of a memref goes before its memory space");
  const weft_attr **part = is_layout ? &type->layout : &type->space;
  if (*part)
    return weft_parser_error(parser, position, "a memref has only one %s", is_layout ? "layout" : "memory space");
  *part = attr;
  return true;
}

static bool check_layout(weft_parser *parser, const shaped *type) {
  uint32_t rank = type->layout->kind == WEFT_ATTR_STRIDED ? (uint32_t)(type->layout->size / sizeof(int64_t))
                                                          : weft_affine_dimension_count(type->layout);
  return rank == type->sizes.count ||
         weft_parser_error(parser, type->position, "this memref has rank %u, but its layout is for rank %u",
                           type->sizes.count, rank);
}

static bool check_space(weft_parser *parser, const shaped *type) {
  return (MEMORY_SPACES & WEFT_KIND_BIT(type->space->kind)) ||
         weft_parser_error(parser, type->position,
                           "a memory space must be an integer, a string, a dictionary or an attribute of a registered "
                           "dialect, not '%s'",
                           weft_attr_text(parser->context, type->space));
}

const weft_type *weft_parse_memref(weft_parser *parser, const weft_type *unused) {
  (void)unused;
  shaped type;
  if (!parse_shape_and_element(parser, &type) ||
      !check_element(parser, type.element, MEMREF_ELEMENTS, "memref", type.element_position))
    return NULL;
  while (weft_parser_accept(parser, ','))
    if (!parse_layout_or_space(parser, &type))
      return NULL;
  if (!weft_parser_expect(parser, '>', "',' or '>' in the memref type") ||
      (type.layout && !check_layout(parser, &type)) || (type.space && !check_space(parser, &type)))
    return NULL;
  if (type.is_unranked)
    return weft_type_unranked_memref(parser->context, type.element, type.space);
  if (weft_attr_is(type.layout, WEFT_ATTR_AFFINE_MAP) && weft_affine_map_is_identity(type.layout))
    type.layout = NULL;
  return weft_type_memref(parser->context, shape_of(&type), type.element, type.layout, type.space);
}

// ---- Strided layouts

static bool parse_stride(weft_parser *parser, int64_t *stride) {
  *stride = WEFT_DYNAMIC;
  if (weft_parser_accept(parser, '?'))
    return true;
  const char *position = weft_parser_position(parser);
  bool negative = weft_parser_accept(parser, '-');
  if (!weft_parser_at(parser, WEFT_TOKEN_INTEGER))
    return weft_parser_error(parser, position, "expected an integer or '?'");
  uint64_t magnitude;
  if (!weft_parse_natural(parser, INT64_MAX, "a stride or offset", &magnitude))
    return false;
  *stride = negative ? -(int64_t)magnitude : (int64_t)magnitude;
  return true;
}

static bool parse_strides(weft_parser *parser, size_vector *strides) {
  if (!weft_parser_expect(parser, '[', "'[' to start the strides"))
    return false;
  if (weft_parser_accept(parser, ']'))
    return true;
  do {
    int64_t stride;
    if (!parse_stride(parser, &stride) || !WEFT_PUSH(parser->scratch, *strides, stride))
      return false;
  } while (weft_parser_accept(parser, ','));
  return weft_parser_expect(parser, ']', "',' or ']' in the strides");
}

static bool parse_offset(weft_parser *parser, int64_t *offset) {
  if (!weft_parser_accept_word(parser, "offset"))
    return weft_parser_expected(parser, "'offset' after the strides");
  return weft_parser_expect(parser, ':', "':' after 'offset'") && parse_stride(parser, offset);
}

const weft_attr *weft_parse_strided(weft_parser *parser, const weft_type *unused) {
  (void)unused;
  size_vector strides = {0};
  weft_attr_parts parts = {.kind = WEFT_ATTR_STRIDED};
  if (!weft_parser_open(parser) || !parse_strides(parser, &strides) ||
      (weft_parser_accept(parser, ',') && !parse_offset(parser, &parts.number)) ||
      !weft_parser_expect(parser, '>', "'>' to end the strided layout"))
    return NULL;
  parts.bytes = (weft_str){(const char *)strides.items, strides.count * sizeof *strides.items};
  return weft_attr_intern(parser->context, &parts);
}
