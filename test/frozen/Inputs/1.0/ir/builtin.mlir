module @library attributes {build.opt_level = 2 : i32} {
  func.func private @helper(i32) -> i32
}

// -----
module {
  %0 = "weft.values"() : () -> index
  %1 = unrealized_conversion_cast %0 : index to i64
}

