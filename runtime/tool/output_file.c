#include "tool/output_file.h"

#include "ir/context.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static bool fail(weft_output_file *file) {
  if (file->failed)
    return false;
  weft_diagnostic_handler current = weft_context_set_handler(file->context, file->handler);
  weft_report(file->context, WEFT_ERROR, WEFT_LOC_UNKNOWN, "cannot write '%s': %s",
              strcmp(file->path, "-") == 0 ? "<stdout>" : file->path, strerror(errno));
  weft_context_set_handler(file->context, current);
  file->failed = true;
  return false;
}

static bool open_temporary(weft_output_file *file, const struct stat *existing) {
  enum { ATTEMPTS = 100 };
  weft_arena *arena = &file->context->arena;
  char resolved[PATH_MAX];
  file->target =
      existing && realpath(file->path, resolved) ? weft_arena_copy(arena, weft_str_of(resolved)) : file->path;
  if (!file->target)
    return false;
  const char *slash = strrchr(file->target, '/');
  int folder_size = slash ? (int)(slash + 1 - file->target) : 0;
  for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
    const char *name = weft_arena_format(arena, "%.*s.weft-%ld-%lx-%d", folder_size, file->target, (long)getpid(),
                                         (unsigned long)(uintptr_t)file, attempt);
    if (!name)
      return false;
    file->descriptor = open(name, O_WRONLY | O_CREAT | O_EXCL, 0666);
    if (file->descriptor >= 0) {
      file->temporary = name;
      if (existing)
        fchmod(file->descriptor, existing->st_mode & 0777);
      return true;
    }
    if (errno != EEXIST)
      break;
  }
  return fail(file);
}

bool weft_output_open(weft_output_file *file, weft_context *context, const char *path) {
  *file = (weft_output_file){.context = context, .path = path, .handler = context->handler, .descriptor = -1};
  struct stat status;
  bool is_stdout = strcmp(path, "-") == 0, exists = !is_stdout && stat(path, &status) == 0;
  if (!is_stdout && (!exists || S_ISREG(status.st_mode)))
    return exists && access(path, W_OK) != 0 ? fail(file) : open_temporary(file, exists ? &status : NULL);
  file->descriptor = is_stdout ? dup(STDOUT_FILENO) : open(path, O_WRONLY);
  return file->descriptor >= 0 || fail(file);
}

static bool write_all(void *state, const void *bytes, size_t size) {
  weft_output_file *file = state;
  for (const char *rest = bytes; size && !file->failed;) {
    ssize_t written = write(file->descriptor, rest, size);
    if (written < 0 && errno != EINTR)
      return fail(file);
    rest += written > 0 ? written : 0;
    size -= written > 0 ? (size_t)written : 0;
  }
  return !file->failed;
}

weft_sink weft_output_sink(weft_output_file *file) { return (weft_sink){write_all, file}; }

bool weft_output_close(weft_output_file *file) {
  if (file->descriptor >= 0 && close(file->descriptor) != 0)
    fail(file);
  file->descriptor = -1;
  return !file->failed;
}

bool weft_output_commit(weft_output_file *file) {
  if (weft_output_close(file) && (!file->temporary || rename(file->temporary, file->target) == 0 || fail(file)))
    return true;
  weft_output_discard(file);
  return false;
}

void weft_output_discard(weft_output_file *file) {
  file->failed = true;
  weft_output_close(file);
  if (file->temporary)
    unlink(file->temporary);
  file->temporary = NULL;
}

bool weft_make_folder(weft_context *context, const char *path) {
  char *prefix = weft_arena_format(&context->arena, "%s/", path);
  for (char *slash = prefix; slash && (slash = strchr(slash + 1, '/'));) {
    *slash = '\0';
    if (mkdir(prefix, 0777) != 0 && errno != EEXIST)
      return weft_error(context, WEFT_LOC_UNKNOWN, "cannot make the folder '%s': %s", prefix, strerror(errno));
    *slash = '/';
  }
  return prefix != NULL;
}
