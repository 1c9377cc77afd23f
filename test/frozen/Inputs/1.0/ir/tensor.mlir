module {
  %0 = "weft.values"() : () -> index
  %1 = tensor.empty(%0) : tensor<?x4xf32>
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = "weft.values"() : () -> i32
  %from_elements = tensor.from_elements %0, %1 : tensor<2xi32>
}

// -----
module {
  %0 = "weft.values"() : () -> tensor<?xf32>
  %1 = "weft.values"() : () -> index
  %extracted = tensor.extract %0[%1] : tensor<?xf32>
}

// -----
module {
  %0 = "weft.values"() : () -> f32
  %1 = "weft.values"() : () -> tensor<?xf32>
  %2 = "weft.values"() : () -> index
  %inserted = tensor.insert %0 into %1[%2] : tensor<?xf32>
}

// -----
module {
  %0 = "weft.values"() : () -> tensor<4xf32>
  %cast = tensor.cast %0 : tensor<4xf32> to tensor<*xf32>
}

// -----
module {
  %0 = "weft.values"() : () -> tensor<?x4xf32>
  %1 = "weft.values"() : () -> index
  %dim = tensor.dim %0, %1 : tensor<?x4xf32>
}

