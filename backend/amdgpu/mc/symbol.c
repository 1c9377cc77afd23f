// symbol.c: writes the names of symbols in the syntax of llvm-mc.
#include "amdgpu/mc/mc.h"

#include "support/text.h"

const char *weft_mc_symbol_problem(weft_str name) {
  if (!name.size)
    return "it is empty";
  if (name.data[0] == '.' || weft_str_starts_with(name, WEFT_STR("UC_VERSION_")))
    return "the assembler keeps such names for itself";
  for (size_t i = 0; i < name.size; i++)
    if ((unsigned char)name.data[i] < ' ' || name.data[i] == 0x7f)
      return "it has a control character";
  return NULL;
}

static bool is_identifier(weft_str name) {
  for (size_t i = 0; i < name.size; i++) {
    char c = name.data[i];
    if (c != '_' && !((c | 0x20) >= 'a' && (c | 0x20) <= 'z') && !(i && c >= '0' && c <= '9'))
      return false;
  }
  return true;
}

void weft_mc_print_symbol(weft_str name, weft_buffer *out) {
  if (is_identifier(name)) {
    weft_buffer_put(out, name);
    return;
  }
  weft_buffer_put_char(out, '"');
  for (size_t i = 0; i < name.size; i++) {
    if (name.data[i] == '"' || name.data[i] == '\\')
      weft_buffer_put_char(out, '\\');
    weft_buffer_put_char(out, name.data[i]);
  }
  weft_buffer_put_char(out, '"');
}
