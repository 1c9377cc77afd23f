// RUN: weft-opt %s --scalarize-single-element-tensor-return --verify-roundtrip | FileCheck %s

// CHECK:      func.func private @outer(%arg0: tensor<1x1xi8>) -> i8
// CHECK:        %[[R:.*]] = call @inner(%arg0) {no_inline} : (tensor<1x1xi8>) -> i8
// CHECK-NEXT:   tensor.from_elements %[[R]]
// CHECK-NEXT:   return %[[R]]
func.func private @outer(%t: tensor<1x1xi8>) -> tensor<1x1xi8> {
  %r = call @inner(%t) {no_inline} : (tensor<1x1xi8>) -> tensor<1x1xi8>
  return %r : tensor<1x1xi8>
}

// CHECK:      func.func private @inner(%arg0: tensor<1x1xi8>) -> (i8 {t.kept})
// CHECK-NEXT:   %[[ZERO:.*]] = arith.constant 0 : index
// CHECK-NEXT:   %[[E:.*]] = tensor.extract %arg0[%[[ZERO]], %[[ZERO]]]
// CHECK-NEXT:   return %[[E]]
func.func private @inner(%t: tensor<1x1xi8>) -> (tensor<1x1xi8> {t.kept}) {
  return %t : tensor<1x1xi8>
}

// CHECK:      func.func private @constant() -> f32
// CHECK-NEXT:   arith.constant dense
// CHECK-NEXT:   %[[C:.*]] = arith.constant 2.5{{.*}} : f32
// CHECK-NEXT:   return %[[C]]
func.func private @constant() -> tensor<f32> {
  %t = arith.constant dense<2.5> : tensor<f32>
  return %t : tensor<f32>
}

// CHECK: func.func private @two_elements({{.*}}) -> tensor<2xi8>
func.func private @two_elements(%t: tensor<2xi8>) -> tensor<2xi8> {
  return %t : tensor<2xi8>
}

// CHECK: func.func private @recursive({{.*}}) -> tensor<i8>
// CHECK: func.func private @below_a_cycle({{.*}}) -> tensor<i8>
func.func private @recursive(%t: tensor<i8>) -> tensor<i8> {
  %a = call @recursive(%t) : (tensor<i8>) -> tensor<i8>
  %b = call @below_a_cycle(%a) : (tensor<i8>) -> tensor<i8>
  return %b : tensor<i8>
}
func.func private @below_a_cycle(%t: tensor<i8>) -> tensor<i8> {
  return %t : tensor<i8>
}

// CHECK: func.func @public({{.*}}) -> tensor<i8>
// CHECK: func.func private @called_from_public({{.*}}) -> tensor<i8>
// CHECK: func.func private @address_taken({{.*}}) -> tensor<i8>
func.func @public(%t: tensor<i8>) -> tensor<i8> {
  %r = call @called_from_public(%t) : (tensor<i8>) -> tensor<i8>
  return %r : tensor<i8>
}
func.func private @called_from_public(%t: tensor<i8>) -> tensor<i8> {
  return %t : tensor<i8>
}
func.func private @address_taken(%t: tensor<i8>) -> tensor<i8> {
  return %t : tensor<i8>
}
%f = func.constant @address_taken : (tensor<i8>) -> tensor<i8>
