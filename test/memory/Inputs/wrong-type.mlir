func.func @f(%a: i32) {
  %b = arith.addi %a, %a : i64
}
