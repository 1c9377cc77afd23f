// RUN: weft-opt --split-input-file --verify-diagnostics %s

func.func @f(%m: memref<4xf32>) {
  // expected-error @below {{'memref.load' op has 0 indices, but memref<4xf32> has the rank 1}}
  %0 = memref.load %m[] : memref<4xf32>
  return
}

// -----

func.func @f(%m: memref<f32>, %x: i32) {
  // expected-error @below {{'memref.store' op operand 'value' must be element(M), which is f32, but is i32}}
  "memref.store"(%x, %m) : (i32, memref<f32>) -> ()
  return
}

// -----

func.func @f(%a: memref<4xf32>, %b: memref<5xf32>) {
  // expected-error @below {{'memref.copy' op cannot copy memref<4xf32> to memref<5xf32>}}
  memref.copy %a, %b : memref<4xf32> to memref<5xf32>
  return
}

// -----

func.func @f(%m: memref<f32>, %i: index) {
  // expected-error @below {{'memref.dim' op operand 'source' must be a memref of any type with at least one dimension, but is memref<f32>}}
  %0 = memref.dim %m, %i : memref<f32>
  return
}
