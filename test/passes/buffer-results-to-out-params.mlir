// DEFINE: %{run} = weft-opt %s --split-input-file --verify-diagnostics --verify-roundtrip
// RUN: %{run} --buffer-results-to-out-params | FileCheck %s
// RUN: %{run} --buffer-results-to-out-params='hoist-static-allocs add-result-attr modify-public-functions' \
// RUN:   | FileCheck %s --check-prefix=ALL

// CHECK:      func.func private @make(%arg0: i1, %arg1: memref<2xf32> {t.buffer}) -> (i1 {t.flag})
// CHECK-NEXT:   %[[MADE:.*]] = memref.alloc
// CHECK-NEXT:   memref.copy %[[MADE]], %arg1
// CHECK-NEXT:   return %arg0 : i1
// ALL:        func.func private @make(%arg0: i1, %arg1: memref<2xf32> {bufferize.result, t.buffer})
// ALL-NEXT:     return %arg0 : i1
func.func private @make(%c: i1) -> (memref<2xf32> {t.buffer}, i1 {t.flag}) {
  %m = memref.alloc() : memref<2xf32>
  return %m, %c : memref<2xf32>, i1
}

// CHECK:      func.func @public(%arg0: i1) -> (memref<2xf32>, i1)
// CHECK-NEXT:   %[[OUT:.*]] = memref.alloc
// CHECK-NEXT:   %[[FLAG:.*]] = call @make(%arg0, %[[OUT]]) {no_inline}
// CHECK-NEXT:   return %[[OUT]], %[[FLAG]]
// ALL:        func.func @public(%arg0: i1, %arg1: memref<2xf32> {bufferize.result}) -> i1
func.func @public(%c: i1) -> (memref<2xf32>, i1) {
  %m, %flag = call @make(%c) {no_inline} : (i1) -> (memref<2xf32>, i1)
  return %m, %flag : memref<2xf32>, i1
}

// ALL:      func.func private @twice(
// ALL-NEXT:   memref.copy %arg0, %arg1
// ALL-NEXT:   return
func.func private @twice() -> (memref<f32>, memref<f32>) {
  %m = memref.alloc() : memref<f32>
  return %m, %m : memref<f32>, memref<f32>
}

// ALL:         func.func private @both_live(
// ALL-COUNT-2:   memref.alloc
// ALL-COUNT-2:   memref.copy
func.func private @both_live(%c: i1) -> memref<f32> {
  %a = memref.alloc() : memref<f32>
  %b = memref.alloc() : memref<f32>
  cf.cond_br %c, ^a, ^b
^a:
  return %a : memref<f32>
^b:
  return %b : memref<f32>
}

// CHECK: func.func private @declared() -> memref<f32>
// CHECK: func.func private @address_taken(%arg0: memref<f32>) -> memref<f32>
func.func private @declared() -> memref<f32>
func.func private @address_taken(%m: memref<f32>) -> memref<f32> {
  %f = constant @address_taken : (memref<f32>) -> memref<f32>
  return %m : memref<f32>
}

// -----

!strided = memref<2xf32, strided<[?], offset: ?>>
// CHECK:      func.func private @strided(
// CHECK-NEXT:   %[[PLAIN:.*]] = memref.alloc() : memref<2xf32>
// CHECK-NEXT:   %[[CAST:.*]] = memref.cast %[[PLAIN]]
// CHECK-NEXT:   call @strided(%[[CAST]])
func.func private @strided() -> !strided {
  %m = call @strided() : () -> !strided
  return %m : !strided
}

// -----

// expected-error @+1 {{cannot create out param for result with unsupported layout}}
func.func private @fixed(%m: memref<2xf32, strided<[2]>>) -> memref<2xf32, strided<[2]>> {
  return %m : memref<2xf32, strided<[2]>>
}

// -----

func.func private @dynamic() -> memref<?xf32> {
  // expected-error @+1 {{cannot create out param for dynamically shaped result}}
  %m = call @dynamic() : () -> memref<?xf32>
  return %m : memref<?xf32>
}
