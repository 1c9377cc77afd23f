// What weft_add_compiler would write for the dialect of scratch.test.
#include "weft/driver.h"

extern const weft_dialect_info weft_scratch_dialect, weft_low_dialect;
extern const weft_backend weft_amdgpu_backend;

int main(int argc, char **argv) {
  static const weft_dialect_info *const dialects[] = {&weft_scratch_dialect, &weft_low_dialect, NULL};
  static const weft_backend *const backends[] = {&weft_amdgpu_backend, NULL};
  const weft_compiler compiler = {.name = "scratch-opt", .dialects = dialects, .backends = backends};
  return weft_compiler_main(&compiler, argc, argv);
}
