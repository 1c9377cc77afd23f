// attr.h: types and attributes.
//
// Both are immutable terms, interned in a context, so equal terms are the same pointer. A type is an attribute too, and
// stands for itself where MLIR would wrap it in a TypeAttr. Every term has the same four parts (a number, a type,
// children and bytes), so code that searches or rebuilds terms needs no case for each kind. The list of kinds says
// what the parts mean.
//
// A constructor returns NULL if memory runs out or if a part that it requires is NULL, so calls can be nested and
// checked once. It trusts its other arguments: the parser is what checks text.
#ifndef WEFT_ATTR_H
#define WEFT_ATTR_H

#include "weft/context.h"

typedef enum weft_attr_kind {
  WEFT_TYPE_INTEGER,         // number: width + (signedness << 24)
  WEFT_TYPE_INDEX,           //
  WEFT_TYPE_FLOAT,           // number: a weft_float_format
  WEFT_TYPE_NONE,            //
  WEFT_TYPE_COMPLEX,         // type: element
  WEFT_TYPE_FUNCTION,        // children: inputs, then results; number: how many inputs
  WEFT_TYPE_TUPLE,           // children: elements
  WEFT_TYPE_VECTOR,          // type: element; number: rank; bytes: int64_t sizes, then a bool "scalable" for each
  WEFT_TYPE_TENSOR,          // type: element; number: rank; bytes: int64_t sizes; children: encoding or NULL
  WEFT_TYPE_MEMREF,          // as a tensor; children: memory space or NULL, layout or NULL for the identity
  WEFT_TYPE_UNRANKED_TENSOR, // type: element
  WEFT_TYPE_UNRANKED_MEMREF, // type: element; children: memory space or NULL
  WEFT_TYPE_OPAQUE,          // of an unregistered dialect; children: the dialect's name; bytes: the text after it
  WEFT_TYPE_DIALECT,         // declared in a .def; info; children: parameters, NULL where an optional one is absent

  WEFT_ATTR_UNIT,          //
  WEFT_ATTR_INTEGER,       // type; bytes: uint64_t words, lowest first, zero above the width
  WEFT_ATTR_FLOAT,         // type; bytes: the bit pattern, stored as an integer's
  WEFT_ATTR_STRING,        // bytes; type or NULL
  WEFT_ATTR_ARRAY,         // children
  WEFT_ATTR_DICT,          // children: name, value, name, value..., sorted by name
  WEFT_ATTR_SYMBOL,        // children: the names of the path, outermost first
  WEFT_ATTR_DENSE_ARRAY,   // type: element; number: how many; bytes: elements (see weft_type_storage_size)
  WEFT_ATTR_DENSE,         // type: shaped; bytes: elements, or just one if all are equal
  WEFT_ATTR_DENSE_STRINGS, // type: shaped; children: strings, or just one if all are equal
  WEFT_ATTR_SPARSE,        // type: shaped; children: dense indices, dense values
  WEFT_ATTR_RESOURCE,      // type: shaped; bytes: the key of a blob
  WEFT_ATTR_AFFINE_EXPR,   // a part of the next two; see ir/affine.h
  WEFT_ATTR_AFFINE_MAP,    // children: results; number: dimensions + (symbols << 32)
  WEFT_ATTR_AFFINE_SET,    // children: constraints; number: as a map's; bytes: a bool "is an equality" for each
  WEFT_ATTR_STRIDED,       // number: offset; bytes: int64_t strides
  WEFT_ATTR_DISTINCT,      // children: the attribute referred to; number: its identity
  WEFT_ATTR_OPAQUE,        // as WEFT_TYPE_OPAQUE; type or NULL
  WEFT_ATTR_DIALECT,       // as WEFT_TYPE_DIALECT

  WEFT_ATTR_LOC_UNKNOWN,  //
  WEFT_ATTR_LOC_FILE,     // children: file name; bytes: uint32_t line, column, end line, end column
  WEFT_ATTR_LOC_NAME,     // children: name, location
  WEFT_ATTR_LOC_CALLSITE, // children: callee, caller
  WEFT_ATTR_LOC_FUSED,    // children: metadata or NULL, then locations
} weft_attr_kind;

