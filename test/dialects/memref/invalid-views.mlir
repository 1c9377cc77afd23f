// RUN: weft-opt --split-input-file --verify-diagnostics %s

func.func @f(%a: memref<*xf32>) {
  // expected-error @below {{'memref.cast' op needs a rank on at least one side}}
  %0 = memref.cast %a : memref<*xf32> to memref<*xf32>
  return
}

// -----

func.func @f(%a: memref<4xf32>) {
  // expected-error @below {{'memref.cast' op cannot cast memref<4xf32> to memref<4xf32, strided<[2]>>}}
  %0 = memref.cast %a : memref<4xf32> to memref<4xf32, strided<[2]>>
  return
}

// -----

func.func @f(%m: memref<64xi8>, %n: index) {
  // expected-error @below {{'memref.view' op needs the identity layout on both sides}}
  %0 = memref.view %m[%n][] : memref<64xi8> to memref<4xf32, strided<[2]>>
  return
}

// -----

func.func @f(%m: memref<64xi8>, %n: index) {
  // expected-error @below {{'memref.view' op cannot change the memory space}}
  %0 = memref.view %m[%n][] : memref<64xi8> to memref<4xf32, 1>
  return
}

// -----

func.func @f(%m: memref<64xi8>, %n: index) {
  // expected-error @below {{'memref.view' op has 0 sizes, but memref<?xf32> needs 1}}
  %0 = memref.view %m[%n][] : memref<64xi8> to memref<?xf32>
  return
}
