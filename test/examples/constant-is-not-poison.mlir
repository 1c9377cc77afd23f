// Only an attribute with the trait Poison is poison; any other that a dialect declares is a value.
// RUN: weft-opt --load=%root/docs/examples/poly/poly.def --canonicalize %s | FileCheck %s

// CHECK-LABEL: func.func @value(
// CHECK:         arith.select
func.func @value(%condition: i1, %p: !poly.poly<i32>) -> !poly.poly<i32> {
  %one = poly.constant #poly.coeffs<[1] : !poly.poly<i32>>
  %chosen = arith.select %condition, %one, %p : !poly.poly<i32>
  return %chosen : !poly.poly<i32>
}

// CHECK-LABEL: func.func @poison(
// CHECK-NEXT:    return %arg1
func.func @poison(%condition: i1, %p: !poly.poly<i32>) -> !poly.poly<i32> {
  %poison = ub.poison : !poly.poly<i32>
  %chosen = arith.select %condition, %poison, %p : !poly.poly<i32>
  return %chosen : !poly.poly<i32>
}
