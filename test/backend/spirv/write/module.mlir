// Public functions are exported and declarations imported, and the module declares only what it uses.
// REQUIRES: spirv-tools
// RUN: weft-opt --emit=spirv %s -o %t.spv
// RUN: spirv-val %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s --implicit-check-not=OpCapability --implicit-check-not=OpExtension \
// RUN:   --implicit-check-not=LinkageAttributes --implicit-check-not=OpTypeInt --implicit-check-not=OpTypeFloat

// CHECK: Version: 1.3
// CHECK: OpCapability Shader
// CHECK: OpCapability Linkage
// CHECK: OpCapability Int16
// CHECK: OpMemoryModel Logical GLSL450
// CHECK: OpName %outside "outside"
// CHECK: OpName %four "four"
// CHECK: OpName %hidden "hidden"
// CHECK: OpDecorate %outside LinkageAttributes "outside" Import
// CHECK: OpDecorate %four LinkageAttributes "four" Export
// CHECK: OpDecorate %[[SUM:.+]] NoContraction
// CHECK: OpDecorate %{{.+}} LinkageAttributes "pair \"é" Export
// CHECK: OpTypeInt 16 0
// CHECK: %ushort_65534 = OpConstant %ushort 65534
// CHECK: OpTypeFloat 32
// CHECK: %[[PAIR:.+]] = OpTypeStruct %float %ushort

// CHECK: %outside = OpFunction %void None
// CHECK-NEXT: OpFunctionParameter %ushort
// CHECK-NEXT: OpFunctionEnd

// CHECK: %four = OpFunction
// CHECK: OpFunctionCall %void %outside %ushort_65534
func.func @four() {
  %unused = arith.constant 1.0 : f64
  %x = arith.constant -2 : i16
  call @outside(%x) : (i16) -> ()
  return
}

func.func private @outside(i16)

// CHECK: %hidden = OpFunction %[[PAIR]] DontInline
// CHECK: %[[SUM]] = OpFAdd
// CHECK: OpCompositeConstruct %[[PAIR]] %[[SUM]]
func.func private @hidden(%x: f32, %y: i16) -> (f32, i16) attributes {no_inline} {
  %sum = arith.addf %x, %x : f32
  return %sum, %y : f32, i16
}

// CHECK: %[[BOTH:.+]] = OpFunctionCall %[[PAIR]] %hidden
// CHECK: %[[SECOND:.+]] = OpCompositeExtract %ushort %[[BOTH]] 1
// CHECK: OpReturnValue %[[SECOND]]
func.func @"pair \"é"(%x: f32, %y: i16) -> i16 {
  %both:2 = call @hidden(%x, %y) : (f32, i16) -> (f32, i16)
  return %both#1 : i16
}
