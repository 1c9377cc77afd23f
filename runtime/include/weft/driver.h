// driver.h: the command line of weft-opt, for any set of dialects and outputs.
#ifndef WEFT_DRIVER_H
#define WEFT_DRIVER_H

#include "weft/dialect.h"

// What `--emit=NAME` writes. `write` is given verified IR, which it may change. It reports its own errors.
typedef struct weft_output {
  const char *name;
  const char *summary; // for --help
  bool (*write)(weft_context *context, weft_op *module, weft_sink sink);
  // For `--report`: also writes the output called "report", from the same work. If NULL, that is made by itself.
  bool (*write_with_report)(weft_context *context, weft_op *module, weft_sink sink, weft_sink report);
  bool is_binary;
  bool uses_names; // of the values in the input; see weft_value_name
} weft_output;

// What a back end adds to a compiler. CMake's weft_add_compiler finds the one called NAME as `weft_NAME_backend`.
typedef struct weft_backend {
  struct {
    const weft_output *items;
    uint32_t count;
  } outputs;
  const weft_dialect_info *passes; // the dialect that declares its passes, or NULL
} weft_backend;

typedef struct weft_compiler {
  const char *name;
  const weft_dialect_info *const *dialects; // ends with NULL
  const weft_backend *const *backends;      // the same, or NULL
  const char *const *folders;               // where --load looks for imports; the same, or NULL
  const weft_allocator *allocator;          // may be NULL; passes call it from several threads
} weft_compiler;

// Returns the exit status: 0 for success, 1 for bad input and 2 for bad usage.
int weft_compiler_main(const weft_compiler *compiler, int argc, char **argv);

#endif
