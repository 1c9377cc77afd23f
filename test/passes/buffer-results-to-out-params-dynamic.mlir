// RUN: weft-opt %s --buffer-results-to-out-params=hoist-dynamic-allocs --verify-roundtrip | FileCheck %s

// CHECK:      func.func private @make(%arg0: index, %arg1: index, %arg2: memref<?x?xf32>, %arg3: memref<f32>)
// CHECK-NEXT:   %[[STATIC:.*]] = memref.alloc() : memref<f32>
// CHECK-NEXT:   memref.copy %[[STATIC]], %arg3
// CHECK-NEXT:   return
func.func private @make(%columns: index, %rows: index) -> (memref<?x?xf32>, memref<f32>) {
  %dynamic = memref.alloc(%rows, %columns) : memref<?x?xf32>
  %static = memref.alloc() : memref<f32>
  return %dynamic, %static : memref<?x?xf32>, memref<f32>
}

// CHECK:      func.func @user(
// CHECK-NEXT:   %[[OUT:.*]] = memref.alloc(%arg1, %arg0)
// CHECK:        call @make(%arg0, %arg1, %[[OUT]],
func.func @user(%a: index, %b: index) {
  %r:2 = call @make(%a, %b) : (index, index) -> (memref<?x?xf32>, memref<f32>)
  return
}
