#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for O_TMPFILE
#include "tool/output_file.h"

#include "ir/context.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define DESCRIPTORS "/proc/self/fd" // the only way to name an open file without privileges
enum { NAME_SIZE = 64, NAME_ATTEMPTS = 100 };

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

// Takes a new descriptor, or -1. If the program was started without standard error, its messages must not land here.
static bool adopt(weft_output_file *file, int descriptor) {
  file->descriptor = descriptor;
  if (descriptor >= 0 && descriptor <= STDERR_FILENO) {
    file->descriptor = fcntl(descriptor, F_DUPFD, STDERR_FILENO + 1);
    close(descriptor);
  }
  return file->descriptor >= 0;
}

// ---- The new file

// Spells the path of `name` in the target's folder.
static const char *beside_target(weft_output_file *file, const char *name) {
  const char *slash = strrchr(file->target, '/');
  int folder_size = slash ? (int)(slash + 1 - file->target) : 0;
  snprintf(file->temporary, strlen(file->target) + NAME_SIZE, "%.*s%s", folder_size, file->target, name);
  return file->temporary;
}

static bool open_unnamed(weft_output_file *file) {
#ifdef O_TMPFILE
  return access(DESCRIPTORS, X_OK) == 0 && adopt(file, open(beside_target(file, "."), O_WRONLY | O_TMPFILE, 0666));
#else
  (void)file;
  return false;
#endif
}

// Gives the new file a hidden name, and makes the file if it is not open yet.
static bool give_name(weft_output_file *file) {
  char name[NAME_SIZE], unnamed[NAME_SIZE];
  snprintf(unnamed, sizeof unnamed, DESCRIPTORS "/%d", file->descriptor);
  for (int attempt = 0; attempt < NAME_ATTEMPTS; attempt++) {
    snprintf(name, sizeof name, ".weft-%ld-%lx-%d", (long)getpid(), (unsigned long)(uintptr_t)file, attempt);
    const char *path = beside_target(file, name);
    file->is_named = file->descriptor >= 0 ? linkat(AT_FDCWD, unnamed, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0
                                           : adopt(file, open(path, O_WRONLY | O_CREAT | O_EXCL, 0666));
    if (file->is_named || errno != EEXIST)
      break;
  }
  return file->is_named || fail(file);
}

static bool open_temporary(weft_output_file *file, const struct stat *existing) {
  weft_arena *arena = &file->context->arena;
  char resolved[PATH_MAX];
  file->target =
      existing && realpath(file->path, resolved) ? weft_arena_copy(arena, weft_str_of(resolved)) : file->path;
  file->temporary = file->target ? WEFT_NEW(arena, char, strlen(file->target) + NAME_SIZE) : NULL;
  if (!file->temporary || !(open_unnamed(file) || give_name(file)))
    return false;
  if (existing)
    fchmod(file->descriptor, existing->st_mode & 0777);
  return true;
}

// ---- Writing

bool weft_output_open(weft_output_file *file, weft_context *context, const char *path) {
  *file = (weft_output_file){.context = context, .path = path, .handler = context->handler, .descriptor = -1};
  struct stat status;
  bool is_stdout = strcmp(path, "-") == 0, exists = !is_stdout && stat(path, &status) == 0;
  if (!is_stdout && (!exists || S_ISREG(status.st_mode)))
    return exists && access(path, W_OK) != 0 ? fail(file) : open_temporary(file, exists ? &status : NULL);
  return adopt(file, is_stdout ? dup(STDOUT_FILENO) : open(path, O_WRONLY)) || fail(file);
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

// ---- Ending

// A file that has no name is gone once it is closed, so one that is still wanted gets a name first.
static bool close_file(weft_output_file *file) {
  if (file->descriptor < 0)
    return !file->failed;
  if (file->temporary && !file->is_named && !file->failed)
    give_name(file);
  if (close(file->descriptor) != 0)
    fail(file);
  file->descriptor = -1;
  return !file->failed;
}

bool weft_output_set_aside(weft_output_file *file) {
  return file->descriptor < sysconf(_SC_OPEN_MAX) / 2 ? !file->failed : close_file(file);
}

static bool replace_target(weft_output_file *file) {
  if (file->is_named && rename(file->temporary, file->target) != 0)
    return fail(file);
  file->is_named = false;
  return true;
}

bool weft_output_commit_all(weft_output_file *const *files, size_t count) {
  sigset_t all, before;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, &before); // an interrupt waits until no hidden name is left
  bool succeeded = true;
  for (size_t i = 0; succeeded && i < count; i++)
    succeeded = close_file(files[i]);
  for (size_t i = 0; succeeded && i < count; i++)
    succeeded = replace_target(files[i]);
  for (size_t i = 0; !succeeded && i < count; i++)
    weft_output_discard(files[i]);
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  return succeeded;
}

bool weft_output_commit(weft_output_file *file) { return weft_output_commit_all(&file, 1); }

void weft_output_discard(weft_output_file *file) {
  file->failed = true;
  close_file(file);
  if (file->is_named)
    unlink(file->temporary);
  file->is_named = false;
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
