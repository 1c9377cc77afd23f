// scalar.c: the values of formulas, from attributes and back.
#include "rewrite/formula.h"

#include "support/real.h"

static size_t size_of(weft_scalar value) { return weft_bigint_words(weft_scalar_width(value)) * sizeof *value.words; }

weft_scalar weft_scalar_zero(weft_context *context, const weft_type *type) {
  weft_scalar value = {.state = WEFT_SCALAR_KNOWN, .type = type};
  uint32_t width = weft_scalar_width(value);
  bool has_bits = width || weft_attr_is(type, WEFT_TYPE_INTEGER);
  value.words = has_bits ? WEFT_NEW(&context->scratch, uint64_t, weft_bigint_words(width) + 1) : NULL;
  return value.words ? value : WEFT_UNDEFINED;
}

weft_scalar weft_scalar_copy(weft_context *context, weft_scalar value) {
  weft_scalar copy = value.words ? weft_scalar_zero(context, value.type) : value;
  if (copy.words)
    memcpy(copy.words, value.words, size_of(value));
  return copy;
}

weft_scalar weft_scalar_of_number(weft_context *context, int64_t number) {
  weft_scalar value = weft_scalar_zero(context, NULL);
  if (value.words)
    value.words[0] = (uint64_t)number;
  return value;
}

weft_scalar weft_scalar_as(weft_context *context, weft_scalar value, const weft_type *type) {
  if (!value.words || value.type == type)
    return value;
  weft_scalar typed = value.type ? WEFT_UNDEFINED : weft_scalar_zero(context, type);
  uint64_t number = value.words[0];
  if (weft_scalar_is_float(typed)) {
    weft_real real = weft_real_of_integer(&number, 64, true);
    weft_float_format format = (weft_float_format)type->number;
    bool fits = weft_real_pack(real, format, typed.words) && weft_real_unpack(format, typed.words).kind == real.kind;
    return fits ? typed : WEFT_UNDEFINED;
  }
  if (typed.words)
    weft_bigint_resize(typed.words, weft_scalar_width(typed), &number, 64, true);
  return typed;
}

bool weft_scalar_holds(weft_scalar value) {
  return value.words && !weft_bigint_is_zero(value.words, weft_scalar_width(value));
}

bool weft_scalar_same(weft_scalar a, weft_scalar b) {
  return a.words && b.words && a.type == b.type && memcmp(a.words, b.words, size_of(a)) == 0;
}

// ---- Attributes

static bool is_number(const weft_attr *attr) {
  return weft_attr_is(attr, WEFT_ATTR_INTEGER) || weft_attr_is(attr, WEFT_ATTR_FLOAT);
}

bool weft_constant_is_poison(const weft_attr *constant) {
  return weft_attr_is(constant, WEFT_ATTR_DIALECT) && constant->info->definition.traits & WEFT_TRAIT_POISON;
}

bool weft_constant_is_uniform(const weft_attr *constant) {
  return is_number(constant) ||
         (weft_attr_is(constant, WEFT_ATTR_DENSE) && constant->size == weft_type_storage_size(constant->type->type));
}

weft_scalar weft_scalar_of_element(weft_context *context, const weft_attr *constant, size_t index) {
  if (!is_number(constant) && !weft_attr_is(constant, WEFT_ATTR_DENSE))
    return weft_constant_is_poison(constant) ? WEFT_POISON : WEFT_UNDEFINED;
  weft_scalar value = weft_scalar_zero(context, weft_type_element(constant->type));
  if (!value.words)
    return value;
  size_t size = weft_type_storage_size(value.type), offset = weft_constant_is_uniform(constant) ? 0 : index * size;
  if (offset + size > constant->size)
    return WEFT_UNDEFINED;
  memcpy(value.words, weft_attr_bytes(constant).data + offset, size);
  return value;
}

weft_scalar weft_scalar_of_slot(weft_context *context, const weft_attr *attr) {
  if (weft_attr_is(attr, WEFT_ATTR_DIALECT) && attr->count == 1)
    return weft_scalar_of_slot(context, attr->children[0]);
  if (!attr || attr->kind == WEFT_ATTR_UNIT)
    return weft_scalar_of_number(context, attr != NULL);
  bool fits = attr->kind == WEFT_ATTR_INTEGER && weft_type_width(attr->type) <= 64;
  return fits ? weft_scalar_of_number(context, weft_attr_int(attr)) : WEFT_UNDEFINED;
}

const weft_attr *weft_scalar_constant(weft_context *context, weft_scalar value, const weft_type *type) {
  value = weft_scalar_as(context, value, weft_type_element(type));
  if (!value.words)
    return NULL;
  if (!weft_type_is_shaped(type))
    return weft_attr_of_bits(context, type, value.words);
  int64_t count = type->kind == WEFT_TYPE_VECTOR || type->kind == WEFT_TYPE_TENSOR ? weft_type_element_count(type) : -1;
  weft_str data = {(const char *)value.words, count ? weft_type_storage_size(value.type) : 0};
  return count < 0 ? NULL : weft_attr_dense(context, type, data);
}
