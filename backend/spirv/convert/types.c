// types.c: what the builtin types become in an environment.
//
// A scalar stays if the environment has it, in the place where it is held, and else is emulated. A tensor becomes an
// array of its elements. A memref becomes a pointer to an array that covers its bytes, so narrow elements are packed.
#include "spirv/convert/lowering.h"

#include "ir/layout.h"
#include "support/arena.h"

#define C(name) WEFT_SPIRV_CAPABILITY_##name

// Where a value that is not in memory is held.
static const weft_spirv_storage_class in_registers = WEFT_SPIRV_STORAGE_CLASS_FUNCTION;

// The storage classes in which scalars of 8 and 16 bits need these capabilities, in place of their usual ones.
static const struct {
  uint16_t storage, capabilities[2];
} interfaces[] = {
    {WEFT_SPIRV_STORAGE_CLASS_STORAGE_BUFFER, {C(STORAGE_BUFFER8BIT_ACCESS), C(STORAGE_BUFFER16BIT_ACCESS)}},
    {WEFT_SPIRV_STORAGE_CLASS_UNIFORM, {C(UNIFORM_AND_STORAGE_BUFFER8BIT_ACCESS), C(STORAGE_UNIFORM16)}},
    {WEFT_SPIRV_STORAGE_CLASS_PUSH_CONSTANT, {C(STORAGE_PUSH_CONSTANT8), C(STORAGE_PUSH_CONSTANT16)}},
    {WEFT_SPIRV_STORAGE_CLASS_INPUT, {0, C(STORAGE_INPUT_OUTPUT16)}},
    {WEFT_SPIRV_STORAGE_CLASS_OUTPUT, {0, C(STORAGE_INPUT_OUTPUT16)}},
};

static bool is_float(const weft_type *type, weft_float_format format) {
  return type->kind == WEFT_TYPE_FLOAT && type->number == format;
}

// Whether it is a number of SPIR-V, in some environment.
static bool is_number(const weft_type *type) {
  uint32_t bits = weft_type_width(type);
  return (type->kind == WEFT_TYPE_INTEGER && bits == 8) ||
         (type->kind != WEFT_TYPE_INDEX && (bits == 16 || bits == 32 || bits == 64));
}

static bool is_sub_byte(const weft_type *type) {
  return type->kind == WEFT_TYPE_INTEGER && (weft_type_width(type) == 2 || weft_type_width(type) == 4);
}

static bool is_available(const weft_attr *triple, const weft_type *number, weft_spirv_storage_class storage) {
  uint32_t bits = weft_type_width(number);
  bool is_brain = is_float(number, WEFT_BF16);
  if (is_brain && !weft_spirv_has_extension(triple, WEFT_SPIRV_EXTENSION_SPV_KHR_BFLOAT16))
    return false;
  for (uint32_t i = 0; bits < 32 && i < WEFT_COUNT(interfaces); i++)
    if (interfaces[i].storage == storage && interfaces[i].capabilities[bits / 16])
      return weft_spirv_has_capability(triple, interfaces[i].capabilities[bits / 16]) &&
             weft_spirv_has_extension(triple, bits == 8 ? WEFT_SPIRV_EXTENSION_SPV_KHR_8BIT_STORAGE
                                                        : WEFT_SPIRV_EXTENSION_SPV_KHR_16BIT_STORAGE);
  if (bits == 32)
    return true;
  if (number->kind == WEFT_TYPE_FLOAT)
    return weft_spirv_has_capability(triple, is_brain ? C(B_FLOAT16TYPE_KHR) : bits == 16 ? C(FLOAT16) : C(FLOAT64));
  return weft_spirv_has_capability(triple, bits == 8 ? C(INT8) : bits == 16 ? C(INT16) : C(INT64));
}

// The integers that stand for an index, a vector of them or a float of 8 bits; any other type itself.
static const weft_type *stand_in(const weft_conversion *conversion, const weft_type *type) {
  const weft_spirv_options *options = &weft_spirv_target_of(conversion)->options;
  if (weft_type_element(type)->kind == WEFT_TYPE_INDEX) {
    const weft_type *integer = weft_type_integer(conversion->context, options->has_wide_index ? 64 : 32, WEFT_SIGNLESS);
    return weft_type_with_element(conversion->context, type, integer);
  }
  bool is_small = type->kind == WEFT_TYPE_FLOAT && weft_type_width(type) == 8 && options->emulates_small_floats;
  return is_small ? weft_type_integer(conversion->context, 8, WEFT_SIGNLESS) : type;
}

