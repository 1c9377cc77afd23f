module {
  func.func @twice(%arg0: i32) -> i32 {
    %0 = arith.addi %arg0, %arg0 : i32
    return %0 : i32
  }
}

// -----
module {
  func.func private @read(index {abi.in_register}) -> (i8, i1)
}

// -----
module {
  func.func @swap(%arg0: i32, %arg1: f32) -> (f32, i32) {
    return %arg1, %arg0 : f32, i32
  }
}

// -----
module {
  func.func private @scale(f32) -> f32
  func.func @user(%arg0: f32) -> f32 {
    %0 = call @scale(%arg0) : (f32) -> f32
    return %0 : f32
  }
}

// -----
module {
  %0 = "weft.values"() : () -> ((f32) -> f32)
  %1 = "weft.values"() : () -> f32
  %2 = func.call_indirect %0(%1) : (f32) -> f32
}

// -----
module {
  func.func private @scale(f32) -> f32
  %f = func.constant @scale : (f32) -> f32
}

