// driver.c: runs the driver in this process, and collects what it writes.
#include "weft/driver.h"

#include "jobs.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

extern const weft_dialect_info weft_func_dialect, weft_cf_dialect, weft_scf_dialect, weft_low_dialect,
    weft_amdgpu_dialect;
extern const weft_dialect_info weft_boundaries_dialect, weft_buffers_dialect, weft_transform_dialect;
extern const weft_backend weft_amdgpu_backend, weft_c_backend, weft_llvm_backend, weft_spirv_backend;

static const struct {
  const char *name;
  const weft_dialect_info *dialect;
  const weft_backend *backend;
} parts[] = {
    {"func", .dialect = &weft_func_dialect},
    {"cf", .dialect = &weft_cf_dialect},
    {"scf", .dialect = &weft_scf_dialect},
    {"boundaries", .dialect = &weft_boundaries_dialect},
    {"buffers", .dialect = &weft_buffers_dialect},
    {"transform", .dialect = &weft_transform_dialect},
    {"low", .dialect = &weft_low_dialect},
    {"amdgpu", &weft_amdgpu_dialect, &weft_amdgpu_backend},
    {"c", .backend = &weft_c_backend},
    {"llvm", .backend = &weft_llvm_backend},
    {"spirv", .backend = &weft_spirv_backend},
};

// Appends a file to `out`, if there is one, and removes it.
static void take_file(const char *path, weft_buffer *out) {
  int file = open(path, O_RDONLY);
  if (file < 0)
    return;
  char bytes[4096];
  for (ssize_t size; (size = read(file, bytes, sizeof bytes)) > 0;)
    weft_buffer_put(out, (weft_str){bytes, (size_t)size});
  close(file);
  unlink(path);
}

// If it crashes, its last words are in the file "errors".
static int run_quietly(const weft_compiler *compiler, int argc, char **argv) {
  int console = dup(STDERR_FILENO), errors = open("errors", O_WRONLY | O_CREAT | O_TRUNC, 0666);
  dup2(errors, STDERR_FILENO);
  int status = weft_compiler_main(compiler, argc, argv);
  dup2(console, STDERR_FILENO);
  close(errors);
  close(console);
  return status;
}

static bool is_listed(const char *name, const char *list) {
  for (size_t size; *list; list += size + (list[size] == ',')) {
    size = strcspn(list, ",");
    if (weft_str_is((weft_str){list, size}, name))
      return true;
  }
  return false;
}

void run_driver(const weft_allocator *allocator, char **arguments, outcome *result) {
  const char *wanted = *arguments++;
  const weft_dialect_info *dialects[WEFT_COUNT(parts) + 1] = {0}, **dialect = dialects;
  const weft_backend *backends[WEFT_COUNT(parts) + 1] = {0}, **backend = backends;
  for (size_t i = 0; i < WEFT_COUNT(parts); i++) {
    if (parts[i].dialect && is_listed(parts[i].name, wanted))
      *dialect++ = parts[i].dialect;
    if (parts[i].backend && is_listed(parts[i].name, wanted))
      *backend++ = parts[i].backend;
  }
  char *argv[16] = {"opt", "-o", "output"};
  int argc = 3;
  while (*arguments && argc + 1 < (int)WEFT_COUNT(argv))
    argv[argc++] = *arguments++;
  result->status = run_quietly(&(weft_compiler){"opt", dialects, backends, NULL, allocator}, argc, argv);
  take_file("errors", &result->messages);
  take_file("output", &result->output);
}
