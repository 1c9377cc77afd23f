// Operands, results and their types.
// The ops print as they are written here, and the generic form reads back to the same.
// RUN: grep -v '^ *\(//.*\)\{0,1\}$' %s > %t
// RUN: weft-test-opt %s | diff -B %t -
// RUN: weft-test-opt %s --mlir-print-op-generic | weft-test-opt | diff -B %t -
// RUN: weft-test-opt %s --mlir-print-op-generic | FileCheck %s
module {
  %0:5 = test.source : index, index, i32, f32, vector<2xf32>
  %1:2 = test.source : vector<2xi8>, vector<2xi8>

  test.maybe
  test.maybe of %0#3 : f32 {note}
  %2 = test.maybe -> i8
  %3 = test.maybe of %0#0 : index -> i8

  // CHECK: <{operandSegmentSizes = array<i32: 1, 0, 0, 0>, resultSegmentSizes = array<i32: 0, 0>}> : (index) -> ()
  test.groups %0#0 [] ()
  // CHECK: <{operandSegmentSizes = array<i32: 1, 2, 1, 2>, resultSegmentSizes = array<i32: 2, 1>}>
  // CHECK-SAME: (index, i32, i32, f32, f32, index) -> (f32, index, i1)
  %4:3 = test.groups %0#0 [%0#2, %0#2] with %0#3 (%0#3 : f32, %0#1 : index) -> (i1)

  // CHECK: (vector<2xf32>) -> (f32, f32)
  %low, %high = test.split %0#4 : vector<2xf32>
  // CHECK: (index, index) -> i1
  %same_index = test.compare %0#0, %0#1
  // CHECK: (vector<2xi8>, vector<2xi8>) -> vector<2xi1>
  %5 = test.compare %1#0, %1#1 : vector<2xi8>

  %6 = test.wait()
  // CHECK: (!kit.token, !kit.token) -> !kit.token
  %7 = test.wait(%6 + %6)
  %8 = test.widen %0#2 : i32 into f64
  %9 = "test.move"(%0#0, %0#1) : (index, index) -> i8
}
