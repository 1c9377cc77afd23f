module {
  "weft.values"() {term = #ub.poison} : () -> ()
}

// -----
module {
  %0 = ub.poison : vector<4xi32>
}

// -----
module {
  func.func @never() -> i32 {
    ub.unreachable
  }
}