static const weft_type *convert_number(const weft_conversion *conversion, const weft_type *type,
                                       weft_spirv_storage_class storage) {
  const weft_spirv_options *options = &weft_spirv_target_of(conversion)->options;
  if (!type || !is_number(type))
    return NULL;
  if (is_available(options->triple, type, storage))
    return type;
  if (!options->emulates_narrow_types || weft_type_width(type) > 32)
    return NULL;
  return type->kind == WEFT_TYPE_FLOAT ? weft_type_float(conversion->context, WEFT_F32)
                                       : weft_type_integer(conversion->context, 32, weft_type_signedness(type));
}

static const weft_type *convert_scalar(const weft_conversion *conversion, const weft_type *type,
                                       weft_spirv_storage_class storage) {
  if (!type || weft_type_is_signless(type, 1))
    return type;
  bool is_odd = type->kind == WEFT_TYPE_INTEGER && !is_number(type) && weft_type_width(type);
  if (is_sub_byte(type) || (is_odd && conversion->demand == WEFT_CONVERSION_FULL && weft_type_width(type) < 64))
    type = weft_type_integer(conversion->context, weft_type_width(type) < 32 ? 32 : 64, weft_type_signedness(type));
  return convert_number(conversion, type, storage);
}

static const weft_type *convert_vector(const weft_conversion *conversion, const weft_type *type,
                                       weft_spirv_storage_class storage) {
  int64_t count = weft_type_element_count(type);
  uint32_t rank = weft_type_shape(type).rank;
  if (rank > 1 || (rank && *weft_type_scalable(type)) || (count > 4 && count != 8 && count != 16))
    return NULL;
  const weft_type *element = convert_scalar(conversion, stand_in(conversion, type->type), storage);
  return count == 1 || !element ? element : weft_type_with_element(conversion->context, type, element);
}

static const weft_type *convert_complex(const weft_conversion *conversion, const weft_type *type,
                                        weft_spirv_storage_class storage) {
  if (convert_number(conversion, type->type, storage) != type->type)
    return NULL;
  return weft_type_vector(conversion->context, (weft_shape){&(int64_t){2}, 1}, NULL, type->type);
}

static const weft_type *array_of(weft_context *context, const weft_type *element, int64_t count, int64_t stride) {
  if (!element || count <= 0 || count > INT32_MAX)
    return NULL;
  return weft_spirv_fixed_array_type_get(context, element, weft_spirv_number(context, stride),
                                         weft_spirv_number(context, count));
}

// ---- Memrefs

static uint32_t stored_bits(const weft_type *type) {
  if (type->kind == WEFT_TYPE_VECTOR)
    return (uint32_t)weft_type_element_count(type) * weft_type_width(type->type);
  return type->kind == WEFT_TYPE_COMPLEX ? 2 * weft_type_width(type->type) : weft_type_width(type);
}

// What the array holds.
static const weft_type *convert_stored(const weft_conversion *conversion, const weft_type *element,
                                       weft_spirv_storage_class storage) {
  if (element->kind == WEFT_TYPE_VECTOR)
    return is_number(element->type) ? convert_vector(conversion, element, storage) : NULL;
  if (element->kind == WEFT_TYPE_COMPLEX)
    return convert_complex(conversion, element, storage);
  return (is_sub_byte(element) ? convert_scalar : convert_number)(conversion, element, storage);
}

// The elements from the start of the buffer to the end of the dimension that reaches furthest; -1 if that is unknown.
static int64_t span_of(weft_context *context, const weft_type *memref) {
  weft_shape shape = weft_type_shape(memref);
  weft_layout layout = weft_layout_of(context, memref);
  const int64_t *strides = layout.strides;
  int64_t span = !shape.rank;
  if (!strides || layout.offset < 0 || layout.offset > UINT32_MAX)
    return -1;
  for (uint32_t i = 0; i < shape.rank; i++) {
    if (strides[i] < 0 || strides[i] > INT32_MAX || !shape.sizes[i] || shape.sizes[i] > UINT32_MAX)
      return -1;
    span = shape.sizes[i] * strides[i] > span ? shape.sizes[i] * strides[i] : span;
  }
  return span >> 40 ? -1 : span + layout.offset;
}

