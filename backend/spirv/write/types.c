// types.c: types and constants, each written once and after its parts.
//
// Integers are written without signedness, which no instruction looks at. So several types may come to the same words,
// and must then be one (2.8). Arrays and structs are exempt, and differ by their decorations. The recursion is as deep
// as the type, which the parser limits.
#include "spirv/write/writer.h"

#include "weft/text.h"

enum { LANE_LIMIT = 16 };

typedef struct known_type {
  uint32_t id;
  uint32_t narrow; // the WEFT_SPIRV_HOLDS_ bits of its parts, apart from those behind a pointer
} known_type;

static known_type find_type(weft_spirv_writer *self, const weft_type *type);

static uint32_t declare(weft_spirv_writer *self, uint32_t opcode, const uint32_t *operands, uint32_t count) {
  weft_spirv_draft draft = weft_spirv_begin(self, WEFT_SPIRV_GLOBALS, opcode);
  weft_spirv_word(draft, 0);
  for (uint32_t i = 0; i < count; i++)
    weft_spirv_word(draft, operands[i]);
  return weft_spirv_end_once(self, draft, 0);
}

static known_type refuse(weft_spirv_writer *self, const weft_type *type) {
  return (known_type){weft_spirv_fail(self, "there is no type for %s", weft_attr_text(self->context, type)), 0};
}

static known_type write_integer(weft_spirv_writer *self, const weft_type *type) {
  uint32_t width = weft_type_width(type);
  if (width == 1)
    return (known_type){declare(self, WEFT_SPIRV_OP_TYPE_BOOL, NULL, 0), 0};
  if (width != 8 && width != 16 && width != 32 && width != 64)
    return refuse(self, type);
  if (width == 64)
    weft_spirv_need(self, WEFT_SPIRV_CAPABILITY_INT64);
  uint32_t narrow = (width == 8 ? WEFT_SPIRV_HOLDS_I8 : 0) | (width == 16 ? WEFT_SPIRV_HOLDS_I16 : 0);
  return (known_type){declare(self, WEFT_SPIRV_OP_TYPE_INT, (uint32_t[]){width, 0}, 2), narrow};
}

static known_type write_float(weft_spirv_writer *self, const weft_type *type) {
  if (type->number != WEFT_F16 && type->number != WEFT_F32 && type->number != WEFT_F64)
    return refuse(self, type);
  if (type->number == WEFT_F64)
    weft_spirv_need(self, WEFT_SPIRV_CAPABILITY_FLOAT64);
  uint32_t width = weft_type_width(type);
  return (known_type){declare(self, WEFT_SPIRV_OP_TYPE_FLOAT, &width, 1), width == 16 ? WEFT_SPIRV_HOLDS_F16 : 0};
}

static known_type write_vector(weft_spirv_writer *self, const weft_type *type) {
  int64_t count = weft_type_shape(type).rank == 1 && !*weft_type_scalable(type) ? weft_type_element_count(type) : 0;
  if (count == 8 || count == LANE_LIMIT)
    weft_spirv_need(self, WEFT_SPIRV_CAPABILITY_VECTOR16);
  else if (count < 2 || count > 4)
    return refuse(self, type);
  known_type element = find_type(self, type->type);
  element.id = declare(self, WEFT_SPIRV_OP_TYPE_VECTOR, (uint32_t[]){element.id, (uint32_t)count}, 2);
  return element;
}

static known_type write_function(weft_spirv_writer *self, const weft_type *type) {
  weft_type_list inputs = weft_type_inputs(type), results = weft_type_results(type);
  if (inputs.count > WEFT_SPIRV_PARAMETER_LIMIT)
    return (known_type){weft_spirv_fail(self, "it has more than %d arguments", WEFT_SPIRV_PARAMETER_LIMIT), 0};
  uint32_t *ids = WEFT_NEW(&self->arena, uint32_t, 1 + inputs.count);
  if (!ids)
    return (known_type){0};
  ids[0] = weft_spirv_type_id(self, results.count ? results.items[0] : NULL);
  for (uint32_t i = 0; i < inputs.count; i++)
    ids[1 + i] = weft_spirv_type_id(self, inputs.items[i]);
  return (known_type){declare(self, WEFT_SPIRV_OP_TYPE_FUNCTION, ids, 1 + inputs.count), 0};
}

