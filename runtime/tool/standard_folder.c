#include "tool/standard_folder.h"

#include <limits.h>
#include <stdlib.h>

const char *weft_standard_folder(weft_arena *arena, const char *program) {
  char path[PATH_MAX];
  if (!realpath("/proc/self/exe", path) && !(program && realpath(program, path)))
    return NULL;
  const char *folder = weft_arena_format(arena, "%.*s/../share/weft/defs", (int)(strrchr(path, '/') - path), path);
  return folder && realpath(folder, path) ? weft_arena_copy(arena, weft_str_of(path)) : NULL;
}
