// RUN: weft-opt --canonicalize %s | FileCheck %s

// CHECK-LABEL: func.func @commuted
// CHECK-NEXT: return %arg0, %arg1
func.func @commuted(%x: i32, %y: i32) -> (i32, i32) {
  %both = arith.xori %x, %y : i32
  %0 = arith.xori %both, %y : i32
  %1 = arith.xori %x, %both : i32
  return %0, %1 : i32, i32
}

// CHECK-LABEL: func.func @flags
// CHECK-DAG: arith.addi %arg0, %c101_i8 overflow<nsw> : i8
// CHECK-DAG: arith.addi %arg0, %c-56_i8 : i8
func.func @flags(%x: i8) -> (i8, i8) {
  %one = arith.constant 1 : i8
  %hundred = arith.constant 100 : i8
  %sum = arith.addi %hundred, %x overflow<nsw> : i8
  %kept = arith.addi %sum, %one overflow<nsw> : i8
  %dropped = arith.addi %sum, %hundred overflow<nsw> : i8
  return %kept, %dropped : i8, i8
}

// CHECK-LABEL: func.func @types_choose_the_rule
// CHECK-NEXT: %[[LESS:.*]] = arith.trunci %arg0 : i16 to i8
// CHECK-NEXT: %[[MORE:.*]] = arith.extsi %arg0 : i16 to i32
// CHECK-NEXT: return %[[LESS]], %arg0, %[[MORE]]
func.func @types_choose_the_rule(%x: i16) -> (i8, i16, i32) {
  %wide = arith.extsi %x : i16 to i64
  %0 = arith.trunci %wide : i64 to i8
  %1 = arith.trunci %wide : i64 to i16
  %2 = arith.trunci %wide : i64 to i32
  return %0, %1, %2 : i8, i16, i32
}

// CHECK-LABEL: func.func @unused_result
// CHECK-NEXT: arith.muli %arg0, %arg1
// CHECK-NEXT: arith.mului_extended %arg1, %arg0
func.func @unused_result(%x: i32, %y: i32) -> (i32, i32) {
  %0:2 = arith.mului_extended %x, %y : i32
  %1:2 = arith.mului_extended %y, %x : i32
  return %0#0, %1#1 : i32, i32
}

// CHECK-LABEL: func.func @constants_need_a_static_shape
// CHECK-NEXT: %[[ZERO:.*]] = arith.constant dense<0> : tensor<2xi32>
// CHECK-NEXT: %[[KEPT:.*]] = arith.subi %arg1, %arg1
// CHECK-NEXT: return %[[ZERO]], %[[KEPT]]
func.func @constants_need_a_static_shape(%x: tensor<2xi32>, %y: tensor<?xi32>) -> (tensor<2xi32>, tensor<?xi32>) {
  %0 = arith.subi %x, %x : tensor<2xi32>
  %1 = arith.subi %y, %y : tensor<?xi32>
  return %0, %1 : tensor<2xi32>, tensor<?xi32>
}

// CHECK-LABEL: func.func @signed_zeros
// CHECK: %[[KEPT:.*]] = arith.addf
// CHECK-NEXT: return %[[KEPT]], %arg0
func.func @signed_zeros(%x: f32) -> (f32, f32) {
  %plus = arith.constant 0.0 : f32
  %minus = arith.constant -0.0 : f32
  %0 = arith.addf %x, %plus : f32
  %1 = arith.addf %x, %minus : f32
  return %0, %1 : f32, f32
}

// CHECK-LABEL: func.func @compare_converted
// CHECK: arith.cmpi slt, %arg0, %c-3_i8 : i8
// CHECK-NEXT: arith.cmpi sle, %arg0, %c2_i8 : i8
// CHECK-NEXT: return %0, %1, %true
func.func @compare_converted(%x: i8) -> (i1, i1, i1) {
  %whole = arith.constant -3.0 : f32
  %fraction = arith.constant 2.5 : f32
  %too_great = arith.constant 128.0 : f32
  %converted = arith.sitofp %x : i8 to f32
  %0 = arith.cmpf olt, %converted, %whole : f32
  %1 = arith.cmpf olt, %converted, %fraction : f32
  %2 = arith.cmpf olt, %converted, %too_great : f32
  return %0, %1, %2 : i1, i1, i1
}
