// Each op prints as it is written here, also by way of the generic form.
// RUN: poly-opt "%s" | FileCheck "%s"
// RUN: poly-opt "%s" --mlir-print-op-generic | poly-opt | FileCheck "%s"

// CHECK-LABEL: func.func @arithmetic(
func.func @arithmetic(%a: i32, %b: i32) -> !poly.poly<i32> {
  // CHECK-NEXT: %0 = poly.constant #poly.coeffs<[1, 0, 2] : !poly.poly<i32>>
  %p = poly.constant #poly.coeffs<[1, 0, 2] : !poly.poly<i32>>
  // CHECK-NEXT: %1 = poly.from_coeffs(%arg0, %arg1) : !poly.poly<i32>
  %q = poly.from_coeffs(%a, %b) : !poly.poly<i32>
  // CHECK-NEXT: %2 = poly.add %0, %1 : !poly.poly<i32>
  %sum = poly.add %p, %q : !poly.poly<i32>
  // CHECK-NEXT: %3 = poly.mul %2, %1 : !poly.poly<i32>
  %product = poly.mul %sum, %q : !poly.poly<i32>
  // CHECK-NEXT: %4 = poly.neg %3 : !poly.poly<i32>
  %minus = poly.neg %product : !poly.poly<i32>
  return %minus : !poly.poly<i32>
}

// CHECK-LABEL: func.func @evaluate(
func.func @evaluate(%p: !poly.poly<i8>, %x: i8) -> i8 {
  // CHECK-NEXT: %0 = poly.eval %arg0 at %arg1 : !poly.poly<i8>
  %y = poly.eval %p at %x : !poly.poly<i8>
  // CHECK-NEXT: %1 = poly.eval %arg0 at %0 by estrin : !poly.poly<i8>
  %z = poly.eval %p at %y by estrin : !poly.poly<i8>
  return %z : i8
}

// CHECK-LABEL: func.func @scale(
func.func @scale(%p: !poly.poly<i8>, %factor: i8) -> !poly.poly<i8> {
  // CHECK-NEXT: %0 = poly.map %arg2 in %arg0 : !poly.poly<i8> {
  // CHECK-NEXT:   %1 = poly.mul %arg2, %arg1 : i8
  // CHECK-NEXT:   poly.yield %1 : i8
  %q = poly.map %c in %p : !poly.poly<i8> {
    %scaled = poly.mul %c, %factor : i8
    poly.yield %scaled : i8
  }
  return %q : !poly.poly<i8>
}
