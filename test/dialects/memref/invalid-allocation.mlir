// RUN: weft-opt --split-input-file --verify-diagnostics %s

// expected-error @below {{'memref.alloc' op has 0 sizes, but memref<?xf32> needs 1}}
%0 = memref.alloc() : memref<?xf32>

// -----

// expected-error @below {{'memref.alloc' op has 0 symbols, which is not what the layout of memref<4xf32, strided<[?]>> takes}}
%0 = memref.alloc() : memref<4xf32, strided<[?]>>

// -----

// expected-error @below {{'memref.alloc' op attribute 'alignment' must be an i64 that is a power of two, but is 3 : i64}}
%0 = memref.alloc() {alignment = 3} : memref<f32>

// -----

// expected-error @below {{'memref.alloca' op must be inside an op with the trait AutomaticAllocationScope}}
%0 = memref.alloca() : memref<f32>

// -----

func.func @f(%n: index) {
  // expected-error @below {{'memref.alloc' op needs 'operandSegmentSizes', an array of 2 i32 that add up to its 1 operands}}
  %0 = "memref.alloc"(%n) : (index) -> memref<?xf32>
  return
}
