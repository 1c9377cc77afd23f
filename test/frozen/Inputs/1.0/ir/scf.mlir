module {
  %0 = "weft.values"() : () -> i32
  %1 = scf.execute_region -> i32 {
    scf.yield %0 : i32
  }
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = "weft.values"() : () -> i32
  %2 = "weft.values"() : () -> i1
  %3 = scf.if %2 -> (i32) {
    scf.yield %0 : i32
  } else {
    scf.yield %1 : i32
  }
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = "weft.values"() : () -> i32
  %2 = "weft.values"() : () -> index
  %3 = scf.index_switch %2 -> i32 
  case 2 {
    scf.yield %0 : i32
  }
  default {
    scf.yield %1 : i32
  }
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = scf.execute_region -> i32 {
    scf.yield %0 : i32
  }
}

// -----
module {
  %0 = "weft.values"() : () -> index
  %1 = "weft.values"() : () -> index
  %2 = "weft.values"() : () -> index
  %3 = "weft.values"() : () -> index
  %4 = scf.for %arg0 = %0 to %1 step %2 iter_args(%arg1 = %3) -> (index) {
    %5 = arith.addi %arg1, %arg0 : index
    scf.yield %5 : index
  }
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = "weft.values"() : () -> i32
  %2 = scf.while (%arg0 = %1) : (i32) -> i32 {
    %3 = arith.cmpi slt, %arg0, %0 : i32
    scf.condition(%3) %arg0 : i32
  } do {
  ^bb0(%arg0: i32):
    %3 = arith.addi %arg0, %arg0 : i32
    scf.yield %3 : i32
  }
}

// -----
module {
  %0 = "weft.values"() : () -> i1
  scf.while : () -> () {
    scf.condition(%0)
  } do {
    scf.yield
  }
}

// -----
module {
  %0 = "weft.values"() : () -> index
  %1 = "weft.values"() : () -> index
  %2 = "weft.values"() : () -> index
  %3 = "weft.values"() : () -> index
  %4 = scf.parallel (%arg0) = (%0) to (%1) step (%2) init (%3) -> index {
    scf.reduce(%arg0 : index) {
    ^bb0(%arg1: index, %arg2: index):
      %5 = arith.addi %arg1, %arg2 : index
      scf.reduce.return %5 : index
    }
  }
}

// -----
module {
  %0 = "weft.values"() : () -> f32
  %1 = "weft.values"() : () -> index
  %2 = "weft.values"() : () -> index
  %3 = "weft.values"() : () -> index
  %4 = "weft.values"() : () -> f32
  %5 = scf.parallel (%arg0) = (%1) to (%2) step (%3) init (%4) -> f32 {
    scf.reduce(%0 : f32) {
    ^bb0(%arg1: f32, %arg2: f32):
      %6 = arith.maximumf %arg1, %arg2 : f32
      scf.reduce.return %6 : f32
    }
  }
}

// -----
module {
  %0 = "weft.values"() : () -> i1
  %1 = "weft.values"() : () -> index
  %2 = "weft.values"() : () -> index
  %3 = "weft.values"() : () -> index
  %4 = "weft.values"() : () -> i1
  %5 = scf.parallel (%arg0) = (%1) to (%2) step (%3) init (%4) -> i1 {
    scf.reduce(%0 : i1) {
    ^bb0(%arg1: i1, %arg2: i1):
      %6 = arith.ori %arg1, %arg2 : i1
      scf.reduce.return %6 : i1
    }
  }
}

