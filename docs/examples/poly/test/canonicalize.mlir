// RUN: poly-opt "%s" --canonicalize | FileCheck "%s"

// -(20 * 20 + 20) is -420, which wraps round to 92.
// CHECK-LABEL: func.func @coefficients_fold(
// CHECK-NEXT:    %0 = poly.constant 92 : i8
// CHECK-NEXT:    return %0
func.func @coefficients_fold() -> i8 {
  %c = poly.constant 20 : i8
  %square = poly.mul %c, %c : i8
  %sum = poly.add %square, %c : i8
  %minus = poly.neg %sum : i8
  return %minus : i8
}

// CHECK-LABEL: func.func @polynomials_do_not_fold(
// CHECK-NEXT:    %0 = poly.constant
// CHECK-NEXT:    %1 = poly.add %0, %0
// CHECK-NEXT:    return %1
func.func @polynomials_do_not_fold() -> !poly.poly<i32> {
  %p = poly.constant #poly.coeffs<[1, 2] : !poly.poly<i32>>
  %sum = poly.add %p, %p : !poly.poly<i32>
  return %sum : !poly.poly<i32>
}

// CHECK-LABEL: func.func @neg_twice(
// CHECK-NEXT:    %0 = poly.neg %arg0
// CHECK-NEXT:    return %0, %arg0
func.func @neg_twice(%p: !poly.poly<i32>) -> (!poly.poly<i32>, !poly.poly<i32>) {
  %once = poly.neg %p : !poly.poly<i32>
  %twice = poly.neg %once : !poly.poly<i32>
  return %once, %twice : !poly.poly<i32>, !poly.poly<i32>
}
