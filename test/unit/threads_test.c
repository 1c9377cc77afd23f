// threads_test.c: contexts share nothing, so threads that have one each get what a lone thread gets.
//
// Usage: threads_test DEFS FILE.def PROGRAM.mlir KERNELS.mlir
#include "check.h"
#include "driver/reading.h"
#include "support/buffer.h"
#include "weft/amdgpu.h"
#include "weft/driver.h"
#include "weft/load.h"
#include "weft/pass.h"
#include "weft/text.h"
#include "weft/verify.h"

#include <pthread.h>

enum { THREADS = 2, ROUNDS = 4 };

extern const weft_dialect_info weft_func_dialect, weft_scf_dialect;
extern const weft_backend weft_c_backend, weft_llvm_backend, weft_spirv_backend;

static const char *standard_folder, *definition_path, *program_path, *kernel_path;

static void keep_diagnostic(void *out, weft_context *context, const weft_diagnostic *diagnostic) {
  weft_diagnostic_write(context, diagnostic, false, weft_buffer_sink(out));
}

static bool write_with(const weft_backend *backend, weft_context *context, const weft_op *module, weft_sink sink) {
  weft_op *copy = weft_op_clone(context, module);
  return copy && weft_context_add_dialect(context, backend->passes) &&
         backend->outputs.items[0].write(context, copy, sink);
}

// The pipeline starts threads of its own.
static bool compile_program(weft_context *context, weft_sink sink) {
  if (!weft_context_add_dialect(context, &weft_func_dialect) || !weft_context_add_dialect(context, &weft_scf_dialect) ||
      !weft_load_dialect(context, definition_path, (const char *[]){standard_folder, NULL}))
    return false;
  const weft_pipeline *pipeline = weft_pipeline_parse(context, WEFT_STR("builtin.module(func.func(canonicalize,cse))"));
  const weft_source *source = weft_source_read(context, program_path);
  weft_op *module = source ? weft_read_top_op(context, source, false) : NULL;
  return pipeline && module && weft_verify(context, module) &&
         weft_pipeline_run(context, pipeline, module, &(weft_pipeline_options){.threads = THREADS}) &&
         weft_op_write(context, module, NULL, sink) && write_with(&weft_c_backend, context, module, sink) &&
         write_with(&weft_llvm_backend, context, module, sink) &&
         write_with(&weft_spirv_backend, context, module, sink);
}

static bool compile_kernels(weft_context *context, weft_sink sink) {
  const weft_source *source = weft_source_read(context, kernel_path);
  return source && weft_amdgpu_compile_text(context, "kernels", source->text, sink) &&
         !weft_amdgpu_compile_text(context, "mistake", WEFT_STR("low.retrun"), sink);
}

typedef struct job {
  pthread_t thread;
  weft_heap heap;
  weft_buffer out; // every output and diagnostic
  bool succeeded;
} job;

static void *work(void *state) {
  job *self = state;
  self->out.heap = &self->heap;
  self->succeeded = true;
  for (int round = 0; self->succeeded && round < ROUNDS; round++) {
    weft_context *context = weft_context_create(NULL);
    if (context)
      weft_context_set_handler(context, (weft_diagnostic_handler){keep_diagnostic, &self->out});
    weft_sink sink = weft_buffer_sink(&self->out);
    self->succeeded = context && compile_program(context, sink) && compile_kernels(context, sink);
    weft_context_destroy(context);
  }
  return NULL;
}

int main(int argc, char **argv) {
  if (!CHECK(argc == 5))
    return check_status();
  standard_folder = argv[1];
  definition_path = argv[2];
  program_path = argv[3];
  kernel_path = argv[4];

  // The lone job is last, so that it does not do for the others whatever is done only once.
  job together[THREADS] = {0}, alone = {0};
  for (int i = 0; i < THREADS; i++)
    if (!CHECK(pthread_create(&together[i].thread, NULL, work, &together[i]) == 0))
      return check_status();
  for (int i = 0; i < THREADS; i++)
    pthread_join(together[i].thread, NULL);
  work(&alone);
  if (!CHECK(alone.succeeded))
    fprintf(stderr, "%.*s\n", WEFT_STR_ARG(weft_buffer_text(&alone.out)));
  for (int i = 0; i < THREADS; i++) {
    CHECK(together[i].succeeded && weft_str_equal(weft_buffer_text(&together[i].out), weft_buffer_text(&alone.out)));
    weft_buffer_free(&together[i].out);
  }
  weft_buffer_free(&alone.out);
  return check_status();
}
