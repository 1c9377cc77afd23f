// literals.c: writes numbers, strings and initializers so that a C compiler reads back the same bits.
#include "c/write/writer.h"

#include "emitc.def.h"
#include "support/float.h"
#include "weft/text.h"

// ---- Integers

static bool is_size(const weft_type *type) {
  return type->kind == WEFT_TYPE_INDEX || weft_attr_is_a(type, &weft_emitc_size_t_type_info);
}

static bool is_unsigned(const weft_type *type) {
  return is_size(type) || weft_type_signedness(type) == WEFT_UNSIGNED || weft_c_integer_width(type) == 1;
}

weft_c_integer weft_c_integer_as(uint64_t bits, const weft_type *type) {
  uint32_t width = weft_c_integer_width(type);
  if (width < 2 || width >= 64)
    return (weft_c_integer){width == 1 ? bits != 0 : bits, width ? type : NULL};
  uint64_t sign = UINT64_C(1) << (width - 1), low = bits & (2 * sign - 1);
  return (weft_c_integer){is_unsigned(type) ? low : (low ^ sign) - sign, type};
}

bool weft_c_is_negative(weft_c_integer integer) { return integer.bits >> 63; }

void weft_c_put_integer(weft_c_writer *self, weft_c_integer integer) {
  uint32_t width = weft_c_integer_width(integer.type);
  if (width == 1) {
    weft_c_include(self, WEFT_C_STDBOOL);
    weft_c_put(self, integer.bits ? "true" : "false");
  } else if (weft_type_signedness(integer.type) == WEFT_UNSIGNED) {
    weft_buffer_put_unsigned(&self->out, integer.bits);
    weft_c_put(self, width >= 32 ? "u" : "");
  } else {
    if (is_size(integer.type) && weft_c_is_negative(integer))
      weft_c_print(self, "(%s)", weft_c_type(self, integer.type));
    if (width >= 32 && integer.bits == UINT64_MAX << (width - 1)) { // its magnitude does not fit the type
      weft_c_include(self, WEFT_C_STDINT);
      weft_c_print(self, "INT%u_MIN", (unsigned)width);
    } else {
      weft_buffer_put_signed(&self->out, (int64_t)integer.bits);
    }
  }
}

// ---- Floats

// Takes the zeros that say nothing out of the number that starts at `start`: 1.500000e+00 is 1.5.
static void shorten(weft_buffer *out, size_t start) {
  char *end = out->data + out->size, *exponent = memchr(out->data + start, 'e', out->size - start);
  if (out->failed || !exponent)
    return;
  char *kept = exponent;
  while (kept[-1] == '0' && kept[-2] != '.')
    kept--;
  size_t size = end - exponent == 4 && !memcmp(exponent, "e+00", 4) ? 0 : (size_t)(end - exponent);
  memmove(kept, exponent, size);
  out->size = (size_t)(kept - out->data) + size;
}

static void put_float(weft_c_writer *self, const weft_attr *attr, bool is_static) {
  weft_float_format format = (weft_float_format)attr->type->number;
  const char *type = weft_c_type(self, attr->type);
  if (self->has_failed)
    return;
  uint32_t width = weft_float_width(format), places = (uint32_t)weft_float_precision(format) - 1;
  uint64_t bits = *weft_attr_words(attr), one = UINT64_C(1) << places, fraction = bits & (one - 1);
  uint64_t most = (UINT64_C(1) << (width - 1 - places)) - 1, exponent = bits >> places & most;
  const char *sign = bits >> (width - 1) ? "-" : "";
  if (exponent == most && fraction && fraction != one / 2) { // a NaN that has no name
    if (is_static || width < 32)
      weft_c_fail(self, "C has no constant for the NaN %s", weft_attr_text(self->context, attr));
    weft_c_put_function(self, width == 32 ? "weft_float_of_bits" : "weft_double_of_bits");
    weft_c_print(self, "(0x%llxu)", (unsigned long long)bits);
    return;
  }
  if (width < 32 || (width > 32 && exponent == most))
    weft_c_print(self, "(%s)", type);
  if (exponent == most) {
    weft_c_include(self, WEFT_C_MATH);
    weft_c_print(self, "%s%s", sign, fraction ? "NAN" : "INFINITY");
    return;
  }
  size_t start = self->out.size;
  if (weft_float_print(&self->out, &self->context->scratch, format, &bits)) {
    self->out.size = start;
    int power = (int)(exponent ? exponent : 1) - (int)(most / 2 + places);
    for (fraction |= exponent ? one : 0; fraction && !(fraction & 1); fraction >>= 1)
      power++;
    weft_c_print(self, "%s0x%llxp%d", sign, (unsigned long long)fraction, power);
  } else {
    shorten(&self->out, start);
  }
  weft_c_put(self, width <= 32 ? "f" : "");
}

