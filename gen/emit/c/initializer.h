// initializer.h: builds C initializers as text, and names the ones that others point at.
//
// A value is a string in the file's arena, and NULL is one that is zero. A constant is written out when it is named, so
// it comes before whatever points at it, and constants with the same text are written once.
#ifndef WEFT_GEN_EMIT_C_INITIALIZER_H
#define WEFT_GEN_EMIT_C_INITIALIZER_H

#include "model/model.h"

typedef struct weft_c_file {
  const weft_model *model;
  weft_buffer *out;
  weft_arena arena;
  weft_map constants; // from a type and an initializer to the name of the constant
  uint32_t constant_count;
} weft_c_file;

// ---- Scalars

const char *weft_c_format(weft_c_file *self, const char *format, ...) WEFT_PRINTF(2, 3);
const char *weft_c_number(weft_c_file *self, int64_t value);
const char *weft_c_mask(weft_c_file *self, uint64_t bits);
const char *weft_c_flag(bool value);
const char *weft_c_string(weft_c_file *self, const char *value);
// A weft_str.
const char *weft_c_str(weft_c_file *self, weft_str value);
// The address of an entity's table.
const char *weft_c_info(weft_c_file *self, const void *table);
// `names[i] | ...` for each bit i that is set.
const char *weft_c_bits(weft_c_file *self, uint32_t bits, const char *const *names);

// ---- Structs and arrays

// What is between one pair of braces.
typedef struct weft_c_braces {
  weft_c_file *file;
  bool on_lines;
  WEFT_VECTOR(const char *) members;
} weft_c_braces;

// Opens braces whose contents go on one line; on a line each.
weft_c_braces weft_c_line(weft_c_file *self);
weft_c_braces weft_c_lines(weft_c_file *self);
void weft_c_item(weft_c_braces *list, const char *value);
// A member that is zero is left out.
void weft_c_member(weft_c_braces *record, const char *name, const char *value);

// The address of a constant with the initializer `value`. Its name is `stem` and a number.
const char *weft_c_constant(weft_c_file *self, const char *value, const char *type, const char *stem);

// Each of these closes the braces, and gives: the initializer itself;
const char *weft_c_finish(weft_c_braces *list);
// the address of a constant;
const char *weft_c_pointer(weft_c_braces *record, const char *type, const char *stem);
// the name of a constant array;
const char *weft_c_array(weft_c_braces *list, const char *type, const char *stem);
// a WEFT_TABLE of such an array, or with no `stem` of pointers to `type`, which are written in place.
const char *weft_c_table(weft_c_braces *list, const char *type, const char *stem);

#endif
