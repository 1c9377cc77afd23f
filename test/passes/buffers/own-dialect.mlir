// RUN: weft-opt --load=%S/Inputs/grid.def --split-input-file --verify-diagnostics %s \
// RUN:   --one-shot-bufferize=bufferize-function-boundaries --buffer-deallocation-pipeline | FileCheck %s

// CHECK:      %[[COPY:.*]] = memref.alloc()
// CHECK-NEXT: memref.copy %arg0, %[[COPY]]
// CHECK-NEXT: grid.fill_buffer %[[COPY]], %arg1 : memref<4xi8>
// CHECK-NEXT: grid.show %[[COPY]] : memref<4xi8>
// CHECK-NEXT: memref.dealloc %[[COPY]]
// CHECK-NEXT: grid.show %arg0 : memref<4xi8>
func.func @f(%t: tensor<4xi8>, %x: i8) {
  %u = grid.fill %t, %x : tensor<4xi8>
  grid.show %u : tensor<4xi8>
  grid.show %t : tensor<4xi8>
  return
}

// -----
func.func @f(%t: tensor<4xi8>) {
  // expected-error @below {{cannot become 'grid.missing', which is not a known op}}
  grid.misnamed %t : tensor<4xi8>
  return
}

// -----
func.func @f(%t: tensor<4xi8>) {
  // expected-error @below {{cannot become 'grid.fill_buffer', which has other operands or results}}
  grid.mismatched %t : tensor<4xi8>
  return
}
