// run.h: the arguments of weft-run, as text and as NumPy's .npy files.
#ifndef WEFT_AMDGPU_TOOLS_RUN_H
#define WEFT_AMDGPU_TOOLS_RUN_H

#include "amdgpu/sim/launch.h"
#include "tool/command_line.h"

#define WEFT_RUN_SIZE_LIMIT (UINT64_C(1) << 32) // in bytes, of one argument

typedef struct weft_run_type {
  char letter;  // 'i', 'u' or 'f'
  uint8_t size; // in bytes
} weft_run_type;

typedef struct weft_run_argument {
  weft_launch_argument passed;
  weft_run_type type;
  const char *path; // of the file that it comes from, or NULL
  weft_str shape;   // as that has it, such as "(2, 3)"
} weft_run_argument;

// ---- number.c

bool weft_run_type_exists(weft_run_type type);
// Reads decimal or hexadecimal digits, of a number that is at most `most`.
bool weft_run_parse_unsigned(weft_str text, uint64_t most, uint64_t *value);
// Returns false if the text is no value of the type. Hexadecimal digits give a bit pattern, whatever the type.
bool weft_run_parse_number(weft_run_type type, weft_str text, weft_arena *scratch, uint64_t *bits);
// Prints a value in decimal; a float with the fewest digits that read back as it.
void weft_run_print_number(weft_run_type type, uint64_t bits, weft_arena *scratch, weft_buffer *out);

// ---- argument.c

// Takes the text up to the next comma off a list. `list->data` becomes NULL after the last item.
weft_str weft_run_take_item(weft_str *list);
// Reads the value of an --arg. Of a file it only notes the path. Reports a usage error, unless memory runs out.
bool weft_run_parse_argument(weft_context *context, const weft_command *command, const char *text,
                             weft_run_argument *argument);

// ---- npy.c. These report their failures.

// These two fill in an argument that has only its path: from the bytes of a file, or from the file of that name.
bool weft_run_parse_npy(weft_context *context, weft_str file, weft_run_argument *argument);
bool weft_run_read_npy(weft_context *context, weft_run_argument *argument);
bool weft_run_print_npy(weft_context *context, const weft_run_argument *argument, weft_buffer *out);
bool weft_run_write_npy(weft_context *context, const weft_run_argument *argument, const char *path);

#endif
