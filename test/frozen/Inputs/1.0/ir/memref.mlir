module {
  %0 = "weft.values"() : () -> index
  %alloc = memref.alloc(%0) {alignment = 64 : i64} : memref<?x4xf32>
}

// -----
module {
  func.func @scratch() {
    %alloca = memref.alloca() : memref<16xi32>
    return
  }
}

// -----
module {
  %0 = "weft.values"() : () -> memref<?x4xf32>
  memref.dealloc %0 : memref<?x4xf32>
}

// -----
module {
  %0 = "weft.values"() : () -> memref<?x4xf32>
  %1 = "weft.values"() : () -> index
  %2 = "weft.values"() : () -> index
  %3 = memref.load %0[%1, %2] : memref<?x4xf32>
}

// -----
module {
  %0 = "weft.values"() : () -> f32
  %1 = "weft.values"() : () -> memref<8xf32>
  %2 = "weft.values"() : () -> index
  memref.store %0, %1[%2] : memref<8xf32>
}

// -----
module {
  %0 = "weft.values"() : () -> memref<4xf32>
  %1 = "weft.values"() : () -> memref<?xf32>
  memref.copy %0, %1 : memref<4xf32> to memref<?xf32>
}

// -----
module {
  %0 = "weft.values"() : () -> memref<4xf32>
  %cast = memref.cast %0 : memref<4xf32> to memref<?xf32>
}

// -----
module {
  %0 = "weft.values"() : () -> memref<?x4xf32>
  %1 = "weft.values"() : () -> index
  %dim = memref.dim %0, %1 : memref<?x4xf32>
}

// -----
module {
  %0 = "weft.values"() : () -> memref<2048xi8>
  %1 = "weft.values"() : () -> index
  %2 = "weft.values"() : () -> index
  %view = memref.view %0[%1][%2] : memref<2048xi8> to memref<?x4xf32>
}

// -----
module {
  memref.global "private" constant @table : memref<3xi32> = dense<[1, 2, 4]>
}

// -----
module {
  memref.global @counter : memref<i64> = dense<0>
  %0 = memref.get_global @counter : memref<i64>
}