typedef struct weft_attr_info weft_attr_info;
typedef struct weft_attr weft_attr, weft_type;

struct weft_attr {
  uint64_t kinds;  // bit k: a term of kind k is this one or inside it, so that a search can skip the rest
  uint8_t kind;    // a weft_attr_kind
  uint16_t depth;  // of nesting, from 1; it saturates
  uint32_t weight; // how many terms it has when written out in full; it saturates
  uint32_t count;  // of children
  uint32_t size;   // of the bytes, which follow the children and are followed by a NUL
  union {
    int64_t number;
    const weft_attr_info *info;
  };
  const weft_type *type;
  const weft_attr *children[];
};

#define WEFT_KIND_BIT(kind) (UINT64_C(1) << (kind))

typedef struct weft_attr_list {
  const weft_attr *const *items;
  uint32_t count;
} weft_attr_list, weft_type_list;

// The parts of a term that is to be interned.
typedef struct weft_attr_parts {
  weft_attr_kind kind;
  union {
    int64_t number;
    const weft_attr_info *info;
  };
  const weft_type *type;
  weft_attr_list children;
  weft_str bytes;
} weft_attr_parts;

// The constructor behind all the others. The parts must already be in the form that the list of kinds describes.
const weft_attr *weft_attr_intern(weft_context *context, const weft_attr_parts *parts);

static inline const void *weft_attr_data(const weft_attr *attr) { return attr->children + attr->count; }
static inline weft_str weft_attr_bytes(const weft_attr *attr) {
  return (weft_str){(const char *)weft_attr_data(attr), attr->size};
}
static inline weft_attr_list weft_attr_children(const weft_attr *attr) {
  return (weft_attr_list){attr->children, attr->count};
}
static inline weft_attr_parts weft_attr_parts_of(const weft_attr *attr) {
  return (weft_attr_parts){
      (weft_attr_kind)attr->kind, {attr->number}, attr->type, weft_attr_children(attr), weft_attr_bytes(attr)};
}
static inline bool weft_attr_is(const weft_attr *attr, weft_attr_kind kind) { return attr && attr->kind == kind; }
static inline bool weft_attr_is_type(const weft_attr *attr) { return attr->kind <= WEFT_TYPE_DIALECT; }
static inline bool weft_attr_is_loc(const weft_attr *attr) { return attr->kind >= WEFT_ATTR_LOC_UNKNOWN; }
// Whether `attr` is an instance of a type or attribute declared in a .def.
static inline bool weft_attr_is_a(const weft_attr *attr, const weft_attr_info *info) {
  return (weft_attr_is(attr, WEFT_TYPE_DIALECT) || weft_attr_is(attr, WEFT_ATTR_DIALECT)) && attr->info == info;
}
// The type of the value that an attribute denotes, or NULL if it has none.
static inline const weft_type *weft_attr_value_type(const weft_attr *attr) {
  return weft_attr_is_type(attr) || attr->kind == WEFT_ATTR_DENSE_ARRAY ? NULL : attr->type;
}

// ---- Types

typedef enum weft_signedness { WEFT_SIGNLESS, WEFT_SIGNED, WEFT_UNSIGNED } weft_signedness;
enum { WEFT_INTEGER_WIDTH_LIMIT = (1 << 24) - 1, WEFT_INDEX_WIDTH = 64 };
// A size, stride or offset that is written `?`.
#define WEFT_DYNAMIC INT64_MIN

typedef enum weft_float_format {
  WEFT_F16,
  WEFT_BF16,
  WEFT_TF32,
  WEFT_F32,
  WEFT_F64,
  WEFT_F80,
  WEFT_F128,
  WEFT_F8E5M2,
  WEFT_F8E4M3,
  WEFT_F8E4M3FN,
  WEFT_F8E5M2FNUZ,
  WEFT_F8E4M3FNUZ,
  WEFT_F8E4M3B11FNUZ,
  WEFT_F8E3M4,
  WEFT_F8E8M0FNU,
  WEFT_F6E2M3FN,
  WEFT_F6E3M2FN,
  WEFT_F4E2M1FN,
  WEFT_FLOAT_FORMAT_COUNT
} weft_float_format;

