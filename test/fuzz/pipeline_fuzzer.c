// Pass pipelines. One that parses runs on a program, and either reports an error or leaves IR that verifies.
#include "compiler.h"
#include "driver/reading.h"
#include "fuzz.h"
#include "weft/verify.h"

// Each has work for other passes. The size of the input picks one.
static const char *const programs[] = {
    "func.func private @twice(%x: i32) -> i32 {\n"
    "  %0 = arith.addi %x, %x : i32\n"
    "  %1 = arith.addi %x, %x : i32\n"
    "  %2 = func.call @again(%0) : (i32) -> i32\n"
    "  %3 = arith.xori %1, %2 : i32\n"
    "  return %3 : i32\n"
    "}\n"
    "func.func @again(%x: i32) -> i32 {\n"
    "  %one = arith.constant 1 : i32\n"
    "  %c = arith.cmpi slt, %x, %one : i32\n"
    "  cf.cond_br %c, ^done(%one : i32), ^more\n"
    "^more:\n"
    "  %0 = func.call @twice(%x) : (i32) -> i32\n"
    "  cf.br ^done(%0 : i32)\n"
    "^done(%r: i32):\n"
    "  return %r : i32\n"
    "}\n",

    "func.func private @fill(%t: tensor<4xf32>, %x: f32, %n: index) -> tensor<4xf32> {\n"
    "  %one = arith.constant 1 : index\n"
    "  %0 = scf.for %i = %one to %n step %one iter_args(%u = %t) -> tensor<4xf32> {\n"
    "    %1 = tensor.insert %x into %u[%i] : tensor<4xf32>\n"
    "    scf.yield %1 : tensor<4xf32>\n"
    "  }\n"
    "  return %0 : tensor<4xf32>\n"
    "}\n"
    "func.func @main(%x: f32, %n: index) -> f32 {\n"
    "  %t = arith.constant dense<1.0> : tensor<4xf32>\n"
    "  %0 = func.call @fill(%t, %x, %n) : (tensor<4xf32>, f32, index) -> tensor<4xf32>\n"
    "  %1 = tensor.extract %0[%n] : tensor<4xf32>\n"
    "  return %1 : f32\n"
    "}\n",

    "module @inner {\n"
    "  func.func private @make(%i: index, %c: i1) -> memref<2xindex> {\n"
    "    %m = memref.alloc() : memref<2xindex>\n"
    "    scf.if %c {\n"
    "      memref.store %i, %m[%i] : memref<2xindex>\n"
    "    }\n"
    "    return %m : memref<2xindex>\n"
    "  }\n"
    "  \"other.op\"() ({ \"other.end\"() : () -> () }) : () -> ()\n"
    "}\n"
    "low.func.def target<amdgpu.gfx11.generic.core>(@gfx1100) @add(%a: reg<amdgpu.vgpr x1>) -> (reg<amdgpu.vgpr x1>) "
    "{\n"
    "  %b = low.op<amdgpu.v_add_u32>(%a, %a) : (reg<amdgpu.vgpr x1>, reg<amdgpu.vgpr x1>) -> reg<amdgpu.vgpr x1>\n"
    "  low.return %b : reg<amdgpu.vgpr x1>\n"
    "}\n",
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  weft_context *context = open_compiler();
  const weft_pipeline *pipeline = weft_pipeline_parse(context, (weft_str){(const char *)data, size});
  if (outcome(context, pipeline != NULL)) {
    const weft_source *source = weft_source_add(context, "program", weft_str_of(programs[size % WEFT_COUNT(programs)]));
    weft_op *module = weft_read_top_op(context, source, false);
    must_succeed(context, module && weft_verify(context, module));
    run_pipeline(context, pipeline, module);
  }
  weft_context_destroy(context);
  return 0;
}
