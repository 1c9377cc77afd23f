// backend.c: the entry points of the AMDGPU back end. All compile a module in the same way, and then write it.
#include "amdgpu/codegen/output/output.h"

#include "amdgpu.def.h"
#include "codegen.def.h"
#include "driver/reading.h"
#include "ir/context.h"
#include "weft/amdgpu.h"
#include "weft/driver.h"

static bool deliver(weft_program *program, weft_program_writer *write, weft_sink sink) {
  weft_buffer out = {.heap = &program->context->heap};
  bool ok = weft_context_finish(program->context, write(program, &out));
  weft_str text = weft_buffer_text(&out);
  ok = ok && sink.write(sink.state, text.data, text.size);
  weft_buffer_free(&out);
  return ok;
}

// The sinks get nothing unless every function compiles. `report` may be NULL.
static bool write_module(weft_context *context, weft_op *module, weft_program_writer *write, weft_sink sink,
                         const weft_sink *report) {
  weft_program program = {context, .needs_processor = write == weft_write_object || write == weft_write_code_object,
                          .needs_peaks = report || write == weft_write_report, .arena.heap = &context->heap};
  bool ok = weft_context_finish(context, weft_program_compile(&program, module)) && deliver(&program, write, sink) &&
            (!report || deliver(&program, weft_write_report, *report));
  weft_program_free(&program);
  return ok;
}

#define DEFINE_OUTPUT(name)                                                                                            \
  static bool write_##name(weft_context *context, weft_op *module, weft_sink sink) {                                   \
    return write_module(context, module, weft_write_##name, sink, NULL);                                               \
  }                                                                                                                    \
  static bool report_##name(weft_context *context, weft_op *module, weft_sink sink, weft_sink report) {                \
    return write_module(context, module, weft_write_##name, sink, &report);                                            \
  }

DEFINE_OUTPUT(listing)
DEFINE_OUTPUT(bytes)
DEFINE_OUTPUT(object)
DEFINE_OUTPUT(code_object)

static bool write_report(weft_context *context, weft_op *module, weft_sink sink) {
  return write_module(context, module, weft_write_report, sink, NULL);
}

bool weft_amdgpu_compile_text(weft_context *context, const char *name, weft_str text, weft_sink sink) {
  bool has_dialects =
      weft_context_add_dialect(context, &weft_low_dialect) && weft_context_add_dialect(context, &weft_amdgpu_dialect);
  const weft_source *source = has_dialects ? weft_source_add(context, name, text) : NULL;
  weft_op *module = source ? weft_read_top_op(context, source, false) : NULL;
  bool ok = module && weft_verify(context, module) && write_code_object(context, module, sink);
  if (module)
    weft_op_erase(context, module);
  return weft_context_finish(context, ok);
}

static const weft_output outputs[] = {
    {"asm", "AMDGPU assembly, as llvm-mc reads it", write_listing, report_listing, .is_binary = false},
    {"bin", "AMDGPU machine code, with no container", write_bytes, report_bytes, .is_binary = true},
    {"obj", "An AMDGPU object file, for a linker", write_object, report_object, .is_binary = true},
    {"hsaco", "An AMDGPU code object, for the HSA loader", write_code_object, report_code_object, .is_binary = true},
    {"report", "The registers, memory and occupancy of each AMDGPU function", .write = write_report},
};

const weft_backend weft_amdgpu_backend = {{outputs, WEFT_COUNT(outputs)}, &weft_codegen_dialect};