typedef struct weft_shape {
  const int64_t *sizes;
  uint32_t rank;
} weft_shape;

const weft_type *weft_type_integer(weft_context *context, uint32_t width, weft_signedness signedness);
const weft_type *weft_type_index(weft_context *context);
const weft_type *weft_type_float(weft_context *context, weft_float_format format);
const weft_type *weft_type_none(weft_context *context);
const weft_type *weft_type_complex(weft_context *context, const weft_type *element);
const weft_type *weft_type_function(weft_context *context, weft_type_list inputs, weft_type_list results);
const weft_type *weft_type_tuple(weft_context *context, weft_type_list elements);
// `scalable`, `encoding`, `layout` and `space` may be NULL.
const weft_type *weft_type_vector(weft_context *context, weft_shape shape, const bool *scalable,
                                  const weft_type *element);
const weft_type *weft_type_tensor(weft_context *context, weft_shape shape, const weft_type *element,
                                  const weft_attr *encoding);
const weft_type *weft_type_memref(weft_context *context, weft_shape shape, const weft_type *element,
                                  const weft_attr *layout, const weft_attr *space);
const weft_type *weft_type_unranked_tensor(weft_context *context, const weft_type *element);
const weft_type *weft_type_unranked_memref(weft_context *context, const weft_type *element, const weft_attr *space);
// `type` with another element type if it is shaped, else `element`.
const weft_type *weft_type_with_element(weft_context *context, const weft_type *type, const weft_type *element);

// The bits of an integer, index or float type; 0 for any other.
uint32_t weft_type_width(const weft_type *type);
// The bytes that one integer, index, float or complex element takes in dense data: the width rounded up to whole bytes,
// twice that for a complex. Elements are little-endian, and zero above their width.
size_t weft_type_storage_size(const weft_type *element);
// The product of a ranked type's sizes; -1 if one is dynamic or the product overflows.
int64_t weft_type_element_count(const weft_type *ranked);

static inline weft_signedness weft_type_signedness(const weft_type *type) {
  return type->kind == WEFT_TYPE_INTEGER ? (weft_signedness)(type->number >> 24) : WEFT_SIGNLESS;
}
static inline bool weft_type_is_signless(const weft_type *type, uint32_t width) {
  return weft_attr_is(type, WEFT_TYPE_INTEGER) && type->number == width;
}
static inline bool weft_type_is_shaped(const weft_type *type) {
  return type->kind >= WEFT_TYPE_VECTOR && type->kind <= WEFT_TYPE_UNRANKED_MEMREF;
}
static inline bool weft_type_is_ranked(const weft_type *type) {
  return type->kind >= WEFT_TYPE_VECTOR && type->kind <= WEFT_TYPE_MEMREF;
}
// Ranked or not.
static inline bool weft_type_is_tensor(const weft_type *type) {
  return type->kind == WEFT_TYPE_TENSOR || type->kind == WEFT_TYPE_UNRANKED_TENSOR;
}
static inline bool weft_type_is_memref(const weft_type *type) {
  return type->kind == WEFT_TYPE_MEMREF || type->kind == WEFT_TYPE_UNRANKED_MEMREF;
}
static inline weft_shape weft_type_shape(const weft_type *ranked) {
  return (weft_shape){(const int64_t *)weft_attr_data(ranked), (uint32_t)ranked->number};
}
static inline const bool *weft_type_scalable(const weft_type *vector) {
  return (const bool *)(weft_type_shape(vector).sizes + vector->number);
}
// The element type of a shaped type; any other type is its own.
static inline const weft_type *weft_type_element(const weft_type *type) {
  return weft_type_is_shaped(type) ? type->type : type;
}
static inline const weft_attr *weft_type_encoding(const weft_type *tensor) { return tensor->children[0]; }
static inline const weft_attr *weft_type_memory_space(const weft_type *memref) { return memref->children[0]; }
static inline const weft_attr *weft_type_layout(const weft_type *ranked_memref) { return ranked_memref->children[1]; }
static inline weft_type_list weft_type_inputs(const weft_type *function) {
  return (weft_type_list){function->children, (uint32_t)function->number};
}
static inline weft_type_list weft_type_results(const weft_type *function) {
  return (weft_type_list){function->children + function->number, function->count - (uint32_t)function->number};
}