// A `count` of 0 makes a runtime array.
static known_type write_array(weft_spirv_writer *self, const weft_type *element, int64_t count, int64_t stride) {
  known_type part = find_type(self, element);
  const weft_type *i32 = weft_type_integer(self->context, 32, WEFT_SIGNLESS);
  const weft_attr *length = count ? weft_attr_integer(self->context, i32, count) : NULL;
  uint32_t length_id = length ? weft_spirv_constant_id(self, i32, length) : 0, id = weft_spirv_new_id(self);
  if (count)
    WEFT_SPIRV_PUT(self, WEFT_SPIRV_GLOBALS, WEFT_SPIRV_OP_TYPE_ARRAY, id, part.id, length_id);
  else
    WEFT_SPIRV_PUT(self, WEFT_SPIRV_GLOBALS, WEFT_SPIRV_OP_TYPE_RUNTIME_ARRAY, id, part.id);
  if (stride || !count)
    weft_spirv_need(self, WEFT_SPIRV_CAPABILITY_SHADER);
  if (stride)
    WEFT_SPIRV_PUT(self, WEFT_SPIRV_DECORATIONS, WEFT_SPIRV_OP_DECORATE, id, WEFT_SPIRV_ARRAY_STRIDE, (uint32_t)stride);
  return (known_type){id, part.narrow};
}

static known_type write_struct(weft_spirv_writer *self, const weft_type *type) {
  weft_attr_list members = weft_attr_children(weft_spirv_struct_type_members(type));
  if (members.count > WEFT_SPIRV_LIST_LIMIT)
    return (known_type){weft_spirv_fail(self, "a struct has more than %d members", WEFT_SPIRV_LIST_LIMIT), 0};
  uint32_t *words = WEFT_NEW(&self->arena, uint32_t, 2 + members.count);
  if (!words)
    return (known_type){0};
  known_type whole = {weft_spirv_new_id(self), 0};
  words[0] = WEFT_SPIRV_OP_TYPE_STRUCT;
  words[1] = whole.id;
  for (uint32_t i = 0; i < members.count; i++) {
    known_type part = find_type(self, weft_spirv_member_attr_content(members.items[i]));
    words[2 + i] = part.id;
    whole.narrow |= part.narrow;
    const weft_attr *offset = weft_spirv_member_attr_offset(members.items[i]);
    if (!offset)
      continue;
    weft_spirv_need(self, WEFT_SPIRV_CAPABILITY_SHADER);
    WEFT_SPIRV_PUT(self, WEFT_SPIRV_DECORATIONS, WEFT_SPIRV_OP_MEMBER_DECORATE, whole.id, i, WEFT_SPIRV_OFFSET,
                   (uint32_t)weft_attr_int(offset));
  }
  weft_spirv_put(self, WEFT_SPIRV_GLOBALS, words, 2 + members.count);
  return whole;
}

static bool is_buffer(weft_spirv_storage_class storage) {
  return storage == WEFT_SPIRV_STORAGE_CLASS_STORAGE_BUFFER || storage == WEFT_SPIRV_STORAGE_CLASS_UNIFORM ||
         storage == WEFT_SPIRV_STORAGE_CLASS_PUSH_CONSTANT;
}

static known_type write_pointer(weft_spirv_writer *self, const weft_type *type) {
  weft_spirv_storage_class storage = weft_spirv_ptr_type_storage(type);
  known_type pointee = find_type(self, weft_spirv_ptr_type_pointee(type));
  weft_spirv_need_storage(self, storage, pointee.narrow);
  if (is_buffer(storage) && weft_attr_is_a(weft_spirv_ptr_type_pointee(type), &weft_spirv_struct_type_info)) {
    weft_spirv_draft draft = weft_spirv_begin(self, WEFT_SPIRV_DECORATIONS, WEFT_SPIRV_OP_DECORATE);
    weft_spirv_word(draft, pointee.id);
    weft_spirv_word(draft, WEFT_SPIRV_BLOCK);
    weft_spirv_end_once(self, draft, -1);
  }
  return (known_type){declare(self, WEFT_SPIRV_OP_TYPE_POINTER, (uint32_t[]){storage, pointee.id}, 2), 0};
}

