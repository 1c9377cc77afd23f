// constants.c: attributes as constants of LLVM, bit for bit.
//
// Elements of every kind are read as one flat run of scalars, which fills the leaves of the type in order.
#include "llvm/write/writer.h"

#include "support/bigint.h"
#include "weft/text.h"

typedef struct scalars {
  const weft_attr *source;
  const weft_type *type; // of each
  weft_str data;         // of all, or of those that repeat
  size_t position;
} scalars;

static void fail_to_fit(weft_llvm_writer *self, const weft_type *type, const weft_attr *value) {
  const weft_type *own = weft_attr_value_type(value);
  weft_llvm_fail(self, "%s%s is no value of %s", own ? "a constant of " : "",
                 weft_attr_text(self->context, own ? own : value), weft_attr_text(self->context, type));
}

// ---- Scalars

static void put_digits(weft_llvm_writer *self, const char *prefix, uint64_t bits, int count) {
  weft_llvm_put(self, prefix);
  while (count--)
    weft_buffer_put_char(&self->out, "0123456789ABCDEF"[bits >> 4 * count & 15]);
}

// The host's conversion would quieten a signalling NaN, and might flush a subnormal number.
static uint64_t widen_to_double(uint64_t single) {
  enum { FRACTION = 23, TOP = 0xff, WIDE_FRACTION = 52, WIDE_TOP = 0x7ff, EXTRA_BIAS = 1023 - 127 };
  const uint64_t one = 1 << FRACTION;
  uint64_t sign = single >> 31 << 63, exponent = single >> FRACTION & TOP, fraction = single % one;
  if (exponent)
    exponent = exponent == TOP ? WIDE_TOP : exponent + EXTRA_BIAS;
  else if (fraction)
    for (exponent = EXTRA_BIAS + 1; fraction < one; exponent--)
      fraction <<= 1;
  return sign | exponent << WIDE_FRACTION | fraction % one << (WIDE_FRACTION - FRACTION);
}

// "Simple Constants". A float is written as the double of the same value, and an fp128 has its low half first.
static void put_float(weft_llvm_writer *self, weft_float_format format, const uint64_t *words) {
  switch (format) {
  case WEFT_F16: put_digits(self, "0xH", words[0], 4); break;
  case WEFT_BF16: put_digits(self, "0xR", words[0], 4); break;
  case WEFT_F32: put_digits(self, "0x", widen_to_double(words[0]), 16); break;
  case WEFT_F80: put_digits(self, "0xK", words[1], 4), put_digits(self, "", words[0], 16); break;
  case WEFT_F128: put_digits(self, "0xL", words[0], 16), put_digits(self, "", words[1], 16); break;
  default: put_digits(self, "0x", words[0], 16);
  }
}

// Cuts or extends an integer of the type `from`.
static void put_integer(weft_llvm_writer *self, uint32_t width, const weft_type *from, const uint64_t *words) {
  weft_arena *scratch = &self->context->scratch;
  uint64_t *resized = WEFT_NEW(scratch, uint64_t, weft_bigint_words(width));
  if (!resized)
    return;
  uint32_t from_width = weft_type_width(from);
  weft_bigint_resize(resized, width, words, from_width, from_width > 1 && weft_type_signedness(from) != WEFT_UNSIGNED);
  if (width == 1) {
    weft_llvm_put(self, *resized ? "true" : "false");
  } else if (width <= WEFT_MOST_DECIMAL_BITS) {
    weft_bigint_print(&self->out, scratch, resized, width, true);
  } else {
    weft_llvm_put(self, "u0x0");
    for (uint32_t i = (weft_bigint_active_bits(resized, width) + 63) / 64; i--;)
      put_digits(self, "", resized[i], 16);
  }
}

