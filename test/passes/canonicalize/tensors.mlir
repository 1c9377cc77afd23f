// RUN: weft-opt %s --canonicalize=test-convergence | FileCheck %s

// CHECK-LABEL: func.func @splat(
// CHECK-DAG:     %[[ONE:.*]] = arith.constant 1 : i32
// CHECK-DAG:     %[[ONES:.*]] = arith.constant dense<1>
// CHECK:         %[[OTHER:.*]] = tensor.insert %c2_i32
// CHECK-NEXT:    return %[[ONES]], %[[OTHER]], %[[ONE]]
func.func @splat(%i: index) -> (tensor<2xi32>, tensor<2xi32>, i32) {
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  %ones = arith.constant dense<1> : tensor<2xi32>
  %same = tensor.insert %one into %ones[%i] : tensor<2xi32>
  %other = tensor.insert %two into %ones[%i] : tensor<2xi32>
  %element = tensor.extract %ones[%i] : tensor<2xi32>
  return %same, %other, %element : tensor<2xi32>, tensor<2xi32>, i32
}

// CHECK-LABEL: func.func @elements(
// CHECK:         %[[KNOWN:.*]] = arith.constant dense<[true, false]>
// CHECK:         %[[PARTLY:.*]] = tensor.from_elements
// CHECK-NEXT:    return %[[KNOWN]], %[[PARTLY]]
func.func @elements() -> (tensor<2xi1>, tensor<2xi1>) {
  %true = arith.constant true
  %false = arith.constant false
  %poison = ub.poison : i1
  %known = tensor.from_elements %true, %false : tensor<2xi1>
  %partly = tensor.from_elements %true, %poison : tensor<2xi1>
  return %known, %partly : tensor<2xi1>, tensor<2xi1>
}

// CHECK-LABEL: func.func @empty(
// CHECK:         %[[STATIC:.*]] = tensor.empty(%arg0) : tensor<4x?xf32>
// CHECK-NEXT:    tensor.cast %[[STATIC]]
// CHECK-NEXT:    tensor.empty(%arg1) : tensor<3x?xf32>
// CHECK-NEXT:    tensor.empty(%c-1) : tensor<?xf32>
func.func @empty(%m: index, %n: index) -> (tensor<?x?xf32>, tensor<3x?xf32>, tensor<?xf32>) {
  %four = arith.constant 4 : index
  %negative = arith.constant -1 : index
  %a = tensor.empty(%four, %m) : tensor<?x?xf32>
  %b = tensor.empty(%m, %n) : tensor<?x?xf32>
  %cast = tensor.cast %b : tensor<?x?xf32> to tensor<3x?xf32>
  %c = tensor.empty(%negative) : tensor<?xf32>
  return %a, %cast, %c : tensor<?x?xf32>, tensor<3x?xf32>, tensor<?xf32>
}

// Only a cast that forgets sizes moves past an insertion.
// CHECK-LABEL: func.func @insert(
// CHECK:         %[[SHARP:.*]] = tensor.insert %arg2 into %arg0
// CHECK-NEXT:    tensor.cast %[[SHARP]]
// CHECK-NEXT:    %[[CLAIMED:.*]] = tensor.cast %arg1
// CHECK-NEXT:    tensor.insert %arg2 into %[[CLAIMED]]
// CHECK-NEXT:    tensor.dim %arg1
func.func @insert(%s: tensor<4xf32>, %d: tensor<?xf32>, %x: f32, %i: index) -> (tensor<?xf32>, tensor<4xf32>, index) {
  %vague = tensor.cast %s : tensor<4xf32> to tensor<?xf32>
  %a = tensor.insert %x into %vague[%i] : tensor<?xf32>
  %claimed = tensor.cast %d : tensor<?xf32> to tensor<4xf32>
  %b = tensor.insert %x into %claimed[%i] : tensor<4xf32>
  %c = tensor.insert %x into %d[%i] : tensor<?xf32>
  %size = tensor.dim %c, %i : tensor<?xf32>
  return %a, %b, %size : tensor<?xf32>, tensor<4xf32>, index
}
