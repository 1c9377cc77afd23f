#include "tool/standard_folder.h"

#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_program(const char *path) {
  struct stat status;
  return path && stat(path, &status) == 0 && S_ISREG(status.st_mode) && access(path, X_OK) == 0;
}

// Finds a command as a shell does, where an empty folder in PATH is the current one.
static const char *find_command(weft_arena *arena, const char *name) {
  if (!name || strchr(name, '/'))
    return name;
  for (const char *folder = getenv("PATH"); folder;) {
    int size = (int)strcspn(folder, ":");
    const char *path = size ? weft_arena_format(arena, "%.*s/%s", size, folder, name) : name;
    if (is_program(path))
      return path;
    folder = folder[size] ? folder + size + 1 : NULL;
  }
  return NULL;
}

const char *weft_standard_folder(weft_arena *arena, const char *program) {
  char path[PATH_MAX];
  if (!realpath("/proc/self/exe", path) && !((program = find_command(arena, program)) && realpath(program, path)))
    return NULL;
  const char *folder = weft_arena_format(arena, "%.*s/../share/weft/defs", (int)(strrchr(path, '/') - path), path);
  return folder && realpath(folder, path) ? weft_arena_copy(arena, weft_str_of(path)) : NULL;
}
