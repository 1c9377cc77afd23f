// Values get mlir-opt's names: sibling regions reuse them, except in the generic form.
// RUN: weft-opt --allow-unregistered-dialect %s | FileCheck %s
// RUN: weft-opt --allow-unregistered-dialect --mlir-print-op-generic %s | FileCheck %s --check-prefix=GENERIC

// CHECK: @first(%arg0: i32)
// GENERIC: ^bb0(%arg1: i32):
func.func @first(%a-b.$: i32) {
  // CHECK-NEXT: %c1_i32 = arith.constant 1 : i32
  // CHECK-NEXT: %c1_i32_0 = arith.constant 1 : i32
  // CHECK-NEXT: %c-1 = arith.constant -1 : index
  // CHECK-NEXT: %true = arith.constant true
  // CHECK-NEXT: %cst = arith.constant 1.0
  // GENERIC-NEXT: %1 = "arith.constant"
  %10 = arith.constant 1 : i32
  %9 = arith.constant 1 : i32
  %8 = arith.constant -1 : index
  %7 = arith.constant true
  %6 = arith.constant 1.0 : f32
  // CHECK-NEXT: %0 = "t.regions"
  // CHECK-NEXT: ^bb0(%arg1: i1):
  // CHECK-NEXT:   %cst_1 = arith.constant
  // CHECK-NEXT:   %2 = "t.value"
  // CHECK:      ^bb0(%arg1: i1):
  // CHECK-NEXT:   %2 = "t.value"
  %r = "t.regions"() ({
  ^entry(%x: i1):
    %c = arith.constant 2.0 : f32
    %v = "t.value"() : () -> i1
  }, {
  ^entry(%x: i1):
    %v = "t.value"() : () -> i1
  }) : () -> i1
  // CHECK: ^bb1(%1: i1):
  cf.br ^exit(%r : i1)
^exit(%y: i1):
  return
}

// CHECK: @second(%arg0: i32)
// CHECK-NEXT: %c1_i32 = arith.constant
// GENERIC: ^bb0(%arg0: i32):
func.func @second(%a: i32) {
  %one = arith.constant 1 : i32
  return
}
