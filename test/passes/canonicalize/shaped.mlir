// RUN: weft-opt %s --canonicalize=test-convergence | FileCheck %s

// A buffer that is stored somewhere may be read from there.
// CHECK-LABEL: func.func @unread(
// CHECK-NEXT:    memref.alloca
// CHECK-NEXT:    memref.store %alloca
// CHECK-NEXT:    return %arg1
func.func @unread(%x: f32, %n: index, %slot: memref<memref<f32>>) -> index {
  %zero = arith.constant 0 : index
  %buffer = memref.alloc(%n) : memref<?xf32>
  memref.store %x, %buffer[%zero] : memref<?xf32>
  memref.copy %buffer, %buffer : memref<?xf32> to memref<?xf32>
  %size = memref.dim %buffer, %zero : memref<?xf32>
  memref.dealloc %buffer : memref<?xf32>
  %escapes = memref.alloca() : memref<f32>
  memref.store %escapes, %slot[] : memref<memref<f32>>
  return %size : index
}

// CHECK-LABEL: func.func @casts(
// CHECK:         %[[FIVE:.*]] = memref.cast %{{.*}} : memref<?xf32> to memref<5xf32>
// CHECK-NEXT:    memref.load %arg0[%arg1] : memref<4xf32>
// CHECK-NEXT:    return %arg0, %[[FIVE]]
func.func @casts(%m: memref<4xf32>, %i: index) -> (memref<4xf32>, memref<5xf32>, f32) {
  %any = memref.cast %m : memref<4xf32> to memref<?xf32>
  %back = memref.cast %any : memref<?xf32> to memref<4xf32>
  %five = memref.cast %any : memref<?xf32> to memref<5xf32>
  %x = memref.load %any[%i] : memref<?xf32>
  return %back, %five, %x : memref<4xf32>, memref<5xf32>, f32
}

// CHECK-LABEL: func.func @elements(
// CHECK:         return %arg1, %c8_i32, %c2
func.func @elements(%a: i32, %b: i32) -> (i32, i32, index) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %table = arith.constant dense<[[6, 7], [8, 9]]> : tensor<2x2xi32>
  %pair = tensor.from_elements %a, %b : tensor<2xi32>
  %any = tensor.cast %pair : tensor<2xi32> to tensor<?xi32>
  %second = tensor.extract %any[%one] : tensor<?xi32>
  %entry = tensor.extract %table[%one, %zero] : tensor<2x2xi32>
  %size = tensor.dim %any, %zero : tensor<?xi32>
  return %second, %entry, %size : i32, i32, index
}

// CHECK-LABEL: func.func @static_sizes(
// CHECK:         %[[BYTES:.*]] = memref.alloc() {alignment = 16 : i64} : memref<64xi8>
// CHECK-NEXT:    %[[VIEW:.*]] = memref.view %[[BYTES]][%arg0][%arg0] : memref<64xi8> to memref<?x64xi8>
// CHECK-NEXT:    memref.cast %[[VIEW]] : memref<?x64xi8> to memref<?x?xi8>
// CHECK-NEXT:    memref.alloca(%c-1) : memref<?xi8>
func.func @static_sizes(%n: index) -> (memref<?x?xi8>, memref<?xi8>) {
  %size = arith.constant 64 : index
  %negative = arith.constant -1 : index
  %bytes = memref.alloc(%size) {alignment = 16} : memref<?xi8>
  %view = memref.view %bytes[%n][%n, %size] : memref<?xi8> to memref<?x?xi8>
  %invalid = memref.alloca(%negative) : memref<?xi8>
  return %view, %invalid : memref<?x?xi8>, memref<?xi8>
}

// CHECK-LABEL: func.func @second_size(
// CHECK-NEXT:    %[[MADE:.*]] = memref.alloca(%arg0, %arg1) : memref<?x4x?xf32>
// CHECK-NEXT:    %[[CAST:.*]] = memref.cast %[[MADE]]
// CHECK-NEXT:    return %[[CAST]], %arg1, %arg2
func.func @second_size(%m: index, %n: index, %t: tensor<?xf32>) -> (memref<?x?x?xf32>, index, tensor<?xf32>) {
  %two = arith.constant 2 : index
  %four = arith.constant 4 : index
  %buffer = memref.alloca(%m, %four, %n) : memref<?x?x?xf32>
  %size = memref.dim %buffer, %two : memref<?x?x?xf32>
  %same = tensor.cast %t : tensor<?xf32> to tensor<?xf32>
  return %buffer, %size, %same : memref<?x?x?xf32>, index, tensor<?xf32>
}
