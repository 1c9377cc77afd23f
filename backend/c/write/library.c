// library.c: the functions that lowerings call: those of the C library, and helpers for what C has no operator for.
//
// A helper is written into the file when it is first named, after the one that it needs.
#include "c/write/writer.h"

typedef struct function {
  const char *name;
  uint32_t headers;
  const char *result, *rest; // of a helper: what comes before and after its name
  const char *needs;
} function;

enum {
  MATH = 1 << WEFT_C_MATH,
  STDINT = 1 << WEFT_C_STDINT,
  STDIO = 1 << WEFT_C_STDIO,
  STDLIB = 1 << WEFT_C_STDLIB,
  STRING = 1 << WEFT_C_STRING
};

#define REINTERPRET(from, to)                                                                                          \
  to, "(" from " x) {\n"                                                                                               \
      "  union { " from " from; " to " to; } same = {x};\n"                                                            \
      "  return same.to;\n"

// clang-format off
static const function functions[] = {
    {.name = "abort", STDLIB}, {.name = "free", STDLIB}, {.name = "malloc", STDLIB}, {.name = "memcpy", STRING},
    {.name = "fmod", MATH}, {.name = "fmodf", MATH}, {.name = "islessgreater", MATH}, {.name = "isunordered", MATH},
    {.name = "fwrite", STDIO},
    {"weft_fail", STDIO | STDLIB, "_Noreturn void", "(const char *message) {\n"
     "  fflush(stdout);\n"
     "  fprintf(stderr, \"%s\\n\", message);\n"
     "  abort();\n", NULL},
    {"weft_remsi", STDINT, "int64_t", "(int64_t a, int64_t b) {\n"
     "  return b == -1 ? 0 : a % b;\n", NULL},
    {"weft_ceildivsi", STDINT, "int64_t", "(int64_t a, int64_t b) {\n"
     "  return a / b + (a % b != 0 && (a < 0) == (b < 0));\n", NULL},
    {"weft_floordivsi", STDINT, "int64_t", "(int64_t a, int64_t b) {\n"
     "  return a / b - (a % b != 0 && (a < 0) != (b < 0));\n", NULL},
    {"weft_ceildivui", STDINT, "uint64_t", "(uint64_t a, uint64_t b) {\n"
     "  return a / b + (a % b != 0);\n", NULL},
    {"weft_mului_high", STDINT, "uint64_t", "(uint64_t a, uint64_t b) {\n"
     "  uint64_t a0 = (uint32_t)a, a1 = a >> 32, b0 = (uint32_t)b, b1 = b >> 32;\n"
     "  uint64_t middle = a1 * b0 + (a0 * b0 >> 32);\n"
     "  return a1 * b1 + (middle >> 32) + ((a0 * b1 + (uint32_t)middle) >> 32);\n", NULL},
    {"weft_mulsi_high", STDINT, "int64_t", "(int64_t a, int64_t b) {\n"
     "  uint64_t x = (uint64_t)a, y = (uint64_t)b;\n"
     "  return (int64_t)(weft_mului_high(x, y) - (a < 0 ? y : 0) - (b < 0 ? x : 0));\n", "weft_mului_high"},
    {"weft_fptosi", STDINT, "int64_t", "(double x) {\n"
     "  return x >= -0x1p63 && x < 0x1p63 ? (int64_t)x : 0;\n", NULL},
    {"weft_fptoui", STDINT, "uint64_t", "(double x) {\n"
     "  return x > -1 && x < 0x1p64 ? (uint64_t)x : 0;\n", NULL},
    {"weft_maximumf", MATH, "double", "(double a, double b) {\n"
     "  return isnan(a) || a > b || (a == b && signbit(b)) ? a : b;\n", NULL},
    {"weft_minimumf", MATH, "double", "(double a, double b) {\n"
     "  return isnan(a) || a < b || (a == b && signbit(a)) ? a : b;\n", NULL},
    {"weft_maxnumf", MATH, "double", "(double a, double b) {\n"
     "  return isnan(b) || a > b || (a == b && signbit(b)) ? a : b;\n", NULL},
    {"weft_minnumf", MATH, "double", "(double a, double b) {\n"
     "  return isnan(b) || a < b || (a == b && signbit(a)) ? a : b;\n", NULL},
    {"weft_truncf_downward", MATH, "float", "(double x) {\n"
     "  float nearest = (float)x;\n"
     "  return nearest > x ? nextafterf(nearest, -INFINITY) : nearest;\n", NULL},
    {"weft_truncf_upward", 0, "float", "(double x) {\n"
     "  return -weft_truncf_downward(-x);\n", "weft_truncf_downward"},
    {"weft_truncf_toward_zero", 0, "float", "(double x) {\n"
     "  return x < 0 ? weft_truncf_upward(x) : weft_truncf_downward(x);\n", "weft_truncf_upward"},
    {"weft_truncf_to_nearest_away", 0, "float", "(double x) {\n"
     "  float below = weft_truncf_downward(x), above = weft_truncf_upward(x);\n"
     "  return x != ((double)below + above) / 2 ? (float)x : x < 0 ? below : above;\n", "weft_truncf_upward"},
    {"weft_bits_of_float", STDINT, REINTERPRET("float", "uint32_t"), NULL},
    {"weft_bits_of_double", STDINT, REINTERPRET("double", "uint64_t"), NULL},
    {"weft_float_of_bits", STDINT, REINTERPRET("uint32_t", "float"), NULL},
    {"weft_double_of_bits", STDINT, REINTERPRET("uint64_t", "double"), NULL},
    {"weft_aligned_alloc", STDLIB, "void *", "(size_t size, size_t alignment) {\n"
     "  return aligned_alloc(alignment, (size + alignment - 1) / alignment * alignment);\n", NULL},
    {"weft_alloca", STDINT | STDLIB, "void *", "(void **list, size_t size, size_t alignment) {\n"
     "  void **link = malloc(sizeof *link + alignment + size);\n"
     "  if (!link)\n"
     "    abort();\n"
     "  *link = *list;\n"
     "  *list = link;\n"
     "  return (char *)(link + 1) + (0 - (uintptr_t)(link + 1)) % alignment;\n", NULL},
    {"weft_free_allocas", STDLIB, "void", "(void **list) {\n"
     "  while (*list) {\n"
     "    void **link = *list;\n"
     "    *list = *link;\n"
     "    free(link);\n"
     "  }\n", NULL},
};
// clang-format on

static void declare(weft_c_writer *self, const char *name) {
  if (weft_map_get_text(&self->helpers, weft_str_of(name)))
    return;
  const function *found = functions;
  while (strcmp(found->name, name) != 0) {
    if (++found == functions + WEFT_COUNT(functions)) {
      weft_c_fail(self, "the writer has no function '%s'", name);
      return;
    }
  }
  weft_map_set_text(&self->helpers, &self->arena, weft_str_of(found->name), found);
  self->headers |= found->headers;
  if (found->needs)
    declare(self, found->needs);
  if (!found->result)
    return;
  weft_buffer outer = weft_c_begin_declaration(self);
  weft_c_put(self, "static inline ");
  weft_c_put_named(self, found->result, name);
  weft_c_print(self, "%s}\n", found->rest);
  weft_c_end_declaration(self, outer);
}

void weft_c_put_function(weft_c_writer *self, const char *name) {
  declare(self, name);
  weft_c_put(self, name);
}