static known_type write_type(weft_spirv_writer *self, const weft_type *type) {
  if (type->kind == WEFT_TYPE_INTEGER)
    return write_integer(self, type);
  if (type->kind == WEFT_TYPE_FLOAT)
    return write_float(self, type);
  if (type->kind == WEFT_TYPE_VECTOR)
    return write_vector(self, type);
  if (type->kind == WEFT_TYPE_FUNCTION && weft_op_is(self->op, &weft_spirv_func_info) &&
      type == weft_spirv_func_function_type(self->op))
    return write_function(self, type);
  if (weft_attr_is_a(type, &weft_spirv_fixed_array_type_info))
    return write_array(self, weft_spirv_fixed_array_type_element(type), weft_spirv_fixed_array_type_count(type),
                       weft_spirv_fixed_array_type_stride(type));
  if (weft_attr_is_a(type, &weft_spirv_rtarray_type_info))
    return write_array(self, weft_spirv_rtarray_type_element(type), 0, weft_spirv_rtarray_type_stride(type));
  if (weft_attr_is_a(type, &weft_spirv_struct_type_info))
    return write_struct(self, type);
  return weft_attr_is_a(type, &weft_spirv_ptr_type_info) ? write_pointer(self, type) : refuse(self, type);
}

static known_type find_type(weft_spirv_writer *self, const weft_type *type) {
  known_type *known = weft_map_get(&self->known, type);
  if (known)
    return *known;
  known = WEFT_NEW(&self->arena, known_type, 1);
  if (self->failed || !known)
    return (known_type){0};
  *known = write_type(self, type);
  self->failed |= !weft_map_set(&self->known, &self->arena, type, known);
  return *known;
}

uint32_t weft_spirv_type_id(weft_spirv_writer *self, const weft_type *type) {
  if (!type)
    return declare(self, WEFT_SPIRV_OP_TYPE_VOID, NULL, 0);
  known_type known = find_type(self, type);
  if (known.narrow)
    weft_spirv_need_values(self, known.narrow);
  return known.id;
}

// ---- Constants

static weft_spirv_draft begin_constant(weft_spirv_writer *self, uint32_t opcode, uint32_t type_id) {
  weft_spirv_draft draft = weft_spirv_begin(self, WEFT_SPIRV_GLOBALS, opcode);
  weft_spirv_word(draft, type_id);
  weft_spirv_word(draft, 0);
  return draft;
}

static uint32_t write_elements(weft_spirv_writer *self, uint32_t type_id, const weft_attr *vector) {
  uint32_t ids[LANE_LIMIT];
  size_t count = weft_attr_length(vector);
  for (size_t i = 0; i < count; i++)
    ids[i] = weft_spirv_constant_id(self, vector->type->type, weft_attr_item(self->context, vector, i));
  weft_spirv_draft draft = begin_constant(self, WEFT_SPIRV_OP_CONSTANT_COMPOSITE, type_id);
  for (size_t i = 0; i < count; i++)
    weft_spirv_word(draft, ids[i]);
  return weft_spirv_end_once(self, draft, 1);
}

uint32_t weft_spirv_constant_id(weft_spirv_writer *self, const weft_type *type, const weft_attr *value) {
  uint32_t type_id = weft_spirv_type_id(self, type);
  if (!value || self->failed)
    return weft_spirv_end_once(self, begin_constant(self, WEFT_SPIRV_OP_UNDEF, type_id), 1);
  if (value->kind == WEFT_ATTR_DENSE)
    return write_elements(self, type_id, value);
  if (weft_type_width(type) == 1) {
    uint32_t opcode = *weft_attr_words(value) ? WEFT_SPIRV_OP_CONSTANT_TRUE : WEFT_SPIRV_OP_CONSTANT_FALSE;
    return weft_spirv_end_once(self, begin_constant(self, opcode, type_id), 1);
  }
  weft_spirv_draft draft = begin_constant(self, WEFT_SPIRV_OP_CONSTANT, type_id);
  weft_spirv_literal(draft, value);
  return weft_spirv_end_once(self, draft, 1);
}
