module {
  %0 = "weft.values"() : () -> i1
  cf.assert %0, "index out of range"
}

// -----
module {
  func.func @forward(%arg0: i32) -> i32 {
    cf.br ^bb1(%arg0 : i32)
  ^bb1(%0: i32):  // pred: ^bb0
    return %0 : i32
  }
}

// -----
module {
  func.func @pick(%arg0: i1, %arg1: i32, %arg2: i32) -> i32 {
    cf.cond_br %arg0 weights([9, 1]), ^bb1(%arg1 : i32), ^bb1(%arg2 : i32)
  ^bb1(%0: i32):  // 2 preds: ^bb0, ^bb0
    return %0 : i32
  }
}

// -----
module {
  func.func @classify(%arg0: i32, %arg1: f32, %arg2: f32) -> f32 {
    cf.switch %arg0 : i32, [
      default: ^bb1(%arg1 : f32),
      7: ^bb1(%arg2 : f32)
    ]
  ^bb1(%0: f32):  // 2 preds: ^bb0, ^bb0
    return %0 : f32
  }
}

