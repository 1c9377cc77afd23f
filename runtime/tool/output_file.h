// output_file.h: writes a file whole or not at all.
//
// The bytes go to a new file beside it, which takes its place on commit. "-" is standard output; that, a device or a
// pipe cannot be replaced, and is written directly.
#ifndef WEFT_TOOL_OUTPUT_FILE_H
#define WEFT_TOOL_OUTPUT_FILE_H

#include "weft/context.h"

typedef struct weft_output_file {
  weft_context *context;
  const char *path;                // as it was given
  const char *target;              // with links resolved
  const char *temporary;           // NULL if it is written directly
  weft_diagnostic_handler handler; // as it was on opening; one that is set later may be a filter
  int descriptor;                  // -1 once it is closed
  bool failed;
} weft_output_file;

// Each of these reports its own failure. A file that opened must be committed or discarded.
bool weft_output_open(weft_output_file *file, weft_context *context, const char *path);
weft_sink weft_output_sink(weft_output_file *file);
// Ends the writing, so that all of several files can be known to be good before any is committed.
bool weft_output_close(weft_output_file *file);
bool weft_output_commit(weft_output_file *file);
void weft_output_discard(weft_output_file *file);

// Makes a folder and those above it.
bool weft_make_folder(weft_context *context, const char *path);

#endif
