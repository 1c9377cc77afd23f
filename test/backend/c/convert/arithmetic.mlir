// RUN: weft-opt --convert-to-emitc %s | FileCheck %s

// Only an op that may overflow goes by way of an unsigned type.
// CHECK-LABEL: @wraps(
// CHECK-NEXT:    %0 = cast %arg0 : i32 to ui32
// CHECK-NEXT:    %1 = cast %arg1 : i32 to ui32
// CHECK-NEXT:    %2 = add %0, %1
// CHECK-NEXT:    %3 = cast %2 : ui32 to i32
// CHECK-NEXT:    %4 = mul %3, %arg1 : (i32, i32) -> i32
func.func @wraps(%a: i32, %b: i32) -> i32 {
  %sum = arith.addi %a, %b overflow<nuw> : i32
  %product = arith.muli %sum, %b overflow<nsw> : i32
  return %product : i32
}

// CHECK-LABEL: @shift(
// CHECK-NEXT:    %0 = cast %arg1 : i8 to ui8
// CHECK-NEXT:    %1 = "emitc.constant"() <{value = 8 : ui8}>
// CHECK-NEXT:    %2 = cmp lt, %0, %1
// CHECK-NEXT:    %3 = "emitc.constant"() <{value = 0 : i8}>
// CHECK-NEXT:    %4 = expression %arg0, %0, %2, %3 : (i8, ui8, i1, i8) -> i8 {
// CHECK-NEXT:      %5 = bitwise_right_shift %arg0, %0
// CHECK-NEXT:      %6 = conditional %2, %5, %3
func.func @shift(%a: i8, %b: i8) -> i8 {
  %r = arith.shrsi %a, %b : i8
  return %r : i8
}

// CHECK-LABEL: @unordered(
// CHECK-NEXT:    %0 = cmp le, %arg0, %arg1
// CHECK-NEXT:    %1 = cmp ne, %arg0, %arg0
// CHECK-NEXT:    %2 = cmp ne, %arg1, %arg1
// CHECK-NEXT:    %3 = logical_or %1, %2
// CHECK-NEXT:    %4 = logical_or %3, %0
func.func @unordered(%a: f32, %b: f32) -> i1 {
  %r = arith.cmpf ule, %a, %b : f32
  return %r : i1
}

// CHECK-LABEL: @lowest_bit(
// CHECK-NEXT:    %0 = "emitc.constant"() <{value = 1 : i32}>
// CHECK-NEXT:    %1 = bitwise_and %arg0, %0
// CHECK-NEXT:    %2 = cast %1 : i32 to i1
func.func @lowest_bit(%a: i32) -> i1 {
  %r = arith.trunci %a : i32 to i1
  return %r : i1
}

// mlir-opt gets these two wrong.
// CHECK-LABEL: @signed_index(
// CHECK:         div %0, %1 : (!emitc.ptrdiff_t, !emitc.ptrdiff_t)
func.func @signed_index(%a: index, %b: index) -> index {
  %r = arith.divsi %a, %b : index
  return %r : index
}

// CHECK-LABEL: @signed_truth(
// CHECK-NEXT:    cmp lt, %arg1, %arg0
func.func @signed_truth(%a: i1, %b: i1) -> i1 {
  %r = arith.cmpi slt, %a, %b : i1
  return %r : i1
}

// CHECK-LABEL: @shifts_index(
// CHECK:         %[[BYTES:.*]] = call_opaque "sizeof"(%[[EIGHT:.*]]) :
// CHECK-NEXT:    %[[WIDTH:.*]] = mul %[[EIGHT]], %[[BYTES]]
// CHECK-NEXT:    cmp lt, %arg1, %[[WIDTH]]
func.func @shifts_index(%a: index, %b: index) -> index {
  %r = arith.shli %a, %b : index
  return %r : index
}

// CHECK-LABEL: @extends_with_zeros(
// CHECK-NEXT:    %0 = cast %arg0 : i8 to ui8
// CHECK-NEXT:    %1 = cast %0 : ui8 to ui32
// CHECK-NEXT:    %2 = cast %1 : ui32 to i32
func.func @extends_with_zeros(%a: i8) -> i32 {
  %r = arith.extui %a : i8 to i32
  return %r : i32
}