static void put_scalar(weft_llvm_writer *self, const weft_type *type, scalars *from) {
  weft_arena *scratch = &self->context->scratch;
  weft_arena_mark mark = weft_arena_save(scratch);
  size_t size = weft_type_storage_size(from->type);
  uint64_t *words = WEFT_NEW(scratch, uint64_t, size / 8 + 1);
  if (!words)
    return;
  for (size_t i = 0; i < size; i++)
    words[i / 8] |= (uint64_t)(uint8_t)from->data.data[from->position + i] << i % 8 * 8;
  from->position = from->position + size < from->data.size ? from->position + size : 0;
  // A float that LLVM does not have is kept in an integer of its width.
  bool is_float = from->type->kind == WEFT_TYPE_FLOAT;
  if (type->kind == WEFT_TYPE_INTEGER && (!is_float || weft_type_width(type) == weft_type_width(from->type)))
    put_integer(self, weft_type_width(type), from->type, words);
  else if (is_float && type == from->type)
    put_float(self, (weft_float_format)type->number, words);
  else
    fail_to_fit(self, type, from->source);
  weft_arena_rewind(scratch, mark);
}

// ---- Elements

// It saturates.
static uint64_t count_leaves(const weft_type *type) {
  weft_llvm_aggregate aggregate = weft_llvm_aggregate_of(type);
  uint64_t count = !aggregate.open;
  if (aggregate.element && __builtin_mul_overflow(aggregate.count, count_leaves(aggregate.element), &count))
    return UINT64_MAX;
  for (uint64_t i = 0; aggregate.fields && i < aggregate.count; i++)
    if (__builtin_add_overflow(count, count_leaves(aggregate.fields[i]), &count))
      return UINT64_MAX;
  return count;
}

static void put_leaves(weft_llvm_writer *self, const weft_type *type, scalars *from) {
  weft_llvm_aggregate aggregate = weft_llvm_aggregate_of(type);
  if (!aggregate.open) {
    put_scalar(self, type, from);
  } else if (!count_leaves(type)) {
    weft_llvm_put(self, "zeroinitializer");
  } else if (type->kind == WEFT_TYPE_VECTOR && *weft_type_scalable(type)) {
    if (from->data.size > weft_type_storage_size(from->type))
      weft_llvm_fail(self, "the lanes of a scalable constant must be equal");
    weft_llvm_put(self, "splat (");
    put_scalar(self, weft_llvm_begin_part(self, &aggregate, 0), from);
    weft_llvm_put(self, ")");
  } else {
    weft_llvm_put(self, aggregate.open);
    for (uint64_t i = 0; i < aggregate.count && weft_llvm_is_writing(self); i++)
      put_leaves(self, weft_llvm_begin_part(self, &aggregate, i), from);
    weft_llvm_put(self, aggregate.close);
  }
}

// The data of every element, in the scratch arena. Of two entries for one element, the first counts.
static weft_str spread(weft_llvm_writer *self, const weft_attr *sparse, size_t count) {
  const weft_attr *indices = sparse->children[0];
  weft_shape shape = weft_type_shape(sparse->type);
  weft_str values = weft_attr_bytes(sparse->children[1]);
  size_t size = weft_type_storage_size(sparse->type->type);
  char *data = size ? weft_arena_zeroed(&self->context->scratch, count, size) : NULL;
  for (size_t entry = (size_t)weft_type_shape(indices->type).sizes[0]; data && entry--;) {
    size_t flat = 0;
    for (uint32_t i = 0; i < shape.rank; i++)
      flat = flat * (size_t)shape.sizes[i] + (size_t)weft_attr_int_item(indices, entry * shape.rank + i);
    memcpy(data + flat * size, values.data + (values.size > size ? entry * size : 0), size);
  }
  return (weft_str){data, data ? count * size : 0};
}

static weft_str data_of(weft_llvm_writer *self, const weft_attr *elements, size_t count) {
  if (elements->kind == WEFT_ATTR_DENSE)
    return weft_attr_bytes(elements);
  if (elements->kind == WEFT_ATTR_SPARSE)
    return spread(self, elements, count);
  const weft_resource *blob = weft_resources_find_blob(self->context, elements);
  if (blob && blob->data.size == count * weft_type_storage_size(elements->type->type))
    return blob->data;
  weft_llvm_fail(self, "its resource is missing, or is not of the size of its type");
  return WEFT_STR("");
}

