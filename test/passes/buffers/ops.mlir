// What each op on tensors becomes.
// RUN: weft-opt --one-shot-bufferize='bufferize-function-boundaries buffer-alignment=16' %s | FileCheck %s --implicit-check-not=tensor

// Equal constants share a global, whose name is free.
// CHECK:       memref.global "private" constant @__constant_1 : memref<2xi8> = dense<[1, 2]> {alignment = 16
// CHECK-NEXT:  func.func @__constant_0(
// CHECK-COUNT-2: memref.get_global @__constant_1
func.func @__constant_0() -> (tensor<2xi8>, tensor<2xi8>) {
  %a = arith.constant dense<[1, 2]> : tensor<2xi8>
  %b = arith.constant dense<[1, 2]> : tensor<2xi8>
  return %a, %b : tensor<2xi8>, tensor<2xi8>
}

// CHECK-LABEL: @undefined(
// CHECK-NEXT:    memref.alloc(%arg0) {alignment = 16 : i64} : memref<?x2xi8>
// CHECK-NEXT:    memref.alloc() {alignment = 16 : i64} : memref<3xi8>
func.func @undefined(%n: index) -> (tensor<?x2xi8>, tensor<3xi8>) {
  %a = tensor.empty(%n) : tensor<?x2xi8>
  %b = ub.poison : tensor<3xi8>
  return %a, %b : tensor<?x2xi8>, tensor<3xi8>
}

// CHECK-LABEL: @row_major(
// CHECK:         memref.store %arg0, %alloc[%c0, %c0]
// CHECK:         memref.store %arg1, %alloc[%c0, %c1]
// CHECK-NEXT:    memref.store %arg2, %alloc[%c1, %c0]
// CHECK-NEXT:    memref.store %arg3, %alloc[%c1, %c1]
func.func @row_major(%a: i8, %b: i8, %c: i8, %d: i8) -> tensor<2x2xi8> {
  %t = tensor.from_elements %a, %b, %c, %d : tensor<2x2xi8>
  return %t : tensor<2x2xi8>
}

// CHECK-LABEL: @elementwise(
// CHECK:         %[[RESULT:.*]] = memref.alloc(%{{.*}}) {{.*}} : memref<?xi1>
// CHECK:         scf.for %[[I:.*]] = %c0
// CHECK-NEXT:      %[[A:.*]] = memref.load %arg0[%[[I]]]
// CHECK-NEXT:      %[[B:.*]] = memref.load %arg1[%[[I]]]
// CHECK-NEXT:      %[[LESS:.*]] = arith.cmpi slt, %[[A]], %[[B]] : i8
// CHECK-NEXT:      memref.store %[[LESS]], %[[RESULT]][%[[I]]]
func.func @elementwise(%a: tensor<?xi8>, %b: tensor<?xi8>) -> tensor<?xi1> {
  %less = arith.cmpi slt, %a, %b : tensor<?xi8>
  return %less : tensor<?xi1>
}

// CHECK-LABEL: func.func @unranked_poison(
// CHECK-NEXT:    %[[BUFFER:.*]] = memref.alloc() {{.*}} : memref<f32>
// CHECK-NEXT:    memref.cast %[[BUFFER]] : memref<f32> to memref<*xf32>
func.func @unranked_poison() -> tensor<*xf32> {
  %poison = ub.poison : tensor<*xf32>
  return %poison : tensor<*xf32>
}
