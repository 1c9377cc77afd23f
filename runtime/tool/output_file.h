// output_file.h: writes a file whole or not at all.
//
// The bytes go to a new file beside it, which takes its place on commit. Where the system allows, that file has no name
// until then, so a program that is killed leaves nothing behind. "-" is standard output; that, a device or a pipe
// cannot be replaced, and is written directly.
#ifndef WEFT_TOOL_OUTPUT_FILE_H
#define WEFT_TOOL_OUTPUT_FILE_H

#include "weft/context.h"

typedef struct weft_output_file {
  weft_context *context;
  const char *path;                // as it was given
  const char *target;              // with links resolved
  char *temporary;                 // room for the path of the new file; NULL if it is written directly
  weft_diagnostic_handler handler; // as it was on opening; one that is set later may be a filter
  int descriptor;                  // -1 once it is closed
  bool is_named;                   // the new file is at `temporary`
  bool failed;
} weft_output_file;

// Each of these reports its own failure. A file that opened must be committed or discarded.
bool weft_output_open(weft_output_file *file, weft_context *context, const char *path);
weft_sink weft_output_sink(weft_output_file *file);
// Ends the writing of one of many files, so that they do not use up the descriptors. Returns whether all was written.
bool weft_output_set_aside(weft_output_file *file);
bool weft_output_commit(weft_output_file *file);
// No file takes its place until all are known to be good.
bool weft_output_commit_all(weft_output_file *const *files, size_t count);
void weft_output_discard(weft_output_file *file);

// Makes a folder and those above it.
bool weft_make_folder(weft_context *context, const char *path);

#endif