static bool has_explicit_layout(weft_spirv_storage_class storage) {
  return storage == WEFT_SPIRV_STORAGE_CLASS_STORAGE_BUFFER || storage == WEFT_SPIRV_STORAGE_CLASS_UNIFORM ||
         storage == WEFT_SPIRV_STORAGE_CLASS_PUSH_CONSTANT ||
         storage == WEFT_SPIRV_STORAGE_CLASS_PHYSICAL_STORAGE_BUFFER;
}

// Vulkan wants the array inside a struct. OpenCL has no array of unknown length, but can step a pointer.
static const weft_type *pointee_of(const weft_conversion *conversion, const weft_type *memref,
                                   weft_spirv_storage_class storage) {
  weft_context *context = conversion->context;
  bool is_kernel = weft_spirv_target_of(conversion)->is_kernel, is_explicit = has_explicit_layout(storage);
  const weft_type *element = weft_type_is_signless(memref->type, 1) ? weft_type_integer(context, 8, WEFT_SIGNLESS)
                                                                    : stand_in(conversion, memref->type);
  const weft_type *stored = element, *array;
  if (element && (memref->type->kind != WEFT_TYPE_FLOAT || element == memref->type)) // a small float is not packed
    stored = convert_stored(conversion, element, storage);
  if (!stored)
    return NULL;
  int64_t bits = stored_bits(stored), stride = is_explicit ? bits / 8 : 0;
  if (!weft_shape_is_static(weft_type_shape(memref)))
    array = is_kernel ? stored : weft_spirv_rtarray_type_get(context, stored, weft_spirv_number(context, stride));
  else
    array = array_of(context, stored, (span_of(context, memref) * stored_bits(element) + bits - 1) / bits, stride);
  if (is_kernel || !array)
    return array;
  const weft_attr *member =
      weft_spirv_member_attr_get(context, array, is_explicit ? weft_spirv_number(context, 0) : NULL);
  return member ? weft_spirv_struct_type_get(context, weft_attr_array(context, (weft_attr_list){&member, 1})) : NULL;
}

static const weft_type *convert_memref(const weft_conversion *conversion, const weft_type *type) {
  const weft_attr *space = weft_type_memory_space(type);
  weft_spirv_storage_class storage = weft_spirv_target_of(conversion)->is_kernel
                                         ? WEFT_SPIRV_STORAGE_CLASS_CROSS_WORKGROUP
                                         : WEFT_SPIRV_STORAGE_CLASS_STORAGE_BUFFER;
  if (weft_attr_is_a(space, &weft_spirv_storage_class_attr_info))
    storage = weft_spirv_storage_class_attr_value(space);
  else if (space || conversion->demand != WEFT_CONVERSION_FULL)
    return NULL;
  const weft_type *pointee = pointee_of(conversion, type, storage);
  return pointee
             ? weft_spirv_ptr_type_get(conversion->context, pointee, weft_spirv_number(conversion->context, storage))
             : NULL;
}

const weft_type *weft_spirv_convert_type(weft_conversion *conversion, const weft_type *type) {
  switch (type->kind) {
  case WEFT_TYPE_INDEX: return stand_in(conversion, type);
  case WEFT_TYPE_INTEGER:
  case WEFT_TYPE_FLOAT:
    return stand_in(conversion, type) != type ? stand_in(conversion, type)
                                              : convert_scalar(conversion, type, in_registers);
  case WEFT_TYPE_VECTOR: return convert_vector(conversion, type, in_registers);
  case WEFT_TYPE_COMPLEX: return convert_complex(conversion, type, in_registers);
  case WEFT_TYPE_TENSOR:
    return array_of(conversion->context, convert_number(conversion, stand_in(conversion, type->type), in_registers),
                    weft_type_element_count(type), 0);
  case WEFT_TYPE_MEMREF: return convert_memref(conversion, type);
  case WEFT_TYPE_DIALECT:
    return type->info == &weft_spirv_ptr_type_info || type->info == &weft_spirv_fixed_array_type_info ||
                   type->info == &weft_spirv_rtarray_type_info || type->info == &weft_spirv_struct_type_info
               ? type
               : NULL;
  default: return NULL;
  }
}

bool weft_spirv_is_emulated(weft_conversion *conversion, const weft_type *type) {
  const weft_type *converted = weft_conversion_type(conversion, type);
  return converted && weft_type_element(converted)->kind == weft_type_element(type)->kind &&
         weft_spirv_bits(converted) > weft_spirv_bits(type);
}
