// RUN: weft-opt %s --canonicalize=test-convergence | FileCheck %s

// CHECK-LABEL: func.func @signed(
// CHECK:         arith.cmpi sge, %arg0, %c-3_i8
// CHECK-NEXT:    arith.cmpi slt, %arg0, %c0_i8
// CHECK-NEXT:    return %0, %1, %false, %true
func.func @signed(%x: i8) -> (i1, i1, i1, i1) {
  %fraction = arith.constant -3.5 : f32
  %half = arith.constant -0.5 : f32
  %below = arith.constant -129.0 : f32
  %f = arith.sitofp %x : i8 to f32
  %0 = arith.cmpf ogt, %f, %fraction : f32
  %1 = arith.cmpf ule, %f, %half : f32
  %2 = arith.cmpf oeq, %f, %half : f32
  %3 = arith.cmpf ogt, %f, %below : f32
  return %0, %1, %2, %3 : i1, i1, i1, i1
}

// CHECK-LABEL: func.func @unsigned(
// CHECK:         arith.cmpi ugt, %arg0, %c-56_i8
// CHECK-NEXT:    return %0, %true, %false
func.func @unsigned(%x: i8) -> (i1, i1, i1) {
  %fraction = arith.constant 200.5 : f32
  %half = arith.constant -0.5 : f32
  %above = arith.constant 256.0 : f32
  %f = arith.uitofp %x : i8 to f32
  %0 = arith.cmpf oge, %f, %fraction : f32
  %1 = arith.cmpf ogt, %f, %half : f32
  %2 = arith.cmpf uge, %f, %above : f32
  return %0, %1, %2 : i1, i1, i1
}

// The greatest i32 is rounded up to this constant.
// CHECK-LABEL: func.func @inexact(
// CHECK:         arith.cmpf olt
func.func @inexact(%x: i32) -> i1 {
  %above = arith.constant 2147483648.0 : f32
  %f = arith.sitofp %x : i32 to f32
  %0 = arith.cmpf olt, %f, %above : f32
  return %0 : i1
}
