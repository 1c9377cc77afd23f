// RUN: weft-opt --convert-func-to-spirv --convert-cf-to-spirv --convert-ub-to-spirv --reconcile-unrealized-casts %s | FileCheck %s

// CHECK:      spirv.func @walk(%arg0: i32 {a.b}, %arg1: i1) -> i32 "None" attributes {a.c, no_inline, sym_visibility = "private"} {
// CHECK-NEXT:   %0 = spirv.Undef : i32
// CHECK-NEXT:   %1 = spirv.FunctionCall @walk(%0, %arg1) {no_inline} : (i32, i1) -> i32
// CHECK-NEXT:   spirv.BranchConditional %arg1, ^bb1(%1 : i32), ^bb2
// CHECK-NEXT: ^bb1(%2: i32):
// CHECK-NEXT:   spirv.ReturnValue %2 : i32
// CHECK-NEXT: ^bb2:
// CHECK-NEXT:   spirv.Unreachable
// CHECK-NOT:    cast
func.func private @walk(%i: index {a.b}, %c: i1) -> index attributes {a.c, no_inline} {
  %p = ub.poison : index
  %r = call @walk(%p, %c) {no_inline} : (index, i1) -> index
  cf.cond_br %c, ^exit(%r : index), ^never
^exit(%x: index):
  return %x : index
^never:
  ub.unreachable
}

// CHECK:      func.func @two_results
// CHECK-NEXT:   cf.switch
// CHECK:        return %arg0, %arg0
func.func @two_results(%x: i32) -> (i32, i32) {
  cf.switch %x : i32, [default: ^exit]
^exit:
  return %x, %x : i32, i32
}
