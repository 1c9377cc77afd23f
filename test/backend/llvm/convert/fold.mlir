// RUN: weft-opt --convert-to-llvm %s | FileCheck %s

// An op is judged by its operands as they were written, so only the first sum is a constant.
// CHECK-LABEL: @once(
// CHECK-NEXT:    %0 = llvm.mlir.constant(3 : i32)
// CHECK-NEXT:    %1 = llvm.mlir.constant(6 : i32)
// CHECK-NEXT:    %2 = llvm.add %1, %0
func.func @once() -> i32 {
  %three = arith.constant 3 : i32
  %six = arith.addi %three, %three : i32
  %nine = arith.addi %three, %six : i32
  return %nine : i32
}

// CHECK-LABEL: @rules(
// CHECK-NEXT:    %0 = llvm.mlir.constant(0 : i8)
// CHECK-NEXT:    llvm.icmp "sgt" %arg0, %0
// CHECK-NEXT:    llvm.sext %arg0 : i8 to i16
// CHECK-NEXT:    llvm.sext %arg0 : i8 to i32
// CHECK-NEXT:    llvm.return %arg0
func.func @rules(%x: i8) -> i8 {
  %zero = arith.constant 0 : i8
  %positive = arith.cmpi slt, %zero, %x : i8
  %wide = arith.extsi %x : i8 to i16
  %wider = arith.extsi %wide : i16 to i32
  %same = arith.addi %zero, %x : i8
  return %same : i8
}

// CHECK-LABEL: @rule_that_makes_an_op(
// CHECK:         llvm.select
func.func @rule_that_makes_an_op(%c: i1) -> i8 {
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  %0 = arith.select %c, %one, %zero : i8
  return %0 : i8
}

// CHECK-LABEL: @constant_with_no_lowering(
// CHECK:         arith.addi
func.func @constant_with_no_lowering() {
  %t = arith.constant dense<1> : tensor<2xi8>
  %0 = arith.addi %t, %t : tensor<2xi8>
  return
}
