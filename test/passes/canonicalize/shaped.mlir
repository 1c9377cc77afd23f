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