static bool is_zero(weft_str data) {
  for (size_t i = 0; i < data.size; i++)
    if (data.data[i])
      return false;
  return true;
}

static void put_elements(weft_llvm_writer *self, const weft_type *type, const weft_attr *elements) {
  const weft_type *element = elements->type->type;
  bool is_complex = element->kind == WEFT_TYPE_COMPLEX;
  scalars from = {elements, is_complex ? element->type : element, {0}, 0};
  int64_t count = weft_type_element_count(elements->type);
  if (count < 0 || !weft_type_width(from.type) || count_leaves(type) != (uint64_t)count << is_complex) {
    fail_to_fit(self, type, elements);
  } else if (elements->kind == WEFT_ATTR_DENSE && is_zero(weft_attr_bytes(elements))) {
    weft_llvm_put(self, "zeroinitializer");
  } else if (count > WEFT_LLVM_ELEMENT_LIMIT) {
    weft_llvm_fail(self, "a constant that is not zero can have at most %d elements", WEFT_LLVM_ELEMENT_LIMIT);
  } else {
    weft_arena_mark mark = weft_arena_save(&self->context->scratch);
    from.data = data_of(self, elements, (size_t)count);
    if (weft_llvm_is_writing(self))
      put_leaves(self, type, &from);
    weft_arena_rewind(&self->context->scratch, mark);
  }
}

// ---- Any attribute

void weft_llvm_put_constant(weft_llvm_writer *self, const weft_type *type, const weft_attr *value) {
  if (value->kind == WEFT_ATTR_FLOAT && value->type == type) {
    put_float(self, (weft_float_format)type->number, weft_attr_words(value));
    return;
  }
  weft_llvm_aggregate aggregate = weft_llvm_aggregate_of(type);
  bool is_number = value->kind == WEFT_ATTR_INTEGER || value->kind == WEFT_ATTR_FLOAT;
  if (is_number && type->kind == WEFT_TYPE_INTEGER) {
    weft_arena_mark mark = weft_arena_save(&self->context->scratch);
    put_integer(self, weft_type_width(type), value->type, weft_attr_words(value));
    weft_arena_rewind(&self->context->scratch, mark);
  } else if (value->kind == WEFT_ATTR_DENSE || value->kind == WEFT_ATTR_SPARSE || value->kind == WEFT_ATTR_RESOURCE) {
    put_elements(self, type, value);
  } else if (value->kind == WEFT_ATTR_STRING && weft_attr_is_a(type, &weft_llvm_array_of_type_info) &&
             weft_type_is_signless(aggregate.element, 8) && aggregate.count == value->size) {
    weft_llvm_put(self, "c");
    weft_llvm_put_string(self, weft_attr_bytes(value));
  } else {
    fail_to_fit(self, type, value);
  }
}

const char *weft_llvm_filler(const weft_op *op) {
  return weft_op_is(op, &weft_llvm_mlir_poison_info)  ? "poison"
         : weft_op_is(op, &weft_llvm_mlir_undef_info) ? "undef"
         : weft_op_is(op, &weft_llvm_mlir_zero_info)  ? "zeroinitializer"
                                                      : NULL;
}

bool weft_llvm_put_literal(weft_llvm_writer *self, const weft_op *op) {
  const weft_op *user = self->op;
  const char *filler = weft_llvm_filler(op);
  bool is_literal = true;
  self->op = op;
  if (filler)
    weft_llvm_put(self, filler);
  else if (weft_op_is(op, &weft_llvm_mlir_constant_info))
    weft_llvm_put_constant(self, op->results->type, weft_llvm_mlir_constant_value(op));
  else if (weft_op_is(op, &weft_llvm_mlir_addressof_info))
    weft_llvm_put_symbol(self, weft_llvm_mlir_addressof_global_name(op));
  else
    is_literal = false;
  self->op = user;
  return is_literal;
}
