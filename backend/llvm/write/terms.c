// terms.c: strings, symbols and types. The sections named are those of the LLVM Language Reference.
#include "llvm/write/writer.h"

#include "support/text.h"
#include "weft/text.h"

enum { WIDEST_INTEGER = 1 << 23 };
#define GREATEST_ALIGNMENT (UINT64_C(1) << 32)

bool weft_llvm_is_among(weft_str word, const char *list) {
  for (const char *end; (end = strchr(++list, ' ')); list = end)
    if (weft_str_equal(word, weft_str_between(list, end)))
      return true;
  return false;
}

// "String constants": there is one escape, of two hexadecimal digits.
void weft_llvm_put_string(weft_llvm_writer *self, weft_str text) {
  weft_buffer_put_char(&self->out, '"');
  for (size_t i = 0; i < text.size; i++) {
    char c = text.data[i];
    if (c >= ' ' && c <= '~' && c != '"' && c != '\\') {
      weft_buffer_put_char(&self->out, c);
    } else {
      weft_buffer_put_char(&self->out, '\\');
      weft_buffer_put_hex(&self->out, &c, 1);
    }
  }
  weft_buffer_put_char(&self->out, '"');
}

// "Identifiers".
static bool needs_quotes(weft_str name) {
  for (size_t i = 0; i < name.size; i++) {
    char c = name.data[i];
    if (!((c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == '.' || (i && c >= '0' && c <= '9')))
      return true;
  }
  return false;
}

void weft_llvm_put_symbol(weft_llvm_writer *self, const weft_attr *name) {
  weft_str text = weft_attr_bytes(name->kind == WEFT_ATTR_SYMBOL ? name->children[0] : name);
  if (!text.size || memchr(text.data, 0, text.size))
    weft_llvm_fail(self, "the name of a symbol cannot be empty or hold a NUL");
  weft_llvm_put(self, "@");
  if (needs_quotes(text))
    weft_llvm_put_string(self, text);
  else
    weft_buffer_put(&self->out, text);
}

void weft_llvm_put_alignment(weft_llvm_writer *self, const char *prefix, const weft_attr *alignment) {
  if (!alignment)
    return;
  uint64_t bytes = (uint64_t)weft_attr_int(alignment);
  if (!bytes || bytes & (bytes - 1) || bytes > GREATEST_ALIGNMENT)
    weft_llvm_fail(self, "an alignment must be a power of two, up to 2^32");
  weft_llvm_put_number(self, prefix, bytes);
}

// ---- Types. A struct that has a name is written out like any other, which means the same.

weft_llvm_aggregate weft_llvm_aggregate_of(const weft_type *type) {
  if (type->kind == WEFT_TYPE_VECTOR)
    return (weft_llvm_aggregate){"<", ">", (uint64_t)weft_type_element_count(type), type->type, NULL};
  if (weft_attr_is_a(type, &weft_llvm_array_of_type_info))
    return (weft_llvm_aggregate){"[", "]", (uint64_t)weft_llvm_array_of_type_count(type),
                                 weft_llvm_array_of_type_element(type), NULL};
  if (!weft_attr_is_a(type, &weft_llvm_struct_type_info))
    return (weft_llvm_aggregate){0};
  const weft_attr *fields = weft_llvm_struct_type_fields(type);
  bool is_packed = weft_llvm_struct_type_packed(type);
  return (weft_llvm_aggregate){is_packed ? "<{ " : "{ ", is_packed ? " }>" : " }", fields->count, NULL,
                               fields->children};
}

const weft_type *weft_llvm_begin_part(weft_llvm_writer *self, const weft_llvm_aggregate *aggregate, uint64_t index) {
  const weft_type *type = aggregate->element ? aggregate->element : aggregate->fields[index];
  weft_llvm_put(self, index ? ", " : "");
  weft_llvm_put_type(self, type);
  weft_llvm_put(self, " ");
  return type;
}

static void put_aggregate_type(weft_llvm_writer *self, const weft_type *type, weft_llvm_aggregate aggregate) {
  weft_llvm_put(self, aggregate.open);
  if (aggregate.element) {
    bool is_scalable = type->kind == WEFT_TYPE_VECTOR && *weft_type_scalable(type);
    weft_llvm_put_number(self, is_scalable ? "vscale x " : "", aggregate.count);
    weft_llvm_put(self, " x ");
    weft_llvm_put_type(self, aggregate.element);
  }
  for (uint64_t i = 0; aggregate.fields && i < aggregate.count; i++) {
    weft_llvm_put(self, i ? ", " : "");
    weft_llvm_put_type(self, aggregate.fields[i]);
  }
  weft_llvm_put(self, aggregate.close);
}

static bool put_scalar_type(weft_llvm_writer *self, const weft_type *type) {
  static const char *const floats[WEFT_FLOAT_FORMAT_COUNT] = {
      [WEFT_F16] = "half",   [WEFT_BF16] = "bfloat",  [WEFT_F32] = "float",
      [WEFT_F64] = "double", [WEFT_F80] = "x86_fp80", [WEFT_F128] = "fp128"};
  if (type->kind == WEFT_TYPE_INTEGER && type->number > 0 && type->number <= WIDEST_INTEGER) {
    weft_llvm_put_number(self, "i", (uint64_t)type->number);
  } else if (type->kind == WEFT_TYPE_FLOAT && floats[type->number]) {
    weft_llvm_put(self, floats[type->number]);
  } else if (weft_attr_is_a(type, &weft_llvm_ptr_type_info)) {
    uint64_t space = (uint64_t)weft_llvm_ptr_type_address_space(type);
    weft_llvm_put(self, "ptr");
    if (space)
      weft_buffer_format(&self->out, " addrspace(%u)", (unsigned)space);
  } else {
    return false;
  }
  return true;
}

void weft_llvm_put_type(weft_llvm_writer *self, const weft_type *type) {
  if (!type) {
    weft_llvm_put(self, "void");
    return;
  }
  if (put_scalar_type(self, type))
    return;
  weft_llvm_aggregate aggregate = weft_llvm_aggregate_of(type);
  if (aggregate.open && (type->kind != WEFT_TYPE_VECTOR || (type->number == 1 && aggregate.count <= UINT32_MAX)))
    put_aggregate_type(self, type, aggregate);
  else
    weft_llvm_fail(self, "LLVM has no type %s", weft_attr_text(self->context, type));
}
