// layout.c: the "Data Layout" string that a `#dlti.dl_spec` comes to.
#include "llvm/write/writer.h"

#include "dlti.def.h"

static void put_numbers(weft_buffer *text, const char *prefix, const weft_attr *numbers) {
  for (size_t i = 0; i < weft_attr_length(numbers); i++)
    weft_buffer_format(text, "%s%lld", i ? ":" : prefix, (long long)weft_attr_int_item(numbers, i));
}

static bool is_numbers(const weft_attr *value) {
  return (value->kind == WEFT_ATTR_DENSE || value->kind == WEFT_ATTR_DENSE_ARRAY) &&
         weft_type_element(value->type)->kind == WEFT_TYPE_INTEGER && weft_attr_length(value) < 64;
}

static void put_named_entry(weft_buffer *text, weft_str key, const weft_attr *value) {
  static const struct {
    const char *key, *prefix;
  } numbers[] = {{"dlti.program_memory_space", "-P"},
                 {"dlti.global_memory_space", "-G"},
                 {"dlti.alloca_memory_space", "-A"},
                 {"dlti.stack_alignment", "-S"}};
  for (size_t i = 0; value->kind == WEFT_ATTR_INTEGER && i < WEFT_COUNT(numbers); i++)
    if (weft_str_is(key, numbers[i].key) && weft_attr_int(value))
      weft_buffer_format(text, "%s%lld", numbers[i].prefix, (long long)weft_attr_int(value));
  if (weft_str_is(key, "dlti.endianness"))
    weft_buffer_put_text(text, weft_str_is(weft_attr_bytes(value), "big") ? "-E" : "-e");
  else if (weft_str_is(key, "dlti.mangling_mode") && value->kind == WEFT_ATTR_STRING)
    weft_buffer_format(text, "-m:%s", weft_attr_bytes(value).data);
  else if (weft_str_is(key, "dlti.legal_int_widths") && is_numbers(value))
    put_numbers(text, "-n", value);
  else if (weft_attr_is_a(value, &weft_dlti_function_pointer_alignment_attr_info) &&
           weft_str_is(key, "dlti.function_pointer_alignment") &&
           weft_dlti_function_pointer_alignment_attr_alignment(value))
    weft_buffer_format(text, "-F%c%lld",
                       weft_dlti_function_pointer_alignment_attr_function_dependent(value) ? 'n' : 'i',
                       (long long)weft_dlti_function_pointer_alignment_attr_alignment(value));
}

// The width of `index` is no part of LLVM's layout.
static void put_entry(weft_buffer *text, const weft_attr *key, const weft_attr *value) {
  bool is_pointer = weft_attr_is_a(key, &weft_llvm_ptr_type_info);
  if (key->kind == WEFT_ATTR_STRING) {
    put_named_entry(text, weft_attr_bytes(key), value);
  } else if (is_numbers(value) && (is_pointer || key->kind == WEFT_TYPE_INTEGER || key->kind == WEFT_TYPE_FLOAT)) {
    if (is_pointer)
      weft_buffer_format(text, "-p%u", (unsigned)weft_llvm_ptr_type_address_space(key));
    else
      weft_buffer_format(text, "-%c%u", key->kind == WEFT_TYPE_FLOAT ? 'f' : 'i', weft_type_width(key));
    put_numbers(text, ":", value);
  }
}

weft_str weft_llvm_layout_of_spec(const weft_attr *spec, weft_buffer *text) {
  const weft_attr *entries = weft_dlti_dl_spec_attr_entries(spec);
  for (uint32_t i = 0; i < entries->count; i++)
    put_entry(text, weft_dlti_dl_entry_attr_key(entries->children[i]),
              weft_dlti_dl_entry_attr_value(entries->children[i]));
  return text->size ? (weft_str){text->data + 1, text->size - 1} : (weft_str){0};
}