// ---- Initializers

// Writes the elements from `first` on that fill `shape`. A splat of zeros is left to C.
static void put_elements(weft_c_writer *self, const weft_attr *dense, weft_shape shape, size_t first,
                         const weft_type *type) {
  enum { LINE_LENGTH = 100, ELEMENT_LIMIT = 1 << 26 };
  if (!shape.rank) {
    const weft_attr *item = weft_attr_item(self->context, dense, first);
    if (item)
      weft_c_put_attr(self, item, type, true);
    return;
  }
  bool is_zero = dense->size == weft_type_storage_size(dense->type->type);
  for (size_t i = 0; is_zero && i < dense->size; i++)
    is_zero = !weft_attr_bytes(dense).data[i];
  if (!is_zero && weft_attr_length(dense) > ELEMENT_LIMIT)
    weft_c_fail(self, "a constant that is not zero can have at most %d elements", ELEMENT_LIMIT);
  size_t line = self->out.size;
  weft_c_put(self, "{");
  for (size_t i = 0; i < (is_zero ? 1 : (size_t)shape.sizes[0]) && !self->has_failed && !self->out.failed; i++) {
    bool is_full = self->out.size - line > LINE_LENGTH;
    weft_c_put(self, !i ? "" : is_full ? ",\n    " : ", ");
    line = is_full ? self->out.size : line;
    put_elements(self, dense, (weft_shape){shape.sizes + 1, shape.rank - 1}, first * (size_t)shape.sizes[0] + i, type);
  }
  weft_c_put(self, "}");
}

void weft_c_put_attr(weft_c_writer *self, const weft_attr *attr, const weft_type *type, bool is_static) {
  if (weft_attr_is_a(attr, &weft_emitc_text_attr_info)) {
    weft_buffer_put(&self->out, weft_attr_bytes(weft_emitc_text_attr_value(attr)));
  } else if (attr->kind == WEFT_ATTR_INTEGER && weft_c_integer_width(type) && weft_c_integer_width(type) <= 64) {
    weft_c_put_integer(self, weft_c_integer_as((uint64_t)weft_attr_int(attr), type));
  } else if (attr->kind == WEFT_ATTR_FLOAT) {
    put_float(self, attr, is_static);
  } else if (attr->kind == WEFT_ATTR_DENSE && weft_attr_is_sequence(attr) &&
             weft_type_shape(attr->type).rank <= WEFT_NESTING_LIMIT) {
    put_elements(self, attr, weft_type_shape(attr->type), 0, attr->type->type);
  } else if (attr->kind == WEFT_ATTR_STRING) {
    weft_c_put_string(self, weft_attr_bytes(attr));
  } else if (attr->kind == WEFT_ATTR_SYMBOL) {
    weft_c_put_symbol(self, attr);
  } else if (weft_attr_is_type(attr)) {
    weft_c_put(self, weft_c_type(self, attr));
  } else {
    weft_c_fail(self, "C has no constant for %s", weft_attr_text(self->context, attr));
  }
}

// An octal escape ends after three digits, whatever follows. No two question marks meet, as they may start a trigraph.
void weft_c_put_string(weft_c_writer *self, weft_str text) {
  weft_c_put(self, "\"");
  for (size_t i = 0; i < text.size; i++) {
    unsigned char c = (unsigned char)text.data[i];
    if (c == '"' || c == '\\' || (c == '?' && i && text.data[i - 1] == '?'))
      weft_c_print(self, "\\%c", c);
    else if (c == '\n')
      weft_c_put(self, "\\n");
    else if (c < ' ' || c > '~')
      weft_c_print(self, "\\%03o", c);
    else
      weft_buffer_put_char(&self->out, (char)c);
  }
  weft_c_put(self, "\"");
}
