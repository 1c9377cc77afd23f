// REQUIRES: spirv-tools
// RUN: weft-opt --convert-arith-to-spirv %s | FileCheck %s
// RUN: sed 's/v1[.]4/v1.3/' %s | weft-opt --convert-arith-to-spirv | FileCheck %s --check-prefix=OLD
// RUN: sed 's/Linkage,/Linkage, Int8,/' %s | weft-opt --emit=spirv -o %t
// RUN: spirv-val %t
// RUN: spirv-dis %t | FileCheck %s --check-prefix=BINARY
// RUN: sed 's/Kernel, Addresses/Shader, Int8/' %s | not weft-opt --emit=spirv -o %t 2>&1 | FileCheck %s --check-prefix=SHADER

// CHECK: spirv.IMul %arg0, %arg0 {no_signed_wrap} : i32
// CHECK: spirv.IAdd %{{[0-9]+}}, %{{[0-9]+}} : i32
// CHECK: spirv.FConvert %arg2 {fp_rounding_mode = #spirv.fp_rounding_mode<RTN>}
// OLD: spirv.IMul %arg0, %arg0 : i32
// BINARY: FPRoundingMode RTN
// SHADER: only a kernel can choose how to round
module attributes {
  spirv.target_env = #spirv.target_env<#spirv.vce<v1.4, [Kernel, Addresses, Linkage, Float64], []>, #spirv.resource_limits<>>
} {
  func.func @f(%a: i32, %b: i8, %x: f64) -> f32 {
    %0 = arith.muli %a, %a overflow<nsw> : i32
    %1 = arith.addi %b, %b overflow<nuw> : i8
    %2 = arith.truncf %x downward : f64 to f32
    return %2 : f32
  }
}