// ---- Attributes

typedef struct weft_named_attr {
  const weft_attr *name; // a string
  const weft_attr *value;
} weft_named_attr;

const weft_attr *weft_attr_unit(weft_context *context);
const weft_attr *weft_attr_bool(weft_context *context, bool value);
// `value`, sign-extended or cut to the width of an integer or index type.
const weft_attr *weft_attr_integer(weft_context *context, const weft_type *type, int64_t value);
// The same, of the signless type of that width. The case of an enum is given to a builder in this way.
const weft_attr *weft_attr_signless(weft_context *context, uint32_t width, int64_t value);
// An integer or float with the given bits: as many words as the type's width needs, zero above it.
const weft_attr *weft_attr_of_bits(weft_context *context, const weft_type *type, const uint64_t *words);
const weft_attr *weft_attr_string(weft_context *context, weft_str text);
const weft_attr *weft_attr_array(weft_context *context, weft_attr_list items);
// Sorts `entries` in place. Their names must differ.
const weft_attr *weft_attr_dict(weft_context *context, weft_named_attr *entries, uint32_t count);
// `@name`, for a string `name`.
const weft_attr *weft_attr_symbol(weft_context *context, const weft_attr *name);
// `array<element: ...>` of integer or float attributes of that type.
const weft_attr *weft_attr_dense_array(weft_context *context, const weft_type *element, weft_attr_list items);
const weft_attr *weft_attr_i32_array(weft_context *context, const uint32_t *items, uint32_t count);
// `dense<...> : type`, from the data of every element or of one that all equal.
const weft_attr *weft_attr_dense(weft_context *context, const weft_type *type, weft_str data);
// The same, from integer or float attributes of the element type.
const weft_attr *weft_attr_dense_of(weft_context *context, const weft_type *type, weft_attr_list items);
// An instance of a declared type or attribute. There is one entry of `parameters` for each that it declares; a NULL one
// gets its default, if it has one.
const weft_attr *weft_attr_create(weft_context *context, const weft_attr_info *info,
                                  const weft_attr *const *parameters);

static inline const uint64_t *weft_attr_words(const weft_attr *scalar) {
  return (const uint64_t *)weft_attr_data(scalar);
}
// The low 64 bits of an integer attribute, sign-extended unless its type is unsigned or `i1`.
int64_t weft_attr_int(const weft_attr *integer);

// An array, a dense array, and a dense attribute of integers or floats are sequences.
bool weft_attr_is_sequence(const weft_attr *attr);
size_t weft_attr_length(const weft_attr *sequence);
const weft_attr *weft_attr_item(weft_context *context, const weft_attr *sequence, size_t index);
// As weft_attr_int of an item, for a dense array or dense attribute of integers.
int64_t weft_attr_int_item(const weft_attr *sequence, size_t index);

// A NULL dictionary is an empty one.
static inline uint32_t weft_dict_count(const weft_attr *dict) { return dict ? dict->count / 2 : 0; }
static inline weft_named_attr weft_dict_entry(const weft_attr *dict, size_t index) {
  return (weft_named_attr){dict->children[2 * index], dict->children[2 * index + 1]};
}
// Returns NULL if there is no such entry.
const weft_attr *weft_dict_get(const weft_attr *dict, weft_str name);
// `dict` with an entry set, or removed if `value` is NULL.
const weft_attr *weft_dict_with(weft_context *context, const weft_attr *dict, const weft_attr *name,
                                const weft_attr *value);

// ---- Locations

const weft_attr *weft_attr_file_loc(weft_context *context, const char *file, uint32_t line, uint32_t column);
// Converts between the two forms of a location. Running out of memory gives WEFT_LOC_UNKNOWN, and NULL.
weft_loc weft_loc_of_attr(weft_context *context, const weft_attr *location);
const weft_attr *weft_loc_attr(weft_context *context, weft_loc loc);

#endif
