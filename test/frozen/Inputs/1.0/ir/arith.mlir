module {
  "weft.values"() {term = #arith.overflow<nsw, nuw>} : () -> ()
}

// -----
module {
  "weft.values"() {term = #arith.fastmath<nnan,contract>} : () -> ()
}

// -----
module {
  %c42_i32 = arith.constant 42 : i32
}

// -----
module {
  %cst = arith.constant dense<[1.000000e+00, 5.000000e-01]> : vector<2xf32>
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = "weft.values"() : () -> i32
  %2 = arith.addi %0, %1 overflow<nsw> : i32
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = "weft.values"() : () -> i32
  %2 = arith.subi %0, %1 : i32
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = "weft.values"() : () -> i32
  %2 = arith.muli %0, %1 : i32
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = "weft.values"() : () -> i32
  %2 = arith.divui %0, %1 : i32
}

// -----
module {
  %0 = "weft.values"() : () -> i64
  %1 = "weft.values"() : () -> i64
  %2 = arith.divsi %0, %1 exact : i64
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = "weft.values"() : () -> i32
  %2 = arith.ceildivui %0, %1 : i32
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = "weft.values"() : () -> i32
  %2 = arith.ceildivsi %0, %1 : i32
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = "weft.values"() : () -> i32
  %2 = arith.floordivsi %0, %1 : i32
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = "weft.values"() : () -> i32
  %2 = arith.remui %0, %1 : i32
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = "weft.values"() : () -> i32
  %2 = arith.remsi %0, %1 : i32
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = "weft.values"() : () -> i32
  %2 = arith.andi %0, %1 : i32
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = "weft.values"() : () -> i32
  %2 = arith.ori %0, %1 : i32
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = "weft.values"() : () -> i32
  %2 = arith.xori %0, %1 : i32
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = "weft.values"() : () -> i32
  %2 = arith.shli %0, %1 : i32
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = "weft.values"() : () -> i32
  %2 = arith.shrui %0, %1 : i32
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = "weft.values"() : () -> i32
  %2 = arith.shrsi %0, %1 : i32
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = "weft.values"() : () -> i32
  %2 = arith.maxsi %0, %1 : i32
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = "weft.values"() : () -> i32
  %2 = arith.maxui %0, %1 : i32
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = "weft.values"() : () -> i32
  %2 = arith.minsi %0, %1 : i32
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = "weft.values"() : () -> i32
  %2 = arith.minui %0, %1 : i32
}

// -----
module {
  %0 = "weft.values"() : () -> i64
  %1 = "weft.values"() : () -> i64
  %sum, %overflow = arith.addui_extended %0, %1 : i64, i1
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = "weft.values"() : () -> i32
  %low, %high = arith.mulsi_extended %0, %1 : i32
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = "weft.values"() : () -> i32
  %low, %high = arith.mului_extended %0, %1 : i32
}

// -----
module {
  %0 = "weft.values"() : () -> f32
  %1 = arith.negf %0 : f32
}

// -----
module {
  %0 = "weft.values"() : () -> f32
  %1 = "weft.values"() : () -> f32
  %2 = arith.addf %0, %1 fastmath<nnan,ninf> : f32
}

// -----
module {
  %0 = "weft.values"() : () -> f32
  %1 = "weft.values"() : () -> f32
  %2 = arith.subf %0, %1 : f32
}

// -----
module {
  %0 = "weft.values"() : () -> f32
  %1 = "weft.values"() : () -> f32
  %2 = arith.mulf %0, %1 : f32
}

// -----
module {
  %0 = "weft.values"() : () -> f32
  %1 = "weft.values"() : () -> f32
  %2 = arith.divf %0, %1 : f32
}

// -----
module {
  %0 = "weft.values"() : () -> f32
  %1 = "weft.values"() : () -> f32
  %2 = arith.remf %0, %1 : f32
}

// -----
module {
  %0 = "weft.values"() : () -> f32
  %1 = "weft.values"() : () -> f32
  %2 = arith.maximumf %0, %1 : f32
}

// -----
module {
  %0 = "weft.values"() : () -> f32
  %1 = "weft.values"() : () -> f32
  %2 = arith.minimumf %0, %1 : f32
}

// -----
module {
  %0 = "weft.values"() : () -> f32
  %1 = "weft.values"() : () -> f32
  %2 = arith.maxnumf %0, %1 : f32
}

// -----
module {
  %0 = "weft.values"() : () -> f32
  %1 = "weft.values"() : () -> f32
  %2 = arith.minnumf %0, %1 : f32
}

// -----
module {
  %0 = "weft.values"() : () -> i1
  %1 = arith.extui %0 : i1 to i32
}

// -----
module {
  %0 = "weft.values"() : () -> vector<4xi8>
  %1 = arith.extsi %0 : vector<4xi8> to vector<4xi32>
}

// -----
module {
  %0 = "weft.values"() : () -> i64
  %1 = arith.trunci %0 : i64 to i32
}

// -----
module {
  %0 = "weft.values"() : () -> f16
  %1 = arith.extf %0 : f16 to f32
}

// -----
module {
  %0 = "weft.values"() : () -> f32
  %1 = arith.truncf %0 toward_zero : f32 to bf16
}

// -----
module {
  %0 = "weft.values"() : () -> f4E2M1FN
  %1 = "weft.values"() : () -> f8E8M0FNU
  %2 = arith.scaling_extf %0, %1 : f4E2M1FN, f8E8M0FNU to f32
}

// -----
module {
  %0 = "weft.values"() : () -> f32
  %1 = "weft.values"() : () -> f8E8M0FNU
  %2 = arith.scaling_truncf %0, %1 : f32, f8E8M0FNU to f4E2M1FN
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = arith.uitofp %0 : i32 to f32
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = arith.sitofp %0 : i32 to f64
}

// -----
module {
  %0 = "weft.values"() : () -> f32
  %1 = arith.fptoui %0 : f32 to i32
}

// -----
module {
  %0 = "weft.values"() : () -> f64
  %1 = arith.fptosi %0 : f64 to i32
}

// -----
module {
  %0 = "weft.values"() : () -> index
  %1 = arith.index_cast %0 : index to i32
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = arith.index_castui %0 : i32 to index
}

// -----
module {
  %0 = "weft.values"() : () -> f32
  %1 = arith.bitcast %0 : f32 to i32
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = "weft.values"() : () -> i32
  %2 = arith.cmpi slt, %0, %1 : i32
}

// -----
module {
  %0 = "weft.values"() : () -> f64
  %1 = "weft.values"() : () -> f64
  %2 = arith.cmpf une, %0, %1 : f64
}

// -----
module {
  %0 = "weft.values"() : () -> i1
  %1 = "weft.values"() : () -> i32
  %2 = "weft.values"() : () -> i32
  %3 = arith.select %0, %1, %2 : i32
}

// -----
module {
  %0 = "weft.values"() : () -> vector<4xi1>
  %1 = "weft.values"() : () -> vector<4xf32>
  %2 = "weft.values"() : () -> vector<4xf32>
  %3 = arith.select %0, %1, %2 : vector<4xi1>, vector<4xf32>
}

